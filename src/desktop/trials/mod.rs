//! `halocline trials`: battles between bots, which measure the skills, the boats and the pace of play.

mod bout;
mod modes;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::io::{self, Write};

use rayon::prelude::*;
use serde::Serialize;

use super::Outcome;
use super::files::Files;
use crate::bots::Skill;
use crate::combat::Team;
use crate::content::Mistake;
use crate::contest::{Arena, Mode};
use crate::fleet::{BOATS, Catalogue};
use crate::sea::Stats;
use crate::sea::map::MAPS;
use bout::{Bout, seconds};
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

/// What the trials found. `docs/bots.md` describes each.
#[derive(Debug, Serialize)]
struct Figures {
    battles: usize,
    latest_contact_s: f32,
    mean_first_shot_s: f32,
    /// The lower quartile, the median and the upper quartile.
    length_s: [f32; 3],
    ended_by_sinking_percent: f32,
    hits_percent: f32,
    longest_stuck_s: f32,
    aground: usize,
    ace_beats_green_percent: f32,
    boat_wins_percent: BTreeMap<&'static str, f32>,
    modes: BTreeMap<&'static str, Series>,
    missed: Vec<String>,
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
    let arenas = MAPS
        .iter()
        .map(|map| Arena::load(&Files, map))
        .collect::<Result<Vec<_>, _>>()?;
    let boats: Vec<Stats> = Catalogue::load(&Files)?
        .boats
        .iter()
        .map(|boat| boat.stats())
        .collect();
    let fight = |fixtures: Vec<Fixture>| -> Vec<(Fixture, Bout)> {
        let fight = |fixture: Fixture| {
            let teams = fixture.teams.map(|(boat, skill)| (&boats[boat], skill));
            let bout = arenas[fixture.map].fight(fixture.mode, teams, fixture.seed);
            (fixture, bout)
        };
        fixtures
            .into_par_iter()
            .with_max_len(1)
            .map(fight)
            .collect()
    };
    let figures = Figures::of(
        &fight(skills_fixtures(battles)),
        &fight(boats_fixtures(battles)),
        MODES
            .map(|mode| {
                (
                    mode.key(),
                    Series::of(&fight(modes::fixtures(mode, battles.div_ceil(2)))),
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

fn percent(part: usize, whole: usize) -> f32 {
    (part * 1000 / whole.max(1)) as f32 / 10.0
}

/// The share of their battles that some teams won. A draw is not a win.
fn wins_percent(results: &[(Fixture, Bout)], is_theirs: impl Fn((usize, Skill)) -> bool) -> f32 {
    let sides = results.iter().flat_map(|(fixture, bout)| {
        [Team::Blue, Team::Red]
            .map(|team| (fixture.teams[team as usize], bout.winner == Some(team)))
    });
    let won: Vec<bool> = sides
        .filter(|(team, _)| is_theirs(*team))
        .map(|(_, won)| won)
        .collect();
    percent(won.iter().filter(|won| **won).count(), won.len())
}

impl Figures {
    fn of(
        skills: &[(Fixture, Bout)],
        boats: &[(Fixture, Bout)],
        modes: BTreeMap<&'static str, Series>,
    ) -> Self {
        let all = || skills.iter().chain(boats).map(|(_, bout)| bout);
        let total = |count: fn(&Bout) -> u32| {
            boats
                .iter()
                .map(|(_, bout)| count(bout) as usize)
                .sum::<usize>()
        };
        // The pace is that of even battles.
        let mut lengths: Vec<u32> = boats.iter().map(|(_, bout)| bout.ticks).collect();
        lengths.sort_unstable();
        let wins = |(index, boat)| (boat, wins_percent(boats, |(theirs, _)| theirs == index));
        let mut figures = Self {
            battles: all().count(),
            latest_contact_s: seconds(all().map(|bout| bout.contact_tick).max().unwrap_or(0)),
            mean_first_shot_s: seconds((total(|bout| bout.shot_tick) / boats.len()) as u32),
            length_s: [1, 2, 3].map(|quarters| seconds(lengths[lengths.len() * quarters / 4])),
            ended_by_sinking_percent: percent(
                lengths.partition_point(|&ticks| ticks < Mode::LastAfloat.limit_ticks()),
                lengths.len(),
            ),
            hits_percent: percent(total(|bout| bout.hits), total(|bout| bout.shots)),
            longest_stuck_s: seconds(all().map(|bout| bout.stuck_ticks).max().unwrap_or(0)),
            aground: all().filter(|bout| bout.was_aground).count(),
            ace_beats_green_percent: wins_percent(skills, |(_, skill)| skill == Skill::Ace),
            boat_wins_percent: BOATS.into_iter().enumerate().map(wins).collect(),
            modes,
            missed: Vec::new(),
        };
        figures.missed = figures
            .rows()
            .into_iter()
            .filter(|row| !row.is_met())
            .map(|row| row.name)
            .collect();
        figures
    }

    fn rows(&self) -> Vec<Row> {
        let row = |name: &str, value, wanted| Row {
            name: name.into(),
            value,
            wanted,
        };
        let mut rows = vec![
            row(
                "latest first contact (s)",
                self.latest_contact_s,
                [0.0, 20.0],
            ),
            row("median battle (s)", self.length_s[1], [180.0, 360.0]),
            row(
                "ended by sinking (%)",
                self.ended_by_sinking_percent,
                [60.0, 100.0],
            ),
            row("longest stuck (s)", self.longest_stuck_s, [0.0, 19.9]),
            row(
                "battles with a boat in terrain",
                self.aground as f32,
                [0.0, 0.0],
            ),
            row(
                "ace beats green (%)",
                self.ace_beats_green_percent,
                [85.0, 100.0],
            ),
        ];
        rows.extend(BOATS.map(|boat| {
            row(
                &format!("{boat} wins (%)"),
                self.boat_wins_percent[boat],
                [35.0, 65.0],
            )
        }));
        rows.extend(
            self.modes
                .iter()
                .flat_map(|(mode, series)| series.rows(mode)),
        );
        rows
    }

    fn print(&self, out: &mut impl Write) -> Outcome {
        writeln!(
            out,
            "{:<32}{:>8}   wanted",
            format!("{} battles", self.battles),
            "found"
        )?;
        for row in self.rows() {
            let ([least, most], mark) = (row.wanted, if row.is_met() { "" } else { "   MISSED" });
            writeln!(
                out,
                "{:<32}{:>8.1}   {least} to {most}{mark}",
                row.name, row.value
            )?;
        }
        Ok(writeln!(out, "{}", serde_json::to_string(self)?)?)
    }
}

/// A figure, and the least and most that it should be.
struct Row {
    name: String,
    value: f32,
    wanted: [f32; 2],
}

impl Row {
    fn is_met(&self) -> bool {
        (self.wanted[0]..=self.wanted[1]).contains(&self.value)
    }
}
