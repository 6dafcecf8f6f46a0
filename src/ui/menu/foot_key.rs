//! The brass keys of screens that are not menus.

use glam::Vec2;

use super::{Art, Plate, Shape, Type};
use crate::input::Buttons;
use crate::ui::{INK, PHOSPHOR, Sheet};

impl Art {
    /// Draws a key like those at the foot of a menu, with the name of the button that does the same.
    pub fn foot_key(&self, sheet: &mut Sheet, shape: Shape, button: Buttons, verb: &str) {
        let (cap, corner) = (sheet.kit.keycaps.of(button), shape.corner());
        let width = sheet.width(cap) + 7.0;
        self.plate(sheet, Plate::Brass, shape, [255; 4]);
        sheet.fill(
            Shape::rectangle(corner.x + 6.0, corner.y + 5.0, width, 14.0),
            INK.with_alpha(0.9),
        );
        sheet.text(
            corner + Vec2::new(10.0, 8.0),
            Type::new(PHOSPHOR.opaque()),
            cap,
        );
        sheet.text(
            shape.centre + Vec2::new(width / 2.0 + 2.0, -4.0),
            Type::new(INK.opaque()).centred(),
            verb,
        );
    }
}
