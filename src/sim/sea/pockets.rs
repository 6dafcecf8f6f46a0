//! Finds the pockets of a cavern that a team could not breathe in.

use glam::{IVec2, Vec2};

use super::{Roof, World};

/// The least water between seabed and roof that counts as a way through.
const HEADROOM_M: f32 = 6.0;
/// A boat needs this much room at the surface, in the middle of a pocket.
const CLEARANCE_M: f32 = 3.0;

/// The first pocket that has no open water, or that seabed and roof wall off from either base.
pub fn useless_pocket(world: &World) -> Option<Vec2> {
    let (roof, def) = world.roof.as_ref().zip(world.map.roof.as_ref())?;
    let side = (*world.map.blocks * Roof::CELLS_PER_BLOCK) as i32;
    let corner_at = |spot: Vec2| (spot / Roof::CELL_M + 0.5).as_ivec2();
    let index = |corner: IVec2| {
        let is_on_map = corner.min_element() >= 0 && corner.max_element() < side;
        is_on_map.then(|| (corner.y * side + corner.x) as usize)
    };
    let reached = world.map.bases.map(|base| {
        let mut reached = vec![false; (side * side) as usize];
        let mut frontier = vec![corner_at(base.0)];
        while let Some(corner) = frontier.pop() {
            let Some(index) = index(corner).filter(|&index| !reached[index]) else {
                continue;
            };
            let spot = corner.as_vec2() * Roof::CELL_M;
            if roof.corner(corner.x, corner.y) - world.seabed.height(spot.x, spot.y) > HEADROOM_M {
                reached[index] = true;
                frontier
                    .extend([IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y].map(|it| corner + it));
            }
        }
        reached
    });
    def.pockets.iter().map(|pocket| pocket.at.0).find(|&spot| {
        let middle = glam::Vec3::new(spot.x, -1.0, spot.y);
        index(corner_at(spot)).is_none_or(|index| reached.iter().any(|it| !it[index]))
            || world.sphere_push_out(middle, CLEARANCE_M).is_some()
    })
}
