//! Turns decoded patterns into text: letters, prosigns, spaces, and the dots that erase a word.

use super::MorsePattern;

/// The characters that a message holds, spaces included.
pub const MAX_MESSAGE_CHARS: usize = 32;

/// Text that has no space at its start, and never two together.
#[derive(Clone, Debug)]
pub struct Transcript {
    text: String,
    chars_left: usize,
}

impl Transcript {
    /// Holds one message, and drops whatever is keyed beyond that.
    pub fn for_message() -> Self {
        Self {
            // É takes two bytes.
            text: String::with_capacity(2 * MAX_MESSAGE_CHARS),
            chars_left: MAX_MESSAGE_CHARS,
        }
    }

    pub fn unbounded() -> Self {
        Self {
            text: String::new(),
            chars_left: usize::MAX,
        }
    }

    /// Appends a pattern's meaning. An empty pattern is a space.
    pub fn write(&mut self, pattern: MorsePattern) {
        if pattern == MorsePattern::EMPTY {
            if !self.text.is_empty() && !self.ends_in_space() {
                self.push(' ');
            }
        } else if pattern.is_error() {
            self.erase();
            while !self.ends_in_space() && self.erase() {}
        } else if let Some(letters) = pattern.prosign() {
            letters.chars().for_each(|letter| self.push(letter));
        } else {
            self.push(pattern.letter());
        }
    }

    /// Erases the last character, and returns whether there was one.
    pub fn erase(&mut self) -> bool {
        let had_one = self.text.pop().is_some();
        self.chars_left += usize::from(had_one);
        had_one
    }

    pub fn clear(&mut self) {
        while self.erase() {}
    }

    /// Copies another transcript without allocating.
    pub fn copy_from(&mut self, other: &Self) {
        self.text.clone_from(&other.text);
        self.chars_left = other.chars_left;
    }

    /// The text, less any space at its end.
    pub fn words(&self) -> &str {
        self.text.trim_end_matches(' ')
    }

    /// Whether the next letter will start a word after another.
    pub fn ends_in_space(&self) -> bool {
        self.text.ends_with(' ')
    }

    fn push(&mut self, letter: char) {
        if self.chars_left > 0 {
            self.text.push(letter);
            self.chars_left -= 1;
        }
    }
}
