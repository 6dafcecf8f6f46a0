//! Holds the game's sound until the browser asks for it, at the rate of its device.

use halocline::frontend::Resampler;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct SoundQueue(Resampler);

#[wasm_bindgen]
impl SoundQueue {
    #[wasm_bindgen(constructor)]
    pub fn new(samples_per_second: u32) -> Self {
        Self(Resampler::new(samples_per_second))
    }

    /// Takes whole ticks of samples, left and right in turn.
    pub fn push(&mut self, samples: &[i16]) {
        let (pairs, _) = samples.as_chunks();
        let (ticks, _) = pairs.as_chunks();
        ticks.iter().for_each(|tick| self.0.push(tick));
    }

    pub fn pull(&mut self, left: &mut [f32], right: &mut [f32]) {
        let levels = self.0.pull(left.len());
        for ((left, right), level) in left.iter_mut().zip(right).zip(levels) {
            [*left, *right] = level;
        }
    }
}
