//! Which key does what, on the layouts that people use.

use super::*;
use crate::app::input::keymap::{ActiveKeymap, InputContext, InputMode, KeyAction, MorseState};
use crate::app::settings::Settings;

const US: &str = "12 qwertyuiop[] asdfghjkl;' zxcvbnm,./";
const AZERTY: &str = "&é azertyuiop^$ qsdfghjklmù wxcvbn,;:!";
const QWERTZ: &str = "12 qwertzuiopü+ asdfghjklöä yxcvbnm,.-";
const RUSSIAN: &str = "12 йцукенгшщзхъ фывапролджэ ячсмитьбю.";
const DVORAK: &str = "12 ',.pyfgcrl/= aoeuidhtns- ;qjkxbmwvz";
const COLEMAK: &str = "12 qwfpgjluy;[] arstdhneio' zxcvbkm,./";
const LAYOUTS: [&str; 9] = [
    US,
    AZERTY,
    QWERTZ,
    RUSSIAN,
    DVORAK,
    COLEMAK,
    "12 qwertyuıopğü asdfghjklşi zxcvbnmöç.",
    "12 ;ςερτυθιοπ[] ασδφγηξκλ΄' ζχψωβνμ,./",
    "12 /'קראטוןםפ][ שדגכעיחלךף, זסבהנמצתץ.",
];

fn keys(layout: &str) -> Vec<char> {
    layout.replace(' ', "").chars().collect()
}

fn index_of(layout: &str, label: char) -> Option<usize> {
    keys(layout)
        .iter()
        .position(|&typed| typed == label.to_ascii_lowercase())
}

fn press(layout: &str, index: usize) -> Meanings {
    let place = match keys(US)[index] {
        digit @ '0'..='9' => format!("Digit{digit}"),
        letter @ 'a'..='z' => format!("Key{}", letter.to_ascii_uppercase()),
        mark => PUNCTUATION.iter().find(|it| it.1 == mark).unwrap().0.into(),
    };
    meanings(&place, &keys(layout)[index].to_string())
}

/// Presses the key that is where a US keyboard has `letter`.
fn press_at(layout: &str, letter: char) -> Meanings {
    press(layout, index_of(US, letter).unwrap())
}

fn active(mode: InputMode, morse: MorseState) -> ActiveKeymap {
    let settings = Settings {
        paddle: true,
        ..Settings::default()
    };
    let context = InputContext {
        mode,
        morse,
        start_goes_back: true,
    };
    ActiveKeymap::new(context, &settings)
}

fn action(active: &ActiveKeymap, meanings: Meanings) -> Option<KeyAction> {
    meanings.into_iter().find_map(|it| active.action_of(it))
}

#[test]
fn on_every_layout_the_key_with_a_letter_on_it_does_that_letters_job() {
    use InputMode::{Aboard, Lesson, Menu, Paused, Replay, Sea};
    let mut tried = 0;
    for mode in [Sea, Aboard, Lesson, Replay, Menu, Paused] {
        let active = active(mode, MorseState::Open);
        for (layout, letter) in LAYOUTS
            .iter()
            .flat_map(|it| ('A'..='Z').map(move |l| (it, l)))
        {
            let Some(wanted) = active.action_of(Control::Character(letter)) else {
                continue;
            };
            // The label is the layout's own, or else the US one that is printed beside it.
            let index = index_of(layout, letter).or(index_of(US, letter)).unwrap();
            assert_eq!(
                action(&active, press(layout, index)),
                Some(wanted),
                "{letter}: {layout}"
            );
            tried += 1;
        }
    }
    assert!(tried > 500, "{tried}");
}

#[test]
fn the_keys_in_the_places_of_wasd_steer_and_walk() {
    use KeyAction::*;
    for (mode, wanted) in [
        (InputMode::Sea, [Faster, SteerLeft, Slower, SteerRight]),
        (InputMode::Aboard, [Forward, StepLeft, Backward, StepRight]),
    ] {
        let active = active(mode, MorseState::Absent);
        for layout in [US, AZERTY, QWERTZ, RUSSIAN] {
            let found = ['w', 'a', 's', 'd'].map(|it| action(&active, press_at(layout, it)));
            assert_eq!(found, wanted.map(Some), "{layout}");
        }
    }
}

#[test]
fn on_dvorak_and_colemak_every_default_is_where_a_us_keyboard_has_it() {
    for (layout, printed) in [
        (KeyboardLayout::Dvorak, DVORAK),
        (KeyboardLayout::Colemak, COLEMAK),
        (KeyboardLayout::Dvorak, &DVORAK.replace(',', "<")),
        (KeyboardLayout::Dvorak, RUSSIAN),
    ] {
        for letter in 'A'..='Z' {
            let typed = keys(printed)[index_of(US, letter).unwrap()].to_string();
            assert_eq!(
                meanings_on(layout, &format!("Key{letter}"), &typed)[..],
                [layout.in_place_of(Control::Character(letter))],
                "{letter}: {printed}"
            );
        }
    }
}

#[test]
fn the_morse_key_follows_its_letter() {
    let active = active(InputMode::Sea, MorseState::Closed);
    let found = ['z', 'y'].map(|place| action(&active, press_at(QWERTZ, place)));
    assert_eq!(found, [Some(KeyAction::Morse), None]);
}

#[test]
fn a_key_is_bound_by_a_name_that_is_printed_on_it() {
    let first = |(layout, place)| press_at(layout, place)[0].name();
    let presses = [(AZERTY, 'w'), (AZERTY, '2'), (QWERTZ, ';'), (RUSSIAN, 'm')];
    assert_eq!(presses.map(first), ["Z", "2", "Ö", "M"]);
    for (place, meaning, names) in [
        ("KeyW", "W", "W, W"),
        ("Digit1", "!", "1"),
        ("BracketLeft", "Dead", "Left bracket"),
        ("CapsLock", "Escape", "Esc"),
        ("ShiftRight", "Shift", "Right Shift, Shift"),
        ("ControlLeft", "Control", "Ctrl"),
        ("Numpad8", "ArrowUp", "Numpad 8, Up"),
        ("NumpadSubtract", "-", "Numpad Subtract"),
        ("NumpadEnter", "Enter", "Numpad Enter, Enter"),
        ("KeyB", "لا", "B"),
        ("MetaLeft", "Meta", "Unknown"),
    ] {
        let found = Vec::from_iter(meanings(place, meaning).iter().map(|it| it.name()));
        assert_eq!(found.join(", "), names);
    }
}
