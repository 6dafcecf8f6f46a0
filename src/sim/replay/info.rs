//! What a replay says of its match as a whole. The file stores these structs as they are, so they
//! are frozen.

use arrayvec::{ArrayString, ArrayVec};
use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::records::{BOATS, STEPS_PER_M};
use super::{capture, restore};
use crate::base::unicode::is_control;
use crate::sim::combat::{Battle, Crate, Supply, Team};
use crate::sim::loadout::{Catalogue, Loadout};
use crate::sim::match_rules::{MatchMode, Scoreboard, Seat};
use crate::sim::sea::BoatStats;

/// What the game's files call a mode, a boat or a paint.
type Key = ArrayString<32>;
const MAX_CRATES: usize = 32;
/// A boat's stats are stored in hundredths.
const STAT_STEPS: f32 = 100.0;

/// As much of a text as fits.
fn fitted<const BYTES: usize>(text: &str) -> ArrayString<BYTES> {
    ArrayString::from(&text[..text.floor_char_boundary(BYTES)]).unwrap_or_default()
}

/// All that is known as a match starts. Points are in a pose's steps.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ReplayInfo {
    /// The map's name on screen.
    map_name: ArrayString<96>,
    mode: Key,
    pub(super) limit_ticks: u32,
    /// The seat of the player who saved it, and the paint of their boat.
    owner: Option<(u8, Key)>,
    boats: [BoatInfo; BOATS],
    homes: [[i16; 3]; 2],
    /// Each crate's place, and whether it holds repairs.
    crates: ArrayVec<([i16; 3], bool), MAX_CRATES>,
    pub(super) has_prize: bool,
}

/// A boat's class, and the stats that its gauges were scaled by.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct BoatInfo {
    class: Key,
    speed_m_per_s: u16,
    reload_s: u16,
    air_s: u16,
}

impl ReplayInfo {
    /// `classes` are the keys of the battle's boats.
    pub fn new(
        map_name: &str,
        classes: [&str; BOATS],
        battle: &Battle,
        scoreboard: &Scoreboard,
    ) -> Self {
        let boat = |seat: Seat| {
            let stats = &battle.subs[seat.sub()].stats;
            let steps = |stat: f32| (stat * STAT_STEPS + 0.5) as u16;
            BoatInfo {
                class: fitted(classes[seat]),
                speed_m_per_s: steps(stats.speed_m_per_s),
                reload_s: steps(stats.reload_s),
                air_s: steps(stats.air_s),
            }
        };
        let steps = |point| capture::steps(point, STEPS_PER_M);
        Self {
            map_name: fitted(map_name),
            mode: fitted(scoreboard.mode.key()),
            limit_ticks: scoreboard.limit_ticks,
            owner: None,
            boats: Seat::ALL.map(boat),
            homes: battle.homes.unwrap_or_default().map(steps),
            crates: (battle.hazards.crates.iter().take(MAX_CRATES))
                .map(|it| (steps(it.position), it.supply == Supply::Repair))
                .collect(),
            has_prize: battle.prize.is_some(),
        }
    }

    /// Whether its text is safe to show.
    pub(super) fn is_printable(&self) -> bool {
        !(self.map_name.chars().chain(self.mode.chars())).any(is_control)
    }

    pub fn map_name(&self) -> &str {
        &self.map_name
    }

    pub fn mode_key(&self) -> &str {
        &self.mode
    }

    /// `None` for a mode that this game does not have.
    pub fn mode(&self) -> Option<MatchMode> {
        (MatchMode::ALL.into_iter()).find(|mode| mode.key() == self.mode_key())
    }

    pub fn owner(&self) -> Option<Seat> {
        Seat::try_from(self.owner?.0).ok()
    }

    /// The paint of the owner's boat.
    pub fn paint(&self) -> &str {
        self.owner.as_ref().map_or("", |(_, paint)| paint)
    }

    /// Takes the owner's seat and paint. One who only watched has neither.
    pub fn set_owner(&mut self, owner: Option<(Seat, &str)>) {
        self.owner = owner.map(|(seat, paint)| (seat.index() as u8, fitted(paint)));
    }

    /// A seat's boat, with no crew. The catalogue takes a class that it lacks for its first.
    pub fn loadout(&self, seat: Seat) -> Loadout {
        Loadout {
            boat: self.boats[seat].class.to_string(),
            ..Loadout::default()
        }
    }

    pub(super) fn stats(&self, seat: Seat, catalogue: &Catalogue) -> BoatStats {
        let boat = &self.boats[seat];
        let stat = |steps: u16| f32::from(steps.max(1)) / STAT_STEPS;
        BoatStats {
            speed_m_per_s: stat(boat.speed_m_per_s),
            reload_s: stat(boat.reload_s),
            air_s: stat(boat.air_s),
            ..catalogue.stats(&self.loadout(seat))
        }
    }

    pub(super) fn home(&self, team: Team) -> Vec3 {
        restore::position(self.homes[team as usize], STEPS_PER_M)
    }

    pub(super) fn crates(&self) -> impl Iterator<Item = Crate> {
        self.crates.iter().map(|&(steps, is_repair)| Crate {
            position: restore::position(steps, STEPS_PER_M),
            supply: if is_repair {
                Supply::Repair
            } else {
                Supply::Ammo
            },
            respawn_ticks: 0,
        })
    }

    /// A mode that this game lacks is shown as a timed match, which has plain points.
    pub(super) fn scoreboard(&self, points: [u8; 2], verdict: i16) -> Scoreboard {
        Scoreboard {
            mode: self.mode().unwrap_or(MatchMode::Timed),
            limit_ticks: self.limit_ticks,
            points,
            verdict: restore::verdict(verdict),
        }
    }

    /// The last score, with the owner's team as blue.
    pub fn result(&self, ending: &Ending) -> Scoreboard {
        let team = self.owner().map_or(Team::Blue, Seat::team);
        (self.scoreboard(ending.points, ending.verdict.into())).seen_by(team)
    }
}

/// All that is known only once a recording has ended.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ending {
    /// The first tick that was recorded, and the one after the last. A match begins at tick 1.
    pub(super) first_tick: u32,
    pub(super) end_tick: u32,
    pub(super) points: [u8; 2],
    /// One of the `VERDICT_` codes.
    pub(super) verdict: u8,
}

impl Ending {
    /// How long the recording is.
    pub fn length_ticks(&self) -> u32 {
        self.end_tick.saturating_sub(self.first_tick)
    }

    /// How much of the match's start is missing.
    pub fn missed_ticks(&self) -> u32 {
        self.first_tick.saturating_sub(1)
    }
}
