//! The account of a run's frames, for the report and the bench.

use serde::Serialize;

use super::spread::Spread;
use super::{Model, SYSTEM_TICKS_PER_MS, Summary, Timing};

/// Every frame so far. Adding one allocates nothing.
#[derive(Clone, Debug, Default)]
pub struct Ledger {
    frames: u32,
    late_frames: u32,
    /// In the order of [`Figures`].
    spreads: [Spread; 5],
}

/// What a ledger comes to. `docs/command-line.md` describes each key.
#[derive(Clone, Debug, Serialize)]
pub struct Figures {
    /// How many were measured.
    pub frames: u32,
    /// See [`Timing::is_late`].
    pub late_frames: u32,
    /// From one to the next.
    pub frame_ms: Summary<f32>,
    /// See [`Timing::cpu_ms`].
    pub cpu_ms: Summary<f32>,
    /// The GPU's time.
    pub gpu_ms: Summary<f32>,
    game_ms: Summary<f32>,
    submit_ms: Summary<f32>,
    load_ms: f32,
    #[serde(skip_serializing_if = "Option::is_none")]
    system_ticks: Option<SystemTicks>,
}

/// The last three of those, as the console counted them.
#[derive(Clone, Debug, Serialize)]
struct SystemTicks {
    game: Summary<u64>,
    submit: Summary<u64>,
    load: u64,
}

impl Ledger {
    /// Adds a frame.
    pub fn add(&mut self, timing: &Timing) {
        self.frames = self.frames.saturating_add(1);
        self.late_frames = self.late_frames.saturating_add(timing.is_late().into());
        let times = [
            timing.frame_ms(),
            timing.cpu_ms(),
            timing.gpu_ms,
            timing.tick_ms + timing.build_ms,
            timing.submit_ms,
        ];
        for (spread, ms) in self.spreads.iter_mut().zip(times) {
            spread.add(ms);
        }
    }

    /// Its figures, after a load that took so long, unless nothing was measured.
    pub fn figures(&self, model: Model, load_ms: f32) -> Option<Figures> {
        let [frame, cpu, gpu, game, submit] = self.spreads.each_ref().map(Spread::summary);
        let rounded = |ms: f32| (ms * 1000.0).round() / 1000.0;
        let ticks = |ms: f32| (f64::from(ms) * SYSTEM_TICKS_PER_MS).round() as u64;
        Some(Figures {
            frames: self.frames,
            late_frames: self.late_frames,
            frame_ms: frame?.map(rounded),
            cpu_ms: cpu?.map(rounded),
            gpu_ms: gpu?.map(rounded),
            game_ms: game?.map(rounded),
            submit_ms: submit?.map(rounded),
            load_ms: rounded(load_ms),
            system_ticks: (model != Model::Desktop).then_some(SystemTicks {
                game: game?.map(ticks),
                submit: submit?.map(ticks),
                load: ticks(load_ms),
            }),
        })
    }
}
