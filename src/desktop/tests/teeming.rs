//! The school as the player meets it on the reef.

use glam::{Vec2, Vec3};

use super::*;
use crate::gfx::underwater::FISH_SIGHT_M;
use crate::gfx::{Lens, TOP_SIZE, distance_m};
use crate::input::Buttons;
use crate::school::measures::{Schooling, scatter, snapshot};
use crate::school::{BODY_LENGTH_M, BOX_M};
use crate::screens::Voyage;

fn reef(player: &Player) -> &Voyage {
    player.game.voyage().unwrap()
}

/// The pixel and length of each fish of the last frame that is not hidden or half faded.
fn fish_on_screen(player: &Player) -> Vec<(Vec2, f32)> {
    let (lens, depths) = (reef(player).lens(0.0), player.pica.left_depths());
    let seen = |position: Vec3| {
        let at = position - lens.position;
        let (pixel, ahead_m) = (lens.pixel(at), at.dot(lens.forward));
        let on_screen = pixel.cmpge(Vec2::ZERO).all() && pixel.cmplt(TOP_SIZE).all();
        let is_solid = lens.near_fade(at) > 0.5 && at.length() < 0.9 * FISH_SIGHT_M;
        // What is just in front of a fish is likely to be its own shoal.
        let is_hidden = || {
            distance_m(depths[pixel.y as usize * 400 + pixel.x as usize])
                .is_some_and(|m| m < ahead_m - 2.0)
        };
        (on_screen && is_solid && !is_hidden())
            .then_some((pixel, BODY_LENGTH_M * Lens::FOCAL_PX / ahead_m))
    };
    snapshot(&reef(player).school)
        .0
        .into_iter()
        .filter_map(seen)
        .collect()
}

#[test]
fn the_sea_teems_in_nine_frames_of_ten_of_the_tour() {
    for seed in 1..=2 {
        let mut player = played(&format!("--autopilot --seed {seed}"), 0);
        let teeming = (0..130).filter(|_| {
            wait(&mut player, 60);
            player.draw().unwrap();
            let fish = fish_on_screen(&player);
            let tiles = fish.iter().fold(0u16, |tiles, (pixel, _)| {
                tiles | 1 << (pixel.x as u16 / 100 + pixel.y as u16 / 80 * 4)
            });
            let large = fish
                .iter()
                .filter(|(_, length_px)| *length_px >= 8.0)
                .count();
            fish.len() >= 250 && large >= 20 && tiles.count_ones() >= 6
        });
        let frames = teeming.count();
        println!("seed {seed}: {frames} of 130 frames teem");
        assert!(frames >= 117);
    }
}

#[test]
fn near_fish_are_drawn_where_the_school_says_they_are() {
    let mut player = played("--set fish=16384", 60);
    for _ in 0..2 {
        wait(&mut player, 1);
        player.draw().unwrap();
        let (lens, depths) = (reef(&player).lens(0.0), player.pica.left_depths());
        let (mut found, mut missing) = (0, 0);
        for position in snapshot(&reef(&player).school).0 {
            let at = position - lens.position;
            let (pixel, ahead_m) = (lens.pixel(at), at.dot(lens.forward));
            let on_screen = pixel.cmpge(Vec2::ZERO).all() && pixel.cmplt(TOP_SIZE).all();
            if on_screen && (8.0..16.0).contains(&ahead_m) {
                match distance_m(depths[pixel.y as usize * 400 + pixel.x as usize]) {
                    Some(m) if m < ahead_m - 0.5 => {}
                    Some(m) if m < ahead_m + 0.5 => found += 1,
                    _ => missing += 1,
                }
            }
        }
        assert!(found > 30 && missing * 5 < found, "{found} and {missing}");
    }
}

#[test]
fn after_half_a_minute_on_the_reef_the_fish_are_a_school() {
    for options in ["", "--autopilot", "--seed 2", "--seed 3 --autopilot"] {
        let player = played(options, 1800);
        let Voyage { school, place, .. } = reef(&player);
        let (positions, velocities) = snapshot(school);
        let schooling = Schooling::of(
            &positions,
            &velocities,
            &scatter(positions.len(), school.centre(), place),
        );
        println!("{options}: {schooling:?}");
        assert!(schooling.is_a_school());
    }
}

#[test]
fn all_that_is_in_sight_is_inside_the_box_and_clear_of_rock_seabed_and_surface() {
    let mut player = played("--autopilot", 0);
    let (mut in_sight, mut buried) = (0, 0);
    for _ in 0..200 {
        wait(&mut player, 37);
        let (reef, lens) = (reef(&player), reef(&player).lens(1.0));
        for corner in [
            Vec2::ONE,
            Vec2::NEG_ONE,
            Vec2::new(1.0, -1.0),
            Vec2::new(-1.0, 1.0),
            Vec2::X,
            Vec2::NEG_X,
            Vec2::ZERO,
        ] {
            let spread = corner * Lens::SPREAD;
            let farthest = (lens.forward + lens.right * spread.x + lens.up * spread.y).normalize()
                * FISH_SIGHT_M;
            let from_centre = lens.position + farthest - reef.school.centre();
            assert!(
                from_centre.abs().max_element() < BOX_M / 2.0 - BODY_LENGTH_M,
                "a fish could be seen to wrap"
            );
        }
        for fish in snapshot(&reef.school)
            .0
            .into_iter()
            .filter(|&fish| lens.sees(fish - lens.position, Vec3::ZERO, FISH_SIGHT_M))
        {
            assert!(
                fish.y
                    < reef
                        .place
                        .surface
                        .height(fish.x, fish.z, reef.sortie.battle.tick)
            );
            in_sight += 1;
            buried += u32::from(reef.place.escape(fish, 0.0).is_some());
        }
    }
    assert!(buried * 1000 < in_sight, "{buried} of {in_sight}");
}

#[test]
fn fish_clear_the_way_for_a_torpedo() {
    let [mut calm, mut firing] = [(); 2].map(|()| played("--set fish=16384", 120));
    wait(&mut calm, 1);
    act(&mut firing, Action::Press(Buttons::A));
    let mut in_the_way = [0; 2];
    for _ in 0..80 {
        [&mut calm, &mut firing]
            .into_iter()
            .for_each(|player| wait(player, 1));
        let torpedo = reef(&firing).sortie.battle.torpedoes[0].position;
        for (count, player) in in_the_way.iter_mut().zip([&calm, &firing]) {
            *count += snapshot(&reef(player).school)
                .0
                .iter()
                .filter(|fish| fish.distance(torpedo) < 1.5)
                .count();
        }
    }
    assert!(
        in_the_way[0] > 50 && in_the_way[1] * 2 < in_the_way[0],
        "{in_the_way:?}"
    );
}
