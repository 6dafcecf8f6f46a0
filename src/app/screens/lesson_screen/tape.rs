//! A paper tape of the teacher's keying and the pupil's.

use glam::Vec2;

use crate::app::ui::metalwork::BRASS;
use crate::app::ui::{AMBER, PHOSPHOR, Painter2d, Shape};
use crate::base::assets::Colour;

/// The ticks that the tape shows, at a pixel each.
const TAPE_TICKS: usize = 246;

/// The last few seconds of the teacher's keying and the pupil's, side by side for comparison.
pub struct Tape {
    /// Whether each of the two was down, the oldest first.
    ticks: [[bool; TAPE_TICKS]; 2],
}

impl Default for Tape {
    fn default() -> Self {
        Self {
            ticks: [[false; TAPE_TICKS]; 2],
        }
    }
}

impl Tape {
    pub fn advance(&mut self, pupil_is_down: bool, teacher_is_down: bool) {
        for (track, is_down) in self.ticks.iter_mut().zip([teacher_is_down, pupil_is_down]) {
            track.copy_within(1.., 0);
            track[TAPE_TICKS - 1] = is_down;
        }
    }

    /// Draws the tape from its top left corner.
    pub fn draw(&self, painter: &mut Painter2d, corner: Vec2) {
        let length = TAPE_TICKS as f32;
        painter.fill(
            Shape::rectangle(corner.x, corner.y, length, 15.0),
            Colour::hex(0x04201a).opaque(),
        );
        for (track, (top, colour)) in self.ticks.iter().zip([(2.0, AMBER), (9.0, PHOSPHOR)]) {
            let mut left = corner.x;
            for run in track.chunk_by(|one, next| one == next) {
                if run[0] {
                    let mark = Shape::rectangle(left, corner.y + top, run.len() as f32, 4.0);
                    painter.fill(mark, colour.opaque());
                }
                left += run.len() as f32;
            }
        }
        painter.fill(
            Shape::rectangle(corner.x + length, corner.y - 1.0, 2.0, 17.0),
            BRASS.opaque(),
        );
    }
}
