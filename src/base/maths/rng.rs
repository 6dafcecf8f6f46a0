//! Seeded randomness.

use glam::Vec3;
use rand_core::Rng as _;
use rand_pcg::Pcg32;

/// A PCG generator whose output follows from its seed and purpose alone.
#[derive(Clone, Debug)]
pub struct Rng(Pcg32);

impl Rng {
    /// Each `purpose` is a separate stream, so numbers drawn for cosmetics never shift those of
    /// play.
    pub fn new(seed: u64, purpose: &str) -> Self {
        let mut stream = super::StateHasher::default();
        stream.write_bytes(purpose.as_bytes());
        Self(Pcg32::new(seed, stream.finish()))
    }

    pub fn next_u32(&mut self) -> u32 {
        self.0.next_u32()
    }

    /// A whole number from 0 to `count - 1`.
    pub fn below(&mut self, count: usize) -> usize {
        ((u64::from(self.next_u32()) * count as u64) >> 32) as usize
    }

    /// A number from `low` up to `high`.
    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * ((self.next_u32() >> 8) as f32 / (1 << 24) as f32)
    }

    /// A Fisher-Yates shuffle.
    pub fn shuffle<T>(&mut self, things: &mut [T]) {
        for last in (1..things.len()).rev() {
            things.swap(last, self.below(last + 1));
        }
    }

    /// A point inside the unit ball.
    pub fn in_ball(&mut self) -> Vec3 {
        loop {
            let point = Vec3::from_array(std::array::from_fn(|_| self.between(-1.0, 1.0)));
            if point.length_squared() <= 1.0 {
                return point;
            }
        }
    }
}
