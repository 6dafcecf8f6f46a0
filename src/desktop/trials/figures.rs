//! What the trials found, beside what is wanted.

use std::collections::BTreeMap;
use std::io::Write;

use serde::Serialize;

use super::Fixture;
use super::bout::{Bout, seconds};
use super::modes::Series;
use crate::bots::Skill;
use crate::combat::Team;
use crate::contest::Mode;
use crate::desktop::Outcome;
use crate::fleet::BOATS;

/// What the trials found. `docs/bots.md` describes each.
#[derive(Debug, Serialize)]
pub struct Figures {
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
    pub modes: BTreeMap<&'static str, Series>,
    pub missed: Vec<String>,
}

/// A figure, and the least and most that it should be.
pub struct Row {
    pub name: String,
    pub value: f32,
    pub wanted: [f32; 2],
}

impl Row {
    fn is_met(&self) -> bool {
        (self.wanted[0]..=self.wanted[1]).contains(&self.value)
    }
}

impl Figures {
    pub fn of(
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

    pub fn print(&self, out: &mut impl Write) -> Outcome {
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

pub fn percent(part: usize, whole: usize) -> f32 {
    (part * 1000 / whole.max(1)) as f32 / 10.0
}

/// The share of their battles that some teams won. A draw is not a win.
pub fn wins_percent(
    results: &[(Fixture, Bout)],
    is_theirs: impl Fn((usize, Skill)) -> bool,
) -> f32 {
    let sides = results.iter().flat_map(|(fixture, bout)| {
        Team::BOTH.map(|team| (fixture.teams[team as usize], bout.winner == Some(team)))
    });
    let won: Vec<bool> = sides
        .filter(|(team, _)| is_theirs(*team))
        .map(|(_, won)| won)
        .collect();
    percent(won.iter().filter(|won| **won).count(), won.len())
}
