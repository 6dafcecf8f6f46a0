//! The morse key: Y, or its twin on the panel. There is one for the whole game, so that it goes on
//! knowing the player's hand.

use super::Sheet;
use super::morse_panel::{self, Edit};
use crate::audio::{Mixer, Sound};
use crate::chat::{Audience, Message};
use crate::input::{Action, Buttons, Event, FULL, Input};
use crate::maths::TICKS_PER_SECOND;
use crate::morse::{Composer, Pattern};
use crate::settings::Settings;

/// The key, and the message being made with it.
#[derive(Default)]
pub struct Key {
    /// Whom the message is for.
    pub audience: Audience,
    composer: Composer,
    is_down: bool,
    ticks: u32,
}

impl Key {
    /// Takes a tick's input, and returns a message if one is sent.
    pub fn tick(
        &mut self,
        input: &Input,
        events: &[Event],
        is_touched: bool,
        _settings: &Settings,
        mixer: &mut Mixer,
    ) -> Option<Message> {
        self.ticks = self.ticks.wrapping_add(1);
        for event in events {
            match event.action {
                Action::Press(Buttons::Y) => self.set(true, event.moment, mixer),
                Action::Release(Buttons::Y) => self.set(false, event.moment, mixer),
                _ => {}
            }
        }
        let last_moment = events.last().map_or(0, |event| event.moment);
        self.set(
            input.held.contains(Buttons::Y) || is_touched,
            last_moment,
            mixer,
        );

        let now_ms = self.time_ms(0.0);
        let is_due = self.composer.silence(now_ms) >= 1.0;
        let edit = morse_panel::edit(input)
            .or(is_due.then_some(Edit::Send))
            .filter(|_| self.is_open())?;
        mixer.play(Sound::Click);
        match edit {
            Edit::Erase => self.composer.erase(now_ms),
            Edit::Space => self.composer.space(now_ms),
            Edit::Send => return self.send(),
        }
        None
    }

    /// Like [`Self::tick`], with no switch between team and everybody.
    pub fn tick_alone(
        &mut self,
        input: &Input,
        events: &[Event],
        is_touched: bool,
        settings: &Settings,
        mixer: &mut Mixer,
    ) -> Option<Message> {
        self.tick(input, events, is_touched, settings, mixer)
    }

    /// Closes the message, and returns it unless it is empty.
    pub fn send(&mut self) -> Option<Message> {
        Some(Message::new(self.audience, &self.composer.send()?))
    }

    /// Lets go of the key.
    pub fn lift(&mut self, mixer: &mut Mixer) {
        self.set(false, 0, mixer);
    }

    /// Whether it is pressed.
    pub fn is_down(&self) -> bool {
        self.is_down
    }

    /// Whether a message is being keyed.
    pub fn is_open(&self) -> bool {
        self.composer.is_open()
    }

    /// The unsent message, the letter in hand included. Later marks may change earlier letters.
    pub fn text(&self) -> &str {
        self.composer.text()
    }

    /// The marks of the letter being keyed. It is empty once that letter is finished.
    pub fn letter_in_hand(&self) -> Pattern {
        self.composer.letter_in_hand(self.time_ms(0.0))
    }

    /// Whether the key has been up for so long that the next mark would start another letter.
    pub fn is_letter_finished(&self) -> bool {
        self.letter_in_hand() == Pattern::EMPTY
    }

    /// How fast the player keys, pauses included, as far as their hand has been learnt.
    pub fn words_per_minute(&self) -> f32 {
        self.composer.words_per_minute()
    }

    /// Draws what the morse panel's glass shows.
    pub fn draw(&self, sheet: &mut Sheet) {
        morse_panel::draw(sheet, &self.composer, self.time_ms(0.0));
    }

    /// Like [`Self::draw`], with no switch between team and everybody.
    pub fn draw_alone(&self, sheet: &mut Sheet) {
        morse_panel::draw(sheet, &self.composer, self.time_ms(0.0));
    }

    fn time_ms(&self, share: f32) -> f64 {
        (f64::from(self.ticks) + f64::from(share)) * 1000.0 / f64::from(TICKS_PER_SECOND)
    }

    fn set(&mut self, down: bool, moment: i16, mixer: &mut Mixer) {
        if std::mem::replace(&mut self.is_down, down) != down {
            let share = f32::from(moment) / f32::from(FULL);
            if down {
                self.composer.key_down(self.time_ms(share))
            } else {
                self.composer.key_up(self.time_ms(share))
            }
            mixer.key(down, share);
        }
    }
}
