//! The morse lessons, played through the game's own input.

use serde_json::json;

use super::*;
use crate::app::screens::testing::LESSON_CHOICES;
use crate::base::maths::{Rng, TICKS_PER_SECOND};
use crate::base::testing::FakeSdCard;
use crate::chat::morse::MorsePattern;
use crate::sim::lessons::{CardState, ExerciseRun, KeyingFault};

fn exercise(game: &Game) -> &ExerciseRun {
    &game.flow.lessons.screen.as_ref().unwrap().run
}

fn wait_s(game: &mut Game, seconds: f32) {
    wait(game, (seconds * TICKS_PER_SECOND as f32) as u32);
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
        wait_s(game, seconds * self.rng.between(0.75, 1.25));
    }

    /// Reads the screen, keys the flash card with one fault or none, and waits for the verdict.
    fn answer(&mut self, game: &mut Game, slip: Option<KeyingFault>) -> CardState {
        self.dawdle(game, 3.0);
        let text = exercise(game).text().to_string();
        let before = exercise(game).grade;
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
        while exercise(game).grade == before {
            assert!(game.tick < deadline, "`{text}` was never judged");
            step(game, &[]);
        }
        exercise(game).state
    }
}

#[test]
fn a_clumsy_beginner_is_told_their_mistakes_and_sends_sos_within_a_minute() {
    teach_beginners(0..10);
}

#[test]
fn sweep_ninety_more_beginners_send_sos_within_a_minute() {
    teach_beginners(10..100);
}

fn teach_beginners(seeds: std::ops::Range<u64>) {
    let mut game = start(&FakeSdCard::default(), "--scene morse-school");
    for seed in seeds {
        game.flow
            .start_exercise(Default::default(), &mut game.services);
        game.services.comms.key = Default::default();
        let mut beginner = Beginner::new(seed);
        let began = game.tick;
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
                    exercise(&game).state
                );
            }
        }
        assert_eq!(game.services.comms.inbox.texts().last(), Some("SOS"));
        assert!(seconds(&game) < 60, "beginner {seed}");
    }
}

#[test]
fn a_lesson_is_reached_from_the_title_answered_by_touch_and_kept() {
    let card = FakeSdCard::default();
    let mut game = start(&card, "");
    assert_eq!(press(&mut game, "[Morse]")["screen"], "lessons");
    let begun = press(&mut game, "RIGHT R A");
    assert_eq!(
        [
            &begun["screen"],
            &begun["lesson"]["number"],
            &begun["lesson"]["skill"]
        ],
        [&json!("lesson"), &json!(2), &json!("listen")]
    );
    while exercise(&game).state != CardState::Done {
        wait_s(&mut game, 1.0);
        let card = exercise(&game).card();
        let right = card.choices.iter().position(|choice| *choice == card.text);
        if exercise(&game).state == CardState::Asking(None) {
            step(&mut game, &tap(LESSON_CHOICES[right.unwrap()].2));
        }
    }
    let graded = report(&game);
    assert_eq!(
        [
            &graded["screen"],
            &graded["outcome"],
            &graded["lesson"]["wrong"]
        ],
        [&json!("grade"), &json!("playing"), &json!(0)]
    );
    wait_s(&mut game, 1.0);
    assert_eq!(press(&mut game, "A")["lesson"]["number"], 3);
    assert_eq!(press(&mut game, "START [Leave]")["screen"], "lessons");
    let morning = press(&mut start(&card, "--scene morse-school"), "");
    assert_eq!(
        [&morning["lesson"]["passed"], &morning["lesson"]["number"]],
        [1, 1]
    );
}

#[test]
fn a_direction_that_is_held_answers_one_card_only() {
    let mut game = start(&FakeSdCard::default(), "--scene morse-school");
    let second = game.services.content.syllabus.exercises().nth(1).unwrap();
    game.flow.start_exercise(second, &mut game.services);
    press(&mut game, "A A A A");
    wait_s(&mut game, 1.0);
    step(
        &mut game,
        &[EventKind::Pad([900, 0]), EventKind::Press(Buttons::RIGHT)],
    );
    wait_s(&mut game, 20.0);
    assert_eq!(exercise(&game).grade.right + exercise(&game).grade.wrong, 1);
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
        wait_s(&mut game, 1.0);
        assert_eq!(press(&mut game, "Y")["hash"], paused["hash"]);
        assert_eq!(press(&mut game, "[Restart]")["lesson"]["asked"], "E");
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
            wait_s(&mut game, if button == ' ' { 1.0 } else { 0.25 });
            assert!(!exercise(&game).was_helped);
        }
        wait_s(&mut game, 3.0);
    }
    assert_eq!(
        (exercise(&game).grade.right, exercise(&game).grade.wrong),
        (5, 0)
    );
}
