//! What the player is told of a four-against-four match: their task, and why it ended as it did.
//!
//! It reads only a standing and what any captain knows, so it serves a client as well as a host.

use super::{Outcome, PLAYER, Task};
use crate::combat::{Battle, Team};
use crate::contest::{Mode, PRIZES_TO_WIN, Standing, TEAM_BOATS};

/// A match pays for a win, a draw or a loss, and for each boat that the player sinks.
const MATCH_SALVAGE: [u32; 3] = [130, 70, 20];
const SINKING_SALVAGE: u32 = 25;
/// No more sinkings than this are paid for.
const PAID_SINKINGS: u32 = 12;

/// What the player should be doing.
pub fn task(standing: Standing, battle: &Battle) -> Task<'static> {
    let lookout = battle.lookout(PLAYER);
    let prize = battle.prize.map(|prize| prize.position);
    let (text, marker) = match (standing.mode, lookout.tug()) {
        (Mode::LastAfloat, _) if !lookout.own.is_afloat() => ("Your side fights on", None),
        (Mode::LastAfloat, _) => ("Sink the enemy's boats", None),
        (Mode::Timed, _) => ("Sink more than they do", None),
        (Mode::Salvage, None) => ("Touch the prize to take it in tow", prize),
        (Mode::Salvage, Some((PLAYER, _))) => {
            ("Tow it home. They know where you are", lookout.home())
        }
        (Mode::Salvage, Some((_, Team::Blue))) => ("Guard your side's tug", prize),
        (Mode::Salvage, Some((_, Team::Red))) => ("Hit their tug to cut the line", prize),
    };
    let sunk = standing.points[Team::Blue as usize];
    Task {
        text,
        progress: (standing.mode == Mode::LastAfloat).then_some((sunk.into(), TEAM_BOATS as u16)),
        marker,
        has_beacon: false,
        ticks_left: Some(standing.limit_ticks.saturating_sub(battle.tick)),
        gauge: None,
    }
}

/// Once a match is decided: how it ended, why, and what it pays a player with so many sinkings.
pub fn result(standing: Standing, sinkings: u32) -> Option<(Outcome, String, u32)> {
    let [won, drawn, lost] = MATCH_SALVAGE;
    let (outcome, pay) = match standing.verdict? {
        Some(Team::Blue) => (Outcome::Won, won),
        Some(Team::Red) => (Outcome::Lost, lost),
        None => (Outcome::Draw, drawn),
    };
    let pay = pay + sinkings.min(PAID_SINKINGS) * SINKING_SALVAGE;
    Some((outcome, reason(standing, outcome), pay))
}

fn reason(standing: Standing, outcome: Outcome) -> String {
    let [ours, theirs] = standing.points;
    let is_all = |sunk| usize::from(sunk) >= TEAM_BOATS;
    let is_race_run = ours.max(theirs) >= PRIZES_TO_WIN;
    let words = match (standing.mode, outcome) {
        (Mode::Timed, _) if ours != theirs => {
            return format!("Time is up. Sinkings: {ours} to {theirs}.");
        }
        (_, Outcome::Draw) => "There is nothing to choose between the sides.",
        (Mode::Timed, Outcome::Won) => "Level on sinkings, and your side took less damage.",
        (Mode::Timed, _) => "Level on sinkings, and their side took less damage.",
        (Mode::LastAfloat, Outcome::Won) if is_all(ours) => "Every enemy boat is sunk.",
        (Mode::LastAfloat, Outcome::Won) => "Time is up, and your side is the sounder.",
        (Mode::LastAfloat, _) if is_all(theirs) => "All four of your boats are sunk.",
        (Mode::LastAfloat, _) => "Time is up, and their side is the sounder.",
        (Mode::Salvage, _) if is_race_run => return format!("Prizes home: {ours} to {theirs}."),
        (Mode::Salvage, _) if ours != theirs => {
            return format!("Time is up. Prizes home: {ours} to {theirs}.");
        }
        (Mode::Salvage, Outcome::Won) => "Time is up, with the prize nearer your home.",
        (Mode::Salvage, _) => "Time is up, with the prize nearer their home.",
    };
    words.into()
}
