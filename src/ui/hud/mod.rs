//! What lies over the sea on the top screen, in the screen's own plane.

mod chat;
mod eyepiece;
mod gauges;
mod markers;
mod score;
mod story;
mod timings;

pub use chat::chat;
pub use eyepiece::eyepiece;
pub use gauges::{compass, gauges, warnings};
pub use markers::{markers, names, sight, square};
pub use score::{rules, teams, wait};
pub use story::{bulletin, letterbox, notice, radio, replay, task, welcome};
pub use timings::timings;

use super::shape::Shape;
use super::sheet::Type;
use super::{INK, IVORY, Sheet};
use crate::content::Colour;
use crate::gfx::TOP_SIZE;
use crate::maths::Limit;

const MIDDLE: f32 = TOP_SIZE.x / 2.0;
/// Lettering that stands out from the sea.
const PLAIN: Type = Type::new(IVORY.opaque()).shadowed();

/// A bar on a dark bed, filled from the left to a share.
fn bar(sheet: &mut Sheet, shape: Shape, share: f32, colour: Colour) {
    let (corner, size) = (shape.corner(), shape.half * 2.0);
    sheet.fill(shape.grown(1.0), INK.with_alpha(0.6));
    // Anything at all shows as a pixel.
    let width = (size.x * share.at_most(1.0)).at_least(if share > 0.0 { 1.0 } else { 0.0 });
    sheet.fill(
        Shape::rectangle(corner.x, corner.y, width, size.y),
        colour.opaque(),
    );
}
