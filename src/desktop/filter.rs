//! `halocline morse filter`: copies standard input, with stars over what chat would hide.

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
    // It takes UTF-16 too, after a byte-order mark.
    let mut decoder = encoding_rs::UTF_8.new_decoder();
    let mut text = String::new();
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
        let is_last = bytes.is_empty();
        text.clear();
        text.reserve(decoder.max_utf8_buffer_length(bytes.len()).unwrap_or(0));
        let (_, count, _) = decoder.decode_to_string(bytes, &mut text, is_last);
        input.consume(count);
        let mut written = text.chars().try_for_each(|letter| lines.push(letter));
        if is_last {
            written = written.and_then(|()| lines.finish());
        }
        written.map_err(|error| lines.out.error.take().unwrap_or(io::Error::other(error)))?;
        // Flushed at once, so that somebody who is typing gets an answer to each line.
        lines.out.bytes.flush()?;
        if is_last {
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

    fn assert_takes_under_a_mebibyte(line: &[u8], expected: &str) {
        let filter = load(None).unwrap();
        let mut out = Vec::with_capacity(expected.len() + 1);
        let used = allocation_counter::measure(|| {
            copy(&filter, BufReader::new(line), &mut out).unwrap();
        });
        assert!(used.bytes_max < 1 << 20, "{used:?}");
        assert!(out.strip_suffix(b"\n") == Some(expected.as_bytes()));
    }

    #[test]
    fn a_word_stretched_to_any_length_takes_under_a_mebibyte() {
        let stretched = format!("f{}ck", "u".repeat(2 << 20));
        assert_takes_under_a_mebibyte(stretched.as_bytes(), &"*".repeat(stretched.len()));
    }

    #[test]
    fn sweep_a_line_of_any_length_takes_under_a_mebibyte() {
        let talk = "SINK THAT B4STARD NOW. ".repeat(60_000);
        let hidden = talk.replace("B4STARD", "*******");
        let wide = format!("\u{feff}{talk}");
        let wide: Vec<u8> = wide.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let unbroken = "ab".repeat(600_000);
        assert_takes_under_a_mebibyte(talk.as_bytes(), &hidden);
        assert_takes_under_a_mebibyte(&wide, &hidden);
        assert_takes_under_a_mebibyte(unbroken.as_bytes(), &unbroken);
    }
}
