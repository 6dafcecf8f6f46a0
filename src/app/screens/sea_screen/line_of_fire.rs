//! Keeps fish from hiding the boat that the player is aiming at.
//!
//! Shoals swim out of a lane between the eye and the target. The lane can swing faster than any fish,
//! so those that are still in front of the target fade.

use glam::Vec3;

use crate::base::maths::{Capsule, FastMinMax, TICK_S};
use crate::render::underwater::FishClearing;
use crate::sim::combat::{Battle, Target};

/// The lane runs between these distances from the eye: from where fish show, for one hazard's length.
const LANE_M: [f32; 2] = [9.0, 36.0];
const LANE_RADIUS_M: f32 = 2.6;
/// The clearing is this much wider than the hull, for half of a fish and for the two eyes.
const MARGIN_RAD: f32 = 0.025;
/// A hull that looks larger than this can't be hidden.
const WIDEST_RAD: f32 = 0.2;
const OPEN_PER_S: f32 = 8.0;
const CLOSE_PER_S: f32 = 1.5;

#[derive(Clone, Copy, Debug, Default)]
pub struct LineOfFire {
    /// The middle of the last target, and half of its length.
    target: (Vec3, f32),
    /// How far the fish have faded, from 0 to 1.
    strength: f32,
}

impl LineOfFire {
    pub fn update(&mut self, battle: &Battle, target: Option<Target>) {
        let change = match target.and_then(|target| battle.apparent(target)) {
            Some((_, hull, _)) => {
                let half_m = hull.a.distance(hull.b) / 2.0 + hull.radius;
                self.target = (hull.a.midpoint(hull.b), half_m);
                OPEN_PER_S
            }
            None => -CLOSE_PER_S,
        };
        self.strength = (self.strength + change * TICK_S).clamp(0.0, 1.0);
    }

    /// The water that fish leave.
    pub fn lane(&self, eye: Vec3) -> Option<Capsule> {
        self.clearing(eye).map(|clearing| Capsule {
            a: eye + clearing.way * LANE_M[0],
            b: eye + clearing.way * LANE_M[1],
            radius: LANE_RADIUS_M,
        })
    }

    /// The part of the view in which they fade.
    #[inline(never)]
    pub fn clearing(&self, eye: Vec3) -> Option<FishClearing> {
        let (middle, half_m) = self.target;
        (self.strength > 0.0).then(|| {
            let range_m = middle.distance(eye).at_least(1.0);
            FishClearing {
                way: (middle - eye) / range_m,
                radius_rad: (half_m / range_m + MARGIN_RAD).at_most(WIDEST_RAD),
                strength: self.strength,
            }
        })
    }
}
