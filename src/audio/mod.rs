//! Sound: clips synthesized from short descriptions, tunes played from scores, and a mixer that
//! fills one tick at a time.
//!
//! Everything is synthesized and mixed at half the output rate, which halves its cost and its
//! memory and loses only what lies above 8 kHz. Work for each sample is done in integers.

mod clip;
mod dsp;
mod instrument;
mod layer;
mod mixer;
mod music;
mod output;
mod score;
mod sound;
#[cfg(test)]
mod tests;
mod tone;
mod voice;

pub use clip::{ClipSynthesizer, Clips};
pub use mixer::Mixer;
pub use score::MusicScore;
pub use sound::Sound;
pub use voice::distance_attenuation;

/// Samples in a tick, chosen to come near the console's native rate.
pub const SAMPLES_PER_TICK: usize = 546;
pub const SAMPLE_RATE: u32 = SAMPLES_PER_TICK as u32 * crate::base::maths::TICKS_PER_SECOND;
