//! The autopilot at school. It presses buttons as a player would, and has only the lamp to go by.

use arrayvec::ArrayString;

use super::HEAR;
use super::desk::CHOICES;
use crate::classroom::{Drill, Skill, Step};
use crate::input::{Action, Buttons};
use crate::morse::{Pace, Pattern, Playback};
use crate::ui::panel::MORSE_KEY;

/// About 14 words a minute.
const PACE: Pace = Pace::even(5);
/// How long it looks at a card, and at its grade.
const THINKING_TICKS: u32 = 20;
const GRADE_TICKS: u32 = 180;

/// What it has done about the answer in hand.
#[derive(Clone, Debug, Default)]
pub struct Pupil {
    /// The answers given before that one.
    answers: u32,
    idle_ticks: u32,
    keying: Playback,
    is_down: bool,
    /// The letters heard, the marks of the next, and the lamp with how long it has been so.
    heard: ArrayString<16>,
    marks: Option<Pattern>,
    lamp: (bool, u32),
}

impl Pupil {
    /// Does a tick's worth.
    pub fn tick(&mut self, drill: &Drill, mut act: impl FnMut(Action)) {
        let answers = drill.grade.right + drill.grade.wrong;
        if answers != self.answers {
            *self = Self {
                answers,
                is_down: self.is_down,
                ..Self::default()
            };
        }
        let is_waiting = matches!(drill.step, Step::Asking(_) | Step::Done) && !drill.is_playing();
        self.idle_ticks = if is_waiting {
            self.idle_ticks.saturating_add(1)
        } else {
            0
        };
        let is_ready = self.idle_ticks >= THINKING_TICKS;
        let mut is_down = false;
        match (drill.step, drill.exercise.skill) {
            (Step::Done, _) if self.idle_ticks == GRADE_TICKS => tap(Buttons::A, &mut act),
            (Step::Asking(_), Skill::Send) if is_ready => {
                is_down = self.keying.tick(drill.text(), PACE) == Some(true);
            }
            (Step::Asking(_), Skill::Listen) if is_ready => self.answer(drill, &mut act),
            (Step::Asking(_), Skill::Listen) => self.listen(drill),
            _ => {}
        }
        // The key on the touch screen is a straight key, whether or not the buttons are a paddle.
        match (std::mem::replace(&mut self.is_down, is_down), is_down) {
            (false, true) => act(Action::Touch(
                MORSE_KEY.centre.to_array().map(|along| along as u16),
            )),
            (true, false) => act(Action::Untouch),
            _ => {}
        }
    }

    fn listen(&mut self, drill: &Drill) {
        let (was_lit, ticks) = self.lamp;
        let is_long = ticks >= 2 * u32::from(drill.lesson.pace().dot_ticks);
        if was_lit && !drill.is_lit {
            self.marks = Some(self.marks.unwrap_or(Pattern::EMPTY).then(is_long));
        } else if let Some(marks) = self.marks.take_if(|_| !was_lit && is_long) {
            _ = self.heard.try_push(marks.letter());
        }
        self.lamp = (
            drill.is_lit,
            if was_lit == drill.is_lit {
                ticks + 1
            } else {
                1
            },
        );
    }

    /// Takes the choice that it heard, or asks to hear again.
    fn answer(&mut self, drill: &Drill, act: impl FnMut(Action)) {
        let is_heard =
            |choice: &String| choice.chars().filter(|&l| l != ' ').eq(self.heard.chars());
        let choice = drill.card().choices.iter().position(is_heard);
        let ways = [Buttons::UP, Buttons::DOWN, Buttons::LEFT, Buttons::RIGHT];
        tap(
            choice.map_or(HEAR, |choice| ways[CHOICES[choice].0 as usize]),
            act,
        );
        self.heard.clear();
    }
}

fn tap(button: Buttons, act: impl FnMut(Action)) {
    [Action::Press(button), Action::Release(button)]
        .into_iter()
        .for_each(act);
}
