//! What the controls are called on the device in the player's hands.

use std::fmt::{self, Display};

use crate::input::{Bindings, Buttons, Deed};

/// The names to show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Keycaps {
    /// The Circle Pad.
    pub steer: &'static str,
    /// A, B, X and Y; L, R, ZL and ZR; START and SELECT; up, down, left and right.
    pub buttons: [&'static str; 14],
    /// What chooses in a menu, and what goes back.
    pub menu: [&'static str; 2],
}

impl Keycaps {
    /// The console's own.
    pub const CONSOLE: Self = Self {
        steer: "Circle Pad",
        menu: ["A", "B"],
        buttons: [
            "A", "B", "X", "Y", "L", "R", "ZL", "ZR", "START", "SELECT", "↑", "↓", "←", "→",
        ],
    };

    /// The name of one button.
    pub fn of(&self, button: Buttons) -> &'static str {
        self.buttons
            .get(button.bits().trailing_zeros() as usize)
            .unwrap_or(&"?")
    }

    /// Text with `{fire}`, `{steer}` and the like replaced by the names of those controls.
    pub fn spell<'a>(&'a self, text: &'a str, bindings: &'a Bindings) -> impl Display + 'a {
        fmt::from_fn(move |out| {
            let bound = |deed| self.of(bindings.of(deed));
            let mut rest = text;
            while let Some((before, (name, after))) = rest
                .split_once('{')
                .and_then(|(before, tail)| Some((before, tail.split_once('}')?)))
            {
                out.write_str(before)?;
                match name {
                    "throttle" => write!(out, "{} / {}", bound(Deed::Faster), bound(Deed::Slower)),
                    "steer" => out.write_str(self.steer),
                    "fire" => out.write_str(bound(Deed::Fire)),
                    "homing" => out.write_str(bound(Deed::Homing)),
                    "masker" => out.write_str(bound(Deed::Masker)),
                    "sonar" => out.write_str(bound(Deed::Sonar)),
                    "periscope" => out.write_str(bound(Deed::Periscope)),
                    "view" => out.write_str(bound(Deed::View)),
                    "map" => out.write_str(bound(Deed::Map)),
                    "morse" => out.write_str(self.of(Buttons::Y)),
                    "send" => out.write_str(self.of(Buttons::UP)),
                    "pause" => out.write_str(self.of(Buttons::START)),
                    _ => write!(out, "{{{name}}}"),
                }?;
                rest = after;
            }
            out.write_str(rest)
        })
    }
}
