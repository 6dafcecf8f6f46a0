//! Spawns a chunk as ready-made shoals, so that the first frame already looks alive.

use glam::{IVec3, Vec3};

use super::chunk::FishChunk;
use super::constants::BOX_M;
use super::fish::{Fish, to_units};
use super::lanes::Pair;
use super::water::SwimVolume;
use crate::base::maths::Rng;

const SMALLEST_SHOAL: usize = 18;
const LARGEST_SHOAL: usize = 38;
/// The water that each fish of a new shoal has to itself.
const ROOM_M3: f32 = 0.6;

/// Places every fish of a chunk anew.
pub(super) fn scatter(
    chunk: &mut FishChunk,
    mut fish: &mut [Fish],
    volume: &SwimVolume,
    step: u32,
    rng: &mut Rng,
) {
    chunk.cluster_count = 0;
    let wander_params = chunk.wander_params(step);
    // An odd stride gives each fish an id of its own, and spreads the ids evenly.
    let mut id = rng.next_u32() as u8;
    let mut spots = BallPoints(IVec3::ZERO);
    while !fish.is_empty() {
        let size = SMALLEST_SHOAL + rng.below(LARGEST_SHOAL - SMALLEST_SHOAL + 1);
        let shoal;
        (shoal, fish) = fish.split_at_mut(size.min(fish.len()));

        let mut across = || rng.between(-BOX_M / 2.0, BOX_M / 2.0);
        let mut centre = volume.centre + to_units(Vec3::new(across(), 0.0, across()));
        centre.y = volume
            .column(centre)
            .at(wander_params.wanted_height(centre));
        let (sine, cosine) = libm::sincosf(rng.between(0.0, std::f32::consts::TAU));
        let cruise = wander_params.cruise_speed as f32;
        let velocity = Pair::new((cosine * cruise) as i32, (sine * cruise) as i32);
        let radius_m = libm::cbrtf(shoal.len() as f32 * ROOM_M3 / 4.19);
        let half_size_m = Vec3::new(1.15, 0.75, 1.15) * radius_m;

        for fish in shoal {
            id = id.wrapping_add(157);
            *fish = Fish::new(chunk.species, id, velocity);
            fish.set_fade(chunk.fade);
            fish.displace(centre + to_units(spots.next() * half_size_m));
        }
    }
}

/// Points of the R3 sequence inside the unit ball. Unlike random ones, no two of a run are close.
struct BallPoints(IVec3);

impl BallPoints {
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
