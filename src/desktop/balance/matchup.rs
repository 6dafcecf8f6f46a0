//! Which matches the balance trials play.

use crate::sim::bots::Skill;
use crate::sim::loadout::BOATS;
use crate::sim::match_rules::MatchMode;
use crate::sim::sea::map::MAPS;

/// One match to play. `teams` has each team's index into [`BOATS`] and skill, blue first.
#[derive(Clone, Copy, Debug)]
pub struct Matchup {
    pub mode: MatchMode,
    pub teams: [(usize, Skill); 2],
    pub map: usize,
    pub seed: u64,
}

/// Aces against green captains in the same boats, through all the maps and boats, with sides swapped.
pub fn skill_matchups(battles: usize) -> Vec<Matchup> {
    let pair = |turn: usize| {
        both_ways(
            [Skill::Ace, Skill::Green].map(|skill| (turn % BOATS.len(), skill)),
            turn,
        )
    };
    (0..battles.div_ceil(4)).flat_map(pair).collect()
}

/// Each boat against each other, with able captains and sides swapped, in as many rounds as it takes.
pub fn boat_matchups(battles: usize) -> Vec<Matchup> {
    let pairs = || (0..BOATS.len()).flat_map(|one| (0..one).map(move |other| [one, other]));
    let rounds = battles.div_ceil(2 * (BOATS.len() - 1));
    let meetings = (0..rounds).flat_map(|_| pairs()).enumerate();
    meetings
        .flat_map(|(turn, boats)| both_ways(boats.map(|boat| (boat, Skill::Able)), turn))
        .collect()
}

/// Able captains all in the same boat, through all the maps and boats.
pub fn mode_matchups(mode: MatchMode, battles: usize) -> Vec<Matchup> {
    let matchup = |turn: usize| Matchup {
        mode,
        teams: [(turn % BOATS.len(), Skill::Able); 2],
        map: turn % MAPS.len(),
        seed: turn as u64,
    };
    (0..battles).map(matchup).collect()
}

pub fn both_ways([one, other]: [(usize, Skill); 2], turn: usize) -> [Matchup; 2] {
    let map = turn % MAPS.len();
    let seed = turn as u64 * 2;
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
