//! Shows the career each tick that the player plays, and passes on what comes of it.

use super::scene_loader::{SceneLoader, SceneState};
use super::services::Services;
use crate::app::career::SeaTick;
use crate::app::screens::SeaScreen;
use crate::audio::Sound;
use crate::net::MatchPhase;
use crate::sim::mission::Scene;

pub struct CareerWatch {
    /// Whether the last tick ended in a cutscene, or with the result settled. Then the battle's
    /// events are old, or no longer count.
    was_out_of_play: bool,
    /// The experience for which the session was last given a rank.
    claimed: u32,
}

impl CareerWatch {
    /// Saves what the last scene has left unsaved, and starts on another. A feat waits for this, a pause
    /// or a result, since a write in play would cost a console some frames.
    pub fn begin(scene: Scene, services: &mut Services) -> Self {
        let profile = &mut services.profile;
        if profile.career.is_unsaved {
            profile.save(&*services.storage);
        }
        profile.career.begin(scene);
        let logbook = &profile.progress.logbook;
        services.comms.session.claim_rank(logbook.rank());
        services.comms.sent = None;
        Self {
            was_out_of_play: false,
            claimed: logbook.experience(),
        }
    }

    /// Call after each of the scene's ticks, and before its result is saved. `is_running` is false
    /// under a menu that stops it.
    pub fn update(&mut self, loader: &SceneLoader, is_running: bool, services: &mut Services) {
        let Services {
            profile,
            comms,
            mixer,
            content,
            ..
        } = services;
        let (career, logbook) = (&mut profile.career, &mut profile.progress.logbook);
        match &loader.state {
            SceneState::Sea(screen) if is_running || screen.replica.is_some() => {
                if self.has_helm(screen) {
                    let tick = SeaTick {
                        battle: &screen.session.battle,
                        world: &screen.world,
                        scoreboard: screen.session.scoreboard(),
                    };
                    career.watch_sea(tick, comms.sent.as_ref(), logbook);
                } else {
                    career.look_away();
                }
            }
            SceneState::Heist(screen) if is_running => career.watch_heist(&screen.heist, logbook),
            _ => {}
        }
        if let Some(screen) = loader.sea_screen() {
            let castaways = screen.session.castaways();
            if !castaways.is_empty() {
                career.watch_castaways(
                    loader.scene,
                    castaways,
                    &content.catalogue,
                    &mut profile.progress,
                );
            }
        }
        let logbook = &profile.progress.logbook;
        comms.sent = None;
        if career.announcer.tick() {
            mixer.play(Sound::Medal);
        }
        // A new rank has the host send the whole room again, so it waits for the match's verdict.
        let is_fighting = || {
            (comms.session.room())
                .is_some_and(|(_, room)| room.setup.is_some() && room.results.is_none())
        };
        if self.claimed != logbook.experience() && !is_fighting() {
            self.claimed = logbook.experience();
            comms.session.claim_rank(logbook.rank());
        }
    }

    /// Whether the player themselves was fighting in the last tick.
    fn has_helm(&mut self, screen: &SeaScreen) -> bool {
        let session = &screen.session;
        if let Some(replica) = &screen.replica {
            return replica.phase == MatchPhase::Live && !replica.is_helm_idle();
        }
        let scene = screen.params.scene;
        if scene.steers_itself() || scene == Scene::Reef || session.playback().is_some() {
            return false;
        }
        let is_out_of_play = session.cutscene().is_some() || session.result().is_some();
        !std::mem::replace(&mut self.was_out_of_play, is_out_of_play)
    }
}
