//! The budget, each effect, and the validation of nights.

use std::collections::BTreeSet;

use glam::{Affine3A, Vec3};

use super::*;
use crate::sim::heist::fairness::validate_night;
use crate::sim::heist::{FloorReport, Night, PropPlacement};

/// Many nights in a row on one floor.
fn nights(floor: &Floor) -> impl Iterator<Item = Night> {
    std::iter::successors(Some(Night::first(floor)), |night| Some(night.next(floor))).take(200)
}

/// Every set of costs that a room is seen to buy.
fn purchases(objects: &str, budget: u32) -> Vec<Vec<u32>> {
    let costs = |night: Night| night.changes.iter().map(|change| change.cost).collect();
    let sets: BTreeSet<_> = nights(&TestFiles::new(objects, budget).floor(0))
        .map(costs)
        .collect();
    sets.into_iter().collect()
}

/// How a room's objects stand at night in its own frame, when it can afford one difference.
fn outcome(objects: &str) -> Vec<PropPlacement> {
    let floor = TestFiles::new(objects, 10).floor(0);
    let night = Night::first(&floor);
    let room = &floor.rooms[night.marked_room];
    let local = |it: &PropPlacement| PropPlacement {
        to_world: room.to_world.inverse() * it.to_world,
        ..*it
    };
    room.objects()
        .map(|object| local(&night.layout.objects[object]))
        .collect()
}

#[track_caller]
fn assert_takes(placed: PropPlacement, from: Vec3, to: [f32; 3]) {
    let point = placed.to_world.transform_point3(from);
    assert!(point.abs_diff_eq(to.into(), 1e-4), "{point}");
}

/// A crate that faces -x with a tin on its front edge, and a difference of the crate's.
fn crate_and_tin(effects: &str) -> String {
    object("crate", "crate", [-1.0, 0.0, 0.0])
        + "turn = [0, 90, 0]\n"
        + &difference(10, effects)
        + &object("tin", "tin", [0.0, 0.6, -0.2])
        + "on = \"crate\"\n"
}

#[test]
fn a_room_spends_its_budget_until_it_can_afford_no_more() {
    assert_eq!(
        purchases(&tins(&[10, 15, 25, 30]), 40),
        [[10, 15], [10, 25], [10, 30], [15, 25]]
    );
    assert_eq!(purchases(&tins(&[10, 15, 25]), 50), [[10, 15, 25]]);
}

#[test]
fn nothing_costlier_than_a_floor_allows_is_bought_however_large_the_budget() {
    assert_eq!(purchases(&tins(&[10, 40, 41]), 500), [[10, 40]]);
}

#[test]
fn a_floor_with_a_room_that_could_buy_nothing_is_refused() {
    let files = TestFiles::new(&tins(&[30]), 20);
    let diagnostic = files
        .generate(&files.def().floor_plan(0, 0).unwrap())
        .unwrap_err()
        .to_string();
    assert!(
        diagnostic.ends_with("has no difference that costs 20 or less"),
        "{diagnostic}"
    );
}

#[test]
fn an_offset_moves_an_object_and_what_is_on_it() {
    let placed = outcome(&crate_and_tin("{ offset = [0, 0, 1] }"));
    assert_takes(placed[0], Vec3::ZERO, [-1.0, 0.0, 1.0]);
    assert_takes(placed[1], Vec3::ZERO, [-1.2, 0.6, 1.0]);
}

#[test]
fn a_rotation_turns_an_object_about_its_own_axes() {
    let placed = outcome(&crate_and_tin("{ rotate = [0, 90, 0] }"));
    assert_takes(placed[1], Vec3::ZERO, [-1.0, 0.6, 0.2]);
    let placed = outcome(&crate_and_tin("{ rotate = [0, 0, 90] }"));
    assert_takes(placed[0], Vec3::Y, [-1.0, 0.0, 1.0]);
}

#[test]
fn a_scale_stretches_an_object_along_its_own_axes() {
    let placed = outcome(&crate_and_tin("{ scale = [1, 2, 3] }"));
    assert_takes(placed[0], Vec3::ONE, [2.0, 2.0, -1.0]);
    assert_takes(placed[1], Vec3::ZERO, [-1.6, 1.2, 0.0]);
}

#[test]
fn disabling_an_object_takes_away_what_is_on_it() {
    let placed = outcome(&crate_and_tin("{ disable = \"self\" }"));
    assert!(!placed[0].enabled && !placed[1].enabled);
}

#[test]
fn an_effect_on_another_object_leaves_its_owner_be() {
    let placed = outcome(&crate_and_tin("{ offset = [0, 0, 0.4], on = \"tin\" }"));
    assert_takes(placed[0], Vec3::ZERO, [-1.0, 0.0, 0.0]);
    assert_takes(placed[1], Vec3::ZERO, [-0.8, 0.6, 0.0]);
}

fn porthole() -> String {
    object("porthole", "tin", [-2.3, 1.3, 0.0])
        + &difference(
            10,
            r#"{ enable = "cover" }, { disable = "shaft" }, { offset = [0, 0.1, 0] }"#,
        )
        + &object("cover", "tin", [-2.2, 1.3, 0.0])
        + "enabled = false\n"
        + &object("shaft", "shaft", [-1.5, 0.0, 0.0])
}

#[test]
fn a_portholes_difference_enables_its_cover_and_disables_its_shaft_together() {
    let enabled: Vec<_> = outcome(&porthole()).iter().map(|it| it.enabled).collect();
    assert_eq!(enabled, [true, true, false]);
}

#[test]
fn differences_that_could_undo_or_hide_each_other_are_never_both_taken() {
    let gone = difference(20, r#"{ disable = "self" }"#);
    let tin = object("a", "tin", [-2.2, 1.0, 0.0]) + &gone;
    let other = |prop, by| object("b", prop, [-1.8, 0.0, 2.0]) + &difference(10, by);
    for objects in [
        // The same object, there and back.
        object("a", "tin", [0.0; 3])
            + &difference(10, "{ offset = [1, 0, 0] }")
            + &difference(20, "{ offset = [-1, 0, 0] }"),
        // What one takes away, the other would have moved.
        crate_and_tin("{ disable = \"self\" }") + &difference(20, "{ offset = [0, 0, 0.3] }"),
        // One goes, and its twin takes its place.
        tin.clone() + &other("tin", "{ offset = [-0.4, 1, -2] }"),
        // One goes, behind something that has come.
        tin.clone() + &other("locker", "{ offset = [0.15, 0, -2] }"),
    ] {
        assert_eq!(purchases(&objects, 100), [[10], [20]], "{objects}");
    }
    assert_eq!(
        purchases(&(tin + &other("locker", "{ offset = [0, 0, -0.5] }")), 100),
        [[20, 10]]
    );
}

#[test]
fn differences_that_block_a_way_only_together_are_never_both_taken() {
    let half = |name, x, cost| {
        object(name, "crate", [x, 0.0, 1.2])
            + "enabled = false\nscale = [3.4, 1, 1]\n"
            + &difference(cost, r#"{ enable = "self" }"#)
    };
    assert_eq!(
        purchases(&(half("a", -1.3, 10) + &half("b", 1.3, 20)), 100),
        [[10], [20]]
    );
}

#[test]
fn being_caught_marks_another_room_and_any_other_may_be_it() {
    let floor = TestFiles::new(&tins(&[10]), 10).floor(0);
    let marked: Vec<_> = nights(&floor).map(|night| night.marked_room).collect();
    let steps: BTreeSet<_> = marked.windows(2).collect();
    assert!(steps.iter().all(|step| step[0] != step[1]));
    assert_eq!(steps.len(), 4 * 3);
}

#[test]
fn validation_finds_each_kind_of_unfair_night() {
    let objects = tins(&[10])
        + &object("locker", "locker", [-2.1, 0.0, 2.5])
        + &object("crate", "crate", [0.0; 3]);
    let floor = TestFiles::new(&objects, 10).floor(0);
    let fair = Night::first(&floor);
    assert_eq!(validate_night(&floor, &fair), Ok(()));
    let room = &floor.rooms[fair.marked_room];
    let result = |spoil: &dyn Fn(&mut Night)| {
        let mut night = fair.clone();
        spoil(&mut night);
        validate_night(&floor, &night).unwrap_err()
    };
    let with_crate = |at: [f32; 3], scale: f32| {
        let there =
            Affine3A::from_translation(at.into()) * Affine3A::from_scale(Vec3::splat(scale));
        result(&|night| night.layout.objects[room.object(2)].to_world = room.to_world * there)
    };
    assert!(
        result(&|night| night.layout = floor.day_layout().clone())
            .starts_with("nothing has changed")
    );
    assert!(result(&|night| night.marked_room.0 ^= 1).ends_with("outside the marked room"));
    assert!(result(&|night| night.changes[0].cost = 11).ends_with("can't afford"));
    assert!(with_crate([2.0, 0.0, 0.0], 1.0).ends_with("is blocked"));
    assert_eq!(
        with_crate([-1.7, 0.0, 2.1], 2.0),
        "nobody can get to `locker` to hide"
    );
}

#[test]
fn the_report_gives_each_floors_first_night_as_its_rooms_file_has_it() {
    let files = TestFiles::new(&porthole(), 15);
    let report = FloorReport::all(&files.def(), 7, &mut AssetCache::default(), &files).unwrap();
    let room = Night::first(&files.floor(7)).marked_room.0;
    let effects = serde_json::json!([{ "enable": "cover" }, { "disable": "shaft" }, { "offset": [0.0, 0.1, 0.0], "on": "porthole" }]);
    let change =
        serde_json::json!({ "room": room, "object": "porthole", "cost": 10, "effects": effects });
    let floor =
        serde_json::json!({ "rooms": 4, "marked_room": room, "budget": 15, "changes": [change] });
    assert_eq!(serde_json::json!(report), serde_json::json!([floor]));
}
