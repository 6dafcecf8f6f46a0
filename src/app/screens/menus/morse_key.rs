//! The morse key in a room: its button in a page's footer, and its panel over that page.

use glam::Vec2;

use super::context::MenuContext;
use crate::app::input::{Buttons, Input};
use crate::app::screens::Comms;
use crate::app::ui::menu::{MenuArt, NinePatch};
use crate::app::ui::morse_panel::{Edit, GLASS};
use crate::app::ui::{INK, MorseKey, PHOSPHOR, Painter2d, Shape, text_style};
use crate::base::assets::Colour;

pub const MORSE_KEY: Shape = Shape::rectangle(120.0, 208.0, 80.0, 24.0);

/// Updates the key and sends any finished message. Returns whether the key used the input. In a
/// lounge there is no choice of whom it is for.
pub fn update(input: &Input, context: &mut MenuContext) -> bool {
    let tick = if context.comms.is_in_lounge() {
        MorseKey::tick_practice
    } else {
        MorseKey::tick
    };
    let key = &mut context.comms.key;
    let was_open = key.is_open();
    let is_touched = input
        .touch
        .is_some_and(|at| MORSE_KEY.grown(3.0).contains(at));
    let settings = &context.profile.settings;
    if let Some(message) = tick(
        key,
        input,
        context.events,
        is_touched,
        settings,
        context.mixer,
    ) {
        context.comms.send_chat(message, context.mixer);
    }
    was_open || context.comms.key.is_open()
}

/// Draws the morse panel over the menus' background.
pub fn draw_panel(painter: &mut Painter2d, art: &MenuArt, comms: &Comms) {
    art.draw_plate(painter, NinePatch::Glass, GLASS.grown(2.0), [255; 4]);
    for edit in [Edit::Erase, Edit::Send, Edit::Space] {
        let tint = match edit {
            Edit::Send => Colour::hex(0x80ffff),
            _ => Colour::WHITE,
        };
        art.draw_plate(painter, NinePatch::Brass, edit.shape(), tint.opaque());
    }
    if comms.is_in_lounge() {
        comms.key.draw_labelled(painter, "TO THE LOUNGE");
    } else {
        comms.key.draw(painter, false);
    }
}

/// Draws the key's button in the footer.
pub fn draw(painter: &mut Painter2d, art: &MenuArt, key: &MorseKey) {
    let (sunk, light) = if key.is_down() {
        (1.0, 0.6)
    } else {
        (0.0, 1.0)
    };
    let shape = MORSE_KEY.at(MORSE_KEY.centre + Vec2::Y * sunk);
    art.draw_plate(
        painter,
        NinePatch::Brass,
        shape,
        Colour::WHITE.scaled(light).opaque(),
    );
    let cap = painter.ui.keycaps.of(Buttons::Y);
    let corner = shape.corner();
    let width = painter.width(cap);
    painter.fill(
        Shape::rectangle(corner.x + 6.0, corner.y + 5.0, width + 7.0, 14.0),
        INK.with_alpha(0.9),
    );
    painter.text(corner + Vec2::new(10.0, 8.0), text_style(PHOSPHOR), cap);
    let middle = Vec2::new(shape.centre.x + (width + 11.0) / 2.0, corner.y + 8.0);
    painter.text(middle, text_style(INK).centred(), "Morse");
}
