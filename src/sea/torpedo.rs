//! A torpedo that runs straight.

use glam::Vec3;

use super::Place;
use crate::maths::{Digest, TICK_S, ease};

const SPEED_M_PER_S: f32 = 25.0;
const RUN_TICKS: u16 = 150;
const RADIUS_M: f32 = 0.3;
/// One that would leave the water levels off at this depth.
const SHALLOWEST_M: f32 = 1.0;

/// A torpedo's state.
#[derive(Clone, Debug, PartialEq)]
pub struct Torpedo {
    /// Its middle.
    pub position: Vec3,
    /// The way it runs.
    pub heading: Vec3,
    speed_m_per_s: f32,
    age_ticks: u16,
}

impl Torpedo {
    /// One that leaves a tube a little faster than its boat.
    pub fn launch(position: Vec3, heading: Vec3, boat_m_per_s: f32) -> Self {
        Self {
            position,
            heading,
            speed_m_per_s: boat_m_per_s.max(0.0) + 6.0,
            age_ticks: 0,
        }
    }

    /// Moves on by a tick. Returns whether it blows up: on anything solid, or at the end of its run.
    pub fn step(&mut self, place: &Place) -> bool {
        self.age_ticks += 1;
        self.speed_m_per_s = ease(self.speed_m_per_s, SPEED_M_PER_S, 0.5);
        if self.position.y > -SHALLOWEST_M && self.heading.y > 0.0 {
            self.heading = self.heading.with_y(0.0).normalize_or(Vec3::X);
        }
        self.position += self.heading * self.speed_m_per_s * TICK_S;
        self.age_ticks >= RUN_TICKS || place.escape(self.position, RADIUS_M).is_some()
    }

    /// Adds all of its state to a hash.
    pub fn digest(&self, digest: &mut Digest) {
        digest.floats(&self.position.to_array());
        digest.floats(&self.heading.to_array());
        digest.floats(&[self.speed_m_per_s]);
        digest.number(self.age_ticks.into());
    }
}
