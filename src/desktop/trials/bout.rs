//! One battle between bots, watched for all that the trials measure.

use crate::bots::Skill;
use crate::combat::{Sub, Team};
use crate::contest::{Arena, Contest, Mode, SEATS};
use crate::maths::TICKS_PER_SECOND;
use crate::sea::Stats;

/// A boat that stays within this of one spot is stuck.
const STUCK_M: f32 = 5.0;
/// A hull may be pressed this far into the skin of a rock. Any further is inside it.
const PRESSED_M: f32 = 0.25;

/// What came of a battle.
#[derive(Clone, Copy, Debug, Default)]
pub struct Bout {
    /// Who won, unless it was a draw.
    pub winner: Option<Team>,
    /// Each team's points.
    pub points: [u8; 2],
    /// How long it took.
    pub ticks: u32,
    /// When a team first had a contact.
    pub contact_tick: u32,
    /// When the first torpedo was fired.
    pub shot_tick: u32,
    /// The longest that any boat was stuck.
    pub stuck_ticks: u32,
    /// Whether any boat was ever inside terrain.
    pub was_aground: bool,
    /// Torpedoes launched.
    pub shots: u32,
    /// Those that hit.
    pub hits: u32,
}

impl Arena {
    /// Plays four of one boat and skill, in blue, against four of another.
    pub fn fight(&self, mode: Mode, teams: [(&Stats, Skill); 2], seed: u64) -> Bout {
        let seats = std::array::from_fn(|seat| teams[seat * 2 / SEATS])
            .map(|(stats, skill)| (stats.clone(), skill));
        let (mut battle, mut contest) = Contest::muster(&self.place, mode, seats, seed);
        let mut moorings: Vec<_> = battle
            .subs
            .iter()
            .map(|sub| (sub.boat.position, 0))
            .collect();
        let mut bout = Bout::default();
        bout.winner = loop {
            contest.step(&mut battle, [None; SEATS], &self.place, &self.chart);
            let is_unmet = Team::BOTH
                .iter()
                .all(|&team| battle.contacts(team).is_empty());
            if is_unmet && bout.contact_tick + 1 == battle.tick {
                bout.contact_tick = battle.tick;
            }
            if battle.torpedoes.is_empty() && bout.shot_tick + 1 == battle.tick {
                bout.shot_tick = battle.tick;
            }
            for (sub, (spot, since)) in battle
                .subs
                .iter()
                .zip(&mut moorings)
                .filter(|(sub, _)| sub.is_afloat())
            {
                if sub.boat.position.distance(*spot) > STUCK_M {
                    (*spot, *since) = (sub.boat.position, battle.tick);
                }
                bout.stuck_ticks = bout.stuck_ticks.max(battle.tick - *since);
                bout.was_aground |= self.is_aground(sub);
            }
            if let Some(winner) = contest.standing.verdict {
                break winner;
            }
        };
        (bout.ticks, bout.points) = (battle.tick, contest.standing.points);
        bout.shots = battle.subs.iter().map(|sub| sub.tally.shots).sum();
        bout.hits = battle.subs.iter().map(|sub| sub.tally.hits).sum();
        bout
    }

    fn is_aground(&self, sub: &Sub) -> bool {
        let hull = sub.capsule();
        let is_inside = |ball| self.place.escape(ball, hull.radius - PRESSED_M).is_some();
        [hull.a, sub.boat.position, hull.b]
            .into_iter()
            .any(is_inside)
    }
}

/// So many ticks, in seconds.
pub fn seconds(ticks: u32) -> f32 {
    (ticks * 10 / TICKS_PER_SECOND) as f32 / 10.0
}
