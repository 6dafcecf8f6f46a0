//! Scenes: what each is made of, and the sortie that plays one.
//!
//! A mission's file is a `script`, which `review` checks. A `story` plays it: it commands the
//! `forces`, keeps the player's `logbook`, and tells its tale by `radio` and `cutscene`.

mod autopilot;
mod custom;
mod cutscene;
mod forces;
mod listing;
mod match_text;
mod radio;
mod runner;
mod scene;
mod scene_info;
mod script;
mod session;
mod stats;
#[cfg(test)]
mod tests;
mod text;
mod validate;

pub use custom::{CustomKind, CustomScene};
pub use listing::CustomSceneList;
pub use scene::Scene;
pub use scene_info::SceneInfo;
pub use session::PlaySession;
pub use validate::validate_mission;

use glam::Vec3;

use crate::net::MatchSetup;
use crate::sim::loadout::Loadout;
use crate::sim::match_rules::MatchMode;

/// The player's place in [`Battle::subs`](crate::sim::combat::Battle::subs).
pub const PLAYER: usize = 0;

/// All that decides how a sortie goes, besides the player's input.
#[derive(Clone, Debug, PartialEq)]
pub struct SceneParams {
    /// What is played.
    pub scene: Scene,
    /// For all its chance.
    pub seed: u64,
    /// From 1 to 3.
    pub difficulty: u8,
    /// What a battle is played for.
    pub mode: MatchMode,
    /// In a battle on the network, the match and the player's seat.
    pub online_seat: Option<(MatchSetup, usize)>,
    /// The player's boat.
    pub loadout: Loadout,
}

/// Something that somebody says.
#[derive(Clone, Debug, PartialEq)]
pub struct DialogueLine {
    /// Who.
    pub speaker: String,
    /// What. `{fire}`, `{steer}`, `{throttle}`, `{homing}`, `{masker}`, `{sonar}`, `{periscope}`,
    /// `{view}`, `{map}`, `{morse}` and `{send}` stand for the names of those controls.
    pub text: String,
}

/// What the player should be doing.
#[derive(Clone, Debug, PartialEq)]
pub struct ObjectiveView<'a> {
    /// In a few words, with controls written as in a [`DialogueLine`].
    pub text: &'a str,
    /// So many done, of so many.
    pub progress: Option<(u16, u16)>,
    /// Where to go.
    pub marker: Option<Vec3>,
    /// Whether a beacon stands there.
    pub has_beacon: bool,
    /// How long is left.
    pub ticks_left: Option<u32>,
    /// A name and a share of a hull to show as a bar: a boss's, or that of something to protect.
    pub gauge: Option<(&'a str, f32)>,
}

/// Where a cutscene's camera is, and what it looks at. An eye above 0 sees the world above water.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CutsceneCamera {
    /// The camera.
    pub eye: Vec3,
    /// What is in the middle of the picture.
    pub subject: Vec3,
}

/// How a sortie ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// The player's side won.
    Won,
    /// It lost.
    Lost,
    /// Neither.
    Draw,
}

/// A prize for a mission.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Medal {
    /// For a win.
    Bronze,
    /// For meeting one of the plan's two terms as well.
    Silver,
    /// For meeting both.
    Gold,
}

/// What came of a sortie.
#[derive(Clone, Debug, PartialEq)]
pub struct Debrief {
    /// How it ended.
    pub outcome: Outcome,
    /// Why, in a line.
    pub reason: String,
    /// How long it took, without its cutscenes.
    pub ticks: u32,
    /// The medal that it earned.
    pub medal: Option<Medal>,
    /// Which of [`SceneInfo::medal_terms`] were met.
    pub goals_met: [bool; 2],
    /// Its score, in a scene that keeps one.
    pub score: Option<u32>,
    /// The salvage that it earned.
    pub salvage: u32,
    /// The player's record.
    pub combat_stats: crate::sim::combat::CombatStats,
}
