//! How floors are laid out.

use std::collections::BTreeSet;

use glam::{Vec3, Vec3Swizzles};

use super::*;
use crate::base::maths::FastMinMax;
use crate::sim::heist::Night;
use crate::sim::heist::dimensions::{DOOR_WIDTH_M, WALL_M};

/// An endless boat whose first five floors have from four to eight rooms.
fn endless() -> TestFiles {
    let floors: String = (4..=8)
        .map(|pick| floor_toml(&format!("pick = {pick}"), 50, 50 - 5 * pick))
        .collect();
    TestFiles {
        deck: format!("{DECK}pool = {}\n{floors}", kinds(12)),
        ..TestFiles::new(&tins(&[10, 20]), 0)
    }
}

fn layout(floor: &Floor) -> String {
    let kinds: Vec<_> = floor
        .rooms
        .iter()
        .map(|room| (&room.kind.id, room.bounds))
        .collect();
    format!("{kinds:?} {:?}", floor.doors)
}

fn every_size() -> impl Iterator<Item = Floor> {
    let files = endless();
    let mut assets = AssetCache::default();
    let def = files.def();
    (0..100).map(move |seed| {
        let plan = def.floor_plan(seed % 5, seed as u64).unwrap();
        assets.load_all(&files, &plan).unwrap();
        Floor::generate(&assets, &plan).unwrap()
    })
}

#[test]
fn a_submarine_is_laid_out_alike_on_every_seed_while_its_nights_differ() {
    let files = TestFiles::new(&tins(&[10, 10, 10]), 10);
    let floors: Vec<_> = (0..30).map(|seed| files.floor(seed)).collect();
    assert_eq!(floors.iter().map(layout).collect::<BTreeSet<_>>().len(), 1);
    let marked: BTreeSet<_> = floors
        .iter()
        .map(|floor| Night::first(floor).marked_room)
        .collect();
    assert_eq!(marked.len(), 4);
}

#[test]
fn only_the_last_floor_has_the_strongbox_and_none_lies_below_it() {
    let mut files = TestFiles::new(&tins(&[10]), 10);
    files.deck += &floor_toml(&rooms(5), 10, 10);
    let goal = |depth| {
        let floor = files.generate(&files.def().floor_plan(depth, 0)?).unwrap();
        Some(floor.objects[floor.goal_object()].name.clone())
    };
    assert_eq!(
        [0, 1, 2].map(goal),
        [Some("hatch".into()), Some("strongbox".into()), None]
    );
}

#[test]
fn endless_floors_follow_from_the_seed_at_any_depth_and_grow_subtler() {
    let files = endless();
    let plan = |depth, seed| files.def().floor_plan(depth, seed).unwrap();
    assert_eq!(
        [0, 2, 4, 9999].map(|depth| plan(depth, 1).max_cost),
        [30, 20, 10, 10]
    );
    let deep = plan(9999, 1);
    assert_eq!((deep.name.as_str(), deep.prize), ("Deck 10000", None));
    assert_eq!(deep.rooms.iter().collect::<BTreeSet<_>>().len(), 8);
    let laid = |(depth, seed)| layout(&files.generate(&plan(depth, seed)).unwrap());
    assert_eq!(laid((7, 1)), laid((7, 1)));
    assert_eq!(BTreeSet::from([(7, 1), (8, 1), (7, 2)].map(laid)).len(), 3);
}

#[test]
fn every_floor_has_a_loop_on_each_side_and_its_doors_join_what_they_say() {
    for floor in every_size() {
        for side in [-1.0, 1.0] {
            assert!(
                floor
                    .doors
                    .iter()
                    .any(|door| door.rooms[0].is_some() && door.at.x * side > 0.0)
            );
        }
        for door in &floor.doors {
            assert_eq!(
                [-0.5, 0.5].map(|way_m| floor.room_at(door.at + door.across * way_m)),
                door.rooms
            );
        }
        for (id, room) in floor.rooms.with_ids() {
            let spot = room.to_world.transform_point3(Vec3::X * 2.5).xz();
            assert!(spot.distance(floor.passage_door(id).at) < 1e-4);
        }
    }
}

#[test]
fn walls_close_every_room_and_the_passage_but_for_their_doorways() {
    for floor in every_size().take(20) {
        for inside in floor
            .rooms
            .iter()
            .map(|room| room.bounds)
            .chain([floor.passage])
        {
            let corners = crate::sim::heist::Obb2::from(inside).corners(WALL_M / 2.0);
            for step in 0..400 {
                let point = corners[step / 100]
                    .lerp(corners[(step / 100 + 1) % 4], (step % 100) as f32 / 100.0);
                let door_m = floor
                    .doors
                    .iter()
                    .map(|door| door.at.distance(point))
                    .fold(9.0, f32::at_most);
                let is_wall = floor.walls.iter().any(|wall| wall.contains(point));
                let beyond_m = door_m - DOOR_WIDTH_M / 2.0;
                assert!(
                    beyond_m.abs() < 1e-3 || is_wall == (beyond_m > 0.0),
                    "{point}"
                );
            }
        }
    }
}

#[test]
fn a_room_can_make_any_solid_thing_a_hiding_place_or_stop_one_from_being_one() {
    let hides = |prop: &str, key: &str| {
        let objects = tins(&[10]) + &object("thing", prop, [-1.5, 0.0, 1.5]) + key;
        let files = TestFiles::new(&objects, 60);
        let floor = files.generate(&files.def().floor_plan(0, 1).unwrap());
        floor.map(|it| {
            crate::sim::heist::NavMap::new(&it, it.day_layout())
                .hiding_places
                .len()
        })
    };
    for (prop, key, count) in [
        ("crate", "", 0),
        ("crate", "hides = true", 4),
        ("locker", "", 4),
        ("locker", "hides = false", 0),
    ] {
        assert_eq!(hides(prop, key).unwrap(), count, "{prop}, {key}");
    }
    let refusal = hides("tin", "hides = true").unwrap_err().to_string();
    assert!(refusal.contains("`hides` needs a prop that is `solid`"));
}
