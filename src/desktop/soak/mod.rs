//! The soak: random input on every scene, with no panic, no invalid frame and no growth in memory.
//!
//! `driver` feeds the input of `random_player` to the game in `rig`, which makes the checks, and
//! `coverage` counts what was reached. `make soak` runs it at length.

mod coverage;
mod driver;
mod random_player;
mod rig;

use std::env;
use std::sync::atomic::{AtomicU16, Ordering};

use crate::base::maths::TICKS_PER_SECOND as SECOND;
use crate::gpu::frame::{BufferId, Upload};
use crate::sim::mission::Scene;
use coverage::Coverage;
use driver::{SoakLength, SoakPart, soak};
use rig::SoakWorld;

const SHORT_SOAK: SoakLength = SoakLength {
    ticks: 10 * SECOND,
    changes: 40,
};

/// Soaks every part, even after one fails, and returns their total coverage.
fn soak_all(parts: impl Iterator<Item = SoakPart>, seed: u64, length: SoakLength) -> Coverage {
    let (mut sum, mut failures) = (Coverage::default(), Vec::new());
    println!("\n{:17}{}", format!("seed {seed}"), Coverage::heading());
    for part in parts {
        match soak(part, seed, length, |_| {}) {
            Ok(coverage) => {
                println!("{:17}{coverage}", part.to_string());
                sum.add(&coverage);
            }
            Err(failure) => {
                println!("{failure}");
                failures.push(failure);
            }
        }
    }
    println!(
        "{:17}{sum}\nchanges {}, {}",
        "all",
        sum.changes,
        sum.all_seen()
    );
    assert!(failures.is_empty(), "{}", failures.join("\n"));
    sum
}

#[test]
#[ignore = "it is long: `make soak` runs it"]
fn an_hour_of_random_input_on_every_scene_and_a_thousand_changes_break_nothing() {
    let given = |name| env::var(name).ok().filter(|value| !value.is_empty());
    let number = |name, usual: u32| match given(name) {
        Some(word) => (word.parse()).unwrap_or_else(|_| panic!("{name} must be a whole number")),
        None => usual,
    };
    let (seed, minutes) = (number("SOAK_SEED", 1), number("SOAK_MINUTES", 60));
    let length = SoakLength {
        ticks: minutes * 60 * SECOND,
        changes: minutes * 1000 / 60,
    };
    let only = given("SOAK_ONLY");
    let is_wanted = |part: &SoakPart| {
        let is_named = |word| format!("{part}-").starts_with(&format!("{word}-"));
        (only.as_ref()).is_none_or(|words| words.split_whitespace().any(is_named))
    };
    let sum = soak_all(SoakPart::all().filter(is_wanted), seed.into(), length);
    assert!(sum.frames > 0, "no part of the soak is called {only:?}");
}

#[test]
fn a_little_random_input_on_every_scene_breaks_nothing() {
    let sum = soak_all(SoakPart::all(), 1, SHORT_SOAK);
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
    world.game.probe_screen() == "voyage"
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
