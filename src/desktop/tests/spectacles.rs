//! What the player sees, with the HUD off, of the halocline, of fish round boats, and of kills.

use glam::{Vec2, Vec3};

use super::stage::{ENEMY, FRIEND, Stage};
use super::*;
use crate::base::maths::Capsule;
use crate::desktop::testing::shots::Prominence;
use crate::render::distance_m;
use crate::sim::combat::{DepthCharge, PLAYER, Target};

/// The pixels within `half` of a spot.
fn around(spot: Vec2, half: Vec2) -> impl Iterator<Item = (usize, usize)> {
    let [low, high] = [spot - half, spot + half]
        .map(|it| it.clamp(Vec2::ZERO, Vec2::new(400.0, 240.0)).as_usizevec2());
    (low.y..high.y).flat_map(move |y| (low.x..high.x).map(move |x| (x, y)))
}

/// The pixels within `half` of a spot that differ plainly between two pictures.
fn changed(pictures: [&Screenshot; 2], spot: Vec2, half: Vec2) -> Vec<Vec2> {
    let differs = |&(x, y): &(usize, usize)| {
        difference(pixel(pictures[0], x, y), pixel(pictures[1], x, y)) > 60
    };
    let pixels = around(spot, half).filter(differs);
    pixels.map(|(x, y)| Vec2::new(x as f32, y as f32)).collect()
}

/// The mean of red, green and blue over some rows, at the sides of the picture.
fn brightness(picture: &Screenshot, row: f32) -> u32 {
    let sides = [70.0, 330.0].map(|x| around(Vec2::new(x, row), Vec2::new(70.0, 15.0)));
    let levels = sides
        .into_iter()
        .flatten()
        .map(|(x, y)| difference(pixel(picture, x, y), [0; 3]));
    levels.sum::<u32>() / (2 * 140 * 30 * 3)
}

fn assert_the_layer_is_a_floor_or_a_ceiling(map: &str, spot: [f32; 2]) {
    let level_m = World::load(&RepoStorage, map)
        .unwrap()
        .halocline_y()
        .unwrap();
    // So near to it that the chase camera is above its true height both times.
    let mut stage = Stage::new(map, Vec3::new(spot[0], level_m + 1.0, spot[1]), 0);
    let above = stage.picture();
    stage.place(PLAYER, Vec3::NEG_Y * 2.0).boat.bearing_rad = 0.0;
    stage.wait(150);
    let below = stage.picture();
    let [floor, seabed] = [&above, &below].map(|it| brightness(it, 185.0));
    let [ceiling, water] = [20.0, 105.0].map(|row| brightness(&below, row));
    assert!(floor > seabed + 25, "{map}: {floor} and {seabed}");
    assert!(ceiling > water + 25, "{map}: {ceiling} and {water}");
}

#[test]
fn the_layer_is_a_pale_floor_from_just_above_and_a_pale_ceiling_from_just_below() {
    assert_the_layer_is_a_floor_or_a_ceiling("roads", [185.0, 300.0]);
}

#[test]
fn sweep_the_layer_is_a_floor_or_a_ceiling_on_the_other_maps() {
    for (map, spot) in [
        ("canyon", [98.0, 215.0]),
        ("ice", [195.0, 305.0]),
        ("vents", [84.0, 190.0]),
        ("graveyard", [114.0, 270.0]),
        ("trench", [180.0, 195.0]),
    ] {
        assert_the_layer_is_a_floor_or_a_ceiling(map, spot);
    }
}

#[test]
fn the_layer_does_not_hide_an_enemy_that_the_rules_say_is_seen() {
    for side in [1.0, -1.0] {
        let own = Vec3::new(300.0, -20.0 + 2.0 * side, 300.0);
        let [mut alone, mut met] = [(); 2].map(|()| Stage::new("roads", own, 0));
        met.place(ENEMY, Vec3::new(14.0, -5.0 * side, -25.0));
        let [alone, picture] = [&mut alone, &mut met].map(|stage| {
            stage.wait(60);
            stage.picture()
        });
        let hull = changed(
            [&alone, &picture],
            met.pixel_of(ENEMY),
            Vec2::new(40.0, 15.0),
        );
        assert!(hull.len() > 200, "{side}: {}", hull.len());
    }
}

#[test]
fn fish_show_where_a_masked_boat_lies_at_the_range_of_a_fight_even_with_no_school() {
    let [mut empty, mut stalked] = [(); 2].map(|()| Stage::in_the_open(0));
    stalked.place(ENEMY, Vec3::new(-12.0, 0.0, -50.0)).is_masked = true;
    for wait_ticks in [60, 9, 13, 17, 23] {
        let [empty, picture] = [&mut empty, &mut stalked].map(|stage| {
            stage.wait(wait_ticks);
            stage.picture()
        });
        let spot = stalked.pixel_of(ENEMY);
        let fish = changed([&empty, &picture], spot, Vec2::splat(90.0));
        let middle = fish.iter().sum::<Vec2>() / fish.len() as f32;
        assert!(
            fish.len() > 150 && middle.distance(spot) < 15.0,
            "{} at {middle}",
            fish.len()
        );
        // They are all silver, and a hull would be red.
        let is_silver = |it: &Vec2| pixel(&picture, it.x as usize, it.y as usize)[2] > 170;
        assert!(fish.iter().all(is_silver));
    }
}

#[test]
fn sweep_fish_betray_a_masked_boat_to_both_eyes_in_every_water() {
    for (place, mut stage) in Stage::on_every_map() {
        stage.place(ENEMY, Vec3::NEG_Z * 50.0).is_masked = true;
        stage.wait(60);
        let with = stage.both_eyes();
        stage.screen().hide_startled_fish();
        let fish = Prominence::of(&with, &stage.both_eyes(), stage.pixel_of(ENEMY));
        assert!(fish.pixels > 200, "{place}: {fish:?}");
    }
}

#[test]
fn sweep_fish_in_the_layer_give_away_an_unfound_boat_that_runs_fast_under_it_but_not_one_that_lies_still()
 {
    let own = Vec3::new(185.0, -14.0, 300.0);
    let [mut empty, mut stalked] = [(); 2].map(|()| Stage::new("roads", own, 0));
    let [still, fast] = [0.0, 1.0].map(|throttle| {
        let sub = stalked.place(ENEMY, Vec3::new(-20.0, -10.0, -45.0));
        sub.controls.throttle = throttle;
        sub.boat.velocity = sub.boat.forward() * sub.stats.speed_m_per_s * throttle;
        let [empty, picture] = [&mut empty, &mut stalked].map(|stage| {
            stage.wait(50);
            stage.picture()
        });
        changed(
            [&empty, &picture],
            stalked.pixel_of(ENEMY),
            Vec2::splat(60.0),
        )
        .len()
    });
    assert!(still == 0 && fast > 150, "{still} and {fast}");
}

#[test]
fn sweep_shoals_flash_round_a_masked_enemy_and_not_round_a_masked_friend() {
    let [enemy, friend] = [ENEMY, FRIEND].map(|id| {
        let mut stage = Stage::in_the_open(4096);
        let sub = stage.place(id, Vec3::new(0.0, 0.0, -14.0));
        sub.is_masked = true;
        let hull = sub.capsule();
        let flashing = (0..30).map(|_| {
            stage.wait(8);
            let school = stage.screen().school.school();
            let fish = school.fish().iter().filter(|it| it.turning() > 240);
            fish.filter(|it| hull.distance(school.position_m(it)) < 6.0)
                .count()
        });
        flashing.sum::<usize>()
    });
    assert!(enemy > 30 && enemy > 5 * friend, "{enemy} and {friend}");
}

#[test]
fn sweep_no_fish_hides_the_target_and_shoals_leave_the_line_of_fire() {
    // A friend in the same place is no target, and shows what the fish would otherwise do.
    let [target, friend] = [ENEMY, FRIEND].map(|id| {
        let mut stage = Stage::in_the_open(16_384);
        let at = stage.place(id, Vec3::new(0.0, 0.0, -40.0)).boat.position;
        stage.wait(60);
        let (mut hidden_px, mut in_the_way) = (0, 0);
        for _ in 0..8 {
            stage.wait(20);
            stage.picture();
            let depths = stage.runner.pica.left_depths();
            let is_hidden = |&(x, y): &(usize, usize)| {
                distance_m(depths[y * 400 + x]).is_some_and(|m| m < 45.0)
            };
            hidden_px += around(stage.pixel_of(id), Vec2::new(20.0, 7.0))
                .filter(is_hidden)
                .count();
            let screen = stage.screen();
            let eye = screen.camera(0.0).position;
            let [a, b] = [0.2, 0.55].map(|share| eye.lerp(at, share));
            let line = Capsule { a, b, radius: 2.0 };
            let school = screen.school.school();
            in_the_way += school
                .fish()
                .iter()
                .filter(|it| line.distance(school.position_m(it)) < 0.0)
                .count();
        }
        (hidden_px, in_the_way)
    });
    assert!(target.0 == 0 && friend.0 > 200, "{target:?} {friend:?}");
    assert!(target.1 * 3 < friend.1, "{target:?} {friend:?}");
}

#[test]
fn sweep_a_kill_burns_for_longer_than_a_hit_and_a_larger_boat_for_longer_still() {
    let mut stage = Stage::in_the_open(0);
    let [hit, sprat, walrus] = [(7.0, 1.0, 0.0), (7.0, 1.0, 999.0), (10.0, 1.7, 999.0)].map(
        |(length_m, radius_m, damage)| {
            let sub = stage.place(FRIEND, Vec3::new(0.0, 2.0, -35.0));
            (sub.stats.length_m, sub.stats.radius_m) = (length_m, radius_m);
            sub.sunk_at = None;
            let position = sub.boat.position;
            let battle = &mut stage.screen().session.battle;
            battle.damage(Target::Sub(FRIEND), damage, None);
            // It goes off at once.
            battle.hazards.charges.push(DepthCharge {
                position,
                fuse_height_m: 0.0,
            });
            let frames = (0..10).map(|_| {
                stage.wait(9);
                let picture = stage.picture();
                let is_fire = |&(x, y): &(usize, usize)| {
                    matches!(pixel(&picture, x, y), [200..=255, _, 0..90])
                };
                around(stage.pixel_of(FRIEND), Vec2::new(70.0, 30.0))
                    .filter(is_fire)
                    .count()
            });
            frames.sum::<usize>()
        },
    );
    assert!(
        hit > 500 && sprat > hit * 3 / 2 && walrus > sprat * 3 / 2,
        "{hit}, {sprat}, {walrus}"
    );
}

#[test]
fn in_the_dark_a_kills_broken_hull_is_plain_and_the_view_keeps_it_clear_of_the_players_boat() {
    let mut stage = Stage::with_options(
        "trench",
        Vec3::new(230.0, -75.0, 120.0),
        "--set slider=1 --set fish=0",
    );
    stage.place(ENEMY, Vec3::NEG_Z * 42.0);
    stage.ping();
    (stage.screen().session.battle).damage(Target::Sub(ENEMY), 999.0, Some(PLAYER));
    stage.wait(170);
    let (with, spot) = (stage.both_eyes(), stage.pixel_of(ENEMY));
    stage.screen().hide_boat(ENEMY);
    let hull = Prominence::of(&with, &stage.both_eyes(), spot);
    assert!(hull.pixels > 100 && spot.y < 150.0, "{hull:?} at {spot}");
}
