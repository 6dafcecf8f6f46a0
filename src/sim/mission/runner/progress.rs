//! How far the player has got with the current objective: its clock and its beacons.

use glam::{Vec3, Vec3Swizzles};

use crate::sim::mission::script::{Condition, MissionScript, ObjectiveId};
use crate::sim::sea::World;

/// A beacon counts as reached within this horizontal distance, and this vertical distance.
pub const BEACON_M: [f32; 2] = [12.0, 8.0];

#[derive(Clone, Copy, Debug)]
pub struct ObjectiveProgress {
    pub id: ObjectiveId,
    /// The mission time at which the objective began.
    pub start_tick: u32,
    pub beacons_reached: usize,
    /// The next beacon, if the objective has one left.
    pub beacon: Option<Vec3>,
}

impl ObjectiveProgress {
    pub fn new(id: ObjectiveId, start_tick: u32, script: &MissionScript, world: &World) -> Self {
        let mut progress = Self {
            id,
            start_tick,
            beacons_reached: 0,
            beacon: None,
        };
        progress.place_beacon(script, world);
        progress
    }

    /// Moves on to the next beacon if the player has reached this one.
    pub fn update(&mut self, player: Vec3, script: &MissionScript, world: &World) {
        let [across_m, up_m] = BEACON_M;
        let is_at = |beacon: Vec3| {
            beacon.xz().distance(player.xz()) < across_m && (beacon.y - player.y).abs() < up_m
        };
        if self.beacon.is_some_and(is_at) {
            self.beacons_reached += 1;
            self.place_beacon(script, world);
        }
    }

    fn place_beacon(&mut self, script: &MissionScript, world: &World) {
        self.beacon = match &script.objective(self.id).until {
            Condition::Reach(points) => points
                .get_ref()
                .get(self.beacons_reached)
                .map(|point| point.get_ref().position(world)),
            _ => None,
        };
    }
}
