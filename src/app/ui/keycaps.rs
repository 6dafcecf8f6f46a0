//! What the controls are called on the device in the player's hands.

use std::fmt::{self, Display};

use crate::app::input::{Bindings, Buttons, InputAction};
use crate::base::controls::ControlName;

/// The names to show for one device's controls.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Keycaps {
    /// The Circle Pad.
    pub steer: &'static str,
    /// The C-stick, on a device that has one. Such a device has ZL and ZR too.
    pub look: Option<&'static str>,
    /// A, B, X and Y; L, R, ZL and ZR; START and SELECT; up, down, left and right; and the chord.
    pub buttons: [&'static str; 15],
    /// What chooses in a menu, and what goes back.
    pub menu: [&'static str; 2],
}

impl Keycaps {
    pub const CONSOLE: Self = Self {
        steer: "Circle Pad",
        look: None,
        menu: ["A", "B"],
        buttons: [
            "A", "B", "X", "Y", "L", "R", "ZL", "ZR", "START", "SELECT", "↑", "↓", "←", "→", "L+R",
        ],
    };

    pub const NEW_3DS: Self = Self {
        look: Some("C-stick"),
        ..Self::CONSOLE
    };

    pub fn of(&self, button: Buttons) -> &'static str {
        self.buttons
            .get(button.bits().trailing_zeros() as usize)
            .unwrap_or(&"?")
    }

    /// A button's name in five letters at most, to go on a switch.
    pub fn short(&self, button: Buttons) -> &'static str {
        match self.of(button) {
            "Backspace" => "Bksp",
            long if long.len() > 5 => &long[..long.floor_char_boundary(3)],
            short => short,
        }
    }

    /// Text with `{fire}`, `{steer}` and the like replaced by the names of those controls.
    pub fn expand<'a>(&'a self, text: &'a str, bindings: &'a Bindings) -> impl Display + 'a {
        fmt::from_fn(move |out| {
            let mut pieces = self.pieces(text, bindings);
            pieces.try_for_each(|(piece, _)| out.write_str(piece))
        })
    }

    /// As [`Self::expand`], in pieces, each with whether it names a control.
    pub fn pieces<'a>(
        &'a self,
        text: &'a str,
        bindings: &'a Bindings,
    ) -> impl Iterator<Item = (&'a str, bool)> {
        let mut rest = text;
        let mut names = [""; 3].into_iter();
        std::iter::from_fn(move || {
            loop {
                if let Some(name) = names.find(|name| !name.is_empty()) {
                    return Some((name, true));
                }
                let control = rest.strip_prefix('{').and_then(|tail| tail.split_once('}'));
                if let Some((found, after)) = control
                    .and_then(|(name, after)| Some((self.placeholder(name, bindings)?, after)))
                {
                    names = found.into_iter();
                    rest = after;
                    continue;
                }
                let brace = rest.bytes().skip(1).position(|byte| byte == b'{');
                let (plain, after) = rest.split_at(brace.map_or(rest.len(), |before| before + 1));
                rest = after;
                return (!plain.is_empty()).then_some((plain, false));
            }
        })
    }

    /// What stands for a word between braces, in as many as three parts.
    fn placeholder(&self, name: &str, bindings: &Bindings) -> Option<[&'static str; 3]> {
        let bound = |action| self.of(bindings.of(action));
        let key = self.of(Buttons::Y);
        let alone = match ControlName::from_name(name)? {
            ControlName::Throttle => {
                let [faster, slower] = [InputAction::Faster, InputAction::Slower].map(bound);
                return Some([faster, " / ", slower]);
            }
            ControlName::Dot => return Some(["tap ", key, ""]),
            ControlName::Dash => {
                return Some(match bindings.paddle_dash {
                    Some(button) => ["tap ", self.of(button), ""],
                    None => ["hold ", key, ""],
                });
            }
            ControlName::Action(action) => bound(action),
            ControlName::Steer => self.steer,
            ControlName::Morse => key,
            ControlName::Message => self.of(Buttons::SELECT),
            ControlName::Send => self.of(Buttons::UP),
            ControlName::Pause => self.of(Buttons::START),
        };
        Some([alone, "", ""])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn hints_name_the_buttons_in_use_and_other_braces_stay_text() {
        let mut bindings = Bindings::default();
        let text = "{throttle}: {dot}, {dash}. É{{fire} {é} {";
        let spelt = |bindings| Keycaps::CONSOLE.expand(text, &bindings).to_string();
        assert_eq!(spelt(bindings), "X / B: tap Y, hold Y. É{A {é} {");
        bindings.buttons.bind(InputAction::Fire, Buttons::X);
        bindings.paddle_dash = Some(Buttons::R);
        assert_eq!(spelt(bindings), "A / B: tap Y, tap R. É{X {é} {");
    }
}
