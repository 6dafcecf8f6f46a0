//! Looking about with the C-stick. It is only for show: play never depends on it.

use glam::{Vec2, Vec3};

use crate::base::maths::{TICK_S, ease, ramp, wrap_rad};
use crate::sim::sea::World;

/// How fast a full tilt swings the view round, and up or down.
const RAD_PER_S: Vec2 = Vec2::new(2.8, 1.3);
const STEEPEST_RAD: f32 = 0.5;
/// Once the stick is let go the view waits this long, and then returns to centre.
const WAIT_TICKS: u8 = 40;
/// This near the surface or the seabed, the view does not turn towards it at all.
const CLEARANCE_M: f32 = 3.0;

/// How far the view is turned from where it would be.
#[derive(Clone, Copy, Debug, Default)]
pub struct FreeLook {
    /// Clockwise, and upward.
    pub rad: Vec2,
    /// The stick, smoothed, since a key is either up or down.
    push: Vec2,
    wait_ticks: u8,
}

impl FreeLook {
    /// Takes a tick of the stick: right and up, to ±1.
    pub fn tick(&mut self, stick: Vec2) {
        if stick == Vec2::ZERO && self.push == Vec2::ZERO && self.rad == Vec2::ZERO {
            return;
        }
        self.wait_ticks = if stick == Vec2::ZERO {
            self.wait_ticks.saturating_sub(1)
        } else {
            WAIT_TICKS
        };
        self.push = Vec2::new(
            ease(self.push.x, stick.x, 0.08),
            ease(self.push.y, stick.y, 0.08),
        );
        let rad = self.rad + self.push * RAD_PER_S * TICK_S;
        self.rad = Vec2::new(wrap_rad(rad.x), rad.y.clamp(-STEEPEST_RAD, STEEPEST_RAD));
        if self.wait_ticks == 0 {
            self.rad = self.rad.map(|rad| ease(rad, 0.0, 0.2));
        }
    }

    /// The extra pitch of a view from near `eye`. Close under the surface or over the seabed it turns
    /// less towards that, which the near plane would cut.
    pub fn pitch_rad(&self, eye: Vec3, world: &World) -> f32 {
        let room_m = match self.rad.y {
            0.0 => return 0.0,
            0.0.. => -eye.y,
            _ => eye.y - world.seabed.height(eye.x, eye.z),
        };
        self.rad.y * ramp(room_m, CLEARANCE_M, 2.5 * CLEARANCE_M)
    }
}
