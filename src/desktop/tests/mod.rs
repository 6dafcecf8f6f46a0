//! Tests of the game's pictures, as the software GPU draws them.

mod above_water;
mod backdrop;
mod bench_probes;
mod budget;
mod chase_camera;
mod command_words;
mod depth_of_field;
mod differences;
mod fish;
mod maps;
mod menus;
mod posterised;
mod reduced_detail;
mod references;
mod shipyard;
mod spectacles;
mod stage;
mod stereo;
mod targets;
mod transition;

use super::runner::Runner;
use super::testing::{difference, pixel};
use crate::app::input::{Event, EventKind};
use crate::app::options::Options;
use crate::base::assets::RepoStorage;
use crate::gpu::pica::Screenshot;
use crate::render::GpuResources;
use crate::render::underwater::{Scenery, SceneryBaker, SeaLight};
use crate::sim::sea::World;

/// Starts a run with these options, and plays it for `ticks`. It mixes no sound.
fn played(options: &str, ticks: u32) -> Runner {
    let options = Options::parse(
        ["--scene", "reef", "--seed", "1"]
            .into_iter()
            .chain(options.split_whitespace()),
    )
    .unwrap();
    let mut runner = loaded(options);
    wait(&mut runner, ticks);
    runner
}

fn loaded(options: Options) -> Runner {
    let mut runner = Runner::new(options).unwrap();
    runner.game.mute();
    while runner.game.is_loading() {
        runner.tick(&[]).unwrap();
    }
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

/// A world's light and scenery, wholly loaded.
fn lit_scenery(world: &World, resources: &mut GpuResources) -> (SeaLight, Scenery) {
    let mut light = SeaLight::new(&world.map.water, resources);
    let baker = SceneryBaker::new(world, &RepoStorage).unwrap();
    let mut scenery = Scenery::default();
    while !(light.is_loaded() && scenery.is_loaded(world)) {
        light.load_step(resources);
        baker.load_step(&mut scenery, world, resources);
    }
    (light, scenery)
}
