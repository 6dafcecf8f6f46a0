//! Tribes, the parts that the school steers one at a time, and what each is inclined to do.

use std::ops::Range;

use glam::IVec3;

use super::SPECIES;
use super::flock::WHIMS;
use super::lanes::Pair;

/// The most fish in a tribe, and so in a shoal. They take an eighth of the ARM11's data cache, so
/// every pass over a tribe but the first finds it there, beside the tables.
pub(super) const TRIBE_FISH: usize = 128;
/// Steps between a tribe's reunions, when those who broke away are ready to merge again.
const REUNION_STEPS: u32 = 512;

/// Fish of one species that shoal with each other.
#[derive(Clone, Debug)]
pub(super) struct Tribe {
    /// Its part of the school.
    pub fish: Range<usize>,
    pub species: u8,
    pub cruise_m_per_s: f32,
    /// Where it is in the slow round from seabed to surface and back, out of 65,536.
    depth_phase: i32,
    /// Makes its wandering unlike that of other tribes and other seeds.
    temper: i32,
}

/// A wave from -1 to 1 and back in 65,536 of phase, which is once across the box.
#[inline(always)]
fn wave(phase: i32) -> f32 {
    (i32::from(phase as i16).abs() - 0x4000) as f32 * (1.0 / 16384.0)
}

impl Tribe {
    /// Shares `count` fish evenly among as few tribes as will hold them, as many of each species.
    pub fn divide(count: usize, mut roll: impl FnMut() -> u32) -> Vec<Self> {
        const CRUISE_M_PER_S: [f32; SPECIES] = [2.7, 2.2, 2.9, 2.4];
        let tribes = count.div_ceil(TRIBE_FISH).next_multiple_of(SPECIES);
        let first_phase = roll() as usize % 65536;
        (0..tribes)
            .map(|index| Self {
                fish: count * index / tribes..count * (index + 1) / tribes,
                species: (index % SPECIES) as u8,
                cruise_m_per_s: CRUISE_M_PER_S[index % SPECIES],
                depth_phase: (first_phase + 65536 * index / tribes) as i32,
                temper: (roll() >> 8) as i32,
            })
            .collect()
    }

    pub fn reunites(&self, step: u32) -> bool {
        step.wrapping_add(self.temper as u32)
            .is_multiple_of(REUNION_STEPS)
    }

    /// How far up the water it would like to be at `place`, from 0 to 1. The tribes are evenly
    /// spaced on a triangle wave, which fills the water evenly at all times.
    #[inline]
    pub fn wanted_height(&self, place: IVec3, step: u32) -> f32 {
        let time = i32::from(step as u16);
        let swell = wave(place.x + place.z + self.temper + time * 23);
        (0.5 + 0.5 * wave(self.depth_phase + time * 7) + 0.15 * swell).clamp(0.0, 1.0)
    }

    /// How it would like to wheel at `place`, from -1 to 1. Smooth in place and time, so the
    /// flocks that the grid cuts one shoal into agree.
    #[inline]
    pub fn wanted_turn(&self, place: IVec3, step: u32) -> f32 {
        let time = i32::from(step as u16);
        wave(place.x + place.y + self.temper + time * 97)
            * wave(place.z - place.y + (self.temper >> 8) - time * 61)
    }
}

/// Where fish would like to be from the middle of their flock. These drift, so that fish overtake
/// each other and a shoal never sets like a crystal.
pub(super) fn whims(step: u32) -> [Pair; WHIMS] {
    const REACH_UNITS: f32 = 1200.0;
    let time = i32::from(step as u16);
    std::array::from_fn(|index| {
        let index = index as i32;
        let x = wave(index * 40503 + time * (150 + 9 * index));
        let z = wave(index * 27145 + time * (270 - 7 * index));
        Pair::new((x * REACH_UNITS) as i32, (z * REACH_UNITS) as i32)
    })
}
