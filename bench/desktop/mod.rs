//! The desktop player's figures: a table, then a line of JSON. It fails if one misses its goal.
//! They are times, so they need an idle machine. `docs/developing/performance.md` has the method.

mod frames;
mod run;

use std::process::ExitCode;
use std::{env, thread};

use serde_json::{Map, Value};

use frames::SCENES;

use crate::desktop::Outcome;

/// What the slowest frame in a hundred must reach in mono.
const GOAL_FPS: f64 = 60.0;
/// What `run` must reach, as a multiple of real time.
const GOAL_RUN_SPEED: f64 = 200.0;

/// The figures so far, and the keys of those that fall short.
#[derive(Default)]
struct ResultTable {
    all: Map<String, Value>,
    missed: Vec<String>,
}

impl ResultTable {
    /// Adds a figure with its minimum, if it has one, and returns its cell of the table.
    fn add(&mut self, key: String, value: Option<f64>, least: Option<f64>) -> String {
        let is_missed = value.zip(least).is_some_and(|(value, least)| value < least);
        self.missed.extend(is_missed.then(|| key.clone()));
        let rounded = value.map(|value| (value * 10.0).round() / 10.0);
        self.all.insert(key, rounded.into());
        let cell = rounded.map_or("-".into(), |value| format!("{value:.1}"));
        format!("{cell:>16}")
    }
}

pub fn main() -> Outcome<ExitCode> {
    // The benchmark of `halocline run` starts this same executable, with `run` as its first
    // argument.
    if env::args().nth(1).as_deref() == Some("run") {
        return Ok(crate::desktop::main());
    }
    let mut figures = ResultTable::default();
    let cores = thread::available_parallelism()?.get();
    figures.all.insert("cores".into(), cores.into());

    let heading = format!("Frames, on {cores} cores");
    let columns = ["a second", "99th percentile", "CPU ms a frame"];
    let columns = columns.map(|column| format!("{column:>16}"));
    println!("{heading:<32}{}", columns.concat());
    for scene in &SCENES {
        let [mono, stereo] = frames::measure(scene)?;
        for (view, times, goal) in [("mono", mono, Some(GOAL_FPS)), ("stereo", stereo, None)] {
            let key = |figure| format!("{}_{view}_{figure}", scene.name.replace('-', "_"));
            let cells = [
                figures.add(key("fps"), Some(times.fps()), goal),
                figures.add(key("fps_p99"), Some(times.fps_p99()), goal),
                figures.add(key("cpu_ms"), times.cpu_ms(), None),
            ];
            println!("{:<24}{view:<8}{}", scene.name, cells.concat());
        }
    }

    println!("{:<32}{:>16}", "`run`, with fish=0", "times real time");
    let speed = Some(run::speed()?);
    let cell = figures.add("run_speed".into(), speed, Some(GOAL_RUN_SPEED));
    println!("{:<32}{cell}", run::SCENE);

    let status = ExitCode::from(u8::from(!figures.missed.is_empty()));
    figures.all.insert("missed".into(), figures.missed.into());
    println!("{}", Value::from(figures.all));
    Ok(status)
}
