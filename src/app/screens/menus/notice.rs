//! The card that tells the player something about their files or their connection.

use glam::Vec2;

use crate::app::ui::menu::{MenuArt, NinePatch};
use crate::app::ui::{AMBER, LINE, Painter2d, RED, Shape, text_style};

/// Draws a notice across the middle of the top screen, or to leave a chart clear, across its top.
pub fn draw_notice(painter: &mut Painter2d, art: &MenuArt, text: &str, is_over_chart: bool) {
    let top = if is_over_chart { 1.0 } else { 92.0 };
    let lines = || painter.ui.font().wrap(text, 350.0);
    let count = lines().count() as f32;
    let lines = lines();
    let card = Shape::rectangle(10.0, top, 380.0, count * LINE + 13.0);
    art.draw_plate(painter, NinePatch::Glass, card, [255; 4]);
    painter.fill(
        Shape::rectangle(17.0, top + 7.0, 3.0, count * LINE - 1.0),
        RED.opaque(),
    );
    for (row, line) in lines.enumerate() {
        painter.text(
            Vec2::new(27.0, top + 9.0 + row as f32 * LINE),
            text_style(AMBER),
            line,
        );
    }
}
