//! Gamepads as controls of the keymap: each button, and each way that a stick tilts.

use std::collections::BTreeMap;

use super::{GamepadButtons, GamepadState};
use crate::app::input::keymap::{Control, Device};
use crate::base::maths::FastMinMax;

/// Each button's place, and its control on most gamepads.
const BUTTONS: [(GamepadButtons, Control); 17] = [
    (GamepadButtons::SOUTH, Control::PadA),
    (GamepadButtons::EAST, Control::PadB),
    (GamepadButtons::WEST, Control::PadX),
    (GamepadButtons::NORTH, Control::PadY),
    (GamepadButtons::LEFT_BUMPER, Control::LeftBumper),
    (GamepadButtons::RIGHT_BUMPER, Control::RightBumper),
    (GamepadButtons::LEFT_TRIGGER, Control::LeftTrigger),
    (GamepadButtons::RIGHT_TRIGGER, Control::RightTrigger),
    (GamepadButtons::SELECT, Control::PadBack),
    (GamepadButtons::START, Control::PadStart),
    (GamepadButtons::LEFT_STICK, Control::LeftStickClick),
    (GamepadButtons::RIGHT_STICK, Control::RightStickClick),
    (GamepadButtons::UP, Control::PadUp),
    (GamepadButtons::DOWN, Control::PadDown),
    (GamepadButtons::LEFT, Control::PadLeft),
    (GamepadButtons::RIGHT, Control::PadRight),
    (GamepadButtons::HOME, Control::PadHome),
];
/// For each axis of the two sticks, the controls of its negative side and its positive one.
const TILTS: [[Control; 2]; 4] = [
    [Control::LeftStickLeft, Control::LeftStickRight],
    [Control::LeftStickDown, Control::LeftStickUp],
    [Control::RightStickLeft, Control::RightStickRight],
    [Control::RightStickDown, Control::RightStickUp],
];
/// As a button, a stick goes down past the first tilt, and comes up inside the second. One that tilts
/// less may only be drifting, in nobody's hands.
const PRESS_TILTS: [f32; 2] = [0.55, 0.35];
/// The USB vendors whose buttons are not labelled as most are.
const NINTENDO: u16 = 0x057e;
const SONY: u16 = 0x054c;

/// Every gamepad, as though they were one.
#[derive(Default)]
pub struct Gamepads {
    states: BTreeMap<usize, GamepadState>,
    down: Vec<Control>,
}

impl Gamepads {
    /// Takes a gamepad's new state, or its loss. Returns each control that has gone down or come up,
    /// with which.
    pub fn change(&mut self, id: usize, state: Option<GamepadState>) -> Vec<(Control, bool)> {
        match state {
            Some(state) => _ = self.states.insert(id, state),
            None => _ = self.states.remove(&id),
        }
        let is_tilted = |&(control, tilt): &(Control, f32)| {
            tilt > PRESS_TILTS[usize::from(self.down.contains(&control))]
        };
        let mut down = Vec::from_iter(self.tilts().filter(is_tilted).map(|it| it.0));
        for (place, control) in BUTTONS {
            let is_down = |it: &GamepadState| it.buttons.contains(own_place(place, it));
            down.extend(self.states.values().any(is_down).then_some(control));
        }
        let before = std::mem::replace(&mut self.down, down);
        let released = before.iter().filter(|it| !self.down.contains(it));
        let pressed = self.down.iter().filter(|it| !before.contains(it));
        (released.map(|&it| (it, false)))
            .chain(pressed.map(|&it| (it, true)))
            .collect()
    }

    /// How far the sticks tilt each way, from 0 to 1.
    pub fn tilts(&self) -> impl Iterator<Item = (Control, f32)> {
        TILTS
            .into_iter()
            .enumerate()
            .flat_map(move |(axis, [less, more])| {
                let tilts = self
                    .states
                    .values()
                    .map(|it| it.sticks.as_flattened()[axis]);
                // A stick that rests off centre neither adds to another nor takes from it.
                let further = |a: f32, b: f32| if b.abs() > a.abs() { b } else { a };
                let tilt = tilts.fold(0.0, further).clamp(-1.0, 1.0);
                [(less, (-tilt).at_least(0.0)), (more, tilt.at_least(0.0))]
            })
    }
}

pub fn is_tilt(control: Control) -> bool {
    TILTS.as_flattened().contains(&control)
}

/// Whose labels a gamepad has.
pub fn device(state: &GamepadState) -> Device {
    match state.vendor {
        Some(NINTENDO) => Device::Nintendo,
        Some(SONY) => Device::PlayStation,
        _ => Device::Xbox,
    }
}

/// Where a gamepad has the letter that most have at `place`. Nintendo's A is at the right.
fn own_place(place: GamepadButtons, state: &GamepadState) -> GamepadButtons {
    match place {
        _ if device(state) != Device::Nintendo => place,
        GamepadButtons::SOUTH => GamepadButtons::EAST,
        GamepadButtons::EAST => GamepadButtons::SOUTH,
        GamepadButtons::WEST => GamepadButtons::NORTH,
        GamepadButtons::NORTH => GamepadButtons::WEST,
        _ => place,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app::input::keymap::ControlKind;

    #[test]
    fn a_gamepad_reaches_every_control_that_can_be_bound() {
        let mut gamepads = Gamepads::default();
        let mut pressed = Vec::new();
        for tilt in [1.0, -1.0] {
            let state = GamepadState {
                buttons: GamepadButtons::all(),
                sticks: [[tilt; 2]; 2],
                vendor: None,
            };
            pressed.extend(gamepads.change(0, Some(state)));
        }
        for control in Control::all().filter(|it| it.kind() == ControlKind::Gamepad) {
            assert!(pressed.contains(&(control, true)), "{control}");
        }
    }

    #[test]
    fn a_stick_that_trembles_at_the_threshold_presses_once() {
        let mut gamepads = Gamepads::default();
        let edges = [0.3, 0.6, 0.5, 0.6, 0.1].map(|up| {
            let state = GamepadState {
                sticks: [[0.0, up], [0.0; 2]],
                ..GamepadState::default()
            };
            gamepads.change(0, Some(state)).first().map(|it| it.1)
        });
        assert_eq!(edges, [None, Some(true), None, None, Some(false)]);
    }
}
