//! The figures of the desktop player and the page: a table, then a line of JSON. It fails if one
//! misses its goal. They are times, so they need an idle machine. Arguments name the parts to run.
//! `docs/developing/performance.md` has the method.

mod browser;
mod frames;
mod run;

use std::ops::RangeBounds;
use std::process::ExitCode;
use std::{env, thread};

use serde_json::{Map, Value};

use frames::SCENES;

use crate::desktop::Outcome;

/// What the slowest frame in a hundred must reach in mono.
const GOAL_FPS: f64 = 60.0;
/// What `run` must reach, as a multiple of real time.
const GOAL_RUN_SPEED: f64 = 200.0;
/// The most that a battle's frame may take in the page, as a multiple of one native thread's time.
const GOAL_PAGE_RATIO: f64 = 1.7;

type Part = fn(&mut ResultTable) -> Outcome;

const PARTS: [(&str, Part); 3] = [
    ("frames", add_frames),
    ("speed", add_run_speed),
    ("page", add_page),
];

/// The figures so far, and the keys of those that fall short.
#[derive(Default)]
struct ResultTable {
    all: Map<String, Value>,
    missed: Vec<String>,
}

impl ResultTable {
    /// Adds a figure with the range that meets its goal, and returns its cell of the table.
    fn add(&mut self, key: String, value: Option<f64>, goal: impl RangeBounds<f64>) -> String {
        let is_missed = value.is_some_and(|value| !goal.contains(&value));
        self.missed.extend(is_missed.then(|| key.clone()));
        let rounded = value.map(|value| (value * 100.0).round() / 100.0);
        self.all.insert(key, rounded.into());
        let cell = rounded.map_or("-".into(), |value| format!("{value:.2}"));
        format!("{cell:>16}")
    }
}

pub fn main() -> Outcome<ExitCode> {
    // The benchmark of `halocline run` starts this same executable, with `run` as its first
    // argument.
    if env::args().nth(1).as_deref() == Some("run") {
        return Ok(crate::desktop::main());
    }
    let wanted: Vec<String> = env::args().skip(1).collect();
    let names = PARTS.map(|(name, _)| name);
    if let Some(word) = wanted.iter().find(|word| !names.contains(&word.as_str())) {
        return Err(format!("`{word}` is not one of the parts: {}", names.join(", ")).into());
    }
    let mut figures = ResultTable::default();
    figures.all.insert(
        "cores".into(),
        thread::available_parallelism()?.get().into(),
    );
    for (name, part) in PARTS {
        if wanted.is_empty() || wanted.iter().any(|word| word == name) {
            part(&mut figures)?;
        }
    }
    let status = ExitCode::from(u8::from(!figures.missed.is_empty()));
    figures.all.insert("missed".into(), figures.missed.into());
    println!("{}", Value::from(figures.all));
    Ok(status)
}

/// Prints the line that names a part and its columns.
fn print_heading(title: &str, columns: &[&str]) {
    let columns = columns.iter().map(|column| format!("{column:>16}"));
    println!("{title:<32}{}", String::from_iter(columns));
}

fn add_frames(figures: &mut ResultTable) -> Outcome {
    let title = format!("Frames, on {} cores", figures.all["cores"]);
    print_heading(&title, &["a second", "99th percentile", "CPU ms a frame"]);
    for scene in &SCENES {
        let [mono, stereo] = frames::measure(scene)?;
        for (view, times, least) in [("mono", mono, GOAL_FPS), ("stereo", stereo, 0.0)] {
            let key = |figure| format!("{}_{view}_{figure}", scene.name.replace('-', "_"));
            let cells = [
                figures.add(key("fps"), Some(times.fps()), least..),
                figures.add(key("fps_p99"), Some(times.fps_p99()), least..),
                figures.add(key("cpu_ms"), times.cpu_ms(), ..),
            ];
            println!("{:<24}{view:<8}{}", scene.name, cells.concat());
        }
    }
    Ok(())
}

fn add_run_speed(figures: &mut ResultTable) -> Outcome {
    print_heading("`run`, with fish=0", &["times real time"]);
    let cell = figures.add("run_speed".into(), Some(run::speed()?), GOAL_RUN_SPEED..);
    println!("{:<32}{cell}", run::SCENE);
    Ok(())
}

fn add_page(figures: &mut ResultTable) -> Outcome {
    print_heading(
        "Mono, on one thread",
        &["ms natively", "ms in the page", "ratio"],
    );
    let times = browser::compare()?;
    let ratio = times.page_ms / times.native_ms;
    let cells = [
        figures.add("native_ms".into(), Some(times.native_ms), ..),
        figures.add("page_ms".into(), Some(times.page_ms), ..),
        figures.add("page_ratio".into(), Some(ratio), ..=GOAL_PAGE_RATIO),
    ];
    println!("{:<32}{}", browser::SCENE, cells.concat());
    figures
        .all
        .insert("chromium".into(), times.browser_version.into());
    Ok(())
}
