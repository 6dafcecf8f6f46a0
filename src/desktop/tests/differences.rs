//! Every difference in the content can be seen by night, which is proved by drawing it.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::studio::{DECKS, Shot, Studio, kinds_of_room, studio_for_content};
use crate::content::palette::Mood;
use crate::desktop::pica::Picture;
use crate::salvage::{Floor, Ground};

/// The fewest pixels that a change may alter.
const FEWEST_PIXELS: usize = 40;
/// A pixel counts only if its red, green and blue move this far between them, which is more than
/// one step of the palette.
const FAINTEST: u32 = 24;
/// A change is looked at from no nearer than this, so that it is not found only with the nose.
const ARM_M: f32 = 1.0;
/// The most places that it is looked at from.
const TRIES: usize = 12;

fn altered(before: &Picture, after: &Picture) -> usize {
    let pairs = before.rgb.as_chunks().0.iter().zip(after.rgb.as_chunks().0);
    pairs
        .filter(|(a, b)| a != b && super::difference(**a, **b) >= FAINTEST)
        .count()
}

/// The first view found in which a difference of the first room alters enough pixels, or failing
/// that the best, after its count. The floor must be built by night.
pub fn best_view(studio: &mut Studio, floor: &Floor, index: usize) -> (usize, Shot) {
    let (before, after) = (floor.dressing(), floor.dressing_with(0, 1 << index));
    let changed = (floor.rooms[0].objects.clone())
        .filter(|&it| before.objects[it].differs_from(&after.objects[it]));
    let middles = changed.map(|object| {
        let placed = [after.objects[object], before.objects[object]]
            .into_iter()
            .find(|it| it.enabled);
        placed
            .unwrap()
            .to_world
            .transform_point3(floor.objects[object].prop.extent.centre())
    });
    let middles: Vec<Vec3> = middles.collect();
    let ground = Ground::new(floor, &after);
    let mut tried: Vec<Vec2> = Vec::new();
    let mut best = (0, Shot::default());
    for &target in middles.iter().cycle().take(TRIES) {
        let spots = ground.standing_spots(Some(0)).filter(|spot| {
            spot.distance(target.xz()) >= ARM_M && tried.iter().all(|it| it.distance(*spot) > 0.6)
        });
        let Some(spot) = spots.min_by_key(|spot| (spot.distance(target.xz()) * 100.0) as i32)
        else {
            break;
        };
        tried.push(spot);
        let shot = Shot::new(spot, target);
        let count = altered(
            &studio.shoot(floor, before, &shot),
            &studio.shoot(floor, &after, &shot),
        );
        if count >= best.0 {
            best = (count, shot);
        }
        if count >= FEWEST_PIXELS {
            break;
        }
    }
    best
}

#[test]
fn every_difference_alters_forty_pixels_by_night_from_where_a_player_can_stand() {
    let (mut studio, mut faint) = (studio_for_content(DECKS[0]), Vec::new());
    for kind in kinds_of_room() {
        let floor = studio.lay_out_all(&kind);
        studio.build(&floor, Mood::Night);
        let room = &floor.rooms[0];
        assert!(
            !room.kind.differences.is_empty(),
            "nothing changes in {kind}"
        );
        for (index, difference) in room.kind.differences.iter().enumerate() {
            let (count, _) = best_view(&mut studio, &floor, index);
            let owner = &floor.objects[room.objects.start + difference.owner].name;
            let verdict = format!("{kind}: {owner}, cost {}: {count} pixels", difference.cost);
            println!("{verdict}");
            faint.extend((count < FEWEST_PIXELS).then_some(verdict));
        }
    }
    assert!(faint.is_empty(), "too faint:\n{}", faint.join("\n"));
}
