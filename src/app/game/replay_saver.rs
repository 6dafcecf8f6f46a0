//! Saves the replay of a battle, when the player or `--save-replay` asks.

use super::scene_loader::{SceneLoader, SceneState};
use super::services::Services;
use crate::app::replays::{SaveProgress, folder};
use crate::app::ui::Clock;
use crate::base::assets::Diagnostic;
use crate::sim::replay::Replay;

/// Saves the battle that this game has played by itself, as far as it has gone.
pub fn save_local(loader: &mut SceneLoader, services: &mut Services) {
    if services.replays.progress == SaveProgress::Saved {
        return;
    }
    let SceneState::Sea(screen) = &mut loader.state else {
        return;
    };
    match screen
        .recording
        .as_mut()
        .map(|it| it.finish(&screen.session))
    {
        Some(Ok(replay)) => save(replay, services),
        Some(Err(cause)) => refuse(&cause, services),
        None => {}
    }
}

fn save(replay: &Replay, services: &mut Services) {
    let map_name = services
        .comms
        .inbox
        .filter()
        .sanitise(replay.info.map_name());
    let saved = match services.profile.folder() {
        None => Err(Diagnostic::new("this run has no data folder")),
        Some(_) if replay.playable_ticks().is_none() => {
            Err(Diagnostic::new("too little of the battle was played"))
        }
        Some(data) => folder::save(&*services.storage, data, replay, &map_name),
    };
    match saved {
        Ok(path) => {
            services.replays.progress = SaveProgress::Saved;
            services.replays.saved.push(path);
            services.replays.forget_list();
        }
        Err(cause) => return refuse(&cause, services),
    }
    if let Some(missed @ 1..) = replay.ending.map(|ending| ending.missed_ticks()) {
        services.profile.notify_now(format!(
            "The replay is saved from {} on. The part before was lost with the first host.",
            Clock::from_ticks(missed)
        ));
    }
}

fn refuse(cause: &Diagnostic, services: &mut Services) {
    let cause = services.profile.describe_error(cause);
    (services.profile).notify_now(format!("The replay could not be saved ({cause})."));
    services.replays.progress = SaveProgress::NotAsked;
}
