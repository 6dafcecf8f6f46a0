//! Every scene fits the frame's budget, and the GPU accepts every frame.

use super::*;
use crate::app::input::{Buttons, FULL};
use crate::base::maths::Rng;
use crate::gpu::frame::limits::*;
use crate::sim::mission::Scene;

pub fn assert_fits(runner: &mut Runner, when: &str) {
    runner
        .draw()
        .unwrap_or_else(|fault| panic!("{when}: {fault}"));
    let cost = runner.frame.cost();
    let fill = runner.pica.fill();
    assert!(
        cost.draws[..2]
            .iter()
            .all(|draws| (1..=BUDGET_DRAWS).contains(draws)),
        "{when}: {cost:?}"
    );
    assert!(
        cost.triangles
            .iter()
            .all(|&triangles| triangles <= BUDGET_TRIANGLES),
        "{when}: {cost:?}"
    );
    assert!(
        cost.command_bytes <= BUDGET_COMMAND_BYTES,
        "{when}: {cost:?}"
    );
    assert!(
        fill.iter().all(|&fragments| fragments <= BUDGET_FILL),
        "{when}: {fill:?}"
    );
}

/// Lets the autopilot play, and checks a frame in stereo every 97 ticks.
fn assert_fits_under_the_autopilot(options: &str, ticks: u32) {
    const STRIDE: u32 = 97;
    let mut runner = played(&format!("{options} --autopilot --set slider=1"), 0);
    for tick in (0..ticks).step_by(STRIDE as usize) {
        if tick > 0 {
            wait(&mut runner, STRIDE);
        }
        assert_fits(&mut runner, &format!("{options}, tick {tick}"));
    }
}

/// The options of every scene, and of a salvage race in the busiest map.
fn every_scene() -> impl Iterator<Item = String> {
    let scenes = Scene::all().map(|scene| {
        let fish = match scene {
            Scene::Reef | Scene::Battle("reef") => 16_384,
            _ => 4096,
        };
        format!("--scene {scene} --set fish={fish}")
    });
    scenes.chain(["--scene battle-harbour --set mode=salvage".into()])
}

#[test]
fn the_first_ten_seconds_of_every_scene_fit_the_budget() {
    every_scene().for_each(|options| assert_fits_under_the_autopilot(&options, 600));
}

#[test]
fn the_first_minute_of_the_busiest_battle_fits_the_budget() {
    assert_fits_under_the_autopilot("--scene battle-harbour", 3600);
}

#[test]
fn sweep_two_minutes_of_every_scene_fit_the_budget() {
    every_scene().for_each(|options| assert_fits_under_the_autopilot(&options, 7200));
}

/// Dives, fires and steers at random for 240 steps of 25 ticks, and checks a frame every `stride` steps.
fn assert_scraping_the_seabed_fits(stride: usize) {
    let mut runner = played("--set slider=1", 0);
    let mut rng = Rng::new(1, "helm");
    for button in [Buttons::X, Buttons::A, Buttons::Y] {
        act(&mut runner, EventKind::Press(button));
    }
    for step in 0..240 {
        if step % 8 == 0 {
            let pad = [
                rng.between(-0.7, 0.7),
                rng.between(-1.0, if step < 200 { 0.0 } else { 4.0 }),
            ];
            act(
                &mut runner,
                EventKind::Pad(pad.map(|axis| (axis * f32::from(FULL)) as i16)),
            );
        }
        wait(&mut runner, 25);
        if step % stride == 0 {
            assert_fits(&mut runner, &format!("step {step}"));
        }
    }
}

#[test]
fn scraping_the_seabed_and_firing_at_it_fits_the_budget() {
    assert_scraping_the_seabed_fits(7);
}

#[test]
fn sweep_every_step_of_scraping_the_seabed_fits_the_budget() {
    assert_scraping_the_seabed_fits(1);
}

#[test]
fn the_gpu_accepts_every_frame_of_loading_and_a_sea_with_no_fish() {
    let mut runner = Runner::new(Options::parse(["--set", "fish=0"]).unwrap()).unwrap();
    let mut frames = 0;
    while runner.game.is_loading() {
        runner.draw().unwrap();
        runner.tick(&[]).unwrap();
        frames += 1;
    }
    runner.draw().unwrap();
    assert!(frames > 10, "the load should be spread over ticks");
}

#[test]
fn growth_too_thick_for_the_gpu_to_fill_is_thinned() {
    let folder = std::env::temp_dir().join(format!("halocline-thicket-{}", std::process::id()));
    std::fs::create_dir_all(folder.join("maps")).unwrap();
    let patch = "{ patch = { at = [60, 90], radius_m = 40 } }";
    for (model, clumps, scale, on) in [
        ("liner", 80, 8, patch),
        ("wreck", 80, 2, "seabed"),
        ("kelp", 1500, 2, "seabed"),
    ] {
        let map = format!(
            "name = Thicket\nblocks = 6\nbases = [[40, 90], [140, 90]]\n[[growth]]\nmodel = {model}\n\
             clumps = {clumps}\neach = 4\nscale = [{scale}, {scale}]\non = {on}"
        );
        std::fs::write(folder.join("maps/thicket.toml"), map).unwrap();
        let options = format!(
            "--data {} --scene maps/thicket --autopilot --set slider=1",
            folder.display()
        );
        let mut runner = played(&options, 0);
        for tick in (0..900).step_by(100) {
            assert_fits(&mut runner, &format!("{model}, tick {tick}"));
            wait(&mut runner, 100);
        }
    }
    std::fs::remove_dir_all(folder).unwrap();
}
