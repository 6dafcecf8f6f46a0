//! The autopilot's way of coming alongside a castaway.

use glam::Vec3;

use crate::base::maths::{bearing_of, wrap_rad};
use crate::sim::combat::Sub;
use crate::sim::mission::Castaway;
use crate::sim::sea::Controls;

/// Further off than this, a bot's route finds the way round whatever is between.
const APPROACH_M: f32 = 26.0;
const CREEP_M_PER_S: f32 = 3.0;

/// The controls for the last of the way to a castaway, once the boat is near.
pub fn come_alongside(own: &Sub, castaway: Vec3) -> Option<Controls> {
    let way = castaway - own.boat.position;
    let is_there = own.capsule().distance(castaway) < Castaway::ALONGSIDE_M * 0.7;
    let wanted_m_per_s = if is_there { 0.0 } else { CREEP_M_PER_S };
    (way.length() < APPROACH_M).then(|| Controls {
        throttle: (wanted_m_per_s - own.boat.speed_m_per_s()) * 0.5,
        rudder: wrap_rad(bearing_of(way) - own.boat.bearing_rad) * 2.0 - own.boat.turn_rad_per_s,
        ballast: (way.y * 0.15).clamp(-0.5, 0.5),
        ..Controls::default()
    })
}
