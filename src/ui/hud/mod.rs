//! What lies over the sea on the top screen, in the screen's own plane.

mod captions;
mod chat;
mod eyepiece;
mod gauges;
mod labels;
mod markers;
mod radio;
mod score;
mod story;
mod timings;
mod warnings;
mod welcome;

pub use captions::Captions;
pub use chat::chat;
pub use eyepiece::eyepiece;
pub use gauges::{compass, gauges};
pub use labels::Labels;
pub use markers::{markers, sight, square};
pub use radio::radio;
pub use score::{rules, teams, wait};
pub use story::{bulletin, letterbox, notice, prompt, replay, task};
pub use timings::timings;
pub use warnings::{redden, warnings};
pub use welcome::{list_controls, name_place};

use super::shape::Shape;
use super::sheet::{BED_ALPHA, Type};
use super::{INK, IVORY, Sheet};
use crate::content::Colour;
use crate::gfx::TOP_SIZE;
use crate::maths::Limit;

const MIDDLE: f32 = TOP_SIZE.x / 2.0;
/// Lettering that stands out from the sea.
const PLAIN: Type = Type::new(IVORY.opaque()).shadowed();

/// A bar on a dark bed, filled from the left to a share.
pub fn bar(sheet: &mut Sheet, shape: Shape, share: f32, colour: Colour) {
    let (corner, size) = (shape.corner(), shape.half * 2.0);
    sheet.fill(shape.grown(1.0), INK.with_alpha(0.6));
    // Anything at all shows as a pixel.
    let width = (size.x * share.at_most(1.0)).at_least(if share > 0.0 { 1.0 } else { 0.0 });
    sheet.fill(
        Shape::rectangle(corner.x, corner.y, width, size.y),
        colour.opaque(),
    );
}
