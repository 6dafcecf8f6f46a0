//! Chooses the CPU's vector instructions at run time, and moves vectors in and out of arrays.
//!
//! Only operations that IEEE 754 or integer arithmetic defines exactly are used, and none that is
//! fused or approximate, so every choice gives the same bits. What runs inside `vectorised!` gets
//! the wider instructions only if it is inlined there, which is what all the `#[inline(always)]`
//! are for.
//!
//! WebAssembly's vectors are half as wide, so each of these is a pair there.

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

/// A constant that is to stay in a register. Call it outside the loop that uses the constant.
///
/// V8 builds a vector constant anew at each use, from three to five instructions. Hiding the value
/// from the compiler makes it a variable, which is loaded once.
#[inline(always)]
pub fn hoisted<T>(constant: T) -> T {
    if cfg!(target_family = "wasm") {
        std::hint::black_box(constant)
    } else {
        constant
    }
}

/// Each lane's own number, [`hoisted`].
#[inline(always)]
pub fn ramp<S: Simd>(simd: S) -> i32x8<S> {
    i32x8::load_array(simd, hoisted([0, 1, 2, 3, 4, 5, 6, 7]))
}

/// The vector's worth of `values` that starts at `at`.
#[inline(always)]
pub fn window<T, const LENGTH: usize>(values: &mut [T; LENGTH], at: usize) -> &mut [T; WIDTH] {
    const ROOM: &str = "batches and rows have room for a vector to overhang";
    // This one comparison lets the compiler drop the two of slicing.
    assert!(at <= LENGTH - WIDTH, "{ROOM}");
    values[at..].first_chunk_mut().expect(ROOM)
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

/// Defines a choice between two vectors of floats, in which NaN on the left gives the right.
///
/// x86 has one instruction for each, and so has WebAssembly, whose ordinary `min` and `max` take
/// eight on x86 because of their rules for NaN.
macro_rules! limit {
    ($(#[$doc:meta])* $name:ident, $keeps:ident, $wasm:ident) => {
        $(#[$doc])*
        #[inline(always)]
        pub fn $name<S: Simd>(values: f32x8<S>, limit: impl SimdInto<f32x8<S>, S>) -> f32x8<S> {
            let limit = limit.simd_into(values.simd);
            #[cfg(target_feature = "simd128")]
            {
                use std::arch::wasm32::{self, f32x4_extract_lane as lane};
                let half = |values: fearless_simd::f32x4<S>, limit: fearless_simd::f32x4<S>| {
                    let raw = |[a, b, c, d]: [f32; 4]| wasm32::f32x4(a, b, c, d);
                    let it = wasm32::$wasm(raw(limit.into()), raw(values.into()));
                    let lanes = [lane::<0>(it), lane::<1>(it), lane::<2>(it), lane::<3>(it)];
                    fearless_simd::f32x4::load_array(values.simd, lanes)
                };
                let (values, limit) = (values.split(), limit.split());
                half(values.0, limit.0).combine(half(values.1, limit.1))
            }
            #[cfg(not(target_feature = "simd128"))]
            values.$keeps(limit).select(values, limit)
        }
    };
}

limit!(
    /// The smaller of each pair. NaN gives the limit.
    at_most, simd_lt, f32x4_pmin
);
limit!(
    /// The larger of each pair. NaN gives the limit.
    at_least, simd_gt, f32x4_pmax
);

/// `values` within `low` and `high`. NaN, whose bits differ between CPUs, gives `low`.
#[inline(always)]
pub fn clamp<S: Simd>(values: f32x8<S>, low: f32, high: f32) -> f32x8<S> {
    at_most(at_least(values, low), high)
}

/// Rounds to the nearest, for magnitudes under 2^22. SSE2 has no instruction that rounds.
#[derive(Clone, Copy)]
pub struct Rounding {
    /// Adding this leaves no bit of the mantissa for a fraction, on either side of zero.
    no_fraction: f32,
}

impl Rounding {
    /// Make one outside any loop, since its constant is [`hoisted`].
    #[inline(always)]
    pub fn new() -> Self {
        Self {
            no_fraction: hoisted((3 << 22) as f32),
        }
    }

    /// The nearest whole numbers.
    #[inline(always)]
    pub fn to_whole<S: Simd>(self, values: f32x8<S>) -> f32x8<S> {
        (values + self.no_fraction) - self.no_fraction
    }

    /// The nearest integers, in two's complement.
    #[inline(always)]
    pub fn to_int<S: Simd>(self, values: f32x8<S>) -> u32x8<S> {
        self.to_low_bits(values) - self.no_fraction.to_bits()
    }

    /// Words of which only the low 22 bits are those of [`Self::to_int`].
    #[inline(always)]
    pub fn to_low_bits<S: Simd>(self, values: f32x8<S>) -> u32x8<S> {
        (values + self.no_fraction).to_bits()
    }
}

/// Turns four rows into four columns.
#[inline(always)]
pub fn transpose<S: Simd, V: SimdBase<S>>([a, b, c, d]: [V; 4]) -> [V; 4] {
    let (ac, bd) = (a.interleave(c), b.interleave(d));
    let (low, high) = (ac.0.interleave(bd.0), ac.1.interleave(bd.1));
    [low.0, low.1, high.0, high.1]
}

/// Words as signed numbers, which is the only way that SSE2 and AVX2 compare them.
#[inline(always)]
pub fn signed<S: Simd>(words: u32x8<S>) -> i32x8<S> {
    words.bitcast()
}
