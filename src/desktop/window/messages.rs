//! The messages between the window's threads.

use std::time::Instant;

use winit::event_loop::EventLoopProxy;

use super::placement::Placement;
use super::render_thread::{FramePacket, PixelSurface};
use crate::frontend::{DeviceEvent, WindowStatus};

/// A message to the game thread.
pub enum GameMessage {
    /// The window is open, and play can start. This comes first.
    Opened(Box<PixelSurface>, EventLoopProxy<UserEvent>),
    /// The player's action, and when it happened.
    Input(Instant, DeviceEvent),
    /// The window's size in pixels, unless it is hidden.
    Resized(Option<[u32; 2]>),
    /// The player has resized the window, or had it fill the screen.
    Placed(Placement),
    /// The render thread has finished with the packet, and can take another frame.
    FrameDrawn(Box<FramePacket>),
    /// The player asked to close the window at this time.
    CloseRequested(Instant),
    /// The window is closing.
    Stop,
}

/// A message from another thread to the window's event loop.
pub enum UserEvent {
    /// Frames and ticks a second.
    Rates([f32; 2]),
    /// What the window should be like has changed.
    Status(WindowStatus),
    /// The player has asked to enter or leave full screen.
    ToggleFullScreen,
    /// Play has ended.
    Over,
}
