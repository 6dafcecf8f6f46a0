//! Turns the browser's input events into [`DeviceEvent`]s. Points are in the device's pixels.

use halocline::frontend::DeviceEvent;
use halocline::frontend::input::{
    GamepadButtons, GamepadState, KeyPress, MouseButton, PadState, PointerPhase,
};
use halocline::platform::Buttons;
use wasm_bindgen::prelude::*;

use crate::web_game::WebGame;

#[wasm_bindgen]
impl WebGame {
    pub fn focus(&mut self, at_ms: f64, is_focused: bool) {
        self.handle(at_ms, DeviceEvent::Focus(is_focused));
    }

    pub fn key_down(&mut self, at_ms: f64, code: String, key: String, text: String) {
        self.handle(at_ms, DeviceEvent::KeyDown(KeyPress { code, key, text }));
    }

    pub fn key_up(&mut self, at_ms: f64, code: String) {
        self.handle(at_ms, DeviceEvent::KeyUp(code));
    }

    pub fn text(&mut self, at_ms: f64, text: String) {
        self.handle(at_ms, DeviceEvent::Text(text));
    }

    /// `number` is a `MouseEvent`'s `button`.
    pub fn mouse_button(&mut self, at_ms: f64, number: u16, is_down: bool) {
        let button = match number {
            0 => MouseButton::Left,
            1 => MouseButton::Middle,
            2 => MouseButton::Right,
            3 => MouseButton::Back,
            4 => MouseButton::Forward,
            other => MouseButton::Other(other),
        };
        let event = if is_down {
            DeviceEvent::MouseDown(button)
        } else {
            DeviceEvent::MouseUp(button)
        };
        self.handle(at_ms, event);
    }

    pub fn mouse_at(&mut self, at_ms: f64, x: f64, y: f64) {
        self.handle(at_ms, DeviceEvent::MouseAt([x, y]));
    }

    pub fn mouse_motion(&mut self, at_ms: f64, right: f64, down: f64) {
        self.handle(at_ms, DeviceEvent::MouseMotion([right, down]));
    }

    pub fn mouse_captured(&mut self, at_ms: f64, is_captured: bool) {
        self.handle(at_ms, DeviceEvent::MouseCaptured(is_captured));
    }

    pub fn wheel(&mut self, at_ms: f64, notches: f32) {
        self.handle(at_ms, DeviceEvent::Wheel(notches));
    }

    pub fn finger_down(&mut self, at_ms: f64, id: u32, x: f64, y: f64) {
        self.handle(
            at_ms,
            DeviceEvent::Finger(id.into(), PointerPhase::Down, [x, y]),
        );
    }

    pub fn finger_moved(&mut self, at_ms: f64, id: u32, x: f64, y: f64) {
        self.handle(
            at_ms,
            DeviceEvent::Finger(id.into(), PointerPhase::Moved, [x, y]),
        );
    }

    pub fn finger_up(&mut self, at_ms: f64, id: u32, x: f64, y: f64) {
        self.handle(
            at_ms,
            DeviceEvent::Finger(id.into(), PointerPhase::Up, [x, y]),
        );
    }

    /// Bit N of `buttons` is the gamepad's button N, and `axes` are its own, which point down.
    pub fn gamepad(
        &mut self,
        at_ms: f64,
        id: usize,
        buttons: u32,
        axes: &[f32],
        vendor: Option<u16>,
    ) {
        let axis = |index: usize| axes.get(index).copied().unwrap_or(0.0);
        let state = GamepadState {
            buttons: GamepadButtons::from_bits_truncate(buttons),
            sticks: [0, 2].map(|first| [axis(first), -axis(first + 1)]),
            vendor,
        };
        self.handle(at_ms, DeviceEvent::Gamepad(id, state));
    }

    pub fn gamepad_lost(&mut self, at_ms: f64, id: usize) {
        self.handle(at_ms, DeviceEvent::GamepadLost(id));
    }

    /// `held` has the names of the console's [`Buttons`], and the pad is tilted right and up to ±1.
    pub fn on_screen_controls(&mut self, at_ms: f64, held: Vec<String>, right: f32, up: f32) {
        let pad_state = PadState {
            held: (held.iter().filter_map(|name| Buttons::from_name(name))).collect(),
            pad: [right, up],
            ..PadState::default()
        };
        self.handle(at_ms, DeviceEvent::OnScreenControls(pad_state));
    }
}
