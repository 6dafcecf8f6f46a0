//! The morse school's screen: an exercise, played with the game's morse key over a tour of the
//! reef.

mod autopilot;
mod blackboard;
mod tape;
pub(super) mod touch_screen;

use super::Comms;
use crate::app::input::{Buttons, Event, Input};
use crate::app::settings::Settings;
use crate::app::ui::menu::{FocusNavigator, MenuArt};
use crate::app::ui::morse_widgets::MorseWidgets;
use crate::app::ui::panel::MORSE_KEY;
use crate::app::ui::{MorseKey, Painter2d, Shape};
use crate::audio::{Mixer, Sound};
use crate::base::maths::{Rng, StateHasher};
use crate::chat::{ChatMessage, PlayerName, SenderRelation};
use crate::render::GpuResources;
use crate::sim::lessons::{CardState, Exercise, ExerciseRun, LessonSkill, Syllabus};
use autopilot::LessonAutopilot;
use blackboard::Blackboard;
use tape::Tape;
use touch_screen::{CHOICES, HEAR, HEAR_BUTTON, SKIP, SKIP_BUTTON};

/// The state of the morse school while it is the current scene.
pub struct LessonScreen {
    /// The current exercise.
    pub run: ExerciseRun,
    /// Whether the player passed their last remaining exercise during this visit.
    pub has_graduated: bool,
    rng: Rng,
    widgets: MorseWidgets,
    blackboard: Blackboard,
    navigator: FocusNavigator,
    /// Whether the touch that is down began on the key.
    is_touching_key: bool,
    autopilot: Option<LessonAutopilot>,
}

impl LessonScreen {
    pub fn new(
        syllabus: &Syllabus,
        exercise: Exercise,
        seed: u64,
        autopilot: bool,
        resources: &mut GpuResources,
    ) -> Self {
        let mut rng = Rng::new(seed, "classroom");
        Self {
            run: ExerciseRun::new(syllabus, exercise, &mut rng),
            has_graduated: false,
            rng,
            widgets: MorseWidgets::new(resources),
            blackboard: Blackboard::default(),
            navigator: FocusNavigator::IGNORING_HELD,
            is_touching_key: false,
            autopilot: autopilot.then(LessonAutopilot::default),
        }
    }

    pub fn start_exercise(&mut self, syllabus: &Syllabus, exercise: Exercise) {
        self.run = ExerciseRun::new(syllabus, exercise, &mut self.rng);
        self.blackboard.tape = Tape::default();
        self.navigator = FocusNavigator::IGNORING_HELD;
        self.autopilot = self.autopilot.as_ref().map(|_| LessonAutopilot::default());
    }

    /// Adds the autopilot's events for the coming tick to the player's, if the autopilot is on.
    pub fn add_autopilot_events(&mut self, events: &mut Vec<Event>) {
        if let Some(autopilot) = self.autopilot.as_mut().filter(|_| !self.has_graduated) {
            autopilot.tick(&self.run, |kind| events.push(Event { moment: 0, kind }));
        }
    }

    /// Plays a tick. `input` already reflects `events`.
    pub fn tick(
        &mut self,
        input: &Input,
        events: &[Event],
        settings: &Settings,
        comms: &mut Comms,
        mixer: &mut Mixer,
    ) {
        self.run.update();
        self.read_commands(input, settings, &mut comms.key, mixer);
        let verdict = match self.run.exercise.skill {
            LessonSkill::Send => self.read_keying(input, events, settings, comms, mixer),
            LessonSkill::Listen => self.read_choice(input),
        };
        match verdict {
            Some(true) if self.run.card().is_word() => mixer.play(Sound::Objective),
            Some(true) => mixer.play(Sound::Select),
            Some(false) => mixer.play(Sound::Refuse),
            None => {}
        }
        if self.run.is_lamp_lit {
            mixer.remote_tone();
        }
        self.blackboard.tick(&self.run, &comms.key);
    }

    pub fn draw_top(&self, painter: &mut Painter2d, art: &MenuArt, comms: &Comms) {
        self.blackboard
            .draw(painter, art, &self.widgets, &self.run, &comms.key);
    }

    /// Draws the whole touch screen.
    pub fn draw_bottom(&self, painter: &mut Painter2d, art: &MenuArt, comms: &Comms) {
        touch_screen::draw(painter, art, &self.widgets, &self.run, &comms.key);
    }

    /// The hash of the state of play, including that of the sea behind the lesson.
    pub fn hash(&self, sea_hash: u64) -> u64 {
        let mut hasher = StateHasher::default();
        hasher.write_bytes(&sea_hash.to_le_bytes());
        self.run.hash_into(&mut hasher);
        hasher.finish()
    }

    /// Carries out [`HEAR`] and [`SKIP`], and refuses any button that has no job in a lesson.
    fn read_commands(
        &mut self,
        input: &Input,
        settings: &Settings,
        key: &mut MorseKey,
        mixer: &mut Mixer,
    ) {
        let is_sender = self.run.exercise.skill == LessonSkill::Send;
        let paddle = settings.bindings().paddle_dash.filter(|_| is_sender);
        let pressed = input.pressed - paddle.unwrap_or_default();
        let asks = |button, shape: Shape| {
            pressed.contains(button) || input.tap.is_some_and(|tap| shape.contains(tap))
        };
        if asks(HEAR, HEAR_BUTTON) {
            mixer.play(Sound::Click);
            match self.run.state {
                CardState::Asking(_) => self.run.replay(),
                _ => self.run.advance(),
            }
        } else if asks(SKIP, SKIP_BUTTON) && self.run.can_skip() {
            mixer.play(Sound::Back);
            key.send();
            self.run.skip();
        } else if !(pressed - self.answer_buttons(key)).is_empty() {
            // Softly, or it would sound like a wrong answer.
            mixer.play_at(Sound::Refuse, 0.4, 0.0);
            self.blackboard.refusal_glow = 1.0;
        }
    }

    /// The buttons that give or edit an answer.
    fn answer_buttons(&self, key: &MorseKey) -> Buttons {
        let edits = Buttons::UP | Buttons::LEFT | Buttons::RIGHT;
        match self.run.exercise.skill {
            LessonSkill::Listen => edits | Buttons::DOWN,
            LessonSkill::Send if key.is_open() => edits | Buttons::Y,
            LessonSkill::Send => Buttons::Y,
        }
    }

    fn read_keying(
        &mut self,
        input: &Input,
        events: &[Event],
        settings: &Settings,
        comms: &mut Comms,
        mixer: &mut Mixer,
    ) -> Option<bool> {
        self.is_touching_key = match input.tap {
            Some(tap) => MORSE_KEY.grown(6.0).contains(tap),
            None => self.is_touching_key && input.touch.is_some(),
        };
        let key = &mut comms.key;
        let sent = key.tick_practice(input, events, self.is_touching_key, settings, mixer);
        let mut message = sent.or_else(|| {
            let is_finished =
                self.run
                    .observe_key(key.is_down(), key.text(), key.is_letter_finished());
            is_finished.then(|| key.send()).flatten()
        })?;
        if !matches!(self.run.state, CardState::Asking(_)) {
            return None;
        }
        let is_right = self.run.submit_keyed(&message.text, key.words_per_minute());
        if is_right {
            let was_misread = !self.run.card().is_word() && message.text != *self.run.text();
            if was_misread && self.run.exercise.lesson == 0 {
                // The decoder has misjudged a beginner's speed and would keep to it, so reset it.
                *key = MorseKey::default();
                key.audience = message.audience;
            }
            message = ChatMessage::new(message.audience, self.run.text());
        }
        let shown = comms
            .inbox
            .receive(PlayerName::new(), SenderRelation::Own, message);
        self.blackboard.last_decoded = shown.text;
        Some(is_right)
    }

    fn read_choice(&mut self, input: &Input) -> Option<bool> {
        let direction = self.navigator.tick(input);
        let choice = CHOICES.iter().position(|&(way, _, shape)| {
            direction == Some(way) || input.tap.is_some_and(|tap| shape.contains(tap))
        })?;
        // A direction that is held must not answer the next card too.
        self.navigator = FocusNavigator::IGNORING_HELD;
        self.run.submit_choice(choice)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app::input::EventKind;
    use crate::audio::Clips;
    use crate::base::assets::RepoStorage;

    #[test]
    fn only_a_button_with_no_job_in_a_lesson_lights_the_advice() {
        let syllabus = Syllabus::load(&RepoStorage).unwrap();
        let mut comms = Comms::for_tests();
        let exercise = Exercise {
            lesson: 0,
            skill: LessonSkill::Send,
        };
        let is_lit = |button| {
            let mut screen =
                LessonScreen::new(&syllabus, exercise, 1, false, &mut GpuResources::default());
            let mut input = Input::default();
            let mut mixer = Mixer::new(Clips::default());
            let events = input.tick_with(&[EventKind::Press(button)]);
            screen.tick(
                &input,
                &events,
                &Settings::default(),
                &mut comms,
                &mut mixer,
            );
            screen.blackboard.refusal_glow > 0.5
        };
        let buttons = [Buttons::X, Buttons::UP, HEAR, Buttons::Y];
        assert_eq!(buttons.map(is_lit), [true, true, false, false]);
    }
}
