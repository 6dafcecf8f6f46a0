//! A course to hold, and the controls that hold it.

use crate::base::maths::wrap_rad;
use crate::sim::combat::Sub;
use crate::sim::sea::Controls;

/// A bearing, height and throttle to hold.
#[derive(Clone, Copy, Debug, Default)]
pub struct Course {
    /// Clockwise from north.
    pub bearing_rad: f32,
    pub height_m: f32,
    /// From -1 to 1.
    pub throttle: f32,
}

impl Course {
    /// Holds the boat's bearing and height, with no throttle.
    pub fn stopped(own: &Sub) -> Self {
        Self {
            bearing_rad: own.boat.bearing_rad,
            height_m: own.boat.position.y,
            throttle: 0.0,
        }
    }

    /// The controls that bring a boat on to this course.
    pub fn controls(self, own: &Sub) -> Controls {
        let boat = &own.boat;
        let off_rad = wrap_rad(self.bearing_rad - boat.bearing_rad);
        Controls {
            throttle: self.throttle.clamp(-1.0, 1.0),
            rudder: (off_rad * 9.0 - boat.turn_rad_per_s * 3.0).clamp(-1.0, 1.0),
            ballast: ((self.height_m - boat.position.y) * 0.5 - boat.velocity.y * 0.3)
                .clamp(-1.0, 1.0),
            ..Controls::default()
        }
    }
}
