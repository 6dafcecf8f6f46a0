//! Rigs that draw parts of the game on the software GPU, for the picture tests and contact sheets.

pub mod best_view;
pub mod boat_rig;
pub mod interior_rig;
pub mod periscope_rig;
pub mod shots;

use crate::gpu::pica::Screenshot;

pub fn pixel(picture: &Screenshot, x: usize, y: usize) -> [u8; 3] {
    picture.rgb.as_chunks().0[y * picture.width + x]
}

/// How far apart two colours are: the sum over red, green and blue.
pub fn difference(a: [u8; 3], b: [u8; 3]) -> u32 {
    a.into_iter()
        .zip(b)
        .map(|(a, b)| u32::from(a.abs_diff(b)))
        .sum()
}
