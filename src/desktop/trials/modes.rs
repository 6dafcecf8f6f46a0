//! The trials of the modes in which the sunk come back: whether they are lively, and fair to both sides.

use serde::Serialize;

use super::Fixture;
use super::bout::{Bout, seconds};
use super::figures::{Row, percent};
use crate::bots::Skill;
use crate::combat::Team;
use crate::contest::Mode;
use crate::fleet::BOATS;
use crate::sea::map::MAPS;

/// The modes that the other series leave out.
pub const MODES: [Mode; 2] = [Mode::Timed, Mode::Salvage];

/// What a mode's series found. `docs/bots.md` describes each.
#[derive(Debug, Serialize)]
pub struct Series {
    battles: usize,
    median_length_s: f32,
    mean_points: f32,
    both_scored_percent: f32,
    drawn_percent: f32,
    blue_wins_percent: f32,
    longest_stuck_s: f32,
    aground: usize,
}

/// Able captains all in the same boat, through all the maps and boats.
pub fn fixtures(mode: Mode, battles: usize) -> Vec<Fixture> {
    let fixture = |turn: usize| Fixture {
        mode,
        teams: [(turn % BOATS.len(), Skill::Able); 2],
        map: turn % MAPS.len(),
        seed: turn as u64,
    };
    (0..battles).map(fixture).collect()
}

impl Series {
    /// Sums up one battle or more.
    pub fn of(results: &[(Fixture, Bout)]) -> Self {
        let all = || results.iter().map(|(_, bout)| bout);
        let count = |is_so: fn(&Bout) -> bool| all().filter(|bout| is_so(bout)).count();
        let mut lengths: Vec<u32> = all().map(|bout| bout.ticks).collect();
        lengths.sort_unstable();
        let points: usize = all().flat_map(|bout| bout.points).map(usize::from).sum();
        let (battles, drawn) = (results.len(), count(|bout| bout.winner.is_none()));
        Self {
            battles,
            median_length_s: seconds(lengths[battles / 2]),
            mean_points: (points * 10 / battles) as f32 / 10.0,
            both_scored_percent: percent(count(|bout| !bout.points.contains(&0)), battles),
            drawn_percent: percent(drawn, battles),
            blue_wins_percent: percent(
                count(|bout| bout.winner == Some(Team::Blue)),
                battles - drawn,
            ),
            longest_stuck_s: seconds(all().map(|bout| bout.stuck_ticks).max().unwrap_or(0)),
            aground: count(|bout| bout.was_aground),
        }
    }

    /// The figures that have a range to keep to.
    pub fn rows(&self, mode: &str) -> [Row; 4] {
        [
            ("both score (%)", self.both_scored_percent, [50.0, 100.0]),
            ("blue wins (%)", self.blue_wins_percent, [35.0, 65.0]),
            ("longest stuck (s)", self.longest_stuck_s, [0.0, 19.9]),
            ("battles in terrain", self.aground as f32, [0.0, 0.0]),
        ]
        .map(|(name, value, wanted)| Row {
            name: format!("{mode}: {name}"),
            value,
            wanted,
        })
    }
}
