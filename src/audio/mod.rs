//! Sound: clips made from short descriptions, and a mixer that fills one tick at a time.

mod clip;
mod mixer;
mod sound;

pub use clip::Clips;
pub use mixer::Mixer;
pub use sound::{Sound, Tune};

/// Samples in a tick, chosen to come near the console's native rate.
pub const SAMPLES_PER_TICK: usize = 546;
/// Samples in a second.
pub const SAMPLE_RATE: u32 = SAMPLES_PER_TICK as u32 * crate::maths::TICKS_PER_SECOND;

/// A sine of a phase from 0 up to 1, near enough for the ear and far cheaper than `libm`'s.
fn sine(phase: f32) -> f32 {
    let t = 1.0 - 2.0 * phase;
    let parabola = 4.0 * t * (1.0 - t.abs());
    parabola * (0.775 + 0.225 * parabola.abs())
}

/// Moves a phase on by a sample at `hertz`.
fn advance(phase: &mut f32, hertz: f32) {
    *phase += hertz * (1.0 / SAMPLE_RATE as f32);
    if *phase >= 1.0 {
        *phase -= 1.0;
    }
}
