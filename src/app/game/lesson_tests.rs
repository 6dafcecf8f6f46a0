//! The morse lessons, played through the game's own input.

use serde_json::json;

use super::menu_tests::{press, start, step};
use super::*;
use crate::app::save::tests::FakeSdCard;
use crate::base::maths::{Rng, TICKS_PER_SECOND};
use crate::chat::morse::MorsePattern;
use crate::sim::lessons::{CardState, ExerciseRun, KeyingFault};

fn drill(game: &Game) -> &ExerciseRun {
    &game.lesson.as_ref().unwrap().run
}

fn wait(game: &mut Game, seconds: f32) {
    (0..(seconds * TICKS_PER_SECOND as f32) as u32).for_each(|_| step(game, &[]));
}

/// Somebody who has never keyed: slow, uneven, and long in finding each letter.
struct Beginner {
    rng: Rng,
    dot_s: f32,
    dash_s: f32,
    gap_s: f32,
    letter_gap_s: f32,
}

impl Beginner {
    fn new(seed: u64) -> Self {
        let mut rng = Rng::new(seed, "beginner");
        let dot_s = rng.between(0.09, 0.24);
        Self {
            dot_s,
            dash_s: dot_s * rng.between(2.6, 4.0),
            gap_s: dot_s * rng.between(1.0, 1.8),
            letter_gap_s: rng.between(0.9, 1.6),
            rng,
        }
    }

    fn dawdle(&mut self, game: &mut Game, seconds: f32) {
        wait(game, seconds * self.rng.between(0.75, 1.25));
    }

    /// Reads the screen, keys the flash card with one fault or none, and waits for the verdict.
    fn answer(&mut self, game: &mut Game, slip: Option<KeyingFault>) -> CardState {
        self.dawdle(game, 3.0);
        let (text, before) = (drill(game).text().to_string(), drill(game).grade);
        let mut rest_s = 0.0;
        for letter in text.chars() {
            let is_cut = slip == Some(KeyingFault::TooFew) && letter == 'O';
            for dash in MorsePattern::for_letter(letter)
                .unwrap()
                .marks()
                .skip(is_cut.into())
            {
                self.dawdle(game, rest_s);
                step(game, &[EventKind::Press(Buttons::Y)]);
                let is_long = dash && slip != Some(KeyingFault::ShortDash);
                self.dawdle(game, if is_long { self.dash_s } else { self.dot_s });
                step(game, &[EventKind::Release(Buttons::Y)]);
                rest_s = self.gap_s;
            }
            rest_s = self.letter_gap_s;
        }
        let deadline = game.tick + 5 * TICKS_PER_SECOND;
        while drill(game).grade == before {
            assert!(game.tick < deadline, "`{text}` was never judged");
            step(game, &[]);
        }
        drill(game).state
    }
}

#[test]
fn a_clumsy_beginner_is_told_their_mistakes_and_sends_sos_within_a_minute() {
    let mut game = start(&FakeSdCard::default(), "--scene morse-school");
    let mut times_s = Vec::new();
    for seed in 0..100 {
        game.start_exercise(Default::default());
        game.comms.key = Default::default();
        let (mut beginner, began) = (Beginner::new(seed), game.tick);
        let seconds = |game: &Game| (game.tick - began) / TICKS_PER_SECOND;
        for slip in [
            None,
            None,
            None,
            Some(KeyingFault::ShortDash),
            Some(KeyingFault::TooFew),
        ] {
            if slip.is_some() {
                let step = beginner.answer(&mut game, slip);
                assert_eq!(step, CardState::Asking(slip), "beginner {seed}");
            }
            while beginner.answer(&mut game, None) != CardState::Right {
                assert!(
                    seconds(&game) < 60,
                    "beginner {seed}: {:?}",
                    drill(&game).state
                );
            }
        }
        assert_eq!(game.comms.inbox.texts().last(), Some("SOS"));
        times_s.push(seconds(&game));
    }
    times_s.sort();
    println!(
        "SOS after {} s at the median, and {} s at most",
        times_s[50], times_s[99]
    );
    assert!(times_s[99] < 60, "{times_s:?}");
}

#[test]
fn a_lesson_is_reached_from_the_title_answered_by_touch_and_kept() {
    let card = FakeSdCard::default();
    let mut game = start(&card, "");
    assert_eq!(press(&mut game, "240,144")["screen"], "lessons");
    let begun = press(&mut game, "RIGHT R A");
    assert_eq!(
        [
            &begun["screen"],
            &begun["lesson"]["number"],
            &begun["lesson"]["skill"]
        ],
        [&json!("lesson"), &json!(2), &json!("listen")]
    );
    while drill(&game).state != CardState::Done {
        wait(&mut game, 1.0);
        let card = drill(&game).card();
        let right = card.choices.iter().position(|choice| *choice == card.text);
        if drill(&game).state == CardState::Asking(None) {
            press(
                &mut game,
                ["160,40", "70,104", "250,104", "160,170"][right.unwrap()],
            );
        }
    }
    let graded = press(&mut game, "");
    assert_eq!(
        [
            &graded["screen"],
            &graded["outcome"],
            &graded["lesson"]["wrong"]
        ],
        [&json!("grade"), &json!("playing"), &json!(0)]
    );
    wait(&mut game, 1.0);
    assert_eq!(press(&mut game, "A")["lesson"]["number"], 3);
    assert_eq!(press(&mut game, "START UP A")["screen"], "lessons");
    let morning = press(&mut start(&card, "--scene morse-school"), "");
    assert_eq!(
        [&morning["lesson"]["passed"], &morning["lesson"]["number"]],
        [1, 1]
    );
}

#[test]
fn a_direction_that_is_held_answers_one_card_only() {
    let mut game = start(&FakeSdCard::default(), "--scene morse-school");
    game.start_exercise(game.content.syllabus.exercises().nth(1).unwrap());
    press(&mut game, "A A A A");
    wait(&mut game, 1.0);
    step(
        &mut game,
        &[EventKind::Pad([900, 0]), EventKind::Press(Buttons::RIGHT)],
    );
    wait(&mut game, 20.0);
    assert_eq!(drill(&game).grade.right + drill(&game).grade.wrong, 1);
}

#[test]
fn a_pause_stops_the_lesson_and_the_hash_follows_the_answers() {
    let hash_after = |ticks_down: u32| {
        let mut game = start(&FakeSdCard::default(), "--scene morse-school");
        for tick in 0..200 {
            let edge = if tick < ticks_down {
                EventKind::Press
            } else {
                EventKind::Release
            };
            step(&mut game, &[edge(Buttons::Y)]);
        }
        let paused = press(&mut game, "START");
        wait(&mut game, 1.0);
        assert_eq!(press(&mut game, "Y")["hash"], paused["hash"]);
        assert_eq!(press(&mut game, "DOWN A")["lesson"]["asked"], "E");
        paused["hash"].clone()
    };
    assert_eq!(hash_after(6), hash_after(6));
    assert_ne!(hash_after(6), hash_after(50));
}

#[test]
fn the_paddle_passes_the_first_lesson_even_on_the_button_that_asks_for_help() {
    let options = "--scene morse-school --set paddle=on --set button_dash=A";
    let mut game = start(&FakeSdCard::default(), options);
    for card in ["Y", "A", "YYY", "AAA", "YYY AAA YYY"] {
        for button in card.chars() {
            press(&mut game, &button.to_string());
            wait(&mut game, if button == ' ' { 1.0 } else { 0.25 });
            assert!(!drill(&game).was_helped);
        }
        wait(&mut game, 3.0);
    }
    assert_eq!((drill(&game).grade.right, drill(&game).grade.wrong), (5, 0));
}
