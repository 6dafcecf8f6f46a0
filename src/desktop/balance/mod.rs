//! `halocline trials`: battles between bots, which measure the skills, the boats and the pace of play.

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
use crate::sim::loadout::Catalogue;
use crate::sim::match_rules::Arena;
use crate::sim::sea::BoatStats;
use crate::sim::sea::map::MAPS;
use matchup::{Matchup, boat_matchups, mode_matchups, skill_matchups};
use modes::{MODES, ModeReport};
use report::BalanceReport;
use trial::{TrialResult, run_trial};

/// The battles that each boat fights, unless `--battles` is given.
pub const DEFAULT_BATTLES: &str = "200";
const MAX_BATTLES: usize = 10_000;

/// Every map and every boat, in the order of [`MAPS`] and [`BOATS`](crate::sim::loadout::BOATS).
struct TrialAssets {
    arenas: Vec<Arena>,
    boats: Vec<BoatStats>,
}

impl TrialAssets {
    fn load(storage: &dyn Storage) -> Result<Self, Diagnostic> {
        let arenas = MAPS.iter().map(|map| Arena::load(storage, map));
        let classes = Catalogue::load(storage)?.boats;
        Ok(Self {
            arenas: arenas.collect::<Result<_, _>>()?,
            boats: classes.iter().map(|class| class.stats()).collect(),
        })
    }

    /// Plays matches on all cores.
    fn run(&self, matchups: Vec<Matchup>) -> Vec<(Matchup, TrialResult)> {
        let play = |matchup: Matchup| {
            let teams = matchup
                .teams
                .map(|(boat, skill)| (&self.boats[boat], skill));
            let result = run_trial(&self.arenas[matchup.map], matchup.mode, teams, matchup.seed);
            (matchup, result)
        };
        matchups.into_par_iter().with_max_len(1).map(play).collect()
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
    let assets = TrialAssets::load(&DesktopStorage)?;
    let report = BalanceReport::of(
        &assets.run(skill_matchups(battles)),
        &assets.run(boat_matchups(battles)),
        MODES
            .map(|mode| {
                (
                    mode.key(),
                    ModeReport::of(&assets.run(mode_matchups(mode, battles.div_ceil(2)))),
                )
            })
            .into(),
    );
    report.print(&mut io::stdout())?;
    if report.missed.is_empty() {
        Ok(())
    } else {
        Err(format!("the trials missed: {}", report.missed.join(", ")).into())
    }
}
