//! Feeds the frame times that a front end measures to the governor, the overlay, the bench and the
//! report.

use super::Game;
use super::scene_loader::SceneState;
use crate::app::bench::{BenchResult, BenchRun, ROUTE_TICKS};
use crate::app::options::Options;
use crate::app::quality_governor::Governor;
use crate::app::screens::Page;
use crate::app::settings::Settings;
use crate::app::timing::{
    FrameMeter, FrameStats, FrameTiming, HardwareModel, MeterReading, REFRESH_MS, TimingReport,
};
use crate::base::maths::FastMinMax;
use crate::render::Detail;
use crate::render::boids::{DEFAULT_FISH, MAX_FISH};
use crate::render::dissolve::DISSOLVE_TICKS;
use crate::render::interior::Anchorage;
use crate::sim::mission::Scene;

/// Everything that depends on frame times. Play never reads it.
pub struct PerfState {
    governor: Governor,
    meter: FrameMeter,
    /// Kept only in a run that ends with a report.
    stats: Option<FrameStats>,
    /// The bench while it runs.
    bench_run: Option<BenchRun>,
    pub bench_result: Option<BenchResult>,
    /// How many fish the scene was loaded with.
    fish: usize,
    last_timing: FrameTiming,
    /// Whether the current frame has done any loading, whether the one before did, and how long the
    /// last run of such frames took.
    has_loaded: bool,
    had_loaded: bool,
    load_ms: f32,
    /// The tick at which the last load ended.
    loaded_at_tick: u32,
    /// Whether the scene has moved in the current frame.
    has_moved: bool,
    /// Whether the coming tick leaves the fish where they are.
    skips_fish: bool,
}

impl PerfState {
    pub fn new(options: &Options) -> Self {
        Self {
            governor: Governor::default(),
            meter: FrameMeter::default(),
            stats: options.tick_limit().map(|_| FrameStats::default()),
            bench_run: None,
            bench_result: None,
            fish: 0,
            last_timing: FrameTiming::default(),
            has_loaded: false,
            had_loaded: false,
            load_ms: 0.0,
            loaded_at_tick: 0,
            has_moved: false,
            skips_fish: false,
        }
    }

    /// How many fish to load a scene with, and how many of them swim from the start.
    pub fn school_size(
        &mut self,
        options: &Options,
        settings: &Settings,
        scene: Scene,
    ) -> [usize; 2] {
        let is_governed = is_governor_on(options, settings, scene);
        let may_grow = is_governed && options.model == HardwareModel::New3ds;
        self.fish = match scene {
            _ if scene.is_heist() => Anchorage::FISH,
            _ => (settings.fish).unwrap_or(if may_grow { MAX_FISH } else { DEFAULT_FISH }),
        };
        (self.governor).begin_scene(self.fish, options.model == HardwareModel::Desktop);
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
fn is_governor_on(options: &Options, settings: &Settings, scene: Scene) -> bool {
    settings.governor && options.tick_limit().is_none() && scene != Scene::Bench
}

impl Game {
    /// Takes the times of the frame that was just drawn. A front end with no clock need not call
    /// it.
    pub fn record_timing(&mut self, timing: &FrameTiming) {
        let (shows_the_cost, slider) = (self.shows_the_cost_of_play(), self.slider());
        let (fish, perf) = (self.fish_swimming(), &mut self.perf);
        let (has_loaded, has_moved) = (perf.has_loaded, perf.has_moved);
        let had_loaded = std::mem::replace(&mut perf.had_loaded, has_loaded);
        (perf.has_loaded, perf.has_moved, perf.last_timing) = (false, false, *timing);
        if has_loaded {
            let before_ms = if had_loaded { perf.load_ms } else { 0.0 };
            perf.load_ms = before_ms + timing.catch_up_ms + timing.cpu_ms();
            return;
        }
        perf.meter.add(timing);
        perf.stats.iter_mut().for_each(|stats| stats.add(timing));
        if let Some((bench_run, sea_screen)) = perf.bench_run.as_mut().zip(self.loader.sea_screen())
            && has_moved
        {
            bench_run.add(sea_screen.session.battle.tick, timing, slider);
        }
        match shows_the_cost && has_moved {
            true => perf.governor.update(timing, fish),
            false => perf.governor.reset_gauges(),
        }
    }

    /// Says that the coming tick makes up for a late frame, and won't be drawn. It skips the fish,
    /// or catching up would make the next frame late too. Behind a slow GPU there is time for them.
    pub fn mark_catch_up_tick(&mut self) {
        let last = self.perf.last_timing;
        self.perf.skips_fish =
            self.is_governed() && last.gpu_ms < last.cpu_ms().at_least(REFRESH_MS);
    }

    /// Whether every tick is to have a frame of its own, however long that takes.
    pub fn is_benchmarking(&self) -> bool {
        self.perf.bench_run.is_some()
    }

    pub(super) fn detail(&self) -> Detail {
        match self.profile.settings.fish {
            _ if self.is_governed() => self.perf.governor.detail(),
            Some(_) => Detail::FULL,
            // The governor may have been turned off in a scene that was loaded with extra fish for
            // it.
            None => Detail {
                fish: DEFAULT_FISH,
                ..Detail::FULL
            },
        }
    }

    /// What the overlay shows, if it is to be drawn: any times, and the fish that swim.
    pub(super) fn timings(&self) -> Option<(Option<MeterReading>, usize)> {
        let is_clear = (self.menus.as_ref()).is_none_or(|menus| menus.page() == Page::SPEED);
        (self.profile.settings.timings && is_clear)
            .then_some((self.perf.meter.reading, self.fish_swimming()))
    }

    /// The report's `timing`, if anything was measured.
    pub(super) fn timing_report(&self) -> Option<TimingReport> {
        (self.perf.stats.as_ref()?).report(self.options.model, self.perf.load_ms)
    }

    /// Call after each tick of loading.
    pub(super) fn note_loading(&mut self) {
        let is_loaded = !self.is_loading();
        let perf = &mut self.perf;
        (perf.has_loaded, perf.loaded_at_tick, perf.bench_result) = (true, self.tick, None);
        perf.bench_run = (is_loaded && self.loader.scene == Scene::Bench).then(BenchRun::default);
    }

    /// Passes the level of detail to the fish and particles, before a tick.
    pub(super) fn apply_lod(&mut self) {
        let (detail, fish_rest) = (self.detail(), std::mem::take(&mut self.perf.skips_fish));
        let fish = detail.fish.min(self.perf.fish);
        match &mut self.loader.state {
            SceneState::Sea(sea_screen) => {
                sea_screen.apply_lod(fish, detail.particle_share(), fish_rest)
            }
            SceneState::Heist(aboard) => aboard.anchorage.apply_lod(fish, fish_rest),
            _ => {}
        }
    }

    /// Notes whether the scene had a tick, or stood still under a menu.
    pub(super) fn note_movement(&mut self, has_moved: bool) {
        self.perf.has_moved |= has_moved;
    }

    /// At the end of the bench's route, saves and shows its result.
    pub(super) fn update_bench(&mut self) {
        let is_flown = (self.sea_screen()).is_some_and(|it| it.session.battle.tick >= ROUTE_TICKS);
        let Some(bench_run) = self.perf.bench_run.take_if(|_| is_flown) else {
            return;
        };
        let mut bench_result = bench_run.finish(
            self.options.model,
            &self.profile.settings,
            (self.slider(), self.perf.fish),
            self.perf.load_ms,
        );
        bench_result.save(&*self.storage, self.profile.folder());
        self.perf.bench_result = Some(bench_result);
        self.mixer.stop_loops();
        self.mixer.set_music(None);
        self.comms.reset(&mut self.mixer);
        self.open_menus(&[Page::Bench], None);
        self.has_ended |= self.options.stops_at_outcome();
    }

    pub(super) fn slider(&self) -> f32 {
        self.profile.settings.stereo_depth(self.input.slider)
    }

    fn fish_swimming(&self) -> usize {
        self.school().map_or(0, |school| school.fish().len())
    }

    fn is_governed(&self) -> bool {
        is_governor_on(&self.options, &self.profile.settings, self.loader.scene)
    }

    /// Above the water there is nothing to shed, and a transition costs what no later frame will.
    fn shows_the_cost_of_play(&self) -> bool {
        self.is_governed()
            && self.tick - self.perf.loaded_at_tick > DISSOLVE_TICKS
            && self
                .sea_screen()
                .is_none_or(|sea_screen| !sea_screen.is_above_water())
    }
}
