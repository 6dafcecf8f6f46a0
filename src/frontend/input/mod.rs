//! Turns what a keyboard, a mouse, fingers and gamepads do into the console's controls.

mod bound_controls;
mod device_event;
mod drag_stick;
mod focus;
mod gamepad;
mod keyboard;
mod mouse;
mod pad_state;
mod stylus;
#[cfg(test)]
mod tests;

pub use crate::app::input::keymap::WindowCommand;
pub use device_event::{
    DeviceEvent, GamepadButtons, GamepadState, KeyPress, MouseButton, PointerPhase,
};
pub use pad_state::PadState;
pub(super) use stylus::FINGER_GAP;

use super::layout::WindowLayout;
use crate::app::input::keymap::{Control, Device, InputMode};
use crate::app::platform::{Devices, EventKind, Game};
use bound_controls::{BoundControls, Source};
use focus::Focus;
use gamepad::Gamepads;
use keyboard::Meanings;
use mouse::Mouse;

/// The most notches that one event of the wheel counts for.
const MAX_NOTCHES: f32 = 4.0;

/// The devices that stand in for the console's.
#[derive(Default)]
pub struct InputMapper {
    focus: Focus,
    bound: BoundControls,
    gamepads: Gamepads,
    on_screen: PadState,
    mouse: Mouse,
    /// How far the wheel has turned short of a notch.
    wheel: f32,
    /// The device that was used last.
    device: Device,
    /// These two are as they were last sent to the game.
    reported_device: Device,
    reported: Devices,
}

impl InputMapper {
    pub fn new(game: &mut Game) -> Self {
        // A script finds the menus as they are without a window, until somebody joins in.
        let is_scripted = game.options().input.is_some();
        Self {
            device: if is_scripted {
                Device::Console
            } else {
                Device::Keyboard
            },
            ..Self::default()
        }
    }

    /// Takes one event, and sends what it means to the game.
    pub fn handle(
        &mut self,
        event: DeviceEvent,
        game: &mut Game,
        layout: &WindowLayout,
        mut send: impl FnMut(EventKind),
    ) -> Option<WindowCommand> {
        if let DeviceEvent::KeyDown(key) = &event {
            follow_layout(key, game);
        }
        self.bound.refresh(game);
        if self.mouse.roll_over(&event, game, layout) {
            self.report(game, &mut send);
        }
        let mut command = None;
        let is_used_up = self.mouse.handle(&event, game, layout, &mut send);
        match event {
            _ if is_used_up => {}
            DeviceEvent::KeyDown(key) => command = self.press_key(key, game, &mut send),
            DeviceEvent::KeyUp(code) => self.bound.release(&Source::Key(code)),
            DeviceEvent::Text(text) => type_text(&text, &mut send),
            // A free mouse's click beside a menu only brings the window forward.
            DeviceEvent::MouseDown(MouseButton::Left)
                if !self.mouse.is_captured() && self.bound.mode() != InputMode::Binding => {}
            DeviceEvent::MouseDown(button) => {
                self.device = Device::Keyboard;
                command = self.press_button(button.control(), &mut send);
            }
            DeviceEvent::MouseUp(button) => self.bound.release(&Source::Button(button.control())),
            DeviceEvent::Wheel(notches) => command = self.turn_wheel(notches, &mut send),
            DeviceEvent::MouseAt(_)
            | DeviceEvent::MouseMotion(_)
            | DeviceEvent::MouseCaptured(_)
            | DeviceEvent::Finger(..) => {}
            DeviceEvent::Gamepad(id, state) => {
                command = self.change_gamepad(id, Some(state), &mut send)
            }
            DeviceEvent::GamepadLost(id) => {
                self.change_gamepad(id, None, &mut send);
                send(EventKind::Suspend);
            }
            DeviceEvent::OnScreenControls(pad_state) => {
                self.on_screen = pad_state;
                self.device = Device::Console;
            }
            DeviceEvent::Focus(is_focused) => {
                if self.focus.change(is_focused) {
                    send(EventKind::Suspend);
                }
                if !is_focused {
                    self.bound.release_keys();
                }
            }
        }
        self.report(game, send);
        command
    }

    /// Sends each change that the game's screen, or the passing of a tick, makes to the controls. Call
    /// it before every tick.
    pub fn update(&mut self, game: &mut Game, mut send: impl FnMut(EventKind)) {
        self.bound.refresh(game);
        self.bound.tick(game, &mut send);
        self.report(game, send);
    }

    /// Frees a captured mouse without pausing, or captures a free one.
    pub fn toggle_mouse_capture(&mut self) {
        self.mouse.toggle_capture();
    }

    /// Whether the window should capture the mouse.
    pub fn wants_mouse(&self) -> bool {
        self.mouse.is_wanted()
    }

    /// Sends each change in the controls.
    fn report(&mut self, game: &Game, mut send: impl FnMut(EventKind)) {
        self.mouse.update(game, &mut send);
        let device = match self.device {
            Device::Keyboard if self.mouse.is_captured() => Device::Mouse,
            device => device,
        };
        if std::mem::replace(&mut self.reported_device, device) != device {
            send(EventKind::Device(device));
        }
        // Gamepads go on reporting to a window that has lost the focus.
        let mut now = Devices::default();
        if self.focus != Focus::Lost {
            now = self.bound.devices(self.gamepads.tilts());
            let bound = PadState {
                held: now.held,
                pad: now.pad,
                c_stick: now.c_stick,
            };
            let dragged = PadState {
                c_stick: self.mouse.c_stick(),
                ..PadState::default()
            };
            let all = bound.merge(self.on_screen).merge(dragged);
            now.held = all.held;
            now.pad = all.pad;
            now.c_stick = all.c_stick;
        }
        now.touch = self.mouse.touch();
        self.reported.change_to(now, send);
    }

    fn press_key(
        &mut self,
        key: KeyPress,
        game: &Game,
        send: impl FnMut(EventKind),
    ) -> Option<WindowCommand> {
        let layout = game.settings().keymap.layout;
        let meanings = keyboard::meanings_on(layout, &key.code, &key.key);
        if meanings[0] != Control::Unknown {
            self.device = Device::Keyboard;
        }
        let is_text = !key.text.is_empty() && !key.text.contains(char::is_control);
        if self.bound.mode() == InputMode::Typing && is_text {
            type_text(&key.text, send);
            return None;
        }
        self.bound.press(Source::Key(key.code), meanings, send)
    }

    fn press_button(
        &mut self,
        control: Control,
        send: impl FnMut(EventKind),
    ) -> Option<WindowCommand> {
        (self.bound).press(
            Source::Button(control),
            Meanings::from_iter([control]),
            send,
        )
    }

    fn turn_wheel(
        &mut self,
        notches: f32,
        mut send: impl FnMut(EventKind),
    ) -> Option<WindowCommand> {
        if !notches.is_finite() {
            return None;
        }
        // A turn back starts afresh, and need not first undo the part of a notch that was left.
        if self.wheel * notches < 0.0 {
            self.wheel = 0.0;
        }
        self.wheel += notches.clamp(-MAX_NOTCHES, MAX_NOTCHES);
        let mut command = None;
        while self.wheel.abs() >= 1.0 {
            let control = if self.wheel > 0.0 {
                Control::WheelUp
            } else {
                Control::WheelDown
            };
            self.wheel -= 1.0f32.copysign(self.wheel);
            command = self.bound.turn_wheel(control, &mut send);
        }
        command
    }

    fn change_gamepad(
        &mut self,
        id: usize,
        state: Option<GamepadState>,
        mut send: impl FnMut(EventKind),
    ) -> Option<WindowCommand> {
        let mut command = None;
        for (control, is_down) in self.gamepads.change(id, state) {
            if !is_down {
                self.bound.release(&Source::Button(control));
            } else if let Some(state) = state.filter(|_| self.focus != Focus::Lost) {
                self.device = gamepad::device(&state);
                command = self.press_button(control, &mut send).or(command);
            }
        }
        command
    }
}

impl MouseButton {
    fn control(self) -> Control {
        use Control::*;
        match self {
            Self::Left => LeftMouse,
            Self::Middle => MiddleMouse,
            Self::Right => RightMouse,
            Self::Back => Mouse4,
            Self::Forward => Mouse5,
            // Browsers count from 0, so the sixth button is their 5.
            Self::Other(number) => {
                let further = [Mouse6, Mouse7, Mouse8, Mouse9, Mouse10, Mouse11, Mouse12];
                let found = further.get(usize::from(number).wrapping_sub(5));
                found.copied().unwrap_or(Unknown)
            }
        }
    }
}

/// Moves the default keys to suit the layout that a press gives away. Once the player has bound a key
/// they stay, since that might be where one of them would go.
fn follow_layout(key: &KeyPress, game: &mut Game) {
    let keymap = &game.settings().keymap;
    if let Some(layout) = keyboard::layout_of(&key.code, &key.key)
        && layout != keymap.layout
        && !keymap.has_chosen_keys()
    {
        game.change_settings(|settings| settings.keymap.layout = layout);
    }
}

fn type_text(text: &str, send: impl FnMut(EventKind)) {
    text.chars().filter_map(EventKind::typing).for_each(send);
}
