//! What a team knows of one enemy boat or ship.

use glam::Vec3;

use super::id::{ShipId, SubId, Target};
use super::ship::Ship;
use super::sub::Sub;
use crate::sim::sea::Family;

/// An enemy boat or ship that a team has detected, now or lately.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Contact {
    pub target: Target,
    /// Where it was last known to be.
    pub position: Vec3,
    /// How it was moving then.
    pub velocity: Vec3,
    /// Where its bow pointed.
    pub bearing_rad: f32,
    /// The share of its hull that was left.
    pub health: f32,
    /// The tick at which it was last detected.
    pub tick: u32,
    /// Whether it is detected now.
    pub is_live: bool,
    /// A boat's, which its shape shows.
    pub family: Option<Family>,
    /// Whether it could be seen to be using its ability.
    pub is_using_ability: bool,
}

impl Contact {
    /// A boat that is detected now, or the decoy that is taken for it.
    #[inline(never)]
    pub(super) fn of_boat(id: SubId, sub: &Sub, tick: u32) -> Self {
        let boat = sub.apparent_boat();
        Self {
            target: Target::Sub(id),
            position: boat.position,
            velocity: boat.velocity,
            bearing_rad: boat.bearing_rad,
            health: sub.health(),
            tick,
            is_live: true,
            family: sub.family(),
            is_using_ability: sub.ability.is_active() && sub.decoy.is_none(),
        }
    }

    pub(super) fn of_ship(id: ShipId, ship: &Ship, tick: u32) -> Self {
        Self {
            target: Target::Ship(id),
            position: ship.position,
            velocity: ship.velocity(),
            bearing_rad: ship.bearing_rad,
            health: ship.hull / ship.kind.hull(),
            tick,
            is_live: true,
            family: None,
            is_using_ability: false,
        }
    }

    /// Whether it is a boat of some family, and is seen now to be using its ability.
    pub fn is_using(&self, family: Family) -> bool {
        self.is_live && self.is_using_ability && self.family == Some(family)
    }
}
