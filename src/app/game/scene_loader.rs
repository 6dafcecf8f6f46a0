//! Owns the current scene, and loads the next one a step each tick.

use std::path::Path;
use std::sync::Arc;

use super::autosave::{Autosave, Milestone, SaveState};
pub use super::scene_state::SceneState;
use super::services::Services;
use crate::app::profile::Profile;
use crate::app::screens::{
    ContentIndex, HeistScreen, Recording, SceneResult, SceneValidator, SeaScreen,
};
use crate::app::ui::menu::{MenuArt, MenuArtBuilder};
use crate::audio::Soundtrack;
use crate::base::assets::{Diagnostic, OverlayStorage, Storage, read_text, resolve_path};
use crate::chat::word_filter::WordFilter;
use crate::render::ResourceMark;
use crate::render::boids::DeferredSchool;
use crate::sim::heist::HeistDef;
use crate::sim::heist::play::Checkpoint;
use crate::sim::loadout::Loadout;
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
    /// Whether the scene's soundtrack has been handed over.
    is_soundtrack_taken: bool,
    /// The deck of a patrol's boarding that is about to load, and where it resumes.
    boarding: Option<(HeistDef, Option<Checkpoint>)>,
    /// A custom scene is validated before it loads.
    validation: Option<SceneValidator>,
    pub state: SceneState,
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
            is_soundtrack_taken: false,
            boarding: None,
            validation: SceneValidator::for_custom_scene(&params),
            state: SceneState::new(params, autopilot, fish),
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
        self.is_soundtrack_taken = false;
        self.boarding = None;
        self.validation = SceneValidator::for_custom_scene(&params);
        self.state = SceneState::new(params, services.options.autopilot, fish);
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

    /// Describes the scene at sea that is about to load, in place of its file.
    pub fn set_info(&mut self, info: SceneInfo) {
        if let SceneState::LoadingSea(loader) = &mut self.state {
            loader.set_info(info);
        }
    }

    /// Gives the heist that is about to load its deck, in place of its file.
    pub fn set_boarding(&mut self, def: HeistDef, checkpoint: Option<Checkpoint>) {
        self.boarding = Some((def, checkpoint));
    }

    /// Has the chart that is about to load show a patrol's own boat and speakers.
    pub fn set_chart(&mut self, loadout: Loadout, speakers: Vec<String>) {
        if let SceneState::Chart(screen) = &mut self.state {
            screen.loadout = loadout;
            screen.speakers = speakers;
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

    /// The loading scene's soundtrack: once, as soon as it is known.
    pub fn take_soundtrack(&mut self) -> Option<Soundtrack> {
        if self.is_soundtrack_taken {
            return None;
        }
        let soundtrack = self.state.soundtrack();
        self.is_soundtrack_taken = soundtrack.is_some();
        soundtrack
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
        super::portraits::free_for_load(&self.state, &mut ui.portraits, resources);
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
                    for castaway in sea_screen.session.castaways_mut() {
                        let member = castaway.crew_member(self.scene, catalogue);
                        if member.is_some_and(|it| !profile.progress.is_missing(it)) {
                            castaway.omit();
                        }
                    }
                    let player = profile.settings.shown_name();
                    sea_screen.recording = self
                        .recorded_map
                        .take()
                        .and_then(|map| Recording::start(&sea_screen, map, catalogue, player));
                    self.state = SceneState::Sea(Box::new(sea_screen));
                }
            }
            SceneState::LoadingHeist(params, autopilot) => {
                let (def, resumed) = match self.boarding.take() {
                    Some(boarding) => boarding,
                    None => {
                        let def = HeistDef::load(storage, &params.scene.file_stem())?;
                        let is_veteran = profile.progress.has_won(Scene::LAST_MISSION);
                        (
                            if is_veteran {
                                def.after_campaign()
                            } else {
                                def
                            },
                            None,
                        )
                    }
                };
                let mut heist_screen = HeistScreen::new(
                    def,
                    SceneParams::clone(params),
                    *autopilot,
                    storage,
                    profile,
                    resources,
                )?;
                if let Some(checkpoint) = resumed {
                    heist_screen.heist.resume(checkpoint);
                }
                if let SaveState::Floor(_, checkpoint) = autosave.state
                    && !heist_screen.heist.resume(checkpoint)
                {
                    autosave.state = SaveState::Nothing;
                    profile.notify_now(LOST_FLOOR.into());
                }
                self.state = SceneState::Heist(Box::new(heist_screen));
            }
            SceneState::Heist(heist_screen) => heist_screen.load(storage, resources)?,
            SceneState::Chart(screen) => screen.load(content, storage, resources)?,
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
        self.set_info(info);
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
        // The title's pages list every scene, and a patrol's chart every map. Any other's name only
        // it and its sequel.
        let is_named = |scene| {
            here == Scene::Title
                || here == Scene::PATROL && matches!(scene, Scene::Battle(_))
                || scene == here
                || SceneResult::sequel(here) == Some(scene)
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

    /// Saves whatever the scene's last tick has settled. An online match is settled by its host.
    pub fn save_milestone(&self, autosave: &mut Autosave, services: &mut Services) {
        // A patrol saves its own.
        let is_unsaved = self.scene == Scene::Bench || self.scene.is_patrol();
        if autosave.has_result() || is_unsaved || self.online_match().is_some() {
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
            SceneState::LoadingSea(_) | SceneState::LoadingHeist(..) | SceneState::Chart(_) => {}
        }
    }

    /// What the results' page shows, once the scene has played to its very end.
    pub fn result(&self, high_score_rank: Option<usize>) -> Option<SceneResult> {
        let (debrief, rating) = match &self.state {
            SceneState::Sea(screen) => (screen.session.debrief()?.clone(), None),
            SceneState::Heist(screen) => (screen.debrief()?, Some(*screen.heist.rating())),
            SceneState::LoadingSea(_) | SceneState::LoadingHeist(..) | SceneState::Chart(_) => {
                return None;
            }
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
            SceneState::Chart(screen) => screen.is_loading(),
            SceneState::LoadingSea(_) | SceneState::LoadingHeist(..) => true,
        }
    }

    /// The fish, once they are loaded.
    pub fn school(&self) -> Option<&DeferredSchool> {
        match &self.state {
            SceneState::Sea(screen) => Some(&screen.school),
            SceneState::Heist(_) => Some(&self.heist_screen()?.anchorage.school),
            SceneState::LoadingSea(_) | SceneState::LoadingHeist(..) | SceneState::Chart(_) => None,
        }
    }

    /// The fish, even of a heist that is loading its next floor.
    pub fn school_mut(&mut self) -> Option<&mut DeferredSchool> {
        match &mut self.state {
            SceneState::Sea(screen) => Some(&mut screen.school),
            SceneState::Heist(screen) => Some(&mut screen.anchorage.school),
            SceneState::LoadingSea(_) | SceneState::LoadingHeist(..) | SceneState::Chart(_) => None,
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

    /// The heist, once its scene is loaded.
    pub fn heist_screen(&self) -> Option<&HeistScreen> {
        match &self.state {
            SceneState::Heist(heist_screen) if !heist_screen.is_loading() => Some(heist_screen),
            _ => None,
        }
    }
}
