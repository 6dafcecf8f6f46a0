//! What makes a boat a boss: `armour` with a weakness, and special attacks that are announced.
//!
//! A mission's actions turn these on. They act on the battle between its steps, so no other boat
//! pays for them.

mod armour;
mod attack;
#[cfg(test)]
mod tests;

use glam::Vec3;

pub use armour::Parry;
pub use attack::{Attack, AttackPhase, is_in_stream, maw};

use crate::base::maths::StateHasher;
use crate::sim::combat::{Battle, Sub, SubId};
use crate::sim::mission::script::{Armour, SpecialAttack};
use crate::sim::sea::{Controls, World};

/// A boat's armour and its attack. By default it has neither, and is like any other boat.
#[derive(Clone, Debug, Default)]
pub struct Boss {
    pub armour: Armour,
    /// The special attack that is under way.
    pub attack: Option<Attack>,
    /// The last torpedo that its armour stopped.
    pub parry: Option<Parry>,
}

impl Boss {
    pub fn is_active(&self) -> bool {
        self.armour != Armour::None || self.attack.is_some()
    }

    /// Begins a special attack, unless one is under way.
    pub fn unleash(&mut self, kind: SpecialAttack, difficulty: u8) {
        self.attack = self.attack.or(Some(Attack::new(kind, difficulty)));
    }

    /// Where a torpedo would get through its plates now, if there is one such place.
    pub fn weak_spot(&self, sub: &Sub) -> Option<Vec3> {
        match self.armour {
            Armour::AllButStern => Some(sub.hitch()),
            Armour::AllButMaw if self.is_maw_open() => Some(maw(sub)),
            _ => None,
        }
    }

    fn is_maw_open(&self) -> bool {
        self.attack.is_some_and(Attack::is_threat)
    }

    /// The boat's controls, while an attack takes the helm from its captain.
    pub fn controls(&self, sub: &Sub) -> Option<Controls> {
        self.attack?.controls(sub)
    }

    /// Call after each step of the battle.
    pub fn update(&mut self, id: SubId, battle: &mut Battle, world: &World) {
        if !battle.subs[id].is_afloat() {
            *self = Self::default();
            return;
        }
        // The crew could not set a depth for a boss across the halocline, if it were no contact.
        if !battle.subs[id].is_masked {
            battle.reveal(id);
        }
        self.attack = (self.attack).and_then(|attack| attack.update(id, battle, world));
        let parry = armour::stop_torpedoes(self.armour, self.is_maw_open(), id, battle, world);
        self.parry = parry.or(self.parry);
    }

    pub fn hash_into(&self, hasher: &mut StateHasher) {
        let Self {
            armour,
            attack,
            parry: _, // It shows in the torpedo.
        } = self;
        hasher.write_u32(*armour as u32);
        attack.iter().for_each(|attack| attack.hash_into(hasher));
    }
}
