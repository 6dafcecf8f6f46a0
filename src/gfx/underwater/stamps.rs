//! The shapes of the sprites under water: one row of those that give light, and one of those that hide it.

use glam::Vec2;

use crate::gfx::Image;
use crate::maths::{Limit, Noise, smooth_ramp};

/// The side of a stamp, in texels.
pub const STAMP_TEXELS: usize = 64;
/// How many make a row. The sprite shaders count on it.
pub const STAMPS: usize = 4;
/// The size of a row.
pub const ROW_TEXELS: Vec2 = Vec2::new((STAMP_TEXELS * STAMPS) as f32, STAMP_TEXELS as f32);

/// A shape in [`gleams`], by its place in the row.
#[derive(Clone, Copy, Debug)]
pub enum Gleam {
    /// Bright in the middle.
    Glow,
    /// A rim and a highlight.
    Bubble,
    /// A star.
    Flare,
    /// A thin circle.
    Ring,
}

/// A shape in [`blots`], by its place in the row.
#[derive(Clone, Copy, Debug)]
pub enum Blot {
    /// A soft, lumpy blob.
    Cloud,
    /// The same with a sharp edge.
    Billow,
    /// A torn plate.
    Shard,
    /// The same, edge on.
    Splinter,
}

/// A row of stamps, from how dense each is at a texel, at a point from -1 to 1, and at its radius.
fn row(density: impl Fn(usize, usize, Vec2, f32) -> f32) -> Image {
    Image::plotted_grey(STAMP_TEXELS * STAMPS, STAMP_TEXELS, |x, y| {
        let (stamp, x) = (x / STAMP_TEXELS, x % STAMP_TEXELS);
        let point = Image::centre(x, y) * (2.0 / STAMP_TEXELS as f32) - 1.0;
        match point.length() {
            0.97.. => 0.0,
            radius => density(stamp, y * STAMP_TEXELS + x, point, radius),
        }
    })
}

/// Every [`Gleam`].
pub fn gleams() -> Image {
    row(|stamp, _, point, radius| {
        let inside = smooth_ramp(radius, 0.97, 0.0);
        match [Gleam::Glow, Gleam::Bubble, Gleam::Flare, Gleam::Ring][stamp] {
            Gleam::Glow => inside * (0.4 + 0.6 * inside),
            Gleam::Bubble => {
                let rim =
                    (0.2 + 0.65 * smooth_ramp(radius, 0.4, 0.8)) * smooth_ramp(radius, 0.97, 0.8);
                rim + smooth_ramp(point.distance(Vec2::new(-0.3, 0.35)), 0.35, 0.1)
            }
            Gleam::Flare => {
                let rays = |way: Vec2, length: f32| {
                    let off = point.dot(way).abs().at_most(point.perp_dot(way).abs());
                    ((length - radius) * 1.5 - off * 9.0).at_least(0.0)
                };
                rays(Vec2::new(0.97, 0.24), 0.97)
                    + rays(Vec2::new(0.52, 0.85), 0.66)
                    + inside * inside * inside
            }
            Gleam::Ring => {
                smooth_ramp(radius, 0.97, 0.9)
                    * (0.25 * smooth_ramp(radius, 0.4, 0.9) + 0.75 * smooth_ramp(radius, 0.8, 0.9))
            }
        }
    })
}

/// Every [`Blot`].
pub fn blots() -> Image {
    let lumps = Noise {
        seed: 9,
        bumps: 5,
        octaves: 2,
    }
    .texels(STAMP_TEXELS);
    row(|stamp, texel, point, radius| {
        // Within some straight edges, each given by its outward normal over its distance.
        let within = |edges: [(f32, f32); 4]| {
            let out = edges.map(|(x, y)| point.dot(Vec2::new(x, y)));
            (1.0 - out.into_iter().fold(0.0, f32::at_least)) * 8.0
        };
        match [Blot::Cloud, Blot::Billow, Blot::Shard, Blot::Splinter][stamp] {
            Blot::Cloud => {
                let inside = smooth_ramp(radius, 0.97, 0.0);
                smooth_ramp(inside * (1.0 + 0.9 * lumps[texel]), 0.0, 0.8)
            }
            Blot::Billow => smooth_ramp(radius - 0.5 * lumps[texel].abs().at_most(0.5), 0.72, 0.54),
            Blot::Shard => within([(1.6, 1.3), (-2.2, 1.2), (-0.6, -1.9), (1.5, -1.6)]),
            Blot::Splinter => within([(3.6, 2.4), (-3.0, -1.6), (-3.2, -3.4), (1.6, 3.0)]),
        }
    })
}
