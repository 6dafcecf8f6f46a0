//! The saved start of a floor, from which a heist can be resumed.

use serde::{Deserialize, Serialize};

use super::Rating;

/// A heist as it stood when a floor began, or began again. Its fields are part of a save.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Checkpoint {
    /// The heist's seed, from which its floors and nights follow.
    pub seed: u64,
    /// From 1 to 3.
    pub difficulty: u8,
    /// How many floors lie above this one.
    pub depth: u16,
    /// Whether the floor is being searched, and not inspected.
    pub is_night: bool,
    /// The captures on this floor. Each generates another night.
    pub captures_here: u16,
    pub rating: Rating,
}
