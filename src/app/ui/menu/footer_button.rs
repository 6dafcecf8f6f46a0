//! Footer buttons for screens that are not menus.

use glam::Vec2;

use super::{MenuArt, NinePatch, Shape, TextStyle};
use crate::app::input::Buttons;
use crate::app::ui::{INK, PHOSPHOR, Painter2d};

impl MenuArt {
    /// Draws a button like those in a menu's footer, with the keycap that does the same.
    pub fn draw_footer_button(
        &self,
        painter: &mut Painter2d,
        shape: Shape,
        button: Buttons,
        verb: &str,
    ) {
        let (cap, corner) = (painter.ui.keycaps.of(button), shape.corner());
        let width = painter.width(cap) + 7.0;
        self.draw_plate(painter, NinePatch::Brass, shape, [255; 4]);
        painter.fill(
            Shape::rectangle(corner.x + 6.0, corner.y + 5.0, width, 14.0),
            INK.with_alpha(0.9),
        );
        painter.text(
            corner + Vec2::new(10.0, 8.0),
            TextStyle::new(PHOSPHOR.opaque()),
            cap,
        );
        painter.text(
            shape.centre + Vec2::new(width / 2.0 + 2.0, -4.0),
            TextStyle::new(INK.opaque()).centred(),
            verb,
        );
    }
}
