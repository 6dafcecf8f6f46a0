//! Boats and ships treated alike, by [`Target`].

use glam::Vec3;

use super::id::{Target, Team};
use super::ship::Ships;
use super::sub::Subs;
use crate::base::maths::Capsule;

/// A battle's boats and ships, borrowed for reading.
#[derive(Clone, Copy)]
pub(super) struct Vessels<'a> {
    pub subs: &'a Subs,
    pub ships: &'a Ships,
}

impl Vessels<'_> {
    /// Every boat and then every ship, sunk or not.
    pub fn targets(self) -> impl Iterator<Item = Target> + use<> {
        (self.subs.ids().map(Target::Sub)).chain(self.ships.ids().map(Target::Ship))
    }

    /// A target's team, hull and velocity, unless it is sunk.
    pub fn afloat(self, target: Target) -> Option<(Team, Capsule, Vec3)> {
        match target {
            Target::Sub(id) => {
                let sub = self.subs.get(id).filter(|sub| sub.is_afloat())?;
                Some((sub.team, sub.capsule(), sub.boat.velocity))
            }
            Target::Ship(id) => {
                let ship = self.ships.get(id).filter(|ship| ship.is_afloat())?;
                Some((ship.team, ship.capsule(), ship.velocity()))
            }
        }
    }

    /// The same as the other side senses it, which is where its decoy is while it has one.
    pub fn apparent(self, target: Target) -> Option<(Team, Capsule, Vec3)> {
        let Target::Sub(id) = target else {
            return self.afloat(target);
        };
        let sub = self.subs.get(id).filter(|sub| sub.is_afloat())?;
        let boat = sub.apparent_boat();
        Some((sub.team, boat.hull(&sub.stats), boat.velocity))
    }

    pub fn is_hidden(self, target: Target) -> bool {
        matches!(target, Target::Sub(id) if self.subs[id].is_hidden())
    }
}
