//! The HUD: all that lies over the world on the top screen, in the screen's own plane.

mod captions;
mod chat;
mod eyepiece;
mod gauges;
mod labels;
mod markers;
mod messages;
mod notice;
mod radio;
mod score;
mod timings;
mod warnings;
mod welcome;

pub use captions::Captions;
pub use chat::draw_chat;
pub use eyepiece::draw_eyepiece;
pub use gauges::{draw_compass, draw_gauges};
pub use labels::Labels;
pub use markers::{draw_marked_square, draw_markers, draw_sight};
pub use messages::{
    draw_kick_vote, draw_kill_cam_caption, draw_letterbox, draw_prompt, draw_status, draw_task,
};
pub use notice::HudNotice;
pub use radio::draw_radio;
pub use score::{draw_replay_news, draw_respawn_wait, draw_rules, draw_teams};
pub use timings::draw_timings;
pub use warnings::{draw_edge_glow, draw_warnings};
pub use welcome::{draw_controls_list, draw_place_name};

use super::painter::{BACKING_ALPHA, TextStyle};
use super::shape::Shape;
use super::{INK, IVORY, Painter2d};
use crate::base::assets::Colour;
use crate::base::maths::FastMinMax;
use crate::render::TOP_SIZE;

const MIDDLE: f32 = TOP_SIZE.x / 2.0;
/// Lettering that stands out from the sea.
const PLAIN: TextStyle = TextStyle::new(IVORY.opaque()).shadowed();

/// Draws a bar on a dark backing, filled from the left to a share.
pub fn draw_bar(painter: &mut Painter2d, shape: Shape, share: f32, colour: Colour) {
    let (corner, size) = (shape.corner(), shape.half * 2.0);
    painter.fill(shape.grown(1.0), INK.with_alpha(0.6));
    // Any share above 0 shows at least a pixel.
    let width = (size.x * share.at_most(1.0)).at_least(if share > 0.0 { 1.0 } else { 0.0 });
    painter.fill(
        Shape::rectangle(corner.x, corner.y, width, size.y),
        colour.opaque(),
    );
}
