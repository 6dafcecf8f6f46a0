//! The balance trials' figures, and the range that each should lie in.

use std::collections::BTreeMap;
use std::io::Write;

use serde::Serialize;

use super::check::{BalanceCheck, percent};
use super::matchup::Matchup;
use super::modes::ModeReport;
use super::trial::{TrialResult, seconds};
use crate::desktop::Outcome;
use crate::sim::bots::Skill;
use crate::sim::combat::Team;
use crate::sim::loadout::BOATS;
use crate::sim::match_rules::MatchMode;

/// What the trials found, as printed in JSON.
#[derive(Debug, Serialize)]
pub struct BalanceReport {
    pub battles: usize,
    pub latest_contact_s: f32,
    pub mean_first_shot_s: f32,
    /// The lower quartile, the median and the upper quartile.
    pub length_s: [f32; 3],
    pub ended_by_sinking_percent: f32,
    pub hits_percent: f32,
    pub longest_stuck_s: f32,
    pub aground: usize,
    pub ace_beats_green_percent: f32,
    pub boat_wins_percent: BTreeMap<&'static str, f32>,
    pub modes: BTreeMap<&'static str, ModeReport>,
    pub missed: Vec<String>,
}

impl BalanceReport {
    pub fn of(
        skills: &[(Matchup, TrialResult)],
        boats: &[(Matchup, TrialResult)],
        modes: BTreeMap<&'static str, ModeReport>,
    ) -> Self {
        let all = || skills.iter().chain(boats).map(|(_, result)| result);
        let total = |count: fn(&TrialResult) -> u32| {
            boats
                .iter()
                .map(|(_, result)| count(result) as usize)
                .sum::<usize>()
        };
        // The pace is that of even battles.
        let mut lengths: Vec<u32> = boats.iter().map(|(_, result)| result.ticks).collect();
        lengths.sort_unstable();
        let wins = |(index, boat)| (boat, wins_percent(boats, |(theirs, _)| theirs == index));
        let mut report = Self {
            battles: all().count(),
            latest_contact_s: seconds(all().map(|result| result.contact_tick).max().unwrap_or(0)),
            mean_first_shot_s: seconds((total(|result| result.shot_tick) / boats.len()) as u32),
            length_s: [1, 2, 3].map(|quarters| seconds(lengths[lengths.len() * quarters / 4])),
            ended_by_sinking_percent: percent(
                lengths.partition_point(|&ticks| ticks < MatchMode::LastAfloat.limit_ticks()),
                lengths.len(),
            ),
            hits_percent: percent(total(|result| result.hits), total(|result| result.shots)),
            longest_stuck_s: seconds(all().map(|result| result.stuck_ticks).max().unwrap_or(0)),
            aground: all().filter(|result| result.was_aground).count(),
            ace_beats_green_percent: wins_percent(skills, |(_, skill)| skill == Skill::Ace),
            boat_wins_percent: BOATS.into_iter().enumerate().map(wins).collect(),
            modes,
            missed: Vec::new(),
        };
        report.missed = report
            .checks()
            .into_iter()
            .filter(|check| !check.is_met())
            .map(|check| check.name)
            .collect();
        report
    }

    fn checks(&self) -> Vec<BalanceCheck> {
        let check = |name: &str, value, wanted| BalanceCheck {
            name: name.into(),
            value,
            wanted,
        };
        let mut checks = vec![
            check(
                "latest first contact (s)",
                self.latest_contact_s,
                [0.0, 20.0],
            ),
            check("median battle (s)", self.length_s[1], [180.0, 360.0]),
            check(
                "ended by sinking (%)",
                self.ended_by_sinking_percent,
                [60.0, 100.0],
            ),
            check("longest stuck (s)", self.longest_stuck_s, [0.0, 19.9]),
            check(
                "battles with a boat in terrain",
                self.aground as f32,
                [0.0, 0.0],
            ),
            check(
                "ace beats green (%)",
                self.ace_beats_green_percent,
                [85.0, 100.0],
            ),
        ];
        checks.extend(BOATS.map(|boat| {
            check(
                &format!("{boat} wins (%)"),
                self.boat_wins_percent[boat],
                [35.0, 65.0],
            )
        }));
        checks.extend(
            self.modes
                .iter()
                .flat_map(|(mode, series)| series.checks(mode)),
        );
        checks
    }

    pub fn print(&self, out: &mut impl Write) -> Outcome {
        writeln!(
            out,
            "{:<32}{:>8}   wanted",
            format!("{} battles", self.battles),
            "found"
        )?;
        for check in self.checks() {
            let ([least, most], mark) =
                (check.wanted, if check.is_met() { "" } else { "   MISSED" });
            writeln!(
                out,
                "{:<32}{:>8.1}   {least} to {most}{mark}",
                check.name, check.value
            )?;
        }
        Ok(writeln!(out, "{}", serde_json::to_string(self)?)?)
    }
}

/// The share of their battles that some teams won. A draw is not a win.
pub fn wins_percent(
    results: &[(Matchup, TrialResult)],
    is_theirs: impl Fn((usize, Skill)) -> bool,
) -> f32 {
    let sides = results.iter().flat_map(|(matchup, result)| {
        Team::BOTH.map(|team| (matchup.teams[team as usize], result.winner == Some(team)))
    });
    let won: Vec<bool> = sides
        .filter(|(team, _)| is_theirs(*team))
        .map(|(_, won)| won)
        .collect();
    percent(won.iter().filter(|won| **won).count(), won.len())
}
