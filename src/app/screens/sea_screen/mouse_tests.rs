//! Tests of steering, aiming and looking about with a mouse.

use glam::{Vec2, Vec3};

use super::mouse_aim::{MouseAim, MouseRole};
use super::tests::SeaRig;
use crate::app::input::{Buttons, EventKind};
use crate::app::ui::Lever;
use crate::base::assets::RepoStorage;
use crate::base::maths::{bearing_of, wrap_rad};
use crate::render::ChaseCamera;
use crate::sim::combat::PLAYER;
use crate::sim::loadout::Catalogue;
use crate::sim::sea::Controls;

/// A boat in open water, with nobody near.
fn afloat_at(depth_m: f32) -> SeaRig {
    let mut rig = SeaRig::in_battle(0);
    rig.screen.session.battle.subs[PLAYER].boat.position.y = -depth_m;
    wait(&mut rig, 90);
    rig
}

fn wait(rig: &mut SeaRig, ticks: u32) {
    (0..ticks).for_each(|_| rig.tick(&[]));
}

/// The move of the mouse that turns the view by so many degrees.
fn flick(right_deg: f32, up_deg: f32) -> EventKind {
    let counts = |deg: f32| libm::roundf(deg.to_radians() * ChaseCamera::ZOOM / 0.0012) as i16;
    EventKind::Mouse([counts(right_deg), counts(up_deg)])
}

/// The camera's bearing from `from_rad`, and its pitch.
fn view_deg(rig: &SeaRig, from_rad: f32) -> Vec2 {
    let way = rig.screen.camera(0.0).forward;
    Vec2::new(wrap_rad(bearing_of(way) - from_rad), libm::asinf(way.y)).map(f32::to_degrees)
}

fn heading_deg(rig: &SeaRig, from_rad: f32) -> f32 {
    wrap_rad(rig.own().boat.bearing_rad - from_rad).to_degrees()
}

#[test]
fn the_view_follows_a_flick_at_once_and_holds_while_the_boat_comes_round() {
    for is_at_the_bow in [false, true] {
        let mut rig = afloat_at(18.0);
        rig.screen.viewpoint.is_at_the_bow = is_at_the_bow;
        wait(&mut rig, 1);
        let start_rad = rig.own().boat.bearing_rad;
        let before = view_deg(&rig, start_rad);
        rig.tick(&[flick(40.0, 0.0)]);
        assert!(heading_deg(&rig, start_rad) < 0.1);
        for _ in 0..300 {
            let turned = view_deg(&rig, start_rad) - before;
            assert!(turned.abs_diff_eq(Vec2::X * 40.0, 2.0), "{turned}");
            rig.tick(&[]);
        }
        assert!((heading_deg(&rig, start_rad) - 40.0).abs() < 0.1);
        rig.tick(&[flick(0.0, -12.0)]);
        let pitched_deg = view_deg(&rig, start_rad).y - before.y;
        assert!((pitched_deg + 12.0).abs() < 1.0, "{pitched_deg}");
    }
}

#[test]
fn every_boat_comes_to_any_aim_at_any_speed_without_swinging_past() {
    let catalogue = Catalogue::load(&RepoStorage).unwrap();
    let rig = afloat_at(14.0);
    let (world, settled) = (&rig.screen.world, rig.own());
    for (boat, class) in catalogue.boats.iter().enumerate() {
        for (turn_deg, throttle) in [(1.0, 1.0), (-8.0, 0.0), (30.0, 1.0), (-170.0, 0.0f32)] {
            let mut sub = settled.clone();
            sub.stats = class.stats();
            sub.boat.velocity = sub.boat.forward() * throttle * sub.stats.speed_m_per_s;
            let aim_rad = sub.boat.bearing_rad + f32::to_radians(turn_deg);
            let mut mouse = None;
            let mut turn_rad = Vec2::X * f32::to_radians(turn_deg);
            // As long as the turn takes at the boat's rate when at rest, and a moment to settle.
            let seconds = turn_deg.abs() / (0.6 * sub.stats.turn_deg_per_s) + 1.6;
            let mut left_deg = 0.0;
            for tick in 0..(seconds * 60.0) as u32 {
                let is_overruled = [false; 2];
                let role = MouseRole::Aim { is_overruled };
                MouseAim::update(&mut mouse, std::mem::take(&mut turn_rad), role, &sub);
                let [rudder, ballast] = mouse.unwrap().levers(&sub);
                let controls = Controls {
                    throttle,
                    rudder,
                    ballast,
                    ..Default::default()
                };
                sub.boat.position = settled.boat.position;
                sub.boat.step(&sub.stats, controls, world, tick);
                left_deg =
                    wrap_rad(aim_rad - sub.boat.bearing_rad).to_degrees() * turn_deg.signum();
                assert!(
                    left_deg > -0.05,
                    "boat {boat} swings {left_deg} past {turn_deg}"
                );
            }
            assert!(
                left_deg < 0.1,
                "boat {boat} is {left_deg} short of {turn_deg}"
            );
        }
    }
}

#[test]
fn the_bow_pitches_to_the_aim_and_an_aim_that_is_nearly_level_keeps_the_depth() {
    let mut rig = afloat_at(9.0);
    rig.tick(&[flick(0.0, -2.0)]);
    wait(&mut rig, 120);
    assert!((rig.own().boat.position.y + 9.0).abs() < 0.01);
    rig.tick(&[flick(0.0, -8.0)]);
    let steepest_deg = (0..150).map(|_| {
        rig.tick(&[]);
        -rig.own().boat.pitch_rad.to_degrees()
    });
    let steepest_deg = steepest_deg.max_by(f32::total_cmp).unwrap();
    assert!((9.7..10.1).contains(&steepest_deg), "{steepest_deg}");
    rig.tick(&[flick(0.0, 90.0)]);
    wait(&mut rig, 600);
    assert!(rig.own().is_surfaced());
}

#[test]
fn steering_keys_take_over_at_once_and_the_boat_does_not_go_back_to_the_old_aim() {
    let mut rig = afloat_at(14.0);
    rig.tick(&[flick(90.0, -15.0)]);
    wait(&mut rig, 20);
    rig.tick(&[EventKind::Pad([-1000, 0]), flick(5.0, 0.0)]);
    let controls = rig.own().controls;
    assert!(
        controls.rudder == -1.0 && controls.ballast < -0.5,
        "{controls:?}"
    );
    rig.tick(&[EventKind::Pad([0, 1000])]);
    assert_eq!(
        [rig.own().controls.rudder, rig.own().controls.ballast],
        [0.0, 1.0]
    );
    rig.tick(&[EventKind::Pad([0, 0])]);
    wait(&mut rig, 200);
    assert_eq!(
        [rig.own().controls.rudder, rig.own().controls.ballast],
        [0.0; 2]
    );
    assert!(view_deg(&rig, rig.own().boat.bearing_rad).x.abs() < 1.0);
}

#[test]
fn a_lever_on_the_panel_overrules_the_aim_until_the_mouse_moves_again() {
    let mut rig = afloat_at(14.0);
    rig.tick(&[flick(90.0, 0.0)]);
    let Lever { middle, travel } = Lever::ALL[1];
    rig.tick(&[
        EventKind::Touch((middle - travel).as_u16vec2().into()),
        EventKind::Untouch,
    ]);
    wait(&mut rig, 5);
    assert_eq!(rig.own().controls.rudder, -1.0);
    rig.tick(&[flick(30.0, 0.0)]);
    assert_eq!(rig.own().controls.rudder, 1.0);
}

#[test]
fn free_look_turns_only_the_view_which_comes_back_when_it_is_let_go() {
    let mut rig = afloat_at(14.0);
    let start_rad = rig.own().boat.bearing_rad;
    rig.tick(&[EventKind::FreeLook(true), flick(-120.0, 0.0)]);
    wait(&mut rig, 120);
    assert!((view_deg(&rig, start_rad).x + 120.0).abs() < 8.0);
    rig.tick(&[EventKind::FreeLook(false)]);
    wait(&mut rig, 120);
    assert!(view_deg(&rig, start_rad).x.abs() < 1.0 && heading_deg(&rig, start_rad).abs() < 0.01);
}

#[test]
fn the_mouse_turns_the_periscope_and_not_the_boat_and_the_wheel_zooms() {
    let mut rig = afloat_at(4.0);
    let start_rad = rig.own().boat.bearing_rad;
    rig.tap(Buttons::UP);
    let mut turned_rad = |kinds: &[EventKind]| {
        let before_rad = rig.own().periscope.unwrap();
        rig.tick(kinds);
        wrap_rad(rig.own().periscope.unwrap() - before_rad)
    };
    assert!((turned_rad(&[EventKind::Mouse([500, 90])]) - 0.6).abs() < 1e-4);
    assert_eq!(turned_rad(&[EventKind::Wheel(2)]), 0.0);
    assert!((turned_rad(&[EventKind::Mouse([500, 90])]) - 0.3).abs() < 1e-4);
    wait(&mut rig, 60);
    assert!((rig.screen.viewpoint.zoom - 2.0).abs() < 0.01);
    assert!(heading_deg(&rig, start_rad).abs() < 0.01);
}

#[test]
fn a_sunk_player_circles_the_wreck_and_a_new_boat_starts_with_no_aim() {
    let mut rig = afloat_at(14.0);
    let tick = rig.screen.session.battle.tick;
    rig.screen.session.battle.subs[PLAYER].sunk_at = Some(tick);
    rig.tick(&[flick(150.0, 0.0)]);
    wait(&mut rig, 100);
    assert!((view_deg(&rig, rig.own().boat.bearing_rad).x - 150.0).abs() < 8.0);
    let own = &mut rig.screen.session.battle.subs[PLAYER];
    own.sunk_at = None;
    own.boat.velocity = Vec3::ZERO;
    wait(&mut rig, 2);
    assert!(view_deg(&rig, rig.own().boat.bearing_rad).x.abs() < 8.0);
    assert_eq!(rig.own().controls.rudder, 0.0);
}

#[test]
fn a_mouse_that_is_left_alone_stops_working_the_controls_so_that_a_host_sees_an_idler() {
    let mut rig = afloat_at(14.0);
    rig.tick(&[flick(20.0, 0.0)]);
    wait(&mut rig, 21 * 60);
    let boat = &mut rig.screen.session.battle.subs[PLAYER].boat;
    boat.turn_rad_per_s = 0.5;
    boat.velocity.y = 2.0;
    wait(&mut rig, 10);
    assert_eq!(
        [rig.own().controls.rudder, rig.own().controls.ballast],
        [0.0; 2]
    );
}
