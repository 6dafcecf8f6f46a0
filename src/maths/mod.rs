//! Arithmetic that gives the same bits on every machine.

mod capsule;
mod dice;
mod digest;

pub use capsule::Capsule;
pub use dice::Dice;
pub use digest::Digest;

/// Ticks of play in a second.
pub const TICKS_PER_SECOND: u32 = 60;
/// The length of a tick.
pub const TICK_S: f32 = 1.0 / TICKS_PER_SECOND as f32;
