//! Which of the keymap's keys a press stands for, on any layout.
//!
//! A window can't say what a key is labelled until it is pressed. So a key goes first by what it
//! types, which is what a hint or the Buttons menu shows, and only then by its place on a US keyboard.
//! Keyboards for other alphabets have that printed there as well.

use arrayvec::ArrayVec;

use crate::app::input::keymap::{Control, ControlKind, KeyboardLayout};

/// What one press can stand for, the likeliest first. That is the one to bind.
pub type Meanings = ArrayVec<Control, 2>;

/// The letters that are used for their places. Another Latin letter there does the same job, unless it
/// has one of its own.
const PLACED_LETTERS: &str = "WASDEFIJKL";

/// The places that are not named after their character.
const PUNCTUATION: [(&str, char); 13] = [
    ("Backquote", '`'),
    ("Minus", '-'),
    ("Equal", '='),
    ("BracketLeft", '['),
    ("BracketRight", ']'),
    ("Backslash", '\\'),
    ("Semicolon", ';'),
    ("Quote", '\''),
    ("Comma", ','),
    ("Period", '.'),
    ("Slash", '/'),
    ("IntlBackslash", '<'),
    ("IntlYen", '|'),
];

/// `place` and `meaning` are a [`KeyPress`](super::KeyPress)'s `code` and `key`.
pub fn meanings(place: &str, meaning: &str) -> Meanings {
    let typed = meaning.parse::<char>().ok();
    let found = match (typed, meaning) {
        (Some(' '), _) => [Some(Control::Space), None],
        _ if place.starts_with("Numpad") => {
            [named(place), named(meaning).filter(|_| typed.is_none())]
        }
        (Some(_), _) | (_, "Dead" | "Unidentified") => of_character_key(place, typed),
        (None, _) => {
            let side = match (place, meaning) {
                ("ShiftRight", "Shift") => Some(Control::RightShift),
                ("ControlRight", "Control") => Some(Control::RightCtrl),
                ("AltRight", "Alt") => Some(Control::RightAlt),
                _ => None,
            };
            // Some keys type two characters at once, as Arabic's lam-alef does.
            [
                side,
                named(meaning).or_else(|| character_at(place).and_then(Control::typing)),
            ]
        }
    };
    let mut meanings = Meanings::from_iter(found.into_iter().flatten());
    if meanings.is_empty() {
        meanings.push(Control::Unknown);
    }
    meanings
}

/// The layout that a press gives away. Only these places tell the three apart whatever the language.
pub fn layout_of(place: &str, meaning: &str) -> Option<KeyboardLayout> {
    let typed = meaning.parse::<char>().ok()?;
    match (place, typed.to_ascii_lowercase()) {
        ("KeyW", ',') | ("KeyS", 'o') => Some(KeyboardLayout::Dvorak),
        ("KeyS", 'r') | ("KeyD", 's') => Some(KeyboardLayout::Colemak),
        ("KeyS", _) | ("KeyD", 'd') => Some(KeyboardLayout::Qwerty),
        _ => None,
    }
}

/// As [`meanings`], but on Dvorak and Colemak a key has only one: their defaults are in place already.
pub fn meanings_on(layout: KeyboardLayout, place: &str, meaning: &str) -> Meanings {
    let mut meanings = meanings(place, meaning);
    if layout != KeyboardLayout::Qwerty
        && let Some(at_place) = character_at(place)
    {
        let is_latin = meaning
            .parse()
            .is_ok_and(|it: char| it.is_ascii_alphabetic());
        // A browser gives `<` for Dvorak's comma with Shift down, and a second layout another alphabet.
        if at_place.is_ascii_alphabetic()
            && !is_latin
            && matches!(meanings[0], Control::Character(_))
        {
            meanings[0] = layout.in_place_of(Control::Character(at_place));
        }
        meanings.truncate(1);
    }
    meanings
}

/// Whether a key is likely to be part of a shortcut of the system's or the browser's, and so was not
/// meant for the game.
pub fn is_for_the_system(control: Control) -> bool {
    use Control::*;
    control.starts_shortcuts()
        || matches!(
            control,
            Shift | RightShift | Unknown | F3 | F4 | F5 | F6 | F7 | F8 | F9 | F10 | F11 | F12
        )
}

fn named(name: &str) -> Option<Control> {
    Control::from_name(ControlKind::Key, name)
}

fn of_character_key(place: &str, typed: Option<char>) -> [Option<Control>; 2] {
    let at_place = character_at(place);
    let by_place = at_place.and_then(Control::typing);
    let by_character = typed.and_then(Control::typing);
    let is_latin = typed.is_some_and(|typed| typed.is_ascii_alphabetic());
    match at_place {
        // Every layout has its digits here, though AZERTY wants Shift for them.
        Some('0'..='9') => [by_place, None],
        // Hebrew has `/` on the key that is also printed Q.
        Some('A'..='Z') if matches!(typed, Some('/' | '[' | ']')) => [by_place, by_character],
        Some(letter) if is_latin && !PLACED_LETTERS.contains(letter) => [by_character, None],
        _ => [by_character, by_place],
    }
}

/// What a US keyboard has at a place.
fn character_at(place: &str) -> Option<char> {
    match place.strip_prefix("Key").or(place.strip_prefix("Digit")) {
        Some(character) => character.parse().ok(),
        None => PUNCTUATION.iter().find(|it| it.0 == place).map(|it| it.1),
    }
}

#[cfg(test)]
mod tests;
