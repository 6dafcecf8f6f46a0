//! Finds a batch of fragments' depths, colours and texture coordinates from their triangles.

use fearless_simd::{f32x8, i32x8, prelude::*, u32x8};

use super::simd::{
    BATCH, Rounding, WIDTH, at_least, clamp, floats, hoisted, store, vectors, window,
};
use super::target::FARTHEST;
use super::triangle::{INVERSE_W, Triangle};
use crate::gpu::frame::TEXTURE_UNITS;

/// Where the texture coordinates start among a triangle's varyings. The colour is before them.
const COORDINATES: usize = 4;

/// Which values a draw's fragments need.
pub struct Needs {
    /// The depth of a w of 1, where 1 is the farthest.
    pub depth_per_w: Option<f32>,
    pub colour: bool,
    pub coordinates: [bool; TEXTURE_UNITS],
    /// For each unit that reads a mipmap, its width and height.
    pub mipmap_sizes: [Option<[f32; 2]>; TEXTURE_UNITS],
}

/// What a texture unit is given for each fragment.
#[derive(Clone, Copy)]
pub struct Lookups {
    pub coordinates: [[f32; BATCH]; 2],
    /// Only for a mipmap: the most texels that either coordinate moves from a pixel to the next,
    /// along the row or up. Azahar picks the level by this.
    pub footprints: [f32; BATCH],
}

/// A batch of fragments: where they are, and what is interpolated there.
#[repr(align(32))]
pub struct Interpolated {
    /// In pixels from the [origin](Triangle::origin) of each one's triangle.
    pub across: [f32; BATCH],
    pub up: [f32; BATCH],
    /// 1/w, until [`Interpolator::divide`] makes it w.
    pub w: [f32; BATCH],
    pub depths: [u32; BATCH],
    pub lookups: [Lookups; TEXTURE_UNITS],
}

impl Default for Interpolated {
    fn default() -> Self {
        let lookups = Lookups {
            coordinates: [[0.0; BATCH]; 2],
            footprints: [0.0; BATCH],
        };
        Self {
            across: [0.0; BATCH],
            up: [0.0; BATCH],
            w: [0.0; BATCH],
            depths: [0; BATCH],
            lookups: [lookups; TEXTURE_UNITS],
        }
    }
}

/// The constants of interpolation, [`hoisted`]. Make one outside any loop.
pub struct Interpolator {
    zero: f32,
    one: f32,
    farthest: f32,
    brightest: f32,
    rounding: Rounding,
}

/// A vector of a triangle's fragments.
struct Fragments<'a, S: Simd> {
    triangle: &'a Triangle,
    across: f32x8<S>,
    up: f32x8<S>,
    w: f32x8<S>,
}

impl Interpolator {
    #[inline(always)]
    pub fn new() -> Self {
        Self {
            zero: hoisted(0.0),
            one: hoisted(1.0),
            farthest: hoisted(FARTHEST as f32),
            brightest: hoisted(255.0),
            rounding: Rounding::new(),
        }
    }

    #[inline(always)]
    pub fn w<S: Simd>(&self, inverse_w: f32x8<S>) -> f32x8<S> {
        f32x8::splat(inverse_w.simd, self.one) / inverse_w
    }

    #[inline(always)]
    pub fn depths<S: Simd>(&self, w: f32x8<S>, depth_per_w: f32) -> u32x8<S> {
        let depths = clamp(w * depth_per_w, self.zero, self.one) * self.farthest;
        depths.to_int::<i32x8<S>>().bitcast()
    }

    #[inline(always)]
    fn colours<S: Simd>(&self, fragments: &Fragments<S>) -> u32x8<S> {
        let scale = fragments.w * self.brightest;
        let mut pixels = u32x8::splat(scale.simd, 0);
        for channel in 0..COORDINATES {
            let level = clamp(
                fragments.varying(channel) * scale,
                self.zero,
                self.brightest,
            );
            pixels = pixels << 8 | self.rounding.to_int(level);
        }
        pixels
    }

    /// Finds w and the depth for the first `count` fragments of a batch.
    ///
    /// Division is slow to answer, so it has a short loop in which several are under way at once.
    #[inline(always)]
    pub fn divide<S: Simd>(&self, simd: S, count: usize, needs: &Needs, batch: &mut Interpolated) {
        for number in vectors(count) {
            let w = self.w(floats(simd, &batch.w, number));
            w.store_array(&mut batch.w.as_chunks_mut().0[number]);
            if let Some(depth_per_w) = needs.depth_per_w {
                store(&mut batch.depths, number, self.depths(w, depth_per_w));
            }
        }
    }

    /// Interpolates a range of a batch that is all of one triangle. It may write up to a vector
    /// past the range, so ranges must be done in order.
    #[inline(always)]
    pub fn run<S: Simd>(
        &self,
        simd: S,
        (triangle, range): (&Triangle, std::ops::Range<usize>),
        needs: &Needs,
        batch: &mut Interpolated,
        colours: &mut [u32; BATCH],
    ) {
        let mut at = range.start;
        while at < range.end {
            let fragments = Fragments {
                triangle,
                across: f32x8::load_array_ref(simd, window(&mut batch.across, at)),
                up: f32x8::load_array_ref(simd, window(&mut batch.up, at)),
                w: f32x8::load_array_ref(simd, window(&mut batch.w, at)),
            };
            if needs.colour {
                self.colours(&fragments).store_array(window(colours, at));
            }
            // Written out, since the compiler does not unroll a loop over them for WebAssembly.
            let [first, second, third] = &mut batch.lookups;
            fragments.look_up(0, needs, first, at);
            fragments.look_up(1, needs, second, at);
            fragments.look_up(2, needs, third, at);
            at += WIDTH;
        }
    }
}

impl<S: Simd> Fragments<'_, S> {
    #[inline(always)]
    fn varying(&self, which: usize) -> f32x8<S> {
        self.triangle.varying(which, self.across, self.up)
    }

    /// Writes what a texture unit needs, from `at` on.
    #[inline(always)]
    fn look_up(&self, unit: usize, needs: &Needs, out: &mut Lookups, at: usize) {
        if !needs.coordinates[unit] {
            return;
        }
        let first = COORDINATES + 2 * unit;
        let (u, v) = (
            self.varying(first) * self.w,
            self.varying(first + 1) * self.w,
        );
        u.store_array(window(&mut out.coordinates[0], at));
        v.store_array(window(&mut out.coordinates[1], at));
        if let Some([width, height]) = needs.mipmap_sizes[unit] {
            let most = at_least(
                self.slope(first, u) * width,
                self.slope(first + 1, v) * height,
            );
            (most * self.w).store_array(window(&mut out.footprints, at));
        }
    }

    /// The most that a coordinate moves from a pixel to the next, over w.
    #[inline(always)]
    fn slope(&self, which: usize, coordinate: f32x8<S>) -> f32x8<S> {
        let Triangle {
            per_column,
            per_row,
            ..
        } = self.triangle;
        let along = coordinate * per_column[INVERSE_W] - per_column[which];
        let up = coordinate * per_row[INVERSE_W] - per_row[which];
        at_least(along.abs(), up.abs())
    }
}
