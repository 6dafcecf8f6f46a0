//! An exercise in progress: its flashcards in turn, the teacher's lamp, and the pupil's answers.

use super::diagnosis::KeyingDiagnosis;
use super::syllabus::DOT_TICKS_AT_1_WPM;
use super::{Exercise, Grade, KeyingFault, Lesson, LessonSkill, Syllabus, length_in_dots};
use crate::base::maths::{Rng, StateHasher};
use crate::chat::morse::MorsePlayback;

/// How many answers a listening card offers.
const CHOICE_COUNT: usize = 4;
/// The wait before the teacher keys a card.
const PLAYBACK_DELAY_TICKS: u32 = 30;
/// The wait is longer after a wrong answer, so that the hint can be read.
const HINT_DELAY_TICKS: u32 = 70;
/// How long the key must be idle before a right answer is submitted.
const REST_WHEN_RIGHT_TICKS: u32 = 24;
/// The same for a wrong answer that has enough marks.
const REST_WHEN_COMPLETE_TICKS: u32 = 75;
/// The same for part of a letter.
const REST_IN_LETTER_TICKS: u32 = 130;
/// The same for part of a word, in which the pupil may be looking up the next letter.
const REST_IN_WORD_TICKS: u32 = 240;
/// How long a right answer is shown.
const SHOWN_TICKS: u32 = 45;
/// How long an answer is shown if there is something to read with it.
const READING_TICKS: u32 = 200;
/// A card may be skipped after this many wrong answers.
const MISSES_TO_SKIP: u32 = 2;

/// One question of an exercise.
#[derive(Clone, Debug)]
pub struct Flashcard {
    /// A letter or a word.
    pub text: String,
    /// How to send it, or what it does in battle.
    pub note: Option<String>,
    /// In a listening exercise, the right answer mixed with similar ones.
    pub choices: Vec<String>,
    /// How many wrong answers it has had.
    pub misses: u32,
    pub is_right: bool,
}

impl Flashcard {
    pub fn is_word(&self) -> bool {
        self.text.chars().nth(1).is_some()
    }
}

/// How far an exercise has got with the current card.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CardState {
    /// Before a listening exercise asks anything, the lesson's letter at this index is shown and
    /// played.
    Introducing(usize),
    /// Waiting for an answer. Holds the fault in the previous attempt, if any.
    Asking(Option<KeyingFault>),
    /// The answer was right.
    Right,
    /// The listener picked the choice at this index, which was wrong.
    Wrong(usize),
    /// There are no more cards.
    Done,
}

/// An exercise in progress.
#[derive(Clone, Debug)]
pub struct ExerciseRun {
    pub exercise: Exercise,
    pub lesson: Lesson,
    /// Never empty.
    pub cards: Vec<Flashcard>,
    pub card_index: usize,
    pub state: CardState,
    /// Ticks since `state` last changed.
    pub state_ticks: u32,
    pub grade: Grade,
    /// Whether the teacher's key is down.
    pub is_lamp_lit: bool,
    /// Whether the pupil has asked to hear the card.
    pub was_helped: bool,
    /// What the teacher is keying, and the value of `state_ticks` at which it starts.
    playback: Option<(MorsePlayback, u32)>,
    diagnosis: KeyingDiagnosis,
}

/// Mixes an answer with decoys that have been taught, preferring those of its length and the latest
/// lessons.
fn choices(answer: &str, lessons: &[Lesson], rng: &mut Rng) -> Vec<String> {
    let mut known = Vec::new();
    for lesson in lessons.iter().rev() {
        let first = known.len();
        known.extend(lesson.letters.chars().map(String::from));
        known.extend(lesson.words.iter().chain(&lesson.decoys).cloned());
        rng.shuffle(&mut known[first..]);
    }
    known.sort_by_key(|other| other.len().abs_diff(answer.len()));
    let mut choices = vec![answer.to_string()];
    for other in known {
        if choices.len() < CHOICE_COUNT && !choices.contains(&other) {
            choices.push(other);
        }
    }
    rng.shuffle(&mut choices);
    choices
}

impl ExerciseRun {
    /// Makes the cards: the new letters, then the words. Each group is shuffled for listening.
    pub fn new(syllabus: &Syllabus, exercise: Exercise, rng: &mut Rng) -> Self {
        let lesson = &syllabus.lessons[exercise.lesson];
        let is_listening = exercise.skill == LessonSkill::Listen;
        let mut texts = [
            lesson.letters.chars().map(String::from).collect(),
            lesson.words.clone(),
        ];
        if is_listening {
            texts.iter_mut().for_each(|texts| rng.shuffle(texts));
        }
        let make_card = |text: String| Flashcard {
            note: syllabus.note(&text, exercise.skill).cloned(),
            choices: if is_listening {
                choices(&text, &syllabus.lessons[..=exercise.lesson], rng)
            } else {
                Vec::new()
            },
            text,
            misses: 0,
            is_right: false,
        };
        let cards: Vec<_> = texts.into_iter().flatten().map(make_card).collect();
        let mut run = Self {
            exercise,
            lesson: lesson.clone(),
            grade: Grade::new(cards.len()),
            cards,
            card_index: 0,
            state: CardState::Done,
            state_ticks: 0,
            is_lamp_lit: false,
            was_helped: false,
            playback: None,
            diagnosis: KeyingDiagnosis::default(),
        };
        run.enter(run.introduction(0));
        run
    }

    pub fn card(&self) -> &Flashcard {
        &self.cards[self.card_index]
    }

    /// The text on show: the current card's, or the letter being introduced.
    pub fn text(&self) -> &str {
        match self.state {
            CardState::Introducing(index) => self
                .lesson
                .letters
                .matches(|_| true)
                .nth(index)
                .unwrap_or(""),
            _ => &self.card().text,
        }
    }

    /// Whether the teacher is keying, or about to.
    pub fn is_playing(&self) -> bool {
        self.playback.is_some()
    }

    /// Whether the last card has its final answer, so that the grade can't change.
    pub fn is_grade_final(&self) -> bool {
        let is_answered = matches!(
            self.state,
            CardState::Right | CardState::Wrong(_) | CardState::Done
        );
        is_answered && self.card_index + 1 == self.cards.len()
    }

    /// Whether the card has been missed so often that it may be skipped.
    pub fn can_skip(&self) -> bool {
        matches!(self.state, CardState::Asking(_)) && self.card().misses >= MISSES_TO_SKIP
    }

    pub fn update(&mut self) {
        self.state_ticks = self.state_ticks.saturating_add(1);
        self.is_lamp_lit = false;
        if let Some((mut playback, from)) =
            self.playback.filter(|&(_, from)| self.state_ticks >= from)
        {
            let is_down = playback.tick(self.text(), self.lesson.speed());
            self.is_lamp_lit = is_down == Some(true);
            self.playback = is_down.map(|_| (playback, from));
        }
        let has_note = self.exercise.skill == LessonSkill::Listen && self.card().note.is_some();
        let shown_ticks = match self.state {
            CardState::Introducing(_) => 2 * SHOWN_TICKS,
            CardState::Right if !has_note => SHOWN_TICKS,
            _ => READING_TICKS,
        };
        if self.state_ticks >= shown_ticks && !self.is_playing() {
            self.advance();
        }
    }

    /// Moves on at once from a state that is only showing something.
    pub fn advance(&mut self) {
        match self.state {
            CardState::Introducing(index) => self.enter(self.introduction(index + 1)),
            CardState::Right | CardState::Wrong(_) => self.next_card(),
            CardState::Asking(_) | CardState::Done => {}
        }
    }

    /// Has the teacher key the card, from its start.
    pub fn replay(&mut self) {
        self.was_helped = true;
        self.playback = Some((
            MorsePlayback::default(),
            self.state_ticks + PLAYBACK_DELAY_TICKS / 2,
        ));
    }

    /// Gives up on the current card, if [that is allowed](Self::can_skip).
    pub fn skip(&mut self) {
        if self.can_skip() {
            self.next_card();
        }
    }

    /// Takes one tick of the pupil's key and its decoded text, and returns whether an answer is
    /// complete. A press interrupts whatever is being shown, so that no press is lost.
    pub fn observe_key(&mut self, is_down: bool, read: &str, is_letter_finished: bool) -> bool {
        if is_down {
            self.advance();
            self.playback = None;
            self.is_lamp_lit = false;
        }
        self.diagnosis.observe_key(is_down, read);
        let card = self.card();
        let rest_ticks = self.diagnosis.rest_ticks;
        if read.is_empty() || rest_ticks < REST_WHEN_RIGHT_TICKS {
            return false;
        }
        let patience_ticks = if self.diagnosis.has_enough_for(&card.text) {
            REST_WHEN_COMPLETE_TICKS
        } else if card.is_word() {
            REST_IN_WORD_TICKS
        } else {
            REST_IN_LETTER_TICKS
        };
        is_letter_finished && self.diagnosis.fault(&card.text, read).is_none()
            || rest_ticks >= patience_ticks
    }

    /// Judges the decoded text, keyed at `wpm`, and returns whether it was right.
    pub fn submit_keyed(&mut self, read: &str, wpm: f32) -> bool {
        let asked = &self.cards[self.card_index].text;
        let fault = self.diagnosis.fault(asked, read);
        if fault.is_none() {
            self.diagnosis.learn_dot_length(asked);
        }
        self.diagnosis.reset();
        self.record_answer(fault.map(|fault| CardState::Asking(Some(fault))), wpm)
    }

    /// Judges a listener's choice. Returns whether it was right, or `None` if it can't be chosen
    /// now.
    pub fn submit_choice(&mut self, choice: usize) -> Option<bool> {
        let card = self.card();
        let is_open =
            self.state == CardState::Asking(None) && self.state_ticks > PLAYBACK_DELAY_TICKS;
        let is_right = *card.choices.get(choice).filter(|_| is_open)? == card.text;
        // Speed is the word's length in dots, with standard gaps, over the time taken to answer.
        let dots = length_in_dots(&card.text);
        let ticks = (self.state_ticks - PLAYBACK_DELAY_TICKS) as usize;
        // A pupil who guesses before playback ends is credited with the teacher's speed and no
        // more.
        let least_ticks = dots * usize::from(self.lesson.speed().dot_ticks);
        let wpm = (dots * DOT_TICKS_AT_1_WPM) as f32 / ticks.max(least_ticks) as f32;
        Some(self.record_answer((!is_right).then_some(CardState::Wrong(choice)), wpm))
    }

    pub fn hash_into(&self, hasher: &mut StateHasher) {
        let Self {
            exercise,
            lesson: _,
            cards,
            card_index,
            state,
            state_ticks,
            grade,
            is_lamp_lit,
            was_helped,
            playback,
            diagnosis,
        } = self;
        let state = match *state {
            CardState::Introducing(index) => [0, index],
            CardState::Asking(fault) => [1, fault.map_or(0, |fault| fault as usize + 1)],
            CardState::Right => [2, 0],
            CardState::Wrong(choice) => [3, choice],
            CardState::Done => [4, 0],
        };
        let position = [exercise.lesson, exercise.skill as usize, *card_index];
        let flags = [*is_lamp_lit, *was_helped, playback.is_some()].map(usize::from);
        for number in state.into_iter().chain(position).chain(flags) {
            hasher.write_u32(number as u32);
        }
        hasher.write_u32(*state_ticks);
        hasher.write_u32(grade.wpm().unwrap_or(0));
        for card in cards {
            hasher.write_bytes(card.text.as_bytes());
            card.choices
                .iter()
                .for_each(|choice| hasher.write_bytes(choice.as_bytes()));
            hasher.write_u32(2 * card.misses + u32::from(card.is_right));
        }
        diagnosis.hash_into(hasher);
    }

    /// Counts an answer. `if_wrong` is the state to enter after a wrong one, or `None` if it was
    /// right.
    fn record_answer(&mut self, if_wrong: Option<CardState>, wpm: f32) -> bool {
        let card = &mut self.cards[self.card_index];
        card.is_right = if_wrong.is_none();
        if card.is_right {
            self.grade.right += 1;
            if card.is_word() {
                self.grade.record_word_speed(wpm);
            }
        } else {
            self.grade.wrong += 1;
            card.misses += 1;
        }
        self.enter(if_wrong.unwrap_or(CardState::Right));
        if_wrong.is_none()
    }

    /// The state that introduces the lesson's letter at `index`, or the first question if none is
    /// left.
    fn introduction(&self, index: usize) -> CardState {
        if self.exercise.skill == LessonSkill::Listen && index < self.lesson.letters.chars().count()
        {
            CardState::Introducing(index)
        } else {
            CardState::Asking(None)
        }
    }

    fn next_card(&mut self) {
        self.was_helped = false;
        self.diagnosis.reset();
        if self.card_index + 1 < self.cards.len() {
            self.card_index += 1;
            self.enter(CardState::Asking(None));
        } else {
            self.enter(CardState::Done);
        }
    }

    fn enter(&mut self, state: CardState) {
        self.state = state;
        self.state_ticks = 0;
        self.is_lamp_lit = false;
        // When sending, the teacher demonstrates each new letter and the first lesson's words.
        // Later words play only on request.
        let is_own_work = self.exercise.skill == LessonSkill::Send
            && self.exercise.lesson > 0
            && self.card().is_word();
        let from = match state {
            CardState::Right | CardState::Done => None,
            CardState::Asking(None) if is_own_work => None,
            CardState::Introducing(_) | CardState::Asking(None) => Some(PLAYBACK_DELAY_TICKS),
            CardState::Asking(Some(_)) | CardState::Wrong(_) => Some(HINT_DELAY_TICKS),
        };
        self.playback = from.map(|from| (MorsePlayback::default(), from));
    }
}
