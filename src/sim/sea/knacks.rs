//! What only its crew can make a boat good at. No class of boat has any of these by itself.

use crate::base::maths::FastMinMax;

/// However many crew share a knack, this much is left of what it lessens.
const LEAST_SHARE: f32 = 0.1;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Percent(pub i8);

impl Percent {
    pub fn share(self) -> f32 {
        f32::from(self.0) / 100.0
    }

    /// The factor that makes something greater by this much.
    pub fn more(self) -> f32 {
        (1.0 + self.share()).at_least(LEAST_SHARE)
    }

    /// The factor that makes something smaller by this much.
    pub fn less(self) -> f32 {
        (1.0 - self.share()).at_least(LEAST_SHARE)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Knacks {
    /// How much less far its screw is heard.
    pub quiet: Percent,
    /// How much of its hull is mended in a minute at half speed or less.
    pub mending: Percent,
    /// How much of its hull that mending leaves out: the damage of a patrol's earlier legs.
    pub old_damage: Percent,
    /// How much less harm mines, depth charges and collisions do it.
    pub padding: Percent,
    /// How much further from a hull its torpedoes go off.
    pub fuse: Percent,
    /// How much sooner its locks are made.
    pub lock: Percent,
    /// How much more it gets from a crate.
    pub crates: Percent,
    /// How much more salvage it is paid.
    pub pay: Percent,
}
