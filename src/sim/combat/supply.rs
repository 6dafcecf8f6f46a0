//! Supply crates, and what they hold.

use glam::Vec3;
use serde::Deserialize;

/// What a crate holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Supply {
    /// Mends the hull and stops a leak.
    Repair,
    /// Two homing torpedoes and one more use of a limited ability, and loads both tubes.
    Ammo,
}

/// A place where a crate appears, and comes back a minute after it is taken.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Crate {
    pub position: Vec3,
    pub supply: Supply,
    /// Zero while the crate is there.
    pub respawn_ticks: u16,
}
