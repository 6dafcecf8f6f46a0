//! How well the fish school: the range of each measure over 12 seeds of four cruises, which is over
//! an hour of game time. The figures are the same on every machine.

use std::process::ExitCode;

use crate::base::maths::FastMinMax;
use crate::render::boids::testing::{CruiseLog, CruiseTick, sail};

const SEEDS: u64 = 12;

type Script = fn(u32) -> CruiseTick;
type Measure = fn(&CruiseLog) -> f32;

/// Each cruise's name, its length in ticks, and its script.
const CRUISES: [(&str, u32, Script); 4] = [
    ("still", 1800, |tick| CruiseTick::alone(tick, 0.0)),
    ("travelling", 1800, |tick| CruiseTick::alone(tick, 9.0)),
    ("long", 20_000, |tick| CruiseTick::alone(tick, 3.0)),
    ("battle", 1800, |tick| CruiseTick::in_battle(tick, 6.0)),
];

const MEASURES: [(&str, Measure); 7] = [
    ("local alignment", |log| log.schooling.local_alignment),
    ("global alignment", |log| log.schooling.global_alignment),
    ("clustering", |log| log.schooling.clustering),
    ("median spacing", |log| log.schooling.median_spacing),
    ("overlapping", |log| log.schooling.overlapping),
    ("teeming", |log| log.teeming),
    ("shoal size", |log| log.shoal_size as f32),
];

/// Prints the table, and fails if the fish are not a school at the end of some cruise.
pub fn main() -> ExitCode {
    let mut status = ExitCode::SUCCESS;
    for (name, ticks, script) in CRUISES {
        let logs: Vec<_> = (1..=SEEDS).map(|seed| sail(seed, ticks, script)).collect();
        for (title, measure) in MEASURES {
            let low = logs.iter().map(measure).fold(f32::MAX, f32::at_most);
            let high = logs.iter().map(measure).fold(f32::MIN, f32::at_least);
            println!("{name:<12}{title:<18}{low:.3} to {high:.3}");
        }
        for (seed, log) in (1..).zip(&logs) {
            if !log.schooling.is_a_school() {
                eprintln!("{name}, seed {seed}: not a school: {:?}", log.schooling);
                status = ExitCode::FAILURE;
            }
        }
    }
    status
}
