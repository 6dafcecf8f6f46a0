//! The small grey textures of the sea: caustics, grain, and the shapes of sprites.

use std::f32::consts::TAU;

use glam::Vec2;

use crate::gfx::Image;
use crate::maths::{Limit, Noise, floor, scatter, smooth_ramp, unit};

const CAUSTIC_CELLS: i32 = 4;

/// One picture of a seamless, looping net of light, at a phase from 0 up to 1. It is bright along
/// the borders between cells whose centres circle.
pub fn caustics(phase: f32) -> Image {
    let centres: [Vec2; (CAUSTIC_CELLS * CAUSTIC_CELLS) as usize] = std::array::from_fn(|cell| {
        let [start, x, y, way] = scatter(5, cell as i32, 0)
            .to_le_bytes()
            .map(|byte| f32::from(byte) / 255.0);
        let turn = start + if way < 0.5 { phase } else { -phase };
        Vec2::new(x, y) * 0.4 + 0.3 + unit(turn * TAU) * 0.22
    });
    // Bending the plane turns the straight borders into curves.
    let bends: [f32; 64] =
        std::array::from_fn(|step| libm::sinf((step as f32 * 3.0 / 64.0 + phase) * TAU) * 0.13);
    Image::grey(64, 64, |spot| {
        let bend = |along: f32| bends[(along * 64.0) as usize];
        let spot = spot * CAUSTIC_CELLS as f32 + Vec2::new(bend(spot.y), bend(spot.x));
        let (column, row) = (floor(spot.x), floor(spot.y));
        let (mut nearest, mut second) = (f32::MAX, f32::MAX);
        for y in row - 1..=row + 1 {
            for x in column - 1..=column + 1 {
                let cell =
                    y.rem_euclid(CAUSTIC_CELLS) * CAUSTIC_CELLS + x.rem_euclid(CAUSTIC_CELLS);
                let distance =
                    spot.distance_squared(Vec2::new(x as f32, y as f32) + centres[cell as usize]);
                (nearest, second) = (
                    nearest.at_most(distance),
                    second.at_most(nearest.at_least(distance)),
                );
            }
        }
        let line = (1.0 - (second.sqrt() - nearest.sqrt()) / 0.42).at_least(0.0);
        line * line * line * (0.08 + 0.42 * nearest)
    })
}

/// Seamless mottling a little under a half, which is neutral once caustics are added.
pub fn grain() -> Image {
    let noise = |seed, bumps, spot| {
        Noise {
            seed,
            bumps,
            octaves: 2,
        }
        .at(spot)
    };
    Image::grey(128, 128, |spot| {
        let ripples = libm::sinf((spot.y * 11.0 + spot.x * 2.0 + noise(1, 3, spot) * 1.3) * TAU);
        0.45 + 0.03 * ripples + 0.06 * noise(2, 6, spot) + 0.04 * noise(3, 28, spot)
    })
}

/// A shape in [`sprites`], by its place in the row.
#[derive(Clone, Copy, Debug)]
pub enum Stamp {
    /// Bright in the middle.
    Glow,
    /// A rim and a highlight.
    Bubble,
    /// A lumpy blob.
    Cloud,
    /// A thin circle.
    Ring,
}

/// The side of a stamp, in texels.
pub const STAMP_TEXELS: usize = 64;
/// How many there are.
pub const STAMPS: usize = 4;

/// Every [`Stamp`], in a row.
pub fn sprites() -> Image {
    Image::grey(STAMP_TEXELS * STAMPS, STAMP_TEXELS, |spot| {
        let along = spot.x * STAMPS as f32;
        let stamp = along as usize;
        let within = Vec2::new(along - stamp as f32, spot.y);
        let point = within * 2.0 - 1.0;
        let radius = point.length();
        let inside = smooth_ramp(radius, 0.97, 0.0);
        match [Stamp::Glow, Stamp::Bubble, Stamp::Cloud, Stamp::Ring][stamp] {
            Stamp::Glow => inside * (0.4 + 0.6 * inside),
            Stamp::Bubble => {
                let rim =
                    (0.2 + 0.65 * smooth_ramp(radius, 0.4, 0.8)) * smooth_ramp(radius, 0.97, 0.8);
                rim + smooth_ramp(point.distance(Vec2::new(-0.3, 0.35)), 0.35, 0.1)
            }
            Stamp::Cloud => {
                let lumps = Noise {
                    seed: 9,
                    bumps: 4,
                    octaves: 3,
                }
                .at(within);
                smooth_ramp(inside * (1.0 + 0.9 * lumps), 0.0, 0.8)
            }
            Stamp::Ring => {
                smooth_ramp(radius, 0.97, 0.9)
                    * (0.25 * smooth_ramp(radius, 0.4, 0.9) + 0.75 * smooth_ramp(radius, 0.8, 0.9))
            }
        }
    })
}
