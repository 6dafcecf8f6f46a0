//! A thief who has a player's controls, and knows only what a [`HeistPerception`] shows.
//!
//! By day it goes over every room and notes what it sees. By night it goes over them again until
//! something differs from its notes, sleeps there, and reads the taps with the game's own decoder.

mod evasion;
mod floor_visit;
pub(super) mod path_follower;
mod room_scan;
pub(super) mod seen_objects;

use super::perception::HeistPerception;
use super::{Heist, HeistInput};
use floor_visit::FloorVisit;
use seen_objects::SeenObjects;

#[derive(Clone, Debug, Default)]
pub struct HeistAutopilot {
    /// The depth of each floor that has yet to be robbed, and what was seen there by day.
    seen_by_floor: Vec<(usize, SeenObjects)>,
    /// The last value of [`HeistPerception::visit_key`]. A change starts a new visit.
    visit_key: Option<(usize, bool, u32)>,
    visit: FloorVisit,
}

impl HeistAutopilot {
    /// The input for the next tick. Call it in every tick, so that no tap is missed.
    pub fn input(&mut self, heist: &Heist) -> HeistInput {
        HeistPerception::new(heist).map_or_else(HeistInput::default, |view| self.steer(&view))
    }

    fn steer(&mut self, view: &HeistPerception) -> HeistInput {
        let (depth, is_night, _) = view.visit_key();
        if self.visit_key.replace(view.visit_key()) != Some(view.visit_key()) {
            self.visit = FloorVisit::default();
            self.seen_by_floor
                .retain(|(seen_depth, _)| *seen_depth >= depth || !is_night);
        }
        let index = self
            .seen_by_floor
            .iter()
            .position(|(seen_depth, _)| *seen_depth == depth)
            .unwrap_or_else(|| {
                self.seen_by_floor.push((depth, SeenObjects::default()));
                self.seen_by_floor.len() - 1
            });
        self.visit.input(view, &mut self.seen_by_floor[index].1)
    }
}
