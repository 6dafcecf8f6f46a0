//! What morse pays, and the speed trainer, played through the game's own input.

use super::*;
use crate::base::testing::FakeSdCard;

fn play_to_the_grade(game: &mut Game) -> serde_json::Value {
    let began = game.tick;
    while probe::screen(game) != "grade" {
        assert!(game.tick - began < 12_000);
        game.mark_catch_up_tick();
        step(game, &[]);
    }
    report(game)
}

#[test]
fn a_lesson_pays_for_its_medal_once() {
    let mut game = start(&FakeSdCard::default(), "--scene morse-school --autopilot");
    game.mute();
    for _ in 0..2 {
        assert_eq!(play_to_the_grade(&mut game)["progress"]["salvage"], 80);
        (game.flow).start_exercise(Default::default(), &mut game.services);
    }
}

#[test]
fn the_trainer_finds_the_autopilots_pace_pays_for_it_once_and_starts_nearer_to_it_next_time() {
    let card = FakeSdCard::default();
    let mut game = start(&card, "--autopilot");
    game.mute();
    assert_eq!(press(&mut game, "[Morse] [Speed] A")["speed_run"]["wpm"], 5);
    let first = play_to_the_grade(&mut game);
    let top = first["speed_run"]["top_wpm"].as_u64().unwrap();
    assert!((13..=16).contains(&top), "{first}");
    let pay = 10 * (top - 4) + if top >= 16 { 300 } else { 150 };
    assert_eq!(first["progress"]["salvage"], pay);
    assert!(first["progress"]["experience"].as_u64() > Some(50));

    let mut game = start(&card, "--autopilot");
    game.mute();
    assert_eq!(press(&mut game, "[Morse] L A")["speed_run"]["wpm"], top - 5);
    let second = play_to_the_grade(&mut game);
    let more = second["speed_run"]["top_wpm"]
        .as_u64()
        .unwrap()
        .saturating_sub(top);
    assert!(
        second["progress"]["salvage"].as_u64() <= Some(pay + 10 * more + 150 * u64::from(top < 16))
    );
}

#[test]
fn a_copier_who_reads_the_lamp_wins_gold_and_a_pause_restarts_the_round() {
    let mut game = start(&FakeSdCard::default(), "--autopilot");
    game.mute();
    press(&mut game, "[Morse] [Speed] DOWN A");
    wait(&mut game, 1500);
    assert!(report(&game)["speed_run"]["right"].as_u64() > Some(0));
    assert_eq!(press(&mut game, "START [Restart]")["speed_run"]["right"], 0);
    let run = &play_to_the_grade(&mut game)["speed_run"];
    assert!(
        run["skill"] == "listen" && run["top_wpm"].as_u64() >= Some(18),
        "{run}"
    );
    assert!(menu_text(&game).contains("GOLD MEDAL"));
}
