//! Turns winit's input into [`DeviceEvent`]s.

use winit::event::{
    ElementState, Ime, KeyEvent, MouseButton as WinitButton, MouseScrollDelta, TouchPhase,
    WindowEvent,
};
use winit::keyboard::{Key, KeyCode, NamedKey, PhysicalKey};
use winit::platform::modifier_supplement::KeyEventExtModifierSupplement;

use crate::frontend::DeviceEvent;
use crate::frontend::input::{KeyPress, MouseButton, PointerPhase};

/// How far a touchpad scrolls for one notch of a wheel.
const PIXELS_PER_NOTCH: f32 = 100.0;

pub fn device_event(event: WindowEvent) -> Option<DeviceEvent> {
    Some(match event {
        WindowEvent::Ime(Ime::Commit(text)) => DeviceEvent::Text(text),
        // winit synthesises key events when the focus changes. A key that was already down, as in
        // Alt-Tab, was not meant for the game, and a synthetic release must not end a morse mark.
        WindowEvent::KeyboardInput {
            event,
            is_synthetic: false,
            ..
        } if !event.repeat => key_event(&event),
        WindowEvent::CursorMoved { position, .. } => DeviceEvent::MouseAt(position.into()),
        WindowEvent::MouseInput { button, state, .. } => match state {
            ElementState::Pressed => DeviceEvent::MouseDown(mouse_button(button)),
            ElementState::Released => DeviceEvent::MouseUp(mouse_button(button)),
        },
        WindowEvent::MouseWheel { delta, .. } => DeviceEvent::Wheel(match delta {
            MouseScrollDelta::LineDelta(_, notches) => notches,
            MouseScrollDelta::PixelDelta(pixels) => pixels.y as f32 / PIXELS_PER_NOTCH,
        }),
        WindowEvent::Touch(touch) => {
            let phase = match touch.phase {
                TouchPhase::Started => PointerPhase::Down,
                TouchPhase::Moved => PointerPhase::Moved,
                TouchPhase::Ended | TouchPhase::Cancelled => PointerPhase::Up,
            };
            DeviceEvent::Finger(touch.id, phase, touch.location.into())
        }
        _ => return None,
    })
}

fn key_event(event: &KeyEvent) -> DeviceEvent {
    let code = code_name(event.physical_key);
    match event.state {
        ElementState::Pressed => DeviceEvent::KeyDown(KeyPress {
            code,
            key: key_name(&event.key_without_modifiers()),
            text: event.text.as_deref().unwrap_or_default().into(),
        }),
        ElementState::Released => DeviceEvent::KeyUp(code),
    }
}

/// winit's variants have the W3C's names, but for those that are listed here and in [`key_name`].
fn code_name(place: PhysicalKey) -> String {
    match place {
        PhysicalKey::Code(KeyCode::SuperLeft) => "MetaLeft".into(),
        PhysicalKey::Code(KeyCode::SuperRight) => "MetaRight".into(),
        PhysicalKey::Code(code) => format!("{code:?}"),
        PhysicalKey::Unidentified(_) => "Unidentified".into(),
    }
}

fn key_name(meaning: &Key) -> String {
    match meaning {
        Key::Named(NamedKey::Space) => " ".into(),
        Key::Named(NamedKey::Super) => "Meta".into(),
        Key::Named(name) => format!("{name:?}"),
        Key::Character(text) => text.as_str().into(),
        Key::Dead(_) => "Dead".into(),
        Key::Unidentified(_) => "Unidentified".into(),
    }
}

fn mouse_button(button: WinitButton) -> MouseButton {
    match button {
        WinitButton::Left => MouseButton::Left,
        WinitButton::Middle => MouseButton::Middle,
        WinitButton::Right => MouseButton::Right,
        WinitButton::Back => MouseButton::Back,
        WinitButton::Forward => MouseButton::Forward,
        WinitButton::Other(number) => MouseButton::Other(number),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keys_have_the_names_that_a_browser_gives_them() {
        let places = [
            KeyCode::KeyW,
            KeyCode::Digit1,
            KeyCode::ShiftLeft,
            KeyCode::SuperLeft,
        ];
        assert_eq!(
            places.map(|it| code_name(it.into())),
            ["KeyW", "Digit1", "ShiftLeft", "MetaLeft"]
        );
        let meanings = [
            NamedKey::Space.into(),
            NamedKey::Escape.into(),
            Key::Character("é".into()),
            Key::Dead(Some('^')),
        ];
        assert_eq!(
            meanings.each_ref().map(key_name),
            [" ", "Escape", "é", "Dead"]
        );
    }
}
