//! Hides the mouse and keeps it in the window, while the game steers by it.

use winit::dpi::PhysicalPosition;
use winit::raw_window_handle::{HasWindowHandle, RawWindowHandle};
use winit::window::{CursorGrabMode, Window};

pub struct MouseCapture {
    /// True at first, since a desktop with no window manager may never give the focus.
    pub is_focused: bool,
    /// Where the free pointer last was, and so where it comes back.
    pub position: Option<PhysicalPosition<f64>>,
    is_captured: bool,
    is_on_x11: bool,
}

impl Default for MouseCapture {
    fn default() -> Self {
        Self {
            is_focused: true,
            position: None,
            is_captured: false,
            is_on_x11: false,
        }
    }
}

impl MouseCapture {
    pub fn is_captured(&self) -> bool {
        self.is_captured
    }

    /// The counts that a raw motion of the captured mouse stands for. X11 delivers each one twice
    /// while the pointer is grabbed.
    pub fn counts(&self, (x, y): (f64, f64)) -> [f64; 2] {
        [x, y].map(|delta| if self.is_on_x11 { delta / 2.0 } else { delta })
    }

    /// Captures the mouse or frees it. If that changed anything, it returns whether it is now captured.
    pub fn update(&mut self, window: &Window, is_wanted: bool) -> Option<bool> {
        let captures = is_wanted && self.is_focused;
        if captures == self.is_captured {
            return None;
        }
        if captures {
            // macOS can only lock the pointer, and X11 can only confine it.
            (window.set_cursor_grab(CursorGrabMode::Locked))
                .or_else(|_| window.set_cursor_grab(CursorGrabMode::Confined))
                .ok()?;
            let handle = window.window_handle().map(|it| it.as_raw());
            self.is_on_x11 = matches!(
                handle,
                Ok(RawWindowHandle::Xlib(_) | RawWindowHandle::Xcb(_))
            );
        } else {
            // A pointer that is only confined has wandered to the window's edge.
            if let Some(position) = self.position.filter(|_| self.is_focused) {
                _ = window.set_cursor_position(position);
            }
            _ = window.set_cursor_grab(CursorGrabMode::None);
        }
        window.set_cursor_visible(!captures);
        self.is_captured = captures;
        Some(captures)
    }
}
