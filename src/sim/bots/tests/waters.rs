//! How darkness, a roof and a current change play, for boats and for their bots.

use super::*;
use crate::sim::combat::{SubId, has_line_of_sight, lamplight};
use crate::sim::sea::Controls;

const ENEMY: SubId = SubId(1);
/// Open water in the trench, with no light near the first 50 m to its east.
const IN_THE_DARK: Vec3 = Vec3::new(50.0, -80.0, 180.0);
const UNDER_THE_ROOF: Vec3 = Vec3::new(65.0, -30.0, 180.0);
/// In the town's north race, which runs east.
const IN_THE_RACE: Vec3 = Vec3::new(110.0, -24.0, 98.0);

/// A lone boat that faces east, and holds its controls.
fn adrift(map: &str, at: Vec3, controls: Controls) -> TestBattle {
    let mut sea = TestBattle::on_map(map);
    sea.add(Team::Blue, "dabchick", at);
    sea.battle.set_controls(PLAYER, controls);
    sea
}

#[test]
fn in_the_dark_a_boat_is_seen_by_its_lamps_in_a_beam_in_a_glow_or_close_by() {
    let mut sea = TestBattle::on_map("trench");
    // A boat that is loading has its lamps lit, and makes no noise.
    let mut is_found = |from: Vec3, offset: Vec3, are_lit: [bool; 2]| {
        sea.battle = Battle::new(&sea.world);
        sea.add(Team::Blue, "dabchick", from);
        sea.add(Team::Red, "dabchick", from + offset);
        for (id, is_lit) in [PLAYER, ENEMY].into_iter().zip(are_lit) {
            sea.battle.subs[id].reload_ticks[0] = u16::from(is_lit) * 600;
        }
        sea.run_until(1, |battle| !battle.contacts(Team::Blue).is_empty())
    };
    assert!(is_found(IN_THE_DARK, Vec3::X * 20.0, [false, false]));
    assert!(!is_found(IN_THE_DARK, Vec3::X * 40.0, [false, false]));
    assert!(is_found(IN_THE_DARK, Vec3::X * 40.0, [true, false]));
    assert!(!is_found(
        IN_THE_DARK + Vec3::X * 40.0,
        Vec3::X * -40.0,
        [true, false]
    ));
    assert!(!is_found(IN_THE_DARK, Vec3::X * 95.0, [true, false]));
    assert!(is_found(IN_THE_DARK, Vec3::X * 95.0, [false, true]));
    assert!(is_found(
        IN_THE_DARK.with_y(-20.0),
        Vec3::X * 40.0,
        [false, false]
    ));
    let by_a_lantern = Vec3::new(100.0, -104.0, 196.0);
    assert!(is_found(
        by_a_lantern - Vec3::X * 40.0,
        Vec3::X * 40.0,
        [false, false]
    ));
}

#[test]
fn lamps_are_out_at_half_speed_and_lit_at_full() {
    for (throttle, expected) in [(0.5, 0.0), (1.0, 1.0)] {
        let controls = Controls {
            throttle,
            ..Controls::default()
        };
        let mut sea = adrift("trench", IN_THE_DARK, controls);
        sea.run_until(8, |_| false);
        assert_eq!(lamplight(sea.own(), &sea.world), expected);
    }
}

#[test]
fn a_bot_climbs_for_air_from_the_floor_of_the_trench() {
    let mut sea = TestBattle::on_map("trench");
    let start = sea.crate_over(Vec2::splat(180.0));
    assert!(start.y < -115.0);
    sea.begin("dabchick", start, able(Order::Fight));
    sea.battle.subs[PLAYER].air_s = 0.0;
    assert!(!sea.run_until(30, |battle| battle.subs[PLAYER].air_s > 0.0));
    assert!(sea.run_until(60, |battle| battle.subs[PLAYER].air_s > 20.0));
}

#[test]
fn a_roof_stops_a_boat_a_torpedo_and_a_line_of_sight() {
    let rising = Controls {
        ballast: 1.0,
        ..Controls::default()
    };
    let mut sea = adrift("cavern", UNDER_THE_ROOF, rising);
    let roof_m = sea.world.ceiling_height(UNDER_THE_ROOF.x, UNDER_THE_ROOF.z);
    assert!(!has_line_of_sight(
        &sea.world,
        UNDER_THE_ROOF,
        UNDER_THE_ROOF.with_y(0.0)
    ));
    let shot =
        crate::sim::combat::Torpedo::launch(PLAYER, sea.own(), UNDER_THE_ROOF, Vec3::Y, None);
    sea.battle.torpedoes.push(shot);
    let mut highest_m = f32::MIN;
    assert!(sea.run_until(2, |battle| {
        highest_m = battle
            .torpedoes
            .first()
            .map_or(highest_m, |it| it.position.y);
        battle.torpedoes.is_empty()
    }));
    assert!((roof_m - 1.5..roof_m).contains(&highest_m));
    sea.run_until(15, |_| false);
    let at = sea.own().boat.position;
    let headroom_m = sea.world.ceiling_height(at.x, at.z) - at.y;
    assert!(at.y < -9.0 && (0.5..4.0).contains(&headroom_m), "{at}");
}

#[test]
fn under_a_roof_the_air_runs_out_and_then_the_hull_weakens_but_never_sinks() {
    let mut sea = adrift("cavern", UNDER_THE_ROOF, Controls::default());
    assert!(!sea.run_until(125, |battle| battle.subs[PLAYER].air_s == 0.0));
    assert_eq!(sea.own().health(), 1.0);
    sea.run_until(20, |_| false);
    assert!(sea.own().air_s == 0.0 && sea.own().health() < 0.95);
    sea.battle.subs[PLAYER].hull = 2.0;
    assert!(!sea.run_until(10, |battle| !battle.subs[PLAYER].is_afloat()));
}

#[test]
fn a_breathless_bot_fills_its_tanks_in_a_pocket_where_no_periscope_is_raised() {
    let mut sea = TestBattle::on_map("cavern");
    for (boat, x, z) in [
        ("dabchick", 65.0, 180.0),
        ("walrus", 80.0, 70.0),
        ("garfish", 270.0, 290.0),
    ] {
        let start = sea.world.midwater(Vec2::new(x, z));
        sea.begin(boat, start, able(Order::Fight));
        sea.battle.subs[PLAYER].air_s = 1.0;
        let is_full = |sub: &Sub| sub.air_s > sub.stats.air_s * 0.9;
        assert!(
            sea.run_until(50, |battle| is_full(&battle.subs[PLAYER])),
            "{boat}"
        );
        assert!(sea.battle.is_periscope_covered(PLAYER, &sea.world));
    }
}

#[test]
fn a_breathless_bot_fights_a_near_enemy_before_it_makes_for_a_pocket() {
    let mut sea = TestBattle::on_map("cavern");
    // The enemy is dead ahead, and the great pocket astern.
    let start = Vec3::new(215.0, -32.0, 180.0);
    sea.begin("dabchick", start, able(Order::Fight));
    sea.add(Team::Red, "walrus", start + Vec3::X * 60.0);
    sea.battle.subs[PLAYER].air_s = 0.5;
    assert!(sea.run_until(8, |battle| battle.subs[ENEMY].health() < 1.0));
    assert!(sea.run_until(90, |battle| !battle.subs[ENEMY].is_afloat()));
    assert!(sea.run_until(60, |battle| battle.subs[PLAYER].air_s > 10.0));
}

#[test]
fn a_current_carries_a_boat_in_silence_and_sets_a_torpedo_aside() {
    let mut sea = adrift("town", IN_THE_RACE, Controls::default());
    let shot = crate::sim::combat::Torpedo::launch(
        PLAYER,
        sea.own(),
        IN_THE_RACE - Vec3::Z * 8.0,
        Vec3::Z,
        None,
    );
    sea.battle.torpedoes.push(shot);
    (0..45).for_each(|_| sea.battle.step(&sea.world));
    assert!(sea.battle.torpedoes[0].position.x > IN_THE_RACE.x + 3.0);
    sea.run_until(20, |_| false);
    assert!(sea.own().boat.position.x > IN_THE_RACE.x + 95.0);
    assert_eq!((sea.own().noise(), sea.own().health()), (0.0, 1.0));
}

#[test]
fn a_clients_prediction_across_a_current_is_exact() {
    let controls = Controls {
        throttle: 0.8,
        rudder: 0.3,
        ..Controls::default()
    };
    let mut sea = adrift("town", IN_THE_RACE, controls);
    let mut predicted = sea.battle.clone();
    for _ in 0..600 {
        sea.battle.step(&sea.world);
        predicted.predict_movement(PLAYER, &sea.world);
        predicted.tick += 1;
    }
    assert_eq!(predicted.subs[PLAYER].boat, sea.own().boat);
}

#[test]
fn a_slow_bot_makes_its_way_up_a_race_and_across_one() {
    let mut sea = TestBattle::on_map("town");
    let start = IN_THE_RACE + Vec3::X * 130.0;
    for point in [Vec3::new(70.0, -14.0, 140.0), Vec3::new(250.0, -14.0, 50.0)] {
        sea.begin(
            "walrus",
            start,
            able(Order::GoTo {
                point,
                quietly: false,
            }),
        );
        assert!(sea.reaches(70, point), "at {}", sea.own().boat.position);
    }
}
