//! The small grey textures of the sea: caustics and grain.

use std::f32::consts::TAU;

use glam::{IVec2, Vec2};

use crate::base::maths::{FastMinMax, Noise, hash_cell, rough_sine, unit_vector};
use crate::render::Image;

const CAUSTIC_TEXELS: usize = 64;
const CAUSTIC_CELLS: usize = 4;
/// The bent plane strays into the cells round the picture, and those have neighbours too.
const MARGIN_CELLS: usize = 2;
const PADDED_CELLS: usize = CAUSTIC_CELLS + 2 * MARGIN_CELLS;
/// Caustics are worked out in whole numbers, which compare faster: this many to a cell.
const STEPS: usize = 4096;
const GRAIN_TEXELS: usize = 128;

/// One frame of the seamless, looping caustics, at a phase from 0 up to 1. It is bright along the
/// borders between Voronoi cells whose centres circle.
pub fn caustics(phase: f32) -> Image {
    let within: [Vec2; CAUSTIC_CELLS * CAUSTIC_CELLS] = std::array::from_fn(|cell| {
        let [start, x, y, way] = hash_cell(5, cell as i32, 0)
            .to_le_bytes()
            .map(|byte| f32::from(byte) / 255.0);
        let turn = start + if way < 0.5 { phase } else { -phase };
        Vec2::new(x, y) * 0.4 + 0.3 + unit_vector(turn * TAU) * 0.22
    });
    let centres: [IVec2; PADDED_CELLS * PADDED_CELLS] = std::array::from_fn(|cell| {
        let (x, y) = (cell % PADDED_CELLS, cell / PADDED_CELLS);
        let wrap = |padded: usize| (padded + CAUSTIC_CELLS - MARGIN_CELLS) % CAUSTIC_CELLS;
        let centre = Vec2::new(x as f32, y as f32) + within[wrap(y) * CAUSTIC_CELLS + wrap(x)];
        (centre * STEPS as f32 + 0.5).as_ivec2()
    });
    // Bending the plane turns the straight borders into curves.
    let bends: [usize; CAUSTIC_TEXELS] = std::array::from_fn(|texel| {
        let bend = libm::sinf((texel as f32 * 3.0 / CAUSTIC_TEXELS as f32 + phase) * TAU) * 0.13;
        ((MARGIN_CELLS as f32 + bend) * STEPS as f32 + 0.5) as usize
    });
    Image::grey_from_fn(CAUSTIC_TEXELS, CAUSTIC_TEXELS, |x, y| {
        const TEXEL: usize = STEPS * CAUSTIC_CELLS / CAUSTIC_TEXELS;
        let (x, y) = (
            x * TEXEL + TEXEL / 2 + bends[y],
            y * TEXEL + TEXEL / 2 + bends[x],
        );
        let north_west = (y / STEPS - 1) * PADDED_CELLS + x / STEPS - 1;
        let around = &centres[north_west..][..2 * PADDED_CELLS + 3];
        let distance = |column: usize, row: usize| {
            around[row * PADDED_CELLS + column].distance_squared(IVec2::new(x as i32, y as i32))
        };
        let (mut nearest, mut second) = (distance(1, 1), i32::MAX);
        let mut rank = |distance: i32| {
            if distance < second {
                (nearest, second) = (nearest.min(distance), nearest.max(distance));
            }
        };
        for (column, row) in [
            (0, 1),
            (2, 1),
            (1, 0),
            (1, 2),
            (0, 0),
            (2, 0),
            (0, 2),
            (2, 2),
        ] {
            rank(distance(column, row));
        }
        let (nearest, second) = (nearest as f32, second as f32);
        let line = (1.0 - (second.sqrt() - nearest.sqrt()) / (0.42 * STEPS as f32)).at_least(0.0);
        line * line * line * (0.08 + 0.42 / (STEPS * STEPS) as f32 * nearest)
    })
}

/// Seamless mottling a little under a half, which is neutral once caustics are added.
pub fn grain() -> Image {
    let [warp, broad, fine] = [(1, 3), (2, 6), (3, 28)].map(|(seed, bumps)| {
        Noise {
            seed,
            frequency: bumps,
            octaves: 2,
        }
        .texels(GRAIN_TEXELS)
    });
    Image::grey_from_fn(GRAIN_TEXELS, GRAIN_TEXELS, |x, y| {
        let spot = Image::pixel_centre(x, y) / GRAIN_TEXELS as f32;
        let texel = y * GRAIN_TEXELS + x;
        let ripples = rough_sine(spot.y * 11.0 + spot.x * 2.0 + warp[texel] * 1.3);
        0.45 + 0.03 * ripples + 0.06 * broad[texel] + 0.04 * fine[texel]
    })
}
