//! Watches the gamepads.

use std::thread;

use gilrs::ev::filter::axis_dpad_to_button;
use gilrs::{Axis, Button, EventType, Filter, Gamepad, GilrsBuilder};

use super::warn_missing;
use crate::frontend::DeviceEvent;
use crate::frontend::input::{GamepadButtons, GamepadState};

const BUTTONS: [(Button, GamepadButtons); 17] = [
    (Button::East, GamepadButtons::EAST),
    (Button::South, GamepadButtons::SOUTH),
    (Button::North, GamepadButtons::NORTH),
    (Button::West, GamepadButtons::WEST),
    (Button::LeftTrigger, GamepadButtons::LEFT_BUMPER),
    (Button::RightTrigger, GamepadButtons::RIGHT_BUMPER),
    (Button::LeftTrigger2, GamepadButtons::LEFT_TRIGGER),
    (Button::RightTrigger2, GamepadButtons::RIGHT_TRIGGER),
    (Button::Start, GamepadButtons::START),
    (Button::Select, GamepadButtons::SELECT),
    (Button::DPadUp, GamepadButtons::UP),
    (Button::DPadDown, GamepadButtons::DOWN),
    (Button::DPadLeft, GamepadButtons::LEFT),
    (Button::DPadRight, GamepadButtons::RIGHT),
    (Button::RightThumb, GamepadButtons::RIGHT_STICK),
    (Button::LeftThumb, GamepadButtons::LEFT_STICK),
    (Button::Mode, GamepadButtons::HOME),
];
const STICKS: [[Axis; 2]; 2] = [
    [Axis::LeftStickX, Axis::LeftStickY],
    [Axis::RightStickX, Axis::RightStickY],
];

/// Starts a thread that reports on every gamepad, present or plugged in later, until `send` returns
/// false.
pub fn spawn_watcher(send: impl Fn(DeviceEvent) -> bool + Send + 'static) {
    thread::spawn(move || {
        // gilrs's default filters have a dead zone, which would come on top of the game's.
        let builder = GilrsBuilder::new().with_default_filters(false);
        let mut gilrs = match builder.set_update_state(false).build() {
            Ok(gilrs) => gilrs,
            Err(error) => return warn_missing("gamepads", error),
        };
        loop {
            let event = gilrs.next_event_blocking(None);
            let Some(event) = event.filter_ev(&axis_dpad_to_button, &mut gilrs) else {
                continue;
            };
            gilrs.update(&event);
            let change = match event.event {
                EventType::Disconnected => DeviceEvent::GamepadLost(event.id.into()),
                _ => DeviceEvent::Gamepad(event.id.into(), state(&gilrs.gamepad(event.id))),
            };
            if !send(change) {
                return;
            }
        }
    });
}

fn state(gamepad: &Gamepad) -> GamepadState {
    let pressed = BUTTONS.iter().filter(|(own, _)| gamepad.is_pressed(*own));
    GamepadState {
        buttons: pressed.map(|&(_, button)| button).collect(),
        sticks: STICKS.map(|stick| stick.map(|axis| gamepad.value(axis))),
        vendor: gamepad.vendor_id(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_button_of_a_standard_gamepad_is_reported() {
        let reached: GamepadButtons = BUTTONS.iter().map(|&(_, button)| button).collect();
        assert_eq!(reached, GamepadButtons::all());
    }
}
