//! The smaller and the larger of two floats, by a comparison.

/// In place of `f32::min` and `f32::max`, which on the ARM11 are calls into the C library.
pub trait FastMinMax {
    /// The smaller of the two. NaN gives the limit.
    fn at_most(self, limit: Self) -> Self;
    /// The larger of the two. NaN gives the limit.
    fn at_least(self, limit: Self) -> Self;
}

impl FastMinMax for f32 {
    #[inline(always)]
    fn at_most(self, limit: Self) -> Self {
        if self < limit { self } else { limit }
    }

    #[inline(always)]
    fn at_least(self, limit: Self) -> Self {
        if self > limit { self } else { limit }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_limit_holds_what_is_past_it_and_what_is_not_a_number() {
        let values = [-1.0, 3.0, f32::NAN];
        assert_eq!(values.map(|value| value.at_most(2.0)), [-1.0, 2.0, 2.0]);
        assert_eq!(values.map(|value| value.at_least(2.0)), [2.0, 3.0, 2.0]);
    }
}
