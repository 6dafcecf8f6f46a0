//! Where a boat steers to stalk the player: round them, at their depth.

use glam::Vec3;

use crate::base::maths::{FastMinMax, StateHasher, bearing_of, direction, ramp};
use crate::sim::combat::Sub;
use crate::sim::sea::World;
use crate::sim::time::ticks;

/// It circles this far off, besides its own length.
const CIRCLE_M: f32 = 20.0;
/// It steers for a point this far round the circle.
const LEAD_RAD: f32 = 0.8;
const CIRCLING_THROTTLE: f32 = 0.45;
/// Once the player has crossed the halocline, it takes this long to follow them.
const PUZZLED_TICKS: u32 = ticks(7.0);
/// It keeps its whole hull on one side of the halocline, and under the surface, by this much.
const MARGIN_M: f32 = 1.5;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Stalk {
    /// The height that it is making for.
    height_m: Option<f32>,
    /// How long the halocline has lain between that and the player.
    puzzled_ticks: u32,
}

impl Stalk {
    /// The point to steer for in the coming tick, and the most throttle to use.
    pub fn update(&mut self, own: &Sub, player: Vec3, world: &World) -> (Vec3, f32) {
        let at = own.boat.position;
        let held_m = self.height_m.unwrap_or(at.y);
        let is_across = world.crosses_halocline(at.with_y(held_m), player);
        self.puzzled_ticks = if is_across { self.puzzled_ticks + 1 } else { 0 };
        let height_m = if is_across && self.puzzled_ticks < PUZZLED_TICKS {
            held_m
        } else {
            let clearance_m = own.stats.radius_m + MARGIN_M;
            let clear_of = |layer_m: f32| {
                let above_m = player.y - layer_m;
                layer_m + above_m.abs().at_least(clearance_m).copysign(above_m)
            };
            (world.halocline_y().map_or(player.y, clear_of)).at_most(-clearance_m)
        };
        self.height_m = Some(height_m);

        let radius_m = CIRCLE_M + own.stats.length_m;
        let offset = at - player;
        let point = player + direction(bearing_of(offset) + LEAD_RAD, 0.0) * radius_m * 1.1;
        let hurry = ramp(offset.length(), radius_m * 1.2, radius_m * 1.8);
        (
            (point + world.offset_to_bounds(point)).with_y(height_m),
            CIRCLING_THROTTLE + (1.0 - CIRCLING_THROTTLE) * hurry,
        )
    }

    pub fn hash_into(&self, hasher: &mut StateHasher) {
        let Self {
            height_m,
            puzzled_ticks,
        } = *self;
        hasher.write_f32s(&[height_m.unwrap_or(0.0)]);
        hasher.write_u32(puzzled_ticks);
    }
}
