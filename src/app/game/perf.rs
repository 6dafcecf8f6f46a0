//! Feeds the frame times that a front end measures to the governor, the overlay, the bench and the
//! report.

use super::scene_loader::{SceneLoader, SceneState};
use super::services::Services;
use crate::app::bench::{BenchResult, BenchRun, ProbeState, ROUTE_TICKS};
use crate::app::options::Options;
use crate::app::quality_governor::Governor;
use crate::app::timing::{
    FrameMeter, FrameStats, FrameTiming, HardwareModel, REFRESH_MS, SceneTally, TimingReport,
};
use crate::base::maths::FastMinMax;
use crate::render::Detail;
use crate::render::boids::{DEFAULT_FISH, MAX_FISH};
use crate::render::dissolve::DISSOLVE_TICKS;
use crate::render::interior::Anchorage;
use crate::sim::mission::Scene;

/// The most fish that an Old 3DS may earn. Its two cores have no time for more, even in empty water.
const OLD_3DS_FISH: usize = 2 * DEFAULT_FISH;

/// Everything that depends on frame times. Play never reads it.
#[derive(Default)]
pub struct PerfState {
    governor: Governor,
    pub meter: FrameMeter,
    pub tally: SceneTally,
    /// Kept only in a run that ends with a report.
    stats: Option<FrameStats>,
    pub probes: ProbeState,
    /// The bench while it runs.
    bench_run: Option<BenchRun>,
    pub bench_result: Option<BenchResult>,
    /// How many fish the scene was loaded with.
    loaded_fish: usize,
    last_timing: FrameTiming,
    this_frame: FrameWork,
    last_frame: FrameWork,
    /// How long the last run of frames that loaded took.
    load_ms: f32,
    /// The tick at which the last load ended.
    loaded_at_tick: u32,
    /// Whether the coming tick leaves the fish where they are.
    skips_fish: bool,
}

/// What the ticks of one frame have done.
#[derive(Clone, Copy, Default)]
struct FrameWork {
    has_loaded: bool,
    /// False if the scene stood still under a menu.
    has_moved: bool,
}

/// A run for a report, and the bench, must be the same on every machine.
fn is_governed(scene: Scene, services: &Services) -> bool {
    services.profile.settings.governor
        && services.options.tick_limit().is_none()
        && scene != Scene::Bench
}

impl PerfState {
    pub fn new(options: &Options) -> Self {
        Self {
            stats: options.tick_limit().map(|_| FrameStats::default()),
            ..Self::default()
        }
    }

    /// Returns how many fish to load a scene with, and how many of them swim from the start.
    pub fn begin_scene(&mut self, scene: Scene, services: &Services) -> [usize; 2] {
        let is_governed = is_governed(scene, services);
        let model = services.options.model;
        self.loaded_fish = match services.profile.settings.fish {
            _ if scene.is_heist() => Anchorage::FISH,
            Some(fish) => fish,
            None if is_governed && model == HardwareModel::New3ds => MAX_FISH,
            None if is_governed && model == HardwareModel::Old3ds => OLD_3DS_FISH,
            None => DEFAULT_FISH,
        };
        (self.governor).begin_scene(self.loaded_fish, model == HardwareModel::Desktop);
        self.tally = SceneTally::default();
        self.probes = if scene == Scene::Bench && model != HardwareModel::Desktop {
            ProbeState::Due
        } else {
            ProbeState::Unwanted
        };
        let swimming = if is_governed {
            self.governor.detail().fish
        } else {
            self.loaded_fish
        };
        [self.loaded_fish, swimming]
    }

    /// Call after each tick of loading.
    pub fn note_loading(&mut self, loader: &SceneLoader, tick: u32) {
        self.this_frame.has_loaded = true;
        self.loaded_at_tick = tick;
        self.bench_result = None;
        let starts_bench = !loader.is_loading() && loader.scene == Scene::Bench;
        self.bench_run = starts_bench.then(BenchRun::default);
    }

    /// Notes whether the scene had a tick, or stood still under a menu.
    pub fn note_movement(&mut self, has_moved: bool) {
        self.this_frame.has_moved |= has_moved;
    }

    /// Takes the times of the frame that was just drawn.
    pub fn record(
        &mut self,
        timing: &FrameTiming,
        loader: &SceneLoader,
        services: &Services,
        tick: u32,
    ) {
        let work = std::mem::take(&mut self.this_frame);
        let previous = std::mem::replace(&mut self.last_frame, work);
        self.last_timing = *timing;
        if let ProbeState::Running(run) = &mut self.probes {
            return run.record(timing);
        }
        if work.has_loaded {
            let before_ms = if previous.has_loaded {
                self.load_ms
            } else {
                0.0
            };
            self.load_ms = before_ms + timing.catch_up_ms + timing.cpu_ms();
            return;
        }
        self.meter.add(timing);
        self.stats.iter_mut().for_each(|stats| stats.add(timing));
        if let Some((run, screen)) = self.bench_run.as_mut().zip(loader.sea_screen())
            && work.has_moved
        {
            run.add(screen.session.battle.tick, timing, services.stereo_depth());
        }
        // A transition costs what no later frame will, and above the water there is nothing to shed.
        let shows_cost_of_play = work.has_moved && tick - self.loaded_at_tick > DISSOLVE_TICKS;
        let is_under_water = loader.sea_screen().is_none_or(|it| !it.is_above_water());
        if shows_cost_of_play {
            self.tally.add(timing, loader.fish_swimming());
        }
        if shows_cost_of_play && is_under_water && is_governed(loader.scene, services) {
            self.governor.update(timing, loader.fish_swimming());
        } else {
            self.governor.reset_gauges();
        }
    }

    /// A tick that makes up for a late frame skips the fish, or catching up would make the next
    /// frame late too. Behind a slow GPU there is time for them.
    pub fn mark_catch_up_tick(&mut self, scene: Scene, services: &Services) {
        let last = self.last_timing;
        self.skips_fish = is_governed(scene, services)
            && last.gpu_period_ms() < last.cpu_ms().at_least(REFRESH_MS);
    }

    pub fn detail(&self, scene: Scene, services: &Services) -> Detail {
        match services.profile.settings.fish {
            _ if is_governed(scene, services) => self.governor.detail(),
            Some(_) => Detail::FULL,
            // The governor may have been turned off in a scene that was loaded with extra fish for
            // it.
            None => Detail {
                fish: DEFAULT_FISH,
                ..Detail::FULL
            },
        }
    }

    /// Passes the level of detail to the fish and particles, before a tick.
    pub fn apply_lod(&mut self, loader: &mut SceneLoader, services: &Services) {
        let detail = self.detail(loader.scene, services);
        let skips_fish = std::mem::take(&mut self.skips_fish);
        let fish = detail.fish.min(self.loaded_fish);
        match &mut loader.state {
            SceneState::Sea(screen) => screen.apply_lod(fish, detail.particle_share(), skips_fish),
            SceneState::Heist(screen) => screen.anchorage.school.apply_lod(fish, skips_fish),
            SceneState::LoadingSea(_) | SceneState::LoadingHeist(..) | SceneState::Chart(_) => {}
        }
    }

    pub fn is_benchmarking(&self) -> bool {
        self.bench_run.is_some()
    }

    /// At the end of the bench's route, saves its result and returns true.
    pub fn finish_bench(&mut self, loader: &SceneLoader, services: &Services) -> bool {
        let is_flown =
            (loader.sea_screen()).is_some_and(|it| it.session.battle.tick >= ROUTE_TICKS);
        let Some(run) = self.bench_run.take_if(|_| is_flown) else {
            return false;
        };
        let mut result = run.finish(
            services.options.model,
            &services.profile.settings,
            (services.stereo_depth(), self.loaded_fish),
            self.load_ms,
            self.probes.rates(),
        );
        result.save(&*services.storage, services.profile.folder());
        self.bench_result = Some(result);
        true
    }

    /// The report's `timing`, if anything was measured.
    pub fn timing_report(&self, model: HardwareModel) -> Option<TimingReport> {
        self.stats.as_ref()?.report(model, self.load_ms)
    }
}
