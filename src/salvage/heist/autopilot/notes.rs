//! The autopilot's notes of a floor by day, and their comparison with what it sees by night.

use arrayvec::ArrayVec;

use crate::salvage::heist::view::{Sighting, View};
use crate::salvage::measures::MOST_ROOMS;
use crate::salvage::room::MOST_OBJECTS;

/// Every object that was seen on one floor.
#[derive(Clone, Debug)]
pub struct Notes(Vec<Sighting>);

/// What comes of comparing the screen with the notes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Finding {
    /// Something noted is not where it was.
    Gone,
    /// This is not in the notes. It is new, or was overlooked.
    Unnoted(Sighting),
}

impl Default for Notes {
    fn default() -> Self {
        Self(Vec::with_capacity(MOST_ROOMS * MOST_OBJECTS))
    }
}

impl Notes {
    /// Notes all that is on the screen.
    pub fn take(&mut self, view: &View) {
        for sighting in view.sightings() {
            if !self.0.contains(&sighting) {
                self.0.push(sighting);
            }
        }
    }

    /// Compares them with the screen.
    pub fn compare(&self, view: &View) -> Option<Finding> {
        let seen: ArrayVec<_, MOST_OBJECTS> = view.sightings().collect();
        let is_on_screen = view.screen();
        if self
            .0
            .iter()
            .any(|note| is_on_screen(note) && !seen.contains(note))
        {
            return Some(Finding::Gone);
        }
        seen.into_iter()
            .find(|sighting| !self.0.contains(sighting))
            .map(Finding::Unnoted)
    }
}
