//! Sliding, seeing and finding the way.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::*;
use crate::base::maths::{Rng, unit_vector};
use crate::sim::heist::dimensions::BODY_M;
use crate::sim::heist::{NavMap, Obb2};

/// A floor whose rooms have a slanting crate in the middle, a locker, and a corner that is fenced off.
fn furnished() -> (Floor, NavMap) {
    let objects = tins(&[10])
        + &object("middle", "crate", [0.0; 3])
        + "turn = [0, 45, 0]\n"
        + &object("locker", "locker", [-1.6, 0.0, -1.2])
        + &object("fence", "crate", [-1.8, 0.0, 1.3])
        + "scale = [2, 1, 1]\n"
        + &object("gate", "crate", [-1.1, 0.0, 2.2])
        + "scale = [0.5, 1, 2]\n";
    let floor = TestFiles::new(&objects, 10).floor(0);
    let nav = NavMap::new(&floor, floor.day_layout());
    (floor, nav)
}

/// A point of the first room, from its own frame.
fn within(floor: &Floor, x: f32, z: f32) -> Vec2 {
    floor.rooms[RoomId(0)]
        .to_world
        .transform_point3(Vec3::new(x, 0.0, z))
        .xz()
}

/// Every wall and footprint, found without the nav map's help.
fn obstacles(floor: &Floor) -> Vec<Obb2> {
    let objects = floor.objects.iter().zip(&floor.day_layout().objects);
    let there = objects.filter(|(object, placed)| placed.enabled && object.prop.id != "doorframe");
    let solids = there.filter_map(|(object, placed)| object.prop.footprint(&placed.to_world));
    solids
        .chain(floor.walls.iter().map(|&wall| wall.into()))
        .collect()
}

/// Walks at random from the ladder, and from there follows a route to a standing spot, many times
/// over.
pub fn wander_and_return(floor: &Floor, rounds: usize) {
    let nav = NavMap::new(floor, floor.day_layout());
    let obstacles = obstacles(floor);
    let rooms = floor.rooms.ids().map(Some).chain([None]);
    let mut spots: Vec<_> = rooms.flat_map(|room| nav.standing_spots(room)).collect();
    spots.extend(floor.doors.iter().flat_map(|door| [door.at; 8]));
    let mut at = floor.ladder;
    let mut rng = Rng::new(1, "blunders");
    for _ in 0..rounds {
        let step = unit_vector(rng.between(0.0, 6.3)) * rng.between(0.02, 0.3);
        for _ in 0..rng.below(20) {
            at = nav.slide(at, step);
            assert!(
                !obstacles
                    .iter()
                    .any(|it| it.overlaps_circle(at, BODY_M - 0.02)),
                "inside something at {at}"
            );
        }
        let goal = spots[rng.below(spots.len())];
        let route = nav
            .route(at, goal)
            .unwrap_or_else(|| panic!("no way from {at} to {goal}"));
        for corner in route {
            assert!(
                !obstacles
                    .iter()
                    .any(|it| it.blocks_swept_circle(at, corner, BODY_M - 0.02)),
                "{at} to {corner}"
            );
            at = nav.slide(at, corner - at);
        }
        assert!(at.distance(goal) < 0.05, "stuck at {at}, short of {goal}");
    }
}

#[test]
fn nobody_walks_into_anything_and_every_route_can_be_walked() {
    wander_and_return(&furnished().0, 1000);
}

#[test]
fn a_body_slides_along_a_wall_and_no_step_is_long_enough_to_pass_through() {
    let (floor, nav) = furnished();
    let slid = nav.slide(Vec2::new(0.0, -0.5), Vec2::new(30.0, -1.0));
    assert!(
        slid.abs_diff_eq(Vec2::new(floor.passage.max.x - BODY_M, -1.5), 1e-3),
        "{slid}"
    );
}

#[test]
fn walls_and_tall_things_block_sight_and_doorways_and_low_things_do_not() {
    let (floor, nav) = furnished();
    let sees = |a: [f32; 2], b: [f32; 2]| {
        nav.has_line_of_sight(within(&floor, a[0], a[1]), within(&floor, b[0], b[1]))
    };
    assert!(sees([-1.5, 0.0], [3.5, 0.0]));
    assert!(!sees([1.5, 1.5], [3.5, 1.5]));
    assert!(!sees([-1.6, 0.0], [-1.6, -2.3]));
}

#[test]
fn a_route_takes_the_door_between_two_rooms_where_that_is_shorter() {
    let (floor, nav) = furnished();
    let door = floor.doors.last().unwrap();
    let [from, to] =
        [-1.2, 1.2].map(|way_m| door.at + door.across * way_m - door.at.signum() * Vec2::X);
    assert_eq!(nav.route(from, to).unwrap().len(), 3);
}

#[test]
fn a_corner_that_is_fenced_off_has_no_route_and_no_standing_spot() {
    let (floor, nav) = furnished();
    let corner = within(&floor, -1.8, 2.25);
    assert!(nav.is_free(corner));
    assert_eq!(nav.route(floor.ladder, corner), None);
    assert!(
        nav.standing_spots(Some(RoomId(0)))
            .all(|spot| spot.distance(corner) > 0.8)
    );
}

#[test]
fn a_route_follows_through_a_gap_that_a_body_only_just_fits() {
    // A long crate cuts off a corner, but for 0.86 m between its end and the hull.
    let fence =
        object("fence", "crate", [-1.24, 0.0, 1.3]) + &object("gate", "crate", [-1.0, 0.0, 2.2]);
    let floor = TestFiles::new(&(fence + "scale = [0.5, 1, 2]\n" + &tins(&[10])), 10).floor(0);
    let nav = NavMap::new(&floor, floor.day_layout());
    let corner = within(&floor, -1.6, 2.3);
    let route = nav.route(floor.ladder, corner).unwrap();
    let end = route
        .iter()
        .fold(floor.ladder, |at, &next| nav.slide(at, next - at));
    assert!(end.distance(corner) < 0.05, "{route:?}");
}

#[test]
fn a_hiding_place_is_entered_from_its_front() {
    let (floor, nav) = furnished();
    assert_eq!(nav.hiding_places.len(), 4);
    assert!(
        nav.hiding_places[0]
            .entry
            .distance(within(&floor, -1.6, -1.97))
            < 1e-3
    );
}

#[test]
fn the_night_is_walked_as_it_is_and_not_as_it_was() {
    let objects = object("a", "crate", [0.0; 3]) + &difference(10, "{ offset = [-1.5, 0, 0] }");
    let floor = TestFiles::new(&objects, 10).floor(0);
    let nav = NavMap::new(&floor, &floor.layout_with(RoomId(0), 1));
    assert!(nav.is_free(within(&floor, 0.0, 0.0)) && !nav.is_free(within(&floor, -1.5, 0.0)));
}

#[test]
fn a_locker_that_is_tipped_over_covers_its_length() {
    let floor = TestFiles::new(
        &(object("a", "locker", [0.0; 3]) + "turn = [90, 0, 0]\n" + &tins(&[10])),
        10,
    )
    .floor(0);
    let footprint = obstacles(&floor)[0];
    assert!(footprint.centre.distance(within(&floor, 0.0, 1.0)) < 1e-4);
    assert!(footprint.half_size.abs_diff_eq(Vec2::new(0.3, 1.0), 1e-4));
}
