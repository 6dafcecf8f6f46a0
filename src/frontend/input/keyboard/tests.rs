//! Which key does what, on the layouts that people use.

use super::*;

/// The places of the keys in [`LAYOUTS`].
#[rustfmt::skip]
const PLACES: [&str; 35] = [
    "Digit1", "Digit2",
    "KeyQ", "KeyW", "KeyE", "KeyR", "KeyT", "KeyY", "KeyU", "KeyI", "KeyO", "KeyP", "BracketLeft", "BracketRight",
    "KeyA", "KeyS", "KeyD", "KeyF", "KeyG", "KeyH", "KeyJ", "KeyK", "KeyL", "Semicolon", "Quote",
    "KeyZ", "KeyX", "KeyC", "KeyV", "KeyB", "KeyN", "KeyM", "Comma", "Period", "Slash",
];
const US: &str = "12 qwertyuiop[] asdfghjkl;' zxcvbnm,./";
const AZERTY: &str = "&é azertyuiop^$ qsdfghjklmù wxcvbn,;:!";
const DVORAK: &str = "12 ',.pyfgcrl/= aoeuidhtns- ;qjkxbmwvz";
const LAYOUTS: [&str; 9] = [
    US,
    AZERTY,
    DVORAK,
    "12 qwertzuiopü+ asdfghjklöä yxcvbnm,.-",
    "12 qwfpgjluy;[] arstdhneio' zxcvbkm,./",
    "12 qwertyuıopğü asdfghjklşi zxcvbnmöç.",
    "12 йцукенгшщзхъ фывапролджэ ячсмитьбю.",
    "12 ;ςερτυθιοπ[] ασδφγηξκλ΄' ζχψωβνμ,./",
    "12 /'קראטוןםפ][ שדגכעיחלךף, זסבהנמצתץ.",
];

fn role(place: &str, typed: char) -> Option<KeyRole> {
    KeyRole::of(place, &typed.to_string())
}

/// The role of the key that a player finds by its label: the layout's own, or else the US one.
fn role_of_label(layout: &str, label: char) -> Option<KeyRole> {
    let keys = |layout: &str| layout.replace(' ', "").chars().collect::<Vec<_>>();
    let find = |layout| keys(layout).iter().position(|&typed| typed == label);
    let index = find(layout).or_else(|| find(US))?;
    role(PLACES[index], keys(layout)[index])
}

fn named(name: &str) -> Option<KeyRole> {
    KeyRole::of("CapsLock", name)
}

#[test]
fn on_every_layout_a_hint_names_a_key_that_does_its_job() {
    for layout in LAYOUTS {
        let hinted = |hint: &str| match hint {
            "Space" => named(" "),
            "Tab" => named("Tab"),
            "Esc" => named("Escape"),
            "Enter" => named("Enter"),
            "Backspace" | "Bksp" => named("Backspace"),
            _ => role_of_label(layout, hint.to_lowercase().parse().unwrap()),
        };
        for button in Buttons::all() {
            let hint = KEYCAPS.of(button);
            assert_eq!(
                hinted(hint),
                Some(KeyRole::Button(button)),
                "{hint}: {layout}"
            );
        }
        let looks = [[0.0, 1.0], [-1.0, 0.0], [0.0, -1.0], [1.0, 0.0]];
        let hints = KEYCAPS.look.unwrap().split(' ');
        let expected = looks.map(|tilt| Some(KeyRole::Look(tilt)));
        assert!(hints.map(hinted).eq(expected), "{layout}");
        assert_eq!(
            KEYCAPS.menu.map(|hint| hinted(hint).map(KeyRole::in_menu)),
            [Buttons::A, Buttons::B].map(|button| Some(KeyRole::Button(button)))
        );
        assert_eq!(
            hinted("V"),
            Some(KeyRole::Window(WindowCommand::NextView)),
            "{layout}"
        );
    }
}

#[test]
fn the_full_stop_pings_and_the_slash_shows_the_map_wherever_they_lie() {
    for layout in [US, DVORAK] {
        assert_eq!(
            ['.', '/'].map(|label| role_of_label(layout, label)),
            [Buttons::DOWN, Buttons::RIGHT].map(|button| Some(KeyRole::Button(button)))
        );
    }
}

#[test]
fn the_morse_key_follows_its_letter_and_the_throttle_stays_in_place() {
    let morse = Some(KeyRole::Button(Buttons::Y));
    assert_eq!(role("KeyZ", 'y'), morse);
    assert_eq!(role("KeyY", 'Y'), morse);
    assert_eq!(role("KeyY", 'z'), None);
    assert_eq!(role("KeyM", 'ь'), morse);
    assert_eq!(role("KeyW", 'z'), Some(KeyRole::Button(Buttons::X)));
}

fn holding(keys: &[(&str, Option<KeyRole>)]) -> Keyboard {
    let mut keyboard = Keyboard::default();
    for &(place, role) in keys {
        keyboard.press(place.into(), role.unwrap());
    }
    keyboard
}

#[test]
fn a_button_is_held_until_both_its_keys_are_up() {
    let mut keyboard = holding(&[("KeyM", role("KeyM", 'm')), ("KeyY", role("KeyY", 'y'))]);
    keyboard.release("KeyM");
    assert_eq!(keyboard.pad_state().held, Buttons::Y);
    keyboard.release("KeyY");
    assert_eq!(keyboard.pad_state(), PadState::default());
}

#[test]
fn i_j_k_and_l_are_the_c_stick() {
    let pad_state =
        holding(&[("KeyJ", role("KeyJ", 'j')), ("KeyI", role("KeyI", 'i'))]).pad_state();
    assert_eq!((pad_state.c_stick, pad_state.pad), ([-1.0, 1.0], [0.0; 2]));
}

#[test]
fn opposite_arrows_cancel() {
    let keyboard = holding(&[
        ("ArrowLeft", named("ArrowLeft")),
        ("ArrowUp", named("ArrowUp")),
        ("ArrowRight", named("ArrowRight")),
    ]);
    assert_eq!(keyboard.pad_state().pad, [0.0, 1.0]);
}
