//! Finds furniture that blocks a kind of room: at a door spot, between two, or before a hiding place.

use glam::Vec2;

use super::dimensions::{ALCOVE_M, BAY_M, PASSAGE_HALF_M, ROOM_HALF_M, WALL_M};
use super::nav_map::{CLEARANCE_M, spots_in};
use super::visibility_graph::{THRESHOLD_M, VisibilityGraph};
use super::{Aabb2, Obb2, PropPlacement, RoomKind};

/// Half the width of the path that must join a room's door spots.
const PATH_HALF_WIDTH_M: f32 = 0.5;
/// How deep a door spot is, and how wide, less a hair so that furniture may stand at its very edge.
const DOOR_SPOT_M: Vec2 = Vec2::new(1.09, 1.49);

/// A place where a door may be: its outward direction, and its name in diagnostics.
type DoorSpot = (Vec2, &'static str);
const ROOM_SPOTS: [DoorSpot; 3] = [(Vec2::X, "+x"), (Vec2::NEG_Y, "-z"), (Vec2::Y, "+z")];
const BAY_SPOTS: [DoorSpot; 2] = [(Vec2::X, "+x"), (Vec2::NEG_X, "-x")];

/// Something in the way.
pub(super) struct Obstruction {
    /// The index of the furniture to blame, if a single one is at fault.
    pub object: Option<usize>,
    pub cause: String,
}

/// Where the player stands on entering a room by each of its door spots.
pub(super) fn thresholds() -> [Vec2; 3] {
    ROOM_SPOTS.map(|(out, _)| threshold(out, ROOM_HALF_M))
}

fn threshold(out: Vec2, half: Vec2) -> Vec2 {
    out * (half + WALL_M / 2.0 - THRESHOLD_M)
}

/// A grid of the points that the player can walk to, with the objects placed as given.
pub fn room_standing_spots(kind: &RoomKind, placed: &[PropPlacement]) -> Vec<Vec2> {
    let mut graph = VisibilityGraph::default();
    let inside = Aabb2::around(Vec2::ZERO, ROOM_HALF_M);
    let solids = kind.footprints(placed).map(|(_, solid)| solid).collect();
    let region = graph.add_region(inside, solids, &thresholds(), CLEARANCE_M);
    graph.flood_from(0);
    spots_in(&region)
        .filter(|&it| graph.reaches(&region, it))
        .collect()
}

/// Finds what blocks a room when it has the differences whose bits are set in `taken`.
pub(super) fn find_obstruction(kind: &RoomKind, taken: u64) -> Option<Obstruction> {
    let placed = kind.placements(taken);
    let solids: Vec<_> = kind.footprints(&placed).collect();
    let name = |object: usize| &kind.furniture[object].name;
    let (spots, half) = if kind.is_passage {
        (&BAY_SPOTS[..], Vec2::new(PASSAGE_HALF_M, BAY_M / 2.0))
    } else {
        (&ROOM_SPOTS[..], ROOM_HALF_M)
    };
    for &(out, side) in spots {
        let spot = Obb2::new(out * (half - DOOR_SPOT_M.x / 2.0), out, DOOR_SPOT_M / 2.0);
        if let Some(&(object, _)) = solids.iter().find(|(_, solid)| solid.overlaps(&spot)) {
            let cause = format!("`{}` blocks the door spot at {side}", name(object));
            return Some(Obstruction {
                object: Some(object),
                cause,
            });
        }
    }

    let mut goals: Vec<_> = spots
        .iter()
        .map(|&(out, side)| (threshold(out, half), side))
        .collect();
    let mut obbs: Vec<_> = solids.iter().map(|&(_, solid)| solid).collect();
    let mut inside = Aabb2::around(Vec2::ZERO, half);
    if kind.is_passage {
        // The path must lead on through the next bay, and out at both ends.
        let next = |obb: &Obb2| Obb2::new(obb.centre + Vec2::Y * BAY_M, obb.axis, obb.half_size);
        obbs.extend(solids.iter().map(|(_, solid)| next(solid)));
        inside.min.y -= ALCOVE_M;
        inside.max.y += BAY_M + ALCOVE_M;
        goals.push((Vec2::Y * (inside.min.y + THRESHOLD_M), "-z"));
        goals.push((Vec2::Y * (inside.max.y - THRESHOLD_M), "+z"));
    }
    let mut graph = VisibilityGraph::default();
    let places: Vec<_> = goals.iter().map(|goal| goal.0).collect();
    let region = graph.add_region(inside, obbs, &places, PATH_HALF_WIDTH_M);
    graph.flood_from(0);
    if let Some(goal) = (1..goals.len()).find(|&goal| !graph.is_reached(goal)) {
        let wide_m = 2.0 * PATH_HALF_WIDTH_M;
        let side = goals[goal].1;
        let cause = format!("no way {wide_m} m wide leads from the door spot at +x to {side}");
        return Some(Obstruction {
            object: None,
            cause,
        });
    }
    let shut = solids.iter().map(|it| it.0).find(|&object| {
        let prop = &kind.furniture[object].prop;
        kind.furniture[object].hides
            && graph
                .hiding_entry(&region, prop, &placed[object].to_world)
                .is_none()
    })?;
    let cause = format!("nobody can get to `{}` to hide", name(shut));
    Some(Obstruction {
        object: Some(shut),
        cause,
    })
}
