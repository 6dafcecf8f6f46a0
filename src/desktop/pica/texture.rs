//! Decodes textures, and samples them for a batch of fragments.

use bytemuck::{cast_slice, cast_slice_mut};

use super::float::{confine, nearest, whole};
use super::fragment::BATCH;
use super::pixel::{ALPHA, spread};
use crate::gfx::frame::{Filter, Format, Texture, Wrap, texel_index};

/// The steps between two texels that the filter tells apart.
const STEPS: i32 = 256;

/// How texels are held, which is whatever makes reading them quickest.
#[derive(Clone, Copy, PartialEq)]
pub enum Layout {
    /// One pixel each, unfiltered.
    Nearest,
    /// One pixel each, with an extra column and row that hold what the filter finds past the edge.
    Bordered,
    /// The four luminances that the filter blends, in one word.
    Quads,
}

/// Texels in rows from y = 0, and how they are read.
#[derive(Clone, Copy)]
pub struct Sampler<Texels> {
    pub texels: Texels,
    pub size: [usize; 2],
    pub layout: Layout,
    pub wrap: Wrap,
}

impl Sampler<Vec<u32>> {
    /// Decodes a texture whose size and bytes have been checked.
    pub fn decode(texture: &Texture) -> Self {
        let &Texture {
            width,
            height,
            format,
            filter,
            wrap,
            ref bytes,
        } = texture;
        let texel = |x: usize, y: usize| {
            let at = match wrap {
                Wrap::Clamp => texel_index(x.min(width - 1), y.min(height - 1), width, height),
                Wrap::Repeat => texel_index(x % width, y % height, width, height),
            };
            match format {
                Format::Rgba8 => u32::from_le_bytes(bytes.as_chunks().0[at]),
                Format::Luminance8 => spread(bytes[at].into()) | ALPHA,
            }
        };
        let quad = |x, y| {
            let corners = [(x, y), (x + 1, y), (x, y + 1), (x + 1, y + 1)];
            u32::from_le_bytes(corners.map(|(x, y)| (texel(x, y) >> 24) as u8))
        };
        let (layout, border, read): (_, _, &dyn Fn(usize, usize) -> u32) = match (filter, format) {
            (Filter::Nearest, _) => (Layout::Nearest, 0, &texel),
            (Filter::Linear, Format::Rgba8) => (Layout::Bordered, 1, &texel),
            (Filter::Linear, Format::Luminance8) => (Layout::Quads, 0, &quad),
        };
        let rows = (0..height + border).flat_map(|y| (0..width + border).map(move |x| read(x, y)));
        Self {
            texels: rows.collect(),
            size: [width, height],
            layout,
            wrap,
        }
    }

    /// The same texture, borrowed.
    pub fn view(&self) -> Sampler<&[u32]> {
        Sampler {
            texels: &self.texels,
            size: self.size,
            layout: self.layout,
            wrap: self.wrap,
        }
    }
}

/// Working memory for sampling.
#[repr(align(32))]
pub struct Footprints {
    /// Across and up, in [`STEPS`] of a texel.
    places: [[u32; BATCH]; 2],
    addresses: [u32; BATCH],
    /// Two texels side by side, from each of two rows.
    pairs: [[[u32; 2]; BATCH]; 2],
    corners: [[u32; BATCH]; 4],
}

impl Default for Footprints {
    fn default() -> Self {
        Self {
            places: [[0; BATCH]; 2],
            addresses: [0; BATCH],
            pairs: [[[0; 2]; BATCH]; 2],
            corners: [[0; BATCH]; 4],
        }
    }
}

/// The byte that is `weight` [`STEPS`] of the way from `from` to `to`.
#[inline(always)]
fn between(from: u16, to: u16, weight: u16) -> u16 {
    (from << 8 | 128).wrapping_add(to.wrapping_sub(from).wrapping_mul(weight)) >> 8
}

impl Sampler<&[u32]> {
    /// Fills `out` with the texture at coordinates that are still to be multiplied by `w`.
    #[inline(always)]
    pub fn sample(
        &self,
        coordinates: [&[f32]; 2],
        w: &[f32],
        work: &mut Footprints,
        out: &mut [u32],
    ) {
        let count = out.len();
        for (axis, places) in work.places.iter_mut().enumerate() {
            self.locate(self.size[axis], coordinates[axis], w, &mut places[..count]);
        }
        let [across, up] = &mut work.places;
        let stride = self.size[0] + usize::from(self.layout == Layout::Bordered);
        let addresses = &mut work.addresses[..count];
        let (shift, border) = (
            self.size[0].ilog2(),
            if self.layout == Layout::Bordered {
                !0
            } else {
                0
            },
        );
        for ((address, x), y) in addresses.iter_mut().zip(&*across).zip(&*up) {
            *address = (y >> 8 << shift | x >> 8).wrapping_add(y >> 8 & border);
        }
        if self.layout != Layout::Bordered {
            // The size is a power of two, and masking by it spares a check of each address.
            let last = self
                .texels
                .len()
                .checked_sub(1)
                .expect("a texture has texels");
            for (out, &address) in out.iter_mut().zip(&*addresses) {
                *out = self.texels[address as usize & last];
            }
        }
        match self.layout {
            Layout::Nearest => {}
            Layout::Quads => {
                for ((out, x), y) in out.iter_mut().zip(&*across).zip(&*up) {
                    let (left, right) = (*out & 0x00FF_00FF, *out >> 8 & 0x00FF_00FF);
                    let (x, y) = (x & 255, y & 255);
                    let low = between(left as u16, right as u16, x as u16);
                    let high = between((left >> 16) as u16, (right >> 16) as u16, x as u16);
                    *out = spread(between(low, high, y as u16).into()) | ALPHA;
                }
            }
            Layout::Bordered => {
                let [low, high] = &mut work.pairs;
                for ((low, high), &address) in low.iter_mut().zip(high.iter_mut()).zip(&*addresses)
                {
                    let block = &self.texels[address as usize..][..stride + 2];
                    *low = [block[0], block[1]];
                    *high = [block[stride], block[stride + 1]];
                }
                for (pairs, [left, right]) in work.pairs.iter().zip(work.corners.as_chunks_mut().0)
                {
                    for ((pair, left), right) in pairs[..count].iter().zip(left).zip(right) {
                        [*left, *right] = *pair;
                    }
                }
                for places in &mut work.places {
                    for place in &mut places[..count] {
                        *place = *place & 255 | (*place & 255) << 16;
                    }
                }
                filter(&work.corners, &work.places, out);
            }
        }
    }

    /// Turns coordinates along a side of `texels` into places within it.
    #[inline(always)]
    fn locate(&self, texels: usize, coordinates: &[f32], w: &[f32], places: &mut [u32]) {
        let steps = texels as i32 * STEPS;
        let scale = steps as f32;
        // The filter measures from texels' centres.
        let half = if self.layout == Layout::Nearest {
            0
        } else {
            STEPS / 2
        };
        let fragments = places.iter_mut().zip(coordinates).zip(w);
        match self.wrap {
            Wrap::Clamp => {
                let (low, high) = (half as f32, (steps - STEPS / 2) as f32);
                for ((place, coordinate), w) in fragments {
                    *place = nearest(confine(coordinate * w * scale, low, high)).wrapping_sub(half)
                        as u32;
                }
            }
            Wrap::Repeat => {
                for ((place, coordinate), w) in fragments {
                    let turns = coordinate * w;
                    let within = confine(turns - whole(turns), -1.0, 1.0);
                    *place = (nearest(within * scale).wrapping_sub(half) & (steps - 1)) as u32;
                }
            }
        }
    }
}

/// Blends four texels by weights that stand in both halves of their words.
#[inline(always)]
fn filter(corners: &[[u32; BATCH]; 4], weights: &[[u32; BATCH]; 2], out: &mut [u32]) {
    let out: &mut [u16] = cast_slice_mut(out);
    let halves = |words| -> &[u16] { &cast_slice::<u32, u16>(words)[..out.len()] };
    let [a, b, c, d] = [
        halves(&corners[0]),
        halves(&corners[1]),
        halves(&corners[2]),
        halves(&corners[3]),
    ];
    let (across, up) = (halves(&weights[0]), halves(&weights[1]));
    for (at, out) in out.iter_mut().enumerate() {
        let blend = |shift: u32| {
            let byte = |texels: &[u16]| texels[at] >> shift & 255;
            let low = between(byte(a), byte(b), across[at]);
            let high = between(byte(c), byte(d), across[at]);
            between(low, high, up[at]) << shift
        };
        *out = blend(0) | blend(8);
    }
}
