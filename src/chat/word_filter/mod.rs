//! The word filter, which puts `*` over profanity, slurs and sexual terms in chat and in names.
//!
//! A text becomes [glyphs](glyph), which know what letters they look like, and is split into
//! [words]. What the lists allow is marked by [allowlist], and the rest is [searched](search) for
//! what they hide. A long text goes through a [sliding window](stream).
//!
//! Where a word is found depends on how often clean words and names hold it. One that they seldom
//! hold is found inside any word. A short one that is part of names is found only beside letters
//! that could be another word. One that is part of many words is found alone, with an ending, or
//! joined to a listed common word. Filtering a second time changes nothing.

mod allowlist;
mod candidate;
mod compounds;
mod glyph;
mod list;
mod search;
mod stream;
#[cfg(test)]
mod tests;
mod trie;
mod words;

use std::fmt;
use std::path::Path;

use crate::base::assets::{
    Diagnostic, Storage, TextFile, read_optional_text, read_romfs_text, resolve_path,
};
use crate::base::unicode::is_printable;
use glyph::WordGlyph;
pub use stream::FilterStream;
use trie::{ListSource, Trie};

/// What stands in for each character of a hidden word.
const STAR: char = '*';
/// The game's lists in `romfs/`.
const LISTS: [&str; 5] = [
    "filter/rude-words.txt",
    "filter/abuse.txt",
    "filter/joining-words.txt",
    "filter/clean-words.txt",
    "filter/names.txt",
];
/// The player's list in the data folder.
const CUSTOM_LIST: &str = "words.txt";
/// The characters of a full message.
const MESSAGE_CHARS: usize = 32;
/// A text of up to this many characters is filtered on the stack.
const SHORT_CHARS: usize = 2 * MESSAGE_CHARS;
/// The search may take this many steps for each character, and a short text gets a full message's
/// budget. A text that is built to need more is hidden whole, so nobody can stall another's game
/// with one.
const STEPS_PER_CHAR: usize = 44;

/// The words to hide and the words to leave.
#[derive(Clone, Debug)]
pub struct WordFilter {
    words: Trie,
}

impl WordFilter {
    /// Reads the game's own lists.
    pub fn load(storage: &dyn Storage) -> Result<Self, Diagnostic> {
        let mut words = Trie::new();
        for name in LISTS {
            list::parse_into(
                &read_romfs_text(storage, name)?,
                ListSource::Game,
                &mut words,
            )?;
        }
        Ok(Self { words })
    }

    /// Whether a line of a word list may start with this word, given in lower case.
    pub fn is_verb(word: &str) -> bool {
        list::roles_of(word, ListSource::Player).is_some()
    }

    /// Adds `words.txt`, if the data folder has one. All but its bad lines take effect.
    pub fn add_custom_words(&mut self, storage: &dyn Storage, folder: &Path) -> Option<Diagnostic> {
        let file = read_optional_text(storage, &resolve_path(storage, folder, CUSTOM_LIST));
        (file.and_then(|file| file.map_or(Ok(()), |file| self.add_list(&file)))).err()
    }

    /// Adds the valid lines of a player's list, which overrules the game's.
    pub fn add_list(&mut self, file: &TextFile) -> Result<(), Diagnostic> {
        list::parse_into(file, ListSource::Player, &mut self.words)
    }

    /// Writes `text` with a `*` for each character of an offending word, and for any gaps inside
    /// it. Filtering the result changes nothing. A message or a name allocates nothing.
    pub fn censor(&self, text: &str, out: &mut impl fmt::Write) -> fmt::Result {
        let count = text.chars().count();
        if count > SHORT_CHARS {
            let mut stream = FilterStream::new(self);
            for character in text.chars() {
                stream.push(character, out)?;
            }
            return stream.finish(out);
        }
        let chars = &mut [' '; SHORT_CHARS][..count];
        for (place, character) in chars.iter_mut().zip(text.chars()) {
            *place = character;
        }
        self.star_offences(chars, &mut [WordGlyph::default(); SHORT_CHARS], count);
        chars.iter().try_for_each(|&shown| out.write_char(shown))
    }

    /// A stranger's text as it may be shown: censored, and with `?` for what the font lacks.
    pub fn sanitise(&self, text: &str) -> String {
        let printable = text.replace(|letter| !is_printable(letter), "?");
        let mut shown = String::new();
        // Writing to a string can't fail.
        _ = self.censor(&printable, &mut shown);
        shown
    }

    /// `buffer` must be as long as `chars`. The search gets the step budget of a text of `length`
    /// characters.
    fn star_offences(&self, chars: &mut [char], buffer: &mut [WordGlyph], length: usize) {
        let steps = STEPS_PER_CHAR * length.max(MESSAGE_CHARS);
        if self.star_within_budget(chars, buffer, steps).is_none() {
            chars.fill(STAR);
        }
    }

    /// Hiding one word can expose another, so this repeats until nothing more is found.
    fn star_within_budget(
        &self,
        chars: &mut [char],
        buffer: &mut [WordGlyph],
        mut steps: usize,
    ) -> Option<()> {
        loop {
            steps = steps.checked_sub(chars.len())?;
            let glyphs = words::split_into_glyphs(chars, buffer);
            allowlist::mark_allowed(&self.words, glyphs);
            search::mark_offences(&self.words, glyphs, &mut steps)?;
            if !words::star_offences(glyphs, chars) {
                return Some(());
            }
        }
    }
}
