//! The play benchmark: how the autopilots fare in every mission, heist and patrol, over many seeds.
//!
//! The figures are the same on every machine. Arguments pick scenes, as `--scene` names them.

mod heists;
mod missions;
mod patrols;

use std::process::ExitCode;

use crate::sim::mission::Scene;
use crate::sim::mission::testing::scripted_scenes;

pub fn main() -> ExitCode {
    let all_heists = Scene::all().filter(|scene| scene.is_heist());
    let mut scenes: Vec<_> = scripted_scenes()
        .chain(all_heists)
        .chain([Scene::PATROL])
        .collect();
    let picked: Vec<_> = std::env::args().skip(1).collect();
    if let Some(unknown) = picked
        .iter()
        .find(|&name| scenes.iter().all(|scene| scene.to_string() != *name))
    {
        eprintln!("`{unknown}` is not a mission, a periscope round, a heist or the patrol");
        return ExitCode::FAILURE;
    }
    scenes.retain(|scene| picked.is_empty() || picked.contains(&scene.to_string()));
    for scene in scenes {
        if scene.is_heist() {
            heists::report(scene);
        } else if scene.is_patrol() {
            patrols::report();
        } else {
            missions::report(scene);
        }
    }
    ExitCode::SUCCESS
}
