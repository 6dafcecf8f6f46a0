//! Draws text and shapes in a screen's pixels, y down.

use std::fmt::{self, Display, Write};

use glam::Vec2;

use super::font::{Font, GLYPH_ROWS};
use super::shape::Shape;
use super::{INK, Kit};
use crate::gfx::{Canvas, Corner, Quads, Skin};

/// How text is set.
#[derive(Clone, Copy, Debug)]
pub struct Type {
    colour: [u8; 4],
    scale: f32,
    /// How much of the text lies left of its anchor.
    align: f32,
    shadowed: bool,
}

impl Type {
    /// Plain text that starts at its anchor.
    pub const fn new(colour: [u8; 4]) -> Self {
        Self {
            colour,
            scale: 1.0,
            align: 0.0,
            shadowed: false,
        }
    }

    /// With its middle at its anchor.
    pub const fn centred(self) -> Self {
        Self { align: 0.5, ..self }
    }

    /// Ending at its anchor.
    pub const fn to_the_left(self) -> Self {
        Self { align: 1.0, ..self }
    }

    /// Twice the size.
    pub const fn large(self) -> Self {
        Self { scale: 2.0, ..self }
    }

    /// Three times the size.
    pub const fn huge(self) -> Self {
        Self { scale: 3.0, ..self }
    }

    /// With a shadow, to stand out from the sea.
    pub const fn shadowed(self) -> Self {
        Self {
            shadowed: true,
            ..self
        }
    }
}

/// A screen being drawn on.
pub struct Sheet<'a, 'c, 'f> {
    quads: Quads<'c, 'f>,
    /// The font and the names of the controls.
    pub kit: &'a Kit,
}

/// Hands formatted text to a function piece by piece, so that no string is allocated.
struct Pieces<F>(F);

impl<F: FnMut(&str)> Write for Pieces<F> {
    fn write_str(&mut self, piece: &str) -> fmt::Result {
        self.0(piece);
        Ok(())
    }
}

fn in_pieces(text: &impl Display, take: impl FnMut(&str)) {
    // `Pieces` never fails.
    let _ = write!(Pieces(take), "{text}");
}

impl<'a, 'c, 'f> Sheet<'a, 'c, 'f> {
    pub(super) fn new(canvas: &'c mut Canvas<'f>, kit: &'a Kit) -> Self {
        Self {
            quads: Quads::new(canvas, kit.quad_indices),
            kit,
        }
    }

    /// Draws any quad: each corner's pixel, texel and colour.
    pub fn quad(&mut self, skin: &Skin, corners: [(Vec2, Vec2, [u8; 4]); 4]) {
        self.quads.add(
            skin,
            corners.map(|(pixel, texel, colour)| Corner::new(pixel.extend(0.0), texel, colour)),
        );
    }

    /// Draws part of a texture, pixel for texel, with its middle at `centre` and its colours tinted.
    pub fn picture(&mut self, skin: &Skin, part: Shape, centre: Vec2, tint: [u8; 4]) {
        self.stretch(
            skin,
            whole(centre - part.half),
            part.half * 2.0,
            part.corner(),
            part.half * 2.0,
            tint,
        );
    }

    /// Fills a rectangle, snapped to whole pixels.
    pub fn fill(&mut self, shape: Shape, colour: [u8; 4]) {
        let (corner, size) = (whole(shape.corner()), whole(shape.half * 2.0));
        self.stretch(
            &self.kit.lettering,
            corner,
            size,
            Font::WHITE_TEXEL,
            Vec2::ZERO,
            colour,
        );
    }

    /// Fills a polygon of four corners.
    pub fn polygon(&mut self, corners: [Vec2; 4], colour: [u8; 4]) {
        self.quad(
            &self.kit.lettering,
            corners.map(|pixel| (pixel, Font::WHITE_TEXEL, colour)),
        );
    }

    /// Fills a polygon that has an alpha along its first two corners, and fades away to its last two.
    pub fn fade(
        &mut self,
        [a, b]: [Vec2; 2],
        [c, d]: [Vec2; 2],
        colour: crate::content::Colour,
        alpha: f32,
    ) {
        let corners = [(a, alpha), (b, alpha), (c, 0.0), (d, 0.0)];
        self.quad(
            &self.kit.lettering,
            corners.map(|(pixel, alpha)| (pixel, Font::WHITE_TEXEL, colour.with_alpha(alpha))),
        );
    }

    /// The width of text at the usual size.
    pub fn width(&self, text: impl Display) -> f32 {
        let mut width = 0.0;
        in_pieces(&text, |piece| width += self.kit.font.width(piece));
        width
    }

    /// Writes a line, with the top of its capitals at the anchor.
    pub fn text(&mut self, anchor: Vec2, style: Type, text: impl Display) {
        let before = if style.align == 0.0 {
            0.0
        } else {
            (self.width(&text) - 1.0) * style.scale * style.align
        };
        let start = whole(anchor - Vec2::X * before);
        if style.shadowed {
            let shadow = INK.with_alpha(f32::from(style.colour[3]) / 320.0);
            self.letters(start + 1.0, style.scale, shadow, &text);
        }
        self.letters(start, style.scale, style.colour, &text);
    }

    fn letters(&mut self, mut corner: Vec2, scale: f32, colour: [u8; 4], text: &impl Display) {
        let kit = self.kit;
        in_pieces(text, |piece| {
            for glyph in piece.chars().map(|letter| kit.font.glyph(letter)) {
                let size = Vec2::new(glyph.width.into(), GLYPH_ROWS as f32);
                if !glyph.is_blank() {
                    self.stretch(
                        &kit.lettering,
                        corner,
                        size * scale,
                        glyph.texel(),
                        size,
                        colour,
                    );
                }
                corner.x += (size.x + 1.0) * scale;
            }
        });
    }

    /// Covers a rectangle of pixels with one of texels, each by its corner and size.
    pub(super) fn stretch(
        &mut self,
        skin: &Skin,
        corner: Vec2,
        size: Vec2,
        texel: Vec2,
        texels: Vec2,
        colour: [u8; 4],
    ) {
        self.quad(
            skin,
            [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y]
                .map(|spot| (corner + spot * size, texel + spot * texels, colour)),
        );
    }
}

/// The nearest whole pixel, which keeps edges crisp.
fn whole(pixel: Vec2) -> Vec2 {
    pixel.map(|along| crate::maths::floor(along + 0.5) as f32)
}
