//! Draws the light that hangs in the water: the haloes of a map's lamps and pockets, and the beams
//! of boats in the dark.

use glam::{Vec2, Vec3};

use super::LampBatch;
use crate::base::assets::Colour;
use crate::base::maths::{FastMinMax, direction, ramp};
use crate::render::{StereoCamera, TOP_SIZE};
use crate::sim::combat::{BEAM_M, Sub};
use crate::sim::sea::World;

/// A lamp's halo fades out by this distance, and a pocket's by the second: both beyond the murk.
const LAMP_SEEN_M: f32 = 88.0;
const POCKET_SEEN_M: f32 = 125.0;
/// A lamp's halo is this share of its reach.
const HALO_SHARE: f32 = 0.26;
/// A beam is a row of glows, at these shares of its length. Each has this radius for each metre out.
const BEAM_GLOWS: [f32; 6] = [0.02, 0.07, 0.14, 0.23, 0.35, 0.5];
const BEAM_SPREAD: f32 = 0.22;
/// A boat has two, which are toed out and dipped by these slopes, clear of its sight.
const BEAM_TOE: f32 = 0.42;
const BEAM_DIP: f32 = 0.15;
/// The middle of the screen, where the player aims, for either eye.
const SIGHT_HALF_PX: Vec2 = Vec2::new(37.0, 41.0);
/// A near boat's glows shrink to keep out of that. They stop doing so between these distances.
const NEAR_BOAT_M: [f32; 2] = [32.0, 42.0];
pub(super) const BEAM_COLOUR: Colour = Colour::hex(0xfff0c8);

/// Adds the haloes of the lights that are near an eye.
#[inline(never)]
pub fn add_haloes(batch: &mut LampBatch, eye: Vec3, world: &World) {
    if let Some(roof) = &world.map.roof {
        for pocket in &roof.pockets {
            let (spot, radius_m) = (pocket.at.0, *pocket.radius_m);
            let at = Vec3::new(spot.x, -0.8 * radius_m, spot.y);
            let range_m = at.distance(eye);
            let alpha = 0.6 * ramp(range_m, POCKET_SEEN_M, 80.0) * ramp(range_m, 30.0, 65.0);
            batch.add_glow(at, radius_m * 1.1, 56.0, roof.light, alpha);
        }
    }
    for light in world.lights.near(eye, LAMP_SEEN_M) {
        let range_m2 = light.position.distance_squared(eye);
        if light.is_lamp && range_m2 < LAMP_SEEN_M * LAMP_SEEN_M {
            let range_m = range_m2.sqrt().at_least(1.0);
            let alpha = 0.85 * ramp(range_m, LAMP_SEEN_M, 55.0);
            let radius_m = light.reach_m * HALO_SHARE;
            batch.add_glow(light.position, radius_m, 36.0, light.colour, alpha);
            let heart = light.colour.mix(Colour::WHITE, 0.5);
            // Clear of the lamp's own glass.
            let front = light.position + (eye - light.position) * (radius_m * 0.4 / range_m);
            batch.add_glow(front, radius_m * 0.35, 14.0, heart, alpha);
        }
    }
}

/// Whether a boat is as near to the eye as the one that it follows.
pub fn is_near(sub: &Sub, camera: &StereoCamera) -> bool {
    sub.boat.position.distance(camera.position) < NEAR_BOAT_M[0]
}

/// Adds the beams of a boat's lamps, as far as the seabed or the roof.
#[inline(never)]
pub fn add_beams(
    batch: &mut LampBatch,
    camera: &StereoCamera,
    sub: &Sub,
    brightness: f32,
    world: &World,
) {
    let ahead = direction(sub.boat.bearing_rad, 0.0);
    let bow = sub.boat.position + sub.boat.forward() * (sub.stats.length_m / 2.0);
    let farness = ramp(
        sub.boat.position.distance(camera.position),
        NEAR_BOAT_M[0],
        NEAR_BOAT_M[1],
    );
    let mut add_glow = |at: Vec3, radius_m: f32, most_px: f32, colour: Colour, alpha: f32| {
        let mut room_px = most_px;
        if farness < 1.0 {
            let clear_px = px_from_sight(camera, at).clamp(0.0, most_px);
            room_px = clear_px + (most_px - clear_px) * farness;
        }
        batch.add_glow(
            at,
            radius_m,
            room_px,
            colour,
            alpha * ramp(room_px, 0.0, 8.0),
        );
    };
    add_glow(bow, 1.6, 22.0, Colour::WHITE, brightness);
    for side in [-1.0, 1.0] {
        let abeam = ahead.cross(Vec3::Y) * side;
        for share in BEAM_GLOWS {
            let at = bow
                + abeam * sub.stats.radius_m
                + (ahead + abeam * BEAM_TOE - Vec3::Y * BEAM_DIP) * (share * BEAM_M);
            if !world.is_between_seabed_and_roof(at) {
                break;
            }
            let radius_m = 1.0 + share * BEAM_M * BEAM_SPREAD;
            let alpha = brightness * (0.36 - 0.45 * share);
            add_glow(at, radius_m, 40.0, BEAM_COLOUR, alpha);
        }
    }
}

/// How far outside the middle of the screen a point is.
#[inline(never)]
fn px_from_sight(camera: &StereoCamera, at: Vec3) -> f32 {
    ((camera.project(at - camera.position) - TOP_SIZE / 2.0).abs() - SIGHT_HALF_PX).max_element()
}
