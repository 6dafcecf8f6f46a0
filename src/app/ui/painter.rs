//! Draws text and shapes in a screen's pixels, y down.

use std::fmt::{self, Display, Write};
use std::ops::Range;

use arrayvec::ArrayString;
use bytemuck::Zeroable;
use glam::Vec2;

use super::font::{Font, GLYPH_ROWS};
use super::shape::Shape;
use super::{BOTTOM_SIZE, INK, UiResources};
use crate::base::assets::Colour;
use crate::render::{FrameBuilder, QuadBatch, QuadMaterial, UvRect, Vertex2d, screen_to_clip};

/// More than a line across the widest screen can hold.
const LINE_BYTES: usize = 320;

/// The opacity of the dark backing under text.
pub const BACKING_ALPHA: f32 = 0.68;

/// Text's colour, size, alignment and decoration.
#[derive(Clone, Copy, Debug)]
pub struct TextStyle {
    colour: [u8; 4],
    scale: f32,
    /// How much of the text lies left of its anchor.
    align: f32,
    shadowed: bool,
    with_backing: bool,
}

impl TextStyle {
    /// Plain text that starts at its anchor.
    pub const fn new(colour: [u8; 4]) -> Self {
        Self {
            colour,
            scale: 1.0,
            align: 0.0,
            shadowed: false,
            with_backing: false,
        }
    }

    /// With its middle at its anchor.
    pub const fn centred(self) -> Self {
        Self { align: 0.5, ..self }
    }

    /// Ending at its anchor.
    pub const fn right_aligned(self) -> Self {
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

    /// On a dark backing, to stand out from anything.
    pub const fn with_backing(self) -> Self {
        Self {
            with_backing: true,
            ..self
        }
    }
}

/// Plain, opaque text in a colour.
pub fn text_style(colour: Colour) -> TextStyle {
    TextStyle::new(colour.opaque())
}

/// A screen being drawn on.
pub struct Painter2d<'a, 'c, 'f> {
    quads: QuadBatch<'c, 'f, Vertex2d>,
    pub ui: &'a UiResources,
}

/// Records what `draw` paints, and returns the range of its draws for a pass in screen pixels.
pub fn paint_layer(
    builder: &mut FrameBuilder,
    ui: &UiResources,
    draw: impl FnOnce(&mut Painter2d),
) -> Range<usize> {
    builder.record(|builder| draw(&mut Painter2d::new(builder, ui)))
}

/// Draws the touch screen, all of which `draw` must cover.
pub fn paint_bottom_screen(
    builder: &mut FrameBuilder,
    ui: &UiResources,
    draw: impl FnOnce(&mut Painter2d),
) {
    let draws = paint_layer(builder, ui, draw);
    builder.bottom_pass(&[&screen_to_clip(BOTTOM_SIZE)], draws);
}

/// Hands formatted text to a function piece by piece, so that no string is allocated.
struct Pieces<F>(F);

impl<F: FnMut(&str)> Write for Pieces<F> {
    fn write_str(&mut self, piece: &str) -> fmt::Result {
        self.0(piece);
        Ok(())
    }
}

fn in_pieces(text: &dyn Display, take: impl FnMut(&str)) {
    // `Pieces` never fails.
    let _ = write!(Pieces(take), "{text}");
}

impl<'a, 'c, 'f> Painter2d<'a, 'c, 'f> {
    fn new(builder: &'c mut FrameBuilder<'f>, ui: &'a UiResources) -> Self {
        Self {
            quads: QuadBatch::new(builder, ui.quad_indices),
            ui,
        }
    }

    /// Draws any quad: each corner's pixel, texel and colour.
    #[inline(never)]
    pub fn quad(&mut self, quad_material: &QuadMaterial, corners: [(Vec2, Vec2, [u8; 4]); 4]) {
        let mut quad = [Vertex2d::zeroed(); 4];
        for (corner, (pixel, texel, colour)) in quad.iter_mut().zip(corners) {
            *corner = Vertex2d::new(pixel, texel, colour);
        }
        self.quads.add(quad_material, quad);
    }

    /// Draws part of a texture, pixel for texel, with its middle at `centre` and its colours tinted.
    pub fn sprite(
        &mut self,
        quad_material: &QuadMaterial,
        part: Shape,
        centre: Vec2,
        tint: [u8; 4],
    ) {
        self.stretch(
            quad_material,
            snap_to_pixel(centre - part.half),
            part.half * 2.0,
            part.corner(),
            part.half * 2.0,
            tint,
        );
    }

    /// Fills a rectangle, snapped to whole pixels.
    #[inline(never)]
    pub fn fill(&mut self, shape: Shape, colour: [u8; 4]) {
        let (corner, size) = (
            snap_to_pixel(shape.corner()),
            snap_to_pixel(shape.half * 2.0),
        );
        let quad = UvRect::new(Font::WHITE_TEXEL, Vec2::ZERO).quad(corner, corner + size, colour);
        self.quads.add(&self.ui.font_material, quad);
    }

    /// Fills a polygon of four corners.
    #[inline(never)]
    pub fn polygon(&mut self, [a, b, c, d]: [Vec2; 4], colour: [u8; 4]) {
        let pin = |pixel| Vertex2d::new(pixel, Font::WHITE_TEXEL, colour);
        (self.quads).add(&self.ui.font_material, [pin(a), pin(b), pin(c), pin(d)]);
    }

    /// Fills a polygon that has an alpha along its first two corners, and fades away to its last two.
    pub fn fade(&mut self, [a, b]: [Vec2; 2], [c, d]: [Vec2; 2], colour: Colour, alpha: f32) {
        let corners = [(a, alpha), (b, alpha), (c, 0.0), (d, 0.0)];
        self.quad(
            &self.ui.font_material,
            corners.map(|(pixel, alpha)| (pixel, Font::WHITE_TEXEL, colour.with_alpha(alpha))),
        );
    }

    /// The width of text at the usual size.
    pub fn width(&self, text: impl Display) -> f32 {
        self.measure(&text)
    }

    #[inline(never)]
    fn measure(&self, text: &dyn Display) -> f32 {
        let mut width = 0.0;
        in_pieces(text, |piece| width += self.ui.font.width(piece));
        width
    }

    /// Writes a line, with the top of its capitals at the anchor.
    #[inline(always)]
    pub fn text(&mut self, anchor: Vec2, style: TextStyle, text: impl Display) {
        self.write(anchor, style, &text);
    }

    /// Not generic: one copy serves every kind of text, since the console's code cache is small.
    #[inline(never)]
    fn write(&mut self, anchor: Vec2, style: TextStyle, text: &dyn Display) {
        let mut line = ArrayString::<LINE_BYTES>::new();
        in_pieces(text, |piece| {
            line.push_str(&piece[..piece.floor_char_boundary(line.remaining_capacity())])
        });
        let width = if style.align != 0.0 || style.with_backing {
            (self.ui.font.width(&line) - 1.0) * style.scale
        } else {
            0.0
        };
        let start = snap_to_pixel(Vec2::new(anchor.x - width * style.align, anchor.y));
        if style.with_backing {
            let corner = start - Vec2::new(3.0, 2.0) * style.scale;
            let scale = style.scale;
            self.fill(
                Shape::rectangle(corner.x, corner.y, width + 6.0 * scale, 13.0 * scale),
                INK.with_alpha(f32::from(style.colour[3]) * (BACKING_ALPHA / 255.0)),
            );
        }
        if style.shadowed {
            let [red, green, blue, _] = const { INK.opaque() };
            let alpha = (u32::from(style.colour[3]) * 51 + 32) / 64;
            let shadow = [red, green, blue, alpha as u8];
            self.letters(start + 1.0, style.scale, shadow, &line);
        }
        self.letters(start, style.scale, style.colour, &line);
    }

    #[inline(never)]
    fn letters(&mut self, mut corner: Vec2, scale: f32, colour: [u8; 4], text: &str) {
        let ui = self.ui;
        let bottom = corner.y + GLYPH_ROWS as f32 * scale;
        for letter in text.chars() {
            let glyph = ui.font.glyph(letter);
            let right = corner.x + f32::from(glyph.width) * scale;
            if glyph.height > 0 {
                let first = Vec2::new(corner.x, bottom - f32::from(glyph.height) * scale);
                let quad = (glyph.uv_rect()).quad(first, Vec2::new(right, bottom), colour);
                self.quads.add(&ui.font_material, quad);
            }
            corner.x = right + scale;
        }
    }

    /// Covers a rectangle of pixels with one of texels, each by its corner and size.
    #[inline(never)]
    pub(super) fn stretch(
        &mut self,
        quad_material: &QuadMaterial,
        corner: Vec2,
        size: Vec2,
        texel: Vec2,
        texels: Vec2,
        colour: [u8; 4],
    ) {
        let quad = UvRect::new(texel, texels).quad(corner, corner + size, colour);
        self.quads.add(quad_material, quad);
    }
}

/// The nearest whole pixel, which keeps edges crisp.
#[inline(always)]
fn snap_to_pixel(pixel: Vec2) -> Vec2 {
    // Past 2^23 a float has no fraction, so the sum rounds. The nudge sends a half upwards.
    const WHOLE: f32 = 12_582_912.0;
    pixel + 1.0 / 1024.0 + WHOLE - WHOLE
}
