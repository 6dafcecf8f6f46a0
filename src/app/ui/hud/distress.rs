//! The tag that shows where an SOS comes from, and how to answer it.

use glam::Vec2;

use super::layout::{HINT_ROW, Layout};
use super::{MIDDLE, draw_bar};
use crate::app::ui::{AMBER, DIM, INK, IVORY, Painter2d, Shape, TextStyle, blips};

/// The tag slides across the screen by this much for each radian, up to the most.
const PX_PER_RAD: f32 = 190.0;
const MOST_ASIDE_PX: f32 = 160.0;
const HALF_WIDTH_PX: f32 = 36.0;
const BARS: u8 = 4;
/// A castaway who is further above or below than this gets an arrow.
const LEVEL_M: f32 = 5.0;

/// An SOS, as the player hears it.
#[derive(Clone, Copy, Debug)]
pub struct DistressCall {
    /// Clockwise from where the player looks.
    pub off_rad: f32,
    pub above_m: f32,
    /// From 0 to 1.
    pub loudness: f32,
    /// Whether a dot or a dash is sounding.
    pub is_lit: bool,
    /// How far the rescue has got, once the boat is near enough to begin.
    pub winched: Option<f32>,
}

/// Draws the tag on the call's side of the screen, unless something more urgent is there.
#[inline(never)]
pub fn draw_distress_call(painter: &mut Painter2d, layout: &mut Layout, call: DistressCall) {
    if let Some(share) = call.winched {
        return draw_rescue(painter, layout, share);
    }
    let aside_px = call.off_rad * PX_PER_RAD;
    let x = (MIDDLE + aside_px.clamp(-MOST_ASIDE_PX, MOST_ASIDE_PX)) as i32 as f32;
    let top = HINT_ROW.corner().y;
    let tag = Shape::rectangle(x - HALF_WIDTH_PX, top, 2.0 * HALF_WIDTH_PX, 13.0);
    if !layout.claim(tag) {
        return;
    }
    painter.fill(tag, INK.with_alpha(0.72));
    let colour = if call.is_lit { AMBER } else { DIM }.opaque();
    painter.text_str(
        Vec2::new(x - 20.0, top + 3.0),
        TextStyle::new(colour),
        "SOS",
    );
    for bar in (0..BARS).map(f32::from) {
        let is_reached = call.loudness * f32::from(BARS) > bar * 0.9;
        let height = 3.0 + 2.0 * bar;
        let shape = Shape::rectangle(x + 5.0 + 4.0 * bar, top + 11.0 - height, 3.0, height);
        painter.fill(shape, AMBER.with_alpha(if is_reached { 1.0 } else { 0.25 }));
    }
    let side = aside_px.signum();
    let way = match call.above_m {
        _ if aside_px.abs() > MOST_ASIDE_PX => Vec2::X * side,
        LEVEL_M.. => Vec2::NEG_Y,
        above_m if above_m < -LEVEL_M => Vec2::Y,
        _ => return,
    };
    blips::pointer(
        painter,
        tag.centre + Vec2::X * side * 28.0,
        way,
        AMBER.opaque(),
    );
}

fn draw_rescue(painter: &mut Painter2d, layout: &mut Layout, winched: f32) {
    if !layout.claim(HINT_ROW) {
        return;
    }
    let top = HINT_ROW.corner().y;
    let (colour, words) = if winched > 0.0 {
        let bar = Shape::rectangle(MIDDLE - 40.0, top + 14.0, 80.0, 3.0);
        draw_bar(painter, bar, winched, AMBER);
        (AMBER, "Line across: hold her steady")
    } else {
        (IVORY, "SOS: come alongside, dead slow")
    };
    let style = TextStyle::new(colour.opaque()).centred().with_backing();
    painter.text_str(Vec2::new(MIDDLE, top + 2.0), style, words);
}
