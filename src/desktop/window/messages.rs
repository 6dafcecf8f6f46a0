//! The messages between the window's threads.

use std::time::Instant;

use winit::event_loop::EventLoopProxy;

use super::layout::WindowLayout;
use super::pad_state::PadState;
use super::render_thread::{FramePacket, PixelSurface};
use crate::app::platform::{EventKind, Keycaps};

/// A message to the game thread.
pub enum GameMessage {
    /// The window is open, and play can start. This comes first.
    Opened(Box<PixelSurface>, EventLoopProxy<UserEvent>),
    /// The player's action, and when it happened.
    Input(Instant, EventKind),
    /// The window lost the focus, or a gamepad was unplugged, at this time.
    ControlsLost(Instant),
    /// The button names of the device that the player is using.
    Keycaps(Box<Keycaps>),
    /// Where the screens are to be shown, unless the window is hidden.
    Layout(Option<WindowLayout>),
    /// The render thread has finished with the packet, and can take another frame.
    FrameDrawn(Box<FramePacket>),
    /// The player asked to close the window at this time.
    CloseRequested(Instant),
    /// The window is closing.
    Stop,
}

/// A message from another thread to the window's event loop.
pub enum UserEvent {
    /// The gamepads changed.
    Gamepads {
        at: Instant,
        /// All gamepads, merged.
        pad_state: PadState,
        /// Whether a gamepad has just been unplugged, or has run flat.
        is_one_lost: bool,
        /// The button names of the gamepad that moved, if the movement was deliberate.
        keycaps: Option<Box<Keycaps>>,
    },
    /// Frames and ticks a second.
    Rates([f32; 2]),
    /// A menu has opened, or the last has closed.
    InMenu(bool),
    /// The game has started or stopped taking text.
    Typing(bool),
    /// Play has ended.
    Over,
}
