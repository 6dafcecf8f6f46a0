//! The morse key in a room: its place at the foot of a page, and its panel over that page.

use glam::Vec2;

use super::super::layout::ink;
use super::super::{Desk, Menus};
use crate::content::Colour;
use crate::input::{Buttons, Input};
use crate::screens::Shack;
use crate::ui::menu::{Art, Plate, Shape, Thumb};
use crate::ui::morse_panel::{Edit, GLASS};
use crate::ui::{INK, Key, PHOSPHOR, Sheet};

const KEY: Shape = Shape::rectangle(120.0, 208.0, 80.0, 24.0);

impl Menus {
    /// Whether the key's panel covers the touch screen.
    pub fn is_keying(&self, shack: &Shack) -> bool {
        self.layout.has_morse_key && shack.key.is_open()
    }

    /// Gives the key its tick, on a page that has one, and says whether the input was the key's.
    pub(in super::super) fn tend_key(&mut self, input: &Input, desk: &mut Desk) -> bool {
        if !self.layout.has_morse_key {
            return false;
        }
        let (shack, settings) = (&mut *desk.shack, &desk.profile.settings);
        let was_open = shack.key.is_open();
        let is_touched = input.touch.is_some_and(|at| KEY.grown(3.0).holds(at));
        if let Some(message) =
            (shack.key).tick(input, desk.events, is_touched, settings, desk.mixer)
        {
            shack.say(message, desk.mixer);
        }
        let is_keying = was_open || shack.key.is_open();
        if is_keying {
            self.thumb = Thumb::STALE;
        }
        is_keying
    }
}

/// Draws the key's panel, on the menus' face.
pub fn draw_panel(sheet: &mut Sheet, art: &Art, key: &Key) {
    art.plate(sheet, Plate::Glass, GLASS.grown(2.0), [255; 4]);
    for edit in [Edit::Erase, Edit::Send, Edit::Space] {
        let tint = match edit {
            Edit::Send => Colour::hex(0x80ffff),
            _ => Colour::WHITE,
        };
        art.plate(sheet, Plate::Brass, edit.shape(), tint.opaque());
    }
    key.draw(sheet);
}

/// Draws the key itself.
pub fn draw(sheet: &mut Sheet, art: &Art, key: &Key) {
    let (sunk, light) = if key.is_down() {
        (1.0, 0.6)
    } else {
        (0.0, 1.0)
    };
    let shape = KEY.at(KEY.centre + Vec2::Y * sunk);
    art.plate(
        sheet,
        Plate::Brass,
        shape,
        Colour::WHITE.times(light).opaque(),
    );
    let (cap, corner) = (sheet.kit.keycaps.of(Buttons::Y), shape.corner());
    let width = sheet.width(cap);
    sheet.fill(
        Shape::rectangle(corner.x + 6.0, corner.y + 5.0, width + 7.0, 14.0),
        INK.with_alpha(0.9),
    );
    sheet.text(corner + Vec2::new(10.0, 8.0), ink(PHOSPHOR), cap);
    let middle = Vec2::new(shape.centre.x + (width + 11.0) / 2.0, corner.y + 8.0);
    sheet.text(middle, ink(INK).centred(), "Morse");
}
