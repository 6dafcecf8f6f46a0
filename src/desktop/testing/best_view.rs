//! Finds the place from which a difference in one of the Salvager's rooms shows best.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::difference;
use super::interior_rig::{InteriorRig, InteriorShot};
use crate::gpu::pica::Screenshot;
use crate::sim::heist::{Floor, NavMap, RoomId};

/// The fewest pixels that a change may alter.
pub const MIN_PIXELS: usize = 40;
/// A pixel counts only if its red, green and blue move this far between them, which is more than
/// one step of the palette.
const MIN_COLOUR_CHANGE: u32 = 24;
/// A change must be visible from at least this far away.
const MIN_VIEW_DISTANCE_M: f32 = 1.0;
/// The most places that a change is looked at from.
const TRIES: usize = 12;

fn altered(before: &Screenshot, after: &Screenshot) -> usize {
    let pairs = before.rgb.as_chunks().0.iter().zip(after.rgb.as_chunks().0);
    pairs
        .filter(|(a, b)| a != b && difference(**a, **b) >= MIN_COLOUR_CHANGE)
        .count()
}

/// Searches for a view in which a difference of the first room alters enough pixels. Returns the
/// count of altered pixels and the first such view, or else the best one. The floor must have been
/// built by night.
pub fn best_view(rig: &mut InteriorRig, floor: &Floor, index: usize) -> (usize, InteriorShot) {
    let (before, after) = (floor.day_layout(), floor.layout_with(RoomId(0), 1 << index));
    let changed = floor.rooms[RoomId(0)]
        .objects()
        .filter(|&it| before.objects[it].differs_from(&after.objects[it]));
    let middles = changed.map(|object| {
        let placed = [after.objects[object], before.objects[object]]
            .into_iter()
            .find(|it| it.enabled);
        placed
            .unwrap()
            .to_world
            .transform_point3(floor.objects[object].prop.bounds.centre())
    });
    let middles: Vec<Vec3> = middles.collect();
    let nav = NavMap::new(floor, &after);
    let mut tried: Vec<Vec2> = Vec::new();
    let mut best = (0, InteriorShot::default());
    for &target in middles.iter().cycle().take(TRIES) {
        let spots = nav.standing_spots(Some(RoomId(0))).filter(|spot| {
            spot.distance(target.xz()) >= MIN_VIEW_DISTANCE_M
                && tried.iter().all(|it| it.distance(*spot) > 0.6)
        });
        let Some(spot) = spots.min_by_key(|spot| (spot.distance(target.xz()) * 100.0) as i32)
        else {
            break;
        };
        tried.push(spot);
        let shot = InteriorShot::new(spot, target);
        let count = altered(
            &rig.render(floor, before, &shot),
            &rig.render(floor, &after, &shot),
        );
        if count >= best.0 {
            best = (count, shot);
        }
        if count >= MIN_PIXELS {
            break;
        }
    }
    best
}
