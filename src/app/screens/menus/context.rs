//! What the menus can see of the rest of the game, and what they can change.

use super::content_index::ContentIndex;
use super::draft::Draft;
use crate::app::bench::BenchResult;
use crate::app::input::Event;
use crate::app::profile::Profile;
use crate::app::replays::Replays;
use crate::app::screens::Comms;
use crate::app::ui::UiResources;
use crate::audio::Mixer;
use crate::base::assets::Storage;
use crate::sim::heist::play::Rating;
use crate::sim::lessons::{ExerciseRun, SpeedRun};
use crate::sim::mission::{Debrief, PlaySession, Scene, Standings};
use crate::sim::patrol::Patrol;

/// All that the menus read and change.
pub struct MenuContext<'a> {
    pub profile: &'a mut Profile,
    pub content: &'a ContentIndex,
    pub storage: &'a dyn Storage,
    pub ui: &'a UiResources,
    pub mixer: &'a mut Mixer,
    pub comms: &'a mut Comms,
    /// The current exercise or round of the trainer, in the morse school.
    pub run: Option<&'a ExerciseRun>,
    pub speed_run: Option<&'a SpeedRun>,
    /// The patrol that is being played.
    pub patrol: Option<&'a Patrol>,
    /// The scene behind the menus, if it is a network match.
    pub online_match: Option<&'a PlaySession>,
    /// The benchmark's result, if the benchmark is the scene.
    pub bench_result: Option<&'a BenchResult>,
    /// What leaving the scene would lose.
    pub unsaved: UnsavedProgress,
    pub replays: &'a mut Replays,
    /// Whether the scene behind the menus is a replay.
    pub is_replay: bool,
    /// This tick's input events, for the morse key.
    pub events: &'a [Event],
}

/// The read-only state that a page is laid out from.
pub struct MenuView<'a> {
    pub profile: &'a Profile,
    pub content: &'a ContentIndex,
    pub ui: &'a UiResources,
    pub result: Option<&'a SceneResult>,
    pub comms: &'a Comms,
    pub run: Option<&'a ExerciseRun>,
    pub speed_run: Option<&'a SpeedRun>,
    pub patrol: Option<&'a Patrol>,
    pub online_match: Option<&'a PlaySession>,
    pub bench_result: Option<&'a BenchResult>,
    pub unsaved: UnsavedProgress,
    pub replays: &'a Replays,
    pub is_replay: bool,
    pub is_pause: bool,
    /// Whether the scene that is paused is a heist.
    pub is_aboard: bool,
    pub draft: &'a Draft,
    /// See [`MenuState::note`](super::actions::MenuState::note).
    pub note: &'a str,
}

impl MenuView<'_> {
    /// Replaces placeholders such as `{fire}` with the names of the player's buttons.
    pub fn name_controls(&self, text: &str) -> String {
        self.ui.name_controls(text).to_string()
    }
}

/// What the player would lose by leaving the scene.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UnsavedProgress {
    /// The scene has no result, or the result is saved.
    Nothing,
    /// The whole mission or match.
    Session,
    /// The answers so far in a morse exercise.
    Exercise,
    /// What was done on this floor of a heist.
    Floor,
    /// What was done in this leg of a patrol, but not the damage taken.
    Leg,
    /// The player's seat in a network match.
    Seat,
    /// A replay that has yet to come from the host, and any seat.
    Replay,
}

/// The result of a scene that has ended.
#[derive(Clone, Debug)]
pub struct SceneResult {
    pub scene: Scene,
    pub debrief: Debrief,
    /// The score's rank among the high scores, from 0.
    pub high_score_rank: Option<usize>,
    /// How a heist went, if it was one.
    pub rating: Option<Rating>,
    /// How every boat did, if it was a battle.
    pub standings: Option<Standings>,
}

impl SceneResult {
    /// The next scene of the campaign, the heists or the periscope rounds.
    pub fn sequel(scene: Scene) -> Option<Scene> {
        match scene {
            Scene::Mission(number) if number < Scene::MISSIONS => Some(Scene::Mission(number + 1)),
            Scene::Mission(_) => Some(Scene::Salvage(1)),
            Scene::Salvage(number) if number < Scene::HEISTS => Some(Scene::Salvage(number + 1)),
            Scene::Periscope(number) if number < Scene::PERISCOPES => {
                Some(Scene::Periscope(number + 1))
            }
            _ => None,
        }
    }
}
