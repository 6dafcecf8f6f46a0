//! `halocline trials`: battles between bots, which measure the skills, the boats and the pace of play.

mod bout;
mod figures;
mod modes;
#[cfg(test)]
mod tests;

use std::io;

use rayon::prelude::*;

use super::Outcome;
use super::files::Files;
use crate::bots::Skill;
use crate::content::{Mistake, Storage};
use crate::contest::{Arena, Mode};
use crate::fleet::{BOATS, Catalogue};
use crate::sea::Stats;
use crate::sea::map::MAPS;
use bout::Bout;
use figures::Figures;
use modes::{MODES, Series};

/// The battles that each boat fights, unless told.
pub const BATTLES: &str = "200";
const MOST_BATTLES: usize = 10_000;

/// A battle to fight: the two teams' boats and skills, blue first.
#[derive(Clone, Copy, Debug)]
struct Fixture {
    mode: Mode,
    teams: [(usize, Skill); 2],
    map: usize,
    seed: u64,
}

/// Every map and every boat, in the order of [`MAPS`] and [`BOATS`].
struct Grounds {
    arenas: Vec<Arena>,
    boats: Vec<Stats>,
}

impl Grounds {
    fn load(storage: &dyn Storage) -> Result<Self, Mistake> {
        let arenas = MAPS.iter().map(|map| Arena::load(storage, map));
        let designs = Catalogue::load(storage)?.boats;
        Ok(Self {
            arenas: arenas.collect::<Result<_, _>>()?,
            boats: designs.iter().map(|design| design.stats()).collect(),
        })
    }

    /// Fights battles on all cores.
    fn fight(&self, fixtures: Vec<Fixture>) -> Vec<(Fixture, Bout)> {
        let fight = |fixture: Fixture| {
            let teams = fixture
                .teams
                .map(|(boat, skill)| (&self.boats[boat], skill));
            let bout = self.arenas[fixture.map].fight(fixture.mode, teams, fixture.seed);
            (fixture, bout)
        };
        fixtures
            .into_par_iter()
            .with_max_len(1)
            .map(fight)
            .collect()
    }
}

/// Fights at least so many battles for each boat, and prints the figures.
pub fn run(battles: &str) -> Outcome {
    let wrong = || {
        Mistake::new(format!(
            "--battles must be a whole number from 1 to {MOST_BATTLES}, not `{battles}`"
        ))
    };
    let battles = battles
        .parse()
        .ok()
        .filter(|count| (1..=MOST_BATTLES).contains(count))
        .ok_or_else(wrong)?;
    let grounds = Grounds::load(&Files)?;
    let figures = Figures::of(
        &grounds.fight(skills_fixtures(battles)),
        &grounds.fight(boats_fixtures(battles)),
        MODES
            .map(|mode| {
                (
                    mode.key(),
                    Series::of(&grounds.fight(modes::fixtures(mode, battles.div_ceil(2)))),
                )
            })
            .into(),
    );
    figures.print(&mut io::stdout())?;
    match figures.missed.is_empty() {
        true => Ok(()),
        false => Err(format!("the trials missed: {}", figures.missed.join(", ")).into()),
    }
}

/// Aces against green captains in the same boats, through all the maps and boats, with sides swapped.
fn skills_fixtures(battles: usize) -> Vec<Fixture> {
    let pair = |turn: usize| {
        both_ways(
            [Skill::Ace, Skill::Green].map(|skill| (turn % BOATS.len(), skill)),
            turn,
        )
    };
    (0..battles.div_ceil(4)).flat_map(pair).collect()
}

/// Each boat against each other, with able captains and sides swapped, in as many rounds as it takes.
fn boats_fixtures(battles: usize) -> Vec<Fixture> {
    let pairs = || (0..BOATS.len()).flat_map(|one| (0..one).map(move |other| [one, other]));
    let rounds = battles.div_ceil(2 * (BOATS.len() - 1));
    let meetings = (0..rounds).flat_map(|_| pairs()).enumerate();
    meetings
        .flat_map(|(turn, boats)| both_ways(boats.map(|boat| (boat, Skill::Able)), turn))
        .collect()
}

fn both_ways([one, other]: [(usize, Skill); 2], turn: usize) -> [Fixture; 2] {
    let (map, seed) = (turn % MAPS.len(), turn as u64 * 2);
    [
        Fixture {
            mode: Mode::LastAfloat,
            teams: [one, other],
            map,
            seed,
        },
        Fixture {
            mode: Mode::LastAfloat,
            teams: [other, one],
            map,
            seed: seed + 1,
        },
    ]
}
