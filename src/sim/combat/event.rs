//! What a tick of a battle reports to the code round it.

use glam::Vec3;

use super::cause::Cause;
use super::id::{SubId, Target};
use super::supply::Supply;

/// Something that happened in a tick, for scoring, effects and sound.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum BattleEvent {
    /// A torpedo left a boat's tube.
    Launch {
        by: SubId,
        at: Vec3,
        homing: bool,
    },
    /// A torpedo, mine or depth charge blew up.
    Blast(Vec3),
    /// A hull struck something. `speed` is in metres a second.
    Bump {
        by: SubId,
        at: Vec3,
        speed: f32,
    },
    /// A weapon did damage.
    Hit {
        target: Target,
        by: Option<SubId>,
        cause: Cause,
        from: Vec3,
    },
    Sunk {
        target: Target,
        by: Option<SubId>,
        cause: Cause,
        at: Vec3,
    },
    Ping(SubId),
    /// A boat's masker came on or went off.
    Mask(SubId, bool),
    /// A boat took a crate.
    Supplied(SubId, Supply),
    /// Depth charges entered the water.
    Splash(Vec3),
    /// A boat started its ability.
    Ability {
        by: SubId,
        at: Vec3,
    },
    /// A boat's decoy ended, for whatever reason.
    DecoyBurst {
        by: SubId,
        at: Vec3,
    },
}
