//! Times the same frames of a battle on one native thread, and in the page that `make web` built.

use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use serde::Deserialize;
use serde_json::Value;

use super::Outcome;
use crate::app::platform::Options;
use crate::desktop::runner::Runner;

pub const SCENE: &str = "battle-harbour";
const TICKS: u32 = 1800;
/// The two take turns, and each keeps its best, since other work can only slow a run.
const ROUNDS: usize = 3;

/// The mean time of a tick and its frame.
pub struct Comparison {
    pub native_ms: f64,
    pub page_ms: f64,
    pub browser_version: String,
}

/// What `web/scripts/time-run.ts` prints.
#[derive(Deserialize)]
struct PageRun {
    ms: f64,
    report: Value,
    browser: String,
}

/// The run's options without their dashes, which is how a link gives them.
fn parameters() -> [String; 7] {
    let (scene, ticks) = (format!("scene={SCENE}"), format!("ticks={TICKS}"));
    let mono = "set=slider=0";
    [
        "run",
        &scene,
        "seed=1",
        &ticks,
        "autopilot",
        "draw-all",
        mono,
    ]
    .map(String::from)
}

pub fn compare() -> Outcome<Comparison> {
    let one_thread = rayon::ThreadPoolBuilder::new().num_threads(1).build()?;
    let mut best = Comparison {
        native_ms: f64::INFINITY,
        page_ms: f64::INFINITY,
        browser_version: String::new(),
    };
    for _ in 0..ROUNDS {
        let native = one_thread.install(|| play_natively().map_err(|error| error.to_string()));
        let (time, report) = native?;
        let page = play_in_page()?;
        // The frame's counts show that the two drew the same, as the hash shows that they played it.
        for key in ["tick", "hash", "frame"] {
            let (ours, theirs) = (&report[key], &page.report[key]);
            if ours.is_null() || ours != theirs {
                return Err(format!("`{key}` is {ours} natively, and {theirs} in the page").into());
            }
        }
        let frames = f64::from(TICKS);
        best.native_ms = best.native_ms.min(time.as_secs_f64() * 1000.0 / frames);
        best.page_ms = best.page_ms.min(page.ms / frames);
        best.browser_version = page.browser;
    }
    Ok(best)
}

/// Plays the run as the page's `ScriptedRun` does, and returns its time, less loading, and its report.
fn play_natively() -> Outcome<(Duration, Value)> {
    let [command, options @ ..] = parameters();
    let words = options.map(|option| format!("--{option}"));
    let mut runner = Runner::new(Options::parse([command].into_iter().chain(words))?)?;
    runner.game.mute();
    runner.start_run()?;
    let mut time = Duration::ZERO;
    while !runner.is_over() {
        let start = (!runner.game.is_loading()).then(Instant::now);
        runner.step_run()?;
        time += start.map_or(Duration::ZERO, |start| start.elapsed());
    }
    let report = runner
        .finish()?
        .ok_or("the run ended while it was loading")?;
    let report: Value = serde_json::from_str(&report.to_json())?;
    if report["tick"] != TICKS {
        return Err(format!("{SCENE} ended before its last frame").into());
    }
    Ok((time, report))
}

fn play_in_page() -> Outcome<PageRun> {
    let output = Command::new("npm")
        .args(["--prefix", "web", "--silent", "run", "time-run", "--"])
        .arg(parameters().join("&"))
        .stderr(Stdio::inherit())
        .output()
        .map_err(|error| format!("npm could not be started: {error}"))?;
    if !output.status.success() {
        return Err(format!("the page's run failed, with {}", output.status).into());
    }
    Ok(serde_json::from_slice(&output.stdout)?)
}
