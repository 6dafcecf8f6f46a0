//! The player's progress, and the files that keep it through a loss of power.

mod envelope;
mod logbook;
mod merge;
mod patrols;
mod progress;
mod slots;
#[cfg(any(test, feature = "bench"))]
pub mod testing;
#[cfg(test)]
mod tests;

pub use logbook::{Best, Logbook, Quickest, Total};
pub use patrols::{SAVED_PATROLS, SavedPatrols};
pub use progress::{HIGH_SCORES, ItemKind, Progress, Record, SAVED_HEISTS};
pub use slots::{SaveSlots, is_slot_name};

pub fn is_save(bytes: &[u8]) -> bool {
    bytes.starts_with(envelope::MAGIC)
}

/// A save's serial and progress, or why the game could not use it.
pub fn decode(bytes: &[u8]) -> Result<(u64, Progress), &'static str> {
    match envelope::decode(bytes) {
        envelope::DecodedSave::Valid(serial, progress) => Ok((serial, *progress)),
        envelope::DecodedSave::Newer => Err("is a save of a later version of the game"),
        envelope::DecodedSave::Damaged => Err("is damaged, or is not a save"),
    }
}
