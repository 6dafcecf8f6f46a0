//! The network benchmark: prints a table, then a line of JSON, and fails if a figure misses its
//! goal. `docs/developing/performance.md` has the method.

mod load;
mod matches;

use std::env;
use std::process::ExitCode;

use serde_json::{Map, Value};

use crate::base::assets::RepoStorage;
use crate::desktop::Outcome;

/// The figures so far, each printed as it comes.
#[derive(Default)]
struct Table {
    figures: Map<String, Value>,
    missed: Vec<String>,
}

impl Table {
    /// Adds a figure. `most` is its goal, if it has one.
    fn add(&mut self, key: &str, value: f64, most: Option<f64>) {
        let shown = (value * 1000.0).round() / 1000.0;
        let goal = most.map_or(String::new(), |most| format!("   at most {most}"));
        let is_met = value.is_finite() && most.is_none_or(|most| value <= most);
        let mark = if is_met { "" } else { "   MISSED" };
        println!("{key:<48}{shown:>10}{goal}{mark}");
        self.figures.insert(key.into(), shown.into());
        self.missed.extend((!is_met).then(|| key.into()));
    }
}

pub fn main() -> Outcome<ExitCode> {
    let part = env::args().nth(1);
    let mut table = Table::default();
    match part.as_deref() {
        // `load` starts its server by running this program again with the game's command line.
        Some("serve") => return Ok(crate::desktop::main()),
        Some("matches") => matches::measure(&mut table)?,
        Some("load") => load::measure(&mut table)?,
        Some(rooms) => {
            let wrong = "give `matches`, `load`, a number of rooms or nothing";
            load::measure_size(rooms.parse().map_err(|_| wrong)?, &mut table)?
        }
        None => {
            matches::measure(&mut table)?;
            load::measure(&mut table)?;
        }
    }
    let status = ExitCode::from(u8::from(!table.missed.is_empty()));
    table.figures.insert("missed".into(), table.missed.into());
    println!("{}", Value::from(table.figures));
    Ok(status)
}
