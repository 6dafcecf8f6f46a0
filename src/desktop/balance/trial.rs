//! One match between bots, watched for all that the balance trials measure.

use glam::Vec3;

use super::captain::{Captain, rush};
use super::matchup::Matchup;
use crate::base::maths::TICKS_PER_SECOND;
use crate::sim::combat::{Sub, Target, Team};
use crate::sim::match_rules::{Arena, MatchState, Seat, TEAM_BOATS};
use crate::sim::sea::{BoatStats, World};

/// A boat that stays within this of one spot is stuck.
const STUCK_M: f32 = 5.0;
/// No boat should be stuck for longer than this.
pub const MAX_STUCK_S: f32 = 19.9;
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
    /// The longest that any lay in wait.
    pub wait_ticks: u32,
    /// The longest that neither team had a live contact.
    pub lull_ticks: u32,
    /// Whether any boat was ever inside terrain.
    pub was_aground: bool,
    /// Torpedoes launched.
    pub shots: u32,
    /// Torpedoes that hit.
    pub hits: u32,
}

/// Plays a match, in which each team has one kind of boat.
pub fn run_trial(arena: &Arena, matchup: Matchup, boats: [&BoatStats; 2]) -> TrialResult {
    let captain = |seat: Seat| matchup.teams[seat.team() as usize].1;
    let seats = Seat::ALL.map(|seat| (boats[seat.team() as usize].clone(), captain(seat).skill()));
    let (mut battle, mut match_state) =
        MatchState::spawn(&arena.world, matchup.mode, seats, matchup.seed);
    for seat in Seat::ALL {
        match_state.bots[seat.index()].uses_stealth = !matches!(captain(seat), Captain::Plain(_));
        if seat.index() % TEAM_BOATS >= matchup.boats_a_side {
            battle.damage(Target::Sub(seat.sub()), f32::MAX, None);
        }
    }
    let mut stops = Seat::ALL.map(|seat| Stop::at(battle.subs[seat.sub()].boat.position));
    let mut result = TrialResult::default();
    let mut lull_ticks = 0;
    result.winner = loop {
        let players = Seat::ALL.map(|seat| {
            let navigator = &mut match_state.bots[seat.index()];
            (captain(seat) == Captain::Rusher)
                .then(|| rush(navigator, battle.perception(seat.sub()), arena))
        });
        match_state.step(&mut battle, players, &arena.world, &arena.nav_grid);
        let mut contacts = Team::BOTH.iter().flat_map(|&team| battle.contacts(team));
        lull_ticks = if contacts.any(|contact| contact.is_live) {
            0
        } else {
            lull_ticks + 1
        };
        result.lull_ticks = result.lull_ticks.max(lull_ticks);
        if lull_ticks == battle.tick {
            result.contact_tick = battle.tick;
        }
        if battle.torpedoes.is_empty() && result.shot_tick + 1 == battle.tick {
            result.shot_tick = battle.tick;
        }
        for ((sub, stop), bot) in battle.subs.iter().zip(&mut stops).zip(&match_state.bots) {
            if sub.is_afloat() {
                stop.update(sub, bot.is_lying_in_wait());
                result.stuck_ticks = result.stuck_ticks.max(stop.stuck_ticks);
                result.wait_ticks = result.wait_ticks.max(stop.wait_ticks);
                result.was_aground |= is_aground(sub, &arena.world);
            }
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

/// A boat's stay within [`STUCK_M`] of one spot.
struct Stop {
    spot: Vec3,
    /// The ticks of it in which the boat lay in wait with its motor stopped, and all the others.
    wait_ticks: u32,
    stuck_ticks: u32,
}

impl Stop {
    fn at(spot: Vec3) -> Self {
        Self {
            spot,
            wait_ticks: 0,
            stuck_ticks: 0,
        }
    }

    fn update(&mut self, sub: &Sub, is_lying_in_wait: bool) {
        if sub.boat.position.distance(self.spot) > STUCK_M {
            *self = Self::at(sub.boat.position);
        } else if is_lying_in_wait && sub.controls.throttle == 0.0 {
            self.wait_ticks += 1;
        } else {
            self.stuck_ticks += 1;
        }
    }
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
