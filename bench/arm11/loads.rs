//! What it costs to start the game and to load each thing in it, and the memory that each takes.

use std::io;
use std::path::Path;
use std::sync::Arc;

use super::front_end::{HeadlessFrontEnd, RelativeRomfs};
use super::heist::VaultStorage;
use super::meter;
use crate::app::platform::{Buttons, Event, EventKind, Storage};
use crate::app::save::Progress;
use crate::app::save::testing::save_of;
use crate::sim::loadout::Loadout;
use crate::sim::patrol::testing::skip_to;
use crate::sim::patrol::{Patrol, PatrolRules, PatrolState, Phase, Role};

/// The load trials that are not a scene's name. `roads` is the largest map.
pub const OTHER_LOADS: [&str; 5] = [
    "vault",
    "patrol legs",
    "patrol boarding",
    "shipyard",
    "hosting roads",
];

/// The instructions of each frame of a load.
#[derive(Default)]
struct LoadCosts(Vec<u64>);

impl LoadCosts {
    /// Starts the game in a scene. All the work before the first frame counts as one frame.
    fn start(options: &str) -> (Self, HeadlessFrontEnd) {
        let mut front_end = None;
        let start =
            || front_end = Some(HeadlessFrontEnd::offline(options, Box::new(RelativeRomfs)));
        let mut load = Self(vec![meter::measure(start).instructions]);
        let mut front_end = front_end.expect("it has started");
        load.finish(&mut front_end);
        (load, front_end)
    }

    fn frame(&mut self, front_end: &mut HeadlessFrontEnd, events: &[Event]) {
        self.0.push(front_end.measure(events).instructions);
    }

    fn finish(&mut self, front_end: &mut HeadlessFrontEnd) {
        while front_end.game.is_loading() {
            self.frame(front_end, &[]);
        }
    }

    fn report(&self, title: &str, front_end: &HeadlessFrontEnd) {
        let total = self.0.iter().sum::<u64>();
        let frames = self.0.len();
        let worst = self.0.iter().copied().max().unwrap_or(0);
        let [linear, heap] = front_end.report_memory();
        println!(
            "{title:<18}{:4} M instructions, in {frames:2} frames of at most {:2} M. \
             Linear heap {linear:.1} MiB, heap {heap:.1} MiB",
            total / 1_000_000,
            worst / 1_000_000,
        );
        let name = if title == "title" { "start" } else { "load" };
        meter::figure(&format!("{name}_instructions"), total as f64);
        meter::figure("load_frame_instructions", worst as f64);
        meter::profile(1e6 / frames as f64);
    }
}

pub fn measure(words: &[&str]) {
    match *words {
        ["vault"] => vault(),
        ["patrol", "legs"] => patrol_legs(),
        ["patrol", "boarding"] => patrol_boarding(),
        ["shipyard"] => shipyard(),
        ["hosting", map] => hosting(map),
        [scene] => {
            meter::watch_code();
            // This includes starting the game, so it overstates the scene's own cost.
            let (load, front_end) = LoadCosts::start(&format!("--scene {scene}"));
            load.report(scene, &front_end);
        }
        _ => panic!("there is no load {words:?}"),
    }
}

/// The scenes of the Salvager's largest floor, after the opening.
fn vault() {
    let options = "--scene salvage-3 --autopilot";
    let mut front_end = HeadlessFrontEnd::offline(options, Box::new(VaultStorage));
    front_end.finish_loading();
    for title in ["vault by day", "vault at dusk", "vault by night"] {
        front_end.tick_until_loading();
        meter::watch_code();
        let mut load = LoadCosts::default();
        load.finish(&mut front_end);
        load.report(title, &front_end);
    }
}

/// The first leg of some patrols, from their charts.
fn patrol_legs() {
    for seed in 1..=4 {
        let options = format!("--scene patrol --autopilot --seed {seed}");
        let mut front_end = HeadlessFrontEnd::offline(&options, Box::new(RelativeRomfs));
        front_end.finish_loading();
        front_end.tick_until_loading();
        meter::watch_code();
        let mut load = LoadCosts::default();
        load.finish(&mut front_end);
        load.report(&format!("patrol {seed}, leg 1"), &front_end);
    }
}

/// The game's files, and a data folder that holds one save and forgets what is written to it.
struct SavedGame(Vec<u8>);

impl Storage for SavedGame {
    fn read_romfs(&self, name: &str) -> io::Result<Vec<u8>> {
        RelativeRomfs.read_romfs(name)
    }

    fn read_at_most(&self, path: &Path, _max_bytes: usize) -> io::Result<Vec<u8>> {
        let save = path.ends_with("save-1a.bin").then(|| self.0.clone());
        save.ok_or_else(|| io::ErrorKind::NotFound.into())
    }

    fn write(&self, _path: &Path, _bytes: &[u8]) -> io::Result<()> {
        Ok(())
    }
}

/// Takes up a saved patrol that lies alongside a prize, and boards her.
fn patrol_boarding() {
    let rules = PatrolRules::load(&RelativeRomfs).expect("the rules are valid");
    let patrol = Patrol::new(Arc::new(rules), PatrolState::new(1, 1, Loadout::default()));
    let mut progress = Progress::default();
    let state = skip_to(patrol, Role::Prize, Phase::Alongside)
        .state()
        .clone();
    progress.patrols.replace(state);
    let storage = Box::new(SavedGame(save_of(&progress)));
    let mut front_end = HeadlessFrontEnd::offline("--scene patrol --autopilot --data d", storage);
    front_end.finish_loading();
    front_end.tick_until_loading();
    meter::watch_code();
    let mut load = LoadCosts::default();
    load.finish(&mut front_end);
    assert_is_at(&front_end, "aboard");
    load.report("patrol, boarding", &front_end);
}

fn assert_is_at(front_end: &HeadlessFrontEnd, screen: &str) {
    let report = front_end.game.report(&Default::default());
    let report = serde_json::to_value(report).expect("a report is JSON");
    assert_eq!(report["screen"], screen);
}

/// Opens the shipyard from the title, which stays in memory. That takes one frame.
fn shipyard() {
    let mut front_end = HeadlessFrontEnd::offline("--scene title", Box::new(RelativeRomfs));
    front_end.finish_loading();
    let tap = |button| {
        [EventKind::Press(button), EventKind::Release(button)].map(|kind| Event { moment: 0, kind })
    };
    for button in [Buttons::UP, Buttons::LEFT] {
        front_end.tick_and_draw(&tap(button));
    }
    meter::watch_code();
    let mut load = LoadCosts::default();
    load.frame(&mut front_end, &tap(Buttons::A));
    assert_is_at(&front_end, "shipyard");
    load.report("shipyard", &front_end);
}

/// A match against bots, from the host's lobby. Its arena may be made before its scene starts to load.
fn hosting(map: &str) {
    let options = format!("--scene battle-{map} --host lan --autopilot");
    let mut front_end = HeadlessFrontEnd::offline(&options, Box::new(RelativeRomfs));
    front_end.finish_loading();
    meter::watch_code();
    let mut load = LoadCosts::default();
    while !front_end.game.is_loading() {
        load.0 = vec![meter::measure(|| front_end.tick(&[])).instructions];
    }
    load.finish(&mut front_end);
    load.report(&format!("hosting {map}"), &front_end);
}
