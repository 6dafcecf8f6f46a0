//! The GPU's 24-bit floats, and conversions that give the same bits on any CPU and vectorise.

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

/// `value` within `low` and `high`. NaN, whose bits differ between CPUs, gives `low`.
#[inline(always)]
pub fn confine(value: f32, low: f32, high: f32) -> f32 {
    let value = if value > low { value } else { low };
    if value < high { value } else { high }
}

/// Adding this leaves no bit of the mantissa for a fraction, on either side of zero.
const NO_FRACTION: f32 = (3 << 22) as f32;

/// The nearest whole number, for magnitudes under 2^22. Unlike `round`, it is no library call.
#[inline(always)]
pub fn whole(value: f32) -> f32 {
    (value + NO_FRACTION) - NO_FRACTION
}

/// The nearest integer, for magnitudes under 2^22. Unlike `as`, it has no saturation to pay for.
#[inline(always)]
pub fn nearest(value: f32) -> i32 {
    (value + NO_FRACTION)
        .to_bits()
        .wrapping_sub(NO_FRACTION.to_bits()) as i32
}

/// `value` without its fraction, from 0 up to 2^24.
#[inline(always)]
pub fn truncated(value: f32) -> i32 {
    const HALF_RANGE: f32 = (1 << 23) as f32;
    let low = value < HALF_RANGE;
    let lift = if low { HALF_RANGE } else { 0.0 };
    let lifted = value + lift;
    let mantissa = (lifted.to_bits() & 0x7F_FFFF) as i32;
    let rounded = if low { mantissa } else { mantissa | 1 << 23 };
    rounded.wrapping_sub(i32::from(lifted - lift > value))
}
