//! The game as a shell leaves it for HOME or for sleep, and comes back.

use super::menu_tests::{act, start, work};
use super::*;
use crate::save::tests::Card;

#[test]
fn what_is_unwritten_is_on_the_card_before_the_shell_goes_away() {
    let card = Card::default();
    let mut game = start(&card, "");
    card.steps_left.set(Some(0));
    game.profile.progress.salvage = 123;
    game.profile.save(&card);
    card.steps_left.set(None);
    game.profile.choose("difficulty", "3");
    let kept = || {
        let profile = start(&card, "").profile;
        (profile.progress.salvage, profile.settings.difficulty)
    };
    assert_eq!(kept(), (0, 2));
    game.pause();
    assert_eq!(kept(), (123, 3));
}

#[test]
fn a_load_that_was_interrupted_comes_up_paused_before_any_play() {
    for scene in ["battle-reef", "salvage-1", "morse-school"] {
        let mut game = start(&Card::default(), "");
        game.change_scene(Scene::named(scene).unwrap(), Vec::new());
        game.tick(&[]).unwrap();
        assert!(game.is_loading());
        game.pause();
        act(&mut game, &[]);
        let loaded = work(&mut game, "");
        act(&mut game, &[]);
        let after = work(&mut game, "");
        assert_eq!(after["screen"], "pause", "{scene}");
        assert_eq!(after["hash"], loaded["hash"], "{scene}");
    }
}

#[test]
fn a_shell_pauses_play_even_if_start_is_down() {
    let mut game = start(&Card::default(), "--scene reef");
    game.input.held = Buttons::START;
    game.pause();
    act(&mut game, &[]);
    assert_eq!(work(&mut game, "")["screen"], "pause");
}
