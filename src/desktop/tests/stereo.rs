//! The two eyes' pictures of the reef.

use std::ops::Range;

use super::*;
use crate::app::input::FULL;
use crate::gpu::frame::RenderTarget;
use crate::render::distance_m;

fn eyes(runner: &Runner) -> [Screenshot; 2] {
    [RenderTarget::Left, RenderTarget::Right].map(|eye| runner.pica.screenshot(eye))
}

/// How far right and down the right eye sees what the left sees between two distances.
fn disparity(runner: &Runner, metres: Range<f32>) -> (isize, isize) {
    let [left, right] = eyes(runner);
    let depths = runner.pica.left_depths();
    let is_chosen = |&(x, y): &(usize, usize)| {
        distance_m(depths[y * 400 + x]).is_some_and(|m| metres.contains(&m))
    };
    let chosen: Vec<_> = (2..238)
        .flat_map(|y| (16..384).map(move |x| (x, y)))
        .filter(is_chosen)
        .collect();
    assert!(chosen.len() > 300, "too little lies at {metres:?}");
    let mismatch = |&(dx, dy): &(isize, isize)| -> u32 {
        let moved = |x: usize, y: usize| {
            pixel(&right, x.wrapping_add_signed(dx), y.wrapping_add_signed(dy))
        };
        chosen
            .iter()
            .map(|&(x, y)| difference(pixel(&left, x, y), moved(x, y)))
            .sum()
    };
    (-16..=16)
        .flat_map(|dx| (-2..=2).map(move |dy| (dx, dy)))
        .min_by_key(mismatch)
        .unwrap()
}

#[test]
fn the_boat_lies_behind_the_screen_and_the_reef_behind_the_boat() {
    let runner = drawn("--autopilot --set slider=1 --set hud=off", 240);
    let boat = disparity(&runner, 15.0..21.0);
    let reef = disparity(&runner, 40.0..70.0);
    assert!(
        (4..=6).contains(&boat.0) && (8..=11).contains(&reef.0),
        "{boat:?} {reef:?}"
    );
    assert_eq!((boat.1, reef.1), (0, 0));
}

#[test]
fn depth_follows_the_slider() {
    let at = |slider: f32| {
        let runner = drawn(
            &format!("--autopilot --set slider={slider} --set hud=off"),
            240,
        );
        disparity(&runner, 26.0..34.0).0
    };
    assert_eq!([0.25, 0.5, 1.0].map(at), [2, 4, 8]);
}

#[test]
fn the_hud_lies_in_the_screens_plane() {
    let ivory = crate::app::ui::IVORY.opaque();
    let [left, right] = eyes(&drawn("--set slider=1", 60)).map(|picture| {
        picture
            .rgb
            .chunks(3)
            .map(|pixel| pixel == &ivory[..3])
            .collect::<Vec<_>>()
    });
    assert!(left == right && left.contains(&true));
}

#[test]
fn at_slider_zero_the_right_eye_costs_nothing_and_is_never_stale() {
    let mut runner = played("--autopilot", 0);
    act(&mut runner, EventKind::Slider(FULL));
    runner.draw().unwrap();
    let [left, right] = eyes(&runner);
    assert_ne!(left, right);

    act(&mut runner, EventKind::Slider(0));
    wait(&mut runner, 30);
    runner.draw().unwrap();
    let [left, right] = eyes(&runner);
    assert_eq!(left, right);
    assert_eq!(
        (runner.frame.cost().draws[1], runner.pica.fill()[1]),
        (0, 0)
    );
}
