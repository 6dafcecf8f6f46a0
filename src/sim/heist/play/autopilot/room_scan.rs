//! The autopilot's scan of a room: it stands in a few spots, and turns right round in each.

use std::f32::consts::TAU;

use glam::Vec2;

use super::path_follower::{PathFollower, face};
use crate::base::maths::unit_vector;
use crate::sim::heist::play::perception::HeistPerception;
use crate::sim::heist::play::player::TURN_RAD_PER_S;
use crate::sim::heist::play::{HeistInput, heading};
use crate::sim::time::nearest_ticks;

/// The camera's pitch at each spot.
const PITCHES_RAD: [f32; 3] = [-0.35, 0.15, -0.2];
const TURN_TICKS: u32 = nearest_ticks(TAU / TURN_RAD_PER_S);
/// How far from the room's middle it would stand.
const RING_M: f32 = 1.5;

/// The progress of one room's scan, which can be left and resumed.
#[derive(Clone, Copy, Debug, Default)]
pub struct RoomScan {
    spots_done: usize,
    spot: Option<Vec2>,
    turned_ticks: u32,
}

impl RoomScan {
    /// How many whole scans are done. Each uses different spots.
    pub fn passes(&self) -> usize {
        self.spots_done / PITCHES_RAD.len()
    }

    /// Restarts the turn at the current spot.
    pub fn interrupt(&mut self) {
        self.turned_ticks = 0;
    }

    /// The next input. The player must be in the room, whose middle is `centre`.
    pub fn input(
        &mut self,
        view: &HeistPerception,
        centre: Vec2,
        follower: &mut PathFollower,
    ) -> HeistInput {
        if self.turned_ticks == 0 {
            // It starts on the side of the door to the passage.
            let angle_rad = self.spots_done as f32 * (TAU / 3.0) + self.passes() as f32;
            let ideal = centre - unit_vector(angle_rad) * RING_M.copysign(centre.x);
            let spot = *self.spot.get_or_insert_with(|| {
                let spots = view
                    .standing_spots()
                    .map(|spot| (spot.distance(ideal), spot));
                spots
                    .min_by(|a, b| a.0.total_cmp(&b.0))
                    .map_or(centre, |best| best.1)
            });
            if let Some(input) = follower.go_to(view, spot) {
                return input;
            }
        }
        let pitch_rad = PITCHES_RAD[(self.spots_done + self.passes()) % PITCHES_RAD.len()];
        self.turned_ticks += 1;
        if self.turned_ticks == TURN_TICKS {
            *self = Self {
                spots_done: self.spots_done + 1,
                ..Self::default()
            };
        }
        face(view, heading(view.player().bearing_rad).perp(), pitch_rad)
    }
}
