//! Times whole frames, one after another: a tick with its sound, the frame's building, and the GPU.

use std::fs;
use std::time::Instant;

use super::Outcome;
use crate::app::platform::{Buttons, Event, EventKind, FULL, Options};
use crate::base::maths::TICKS_PER_SECOND as SECOND;
use crate::desktop::runner::Runner;

/// Frames are timed in bursts with play between them, so as to take in many views.
const BURSTS: usize = 15;
const BURST_FRAMES: usize = 20;
const TICKS_BETWEEN: u32 = 2 * SECOND;
/// In the Salvager, each burst starts with a glimpse of the memory, whose cross-fade costs the
/// most.
const GLIMPSE_FRAMES: usize = 4;

/// A scene under the autopilot.
pub struct BenchScene {
    pub name: &'static str,
    /// Set for a Salvager scene, which is timed by night and not by day.
    by_night: bool,
}

/// A costly scene of each kind.
pub const SCENES: [BenchScene; 4] = [
    BenchScene::at_sea("reef"),
    BenchScene::at_sea("battle-harbour"),
    BenchScene::at_sea("periscope-2"),
    BenchScene {
        name: "salvage-3",
        by_night: true,
    },
];

impl BenchScene {
    const fn at_sea(name: &'static str) -> Self {
        Self {
            name,
            by_night: false,
        }
    }

    /// What the player does in a frame of a burst.
    fn event(&self, frame: usize) -> Option<Event> {
        let kind = match frame {
            0 if self.by_night => EventKind::Press(Buttons::L),
            GLIMPSE_FRAMES if self.by_night => EventKind::Release(Buttons::L),
            _ => return None,
        };
        Some(Event { moment: 0, kind })
    }
}

/// The times of a scene's frames in one view.
#[derive(Default)]
pub struct FrameTimes {
    wall_s: Vec<f64>,
    /// The CPU time of each burst, summed over all threads. Only Linux reports it.
    cpu_s: Vec<f64>,
}

impl FrameTimes {
    /// Frames a second, on average.
    pub fn fps(&self) -> f64 {
        self.wall_s.len() as f64 / self.wall_s.iter().sum::<f64>()
    }

    /// Frames a second, if all took as long as the 99th percentile.
    pub fn fps_p99(&self) -> f64 {
        let mut sorted = self.wall_s.clone();
        sorted.sort_by(f64::total_cmp);
        sorted[(sorted.len() * 99).div_ceil(100) - 1].recip()
    }

    /// The mean CPU time of a frame.
    pub fn cpu_ms(&self) -> Option<f64> {
        let sum_s: f64 = self.cpu_s.iter().sum();
        (self.cpu_s.len() == BURSTS).then(|| sum_s * 1000.0 / self.wall_s.len() as f64)
    }

    fn add_burst(&mut self, scene: &BenchScene, runner: &mut Runner) -> Outcome {
        // An untimed frame first, to apply the uploads of the ticks that were not drawn.
        runner.draw()?;
        let before_s = cpu_so_far_s();
        for frame in 0..BURST_FRAMES {
            let start = Instant::now();
            runner.tick(scene.event(frame).as_slice())?;
            runner.draw()?;
            self.wall_s.push(start.elapsed().as_secs_f64());
        }
        let span_s = cpu_so_far_s().zip(before_s);
        self.cpu_s.extend(span_s.map(|(now, before)| now - before));
        Ok(())
    }
}

/// Plays a scene once, with bursts in mono and in stereo by turns.
pub fn measure(scene: &BenchScene) -> Outcome<[FrameTimes; 2]> {
    let options = Options::parse(["--scene", scene.name, "--seed", "1", "--autopilot"])?;
    let mut runner = Runner::new(options)?;
    load(&mut runner)?;
    // A report is slow to make in the Salvager, so the phase is checked only after each load.
    while scene.by_night && !is_night(&runner)? {
        while !runner.game.is_loading() {
            runner.tick(&[])?;
        }
        load(&mut runner)?;
    }
    let mut views = [FrameTimes::default(), FrameTimes::default()];
    for _ in 0..BURSTS {
        for (times, slider) in views.iter_mut().zip([0, FULL]) {
            let kind = EventKind::Slider(slider);
            runner.tick(&[Event { moment: 0, kind }])?;
            (0..TICKS_BETWEEN).try_for_each(|_| runner.tick(&[]))?;
            times.add_burst(scene, &mut runner)?;
        }
    }
    if runner.game.is_in_menu() || scene.by_night && !is_night(&runner)? {
        return Err(format!("{} ended before its last frame", scene.name).into());
    }
    Ok(views)
}

fn load(runner: &mut Runner) -> Outcome {
    while runner.game.is_loading() {
        runner.tick(&[])?;
    }
    Ok(())
}

fn is_night(runner: &Runner) -> Outcome<bool> {
    let report = serde_json::to_value(runner.game.report(&runner.frame.cost()))?;
    Ok(report["salvage"]["phase"] == "night")
}

/// The CPU time of all this process's threads, from Linux's scheduler statistics.
fn cpu_so_far_s() -> Option<f64> {
    let mut nanoseconds = 0.0;
    for task in fs::read_dir("/proc/self/task").ok()? {
        let counts = fs::read_to_string(task.ok()?.path().join("schedstat")).ok()?;
        nanoseconds += counts.split_whitespace().next()?.parse::<f64>().ok()?;
    }
    Some(nanoseconds / 1e9)
}
