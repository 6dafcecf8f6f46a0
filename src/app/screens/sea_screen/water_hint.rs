//! The line that tells the player what the water round their boat is doing to it.

use crate::sim::combat::{Sub, lamplight};
use crate::sim::sea::World;

/// A current is worth a word from this speed.
const CURRENT_M_PER_S: f32 = 2.0;

#[inline(never)]
pub fn water_hint(own: &Sub, world: &World) -> Option<&'static str> {
    let at = own.boat.position;
    let current = world.current_at(at);
    if own.is_breathless(world) {
        Some(if own.air_s > 0.0 {
            "Air is low: make for a pocket"
        } else {
            "NO AIR: make for a pocket"
        })
    } else if current.length_squared() > CURRENT_M_PER_S * CURRENT_M_PER_S {
        Some(if current.dot(own.boat.forward()) > 0.0 {
            "Riding the current"
        } else {
            "Against the current"
        })
    } else if world.is_dark(at) && lamplight(own, world) == 0.0 {
        Some(if world.lights.shine_on(at) {
            "Lamps out, but in the light"
        } else {
            "Lamps out: hard to see"
        })
    } else {
        None
    }
}
