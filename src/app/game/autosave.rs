//! Saves each result as soon as it is settled, before any ending, and a heist at each floor.

use super::Game;
use super::scene_loader::SceneState;
use crate::app::screens::UnsavedProgress;
use crate::sim::heist::play::Checkpoint;
use crate::sim::match_rules::MatchResults;
use crate::sim::mission::{Debrief, Scene, SceneParams};

/// What has been saved of the scene in play.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum SaveState {
    #[default]
    Nothing,
    /// The start of a heist's floor.
    Checkpoint(Checkpoint),
    /// The result, with its place among the high scores.
    Result(Option<usize>),
}

impl Game {
    /// Saves whatever the last tick at sea or in a heist has settled.
    pub(super) fn autosave(&mut self) {
        let is_scored = self.loader.scene != Scene::Bench && self.loader.online_match().is_none();
        if !is_scored || matches!(self.loader.saved, SaveState::Result(_)) {
            return;
        }
        let (params, verdict, checkpoint) = match &self.loader.state {
            SceneState::Sea(sea_screen) => (
                &sea_screen.params,
                sea_screen.session.result().cloned(),
                None,
            ),
            SceneState::Heist(aboard) => (
                &aboard.params,
                aboard.result_so_far(),
                aboard.heist.checkpoint(),
            ),
            SceneState::LoadingSea(_) | SceneState::LoadingHeist(..) => return,
        };
        if let Some(debrief) = verdict {
            self.save_result(&params.clone(), &debrief);
        } else if let Some(next) =
            checkpoint.filter(|&it| self.loader.saved != SaveState::Checkpoint(it))
        {
            self.drop_checkpoint();
            self.profile.progress.keep_heist(self.loader.scene, next);
            self.loader.saved = SaveState::Checkpoint(next);
            self.profile.save(&*self.storage);
        }
    }

    /// Saves an online match, whose host sends the results before the replay.
    pub(super) fn save_match(&mut self, results: MatchResults) {
        let Some(sea_screen) = self.loader.sea_screen() else {
            return;
        };
        if self.last_match == Some(results) {
            self.loader.saved = SaveState::Result(None);
        } else if let Some(debrief) = sea_screen.session.debrief_for(results) {
            self.last_match = Some(results);
            self.save_result(&sea_screen.params.clone(), &debrief);
        }
    }

    fn save_result(&mut self, params: &SceneParams, debrief: &Debrief) {
        self.drop_checkpoint();
        self.loader.saved = SaveState::Result(self.profile.progress.record_result(params, debrief));
        self.profile.save(&*self.storage);
    }

    /// Takes this heist's checkpoint out of the progress, and says whether it had one.
    pub(super) fn drop_checkpoint(&mut self) -> bool {
        let SaveState::Checkpoint(checkpoint) = self.loader.saved else {
            return false;
        };
        self.loader.saved = SaveState::Nothing;
        (self.profile.progress).drop_heist(self.loader.scene, checkpoint);
        true
    }

    /// What the player would lose by leaving the scene now.
    pub(super) fn unsaved(&self) -> UnsavedProgress {
        let run = self.lesson.as_ref().map(|lesson_screen| &lesson_screen.run);
        match (self.loader.saved, self.loader.scene) {
            (SaveState::Result(_), _) => UnsavedProgress::Nothing,
            (SaveState::Checkpoint(_), _) if self.profile.is_saved() => UnsavedProgress::Floor,
            _ if self.loader.seat.is_some() => UnsavedProgress::Seat,
            _ if self.loader.online_match().is_some() => UnsavedProgress::Nothing,
            _ if run.is_some_and(|it| it.grade.right + it.grade.wrong > 0) => {
                UnsavedProgress::Exercise
            }
            (_, Scene::Title | Scene::Reef | Scene::MorseSchool | Scene::Bench) => {
                UnsavedProgress::Nothing
            }
            _ => UnsavedProgress::Session,
        }
    }
}
