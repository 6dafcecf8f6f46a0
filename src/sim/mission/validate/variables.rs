//! The quantities that a mission's conditions test, and intervals of their values.

use crate::sim::mission::script::{ForceId, StatKind};

/// A quantity that conditions test. A boolean is 1 or 0.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Variable {
    ObjectiveTicks,
    MissionTicks,
    Damage,
    Score,
    Rescued,
    /// Hits over shots, or -1 before the first hit.
    Accuracy,
    Doing(StatKind),
    Did(StatKind),
    Count(StatKind),
    /// How many are sunk, or -1 before they are spawned.
    Sunk(ForceId),
    /// The share of their hulls that is left.
    Hull(ForceId),
    /// From the player to the nearest that is afloat. With none it is infinite.
    Distance(ForceId),
    Arrived(ForceId),
    Gone(ForceId),
}

/// One end of an interval, and why nothing lies beyond it.
#[derive(Clone, Copy, Debug)]
pub struct Bound {
    pub value: f32,
    pub why: &'static str,
}

impl Bound {
    pub const NONE: Self = Self::new(f32::INFINITY, "");

    pub const fn new(value: f32, why: &'static str) -> Self {
        Self { value, why }
    }
}

/// The values that a variable may have, with both ends.
#[derive(Clone, Copy, Debug)]
pub struct Interval {
    pub low: Bound,
    pub high: Bound,
}
