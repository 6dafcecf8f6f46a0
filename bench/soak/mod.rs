//! The soak: random input on every scene, with no panic, no invalid frame and no growth in memory.
//!
//! `driver` feeds the input of `random_player` to the game in `rig`, which makes the checks, and
//! `coverage` counts what was reached. `make soak` runs it at length.

mod coverage;
mod driver;
mod random_player;
mod rig;
#[cfg(test)]
mod tests;

use lexopt::prelude::*;

use crate::base::maths::TICKS_PER_SECOND as SECOND;
use crate::desktop::Outcome;
use coverage::Coverage;
use driver::{SoakLength, SoakPart, soak};

/// Takes `[--seed N] [--minutes N] [PART...]`. A part is a scene, `guest`, `host` or `changes`, or
/// the first word of several, such as `battle`. With none, every part is soaked.
pub fn main() -> Outcome {
    let mut seed = 1;
    let mut minutes: u32 = 60;
    let mut only = Vec::new();
    let mut parser = lexopt::Parser::from_env();
    while let Some(argument) = parser.next()? {
        match argument {
            Long("seed") => seed = parser.value()?.parse()?,
            Long("minutes") => minutes = parser.value()?.parse()?,
            Value(word) => only.push(word.string()?),
            _ => return Err(argument.unexpected().into()),
        }
    }
    let is_wanted = |part: &SoakPart| {
        let is_named = |word| format!("{part}-").starts_with(&format!("{word}-"));
        only.is_empty() || only.iter().any(is_named)
    };
    if !SoakPart::all().any(|part| is_wanted(&part)) {
        return Err(format!("no part of the soak is called {}", only.join(" or ")).into());
    }
    let length = SoakLength {
        ticks: minutes * 60 * SECOND,
        changes: minutes * 1000 / 60,
    };
    soak_all(SoakPart::all().filter(is_wanted), seed, length).map(drop)
}

/// Soaks every part, even after one fails, and returns their total coverage.
fn soak_all(
    parts: impl Iterator<Item = SoakPart>,
    seed: u64,
    length: SoakLength,
) -> Outcome<Coverage> {
    let mut sum = Coverage::default();
    let mut failures = Vec::new();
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
    if !failures.is_empty() {
        return Err(failures.join("; ").into());
    }
    Ok(sum)
}
