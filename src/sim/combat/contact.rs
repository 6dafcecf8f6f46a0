//! What a team knows of one enemy boat or ship.

use glam::Vec3;

use super::id::Target;

/// An enemy boat or ship that a team has detected, now or lately.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Contact {
    pub target: Target,
    /// Where it was last known to be.
    pub position: Vec3,
    /// How it was moving then.
    pub velocity: Vec3,
    /// Where its bow pointed.
    pub bearing_rad: f32,
    /// The share of its hull that was left.
    pub health: f32,
    /// The tick at which it was last detected.
    pub tick: u32,
    /// Whether it is detected now.
    pub is_live: bool,
}
