//! The GPU's 24-bit floats.

/// The least magnitude with an exponent that 7 bits can hold.
const SMALLEST: f32 = f32::from_bits((127 - 62) << 23);
/// The least magnitude whose exponent is the one that means infinity.
const OVERFLOW: f32 = f32::from_bits((127 + 64) << 23);

/// `value` with a 16-bit mantissa and a 7-bit exponent, truncated as picasso and libctru do.
#[inline(always)]
pub fn to_24_bits(value: f32) -> f32 {
    if value.abs() < SMALLEST {
        0.0
    } else if value.abs() >= OVERFLOW {
        f32::INFINITY.copysign(value)
    } else {
        f32::from_bits(value.to_bits() & !0x7F)
    }
}
