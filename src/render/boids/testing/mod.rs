//! Rigs for the fish's tests and benchmarks: a made-up sea, and measures of how well fish school.

mod cruise_log;
mod measures;
mod sea;

pub use cruise_log::*;
pub use measures::*;
pub use sea::*;
