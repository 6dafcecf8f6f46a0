//! One match between bots, watched for all that the balance trials measure.

use crate::base::maths::TICKS_PER_SECOND;
use crate::sim::bots::Skill;
use crate::sim::combat::{Sub, Team};
use crate::sim::match_rules::{Arena, MatchMode, MatchState, SEATS, Seat};
use crate::sim::sea::{BoatStats, World};

/// A boat that stays within this of one spot is stuck.
const STUCK_M: f32 = 5.0;
/// A hull may be pressed this far into the skin of a rock. Any further is inside it.
const PRESSED_M: f32 = 0.25;

/// What was measured in one match.
#[derive(Clone, Copy, Debug, Default)]
pub struct TrialResult {
    /// Who won, unless it was a draw.
    pub winner: Option<Team>,
    pub points: [u8; 2],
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
    /// Torpedoes that hit.
    pub hits: u32,
}

/// Plays four of one boat and skill, in blue, against four of another.
pub fn run_trial(
    arena: &Arena,
    mode: MatchMode,
    teams: [(&BoatStats, Skill); 2],
    seed: u64,
) -> TrialResult {
    let seats = Seat::ALL
        .map(|seat| teams[seat.team() as usize])
        .map(|(stats, skill)| (stats.clone(), skill));
    let (mut battle, mut match_state) = MatchState::spawn(&arena.world, mode, seats, seed);
    let mut anchors: Vec<_> = battle
        .subs
        .iter()
        .map(|sub| (sub.boat.position, 0))
        .collect();
    let mut result = TrialResult::default();
    result.winner = loop {
        match_state.step(&mut battle, [None; SEATS], &arena.world, &arena.nav_grid);
        let is_unmet = Team::BOTH
            .iter()
            .all(|&team| battle.contacts(team).is_empty());
        if is_unmet && result.contact_tick + 1 == battle.tick {
            result.contact_tick = battle.tick;
        }
        if battle.torpedoes.is_empty() && result.shot_tick + 1 == battle.tick {
            result.shot_tick = battle.tick;
        }
        for (sub, (spot, since)) in battle
            .subs
            .iter()
            .zip(&mut anchors)
            .filter(|(sub, _)| sub.is_afloat())
        {
            if sub.boat.position.distance(*spot) > STUCK_M {
                *spot = sub.boat.position;
                *since = battle.tick;
            }
            result.stuck_ticks = result.stuck_ticks.max(battle.tick - *since);
            result.was_aground |= is_aground(sub, &arena.world);
        }
        if let Some(winner) = match_state.scoreboard.verdict {
            break winner;
        }
    };
    result.ticks = battle.tick;
    result.points = match_state.scoreboard.points;
    result.shots = battle.subs.iter().map(|sub| sub.combat_stats.shots).sum();
    result.hits = battle.subs.iter().map(|sub| sub.combat_stats.hits).sum();
    result
}

fn is_aground(sub: &Sub, world: &World) -> bool {
    let hull = sub.capsule();
    let is_inside = |ball| {
        world
            .sphere_push_out(ball, hull.radius - PRESSED_M)
            .is_some()
    };
    [hull.a, sub.boat.position, hull.b]
        .into_iter()
        .any(is_inside)
}

/// Ticks as seconds, rounded down to a tenth.
pub fn seconds(ticks: u32) -> f32 {
    (ticks * 10 / TICKS_PER_SECOND) as f32 / 10.0
}
