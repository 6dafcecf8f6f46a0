//! The whole game as a front end sees it: events in; frames, sound and a report out.
//!
//! [`Game`] only puts its parts in order. Each part uses only those below it:
//!
//! | Part | Job |
//! |---|---|
//! | [`draw`], [`report`] | Put together a frame, and the report on a run |
//! | [`mouse_use`] | Says what there is for a mouse to do |
//! | [`hints`] | Says which keys work on the screen that is shown, and names them |
//! | [`online`], [`watching`] | Follow a room into each match and out again, with a seat or without |
//! | [`changed_files`] | Takes in files that a front end has put in the data folder |
//! | [`flow`] | Gives each tick to the menus or the scene, and moves between them |
//! | [`leaving`], [`shipyard`] | What leaving a scene loses and leads to, and the shipyard's preview |
//! | [`patrol`] | Carries a patrol from scene to scene |
//! | [`career_watch`] | Shows the player's career each tick that they play |
//! | [`load_failure`] | Decides what follows when a scene won't load |
//! | [`replay_saver`] | Saves the replay of a battle |
//! | [`lessons`], [`perf`] | The morse lesson in hand, and all that depends on frame times |
//! | [`school_scheduler`] | Runs the fish's tick, on a second core if it can |
//! | [`scene_loader`], [`scene_state`], [`scene_seeds`] | Own the scene, and load the next with its seed |
//! | [`autosave`], [`sound_output`] | Saves each result once, and makes each tick's sound |
//! | [`services`], [`input_feed`] | What outlives a scene: the player's files, the mixer, the network, input |

mod autosave;
mod career_watch;
mod changed_files;
mod draw;
mod flow;
mod hints;
mod input_feed;
mod leaving;
mod lessons;
mod load_failure;
mod mouse_use;
mod online;
mod patrol;
mod perf;
mod portraits;
mod replay_saver;
mod report;
mod scene_loader;
mod scene_seeds;
mod scene_state;
mod school_scheduler;
mod services;
mod shipyard;
mod sound_output;
#[cfg(any(test, feature = "bench"))]
pub mod testing;
#[cfg(test)]
mod tests;
mod watching;

pub use mouse_use::MouseUse;

use crate::app::input::keymap::{Device, InputContext};
use crate::app::input::{Event, EventKind};
use crate::app::options::Options;
use crate::app::report::Report;
use crate::app::screens::{Menus, Page, SeaScreen, UnsavedProgress};
use crate::app::second_core::SecondCore;
use crate::app::settings::Settings;
use crate::app::timing::FrameTiming;
use crate::app::ui::Keycaps;
use crate::audio::SoundFrame;
use crate::base::assets::{Diagnostic, Storage};
use crate::base::maths::TICKS_PER_SECOND;
use crate::gpu::frame::{Frame, FrameCost};
use crate::net::transport::Network;
use crate::render::boids::School;
use crate::sim::combat::PLAYER;
use crate::sim::mission::Scene;
pub use changed_files::Destination;
use draw::FrameComposer;
use flow::Flow;
use hints::Hints;
use online::OnlinePlay;
use school_scheduler::SchoolScheduler;
use services::Services;
use sound_output::SoundOutput;

/// A run of the game.
pub struct Game {
    services: Services,
    flow: Flow,
    online: OnlinePlay,
    composer: FrameComposer,
    hints: Hints,
    sound: SoundOutput,
    school: SchoolScheduler,
    /// Ticks so far, leaving out loading. Input scripts count in these.
    tick: u32,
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
        let default_seed = if options.is_repeatable() {
            1
        } else {
            fresh_seed
        };
        let seed = options.seed.unwrap_or(default_seed);
        let mut services = Services::load(options, storage, network, seed)?;
        Ok(Self {
            flow: Flow::new(&mut services, seed)?,
            online: OnlinePlay::new(&mut services),
            composer: FrameComposer::new(&mut services.resources),
            sound: SoundOutput::load(&*services.storage)?,
            hints: Hints::default(),
            school: SchoolScheduler::default(),
            services,
            tick: 0,
        })
    }

    /// Advances a sixtieth of a second, with the player's events in it. Loading takes no game time,
    /// and events during a load count as the next tick's.
    pub fn tick(&mut self, events: &[Event]) -> Result<(), Diagnostic> {
        self.play_or_load(events)?;
        self.hints.update(&mut self.flow, &mut self.services);
        // Last, which gives a second core the longest.
        self.school.end_tick(&mut self.flow.loader);
        Ok(())
    }

    fn play_or_load(&mut self, events: &[Event]) -> Result<(), Diagnostic> {
        let Self { services, flow, .. } = self;
        services.input.events.extend(events);
        self.online.update(flow, services)?;
        self.composer.update(flow);
        if flow.loader.is_loading() {
            return self.load();
        }
        let is_secret = flow.menus.as_ref().is_some_and(Menus::is_typing_password);
        let device = services.input.state.device;
        services.input.join_chord(|| {
            // A keyboard and a gamepad have a control for the chord's action.
            let is_at_the_helm = device == Device::Console
                && flow.menus.is_none()
                && flow.loader.sea_screen().is_some()
                && flow.loader.playback().is_none();
            let bindings = services.profile.settings.bindings();
            bindings.chord_rule(is_at_the_helm, services.comms.key.is_open())
        });
        services.input.add_scripted_events(self.tick, is_secret);
        flow.add_autopilot_events(services);
        services.input.apply_events();
        services.ui.set_mouse(services.input.state.mouse_state);
        services.profile.tick(&*services.storage);
        flow.update(services)?;
        services.apply_settings();
        self.sound.mix(&mut services.mixer);
        services.input.events.clear();
        self.tick = self.tick.saturating_add(1);
        if self.is_over() {
            self.flow.save_replay_if_told(&mut self.services);
            (self.flow.replay_saver).finish("the run ended before it had come", &mut self.services);
        }
        Ok(())
    }

    /// Does a tick's loading: the scene's, unless there are sounds to make first.
    fn load(&mut self) -> Result<(), Diagnostic> {
        let Self { services, flow, .. } = self;
        let is_first_load = self.tick == 0;
        services.input.hold_events_for_load(is_first_load);
        if !self.sound.load_step(&mut flow.loader, services)? {
            flow.load(services, is_first_load)?;
        }
        flow.perf.note_loading(&flow.loader, self.tick);
        if !flow.loader.is_loading() {
            flow.enter_scene(services);
            if is_first_load {
                self.online.start(flow, services);
            }
        }
        Ok(())
    }

    /// Fills a frame, and the buffer of [`STREAM_BYTES`](crate::gpu::frame::STREAM_BYTES) lent with
    /// it. The front end must carry out every frame's uploads.
    pub fn draw(&mut self, frame: &mut Frame, stream: &mut [u32]) {
        self.school.recall(&mut self.flow.loader);
        (self.composer).draw(frame, stream, &mut self.flow, &mut self.services);
        self.lend_school();
    }

    /// Lets a second core start on the fish's next tick.
    pub(crate) fn lend_school(&mut self) {
        // The report of a run that is over must not have fish of a later tick.
        if !self.is_over() {
            self.school.lend(&mut self.flow.loader);
        }
    }

    /// The sound of the last tick. A front end takes it after every one, unless it has muted the game.
    pub fn sound(&mut self) -> &mut SoundFrame {
        &mut self.sound.frame
    }

    /// The report on the run so far, whose last frame cost this much. There is none while loading.
    pub fn report(&self, cost: &FrameCost) -> Option<Report> {
        report::gather(&self.flow, &self.services, self.tick, cost)
    }

    /// Takes the times of the frame that was just drawn. A front end with no clock need not call
    /// it.
    pub fn record_timing(&mut self, timing: &FrameTiming) {
        let Flow { perf, loader, .. } = &mut self.flow;
        perf.record(
            &self.school.complete(timing),
            loader,
            &self.services,
            self.tick,
        );
    }

    /// Has the fish's ticks run on a second core, or with `None` on this one. The pictures are the
    /// same either way. With one, call [`close`](Self::close) before asking for the report or the fish.
    pub fn set_second_core(&mut self, core: Option<SecondCore>) {
        self.school.set_core(core, &mut self.flow.loader);
    }

    /// Says that the coming tick makes up for a late frame, and won't be drawn.
    pub fn mark_catch_up_tick(&mut self) {
        let Flow { perf, loader, .. } = &mut self.flow;
        perf.mark_catch_up_tick(loader.scene, &self.services);
    }

    /// Stops making sound, for a front end that has nowhere to send it. Play is unaffected.
    pub fn mute(&mut self) {
        self.sound.is_muted = true;
    }

    /// Call before the front end is suspended, since it may never resume. Writes the player's
    /// unwritten files, and makes the next tick of play start paused, even if a load comes first.
    pub fn pause(&mut self) {
        self.services.input.events.push(Event {
            moment: 0,
            kind: EventKind::Suspend,
        });
        self.composer.suspend();
        self.close();
    }

    /// Tells the session that the front end has run no tick for a while, as under a closed lid.
    pub fn wake(&mut self, away_ms: u64) {
        let ticks = away_ms.saturating_mul(TICKS_PER_SECOND.into()) / 1000;
        let session = &mut self.services.comms.session;
        session.wake(ticks.try_into().unwrap_or(u32::MAX));
    }

    /// Writes the player's unwritten files. A front end calls it however play ends.
    pub fn close(&mut self) {
        self.school.recall(&mut self.flow.loader);
        self.flow.replay_saver.write_held(&mut self.services);
        self.flow.patrol.keep(&mut self.services);
        self.services.profile.close(&*self.services.storage);
    }

    /// Reads the player's settings, lists and key again. Call [`close`](Self::close) before they change.
    pub fn reload_files(&mut self) {
        if let Err(diagnostic) = changed_files::reload(&mut self.services) {
            self.services.profile.notify_errors(&diagnostic);
        }
    }

    /// Reads the save again, in place of the progress so far. Only the title can take that.
    pub fn reload_progress(&mut self) {
        self.services.profile.load_progress(&*self.services.storage);
    }

    /// Leaves the scene, and any room, without asking.
    pub fn go_to(&mut self, destination: Destination) {
        self.school.recall(&mut self.flow.loader);
        changed_files::go_to(destination, &mut self.flow, &mut self.services);
    }

    /// Whether the game would ask before it let the player quit.
    pub fn has_unsaved_play(&self) -> bool {
        !self.flow.has_ended
            && leaving::unsaved(&self.flow, &self.services) != UnsavedProgress::Nothing
    }

    /// Whether [`go_to`](Self::go_to) would cost the player a sortie or a room.
    pub fn is_busy(&self) -> bool {
        self.has_unsaved_play() || self.is_online()
    }

    pub fn is_idle_at_title(&self) -> bool {
        self.flow.loader.scene == Scene::Title && !self.is_busy()
    }

    /// Shows the player a notice, after any that are waiting.
    pub fn notify(&mut self, notice: &str) {
        self.services.profile.notify(notice.into());
    }

    /// Says which model of console this is, for the names of its controls.
    pub fn set_keycaps(&mut self, keycaps: Keycaps) {
        hints::set_keycaps(keycaps, &mut self.flow, &mut self.services);
    }

    /// What decides which actions of the keymap work just now.
    pub fn input_context(&self) -> InputContext {
        hints::input_context(&self.flow, &self.services)
    }

    pub fn is_loading(&self) -> bool {
        self.flow.loader.is_loading()
    }

    /// Whether the player has quit, or what was asked for is played.
    pub fn is_over(&self) -> bool {
        let is_at_limit = (self.options().tick_limit()).is_some_and(|ticks| self.tick >= ticks);
        self.flow.has_ended && !online::is_awaiting_replay(&self.flow, &self.services)
            || is_at_limit && !self.is_loading()
    }

    /// Why an unattended run could not get into its room, or stay there.
    pub fn failure(&self) -> Option<String> {
        online::failure(&self.services)
    }

    /// Whether a network session is open, so that time can't be made to wait for a slow frame.
    pub fn is_online(&self) -> bool {
        !self.services.comms.session.is_idle()
    }

    /// The link that opens the player's room in a browser, if it has one.
    pub fn room_link(&self) -> Option<String> {
        self.services.comms.session.room_link()
    }

    /// Whether every tick is to have a frame of its own, however long that takes.
    pub fn is_benchmarking(&self) -> bool {
        self.flow.perf.is_benchmarking()
    }

    /// Whether A and B mean confirm and back.
    pub fn is_in_menu(&self) -> bool {
        self.flow.menus.as_ref().is_some_and(|menus| {
            !matches!(menus.page(), Page::Binding(_)) && !menus.is_keying(&self.services.comms)
        })
    }

    /// Whether a text field is open, so that a front end with a keyboard may send letters.
    pub fn is_typing(&self) -> bool {
        self.flow.menus.as_ref().is_some_and(Menus::is_typing)
    }

    pub fn mouse_use(&self) -> MouseUse {
        MouseUse::of(&self.flow)
    }

    /// The ticks played so far, leaving out loading.
    pub fn ticks(&self) -> u32 {
        self.tick
    }

    /// Whether turning the console turns the periscope just now.
    pub fn is_aiming(&self) -> bool {
        self.flow.menus.is_none()
            && (self.sea_screen())
                .is_some_and(|it| it.session.battle.subs[PLAYER].periscope.is_some())
    }

    /// Whether any of the picture is the Salvager's memory.
    pub fn is_showing_memory(&self) -> bool {
        let floor = (self.flow.loader.heist_screen()).and_then(|it| it.heist.floor_state());
        floor.is_some_and(|floor| floor.memory.fade() > 0.0)
    }

    pub fn options(&self) -> &Options {
        &self.services.options
    }

    pub fn settings(&self) -> &Settings {
        &self.services.profile.settings
    }

    /// Changes settings that the front end looks after, and keeps them as the menu would.
    pub(crate) fn change_settings(&mut self, change: impl Fn(&mut Settings)) {
        self.services.profile.change_settings(change);
    }

    /// With `--record`, the input so far as a script.
    pub fn recording(&self) -> Option<&str> {
        self.services.input.recording()
    }

    /// The fish, once they are loaded.
    pub fn school(&self) -> Option<&School> {
        Some(self.flow.loader.school()?.school())
    }

    pub(crate) fn sea_screen(&self) -> Option<&SeaScreen> {
        self.flow.loader.sea_screen()
    }
}
