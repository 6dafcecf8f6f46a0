//! The salvage that morse earns. A record is worth a fixed sum, and a result pays only what it adds to
//! that, so repeating oneself earns nothing.

use crate::app::save::{Progress, Record};
use crate::sim::lessons::{SpeedRun, Syllabus};

/// For bronze, and the more for silver and for gold.
const EXERCISE_MEDALS: [u32; 3] = [40, 15, 25];
const SPEED_MEDALS: [u32; 3] = [50, 100, 150];
/// For each word a minute of the trainer's best speed, from its slowest on.
pub const PER_WPM: u32 = 10;

fn for_medals(rates: [u32; 3], record: &Record) -> u32 {
    rates.iter().take(record.medal_steps() as usize).sum()
}

pub fn for_exercise(record: &Record) -> u32 {
    for_medals(EXERCISE_MEDALS, record)
}

/// The next thing that pays in an exercise, and how much.
pub fn next_for_exercise(record: &Record) -> Option<(&'static str, u32)> {
    (["A pass", "Silver", "Gold"]
        .into_iter()
        .zip(EXERCISE_MEDALS))
    .nth(record.medal_steps() as usize)
}

pub fn for_speed(record: &Record) -> u32 {
    let wpm = record.best_score().min(SpeedRun::FASTEST_WPM);
    for_medals(SPEED_MEDALS, record) + PER_WPM * (wpm + 1).saturating_sub(SpeedRun::SLOWEST_WPM)
}

/// What a save from before lessons paid is owed for them.
pub fn arrears(progress: &Progress) -> u32 {
    let exercises =
        (progress.records()).filter(|(name, _)| name.starts_with(Syllabus::RECORD_PREFIX));
    (exercises.map(|(_, record)| for_exercise(record))).fold(0, u32::saturating_add)
}
