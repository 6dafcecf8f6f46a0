//! The text and pay of a four-against-four match: the player's objective, and why the match ended
//! as it did.
//!
//! It reads only the scoreboard and what any captain knows, so it serves a client as well as a
//! host.

use super::{ObjectiveView, Outcome};
use crate::sim::combat::{Battle, PLAYER, Team};
use crate::sim::match_rules::{MatchMode, PRIZES_TO_WIN, Scoreboard, TEAM_BOATS};

/// A match pays for a win, a draw or a loss, and for each boat that the player sinks.
const MATCH_SALVAGE: [u32; 3] = [130, 70, 20];
const SINKING_SALVAGE: u32 = 25;
/// No more sinkings than this are paid for.
const PAID_SINKINGS: u32 = 12;

pub fn objective(scoreboard: Scoreboard, battle: &Battle) -> ObjectiveView<'static> {
    let perception = battle.perception(PLAYER);
    let prize = battle.prize.map(|prize| prize.position);
    let (text, marker) = match (scoreboard.mode, perception.tug()) {
        (MatchMode::LastAfloat, _) if !perception.own.is_afloat() => ("Your side fights on", None),
        (MatchMode::LastAfloat, _) => ("Sink the enemy's boats", None),
        (MatchMode::Timed, _) => ("Sink more than they do", None),
        (MatchMode::Salvage, None) => ("Touch the prize to take it in tow", prize),
        (MatchMode::Salvage, Some((PLAYER, _))) => {
            ("Tow it home. They know where you are", perception.home())
        }
        (MatchMode::Salvage, Some((_, Team::Blue))) => ("Guard your side's tug", prize),
        (MatchMode::Salvage, Some((_, Team::Red))) => ("Hit their tug to cut the line", prize),
    };
    let sunk = scoreboard.points[Team::Blue as usize];
    ObjectiveView {
        text,
        progress: (scoreboard.mode == MatchMode::LastAfloat)
            .then_some((sunk.into(), TEAM_BOATS as u16)),
        marker,
        has_beacon: false,
        ticks_left: Some(scoreboard.limit_ticks.saturating_sub(battle.tick)),
        gauge: None,
    }
}

/// Once a match is decided: its outcome, the reason, and the pay for a player with `sinkings`
/// sinkings.
pub fn result(scoreboard: Scoreboard, sinkings: u32) -> Option<(Outcome, String, u32)> {
    let [won, drawn, lost] = MATCH_SALVAGE;
    let (outcome, pay) = match scoreboard.verdict? {
        Some(Team::Blue) => (Outcome::Won, won),
        Some(Team::Red) => (Outcome::Lost, lost),
        None => (Outcome::Draw, drawn),
    };
    let pay = pay + sinkings.min(PAID_SINKINGS) * SINKING_SALVAGE;
    Some((outcome, reason(scoreboard, outcome), pay))
}

fn reason(scoreboard: Scoreboard, outcome: Outcome) -> String {
    let [ours, theirs] = scoreboard.points;
    let is_all = |sunk| usize::from(sunk) >= TEAM_BOATS;
    let is_race_run = ours.max(theirs) >= PRIZES_TO_WIN;
    let words = match (scoreboard.mode, outcome) {
        (MatchMode::Timed, _) if ours != theirs => {
            return format!("Time is up. Sinkings: {ours} to {theirs}.");
        }
        (_, Outcome::Draw) => "There is nothing to choose between the sides.",
        (MatchMode::Timed, Outcome::Won) => "Level on sinkings, and your side took less damage.",
        (MatchMode::Timed, _) => "Level on sinkings, and their side took less damage.",
        (MatchMode::LastAfloat, Outcome::Won) if is_all(ours) => "Every enemy boat is sunk.",
        (MatchMode::LastAfloat, Outcome::Won) => "Time is up, and your side is the sounder.",
        (MatchMode::LastAfloat, _) if is_all(theirs) => "All four of your boats are sunk.",
        (MatchMode::LastAfloat, _) => "Time is up, and their side is the sounder.",
        (MatchMode::Salvage, _) if is_race_run => {
            return format!("Prizes home: {ours} to {theirs}.");
        }
        (MatchMode::Salvage, _) if ours != theirs => {
            return format!("Time is up. Prizes home: {ours} to {theirs}.");
        }
        (MatchMode::Salvage, Outcome::Won) => "Time is up, with the prize nearer your home.",
        (MatchMode::Salvage, _) => "Time is up, with the prize nearer their home.",
    };
    words.into()
}
