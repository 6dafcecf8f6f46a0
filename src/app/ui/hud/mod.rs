//! The HUD: all that lies over the world on the top screen, in the screen's own plane.

mod captions;
mod chat;
mod distress;
mod eyepiece;
mod feed;
mod gauges;
pub mod layout;
mod markers;
mod messages;
mod notice;
mod radio;
mod score;
mod sight;
#[cfg(test)]
mod tests;
mod threat;
mod timings;
#[cfg(test)]
mod warning_tests;
mod warnings;
mod welcome;

pub use captions::Captions;
pub use chat::{draw_chat, draw_chat_column};
pub use distress::{DistressCall, draw_distress_call};
pub use eyepiece::{EYEPIECE_SCALE, draw_eyepiece};
pub use feed::{Feed, Party};
pub use gauges::{draw_bearings, draw_gauges};
pub use layout::Layout;
pub use markers::{Markers, draw_marked_square};
pub use messages::{
    draw_kick_vote, draw_kill_cam_caption, draw_letterbox, draw_prompt, draw_status, draw_task,
};
pub use notice::HudNotice;
pub use radio::{RADIO_PX, draw_radio};
pub use score::{draw_replay_news, draw_rules, draw_teams};
pub use sight::{SIGHT_M, draw_aim, draw_sight};
pub use threat::{Threat, ThreatKind};
pub use timings::{TIMINGS, draw_timings};
pub use warnings::{
    GLOW_PX, Helm, draw_edge_glow, draw_hint, draw_loss, draw_threat_glow, draw_threat_plate,
    draw_threat_side, draw_troubles, is_behind_plate,
};
pub use welcome::{draw_controls_list, draw_place_name};

use glam::Vec2;

use super::painter::{BACKING_ALPHA, TextStyle};
use super::shape::Shape;
use super::{Exact, INK, IVORY, Painter2d};
use crate::base::assets::Colour;
use crate::base::maths::{FastMinMax, TICK_S, TICKS_PER_SECOND, ramp};
use crate::render::TOP_SIZE;

const MIDDLE: f32 = TOP_SIZE.x / 2.0;
/// The colour of an enemy's marker is too dark for letters.
const ENEMY_NAME: Colour = Colour::hex(0xffb4d4);
/// Lettering that stands out from the sea.
const PLAIN: TextStyle = TextStyle::new(IVORY.opaque()).shadowed();

/// Draws a bar on a dark backing, filled from the left to a share.
#[inline(always)]
pub fn draw_bar(painter: &mut Painter2d, shape: Shape, share: f32, colour: Colour) {
    draw_bar_backing(painter, shape);
    fill_bar(
        painter,
        shape.corner(),
        shape.half * 2.0,
        share,
        colour.opaque(),
    );
}

fn draw_bar_backing(painter: &mut Painter2d, shape: Shape) {
    painter.fill(shape.grown(1.0), INK.with_alpha(0.6));
}

#[inline(never)]
fn fill_bar(painter: &mut Painter2d, corner: Vec2, size: Vec2, share: f32, colour: [u8; 4]) {
    // Any share above 0 shows at least a pixel.
    let width = (size.x * share.at_most(1.0)).at_least(if share > 0.0 { 1.0 } else { 0.0 });
    painter.fill(Shape::rectangle(corner.x, corner.y, width, size.y), colour);
}

/// The alpha of what is shown for a scene's first seconds and fades in the last of them, until it
/// has gone.
#[inline(always)]
fn opening_alpha(tick: u32, shown_s: f32, fade_s: f32) -> Option<Exact<f32>> {
    let is_shown = tick < (shown_s * TICKS_PER_SECOND as f32) as u32;
    is_shown.then(|| Exact(ramp(tick as f32 * TICK_S, shown_s, shown_s - fade_s)))
}
