//! How much optional detail to draw. None of it affects play.

/// The levels that the quality governor sets. Each share runs from 0, the least that still looks
/// right, to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Detail {
    /// The most fish that swim.
    pub fish: usize,
    /// Bubbles, sparks, silt and specks. Never a blast's flash or ring.
    pub particles: f32,
    /// The pixels of clouds, shafts of light, and the beams of far rooms.
    pub fill: f32,
    /// How far off growth is drawn, and the small things of far rooms.
    pub scenery: f32,
    /// How strongly distant things blur. Only at 0 is any time saved.
    pub depth_of_field: f32,
}

impl Detail {
    pub const FULL: Self = Self {
        fish: usize::MAX,
        particles: 1.0,
        fill: 1.0,
        scenery: 1.0,
        depth_of_field: 1.0,
    };

    /// The share of particles that are spawned.
    pub fn particle_share(&self) -> f32 {
        lerp_to_one(0.3, self.particles)
    }

    /// Multiplies the draw distances of tall growth and of low growth.
    pub fn growth_reach(&self) -> [f32; 2] {
        [0.5, 0.3].map(|least| lerp_to_one(least, self.scenery))
    }
}

/// Runs from `least` to exactly 1 as a share does from 0 to 1.
fn lerp_to_one(least: f32, share: f32) -> f32 {
    1.0 - (1.0 - least) * (1.0 - share)
}
