//! Turns what a keyboard, a mouse, fingers and gamepads do into the console's controls.

mod device_event;
mod drag_stick;
mod focus;
mod gamepad;
mod keyboard;
mod mouse;
mod pad_state;
mod stylus;

pub use device_event::{
    DeviceEvent, GamepadButtons, GamepadState, KeyPress, MouseButton, PointerPhase,
};
pub use pad_state::PadState;

use super::layout::WindowLayout;
use crate::app::platform::{Devices, EventKind, Game, Keycaps};
use focus::Focus;
use gamepad::Gamepads;
use keyboard::{KeyRole, Keyboard};
use mouse::Mouse;

/// What a key asks of the window, and not of the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WindowCommand {
    /// Moves the 3D slider by this many notches.
    MoveSlider(i8),
    NextView,
    /// Enters or leaves full screen.
    FullScreen,
}

/// The devices that stand in for the console's.
#[derive(Default)]
pub struct InputMapper {
    focus: Focus,
    keyboard: Keyboard,
    gamepads: Gamepads,
    on_screen: PadState,
    mouse: Mouse,
    /// The state of the devices that was last sent to the game.
    reported: Devices,
}

impl InputMapper {
    pub fn new(game: &mut Game) -> Self {
        game.set_keycaps(keyboard::KEYCAPS);
        Self::default()
    }

    /// Takes one event, and sends what it means to the game.
    pub fn handle(
        &mut self,
        event: DeviceEvent,
        game: &mut Game,
        layout: &WindowLayout,
        mut send: impl FnMut(EventKind),
    ) -> Option<WindowCommand> {
        let mut command = None;
        let is_used_up = self.mouse.handle(&event, game, layout, &mut send);
        match event {
            _ if is_used_up => {}
            DeviceEvent::KeyDown(key) => command = self.press_key(key, game, &mut send),
            DeviceEvent::KeyUp(code) => self.keyboard.release(&code),
            DeviceEvent::Text(text) => type_text(&text, &mut send),
            DeviceEvent::MouseDown(_)
            | DeviceEvent::MouseUp(_)
            | DeviceEvent::MouseAt(_)
            | DeviceEvent::MouseMotion(_)
            | DeviceEvent::Wheel(_)
            | DeviceEvent::MouseCaptured(_)
            | DeviceEvent::Finger(..) => {}
            DeviceEvent::Gamepad(id, state) => {
                let keycaps = self.gamepads.change(id, state);
                if let Some(keycaps) = keycaps.filter(|_| self.focus != Focus::Lost) {
                    game.set_keycaps(keycaps);
                }
            }
            DeviceEvent::GamepadLost(id) => {
                self.gamepads.remove(id);
                send(EventKind::Suspend);
            }
            DeviceEvent::OnScreenControls(pad_state) => {
                self.on_screen = pad_state;
                game.set_keycaps(Keycaps::CONSOLE);
            }
            DeviceEvent::Focus(is_focused) => {
                if self.focus.change(is_focused) {
                    send(EventKind::Suspend);
                }
                if !is_focused {
                    self.keyboard = Keyboard::default();
                }
            }
        }
        self.update(game, send);
        command
    }

    /// Sends each change in the controls. It is called before every tick too.
    pub fn update(&mut self, game: &mut Game, mut send: impl FnMut(EventKind)) {
        self.mouse.update(game, &mut send);
        // Gamepads go on reporting to a window that has lost the focus.
        let PadState { held, pad, c_stick } = if self.focus == Focus::Lost {
            PadState::default()
        } else {
            (self.keyboard.pad_state())
                .merge(self.gamepads.pad_state())
                .merge(self.on_screen)
                .merge(PadState {
                    c_stick: self.mouse.c_stick(),
                    ..PadState::default()
                })
        };
        let now = Devices {
            held,
            pad,
            c_stick,
            touch: self.mouse.touch(),
            ..Devices::default()
        };
        self.reported.change_to(now, send);
    }

    /// Frees a captured mouse without pausing, or captures a free one.
    pub fn toggle_mouse_capture(&mut self) {
        self.mouse.toggle_capture();
    }

    /// Whether the window should capture the mouse.
    pub fn wants_mouse(&self, _game: &Game) -> bool {
        self.mouse.is_wanted()
    }

    fn press_key(
        &mut self,
        key: KeyPress,
        game: &mut Game,
        send: impl FnMut(EventKind),
    ) -> Option<WindowCommand> {
        if game.is_typing() {
            if !key.text.is_empty() && !key.text.contains(char::is_control) {
                game.set_keycaps(keyboard::KEYCAPS);
                type_text(&key.text, send);
                return None;
            }
            // A dead key has typed nothing yet, but it is not a control either.
            if key.key == "Dead" || key.key.chars().count() == 1 {
                return None;
            }
        }
        let mut role = KeyRole::of(&key.code, &key.key)?;
        game.set_keycaps(keyboard::KEYCAPS);
        if game.is_in_menu() {
            role = role.in_menu();
        }
        if let KeyRole::Window(command) = role {
            return Some(command);
        }
        self.keyboard.press(key.code, role);
        None
    }
}

fn type_text(text: &str, send: impl FnMut(EventKind)) {
    text.chars().filter_map(EventKind::typing).for_each(send);
}
