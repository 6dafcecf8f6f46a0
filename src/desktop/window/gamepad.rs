//! Gamepads as the console's controls, each button by its position.

use std::thread;
use std::time::Instant;

use gilrs::ev::filter::axis_dpad_to_button;
use gilrs::{Axis, Button, EventType, Filter, Gamepad, GilrsBuilder};
use winit::event_loop::EventLoopProxy;

use super::messages::UserEvent;
use super::pad_state::PadState;
use super::warn_missing;
use crate::app::platform::{Buttons, Keycaps};

const BUTTONS: [(Button, Buttons); 15] = [
    (Button::East, Buttons::A),
    (Button::South, Buttons::B),
    (Button::North, Buttons::X),
    (Button::West, Buttons::Y),
    (Button::LeftTrigger, Buttons::L),
    (Button::RightTrigger, Buttons::R),
    (Button::LeftTrigger2, Buttons::ZL),
    (Button::RightTrigger2, Buttons::ZR),
    (Button::Start, Buttons::START),
    (Button::Select, Buttons::SELECT),
    (Button::DPadUp, Buttons::UP),
    (Button::DPadDown, Buttons::DOWN),
    (Button::DPadLeft, Buttons::LEFT),
    (Button::DPadRight, Buttons::RIGHT),
    (Button::RightThumb, Buttons::LR),
];
/// A stick that tilts less may only be drifting, in nobody's hands.
const DELIBERATE_TILT: f32 = 0.5;
/// The USB vendors whose buttons are not labelled as most are.
const NINTENDO: u16 = 0x057e;
const SONY: u16 = 0x054c;

/// Starts a thread that reports on every gamepad, present or plugged in later, until the event loop
/// ends.
pub fn spawn_watcher(proxy: EventLoopProxy<UserEvent>) {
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
            let is_deliberate = match event.event {
                EventType::ButtonPressed(..) => true,
                EventType::AxisChanged(
                    Axis::LeftStickX | Axis::LeftStickY | Axis::RightStickX | Axis::RightStickY,
                    tilt,
                    _,
                ) => tilt.abs() > DELIBERATE_TILT,
                _ => false,
            };
            let states = gilrs.gamepads().map(|(_, gamepad)| pad_state(&gamepad));
            let user_event = UserEvent::Gamepads {
                at: Instant::now(),
                pad_state: states.fold(PadState::default(), PadState::merge),
                is_one_lost: event.event == EventType::Disconnected,
                keycaps: is_deliberate
                    .then(|| Box::new(keycaps(gilrs.gamepad(event.id).vendor_id()))),
            };
            if proxy.send_event(user_event).is_err() {
                return;
            }
        }
    });
}

fn pad_state(gamepad: &Gamepad) -> PadState {
    let pressed = BUTTONS.iter().filter(|(own, _)| gamepad.is_pressed(*own));
    PadState {
        held: pressed.map(|&(_, button)| button).collect(),
        pad: [Axis::LeftStickX, Axis::LeftStickY].map(|axis| gamepad.value(axis)),
        c_stick: [Axis::RightStickX, Axis::RightStickY].map(|axis| gamepad.value(axis)),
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
