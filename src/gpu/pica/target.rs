//! The buffers in VRAM, and what is done to them without drawing: fills, transfers and scan-out.

use fearless_simd::{prelude::*, u32x4};

use super::pixel::ALPHA;
use super::simd::transpose;
use super::texture::{Sampler, TexelLayout};
use crate::gpu::frame::{Eye, RenderTarget, Wrap};

/// The pixels from one row of any target to the next. Those past the viewport are never drawn.
pub const STRIDE: usize = EYE_SIZE[0];
/// The largest depth.
pub const FARTHEST: u32 = 0xFF_FFFF;

const EYE_SIZE: [usize; 2] = RenderTarget::EYE_SIZE;
const HALF_SIZE: [usize; 2] = [EYE_SIZE[0] / 2, EYE_SIZE[1] / 2];
const HALF_ROW_WORDS: usize = TexelLayout::Pairs.row_words(HALF_SIZE[0]);

/// A screen's pixels, upright.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Screenshot {
    pub width: usize,
    pub height: usize,
    /// Red, green and blue for each pixel, in rows from the top.
    pub rgb: Vec<u8>,
}

/// The contents of VRAM.
pub struct Vram {
    /// The pixels of each [`RenderTarget`], in rows from y = 0.
    pub colours: [Vec<u32>; RenderTarget::ALL.len()],
    /// Their depth buffers, of which validation keeps the touch screen's unused. The stencil, in the
    /// top byte, is always 0, so these words are already what a texture unit reads.
    pub depths: [Vec<u32>; RenderTarget::ALL.len()],
    pub half: Sampler<Vec<u32>>,
    /// The captured screens of the left eye and the right.
    pub captures: [Vec<u32>; 2],
}

impl Vram {
    pub fn new() -> Self {
        let filled = |target: RenderTarget, pixel| vec![pixel; STRIDE * target.size()[1]];
        Self {
            colours: RenderTarget::ALL.map(|target| filled(target, ALPHA)),
            depths: RenderTarget::ALL.map(|target| filled(target, FARTHEST)),
            captures: Eye::BOTH.map(|eye| filled(eye.target(), ALPHA)),
            half: Sampler {
                texels: vec![ALPHA; HALF_ROW_WORDS * HALF_SIZE[1]],
                size: HALF_SIZE,
                levels: 1,
                layout: TexelLayout::Pairs,
                wrap: Wrap::Clamp,
            },
        }
    }

    pub fn clear(&mut self, target: RenderTarget, [red, green, blue]: [u8; 3]) {
        let colour = u32::from_be_bytes([red, green, blue, 255]);
        self.colours[target as usize][picture(target)].fill(colour);
        self.depths[target as usize][picture(target)].fill(FARTHEST);
    }

    pub fn capture(&mut self, from: Eye, to: Eye) {
        let pixels = &self.colours[from.target() as usize][picture(from.target())];
        self.captures[to as usize][picture(to.target())].copy_from_slice(pixels);
    }

    /// Averages an eye's picture 2x2, rounding down. The sampler's extra column is left alone, since
    /// clamping gives it no weight.
    #[inline(always)]
    pub fn downscale(&mut self, eye: Eye) {
        const EVEN: u32 = 0x00FF_00FF;
        let pixels = &self.colours[eye.target() as usize][picture(eye.target())];
        let rows = pixels.as_chunks::<STRIDE>().0.as_chunks().0;
        let halved = &mut self.half.texels.as_chunks_mut::<HALF_ROW_WORDS>().0[..rows.len()];
        // From the top down, since each row is stored with the one above it.
        let mut above = [ALPHA; HALF_SIZE[0]];
        for (out, [low, high]) in halved.iter_mut().zip(rows).rev() {
            let squares = low.as_chunks().0.iter().zip(high.as_chunks().0);
            let mut means = [0; HALF_SIZE[0]];
            for (out, (&[a, b], &[c, d])) in means.iter_mut().zip(squares) {
                let mean = |shift: u32| {
                    let bytes = |pixel: u32| pixel >> shift & EVEN;
                    let sum = bytes(a)
                        .wrapping_add(bytes(b))
                        .wrapping_add(bytes(c))
                        .wrapping_add(bytes(d));
                    (sum >> 2 & EVEN) << shift
                };
                *out = mean(0) | mean(8);
            }
            for (pair, (mean, above)) in out
                .as_chunks_mut()
                .0
                .iter_mut()
                .zip(means.iter().zip(&above))
            {
                *pair = [*mean, *above];
            }
            above = means;
        }
    }
}

/// The rows that hold a target's viewport, which are all that a fill or a transfer covers.
fn picture(target: RenderTarget) -> std::ops::Range<usize> {
    0..STRIDE * target.viewport()[1]
}

/// An eye's capture or depth, as a texture.
pub fn as_texture(texels: &[u32]) -> Sampler<&[u32]> {
    Sampler {
        texels,
        size: EYE_SIZE,
        levels: 1,
        layout: TexelLayout::Nearest,
        wrap: Wrap::Clamp,
    }
}

/// Makes `out` a buffer of `target`'s as the player sees it, in rows from the top, each from the
/// left. Each word is shifted down by `shift` bits.
///
/// The screens lie on their sides. Turning them in blocks keeps the reads in the cache.
#[inline(always)]
pub fn upright<S: Simd>(
    simd: S,
    words: &[u32],
    target: RenderTarget,
    shift: u32,
    out: &mut Vec<u32>,
) {
    let [height, width] = target.viewport();
    out.resize(width * height, 0);
    let strips = words[picture(target)]
        .as_chunks::<STRIDE>()
        .0
        .as_chunks::<4>()
        .0;
    for (column, [a, b, c, d]) in strips.iter().rev().enumerate() {
        for (block, rows) in out.rchunks_exact_mut(4 * width).enumerate() {
            let load = |row: &[u32; STRIDE]| u32x4::load_array(simd, row.as_chunks().0[block]);
            let turned = transpose([load(d), load(c), load(b), load(a)]);
            for (row, vector) in (0..4).rev().zip(turned) {
                (vector >> shift).store_slice(&mut rows[row * width + 4 * column..][..4]);
            }
        }
    }
}
