//! Tests of how buttons and touches work the boat's levers and switches.

use super::*;
use crate::app::input::{Event, EventKind};

#[derive(Default)]
struct HelmRig(ControlState, Input, Settings);

impl HelmRig {
    /// Acts, waits, and returns the throttle, rudder and ballast.
    fn act(&mut self, kind: EventKind, ticks: u32) -> [f32; 3] {
        for tick in 0..ticks {
            self.1
                .tick(&[Event { moment: 0, kind }][..usize::from(tick == 0)]);
            self.0.tick(&self.1, &self.2, PanelMode::Scope);
        }
        let controls = self.0.controls(Controls::default());
        [controls.throttle, controls.rudder, controls.ballast]
    }
}

#[test]
fn a_held_button_stops_the_throttle_in_the_middle_notch() {
    let mut rig = HelmRig::default();
    assert_eq!(rig.act(EventKind::Press(Buttons::X), 90)[0], 1.0);
    assert_eq!(rig.act(EventKind::Release(Buttons::X), 10)[0], 1.0);
    assert_eq!(rig.act(EventKind::Press(Buttons::B), 200)[0], 0.0);
    rig.act(EventKind::Release(Buttons::B), 1);
    assert_eq!(rig.act(EventKind::Press(Buttons::B), 90)[0], -1.0);
}

#[test]
fn zr_and_zl_work_the_throttle_until_they_have_other_jobs() {
    let throttle = |settings: &[(&str, &str)], button| {
        let mut rig = HelmRig::default();
        for (key, value) in settings {
            rig.2.set(key, value).unwrap();
        }
        rig.act(EventKind::Press(button), 90)[0]
    };
    assert_eq!(throttle(&[], Buttons::ZR), 1.0);
    assert_eq!(throttle(&[], Buttons::ZL), -1.0);
    assert_eq!(throttle(&[("button_fire", "ZR")], Buttons::ZR), 0.0);
    assert_eq!(throttle(&[("button_dash", "ZL")], Buttons::ZL), -1.0);
    assert_eq!(
        throttle(&[("button_dash", "ZL"), ("paddle", "on")], Buttons::ZL),
        0.0
    );
}

#[test]
fn a_touched_lever_follows_the_stylus_and_stays_where_it_is_left() {
    let mut rig = HelmRig::default();
    assert_eq!(rig.act(EventKind::Touch([191, 220]), 1), [0.0, 0.5, 0.0]);
    assert_eq!(rig.act(EventKind::Touch([31, 50]), 1), [0.0, -1.0, 0.0]);
    rig.act(EventKind::Untouch, 1);
    assert_eq!(rig.act(EventKind::Touch([31, 40]), 1), [1.0, -1.0, 0.0]);
    rig.act(EventKind::Untouch, 1);
    assert_eq!(rig.act(EventKind::Touch([289, 131]), 1), [1.0, -1.0, -0.5]);
}

#[test]
fn the_pad_takes_a_lever_over_and_returns_it_to_the_middle() {
    let mut rig = HelmRig::default();
    rig.act(EventKind::Touch([191, 220]), 1);
    rig.act(EventKind::Untouch, 1);
    assert_eq!(rig.act(EventKind::Pad([50, 1000]), 1), [0.0, 0.5, 1.0]);
    assert_eq!(rig.act(EventKind::Pad([-1000, 0]), 1), [0.0, -1.0, 0.0]);
    assert_eq!(rig.act(EventKind::Pad([0, 0]), 1), [0.0; 3]);
}

#[test]
fn a_pad_that_rests_off_centre_leaves_a_lever_to_the_stylus_until_it_is_pushed() {
    // The last rests outside the dead zone.
    for rest in [130, -230, 300] {
        let mut rig = HelmRig::default();
        rig.act(EventKind::Pad([rest, 0]), 5);
        assert_eq!(rig.act(EventKind::Touch([129, 220]), 5), [0.0, -0.5, 0.0]);
        rig.act(EventKind::Untouch, 5);
        assert_eq!(rig.act(EventKind::Pad([rest + 20, 0]), 5), [0.0, -0.5, 0.0]);
        assert!(rig.act(EventKind::Pad([380, 0]), 1)[1] > 0.25);
    }
}

#[test]
fn invert_y_makes_up_dive() {
    let mut rig = HelmRig::default();
    rig.2.invert_y = true;
    assert_eq!(rig.act(EventKind::Pad([1000, 1000]), 1), [0.0, 1.0, -1.0]);
}

#[test]
fn each_switch_answers_a_touch_and_its_button_once() {
    let ability = (InputAction::Ability, ABILITY_BUTTON, "");
    for (deed, shape, _) in SWITCHES.into_iter().chain([ability]) {
        let pixel = shape.centre.to_array().map(|along| along as u16);
        for kind in [
            EventKind::Touch(pixel),
            EventKind::Press(Settings::default().bindings().of(deed)),
        ] {
            let mut rig = HelmRig::default();
            assert_eq!(rig.act(kind, 1), [0.0; 3]);
            assert_eq!(
                InputAction::ALL.map(|other| rig.0.was_pressed(other)),
                InputAction::ALL.map(|other| other == deed)
            );
            rig.act(kind, 1);
            assert!(rig.0.is_held(deed) && !rig.0.was_pressed(deed));
        }
    }
}

#[test]
fn with_the_periscope_up_the_sticks_and_the_gyroscope_turn_it_and_not_the_boat() {
    let stats = crate::sim::loadout::BoatClass::load(&crate::base::assets::RepoStorage, "dabchick")
        .unwrap()
        .stats();
    let mut own = Sub::new(
        crate::sim::combat::Team::Blue,
        stats,
        glam::Vec3::NEG_Y * 20.0,
        0.0,
    );
    let mut rig = HelmRig::default();
    let bearing = |rig: &HelmRig| rig.0.controls(Controls::default()).periscope;
    rig.act(EventKind::Press(Buttons::UP), 1);
    rig.0.update_periscope(&own, rig.0.wants_periscope());
    assert_eq!(bearing(&rig), None, "too deep");
    own.boat.position.y = -5.0;
    rig.0.update_periscope(&own, rig.0.wants_periscope());
    assert_eq!(rig.act(EventKind::Pad([1000, 0]), 30), [0.0; 3]);
    rig.act(EventKind::Pad([0, 0]), 1);
    assert!((bearing(&rig).unwrap() - 0.5).abs() < 0.01);
    rig.act(EventKind::Gyro([0, 300, 0]), 60);
    assert!((bearing(&rig).unwrap() - 0.5 + 30f32.to_radians()).abs() < 0.01);
    rig.act(EventKind::Gyro([0; 3]), 1);
    let before = bearing(&rig).unwrap();
    assert_eq!(rig.act(EventKind::CStick([-1000, 0]), 30), [0.0; 3]);
    assert!((bearing(&rig).unwrap() - before + 0.5).abs() < 0.01);
    rig.act(EventKind::Pad([0, 1000]), 200);
    assert_eq!(rig.0.zoom(), MAX_ZOOM);
}
