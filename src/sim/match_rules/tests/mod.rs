//! Tests of matches, in which the test decides which seats have players.

mod bot_comms;
mod rules;
mod starts;

use glam::Vec3;

use super::Seat;
use super::*;
use crate::base::assets::RepoStorage;
use crate::base::maths::TICKS_PER_SECOND;
use crate::sim::bots::{Order, Skill};
use crate::sim::combat::Team;
use crate::sim::loadout::BoatClass;

/// A match in which every boat lies still until the test sets its controls, or gives it to a bot.
#[derive(Clone)]
struct TestMatch {
    arena: Arena,
    battle: Battle,
    match_state: MatchState,
    players: [Option<Controls>; SEATS],
    /// Every message that the bots have sent.
    messages: Vec<(Seat, ChatMessage)>,
}

impl TestMatch {
    fn on(arena: Arena, mode: MatchMode, boat: &str, seed: u64) -> Self {
        let stats = BoatClass::load(&RepoStorage, boat).unwrap().stats();
        let seats = std::array::from_fn(|_| (stats.clone(), Skill::Able));
        let (battle, match_state) = MatchState::spawn(&arena.world, mode, seats, seed);
        Self {
            arena,
            battle,
            match_state,
            players: [Some(Controls::default()); SEATS],
            messages: Vec::new(),
        }
    }

    fn step(&mut self) {
        let Arena { world, nav_grid } = &self.arena;
        let said = self
            .match_state
            .step(&mut self.battle, self.players, world, nav_grid);
        self.messages.extend(said);
    }

    fn play(&mut self, seconds: u32) {
        (0..seconds * TICKS_PER_SECOND).for_each(|_| self.step());
    }

    /// Plays until a condition holds, and returns whether it did in time.
    fn run_until(&mut self, seconds: u32, condition: impl Fn(&Self) -> bool) -> bool {
        (0..seconds * TICKS_PER_SECOND).any(|_| {
            self.step();
            condition(self)
        })
    }
}
