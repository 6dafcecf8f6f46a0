//! The player's memory of a floor: how much is left, and how far the view has faded to it.

use super::input::{HeistEvent, HeistEvents};
use crate::sim::time::nearest_ticks;

const FADE_TICKS: u32 = 8;

#[derive(Clone, Copy, Debug, Default)]
pub struct MemoryMeter {
    pub(super) used_ticks: u32,
    faded_ticks: u32,
    was_held: bool,
}

impl MemoryMeter {
    /// How long one night's memory lasts.
    pub const TICKS: u32 = nearest_ticks(2.5);

    /// How much is left, from 0 to 1, for the gauge.
    pub fn left(&self) -> f32 {
        (Self::TICKS - self.used_ticks) as f32 / Self::TICKS as f32
    }

    /// How much of the picture is the floor as it was, from 0 to 1. At 0 it need not be drawn.
    pub fn fade(&self) -> f32 {
        self.faded_ticks as f32 / FADE_TICKS as f32
    }

    pub(super) fn update(&mut self, is_held: bool, events: &mut HeistEvents) {
        let is_pressed = is_held && !self.was_held;
        self.was_held = is_held;
        let shows = is_held && self.used_ticks < Self::TICKS;
        if shows {
            self.used_ticks += 1;
            self.faded_ticks = (self.faded_ticks + 1).min(FADE_TICKS);
        } else {
            self.faded_ticks = self.faded_ticks.saturating_sub(1);
        }
        if self.used_ticks == Self::TICKS && (shows || is_pressed) {
            events.push(HeistEvent::MemoryEmpty);
        } else if is_pressed {
            events.push(HeistEvent::MemoryShown);
        }
    }
}
