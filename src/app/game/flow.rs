//! Gives each tick to the menus or the scene, and moves between them.

use std::path::PathBuf;
use std::sync::Arc;

use super::autosave::{Autosave, SaveState};
use super::career_watch::CareerWatch;
use super::lessons::{Lessons, Practice};
use super::patrol::PatrolPlay;
use super::perf::PerfState;
use super::replay_saver::{self, ReplaySaver};
use super::scene_loader::{OnlineSeat, SceneLoader};
use super::scene_seeds::{SceneSeeds, scene_params};
use super::services::Services;
use super::{leaving, load_failure, shipyard};
use crate::app::input::{Buttons, Event, EventKind, Input};
use crate::app::replays::SaveProgress;
use crate::app::screens::{
    GameRequest, MenuContext, Menus, Page, SceneResult, ShipyardPreview, UnsavedProgress,
};
use crate::audio::Sound;
use crate::base::assets::Diagnostic;
use crate::chat::Audience;
use crate::sim::Tune;
use crate::sim::lessons::Exercise;
use crate::sim::mission::Scene;
use crate::sim::sea::MapBundle;

/// The scene, and all that may lie over it.
pub struct Flow {
    pub loader: SceneLoader,
    /// The pages open over the scene. They stop it, unless it is a backdrop and not paused.
    pub menus: Option<Menus>,
    /// Hides the scene while the shipyard is open.
    pub shipyard: Option<ShipyardPreview>,
    pub lessons: Lessons,
    pub patrol: PatrolPlay,
    pub autosave: Autosave,
    pub replay_saver: ReplaySaver,
    pub perf: PerfState,
    pub has_ended: bool,
    /// The pages to open once the scene has loaded.
    pages_after_load: Vec<Page>,
    seeds: SceneSeeds,
    career_watch: CareerWatch,
}

impl Flow {
    /// Starts to load the scene that the options name.
    pub fn new(services: &mut Services, seed: u64) -> Result<Self, Diagnostic> {
        let path = services.options.replay.clone();
        let open = |path| services.replays.open(&*services.storage, path);
        let replay = path.map(open).transpose()?;
        let options = &services.options;
        let (scene, pages_after_load) = match options.scene {
            // Online, `--scene` is only a vote.
            _ if options.net_target.is_some() => (Scene::Title, Page::ONLINE.into()),
            _ if replay.is_some() => (Scene::Bundled, Vec::new()),
            Scene::Title => (Scene::Title, vec![Page::Title]),
            scene => (scene, Vec::new()),
        };
        let mut perf = PerfState::new(options);
        let fish = perf.begin_scene(scene, services);
        let params = scene_params(scene, None, seed, &services.profile);
        let mut loader = SceneLoader::new(params, options.autopilot, fish);
        if let Some((replay, bundle)) = replay {
            loader.set_replay(replay, bundle);
        }
        let mut seeds = SceneSeeds::after_first(scene, seed);
        Ok(Self {
            loader,
            menus: None,
            shipyard: None,
            lessons: Lessons::default(),
            patrol: PatrolPlay::new(&mut seeds, services),
            autosave: Autosave::default(),
            replay_saver: ReplaySaver::default(),
            perf,
            has_ended: false,
            pages_after_load,
            seeds,
            career_watch: CareerWatch::begin(scene, services),
        })
    }

    /// Does a tick's loading.
    pub fn load(&mut self, services: &mut Services, is_first_load: bool) -> Result<(), Diagnostic> {
        // The bench's probes come first, once there is a loading screen to hide them.
        if self.loader.art.is_some() && self.perf.probes.tick(&mut services.resources) {
            return Ok(());
        }
        if (self.patrol).load(&mut self.loader, &mut self.seeds, services)? {
            return Ok(());
        }
        if let Err(error) = self.loader.load(&mut self.autosave, services)
            && let Some(page) = load_failure::report(error, &self.loader, services, is_first_load)?
        {
            self.change_scene(Scene::Title, vec![Page::Title, page], services);
        }
        self.hold_notices_in_play(services);
        Ok(())
    }

    /// With `--save-replay`, saves as much as has been played of a battle that is about to be left.
    pub fn save_replay_if_told(&mut self, services: &mut Services) {
        if services.options.save_replay {
            replay_saver::save_local(&mut self.loader, services);
        }
    }

    /// Opens whatever lies over a scene that has just loaded.
    pub fn enter_scene(&mut self, services: &mut Services) {
        let pages = std::mem::take(&mut self.pages_after_load);
        if !pages.is_empty() {
            self.open_menus(&pages, None, services);
            services.mixer.set_music(Some(Tune::Menu));
        }
        if self.loader.scene == Scene::PATROL {
            let result = self.patrol.result();
            let ends_run = result.is_some() && services.options.stops_at_outcome();
            services
                .mixer
                .set_music(result.is_none().then_some(Tune::Chart));
            self.open_menus(&[Page::Patrol], result, services);
            if ends_run {
                self.end_on_open_page();
            }
        }
        if self.loader.scene == Scene::MorseSchool {
            self.lessons.open(self.seeds.peek(), services);
        }
        self.hold_notices_in_play(services);
    }

    /// Lets a lesson's autopilot press its buttons, in an exercise, at its grade or at a promotion.
    pub fn add_autopilot_events(&mut self, services: &mut Services) {
        let page = self.menus.as_ref().map(Menus::page);
        let events = &mut services.input.events;
        match (&mut self.lessons.screen, page) {
            (Some(screen), None | Some(Page::Grade)) => screen.add_autopilot_events(events),
            (Some(_), Some(Page::Promotion(_))) if services.options.autopilot => {
                let tap = [EventKind::Press(Buttons::A), EventKind::Release(Buttons::A)];
                events.extend(tap.map(|kind| Event { moment: 0, kind }));
            }
            _ => {}
        }
    }

    /// Plays a tick, once its events have been applied to the controls.
    pub fn update(&mut self, services: &mut Services) -> Result<(), Diagnostic> {
        self.perf.apply_lod(&mut self.loader, services);
        let input = &mut services.input;
        if input.state.is_suspended {
            services.comms.key.interrupt(&mut services.mixer);
            // The lobby's morse key must not see the rest of this tick's presses.
            input.events.clear();
        }
        let wants_pause = input.state.is_suspended || input.state.pressed.contains(Buttons::START);
        if input.state.wants_to_quit {
            self.ask_to_quit(services);
        } else if wants_pause && self.menus.is_none() {
            self.pause(services);
        } else {
            self.update_scene(services);
            self.update_overlay(services);
            shipyard::update(self, services)?;
        }
        super::portraits::paint_for_menus(self.menus.as_ref(), services)?;
        self.hold_notices_in_play(services);
        Ok(())
    }

    fn update_scene(&mut self, services: &mut Services) {
        let skip_buttons = (self.loader.state.skip_buttons()).filter(|_| self.menus.is_none());
        let is_running = self.menus.as_ref().is_none_or(|menus| {
            self.loader.scene.is_backdrop() && !menus.is_pause() && self.shipyard.is_none()
        });
        self.loader.state.update(is_running, services);
        self.career_watch.update(&self.loader, is_running, services);
        if is_running && self.patrol.patrol.is_some() {
            (self.patrol).watch(&self.loader, &mut self.autosave, services);
        }
        self.loader.save_milestone(&mut self.autosave, services);
        if let Some(buttons) = skip_buttons {
            // Otherwise the press that skipped would still be down in play, and fire.
            let input = &mut services.input.state;
            input.consume(buttons & input.pressed);
        }
        (self.perf).note_movement(is_running || self.loader.seat.is_some());
    }

    /// Gives the tick to the menus or the lesson, or opens the page that ends the scene.
    fn update_overlay(&mut self, services: &mut Services) {
        let stops_at_outcome = services.options.stops_at_outcome();
        if let Some(menus) = &self.menus {
            let piloted = (services.options.autopilot)
                .then(|| (self.patrol).autopilot_request(self.loader.scene, menus.page()));
            let tick = |menus: &mut Option<Menus>, input: &Input, context: &mut MenuContext| {
                menus.as_mut()?.tick(input, context)
            };
            if let Some(request) = self.with_menu_context(services, tick).or(piloted.flatten()) {
                self.handle_request(request, services);
            }
        } else if let Some(playback) = self.loader.playback() {
            self.has_ended |= playback.is_over() && stops_at_outcome;
            let goes_back = services.input.state.pressed.contains(Buttons::B);
            // A watcher who left by mistake would lose their place in line.
            if goes_back && self.loader.stream.is_some() {
                self.pause(services);
            } else if goes_back {
                services.mixer.play(Sound::Back);
                self.handle_request(GameRequest::Leave, services);
            }
        } else if self.loader.scene == Scene::MorseSchool {
            if self.lessons.update(&mut self.autosave, services) {
                self.open_menus(&[Page::Grade], None, services);
                if self.lessons.has_graduated() && stops_at_outcome {
                    self.end_on_open_page();
                }
            }
        } else if self.loader.scene == Scene::Bench {
            if self.perf.finish_bench(&self.loader, services) {
                self.open_ending(Page::Bench, None, services);
                self.has_ended |= stops_at_outcome;
            }
        } else if let Some(mut result) = self.loader.result(self.autosave.high_score_rank()) {
            self.patrol.add_news(&mut result);
            self.save_replay_if_told(services);
            self.open_ending(Page::Results, Some(result), services);
            if stops_at_outcome && !self.loader.scene.is_patrol() {
                self.end_on_open_page();
            }
        }
    }

    /// Notices wait for a menu, or for a heist's cutscene, where the player's palettes are first
    /// seen.
    fn hold_notices_in_play(&self, services: &mut Services) {
        let is_watching = (self.loader.heist_screen()).is_some_and(|it| it.heist.lines().is_some());
        (services.profile).hold_notices(self.menus.is_none() && !is_watching);
    }

    fn pause(&mut self, services: &mut Services) {
        services.mixer.stop_loops();
        services.comms.key.release(&mut services.mixer);
        services.mixer.play(Sound::Select);
        self.open_pause(&[Page::Pause(self.loader.scene)], services);
    }

    /// Writes what has waited for a break in play, and opens the pause menu's pages.
    fn open_pause(&mut self, pages: &[Page], services: &mut Services) {
        self.patrol.keep(services);
        if services.profile.career.is_unsaved {
            services.profile.save(&*services.storage);
        }
        self.open_menus(pages, None, services);
    }

    /// Ends the run if that loses nothing, or if the player has been asked already.
    fn ask_to_quit(&mut self, services: &mut Services) {
        let scene = self.loader.scene;
        let question = Page::ConfirmAbandon(scene, GameRequest::Quit);
        let is_asking = self.menus.as_ref().map(Menus::page) == Some(question);
        let unsaved = leaving::unsaved(self, services);
        // An unattended run goes on until its replay has come.
        let will_wait = unsaved == UnsavedProgress::Replay && services.options.stops_at_outcome();
        if is_asking || will_wait || unsaved == UnsavedProgress::Nothing {
            self.has_ended = true;
        } else if self.menus.as_ref().is_some_and(Menus::is_online) {
            // A player who stays must find the room's pages as they were.
            self.with_menu_context(services, |menus, _, context| {
                menus
                    .iter_mut()
                    .for_each(|it| it.open_page(question, context));
            });
        } else {
            services.mixer.stop_loops();
            self.open_pause(&[Page::Pause(scene), question], services);
        }
    }

    /// Ends the run, with all of the open page shown for the last frame.
    pub fn end_on_open_page(&mut self) {
        self.has_ended = true;
        self.menus.iter_mut().for_each(Menus::finish_animations);
    }

    fn handle_request(&mut self, request: GameRequest, services: &mut Services) {
        match request {
            GameRequest::Quit => self.has_ended = true,
            GameRequest::Resume => self.close_menus(services),
            GameRequest::Play(scene) => {
                self.autosave.give_up_heist(services);
                self.change_scene(scene, Vec::new(), services);
            }
            GameRequest::ContinueHeist(scene, checkpoint) => {
                self.change_scene(scene, Vec::new(), services);
                self.loader.resume(checkpoint, &mut self.autosave);
            }
            GameRequest::PlayEndless(seed) => {
                self.seeds = SceneSeeds::starting_at(seed.into());
                self.change_scene(Scene::ENDLESS, Vec::new(), services);
            }
            GameRequest::NewPatrol(seed) => {
                self.patrol.ask_for_new(seed, &mut self.seeds, services);
                self.change_scene(Scene::PATROL, Vec::new(), services);
            }
            GameRequest::ContinuePatrol(key) => {
                self.patrol.ask_for(key);
                self.change_scene(Scene::PATROL, Vec::new(), services);
            }
            GameRequest::Patrol(choice) => match self.patrol.choose(choice, services) {
                Some(scene) => self.change_scene(scene, Vec::new(), services),
                None => self.open_menus(&[Page::Patrol], None, services),
            },
            GameRequest::StartExercise(exercise) => self.start_exercise(exercise, services),
            GameRequest::StartSpeedRun(skill) => {
                self.start_practice(Practice::Speed(skill), services)
            }
            GameRequest::WatchReplay(index) => {
                let path = services.replays.listed()[index].path.clone();
                self.watch_replay(path, services);
            }
            GameRequest::SaveReplay => self.replay_saver.save(&mut self.loader, services),
            GameRequest::Leave => {
                let mut pages = vec![Page::Title];
                pages.extend(leaving::page_to_return_to(self, services));
                self.change_scene(Scene::Title, pages, services);
            }
        }
    }

    /// Starts to load a replay, or says why it can't.
    pub fn watch_replay(&mut self, path: PathBuf, services: &mut Services) {
        match services.replays.open(&*services.storage, path) {
            Ok((replay, bundle)) => {
                self.change_scene(Scene::Bundled, Vec::new(), services);
                self.loader.set_replay(replay, bundle);
            }
            Err(error) => {
                let notice = services.profile.describe_error(&error);
                services.profile.notify_now(notice);
            }
        }
    }

    pub fn start_exercise(&mut self, exercise: Exercise, services: &mut Services) {
        self.start_practice(Practice::Exercise(exercise), services);
    }

    /// Starts on something in the morse school, after loading its scene if need be.
    fn start_practice(&mut self, practice: Practice, services: &mut Services) {
        self.lessons.start(practice, services);
        if self.lessons.screen.is_some() {
            self.autosave.state = SaveState::Nothing;
            self.career_watch = CareerWatch::begin(Scene::MorseSchool, services);
            services.comms.reset(&mut services.mixer);
            self.close_menus(services);
        } else {
            self.change_scene(Scene::MorseSchool, Vec::new(), services);
        }
    }

    /// Leaves any room, and starts to load a scene with `pages` over it.
    pub fn change_scene(&mut self, scene: Scene, pages: Vec<Page>, services: &mut Services) {
        services.comms.session.leave();
        self.load_scene(scene, None, pages, services);
    }

    /// Starts to load a scene, which is an online match if the player has a seat in one.
    pub fn load_scene(
        &mut self,
        scene: Scene,
        seat: Option<OnlineSeat>,
        pages: Vec<Page>,
        services: &mut Services,
    ) {
        self.save_replay_if_told(services);
        services.replays.progress = SaveProgress::NotAsked;
        services.stop_scene_sounds();
        services.comms.key.audience = Audience::Team;
        self.close_menus(services);
        self.shipyard = None;
        self.lessons.screen = None;
        self.autosave.state = SaveState::Nothing;
        self.career_watch = CareerWatch::begin(scene, services);
        self.pages_after_load = pages;
        let mut params = scene_params(scene, seat, self.seeds.take(scene), &services.profile);
        self.patrol.begin_scene(&mut params, services);
        let fish = self.perf.begin_scene(scene, services);
        self.loader.change(params, fish, services);
    }

    /// Starts to load a battle on a bundle's map.
    pub fn load_bundle(
        &mut self,
        bundle: Arc<MapBundle>,
        seat: Option<OnlineSeat>,
        services: &mut Services,
    ) {
        self.load_scene(Scene::Bundled, seat, Vec::new(), services);
        self.loader.set_bundle(bundle);
    }

    pub fn open_menus(
        &mut self,
        pages: &[Page],
        result: Option<SceneResult>,
        services: &mut Services,
    ) {
        if let Some(screen) = self.loader.sea_screen() {
            screen.list_captains(&mut services.comms);
        }
        self.with_menu_context(services, |menus, _, context| {
            *menus = Some(Menus::open(pages, result, context));
        });
    }

    /// Silences a scene that has ended, and opens the page that sums it up.
    fn open_ending(&mut self, page: Page, result: Option<SceneResult>, services: &mut Services) {
        services.stop_scene_sounds();
        services.mixer.set_music(None);
        self.open_menus(&[page], result, services);
    }

    pub fn lay_out_menus(&mut self, services: &mut Services) {
        self.with_menu_context(services, |menus, _, context| {
            menus.iter_mut().for_each(|menus| menus.lay_out(context));
        });
    }

    /// Also consumes the input: the press that closed the menus must not go on to fire a torpedo.
    fn close_menus(&mut self, services: &mut Services) {
        self.menus = None;
        services.input.state.consume_all();
    }

    /// Runs `work` with everything that the menus read and change.
    fn with_menu_context<T>(
        &mut self,
        services: &mut Services,
        work: impl FnOnce(&mut Option<Menus>, &Input, &mut MenuContext) -> T,
    ) -> T {
        let mut context = MenuContext {
            unsaved: leaving::unsaved(self, services),
            profile: &mut services.profile,
            content: &services.content,
            storage: &*services.storage,
            ui: &services.ui,
            mixer: &mut services.mixer,
            comms: &mut services.comms,
            run: (self.lessons.screen.as_ref()).and_then(|screen| screen.exercise_run()),
            speed_run: (self.lessons.screen.as_ref()).and_then(|screen| screen.speed_run()),
            patrol: self.patrol.patrol.as_ref(),
            online_match: self.loader.online_match(),
            bench_result: self.perf.bench_result.as_ref(),
            replays: &mut services.replays,
            is_replay: self.loader.replay_info.is_some(),
            events: &services.input.events,
        };
        work(&mut self.menus, &services.input.state, &mut context)
    }
}
