//! What is done with the times that a shell measures: the governor, the overlay, the bench and the report.

use super::Game;
use super::stage::Act;
use crate::bench::{Findings, Flight, ROUTE_TICKS};
use crate::gfx::Detail;
use crate::gfx::aboard::Berth;
use crate::gfx::splotch::DISSOLVE_TICKS;
use crate::governor::Governor;
use crate::maths::Limit;
use crate::mission::Scene;
use crate::options::Options;
use crate::school::{DEFAULT_FISH, MAX_FISH};
use crate::screens::Page;
use crate::settings::Settings;
use crate::timing::{Figures, Ledger, Meter, Model, REFRESH_MS, Reading, Timing};

/// All that comes of those times. Play never reads it.
pub struct Pace {
    governor: Governor,
    meter: Meter,
    /// Kept only in a run that ends with a report.
    ledger: Option<Ledger>,
    /// The bench while it is flown, and once it is over.
    flight: Option<Flight>,
    pub findings: Option<Findings>,
    /// The size of the scene's school.
    fish: usize,
    last: Timing,
    /// Whether the frame in hand has done any loading, whether the one before did, and what the
    /// last run of such frames took.
    has_loaded: bool,
    had_loaded: bool,
    load_ms: f32,
    /// The tick at which the last load ended.
    loaded_at: u32,
    /// Whether the scene has moved in the frame in hand.
    has_moved: bool,
    /// Whether the coming tick leaves the fish where they are.
    fish_rest: bool,
}

impl Pace {
    pub fn new(options: &Options) -> Self {
        Self {
            governor: Governor::default(),
            meter: Meter::default(),
            ledger: options.tick_limit().map(|_| Ledger::default()),
            flight: None,
            findings: None,
            fish: 0,
            last: Timing::default(),
            has_loaded: false,
            had_loaded: false,
            load_ms: 0.0,
            loaded_at: 0,
            has_moved: false,
            fish_rest: false,
        }
    }

    /// How many fish to make a scene's school with, and how many of them swim from the start.
    pub fn school_size(
        &mut self,
        options: &Options,
        settings: &Settings,
        scene: Scene,
    ) -> [usize; 2] {
        let is_governed = governs(options, settings, scene);
        let may_grow = is_governed && options.model == Model::New3ds;
        self.fish = match scene {
            _ if scene.is_heist() => Berth::FISH,
            _ => (settings.fish).unwrap_or(if may_grow { MAX_FISH } else { DEFAULT_FISH }),
        };
        (self.governor).begin(self.fish, options.model == Model::Desktop);
        [
            self.fish,
            if is_governed {
                self.governor.detail().fish
            } else {
                self.fish
            },
        ]
    }
}

/// A run for a report, and the bench, must be the same on every machine.
fn governs(options: &Options, settings: &Settings, scene: Scene) -> bool {
    settings.governor && options.tick_limit().is_none() && scene != Scene::Bench
}

impl Game {
    /// Takes what the frame that was just drawn took. A shell with no clock need not call it.
    pub fn measure(&mut self, timing: &Timing) {
        let (shows_the_cost, slider) = (self.shows_the_cost_of_play(), self.slider());
        let (fish, pace) = (self.fish_swimming(), &mut self.pace);
        let (has_loaded, has_moved) = (pace.has_loaded, pace.has_moved);
        let had_loaded = std::mem::replace(&mut pace.had_loaded, has_loaded);
        (pace.has_loaded, pace.has_moved, pace.last) = (false, false, *timing);
        if has_loaded {
            let before_ms = if had_loaded { pace.load_ms } else { 0.0 };
            pace.load_ms = before_ms + timing.catch_up_ms + timing.cpu_ms();
            return;
        }
        pace.meter.add(timing);
        pace.ledger.iter_mut().for_each(|ledger| ledger.add(timing));
        if let Some((flight, voyage)) = pace.flight.as_mut().zip(self.stage.voyage())
            && has_moved
        {
            flight.add(voyage.sortie.battle.tick, timing, slider);
        }
        match shows_the_cost && has_moved {
            true => pace.governor.heed(timing, fish),
            false => pace.governor.look_away(),
        }
    }

    /// Says that the coming tick makes up for a late frame, and won't be drawn. The fish then rest
    /// in it, or making up would make the next frame late too. Behind a slow GPU there is time for them.
    pub fn hurry(&mut self) {
        let last = self.pace.last;
        self.pace.fish_rest =
            self.is_governed() && last.gpu_ms < last.cpu_ms().at_least(REFRESH_MS);
    }

    /// Whether every tick is to have a frame of its own, however long that takes.
    pub fn is_benched(&self) -> bool {
        self.pace.flight.is_some()
    }

    /// How much to show.
    pub(super) fn detail(&self) -> Detail {
        match self.profile.settings.fish {
            _ if self.is_governed() => self.pace.governor.detail(),
            Some(_) => Detail::FULL,
            // The governor may have been turned off over a school that was made for it.
            None => Detail {
                fish: DEFAULT_FISH,
                ..Detail::FULL
            },
        }
    }

    /// What the overlay shows, if it is to be drawn: any times, and the fish that swim.
    pub(super) fn timings(&self) -> Option<(Option<Reading>, usize)> {
        let is_clear = (self.menus.as_ref()).is_none_or(|menus| menus.page() == Page::SPEED);
        (self.profile.settings.timings && is_clear)
            .then_some((self.pace.meter.reading, self.fish_swimming()))
    }

    /// The figures for the report, if anything was measured.
    pub(super) fn figures(&self) -> Option<Figures> {
        (self.pace.ledger.as_ref()?).figures(self.options.model, self.pace.load_ms)
    }

    /// Follows a tick's loading.
    pub(super) fn pace_load(&mut self) {
        let is_loaded = !self.is_loading();
        let pace = &mut self.pace;
        (pace.has_loaded, pace.loaded_at, pace.findings) = (true, self.tick, None);
        pace.flight = (is_loaded && self.stage.scene == Scene::Bench).then(Flight::default);
    }

    /// Passes the detail on to what moves only for show, before a tick.
    pub(super) fn thin(&mut self) {
        let (detail, fish_rest) = (self.detail(), std::mem::take(&mut self.pace.fish_rest));
        let fish = detail.fish.min(self.pace.fish);
        match &mut self.stage.act {
            Act::Voyage(voyage) => voyage.thin(fish, detail.particle_share(), fish_rest),
            Act::Aboard(aboard) => aboard.berth.thin(fish, fish_rest),
            _ => {}
        }
    }

    /// Notes that the scene has had a tick, and has not stood still under a menu.
    pub(super) fn note_movement(&mut self, has_moved: bool) {
        self.pace.has_moved |= has_moved;
    }

    /// At the end of the bench's route, saves its findings and shows them.
    pub(super) fn tend_bench(&mut self) {
        let is_flown = (self.voyage()).is_some_and(|it| it.sortie.battle.tick >= ROUTE_TICKS);
        let Some(flight) = self.pace.flight.take_if(|_| is_flown) else {
            return;
        };
        let mut findings = flight.land(
            self.options.model,
            &self.profile.settings,
            (self.slider(), self.pace.fish),
            self.pace.load_ms,
        );
        findings.save(&*self.storage, self.profile.folder());
        self.pace.findings = Some(findings);
        self.mixer.stop_loops();
        self.mixer.set_music(None);
        self.shack.clear(&mut self.mixer);
        self.open(&[Page::Bench], None);
        self.has_ended |= self.options.stops_at_outcome();
    }

    pub(super) fn slider(&self) -> f32 {
        self.profile.settings.stereo_depth(self.input.slider)
    }

    fn fish_swimming(&self) -> usize {
        self.school().map_or(0, |school| school.fish().len())
    }

    fn is_governed(&self) -> bool {
        governs(&self.options, &self.profile.settings, self.stage.scene)
    }

    /// Above the water there is nothing to shed, and a transition costs what no later frame will.
    fn shows_the_cost_of_play(&self) -> bool {
        self.is_governed()
            && self.tick - self.pace.loaded_at > DISSOLVE_TICKS
            && self.voyage().is_none_or(|voyage| !voyage.is_aloft())
    }
}
