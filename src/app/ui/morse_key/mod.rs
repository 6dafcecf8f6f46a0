//! The morse key: Y, its button on the panel, and the paddle. There is one for the whole game, so
//! that it keeps what it has learnt of the player's timing.

use super::Painter2d;
use super::morse_panel::{self, Edit, MorseDisplay, PanelHeading};
use crate::app::input::{Buttons, Debouncer, Event, EventKind, FULL, Input};
use crate::app::settings::Settings;
use crate::audio::{Mixer, Sound};
use crate::base::maths::TICKS_PER_SECOND;
use crate::chat::morse::{BOUNCE_MS, MessageComposer, MorsePattern, PaddleKeyer};
use crate::chat::{Audience, ChatMessage};

const TICK_MS: f64 = 1000.0 / TICKS_PER_SECOND as f64;

/// The key, and the message being made with it.
#[derive(Default)]
pub struct MorseKey {
    /// Whom the message is for.
    pub audience: Audience,
    composer: MessageComposer,
    keyer: PaddleKeyer,
    /// The paddle's button for a dash, if the player has chosen the paddle.
    dash_button: Option<Buttons>,
    /// The paddle's buttons that are down.
    paddles: Buttons,
    /// Whether the straight key is down. `is_sounding` is whether the sidetone sounds.
    is_pressed: bool,
    is_sounding: bool,
    /// Whether the stylus holds the straight key down.
    is_touched: bool,
    /// When the straight key came up, kept until it is sure not to have bounced. Only then is its
    /// mark over.
    released_ms: Option<f64>,
    debouncer: Debouncer,
    /// The ticks played so far. Sound is timed by these.
    ticks: u32,
    /// Real time that passed while the game was stalled, and so was never played.
    stalled_ms: f64,
}

impl MorseKey {
    /// The buttons that an open message takes from the boat.
    pub fn buttons(settings: &Settings) -> Buttons {
        let edits = Edit::ALL.map(Edit::button);
        edits
            .into_iter()
            .chain(settings.bindings().paddle_dash)
            .collect()
    }

    /// Takes a tick's input, and returns a message if one is sent.
    pub fn tick(
        &mut self,
        input: &Input,
        events: &[Event],
        is_touched: bool,
        settings: &Settings,
        mixer: &mut Mixer,
    ) -> Option<ChatMessage> {
        // Until a message is open, the boat's bindings take priority.
        let free = if self.is_open() {
            Buttons::all()
        } else {
            settings.bindings().unused()
        };
        self.read_events(input, events, is_touched, settings, free, mixer);
        if self.is_open() {
            return self.edit(Edit::from_input(input), mixer);
        }
        if (input.pressed & free).contains(Edit::Audience.button()) {
            self.composer.open(self.now_ms(0.0));
            mixer.play(Sound::Click);
        }
        None
    }

    /// Like [`Self::tick`], with no boat and no switch between team and everybody.
    pub fn tick_practice(
        &mut self,
        input: &Input,
        events: &[Event],
        is_touched: bool,
        settings: &Settings,
        mixer: &mut Mixer,
    ) -> Option<ChatMessage> {
        self.read_events(input, events, is_touched, settings, Buttons::all(), mixer);
        self.edit(
            Edit::from_input(input).filter(|&edit| edit != Edit::Audience),
            mixer,
        )
    }

    /// Closes the message, and returns it unless it is empty.
    pub fn send(&mut self) -> Option<ChatMessage> {
        self.end_mark();
        Some(ChatMessage::new(
            self.audience,
            &self.composer.send(self.now_ms(0.0))?,
        ))
    }

    /// Lets go of the key. A mark that this cuts short [interrupts](Self::interrupt) the message.
    pub fn release(&mut self, mixer: &mut Mixer) {
        self.end_mark();
        if std::mem::take(&mut self.is_pressed) {
            self.composer.interrupt();
        }
        self.is_touched = false;
        (self.keyer, self.paddles) = Default::default();
        self.sound(false, 0.0, mixer);
    }

    /// Lets go of the key, and drops the unfinished letter. The rest is not sent by itself.
    pub fn interrupt(&mut self, mixer: &mut Mixer) {
        self.release(mixer);
        self.composer.interrupt();
    }

    /// Whether it is pressed, or the paddle is sounding a mark.
    pub fn is_down(&self) -> bool {
        self.is_sounding || self.released_ms.is_some()
    }

    /// Whether a message is being keyed.
    pub fn is_open(&self) -> bool {
        self.composer.is_open()
    }

    /// The unsent message, including the current letter. Later marks may change earlier letters.
    pub fn text(&self) -> &str {
        self.composer.text()
    }

    /// The marks of the letter being keyed. It is empty once that letter is finished.
    pub fn current_letter(&self) -> MorsePattern {
        self.composer.pending_letter()
    }

    /// Whether the key has been up for so long that the next mark would start another letter.
    pub fn is_letter_finished(&self) -> bool {
        self.current_letter() == MorsePattern::EMPTY
    }

    /// How fast the player keys, pauses included, by the decoder's current estimate.
    pub fn words_per_minute(&self) -> f32 {
        self.composer.words_per_minute()
    }

    /// Draws what the morse panel's glass shows, with or without the orders that bots obey.
    pub fn draw(&self, painter: &mut Painter2d, lists_orders: bool) {
        self.draw_under(PanelHeading::Switch(self.audience), lists_orders, painter);
    }

    /// Like [`Self::draw`], with a label in place of the switch between team and everybody.
    pub fn draw_labelled(&self, painter: &mut Painter2d, label: &'static str) {
        self.draw_under(PanelHeading::Label(label), false, painter);
    }

    fn draw_under(&self, heading: PanelHeading, lists_orders: bool, painter: &mut Painter2d) {
        let display = MorseDisplay {
            composer: &self.composer,
            silence: self.composer.silence_progress(self.now_ms(0.0)),
            is_down: self.is_sounding,
            heading,
            lists_orders,
            dash_button: self.dash_button,
        };
        morse_panel::draw(painter, &display);
    }

    /// Applies a tick's events to the key and the paddle. Only the paddle's buttons that are `free`
    /// count.
    fn read_events(
        &mut self,
        input: &Input,
        events: &[Event],
        is_touched: bool,
        settings: &Settings,
        free: Buttons,
        mixer: &mut Mixer,
    ) {
        self.dash_button = settings.bindings().paddle_dash;
        let (key, paddles) = match self.dash_button {
            Some(dash) => (Buttons::empty(), Buttons::Y | dash & free),
            None => (Buttons::Y, Buttons::empty()),
        };
        let is_held = input.held.intersects(key);
        for &event in events {
            let is_bounce = self.debouncer.is_bounce(event);
            let share = f64::from(event.moment) / f64::from(FULL);
            if !self.paddles.is_empty() {
                self.composer.paddle_held(self.now_ms(share));
            }
            match event.kind {
                EventKind::Stall(ms) => self.stalled_ms += f64::from(ms),
                // A bounce of a mark that has been dropped, or ended by an edit.
                EventKind::Press(button) if button == key && is_bounce && !self.is_down() => {}
                EventKind::Press(button) if button == key => self.press(true, share, mixer),
                EventKind::Release(button) if button == key => {
                    self.press(self.is_touched, share, mixer)
                }
                EventKind::Press(button) if is_bounce => self.paddles |= button & paddles,
                EventKind::Press(button) if (paddles - self.paddles).contains(button) => {
                    self.paddles |= button;
                    self.end_mark();
                    self.composer
                        .paddle_down(button != Buttons::Y, self.now_ms(share));
                    self.keyer.add(button != Buttons::Y, self.played_ms(share));
                }
                EventKind::Release(button) => self.paddles -= button,
                EventKind::Touch(_) | EventKind::Untouch => {
                    let is_on_key = is_touched && event.kind != EventKind::Untouch;
                    if std::mem::replace(&mut self.is_touched, is_on_key) != is_on_key {
                        self.press(is_held || is_on_key, share, mixer);
                    }
                }
                _ => {}
            }
        }
        self.is_touched &= is_touched;
        self.press(is_held || self.is_touched, 0.0, mixer);
        while let Some((at_ms, is_on)) = self.keyer.edge_before(self.played_ms(1.0)) {
            let share = (at_ms - self.played_ms(0.0)) / TICK_MS;
            self.sound(is_on || self.is_pressed, share, mixer);
        }
        self.ticks = self.ticks.wrapping_add(1);
        self.debouncer.end_tick();
        self.end_settled_mark(self.now_ms(0.0));
        if !self.paddles.is_empty() {
            self.composer.paddle_held(self.now_ms(0.0));
        }
        self.composer.update(self.now_ms(0.0));
    }

    fn edit(&mut self, asked: Option<Edit>, mixer: &mut Mixer) -> Option<ChatMessage> {
        let now_ms = self.now_ms(0.0);
        let is_due = self.composer.silence_progress(now_ms) >= 1.0;
        let edit = asked
            .or(is_due.then_some(Edit::Send))
            .filter(|_| self.is_open())?;
        mixer.play(Sound::Click);
        self.end_mark();
        match edit {
            Edit::Erase => self.composer.erase(now_ms),
            Edit::Space => self.composer.space(now_ms),
            Edit::Send => return self.send(),
            Edit::Audience => {
                self.composer.open(now_ms);
                self.audience = match self.audience {
                    Audience::Team => Audience::Everybody,
                    Audience::Everybody => Audience::Team,
                };
            }
        }
        None
    }

    /// The time of play, a share of the way through the coming tick.
    fn played_ms(&self, share: f64) -> f64 {
        (f64::from(self.ticks) + share) * TICK_MS
    }

    /// The same moment in real time, which includes stalls.
    fn now_ms(&self, share: f64) -> f64 {
        self.played_ms(share) + self.stalled_ms
    }

    fn press(&mut self, is_down: bool, share: f64, mixer: &mut Mixer) {
        if std::mem::replace(&mut self.is_pressed, is_down) == is_down {
            return;
        }
        let now_ms = self.now_ms(share);
        self.end_settled_mark(now_ms);
        if !is_down {
            self.released_ms = Some(now_ms);
        } else if self.released_ms.take().is_none() {
            self.composer.key_down(now_ms);
        }
        self.sound(is_down, share, mixer);
    }

    /// Ends the mark of a key that has been up for longer than a bounce.
    fn end_settled_mark(&mut self, now_ms: f64) {
        let has_settled = |released_ms| now_ms - released_ms >= f64::from(BOUNCE_MS);
        if self.released_ms.is_some_and(has_settled) {
            self.end_mark();
        }
    }

    /// Ends the mark of a key that is up, without waiting for a bounce.
    fn end_mark(&mut self) {
        if let Some(released_ms) = self.released_ms.take() {
            self.composer.key_up(released_ms);
        }
    }

    fn sound(&mut self, is_on: bool, share: f64, mixer: &mut Mixer) {
        self.is_sounding = is_on;
        mixer.key(is_on, share as f32);
    }
}

#[cfg(test)]
mod tests;
