//! Filters a text of any length in bounded memory, through a sliding window.
//!
//! Windows overlap, and each writes only its middle, so a word that straddles the end of one is
//! judged whole. A long run of one character is kept as a count, so stretching a word can't make it
//! outgrow the overlap.

use std::fmt::{self, Write};

use super::WordFilter;
use super::glyph::WordGlyph;

/// The characters that are filtered at once.
pub(super) const WINDOW_CHARS: usize = 8192;
/// A character is written only when this many are known on each side of it.
pub(super) const MARGIN_CHARS: usize = 512;
/// How much of a run of one character is read. No listed word is half as long.
const RUN_CHARS: usize = 64;

/// A text that is filtered as it arrives.
pub struct FilterStream<'a> {
    filter: &'a WordFilter,
    /// The window's characters, each with the length of the run that it stands for.
    window: Vec<(char, u64)>,
    /// How many characters at the start of the window were written with the window before.
    written: usize,
    /// How many characters at the end of the window are alike.
    run: usize,
    /// Reused buffers for the search.
    shown: Vec<char>,
    glyphs: Vec<WordGlyph>,
}

impl<'a> FilterStream<'a> {
    pub fn new(filter: &'a WordFilter) -> Self {
        Self {
            filter,
            window: Vec::new(),
            written: 0,
            run: 0,
            shown: Vec::new(),
            glyphs: Vec::new(),
        }
    }

    /// Takes the text's next character, and writes any earlier ones that are now settled.
    pub fn push(&mut self, character: char, out: &mut impl Write) -> fmt::Result {
        match self.window.last_mut() {
            Some((last, count)) if *last == character && self.run == RUN_CHARS => {
                *count += 1;
                return Ok(());
            }
            Some((last, _)) if *last == character => self.run += 1,
            _ => self.run = 1,
        }
        if self.window.len() == WINDOW_CHARS {
            self.write_up_to(WINDOW_CHARS - MARGIN_CHARS, out)?;
            self.window.drain(..WINDOW_CHARS - 2 * MARGIN_CHARS);
            self.written = MARGIN_CHARS;
        }
        self.window.push((character, 1));
        Ok(())
    }

    /// Writes the rest of the text. The next character starts another.
    pub fn finish(&mut self, out: &mut impl Write) -> fmt::Result {
        self.write_up_to(self.window.len(), out)?;
        self.window.clear();
        self.written = 0;
        Ok(())
    }

    fn write_up_to(&mut self, end: usize, out: &mut impl Write) -> fmt::Result {
        self.shown.clear();
        (self.shown).extend(self.window.iter().map(|&(character, _)| character));
        self.glyphs.resize(self.shown.len(), WordGlyph::default());
        let length: u64 = self.window.iter().map(|&(_, count)| count).sum();
        let length = length.min(WINDOW_CHARS as u64) as usize;
        self.filter
            .star_offences(&mut self.shown, &mut self.glyphs, length);
        for place in self.written..end {
            for _ in 0..self.window[place].1 {
                out.write_char(self.shown[place])?;
            }
        }
        Ok(())
    }
}
