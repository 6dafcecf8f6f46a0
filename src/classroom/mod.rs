//! The morse school's rules: its lessons, what each asks, and how an answer is judged.

mod drill;
mod fist;
mod grade;
mod syllabus;
#[cfg(test)]
mod tests;

pub use drill::{Drill, Step};
pub use fist::Fault;
pub use grade::{GOLD, Grade, PASS_PERCENT, SILVER_PERCENT};
pub use syllabus::{Exercise, Lesson, Skill, Syllabus};

use crate::morse::Pattern;

/// The marks of a text, `true` for a dash.
fn marks(text: &str) -> impl Iterator<Item = bool> {
    text.chars()
        .filter_map(Pattern::of)
        .flat_map(Pattern::marks)
}

/// A text without its spaces, which a pupil who stops to think puts in by accident.
fn letters(text: &str) -> impl Iterator<Item = char> {
    text.chars().filter(|&letter| letter != ' ')
}
