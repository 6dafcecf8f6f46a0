//! The running totals of a heist, and the rating that comes of them.

use serde::{Deserialize, Serialize};

use super::MemoryMeter;
use crate::base::maths::StateHasher;
use crate::sim::time::nearest_ticks;

/// The time allowed by night: so much for each floor, and so much for each of its rooms.
const PAR_FLOOR_TICKS: u32 = nearest_ticks(60.0);
const PAR_ROOM_TICKS: u32 = nearest_ticks(30.0);

/// How a heist has gone so far. Its fields are part of a save.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rating {
    /// How many floors have been cleared, which is the score in endless mode.
    pub floors: u32,
    /// The time spent searching. Inspections are free.
    pub night_ticks: u32,
    /// The time allowed for the floors that have been cleared.
    pub par_ticks: u32,
    /// How many times the player has been caught.
    pub caught: u32,
    /// The memory used, over all nights.
    pub memory_ticks: u32,
}

impl Rating {
    pub(super) fn clear_floor(&mut self, rooms: usize) {
        self.floors += 1;
        self.par_ticks += PAR_FLOOR_TICKS + PAR_ROOM_TICKS * rooms as u32;
    }

    /// Whether it was done within the time allowed.
    pub fn is_swift(&self) -> bool {
        self.night_ticks <= self.par_ticks
    }

    /// Whether the player was never caught.
    pub fn is_unseen(&self) -> bool {
        self.caught == 0
    }

    /// Whether no more than half of the floors' memory was used.
    pub fn is_sharp(&self) -> bool {
        self.floors > 0 && 2 * self.memory_ticks <= self.floors * MemoryMeter::TICKS
    }

    /// One each for being swift, unseen and sharp.
    pub fn stars(&self) -> usize {
        usize::from(self.is_swift()) + usize::from(self.is_unseen()) + usize::from(self.is_sharp())
    }

    /// The rank shown on the results screen.
    pub fn title(&self) -> &'static str {
        ["Bilge Rat", "Beachcomber", "Wrecker", "Master Salvager"][self.stars()]
    }

    pub(super) fn hash_into(&self, hasher: &mut StateHasher) {
        let Self {
            floors,
            night_ticks,
            par_ticks,
            caught,
            memory_ticks,
        } = *self;
        for number in [floors, night_ticks, par_ticks, caught, memory_ticks] {
            hasher.write_u32(number);
        }
    }
}
