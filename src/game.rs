//! The whole game, as a shell sees it: events in; frames, samples and a report out.

use crate::audio::SAMPLES_PER_TICK;
use crate::audio::{Clips, Mixer};
use crate::content::{Mistake, Storage, optional_text, player_text};
use crate::fleet::{Catalogue, Outfit};
use crate::gfx::frame::{Cost, Frame};
use crate::gfx::{Canvas, Stock};
use crate::gfx::{TOP_SIZE, frame::Target, screen_to_clip};
use crate::input::{Buttons, Event, Input, Recorder, Script};
use crate::mission::{Orders, Scene};
use crate::options::Options;
use crate::report::Report;
use crate::school::School;
use crate::screens::{Loading, Voyage};
use crate::settings::{self, Settings};
use crate::ui::hud;
use crate::ui::{Keycaps, Kit};

/// More events than this in one tick would make its list grow.
const EVENTS_PER_TICK: usize = 64;

enum Screen {
    Loading(Box<Loading>),
    Voyage(Box<Voyage>),
}

/// A run of the game.
pub struct Game {
    options: Options,
    catalogue: Catalogue,
    mixer: Mixer,
    settings: Settings,
    storage: Box<dyn Storage>,
    stock: Stock,
    kit: Kit,
    screen: Screen,
    script: Script,
    recorder: Option<Recorder>,
    events: Vec<Event>,
    input: Input,
    /// The ticks since loading ended, paused or not: the time of input scripts.
    tick: u32,
    has_quit: bool,
    samples: Box<[[i16; 2]; SAMPLES_PER_TICK]>,
}

impl Game {
    /// Reads the player's files and starts to load. `fresh_seed` serves a run that has no `--seed`
    /// and is not one to be repeated.
    pub fn new(
        options: Options,
        storage: Box<dyn Storage>,
        fresh_seed: u64,
    ) -> Result<Self, Mistake> {
        let mut settings = Settings::default();
        if let Some(folder) = &options.data
            && let Some(file) = optional_text(&*storage, &folder.join(settings::FILE_NAME))?
        {
            settings = Settings::parse(&file)?;
        }
        for (key, value) in &options.set {
            settings.set(key, value).map_err(Mistake::new)?;
        }
        let script = options
            .input
            .as_ref()
            .map(|path| Script::parse(&player_text(&*storage, path)?));
        let seed = options.seed.unwrap_or(if options.is_repeatable() {
            1
        } else {
            fresh_seed
        });
        let mut stock = Stock::default();
        Ok(Self {
            kit: Kit::load(&*storage, &mut stock)?,
            screen: Screen::Loading(Box::new(Loading::new(
                Orders {
                    scene: options.scene.unwrap_or(Scene::Reef),
                    seed,
                    difficulty: settings.difficulty,
                    outfit: Outfit::default(),
                },
                options.autopilot,
                settings.fish,
            ))),
            script: script.transpose()?.unwrap_or_default(),
            recorder: options
                .record
                .as_ref()
                .map(|_| Recorder::new(&format!("recorded with --seed {seed}"))),
            events: Vec::with_capacity(EVENTS_PER_TICK),
            input: Input::default(),
            tick: 0,
            has_quit: false,
            samples: Box::new([[0; 2]; SAMPLES_PER_TICK]),
            options,
            catalogue: Catalogue::load(&*storage)?,
            mixer: Mixer::new(Clips::load(&*storage)?),
            settings,
            storage,
            stock,
        })
    }

    /// Moves on by a sixtieth of a second, with what the player did in it. Loading takes no time on
    /// the clock of play, and what is done meanwhile counts as done in the first tick.
    pub fn tick(&mut self, events: &[Event]) -> Result<(), Mistake> {
        self.events.extend(events);
        let voyage = match &mut self.screen {
            Screen::Voyage(voyage) => voyage,
            Screen::Loading(loading) => {
                if let Some(voyage) =
                    loading.tick(&*self.storage, &self.kit, &self.catalogue, &mut self.stock)?
                {
                    self.screen = Screen::Voyage(Box::new(voyage));
                }
                self.events.iter_mut().for_each(|event| event.moment = 0);
                return Ok(());
            }
        };
        self.events.extend(self.script.due(self.tick));
        self.events.sort_by_key(|event| event.moment);
        if let Some(recorder) = &mut self.recorder {
            self.events
                .iter()
                .for_each(|&event| recorder.note(self.tick, event));
        }
        self.input.tick(&self.events);
        self.has_quit |= self.input.pressed.contains(Buttons::START);
        voyage.tick(&self.input, &self.events, &self.settings, &mut self.mixer);
        self.mixer.mix(&mut self.samples);
        self.events.clear();
        self.tick = self.tick.saturating_add(1);
        Ok(())
    }

    /// Fills a frame, and the buffer of [`STREAM_BYTES`](crate::gfx::frame::STREAM_BYTES) lent with it.
    /// The shell must carry out every frame's uploads.
    pub fn draw(&mut self, frame: &mut Frame, stream: &mut [u32]) {
        let canvas = &mut Canvas::new(frame, stream);
        match &mut self.screen {
            Screen::Loading(loading) => {
                let top = self
                    .kit
                    .layer(canvas, |sheet| hud::loading(sheet, loading.share()));
                canvas.pass(Target::Left, &[&screen_to_clip(TOP_SIZE)], top);
                self.kit.show_below(canvas, hud::blank_below);
            }
            Screen::Voyage(voyage) => {
                let slider = self.settings.slider.unwrap_or(self.input.slider);
                voyage.draw_top(canvas, &self.kit, &self.settings, slider, true, |_| {});
                voyage.draw_bottom(canvas, &self.kit);
            }
        }
        self.stock.deliver(frame);
    }

    /// The sound of the last tick, left and right.
    pub fn samples(&self) -> &[[i16; 2]; SAMPLES_PER_TICK] {
        &self.samples
    }

    /// Whether play has yet to start.
    pub fn is_loading(&self) -> bool {
        matches!(self.screen, Screen::Loading(_))
    }

    /// Whether the player has quit, or the ticks that were asked for are played.
    pub fn is_over(&self) -> bool {
        self.has_quit
            || !self.is_loading() && self.options.ticks.is_some_and(|ticks| self.tick >= ticks)
    }

    /// What the run was started with.
    pub fn options(&self) -> &Options {
        &self.options
    }

    /// The settings in force.
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// Names the controls after the device in the player's hands.
    pub fn set_keycaps(&mut self, keycaps: Keycaps) {
        self.kit.keycaps = keycaps;
    }

    /// With `--record`, the input so far as a script.
    pub fn recording(&self) -> Option<&str> {
        self.recorder.as_ref().map(Recorder::text)
    }

    /// The fish, once they are loaded.
    pub fn school(&self) -> Option<&School> {
        self.voyage().map(|voyage| &voyage.school)
    }

    /// The report on the run so far, whose last frame cost this much. There is none while loading.
    pub fn report(&self, cost: &Cost) -> Option<Report> {
        self.voyage()
            .map(|voyage| Report::new(self.tick, voyage, cost))
    }

    pub(crate) fn voyage(&self) -> Option<&Voyage> {
        match &self.screen {
            Screen::Voyage(voyage) => Some(voyage),
            Screen::Loading(_) => None,
        }
    }
}

#[cfg(test)]
mod tests;
