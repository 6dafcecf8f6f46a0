//! Pixels as the GPU stores them, `0xRRGGBBAA`, and arithmetic on their bytes, in which 255 is 1.

use fearless_simd::{prelude::*, u8x32, u16x16, u32x8};

/// The bits of a pixel's alpha.
pub const ALPHA: u32 = 0xFF;

/// A vector of pixels.
pub type Pixels<S> = u32x8<S>;

/// The even bytes and the odd ones. Each then has room for a product, with no shuffling.
#[inline(always)]
pub fn split<S: Simd>(pixels: Pixels<S>) -> [u16x16<S>; 2] {
    let pairs: u16x16<S> = pixels.bitcast();
    [pairs & 255, pairs >> 8]
}

/// The pixels whose even and odd bytes are the high bytes of these.
#[inline(always)]
pub fn join_high<S: Simd>(even: u16x16<S>, odd: u16x16<S>) -> Pixels<S> {
    (even >> 8 | odd & 0xFF00).bitcast()
}

/// The low byte of each word in both of its halves.
#[inline(always)]
pub fn paired<S: Simd>(words: u32x8<S>) -> u16x16<S> {
    let bytes = words & 255;
    (bytes | bytes << 16).bitcast()
}

/// The low byte of each word in all four channels.
#[inline(always)]
pub fn broadcast<S: Simd>(words: u32x8<S>) -> Pixels<S> {
    let pairs = paired(words);
    (pairs | pairs << 8).bitcast()
}

/// Sums of products over 255, to the nearest.
#[inline(always)]
fn normalise<S: Simd>(even: u16x16<S>, odd: u16x16<S>) -> Pixels<S> {
    let (even, odd) = (even + 128, odd + 128);
    join_high(even + (even >> 8), odd + (odd >> 8))
}

/// `a + b`, at most 1.
#[inline(always)]
pub fn add<S: Simd>(a: Pixels<S>, b: Pixels<S>) -> Pixels<S> {
    a.bitcast::<u8x32<S>>()
        .saturating_add(b.bitcast::<u8x32<S>>())
        .bitcast()
}

/// `a - b`, at least 0.
#[inline(always)]
pub fn subtract<S: Simd>(a: Pixels<S>, b: Pixels<S>) -> Pixels<S> {
    a.bitcast::<u8x32<S>>()
        .saturating_sub(b.bitcast::<u8x32<S>>())
        .bitcast()
}

/// `a * b`
#[inline(always)]
pub fn modulate<S: Simd>(a: Pixels<S>, b: Pixels<S>) -> Pixels<S> {
    let (a, b) = (split(a), split(b));
    normalise(a[0] * b[0], a[1] * b[1])
}

/// `a * c + b * (1 - c)`
#[inline(always)]
pub fn interpolate<S: Simd>(a: Pixels<S>, b: Pixels<S>, c: Pixels<S>) -> Pixels<S> {
    let (a, b, c) = (split(a), split(b), split(c));
    normalise(
        a[0] * c[0] + b[0] * (c[0] ^ 255),
        a[1] * c[1] + b[1] * (c[1] ^ 255),
    )
}
