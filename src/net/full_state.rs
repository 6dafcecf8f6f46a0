//! State that is sent without loss: a client's own boat, and all that a backup host needs to
//! continue a match.

use arrayvec::ArrayVec;
use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::snapshot::{MAX_TICK, NetPrize, NetTorpedo, QuantizedAngle};
use crate::base::maths::{snap_to_zero, wrap_rad};
use crate::sim::combat::{Battle, CombatStats, HomingLock, LOCK_TICKS, Sub, Target};
use crate::sim::match_rules::{SEATS, Scoreboard, Seat};
use crate::sim::sea::Boat;

/// No position, speed or amount in a battle is larger.
const MAX_VALUE: f32 = 2000.0;

/// All of a boat's state.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct FullBoatState {
    /// Position, velocity, bearing, turn and pitch; hull and air.
    floats: [f32; 11],
    /// Each tube, the sonar, and the leak.
    waits: [u16; 4],
    homing: u8,
    is_masked: bool,
    lock: Option<(Seat, u8)>,
    periscope: Option<QuantizedAngle>,
    sunk_at: Option<u32>,
}

impl FullBoatState {
    pub fn of(sub: &Sub) -> Self {
        let Boat {
            position: at,
            velocity: way,
            ..
        } = sub.boat;
        let Boat {
            bearing_rad,
            turn_rad_per_s,
            pitch_rad,
            ..
        } = sub.boat;
        Self {
            floats: [
                at.x,
                at.y,
                at.z,
                way.x,
                way.y,
                way.z,
                bearing_rad,
                turn_rad_per_s,
                pitch_rad,
                sub.hull,
                sub.air_s,
            ],
            waits: [
                sub.reload_ticks[0],
                sub.reload_ticks[1],
                sub.sonar_ticks,
                sub.leak_ticks,
            ],
            homing: sub.homing,
            is_masked: sub.is_masked,
            lock: sub
                .lock
                .and_then(|lock| Some((Seat::of_target(lock.target)?, lock.ticks as u8))),
            periscope: sub.periscope.map(QuantizedAngle::of),
            sunk_at: sub.sunk_at,
        }
    }

    /// Whether every float is in range, and none is NaN.
    pub fn is_valid(&self) -> bool {
        self.floats.iter().all(|value| value.abs() < MAX_VALUE)
    }

    /// Gives it to a boat, at a tick, in the battle of whoever has seat `own`.
    pub fn restore(&self, sub: &mut Sub, tick: u32, own: Seat) {
        let [.., bearing_rad, turn_rad_per_s, pitch_rad, hull, air_s] = self.floats;
        let [port, starboard, sonar, leak] = self.waits;
        sub.boat = Boat {
            position: Vec3::from_slice(&self.floats),
            velocity: Vec3::from_slice(&self.floats[3..]),
            bearing_rad: if bearing_rad.abs() < 4.0 {
                bearing_rad
            } else {
                wrap_rad(bearing_rad)
            },
            turn_rad_per_s: turn_rad_per_s.clamp(-2.0, 2.0),
            pitch_rad: pitch_rad.clamp(-1.0, 1.0),
        };
        sub.hull = snap_to_zero(hull.clamp(0.0, sub.stats.hull));
        sub.air_s = snap_to_zero(air_s.clamp(0.0, sub.stats.air_s));
        (sub.reload_ticks, sub.leak_ticks) = ([port, starboard], leak);
        sub.sonar_ticks = sonar.min(Sub::SONAR_COOLDOWN_TICKS);
        (sub.homing, sub.is_masked) = (self.homing, self.is_masked);
        sub.lock = self.lock.map(|(seat, ticks)| HomingLock {
            target: Target::Sub(seat.sub_seen_from(own)),
            ticks: u16::from(ticks).min(LOCK_TICKS),
        });
        sub.periscope = self.periscope.map(QuantizedAngle::radians);
        sub.sunk_at = self.sunk_at.map(|sunk_at| sunk_at.min(tick));
    }
}

/// A match, as sent to the backup host. Contacts and bots' plans are left out, since they are soon
/// rebuilt.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct MigrationState {
    pub round: u8,
    pub tick: u32,
    pub scoreboard: Scoreboard,
    boats: [(FullBoatState, CombatStats); SEATS],
    /// Each with the ticks of its whole run.
    torpedoes: ArrayVec<(NetTorpedo, u16), 12>,
    crate_waits: ArrayVec<u16, 12>,
    prize: Option<NetPrize>,
}

impl MigrationState {
    pub fn of(round: u8, battle: &Battle, scoreboard: Scoreboard) -> Self {
        let newest = battle.torpedoes.iter().rev().take(12);
        Self {
            round,
            tick: battle.tick,
            scoreboard,
            boats: Seat::ALL.map(|seat| {
                (
                    FullBoatState::of(&battle.subs[seat.sub()]),
                    battle.subs[seat.sub()].combat_stats,
                )
            }),
            torpedoes: newest
                .map(|torpedo| (NetTorpedo::of(torpedo), torpedo.run_ticks))
                .collect(),
            crate_waits: battle
                .hazards
                .crates
                .iter()
                .map(|it| it.respawn_ticks)
                .take(12)
                .collect(),
            prize: battle.prize.map(NetPrize::of),
        }
    }

    pub fn is_valid(&self) -> bool {
        self.tick < MAX_TICK
            && self
                .boats
                .iter()
                .all(|(boat, combat_stats)| boat.is_valid() && are_stats_valid(combat_stats))
    }

    /// Applies this state to a battle that has just been spawned.
    pub fn restore(&self, battle: &mut Battle) {
        battle.tick = self.tick;
        for (sub, (full_state, combat_stats)) in battle.subs.iter_mut().zip(&self.boats) {
            full_state.restore(sub, self.tick, Seat::FIRST);
            sub.combat_stats = *combat_stats;
        }
        for (net_torpedo, run_ticks) in &self.torpedoes {
            let mut torpedo = net_torpedo.torpedo(&battle.subs, Seat::FIRST);
            torpedo.run_ticks = *run_ticks;
            battle.torpedoes.push(torpedo);
        }
        for (supply, wait_ticks) in battle.hazards.crates.iter_mut().zip(&self.crate_waits) {
            supply.respawn_ticks = *wait_ticks;
        }
        if let Some((prize, net_prize)) = battle.prize.as_mut().zip(self.prize) {
            *prize = net_prize.prize(Seat::FIRST);
        }
    }
}

/// Whether a boat's statistics, from the network, are within what a match can reach.
pub fn are_stats_valid(combat_stats: &CombatStats) -> bool {
    [
        combat_stats.shots,
        combat_stats.hits,
        combat_stats.sinkings,
        combat_stats.losses,
    ]
    .iter()
    .all(|&count| count < 10_000)
        && (0.0..1e6).contains(&combat_stats.damage_taken)
}
