//! The sizes and units that all parts of the school agree on.

/// How many fish there are unless a setting says otherwise.
pub const DEFAULT_FISH: usize = 4096;
/// The most fish that a school holds.
pub const MAX_FISH: usize = 16_384;
/// From nose to tail.
pub const BODY_LENGTH_M: f32 = 0.8;
/// Units of position in a metre.
pub const UNITS_PER_M: f32 = 1024.0;
/// The side of the box: all that 16 bits can hold.
pub const BOX_M: f32 = 65536.0 / UNITS_PER_M;
/// From the middle of the box to a side, in units of position.
pub(super) const HALF_BOX: i32 = 1 << 15;
/// Each fish steers once in this many ticks.
pub const TICKS_PER_STEP: u32 = 2;
