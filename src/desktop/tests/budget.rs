//! Every scene fits the frame's budget, and the GPU accepts every frame.

use rayon::prelude::*;

use super::*;
use crate::app::input::{Buttons, FULL};
use crate::base::maths::{Rng, TICKS_PER_SECOND};
use crate::gpu::frame::FrameStep;
use crate::gpu::frame::limits::*;
use crate::render::GOAL_FILL_SCREENS;
use crate::sim::mission::Scene;

/// The sea's share of [`BUDGET_VERTEX_INSTRUCTIONS`].
const SEA_VERTEX_INSTRUCTIONS: usize = 800_000;

/// Builds a frame, and holds it to every limit of the budget. It is counted, and not drawn.
pub fn assert_fits(runner: &mut Runner, when: &str) {
    runner
        .count()
        .unwrap_or_else(|fault| panic!("{when}: {fault}"));
    let (cost, work) = (runner.frame.cost(), runner.pica.work());
    let most = |counts: &[usize]| counts.iter().copied().max().unwrap_or(0);
    assert!(!cost.draws[..2].contains(&0), "{when}: {cost:?}");
    let captures = |step: &FrameStep| matches!(step, FrameStep::Capture { .. });
    let transfer_limit = if runner.frame.steps.iter().any(captures) {
        BUDGET_CAPTURE_TRANSFER_BYTES
    } else {
        BUDGET_TRANSFER_BYTES
    };
    for (what, count, limit) in [
        ("draws", most(&cost.draws[..2]), BUDGET_DRAWS),
        ("triangles", most(&cost.triangles), BUDGET_TRIANGLES),
        ("command bytes", cost.command_bytes, BUDGET_COMMAND_BYTES),
        ("fragments", most(&runner.pica.fill()), BUDGET_FILL),
        (
            "vertex instructions",
            work.vertex_instructions,
            BUDGET_VERTEX_INSTRUCTIONS,
        ),
        ("transferred bytes", work.transfer_bytes, transfer_limit),
    ] {
        assert!(count <= limit, "{when}: {count} {what}, over {limit}");
    }
    for (ms, limit) in work.ms().into_iter().zip(BUDGET_GPU_MS) {
        assert!(ms <= limit, "{when}: {ms} ms for {work:?}");
    }
}

/// Lets the autopilot play in stereo until the scene ends, or for `ticks`. It checks a frame every
/// `stride` ticks, and the first of each scene that is loaded on the way, which has a transition.
fn assert_fits_under_the_autopilot(options: &str, ticks: u32, stride: u32) {
    let words = format!("{options} --autopilot --ticks {ticks} --set slider=1");
    let mut runner = played(&words, 0);
    for tick in 0.. {
        let has_loaded = runner.game.is_loading();
        if has_loaded {
            // The first frame of a load captures the last picture.
            assert_fits(&mut runner, &format!("{options}, loading at tick {tick}"));
        }
        while runner.game.is_loading() {
            wait(&mut runner, 1);
        }
        if has_loaded || tick % stride == 0 {
            assert_fits(&mut runner, &format!("{options}, tick {tick}"));
        }
        if runner.is_over() {
            break;
        }
        wait(&mut runner, 1);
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
    every_scene().for_each(|options| assert_fits_under_the_autopilot(&options, 600, 47));
}

#[test]
fn the_first_minute_of_the_busiest_battle_fits_the_budget() {
    assert_fits_under_the_autopilot("--scene battle-harbour", 3600, 29);
}

#[test]
fn sweep_the_whole_of_every_scene_fits_the_budget() {
    // A scene with no end is played for two minutes.
    let whole = |options: String| {
        let is_endless = ["title", "reef", "morse-school"].map(|it| format!("--scene {it} "));
        let is_endless = is_endless.iter().any(|it| options.starts_with(it));
        let ticks = if is_endless { 2 } else { 10 } * 60 * TICKS_PER_SECOND;
        assert_fits_under_the_autopilot(&options, ticks, 53);
    };
    every_scene().par_bridge().for_each(whole);
}

#[test]
fn sweep_a_match_in_the_trench_the_cavern_or_the_town_keeps_to_the_goal_for_fill() {
    ["trench", "cavern", "town"].par_iter().for_each(|map| {
        let options = format!("--scene battle-{map} --autopilot --set mode=timed --set slider=1");
        let mut runner = played(&options, 0);
        for tick in (0..300 * TICKS_PER_SECOND).step_by(34) {
            runner.count().unwrap();
            let (fill, work) = (runner.fill_screens(), runner.pica.work());
            assert!(
                fill <= GOAL_FILL_SCREENS && work.vertex_instructions <= SEA_VERTEX_INSTRUCTIONS,
                "{map}, tick {tick}: {fill} screens, {work:?}"
            );
            wait(&mut runner, 34);
        }
    });
}

#[test]
fn counting_a_frame_gives_the_figures_that_drawing_it_does() {
    for scene in ["battle-graveyard", "periscope-2", "salvage-1"] {
        let mut runner = drawn(&format!("--scene {scene} --autopilot --set slider=1"), 740);
        let of_drawing = (runner.pica.work(), runner.pica.fill());
        runner.count().unwrap();
        assert_eq!((runner.pica.work(), runner.pica.fill()), of_drawing);
    }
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
