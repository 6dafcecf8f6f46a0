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

/// Goes through the boats as `turn % MAPS.len()` goes through the maps. It slips by one each time that
/// the two come round together, or some boats would never see some maps.
fn boat_in_turn(turn: usize) -> usize {
    let mut laps = (1..).map(|laps| laps * BOATS.len());
    let period = laps.find(|turns| turns % MAPS.len() == 0).unwrap_or(1);
    (turn + turn / period) % BOATS.len()
}

/// Two kinds of captain in the same boats, through all the maps and boats, with sides swapped.
pub fn captain_matchups(captains: [Captain; 2], battles: usize) -> Vec<Matchup> {
    let pair = |turn: usize| both_ways(captains.map(|it| (boat_in_turn(turn), it)), turn);
    (0..battles.div_ceil(2)).flat_map(pair).collect()
}

/// The rusher against a bot, with one boat each.
pub fn duel_matchups(skill: Skill, duels: usize) -> Vec<Matchup> {
    let mut matchups = captain_matchups([Captain::Rusher, Captain::Bot(skill)], duels);
    matchups.iter_mut().for_each(|it| it.boats_a_side = 1);
    matchups
}

/// Boats against other boats, with able captains and sides swapped, until each has fought so many
/// battles or one more. In each round every boat meets one other, and all are on one map. So every
/// boat plays each map as often as any other does, and meets every other before it meets one again.
pub fn boat_matchups(battles: usize) -> Vec<Matchup> {
    const _: () = assert!(BOATS.len().is_multiple_of(2), "no boat sits a round out");
    // A round robin: the last boat stays put, and the rest go round it.
    let ring = BOATS.len() - 1;
    let meeting = |turn: usize| {
        let (round, table) = (turn / (BOATS.len() / 2), turn % (BOATS.len() / 2));
        let other = if table == 0 {
            ring
        } else {
            (round + ring - table) % ring
        };
        let teams = [(round + table) % ring, other].map(|boat| (boat, Captain::Bot(Skill::Able)));
        both_ways(teams, turn).map(|matchup| Matchup {
            map: round % MAPS.len(),
            ..matchup
        })
    };
    let turns = battles.div_ceil(2) * (BOATS.len() / 2);
    (0..turns).flat_map(meeting).collect()
}

/// Able captains all in the same boat, through all the maps and boats.
pub fn mode_matchups(mode: MatchMode, battles: usize) -> Vec<Matchup> {
    let matchup = |turn: usize| Matchup {
        mode,
        teams: [(boat_in_turn(turn), Captain::Bot(Skill::Able)); 2],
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
