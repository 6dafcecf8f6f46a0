//! Paints brass, steel and glass, lit from the top left.

use glam::Vec2;

use super::INK;
use super::shape::Shape;
use crate::base::assets::Colour;
use crate::base::maths::{FastMinMax, hash_cell, ramp};
use crate::render::Image;

/// The direction towards the light.
pub const TO_LIGHT: Vec2 = Vec2::new(-0.5, -0.866);
/// The metal of rims and handles.
pub const BRASS: Colour = Colour::hex(0xc0913c);

/// A colour that faces the light by this much, from -1 to 1.
pub fn lit(colour: Colour, facing: f32) -> Colour {
    if facing > 0.0 {
        colour.mix(Colour::hex(0xfff4d0), facing * 0.8)
    } else {
        colour.mix(Colour::hex(0x1c0e06), -facing * 0.8)
    }
}

/// The part of a shape that lies more than a depth inside it, as a hollow.
fn core(shape: Shape, depth: f32) -> impl Fn(f32) -> f32 {
    let core = shape.grown(-depth);
    move |down| core.half_width(down)
}

/// Paints within a shape, to a depth. The brush gets a pixel's offset, its depth, and the way out.
fn border(image: &mut Image, shape: Shape, depth: f32, brush: impl Fn(Vec2, f32, Vec2) -> Colour) {
    image.paint_around_hollow(
        shape.centre,
        shape.half + 1.0,
        core(shape, depth),
        |offset| {
            let (distance, way) = shape.edge(offset);
            (distance < 0.5).then(|| (brush(offset, -distance, way), 0.5 - distance))
        },
    );
}

/// Paints all that [`border`] leaves.
fn middle(
    image: &mut Image,
    shape: Shape,
    depth: f32,
    colour: Colour,
    brightness: impl Fn(Vec2) -> f32,
) {
    image.paint_hollow(
        shape.centre,
        shape.half + 1.0,
        core(shape, depth),
        colour,
        brightness,
    );
}

/// Paints a whole shape with a brush like [`border`]'s.
fn inside(image: &mut Image, shape: Shape, brush: impl Fn(Vec2, f32, Vec2) -> Colour) {
    border(image, shape, shape.half.y + 1.0, brush);
}

/// Flat colour.
pub fn fill(image: &mut Image, shape: Shape, colour: Colour) {
    border(image, shape, 1.0, |_, _, _| colour);
    middle(image, shape, 1.0, colour, |_| 1.0);
}

/// Brushed, painted steel.
pub fn steel(image: &mut Image, shape: Shape) {
    const PAINT: Colour = Colour::hex(0x1d3942);
    const SHADED_PX: f32 = 12.0;
    let sheen_per_px = 0.22 * TO_LIGHT / shape.half;
    let brightness = |offset: Vec2| {
        let stroke = (offset.x + 400.0) as u32 / 24;
        let brushing = hash_cell(1, stroke as i32, (offset.y + 400.0) as i32) & 255;
        (1.0 + offset.dot(sheen_per_px)) * (0.96 + 0.08 / 255.0 * brushing as f32)
    };
    border(image, shape, SHADED_PX, |offset, depth, _| {
        PAINT.scaled(brightness(offset) * (0.6 + 0.4 * ramp(depth, 0.0, SHADED_PX)))
    });
    middle(image, shape, SHADED_PX, PAINT, brightness);
}

/// The shadow that a raised shape casts.
pub fn shadow(image: &mut Image, shape: Shape) {
    let centre = shape.centre + Vec2::new(0.7, 1.5);
    image.paint_around_hollow(centre, shape.half + 3.0, core(shape, 4.5), |offset| {
        let distance = shape.edge(offset).0;
        (distance > -4.0).then(|| (INK, 0.65 * ramp(distance, 2.5, -1.0)))
    });
}

/// A half-round brass rim, just outside a shape.
pub fn rim(image: &mut Image, shape: Shape, width: f32) {
    image.paint_around_hollow(
        shape.centre,
        shape.half + width + 1.0,
        core(shape, 1.0),
        |offset| {
            let (distance, way) = shape.edge(offset);
            let cover = 0.5 + distance.at_most(width - distance);
            let slope = (distance / width * 2.0 - 1.0).clamp(-1.0, 1.0);
            (cover > 0.0).then(|| {
                (
                    lit(
                        BRASS,
                        slope * way.dot(TO_LIGHT) + 0.25 - 0.45 * slope * slope,
                    ),
                    cover,
                )
            })
        },
    );
}

/// A recess of a colour, in a brass rim.
pub fn well(image: &mut Image, shape: Shape, colour: Colour, rim_width: f32) {
    const SHADED_PX: f32 = 6.5;
    shadow(image, shape.grown(rim_width));
    border(image, shape.grown(1.0), SHADED_PX, |_, depth, way| {
        let shade_px = 3.0 + 2.5 * way.dot(TO_LIGHT);
        colour.scaled(0.45 + 0.55 * ramp(depth, 0.0, 1.0 + shade_px))
    });
    middle(image, shape.grown(1.0), SHADED_PX, colour, |_| 1.0);
    rim(image, shape, rim_width);
}

/// A raised button or handle.
pub fn boss(image: &mut Image, shape: Shape, colour: Colour) {
    shadow(image, shape);
    inside(image, shape, |offset, depth, way| {
        let dome = (offset / shape.half).dot(TO_LIGHT) * 0.22;
        lit(
            colour,
            (dome + ramp(depth, 2.6, 0.6) * way.dot(TO_LIGHT) * 0.75).clamp(-1.0, 1.0),
        )
    });
}

/// A raised key that is shaded only from top to bottom, so that it can be stretched.
pub fn key_cap(image: &mut Image, shape: Shape, colour: Colour) {
    shadow(image, shape);
    inside(image, shape, |offset, depth, way| {
        let bevel = ramp(depth, 2.2, 0.6) * way.dot(TO_LIGHT) * 0.6;
        lit(colour, bevel - offset.y / shape.half.y * 0.16)
    });
}

/// A smooth line.
pub fn line(image: &mut Image, from: Vec2, to: Vec2, colour: Colour) {
    let half = (to - from) / 2.0;
    image.paint(from + half, half.abs() + 1.5, |offset| {
        let along = (offset.dot(half) / half.length_squared()).clamp(-1.0, 1.0);
        Some((colour, 1.1 - offset.distance(half * along)))
    });
}
