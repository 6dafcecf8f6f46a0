//! Which matches the balance trials play.

use super::captain::Captain;
use crate::sim::bots::Skill;
use crate::sim::loadout::BOATS;
use crate::sim::match_rules::{MatchMode, TEAM_BOATS};
use crate::sim::sea::map::MAPS;

/// One match to play.
#[derive(Clone, Copy, Debug)]
pub struct Matchup {
    pub mode: MatchMode,
    /// Each team's index into [`BOATS`] and its captains, blue first.
    pub teams: [(usize, Captain); 2],
    pub boats_a_side: usize,
    pub map: usize,
    /// Counted from the first seed of the run.
    pub seed: u64,
}

/// Two kinds of captain in the same boats, through all the maps and boats, with sides swapped.
pub fn captain_matchups(captains: [Captain; 2], battles: usize) -> Vec<Matchup> {
    let pair = |turn: usize| both_ways(captains.map(|it| (turn % BOATS.len(), it)), turn);
    (0..battles.div_ceil(2)).flat_map(pair).collect()
}

/// The rusher against a bot, with one boat each.
pub fn duel_matchups(skill: Skill, duels: usize) -> Vec<Matchup> {
    let mut matchups = captain_matchups([Captain::Rusher, Captain::Bot(skill)], duels);
    matchups.iter_mut().for_each(|it| it.boats_a_side = 1);
    matchups
}

/// Each boat against each other, with able captains and sides swapped, in as many rounds as it takes.
pub fn boat_matchups(battles: usize) -> Vec<Matchup> {
    let pairs = || (0..BOATS.len()).flat_map(|one| (0..one).map(move |other| [one, other]));
    let rounds = battles.div_ceil(2 * (BOATS.len() - 1));
    let meetings = (0..rounds).flat_map(|_| pairs()).enumerate();
    let able = |boat| (boat, Captain::Bot(Skill::Able));
    meetings
        .flat_map(|(turn, boats)| both_ways(boats.map(able), turn))
        .collect()
}

/// Able captains all in the same boat, through all the maps and boats.
pub fn mode_matchups(mode: MatchMode, battles: usize) -> Vec<Matchup> {
    let matchup = |turn: usize| Matchup {
        mode,
        teams: [(turn % BOATS.len(), Captain::Bot(Skill::Able)); 2],
        boats_a_side: TEAM_BOATS,
        map: turn % MAPS.len(),
        seed: turn as u64,
    };
    (0..battles).map(matchup).collect()
}

pub fn both_ways([one, other]: [(usize, Captain); 2], turn: usize) -> [Matchup; 2] {
    [([one, other], 0), ([other, one], 1)].map(|(teams, side)| Matchup {
        mode: MatchMode::LastAfloat,
        teams,
        boats_a_side: TEAM_BOATS,
        map: turn % MAPS.len(),
        seed: turn as u64 * 2 + side,
    })
}
