//! Saves for tests to start from.

use super::Progress;
use super::envelope::{VERSION, encode};

/// A save with this much salvage.
pub fn save_with(salvage: u32) -> Vec<u8> {
    encode(VERSION, salvage.into(), &rich(salvage))
}

pub fn rich(salvage: u32) -> Progress {
    Progress {
        salvage,
        ..Progress::default()
    }
}

/// The bytes of a save.
pub fn save_of(progress: &Progress) -> Vec<u8> {
    encode(VERSION, 1, progress)
}
