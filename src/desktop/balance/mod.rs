//! `halocline trials`: battles between bots, which measure the skills, the boats and the pace of play.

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
use crate::sim::loadout::{BOATS, Catalogue};
use crate::sim::match_rules::{Arena, MatchMode};
use crate::sim::sea::BoatStats;
use crate::sim::sea::map::MAPS;
use modes::{MODES, ModeReport};
use report::BalanceReport;
use trial::TrialResult;

/// The battles that each boat fights, unless `--battles` is given.
pub const DEFAULT_BATTLES: &str = "200";
const MAX_BATTLES: usize = 10_000;

/// One match to play. `teams` has each team's index into [`BOATS`] and skill, blue first.
#[derive(Clone, Copy, Debug)]
struct Matchup {
    mode: MatchMode,
    teams: [(usize, Skill); 2],
    map: usize,
    seed: u64,
}

/// Every map and every boat, in the order of [`MAPS`] and [`BOATS`].
struct TrialAssets {
    arenas: Vec<Arena>,
    boats: Vec<BoatStats>,
}

impl TrialAssets {
    fn load(storage: &dyn Storage) -> Result<Self, Diagnostic> {
        let arenas = MAPS.iter().map(|map| Arena::load(storage, map));
        let designs = Catalogue::load(storage)?.boats;
        Ok(Self {
            arenas: arenas.collect::<Result<_, _>>()?,
            boats: designs.iter().map(|class| class.stats()).collect(),
        })
    }

    /// Plays matches on all cores.
    fn run(&self, matchups: Vec<Matchup>) -> Vec<(Matchup, TrialResult)> {
        let fight = |matchup: Matchup| {
            let teams = matchup
                .teams
                .map(|(boat, skill)| (&self.boats[boat], skill));
            let result = self.arenas[matchup.map].run_trial(matchup.mode, teams, matchup.seed);
            (matchup, result)
        };
        matchups
            .into_par_iter()
            .with_max_len(1)
            .map(fight)
            .collect()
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
                    ModeReport::of(&assets.run(modes::matchups(mode, battles.div_ceil(2)))),
                )
            })
            .into(),
    );
    report.print(&mut io::stdout())?;
    match report.missed.is_empty() {
        true => Ok(()),
        false => Err(format!("the trials missed: {}", report.missed.join(", ")).into()),
    }
}

/// Aces against green captains in the same boats, through all the maps and boats, with sides swapped.
fn skill_matchups(battles: usize) -> Vec<Matchup> {
    let pair = |turn: usize| {
        both_ways(
            [Skill::Ace, Skill::Green].map(|skill| (turn % BOATS.len(), skill)),
            turn,
        )
    };
    (0..battles.div_ceil(4)).flat_map(pair).collect()
}

/// Each boat against each other, with able captains and sides swapped, in as many rounds as it takes.
fn boat_matchups(battles: usize) -> Vec<Matchup> {
    let pairs = || (0..BOATS.len()).flat_map(|one| (0..one).map(move |other| [one, other]));
    let rounds = battles.div_ceil(2 * (BOATS.len() - 1));
    let meetings = (0..rounds).flat_map(|_| pairs()).enumerate();
    meetings
        .flat_map(|(turn, boats)| both_ways(boats.map(|boat| (boat, Skill::Able)), turn))
        .collect()
}

fn both_ways([one, other]: [(usize, Skill); 2], turn: usize) -> [Matchup; 2] {
    let (map, seed) = (turn % MAPS.len(), turn as u64 * 2);
    [
        Matchup {
            mode: MatchMode::LastAfloat,
            teams: [one, other],
            map,
            seed,
        },
        Matchup {
            mode: MatchMode::LastAfloat,
            teams: [other, one],
            map,
            seed: seed + 1,
        },
    ]
}
