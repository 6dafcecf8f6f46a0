//! What a page has laid out on one screen. It is made when something changes, and drawn every frame.

use std::f32::consts::TAU;

use glam::Vec2;

use super::{Art, Icon, Plate};
use crate::content::Colour;
use crate::maths::{cycle, ramp, unit};
use crate::ui::shape::Shape;
use crate::ui::sheet::Type;
use crate::ui::{PHOSPHOR, Sheet, blips};

/// How fast speech appears.
pub const LETTERS_PER_TICK: usize = 2;

/// Something on a placard.
#[derive(Clone, Debug)]
pub enum Mark {
    /// A plate.
    Plate(Plate, Shape),
    /// An icon, by its middle.
    Icon(Icon, Vec2, Colour),
    /// An icon that drops into place at a tick of the page.
    Prize(Icon, Vec2, u32),
    /// The game's name.
    Logo(Vec2),
    /// A rectangle.
    Fill(Shape, [u8; 4]),
    /// The other team's badge, by its middle.
    Diamond(Vec2, [u8; 4]),
    /// A line of text.
    Text(Vec2, Type, String),
    /// A line of speech, which appears after this many letters have.
    Speech(Vec2, Type, String, usize),
    /// The trace of a voice, which moves until this many letters have appeared.
    Voice(Shape, usize),
}

/// A screen's marks.
#[derive(Clone, Debug, Default)]
pub struct Placard(Vec<Mark>);

impl Placard {
    /// Adds a mark.
    pub fn add(&mut self, mark: Mark) {
        self.0.push(mark);
    }

    /// Adds a plate, by its left, top, width and height.
    pub fn plate(&mut self, plate: Plate, left: f32, top: f32, width: f32, height: f32) {
        self.add(Mark::Plate(
            plate,
            Shape::rectangle(left, top, width, height),
        ));
    }

    /// Adds an icon in its own colours.
    pub fn icon(&mut self, icon: Icon, x: f32, y: f32) {
        self.add(Mark::Icon(icon, Vec2::new(x, y), Colour::WHITE));
    }

    /// Adds a line of text.
    pub fn text(&mut self, x: f32, y: f32, style: Type, text: impl ToString) {
        self.add(Mark::Text(Vec2::new(x, y), style, text.to_string()));
    }

    /// Its lines of text.
    #[cfg(test)]
    pub fn lines(&self) -> impl Iterator<Item = &str> {
        self.0.iter().filter_map(|mark| match mark {
            Mark::Text(.., text) => Some(text.as_str()),
            _ => None,
        })
    }

    /// Draws it, on a page that has been open for `age` ticks. What is painted goes first, and so
    /// under all that is written, which keeps the draws few.
    pub fn draw(&self, sheet: &mut Sheet, art: &Art, age: u32) {
        for mark in &self.0 {
            match *mark {
                Mark::Plate(plate, shape) => art.plate(sheet, plate, shape, [255; 4]),
                Mark::Icon(icon, centre, tint) => art.icon(sheet, icon, centre, tint.opaque()),
                Mark::Prize(icon, centre, tick) => {
                    let share = ramp(age as f32 - tick as f32, -12.0, 0.0);
                    art.icon(
                        sheet,
                        icon,
                        centre - Vec2::Y * 24.0 * (1.0 - share * share),
                        Colour::WHITE.with_alpha(share),
                    );
                }
                Mark::Logo(centre) => art.logo(sheet, centre, age),
                _ => {}
            }
        }
        let spoken = (age as usize).saturating_mul(LETTERS_PER_TICK);
        for mark in &self.0 {
            match *mark {
                Mark::Fill(shape, colour) => sheet.fill(shape, colour),
                Mark::Diamond(centre, colour) => {
                    blips::diamond(sheet, centre, Vec2::splat(6.0), colour)
                }
                Mark::Text(anchor, style, ref text) => sheet.text(anchor, style, text),
                Mark::Speech(anchor, style, ref text, after) => {
                    let end = text.char_indices().nth(spoken.saturating_sub(after));
                    sheet.text(
                        anchor,
                        style,
                        &text[..end.map_or(text.len(), |(byte, _)| byte)],
                    );
                }
                Mark::Voice(shape, letters) => voice(
                    sheet,
                    shape,
                    age,
                    0.12 + 0.88 * ramp(spoken as f32 - letters as f32, 40.0, 0.0),
                ),
                _ => {}
            }
        }
    }
}

fn voice(sheet: &mut Sheet, shape: Shape, age: u32, loudness: f32) {
    let time = cycle(age, 120) * TAU;
    let point = |step: i8| {
        let across = f32::from(step) / 12.0;
        let wave =
            unit(across * 8.0 + time * 7.0).y * (0.6 + 0.4 * unit(across * 3.0 - time * 5.0).y);
        shape.centre + shape.half * Vec2::new(across, wave * loudness * (1.0 - across * across))
    };
    let mut from = point(-12);
    for to in (-11..=12).map(point) {
        let side = (to - from).perp().normalize() * 0.7;
        sheet.polygon(
            [from - side, to - side, to + side, from + side],
            PHOSPHOR.opaque(),
        );
        from = to;
    }
}
