//! Records the objects that the autopilot sees by day, and compares them with what it sees by
//! night.

use arrayvec::ArrayVec;

use crate::sim::heist::dimensions::MAX_ROOMS;
use crate::sim::heist::play::perception::{HeistPerception, SeenObject};
use crate::sim::heist::room::MAX_OBJECTS;

/// Every object that was seen on one floor.
#[derive(Clone, Debug)]
pub struct SeenObjects(Vec<SeenObject>);

/// A mismatch between the screen and the record.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Discrepancy {
    /// A recorded object is not where it was.
    Gone,
    /// This object is not in the record. It is new, or was overlooked.
    New(SeenObject),
}

impl Default for SeenObjects {
    fn default() -> Self {
        Self(Vec::with_capacity(MAX_ROOMS * MAX_OBJECTS))
    }
}

impl SeenObjects {
    /// Adds every object on the screen.
    pub fn record(&mut self, view: &HeistPerception) {
        for object in view.visible_objects() {
            if !self.0.contains(&object) {
                self.0.push(object);
            }
        }
    }

    pub fn compare(&self, view: &HeistPerception) -> Option<Discrepancy> {
        let seen: ArrayVec<_, MAX_OBJECTS> = view.visible_objects().collect();
        let is_on_screen = view.on_screen_test();
        if self
            .0
            .iter()
            .any(|recorded| is_on_screen(recorded) && !seen.contains(recorded))
        {
            return Some(Discrepancy::Gone);
        }
        seen.into_iter()
            .find(|object| !self.0.contains(object))
            .map(Discrepancy::New)
    }
}
