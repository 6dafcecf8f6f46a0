//! Sheds what is only for show before a frame is late, and restores it when there is room.
//!
//! The CPU and the GPU each have a gauge and a level, so that only what would help is shed.
//! `docs/developing/rendering.md` has the order in which things go.

mod gauge;
#[cfg(test)]
mod tests;

use crate::app::timing::{FrameTiming, REFRESH_MS};
use crate::base::maths::{FastMinMax, ramp};
use crate::render::Detail;
use crate::render::boids::{CHUNK_FISH, DEFAULT_FISH};
use gauge::LoadGauge;

/// The share of the default fish count that is never shed.
const MIN_FISH_SHARE: f32 = 0.125;
/// About how much of the CPU's time goes on the fish.
const FISH_LOAD: f32 = 0.5;
/// Depth of field goes once the GPU has been this loaded for so many frames, with all else shed.
const BLUR_OFF_THRESHOLD: (f32, u32) = (0.95, 20);
/// Depth of field comes back if that would leave the load under this with all else restored, so
/// that there is still detail to shed in a busy moment.
const BLUR_ON_MAX_LOAD: f32 = 0.92;
/// Bounds on the load that depth of field is taken to cost, whatever was measured when it went.
const BLUR_COST: [f32; 2] = [0.1, 0.5];
/// How long depth of field first stays off. The wait doubles each time, up to the second figure.
const BLUR_BACKOFF_FRAMES: [u32; 2] = [300, 7200];

/// Depth of field is all or nothing, so it has a state of its own.
#[derive(Clone, Copy, Debug)]
enum Blur {
    /// With the frames for which shedding all else has not been enough.
    On(u32),
    /// Just turned off, at this load.
    Going(f32),
    /// With the load that it cost, and the frames until it may be tried again.
    Off(f32, u32),
}

/// Chooses the level of detail from frame times.
#[derive(Clone, Debug)]
pub struct Governor {
    cpu: LoadGauge,
    gpu: LoadGauge,
    /// A bit for each of the last frames, set if it was late.
    late_bits: u8,
    /// Up to 1, the share of the default fish and particles. Beyond 1, a multiple of the default
    /// fish.
    cpu_level: f32,
    /// From 0 to 1.
    gpu_level: f32,
    blur: Blur,
    backoff_frames: u32,
    max_fish: usize,
}

impl Default for Governor {
    fn default() -> Self {
        Self {
            cpu: LoadGauge::default(),
            gpu: LoadGauge::default(),
            late_bits: 0,
            cpu_level: 1.0,
            gpu_level: 1.0,
            blur: Blur::On(0),
            backoff_frames: BLUR_BACKOFF_FRAMES[0],
            max_fish: 0,
        }
    }
}

impl Governor {
    /// Starts a scene that has `max_fish` loaded. What was shed stays shed. Fish beyond the default
    /// count must be earned afresh, unless it `starts_full`.
    pub fn begin_scene(&mut self, max_fish: usize, starts_full: bool) {
        self.max_fish = max_fish;
        self.cpu_level = if starts_full && self.cpu_level >= 1.0 {
            self.top_level()
        } else {
            self.cpu_level.at_most(1.0)
        };
        self.reset_gauges();
    }

    /// Forgets the last frames. Call it for a frame that says nothing of what play costs.
    pub fn reset_gauges(&mut self) {
        self.cpu = LoadGauge::default();
        self.gpu = LoadGauge::default();
        self.late_bits = 0;
    }

    /// Takes in a frame of play, in which so many fish swam.
    pub fn update(&mut self, timing: &FrameTiming, fish: usize) {
        if timing.is_interrupted() {
            return self.reset_gauges();
        }
        self.late_bits = self.late_bits << 1 | u8::from(timing.is_late());
        let are_late = self.late_bits.count_ones() > 1;
        self.cpu.add(timing.cpu_ms() / REFRESH_MS, are_late);
        // The GPU stands idle while the next frame's commands are written.
        let gpu_ms = timing.gpu_ms + timing.submit_ms;
        self.gpu.add(gpu_ms / REFRESH_MS, are_late);

        // Fish that were shed still cost time while they fade, and must not be shed for twice. They
        // go in whole chunks, so up to a chunk of them may stay for good.
        let fading =
            fish.saturating_sub(self.detail().fish + CHUNK_FISH) as f32 / fish.max(1) as f32;
        let cpu_step = self.cpu.step(FISH_LOAD * fading);
        let gpu_step = self.gpu.step(0.0);
        self.gpu_level = (self.gpu_level + gpu_step).clamp(0.0, 1.0);
        self.cpu_level = self.next_cpu_level(cpu_step, gpu_step);
        if self.gpu.is_ready() {
            self.update_blur();
        }
    }

    pub fn detail(&self) -> Detail {
        let usual = self.max_fish.min(DEFAULT_FISH) as f32;
        let share = match self.cpu_level {
            level if level < 1.0 => MIN_FISH_SHARE + (1.0 - MIN_FISH_SHARE) * level,
            level => level,
        };
        Detail {
            fish: self.max_fish.min((usual * share + 0.5) as usize),
            particles: self.cpu_level.at_most(1.0),
            fish_triangles: ramp(self.gpu_level, 0.45, 1.0),
            fill: ramp(self.gpu_level, 0.3, 0.75),
            scenery: ramp(self.gpu_level, 0.0, 0.45),
            depth_of_field: matches!(self.blur, Blur::On(_)),
        }
    }

    fn top_level(&self) -> f32 {
        (self.max_fish as f32 / DEFAULT_FISH as f32).at_least(1.0)
    }

    /// Fish beyond the default count cost the GPU too, and never come at the price of other detail.
    fn next_cpu_level(&self, cpu_step: f32, gpu_step: f32) -> f32 {
        let moved = |step: f32| self.cpu_level + step * self.cpu_level.at_least(1.0);
        let is_whole = self.gpu_level == 1.0 && matches!(self.blur, Blur::On(_));
        let gpu_allows = moved(if is_whole {
            gpu_step
        } else {
            gpu_step.at_most(0.0)
        });
        moved(cpu_step).clamp(0.0, gpu_allows.clamp(1.0, self.top_level()))
    }

    fn update_blur(&mut self) {
        let load = self.gpu.load;
        self.blur = match self.blur {
            Blur::On(_) if self.gpu_level > 0.0 || load < BLUR_OFF_THRESHOLD.0 => Blur::On(0),
            Blur::On(frames) if frames < BLUR_OFF_THRESHOLD.1 => Blur::On(frames + 1),
            Blur::On(_) => {
                self.gpu = LoadGauge::default();
                Blur::Going(load)
            }
            Blur::Going(before) => {
                let wait = self.backoff_frames;
                self.backoff_frames = (wait * 2).min(BLUR_BACKOFF_FRAMES[1]);
                Blur::Off((before - load).clamp(BLUR_COST[0], BLUR_COST[1]), wait)
            }
            Blur::Off(cost, 0) if self.gpu_level == 1.0 && load + cost < BLUR_ON_MAX_LOAD => {
                Blur::On(0)
            }
            Blur::Off(cost, wait) => Blur::Off(cost, wait.saturating_sub(1)),
        };
    }
}
