//! What it costs to start the game and to load each thing in it, and the memory that each takes.

use halocline::shell::{Action, Buttons, Event};

use crate::deck::Vault;
use crate::meter;
use crate::shell::{Checkout, Shell};

/// The trials that are not scenes. The map that is hosted is the largest.
pub const OTHERS: [&str; 3] = ["vault", "shipyard", "hosting roads"];

/// The instructions of each frame of a load.
#[derive(Default)]
struct Load(Vec<u64>);

impl Load {
    /// Starts the game in a scene. All that comes before the first frame counts as one.
    fn start(options: &str) -> (Self, Shell) {
        let mut shell = None;
        let start = || shell = Some(Shell::alone(options, Box::new(Checkout)));
        let mut load = Self(vec![meter::measure(start).instructions]);
        let mut shell = shell.expect("it has started");
        load.finish(&mut shell);
        (load, shell)
    }

    fn frame(&mut self, shell: &mut Shell, events: &[Event]) {
        self.0.push(shell.measure(events).instructions);
    }

    fn finish(&mut self, shell: &mut Shell) {
        while shell.game.is_loading() {
            self.frame(shell, &[]);
        }
    }

    fn report(&self, title: &str, shell: &Shell) {
        let (total, frames) = (self.0.iter().sum::<u64>(), self.0.len());
        let dearest = self.0.iter().copied().max().unwrap_or(0);
        let [linear, heap] = shell.weigh();
        println!(
            "{title:<18}{:4} M instructions, in {frames:2} frames of at most {:2} M. \
             Linear heap {linear:.1} MiB, heap {heap:.1} MiB",
            total / 1_000_000,
            dearest / 1_000_000,
        );
        let name = if title == "title" { "start" } else { "load" };
        meter::figure(&format!("{name}_instructions"), total as f64);
        meter::figure("load_frame_instructions", dearest as f64);
        meter::profile(1e6 / frames as f64);
    }
}

pub fn measure(words: &[&str]) {
    match *words {
        ["vault"] => vault(),
        ["shipyard"] => shipyard(),
        ["hosting", map] => hosting(map),
        [scene] => {
            meter::watch_code();
            // With the start, which is more than the scene takes alone.
            let (load, shell) = Load::start(&format!("--scene {scene}"));
            load.report(scene, &shell);
        }
        _ => panic!("there is no load {words:?}"),
    }
}

/// The scenes of the Salvager's largest floor, after the opening.
fn vault() {
    let options = "--scene salvage-3 --autopilot";
    let mut shell = Shell::alone(options, Box::new(Vault));
    shell.finish_loading();
    for title in ["vault by day", "vault at dusk", "vault by night"] {
        shell.await_a_load();
        meter::watch_code();
        let mut load = Load::default();
        load.finish(&mut shell);
        load.report(title, &shell);
    }
}

/// From the title, which stays in memory. It is one frame.
fn shipyard() {
    let mut shell = Shell::alone("--scene title", Box::new(Checkout));
    shell.finish_loading();
    let tap = |button| {
        [Action::Press(button), Action::Release(button)].map(|action| Event { moment: 0, action })
    };
    for button in [Buttons::UP, Buttons::LEFT] {
        shell.play(&tap(button));
    }
    meter::watch_code();
    let mut load = Load::default();
    load.frame(&mut shell, &tap(Buttons::A));
    let report = shell.game.report(&Default::default());
    let report = serde_json::to_value(report).expect("a report is JSON");
    assert_eq!(report["screen"], "shipyard");
    load.report("shipyard", &shell);
}

/// A match against bots, from the host's lobby. Its arena may be made before its scene starts to load.
fn hosting(map: &str) {
    let options = format!("--scene battle-{map} --host lan --autopilot");
    let mut shell = Shell::alone(&options, Box::new(Checkout));
    shell.finish_loading();
    meter::watch_code();
    let mut load = Load::default();
    while !shell.game.is_loading() {
        load.0 = vec![meter::measure(|| shell.tick(&[])).instructions];
    }
    load.finish(&mut shell);
    load.report(&format!("hosting {map}"), &shell);
}
