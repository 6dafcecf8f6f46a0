//! Where the submarine lies at anchor during a heist, and the fish that school round it.

use std::sync::Arc;

use glam::{Vec2, Vec3};

use crate::base::assets::{Diagnostic, Storage};
use crate::base::maths::{Capsule, FastMinMax};
use crate::render::boids::{DeferredSchool, School, Surroundings};
use crate::sim::sea::World;
use crate::sim::sea::map::BLOCK_M;

/// The boat lies this far above the seabed, if that leaves it under [`SHALLOWEST_M`].
const CLEARANCE_M: f32 = 6.5;
const SHALLOWEST_M: f32 = -7.0;
/// The hull, as the fish and the rocks must leave room for it.
const HALF_LENGTH_M: f32 = 7.0;
const RADIUS_M: f32 = 4.0;

/// The sea round a submarine. The bow points north. None of it affects play.
pub struct Anchorage {
    pub(super) world: Arc<World>,
    pub school: DeferredSchool,
    pub(super) tick: u32,
    /// The middle of the boat, in the map.
    pub(super) position: Vec3,
}

impl Anchorage {
    /// Enough to fill the portholes, at half the usual cost.
    pub const FISH: usize = 2048;
    /// How far a boat may reach from its middle, each way, and be clear of the rocks and the fish.
    pub(super) const ROOM_M: Vec3 = Vec3::new(RADIUS_M, RADIUS_M, HALF_LENGTH_M);

    /// Reads a map, and anchors in clear water where both the surface and the seabed are in sight.
    pub fn load(storage: &dyn Storage, map: &str, seed: u64) -> Result<Self, Diagnostic> {
        let world = Arc::new(World::load(storage, map)?);
        let blocks = *world.map.blocks;
        let wanted = world.tour_stop(1);
        let middles = (0..blocks * blocks).map(|block| {
            let spot =
                (Vec2::new((block % blocks) as f32, (block / blocks) as f32) + 0.5) * BLOCK_M;
            let height_m =
                (world.seabed.height(spot.x, spot.y) + CLEARANCE_M).at_most(SHALLOWEST_M);
            Vec3::new(spot.x, height_m, spot.y)
        });
        let mut middles: Vec<_> = middles.collect();
        // Prefer spots near the map's tour, which passes what is worth seeing.
        middles.sort_by_key(|at| {
            let clearance_m = at.y - world.seabed.height(at.x, at.z);
            let depth_m = -at.y;
            (at.distance(wanted) + 12.0 * (depth_m + 2.0 * (CLEARANCE_M - clearance_m))) as i32
        });
        let is_clear = |at: &Vec3| world.capsule_push_out(&hull(*at)).is_none();
        let at = middles.into_iter().find(is_clear).unwrap_or(wanted);
        let surroundings = Surroundings {
            centre: at,
            habitat: &*world,
            hulls: &[hull(at)],
            threats: &[],
            lane: None,
        };
        let school = School::new(Self::FISH, seed, &surroundings);
        let school = DeferredSchool::new(school, world.clone());
        Ok(Self {
            world,
            school,
            tick: 0,
            position: at,
        })
    }

    /// Advances the waves by a tick, and queues one for the fish.
    pub fn tick(&mut self) {
        self.tick = self.tick.wrapping_add(1);
        let hulls = [hull(self.position)].into_iter();
        self.school.queue(self.position, hulls, [].into_iter());
    }
}

fn hull(at: Vec3) -> Capsule {
    let half = Vec3::Z * HALF_LENGTH_M;
    Capsule {
        a: at - half,
        b: at + half,
        radius: RADIUS_M,
    }
}
