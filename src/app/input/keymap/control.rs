//! The keys, mouse buttons and gamepad controls that can be bound, and their names.

use std::fmt::{self, Display};

/// What is in the player's hands, which decides the names in hints.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Device {
    /// A console's own buttons, or those that a phone draws.
    #[default]
    Console,
    Keyboard,
    /// A keyboard, with the mouse captured.
    Mouse,
    /// Any gamepad of another maker is labelled as this one.
    Xbox,
    PlayStation,
    Nintendo,
}

impl Device {
    pub const ALL: [Self; 6] = [
        Self::Console,
        Self::Keyboard,
        Self::Mouse,
        Self::Xbox,
        Self::PlayStation,
        Self::Nintendo,
    ];

    /// What scripts call it.
    pub fn name(self) -> &'static str {
        [
            "console",
            "keyboard",
            "mouse",
            "xbox",
            "playstation",
            "nintendo",
        ][self as usize]
    }

    /// Whose bindings it follows. A console follows none.
    pub fn kind(self) -> Option<ControlKind> {
        match self {
            Self::Console => None,
            Self::Keyboard | Self::Mouse => Some(ControlKind::Key),
            Self::Xbox | Self::PlayStation | Self::Nintendo => Some(ControlKind::Gamepad),
        }
    }
}

/// An action has one list of bindings for each of these.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum ControlKind {
    /// A key, a mouse button or a notch of the wheel.
    Key,
    Gamepad,
}

impl ControlKind {
    pub const ALL: [Self; 2] = [Self::Key, Self::Gamepad];

    /// How many an action can have.
    pub const fn slots(self) -> usize {
        match self {
            Self::Key => 3,
            Self::Gamepad => 2,
        }
    }

    pub fn noun(self) -> &'static str {
        match self {
            Self::Key => "key",
            Self::Gamepad => "gamepad button",
        }
    }
}

/// What a key can be known by. The font has them all.
const CHARACTERS: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789!\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~\
    ÀÁÂÃÄÅÆÇÈÉÊËÌÍÎÏÐÑÒÓÔÕÖØÙÚÛÜÝÞßŠŽ¡ªº«";

/// The characters that are written as words, since they mean something else in a file.
const SPELT_OUT: [(char, &str); 8] = [
    (',', "Comma"),
    ('#', "Hash"),
    ('=', "Equals"),
    ('"', "Quote"),
    ('\'', "Apostrophe"),
    ('\\', "Backslash"),
    ('[', "Left bracket"),
    (']', "Right bracket"),
];

/// More names that are read, and never written.
const ALIASES: [(Control, &str); 22] = [
    (Control::Esc, "Escape"),
    (Control::Enter, "Return"),
    (Control::Space, "Spacebar"),
    (Control::Ctrl, "Control"),
    (Control::Ctrl, "Left Ctrl"),
    (Control::Shift, "Left Shift"),
    (Control::Alt, "Left Alt"),
    (Control::RightAlt, "AltGraph"),
    (Control::Menu, "ContextMenu"),
    (Control::Up, "Arrow up"),
    (Control::Down, "Arrow down"),
    (Control::Left, "Arrow left"),
    (Control::Right, "Arrow right"),
    (Control::LeftMouse, "Left click"),
    (Control::RightMouse, "Right click"),
    (Control::MiddleMouse, "Middle click"),
    (Control::LeftMouse, "Mouse 1"),
    (Control::RightMouse, "Mouse 2"),
    (Control::MiddleMouse, "Mouse 3"),
    (Control::Character('.'), "Period"),
    (Control::Character('/'), "Slash"),
    (Control::PadBack, "Select"),
];

controls! {
    // The name in files; then, where they differ, the name in hints, and one of five letters at most.
    keys {
        Space: "Space";
        Enter: "Enter";
        Esc: "Esc";
        Tab: "Tab";
        Backspace: "Backspace", "Backspace", "Bksp";
        Up: "Up", "↑";
        Down: "Down", "↓";
        Left: "Left", "←";
        Right: "Right", "→";
        Shift: "Shift";
        RightShift: "Right Shift", "Right Shift", "RShft";
        Ctrl: "Ctrl";
        RightCtrl: "Right Ctrl", "Right Ctrl", "RCtrl";
        Alt: "Alt";
        RightAlt: "Right Alt", "Right Alt", "RAlt";
        CapsLock: "Caps Lock", "Caps Lock", "Caps";
        NumLock: "Num Lock", "Num Lock", "NumLk";
        ScrollLock: "Scroll Lock", "Scroll Lock", "ScrLk";
        Pause: "Pause";
        Menu: "Menu";
        Insert: "Insert", "Insert", "Ins";
        Delete: "Delete", "Delete", "Del";
        Home: "Home";
        End: "End";
        PageUp: "Page Up", "PgUp";
        PageDown: "Page Down", "PgDn";
        F1: "F1"; F2: "F2"; F3: "F3"; F4: "F4"; F5: "F5"; F6: "F6";
        F7: "F7"; F8: "F8"; F9: "F9"; F10: "F10"; F11: "F11"; F12: "F12";
        Numpad0: "Numpad 0", "Num 0";
        Numpad1: "Numpad 1", "Num 1";
        Numpad2: "Numpad 2", "Num 2";
        Numpad3: "Numpad 3", "Num 3";
        Numpad4: "Numpad 4", "Num 4";
        Numpad5: "Numpad 5", "Num 5";
        Numpad6: "Numpad 6", "Num 6";
        Numpad7: "Numpad 7", "Num 7";
        Numpad8: "Numpad 8", "Num 8";
        Numpad9: "Numpad 9", "Num 9";
        NumpadAdd: "Numpad Add", "Num +";
        NumpadSubtract: "Numpad Subtract", "Num -";
        NumpadMultiply: "Numpad Multiply", "Num *";
        NumpadDivide: "Numpad Divide", "Num /";
        NumpadDecimal: "Numpad Decimal", "Num .";
        NumpadEnter: "Numpad Enter", "Num Enter", "NumEn";
    }
    mouse {
        LeftMouse: "Left mouse", "Left mouse", "LMB";
        RightMouse: "Right mouse", "Right mouse", "RMB";
        MiddleMouse: "Middle mouse", "Middle mouse", "MMB";
        Mouse4: "Mouse 4", "Mouse 4", "M4";
        Mouse5: "Mouse 5", "Mouse 5", "M5";
        Mouse6: "Mouse 6", "Mouse 6", "M6";
        Mouse7: "Mouse 7", "Mouse 7", "M7";
        Mouse8: "Mouse 8", "Mouse 8", "M8";
        Mouse9: "Mouse 9", "Mouse 9", "M9";
        Mouse10: "Mouse 10", "Mouse 10", "M10";
        Mouse11: "Mouse 11", "Mouse 11", "M11";
        Mouse12: "Mouse 12", "Mouse 12", "M12";
        WheelUp: "Wheel up", "Wheel ↑", "Whl ↑";
        WheelDown: "Wheel down", "Wheel ↓", "Whl ↓";
    }
    // The name in files; then, where they differ, what is printed on an Xbox's, a PlayStation's and a
    // Nintendo's.
    gamepad {
        PadA: "A", "A", "Cross", "A";
        PadB: "B", "B", "Circle", "B";
        PadX: "X", "X", "Square", "X";
        PadY: "Y", "Y", "Triangle", "Y";
        LeftBumper: "LB", "LB", "L1", "L";
        RightBumper: "RB", "RB", "R1", "R";
        LeftTrigger: "LT", "LT", "L2", "ZL";
        RightTrigger: "RT", "RT", "R2", "ZR";
        PadBack: "Back", "Back", "Share", "-";
        PadStart: "Start", "Start", "Options", "+";
        PadHome: "Home";
        LeftStickClick: "LS", "LS", "L3", "LS";
        RightStickClick: "RS", "RS", "R3", "RS";
        PadUp: "Up", "↑";
        PadDown: "Down", "↓";
        PadLeft: "Left", "←";
        PadRight: "Right", "→";
        LeftStickUp: "Left stick up", "LS ↑";
        LeftStickDown: "Left stick down", "LS ↓";
        LeftStickLeft: "Left stick left", "LS ←";
        LeftStickRight: "Left stick right", "LS →";
        RightStickUp: "Right stick up", "RS ↑";
        RightStickDown: "Right stick down", "RS ↓";
        RightStickLeft: "Right stick left", "RS ←";
        RightStickRight: "Right stick right", "RS →";
    }
}

/// Four controls that have one name: up, left, down and right.
pub const CLUSTERS: [(&str, [Control; 4]); 4] = {
    use Control::*;
    [
        (
            "Left stick",
            [LeftStickUp, LeftStickLeft, LeftStickDown, LeftStickRight],
        ),
        (
            "Right stick",
            [
                RightStickUp,
                RightStickLeft,
                RightStickDown,
                RightStickRight,
            ],
        ),
        ("D-pad", [PadUp, PadLeft, PadDown, PadRight]),
        ("Arrow keys", [Up, Left, Down, Right]),
    ]
};

impl Control {
    /// The key that types a character, in either case, if it can be known by that.
    pub fn typing(letter: char) -> Option<Self> {
        let mut capitals = letter.to_uppercase();
        let capital = capitals.next().filter(|_| capitals.next().is_none());
        let capital = capital.unwrap_or(letter);
        CHARACTERS
            .contains(capital)
            .then_some(Self::Character(capital))
    }

    /// Reads any of a control's names, whatever its case and spaces.
    pub fn from_name(kind: ControlKind, name: &str) -> Option<Self> {
        if let (ControlKind::Key, Ok(letter)) = (kind, name.parse())
            && let Some(key) = Self::typing(letter)
        {
            return Some(key);
        }
        let named = (NAMED.iter())
            .flat_map(|&(control, names)| names.iter().map(move |&name| (control, name)));
        let spelt_out = SPELT_OUT.map(|(letter, name)| (Self::Character(letter), name));
        (named.chain(spelt_out).chain(ALIASES))
            .find(|&(control, known)| letters(known).eq(letters(name)) && control.kind() == kind)
            .map(|(control, _)| control)
    }

    /// What settings and scripts call it.
    pub fn name(self) -> &'static str {
        let spelt_out = SPELT_OUT.iter().find(|it| Self::Character(it.0) == self);
        spelt_out.map_or_else(|| self.nth_name(0), |it| it.1)
    }

    /// What hints call it.
    pub fn keycap(self, device: Device) -> &'static str {
        self.nth_name(match (self.kind(), device) {
            (ControlKind::Gamepad, Device::PlayStation) => 2,
            (ControlKind::Gamepad, Device::Nintendo) => 3,
            _ => 1,
        })
    }

    /// The short form of a key's or a mouse button's [`Self::keycap`], if it has one.
    pub fn short_keycap(keycap: &str) -> Option<&'static str> {
        NAMED.iter().find_map(|&(_, names)| match *names {
            [_, long, short] if long == keycap => Some(short),
            _ => None,
        })
    }

    /// Whether it points somewhere by itself, as an arrow or a stick does.
    pub fn is_direction(self) -> bool {
        CLUSTERS.iter().any(|(_, cluster)| cluster.contains(&self))
    }

    /// Whether other keys are the system's or the browser's shortcuts while it is down.
    pub fn starts_shortcuts(self) -> bool {
        matches!(
            self,
            Self::Ctrl | Self::RightCtrl | Self::Alt | Self::RightAlt
        )
    }

    fn nth_name(self, index: usize) -> &'static str {
        if let Self::Character(letter) = self {
            return CHARACTERS.matches(letter).next().unwrap_or("?");
        }
        let row = NAMED.iter().find(|(control, _)| *control == self);
        row.map_or("?", |(_, names)| names[index.min(names.len() - 1)])
    }
}

impl Display for Control {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(self.name())
    }
}

/// The letters by which two names are compared. A hyphen that ends a name is the minus key's.
fn letters(name: &str) -> impl Iterator<Item = char> {
    let is_filler = |&(index, letter): &(usize, char)| {
        letter.is_whitespace() || matches!(letter, '_' | '-') && index + 1 < name.len()
    };
    (name.char_indices())
        .filter(move |it| !is_filler(it))
        .map(|(_, letter)| letter.to_ascii_lowercase())
}

/// Makes [`Control`] and `NAMED` from the table.
macro_rules! controls {
    (
        keys { $($key:ident: $($key_name:literal),+;)* }
        mouse { $($mouse:ident: $($mouse_name:literal),+;)* }
        gamepad { $($pad:ident: $($pad_name:literal),+;)* }
    ) => {
        /// A key, a mouse button, a notch of the wheel, a gamepad's button, or a stick's tilt one way.
        /// A gamepad's face buttons go by their letters, so A is at the bottom, but for Nintendo's.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Control {
            /// Made by [`Self::typing`].
            Character(char),
            /// A key that has no name here, such as one for the volume. It can't be bound.
            Unknown,
            $($key,)* $($mouse,)* $($pad,)*
        }

        static NAMED: &[(Control, &[&str])] = &[
            (Control::Unknown, &["Unknown"]),
            $((Control::$key, &[$($key_name),+]),)*
            $((Control::$mouse, &[$($mouse_name),+]),)*
            $((Control::$pad, &[$($pad_name),+]),)*
        ];

        impl Control {
            pub fn kind(self) -> ControlKind {
                match self {
                    $(Self::$pad)|* => ControlKind::Gamepad,
                    _ => ControlKind::Key,
                }
            }

            pub fn is_on_mouse(self) -> bool {
                matches!(self, $(Self::$mouse)|*)
            }
        }
    };
}
use controls;

#[cfg(test)]
impl Control {
    pub fn all() -> impl Iterator<Item = Self> {
        (NAMED.iter().map(|it| it.0)).chain(CHARACTERS.chars().map(Self::Character))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_name_that_is_written_or_shown_reads_back_as_its_control() {
        for control in Control::all() {
            let keycaps = Device::ALL.map(|device| control.keycap(device));
            for name in keycaps.into_iter().chain([control.name()]) {
                for name in [name.to_lowercase(), name.replace(' ', "_")] {
                    assert_eq!(
                        Control::from_name(control.kind(), &name),
                        Some(control),
                        "{name}"
                    );
                }
            }
        }
    }
}
