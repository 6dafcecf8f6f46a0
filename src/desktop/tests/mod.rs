//! Tests of the game's pictures, as the software GPU draws them.

mod above_water;
mod budget;
mod depth_of_field;
mod differences;
mod fish;
mod interior_rig;
mod maps;
mod menus;
mod posterised;
mod reduced_detail;
mod sheets;
mod shipyard;
mod stereo;
mod transition;

use super::runner::Runner;
use crate::app::input::{Event, EventKind};
use crate::app::options::Options;
use crate::gpu::pica::Screenshot;

/// Starts a run with these options, and plays it for `ticks`.
fn played(options: &str, ticks: u32) -> Runner {
    let options = Options::parse(
        ["--scene", "reef", "--seed", "1"]
            .into_iter()
            .chain(options.split_whitespace()),
    )
    .unwrap();
    let mut runner = Runner::new(options).unwrap();
    while runner.game.is_loading() {
        runner.tick(&[]).unwrap();
    }
    wait(&mut runner, ticks);
    runner
}

/// Like [`played`], and draws the last frame.
fn drawn(options: &str, ticks: u32) -> Runner {
    let mut runner = played(options, ticks);
    runner.draw().unwrap();
    runner
}

fn wait(runner: &mut Runner, ticks: u32) {
    (0..ticks).for_each(|_| runner.tick(&[]).unwrap());
}

fn act(runner: &mut Runner, kind: EventKind) {
    runner.tick(&[Event { moment: 0, kind }]).unwrap();
}

fn pixel(picture: &Screenshot, x: usize, y: usize) -> [u8; 3] {
    picture.rgb.as_chunks().0[y * picture.width + x]
}

fn difference(a: [u8; 3], b: [u8; 3]) -> u32 {
    a.into_iter()
        .zip(b)
        .map(|(a, b)| u32::from(a.abs_diff(b)))
        .sum()
}
