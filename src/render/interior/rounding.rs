//! Gives a boat's tubes, which are made to be seen from far off, the sides, curves and seams that a
//! close view needs.

use std::f32::consts::PI;

use glam::{Vec3, Vec4, Vec4Swizzles};

use crate::base::assets::model::{ModelPart, PaintFinish, PartShape, ring};
use crate::base::assets::{BoundedF32, BoundedUsize, Colour};
use crate::base::maths::{FastMinMax, unit_vector};

/// A seam is its plate's colour, times this.
pub const SEAM_SHADE: f32 = 0.5;
const SEAM_M: f32 = 0.05;
/// A shorter stretch of a hull has no seam.
const MIN_PLATE_M: f32 = 0.55;
const MAX_SIDES: usize = 20;

/// The part with twice the sides, if it is a smooth tube. Each ring then has the colour of the whole
/// band that follows it.
pub fn rounded(mut part: ModelPart) -> ModelPart {
    let PartShape::Tube { rings, sides, .. } = &mut part.shape else {
        return part;
    };
    if part.faceted {
        return part;
    }
    // Between the old polygon's corners and its flats, so that what was fixed to it still shows.
    let girth = 0.3 + 0.7 * unit_vector(PI / **sides as f32).x;
    *sides = BoundedUsize((2 * **sides).min(MAX_SIDES));
    let last = part.colours.last().copied().unwrap_or(Colour::WHITE);
    let old = rings.iter().map(ring).enumerate();
    let old = Vec::from_iter(old.map(|(index, (centre, radius))| {
        let colour = part.colours.get(index).copied().unwrap_or(last);
        (centre.extend(radius * girth), colour)
    }));

    let is_plated = part.paint == PaintFinish::Hull;
    let mut new: Vec<(Vec4, Colour)> = Vec::new();
    for (index, pair) in old.windows(2).enumerate() {
        let [(from, before), (to, after)] = [pair[0], pair[1]];
        let mut add = |share: f32, colour| new.push((from.lerp(to, share), colour));
        // A hull's corners are cut off, which never makes it bulge.
        add(if is_plated && index > 0 { 0.25 } else { 0.0 }, before);
        let length_m = Vec3::distance(from.xyz(), to.xyz());
        if is_plated && length_m > MIN_PLATE_M && from.w.at_most(to.w) > 0.0 {
            add(0.5 - SEAM_M / length_m, before.scaled(SEAM_SHADE));
            add(0.5, after);
        } else if before != after {
            add(0.5, after);
        }
        if is_plated && index + 2 < old.len() {
            add(0.75, after);
        }
    }
    new.extend(old.last());
    *rings = Vec::from_iter(new.iter().map(|it| it.0.to_array().map(BoundedF32)));
    part.colours = Vec::from_iter(new.iter().map(|it| it.1));
    part
}
