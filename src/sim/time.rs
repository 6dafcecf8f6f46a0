//! Converts the seconds in which rules and files are written to ticks.

use crate::base::maths::TICKS_PER_SECOND;

/// The whole ticks in a time, rounded down.
pub const fn ticks(seconds: f32) -> u32 {
    (seconds * TICKS_PER_SECOND as f32) as u32
}

/// A time in ticks, rounded to the nearest. Use it for times that are added up, as on a patrol.
pub const fn nearest_ticks(seconds: f32) -> u32 {
    (seconds * TICKS_PER_SECOND as f32 + 0.5) as u32
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_part_of_a_tick_is_dropped_or_rounded_as_asked() {
        assert_eq!([1.0, 1.005, 1.01].map(ticks), [60, 60, 60]);
        assert_eq!([1.0, 1.005, 1.01].map(nearest_ticks), [60, 60, 61]);
    }
}
