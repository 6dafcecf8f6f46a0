//! The halo round the button that has the focus, which shines or shakes after a press.

use crate::app::ui::menu::{MenuArt, NinePatch};
use crate::app::ui::{PHOSPHOR, Painter2d, RED, Shape};
use crate::audio::Sound;
use crate::base::assets::Colour;
use crate::base::maths::{cycle_phase, ramp, unit_vector};

/// How long a button shines or shakes after a press.
const FLASH_TICKS: u8 = 12;

#[derive(Default)]
pub struct Highlight {
    flash_ticks: u8,
    was_refused: bool,
}

impl Highlight {
    /// Starts the flash that goes with a press's sound.
    pub fn flash(&mut self, sound: Sound) {
        self.was_refused = sound == Sound::Refuse;
        self.flash_ticks = if sound == Sound::Move {
            FLASH_TICKS / 3
        } else {
            FLASH_TICKS
        };
    }

    pub fn tick(&mut self) {
        self.flash_ticks = self.flash_ticks.saturating_sub(1);
    }

    /// Draws it round a button of a page that has been open for `age` ticks.
    pub fn draw(&self, painter: &mut Painter2d, art: &MenuArt, mut shape: Shape, age: u32) {
        let flash = ramp(self.flash_ticks.into(), 0.0, FLASH_TICKS.into());
        let colour = if self.was_refused && flash > 0.0 {
            shape.centre.x += f32::from(self.flash_ticks & 2) * 2.0 - 2.0;
            RED
        } else {
            PHOSPHOR.mix(Colour::WHITE, flash)
        };
        let pulse = 0.8 + 0.2 * unit_vector(cycle_phase(age, 70) * std::f32::consts::TAU).x;
        art.draw_plate(painter, NinePatch::Halo, shape, colour.with_alpha(pulse));
        if flash > 0.0 {
            painter.fill(shape.grown(-1.0), colour.with_alpha(flash * 0.4));
        }
    }
}
