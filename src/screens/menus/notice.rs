//! The card that tells the player something about their files or their connection.

use glam::Vec2;

use super::layout::{LINE, RED, ink};
use crate::ui::menu::{Art, Plate, Shape};
use crate::ui::{AMBER, Sheet};

/// Draws a notice over whatever is on the top screen.
pub fn notice(sheet: &mut Sheet, art: &Art, text: &str) {
    let lines = || sheet.kit.font().wrap(text, 350.0);
    let (count, lines) = (lines().count() as f32, lines());
    let card = Shape::rectangle(10.0, 92.0, 380.0, count * LINE + 13.0);
    art.plate(sheet, Plate::Glass, card, [255; 4]);
    sheet.fill(
        Shape::rectangle(17.0, 99.0, 3.0, count * LINE - 1.0),
        RED.opaque(),
    );
    for (row, line) in lines.enumerate() {
        sheet.text(Vec2::new(27.0, 101.0 + row as f32 * LINE), ink(AMBER), line);
    }
}
