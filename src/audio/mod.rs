//! Sound: clips made from short descriptions, tunes played from scores, and a mixer that fills
//! one tick at a time.
//!
//! All of it is made and mixed at half the shells' rate, which halves its cost and its memory and
//! loses only what lies above 8 kHz. What is done for each sample is done in integers.

mod band;
mod clip;
mod instrument;
mod layer;
mod mixer;
mod output;
mod score;
mod signal;
mod sound;
#[cfg(test)]
mod tests;
mod tone;
mod voice;

pub use clip::{Clips, Foundry};
pub use mixer::Mixer;
pub use score::Score;
pub use sound::{Sound, Tune};
pub use voice::carried;

/// Samples in a tick, chosen to come near the console's native rate.
pub const SAMPLES_PER_TICK: usize = 546;
/// Samples in a second.
pub const SAMPLE_RATE: u32 = SAMPLES_PER_TICK as u32 * crate::maths::TICKS_PER_SECOND;
