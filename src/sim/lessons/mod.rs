//! The rules of the morse lessons: what each asks, and how an answer is judged.

mod diagnosis;
mod exercise_run;
mod grade;
mod speed_run;
mod syllabus;
#[cfg(test)]
mod tests;

pub use diagnosis::KeyingFault;
pub use exercise_run::{CardState, ExerciseRun};
pub use grade::{GOLD, Grade, PASS_PERCENT, SILVER_PERCENT};
pub use speed_run::{SpeedPhase, SpeedRun};
pub use syllabus::{Exercise, Lesson, LessonSkill, Syllabus};

use crate::chat::morse::MorsePattern;

/// A text without its spaces, which a pupil who stops to think puts in by accident.
fn letters(text: &str) -> impl Iterator<Item = char> {
    text.chars().filter(|&letter| letter != ' ')
}

/// How many dots long a text is, with the standard's gaps and the one that ends its last letter.
fn length_in_dots(text: &str) -> usize {
    let gaps = 2 * letters(text).count() + 4 * text.matches(' ').count();
    let marks = MorsePattern::marks_of(text).map(|dash| if dash { 4 } else { 2 });
    gaps + marks.sum::<usize>()
}
