//! Makes two teams as even as their players' ranks allow: first by who sits where, and then by how
//! good the bots are.

use crate::base::rank::Rank;
use crate::sim::bots::Skill;
use crate::sim::combat::Team;
use crate::sim::match_rules::{SEATS, Seat, TEAM_BOATS};

/// From the weakest, with the strength of each. A rank counts a point, on top of [`NEWCOMER`].
const BOTS: [(Skill, i32); 3] = [(Skill::Green, 10), (Skill::Able, 20), (Skill::Ace, 32)];
const NEWCOMER: i32 = 12;
/// A gap this small is not worth moving anybody for.
const CLOSE_ENOUGH: u32 = 3;

/// Who has each seat: a player of some rank, or a bot.
pub type Ranks = [Option<Rank>; SEATS];

fn strength(rank: Rank) -> i32 {
    NEWCOMER + rank.index() as i32
}

/// A strength, counted for blue and against red.
fn signed(team: Team, strength: i32) -> i32 {
    if team == Team::Blue {
        strength
    } else {
        -strength
    }
}

/// The pairs of seats to swap. Afterwards neither team has two players more than the other, and their
/// strengths are as close as that allows. Of such splits it takes the one that moves fewest.
pub fn even_swaps(ranks: Ranks) -> Vec<[Seat; 2]> {
    let players = || {
        Seat::ALL
            .into_iter()
            .filter_map(|seat| Some((seat, ranks[seat]?)))
    };
    let count = players().count() as i32;
    // The bot that makes up the numbers is taken to be the players' equal.
    let mean = players().map(|(_, rank)| strength(rank)).sum::<i32>() / count.max(1);
    // A split has a bit for each seat whose captain ends up red.
    let team_in = |split: u32, seat: Seat| Team::BOTH[(split >> seat.index() & 1) as usize];
    let splits = (0..1u32 << SEATS).filter(|split| split.count_ones() as usize == TEAM_BOATS);
    let best = splits.min_by_key(|&split| {
        let sum = |of: &dyn Fn(Rank) -> i32| -> i32 {
            players()
                .map(|(seat, rank)| signed(team_in(split, seat), of(rank)))
                .sum()
        };
        let gap = sum(&|rank| strength(rank) - mean).unsigned_abs();
        let is_moved = |seat: &Seat| team_in(split, *seat) != seat.team();
        let moved_players = players().filter(|(seat, _)| is_moved(seat)).count();
        let moved = Seat::ALL.into_iter().filter(is_moved).count();
        (
            sum(&|_| 1).abs(),
            gap.max(CLOSE_ENOUGH),
            moved_players,
            moved,
        )
    });
    let leaving = |team: Team| {
        let is_leaving = move |seat: &Seat| best.is_some_and(|split| team_in(split, *seat) != team);
        Seat::ALL
            .into_iter()
            .filter(move |seat| seat.team() == team)
            .filter(is_leaving)
    };
    leaving(Team::Blue)
        .zip(leaving(Team::Red))
        .map(Into::into)
        .collect()
}

/// The skill of each seat's bot. It is `usual`, or a step from that where it narrows the gap.
pub fn even_skills(ranks: Ranks, usual: Skill) -> [Skill; SEATS] {
    let usual = BOTS
        .iter()
        .position(|&(skill, _)| skill == usual)
        .unwrap_or(0);
    let gap = |levels: [usize; SEATS]| {
        let of_seat = |seat: Seat| ranks[seat].map_or(BOTS[levels[seat]].1, strength);
        let seats = Seat::ALL.map(|seat| signed(seat.team(), of_seat(seat)));
        seats.iter().sum::<i32>().unsigned_abs()
    };
    let steps = [usual.saturating_sub(1), (usual + 1).min(BOTS.len() - 1)];
    let mut levels = [usual; SEATS];
    loop {
        let bots = Seat::ALL.into_iter().filter(|&seat| ranks[seat].is_none());
        let changes = bots.flat_map(|seat| {
            steps.map(|level| {
                let mut changed = levels;
                changed[seat] = level;
                changed
            })
        });
        match changes.min_by_key(|&changed| gap(changed)) {
            Some(better) if gap(better) + CLOSE_ENOUGH < gap(levels) => levels = better,
            _ => return levels.map(|level| BOTS[level].0),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::maths::Rng;

    /// 0 is a bot.
    fn ranks(numbers: [u8; SEATS]) -> Ranks {
        numbers.map(|number| Rank::try_from(number).ok())
    }

    fn evened(mut ranks: Ranks) -> Ranks {
        for [blue, red] in even_swaps(ranks) {
            ranks.swap(blue.index(), red.index());
        }
        ranks
    }

    #[test]
    fn two_veterans_are_parted_and_teams_that_are_nearly_even_are_left_alone() {
        let sums = |ranks: Ranks| {
            let sum = |team: &[Option<Rank>]| team.iter().flatten().map(|it| it.index() + 1).sum();
            [sum(&ranks[..TEAM_BOATS]), sum(&ranks[TEAM_BOATS..])]
        };
        let stacked: [usize; 2] = sums(evened(ranks([30, 28, 0, 0, 1, 3, 0, 0])));
        assert!(stacked[0].abs_diff(stacked[1]) <= 3, "{stacked:?}");
        assert!(even_swaps(ranks([9, 5, 0, 0, 8, 4, 0, 0])).is_empty());
        assert!(even_swaps(ranks([0, 0, 0, 0, 0, 0, 30, 0])).is_empty());
    }

    #[test]
    fn any_room_ends_with_the_same_players_in_like_numbers_and_stays_so() {
        let mut rng = Rng::new(1, "balance");
        for _ in 0..40 {
            let mut before = ranks([(); SEATS].map(|()| rng.below(45) as u8));
            let mut after = evened(before);
            let players = |team: &[Option<Rank>]| team.iter().flatten().count();
            assert!(players(&after[..TEAM_BOATS]).abs_diff(players(&after[TEAM_BOATS..])) <= 1);
            assert!(even_swaps(after).is_empty(), "{after:?}");
            before.sort();
            after.sort();
            assert_eq!(before, after);
        }
    }

    #[test]
    fn bots_make_up_for_a_gap_in_rank_by_one_step_at_most() {
        let level = |skill| BOTS.iter().position(|it| it.0 == skill).unwrap() as i32;
        let blues_lead = |numbers, usual| -> i32 {
            let skills = even_skills(ranks(numbers), usual);
            assert!(
                skills
                    .iter()
                    .all(|&it| (level(it) - level(usual)).abs() <= 1)
            );
            (Seat::ALL
                .map(|seat| signed(seat.team(), level(skills[seat])))
                .iter())
            .sum()
        };
        for usual in BOTS.map(|it| it.0) {
            assert!(blues_lead([30, 0, 0, 0, 1, 0, 0, 0], usual) <= -2);
            assert_eq!(
                even_skills(ranks([7, 0, 0, 0, 8, 0, 0, 0]), usual),
                [usual; SEATS]
            );
        }
        assert_eq!(blues_lead([1, 0, 0, 0, 0, 0, 0, 0], Skill::Able), 1);
        assert!(blues_lead([30, 0, 0, 0, 0, 0, 0, 0], Skill::Able) < 0);
    }
}
