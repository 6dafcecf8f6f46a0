//! What the fish are told of the world: seabed, rocks, hulls and threats.

use glam::Vec3;

use crate::base::maths::{Capsule, FastMinMax};
use crate::sim::sea::World;

/// The most rocks in and around the box that fish avoid.
pub const MAX_ROCKS: usize = 128;
/// The most hulls that fish avoid.
pub const MAX_HULLS: usize = 8;
/// The most threats that fish flee.
pub const MAX_THREATS: usize = 24;
const WALLED_IN_M: f32 = 5.0;

/// The parts of the sea that never move.
pub trait Habitat {
    /// The height of the seabed, in metres.
    fn floor_height(&self, x: f32, z: f32) -> f32;
    /// The height of the water's top, in metres.
    fn ceiling_height(&self, _x: f32, _z: f32) -> f32 {
        0.0
    }
    /// Visits, once each, at least the rocks within `half_extent` of `centre` along every axis.
    fn rocks_near(&self, centre: Vec3, half_extent: f32, visit: &mut dyn FnMut(&Capsule));
}

impl Habitat for World {
    fn floor_height(&self, x: f32, z: f32) -> f32 {
        self.seabed.height(x, z)
    }

    fn ceiling_height(&self, x: f32, z: f32) -> f32 {
        // Inside a wall they are left some room, where nobody sees them.
        self.roof.as_ref().map_or(0.0, |roof| {
            let least_m = self.seabed.height(x, z) + WALLED_IN_M;
            roof.height(x, z).at_least(least_m).at_most(0.0)
        })
    }

    fn rocks_near(&self, centre: Vec3, half_extent: f32, visit: &mut dyn FnMut(&Capsule)) {
        self.solids_near(centre, half_extent).for_each(visit);
    }
}

/// All that the fish know of the world in one tick.
#[derive(Clone, Copy)]
pub struct Surroundings<'a> {
    /// Where the middle of the box is. After a jump of 16 m the fish are laid out afresh.
    pub centre: Vec3,
    /// Seabed and rock. A school keeps one habitat for life.
    pub habitat: &'a dyn Habitat,
    /// Boats, which fish flow round.
    pub hulls: &'a [Capsule],
    /// The paths of torpedoes, and blasts, which fish burst out of.
    pub threats: &'a [Capsule],
    /// The player's line of fire, which fish leave calmly.
    pub lane: Option<Capsule>,
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::assets::RepoStorage;
    use crate::sim::sea::map::MAPS;

    #[test]
    fn no_map_has_more_solids_in_one_place_than_the_fish_can_avoid() {
        for name in MAPS {
            let world = World::load(&RepoStorage, name).unwrap();
            let side = *world.map.blocks * 5;
            for index in (0..side * side).step_by(7) {
                let point = Vec3::new((index % side) as f32, 0.0, (index / side) as f32) * 6.0;
                let count = world.solids_near(point, 37.0).count();
                assert!(count <= MAX_ROCKS, "{name}: {count} at {point}");
            }
        }
    }
}
