//! The keyboard as the console's controls, and the window's own keys.
//!
//! A window can't say what a key is labelled until it is pressed. So hints name only what every keyboard
//! has printed on a key of its own: letters, digits, and keys such as Enter. Punctuation is no use to
//! them, since it moves between layouts and often needs Shift.

use super::WindowCommand;
use super::pad_state::PadState;
use crate::app::platform::{Buttons, Keycaps};

/// The names that on-screen hints give to the keys.
pub const KEYCAPS: Keycaps = Keycaps {
    steer: "Arrow keys",
    look: Some("I J K L"),
    menu: ["Enter", "Bksp"],
    buttons: [
        "Space",
        "S",
        "W",
        "M",
        "Tab",
        "E",
        "1",
        "2",
        "Esc",
        "Q",
        "Enter",
        "P",
        "Backspace",
        "N",
        "F",
    ],
};

/// The keys that type a character: that character, its place on a US keyboard, and its role.
const CHARACTER_KEYS: [(char, &str, KeyRole); 20] = [
    ('w', "KeyW", KeyRole::Button(Buttons::X)),
    ('s', "KeyS", KeyRole::Button(Buttons::B)),
    ('e', "KeyE", KeyRole::Button(Buttons::R)),
    ('f', "KeyF", KeyRole::Button(Buttons::LR)),
    ('m', "KeyM", KeyRole::Button(Buttons::Y)),
    ('y', "KeyY", KeyRole::Button(Buttons::Y)),
    ('q', "KeyQ", KeyRole::Button(Buttons::SELECT)),
    ('p', "KeyP", KeyRole::Button(Buttons::DOWN)),
    ('.', "Period", KeyRole::Button(Buttons::DOWN)),
    ('n', "KeyN", KeyRole::Button(Buttons::RIGHT)),
    ('/', "Slash", KeyRole::Button(Buttons::RIGHT)),
    ('1', "Digit1", KeyRole::Button(Buttons::ZL)),
    ('2', "Digit2", KeyRole::Button(Buttons::ZR)),
    ('i', "KeyI", KeyRole::Look([0.0, 1.0])),
    ('j', "KeyJ", KeyRole::Look([-1.0, 0.0])),
    ('k', "KeyK", KeyRole::Look([0.0, -1.0])),
    ('l', "KeyL", KeyRole::Look([1.0, 0.0])),
    ('v', "KeyV", KeyRole::Window(WindowCommand::NextView)),
    (
        '[',
        "BracketLeft",
        KeyRole::Window(WindowCommand::MoveSlider(-1)),
    ),
    (
        ']',
        "BracketRight",
        KeyRole::Window(WindowCommand::MoveSlider(1)),
    ),
];
/// The letters that were chosen for their meaning. Another Latin letter in their place has no role.
const MNEMONICS: &str = "myqpnv";

/// What a key does.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum KeyRole {
    /// Holds a button.
    Button(Buttons),
    /// Tilts the Circle Pad right and up.
    Tilt([f32; 2]),
    /// Tilts the C-stick, likewise.
    Look([f32; 2]),
    Window(WindowCommand),
}

impl KeyRole {
    /// The role of the key at a place, given what it means on this layout with no modifier down.
    ///
    /// What a key types comes first. One whose character has no role takes the role of its place on
    /// a US keyboard, which is what keyboards for other alphabets have printed there as well.
    pub fn of(place: &str, meaning: &str) -> Option<Self> {
        let typed = meaning.parse().ok().as_ref().map(char::to_ascii_lowercase);
        if typed.is_none_or(|it| it == ' ') && !matches!(meaning, "Dead" | "Unidentified") {
            return Self::named(meaning);
        }
        let is_latin = typed.is_some_and(|typed| typed.is_ascii_alphabetic());
        let by_character = CHARACTER_KEYS.iter().find(|key| Some(key.0) == typed);
        let by_place = (CHARACTER_KEYS.iter())
            .find(|key| place == key.1 && !(is_latin && MNEMONICS.contains(key.0)));
        // Hebrew has `/` on the key that is also printed Q, and Thai on 2, both of which hints name.
        let is_hinted_place = by_place.is_some_and(|key| key.0.is_ascii_alphanumeric());
        let key = if is_hinted_place && matches!(typed, Some('/' | '[' | ']')) {
            by_place
        } else {
            by_character.or(by_place)
        };
        key.map(|&(.., role)| role)
    }

    /// The role in a menu, where Enter chooses and Backspace goes back.
    pub fn in_menu(self) -> Self {
        match self {
            Self::Button(Buttons::UP) => Self::Button(Buttons::A),
            Self::Button(Buttons::LEFT) => Self::Button(Buttons::B),
            other => other,
        }
    }

    fn named(name: &str) -> Option<Self> {
        Some(match name {
            "ArrowLeft" => Self::Tilt([-1.0, 0.0]),
            "ArrowRight" => Self::Tilt([1.0, 0.0]),
            "ArrowUp" => Self::Tilt([0.0, 1.0]),
            "ArrowDown" => Self::Tilt([0.0, -1.0]),
            " " => Self::Button(Buttons::A),
            "Enter" => Self::Button(Buttons::UP),
            "Backspace" => Self::Button(Buttons::LEFT),
            "Tab" => Self::Button(Buttons::L),
            "Escape" => Self::Button(Buttons::START),
            "F11" => Self::Window(WindowCommand::FullScreen),
            _ => return None,
        })
    }
}

/// The keys that are down, each with the role that it had when it was pressed.
#[derive(Default)]
pub struct Keyboard(Vec<(String, KeyRole)>);

impl Keyboard {
    pub fn press(&mut self, key: String, role: KeyRole) {
        self.release(&key);
        self.0.push((key, role));
    }

    pub fn release(&mut self, key: &str) {
        self.0.retain(|(down, _)| down != key);
    }

    /// The buttons and sticks that the keys hold between them. Opposite keys cancel.
    pub fn pad_state(&self) -> PadState {
        let add = |sum: [f32; 2], tilt: [f32; 2]| [sum[0] + tilt[0], sum[1] + tilt[1]];
        let mut pad_state = PadState::default();
        for &(_, role) in &self.0 {
            match role {
                KeyRole::Button(button) => pad_state.held |= button,
                KeyRole::Tilt(tilt) => pad_state.pad = add(pad_state.pad, tilt),
                KeyRole::Look(tilt) => pad_state.c_stick = add(pad_state.c_stick, tilt),
                KeyRole::Window(_) => {}
            }
        }
        pad_state.pad = pad_state.pad.map(|tilt| tilt.clamp(-1.0, 1.0));
        pad_state.c_stick = pad_state.c_stick.map(|tilt| tilt.clamp(-1.0, 1.0));
        pad_state
    }
}

#[cfg(test)]
mod tests;
