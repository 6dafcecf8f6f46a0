//! The player's progress, and the files that keep it through a loss of power.

mod envelope;
mod progress;
mod slots;
#[cfg(test)]
pub mod tests;

pub use progress::{HIGH_SCORES, Progress, Shelf};
pub use slots::Slots;
