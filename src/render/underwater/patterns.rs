//! The pictures of the caustics.

use std::f32::consts::TAU;

use glam::{IVec2, Vec2};

use crate::base::maths::{FastMinMax, hash_cell, unit_vector};
use crate::render::Image;

const CAUSTIC_TEXELS: usize = 64;
const CAUSTIC_CELLS: usize = 4;
/// The bent plane strays into the cells round the picture, and those have neighbours too.
const MARGIN_CELLS: usize = 2;
const PADDED_CELLS: usize = CAUSTIC_CELLS + 2 * MARGIN_CELLS;
/// Caustics are worked out in whole numbers, which compare faster: this many to a cell.
const STEPS: usize = 4096;
/// After this many frames the caustics are as they began, but moved a cell along the diagonal. So
/// these few, and [`caustic_shift`], make a loop four times as long.
pub const CAUSTIC_FRAMES: usize = 8;

/// What to add to both coordinates of the picture `frame % CAUSTIC_FRAMES`, to get this frame.
pub fn caustic_shift(frame: u32) -> f32 {
    (frame as usize / CAUSTIC_FRAMES % CAUSTIC_CELLS) as f32 / -(CAUSTIC_CELLS as f32)
}

/// One frame of the seamless, looping caustics. It is bright along the borders between Voronoi
/// cells whose centres circle.
pub fn caustics(frame: usize) -> Image {
    let phase = frame as f32 / (CAUSTIC_FRAMES * CAUSTIC_CELLS) as f32;
    let within: [Vec2; CAUSTIC_CELLS * CAUSTIC_CELLS] = std::array::from_fn(|cell| {
        let (column, row) = (cell % CAUSTIC_CELLS, cell / CAUSTIC_CELLS);
        let diagonal = (column + CAUSTIC_CELLS - row) % CAUSTIC_CELLS;
        let phase = phase - column as f32 / CAUSTIC_CELLS as f32;
        let [start, x, y, way] = hash_cell(5, diagonal as i32, 0)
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::gpu::frame::{TextureFilter, TextureFormat, Wrap, texel_index};

    #[test]
    fn the_first_picture_of_the_caustics_when_shifted_follows_on_from_the_last() {
        const SIDE: usize = CAUSTIC_TEXELS;
        let [first, next] = [0, CAUSTIC_FRAMES].map(|frame| {
            let format = TextureFormat::Luminance8;
            (caustics(frame).to_texture(format, TextureFilter::Linear, Wrap::Repeat)).bytes
        });
        assert_ne!(first, next);
        let shift = ((1.0 + caustic_shift(CAUSTIC_FRAMES as u32)) * SIDE as f32) as usize;
        for (x, y) in (0..SIDE * SIDE).map(|texel| (texel % SIDE, texel / SIDE)) {
            let shifted = texel_index((x + shift) % SIDE, (y + shift) % SIDE, SIDE, SIDE);
            assert!(first[shifted].abs_diff(next[texel_index(x, y, SIDE, SIDE)]) <= 1);
        }
    }
}
