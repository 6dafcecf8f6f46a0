//! A short message that appears over play and fades away.

use glam::Vec2;

use super::MIDDLE;
use super::layout::{Layout, NOTICE_ROW};
use crate::app::ui::{Exact, IVORY, Layer, Painter2d, TextStyle};
use crate::base::maths::{FastMinMax, TICK_S};

const SHOWN_S: f32 = 2.5;

/// The one notice that a screen shows at a time.
#[derive(Clone, Copy, Debug, Default)]
pub struct HudNotice {
    /// May hold placeholders for controls, such as `{fire}`.
    pub text: &'static str,
    /// How much of its time is left, from 1 to 0.
    pub left: f32,
}

impl HudNotice {
    pub fn new(text: &'static str) -> Self {
        Self { text, left: 1.0 }
    }

    pub fn tick(&mut self) {
        self.left = (self.left - TICK_S / SHOWN_S).at_least(0.0);
    }

    pub fn is_shown(&self) -> bool {
        self.left > 0.0
    }

    /// Draws the notice in its row, unless something more urgent is there.
    pub fn draw_at_sea(&self, painter: &mut Painter2d, layout: &mut Layout) {
        if self.is_shown() && layout.claim(NOTICE_ROW) {
            self.draw(painter, NOTICE_ROW.corner().y + 2.0);
        }
    }

    /// Draws the notice across the middle of the top screen, unless it has faded away.
    pub fn draw(&self, painter: &mut Painter2d, top: f32) {
        if self.is_shown() {
            let key = (self.text, IVORY.with_alpha(4.0 * self.left), Exact(top));
            painter.layer(Layer::Notice, &key, |painter, &(text, colour, top)| {
                let style = TextStyle::new(colour).centred().with_backing();
                let text = painter.ui.name_controls(text);
                painter.text(Vec2::new(MIDDLE, top.0), style, text);
            });
        }
    }
}
