//! The school: thousands of boids in a box that travels with the camera and wraps.
//!
//! The fish are divided into *tribes*, each of one species and small enough for the data cache.
//! Every tick all fish move, and half of the tribes steer. Now and then a tribe is sorted into the
//! cells of a shifting grid; its fish in one cell are a *flock*, which aligns, coheres and avoids
//! things together. A *shoal* is what the player sees, and is stored nowhere. `docs/school.md` has
//! more.

#[cfg(target_arch = "arm")]
mod armv6;
mod chart;
mod fish;
mod flock;
mod grid;
mod hazard;
mod lanes;
#[cfg(test)]
pub(crate) mod measures;
mod pilot;
mod push;
mod rules;
mod sight;
mod spawn;
mod steering;
pub mod tank;
#[cfg(test)]
mod tests;
mod tribe;
mod water;

use glam::{IVec3, Vec3};

#[cfg(all(test, target_arch = "arm"))]
pub(crate) use self::armv6::flush_to_zero;
pub use self::fish::{Fish, VELOCITY_UNITS_PER_M_PER_S};
pub use self::sight::{Frustum, Sight};
pub use self::tribe::TRIBE_FISH;

#[cfg(target_arch = "arm")]
use self::armv6::Armv6 as Fastest;
use self::chart::Chart;
use self::fish::{FADED, to_metres, to_units, units};
use self::flock::Flock;
use self::grid::Grid;
#[cfg(not(target_arch = "arm"))]
use self::lanes::Portable as Fastest;
use self::lanes::{Lanes, Portable, Triple};
use self::steering::{Moment, STEPS_PER_ROUND, Steering};
use self::tribe::{AWAY, Tribe};
use self::water::Water;
use crate::maths::{Capsule, Dice, Digest};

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
/// The most rocks in and around the box that fish heed.
pub const MAX_ROCKS: usize = 128;
/// The most hulls that fish heed.
pub const MAX_HULLS: usize = 8;
/// The most threats that fish heed.
pub const MAX_THREATS: usize = 24;

/// From the middle of the box to a side.
const HALF_BOX: i32 = units(BOX_M / 2.0);
/// A box that moves this far in a tick has cut to another scene.
const CUT: i32 = units(16.0);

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
    /// A tribe's flocks start at the same index as its fish.
    flocks: Vec<Flock>,
    tribes: Vec<Tribe>,
    /// How many of the first tribes are in the water. The others cost nothing.
    swimming: usize,
    /// How many fish are wanted.
    live: usize,
    steering: Box<Steering>,
    chart: Chart,
    centre: IVec3,
    ticks: u32,
    dice: Dice,
}

impl School {
    /// A school of `count` fish, or of [`MAX_FISH`] if that is less, already in shoals.
    pub fn new(count: usize, seed: u64, surroundings: &Surroundings) -> Self {
        Self::with_live(count, count, seed, surroundings)
    }

    /// A school with room for `count` fish, of which `live` are there from the start.
    pub fn with_live(count: usize, live: usize, seed: u64, surroundings: &Surroundings) -> Self {
        let count = count.min(MAX_FISH);
        let mut tempers = Dice::new(seed, "tribes");
        let mut school = Self {
            fish: vec![Fish::default(); count],
            flocks: vec![Flock::default(); count],
            tribes: Tribe::divide(count, || tempers.bits()),
            swimming: 0,
            live: live.min(count),
            steering: Box::new(Steering::new()),
            chart: Chart::new(),
            centre: to_units(surroundings.centre),
            ticks: 0,
            dice: Dice::new(seed, "school"),
        };
        school.swimming = school.wanted_tribes();
        school.lay_out::<Fastest>(surroundings);
        school
    }

    /// Asks for `count` fish, or as many as the school has room for. Fish fade out or in over half
    /// a second, in whole tribes of up to 128, and any count but 0 keeps a tribe of each species.
    pub fn set_live(&mut self, count: usize) {
        self.live = count.min(self.fish.len());
    }

    /// How many fish are wanted. [`fish`](Self::fish) has those that are there now.
    pub fn live(&self) -> usize {
        self.live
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
        let last = self.tribes[..self.swimming].last();
        &self.fish[..last.map_or(0, |tribe| tribe.fish.end)]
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
        let mut digest = Digest::default();
        for units in self.centre.to_array() {
            digest.number(units as u32);
        }
        for fish in self.fish() {
            fish.digest(&mut digest);
        }
        digest.finish()
    }

    fn tick_with<L: Lanes>(&mut self, surroundings: &Surroundings) {
        let before = std::mem::replace(&mut self.centre, to_units(surroundings.centre));
        self.muster(surroundings.habitat);
        if self.swimming == 0 {
            return;
        }
        if (self.centre - before).abs().max_element() > CUT {
            self.lay_out::<L>(surroundings);
        } else {
            self.advance::<L>(surroundings);
        }
    }

    fn wanted_tribes(&self) -> usize {
        match (self.tribes).partition_point(|tribe| tribe.fish.start < self.live) {
            0 => 0,
            _ if self.live == self.fish.len() => self.tribes.len(),
            tribes => tribes.max(SPECIES),
        }
    }

    /// Takes the school a tick nearer to the size that is wanted.
    fn muster(&mut self, habitat: &dyn Habitat) {
        let wanted = self.wanted_tribes();
        // One tribe returns in a tick, since laying it out costs more than steering it.
        if self.swimming < wanted {
            let (tribe, centre) = (&mut self.tribes[self.swimming], self.centre);
            tribe.absence = AWAY;
            let (fish, step) = (
                &mut self.fish[tribe.fish.clone()],
                self.ticks / TICKS_PER_STEP,
            );
            spawn::scatter(
                tribe,
                fish,
                &Water { habitat, centre },
                step,
                &mut self.dice,
            );
            self.swimming += 1;
        }
        // No tribe is fainter than one after it.
        for (index, tribe) in self.tribes[..self.swimming].iter_mut().enumerate().rev() {
            tribe.absence = match tribe.absence {
                absence if index >= wanted => absence + 1,
                0 => break,
                absence => absence - 1,
            };
            if index >= wanted && tribe.absence >= FADED {
                self.swimming = index;
            }
            for fish in &mut self.fish[tribe.fish.clone()] {
                fish.set_fade(tribe.absence);
            }
        }
    }

    /// Sorts every tribe into flocks, after its fish have been put somewhere else.
    fn regroup(&mut self) {
        let grid = Grid::for_round(self.ticks / TICKS_PER_STEP / STEPS_PER_ROUND);
        for tribe in &mut self.tribes[..self.swimming] {
            let (fish, flocks) = (
                &mut self.fish[tribe.fish.clone()],
                &mut self.flocks[tribe.fish.clone()],
            );
            tribe.flocks = self.steering.sorter.sort::<Fastest>(fish, flocks, grid);
        }
    }

    fn lay_out<L: Lanes>(&mut self, surroundings: &Surroundings) {
        let water = Water {
            habitat: surroundings.habitat,
            centre: self.centre,
        };
        for tribe in &mut self.tribes[..self.swimming] {
            let fish = &mut self.fish[tribe.fish.clone()];
            let step = self.ticks / TICKS_PER_STEP;
            spawn::scatter(tribe, fish, &water, step, &mut self.dice);
        }

        // One step takes the fish out of whatever they were put in.
        for _ in 0..TICKS_PER_STEP {
            self.advance::<L>(surroundings);
        }
    }

    fn advance<L: Lanes>(&mut self, surroundings: &Surroundings) {
        let step = self.ticks / TICKS_PER_STEP;
        let round = step / STEPS_PER_ROUND;
        self.chart.update(surroundings, self.centre);
        let moment = Moment {
            step,
            middle: Triple::new(self.centre),
            grid: Grid::for_round(round),
            water: Water {
                habitat: surroundings.habitat,
                centre: self.centre,
            },
            chart: &self.chart,
            whims: tribe::whims(step),
        };
        let tribes = self.tribes[..self.swimming].iter_mut();
        let first = (self.ticks % TICKS_PER_STEP) as usize;
        for tribe in tribes.skip(first).step_by(TICKS_PER_STEP as usize) {
            let fish = &mut self.fish[tribe.fish.clone()];
            let flocks = &mut self.flocks[tribe.fish.clone()];
            self.steering.step::<L>(tribe, fish, flocks, &moment);
        }
        self.ticks = self.ticks.wrapping_add(1);
    }
}
