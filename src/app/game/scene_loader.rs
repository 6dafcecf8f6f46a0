//! Owns the current scene, and loads the next one a step each tick.

use std::path::Path;

use super::autosave::SaveState;
use crate::app::bench;
use crate::app::input::Buttons;
use crate::app::profile::Profile;
use crate::app::screens::{
    ContentIndex, HeistScreen, Page, SceneResult, SceneValidator, SeaScreen, SeaScreenLoader,
};
use crate::app::ui::UiResources;
use crate::app::ui::menu::{MenuArt, MenuArtBuilder};
use crate::base::assets::{Diagnostic, OverlayStorage, Storage, read_text, resolve_path};
use crate::render::{GpuResources, ResourceMark};
use crate::sim::heist::play::Checkpoint;
use crate::sim::lessons::Exercise;
use crate::sim::match_rules::{MatchSetup, Seat};
use crate::sim::mission::{PlaySession, Scene, SceneParams};

const LOST_FLOOR: &str = "This boat no longer has the deck that you had reached, so you start \
    again. The saved heist is kept.";

/// The menus' art, and the one scene whose buffers and textures lie above it in [`GpuResources`].
pub struct SceneLoader {
    /// The menus' art, which is painted before the first scene loads.
    pub art: Option<MenuArt>,
    painter: Option<MenuArtBuilder>,
    /// The GPU resources with no scene loaded.
    empty_mark: ResourceMark,
    /// The scene that is loaded or loading.
    pub scene: Scene,
    /// The online match and the player's seat in it, while it is on.
    pub seat: Option<(MatchSetup, Seat)>,
    /// Whether the content index has yet to be brought up to date for this scene.
    is_new: bool,
    /// A custom scene is validated before it loads.
    validation: Option<SceneValidator>,
    pub state: SceneState,
    pub saved: SaveState,
    /// The pages to open over the scene once it is loaded.
    pub pages: Vec<Page>,
    /// The exercise to start then, if one was chosen.
    pub exercise: Option<Exercise>,
}

/// A scene that is loading or loaded.
pub enum SceneState {
    LoadingSea(Box<SeaScreenLoader>),
    Sea(Box<SeaScreen>),
    /// A heist before anything of it is read, and whether the autopilot plays it.
    LoadingHeist(Box<SceneParams>, bool),
    /// A heist, which loads its own floors.
    Heist(Box<HeistScreen>),
}

fn loading(params: SceneParams, autopilot: bool, fish: [usize; 2]) -> SceneState {
    match params.scene {
        scene if scene.is_heist() => SceneState::LoadingHeist(Box::new(params), autopilot),
        Scene::Bench => SceneState::LoadingSea(Box::new(SeaScreenLoader::new(
            bench::scene_params(),
            true,
            fish,
        ))),
        _ => SceneState::LoadingSea(Box::new(SeaScreenLoader::new(params, autopilot, fish))),
    }
}

impl SceneLoader {
    pub fn new(params: SceneParams, autopilot: bool, fish: [usize; 2]) -> Self {
        Self {
            art: None,
            painter: Some(MenuArtBuilder::default()),
            empty_mark: ResourceMark::default(),
            scene: params.scene,
            seat: None,
            is_new: true,
            validation: SceneValidator::for_custom_scene(&params),
            pages: if params.scene == Scene::Title {
                vec![Page::Title]
            } else {
                Vec::new()
            },
            exercise: None,
            saved: SaveState::Nothing,
            state: loading(params, autopilot, fish),
        }
    }

    /// Frees the scene, and starts to load another.
    pub fn change(
        &mut self,
        params: SceneParams,
        autopilot: bool,
        fish: [usize; 2],
        resources: &mut GpuResources,
    ) {
        resources.release_to(self.empty_mark);
        (self.scene, self.seat) = (params.scene, params.online_seat);
        self.is_new = true;
        self.validation = SceneValidator::for_custom_scene(&params);
        self.saved = SaveState::Nothing;
        self.state = loading(params, autopilot, fish);
    }

    /// Has the heist that is about to load start from a checkpoint.
    pub fn resume(&mut self, checkpoint: Checkpoint) {
        if let SceneState::LoadingHeist(params, _) = &mut self.state {
            params.seed = checkpoint.seed;
            params.difficulty = checkpoint.difficulty.clamp(1, 3);
            self.saved = SaveState::Checkpoint(checkpoint);
        }
    }

    /// Does a tick's loading.
    pub fn load(
        &mut self,
        storage: &dyn Storage,
        ui: &UiResources,
        content: &mut ContentIndex,
        profile: &mut Profile,
        resources: &mut GpuResources,
    ) -> Result<(), Diagnostic> {
        if let Some(painter) = &mut self.painter {
            self.art = painter.tick(resources);
            self.empty_mark = resources.mark();
            self.painter.take_if(|_| self.art.is_some());
            return Ok(());
        }
        if !self.preload_info(storage, content, profile)? {
            return Ok(());
        }
        let folder = profile.folder().map(Path::to_owned);
        let overlay = self.overlay(storage, folder.as_deref());
        let storage = overlay.as_ref().map_or(storage, |overlay| overlay);
        if let Some(validator) = &mut self.validation {
            if let Some(diagnostic) = validator.step(storage)? {
                profile.notify_errors(&diagnostic);
            }
            self.validation.take_if(|it| it.is_done());
            return Ok(());
        }
        match &mut self.state {
            SceneState::LoadingSea(loader) => {
                if let Some(sea_screen) = loader.tick(storage, ui, &content.catalogue, resources)? {
                    self.state = SceneState::Sea(Box::new(sea_screen));
                }
            }
            SceneState::LoadingHeist(params, autopilot) => {
                let mut heist_screen = HeistScreen::new(
                    SceneParams::clone(params),
                    *autopilot,
                    storage,
                    profile,
                    resources,
                )?;
                if let SaveState::Checkpoint(checkpoint) = self.saved
                    && !heist_screen.heist.resume(checkpoint)
                {
                    self.saved = SaveState::Nothing;
                    profile.notify_now(LOST_FLOOR.into());
                }
                self.state = SceneState::Heist(Box::new(heist_screen));
            }
            SceneState::Heist(heist_screen) => heist_screen.load(storage, resources)?,
            SceneState::Sea(_) => {}
        }
        Ok(())
    }

    /// Reads one more scene's info that the menus over this scene need. Returns true once all are
    /// read.
    fn preload_info(
        &mut self,
        storage: &dyn Storage,
        content: &mut ContentIndex,
        profile: &mut Profile,
    ) -> Result<bool, Diagnostic> {
        let here = self.scene;
        if std::mem::take(&mut self.is_new) {
            match here {
                Scene::Title => content.rescan(storage, profile),
                Scene::Own(custom) => {
                    let folder = (profile.folder()).ok_or_else(|| {
                        Diagnostic::new(format!("the scene `{custom}` needs --data"))
                    })?;
                    // Otherwise the game's file of that name would stand in for a missing one.
                    read_text(
                        storage,
                        &resolve_path(storage, folder, &format!("{custom}.toml")),
                    )?;
                    return content.read_info(storage, profile, here).map(|()| false);
                }
                _ => {}
            }
        }
        if content.step_unused_search(storage, profile) {
            return Ok(false);
        }
        // The title's pages list every scene. Any other's name only it and its sequel.
        let is_named = |scene| {
            here == Scene::Title || scene == here || SceneResult::sequel(here) == Some(scene)
        };
        let unread = (content.scenes()).find(|&scene| is_named(scene) && !content.has_read(scene));
        unread.map_or(Ok(true), |scene| {
            content.read_info(storage, profile, scene).map(|()| false)
        })
    }

    /// Puts the player's files before the game's, for a custom scene. The game's own scenes never
    /// see the player's files, so a record or a match means the same everywhere.
    pub fn overlay<'a>(
        &self,
        storage: &'a dyn Storage,
        folder: Option<&'a Path>,
    ) -> Option<OverlayStorage<'a>> {
        let folder = folder.filter(|_| matches!(self.scene, Scene::Own(_)))?;
        Some(OverlayStorage::new(storage, folder))
    }

    /// The online match that is loaded, whether it is still on or not.
    pub fn online_match(&self) -> Option<&PlaySession> {
        let session = self.sea_screen().map(|sea_screen| &sea_screen.session);
        session.filter(|session| session.is_online())
    }

    /// The scene at sea, once it is loaded.
    pub fn sea_screen(&self) -> Option<&SeaScreen> {
        match &self.state {
            SceneState::Sea(sea_screen) => Some(sea_screen),
            _ => None,
        }
    }

    /// The buttons that skip the cutscene, while one plays that can be skipped.
    pub fn skip_buttons(&self) -> Option<Buttons> {
        let at_sea = self.sea_screen().and_then(SeaScreen::skip_button);
        at_sea.or_else(|| self.heist_screen()?.skip_buttons())
    }

    /// The heist, once its scene is loaded.
    pub fn heist_screen(&self) -> Option<&HeistScreen> {
        match &self.state {
            SceneState::Heist(heist_screen) if !heist_screen.is_loading() => Some(heist_screen),
            _ => None,
        }
    }
}
