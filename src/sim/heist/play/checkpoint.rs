//! The saved start of a floor, from which a heist can be resumed.

use serde::{Deserialize, Serialize};

use super::{Heist, HeistPhase, LIVES, Rating};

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

impl Heist {
    /// Where the heist would resume if it were left now. There is none before the first floor is
    /// left, or once the result is settled.
    pub fn checkpoint(&self) -> Option<Checkpoint> {
        self.checkpoint.filter(|_| self.result().is_none())
    }

    /// Skips to a checkpoint, and returns whether it could: a custom deck file may have lost that
    /// floor.
    pub fn resume(&mut self, checkpoint: Checkpoint) -> bool {
        let depth = checkpoint.depth.into();
        let has_lives = !self.def.is_endless() || checkpoint.rating.caught < LIVES;
        if !has_lives || self.def.floor_plan(depth, self.seed).is_none() {
            return false;
        }
        let phase = if checkpoint.is_night {
            HeistPhase::Night
        } else {
            HeistPhase::Inspection
        };
        self.next_scene = Some((phase, depth));
        self.rating = checkpoint.rating;
        self.captures_here = checkpoint.captures_here;
        self.checkpoint = Some(checkpoint);
        true
    }

    /// Records the floor that comes next, or after a capture, this one again.
    pub(super) fn set_checkpoint(&mut self) {
        let (phase, depth) = self.next_scene.unwrap_or((self.phase, self.depth));
        self.checkpoint = Some(Checkpoint {
            seed: self.seed,
            difficulty: self.difficulty,
            depth: depth.try_into().unwrap_or(u16::MAX),
            is_night: phase != HeistPhase::Inspection,
            captures_here: self.captures_here,
            rating: self.rating,
        });
    }
}
