//! The kinds of scene that the game can hold, loading or loaded.

use super::services::Services;
use crate::app::bench;
use crate::app::input::Buttons;
use crate::app::screens::{ChartScreen, HeistScreen, SeaScreen, SeaScreenLoader};
use crate::audio::Soundtrack;
use crate::sim::mission::{Scene, SceneParams};
use crate::sim::{Ambience, Tune};

/// A scene that is loading or loaded.
pub enum SceneState {
    LoadingSea(Box<SeaScreenLoader>),
    Sea(Box<SeaScreen>),
    /// A heist before anything of it is read, and whether the autopilot plays it.
    LoadingHeist(Box<SceneParams>, bool),
    /// A heist, which loads its own floors.
    Heist(Box<HeistScreen>),
    /// What lies behind a patrol's pages, which loads itself.
    Chart(Box<ChartScreen>),
}

impl SceneState {
    /// A scene that is about to load.
    pub fn new(params: SceneParams, autopilot: bool, fish: [usize; 2]) -> Self {
        match params.scene {
            scene if scene.is_heist() => Self::LoadingHeist(Box::new(params), autopilot),
            Scene::PATROL => Self::Chart(Box::new(ChartScreen::new(params.loadout))),
            Scene::Bench => Self::LoadingSea(Box::new(SeaScreenLoader::new(
                bench::scene_params(),
                true,
                fish,
            ))),
            _ => Self::LoadingSea(Box::new(SeaScreenLoader::new(params, autopilot, fish))),
        }
    }

    /// Gives the loaded scene its tick, or only what must go on under the menus.
    pub fn update(&mut self, is_running: bool, services: &mut Services) {
        let Services {
            input,
            profile,
            comms,
            mixer,
            ..
        } = services;
        let settings = &profile.settings;
        match self {
            Self::Sea(screen) if is_running => {
                screen.tick(Some((&input.state, &input.events)), settings, comms, mixer);
            }
            // The other players can't be paused.
            Self::Sea(screen) if screen.session.is_online() => {
                screen.tick(None, settings, comms, mixer);
            }
            Self::Heist(screen) if is_running => {
                screen.tick(&input.state, &input.events, settings, comms, mixer);
            }
            Self::Chart(screen) => screen.tick(),
            Self::Sea(_) | Self::Heist(_) => {}
            Self::LoadingSea(_) | Self::LoadingHeist(..) => {}
        }
    }

    /// The tunes and ambience of the scene that is loading, once they are known.
    pub fn soundtrack(&self) -> Option<Soundtrack> {
        match self {
            Self::LoadingSea(loader) => loader.soundtrack(),
            // Aboard, any sound but the sea's is a guard.
            Self::LoadingHeist(..) => Some(Soundtrack::new(
                [Tune::Inspection, Tune::Night],
                Ambience::Sea,
                0,
            )),
            Self::Chart(_) => Some(Soundtrack::new([Tune::Chart], Ambience::Sea, 0)),
            Self::Sea(_) | Self::Heist(_) => None,
        }
    }

    /// How much of the scene has loaded, from 0 to 1.
    pub fn progress(&self) -> f32 {
        match self {
            Self::LoadingSea(loader) => loader.progress(),
            Self::Heist(screen) => screen.load_progress(),
            Self::LoadingHeist(..) | Self::Sea(_) | Self::Chart(_) => 0.0,
        }
    }

    /// The buttons that skip the cutscene, while one plays that can be skipped.
    pub fn skip_buttons(&self) -> Option<Buttons> {
        match self {
            Self::Sea(screen) => screen.skip_button(),
            Self::Heist(screen) => screen.skip_buttons().filter(|_| !screen.is_loading()),
            Self::LoadingSea(_) | Self::LoadingHeist(..) | Self::Chart(_) => None,
        }
    }
}
