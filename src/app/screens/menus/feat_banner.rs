//! The line that announces a feat, over play or a menu.

use glam::Vec2;

use crate::app::career::{Announcer, Feat};
use crate::app::ui::{AMBER, INK, IVORY, PHOSPHOR, Painter2d, Shape, blips, text_style};
use crate::base::maths::smooth_ramp;

const HEIGHT: f32 = 17.0;
const SLIDE_TICKS: f32 = 10.0;

/// Slides in over the compass, which is what a fight can best spare, and out again.
#[cold]
pub fn draw_feat_banner(painter: &mut Painter2d, feat: Feat, age: u32) {
    let from_an_end = age.min(Announcer::SHOWN_TICKS.saturating_sub(age));
    let top = (HEIGHT + 1.0) * smooth_ramp(from_an_end as f32, 0.0, SLIDE_TICKS) - HEIGHT;
    let name_width = painter.width(feat.name());
    let width = name_width + 80.0;
    let left = (200.0 - width / 2.0) as i32 as f32;
    let shape = Shape::rectangle(left, top, width, HEIGHT);
    painter.fill(shape, AMBER.opaque());
    let glow = 1.0 - smooth_ramp(age as f32, SLIDE_TICKS, 3.0 * SLIDE_TICKS);
    painter.fill(shape.grown(-1.0), INK.mix(AMBER, glow).opaque());
    let badge = Vec2::new(left + 10.0, shape.centre.y);
    blips::diamond(painter, badge, Vec2::new(4.0, 5.0), AMBER.opaque());
    let line = |across: f32| Vec2::new(left + across, top + 5.0);
    painter.text_str(line(18.0), text_style(AMBER), "FEAT");
    painter.text_str(line(46.0), text_style(IVORY), feat.name());
    let style = text_style(PHOSPHOR).right_aligned();
    painter.text(
        line(width - 6.0),
        style,
        format_args!("+{}", feat.experience()),
    );
}
