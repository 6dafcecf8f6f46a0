//! Draws the light that hangs in the water: the haloes of a map's lamps and pockets, and the beams
//! of boats in the dark.

use glam::Vec3;

use super::LampBatch;
use crate::base::assets::Colour;
use crate::base::maths::{FastMinMax, ramp};
use crate::sim::combat::{BEAM_M, Sub};
use crate::sim::sea::World;

/// A lamp's halo fades out by this distance, and a pocket's by the second: both beyond the murk.
const LAMP_SEEN_M: f32 = 88.0;
const POCKET_SEEN_M: f32 = 125.0;
/// A lamp's halo is this share of its reach.
const HALO_SHARE: f32 = 0.26;
/// A beam is a row of glows, at these shares of its length. Each has this radius for each metre out.
const BEAM_GLOWS: [f32; 6] = [0.04, 0.12, 0.23, 0.37, 0.54, 0.75];
const BEAM_SPREAD: f32 = 0.17;
pub(super) const BEAM_COLOUR: Colour = Colour::hex(0xfff0c8);

/// Adds the haloes of the lights that are near an eye.
#[inline(never)]
pub fn add_haloes(batch: &mut LampBatch, eye: Vec3, world: &World) {
    for pocket in world.map.roof.iter().flat_map(|roof| {
        (roof.pockets.iter()).map(|pocket| (pocket.at.0, *pocket.radius_m, roof.light))
    }) {
        let (spot, radius_m, colour) = pocket;
        let at = Vec3::new(spot.x, -0.8 * radius_m, spot.y);
        let range_m = at.distance(eye);
        let alpha = 0.6 * ramp(range_m, POCKET_SEEN_M, 80.0) * ramp(range_m, 30.0, 65.0);
        batch.add_glow(at, radius_m * 1.1, 60.0, colour, alpha);
    }
    for light in world.lights.near(eye, LAMP_SEEN_M) {
        let range_m2 = light.position.distance_squared(eye);
        if light.is_lamp && range_m2 < LAMP_SEEN_M * LAMP_SEEN_M {
            let alpha = 0.7 * ramp(range_m2.sqrt(), LAMP_SEEN_M, 30.0);
            let radius_m = light.reach_m * HALO_SHARE;
            batch.add_glow(light.position, radius_m, 36.0, light.colour, alpha);
        }
    }
}

/// Adds the beam of a boat's lamps, as far as the seabed or the roof.
#[inline(never)]
pub fn add_beam(batch: &mut LampBatch, sub: &Sub, brightness: f32, world: &World) {
    let ahead = sub.boat.forward();
    let bow = sub.boat.position + ahead * (sub.stats.length_m / 2.0);
    batch.add_glow(bow, 1.6, 22.0, Colour::WHITE, brightness);
    for share in BEAM_GLOWS {
        let at = bow + ahead * (share * BEAM_M);
        if !world.is_between_seabed_and_roof(at) {
            break;
        }
        let radius_m = 1.2 + share * BEAM_M * BEAM_SPREAD;
        let alpha = brightness * (0.3 - 0.3 * share).at_least(0.1);
        batch.add_glow(at, radius_m, 40.0, BEAM_COLOUR, alpha);
    }
}
