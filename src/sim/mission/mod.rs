//! Scenes, and the [`PlaySession`] that plays one at sea.
//!
//! A mission's file is a `script`, which `validate` checks. The `runner` plays it: it spawns and
//! commands the `forces`, counts the player's `stats`, and tells the story by `radio` and
//! `cutscene`.

mod autopilot;
#[cfg(test)]
mod campaign_tests;
mod custom;
mod cutscene;
mod forces;
mod listing;
mod match_text;
#[cfg(test)]
mod periscope_tests;
mod radio;
mod runner;
mod scene;
mod scene_info;
pub mod script;
mod session;
mod stats;
#[cfg(any(test, feature = "bench"))]
pub mod testing;
#[cfg(test)]
mod tests;
mod text;
mod transplant;
mod validate;

pub use custom::{CustomKind, CustomScene};
pub use forces::{Attack, AttackPhase, Boss, maw};
pub use listing::CustomSceneList;
pub use runner::{Castaway, Searchlight};
pub use scene::{PatrolPart, Scene};
pub use scene_info::{BoatCondition, SceneInfo};
pub use script::{Armour, SpecialAttack};
pub use session::{OnlineStatus, PlaySession, Standings, pay_for_a_win};
pub use text::{BoundedText, SharedLine};
pub use transplant::transplant;
pub use validate::{parse_script, validate_mission, validate_script};

use glam::Vec3;

use crate::sim::loadout::Loadout;
use crate::sim::match_rules::{MatchMode, MatchSetup, Seat};

/// Everything that decides how a session goes, besides the player's input.
#[derive(Clone, Debug, PartialEq)]
pub struct SceneParams {
    pub scene: Scene,
    pub seed: u64,
    /// From 1 to 3.
    pub difficulty: u8,
    /// The rules of a four-against-four match.
    pub mode: MatchMode,
    /// In an online match, its setup and the player's seat.
    pub online_seat: Option<(MatchSetup, Seat)>,
    pub loadout: Loadout,
}

/// The current objective, as the HUD shows it.
#[derive(Clone, Debug, PartialEq)]
pub struct ObjectiveView<'a> {
    /// A few words, with controls written as in a [`crate::sim::DialogueLine`].
    pub text: &'a str,
    /// How many are done, and out of how many.
    pub progress: Option<(u16, u16)>,
    /// Where to go.
    pub marker: Option<Vec3>,
    /// Whether a beacon stands at the marker.
    pub has_beacon: bool,
    pub ticks_left: Option<u32>,
    /// A name and a share of a hull to show as a bar: a boss's, or that of something to protect.
    pub gauge: Option<(&'a str, f32)>,
}

/// Where a cutscene's camera is, and what it looks at. An eye above 0 sees the world above water.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CutsceneCamera {
    pub eye: Vec3,
    /// What is in the middle of the picture.
    pub subject: Vec3,
}

/// How a session ended for the player's side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Won,
    Lost,
    Draw,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Medal {
    /// For a win.
    Bronze,
    /// For a win that meets one of the two medal goals.
    Silver,
    /// For a win that meets both.
    Gold,
}

/// The result of a session.
#[derive(Clone, Debug, PartialEq)]
pub struct Debrief {
    pub outcome: Outcome,
    /// One line that explains the outcome.
    pub reason: String,
    /// How long it took, without its cutscenes.
    pub ticks: u32,
    pub medal: Option<Medal>,
    /// Which of [`SceneInfo::medal_goals`] were met.
    pub goals_met: [bool; 2],
    /// Only some scenes keep a score.
    pub score: Option<u32>,
    /// The currency earned.
    pub salvage: u32,
    pub combat_stats: crate::sim::combat::CombatStats,
}
