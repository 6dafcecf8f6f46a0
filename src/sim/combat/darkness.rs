//! Seeing and being seen where no daylight reaches. A boat's lamps show it what is ahead, and show
//! it to everybody else from twice as far.

use glam::Vec3;

use super::sub::Sub;
use crate::base::maths::{FastMinMax, ramp};
use crate::sim::sea::World;

/// Lamps are seen from this far.
const LAMPS_SEEN_M: f32 = 105.0;
/// They light a hull this far ahead, within 30° of the bow.
pub const BEAM_M: f32 = 52.0;
const BEAM_CONE: f32 = 0.866;
/// The dynamo is on the shaft. It starts to light the lamps at the first share of top speed, and they
/// are at their brightest by the second.
const DYNAMO: [f32; 2] = [0.5, 0.58];

/// How brightly a boat's lamps shine, from 0 to 1. They are lit only in the dark, while it makes way
/// or loads a tube, and never while it is masked.
pub fn lamplight(sub: &Sub, world: &World) -> f32 {
    if !world.is_dark(sub.boat.position) || sub.is_masked || !sub.is_afloat() {
        0.0
    } else if sub.reload_ticks != [0; 2] {
        1.0
    } else {
        ramp(sub.noise(), DYNAMO[0], DYNAMO[1])
    }
}

/// How far a boat can see a hull at a point, in water where daylight would show it from `sight_m`.
pub fn sight_range_m(
    seeker: &Sub,
    at: Vec3,
    shows_lamps: bool,
    sight_m: f32,
    world: &World,
) -> f32 {
    let Some(dark) = world.map.water.dark.filter(|_| world.is_dark(at)) else {
        return sight_m;
    };
    let offset = at - seeker.boat.position;
    let is_in_beam = || {
        lamplight(seeker, world) > 0.0
            && offset.dot(seeker.boat.forward()) > offset.length() * BEAM_CONE
    };
    if shows_lamps {
        LAMPS_SEEN_M
    } else if world.lights.shine_on(at) {
        sight_m
    } else if is_in_beam() {
        BEAM_M.at_most(sight_m)
    } else {
        dark.sight_m.at_most(sight_m)
    }
}
