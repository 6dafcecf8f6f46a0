//! The noise that stains and roughens ground, rock and ice.

use glam::{Vec2, Vec3};

use crate::base::maths::NoiseOctave;

/// Four independent noise fields.
#[derive(Debug)]
pub struct StainNoise([NoiseOctave; 4]);

impl StainNoise {
    const BUMPS: u32 = 16;

    pub fn new(seed: u32) -> Self {
        Self([0, 1, 2, 3].map(|which| NoiseOctave::new(seed ^ which, Self::BUMPS)))
    }

    /// Field `which` at a point, from -1 to 1, in blotches of about `size_m`.
    #[inline(always)]
    pub fn at(&self, which: usize, at: Vec3, size_m: f32) -> f32 {
        let spot = Vec2::new(at.x + 0.7 * at.y, at.z - 0.6 * at.y);
        self.0[which].at(spot / (size_m * Self::BUMPS as f32))
    }
}
