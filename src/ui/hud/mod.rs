//! What lies over the sea on the top screen, in the screen's own plane.

mod eyepiece;
mod gauges;
mod markers;
mod story;

use glam::Vec2;

pub use eyepiece::eyepiece;
pub use gauges::{compass, gauges, teams, warnings};
pub use markers::{markers, sight};
pub use story::{letterbox, notice, radio, task, welcome};

use super::shape::Shape;
use super::sheet::Type;
use super::{AMBER, INK, IVORY, PHOSPHOR, Sheet};
use crate::content::Colour;
use crate::gfx::TOP_SIZE;
use crate::maths::{TICK_S, ramp};

const CHAT_LINES: usize = 3;
const CHAT_SHOWN_S: f32 = 10.0;
const MIDDLE: f32 = TOP_SIZE.x / 2.0;
/// Lettering that stands out from the sea.
const PLAIN: Type = Type::new(IVORY.opaque()).shadowed();

/// A bar on a dark bed, filled from the left to a share.
fn bar(sheet: &mut Sheet, shape: Shape, share: f32, colour: Colour) {
    let (corner, size) = (shape.corner(), shape.half * 2.0);
    sheet.fill(shape.grown(1.0), INK.with_alpha(0.6));
    // Anything at all shows as a pixel.
    let width = (size.x * share.min(1.0)).max(if share > 0.0 { 1.0 } else { 0.0 });
    sheet.fill(
        Shape::rectangle(corner.x, corner.y, width, size.y),
        colour.opaque(),
    );
}

/// Shows the latest messages, each with the tick at which it was sent.
pub fn chat(sheet: &mut Sheet, messages: &[(u32, String)], tick: u32) {
    let mut top = 84.0;
    for (sent, text) in &messages[messages.len().saturating_sub(CHAT_LINES)..] {
        let alpha = ramp(
            tick.wrapping_sub(*sent) as f32 * TICK_S,
            CHAT_SHOWN_S,
            CHAT_SHOWN_S - 1.0,
        );
        if alpha > 0.0 {
            sheet.fill(
                Shape::rectangle(4.0, top, sheet.width(text) + 10.0, 14.0),
                INK.with_alpha(0.6 * alpha),
            );
            sheet.fill(
                Shape::rectangle(4.0, top, 2.0, 14.0),
                AMBER.with_alpha(alpha),
            );
            sheet.text(
                Vec2::new(10.0, top + 3.0),
                Type::new(PHOSPHOR.with_alpha(alpha)),
                text,
            );
            top += 16.0;
        }
    }
}
