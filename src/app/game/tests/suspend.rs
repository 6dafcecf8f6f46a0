//! Suspending the game for HOME or for sleep, and resuming it.

use super::*;
use crate::base::testing::FakeSdCard;

#[test]
fn unwritten_changes_are_saved_before_the_front_end_suspends() {
    let card = FakeSdCard::default();
    let mut game = start(&card, "");
    card.steps_left.set(Some(0));
    game.services.profile.progress.salvage = 123;
    game.services.profile.save(&card);
    card.steps_left.set(None);
    game.services
        .profile
        .change_settings(|settings| settings.difficulty = 3);
    let kept = || {
        let profile = start(&card, "").services.profile;
        (profile.progress.salvage, profile.settings.difficulty)
    };
    assert_eq!(kept(), (0, 2));
    game.pause();
    assert_eq!(kept(), (123, 3));
}

#[test]
fn a_load_that_was_interrupted_comes_up_paused_before_any_play() {
    for scene in ["battle-reef", "salvage-1", "morse-school"] {
        let mut game = start(&FakeSdCard::default(), "");
        probe::send_to(&mut game, Scene::from_name(scene).unwrap(), false);
        game.tick(&[]).unwrap();
        assert!(game.is_loading());
        game.pause();
        step(&mut game, &[]);
        let loaded = report(&game);
        step(&mut game, &[]);
        let after = report(&game);
        assert_eq!(after["screen"], "pause", "{scene}");
        assert_eq!(after["hash"], loaded["hash"], "{scene}");
    }
}

#[test]
fn a_front_end_pauses_play_even_if_start_is_down() {
    let mut game = start(&FakeSdCard::default(), "--scene reef");
    game.services.input.state.held = Buttons::START;
    game.pause();
    step(&mut game, &[]);
    assert_eq!(report(&game)["screen"], "pause");
}

/// Keys marks of so many ticks, and leaves the key down in one more.
fn key_and_hold(game: &mut Game, marks_and_gaps: &[[u32; 2]]) {
    for &[mark, gap] in marks_and_gaps {
        step(game, &[EventKind::Press(Buttons::Y)]);
        wait(game, mark - 1);
        step(game, &[EventKind::Release(Buttons::Y)]);
        wait(game, gap - 1);
    }
    step(game, &[EventKind::Press(Buttons::Y)]);
    wait(game, 3);
}

#[test]
fn a_key_that_is_down_when_the_controls_are_lost_sends_nothing() {
    let release = EventKind::Release(Buttons::Y);
    // An unplugged gamepad lets go of its buttons just before it is missed.
    let ways: [[&[EventKind]; 2]; 3] = [
        [&[], &[EventKind::Suspend, release]],
        [&[release], &[EventKind::Suspend]],
        [&[], &[EventKind::Press(Buttons::START), release]],
    ];
    for way in ways {
        let mut game = start(&FakeSdCard::default(), "--scene reef");
        key_and_hold(&mut game, &[]);
        way.iter().for_each(|kinds| step(&mut game, kinds));
        assert_eq!(report(&game)["screen"], "pause");
        assert!(!game.services.comms.key.is_down() && !game.services.comms.key.is_open());
        press(&mut game, "A");
        wait(&mut game, 400);
        assert_eq!(game.services.comms.inbox.texts().count(), 0);
    }
}

#[test]
fn a_message_that_home_interrupts_keeps_its_whole_letters_and_waits_to_be_sent() {
    let mut game = start(&FakeSdCard::default(), "--scene reef");
    // A, N, and a dash and a half of G.
    key_and_hold(&mut game, &[[6, 6], [18, 18], [18, 6], [6, 18], [18, 6]]);
    game.pause();
    step(&mut game, &[EventKind::Release(Buttons::Y)]);
    press(&mut game, "A");
    wait(&mut game, 400);
    assert_eq!(game.services.comms.inbox.texts().count(), 0);
    assert_eq!(press(&mut game, "UP")["chat"], serde_json::json!(["AN"]));
}

#[test]
fn a_recording_holds_the_loss_of_the_controls() {
    let mut game = start(&FakeSdCard::default(), "--scene reef --record r");
    game.pause();
    step(&mut game, &[]);
    assert!(game.recording().unwrap().ends_with("0 suspend\n"));
}
