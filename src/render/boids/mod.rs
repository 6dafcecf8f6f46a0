//! The fish: thousands of boids in a box that travels with the camera and wraps. They never affect
//! play.
//!
//! The fish are divided into *chunks*, each of one species and small enough for the data cache.
//! Every tick all fish move, and half of the chunks steer. Now and then a chunk is sorted into the
//! cells of a shifting grid; its fish in one cell are a *cluster*, which aligns, coheres and avoids
//! things together. A *shoal* is what the player sees, and is stored nowhere.

#[cfg(target_arch = "arm")]
mod armv6;
mod chunk;
mod cluster;
mod course;
mod culling;
mod fish;
mod grid;
mod hazard;
mod hazard_index;
mod lanes;
#[cfg(test)]
pub(crate) mod measures;
mod repulsion;
mod rules;
mod spawn;
mod steering;
pub mod test_sea;
#[cfg(test)]
mod tests;
mod water;

use glam::{IVec3, Vec3};

#[cfg(all(test, target_arch = "arm"))]
pub(crate) use self::armv6::flush_to_zero;
pub use self::chunk::CHUNK_FISH;
pub use self::culling::{Frustum, VisibleSet};
pub use self::fish::{Fish, VELOCITY_UNITS_PER_M_PER_S};

#[cfg(target_arch = "arm")]
use self::armv6::Armv6 as Fastest;
use self::chunk::{FishChunk, RETURN_FADE};
use self::cluster::Cluster;
use self::fish::{FADED, to_metres, to_units, units};
use self::grid::ShiftingGrid;
use self::hazard_index::HazardIndex;
#[cfg(not(target_arch = "arm"))]
use self::lanes::Portable as Fastest;
use self::lanes::{Portable, SimdOps, Triple};
use self::steering::{STEPS_PER_ROUND, Steering, StepContext};
use self::water::SwimVolume;
use crate::base::maths::{Capsule, Rng, StateHasher};

/// How many fish there are unless a setting says otherwise.
pub const DEFAULT_FISH: usize = 4096;
/// The most fish that a school holds.
pub const MAX_FISH: usize = 16_384;
/// Kinds of fish.
pub const SPECIES: usize = 4;
/// From nose to tail.
pub const BODY_LENGTH_M: f32 = 0.8;
/// Units of position in a metre.
pub const UNITS_PER_M: f32 = 1024.0;
/// The side of the box: all that 16 bits can hold.
pub const BOX_M: f32 = 65536.0 / UNITS_PER_M;
/// Each fish steers once in this many ticks.
pub const TICKS_PER_STEP: u32 = 2;
/// The most rocks in and around the box that fish avoid.
pub const MAX_ROCKS: usize = 128;
/// The most hulls that fish avoid.
pub const MAX_HULLS: usize = 8;
/// The most threats that fish flee.
pub const MAX_THREATS: usize = 24;

/// From the middle of the box to a side.
const HALF_BOX: i32 = units(BOX_M / 2.0);
/// A box that moves this far in a tick has cut to another scene.
const CUT_DISTANCE: i32 = units(16.0);

/// The parts of the sea that never move.
pub trait Habitat {
    /// The height of the seabed, in metres.
    fn floor_height(&self, x: f32, z: f32) -> f32;
    /// Visits, once each, at least the rocks within `half_extent` of `centre` along every axis.
    fn rocks_near(&self, centre: Vec3, half_extent: f32, visit: &mut dyn FnMut(&Capsule));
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
}

/// All the fish.
#[derive(Clone, Debug)]
pub struct School {
    fish: Vec<Fish>,
    /// A chunk's clusters start at the same index as its fish.
    clusters: Vec<Cluster>,
    chunks: Vec<FishChunk>,
    /// How many of the first chunks are in the water. The others cost nothing.
    active_chunks: usize,
    target_count: usize,
    steering: Box<Steering>,
    hazards: HazardIndex,
    centre: IVec3,
    ticks: u32,
    rng: Rng,
}

impl School {
    /// A school of `count` fish, or of [`MAX_FISH`] if that is less, already in shoals.
    pub fn new(count: usize, seed: u64, surroundings: &Surroundings) -> Self {
        Self::with_target_count(count, count, seed, surroundings)
    }

    /// A school with room for `count` fish, of which `target_count` are there from the start.
    pub fn with_target_count(
        count: usize,
        target_count: usize,
        seed: u64,
        surroundings: &Surroundings,
    ) -> Self {
        let count = count.min(MAX_FISH);
        let mut chunk_rng = Rng::new(seed, "tribes");
        let mut school = Self {
            fish: vec![Fish::default(); count],
            clusters: vec![Cluster::default(); count],
            chunks: FishChunk::divide(count, || chunk_rng.next_u32()),
            active_chunks: 0,
            target_count: target_count.min(count),
            steering: Box::new(Steering::new()),
            hazards: HazardIndex::new(),
            centre: to_units(surroundings.centre),
            ticks: 0,
            rng: Rng::new(seed, "school"),
        };
        school.active_chunks = school.wanted_chunks();
        school.respawn::<Fastest>(surroundings);
        school
    }

    /// Asks for `count` fish, or as many as the school has room for. Fish fade out or in over half
    /// a second, in whole chunks of up to 128, and any count but 0 keeps a chunk of each species.
    pub fn set_target_count(&mut self, count: usize) {
        self.target_count = count.min(self.fish.len());
    }

    /// How many fish are wanted. [`fish`](Self::fish) has those that are there now.
    pub fn target_count(&self) -> usize {
        self.target_count
    }

    /// Moves every fish and steers half of them, with SIMD where the machine has it.
    pub fn tick(&mut self, surroundings: &Surroundings) {
        self.tick_with::<Fastest>(surroundings);
    }

    /// The same as [`tick`](Self::tick), bit for bit, without SIMD.
    pub fn tick_portably(&mut self, surroundings: &Surroundings) {
        self.tick_with::<Portable>(surroundings);
    }

    /// The fish in the water, in an order that changes at every step.
    #[inline]
    pub fn fish(&self) -> &[Fish] {
        let last = self.chunks[..self.active_chunks].last();
        &self.fish[..last.map_or(0, |chunk| chunk.fish.end)]
    }

    /// The middle of the box, in metres: a whole number of units.
    pub fn centre(&self) -> Vec3 {
        to_metres(self.centre)
    }

    /// The ticks since the fish of a species last steered. They have swum straight on since, which
    /// is worked out wherever they are looked at, so that a tick need not touch their memory.
    #[inline]
    pub fn ticks_coasted(&self, species: u8) -> u32 {
        const { assert!((SPECIES as u32).is_multiple_of(TICKS_PER_STEP)) };
        self.ticks.wrapping_sub(1 + u32::from(species)) % TICKS_PER_STEP
    }

    /// Where a fish is from the middle of the box, in [`UNITS_PER_M`].
    pub fn offset(&self, fish: &Fish) -> [i16; 3] {
        let mut fish = *fish;
        (0..self.ticks_coasted(fish.species())).for_each(|_| fish.swim::<Fastest>());
        fish.offset_from(self.centre).as_i16vec3().to_array()
    }

    /// The middle of the box as a [`Fish`] would hold it: in [`UNITS_PER_M`], modulo the box.
    pub fn wrapped_centre(&self) -> [i16; 3] {
        self.centre.as_i16vec3().to_array()
    }

    /// Where a fish is in the world.
    pub fn position_m(&self, fish: &Fish) -> Vec3 {
        to_metres(self.centre + IVec3::from_array(self.offset(fish).map(i32::from)))
    }

    /// How a fish is moving.
    pub fn velocity_m_per_s(fish: &Fish) -> Vec3 {
        Vec3::from_array(fish.velocity().map(f32::from)) / VELOCITY_UNITS_PER_M_PER_S
    }

    /// A hash of the box and every fish.
    pub fn hash(&self) -> u64 {
        let mut hasher = StateHasher::default();
        for units in self.centre.to_array() {
            hasher.write_u32(units as u32);
        }
        for fish in self.fish() {
            fish.hash_into(&mut hasher);
        }
        hasher.finish()
    }

    fn tick_with<L: SimdOps>(&mut self, surroundings: &Surroundings) {
        let before = std::mem::replace(&mut self.centre, to_units(surroundings.centre));
        self.update_population(surroundings.habitat);
        if self.active_chunks == 0 {
            return;
        }
        if (self.centre - before).abs().max_element() > CUT_DISTANCE {
            self.respawn::<L>(surroundings);
        } else {
            self.advance::<L>(surroundings);
        }
    }

    fn wanted_chunks(&self) -> usize {
        match (self.chunks).partition_point(|chunk| chunk.fish.start < self.target_count) {
            0 => 0,
            _ if self.target_count == self.fish.len() => self.chunks.len(),
            chunks => chunks.max(SPECIES),
        }
    }

    /// Fades chunks in or out by a tick, towards the target count.
    fn update_population(&mut self, habitat: &dyn Habitat) {
        let wanted = self.wanted_chunks();
        // One chunk returns in a tick, since spawning it costs more than steering it.
        if self.active_chunks < wanted {
            let (chunk, centre) = (&mut self.chunks[self.active_chunks], self.centre);
            chunk.fade = RETURN_FADE;
            let (fish, step) = (
                &mut self.fish[chunk.fish.clone()],
                self.ticks / TICKS_PER_STEP,
            );
            spawn::scatter(
                chunk,
                fish,
                &SwimVolume { habitat, centre },
                step,
                &mut self.rng,
            );
            self.active_chunks += 1;
        }
        // No chunk is fainter than one after it.
        for (index, chunk) in self.chunks[..self.active_chunks]
            .iter_mut()
            .enumerate()
            .rev()
        {
            chunk.fade = match chunk.fade {
                absence if index >= wanted => absence + 1,
                0 => break,
                absence => absence - 1,
            };
            if index >= wanted && chunk.fade >= FADED {
                self.active_chunks = index;
            }
            for fish in &mut self.fish[chunk.fish.clone()] {
                fish.set_fade(chunk.fade);
            }
        }
    }

    /// Sorts every chunk into clusters, after its fish have been moved.
    fn regroup(&mut self) {
        let grid = ShiftingGrid::for_round(self.ticks / TICKS_PER_STEP / STEPS_PER_ROUND);
        for chunk in &mut self.chunks[..self.active_chunks] {
            let (fish, clusters) = (
                &mut self.fish[chunk.fish.clone()],
                &mut self.clusters[chunk.fish.clone()],
            );
            chunk.cluster_count = self.steering.sorter.sort::<Fastest>(fish, clusters, grid);
        }
    }

    fn respawn<L: SimdOps>(&mut self, surroundings: &Surroundings) {
        let volume = SwimVolume {
            habitat: surroundings.habitat,
            centre: self.centre,
        };
        for chunk in &mut self.chunks[..self.active_chunks] {
            let fish = &mut self.fish[chunk.fish.clone()];
            let step = self.ticks / TICKS_PER_STEP;
            spawn::scatter(chunk, fish, &volume, step, &mut self.rng);
        }

        // One step takes the fish out of any rock that they spawned in.
        for _ in 0..TICKS_PER_STEP {
            self.advance::<L>(surroundings);
        }
    }

    fn advance<L: SimdOps>(&mut self, surroundings: &Surroundings) {
        let step = self.ticks / TICKS_PER_STEP;
        let round = step / STEPS_PER_ROUND;
        self.hazards.update(surroundings, self.centre);
        let context = StepContext {
            step,
            middle: Triple::new(self.centre),
            grid: ShiftingGrid::for_round(round),
            volume: SwimVolume {
                habitat: surroundings.habitat,
                centre: self.centre,
            },
            hazards: &self.hazards,
            jitters: chunk::jitters(step),
        };
        let chunks = self.chunks[..self.active_chunks].iter_mut();
        let first = (self.ticks % TICKS_PER_STEP) as usize;
        for chunk in chunks.skip(first).step_by(TICKS_PER_STEP as usize) {
            let fish = &mut self.fish[chunk.fish.clone()];
            let clusters = &mut self.clusters[chunk.fish.clone()];
            self.steering.step::<L>(chunk, fish, clusters, &context);
        }
        self.ticks = self.ticks.wrapping_add(1);
    }
}
