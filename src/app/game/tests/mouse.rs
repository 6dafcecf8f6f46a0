//! The mouse in a whole game: its settings, its recordings, replays, and a match on a network.

use super::*;
use crate::app::input::MouseState;
use crate::base::maths::{bearing_of, wrap_rad};
use crate::base::testing::FakeSdCard;
use crate::net::testing::LinkConditions;
use crate::sim::replay::testing::SAMPLE;

/// So many counts turn the view at sea by a radian.
const RADIAN: i16 = 1042;

#[test]
fn the_mouses_settings_take_the_gyroscopes_place_once_there_is_a_mouse() {
    let card = FakeSdCard::default();
    let game = &mut start(&card, "");
    press(game, "[Settings]");
    assert!(menu_text(game).contains("Gyroscope") && !menu_text(game).contains("Invert mouse"));
    step(game, &[EventKind::Pointer(MouseState::Free)]);
    press(game, "B [Settings] DOWN DOWN RIGHT DOWN A");
    assert!(!menu_text(game).contains("Gyroscope"));
    game.close();
    let settings = start(&card, "").settings().clone();
    assert!(settings.mouse_sensitivity == 11 && settings.invert_mouse);
}

#[test]
fn a_recording_with_the_mouse_replays_to_the_same_hash_at_sea_and_aboard() {
    for scene in ["reef", "salvage-1"] {
        let hash_of = |game: &mut Game, moves: bool| {
            for tick in 0..120 {
                let kinds = [
                    EventKind::Mouse([40 - tick, tick % 9 - 5]),
                    EventKind::FreeLook(tick % 50 > 40),
                    EventKind::Walk([700, 1000]),
                ];
                // The first press skips the heist's opening.
                let skip = [EventKind::Press(Buttons::B)];
                let kinds = if tick == 0 { &skip[..] } else { &kinds };
                step(game, if moves { kinds } else { &[] });
            }
            report(game)["hash"].clone()
        };
        let options = format!("--scene {scene} --record r.txt");
        let live = &mut start(&FakeSdCard::default(), &options);
        let hash = hash_of(live, true);
        let recording = live.recording().unwrap();
        let without_mouse = recording.replace(" mouse ", " wheel 0 # ");
        for (script, is_the_same) in [(recording, true), (&without_mouse, false)] {
            let card = FakeSdCard::with_files(&[("r.txt", script.as_bytes())]);
            let replayed = &mut start(&card, &format!("--scene {scene} --input r.txt"));
            assert_eq!(hash_of(replayed, false) == hash, is_the_same, "{scene}");
        }
    }
}

#[test]
fn the_mouse_circles_the_boat_in_a_paused_replay_until_a_stick_takes_the_view_back() {
    let card = FakeSdCard::with_files(&[("a.replay", SAMPLE)]);
    let game = &mut start(&card, "--replay a.replay");
    press(game, "A");
    wait(game, 60);
    assert_eq!(game.mouse_use(), MouseUse::Orbit);
    let view_rad = |game: &Game| bearing_of(game.sea_screen().unwrap().camera(0.0).forward);
    let before_rad = view_rad(game);
    step(game, &[EventKind::Mouse([2 * RADIAN, 0])]);
    wait(game, 120);
    assert!((wrap_rad(view_rad(game) - before_rad) - 2.0).abs() < 0.2);
    step(game, &[EventKind::Pad([500, 0])]);
    step(game, &[EventKind::Pad([0, 0])]);
    wait(game, 120);
    assert!(wrap_rad(view_rad(game) - before_rad).abs() < 0.2);
}

#[test]
fn on_a_slow_and_lossy_link_the_boat_still_comes_to_the_aim_without_swinging_past() {
    let mut rig = OnlineRig::on_link(LinkConditions {
        delay_ms: 100,
        jitter_ms: 20,
        loss: 0.05,
        ..LinkConditions::default()
    });
    rig.restart_server(|config| config.rules.match_ticks = None);
    let who = rig.add_member("Ada");
    rig.press(who, "[READY]");
    rig.until(|rig| rig.screen(who) == "voyage");
    rig.wait(120);
    let bearing_rad = |rig: &OnlineRig| {
        let battle = &rig.games[who].sea_screen().unwrap().session.battle;
        battle.subs[PLAYER].boat.bearing_rad
    };
    let aim_rad = bearing_rad(&rig) + 1.0;
    step(&mut rig.games[who], &[EventKind::Mouse([RADIAN, 0])]);
    let mut left_deg = 0.0;
    for _ in 0..360 {
        rig.wait(1);
        left_deg = wrap_rad(aim_rad - bearing_rad(&rig)).to_degrees();
        assert!(left_deg > -0.3, "{left_deg}");
    }
    assert!(left_deg < 0.3, "{left_deg}");
}

#[test]
fn the_pause_card_says_that_the_mouse_steers_unless_a_gamepad_is_in_hand() {
    use crate::app::input::keymap::Device;
    for (device, has_mouse) in [
        (Device::Keyboard, true),
        (Device::Mouse, true),
        (Device::Xbox, false),
    ] {
        let game = &mut start(&FakeSdCard::default(), "--scene reef");
        step(game, &[EventKind::Device(device)]);
        press(game, "START");
        let text = menu_text(game);
        assert!(text.contains("Steer left"), "{text}");
        for row in ["Steer, dive Mouse", "Free look Shift"] {
            assert_eq!(text.contains(row), has_mouse, "{text}");
        }
    }
}
