//! Gamepads as the console's controls, each button by its position.

use std::collections::BTreeMap;

use super::{GamepadButtons, GamepadState, PadState};
use crate::app::platform::{Buttons, Keycaps};

const BUTTONS: [(GamepadButtons, Buttons); 15] = [
    (GamepadButtons::EAST, Buttons::A),
    (GamepadButtons::SOUTH, Buttons::B),
    (GamepadButtons::NORTH, Buttons::X),
    (GamepadButtons::WEST, Buttons::Y),
    (GamepadButtons::LEFT_BUMPER, Buttons::L),
    (GamepadButtons::RIGHT_BUMPER, Buttons::R),
    (GamepadButtons::LEFT_TRIGGER, Buttons::ZL),
    (GamepadButtons::RIGHT_TRIGGER, Buttons::ZR),
    (GamepadButtons::START, Buttons::START),
    (GamepadButtons::SELECT, Buttons::SELECT),
    (GamepadButtons::UP, Buttons::UP),
    (GamepadButtons::DOWN, Buttons::DOWN),
    (GamepadButtons::LEFT, Buttons::LEFT),
    (GamepadButtons::RIGHT, Buttons::RIGHT),
    (GamepadButtons::RIGHT_STICK, Buttons::LR),
];
/// A stick that tilts less may only be drifting, in nobody's hands.
const DELIBERATE_TILT: f32 = 0.5;
/// The USB vendors whose buttons are not labelled as most are.
const NINTENDO: u16 = 0x057e;
const SONY: u16 = 0x054c;

/// The state of each gamepad, by its number.
#[derive(Default)]
pub struct Gamepads(BTreeMap<usize, GamepadState>);

impl Gamepads {
    /// Takes a gamepad's new state. If the change was deliberate, it returns the names of its buttons.
    pub fn change(&mut self, id: usize, state: GamepadState) -> Option<Keycaps> {
        let before = self.0.insert(id, state).unwrap_or_default();
        let is_tilted = state
            .sticks
            .as_flattened()
            .iter()
            .any(|tilt| tilt.abs() > DELIBERATE_TILT);
        let is_deliberate =
            !before.buttons.contains(state.buttons) || is_tilted && state.sticks != before.sticks;
        is_deliberate.then(|| keycaps(state.vendor))
    }

    pub fn remove(&mut self, id: usize) {
        self.0.remove(&id);
    }

    pub fn pad_state(&self) -> PadState {
        self.0
            .values()
            .map(pad_state)
            .fold(PadState::default(), PadState::merge)
    }
}

fn pad_state(gamepad: &GamepadState) -> PadState {
    let pressed = BUTTONS
        .iter()
        .filter(|(own, _)| gamepad.buttons.contains(*own));
    PadState {
        held: pressed.map(|&(_, button)| button).collect(),
        pad: gamepad.sticks[0],
        c_stick: gamepad.sticks[1],
    }
}

/// What is printed on a maker's buttons.
fn keycaps(vendor: Option<u16>) -> Keycaps {
    let named = match vendor {
        Some(NINTENDO) => ["A", "B", "X", "Y", "L", "R", "ZL", "ZR", "+", "-"],
        Some(SONY) => [
            "Circle", "Cross", "Triangle", "Square", "L1", "R1", "L2", "R2", "Options", "Share",
        ],
        _ => ["B", "A", "Y", "X", "LB", "RB", "LT", "RT", "Start", "Back"],
    };
    let mut buttons = Keycaps::CONSOLE.buttons;
    buttons[..named.len()].copy_from_slice(&named);
    buttons[Buttons::LR.bits().ilog2() as usize] = if vendor == Some(SONY) { "R3" } else { "RS" };
    Keycaps {
        steer: "Left stick",
        look: Some("Right stick"),
        buttons,
        menu: [buttons[0], buttons[1]],
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_gamepad_reaches_every_button_of_the_console() {
        let reached: Buttons = BUTTONS.iter().map(|&(_, button)| button).collect();
        assert_eq!(reached, Buttons::all());
    }
}
