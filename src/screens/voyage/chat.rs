//! The morse key: Y, or its twin on the panel.

use crate::audio::{Mixer, Sound};
use crate::input::{Action, Buttons, Event, FULL, Input};
use crate::maths::TICKS_PER_SECOND;
use crate::morse::Composer;
use crate::ui::morse_panel::{self, Edit};

/// The key, and the message being made with it.
#[derive(Default)]
pub struct Key {
    pub composer: Composer,
    pub is_down: bool,
}

/// The time of play at the start of a tick.
pub fn time_ms(tick: u32) -> f64 {
    f64::from(tick) * 1000.0 / f64::from(TICKS_PER_SECOND)
}

impl Key {
    /// Takes a tick's input, and returns a message if one is sent.
    pub fn tick(
        &mut self,
        input: &Input,
        events: &[Event],
        is_touched: bool,
        tick: u32,
        mixer: &mut Mixer,
    ) -> Option<String> {
        for event in events {
            match event.action {
                Action::Press(Buttons::Y) => self.set(true, tick, event.moment, mixer),
                Action::Release(Buttons::Y) => self.set(false, tick, event.moment, mixer),
                _ => {}
            }
        }
        let last_moment = events.last().map_or(0, |event| event.moment);
        self.set(
            input.held.contains(Buttons::Y) || is_touched,
            tick,
            last_moment,
            mixer,
        );

        let now_ms = time_ms(tick);
        let is_due = self.composer.silence(now_ms) >= 1.0;
        let edit = morse_panel::edit(input)
            .or(is_due.then_some(Edit::Send))
            .filter(|_| self.composer.is_open())?;
        mixer.play(Sound::Click);
        match edit {
            Edit::Erase => self.composer.erase(now_ms),
            Edit::Space => self.composer.space(now_ms),
            Edit::Send => return self.composer.send(),
        }
        None
    }

    /// Lets go of the key.
    pub fn lift(&mut self, tick: u32, mixer: &mut Mixer) {
        self.set(false, tick, 0, mixer);
    }

    fn set(&mut self, down: bool, tick: u32, moment: i16, mixer: &mut Mixer) {
        if std::mem::replace(&mut self.is_down, down) != down {
            let share = f32::from(moment) / f32::from(FULL);
            let at_ms = time_ms(tick) + time_ms(1) * f64::from(share);
            if down {
                self.composer.key_down(at_ms)
            } else {
                self.composer.key_up(at_ms)
            }
            mixer.key(down, share);
        }
    }
}
