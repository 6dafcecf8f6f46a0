//! Merges shaded fragments into a band of the target: the alpha and depth tests, and blending.

use fearless_simd::{i32x8, mask32x8, prelude::*, u32x8};

use super::pixel::{PixelMaths, add};
use super::simd::{BATCH, WIDTH, ramp, signed, window};
use super::target::STRIDE;
use super::triangle::BAND_ROWS;
use crate::gpu::frame::{Blend, DepthTest, Material};

/// The colours or the depths of a band.
pub type BandBuffer = [u32; STRIDE * BAND_ROWS];

/// The rows of a render target that one thread fills at a time.
pub struct TargetBand<'a> {
    pub number: usize,
    pub colour: &'a mut BandBuffer,
    /// Touched only by draws that test or write depth.
    pub depth: &'a mut BandBuffer,
}

/// Up to [`WIDTH`] fragments of a batch that are neighbours on the target.
#[derive(Clone, Copy, Default)]
pub struct PixelRun {
    pub pixel: u16,
    pub length: u16,
}

impl PixelRun {
    /// Which lanes of a vector it fills.
    #[inline(always)]
    pub fn lanes<S: Simd>(self, ramp: i32x8<S>) -> mask32x8<S> {
        ramp.simd_lt(i32::from(self.length))
    }
}

/// Writes those of `values` that are `chosen` over `held`.
#[inline(always)]
fn write<S: Simd>(held: &mut [u32; WIDTH], chosen: mask32x8<S>, values: u32x8<S>) {
    chosen
        .select(values, u32x8::load_array_ref(values.simd, held))
        .store_array(held);
}

/// A batch of fragments that have been shaded.
pub struct ShadedBatch<'a> {
    pub runs: &'a [PixelRun],
    pub colours: &'a mut [u32; BATCH],
    pub depths: &'a mut [u32; BATCH],
}

impl ShadedBatch<'_> {
    /// Tests each fragment, and blends those that pass into the target.
    #[inline(always)]
    pub fn merge<S: Simd>(self, simd: S, material: &Material, band: &mut TargetBand) {
        // A loop for each state keeps the choice between them out of it.
        match (material.depth_test, material.depth_write) {
            (DepthTest::Off, false) => self.merge_with::<S, false, false>(simd, material, band),
            (DepthTest::Off, true) => self.merge_with::<S, false, true>(simd, material, band),
            (DepthTest::Less, false) => self.merge_with::<S, true, false>(simd, material, band),
            (DepthTest::Less, true) => self.merge_with::<S, true, true>(simd, material, band),
        }
    }

    #[inline(always)]
    fn merge_with<S: Simd, const TESTS_DEPTH: bool, const WRITES_DEPTH: bool>(
        self,
        simd: S,
        material: &Material,
        band: &mut TargetBand,
    ) {
        let maths = PixelMaths::new(simd);
        let (colour, depth) = (&mut *band.colour, &mut *band.depth);
        let alpha_above = material.alpha_above.map_or(-1, i32::from);
        let blend = material.blend;
        let ramp = ramp(simd);
        let mut at = 0;
        for run in self.runs {
            let pixel = usize::from(run.pixel);
            let source = u32x8::load_array_ref(simd, window(self.colours, at));
            let depths = u32x8::load_array_ref(simd, window(self.depths, at));
            at += usize::from(run.length);
            let alpha = source & maths.alpha;
            let mut passes = run.lanes(ramp) & signed(alpha).simd_gt(alpha_above);
            if TESTS_DEPTH {
                passes &= nearer(depths, depth, pixel);
            }
            if WRITES_DEPTH {
                write(window(depth, pixel), passes, depths);
            }
            let target = window(colour, pixel);
            let held = u32x8::load_array_ref(simd, target);
            let blended = match blend {
                Blend::Opaque => source,
                // Most of the sea is blended only so that it can fade out far away.
                Blend::Alpha
                    if (passes & signed(alpha).simd_lt(signed(maths.alpha))).all_false() =>
                {
                    source
                }
                Blend::Alpha => maths.interpolate(source, held, [maths.paired(source); 2]),
                Blend::Add => add(maths.modulate(source, [maths.paired(source); 2]), held),
            };
            write(target, passes, blended);
        }
    }
}

/// Which of `depths` are nearer than those that `held` has at `pixel`.
#[inline(always)]
pub fn nearer<S: Simd>(depths: u32x8<S>, held: &mut BandBuffer, pixel: usize) -> mask32x8<S> {
    let held = u32x8::load_array_ref(depths.simd, window(held, pixel));
    signed(depths).simd_lt(signed(held))
}
