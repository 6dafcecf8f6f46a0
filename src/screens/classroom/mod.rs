//! The morse school's screen: an exercise, worked with the game's own key, over a tour of the reef.

mod blackboard;
mod desk;
mod fittings;
mod pupil;

use super::Shack;
use crate::audio::{Mixer, Sound};
use crate::chat::{Kin, Message, Name, Text};
use crate::classroom::{Drill, Exercise, Skill, Step, Syllabus};
use crate::gfx::Stock;
use crate::input::{Buttons, Event, Input};
use crate::maths::{Dice, Digest, ease};
use crate::settings::Settings;
use crate::ui::Key;
use crate::ui::menu::{Shape, Thumb};
use crate::ui::panel::MORSE_KEY;
use fittings::Tape;
pub(super) use fittings::{Fittings, marks};
use pupil::Pupil;

/// Has the teacher key the card, or goes on from what is only shown.
const HEAR: Buttons = Buttons::A;
/// Gives up on a card.
const SKIP: Buttons = Buttons::L;

/// The school, while it is the scene.
pub struct Classroom {
    /// The exercise in hand.
    pub drill: Drill,
    /// Whether one that was passed here left none unpassed.
    pub has_graduated: bool,
    dice: Dice,
    fittings: Fittings,
    tape: Tape,
    /// What the key made of the last answer.
    read: Text,
    thumb: Thumb,
    /// Whether the touch that is down began on the key.
    is_touching_key: bool,
    /// 1 when a button with no job here is pressed, which lights the advice. It fades.
    rebuffed: f32,
    /// The autopilot.
    pupil: Option<Pupil>,
}

impl Classroom {
    /// Opens it at an exercise.
    pub fn new(
        syllabus: &Syllabus,
        exercise: Exercise,
        seed: u64,
        autopilot: bool,
        stock: &mut Stock,
    ) -> Self {
        let mut dice = Dice::new(seed, "classroom");
        Self {
            drill: Drill::new(syllabus, exercise, &mut dice),
            has_graduated: false,
            dice,
            fittings: Fittings::new(stock),
            tape: Tape::default(),
            read: Text::new(),
            thumb: Thumb::STALE,
            is_touching_key: false,
            rebuffed: 0.0,
            pupil: autopilot.then(Pupil::default),
        }
    }

    /// Starts another exercise.
    pub fn begin(&mut self, syllabus: &Syllabus, exercise: Exercise) {
        self.drill = Drill::new(syllabus, exercise, &mut self.dice);
        (self.tape, self.thumb) = (Tape::default(), Thumb::STALE);
        self.pupil = self.pupil.as_ref().map(|_| Pupil::default());
    }

    /// Adds what the autopilot does in the coming tick, if there is one, to the player's events.
    pub fn pilot(&mut self, events: &mut Vec<Event>) {
        if let Some(pupil) = self.pupil.as_mut().filter(|_| !self.has_graduated) {
            pupil.tick(&self.drill, |action| {
                events.push(Event { moment: 0, action })
            });
        }
    }

    /// Plays a tick, whose events `input` has already taken in.
    pub fn tick(
        &mut self,
        input: &Input,
        events: &[Event],
        settings: &Settings,
        shack: &mut Shack,
        mixer: &mut Mixer,
    ) {
        self.drill.tick();
        let is_sender = self.drill.exercise.skill == Skill::Send;
        let paddle = settings.bindings.paddle_dash().filter(|_| is_sender);
        let pressed = input.pressed - paddle.unwrap_or_default();
        let asks = |button, shape: Shape| {
            pressed.contains(button) || input.tap.is_some_and(|tap| shape.holds(tap))
        };
        if asks(HEAR, desk::HEAR_KEY) {
            mixer.play(Sound::Click);
            match self.drill.step {
                Step::Asking(_) => self.drill.replay(),
                _ => self.drill.hurry(),
            }
        } else if asks(SKIP, desk::SKIP_KEY) && self.drill.can_skip() {
            mixer.play(Sound::Back);
            shack.key.send();
            self.drill.skip();
        } else if !(pressed - self.buttons(&shack.key)).is_empty() {
            // Softly, or it would sound like a wrong answer.
            mixer.play_at(Sound::Refuse, 0.4, 0.0);
            self.rebuffed = 1.0;
        }
        self.rebuffed = ease(self.rebuffed, 0.0, 0.3);
        let verdict = match self.drill.exercise.skill {
            Skill::Send => self.take_keying(input, events, settings, shack, mixer),
            Skill::Listen => self.take_choice(input),
        };
        match verdict {
            Some(true) if self.drill.card().is_word() => mixer.play(Sound::Objective),
            Some(true) => mixer.play(Sound::Select),
            Some(false) => mixer.play(Sound::Refuse),
            None => {}
        }
        if self.drill.is_lit {
            mixer.signal();
        }
        // A listener who could read the tape would have nothing to learn.
        let is_secret = self.is_secret();
        self.tape
            .wind(shack.key.is_down(), self.drill.is_lit && !is_secret);
    }

    /// The state of play, which takes in that of the sea behind it.
    pub fn hash(&self, of_the_sea: u64) -> u64 {
        let mut digest = Digest::default();
        digest.bytes(&of_the_sea.to_le_bytes());
        self.drill.digest(&mut digest);
        digest.finish()
    }

    /// The buttons that give an answer, or mend one.
    fn buttons(&self, key: &Key) -> Buttons {
        let edits = Buttons::UP | Buttons::LEFT | Buttons::RIGHT;
        match self.drill.exercise.skill {
            Skill::Listen => edits | Buttons::DOWN,
            Skill::Send if key.is_open() => edits | Buttons::Y,
            Skill::Send => Buttons::Y,
        }
    }

    /// Whether the card is for the pupil to find out.
    fn is_secret(&self) -> bool {
        self.drill.exercise.skill == Skill::Listen && matches!(self.drill.step, Step::Asking(_))
    }

    fn take_keying(
        &mut self,
        input: &Input,
        events: &[Event],
        settings: &Settings,
        shack: &mut Shack,
        mixer: &mut Mixer,
    ) -> Option<bool> {
        self.is_touching_key = match input.tap {
            Some(tap) => MORSE_KEY.grown(6.0).holds(tap),
            None => self.is_touching_key && input.touch.is_some(),
        };
        let key = &mut shack.key;
        let sent = key.tick_alone(input, events, self.is_touching_key, settings, mixer);
        let mut message = sent.or_else(|| {
            let is_finished = self
                .drill
                .watch(key.is_down(), key.text(), key.is_letter_finished());
            is_finished.then(|| key.send()).flatten()
        })?;
        if !matches!(self.drill.step, Step::Asking(_)) {
            return None;
        }
        let is_right = self.drill.send(&message.text, key.words_per_minute());
        if is_right {
            let was_misread = !self.drill.card().is_word() && message.text != *self.drill.text();
            if was_misread && self.drill.exercise.lesson == 0 {
                // The key has taken a new hand for a quicker or a slower one, and would keep to that.
                *key = Key::default();
                key.audience = message.audience;
            }
            message = Message::new(message.audience, self.drill.text());
        }
        let shown = shack.inbox.receive(Name::new(), Kin::Own, message);
        self.read = shown.map_or(Text::new(), |shown| shown.text);
        Some(is_right)
    }

    fn take_choice(&mut self, input: &Input) -> Option<bool> {
        let nudge = self.thumb.tick(input);
        let choice = desk::CHOICES.iter().position(|&(way, _, shape)| {
            nudge == Some(way) || input.tap.is_some_and(|tap| shape.holds(tap))
        })?;
        // A direction that is held must not answer the next card too.
        self.thumb = Thumb::STALE;
        self.drill.choose(choice)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::audio::Clips;
    use crate::content::Checkout;
    use crate::input::Action;

    #[test]
    fn only_a_button_with_no_job_in_a_lesson_lights_the_advice() {
        let (syllabus, mut shack) = (Syllabus::load(&Checkout).unwrap(), Shack::bare());
        let exercise = Exercise {
            lesson: 0,
            skill: Skill::Send,
        };
        let is_lit = |button| {
            let mut room = Classroom::new(&syllabus, exercise, 1, false, &mut Stock::default());
            let (mut input, mut mixer) = (Input::default(), Mixer::new(Clips::default()));
            let events = input.act(&[Action::Press(button)]);
            room.tick(
                &input,
                &events,
                &Settings::default(),
                &mut shack,
                &mut mixer,
            );
            room.rebuffed > 0.5
        };
        let buttons = [Buttons::X, Buttons::UP, HEAR, Buttons::Y];
        assert_eq!(buttons.map(is_lit), [true, true, false, false]);
    }
}
