//! The noise that stains and roughens ground, rock and ice.

use glam::Vec3;

use crate::base::maths::Noise;

const SIDE: usize = 64;
const TEXELS_PER_BUMP: usize = 4;

/// A table of noise, which is read at its nearest texel, since vertices are farther apart than those.
#[derive(Debug)]
pub struct StainNoise(Box<[f32; SIDE * SIDE]>);

impl StainNoise {
    pub fn new(seed: u32) -> Self {
        let noise = Noise {
            seed,
            frequency: (SIDE / TEXELS_PER_BUMP) as u32,
            octaves: 1,
        };
        Self((noise.texels(SIDE).try_into()).expect("there is a value for each texel"))
    }

    /// One of four fields at a point, from -1 to 1, in blotches of about `size_m`.
    #[inline(always)]
    pub fn at(&self, which: usize, at: Vec3, size_m: f32) -> f32 {
        let texel = |metres: f32, start: usize| {
            let texels = (metres * (TEXELS_PER_BUMP as f32 / size_m)) as i32;
            (texels as usize).wrapping_add(start * which) % SIDE
        };
        self.0[texel(at.z - 0.6 * at.y, 23) * SIDE + texel(at.x + 0.7 * at.y, 37)]
    }
}
