//! Looking about with the C-stick. It is only for show: play never depends on it.

use glam::{Vec2, Vec3};

use crate::base::maths::{TICK_S, ease, ramp, wrap_rad};
use crate::sim::sea::World;

/// How fast a full tilt swings the view round, and up or down.
const RAD_PER_S: Vec2 = Vec2::new(2.8, 1.3);
pub const STEEPEST_RAD: f32 = 0.5;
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
}

/// What is left of a look up or down from near `eye`. Close under the surface or over the seabed the
/// view turns less towards that, which the near plane would cut.
pub fn clear_pitch_rad(pitch_rad: f32, eye: Vec3, world: &World) -> f32 {
    let room_m = match pitch_rad {
        0.0 => return 0.0,
        0.0.. => -eye.y,
        _ => eye.y - world.seabed.height(eye.x, eye.z),
    };
    pitch_rad * ramp(room_m, CLEARANCE_M, 2.5 * CLEARANCE_M)
}
