//! The lessons, and how answers are judged.

use super::fist::Fist;
use super::*;
use crate::content::{Checkout, TextFile};
use crate::maths::Dice;
use crate::mission::Medal;

fn syllabus() -> Syllabus {
    Syllabus::load(&Checkout).unwrap()
}

fn drill(lesson: usize, skill: Skill) -> Drill {
    Drill::new(
        &syllabus(),
        Exercise { lesson, skill },
        &mut Dice::new(1, "test"),
    )
}

/// A fist that has made presses of so many ticks.
fn pressed(mut fist: Fist, presses: &[u32]) -> Fist {
    for &ticks in presses {
        (0..ticks).for_each(|_| fist.watch(true, "#"));
        fist.watch(false, "#");
    }
    fist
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
        .flat_map(|lesson| drill(lesson, Skill::Listen).cards)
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
fn a_flawed_lesson_is_refused_with_its_line_and_cause() {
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
        let mistake = Syllabus::parse(&TextFile::saying(&text))
            .unwrap_err()
            .to_string();
        assert!(
            mistake.starts_with(&format!("test:10: {cause}")),
            "{mistake}"
        );
    }
}

#[test]
fn a_hint_names_what_went_wrong() {
    for (asked, presses, read, fault) in [
        ("S", &[6, 6][..], "I", Fault::TooFew),
        ("S", &[6, 6, 6, 6], "H", Fault::TooMany),
        ("O", &[7, 8, 7], "S", Fault::ShortDash),
        ("A", &[6, 7], "I", Fault::ShortDash),
        ("A", &[20, 22], "M", Fault::LongDot),
        ("E", &[40], "T", Fault::LongDot),
        ("A", &[20, 6], "N", Fault::Muddled),
        ("AT", &[6, 20, 20], "W", Fault::RanTogether),
        ("S", &[6, 6, 6], "E EE", Fault::BrokenUp),
        ("AT", &[6, 20, 20], "EM", Fault::Uneven),
    ] {
        assert_eq!(
            pressed(Fist::default(), presses).fault(asked, read),
            Some(fault),
            "{asked} as {read}"
        );
    }
}

#[test]
fn a_slow_first_dot_passes_and_a_dash_must_then_outlast_it() {
    let mut fist = pressed(Fist::default(), &[18]);
    assert_eq!(fist.fault("E", "T"), None);
    fist.learn("E");
    fist.clear();
    assert_eq!(
        pressed(fist.clone(), &[20]).fault("T", "E"),
        Some(Fault::ShortDash)
    );
    assert_eq!(pressed(fist, &[40]).fault("T", "E"), None);
}

#[test]
fn an_erased_letter_is_not_held_against_the_pupil() {
    let mut fist = pressed(Fist::default(), &[6, 20, 6, 6, 6]);
    assert!(fist.has_enough_for("AT"));
    fist.watch(false, "A");
    assert!(!fist.has_enough_for("AT"));
}

#[test]
fn a_card_can_be_skipped_only_after_two_misses_and_skipping_all_earns_nothing() {
    let mut drill = drill(0, Skill::Send);
    for at in 0..drill.cards.len() {
        for _ in 0..2 {
            drill.skip();
            assert!(drill.at == at && !drill.send("X", 10.0));
        }
        drill.skip();
    }
    assert_eq!((drill.step, drill.grade.medal()), (Step::Done, None));
}

#[test]
fn a_listeners_medal_follows_from_accuracy_and_speed() {
    let medal = |wrong: usize, thinking_ticks: u32| {
        let mut drill = drill(1, Skill::Listen);
        while drill.step != Step::Done {
            drill.tick();
            if !drill.is_playing() && drill.age > thinking_ticks {
                let card = drill.card();
                let right = card.choices.iter().position(|choice| *choice == card.text);
                drill.choose((right.unwrap() + usize::from(drill.at < wrong)) % 4);
            }
        }
        drill.grade.medal()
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
