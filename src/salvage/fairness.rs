//! The rules that keep every puzzle fair, for a room as it is written and for a night as it is drawn.

use glam::Vec2;

use super::measures::{ROOM_HALF_M, WALL_M};
use super::ways::{THRESHOLD_M, Ways};
use super::{Bounds, RoomKind, Slab};

/// Half the width of the way that must join a room's door spots.
const WAY_M: f32 = 0.5;
/// How deep a door spot is, and how wide, less a hair so that furniture may stand at its very edge.
const SPOT_M: Vec2 = Vec2::new(1.09, 1.49);
/// The way out through each of a room's door spots.
const DOOR_SPOTS: [(Vec2, &str); 3] = [(Vec2::X, "+x"), (Vec2::NEG_Y, "-z"), (Vec2::Y, "+z")];

/// What is in the way in a room with the differences in `taken`, and the object to blame if one is.
pub(super) fn obstruction(kind: &RoomKind, taken: u64) -> Option<(Option<usize>, String)> {
    let placed = kind.arrange(taken);
    let solids: Vec<_> = kind.footprints(&placed).collect();
    let name = |object: usize| &kind.furniture[object].name;
    for (out, side) in DOOR_SPOTS {
        let spot = Slab::new(out * (ROOM_HALF_M - SPOT_M.x / 2.0), out, SPOT_M / 2.0);
        if let Some(&(object, _)) = solids.iter().find(|(_, solid)| solid.overlaps(&spot)) {
            return Some((
                Some(object),
                format!("`{}` blocks the door spot at {side}", name(object)),
            ));
        }
    }
    let thresholds = DOOR_SPOTS.map(|(out, _)| out * (ROOM_HALF_M + WALL_M / 2.0 - THRESHOLD_M));
    let (mut ways, inside) = (Ways::default(), Bounds::about(Vec2::ZERO, ROOM_HALF_M));
    let space = ways.add(
        inside,
        solids.iter().map(|it| it.1).collect(),
        &thresholds,
        WAY_M,
    );
    ways.start_at(0);
    if let Some(spot) = (1..DOOR_SPOTS.len()).find(|&spot| !ways.is_reached(spot)) {
        let (wide_m, side) = (2.0 * WAY_M, DOOR_SPOTS[spot].1);
        return Some((
            None,
            format!("no way {wide_m} m wide joins the door spots at +x and {side}"),
        ));
    }
    let shut = solids.iter().map(|it| it.0).find(|&object| {
        let prop = &kind.furniture[object].prop;
        prop.hides && ways.entry(&space, prop, &placed[object].to_world).is_none()
    })?;
    Some((
        Some(shut),
        format!("nobody can get to `{}` to hide", name(shut)),
    ))
}
