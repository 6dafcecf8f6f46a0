//! The lessons' autopilot. It presses buttons as a player would, and listens only by watching the
//! lamp.

use arrayvec::ArrayString;

use super::touch_screen::{CHOICES, HEAR};
use crate::app::input::{Buttons, EventKind};
use crate::app::ui::panel::MORSE_KEY;
use crate::chat::morse::{KeyingSpeed, MorsePattern, MorsePlayback};
use crate::sim::lessons::{CardState, ExerciseRun, LessonSkill, SpeedPhase, SpeedRun};

/// About 14 words a minute.
const PACE: KeyingSpeed = KeyingSpeed::standard(5);
/// How long the autopilot looks at a card, and at its grade.
const THINKING_TICKS: u32 = 20;
const GRADE_TICKS: u32 = 180;

/// The autopilot's progress on the current answer.
#[derive(Clone, Debug, Default)]
pub struct LessonAutopilot {
    /// The number of answers before this one.
    answers: u32,
    idle_ticks: u32,
    keying: MorsePlayback,
    is_down: bool,
    lamp: LampReader,
}

/// Reads letters off a lamp.
#[derive(Clone, Debug, Default)]
struct LampReader {
    heard: ArrayString<16>,
    /// The letter in progress.
    marks: Option<MorsePattern>,
    was_lit: bool,
    /// How long the lamp has been as it was.
    ticks: u32,
}

impl LampReader {
    /// A mark that lasts `long_ticks` is a dash, and such a gap ends a letter.
    fn watch(&mut self, is_lit: bool, long_ticks: u32) {
        let is_long = self.ticks >= long_ticks;
        if self.was_lit && !is_lit {
            self.marks = Some(self.marks.unwrap_or(MorsePattern::EMPTY).with_mark(is_long));
        } else if let Some(marks) = self.marks.take_if(|_| !self.was_lit && is_long) {
            _ = self.heard.try_push(marks.letter());
        }
        self.ticks = if self.was_lit == is_lit {
            self.ticks + 1
        } else {
            1
        };
        self.was_lit = is_lit;
    }
}

impl LessonAutopilot {
    pub fn tick(&mut self, run: &ExerciseRun, mut emit: impl FnMut(EventKind)) {
        let answers = run.grade.right + run.grade.wrong;
        if answers != self.answers {
            *self = Self {
                answers,
                is_down: self.is_down,
                ..Self::default()
            };
        }
        let is_waiting =
            matches!(run.state, CardState::Asking(_) | CardState::Done) && !run.is_playing();
        self.idle_ticks = if is_waiting {
            self.idle_ticks.saturating_add(1)
        } else {
            0
        };
        let is_ready = self.idle_ticks >= THINKING_TICKS;
        let mut is_down = false;
        match (run.state, run.exercise.skill) {
            (CardState::Done, _) if self.idle_ticks == GRADE_TICKS => tap(Buttons::A, &mut emit),
            (CardState::Asking(_), LessonSkill::Send) if is_ready => {
                is_down = self.keying.tick(run.text(), PACE) == Some(true);
            }
            (CardState::Asking(_), LessonSkill::Listen) if is_ready => self.answer(run, &mut emit),
            (CardState::Asking(_), LessonSkill::Listen) => {
                (self.lamp).watch(run.is_lamp_lit, 2 * u32::from(run.lesson.speed().dot_ticks))
            }
            _ => {}
        }
        work_key(&mut self.is_down, is_down, emit);
    }

    /// Chooses the answer that was heard, or asks to hear the card again.
    fn answer(&mut self, run: &ExerciseRun, emit: impl FnMut(EventKind)) {
        let is_heard = |choice: &String| {
            choice
                .chars()
                .filter(|&l| l != ' ')
                .eq(self.lamp.heard.chars())
        };
        let choice = run.card().choices.iter().position(is_heard);
        tap(choice.map_or(HEAR, button_for), emit);
        self.lamp.heard.clear();
    }
}

/// The autopilot in the speed trainer. It keys at its one pace, and copies whatever it can make out.
#[derive(Clone, Debug, Default)]
pub struct TrainerAutopilot {
    keying: MorsePlayback,
    is_down: bool,
    lamp: LampReader,
}

impl TrainerAutopilot {
    pub fn tick(&mut self, run: &SpeedRun, mut emit: impl FnMut(EventKind)) {
        let is_ready = run.phase_ticks >= THINKING_TICKS;
        let mut is_down = false;
        match (run.phase, run.skill) {
            (SpeedPhase::Ready, _) if run.phase_ticks == GRADE_TICKS => tap(HEAR, &mut emit),
            (SpeedPhase::Asking, LessonSkill::Send) => {
                is_down = is_ready && self.keying.tick(run.word(), PACE) == Some(true);
            }
            (SpeedPhase::Asking, LessonSkill::Listen) => {
                self.lamp.watch(run.is_lamp_lit, run.dots_to_ticks(2));
                let letter = self.lamp.heard.chars().nth(run.copied);
                if let Some(choice) = run.choices.iter().position(|&it| Some(it) == letter) {
                    tap(button_for(choice), &mut emit);
                }
            }
            _ => {
                self.keying = MorsePlayback::default();
                self.lamp = LampReader::default();
            }
        }
        work_key(&mut self.is_down, is_down, emit);
    }
}

fn button_for(choice: usize) -> Buttons {
    [Buttons::UP, Buttons::DOWN, Buttons::LEFT, Buttons::RIGHT][CHOICES[choice].0 as usize]
}

/// The key on the touch screen is a straight key, whether or not the buttons are a paddle.
fn work_key(was_down: &mut bool, is_down: bool, mut emit: impl FnMut(EventKind)) {
    match (std::mem::replace(was_down, is_down), is_down) {
        (false, true) => emit(EventKind::Touch(
            MORSE_KEY.centre.to_array().map(|along| along as u16),
        )),
        (true, false) => emit(EventKind::Untouch),
        _ => {}
    }
}

fn tap(button: Buttons, emit: impl FnMut(EventKind)) {
    [EventKind::Press(button), EventKind::Release(button)]
        .into_iter()
        .for_each(emit);
}
