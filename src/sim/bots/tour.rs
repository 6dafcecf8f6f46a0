//! An autopilot that tours a map's sights with a player's controls.

use glam::{Vec3, Vec3Swizzles};

use crate::base::maths::{FastMinMax, bearing_of, direction, wrap_rad};
use crate::sim::sea::{Boat, Controls, World};

/// A stop counts as seen from this near.
const ARRIVED_M: f32 = 10.0;
/// It looks this far ahead for things in the way.
const PROBE_M: [f32; 3] = [5.0, 10.0, 16.0];
/// It keeps this much water between its axis and anything solid.
const CLEARANCE_M: f32 = 3.6;
const FIRE_EVERY_TICKS: u32 = 540;

#[derive(Clone, Debug, Default)]
pub struct TourPilot {
    stops_seen: usize,
}

impl TourPilot {
    /// The boat's controls for this tick.
    pub fn steer(&mut self, boat: &Boat, world: &World, tick: u32) -> Controls {
        if world
            .tour_stop(self.stops_seen)
            .xz()
            .distance(boat.position.xz())
            < ARRIVED_M
        {
            self.stops_seen += 1;
        }
        let to_stop = world.tour_stop(self.stops_seen) - boat.position;
        let ahead = direction(boat.bearing_rad, 0.0);
        let escapes = PROBE_M
            .map(|metres| world.sphere_push_out(boat.position + ahead * metres, CLEARANCE_M));
        let avoidance: Vec3 = escapes.into_iter().flatten().sum();
        let desired =
            to_stop.with_y(0.0).normalize_or(ahead) * 4.0 + avoidance.reject_from_normalized(ahead);
        let off_course_rad = wrap_rad(bearing_of(desired) - boat.bearing_rad);
        // What lies dead ahead can't be steered round, so it is climbed over.
        let blocked = (-avoidance.dot(ahead)).at_least(0.0);
        let climb = (to_stop.y * 0.25).clamp(-0.5, 0.5) + avoidance.y * 0.6 + blocked * 0.3;
        Controls {
            throttle: (0.7 - 0.25 * off_course_rad.abs() - 0.1 * blocked).at_least(0.15),
            rudder: (off_course_rad * 2.0 - boat.turn_rad_per_s).clamp(-1.0, 1.0),
            ballast: (climb - boat.velocity.y * 0.15).clamp(-1.0, 1.0),
            fire: tick % FIRE_EVERY_TICKS == FIRE_EVERY_TICKS / 2,
            ..Controls::default()
        }
    }
}
