//! A battle at one tick, with only what one team can detect.

use arrayvec::ArrayVec;
use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::bodies::{Pose, Tow, Track};
use super::cue::{Cue, Numbered};
use super::steps::{Seat, Spot, round};
use crate::combat::{Battle, Target, Team, Torpedo};
use crate::contest::{SEATS, Standing, team_of};

/// A team is sent the torpedoes this near to one of its boats, and the blasts this near.
const TORPEDO_M: f32 = 70.0;
const BLAST_M: f32 = 160.0;
/// A masked boat this near to one of the team's may be among its fish, and comes as a wake that is
/// true only to this many metres.
const FISH_M: f32 = 70.0;
const WAKE_M: f32 = 4.0;

/// What a team knows of a boat.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Sighting {
    /// Only that it is afloat.
    None,
    /// Roughly where it parts the fish.
    Wake(Spot),
    Seen(Pose),
}

/// A battle at one tick.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Picture {
    pub tick: u32,
    pub standing: Standing,
    pub boats: [Sighting; SEATS],
    /// The nearest to the team first.
    pub tracks: ArrayVec<Track, 16>,
    /// Each is in three pictures running, so that a lost one loses no blast.
    pub cues: ArrayVec<Numbered, 12>,
    /// A bit for each crate that is there.
    pub crates: u32,
    pub prize: Option<Tow>,
}

impl Picture {
    /// What a team can detect, or with none, everything.
    pub fn of(battle: &Battle, standing: Standing, cues: &[Numbered], team: Option<Team>) -> Self {
        let is_friend = |seat: usize| team.is_none_or(|team| team_of(seat) == team);
        let range_m = |point: Vec3| {
            let friends =
                (0..SEATS).filter(|&seat| is_friend(seat) && battle.subs[seat].is_afloat());
            let ranges = friends.map(|seat| battle.subs[seat].boat.position.distance(point) as u32);
            team.map_or(0.0, |_| {
                ranges.min().map_or(f32::MAX, |metres| metres as f32)
            })
        };
        let is_seen = |seat: usize| {
            let mut contacts = team.map_or(&[][..], |team| battle.contacts(team)).iter();
            is_friend(seat)
                || !battle.subs[seat].is_afloat()
                || contacts.any(|contact| contact.is_live && contact.target == Target::Sub(seat))
        };
        let boats = std::array::from_fn(|seat| match &battle.subs[seat] {
            sub if is_seen(seat) => {
                Sighting::Seen(Pose::of(sub, team.is_some() && is_friend(seat)))
            }
            sub if sub.is_masked && range_m(sub.boat.position) < FISH_M => {
                let coarse = sub
                    .boat
                    .position
                    .map(|metres| round(metres / WAKE_M) as f32 * WAKE_M);
                Sighting::Wake(Spot::of(coarse))
            }
            _ => Sighting::None,
        });
        let is_heard = |torpedo: &&Torpedo| {
            let chased = torpedo.target.and_then(Seat::of_target);
            is_friend(torpedo.by) || chased.is_some() || range_m(torpedo.position) < TORPEDO_M
        };
        let mut heard = ArrayVec::<_, 64>::new();
        for torpedo in battle.torpedoes.iter().filter(is_heard).take(64) {
            let range_m = range_m(torpedo.position) as u32;
            let place = heard.partition_point(|&(nearer_m, _)| nearer_m <= range_m);
            heard.insert(place, (range_m, torpedo));
        }
        let is_noticed = |(.., cue): &&Numbered| match *cue {
            Cue::Launch(by, at, _) => is_seen(by.index(0)) || range_m(at.point()) < TORPEDO_M,
            Cue::Blast(at) => range_m(at.point()) < BLAST_M,
            Cue::Bump(by, ..) | Cue::Mask(by, _) | Cue::Supplied(by, _) => is_seen(by.index(0)),
            Cue::Hit(seat, by, _) => {
                is_seen(seat.index(0)) || by.is_some_and(|by| is_friend(by.index(0)))
            }
            Cue::Sunk(..) | Cue::Ping(_) => true,
        };
        let there = battle
            .crates
            .iter()
            .take(32)
            .enumerate()
            .filter(|(_, it)| it.wait_ticks == 0);
        Self {
            tick: battle.tick,
            standing,
            boats,
            tracks: heard.iter().take(16).map(|it| Track::of(it.1)).collect(),
            cues: cues.iter().filter(is_noticed).copied().take(12).collect(),
            crates: there.map(|(index, _)| 1 << index).sum(),
            prize: battle.prize.map(Tow::of),
        }
    }
}
