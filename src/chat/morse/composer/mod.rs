//! Builds a chat message from the presses of the morse key.

use arrayvec::ArrayString;

use super::decoder::MorseDecoder;
use super::timing_model::Element;
use super::transcript::Transcript;
use super::{MAX_MESSAGE_CHARS, MorsePattern, PaddleKeyer};

/// A message is sent automatically after this much silence.
const SEND_AFTER_MS: f64 = 5000.0;
/// An empty message stays open for longer, while a beginner reads the chart.
const CLOSE_AFTER_MS: f64 = 15_000.0;
/// Two fingers can overlap, so a shorter gap on a paddle counts as this long.
const MIN_PADDLE_GAP_MS: f64 = 60.0;

/// Turns key presses and releases into messages, and remembers the player's timing from one message
/// to the next. Times are in milliseconds.
#[derive(Clone, Debug)]
pub struct MessageComposer {
    decoder: MorseDecoder,
    /// The decoder's likeliest text.
    text: Transcript,
    /// The marks of the unfinished letter, including the one that the key is making.
    pending: MorsePattern,
    /// When the key went down, while it is down.
    down_since_ms: Option<f64>,
    /// When the last mark ended, unless a button has ended its letter since.
    up_since_ms: Option<f64>,
    /// When the player last did anything, while a message is open.
    quiet_since_ms: Option<f64>,
    /// An interrupted message is not sent by silence until the player works on it again.
    is_interrupted: bool,
}

impl Default for MessageComposer {
    fn default() -> Self {
        Self {
            decoder: MorseDecoder::new(Transcript::for_message()),
            text: Transcript::for_message(),
            pending: MorsePattern::EMPTY,
            down_since_ms: None,
            up_since_ms: None,
            quiet_since_ms: None,
            is_interrupted: false,
        }
    }
}

impl MessageComposer {
    /// Opens a message if none is open, and restarts the silence timer.
    pub fn open(&mut self, now_ms: f64) {
        self.quiet_since_ms = Some(now_ms);
        self.is_interrupted = false;
    }

    /// The key goes down. This opens a message if none is open, and is its first mark.
    pub fn key_down(&mut self, now_ms: f64) {
        if self.down_since_ms.is_none() {
            self.end_gap(now_ms, 0.0);
            self.down_since_ms = Some(now_ms);
            self.open(now_ms);
        }
    }

    pub fn key_up(&mut self, now_ms: f64) {
        if let Some(down_ms) = self.down_since_ms.take() {
            self.decoder.mark((now_ms - down_ms) as f32);
            self.end_mark(now_ms);
        }
    }

    /// A button of the paddle goes down, which makes one mark.
    pub fn paddle_down(&mut self, is_dash: bool, now_ms: f64) {
        self.key_up(now_ms);
        self.end_gap(now_ms, MIN_PADDLE_GAP_MS);
        self.decoder
            .known_element(if is_dash { Element::Dash } else { Element::Dot });
        self.end_mark(now_ms + PaddleKeyer::mark_ms(is_dash));
    }

    /// A button of the paddle is still down. The gap is timed from its release, if that is after
    /// its tone ends.
    pub fn paddle_held(&mut self, now_ms: f64) {
        if self.up_since_ms.is_some_and(|since_ms| since_ms < now_ms) {
            self.up_since_ms = Some(now_ms);
            self.open(now_ms);
        }
    }

    /// Lets time pass: a held dot becomes a dash, and a silence ends the letter.
    pub fn update(&mut self, now_ms: f64) {
        if let Some(down_ms) = self.down_since_ms {
            self.pending = self.decoder.pending_after_mark((now_ms - down_ms) as f32);
        } else if let Some(up_ms) = self.up_since_ms
            && self.pending != MorsePattern::EMPTY
            && self.decoder.is_letter_gap((now_ms - up_ms) as f32)
        {
            self.pending = MorsePattern::EMPTY;
            self.decoder.write_best(false, &mut self.text);
        }
    }

    /// Erases the last character, or closes a message that has none.
    pub fn erase(&mut self, now_ms: f64) {
        self.key_up(now_ms);
        let had_one = self.decoder.settle().erase();
        self.end_letter(had_one.then_some(now_ms));
    }

    /// Ends the word.
    pub fn space(&mut self, now_ms: f64) {
        if self.is_open() {
            self.key_up(now_ms);
            self.decoder.known_element(Element::WordGap);
            self.end_letter(Some(now_ms));
        }
    }

    /// Called when the player loses the key. The unfinished letter is dropped, and any other text
    /// waits for them.
    pub fn interrupt(&mut self) {
        if self.down_since_ms.take().is_some() || self.pending != MorsePattern::EMPTY {
            self.decoder.drop_pending_letter();
        }
        let has_text = !self.decoder.settle().words().is_empty();
        self.end_letter(self.quiet_since_ms.filter(|_| has_text));
        self.is_interrupted = has_text;
    }

    /// Closes the message, and returns it unless it is empty.
    pub fn send(&mut self, now_ms: f64) -> Option<ArrayString<{ 2 * MAX_MESSAGE_CHARS }>> {
        self.key_up(now_ms);
        let settled = self.decoder.settle();
        let message = Some(settled.words())
            .filter(|words| !words.is_empty())
            .and_then(|words| ArrayString::from(words).ok());
        settled.clear();
        self.end_letter(None);
        message
    }

    pub fn is_open(&self) -> bool {
        self.quiet_since_ms.is_some()
    }

    /// How much of the silence that sends the message has passed. The message is due at 1.
    pub fn silence_progress(&self, now_ms: f64) -> f32 {
        let limit_ms = if self.text().is_empty() {
            CLOSE_AFTER_MS
        } else {
            SEND_AFTER_MS
        };
        let is_counting = self.down_since_ms.is_none() && !self.is_interrupted;
        let since_ms = self.quiet_since_ms.filter(|_| is_counting);
        since_ms.map_or(0.0, |since_ms| {
            ((now_ms - since_ms).max(0.0) / limit_ms) as f32
        })
    }

    /// The message so far. Later marks may change earlier letters, as the timing is learnt.
    pub fn text(&self) -> &str {
        self.text.words()
    }

    /// How fast the player keys, pauses included.
    pub fn words_per_minute(&self) -> f32 {
        self.decoder.words_per_minute()
    }

    /// Whether the next letter will start a word, however soon it comes.
    pub fn has_trailing_space(&self) -> bool {
        self.text.ends_in_space()
    }

    /// The marks of the unfinished letter, including the one that the key is making.
    pub fn pending_letter(&self) -> MorsePattern {
        self.pending
    }

    /// Whether the text's last character is the unfinished letter.
    pub fn is_last_letter_pending(&self) -> bool {
        let marks_made = self.decoder.pending();
        self.pending != MorsePattern::EMPTY
            && marks_made != MorsePattern::EMPTY
            && !marks_made.is_error()
    }

    fn end_gap(&mut self, now_ms: f64, least_ms: f64) {
        if let Some(up_ms) = self.up_since_ms.take() {
            self.decoder.gap((now_ms - up_ms).max(least_ms) as f32);
            self.decoder.write_best(true, &mut self.text);
        }
    }

    fn end_mark(&mut self, now_ms: f64) {
        self.decoder.write_best(true, &mut self.text);
        self.pending = self.decoder.pending();
        self.up_since_ms = Some(now_ms);
        self.open(now_ms);
    }

    fn end_letter(&mut self, quiet_since_ms: Option<f64>) {
        self.decoder.write_best(false, &mut self.text);
        self.pending = MorsePattern::EMPTY;
        self.up_since_ms = None;
        self.quiet_since_ms = quiet_since_ms;
        self.is_interrupted = false;
    }
}

#[cfg(test)]
mod tests;
