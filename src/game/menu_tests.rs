//! The menus as a player works them, with their files on a card in memory.

use serde_json::{Value, json};

use super::*;
use crate::gfx::frame::Cost;
use crate::save::tests::{Card, save_with};

pub(super) fn start(card: &Card, options: &str) -> Game {
    let words = format!("--seed 1 --set fish=0 --data d {options}");
    let mut game = Game::new(
        Options::parse(words.split_whitespace()).unwrap(),
        Box::new(card.clone()),
        Box::new(crate::wire::Sockets::loopback_only()),
        0,
    )
    .unwrap();
    act(&mut game, &[]);
    game
}

pub(super) fn act(game: &mut Game, actions: &[Action]) {
    let events: Vec<_> = actions
        .iter()
        .map(|&action| Event { moment: 0, action })
        .collect();
    game.tick(&events).unwrap();
    while game.is_loading() {
        game.tick(&[]).unwrap();
    }
}

/// Presses buttons by name, or touches `x,y`, and returns the report.
pub(super) fn work(game: &mut Game, moves: &str) -> Value {
    for word in moves.split_whitespace() {
        match (Buttons::from_name(word), word.split_once(',')) {
            (Some(button), _) => act(game, &[Action::Press(button), Action::Release(button)]),
            (_, pixel) => act(
                game,
                &[
                    Action::Touch(
                        <[&str; 2]>::from(pixel.unwrap()).map(|along| along.parse().unwrap()),
                    ),
                    Action::Untouch,
                ],
            ),
        }
    }
    serde_json::to_value(game.report(&Cost::default())).unwrap()
}

const TO_SHIPYARD: &str = "UP LEFT A";

#[test]
fn a_boat_is_bought_by_touch_only_once_it_is_confirmed_and_is_kept() {
    let card = Card::holding(&[("d/save-1a.bin", &save_with(5000))]);
    let mut game = start(&card, "");
    let left = 5000 - game.library.catalogue.boats[1].price;
    assert_eq!(work(&mut game, "58,184 160,74")["screen"], "shipyard");
    assert_eq!(work(&mut game, "160,74")["screen"], "purchase");
    assert_eq!(work(&mut game, "80,180")["progress"]["salvage"], 5000);
    assert_eq!(
        work(&mut game, "280,220 240,180 160,74 160,74")["progress"]["salvage"],
        left
    );
    let progress = &work(&mut start(&card, ""), "")["progress"];
    assert_eq!(
        [
            &progress["salvage"],
            &progress["boats_owned"],
            &progress["outfit"]["boat"]
        ],
        [&json!(left), &json!(2), &json!("sprat")]
    );
}

#[test]
fn what_is_too_dear_or_locked_is_refused() {
    let mut game = start(&Card::default(), "");
    assert_eq!(work(&mut game, "A RIGHT A")["screen"], "campaign");
    assert_eq!(
        work(&mut game, &format!("B {TO_SHIPYARD} RIGHT A"))["screen"],
        "shipyard"
    );
}

#[test]
fn a_fourth_hand_waits_ashore_for_a_berth() {
    let mut game = start(&Card::holding(&[("d/save-1a.bin", &save_with(9000))]), "");
    let ids: Vec<_> = game
        .library
        .catalogue
        .crew
        .iter()
        .map(|hand| hand.id.clone())
        .collect();
    let hired = work(
        &mut game,
        &format!("{TO_SHIPYARD} R A A RIGHT A A RIGHT A A RIGHT A A A"),
    );
    assert_eq!(hired["progress"]["outfit"]["crew"], json!(ids[..3]));
    assert_eq!(
        work(&mut game, "RIGHT A LEFT A")["progress"]["outfit"]["crew"],
        json!(ids[1..4])
    );
}

#[test]
fn a_full_card_gives_a_message_and_the_save_is_tried_again_on_leaving() {
    let card = Card::holding(&[("d/save-1a.bin", &save_with(5000))]);
    let mut game = start(&card, "");
    card.steps_left.set(Some(0));
    let report = work(&mut game, &format!("{TO_SHIPYARD} RIGHT A A"));
    assert!(
        game.profile
            .notice()
            .is_some_and(|notice| notice.contains("could not be saved"))
    );
    assert_eq!(report["progress"]["boats_owned"], 2);
    card.steps_left.set(None);
    game.close();
    assert_eq!(
        work(&mut start(&card, ""), "")["progress"],
        report["progress"]
    );
}

#[test]
fn the_menu_writes_what_was_changed_in_it_and_nothing_of_set() {
    let card = Card::holding(&[("d/settings.toml", b"music = 3 # quiet\n")]);
    let mut game = start(&card, "--set hud=off --set button_map=ZL");
    // Invert Y, turn the music up, and fire with L, after trying the morse key.
    work(&mut game, "UP A DOWN A R DOWN RIGHT R DOWN A Y L");
    game.close();
    let text = String::from_utf8(card.bytes("d/settings.toml").unwrap()).unwrap();
    assert!(
        text.starts_with("music = 4 # quiet\ninvert_y = \"on\"\n"),
        "{text}"
    );
    let mut expected = Settings::default();
    for (key, value) in [
        ("music", "4"),
        ("invert_y", "on"),
        ("button_fire", "L"),
        ("fish", "0"),
    ] {
        expected.set(key, value).unwrap();
    }
    assert_eq!(start(&card, "").settings(), &expected);
    assert!(!text.contains("fish"));
}

#[test]
fn the_press_that_resumes_fires_nothing() {
    let shots = |moves| {
        let mut game = start(&Card::default(), "--scene reef");
        work(&mut game, moves);
        act(&mut game, &[Action::Press(Buttons::A)]);
        (0..30).for_each(|_| act(&mut game, &[]));
        game.voyage().unwrap().sortie.battle.subs[crate::mission::PLAYER]
            .tally
            .shots
    };
    assert!(shots("") > 0);
    assert_eq!(shots("START"), 0);
}

#[test]
fn a_shell_that_was_away_pauses_play_but_does_not_unpause_it() {
    let mut game = start(&Card::default(), "--scene reef");
    for _ in 0..2 {
        game.pause();
        act(&mut game, &[]);
        assert_eq!(work(&mut game, "")["screen"], "pause");
    }
}

#[test]
fn the_circle_pad_moves_the_cursor_once_for_each_tilt() {
    let mut game = start(&Card::default(), "");
    act(&mut game, &[]);
    for _ in 0..3 {
        act(&mut game, &[Action::Pad([100, -900])]);
        (0..10).for_each(|_| act(&mut game, &[]));
        act(&mut game, &[Action::Pad([0, 0])]);
    }
    assert_eq!(work(&mut game, "A")["screen"], "settings");
}

#[test]
fn a_captain_is_muted_and_heard_again_from_the_pause() {
    use crate::chat::{Audience, Kin, Message};
    let mut game = start(&Card::default(), "--scene reef");
    assert_eq!(work(&mut game, "START DOWN DOWN A")["screen"], "settings");
    game = start(&Card::default(), "--scene battle-reef");
    act(&mut game, &[]);
    let first = |side| {
        game.shack
            .company
            .iter()
            .find(|(_, kin)| *kin == side)
            .unwrap()
            .0
    };
    let [foe, friend] = [Kin::Foe, Kin::Friend].map(first);
    let taunt = |game: &mut Game| {
        let message = Message::new(Audience::Everybody, "HA");
        game.shack.inbox.receive(foe, Kin::Foe, message);
    };
    taunt(&mut game);
    let page = work(&mut game, "START DOWN DOWN A");
    assert_eq!(
        [&page["screen"], &page["chat"]],
        [&json!("captains"), &json!(["HA"])]
    );
    work(&mut game, "RIGHT A");
    taunt(&mut game);
    assert_eq!(work(&mut game, "")["chat"], json!([]));
    assert!(!game.shack.inbox.is_muted(&friend));
    work(&mut game, "240,66");
    taunt(&mut game);
    assert_eq!(work(&mut game, "")["chat"], json!(["HA"]));

    // All leave but one, and then that one too.
    game.shack.company = vec![(friend, Kin::Friend)];
    work(&mut game, "A");
    assert!(game.shack.inbox.is_muted(&friend) && !game.shack.inbox.is_muted(&foe));
    game.shack.company.clear();
    assert_eq!(work(&mut game, "DOWN B")["screen"], "pause");
}

#[test]
fn the_mode_that_is_chosen_on_the_battle_page_is_played_and_kept() {
    let card = Card::default();
    let mode = |game: &Game| game.voyage().unwrap().sortie.standing().unwrap().mode.key();
    let mut game = start(&card, "");
    assert_eq!(work(&mut game, "DOWN A")["screen"], "battle");
    work(&mut game, "DOWN DOWN DOWN RIGHT A A LEFT A");
    assert_eq!(mode(&game), "salvage");
    game.close();
    assert_eq!(mode(&start(&card, "--scene battle-ice")), "salvage");
}

#[test]
fn a_sortie_is_left_or_started_again_only_once_that_is_confirmed() {
    let mut game = start(&Card::default(), "--scene battle-reef");
    let tick = |game: &Game| game.voyage().unwrap().sortie.battle.tick;
    (0..9).for_each(|_| act(&mut game, &[]));
    let report = work(&mut game, "START UP A B DOWN DOWN A LEFT A");
    assert_eq!(
        [&report["scene"], &report["screen"]],
        ["battle-reef", "pause"]
    );
    assert!(tick(&game) >= 9);
    assert_eq!(work(&mut game, "A A")["screen"], "voyage");
    assert!(tick(&game) < 9);
    assert_eq!(work(&mut game, "START UP A A")["screen"], "battle");
}

#[test]
fn a_notice_about_a_file_keeps_off_the_sight_and_waits_for_a_menu() {
    let card = Card::holding(&[("d/settings.toml", b"music = loud\ndifficulty = Easy")]);
    let mut game = start(&card, "--scene reef");
    assert_eq!(game.settings().difficulty, 1);
    for _ in 0..1000 {
        assert_eq!(game.profile.notice(), None);
        act(&mut game, &[]);
    }
    work(&mut game, "START");
    assert!(
        game.profile
            .notice()
            .unwrap()
            .starts_with("settings.toml:1:")
    );
}
