//! Finds the cells that show through the open doors, and where in the picture each does.

use arrayvec::ArrayVec;
use glam::Vec3Swizzles;

use super::InteriorView;
use super::cell::Cell;
use super::furniture::on_deck;
use super::portal::PortalBounds;
use crate::sim::heist::RoomId;
use crate::sim::heist::dimensions::{DOOR_HEIGHT_M, DOOR_WIDTH_M, HEADROOM_M, MAX_ROOMS, WALL_M};

/// The rooms, and a bay for each pair.
pub const MAX_CELLS: usize = MAX_ROOMS + MAX_ROOMS / 2;

/// The visible cells, nearest first, each with the part of the picture that it shows in.
pub fn visible_cells<'a>(
    cells: &'a [Cell],
    view: &InteriorView,
) -> ArrayVec<(&'a Cell, PortalBounds), MAX_CELLS> {
    let camera = view.camera;
    let portals = room_portals(view);
    let seen = cells.iter().filter_map(|cell| {
        let portal = portals[portal_index(cell.room)]?;
        let half = on_deck(cell.bounds.half_size() + WALL_M).with_y(HEADROOM_M / 2.0);
        let centre = on_deck(cell.bounds.centre()).with_y(half.y) - camera.position;
        portal.sees(camera, centre, half).then_some((cell, portal))
    });
    let mut seen: ArrayVec<_, MAX_CELLS> = seen.collect();
    seen.sort_unstable_by_key(|(cell, _)| (cell.gap_m(camera.position.xz()) * 100.0) as i32);
    seen
}

/// Where each room shows in the picture. The last entry is the passage.
type RoomPortals = [Option<PortalBounds>; MAX_ROOMS + 1];

fn portal_index(room: Option<RoomId>) -> usize {
    room.map_or(MAX_ROOMS, |room| room.0)
}

/// Follows the view through the doors that are open.
fn room_portals(view: &InteriorView) -> RoomPortals {
    let camera = view.camera;
    let floor = view.floor;
    let mut portals = [None; MAX_ROOMS + 1];

    portals[portal_index(floor.room_at(camera.position.xz()))] =
        Some(PortalBounds::full_view(camera));
    // A line of sight passes through each door away from the eye, so the nearer doors come first.
    let mut open: ArrayVec<_, { 2 * MAX_ROOMS }> = (floor.doors.iter().zip(view.doors))
        .filter_map(|(door, &open)| (open > 0.0).then_some(door))
        .collect();
    open.sort_unstable_by_key(|door| {
        (door.at.distance_squared(camera.position.xz()) * 100.0) as i32
    });
    for door in open {
        let offset = door.at - camera.position.xz();
        let [mut near, mut far] = door.rooms.map(portal_index);
        if offset.dot(door.across) < 0.0 {
            (near, far) = (far, near);
        }
        if portals[near].is_none() && offset.dot(door.across).abs() < 0.01 {
            (near, far) = (far, near);
        }
        let half = door.across.perp().abs() * DOOR_WIDTH_M / 2.0;
        let half = on_deck(half).with_y(DOOR_HEIGHT_M / 2.0);
        let centre = on_deck(door.at).with_y(half.y) - camera.position;
        if let Some(portal) =
            portals[near].and_then(|it: PortalBounds| it.narrowed_to(camera, centre, half))
        {
            portals[far] = Some(portal.union(portals[far]));
        }
    }
    portals
}
