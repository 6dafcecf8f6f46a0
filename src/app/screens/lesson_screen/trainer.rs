//! The speed trainer's input and sound. [`super::trainer_board`] draws it.

use super::autopilot::TrainerAutopilot;
use super::touch_screen::HEAR;
use crate::app::input::Input;
use crate::app::ui::MorseKey;
use crate::audio::{Mixer, Sound};
use crate::base::maths::{TICKS_PER_SECOND, ease};
use crate::chat::MessageText;
use crate::sim::lessons::{LessonSkill, SpeedPhase, SpeedRun};

/// The clock is red for this long before it runs out.
const HURRY_TICKS: u32 = 10 * TICKS_PER_SECOND;

/// A round of the trainer, and what is only for show.
pub struct Trainer {
    pub run: SpeedRun,
    pub(super) autopilot: TrainerAutopilot,
    /// Where the gauge's needle is, on its way to the round's speed.
    pub(super) needle_wpm: f32,
    /// What the key decoded of the last word.
    pub(super) last_decoded: MessageText,
}

impl Trainer {
    pub fn new(run: SpeedRun) -> Self {
        Self {
            needle_wpm: run.wpm as f32,
            run,
            autopilot: TrainerAutopilot::default(),
            last_decoded: MessageText::default(),
        }
    }

    pub(super) fn is_hurried(&self) -> bool {
        self.run.clock_ticks < HURRY_TICKS
    }

    /// Plays a tick, once the key has had its input. `choice` is the answer that was pushed or touched.
    pub(super) fn tick(
        &mut self,
        input: &Input,
        key: &mut MorseKey,
        choice: Option<usize>,
        mixer: &mut Mixer,
    ) {
        let run = &mut self.run;
        let (phase, medal, top_wpm) = (run.phase, run.medal(), run.top_wpm);
        run.update();
        if phase == SpeedPhase::Ready && (input.pressed.contains(HEAR) || input.tap.is_some()) {
            run.start();
            mixer.play(Sound::Select);
        } else if run.skill == LessonSkill::Send && phase == SpeedPhase::Asking {
            run.observe_key(key.is_down(), key.text());
        } else if choice.is_some_and(|choice| run.choose(choice)) {
            mixer.play(Sound::Click);
        }
        if run.phase != phase {
            // Whatever is keyed between two words belongs to neither.
            if run.phase == SpeedPhase::Asking {
                key.release(mixer);
            }
            self.last_decoded = key.send().map(|it| it.text).unwrap_or_default();
            let is_record =
                top_wpm <= run.best_wpm && run.best_wpm < run.top_wpm && run.best_wpm > 0;
            match run.phase {
                SpeedPhase::Right(_) if is_record || run.medal() > medal => {
                    mixer.play(Sound::Point)
                }
                SpeedPhase::Right(_) => mixer.play(Sound::Select),
                SpeedPhase::Wrong | SpeedPhase::TooSlow => mixer.play(Sound::Setback),
                _ => {}
            }
        }
        if run.is_lamp_lit {
            mixer.remote_tone();
        }
        self.needle_wpm = ease(self.needle_wpm, run.wpm as f32, 0.15);
    }
}
