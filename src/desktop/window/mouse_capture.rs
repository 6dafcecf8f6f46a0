//! Hides the mouse and keeps it in the window, while the game steers by it.

use winit::window::{CursorGrabMode, Window};

pub struct MouseCapture {
    /// True at first, since a desktop with no window manager may never give the focus.
    pub is_focused: bool,
    is_captured: bool,
}

impl Default for MouseCapture {
    fn default() -> Self {
        Self {
            is_focused: true,
            is_captured: false,
        }
    }
}

impl MouseCapture {
    pub fn is_captured(&self) -> bool {
        self.is_captured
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
        } else {
            _ = window.set_cursor_grab(CursorGrabMode::None);
        }
        window.set_cursor_visible(!captures);
        self.is_captured = captures;
        Some(captures)
    }
}
