//! What a mission, a match or a player can tell a bot to do.

use glam::Vec3;

use crate::sim::combat::Target;

/// A bot's goal. It may be changed in any tick.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Order {
    /// Seek and destroy, as a team.
    Fight,
    /// Reach a point, and fight only what is in the way.
    GoTo {
        point: Vec3,
        /// Go slowly, mask past watchers, and neither ping nor shoot.
        quietly: bool,
    },
    /// Pass through a point at full speed, and shoot only at what crosses the bow.
    Race(Vec3),
    /// Circle a point, and fight what comes near it.
    Guard { point: Vec3, radius_m: f32 },
    /// Sink one thing, which is said to be at a point until it is a contact.
    Attack(Target, Vec3),
    /// Lie still until something is found nearby, then fight.
    Hold,
    /// Stay put with the periscope up, and sink ships.
    Periscope,
}
