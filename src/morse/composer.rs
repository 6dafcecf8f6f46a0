//! The message that the player is keying.

use super::Pattern;
use super::decoder::{Gap, Hand, Letter, Mark, ln_ms};

/// The characters that a message holds, spaces included.
pub const MESSAGE_LETTERS: usize = 32;
/// The longest letter has six marks.
const MAX_MARKS: usize = MESSAGE_LETTERS * 6;
/// A message goes by itself after this much silence.
const SEND_AFTER_MS: f64 = 5000.0;

/// Turns key edges into a message. Times are milliseconds of play.
#[derive(Clone, Debug)]
pub struct Composer {
    marks: Vec<Mark>,
    hand: Hand,
    text: String,
    /// When the key went down, and what came before, while it is down.
    press: Option<(f64, Gap)>,
    /// When the player last did anything, while a message is open.
    quiet_since_ms: Option<f64>,
    /// Set by a button, which makes the time since the last mark meaningless.
    next_gap: Option<Gap>,
}

impl Default for Composer {
    fn default() -> Self {
        Self {
            marks: Vec::with_capacity(MAX_MARKS),
            hand: Hand::fit(&[]),
            text: String::with_capacity(MESSAGE_LETTERS * 2),
            press: None,
            quiet_since_ms: None,
            next_gap: None,
        }
    }
}

impl Composer {
    /// The key goes down. This opens a message if none is open, and is its first mark.
    pub fn key_down(&mut self, now_ms: f64) {
        if self.press.is_none() {
            self.press = Some((now_ms, self.gap_until(now_ms)));
            self.quiet_since_ms = Some(now_ms);
        }
    }

    /// The key comes up. A mark that would not fit in the message is dropped.
    pub fn key_up(&mut self, now_ms: f64) {
        let Some((down_ms, gap)) = self.press.take() else {
            return;
        };
        self.quiet_since_ms = Some(now_ms);
        let added = if gap == Gap::Word { 2 } else { 1 };
        let overflows =
            self.hand.ends_letter(gap) && self.text.chars().count() + added > MESSAGE_LETTERS;
        if overflows || self.marks.len() == MAX_MARKS {
            self.next_gap = Some(if gap == Gap::Word { gap } else { Gap::Letter });
        } else {
            self.next_gap = None;
            self.marks.push(Mark {
                gap,
                length: ln_ms((now_ms - down_ms) as f32),
            });
            self.hand = Hand::fit(&self.marks);
            self.reread();
        }
    }

    /// Takes back the last letter, or closes a message that has none.
    pub fn erase(&mut self, now_ms: f64) {
        match self.letters().last() {
            Some(letter) => {
                self.marks.truncate(letter.first_mark);
                self.next_gap = Some(if letter.starts_word {
                    Gap::Word
                } else {
                    Gap::Letter
                });
                self.quiet_since_ms = Some(now_ms);
                self.reread();
            }
            None => self.close(),
        }
    }

    /// Ends the word.
    pub fn space(&mut self, now_ms: f64) {
        if self.is_open() {
            self.next_gap = Some(Gap::Word);
            self.quiet_since_ms = Some(now_ms);
        }
    }

    /// Closes the message, and returns it unless it is empty.
    pub fn send(&mut self) -> Option<String> {
        let message = (!self.text.is_empty()).then(|| self.text.clone());
        self.close();
        message
    }

    /// Whether a message is being keyed.
    pub fn is_open(&self) -> bool {
        self.quiet_since_ms.is_some()
    }

    /// How much of the silence that sends the message has passed: due at 1.
    pub fn silence(&self, now_ms: f64) -> f32 {
        let since_ms = self.quiet_since_ms.filter(|_| self.press.is_none());
        since_ms.map_or(0.0, |since_ms| ((now_ms - since_ms) / SEND_AFTER_MS) as f32)
    }

    /// The message so far. Later marks may change earlier letters, as the hand is learnt.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// How fast the player keys, pauses included.
    pub fn words_per_minute(&self) -> f32 {
        self.hand.words_per_minute()
    }

    /// Whether the next letter will start a word because the player said so.
    pub fn has_trailing_space(&self) -> bool {
        self.press.map(|(_, gap)| gap).or(self.next_gap) == Some(Gap::Word)
            && !self.marks.is_empty()
    }

    /// The marks of the letter in hand, with the one that the key is making.
    pub fn letter_in_hand(&self, now_ms: f64) -> Pattern {
        let gap = self
            .press
            .map_or_else(|| self.gap_until(now_ms), |(_, gap)| gap);
        let last = self
            .letters()
            .last()
            .filter(|_| !self.hand.ends_letter(gap));
        let so_far = last.map_or(Pattern::EMPTY, |letter| letter.pattern);
        match self.press {
            Some((down_ms, _)) => so_far.then(self.hand.is_dash(ln_ms((now_ms - down_ms) as f32))),
            None => so_far,
        }
    }

    fn gap_until(&self, now_ms: f64) -> Gap {
        let timed = self
            .quiet_since_ms
            .map(|since_ms| Gap::Timed(ln_ms((now_ms - since_ms) as f32)));
        self.next_gap.or(timed).unwrap_or(Gap::Letter)
    }

    fn letters(&self) -> impl Iterator<Item = Letter> {
        self.hand.read(&self.marks)
    }

    fn reread(&mut self) {
        self.text.clear();
        self.text.extend(
            self.hand
                .read(&self.marks)
                .flat_map(Letter::chars)
                .take(MESSAGE_LETTERS),
        );
    }

    fn close(&mut self) {
        self.marks.clear();
        self.text.clear();
        (self.press, self.quiet_since_ms, self.next_gap) = (None, None, None);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[derive(Default)]
    struct Sender {
        composer: Composer,
        now_ms: f64,
    }

    impl Sender {
        fn key(&mut self, letters: &str) {
            for letter in letters.chars() {
                for dash in Pattern::of(letter).unwrap().marks() {
                    self.composer.key_down(self.now_ms);
                    self.now_ms += if dash { 300.0 } else { 100.0 };
                    self.composer.key_up(self.now_ms);
                    self.now_ms += 100.0;
                }
                self.now_ms += 200.0;
            }
        }
    }

    #[test]
    fn the_press_that_opens_the_message_is_its_first_mark() {
        let mut sender = Sender::default();
        assert!(!sender.composer.is_open());
        sender.key("A");
        assert!(sender.composer.is_open());
        assert_eq!(sender.composer.text(), "A");
    }

    #[test]
    fn five_seconds_of_silence_make_it_due_but_a_held_key_does_not() {
        let mut composer = Composer::default();
        composer.key_down(0.0);
        assert_eq!(composer.silence(9000.0), 0.0);
        composer.key_up(9000.0);
        assert!(composer.silence(13_990.0) < 1.0 && composer.silence(14_000.0) >= 1.0);
    }

    #[test]
    fn buttons_erase_a_letter_and_end_a_word() {
        let mut sender = Sender::default();
        sender.key("GOT");
        sender.composer.erase(sender.now_ms);
        sender.composer.space(sender.now_ms);
        sender.key("UP");
        assert_eq!(sender.composer.send().unwrap(), "GO UP");
        assert!(!sender.composer.is_open());
        assert_eq!(sender.composer.send(), None);
    }

    #[test]
    fn a_full_message_takes_no_more_and_can_still_be_erased() {
        let mut sender = Sender::default();
        sender.key(&"AN".repeat(40));
        assert_eq!(sender.composer.text(), "AN".repeat(16));
        sender.composer.erase(sender.now_ms);
        assert_eq!(sender.composer.text().len(), MESSAGE_LETTERS - 1);
    }
}
