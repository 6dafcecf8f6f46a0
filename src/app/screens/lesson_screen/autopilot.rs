//! The lessons' autopilot. It presses buttons as a player would, and listens only by watching the
//! lamp.

use arrayvec::ArrayString;

use super::touch_screen::{CHOICES, HEAR};
use crate::app::input::{Buttons, EventKind};
use crate::app::ui::panel::MORSE_KEY;
use crate::chat::morse::{KeyingSpeed, MorsePattern, MorsePlayback};
use crate::sim::lessons::{CardState, ExerciseRun, LessonSkill};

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
    /// The letters heard so far. `marks` is the letter in progress, and `lamp` is the lamp's state
    /// and how many ticks it has had it.
    heard: ArrayString<16>,
    marks: Option<MorsePattern>,
    lamp: (bool, u32),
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
            (CardState::Asking(_), LessonSkill::Listen) => self.listen(run),
            _ => {}
        }
        // The key on the touch screen is a straight key, whether or not the buttons are a paddle.
        match (std::mem::replace(&mut self.is_down, is_down), is_down) {
            (false, true) => emit(EventKind::Touch(
                MORSE_KEY.centre.to_array().map(|along| along as u16),
            )),
            (true, false) => emit(EventKind::Untouch),
            _ => {}
        }
    }

    fn listen(&mut self, run: &ExerciseRun) {
        let (was_lit, ticks) = self.lamp;
        let is_long = ticks >= 2 * u32::from(run.lesson.speed().dot_ticks);
        if was_lit && !run.is_lamp_lit {
            self.marks = Some(self.marks.unwrap_or(MorsePattern::EMPTY).with_mark(is_long));
        } else if let Some(marks) = self.marks.take_if(|_| !was_lit && is_long) {
            _ = self.heard.try_push(marks.letter());
        }
        self.lamp = (
            run.is_lamp_lit,
            if was_lit == run.is_lamp_lit {
                ticks + 1
            } else {
                1
            },
        );
    }

    /// Chooses the answer that was heard, or asks to hear the card again.
    fn answer(&mut self, run: &ExerciseRun, emit: impl FnMut(EventKind)) {
        let is_heard =
            |choice: &String| choice.chars().filter(|&l| l != ' ').eq(self.heard.chars());
        let choice = run.card().choices.iter().position(is_heard);
        let ways = [Buttons::UP, Buttons::DOWN, Buttons::LEFT, Buttons::RIGHT];
        tap(
            choice.map_or(HEAR, |choice| ways[CHOICES[choice].0 as usize]),
            emit,
        );
        self.heard.clear();
    }
}

fn tap(button: Buttons, emit: impl FnMut(EventKind)) {
    [EventKind::Press(button), EventKind::Release(button)]
        .into_iter()
        .for_each(emit);
}
