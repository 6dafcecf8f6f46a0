//! What leaving a scene would lose, and where it leads.

use super::autosave::SaveState;
use super::flow::Flow;
use super::lessons::next_exercise;
use super::services::Services;
use crate::app::screens::{Page, SceneResult, UnsavedProgress};
use crate::sim::mission::{Outcome, Scene};

/// What the player would lose by leaving the scene now.
pub fn unsaved(flow: &Flow, services: &Services) -> UnsavedProgress {
    match (flow.autosave.state, flow.loader.scene) {
        _ if flow.replay_saver.is_fetching() => UnsavedProgress::Replay,
        (SaveState::Result(_), _) => UnsavedProgress::Nothing,
        (_, Scene::PATROL) => UnsavedProgress::Nothing,
        (_, Scene::Patrol(_)) if services.profile.is_saved() => UnsavedProgress::Leg,
        (SaveState::Floor(..), _) if services.profile.is_saved() => UnsavedProgress::Floor,
        _ if flow.loader.seat.is_some() => UnsavedProgress::Seat,
        _ if flow.loader.online_match().is_some() => UnsavedProgress::Nothing,
        _ if flow.loader.replay_info.is_some() => UnsavedProgress::Nothing,
        _ if flow.lessons.has_answers() => UnsavedProgress::Exercise,
        (_, Scene::Title | Scene::Reef | Scene::MorseSchool | Scene::Bench) => {
            UnsavedProgress::Nothing
        }
        _ => UnsavedProgress::Session,
    }
}

/// The list that this scene is started from, opened at its sequel if it was won.
pub fn page_to_return_to(flow: &Flow, services: &Services) -> Option<Page> {
    let debrief = flow.loader.sea_screen().and_then(|it| it.session.result());
    let is_won = debrief.is_some_and(|debrief| debrief.outcome == Outcome::Won);
    Some(match flow.loader.scene {
        Scene::Reef => return None,
        _ if flow.loader.online_match().is_some() => Page::Multiplayer,
        _ if flow.loader.stream.is_some() => Page::Multiplayer,
        _ if flow.loader.replay_info.is_some() => Page::Replays,
        Scene::Patrol(_) => Page::PatrolStart,
        Scene::Bench => Page::SPEED,
        Scene::MorseSchool
            if let Some(run) = flow.lessons.screen.as_ref().and_then(|it| it.speed_run()) =>
        {
            Page::SpeedTrainer(run.skill)
        }
        // The campaign's list opens at the next boarding.
        Scene::LAST_MISSION => Page::LevelSelect(Scene::LAST_MISSION),
        Scene::MorseSchool => Page::Lessons(next_exercise(services)),
        scene => {
            let sequel = SceneResult::sequel(scene).filter(|_| is_won);
            Page::LevelSelect(sequel.unwrap_or(scene))
        }
    })
}
