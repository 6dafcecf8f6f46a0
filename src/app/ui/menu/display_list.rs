//! A display list: what a page has laid out on one screen. It is built when something changes, and
//! drawn every frame.

use std::f32::consts::TAU;

use glam::Vec2;

use super::insignia::RankItem;
use super::{Icon, MenuArt, NinePatch};
use crate::app::ui::{
    LETTERS_PER_TICK, PHOSPHOR, Painter2d, PortraitPlace, Shape, TextStyle, blips,
};
use crate::base::assets::Colour;
use crate::base::maths::{cycle_phase, ramp, unit_vector};
use crate::base::rank::Rank;
use crate::render::portrait::PortraitSize;

#[derive(Clone, Debug)]
pub enum DrawItem {
    Plate(NinePatch, Shape),
    /// An icon, by its middle.
    Icon(Icon, Vec2, Colour),
    /// An icon that drops into place at a tick of the page.
    DroppingIcon(Icon, Vec2, u32),
    /// The game's name.
    Logo(Vec2),
    /// A rectangle.
    Fill(Shape, [u8; 4]),
    /// A polygon that goes in order with the plates and icons, and so may lie under them.
    Underlay([Vec2; 4], [u8; 4]),
    /// The other team's badge, by its middle.
    Diamond(Vec2, [u8; 4]),
    Text(Vec2, TextStyle, String),
    /// A line of speech, which appears after this many letters have.
    Speech(Vec2, TextStyle, String, usize),
    /// A voice's waveform, which moves until this many letters have appeared.
    Waveform(Shape, usize),
    /// The portrait of whoever has this name, and says this many letters.
    Portrait(PortraitPlace, String, usize),
    Rank(RankItem),
    /// All that follows is hidden until this tick of the page.
    Cue(u32),
}

#[derive(Clone, Debug, Default)]
pub struct DisplayList(Vec<DrawItem>);

impl DisplayList {
    pub fn add(&mut self, item: DrawItem) {
        self.0.push(item);
    }

    /// Adds a plate, by its left, top, width and height.
    pub fn plate(&mut self, plate: NinePatch, left: f32, top: f32, width: f32, height: f32) {
        self.add(DrawItem::Plate(
            plate,
            Shape::rectangle(left, top, width, height),
        ));
    }

    /// Adds an icon in its own colours.
    pub fn icon(&mut self, icon: Icon, x: f32, y: f32) {
        self.add(DrawItem::Icon(icon, Vec2::new(x, y), Colour::WHITE));
    }

    /// Adds the chip that goes by a captain's name, by its middle.
    pub fn rank_chip(&mut self, centre: Vec2, rank: Rank) {
        self.add(DrawItem::Rank(RankItem::Chip(centre, rank)));
    }

    pub fn text(&mut self, x: f32, y: f32, style: TextStyle, text: impl ToString) {
        self.add(DrawItem::Text(Vec2::new(x, y), style, text.to_string()));
    }

    pub fn portraits(&self) -> impl Iterator<Item = (&str, PortraitSize)> + Clone {
        self.0.iter().filter_map(|item| match item {
            DrawItem::Portrait(place, name, _) => Some((name.as_str(), place.size)),
            _ => None,
        })
    }

    /// The rank on each chip.
    #[cfg(test)]
    pub fn chips(&self) -> impl Iterator<Item = Rank> {
        self.0.iter().filter_map(|item| match item {
            DrawItem::Rank(RankItem::Chip(_, rank)) => Some(*rank),
            _ => None,
        })
    }

    /// Each line of text, with its anchor.
    #[cfg(any(test, feature = "bench"))]
    pub fn texts(&self) -> impl Iterator<Item = (Vec2, &str)> {
        self.0.iter().filter_map(|item| match item {
            DrawItem::Text(anchor, _, text) => Some((*anchor, text.as_str())),
            _ => None,
        })
    }

    /// Draws the list, for a page that has been open for `age` ticks. All textured items go first,
    /// under all text, which keeps the draws few.
    pub fn draw(&self, painter: &mut Painter2d, art: &MenuArt, age: u32) {
        let is_due = |item: &&DrawItem| !matches!(item, DrawItem::Cue(tick) if age < *tick);
        for item in self.0.iter().take_while(is_due) {
            match *item {
                DrawItem::Plate(plate, shape) => art.draw_plate(painter, plate, shape, [255; 4]),
                DrawItem::Icon(icon, centre, tint) => {
                    art.draw_icon(painter, icon, centre, tint.opaque())
                }
                DrawItem::DroppingIcon(icon, centre, tick) => {
                    let share = ramp(age as f32 - tick as f32, -12.0, 0.0);
                    art.draw_icon(
                        painter,
                        icon,
                        centre - Vec2::Y * 24.0 * (1.0 - share * share),
                        Colour::WHITE.with_alpha(share),
                    );
                }
                DrawItem::Underlay(corners, colour) => painter.polygon(corners, colour),
                DrawItem::Logo(centre) => art.draw_logo(painter, centre, age),
                _ => {}
            }
        }
        let spoken = (age as usize).saturating_mul(LETTERS_PER_TICK);
        for item in self.0.iter().take_while(is_due) {
            match *item {
                DrawItem::Portrait(place, ref name, letters) => {
                    place.draw_frame(painter, name);
                    place.draw(painter, name, age, letters);
                }
                DrawItem::Rank(item) => item.draw(painter, age),
                DrawItem::Fill(shape, colour) => painter.fill(shape, colour),
                DrawItem::Diamond(centre, colour) => {
                    blips::diamond(painter, centre, Vec2::splat(6.0), colour)
                }
                DrawItem::Text(anchor, style, ref text) => painter.text(anchor, style, text),
                DrawItem::Speech(anchor, style, ref text, after) => {
                    let end = text.char_indices().nth(spoken.saturating_sub(after));
                    painter.text(
                        anchor,
                        style,
                        &text[..end.map_or(text.len(), |(byte, _)| byte)],
                    );
                }
                DrawItem::Waveform(shape, letters) => draw_waveform(
                    painter,
                    shape,
                    age,
                    0.12 + 0.88 * ramp(spoken as f32 - letters as f32, 40.0, 0.0),
                ),
                _ => {}
            }
        }
    }
}

fn draw_waveform(painter: &mut Painter2d, shape: Shape, age: u32, loudness: f32) {
    let time = cycle_phase(age, 120) * TAU;
    let point = |step: i8| {
        let across = f32::from(step) / 12.0;
        let wave = unit_vector(across * 8.0 + time * 7.0).y
            * (0.6 + 0.4 * unit_vector(across * 3.0 - time * 5.0).y);
        shape.centre + shape.half * Vec2::new(across, wave * loudness * (1.0 - across * across))
    };
    let mut from = point(-12);
    for to in (-11..=12).map(point) {
        let side = (to - from).perp().normalize() * 0.7;
        painter.polygon(
            [from - side, to - side, to + side, from + side],
            PHOSPHOR.opaque(),
        );
        from = to;
    }
}
