//! The game's name in brass pipe, half sunk in a layer of water that bends it. Its O is a sonar scope.

use std::f32::consts::TAU;

use glam::Vec2;

use super::stroke::{self, PenStroke, PenStroke::*};
use crate::app::ui::metalwork::{self, TO_LIGHT, lit};
use crate::app::ui::shape::Shape;
use crate::app::ui::{INK, PHOSPHOR, Painter2d};
use crate::base::assets::Colour;
use crate::base::maths::{FastMinMax, cycle_phase, ramp, unit_vector};
use crate::render::{Image, QuadMaterial};

pub const TEXTURE_SIZE: [usize; 2] = [512, 64];
const WIDTH: f32 = 366.0;
/// Where the pen's top left is in the texture, and its radius.
const ORIGIN: Vec2 = Vec2::new(10.0, 12.0);
const PEN: f32 = 4.3;
/// The row of the texture where the waters meet.
const LAYER: f32 = 38.0;
const SCOPE: Shape = Shape::circle(ORIGIN.x + 132.0, ORIGIN.y + 19.0, 19.0);

const L: &[PenStroke] = &[Path(&[(0.0, 0.0), (0.0, 38.0), (20.0, 38.0)])];
/// Each letter's left edge, width and strokes.
pub const LETTERS: [(f32, f32, &[PenStroke]); 9] = [
    (
        0.0,
        25.0,
        &[
            Path(&[(0.0, 0.0), (0.0, 38.0)]),
            Path(&[(25.0, 0.0), (25.0, 38.0)]),
            Path(&[(0.0, 18.0), (25.0, 18.0)]),
        ],
    ),
    (
        39.0,
        30.0,
        &[
            Path(&[(0.0, 38.0), (15.0, 0.0), (30.0, 38.0)]),
            Path(&[(5.0, 28.0), (25.0, 28.0)]),
        ],
    ),
    (83.0, 20.0, L),
    (112.0, 40.0, &[Ring(20.0, 19.0, 20.0)]),
    (165.0, 32.0, &[Arc(19.5, 19.0, 19.5, Vec2::NEG_X, -0.62)]),
    (211.0, 20.0, L),
    (245.0, 0.0, &[Path(&[(0.0, 0.0), (0.0, 38.0)])]),
    (
        261.0,
        27.0,
        &[Path(&[(0.0, 38.0), (0.0, 0.0), (27.0, 38.0), (27.0, 0.0)])],
    ),
    (
        304.0,
        22.0,
        &[
            Path(&[(22.0, 0.0), (0.0, 0.0), (0.0, 38.0), (22.0, 38.0)]),
            Path(&[(0.0, 18.0), (17.0, 18.0)]),
        ],
    ),
];
/// The middle of the lettering, in the texture.
const MIDDLE: Vec2 = Vec2::new(ORIGIN.x + 163.0, 32.0);

/// Paints the scope's glass, which goes under the letters.
pub fn paint_glass(image: &mut Image) {
    metalwork::fill(image, SCOPE, Colour::hex(0x04281e));
    image.paint(SCOPE.centre, SCOPE.half, |offset| {
        let off_line = (offset.length() - 8.5)
            .abs()
            .at_most(offset.abs().min_element());
        (offset.length() < SCOPE.rounding).then(|| (PHOSPHOR.scaled(0.35), 1.0 - off_line))
    });
}

/// Paints one of [`LETTERS`].
pub fn paint_letter(image: &mut Image, (left, width, figure): (f32, f32, &[PenStroke])) {
    let half = Vec2::new(width / 2.0, 19.0);
    let centre = ORIGIN + Vec2::X * left + half;
    image.paint(centre + Vec2::new(0.5, 1.5), half + 10.0, |offset| {
        Some((
            INK,
            0.85 * ramp(
                stroke::offset(figure, offset + half).length(),
                PEN + 4.0,
                PEN + 1.0,
            ),
        ))
    });
    image.paint(centre, half + PEN + 2.0, |offset| {
        let slope = stroke::offset(figure, offset + half) / PEN;
        let row = centre.y + offset.y;
        let metal = if row < LAYER {
            Colour::hex(0xf0c060).mix(Colour::hex(0xd09434), ramp(row, 10.0, LAYER))
        } else {
            Colour::hex(0x70f0b0).mix(Colour::hex(0x20a898), ramp(row, LAYER, 56.0))
        };
        let facing = slope.dot(TO_LIGHT) * 0.85 + 0.25 - 0.45 * slope.length_squared();
        Some((
            lit(metal, facing.clamp(-1.0, 1.0)),
            0.5 + PEN * (1.0 - slope.length()),
        ))
    });
}

/// Draws the logo, with its middle at `centre`.
pub fn draw(painter: &mut Painter2d, quad_material: &QuadMaterial, centre: Vec2, tick: u32) {
    let corner = centre - MIDDLE;
    let mut strip = |top: f32, height: f32, sway: f32| {
        let texel = Vec2::Y * top;
        let size = Vec2::new(WIDTH, height);
        painter.stretch(
            quad_material,
            corner + texel + Vec2::X * sway,
            size,
            texel,
            size,
            [255; 4],
        );
    };
    strip(0.0, LAYER, 0.0);
    let time = cycle_phase(tick, 150) * TAU;
    for row in (LAYER as u8..TEXTURE_SIZE[1] as u8)
        .step_by(2)
        .map(f32::from)
    {
        strip(row, 2.0, 1.0 + unit_vector(row * 0.3 - time).y * 1.3);
    }

    let hub = corner + SCOPE.centre;
    let sweep = cycle_phase(tick, 180) * TAU;
    for fade in (0..8u8).map(f32::from) {
        let [front, back] =
            [fade, fade + 1.0].map(|step| hub + unit_vector(sweep - step * 0.16) * 15.5);
        painter.polygon(
            [hub, front, back, hub],
            PHOSPHOR.with_alpha(0.85 / (1.0 + fade * fade * 0.3)),
        );
    }
    let crest = |step: f32| {
        corner
            + Vec2::new(
                MIDDLE.x + step * 12.0,
                LAYER - 0.6 + unit_vector(step * 0.7 + time).y * 0.9,
            )
    };
    for step in (-16..16i8).map(f32::from) {
        let from = crest(step);
        let to = crest(step + 1.0);
        let thick = Vec2::Y * 1.3;
        let alpha = 0.8 * ramp((step + 0.5).abs(), 16.5, 13.0);
        painter.polygon(
            [from, to, to + thick, from + thick],
            Colour::hex(0xd8fff0).with_alpha(alpha),
        );
    }
}
