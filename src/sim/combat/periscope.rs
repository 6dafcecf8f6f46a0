//! What keeps a periscope from the air: a hull, ice, a pier or a roof overhead.

use glam::Vec3;

use super::id::SubId;
use super::ship::ShipKind;
use super::vessels::Vessels;
use crate::sim::sea::World;

/// The periscope comes down this far from a ship's side, before the view is inside a flared bow.
const SHIP_CLEARANCE_M: f32 = 5.0;
/// A sinking ship's funnel and bridge are under water from this depth.
const SHIP_GONE_M: f32 = 14.0;
const CLEARANCE_M: f32 = 0.8;

/// Whether something lies where a boat's periscope would break the surface.
#[inline(never)]
pub(super) fn is_covered(id: SubId, vessels: Vessels, world: &World) -> bool {
    let position = vessels.subs[id].boat.position;
    let at_height = |y: f32| Vec3::new(position.x, y, position.z);
    let is_under_a_ship = vessels.ships.iter().any(|ship| {
        ship.kind != ShipKind::Relay
            && ship.position.y > -SHIP_GONE_M
            && ship.capsule().distance(at_height(ship.position.y)) < SHIP_CLEARANCE_M
    });
    let is_under_a_boat = (vessels.subs.with_ids())
        .any(|(other, sub)| other != id && sub.is_within(at_height(0.0), CLEARANCE_M));
    world.roof.is_some()
        || is_under_a_ship
        || is_under_a_boat
        || world.sphere_push_out(at_height(0.0), CLEARANCE_M).is_some()
}
