//! Moves a mission to another map, so that one file makes a different mission on every seed.
//!
//! The mission is written along a line that runs east. That line is laid through the new map's
//! [`OpenWater`] as a [`Course`]: straight if there is room, and otherwise winding. Each place keeps
//! its distance along the line, and as much of its distance to the side as rock allows.

mod course;
mod water;

use glam::{Vec2, Vec3};

use super::script::{MapPoint, MissionScript, PlaceUse};
use crate::base::assets::BoundedF32;
use crate::base::maths::{FastMinMax, Rng, bearing_of};
use crate::sim::bots::NavGrid;
use crate::sim::sea::World;
use course::Course;
use water::OpenWater;

/// How far south the line is, in the mission's own file.
const LINE_SOUTH_M: f32 = 300.0;
/// Boats and stations start at least this far apart.
const SPACING_M: f32 = 14.0;
/// A place that is taken is tried again this far along the course, each way in turn.
const SLIDES_M: [f32; 11] = [
    0.0, 15.0, -15.0, 30.0, -30.0, 45.0, -45.0, 60.0, -60.0, 75.0, -75.0,
];
/// Then it is tried at these shares of its distance to the side.
const SIDE_SHARES: [f32; 4] = [1.0, -1.0, 0.4, 0.0];
/// Over a shoal, a height above the seabed comes no nearer to the surface than this.
const SHALLOWEST_M: f32 = -9.0;
/// A metre that a course lacks in length is as bad as this many lost to the side.
const SHORTNESS_WEIGHT: f32 = 6.0;

/// Moves every place of a script into a world's open water. Fails if the world has none.
pub fn transplant(
    script: &mut MissionScript,
    world: &World,
    nav_grid: &NavGrid,
    seed: u64,
) -> Result<(), &'static str> {
    let rng = &mut Rng::new(seed, "transplant");
    let has_ships = (script.places_mut()).any(|(usage, _)| usage == PlaceUse::Surface);
    let water = OpenWater::flood(world, nav_grid, has_ships, rng);

    let spots = Vec::from_iter(script.places_mut().map(|(_, point)| point.xz()));
    let west_m = (spots.iter()).fold(f32::MAX, |west, spot| west.at_most(spot.x));
    let side = [1.0, -1.0][rng.below(2)];
    let offset = |spot: &Vec2| Vec2::new(spot.x - west_m, (spot.y - LINE_SOUTH_M) * side);
    let offsets = Vec::from_iter(spots.iter().map(offset));
    let length_m = (offsets.iter()).fold(1.0, |length: f32, offset| length.at_least(offset.x));
    let misfit = |course: &Course| {
        let lost_m = |offset: &Vec2| offset.y.abs() - course.spot(*offset, &water).1;
        offsets.iter().map(lost_m).sum::<f32>() + course.shortfall_m() * SHORTNESS_WEIGHT
    };
    let course = (Course::candidates(&water, length_m, rng).into_iter())
        .min_by_key(|course| misfit(course) as u32)
        .ok_or("its map has no open water")?;

    let ahead = course.direction(offsets[0].x);
    let turn_deg = bearing_of(Vec3::new(ahead.x, 0.0, ahead.y)).to_degrees();
    script.bearing_deg = BoundedF32(turn_deg + (*script.bearing_deg - 90.0) * side);
    let mut taken: Vec<Vec2> = Vec::new();
    for ((usage, point), offset) in script.places_mut().zip(offsets.iter().copied()) {
        let needs_room = matches!(usage, PlaceUse::Boat | PlaceUse::Seabed);
        let suits = |spot: &Vec2| {
            let is_free = taken.iter().all(|it| it.distance(*spot) >= SPACING_M);
            (is_free || !needs_room) && (usage != PlaceUse::Seabed || has_footing(world, *spot))
        };
        let tries = SIDE_SHARES.into_iter().flat_map(|share| {
            SLIDES_M.map(|slide_m| Vec2::new(offset.x + slide_m, offset.y * share))
        });
        let spot_at = |offset| course.spot(offset, &water).0;
        let spot = (tries.map(spot_at).find(suits)).unwrap_or_else(|| spot_at(offset));
        taken.extend(needs_room.then_some(spot));
        *point = point.with_xz(spot);
        if usage != PlaceUse::Surface {
            let mut height_m = point.position(world).y;
            if point.follows_seabed() {
                height_m = height_m.at_most(SHALLOWEST_M);
            }
            *point = MapPoint::of(water.nearest_point(spot, height_m));
        }
    }
    Ok(())
}

/// Whether a station can stand on the seabed at a spot, clear of rock and of steep ground.
fn has_footing(world: &World, spot: Vec2) -> bool {
    let middle = Vec3::new(spot.x, world.seabed.height(spot.x, spot.y) + 4.0, spot.y);
    world.sphere_push_out(middle, 3.0).is_none()
}
