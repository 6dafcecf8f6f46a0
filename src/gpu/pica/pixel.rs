//! Pixels as the GPU stores them, `0xRRGGBBAA`, and arithmetic on their bytes, in which 255 is 1.

use fearless_simd::{prelude::*, u8x32, u16x16, u32x8};

use super::simd::hoisted;

/// The bits of a pixel's alpha.
pub const ALPHA: u32 = 0xFF;

/// A vector of pixels.
pub type Pixels<S> = u32x8<S>;

/// The arithmetic that needs constants, which are [`hoisted`]. Make one outside any loop.
#[derive(Clone, Copy)]
pub struct PixelMaths<S: Simd> {
    /// [`ALPHA`] in every lane.
    pub alpha: Pixels<S>,
    low_bytes: u16x16<S>,
    high_bytes: u16x16<S>,
    half: u16x16<S>,
}

impl<S: Simd> PixelMaths<S> {
    #[inline(always)]
    pub fn new(simd: S) -> Self {
        Self {
            alpha: u32x8::splat(simd, hoisted(ALPHA)),
            low_bytes: u16x16::splat(simd, hoisted(0x00FF)),
            high_bytes: u16x16::splat(simd, hoisted(0xFF00)),
            half: u16x16::splat(simd, hoisted(128)),
        }
    }

    /// The even bytes and the odd ones. Each then has room for a product, with no shuffling.
    #[inline(always)]
    pub fn split(self, pixels: Pixels<S>) -> [u16x16<S>; 2] {
        let pairs: u16x16<S> = pixels.bitcast();
        [pairs & self.low_bytes, pairs >> 8]
    }

    /// The pixels whose even and odd bytes are the high bytes of these.
    #[inline(always)]
    pub fn join_high(self, even: u16x16<S>, odd: u16x16<S>) -> Pixels<S> {
        (even >> 8 | odd & self.high_bytes).bitcast()
    }

    /// The low byte of each word in both of its halves.
    #[inline(always)]
    pub fn paired(self, words: u32x8<S>) -> u16x16<S> {
        let bytes = words & self.alpha;
        (bytes | bytes << 16).bitcast()
    }

    /// The low byte of each word in all four channels.
    #[inline(always)]
    pub fn broadcast(self, words: u32x8<S>) -> Pixels<S> {
        let pairs = self.paired(words);
        (pairs | pairs << 8).bitcast()
    }

    /// Interpolates between bytes by `weight` out of 256. The result is in each lane's high byte.
    #[inline(always)]
    pub fn lerp(self, from: u16x16<S>, to: u16x16<S>, weight: u16x16<S>) -> u16x16<S> {
        (from << 8 | self.half) + (to - from) * weight
    }

    /// Sums of products over 255, to the nearest.
    #[inline(always)]
    fn normalise(self, even: u16x16<S>, odd: u16x16<S>) -> Pixels<S> {
        let (even, odd) = (even + self.half, odd + self.half);
        self.join_high(even + (even >> 8), odd + (odd >> 8))
    }

    /// `a * b`, where `b` is [split](Self::split).
    #[inline(always)]
    pub fn modulate(self, a: Pixels<S>, b: [u16x16<S>; 2]) -> Pixels<S> {
        let a = self.split(a);
        self.normalise(a[0] * b[0], a[1] * b[1])
    }

    /// `a * c + b * (1 - c)`, where `c` is [split](Self::split).
    #[inline(always)]
    pub fn interpolate(self, a: Pixels<S>, b: Pixels<S>, c: [u16x16<S>; 2]) -> Pixels<S> {
        let (a, b) = (self.split(a), self.split(b));
        self.normalise(
            a[0] * c[0] + b[0] * (c[0] ^ self.low_bytes),
            a[1] * c[1] + b[1] * (c[1] ^ self.low_bytes),
        )
    }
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
