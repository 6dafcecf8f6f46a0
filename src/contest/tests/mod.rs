//! Matches in which the test says who has each seat.

mod rules;
mod wireless;

use glam::Vec3;

use super::*;
use crate::bots::{Order, Skill};
use crate::content::Checkout;
use crate::fleet::Design;
use crate::maths::TICKS_PER_SECOND;

/// A match in which every boat lies still until it is given a helm, or a bot.
struct Match {
    arena: Arena,
    battle: Battle,
    contest: Contest,
    helms: [Option<Controls>; SEATS],
    /// All that the bots have said.
    said: Vec<(usize, Message)>,
}

impl Match {
    fn on(arena: Arena, mode: Mode, boat: &str, seed: u64) -> Self {
        let stats = Design::load(&Checkout, boat).unwrap().stats();
        let seats = std::array::from_fn(|_| (stats.clone(), Skill::Able));
        let (battle, contest) = Contest::muster(&arena.place, mode, seats, seed);
        Self {
            arena,
            battle,
            contest,
            helms: [Some(Controls::default()); SEATS],
            said: Vec::new(),
        }
    }

    fn step(&mut self) {
        let Arena { place, chart } = &self.arena;
        let said = self
            .contest
            .step(&mut self.battle, self.helms, place, chart);
        self.said.extend(said);
    }

    fn play(&mut self, seconds: u32) {
        (0..seconds * TICKS_PER_SECOND).for_each(|_| self.step());
    }

    /// Plays until something is so, and says whether it was in time.
    fn comes_to(&mut self, seconds: u32, is_so: impl Fn(&Self) -> bool) -> bool {
        (0..seconds * TICKS_PER_SECOND).any(|_| {
            self.step();
            is_so(self)
        })
    }
}
