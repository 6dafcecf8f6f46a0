//! What a keyboard, a mouse, a finger or a gamepad did, in the same terms for every front end.

use bitflags::bitflags;

use super::PadState;

/// A point is in the pixels of the [`WindowLayout`](crate::frontend::WindowLayout).
#[derive(Clone, Debug, PartialEq)]
pub enum DeviceEvent {
    /// A key went down. Its repeats are not sent.
    KeyDown(KeyPress),
    /// The key with this [`KeyPress::code`] came up.
    KeyUp(String),
    /// An input method, or a paste, gave this text.
    Text(String),
    MouseDown(MouseButton),
    MouseUp(MouseButton),
    /// The free mouse is at this point.
    MouseAt([f64; 2]),
    /// The captured mouse moved this far, right and down, in its own counts.
    MouseMotion([f64; 2]),
    /// The wheel turned this many notches, away from the player.
    Wheel(f32),
    /// The window has really captured the mouse, or no longer has it.
    MouseCaptured(bool),
    /// A finger, by the number that the system gave it.
    Finger(u64, PointerPhase, [f64; 2]),
    /// The gamepad with this number is now in this state.
    Gamepad(usize, GamepadState),
    /// It has been unplugged, or has run flat.
    GamepadLost(usize),
    /// The pad and buttons that are drawn on a phone's screen are now in this state.
    OnScreenControls(PadState),
    /// The window has gained or lost the focus.
    Focus(bool),
}

/// A key, by the names of the W3C's UI Events.
#[derive(Clone, Debug, PartialEq)]
pub struct KeyPress {
    /// Its place, as on a US keyboard: `KeyW`, `Digit1`, `ShiftLeft`.
    pub code: String,
    /// What it means on this layout with no modifier down: `z`, ` `, `Enter`, `Dead`.
    pub key: String,
    /// What it typed, if anything.
    pub text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MouseButton {
    Left,
    Middle,
    Right,
    Back,
    Forward,
    /// One of a mouse's further buttons, by the system's number for it.
    Other(u16),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PointerPhase {
    Down,
    Moved,
    Up,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct GamepadState {
    pub buttons: GamepadButtons,
    /// The left stick, and the right: right and up, to ±1, with no dead zone.
    pub sticks: [[f32; 2]; 2],
    /// The maker's USB number, which tells what is printed on the buttons.
    pub vendor: Option<u16>,
}

bitflags! {
    /// A gamepad's buttons, by their places. Bit N is button N of the W3C's standard gamepad.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct GamepadButtons: u32 {
        const SOUTH = 1;
        const EAST = 1 << 1;
        const WEST = 1 << 2;
        const NORTH = 1 << 3;
        const LEFT_BUMPER = 1 << 4;
        const RIGHT_BUMPER = 1 << 5;
        const LEFT_TRIGGER = 1 << 6;
        const RIGHT_TRIGGER = 1 << 7;
        const SELECT = 1 << 8;
        const START = 1 << 9;
        const LEFT_STICK = 1 << 10;
        const RIGHT_STICK = 1 << 11;
        const UP = 1 << 12;
        const DOWN = 1 << 13;
        const LEFT = 1 << 14;
        const RIGHT = 1 << 15;
        const HOME = 1 << 16;
    }
}
