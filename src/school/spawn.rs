//! Lays a tribe out as ready-made shoals, so that the first frame already looks alive.

use glam::{IVec3, Vec3};

use super::BOX_M;
use super::fish::{Fish, to_units};
use super::lanes::Pair;
use super::tribe::Tribe;
use super::water::Water;
use crate::maths::Dice;

const SMALLEST_SHOAL: usize = 18;
const LARGEST_SHOAL: usize = 38;
/// The water that each fish of a new shoal has to itself.
const ROOM_M3: f32 = 0.6;

/// Places every fish of a tribe anew.
pub(super) fn scatter(
    tribe: &mut Tribe,
    mut fish: &mut [Fish],
    water: &Water,
    step: u32,
    dice: &mut Dice,
) {
    tribe.flocks = 0;
    let mood = tribe.mood(step);
    // An odd stride gives each fish a quirk of its own, and spreads them evenly.
    let mut quirk = dice.bits() as u8;
    let mut spots = Spots(IVec3::ZERO);
    while !fish.is_empty() {
        let size = SMALLEST_SHOAL + dice.below(LARGEST_SHOAL - SMALLEST_SHOAL + 1);
        let shoal;
        (shoal, fish) = fish.split_at_mut(size.min(fish.len()));

        let mut across = || dice.between(-BOX_M / 2.0, BOX_M / 2.0);
        let mut centre = water.centre + to_units(Vec3::new(across(), 0.0, across()));
        centre.y = water.column(centre).at(mood.wanted_height(centre));
        let (sine, cosine) = libm::sincosf(dice.between(0.0, std::f32::consts::TAU));
        let cruise = mood.cruise as f32;
        let velocity = Pair::new((cosine * cruise) as i32, (sine * cruise) as i32);
        let radius_m = libm::cbrtf(shoal.len() as f32 * ROOM_M3 / 4.19);
        let half_size_m = Vec3::new(1.15, 0.75, 1.15) * radius_m;

        for fish in shoal {
            quirk = quirk.wrapping_add(157);
            *fish = Fish::new(tribe.species, quirk, velocity);
            fish.set_fade(tribe.absence);
            fish.displace(centre + to_units(spots.next() * half_size_m));
        }
    }
}

/// Points of the R3 sequence inside the unit ball. Unlike random ones, no two of a run are close.
struct Spots(IVec3);

impl Spots {
    fn next(&mut self) -> Vec3 {
        loop {
            self.0 = (self.0 + IVec3::new(0xd1b5, 0xabca, 0x8cb9)) & 0xffff;
            let spot = (self.0 - 0x8000).as_vec3() * (1.0 / 32768.0);
            if spot.length_squared() <= 1.0 {
                return spot;
            }
        }
    }
}
