//! The balance trials' figures, and the range that each should lie in.

use std::collections::BTreeMap;
use std::io::Write;

use serde::Serialize;

use super::captain::Captain;
use super::check::{BalanceCheck, percent};
use super::matchup::Matchup;
use super::modes::ModeReport;
use super::trial::{MAX_STUCK_S, TrialResult, seconds};
use crate::desktop::Outcome;
use crate::sim::bots::Skill;
use crate::sim::combat::Team;
use crate::sim::loadout::BOATS;
use crate::sim::match_rules::MatchMode;

/// The results of the series that are played to the last boat afloat.
#[derive(Clone, Copy, Default)]
pub struct Series<'a> {
    /// Aces against green captains.
    pub skills: &'a [(Matchup, TrialResult)],
    /// Each boat against each other. This one must not be empty.
    pub boats: &'a [(Matchup, TrialResult)],
    /// Able captains against the same without stealth.
    pub stealth: &'a [(Matchup, TrialResult)],
    /// The rusher against one bot.
    pub ace_duels: &'a [(Matchup, TrialResult)],
    pub green_duels: &'a [(Matchup, TrialResult)],
}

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
    pub longest_wait_s: f32,
    pub longest_lull_s: f32,
    pub aground: usize,
    pub ace_beats_green_percent: f32,
    pub stealth_wins_percent: f32,
    pub rusher_beats_ace_percent: f32,
    pub rusher_beats_green_percent: f32,
    pub boat_wins_percent: BTreeMap<&'static str, f32>,
    pub modes: BTreeMap<&'static str, ModeReport>,
    pub missed: Vec<String>,
}

impl BalanceReport {
    pub fn of(series: Series, modes: BTreeMap<&'static str, ModeReport>) -> Self {
        let Series { skills, boats, .. } = series;
        let all = || skills.iter().chain(boats).map(|(_, result)| result);
        let longest = |ticks: fn(&TrialResult) -> u32| seconds(all().map(ticks).max().unwrap_or(0));
        let won_by = |results, captain| wins_percent(results, |(_, theirs)| theirs == captain);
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
            latest_contact_s: longest(|result| result.contact_tick),
            mean_first_shot_s: seconds((total(|result| result.shot_tick) / boats.len()) as u32),
            length_s: [1, 2, 3].map(|quarters| seconds(lengths[lengths.len() * quarters / 4])),
            ended_by_sinking_percent: percent(
                lengths.partition_point(|&ticks| ticks < MatchMode::LastAfloat.limit_ticks()),
                lengths.len(),
            ),
            hits_percent: percent(total(|result| result.hits), total(|result| result.shots)),
            longest_stuck_s: longest(|result| result.stuck_ticks),
            longest_wait_s: longest(|result| result.wait_ticks),
            longest_lull_s: longest(|result| result.lull_ticks),
            aground: all().filter(|result| result.was_aground).count(),
            ace_beats_green_percent: won_by(skills, Captain::Bot(Skill::Ace)),
            stealth_wins_percent: won_by(series.stealth, Captain::Bot(Skill::Able)),
            rusher_beats_ace_percent: won_by(series.ace_duels, Captain::Rusher),
            rusher_beats_green_percent: won_by(series.green_duels, Captain::Rusher),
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
            check("mean first shot (s)", self.mean_first_shot_s, [25.0, 60.0]),
            check("longest lull (s)", self.longest_lull_s, [0.0, 90.0]),
            check("median battle (s)", self.length_s[1], [180.0, 360.0]),
            check(
                "ended by sinking (%)",
                self.ended_by_sinking_percent,
                [60.0, 100.0],
            ),
            check(
                "longest stuck (s)",
                self.longest_stuck_s,
                [0.0, MAX_STUCK_S],
            ),
            check(
                "longest lying in wait (s)",
                self.longest_wait_s,
                [0.0, 25.0],
            ),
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
            check(
                "stealth beats none (%)",
                self.stealth_wins_percent,
                [75.0, 100.0],
            ),
            check(
                "rusher beats an ace (%)",
                self.rusher_beats_ace_percent,
                [0.0, 10.0],
            ),
            check(
                "rusher beats green (%)",
                self.rusher_beats_green_percent,
                [50.0, 100.0],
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
    is_theirs: impl Fn((usize, Captain)) -> bool,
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
