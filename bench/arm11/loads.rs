//! What it costs to start the game and load a scene, and the memory that the scene takes.

use crate::meter;
use crate::shell::{Checkout, Shell};

pub fn measure(scene: &str) {
    meter::watch_code();
    let mut shell = None;
    let start = || {
        shell = Some(Shell::alone(
            &format!("--scene {scene}"),
            Box::new(Checkout),
        ))
    };
    let mut costs = vec![meter::measure(start).instructions];
    let mut shell = shell.expect("it has started");
    while shell.game.is_loading() {
        costs.push(shell.measure(&[]).instructions);
    }
    let (total, frames) = (costs.iter().sum::<u64>(), costs.len() - 1);
    let dearest = costs[1..].iter().copied().max().unwrap_or(0);
    let [linear, heap] = shell.weigh();
    println!(
        "{scene:<18}{:4} M instructions: {} M to start, then {frames} frames of at most {} M. \
         Linear heap {linear:.1} MiB, heap {heap:.1} MiB",
        total / 1_000_000,
        costs[0] / 1_000_000,
        dearest / 1_000_000,
    );
    let name = if scene == "title" { "start" } else { "load" };
    meter::figure(&format!("{name}_instructions"), total as f64);
    meter::profile(1e6 / costs.len() as f64);
}
