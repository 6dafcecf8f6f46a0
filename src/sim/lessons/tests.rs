//! The lessons, and how answers are judged.

use super::diagnosis::KeyingDiagnosis;
use super::*;
use crate::base::assets::{RepoStorage, TextFile};
use crate::base::maths::Rng;
use crate::sim::mission::Medal;

fn syllabus() -> Syllabus {
    Syllabus::load(&RepoStorage).unwrap()
}

fn start_exercise(lesson: usize, skill: LessonSkill) -> ExerciseRun {
    ExerciseRun::new(
        &syllabus(),
        Exercise { lesson, skill },
        &mut Rng::new(1, "test"),
    )
}

/// Adds presses of these lengths, in ticks.
fn pressed(mut diagnosis: KeyingDiagnosis, presses: &[u32]) -> KeyingDiagnosis {
    for &ticks in presses {
        (0..ticks).for_each(|_| diagnosis.observe_key(true, "#"));
        diagnosis.observe_key(false, "#");
    }
    diagnosis
}

#[test]
fn the_lessons_teach_every_letter_and_digit_once_and_a_few_at_a_time() {
    let lessons = syllabus().lessons;
    let taught: String = lessons
        .iter()
        .map(|lesson| lesson.letters.as_str())
        .collect();
    for letter in ('A'..='Z').chain('0'..='9').chain(".,?'-/".chars()) {
        assert_eq!(taught.matches(letter).count(), 1, "{letter}");
    }
    assert!(lessons.iter().all(|lesson| lesson.letters.len() <= 4));
}

#[test]
fn every_word_of_battle_is_asked_for_with_its_meaning() {
    let cards: Vec<_> = (0..syllabus().lessons.len())
        .flat_map(|lesson| start_exercise(lesson, LessonSkill::Listen).cards)
        .collect();
    for word in ["SOS", "ATK", "DEF", "FLW", "GG", "A1", "ATK H8"] {
        assert!(
            cards
                .iter()
                .any(|card| card.text == word && card.note.is_some()),
            "{word}"
        );
    }
    for card in cards {
        let distinct: std::collections::BTreeSet<_> = card.choices.iter().collect();
        assert!(
            distinct.len() == 4 && distinct.contains(&card.text),
            "{card:?}"
        );
    }
}

#[test]
fn an_invalid_lesson_is_refused_with_its_line_and_cause() {
    let lesson = |id, letters, words| {
        format!(
            "[[lesson]]\nid = '{id}'\nname = 'N'\nabout = ''\nletters = '{letters}'\nwords = [{words}]\nwpm = 9\n"
        )
    };
    for (second, cause) in [
        (lesson("b", "T", "'SET'"), "`SET` needs `S`"),
        (lesson("b", "t", "'E'"), "`t` has no morse"),
        (lesson("b", "T", ""), "a lesson needs a word"),
        (
            lesson("b", "T", "'TETETET'"),
            "`TETETET` is not from 1 to 6",
        ),
        (lesson("a", "T", "'TE'"), "`N` has the same id"),
    ] {
        let text = format!("version = 1\n{}{second}", lesson("a", "E", "'EE'"));
        let diagnostic = Syllabus::parse(&TextFile::from_text(&text))
            .unwrap_err()
            .to_string();
        assert!(
            diagnostic.starts_with(&format!("test:10: {cause}")),
            "{diagnostic}"
        );
    }
}

#[test]
fn a_hint_names_what_went_wrong() {
    for (asked, presses, read, fault) in [
        ("S", &[6, 6][..], "I", KeyingFault::TooFew),
        ("S", &[6, 6, 6, 6], "H", KeyingFault::TooMany),
        ("O", &[7, 8, 7], "S", KeyingFault::ShortDash),
        ("A", &[6, 7], "I", KeyingFault::ShortDash),
        ("A", &[20, 22], "M", KeyingFault::LongDot),
        ("E", &[40], "T", KeyingFault::LongDot),
        ("A", &[20, 6], "N", KeyingFault::Muddled),
        ("AT", &[6, 20, 20], "W", KeyingFault::RanTogether),
        ("S", &[6, 6, 6], "E EE", KeyingFault::BrokenUp),
        ("AT", &[6, 20, 20], "EM", KeyingFault::Uneven),
    ] {
        assert_eq!(
            pressed(KeyingDiagnosis::default(), presses).fault(asked, read),
            Some(fault),
            "{asked} as {read}"
        );
    }
}

#[test]
fn a_slow_first_dot_passes_and_a_dash_must_then_outlast_it() {
    let mut diagnosis = pressed(KeyingDiagnosis::default(), &[18]);
    assert_eq!(diagnosis.fault("E", "T"), None);
    diagnosis.learn_dot_length("E");
    diagnosis.reset();
    assert_eq!(
        pressed(diagnosis.clone(), &[20]).fault("T", "E"),
        Some(KeyingFault::ShortDash)
    );
    assert_eq!(pressed(diagnosis, &[40]).fault("T", "E"), None);
}

#[test]
fn an_erased_letter_is_not_held_against_the_pupil() {
    let mut diagnosis = pressed(KeyingDiagnosis::default(), &[6, 20, 6, 6, 6]);
    assert!(diagnosis.has_enough_for("AT"));
    diagnosis.observe_key(false, "A");
    assert!(!diagnosis.has_enough_for("AT"));
}

#[test]
fn a_card_can_be_skipped_only_after_two_misses_and_skipping_all_earns_nothing() {
    let mut run = start_exercise(0, LessonSkill::Send);
    for at in 0..run.cards.len() {
        for _ in 0..2 {
            run.skip();
            assert!(run.card_index == at && !run.submit_keyed("X", 10.0));
        }
        run.skip();
    }
    assert_eq!((run.state, run.grade.medal()), (CardState::Done, None));
}

#[test]
fn a_listeners_medal_follows_from_accuracy_and_speed() {
    let medal = |wrong: usize, thinking_ticks: u32| {
        let mut run = start_exercise(1, LessonSkill::Listen);
        while run.state != CardState::Done {
            run.update();
            if !run.is_playing() && run.state_ticks > thinking_ticks {
                let card = run.card();
                let right = card.choices.iter().position(|choice| *choice == card.text);
                run.submit_choice((right.unwrap() + usize::from(run.card_index < wrong)) % 4);
            }
        }
        run.grade.medal()
    };
    assert_eq!(
        [
            medal(0, 0),
            medal(0, 900),
            medal(1, 0),
            medal(3, 0),
            medal(4, 0)
        ],
        [
            Some(Medal::Gold),
            Some(Medal::Silver),
            Some(Medal::Silver),
            Some(Medal::Bronze),
            None
        ]
    );
}
