//! Floats to small whole numbers, with the same result as `as`: cut towards zero, held to the
//! type's range, and 0 for NaN.
//!
//! The ARM11 has an instruction for a cast to 32 bits, and one to clamp what comes of it. A plain
//! `as` to a narrower type uses neither well, and takes about a dozen.

/// `value as u8`, quickly.
#[inline(always)]
pub const fn to_u8(value: f32) -> u8 {
    let whole = value as u32;
    if whole > 255 { 255 } else { whole as u8 }
}

/// `value as i8`, quickly.
#[inline(always)]
pub fn to_i8(value: f32) -> i8 {
    (value as i32).clamp(i8::MIN.into(), i8::MAX.into()) as i8
}

/// `value as i16`, quickly.
#[inline(always)]
pub fn to_i16(value: f32) -> i16 {
    (value as i32).clamp(i16::MIN.into(), i16::MAX.into()) as i16
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_quick_cast_gives_what_a_plain_one_does_in_range_and_out_of_it() {
        let ordinary = (-140_000..140_000).map(|quarters| quarters as f32 / 4.0);
        let odd = [f32::NAN, f32::INFINITY, f32::MAX, 3e9, 5e9, 1e-40];
        for value in ordinary.chain(odd).chain(odd.map(|value| -value)) {
            assert_eq!(to_u8(value), value as u8, "{value}");
            assert_eq!(to_i8(value), value as i8, "{value}");
            assert_eq!(to_i16(value), value as i16, "{value}");
        }
    }
}
