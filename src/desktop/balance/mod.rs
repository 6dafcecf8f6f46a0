//! `halocline trials`: battles between bots, which measure the skills, the boats and the pace of play.

mod captain;
mod check;
mod matchup;
mod modes;
mod report;
#[cfg(test)]
mod tests;
mod trial;

use std::io;

use rayon::prelude::*;

use super::Outcome;
use super::files::DesktopStorage;
use crate::base::assets::{Diagnostic, Storage};
use crate::sim::bots::Skill;
use crate::sim::loadout::Catalogue;
use crate::sim::match_rules::Arena;
use crate::sim::sea::BoatStats;
use crate::sim::sea::map::MAPS;
use captain::Captain;
use matchup::{Matchup, boat_matchups, captain_matchups, duel_matchups, mode_matchups};
use modes::{MODES, ModeReport};
use report::{BalanceReport, Series};
use trial::{TrialResult, run_trial};

/// The battles that each boat fights, unless `--battles` is given.
pub const DEFAULT_BATTLES: &str = "200";
const MAX_BATTLES: usize = 10_000;
/// The command judges on the seeds from this one up. Tune on those from 0, which the tests play, so
/// that the judgement stays independent.
const FIRST_JUDGED_SEED: u64 = 1_000_000;

/// Every map and every boat, in the order of [`MAPS`] and [`BOATS`](crate::sim::loadout::BOATS).
struct TrialAssets {
    arenas: Vec<Arena>,
    boats: Vec<BoatStats>,
    first_seed: u64,
}

impl TrialAssets {
    fn load(storage: &dyn Storage, first_seed: u64) -> Result<Self, Diagnostic> {
        let arenas = MAPS.iter().map(|map| Arena::load(storage, map));
        let classes = Catalogue::load(storage)?.boats;
        Ok(Self {
            arenas: arenas.collect::<Result<_, _>>()?,
            boats: classes.iter().map(|class| class.stats()).collect(),
            first_seed,
        })
    }

    /// Plays matches on all cores.
    fn run(&self, matchups: Vec<Matchup>) -> Vec<(Matchup, TrialResult)> {
        let play = |matchup: Matchup| {
            let boats = matchup.teams.map(|(boat, _)| &self.boats[boat]);
            let seed = self.first_seed + matchup.seed;
            let result = run_trial(
                &self.arenas[matchup.map],
                Matchup { seed, ..matchup },
                boats,
            );
            (matchup, result)
        };
        matchups.into_par_iter().with_max_len(1).map(play).collect()
    }

    /// Plays every series, with at least so many battles for each boat.
    fn report(&self, battles: usize) -> BalanceReport {
        let half = battles.div_ceil(2);
        let skills = [Skill::Ace, Skill::Green].map(Captain::Bot);
        let stealth = [Captain::Bot, Captain::Plain].map(|captain| captain(Skill::Able));
        let series = Series {
            skills: &self.run(captain_matchups(skills, half)),
            boats: &self.run(boat_matchups(battles)),
            stealth: &self.run(captain_matchups(stealth, battles)),
            ace_duels: &self.run(duel_matchups(Skill::Ace, battles)),
            green_duels: &self.run(duel_matchups(Skill::Green, half)),
        };
        let mode = |mode| ModeReport::of(&self.run(mode_matchups(mode, half)));
        BalanceReport::of(series, MODES.map(|it| (it.key(), mode(it))).into())
    }
}

/// Fights at least so many battles for each boat, and prints the figures.
pub fn run(battles: &str) -> Outcome {
    let wrong = || {
        Diagnostic::new(format!(
            "--battles must be a whole number from 1 to {MAX_BATTLES}, not `{battles}`"
        ))
    };
    let battles = battles
        .parse()
        .ok()
        .filter(|count| (1..=MAX_BATTLES).contains(count))
        .ok_or_else(wrong)?;
    let report = TrialAssets::load(&DesktopStorage, FIRST_JUDGED_SEED)?.report(battles);
    report.print(&mut io::stdout())?;
    if report.missed.is_empty() {
        Ok(())
    } else {
        Err(format!("the trials missed: {}", report.missed.join(", ")).into())
    }
}
