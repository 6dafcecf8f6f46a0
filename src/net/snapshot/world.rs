//! A battle at one tick, with only what one team can detect.

use arrayvec::ArrayVec;
use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::entities::{NetBoat, NetPrize, NetTorpedo};
use super::event::{NetEvent, NumberedEvent};
use super::quantize::{QuantizedPos, round};
use crate::base::maths::FastMinMax;
use crate::sim::combat::{Battle, Hazards, Target, Team, Torpedo};
use crate::sim::match_rules::{SEATS, Scoreboard, Seat};

/// A team is sent the blasts within this range of one of its boats.
const BLAST_RANGE_M: f32 = 160.0;
/// A masked boat this near to one of the team's may disturb the fish that they see. It is sent as a
/// wake, rounded to [`WAKE_PRECISION_M`].
const WAKE_RANGE_M: f32 = 70.0;
const WAKE_PRECISION_M: f32 = 4.0;

/// What a team knows of a boat.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum NetSighting {
    /// Only that it is afloat.
    None,
    /// Roughly where it parts the fish.
    Wake(QuantizedPos),
    Seen(NetBoat),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct WorldSnapshot {
    pub tick: u32,
    pub scoreboard: Scoreboard,
    pub boats: [NetSighting; SEATS],
    /// The nearest to the team first.
    pub torpedoes: ArrayVec<NetTorpedo, 16>,
    /// Each event is in three snapshots running, so that a lost snapshot loses no blast.
    pub events: ArrayVec<NumberedEvent, 12>,
    /// A bit for each crate that is present.
    pub crates: u32,
    pub prize: Option<NetPrize>,
}

impl WorldSnapshot {
    /// What `team` can detect, or with `None`, everything.
    pub fn of(
        battle: &Battle,
        scoreboard: Scoreboard,
        events: &[NumberedEvent],
        team: Option<Team>,
    ) -> Self {
        let Battle {
            tick,
            subs,
            torpedoes,
            prize,
            detection,
            hazards:
                Hazards {
                    crates,
                    // A match has none.
                    mines: _,
                    charges: _,
                },
            // A match has none.
            ships: _,
            // Fixed by the map.
            homes: _,
            // The caller collects these over several ticks.
            events: _,
        } = battle;
        let is_friend = |seat: Seat| team.is_none_or(|team| seat.team() == team);
        let friends: ArrayVec<Vec3, SEATS> = (Seat::ALL.into_iter())
            .filter(|&seat| is_friend(seat) && subs[seat.sub()].is_afloat())
            .map(|seat| subs[seat.sub()].boat.position)
            .collect();
        // In whole metres, to the team's nearest boat.
        let range_m = |point: Vec3| {
            let squares = friends.iter().map(|friend| friend.distance_squared(point));
            team.map_or(0.0, |_| {
                squares.fold(f32::MAX, f32::at_most).sqrt() as u32 as f32
            })
        };
        let is_seen = |seat: Seat| {
            let mut contacts = team.map_or(&[][..], |team| detection.contacts(team)).iter();
            is_friend(seat)
                || !subs[seat.sub()].is_afloat()
                || contacts
                    .any(|contact| contact.is_live && contact.target == Target::Sub(seat.sub()))
        };
        let boats = Seat::ALL.map(|seat| match &subs[seat.sub()] {
            sub if is_seen(seat) => {
                NetSighting::Seen(NetBoat::of(sub, team.is_some() && is_friend(seat)))
            }
            sub if sub.is_masked && range_m(sub.boat.position) < WAKE_RANGE_M => {
                let coarse = sub
                    .boat
                    .position
                    .map(|metres| round(metres / WAKE_PRECISION_M) as f32 * WAKE_PRECISION_M);
                NetSighting::Wake(QuantizedPos::of(coarse))
            }
            _ => NetSighting::None,
        });
        let is_heard = |torpedo: &&Torpedo| {
            let chased = torpedo.target.and_then(Seat::of_target);
            is_friend(Seat::of(torpedo.by))
                || chased.is_some()
                || range_m(torpedo.position) < Torpedo::HEARD_M
        };
        let mut heard = ArrayVec::<_, 64>::new();
        for torpedo in torpedoes.iter().filter(is_heard).take(64) {
            let range_m = range_m(torpedo.position) as u32;
            let index = heard.partition_point(|&(nearer_m, _)| nearer_m <= range_m);
            heard.insert(index, (range_m, torpedo));
        }
        let is_noticed = |numbered: &&NumberedEvent| match numbered.event {
            NetEvent::Launch(by, at, _) => is_seen(by) || range_m(at.point()) < Torpedo::HEARD_M,
            NetEvent::Blast(at) => range_m(at.point()) < BLAST_RANGE_M,
            NetEvent::Bump(by, ..) | NetEvent::Mask(by, _) | NetEvent::Supplied(by, _) => {
                is_seen(by)
            }
            NetEvent::Hit(seat, by, _) => is_seen(seat) || by.is_some_and(is_friend),
            NetEvent::Sunk(..) | NetEvent::Ping(_) => true,
        };
        let present = crates
            .iter()
            .take(32)
            .enumerate()
            .filter(|(_, it)| it.respawn_ticks == 0);
        Self {
            tick: *tick,
            scoreboard,
            boats,
            torpedoes: heard
                .iter()
                .take(16)
                .map(|it| NetTorpedo::of(it.1))
                .collect(),
            events: events.iter().filter(is_noticed).copied().take(12).collect(),
            crates: present.map(|(index, _)| 1 << index).sum(),
            prize: prize.map(NetPrize::of),
        }
    }
}
