//! Decodes textures, and samples them for a batch of fragments.

use std::f32::consts::SQRT_2;

use fearless_simd::{f32x8, prelude::*, u16x16, u32x4, u32x8};

use super::interpolation::Lookups;
use super::pixel::{ALPHA, PixelMaths};
use super::simd::{
    BATCH, Rounding, WIDTH, at_least, at_most, clamp, floats, hoisted, store, vectors, words,
};
use crate::gpu::frame::{Texture, TextureFilter, TextureFormat, Wrap, texel_index};

/// The steps between two texels that the filter tells apart.
const STEPS: u32 = 256;

/// How texels are held, which is whatever makes reading them quickest.
#[derive(Clone, Copy, PartialEq)]
pub enum TexelLayout {
    /// One pixel each, unfiltered.
    Nearest,
    /// Each pixel and then the one above it, so that one load gives the four that the filter blends.
    /// An extra column holds what the filter finds past the edge.
    Pairs,
    /// The four luminances that the filter blends, in one word.
    Quads,
}

impl TexelLayout {
    /// The words that hold a row of a texture this wide.
    pub const fn row_words(self, width: usize) -> usize {
        match self {
            Self::Nearest | Self::Quads => width,
            Self::Pairs => 2 * (width + 1),
        }
    }
}

/// Texels in rows from y = 0, and how they are read. Each level of a mipmap has the rows after
/// those of the level before, and its rows are padded to the same length.
#[derive(Clone, Copy)]
pub struct Sampler<Texels> {
    pub texels: Texels,
    pub size: [usize; 2],
    pub levels: usize,
    pub layout: TexelLayout,
    pub wrap: Wrap,
}

impl Sampler<Vec<u32>> {
    /// Decodes a texture whose size and bytes have been checked.
    pub fn decode(texture: &Texture) -> Self {
        let layout = match (texture.filter, texture.format) {
            (TextureFilter::Nearest, _) => TexelLayout::Nearest,
            (_, TextureFormat::Rgba8) => TexelLayout::Pairs,
            (_, TextureFormat::Luminance8) => TexelLayout::Quads,
        };
        let mut texels = Vec::new();
        let mut bytes = &texture.bytes[..];
        for level in 0..texture.levels() {
            let (width, height) = (texture.width >> level, texture.height >> level);
            let texel = |x: usize, y: usize| {
                let at = match texture.wrap {
                    Wrap::Clamp => texel_index(x.min(width - 1), y.min(height - 1), width, height),
                    Wrap::Repeat => texel_index(x % width, y % height, width, height),
                };
                match texture.format {
                    TextureFormat::Rgba8 => u32::from_le_bytes(bytes.as_chunks().0[at]),
                    TextureFormat::Luminance8 => u32::from_le_bytes([bytes[at]; 4]) | ALPHA,
                }
            };
            let quad = |x, y| {
                let corners = [(x, y), (x + 1, y), (x, y + 1), (x + 1, y + 1)];
                u32::from_le_bytes(corners.map(|(x, y)| (texel(x, y) >> 24) as u8))
            };
            for y in 0..height {
                let end = texels.len() + layout.row_words(texture.width);
                match layout {
                    TexelLayout::Nearest => texels.extend((0..width).map(|x| texel(x, y))),
                    TexelLayout::Pairs => {
                        texels.extend((0..=width).flat_map(|x| [texel(x, y), texel(x, y + 1)]));
                    }
                    TexelLayout::Quads => texels.extend((0..width).map(|x| quad(x, y))),
                }
                texels.resize(end, 0);
            }
            bytes = &bytes[width * height * texture.format.bytes()..];
        }
        Self {
            texels,
            size: [texture.width, texture.height],
            levels: texture.levels(),
            layout,
            wrap: texture.wrap,
        }
    }

    /// The same texture, borrowed.
    pub fn view(&self) -> Sampler<&[u32]> {
        Sampler {
            texels: &self.texels,
            size: self.size,
            levels: self.levels,
            layout: self.layout,
            wrap: self.wrap,
        }
    }
}

/// Working memory for sampling.
#[repr(align(32))]
pub struct SamplerScratch {
    /// Across and up, in [`STEPS`] of a texel.
    places: [[u32; BATCH]; 2],
    addresses: [u32; BATCH],
}

impl Default for SamplerScratch {
    fn default() -> Self {
        Self {
            places: [[0; BATCH]; 2],
            addresses: [0; BATCH],
        }
    }
}

/// Filters pairs of texels that lie side by side, into even bytes and odd ones.
#[inline(always)]
fn filter_row<S: Simd>(
    maths: PixelMaths<S>,
    pairs: [u32x8<S>; 2],
    weight: u16x16<S>,
) -> [u16x16<S>; 2] {
    let (left, right) = pairs[0].deinterleave(pairs[1]);
    let (left, right) = (maths.split(left), maths.split(right));
    [
        maths.lerp(left[0], right[0], weight) >> 8,
        maths.lerp(left[1], right[1], weight) >> 8,
    ]
}

impl Sampler<&[u32]> {
    /// Fills the first `count` of `out` with the texture as `lookups` finds it.
    #[inline(always)]
    pub fn sample<S: Simd>(
        &self,
        simd: S,
        lookups: &Lookups,
        count: usize,
        work: &mut SamplerScratch,
        out: &mut [u32; BATCH],
    ) {
        // A loop for each kind of texture keeps the choice between them out of it.
        macro_rules! locate {
            ($repeats:literal, $has_levels:literal) => {
                self.locate::<S, $repeats, $has_levels>(simd, lookups, count, work)
            };
        }
        match (self.wrap, self.levels) {
            (Wrap::Clamp, 1) => locate!(false, false),
            (Wrap::Clamp, _) => locate!(false, true),
            (Wrap::Repeat, 1) => locate!(true, false),
            (Wrap::Repeat, _) => locate!(true, true),
        }
        self.filter(simd, count, work, out);
    }

    /// Finds each fragment's place in the texture, and the address of its first texel.
    #[inline(always)]
    fn locate<S: Simd, const REPEATS: bool, const HAS_LEVELS: bool>(
        &self,
        simd: S,
        lookups: &Lookups,
        count: usize,
        work: &mut SamplerScratch,
    ) {
        let Lookups {
            coordinates: [u, v],
            footprints,
        } = lookups;
        let [across, up] = &mut work.places;
        let stride = (self.size[0] + usize::from(self.layout == TexelLayout::Pairs)) as u32;
        let axes = [Axis::of(self, 0), Axis::of(self, 1)];
        let levels = Levels::of(self);
        let rounding = Rounding::new();
        for number in vectors(count) {
            let (u, v) = (floats(simd, u, number), floats(simd, v, number));
            let mut scale = f32x8::splat(simd, 1.0);
            let mut first_row = u32x8::splat(simd, 0);
            if HAS_LEVELS {
                scale = levels.nearest(floats(simd, footprints, number));
                let rows_before = (scale - levels.one) * (-2.0 * self.size[1] as f32);
                first_row = rounding.to_int(rows_before);
            }
            let x = axes[0].locate::<S, REPEATS>(u, scale, rounding);
            let y = axes[1].locate::<S, REPEATS>(v, scale, rounding);
            store(across, number, x);
            store(up, number, y);
            store(
                &mut work.addresses,
                number,
                ((y >> 8) + first_row) * stride + (x >> 8),
            );
        }
    }

    /// Reads the texels at each address, and blends them.
    ///
    /// Both are in one loop, so that the CPU's scalar units read while its vector units blend.
    #[inline(always)]
    fn filter<S: Simd>(
        &self,
        simd: S,
        count: usize,
        work: &SamplerScratch,
        out: &mut [u32; BATCH],
    ) {
        let [across, up] = &work.places;
        let addresses = work.addresses.as_chunks::<WIDTH>().0;
        let maths = PixelMaths::new(simd);
        let texels = self.texels;
        match self.layout {
            TexelLayout::Nearest => {
                for number in vectors(count) {
                    for lane in 0..WIDTH {
                        out[number * WIDTH + lane] = texels[addresses[number][lane] as usize];
                    }
                }
            }
            TexelLayout::Quads => {
                for number in vectors(count) {
                    let mut quads = [0; WIDTH];
                    for (quad, &at) in quads.iter_mut().zip(&addresses[number]) {
                        *quad = texels[at as usize];
                    }
                    let [left, right] = maths.split(u32x8::load_array(simd, quads));
                    let rows =
                        maths.lerp(left, right, maths.paired(words(simd, across, number))) >> 8;
                    let above = (rows.bitcast::<u32x8<S>>() >> 16).bitcast();
                    // Only the low half of each word matters from here on.
                    let up = (words(simd, up, number) & maths.alpha).bitcast();
                    let grey = maths.lerp(rows, above, up) >> 8;
                    store(out, number, maths.broadcast(grey.bitcast()) | maths.alpha);
                }
            }
            TexelLayout::Pairs => {
                let pairs = texels.as_chunks::<2>().0;
                for number in vectors(count) {
                    let mut squares = [u32x8::splat(simd, 0); WIDTH / 2];
                    for (both, &[first, second]) in
                        squares.iter_mut().zip(addresses[number].as_chunks().0)
                    {
                        *both = square(simd, pairs, first).combine(square(simd, pairs, second));
                    }
                    let first = squares[0].deinterleave(squares[1]);
                    let second = squares[2].deinterleave(squares[3]);
                    let across = maths.paired(words(simd, across, number));
                    let low = filter_row(maths, [first.0, second.0], across);
                    let high = filter_row(maths, [first.1, second.1], across);
                    let up = maths.paired(words(simd, up, number));
                    let even = maths.lerp(low[0], high[0], up);
                    let odd = maths.lerp(low[1], high[1], up);
                    store(out, number, maths.join_high(even, odd));
                }
            }
        }
    }
}

/// The pair of texels at an address, and the next pair.
#[inline(always)]
fn square<S: Simd>(simd: S, pairs: &[[u32; 2]], address: u32) -> u32x4<S> {
    let at = address as usize;
    u32x4::from_slice(simd, pairs[at..at + 2].as_flattened())
}

/// The levels of a mipmap, and the [`hoisted`] constants that choose among them.
struct Levels {
    /// The side of a texel of the last level, in texels of the first.
    largest: f32,
    one: f32,
    root_two: f32,
    exponent_bits: u32,
}

impl Levels {
    #[inline(always)]
    fn of(sampler: &Sampler<&[u32]>) -> Self {
        Self {
            largest: (1 << (sampler.levels - 1)) as f32,
            one: hoisted(1.0),
            root_two: hoisted(SQRT_2),
            exponent_bits: hoisted(f32::INFINITY.to_bits()),
        }
    }

    /// The sides of the level whose texels are nearest to a footprint in size, as a share of the
    /// first's. It comes from the exponent of a float, so it is exact.
    #[inline(always)]
    fn nearest<S: Simd>(&self, footprints: f32x8<S>) -> f32x8<S> {
        let one = u32x8::splat(footprints.simd, self.one.to_bits());
        let size = clamp(footprints * self.root_two, self.one, self.largest);
        (one + one - (size.to_bits() & self.exponent_bits)).bitcast()
    }
}

/// One side of a texture, and the [`hoisted`] constants that find a place along it.
struct Axis {
    steps: f32,
    /// The filter measures from texels' centres, not from their edges.
    shift: u32,
    half_texel: f32,
    /// The most that a coordinate is from the nearest whole number, unless it is not finite.
    bounds: [f32; 2],
}

impl Axis {
    #[inline(always)]
    fn of(sampler: &Sampler<&[u32]>, axis: usize) -> Self {
        let is_filtered = sampler.layout != TexelLayout::Nearest;
        Self {
            steps: (sampler.size[axis] as u32 * STEPS) as f32,
            shift: u32::from(is_filtered) * STEPS / 2,
            half_texel: hoisted((STEPS / 2) as f32),
            bounds: hoisted([-1.0, 1.0]),
        }
    }

    /// Turns coordinates into places along this side, in a level that is `scale` times as long.
    #[inline(always)]
    fn locate<S: Simd, const REPEATS: bool>(
        &self,
        coordinates: f32x8<S>,
        scale: f32x8<S>,
        rounding: Rounding,
    ) -> u32x8<S> {
        let steps = scale * self.steps;
        if REPEATS {
            let [low, high] = self.bounds;
            let within = clamp(coordinates - rounding.to_whole(coordinates), low, high);
            (rounding.to_low_bits(within * steps) - self.shift) & (rounding.to_int(steps) - 1)
        } else {
            let place = at_least(coordinates * steps, self.shift as f32);
            rounding.to_int(at_most(place, steps - self.half_texel)) - self.shift
        }
    }
}
