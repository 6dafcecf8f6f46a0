//! The player's eyelids, which close while the sleep button is held.

use crate::sim::time::nearest_ticks;

/// How long the eyes take to close, so that nobody sleeps by a slip of the thumb.
const CLOSING_TICKS: u32 = nearest_ticks(0.8);

#[derive(Clone, Copy, Debug, Default)]
pub struct Eyelids {
    pub(super) closed_ticks: u32,
    /// Whether the sleep button has been released since it last did anything.
    is_armed: bool,
}

impl Eyelids {
    /// From 0 (open) to 1 (shut).
    pub fn closure(&self) -> f32 {
        self.closed_ticks as f32 / CLOSING_TICKS as f32
    }

    /// Takes the state of the sleep button, and returns whether it counts as held.
    pub(super) fn read_button(&mut self, is_held: bool) -> bool {
        self.is_armed |= !is_held;
        is_held && self.is_armed
    }

    /// Ignores the sleep button until it is released.
    pub(super) fn disarm(&mut self) {
        self.is_armed = false;
    }

    /// Closes them by a tick, and returns whether they are shut.
    pub(super) fn close(&mut self) -> bool {
        self.closed_ticks += 1;
        self.is_armed = self.closed_ticks < CLOSING_TICKS;
        !self.is_armed
    }

    /// Opens them at `speed` times the speed of closing.
    pub(super) fn open(&mut self, speed: u32) {
        self.closed_ticks = self.closed_ticks.saturating_sub(speed);
    }
}
