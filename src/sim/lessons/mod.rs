//! The rules of the morse lessons: what each asks, and how an answer is judged.

mod diagnosis;
mod exercise_run;
mod grade;
mod syllabus;
#[cfg(test)]
mod tests;

pub use diagnosis::KeyingFault;
pub use exercise_run::{CardState, ExerciseRun};
pub use grade::{GOLD, Grade, PASS_PERCENT, SILVER_PERCENT};
pub use syllabus::{Exercise, Lesson, LessonSkill, Syllabus};

/// A text without its spaces, which a pupil who stops to think puts in by accident.
fn letters(text: &str) -> impl Iterator<Item = char> {
    text.chars().filter(|&letter| letter != ' ')
}
