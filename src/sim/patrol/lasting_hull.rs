//! The hull that a boat carries out of a leg.
//!
//! It is the least that the boat has had, and what each repair crate has added to that. Whatever
//! comes by waiting is left out: the crew's mending, the boat's ability, and a crate that comes back.

use crate::base::maths::FastMinMax;
use crate::sim::combat::{Battle, BattleEvent, PLAYER, Supply};

#[derive(Clone, Copy, Debug)]
pub struct LastingHull {
    /// From 0 to 1.
    pub share: f32,
    /// The boat's health after the last tick.
    health: f32,
    crates_taken: usize,
}

impl LastingHull {
    pub fn new(percent: u8) -> Self {
        let share = f32::from(percent) / 100.0;
        Self {
            share,
            health: share,
            crates_taken: 0,
        }
    }

    /// Call after each tick.
    pub fn update(&mut self, battle: &Battle) {
        let health = battle.subs[PLAYER].health();
        let is_repair = |it: &_| matches!(it, BattleEvent::Supplied(PLAYER, Supply::Repair));
        if health > self.health && battle.events.iter().any(is_repair) {
            let crates = battle.hazards.crates.iter();
            if self.crates_taken < crates.filter(|it| it.supply == Supply::Repair).count() {
                self.crates_taken += 1;
                self.share += health - self.health;
            }
        }
        self.health = health;
        self.share = self.share.at_most(health);
    }
}
