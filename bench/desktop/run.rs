//! How fast `halocline run` plays a battle, from the start of its process to the end.

use std::env;
use std::process::{Command, Stdio};
use std::time::Instant;

use serde_json::Value;

use super::Outcome;
use crate::base::maths::TICKS_PER_SECOND;

pub const SCENE: &str = "battle-harbour";

/// The speed of a whole timed match, in which nobody stays sunk, as a multiple of real time.
pub fn speed() -> Outcome<f64> {
    let start = Instant::now();
    let output = Command::new(env::current_exe()?)
        .args(["run", "--scene", SCENE, "--autopilot"])
        .args(["--set", "fish=0", "--set", "mode=timed"])
        .stderr(Stdio::inherit())
        .output()?;
    let took_s = start.elapsed().as_secs_f64();
    if !output.status.success() {
        return Err(format!("`run` failed, with {}", output.status).into());
    }
    let report: Value = serde_json::from_slice(&output.stdout)?;
    let ticks = report["tick"].as_f64().ok_or("the report has no tick")?;
    Ok(ticks / f64::from(TICKS_PER_SECOND) / took_s)
}
