//! The scene `bench`: a route that is the same on every machine, and the times of its frames. On a
//! console, `probes` first time each kind of work by itself, behind the loading screen.
//!
//! `bench.json` is [`BenchResult`], indented. Its `version` is 1, and a key is never renamed or
//! removed.

mod cpu_probes;
mod probes;
mod rates;

use std::path::Path;

use serde::Serialize;

use crate::app::settings::Settings;
use crate::app::timing::{FrameStats, FrameTiming, HardwareModel, TimingReport};
use crate::base::assets::Storage;
use crate::base::maths::{FastMinMax, TICKS_PER_SECOND};
use crate::sim::loadout::Loadout;
use crate::sim::match_rules::MatchMode;
use crate::sim::mission::{Scene, SceneParams};
#[cfg(any(test, feature = "bench"))]
pub use cpu_probes::{CpuProbe, CpuProbes};
#[cfg(test)]
pub use probes::Probe;
pub use probes::ProbeState;
pub use rates::MeasuredRates;

pub const ROUTE_TICKS: u32 = 40 * TICKS_PER_SECOND;
/// The first second is left out, since the previous scene may still be dissolving.
const FIRST_TICK: u32 = TICKS_PER_SECOND;
/// The graph has a column for each half second of the route.
const COLUMN_TICKS: u32 = TICKS_PER_SECOND / 2;
pub const COLUMNS: usize = ((ROUTE_TICKS - FIRST_TICK) / COLUMN_TICKS) as usize;
const SEED: u64 = 1;

/// The route: the autopilot fights aces on the reef, whatever the player owns or has chosen.
pub fn scene_params() -> SceneParams {
    SceneParams {
        scene: Scene::Bench,
        seed: SEED,
        difficulty: 3,
        // Sunk boats respawn in this mode, so there are always eight.
        mode: MatchMode::Timed,
        online_seat: None,
        loadout: Loadout::default(),
    }
}

/// The worst times in half a second.
#[derive(Clone, Copy, Debug, Default)]
pub struct GraphColumn {
    pub cpu_ms: f32,
    pub gpu_ms: f32,
    /// Whether any of its frames was late.
    pub is_late: bool,
}

/// The times of a bench that is running.
#[derive(Clone, Debug)]
pub struct BenchRun {
    stats: FrameStats,
    graph: Vec<GraphColumn>,
    stereo_frames: u32,
}

/// The result of a whole bench. `docs/developing/performance.md` describes each key.
#[derive(Clone, Debug, Serialize)]
pub struct BenchResult {
    version: u32,
    pub game: &'static str,
    pub model: HardwareModel,
    /// Where the 3D slider was at the end.
    pub slider: f32,
    /// The measured frames that had both eyes.
    pub stereo_frames: u32,
    pub fish: usize,
    /// Whether depth of field was on.
    pub dof: bool,
    hud: bool,
    /// None if the front end has no clock.
    pub timing: Option<TimingReport>,
    /// None on a desktop, whose rates are no console's.
    pub rates: Option<MeasuredRates>,
    #[serde(skip)]
    pub graph: Vec<GraphColumn>,
    /// The path of the file, or why there is none.
    #[serde(skip)]
    pub saved: Result<String, String>,
}

impl Default for BenchRun {
    fn default() -> Self {
        Self {
            stats: FrameStats::default(),
            graph: vec![GraphColumn::default(); COLUMNS],
            stereo_frames: 0,
        }
    }
}

impl BenchRun {
    /// Adds the frame that showed a tick of the route.
    pub fn add(&mut self, tick: u32, timing: &FrameTiming, slider: f32) {
        if (FIRST_TICK..ROUTE_TICKS).contains(&tick) && !timing.is_interrupted() {
            let column = &mut self.graph[((tick - FIRST_TICK) / COLUMN_TICKS) as usize];
            column.cpu_ms = column.cpu_ms.at_least(timing.cpu_ms());
            column.gpu_ms = column.gpu_ms.at_least(timing.gpu_ms);
            column.is_late |= timing.is_late();
            self.stereo_frames += u32::from(slider > 0.0);
            self.stats.add(timing);
        }
    }

    /// Sums up the run.
    pub fn finish(
        self,
        model: HardwareModel,
        settings: &Settings,
        (slider, fish): (f32, usize),
        load_ms: f32,
        rates: Option<MeasuredRates>,
    ) -> BenchResult {
        BenchResult {
            version: 1,
            game: env!("CARGO_PKG_VERSION"),
            model,
            slider: (slider * 100.0).round() / 100.0,
            stereo_frames: self.stereo_frames,
            fish,
            dof: settings.dof,
            hud: settings.hud,
            timing: self.stats.report(model, load_ms),
            rates,
            graph: self.graph,
            saved: Err("nothing was measured".into()),
        }
    }
}

impl BenchResult {
    /// Writes `bench.json`. A run that measured nothing leaves an earlier file alone.
    pub fn save(&mut self, storage: &dyn Storage, folder: Option<&Path>) {
        if self.timing.is_none() {
            return;
        }
        let Some(path) = folder.map(|folder| folder.join("bench.json")) else {
            self.saved = Err("this run has no --data folder".into());
            return;
        };
        let text = serde_json::to_string_pretty(self).expect("findings have only string keys");
        self.saved = match storage.write(&path, (text + "\n").as_bytes()) {
            Ok(()) => Ok(path.display().to_string()),
            Err(error) => Err(format!("{}: {error}", path.display())),
        };
    }
}
