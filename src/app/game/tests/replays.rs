//! Saving a battle's replay, and watching it.

use serde_json::json;

use crate::app::game::Game;
use crate::app::game::testing::*;
use crate::app::input::EventKind;
use crate::app::ui::Shape;
use crate::app::ui::replay_panel::{TIMELINE, boat_shape};
use crate::base::assets::{RepoStorage, read_romfs_text};
use crate::base::testing::FakeSdCard;
use crate::gpu::frame::{Frame, STREAM_BYTES};
use crate::sim::combat::{PLAYER, SubId, Target, Torpedo};
use crate::sim::match_rules::Seat;
use crate::sim::replay::Replay;
use crate::sim::replay::testing::SAMPLE;
use crate::sim::sea::MapBundle;

const FIRST: &str = "d/replays/0001-lantern-reef-afloat.replay";

/// Plays a few seconds of a battle, and then sinks the enemy.
fn win_a_battle(game: &mut Game) {
    wait(game, 200);
    let screen = posing::sea_screen(game).unwrap();
    for enemy in 4..8 {
        (screen.session.battle).damage(Target::Sub(SubId(enemy)), 9999.0, Some(PLAYER));
    }
    wait(game, 400);
    assert_eq!(report(game)["screen"], "results");
}

#[test]
fn a_lost_battles_results_list_all_eight_boats_and_say_whose_torpedo_sank_the_player() {
    let game = &mut start(
        &FakeSdCard::default(),
        "--scene battle-reef --set name=Nemo",
    );
    let battle = &mut posing::sea_screen(game).unwrap().session.battle;
    for friend in 1..4 {
        battle.damage(Target::Sub(SubId(friend)), 9999.0, None);
    }
    battle.subs[PLAYER].hull = 1.0;
    let (by, at) = (SubId(6), battle.subs[PLAYER].boat.position);
    let homing = Torpedo::launch(
        by,
        &battle.subs[by],
        at,
        glam::Vec3::X,
        Some(Target::Sub(PLAYER)),
    );
    battle.torpedoes.push(homing);
    wait(game, 200);
    let text = menu_text(game);
    assert!(
        text.contains("You were sunk by GALE's homing torpedo."),
        "{text}"
    );
    assert!(
        text.contains("Nemo (you)") && text.contains("Dabchick"),
        "{text}"
    );
    for seat in &Seat::ALL[1..] {
        assert!(
            text.contains(&format!("{} (bot)", seat.call_sign())),
            "{text}"
        );
    }
}

fn watching_sample() -> (Game, FakeSdCard) {
    let card = FakeSdCard::with_files(&[(FIRST, SAMPLE)]);
    (start(&card, &format!("--replay {FIRST}")), card)
}

fn shown_tick(game: &Game) -> u32 {
    game.flow.loader.playback().unwrap().tick()
}

#[test]
fn a_battle_is_saved_once_from_its_results_then_listed_watched_for_nothing_and_deleted() {
    let card = FakeSdCard::default();
    let game = &mut start(&card, "--scene battle-reef --set name=Nemo");
    win_a_battle(game);
    press(game, "[Save replay]");
    wait(game, 1);
    let saved = press(game, "[Saved]");
    assert_eq!(saved["replays_saved"], json!([FIRST]));

    press(game, "[Menu] B [Replays]");
    wait(game, 3);
    let text = menu_text(game);
    for words in ["Reef", "Last afloat", "VICTORY", "0:05", "Dabchick"] {
        assert!(text.contains(words), "{words}: {text}");
    }
    let files = card.files.borrow().clone();
    let watching = press(game, "A UP UP UP");
    assert_eq!(watching["screen"], "replay");
    assert_eq!(watching["replay"]["captain"], "Nemo");
    wait(game, 60);
    let watched = report(game);
    assert_eq!(watched["replay"]["result"], "won");
    assert_eq!(watched["progress"], saved["progress"]);
    assert_eq!(press(game, "B")["screen"], "replays");
    assert_eq!(*card.files.borrow(), files);

    wait(game, 3);
    press(game, "X [Stay]");
    assert!(card.bytes(FIRST).is_some());
    press(game, "X [Delete]");
    assert_eq!(card.bytes(FIRST), None);
    assert!(menu_text(game).contains("No replays yet"));
}

#[test]
fn a_full_card_is_named_and_the_replay_can_be_saved_once_there_is_room() {
    let card = FakeSdCard::default();
    let game = &mut start(&card, "--scene battle-reef");
    win_a_battle(game);
    card.steps_left.set(Some(100));
    let notices = press(game, "[Save replay]")["notices"].clone();
    assert_eq!(
        notices,
        json!(["The replay could not be saved (replays: the card is full)."])
    );
    card.steps_left.set(None);
    assert_eq!(
        press(game, "[Save replay]")["replays_saved"],
        json!([FIRST])
    );
}

#[test]
fn the_buttons_and_the_touch_screen_pause_skip_change_speed_and_change_boats() {
    let (mut game, _) = watching_sample();
    let game = &mut game;
    let ticks_in = |game: &mut Game, moves: &str, frames: u32| {
        press(game, moves);
        let before = shown_tick(game);
        wait(game, frames);
        shown_tick(game) - before
    };
    assert_eq!(ticks_in(game, "", 40), 40);
    assert_eq!(ticks_in(game, "DOWN DOWN DOWN", 40), 10);
    assert_eq!(ticks_in(game, "UP UP UP UP UP UP", 40), 320);
    assert_eq!(ticks_in(game, "A", 40), 0);
    let paused_at = shown_tick(game);
    press(game, "RIGHT RIGHT LEFT");
    assert_eq!(shown_tick(game), paused_at + 600);

    let view = |game: &Game| {
        let replay = &report(game)["replay"];
        format!("{} {}", replay["boat"], replay["captain"])
    };
    assert_eq!(view(game), r#"1 "Jörg""#);
    let battle = game.sea_screen().unwrap().session.battle.clone();
    press(game, "L");
    assert_eq!(view(game), r#"8 "HAWSER""#);
    step(game, &tap(boat_shape(Seat::ALL[2])));
    assert_eq!(view(game), r#"3 "CORAL""#);
    let screen = game.sea_screen().unwrap();
    let boat = &battle.subs[SubId(2)].boat;
    assert_eq!(screen.session.battle.subs[PLAYER].boat, *boat);
    assert!(screen.camera(0.0).position.distance(boat.position) < 25.0);

    wait(game, 10);
    let [first, last] = game.flow.loader.playback().unwrap().span();
    step(game, &[EventKind::Touch([160, TIMELINE.centre.y as u16])]);
    assert_eq!(shown_tick(game), (first + last) / 2);
    step(game, &[EventKind::Touch([319, 100]), EventKind::Untouch]);
    assert_eq!(shown_tick(game), last);
    wait(game, 10);
    step(game, &tap(Shape::circle(93.0, 223.0, 1.0)));
    assert_eq!(shown_tick(game), first + 8);
}

#[test]
fn watching_allocates_nothing() {
    let (mut game, _) = watching_sample();
    let mut frame = Frame::default();
    let mut stream = vec![0; STREAM_BYTES / 4];
    let mut play = |game: &mut Game, ticks: u32| {
        for _ in 0..ticks {
            game.tick(&[]).unwrap();
            game.draw(&mut frame, &mut stream);
        }
    };
    play(&mut game, 60);
    press(&mut game, "UP UP UP R");
    let counted = allocation_counter::measure(|| play(&mut game, 500));
    assert_eq!(counted.count_total, 0);
    assert!(game.flow.loader.playback().unwrap().is_over());
}

#[test]
fn a_damaged_file_is_listed_with_its_cause_and_refused_without_leaving_the_page() {
    let cut = &SAMPLE[..SAMPLE.len() - 100];
    let card = FakeSdCard::with_files(&[(FIRST, cut), ("d/replays/x.replay", b"hello")]);
    let game = &mut start(&card, "");
    press(game, "[Replays]");
    wait(game, 4);
    assert!(menu_text(game).contains("x.replay is not a replay"));
    let refused = press(game, "A");
    assert_eq!(refused["screen"], "replays");
    assert_eq!(
        refused["notices"],
        json!(["replays/0001-lantern-reef-afloat.replay: is cut short"])
    );
}

#[test]
fn a_replay_is_watched_though_its_map_breaks_a_rule_and_names_models_that_the_game_lacks() {
    let reef = read_romfs_text(&RepoStorage, "maps/reef.toml")
        .unwrap()
        .text;
    let bases = reef.lines().find(|line| line.starts_with("bases")).unwrap();
    let gone = "[[landmark]]\nmodel = 'gone'\nat = [9, 9]\n[[growth]]\nmodel = 'gone'\n\
        clumps = 9\neach = 2\nscale = [1, 1]\ntints = []\non = 'seabed'\n[[growth]]";
    let map = reef
        .replace(bases, "bases = [[900, 90], [901, 90]]")
        .replacen("[[growth]]", gone, 1);
    assert!(map.contains("gone"));
    let mut replay = Replay::from_bytes(SAMPLE).unwrap();
    replay.map = MapBundle::of_texts("reef", &map, &[]).to_bytes();
    let card = FakeSdCard::with_files(&[(FIRST, &replay.to_bytes())]);
    let game = &mut start(&card, &format!("--replay {FIRST}"));
    let before = shown_tick(game);
    wait(game, 10);
    assert_eq!(shown_tick(game), before + 10);
}

#[test]
fn the_results_keep_their_row_of_three_and_x_saves_the_replay() {
    let card = FakeSdCard::default();
    let game = &mut start(&card, "--scene battle-reef");
    win_a_battle(game);
    let middles = ["Again", "Shipyard", "Menu"].map(|label| {
        let mut buttons = game.flow.menus.as_ref().unwrap().buttons_labelled(label);
        buttons.next().unwrap().centre.to_array()
    });
    assert_eq!(middles, [[58.5, 182.0], [159.5, 182.0], [260.5, 182.0]]);
    assert_eq!(press(game, "X")["replays_saved"], json!([FIRST]));
    assert_eq!(press(game, "UP LEFT A")["screen"], "battle");
}
