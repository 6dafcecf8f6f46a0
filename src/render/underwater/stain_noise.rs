//! The blotches that stain and roughen ground, rock and ice.

use glam::{Vec2, Vec3};

use crate::base::maths::NoiseOctave;

/// Four noises through space.
#[derive(Debug)]
pub struct StainNoise([NoiseOctave; 4]);

impl StainNoise {
    const BUMPS: u32 = 16;

    /// Those of a seed.
    pub fn new(seed: u32) -> Self {
        Self([0, 1, 2, 3].map(|which| NoiseOctave::new(seed ^ which, Self::BUMPS)))
    }

    /// One of them, from -1 to 1, in blotches of about a size.
    #[inline(always)]
    pub fn at(&self, which: usize, at: Vec3, size_m: f32) -> f32 {
        let spot = Vec2::new(at.x + 0.7 * at.y, at.z - 0.6 * at.y);
        self.0[which].at(spot / (size_m * Self::BUMPS as f32))
    }
}
