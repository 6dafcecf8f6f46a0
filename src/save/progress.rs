//! What the player has won and bought. Things go by name, so one that this game does not know is kept.
//!
//! The fields here, in their order, are the contents of a save: a change to them is a new version.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use crate::fleet::Outfit;
use crate::mission::{Debrief, Medal, Orders, Outcome, Scene};

/// The length of a table of high scores.
pub const HIGH_SCORES: usize = 5;

/// A kind of thing on sale.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shelf {
    /// Boats.
    Boats,
    /// Hands.
    Crew,
    /// Paints.
    Paints,
}

/// All that is saved.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Progress {
    /// What there is to spend.
    pub salvage: u32,
    /// What the player puts to sea in.
    pub outfit: Outfit,
    /// The ids on each [`Shelf`] that are paid for.
    bought: [BTreeSet<String>; 3],
    /// By the scene's name.
    records: BTreeMap<String, Record>,
}

/// How the player has done in a scene.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Record {
    /// How often it was played to its end.
    pub played: u32,
    /// How often it was won.
    pub won: u32,
    /// The best at each difficulty, from 0 for none to 3 for gold.
    medals: [u8; 3],
    /// The best first, each with its difficulty.
    pub scores: Vec<(u32, u8)>,
}

impl Record {
    /// The best medal at a difficulty from 1 to 3.
    pub fn medal(&self, difficulty: u8) -> Option<Medal> {
        let rank = self.medals.get(usize::from(difficulty).checked_sub(1)?)?;
        [Medal::Bronze, Medal::Silver, Medal::Gold]
            .get(usize::from(*rank).checked_sub(1)?)
            .copied()
    }
}

impl Progress {
    /// How the player has done in a scene.
    pub fn record(&self, scene: Scene) -> Record {
        self.records
            .get(&scene.to_string())
            .cloned()
            .unwrap_or_default()
    }

    fn has_won(&self, mission: u8) -> bool {
        self.record(Scene::Mission(mission)).won > 0
    }

    /// How many of the campaign's missions are won.
    pub fn missions_won(&self) -> usize {
        (1..=Scene::MISSIONS)
            .filter(|&mission| self.has_won(mission))
            .count()
    }

    /// The first mission that is not won.
    pub fn next_mission(&self) -> Option<u8> {
        (1..=Scene::MISSIONS).find(|&mission| !self.has_won(mission))
    }

    /// Whether the campaign has reached a mission.
    pub fn is_open(&self, mission: u8) -> bool {
        mission <= 1 || self.has_won(mission - 1) || self.has_won(mission)
    }

    /// Whether a thing is the player's. What is free is theirs from the start.
    pub fn owns(&self, shelf: Shelf, id: &str, price: u32) -> bool {
        price == 0 || self.has_bought(shelf, id)
    }

    /// Whether a thing has been paid for.
    pub fn has_bought(&self, shelf: Shelf, id: &str) -> bool {
        self.bought[shelf as usize].contains(id)
    }

    /// Buys a thing, unless it is owned or too dear, and says whether it did.
    pub fn buy(&mut self, shelf: Shelf, id: &str, price: u32) -> bool {
        let is_sold = price <= self.salvage && !self.owns(shelf, id, price);
        if is_sold {
            self.salvage -= price;
            self.bought[shelf as usize].insert(id.into());
        }
        is_sold
    }

    /// Takes in a finished sortie, and returns its place among the high scores, from 0, if it has one.
    pub fn log(&mut self, orders: &Orders, debrief: &Debrief) -> Option<usize> {
        self.salvage = self.salvage.saturating_add(debrief.salvage);
        let record = self.records.entry(orders.scene.to_string()).or_default();
        record.played = record.played.saturating_add(1);
        record.won = record
            .won
            .saturating_add((debrief.outcome == Outcome::Won).into());
        let best = &mut record.medals[usize::from(orders.difficulty.clamp(1, 3)) - 1];
        *best = debrief.medal.map_or(0, |medal| medal as u8 + 1).max(*best);

        let score = debrief.score.filter(|&score| score > 0)?;
        let place = record
            .scores
            .iter()
            .take_while(|(other, _)| *other >= score)
            .count();
        record.scores.insert(place, (score, orders.difficulty));
        record.scores.truncate(HIGH_SCORES);
        (place < HIGH_SCORES).then_some(place)
    }
}
