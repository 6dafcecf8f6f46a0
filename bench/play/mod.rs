//! The play benchmark: how the autopilots fare in every mission and heist, over many seeds.
//!
//! The figures are the same on every machine. Arguments pick scenes, as `--scene` names them.

mod heists;
mod missions;

use std::process::ExitCode;

use crate::sim::mission::Scene;
use crate::sim::mission::testing::scripted_scenes;

pub fn main() -> ExitCode {
    let all_heists = Scene::all().filter(|scene| scene.is_heist());
    let mut scenes: Vec<_> = scripted_scenes().chain(all_heists).collect();
    let picked: Vec<_> = std::env::args().skip(1).collect();
    if let Some(unknown) = picked
        .iter()
        .find(|&name| scenes.iter().all(|scene| scene.to_string() != *name))
    {
        eprintln!("`{unknown}` is not a mission, a periscope round or a heist");
        return ExitCode::FAILURE;
    }
    scenes.retain(|scene| picked.is_empty() || picked.contains(&scene.to_string()));
    for scene in scenes {
        if scene.is_heist() {
            heists::report(scene);
        } else {
            missions::report(scene);
        }
    }
    ExitCode::SUCCESS
}
