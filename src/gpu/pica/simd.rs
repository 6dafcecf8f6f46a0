//! Chooses the CPU's vector instructions at run time, and moves vectors in and out of arrays.
//!
//! Only operations that IEEE 754 or integer arithmetic defines exactly are used, and none that is
//! fused or approximate, so every choice gives the same bits. What runs inside `vectorised!` gets
//! the wider instructions only if it is inlined there, which is what all the `#[inline(always)]`
//! are for.

use fearless_simd::{f32x8, i32x8, prelude::*, u32x8};

/// The fragments in a vector.
pub const WIDTH: usize = 8;
/// The fragments that are shaded together: few enough for all their arrays to stay in the cache.
pub const BATCH: usize = 256;

/// Evaluates `$work` with `$simd` as the best instructions that `$level` has.
///
/// On x86-64 it is compiled for two levels, not all four, since the others gain little for the
/// time.
macro_rules! vectorised {
    ($level:expr, $simd:ident => $work:expr) => {{
        #[cfg(target_arch = "x86_64")]
        let result = match ($level.as_avx2(), $level.as_sse2()) {
            (Some($simd), _) => fearless_simd::Simd::vectorize(
                $simd,
                #[inline(always)]
                || $work,
            ),
            (_, Some($simd)) => $work,
            (None, None) => unreachable!("every x86-64 has SSE2"),
        };
        #[cfg(not(target_arch = "x86_64"))]
        let result = fearless_simd::dispatch!($level, $simd => $work);
        result
    }};
}
pub(super) use vectorised;

/// The vector's worth of `values` that starts at `at`.
#[inline(always)]
pub fn window<T>(values: &mut [T], at: usize) -> &mut [T; WIDTH] {
    values[at..]
        .first_chunk_mut()
        .expect("batches and rows have room for a vector to overhang")
}

/// Vector `number` of a batch of floats.
#[inline(always)]
pub fn floats<S: Simd>(simd: S, batch: &[f32; BATCH], number: usize) -> f32x8<S> {
    f32x8::load_array_ref(simd, &batch.as_chunks().0[number])
}

/// Vector `number` of a batch of words.
#[inline(always)]
pub fn words<S: Simd>(simd: S, batch: &[u32; BATCH], number: usize) -> u32x8<S> {
    u32x8::load_array_ref(simd, &batch.as_chunks().0[number])
}

/// Replaces vector `number` of a batch of words.
#[inline(always)]
pub fn store<S: Simd>(batch: &mut [u32; BATCH], number: usize, vector: u32x8<S>) {
    vector.store_array(&mut batch.as_chunks_mut().0[number]);
}

/// The numbers of the vectors that hold a batch's first `count` fragments.
#[inline(always)]
pub fn vectors(count: usize) -> std::ops::Range<usize> {
    0..count.min(BATCH).div_ceil(WIDTH)
}

/// `values` within `low` and `high`. NaN, whose bits differ between CPUs, gives `low`.
#[inline(always)]
pub fn clamp<S: Simd>(values: f32x8<S>, low: f32, high: f32) -> f32x8<S> {
    values
        .simd_gt(low)
        .select(values, f32x8::splat(values.simd, low))
        .min(high)
}

/// Adding this leaves no bit of the mantissa for a fraction, on either side of zero.
const NO_FRACTION: f32 = (3 << 22) as f32;

/// The nearest whole numbers, for magnitudes under 2^22. SSE2 has no instruction that rounds.
#[inline(always)]
pub fn round<S: Simd>(values: f32x8<S>) -> f32x8<S> {
    (values + NO_FRACTION) - NO_FRACTION
}

/// The nearest integers, in two's complement, for magnitudes under 2^22.
#[inline(always)]
pub fn round_to_int<S: Simd>(values: f32x8<S>) -> u32x8<S> {
    (values + NO_FRACTION).to_bits() - NO_FRACTION.to_bits()
}

/// Words as signed numbers, which is the only way that SSE2 and AVX2 compare them.
#[inline(always)]
pub fn signed<S: Simd>(words: u32x8<S>) -> i32x8<S> {
    words.bitcast()
}
