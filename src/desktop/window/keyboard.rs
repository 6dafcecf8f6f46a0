//! The keyboard as the console's controls, and the window's own keys.

use winit::keyboard::{KeyCode, PhysicalKey};

use super::Grip;
use crate::shell::{Buttons, Keycaps};

/// What the game calls the keys.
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
        "Full stop",
        "Backspace",
        "Slash",
    ],
};

/// What a key does.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    /// Holds a button.
    Button(Buttons),
    /// Tilts the Circle Pad right and up.
    Tilt([f32; 2]),
    /// Tilts the C-stick, likewise.
    Look([f32; 2]),
    /// Moves the 3D slider by this many notches.
    Slide(i8),
    /// Goes to the next view.
    NextView,
    /// Enters or leaves full screen.
    FullScreen,
}

impl Role {
    /// The role of a key that types this text.
    ///
    /// A key that was chosen for its letter follows the letter, unless the layout has another
    /// alphabet. One that was chosen for where it lies stays there.
    pub fn of(key: PhysicalKey, typed: Option<&str>) -> Option<Self> {
        let code = match key {
            PhysicalKey::Code(code) => Some(code),
            PhysicalKey::Unidentified(_) => None,
        };
        let letter = match (typed.map(str::as_bytes), code) {
            (Some([letter]), _) => letter.to_ascii_uppercase(),
            (_, Some(KeyCode::KeyM)) => b'M',
            (_, Some(KeyCode::KeyY)) => b'Y',
            (_, Some(KeyCode::KeyQ)) => b'Q',
            (_, Some(KeyCode::KeyV)) => b'V',
            _ => 0,
        };
        Some(match (letter, code) {
            (b'M' | b'Y', _) => Self::Button(Buttons::Y),
            (b'Q', _) => Self::Button(Buttons::SELECT),
            (b'V', _) => Self::NextView,
            (_, code) => return Self::at(code?),
        })
    }

    /// The role in a menu, where Enter chooses and Backspace goes back.
    pub fn in_menu(self) -> Self {
        match self {
            Self::Button(Buttons::UP) => Self::Button(Buttons::A),
            Self::Button(Buttons::LEFT) => Self::Button(Buttons::B),
            other => other,
        }
    }

    fn at(code: KeyCode) -> Option<Self> {
        Some(match code {
            KeyCode::ArrowLeft => Self::Tilt([-1.0, 0.0]),
            KeyCode::ArrowRight => Self::Tilt([1.0, 0.0]),
            KeyCode::ArrowUp => Self::Tilt([0.0, 1.0]),
            KeyCode::ArrowDown => Self::Tilt([0.0, -1.0]),
            KeyCode::KeyJ => Self::Look([-1.0, 0.0]),
            KeyCode::KeyL => Self::Look([1.0, 0.0]),
            KeyCode::KeyI => Self::Look([0.0, 1.0]),
            KeyCode::KeyK => Self::Look([0.0, -1.0]),
            KeyCode::KeyW => Self::Button(Buttons::X),
            KeyCode::KeyS => Self::Button(Buttons::B),
            KeyCode::Space => Self::Button(Buttons::A),
            KeyCode::Enter | KeyCode::NumpadEnter => Self::Button(Buttons::UP),
            KeyCode::Backspace => Self::Button(Buttons::LEFT),
            KeyCode::Slash => Self::Button(Buttons::RIGHT),
            KeyCode::Period => Self::Button(Buttons::DOWN),
            KeyCode::Tab => Self::Button(Buttons::L),
            KeyCode::KeyE => Self::Button(Buttons::R),
            KeyCode::Digit1 => Self::Button(Buttons::ZL),
            KeyCode::Digit2 => Self::Button(Buttons::ZR),
            KeyCode::Escape => Self::Button(Buttons::START),
            KeyCode::BracketLeft => Self::Slide(-1),
            KeyCode::BracketRight => Self::Slide(1),
            KeyCode::F11 => Self::FullScreen,
            _ => return None,
        })
    }
}

/// The keys that are down, each with the role that it had when it was pressed.
#[derive(Default)]
pub struct Keyboard(Vec<(PhysicalKey, Role)>);

impl Keyboard {
    /// A key goes down.
    pub fn press(&mut self, key: PhysicalKey, role: Role) {
        self.release(key);
        self.0.push((key, role));
    }

    /// A key comes up.
    pub fn release(&mut self, key: PhysicalKey) {
        self.0.retain(|&(down, _)| down != key);
    }

    /// What they hold between them.
    pub fn grip(&self) -> Grip {
        let idle = Grip::default();
        self.0.iter().fold(idle, |grip, &(_, role)| match role {
            Role::Button(held) => grip.and(Grip { held, ..idle }),
            Role::Tilt(pad) => grip.and(Grip { pad, ..idle }),
            Role::Look(c_stick) => grip.and(Grip { c_stick, ..idle }),
            Role::Slide(_) | Role::NextView | Role::FullScreen => grip,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn holding(codes: &[KeyCode]) -> Keyboard {
        let mut keyboard = Keyboard::default();
        for &code in codes {
            keyboard.press(code.into(), Role::of(code.into(), None).unwrap());
        }
        keyboard
    }

    #[test]
    fn the_morse_key_follows_its_letter_and_the_throttle_stays_in_place() {
        let role = |code: KeyCode, typed| Role::of(code.into(), Some(typed));
        let morse = Some(Role::Button(Buttons::Y));
        assert_eq!(role(KeyCode::KeyZ, "y"), morse);
        assert_eq!(role(KeyCode::KeyY, "Y"), morse);
        assert_eq!(role(KeyCode::KeyY, "z"), None);
        assert_eq!(role(KeyCode::KeyM, "ь"), morse);
        assert_eq!(role(KeyCode::KeyW, "z"), Some(Role::Button(Buttons::X)));
    }

    #[test]
    fn a_button_is_held_until_both_its_keys_are_up() {
        let mut keyboard = holding(&[KeyCode::KeyM, KeyCode::KeyY]);
        keyboard.release(KeyCode::KeyM.into());
        assert_eq!(keyboard.grip().held, Buttons::Y);
        keyboard.release(KeyCode::KeyY.into());
        assert_eq!(keyboard.grip(), Grip::default());
    }

    #[test]
    fn i_j_k_and_l_are_the_c_stick() {
        let grip = holding(&[KeyCode::KeyJ, KeyCode::KeyI]).grip();
        assert_eq!((grip.c_stick, grip.pad), ([-1.0, 1.0], [0.0; 2]));
    }

    #[test]
    fn opposite_arrows_cancel() {
        let keyboard = holding(&[KeyCode::ArrowLeft, KeyCode::ArrowUp, KeyCode::ArrowRight]);
        assert_eq!(keyboard.grip().pad, [0.0, 1.0]);
    }
}
