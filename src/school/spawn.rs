//! Lays a tribe out as ready-made shoals, so that the first frame already looks alive.

use glam::{IVec3, Vec3};

use super::BOX_M;
use super::fish::{Fish, to_metres, to_units, to_velocity};
use super::tribe::Tribe;
use super::water::Water;
use crate::maths::Dice;

const SMALLEST_SHOAL: usize = 18;
const LARGEST_SHOAL: usize = 38;
/// The water that each fish of a new shoal has to itself.
const ROOM_M3: f32 = 0.55;

/// Places every fish of a tribe anew.
pub(super) fn scatter(
    tribe: &Tribe,
    mut fish: &mut [Fish],
    water: &Water,
    step: u32,
    dice: &mut Dice,
) {
    let mut spots = Spots(IVec3::ZERO);
    while !fish.is_empty() {
        let size = SMALLEST_SHOAL + dice.below(LARGEST_SHOAL - SMALLEST_SHOAL + 1);
        let shoal;
        (shoal, fish) = fish.split_at_mut(size.min(fish.len()));

        let mut across = || dice.between(-BOX_M / 2.0, BOX_M / 2.0);
        let mut centre_m = to_metres(water.centre) + Vec3::new(across(), 0.0, across());
        let share = tribe.wanted_height(to_units(centre_m), step);
        centre_m.y = water.column(centre_m.x, centre_m.z).at(share);
        let (sine, cosine) = libm::sincosf(dice.between(0.0, std::f32::consts::TAU));
        let (velocity_xz, _) = to_velocity(Vec3::new(cosine, 0.0, sine) * tribe.cruise_m_per_s);
        let radius_m = libm::cbrtf(shoal.len() as f32 * ROOM_M3 / 4.19);
        let half_size_m = Vec3::new(1.15, 0.75, 1.15) * radius_m;

        for fish in shoal {
            *fish = Fish {
                velocity_xz,
                quirk: dice.bits() as u8,
                species: tribe.species,
                ..Fish::default()
            };
            fish.displace(to_units(centre_m + spots.next() * half_size_m));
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
