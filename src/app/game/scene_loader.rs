//! Owns the current scene, and loads the next one a step each tick.

use std::path::Path;
use std::sync::Arc;

use super::autosave::{Autosave, Milestone, SaveState};
use super::services::Services;
use crate::app::bench;
use crate::app::input::Buttons;
use crate::app::profile::Profile;
use crate::app::screens::{
    ContentIndex, HeistScreen, Recording, SceneResult, SceneValidator, SeaScreen, SeaScreenLoader,
};
use crate::app::ui::menu::{MenuArt, MenuArtBuilder};
use crate::base::assets::{Diagnostic, OverlayStorage, Storage, read_text, resolve_path};
use crate::chat::word_filter::WordFilter;
use crate::render::ResourceMark;
use crate::render::boids::DeferredSchool;
use crate::sim::heist::play::Checkpoint;
use crate::sim::match_rules::{MatchSetup, Round, Seat};
use crate::sim::mission::{PlaySession, Scene, SceneInfo, SceneParams, Standings};
use crate::sim::replay::{Playback, Replay, ReplayInfo};
use crate::sim::sea::MapBundle;

const LOST_FLOOR: &str = "This boat no longer has the deck that you had reached, so you start \
    again. The saved heist is kept.";

/// An online match, and the player's seat in it.
pub type OnlineSeat = (MatchSetup, Seat);

/// The menus' art, and the one scene whose buffers and textures lie above it in the GPU's resources.
pub struct SceneLoader {
    /// The menus' art, which is painted before the first scene loads.
    pub art: Option<MenuArt>,
    painter: Option<MenuArtBuilder>,
    /// The GPU resources with no scene loaded.
    empty_mark: ResourceMark,
    /// The scene that is loaded or loading.
    pub scene: Scene,
    /// Set while an online match is on.
    pub seat: Option<OnlineSeat>,
    /// The map of [`Scene::Bundled`].
    pub bundle: Option<Arc<MapBundle>>,
    /// Set while the scene is a replay.
    pub replay_info: Option<ReplayInfo>,
    /// If that is the stream of a room, its round and its id.
    pub stream: Option<(Round, u32)>,
    /// The map for the recording of a battle that is loading.
    recorded_map: Option<Result<MapBundle, Diagnostic>>,
    /// Whether the content index has yet to be brought up to date for this scene.
    is_new: bool,
    /// A custom scene is validated before it loads.
    validation: Option<SceneValidator>,
    pub state: SceneState,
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

/// Gives each scene that is started the next seed.
pub struct SceneSeeds {
    next: u64,
}

impl SceneSeeds {
    /// A seed that players share must be short enough to tell.
    const SHARED_SEEDS: u64 = 1_000_000;

    pub fn starting_at(seed: u64) -> Self {
        Self { next: seed }
    }

    /// The seeds after that of a run's first scene.
    pub fn after_first(scene: Scene, seed: u64) -> Self {
        let mut seeds = Self::starting_at(seed);
        seeds.take(scene);
        seeds
    }

    pub fn peek(&self) -> u64 {
        self.next
    }

    /// The title uses no seed up.
    pub fn take(&mut self, scene: Scene) -> u64 {
        let seed = self.next;
        self.next = seed.wrapping_add(u64::from(scene != Scene::Title));
        if scene == Scene::ENDLESS {
            seed % Self::SHARED_SEEDS
        } else {
            seed
        }
    }
}

/// A scene as the player's settings and loadout have it.
pub fn scene_params(
    scene: Scene,
    seat: Option<OnlineSeat>,
    seed: u64,
    profile: &Profile,
) -> SceneParams {
    SceneParams {
        mode: profile.settings.mode,
        scene,
        online_seat: seat,
        seed,
        difficulty: profile.settings.difficulty,
        loadout: profile.progress.outfit.clone(),
    }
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
            bundle: None,
            replay_info: None,
            stream: None,
            recorded_map: None,
            is_new: true,
            validation: SceneValidator::for_custom_scene(&params),
            state: loading(params, autopilot, fish),
        }
    }

    /// Frees the scene, and starts to load another.
    pub fn change(&mut self, params: SceneParams, fish: [usize; 2], services: &mut Services) {
        services.resources.release_to(self.empty_mark);
        self.scene = params.scene;
        self.seat = params.online_seat;
        self.bundle = None;
        self.replay_info = None;
        self.stream = None;
        self.recorded_map = None;
        self.is_new = true;
        self.validation = SceneValidator::for_custom_scene(&params);
        self.state = loading(params, services.options.autopilot, fish);
    }

    /// Gives the [`Scene::Bundled`] that is about to load its map, which is validated first.
    pub fn set_bundle(&mut self, bundle: Arc<MapBundle>) {
        self.validation = Some(SceneValidator::for_bundle(bundle.clone()));
        self.bundle = Some(bundle);
    }

    /// Has the [`Scene::Bundled`] that is about to load show a replay, whose map is `bundle`.
    pub fn set_replay(&mut self, replay: Replay, bundle: MapBundle) {
        self.set_bundle(Arc::new(bundle));
        self.replay_info = Some(replay.info.clone());
        if let SceneState::LoadingSea(loader) = &mut self.state {
            loader.set_replay(replay);
        }
    }

    /// Has the heist that is about to load start from a checkpoint.
    pub fn resume(&mut self, checkpoint: Checkpoint, autosave: &mut Autosave) {
        if let SceneState::LoadingHeist(params, _) = &mut self.state {
            params.seed = checkpoint.seed;
            params.difficulty = checkpoint.difficulty.clamp(1, 3);
            autosave.state = SaveState::Floor(self.scene, checkpoint);
        }
    }

    /// Does a tick's loading.
    pub fn load(
        &mut self,
        autosave: &mut Autosave,
        services: &mut Services,
    ) -> Result<(), Diagnostic> {
        let Services {
            storage,
            ui,
            content,
            profile,
            resources,
            comms,
            ..
        } = services;
        ui.invalidate_layers();
        let bundle = self.bundle.clone();
        let bundled = bundle.as_ref().map(|bundle| bundle.over(&**storage));
        let storage = bundled.as_ref().map_or(&**storage, |bundled| bundled);
        if let Some(painter) = &mut self.painter {
            self.art = painter.tick(resources);
            self.empty_mark = resources.mark();
            self.painter.take_if(|_| self.art.is_some());
            return Ok(());
        }
        if let Some(bundle) = bundle.as_ref().filter(|_| self.is_new) {
            return self.read_bundle_info(bundle, storage, content, comms.inbox.filter());
        }
        if bundle.is_none() && !self.preload_info(storage, content, profile)? {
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
                // In the load's first tick, which does little else.
                if self.scene.is_battle()
                    && self.seat.is_none()
                    && bundle.is_none()
                    && self.recorded_map.is_none()
                {
                    let data = folder.as_deref().filter(|_| overlay.is_some());
                    self.recorded_map =
                        Some(MapBundle::collect(storage, data, &self.scene.file_stem()));
                }
                let catalogue = &content.catalogue;
                if let Some(mut sea_screen) = loader.tick(storage, ui, catalogue, resources)? {
                    let player = profile.settings.shown_name();
                    sea_screen.recording = self
                        .recorded_map
                        .take()
                        .and_then(|map| Recording::start(&sea_screen, map, catalogue, player));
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
                if let SaveState::Floor(_, checkpoint) = autosave.state
                    && !heist_screen.heist.resume(checkpoint)
                {
                    autosave.state = SaveState::Nothing;
                    profile.notify_now(LOST_FLOOR.into());
                }
                self.state = SceneState::Heist(Box::new(heist_screen));
            }
            SceneState::Heist(heist_screen) => heist_screen.load(storage, resources)?,
            SceneState::Sea(_) => {}
        }
        super::portraits::paint_for_scene(
            &self.state,
            &mut ui.portraits,
            storage,
            resources,
            profile,
        )
    }

    /// Describes a bundle's map to the menus and the scene, in words that are fit to show.
    fn read_bundle_info(
        &mut self,
        bundle: &MapBundle,
        storage: &dyn Storage,
        content: &mut ContentIndex,
        filter: &WordFilter,
    ) -> Result<(), Diagnostic> {
        self.is_new = false;
        let mut info = SceneInfo::of_map(storage, bundle.name())?;
        info.name = filter.sanitise(&info.name);
        info.summary = filter.sanitise(&info.summary);
        content.set_info(self.scene, Ok(info.clone()));
        if let SceneState::LoadingSea(loader) = &mut self.state {
            loader.set_info(info);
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

    /// Gives the loaded scene its tick, or only what must go on under the menus.
    pub fn update_scene(&mut self, is_running: bool, services: &mut Services) {
        let Services {
            input,
            profile,
            comms,
            mixer,
            ..
        } = services;
        let settings = &profile.settings;
        match &mut self.state {
            SceneState::Sea(screen) if is_running => {
                screen.tick(Some((&input.state, &input.events)), settings, comms, mixer);
            }
            // The other players can't be paused.
            SceneState::Sea(screen) if screen.session.is_online() => {
                screen.tick(None, settings, comms, mixer);
            }
            SceneState::Heist(screen) if is_running => {
                screen.tick(&input.state, &input.events, settings, comms, mixer);
            }
            SceneState::Sea(_) | SceneState::Heist(_) => {}
            SceneState::LoadingSea(_) | SceneState::LoadingHeist(..) => {}
        }
    }

    /// Saves whatever the scene's last tick has settled. An online match is settled by its host.
    pub fn save_milestone(&self, autosave: &mut Autosave, services: &mut Services) {
        if autosave.has_result() || self.scene == Scene::Bench || self.online_match().is_some() {
            return;
        }
        match &self.state {
            SceneState::Sea(screen) => {
                if let Some(debrief) = screen.session.result() {
                    autosave.save(Milestone::SceneResult(&screen.params, debrief), services);
                }
            }
            SceneState::Heist(screen) => {
                if let Some(debrief) = screen.result_so_far() {
                    autosave.save(Milestone::SceneResult(&screen.params, &debrief), services);
                } else if let Some(checkpoint) = screen.heist.checkpoint() {
                    autosave.save(Milestone::Floor(self.scene, checkpoint), services);
                }
            }
            SceneState::LoadingSea(_) | SceneState::LoadingHeist(..) => {}
        }
    }

    /// What the results' page shows, once the scene has played to its very end.
    pub fn result(&self, high_score_rank: Option<usize>) -> Option<SceneResult> {
        let (debrief, rating) = match &self.state {
            SceneState::Sea(screen) => (screen.session.debrief()?.clone(), None),
            SceneState::Heist(screen) => (screen.debrief()?, Some(*screen.heist.rating())),
            SceneState::LoadingSea(_) | SceneState::LoadingHeist(..) => return None,
        };
        Some(SceneResult {
            scene: self.scene,
            debrief,
            high_score_rank,
            rating,
            standings: (self.sea_screen()).and_then(|it| Standings::of_local(&it.session)),
        })
    }

    pub fn is_loading(&self) -> bool {
        match &self.state {
            SceneState::Sea(_) => false,
            SceneState::Heist(screen) => screen.is_loading(),
            SceneState::LoadingSea(_) | SceneState::LoadingHeist(..) => true,
        }
    }

    /// How much of the scene has loaded, from 0 to 1.
    pub fn progress(&self) -> f32 {
        match &self.state {
            SceneState::LoadingSea(loader) => loader.progress(),
            SceneState::Heist(screen) => screen.load_progress(),
            SceneState::LoadingHeist(..) | SceneState::Sea(_) => 0.0,
        }
    }

    /// The fish, once they are loaded.
    pub fn school(&self) -> Option<&DeferredSchool> {
        match &self.state {
            SceneState::Sea(screen) => Some(&screen.school),
            SceneState::Heist(_) => Some(&self.heist_screen()?.anchorage.school),
            SceneState::LoadingSea(_) | SceneState::LoadingHeist(..) => None,
        }
    }

    /// The fish, even of a heist that is loading its next floor.
    pub fn school_mut(&mut self) -> Option<&mut DeferredSchool> {
        match &mut self.state {
            SceneState::Sea(screen) => Some(&mut screen.school),
            SceneState::Heist(screen) => Some(&mut screen.anchorage.school),
            SceneState::LoadingSea(_) | SceneState::LoadingHeist(..) => None,
        }
    }

    pub fn fish_swimming(&self) -> usize {
        self.school().map_or(0, DeferredSchool::swimming)
    }

    /// The online match that is loaded, whether it is still on or not.
    pub fn online_match(&self) -> Option<&PlaySession> {
        let session = self.sea_screen().map(|sea_screen| &sea_screen.session);
        session.filter(|session| session.is_online())
    }

    /// The replay that is being watched, once it is loaded.
    pub fn playback(&self) -> Option<&Playback> {
        self.sea_screen()?.session.playback()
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
        match &self.state {
            SceneState::Sea(screen) => screen.skip_button(),
            SceneState::Heist(_) => self.heist_screen()?.skip_buttons(),
            SceneState::LoadingSea(_) | SceneState::LoadingHeist(..) => None,
        }
    }

    /// The heist, once its scene is loaded.
    pub fn heist_screen(&self) -> Option<&HeistScreen> {
        match &self.state {
            SceneState::Heist(heist_screen) if !heist_screen.is_loading() => Some(heist_screen),
            _ => None,
        }
    }
}
