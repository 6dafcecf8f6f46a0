//! A short soak, and proof that each of the soak's checks can fail.

use std::sync::atomic::{AtomicU16, Ordering};

use super::rig::SoakWorld;
use super::*;
use crate::app::game::testing::probe;
use crate::gpu::frame::{BufferId, Upload};
use crate::sim::mission::Scene;

const SHORT_SOAK: SoakLength = SoakLength {
    ticks: 10 * SECOND,
    changes: 40,
};

#[test]
fn a_little_random_input_on_every_scene_breaks_nothing() {
    let sum = soak_all(SoakPart::all(), 1, SHORT_SOAK).unwrap();
    for what in [
        "voyage",
        "day",
        "lesson",
        "lobby",
        "pause",
        "sleep",
        "sleep in a load",
    ] {
        assert!(sum.count(what) > 0, "it never came to {what}");
    }
    assert!(2 * sum.ticks_at_play > sum.ticks, "it sat in the menus");
}

fn failure(part: SoakPart, sabotage: fn(&mut SoakWorld)) -> String {
    let failure = soak(part, 7, SHORT_SOAK, sabotage)
        .err()
        .expect("it passed");
    assert!(failure.starts_with(&format!("{part}, seed 7, tick ")));
    failure
}

fn is_at_sea(world: &SoakWorld) -> bool {
    probe::screen(&world.game) == "voyage"
}

fn leak(bytes: usize) {
    std::hint::black_box(vec![0_u8; bytes].leak());
}

const REEF: SoakPart = SoakPart::Scene(Scene::Reef);

#[test]
fn the_soak_finds_a_panic() {
    let failure = failure(REEF, |world| assert!(!is_at_sea(world), "sprung a leak"));
    assert!(
        failure.ends_with("(reef: voyage): a panic: sprung a leak"),
        "{failure}"
    );
}

#[test]
fn the_soak_finds_an_invalid_frame() {
    let failure = failure(REEF, |world| {
        if is_at_sea(world) {
            world.frame.uniforms[0][0] = f32::NAN;
        }
    });
    assert!(
        failure.contains("(reef: voyage): an invalid frame"),
        "{failure}"
    );
}

#[test]
fn the_soak_finds_memory_that_is_lost_in_play() {
    let failure = failure(REEF, |_| leak(8192));
    assert!(failure.contains("the heap has grown"), "{failure}");
    assert!(failure.ends_with("since the scene was loaded"), "{failure}");
}

#[test]
fn the_soak_finds_memory_that_is_lost_in_loads() {
    let failure = failure(REEF, |world| {
        if world.game.is_loading() {
            leak(16_384);
        }
    });
    assert!(failure.contains("the heap has grown"), "{failure}");
    assert!(failure.ends_with("first at the title"), "{failure}");
}

#[test]
fn the_soak_finds_a_buffer_that_is_never_retired() {
    static NEXT: AtomicU16 = AtomicU16::new(10_000);
    let failure = failure(REEF, |world| {
        if world.game.is_loading() {
            let id = BufferId(NEXT.fetch_add(1, Ordering::Relaxed));
            world.frame.uploads.push(Upload::Buffer(id, vec![0; 4]));
        }
    });
    assert!(failure.contains("the linear heap has grown"), "{failure}");
}
