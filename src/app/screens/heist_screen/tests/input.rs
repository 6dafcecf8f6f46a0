//! The player's buttons, pad, stylus and mouse.

use std::f32::consts::FRAC_PI_2;

use super::*;

#[test]
#[cfg_attr(
    target_arch = "arm",
    ignore = "a whole inspection is slow under emulation"
)]
fn the_code_keyed_on_y_opens_the_hatch_and_another_does_not() {
    let mut rig = HeistRig::when(|heist| heist.prompt() == Some(Prompt::KeyCode));
    let code = rig.floor_state().tapper.revealed().to_owned();
    rig.key(&code.chars().rev().collect::<String>());
    assert!(!rig.floor_state().is_unlocked && !rig.comms.key.is_open());
    rig.key(&code);
    assert!(rig.floor_state().is_unlocked);
}

#[test]
fn a_tap_marks_a_room_and_a_drag_or_r_with_the_pad_only_looks_about() {
    let mut rig = HeistRig::when(|heist| heist.floor_state().is_some());
    let marked = |it: &HeistRig| {
        it.floor_state()
            .marks
            .iter()
            .filter(|&&mark| mark != RoomMark::Blank)
            .count()
    };
    let room = [130, 60];
    for x in [0, 20, 40] {
        rig.tick(&[EventKind::Touch([room[0] + x, room[1]])]);
    }
    rig.tick(&[EventKind::Untouch]);
    assert!(rig.floor_state().player.bearing_rad > 0.2 && marked(&rig) == 0);
    rig.tick(&[EventKind::Touch(room)]);
    rig.tick(&[EventKind::Untouch]);
    assert_eq!(marked(&rig), 1);

    let at = rig.floor_state().player.at;
    rig.tick(&[EventKind::Press(Buttons::R), EventKind::Pad([0, 1000])]);
    (0..20).for_each(|_| rig.tick(&[]));
    let player = &rig.floor_state().player;
    assert!(player.pitch_rad > 0.3 && player.at.distance(at) < 0.1);
}

#[test]
fn a_tap_on_a_key_turns_the_view_a_little_and_a_hold_turns_it_fast() {
    for push in [EventKind::Pad, EventKind::CStick] {
        let mut rig = HeistRig::when(|heist| heist.floor_state().is_some());
        let mut turned_deg = |ticks| {
            let before_rad = rig.floor_state().player.bearing_rad;
            (0..ticks).for_each(|_| rig.tick(&[push([1000, 0])]));
            rig.tick(&[push([0, 0])]);
            (rig.floor_state().player.bearing_rad - before_rad).to_degrees()
        };
        let [tap, hold] = [5, 45].map(&mut turned_deg);
        assert!((2.0..6.0).contains(&tap) && hold > 90.0, "{tap} {hold}");
    }
}

#[test]
fn zr_steps_to_the_right_and_y_marks_the_room_that_one_is_in() {
    let mut rig = HeistRig::when(|heist| heist.floor_state().is_some());
    let player = rig.floor_state().player.clone();
    (0..10).for_each(|_| rig.tick(&[EventKind::Press(Buttons::ZR)]));
    let right = Vec2::new(-player.gaze().z, player.gaze().x);
    assert!((rig.floor_state().player.at - player.at).dot(right) > 0.1);

    let mut rig = HeistRig::when(|heist| heist.floor_state().is_some_and(|it| it.room().is_some()));
    let room = rig.floor_state().room().unwrap();
    rig.tick(&[EventKind::Press(Buttons::Y)]);
    assert_eq!(rig.floor_state().marks[room], RoomMark::Unchanged);
}

#[test]
fn an_action_aboard_follows_its_button_and_zr_stops_stepping_once_it_has_a_job() {
    let mut rig = HeistRig::when(|heist| heist.floor_state().is_some_and(|it| it.room().is_some()));
    rig.settings.set("button_mark", "ZR").unwrap();
    rig.wait(60);
    let (room, at) = (
        rig.floor_state().room().unwrap(),
        rig.floor_state().player.at,
    );
    rig.hold(Buttons::Y, 2);
    assert_eq!(rig.screen.hud.notice.text, "That button has no job");
    assert_eq!(rig.floor_state().marks[room], RoomMark::Blank);
    rig.hold(Buttons::ZR, 20);
    assert_eq!(rig.floor_state().marks[room], RoomMark::Unchanged);
    assert!(rig.floor_state().player.at.distance(at) < 0.01);
}

#[test]
fn a_diagonal_walk_is_at_full_speed_and_turns_nobody() {
    let mut rig = HeistRig::when(|heist| heist.floor_state().is_some());
    let player = rig.floor_state().player.clone();
    rig.tick(&[EventKind::Walk([1000, 1000])]);
    rig.wait(30);
    let now = &rig.floor_state().player;
    assert!(now.speed_fraction() > 0.99 && now.bearing_rad == player.bearing_rad);
    let ahead = player.gaze().xz();
    assert!((now.at - player.at).dot(ahead) > 0.3 && (now.at - player.at).dot(ahead.perp()) > 0.3);
}

#[test]
fn the_mouse_turns_the_head_count_for_count_in_that_tick_standing_hiding_or_remembering() {
    let is_hiding = |it: &FloorState| it.player.hiding.is_some();
    for hides in [false, true] {
        let mut rig = HeistRig::when(|heist| {
            let is_night = heist.floor_state().is_some_and(FloorState::is_night);
            is_night && (!hides || matches!(heist.prompt(), Some(Prompt::Hide(_))))
        });
        rig.hold(if hides { Buttons::A } else { Buttons::B }, 0);
        rig.tick(&[EventKind::Press(Buttons::L)]);
        assert!(is_hiding(rig.floor_state()) == hides && rig.floor_state().memory.fade() > 0.0);
        let mut turn_rad = |counts, setting: [&str; 2]| {
            rig.settings = Settings::default();
            rig.settings.set(setting[0], setting[1]).unwrap();
            let view = |rig: &HeistRig| {
                let way = rig
                    .screen
                    .staging
                    .camera(&rig.floor_state().player, 0.0)
                    .forward;
                Vec2::new(bearing_of(way), libm::asinf(way.y))
            };
            let before = view(&rig);
            rig.tick(&[EventKind::Mouse(counts)]);
            (view(&rig) - before).map(wrap_rad)
        };
        for (counts, setting, wanted) in [
            ([1, -1], ["invert_y", "on"], [0.0012, -0.0012]),
            ([500, 250], ["invert_mouse", "on"], [0.6, -0.3]),
            ([-250, 100], ["mouse_sensitivity", "14"], [-0.6, 0.24]),
        ] {
            let turned = turn_rad(counts, setting);
            assert!(turned.abs_diff_eq(wanted.into(), 1e-4), "{turned}, {hides}");
        }
    }
}

#[test]
fn a_view_that_the_mouse_has_pitched_does_not_level_out_as_one_walks() {
    let mut rig = HeistRig::when(|heist| heist.floor_state().is_some());
    rig.tick(&[EventKind::Mouse([0, 400]), EventKind::Pad([0, 1000])]);
    let pitch_rad = rig.floor_state().player.pitch_rad;
    rig.wait(30);
    assert!(pitch_rad > 0.4 && rig.floor_state().player.pitch_rad == pitch_rad);
}

#[test]
fn a_press_that_can_do_nothing_aboard_is_told_why() {
    let mut rig = HeistRig::when(|heist| heist.floor_state().is_some());
    for (button, why) in [
        (Buttons::A, "Face a door"),
        (Buttons::L, "By night"),
        (Buttons::Y, "Go into a room"),
        (Buttons::SELECT, "That button"),
    ] {
        rig.tick(&[EventKind::Press(button), EventKind::Release(button)]);
        assert!(rig.screen.hud.notice.text.starts_with(why), "{why}");
    }
}

#[test]
fn the_advice_to_face_a_door_goes_once_the_player_does() {
    let mut rig = HeistRig::on_floor(deck("salvage-1"), 0, false);
    rig.hold(Buttons::A, 10);
    assert!(rig.screen.hud.notice.is_shown());
    let door = rig
        .floor_state()
        .floor
        .doors
        .iter()
        .find(|it| it.rooms.contains(&None));
    let at = door.unwrap().at;
    testing::place_player(
        &mut rig.screen.heist,
        at.with_x(0.0),
        FRAC_PI_2.copysign(at.x),
    );
    rig.wait(1);
    assert!(rig.screen.heist.prompt().is_some() && !rig.screen.hud.notice.is_shown());
}
