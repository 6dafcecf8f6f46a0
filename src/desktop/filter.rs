//! `halocline morse filter`: copies standard input, with stars over what chat would hide.

use std::char::REPLACEMENT_CHARACTER;
use std::fmt;
use std::io::{self, BufRead, BufWriter, Write};
use std::path::Path;

use super::Outcome;
use super::files::DesktopStorage;
use crate::base::assets::Diagnostic;
use crate::chat::word_filter::{FilterStream, WordFilter};

/// Filters each line as it comes. No input is refused: what is not text becomes U+FFFD.
pub fn filter_stdin(data: Option<&Path>) -> Outcome {
    let filter = load(data)?;
    Ok(copy(&filter, io::stdin().lock(), io::stdout().lock())?)
}

fn load(data: Option<&Path>) -> Result<WordFilter, Diagnostic> {
    let mut filter = WordFilter::load(&DesktopStorage)?;
    match data {
        None => Ok(filter),
        Some(folder) if !folder.is_dir() => {
            Err(Diagnostic::in_file(folder.display(), "is no folder"))
        }
        Some(folder) => {
            let diagnostic = filter.add_custom_words(&DesktopStorage, folder);
            diagnostic.map_or(Ok(filter), Err)
        }
    }
}

/// Holds only one buffer of input and the stream's window, however long a line is.
fn copy(filter: &WordFilter, mut input: impl BufRead, out: impl Write) -> io::Result<()> {
    let mut decoder = Decoder::default();
    let mut lines = LineFilter {
        stream: FilterStream::new(filter),
        out: TextWriter {
            bytes: BufWriter::new(out),
            error: None,
        },
        is_begun: false,
        after_return: false,
    };
    loop {
        let bytes = input.fill_buf()?;
        let count = bytes.len();
        let text = decoder.decode(bytes);
        input.consume(count);
        let mut written = text.chars().try_for_each(|letter| lines.push(letter));
        if count == 0 {
            written = written.and_then(|()| lines.finish());
        }
        written.map_err(|error| lines.out.error.take().unwrap_or(io::Error::other(error)))?;
        // Flushed at once, so that somebody who is typing gets an answer to each line.
        lines.out.bytes.flush()?;
        if count == 0 {
            return Ok(());
        }
    }
}

/// Filters each line by itself, and ends it with `\n`.
struct LineFilter<'a, W> {
    stream: FilterStream<'a>,
    out: W,
    /// Whether anything has come since the last `\n`.
    is_begun: bool,
    /// A `\r` waits for the next character: it is dropped before `\n`, and otherwise kept.
    after_return: bool,
}

impl<W: fmt::Write> LineFilter<'_, W> {
    fn push(&mut self, letter: char) -> fmt::Result {
        if self.after_return && letter != '\n' {
            self.out.write_char('\r')?;
        }
        self.after_return = letter == '\r';
        self.is_begun = letter != '\n';
        match letter {
            '\r' => self.stream.finish(&mut self.out),
            '\n' => {
                self.stream.finish(&mut self.out)?;
                self.out.write_char('\n')
            }
            _ => self.stream.push(letter, &mut self.out),
        }
    }

    fn finish(&mut self) -> fmt::Result {
        if self.after_return {
            self.out.write_char('\r')?;
        }
        if self.is_begun {
            self.push('\n')?;
        }
        Ok(())
    }
}

/// Writes text as UTF-8, and keeps the cause of a failure, which `fmt::Error` can't hold.
struct TextWriter<W> {
    bytes: W,
    error: Option<io::Error>,
}

impl<W: Write> fmt::Write for TextWriter<W> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.bytes.write_all(text.as_bytes()).map_err(|error| {
            self.error = Some(error);
            fmt::Error
        })
    }
}

/// Decodes UTF-8, or UTF-16 with a byte-order mark, from pieces that may end inside a character.
#[derive(Default)]
struct Decoder {
    charset: Option<Charset>,
    pending: Vec<u8>,
}

#[derive(Clone, Copy)]
enum Charset {
    Utf8,
    Utf16(fn([u8; 2]) -> u16),
}

impl Decoder {
    /// The text that a piece completes. An empty piece ends the input.
    fn decode(&mut self, piece: &[u8]) -> String {
        let is_last = piece.is_empty();
        self.pending.extend(piece);
        let (charset, mark) = match (self.charset, &self.pending[..]) {
            (Some(charset), _) => (charset, 0),
            (_, [0xff] | [0xfe] | [0xef] | [0xef, 0xbb]) if !is_last => return String::new(),
            (_, [0xff, 0xfe, ..]) => (Charset::Utf16(u16::from_le_bytes), 2),
            (_, [0xfe, 0xff, ..]) => (Charset::Utf16(u16::from_be_bytes), 2),
            (_, [0xef, 0xbb, 0xbf, ..]) => (Charset::Utf8, 3),
            _ => (Charset::Utf8, 0),
        };
        self.charset = Some(charset);
        let bytes = &self.pending[mark..];
        let kept = if is_last {
            0
        } else {
            charset.unfinished(bytes)
        };
        let text = charset.decode(&bytes[..bytes.len() - kept]);
        self.pending.drain(..self.pending.len() - kept);
        text
    }
}

impl Charset {
    /// How many of the last bytes may be the start of a character.
    fn unfinished(self, bytes: &[u8]) -> usize {
        match self {
            Self::Utf8 => (bytes.utf8_chunks().last()).map_or(0, |chunk| chunk.invalid().len()),
            Self::Utf16(unit) => {
                let (pairs, odd) = bytes.as_chunks();
                let is_lead = |&pair| (0xd800..0xdc00).contains(&unit(pair));
                odd.len() + 2 * usize::from(pairs.last().is_some_and(is_lead))
            }
        }
    }

    fn decode(self, bytes: &[u8]) -> String {
        let Self::Utf16(unit) = self else {
            return String::from_utf8_lossy(bytes).into();
        };
        let (pairs, odd) = bytes.as_chunks();
        let whole = char::decode_utf16(pairs.iter().copied().map(unit)).map(Result::ok);
        let all = whole.chain(odd.iter().map(|_| None));
        all.map(|read| read.unwrap_or(REPLACEMENT_CHARACTER))
            .collect()
    }
}

#[cfg(test)]
mod tests {
    use std::io::BufReader;

    use super::*;

    #[test]
    fn the_output_is_the_same_wherever_the_input_is_cut() {
        let filter = load(None).unwrap();
        let text = "\u{feff}é 🐟 𝐟𝐮𝐜𝐤\r\nsh\rit\r\r\n\nshit\r";
        let little = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let big = text.encode_utf16().flat_map(u16::to_be_bytes).collect();
        let expected = "é 🐟 ****\nsh\rit\r\n\n****\r\n";
        for (bytes, expected) in [
            (Vec::from(text), expected),
            (little, expected),
            (big, expected),
            (Vec::from(b"\xef\xbbok \xf0\x9f"), "\u{fffd}ok \u{fffd}\n"),
        ] {
            for size in 1..8 {
                let mut out = Vec::new();
                copy(&filter, BufReader::with_capacity(size, &*bytes), &mut out).unwrap();
                assert_eq!(String::from_utf8(out).unwrap(), expected, "{size}");
            }
        }
    }

    #[test]
    fn a_line_of_any_length_takes_under_a_mebibyte() {
        let filter = load(None).unwrap();
        let talk = "SINK THAT B4STARD NOW. ".repeat(60_000);
        let stretched = format!("f{}ck", "u".repeat(2 << 20));
        let unbroken = "ab".repeat(600_000);
        let wide = format!("\u{feff}{talk}");
        let wide: Vec<u8> = wide.encode_utf16().flat_map(u16::to_le_bytes).collect();
        for (line, expected) in [
            (talk.as_bytes(), talk.replace("B4STARD", "*******")),
            (&wide, talk.replace("B4STARD", "*******")),
            (stretched.as_bytes(), "*".repeat(stretched.len())),
            (unbroken.as_bytes(), unbroken.clone()),
        ] {
            let mut out = Vec::with_capacity(expected.len() + 1);
            let used = allocation_counter::measure(|| {
                copy(&filter, BufReader::new(line), &mut out).unwrap();
            });
            assert!(used.bytes_max < 1 << 20, "{used:?}");
            assert!(out == (expected + "\n").as_bytes());
        }
    }
}
