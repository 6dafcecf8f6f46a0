//! The morse school's screen: an exercise or a round of the speed trainer, played with the game's morse key over a tour of the
//! reef.

mod autopilot;
mod blackboard;
mod tape;
pub(super) mod touch_screen;
mod trainer;
mod trainer_board;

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
use crate::sim::lessons::{CardState, Exercise, ExerciseRun, LessonSkill, SpeedRun, Syllabus};
use autopilot::LessonAutopilot;
use blackboard::Blackboard;
use tape::Tape;
use touch_screen::{CHOICES, HEAR, HEAR_BUTTON, SKIP, SKIP_BUTTON};
use trainer::Trainer;

/// The state of the morse school while it is the current scene.
pub struct LessonScreen {
    /// The current exercise.
    pub run: ExerciseRun,
    /// While there is one, it takes the place of the exercise.
    trainer: Option<Trainer>,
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
            trainer: None,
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
        self.trainer = None;
        self.blackboard.tape = Tape::default();
        self.navigator = FocusNavigator::IGNORING_HELD;
        self.autopilot = self.autopilot.as_ref().map(|_| LessonAutopilot::default());
    }

    /// Starts a round of the trainer. See [`SpeedRun::new`].
    pub fn start_speed_run(
        &mut self,
        syllabus: &Syllabus,
        skill: LessonSkill,
        lessons: usize,
        best_wpm: u32,
    ) {
        let rng = Rng::new(self.rng.next_u32().into(), "speed trainer");
        self.trainer = Some(Trainer::new(SpeedRun::new(
            syllabus, skill, lessons, best_wpm, rng,
        )));
        self.navigator = FocusNavigator::IGNORING_HELD;
    }

    /// The round of the trainer, while that is what is played.
    pub fn speed_run(&self) -> Option<&SpeedRun> {
        self.trainer.as_ref().map(|trainer| &trainer.run)
    }

    /// The exercise, while that is what is played.
    pub fn exercise_run(&self) -> Option<&ExerciseRun> {
        self.trainer.is_none().then_some(&self.run)
    }

    /// Whether the player answers with the morse key, and not by choosing.
    pub fn is_sending(&self) -> bool {
        self.speed_run()
            .map_or(self.run.exercise.skill, |run| run.skill)
            == LessonSkill::Send
    }

    /// Adds the autopilot's events for the coming tick to the player's, if the autopilot is on.
    pub fn add_autopilot_events(&mut self, events: &mut Vec<Event>) {
        let emit = |kind| events.push(Event { moment: 0, kind });
        match (&mut self.autopilot, &mut self.trainer) {
            (Some(_), Some(trainer)) => trainer.autopilot.tick(&trainer.run, emit),
            (Some(autopilot), None) if !self.has_graduated => autopilot.tick(&self.run, emit),
            _ => {}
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
        if let Some(skill) = self.speed_run().map(|run| run.skill) {
            let mut choice = None;
            match skill {
                LessonSkill::Send => {
                    _ = self.tick_key(input, events, settings, &mut comms.key, mixer)
                }
                LessonSkill::Listen => choice = self.pushed_choice(input),
            }
            (self.trainer.iter_mut()).for_each(|it| it.tick(input, &mut comms.key, choice, mixer));
            return;
        }
        self.run.update();
        self.read_commands(input, settings, &mut comms.key, mixer);
        let verdict = match self.run.exercise.skill {
            LessonSkill::Send => {
                let sent = self.tick_key(input, events, settings, &mut comms.key, mixer);
                self.read_keying(sent, comms)
            }
            LessonSkill::Listen => {
                (self.pushed_choice(input)).and_then(|choice| self.run.submit_choice(choice))
            }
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
        if let Some(trainer) = &self.trainer {
            return trainer_board::draw_top(painter, art, &self.widgets, trainer, &comms.key);
        }
        self.blackboard
            .draw(painter, art, &self.widgets, &self.run, &comms.key);
    }

    /// Draws the whole touch screen.
    pub fn draw_bottom(&self, painter: &mut Painter2d, art: &MenuArt, comms: &Comms) {
        if let Some(run) = self.speed_run() {
            return trainer_board::draw_bottom(painter, art, &self.widgets, run, &comms.key);
        }
        touch_screen::draw(painter, art, &self.widgets, &self.run, &comms.key);
    }

    /// The hash of the state of play, including that of the sea behind the lesson.
    pub fn hash(&self, sea_hash: u64) -> u64 {
        let mut hasher = StateHasher::default();
        hasher.write_bytes(&sea_hash.to_le_bytes());
        match self.speed_run() {
            Some(run) => run.hash_into(&mut hasher),
            None => self.run.hash_into(&mut hasher),
        }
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

    /// Gives the key its input, and returns any message that the player sends with it.
    fn tick_key(
        &mut self,
        input: &Input,
        events: &[Event],
        settings: &Settings,
        key: &mut MorseKey,
        mixer: &mut Mixer,
    ) -> Option<ChatMessage> {
        self.is_touching_key = match input.tap {
            Some(tap) => MORSE_KEY.grown(6.0).contains(tap),
            None => self.is_touching_key && input.touch.is_some(),
        };
        key.tick_practice(input, events, self.is_touching_key, settings, mixer)
    }

    /// Judges the message that was `sent`, or else the one on the key once it is finished.
    fn read_keying(&mut self, sent: Option<ChatMessage>, comms: &mut Comms) -> Option<bool> {
        let key = &mut comms.key;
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

    /// Which of the four answers the player has touched or pushed towards.
    fn pushed_choice(&mut self, input: &Input) -> Option<usize> {
        let direction = self.navigator.tick(input);
        let choice = CHOICES.iter().position(|&(way, _, shape)| {
            direction == Some(way) || input.tap.is_some_and(|tap| shape.contains(tap))
        })?;
        // A direction that is held must not answer the next card too.
        self.navigator = FocusNavigator::IGNORING_HELD;
        Some(choice)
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
