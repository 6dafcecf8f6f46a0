//! The lessons, from `romfs/lessons.toml`.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use toml::Spanned;

use super::letters;
use crate::base::assets::{
    BoundedUsize, Diagnostic, FormatVersion, Storage, TextFile, parse_toml, read_romfs_text,
};
use crate::chat::morse::{KeyingSpeed, MorsePattern};

/// As many as the lesson menu has room for.
const MAX_LESSONS: usize = 12;
/// As many as the top screen has room for, with their marks.
const MAX_WORD_LETTERS: usize = 6;
/// A shorter word is over too soon to show a speed.
const MIN_SPEED_LETTERS: usize = 3;
/// The letters and words of one lesson, each of which has a pip on the top screen.
const MAX_CARDS: usize = 12;
/// A dot lasts 1.2 seconds at one word a minute.
pub(super) const DOT_TICKS_AT_1_WPM: usize = 72;

/// Whether the pupil sends or listens.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum LessonSkill {
    #[default]
    Send,
    Listen,
}

impl LessonSkill {
    pub const ALL: [Self; 2] = [Self::Send, Self::Listen];

    /// Its name in a save.
    pub fn key(self) -> &'static str {
        ["send", "listen"][self as usize]
    }
}

/// Half of a lesson.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Exercise {
    /// An index into [`Syllabus::lessons`].
    pub lesson: usize,
    pub skill: LessonSkill,
}

/// A few new letters, and words to use them in.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Lesson {
    id: Spanned<String>,
    pub name: String,
    /// A sentence or two that describe the lesson.
    #[serde(default)]
    pub about: String,
    /// The letters that this lesson introduces.
    pub letters: String,
    /// The words asked for after the letters.
    pub words: Vec<String>,
    /// Further wrong answers for listening.
    #[serde(default)]
    pub(super) decoys: Vec<String>,
    wpm: BoundedUsize<5, 24>,
}

impl Lesson {
    /// How the teacher keys: letters at the lesson's speed, with time to think between them.
    pub fn speed(&self) -> KeyingSpeed {
        let dot_ticks = (DOT_TICKS_AT_1_WPM / *self.wpm) as u8;
        KeyingSpeed {
            dot_ticks,
            letter_gap_ticks: 5 * dot_ticks,
        }
    }

    /// The first thing wrong with the lesson. `taught` is every letter introduced by its end.
    fn find_error(&self, taught: &str) -> Option<String> {
        let mut words = self.words.iter().chain(&self.decoys);
        let is_unfit =
            |word: &&String| word.trim().is_empty() || word.chars().count() > MAX_WORD_LETTERS;
        if let Some(letter) = self
            .letters
            .chars()
            .find(|&l| MorsePattern::for_letter(l).is_none())
        {
            Some(format!("`{letter}` has no morse"))
        } else if self.words.is_empty()
            || self.words.len() + self.letters.chars().count() > MAX_CARDS
        {
            Some(format!(
                "a lesson needs a word, and holds {MAX_CARDS} letters and words in all"
            ))
        } else if let Some(word) = words.clone().find(is_unfit) {
            Some(format!(
                "`{word}` is not from 1 to {MAX_WORD_LETTERS} characters long"
            ))
        } else {
            words.find_map(|word| {
                let letter = letters(word).find(|&letter| !taught.contains(letter))?;
                Some(format!(
                    "`{word}` needs `{letter}`, which has not been taught"
                ))
            })
        }
    }
}

/// Every lesson, with tips and meanings for their cards.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Syllabus {
    #[serde(rename = "version")]
    _version: Option<FormatVersion>,
    /// In order. There is at least one.
    #[serde(rename = "lesson")]
    pub lessons: Vec<Lesson>,
    /// What the speed trainer asks for.
    #[serde(default = "no_words")]
    speed_words: Spanned<Vec<String>>,
    #[serde(default)]
    tips: BTreeMap<String, String>,
    #[serde(default)]
    meanings: BTreeMap<String, String>,
}

fn no_words() -> Spanned<Vec<String>> {
    Spanned::new(0..0, Vec::new())
}

impl Syllabus {
    /// Loads `lessons.toml`.
    pub fn load(storage: &dyn Storage) -> Result<Self, Diagnostic> {
        Self::parse(&read_romfs_text(storage, "lessons.toml")?)
    }

    pub fn parse(file: &TextFile) -> Result<Self, Diagnostic> {
        let syllabus: Self = parse_toml(file)?;
        if !(1..=MAX_LESSONS).contains(&syllabus.lessons.len()) {
            return Err(
                file.diagnostic_at(0, format!("there must be from 1 to {MAX_LESSONS} lessons"))
            );
        }
        let mut taught = String::new();
        for (index, lesson) in syllabus.lessons.iter().enumerate() {
            taught += &lesson.letters;
            let duplicate = syllabus.lessons[..index]
                .iter()
                .find(|earlier| earlier.id == lesson.id)
                .map(|earlier| format!("`{}` has the same id", earlier.name));
            if let Some(cause) = duplicate.or_else(|| lesson.find_error(&taught)) {
                return Err(file.diagnostic_at(lesson.id.span().start, cause));
            }
        }
        let words = &syllabus.speed_words;
        let is_unfit = |word: &&String| {
            !(MIN_SPEED_LETTERS..=MAX_WORD_LETTERS).contains(&word.chars().count())
                || !word.chars().all(|letter| taught.contains(letter))
        };
        if let Some(word) = words.get_ref().iter().find(is_unfit) {
            let cause = format!(
                "`{word}` is not {MIN_SPEED_LETTERS} to {MAX_WORD_LETTERS} letters that are taught"
            );
            return Err(file.diagnostic_at(words.span().start, cause));
        }
        Ok(syllabus)
    }

    /// What is shown with a card: a tip on sending it, or else what it means in battle.
    pub(super) fn note(&self, text: &str, skill: LessonSkill) -> Option<&String> {
        // Parsing puts a table's keys in lower case.
        let key = text.to_lowercase();
        let tip = self.tips.get(&key).filter(|_| skill == LessonSkill::Send);
        tip.or(self.meanings.get(&key))
    }

    /// The letters that so many lessons teach.
    pub(super) fn letters_of(&self, lessons: usize) -> String {
        (self.lessons.iter().take(lessons))
            .map(|it| it.letters.as_str())
            .collect()
    }

    /// The speed trainer's words that have only these letters. With none, it has the first lesson's.
    pub(super) fn speed_words(&self, known: &str) -> Vec<String> {
        let mut words = self.speed_words.get_ref().clone();
        words.retain(|word| word.chars().all(|letter| known.contains(letter)));
        if words.is_empty() {
            words.clone_from(&self.lessons[0].words);
        }
        words
    }

    /// Every exercise, in the order in which they are best taken.
    pub fn exercises(&self) -> impl Iterator<Item = Exercise> + use<> {
        (0..self.lessons.len())
            .flat_map(|lesson| LessonSkill::ALL.map(|skill| Exercise { lesson, skill }))
    }

    pub fn next_exercise(&self, exercise: Exercise) -> Option<Exercise> {
        self.exercises()
            .skip_while(|&other| other != exercise)
            .nth(1)
    }

    /// The prefix of every exercise's name in a save.
    pub const RECORD_PREFIX: &str = "morse-school/";

    /// The name under which a save records an exercise.
    pub fn record_name(&self, exercise: Exercise) -> String {
        let skill = exercise.skill.key();
        format!(
            "{}{}/{skill}",
            Self::RECORD_PREFIX,
            self.lessons[exercise.lesson].id.get_ref()
        )
    }
}
