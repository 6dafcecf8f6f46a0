//! The trials of the modes in which the sunk come back: whether they are lively, and fair to both sides.

use serde::Serialize;

use super::check::{BalanceCheck, percent};
use super::matchup::Matchup;
use super::trial::{MAX_STUCK_S, TrialResult, seconds};
use crate::sim::combat::Team;
use crate::sim::match_rules::MatchMode;

/// The modes that the other series leave out.
pub const MODES: [MatchMode; 2] = [MatchMode::Timed, MatchMode::Salvage];

/// What the trials of one mode found, as printed in JSON.
#[derive(Debug, Serialize)]
pub struct ModeReport {
    battles: usize,
    median_length_s: f32,
    mean_points: f32,
    both_scored_percent: f32,
    drawn_percent: f32,
    blue_wins_percent: f32,
    longest_stuck_s: f32,
    aground: usize,
}

impl ModeReport {
    /// `results` must not be empty.
    pub fn of(results: &[(Matchup, TrialResult)]) -> Self {
        let all = || results.iter().map(|(_, result)| result);
        let count =
            |condition: fn(&TrialResult) -> bool| all().filter(|result| condition(result)).count();
        let mut lengths: Vec<u32> = all().map(|result| result.ticks).collect();
        lengths.sort_unstable();
        let points: usize = all()
            .flat_map(|result| result.points)
            .map(usize::from)
            .sum();
        let battles = results.len();
        let drawn = count(|result| result.winner.is_none());
        Self {
            battles,
            median_length_s: seconds(lengths[battles / 2]),
            mean_points: (points * 10 / battles) as f32 / 10.0,
            both_scored_percent: percent(count(|result| !result.points.contains(&0)), battles),
            drawn_percent: percent(drawn, battles),
            blue_wins_percent: percent(
                count(|result| result.winner == Some(Team::Blue)),
                battles - drawn,
            ),
            longest_stuck_s: seconds(all().map(|result| result.stuck_ticks).max().unwrap_or(0)),
            aground: count(|result| result.was_aground),
        }
    }

    /// The figures that have a range to keep to.
    pub fn checks(&self, mode: &str) -> [BalanceCheck; 4] {
        [
            ("both score (%)", self.both_scored_percent, [50.0, 100.0]),
            ("blue wins (%)", self.blue_wins_percent, [35.0, 65.0]),
            (
                "longest stuck (s)",
                self.longest_stuck_s,
                [0.0, MAX_STUCK_S],
            ),
            ("battles in terrain", self.aground as f32, [0.0, 0.0]),
        ]
        .map(|(name, value, wanted)| BalanceCheck {
            name: format!("{mode}: {name}"),
            value,
            wanted,
        })
    }
}
