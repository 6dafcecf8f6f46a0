//! Pixels as the GPU stores them, `0xRRGGBBAA`, and arithmetic on all their bytes at once.

use bytemuck::{cast_slice, cast_slice_mut};

/// The bits of a pixel's alpha.
pub const ALPHA: u32 = 0xFF;

/// `byte` in all four channels.
#[inline(always)]
pub fn spread(byte: u32) -> u32 {
    let pair = byte | byte << 8;
    pair | pair << 16
}

/// `product` over 255, to the nearest.
#[inline(always)]
pub fn normalise(product: u16) -> u16 {
    ((u32::from(product.wrapping_add(128)) * 257) >> 16) as u16
}

/// `a * b`, where 255 is 1.
#[inline(always)]
pub fn modulate(a: u16, b: u16) -> u16 {
    normalise(a.wrapping_mul(b))
}

/// `a * c + b * (1 - c)`, where 255 is 1.
#[inline(always)]
pub fn interpolate(a: u16, b: u16, c: u16) -> u16 {
    normalise(a.wrapping_mul(c).wrapping_add(b.wrapping_mul(c ^ 255)))
}

/// `a * b + c`, where 255 is 1 and the most.
#[inline(always)]
pub fn multiply_add(a: u16, b: u16, c: u16) -> u16 {
    (modulate(a, b).wrapping_add(c) as i16).min(255) as u16
}

/// Sets each byte of `out` to `operation` of the same byte of three operands.
///
/// Taking odd and even bytes in turn gives each room for a product with no shuffling of vectors.
#[inline(always)]
pub fn bytewise(out: &mut [u32], [a, b, c]: [&[u32]; 3], operation: impl Fn(u16, u16, u16) -> u16) {
    let out: &mut [u16] = cast_slice_mut(out);
    let (a, b, c): (&[u16], &[u16], &[u16]) = (cast_slice(a), cast_slice(b), cast_slice(c));
    for (((out, a), b), c) in out.iter_mut().zip(a).zip(b).zip(c) {
        *out = operation(a & 255, b & 255, c & 255) | operation(a >> 8, b >> 8, c >> 8) << 8;
    }
}
