//! Who may take part in a host migration, and all that a backup host needs to continue a match.
//!
//! Every struct here is taken apart with no `..`, so a new field of a battle does not compile until it
//! is either sent or left out with a reason.

use arrayvec::ArrayVec;
use serde::{Deserialize, Serialize};

use super::snapshot::{FullBoatState, MAX_TICK, NetDecoy, NetMine, NetPrize, NetTorpedo, Packed};
use super::transport::Fingerprint;
use crate::sim::combat::{Battle, CombatStats, Crate, Hazards, Subs, Torpedo};
use crate::sim::match_rules::{MatchState, Round, SEATS, Scoreboard, Seat};
use crate::sim::sea::Family;

/// These keep the message within a datagram. The oldest torpedoes and mines are left out.
const MAX_TORPEDOES: usize = 12;
const MAX_MINES: usize = 8;
const MAX_CRATES: usize = 12;

/// The players who were last kicked from a room, oldest first.
pub type BarredKeys = ArrayVec<Fingerprint, 24>;

/// A backup host is sent the whole match, opens a port, and swaps addresses with those who follow
/// it. That is only for players on the host's own network, and for those who have agreed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct MigrationConsent {
    /// Whether the player is on the host's local network, or is the host.
    pub is_nearby: bool,
    /// Whether the player has agreed to migration across the internet.
    pub has_agreed: bool,
}

impl MigrationConsent {
    /// Whether one of two players may take over from the other, or follow them.
    pub fn allows(self, other: Self) -> bool {
        self.is_nearby && other.is_nearby || self.has_agreed && other.has_agreed
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct MigrationState {
    pub round: Round,
    pub tick: u32,
    pub scoreboard: Scoreboard,
    boats: [(Packed<FullBoatState>, CombatStats); SEATS],
    torpedoes: ArrayVec<SavedTorpedo, MAX_TORPEDOES>,
    decoys: ArrayVec<Packed<NetDecoy>, SEATS>,
    mines: ArrayVec<Packed<NetMine>, MAX_MINES>,
    crate_respawn_ticks: ArrayVec<u16, MAX_CRATES>,
    prize: Option<NetPrize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct SavedTorpedo {
    sent: Packed<NetTorpedo>,
    run_ticks: u16,
    /// Its damage, in [`Self::POWER_STEPS`] of what one of its kind usually does.
    power: u8,
}

impl SavedTorpedo {
    const POWER_STEPS: f32 = 50.0;

    fn of(torpedo: &Torpedo, subs: &Subs) -> Self {
        let sent = NetTorpedo::of(torpedo);
        let usual = sent.torpedo(subs, Seat::FIRST).damage;
        Self {
            sent: Packed(sent),
            run_ticks: torpedo.run_ticks,
            power: (torpedo.damage / usual * Self::POWER_STEPS + 0.5) as u8,
        }
    }

    fn torpedo(self, subs: &Subs) -> Torpedo {
        let mut torpedo = self.sent.torpedo(subs, Seat::FIRST);
        torpedo.run_ticks = self.run_ticks;
        torpedo.damage *= f32::from(self.power) / Self::POWER_STEPS;
        torpedo
    }
}

impl MigrationState {
    pub fn of(round: Round, battle: &Battle, match_state: &MatchState) -> Self {
        let Battle {
            tick,
            subs,
            torpedoes,
            prize,
            hazards:
                Hazards {
                    crates,
                    laid,
                    // A match has none.
                    mines: _,
                    charges: _,
                },
            // A match has none.
            ships: _,
            // The teams soon find each other again.
            detection: _,
            // Fixed by the map.
            homes: _,
            // Output of the last tick.
            events: _,
        } = battle;
        let respawn_ticks = |supply_crate: &Crate| {
            let Crate {
                respawn_ticks,
                // Fixed by the map.
                position: _,
                supply: _,
            } = *supply_crate;
            respawn_ticks
        };
        Self {
            round,
            tick: *tick,
            scoreboard: match_state.saved(),
            boats: Seat::ALL.map(|seat| {
                let sub = &subs[seat.sub()];
                (Packed(FullBoatState::of(sub)), sub.combat_stats)
            }),
            torpedoes: (torpedoes.iter().rev().take(MAX_TORPEDOES))
                .map(|torpedo| SavedTorpedo::of(torpedo, subs))
                .collect(),
            decoys: (subs.with_ids())
                .filter_map(|(id, sub)| {
                    Some(Packed(NetDecoy::of(Seat::of(id), sub.decoy.as_ref()?)))
                })
                .collect(),
            mines: (laid[laid.len().saturating_sub(MAX_MINES)..].iter())
                .map(|mine| Packed(NetMine::of(mine).at_rest()))
                .collect(),
            crate_respawn_ticks: crates.iter().map(respawn_ticks).take(MAX_CRATES).collect(),
            prize: prize.map(NetPrize::of),
        }
    }

    pub fn is_valid(&self) -> bool {
        self.tick < MAX_TICK
            && (self.boats.iter())
                .all(|(boat, combat_stats)| boat.is_valid() && are_stats_valid(combat_stats))
    }

    /// Applies a valid state to a match that has just been spawned.
    pub fn restore(&self, battle: &mut Battle, match_state: &mut MatchState) {
        let Self {
            tick,
            scoreboard,
            boats,
            torpedoes,
            decoys,
            mines,
            crate_respawn_ticks,
            prize,
            // The caller has checked it.
            round: _,
        } = self;
        battle.tick = *tick;
        match_state.scoreboard = *scoreboard;
        for (sub, (full_state, combat_stats)) in battle.subs.iter_mut().zip(boats) {
            full_state.restore(sub, *tick, Seat::FIRST);
            sub.combat_stats = *combat_stats;
        }
        for saved in torpedoes {
            battle.torpedoes.push(saved.torpedo(&battle.subs));
        }
        for net_decoy in decoys {
            let owner = net_decoy.seat().map(|seat| &mut battle.subs[seat.sub()]);
            if let Some(sub) = owner.filter(|sub| sub.is_masked && sub.is_using(Family::Decoy)) {
                sub.decoy = Some(net_decoy.decoy());
            }
        }
        for mine in mines
            .iter()
            .filter_map(|it| it.mine(&battle.subs, Seat::FIRST))
        {
            battle.hazards.laid.push(mine);
        }
        for (supply_crate, ticks) in battle.hazards.crates.iter_mut().zip(crate_respawn_ticks) {
            supply_crate.respawn_ticks = *ticks;
        }
        if let Some((prize, net_prize)) = battle.prize.as_mut().zip(*prize) {
            *prize = net_prize.prize(Seat::FIRST);
        }
    }
}

/// Whether a boat's statistics, from the network, are within what a match can reach.
pub fn are_stats_valid(combat_stats: &CombatStats) -> bool {
    let CombatStats {
        shots,
        hits,
        sinkings,
        losses,
        damage_taken,
    } = *combat_stats;
    [shots, hits, sinkings, losses]
        .iter()
        .all(|&count| count < 10_000)
        && (0.0..1e6).contains(&damage_taken)
}
