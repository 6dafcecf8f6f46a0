//! What the campaign asks of the player outside the boat's controls, and what it answers.

use super::*;
use crate::base::testing::FakeSdCard;

fn task(game: &Game) -> &str {
    let objective = game.sea_screen().unwrap().session.objective();
    objective.map_or("", |view| view.text)
}

#[test]
fn the_friends_of_the_fourth_mission_answer_an_order_in_the_chat() {
    let mut game = start(&FakeSdCard::default(), "--scene mission-4 --autopilot");
    press(&mut game, "A");
    wait(&mut game, 900);
    assert_eq!(report(&game)["chat"], serde_json::json!(["FLW", "R FLW"]));
}

#[test]
fn sweep_the_tutorial_takes_the_view_button_for_a_look_from_the_bow() {
    let mut game = start(&FakeSdCard::default(), "--scene mission-1 --autopilot");
    let is_asked = (0..10_000).any(|_| {
        step(&mut game, &[]);
        task(&game).contains("bow")
    });
    assert!(is_asked);
    let radio = |game: &Game| {
        let line = game.sea_screen().unwrap().session.radio();
        line.map(|(line, _)| line.text.clone()).unwrap_or_default()
    };
    let has_looked = (0..1_000).any(|_| {
        step(&mut game, &[]);
        radio(&game).contains("my seat") || task(&game).contains("Ping")
    });
    assert!(has_looked);
}
