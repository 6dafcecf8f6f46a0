//! The whole game as a front end sees it: events in; frames, samples and a report out.

mod autosave;
mod draw;
mod flow;
mod lessons;
mod online;
mod perf;
mod report;
mod scene_loader;

#[cfg(test)]
use crate::app::input::Buttons;
use crate::app::input::{Event, EventKind, Input, InputRecorder, InputScript};
use crate::app::options::Options;
use crate::app::profile::Profile;
use crate::app::screens::{
    Comms, ConnectRequest, ContentIndex, LessonScreen, Menus, Page, SeaScreen, ShipyardPreview,
};
use crate::app::settings::{MAX_VOLUME, Settings};
use crate::app::ui::{Keycaps, UiResources};
use crate::audio::{ClipSynthesizer, Clips, Mixer, SAMPLES_PER_TICK};
use crate::base::assets::{Diagnostic, Storage};
use crate::net::NetSession;
use crate::net::transport::Network;
use crate::render::GpuResources;
use crate::render::boids::School;
use crate::render::dissolve::DissolveTransition;
use crate::sim::Tune;
use crate::sim::bots::Skill;
use crate::sim::combat::PLAYER;
use crate::sim::match_rules::MatchResults;
use crate::sim::mission::{Scene, SceneParams};
use perf::PerfState;
use scene_loader::SceneLoader;

/// The event list's capacity, so that a steady tick does not allocate.
const EVENTS_PER_TICK: usize = 64;

/// A run of the game.
pub struct Game {
    options: Options,
    storage: Box<dyn Storage>,
    profile: Profile,
    content: ContentIndex,
    mixer: Mixer,
    /// Makes the mixer's clips, as the first step of loading. None once they are made.
    synthesizer: Option<ClipSynthesizer>,
    resources: GpuResources,
    ui: UiResources,
    comms: Comms,
    loader: SceneLoader,
    transition: DissolveTransition,
    perf: PerfState,
    /// The pages open over the scene. They stop it, unless it is a backdrop and not paused.
    menus: Option<Menus>,
    /// Hides the scene while the shipyard is open.
    shipyard: Option<ShipyardPreview>,
    /// The morse lesson, while that is the scene.
    lesson: Option<LessonScreen>,
    /// The first scene's seed. Each later scene takes the next one.
    seed: u64,
    scenes_started: u64,
    script: InputScript,
    recorder: Option<InputRecorder>,
    events: Vec<Event>,
    input: Input,
    /// Ticks so far, leaving out loading. Input scripts count in these.
    tick: u32,
    has_ended: bool,
    /// The last online match that was saved, so that rejoining its replay pays nothing twice.
    last_match: Option<MatchResults>,
    /// Whether `--find` is still looking for a room.
    joins_first_room: bool,
    samples: Box<[[i16; 2]; SAMPLES_PER_TICK]>,
    is_muted: bool,
}

impl Game {
    /// Reads the player's files and starts to load. `fresh_seed` serves a run that has no `--seed`
    /// and is not one to be repeated.
    pub fn new(
        options: Options,
        storage: Box<dyn Storage>,
        network: Box<dyn Network>,
        fresh_seed: u64,
    ) -> Result<Self, Diagnostic> {
        options.validate()?;
        let mut profile = Profile::open(&*storage, &options)?;
        let script = options
            .input
            .as_ref()
            .map(|path| InputScript::read(&*storage, path));
        let seed = options.seed.unwrap_or(if options.is_repeatable() {
            1
        } else {
            fresh_seed
        });
        let mut resources = GpuResources::default();
        let content = ContentIndex::load(&*storage)?;
        let session = NetSession::new(network, content.catalogue.clone());
        // Online, `--scene` is only a vote.
        let scene = options
            .net_target
            .as_ref()
            .map_or(options.scene, |_| Scene::Title);
        let params = SceneParams {
            mode: profile.settings.mode,
            scene,
            online_seat: None,
            seed,
            difficulty: profile.settings.difficulty,
            loadout: profile.progress.outfit.clone(),
        };
        let mut perf = PerfState::new(&options);
        let fish = perf.school_size(&options, &profile.settings, scene);
        let mut game = Self {
            ui: UiResources::load(&*storage, &mut resources)?,
            transition: DissolveTransition::new(&mut resources),
            loader: SceneLoader::new(params, options.autopilot, fish),
            perf,
            comms: Comms::load(&*storage, &mut profile, session)?,
            menus: None,
            shipyard: None,
            lesson: None,
            seed,
            scenes_started: (scene != Scene::Title).into(),
            script: script.transpose()?.unwrap_or_default(),
            recorder: options
                .record
                .as_ref()
                .map(|_| InputRecorder::new(&format!("recorded with --seed {seed}"))),
            events: Vec::with_capacity(EVENTS_PER_TICK),
            input: Input::default(),
            tick: 0,
            has_ended: false,
            samples: Box::new([[0; 2]; SAMPLES_PER_TICK]),
            is_muted: false,
            options,
            content,
            last_match: None,
            joins_first_room: false,
            mixer: Mixer::new(Clips::default()),
            synthesizer: Some(ClipSynthesizer::load(&*storage)?),
            profile,
            storage,
            resources,
        };
        game.apply_settings();
        if let Some(connect_request) = ConnectRequest::from_options(&game.options) {
            game.comms.connect_requests.push(connect_request);
            game.loader.pages = Page::ONLINE.into();
        }
        Ok(game)
    }

    /// Advances a sixtieth of a second, with the player's events in it. Loading takes no game time,
    /// and events during a load count as the next tick's.
    pub fn tick(&mut self, events: &[Event]) -> Result<(), Diagnostic> {
        self.events.extend(events);
        self.update_session()?;
        self.transition.tick(self.is_loading());
        if self.is_loading() {
            return self.load();
        }
        self.events.extend(self.script.due(self.tick));
        self.events.sort_by_key(|event| event.moment);
        if let Some(recorder) = &mut self.recorder {
            self.events
                .iter()
                .for_each(|&event| recorder.record(self.tick, event));
        }
        self.run_lesson_autopilot();
        self.input.tick(&self.events);
        self.profile.tick(&*self.storage);
        self.apply_lod();
        self.play()?;
        self.update_notices();
        self.apply_settings();
        if !self.is_muted {
            self.mixer.mix(&mut self.samples);
        }
        self.events.clear();
        self.tick = self.tick.saturating_add(1);
        Ok(())
    }

    fn load(&mut self) -> Result<(), Diagnostic> {
        if self.tick > 0 {
            // These were meant for the menu that has just closed.
            self.events
                .retain(|event| !matches!(event.kind, EventKind::Press(_) | EventKind::Touch(_)));
        }
        self.events.iter_mut().for_each(|event| event.moment = 0);
        if let Some(synthesizer) = &mut self.synthesizer {
            if let Some(clips) = synthesizer.tick() {
                (self.mixer, self.synthesizer) = (Mixer::new(clips), None);
                self.apply_settings();
            }
            self.note_loading();
            return Ok(());
        }
        let loaded = self.loader.load(
            &*self.storage,
            &self.ui,
            &mut self.content,
            &mut self.profile,
            &mut self.resources,
        );
        loaded.or_else(|diagnostic| self.recover_from_load_error(diagnostic))?;
        self.note_loading();
        if !self.is_loading() && self.tick == 0 {
            self.go_online();
        }
        if !self.is_loading() && !self.loader.pages.is_empty() {
            let pages = std::mem::take(&mut self.loader.pages);
            self.open_menus(&pages, None);
            self.mixer.set_music(Some(Tune::Menu));
        }
        if !self.is_loading() && self.loader.scene == Scene::MorseSchool {
            self.open_lesson();
        }
        self.update_notices();
        self.samples.fill([0; 2]);
        Ok(())
    }

    /// Notices wait for a menu, or for a heist's cutscene, where the player's palettes are first
    /// seen.
    fn update_notices(&mut self) {
        let is_watching = (self.loader.heist_screen()).is_some_and(|it| it.heist.lines().is_some());
        (self.profile).hold_notices(self.menus.is_none() && !is_watching);
    }

    fn apply_settings(&mut self) {
        let settings = &self.profile.settings;
        let [sound, music] =
            [settings.sound, settings.music].map(|level| f32::from(level) / f32::from(MAX_VOLUME));
        self.mixer.set_volumes(sound, music);
        self.ui.bindings = settings.bindings;
        let skill = Skill::at_difficulty(settings.difficulty);
        self.comms.session.set_identity(settings.name, skill);
    }

    /// The sound of the last tick, left and right.
    pub fn samples(&self) -> &[[i16; 2]; SAMPLES_PER_TICK] {
        &self.samples
    }

    /// Stops mixing sound, for a front end that has nowhere to send it. Play is unaffected.
    pub fn mute(&mut self) {
        self.is_muted = true;
        self.samples.fill([0; 2]);
    }

    pub fn is_loading(&self) -> bool {
        self.sea_screen().is_none() && self.loader.heist_screen().is_none()
    }

    /// Whether A and B mean confirm and back, so that a front end may map its usual keys to them.
    pub fn is_in_menu(&self) -> bool {
        self.menus.as_ref().is_some_and(|menus| {
            !matches!(menus.page(), Page::Binding(_)) && !menus.is_keying(&self.comms)
        })
    }

    /// Whether a text field is open, so that a front end with a keyboard may send letters.
    pub fn is_typing(&self) -> bool {
        self.menus.as_ref().is_some_and(Menus::is_typing)
    }

    /// Whether turning the console turns the periscope just now.
    pub fn is_aiming(&self) -> bool {
        self.menus.is_none()
            && self
                .sea_screen()
                .is_some_and(|it| it.session.battle.subs[PLAYER].periscope.is_some())
    }

    /// Whether any of the picture is the Salvager's memory.
    pub fn is_showing_memory(&self) -> bool {
        let floor_state = self
            .loader
            .heist_screen()
            .and_then(|aboard| aboard.heist.floor_state());
        floor_state.is_some_and(|floor_state| floor_state.memory.fade() > 0.0)
    }

    /// Whether the player has quit, or what was asked for is played.
    pub fn is_over(&self) -> bool {
        self.has_ended
            || !self.is_loading()
                && self
                    .options
                    .tick_limit()
                    .is_some_and(|ticks| self.tick >= ticks)
    }

    /// Call before the front end is suspended, since it may never resume. Writes the player's
    /// unwritten files, and makes the next tick of play start paused, even if a load comes first.
    pub fn pause(&mut self) {
        self.events.push(Event {
            moment: 0,
            kind: EventKind::Suspend,
        });
        self.close();
    }

    /// Shows the player a notice, after any that are waiting.
    pub fn notify(&mut self, notice: &str) {
        self.profile.notify(notice.into());
    }

    /// Writes the player's unwritten files. A front end calls it however play ends.
    pub fn close(&mut self) {
        self.profile.close(&*self.storage);
    }

    pub fn options(&self) -> &Options {
        &self.options
    }

    pub fn settings(&self) -> &Settings {
        &self.profile.settings
    }

    /// Names the controls after the device in the player's hands.
    pub fn set_keycaps(&mut self, keycaps: Keycaps) {
        if std::mem::replace(&mut self.ui.keycaps, keycaps) != keycaps {
            self.with_menu_context(|menus, _, desk| {
                menus.iter_mut().for_each(|menus| menus.lay_out(desk))
            });
        }
    }

    /// With `--record`, the input so far as a script.
    pub fn recording(&self) -> Option<&str> {
        self.recorder.as_ref().map(InputRecorder::text)
    }

    /// The fish, once they are loaded.
    pub fn school(&self) -> Option<&School> {
        let outside = self
            .loader
            .heist_screen()
            .map(|aboard| aboard.anchorage.school());
        self.sea_screen()
            .map(|sea_screen| &sea_screen.school)
            .or(outside)
    }

    pub(crate) fn sea_screen(&self) -> Option<&SeaScreen> {
        self.loader.sea_screen()
    }
}

#[cfg(test)]
mod autosave_tests;
#[cfg(test)]
mod away_tests;
#[cfg(test)]
mod custom_tests;
#[cfg(test)]
mod lesson_tests;
#[cfg(test)]
mod menu_tests;
#[cfg(test)]
mod perf_tests;
#[cfg(test)]
mod probe;
#[cfg(test)]
mod room_tests;
#[cfg(test)]
mod skip_tests;
#[cfg(test)]
mod tests;
