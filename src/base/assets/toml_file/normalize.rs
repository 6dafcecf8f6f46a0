//! Makes strict TOML of what people type, and refuses what would cost too much to parse.
//!
//! Keys go into lower case, curly quotes are made straight, and bare words get quotes. This must
//! come before parsing, since `[[Object]]` and `[[object]]` would otherwise be two lists, whose order
//! is lost. Text that needs none of it is not copied.

use std::borrow::Cow;
use std::ops::Range;

use super::messages::syntax_error;
use crate::base::assets::{
    Diagnostic, TextFile, fold_case, is_blank, is_double_quote, is_single_quote,
};

/// With the limits below, this keeps a parse to about 4 MiB of the console's heap.
pub const MAX_BYTES: usize = 64 << 10;
/// Lists count too, and so does each part of a dotted key. A table takes about 600 bytes.
pub const MAX_TABLES: usize = 3000;
/// As counted by each `=` and `,`.
pub const MAX_VALUES: usize = 8000;
/// Parsing recurses.
pub const MAX_DEPTH: usize = 16;

/// The bytes that the scanner skips in a key, and in a value.
static KEY_BYTES: [bool; 256] = set(b" \t\rabcdefghijklmnopqrstuvwxyz0123456789_-");
static NUMBER_BYTES: [bool; 256] = set(b" \t\r0123456789_+-.:");

const fn set(mut bytes: &[u8]) -> [bool; 256] {
    let mut set = [false; 256];
    while let [first, rest @ ..] = bytes {
        set[*first as usize] = true;
        bytes = rest;
    }
    set
}

/// A file's text as strict TOML.
pub struct NormalizedToml<'a> {
    pub text: Cow<'a, str>,
    /// Where each change ends: in `text`, and in the file.
    shifts: Vec<(usize, usize)>,
}

impl<'a> NormalizedToml<'a> {
    pub fn new(file: &'a TextFile) -> Result<Self, Diagnostic> {
        if file.text.len() > MAX_BYTES {
            return Err(Diagnostic::in_file(
                &file.name,
                TextFile::too_large_message(MAX_BYTES),
            ));
        }
        let mut scan = Scanner {
            original: &file.text,
            is_key: true,
            ..Scanner::default()
        };
        scan.run()
            .map_err(|cause| syntax_error(file, scan.at, &cause))?;
        let text = match scan.shifts.last() {
            Some(&(_, copied)) => Cow::Owned(scan.normalized + &file.text[copied..]),
            None => Cow::Borrowed(file.text.as_str()),
        };
        Ok(Self {
            text,
            shifts: scan.shifts,
        })
    }

    /// The byte of the file that a byte of the text came from.
    pub fn original_offset(&self, place: usize) -> usize {
        let next = self.shifts.partition_point(|&(end, _)| end <= place);
        let (end, original_end) = self.shifts[..next].last().unwrap_or(&(0, 0));
        let limit = self.shifts.get(next).map_or(usize::MAX, |shift| shift.1);
        (original_end + (place - end)).min(limit)
    }

    pub fn is_unchanged(&self) -> bool {
        self.shifts.is_empty()
    }
}

#[derive(Default)]
struct Scanner<'a> {
    original: &'a str,
    at: usize,
    /// The text up to the end of the last change.
    normalized: String,
    shifts: Vec<(usize, usize)>,
    /// The brackets and braces of a value that are not yet closed.
    open: Vec<u8>,
    /// Whether a key or a table's name comes next, and how many dots it has had.
    is_key: bool,
    dots: usize,
    tables: usize,
    values: usize,
}

impl Scanner<'_> {
    fn run(&mut self) -> Result<(), String> {
        let bytes = self.original.as_bytes();
        loop {
            // Most of a file is passed in this one tight loop.
            let skipped = if self.is_key {
                &KEY_BYTES
            } else {
                &NUMBER_BYTES
            };
            self.at = self.end_of(|byte| skipped[usize::from(byte)]);
            let Some(&byte) = bytes.get(self.at) else {
                return Ok(());
            };
            match byte {
                b'A'..=b'Z' if self.is_key => {
                    let start = self.at;
                    let end = self.end_of(is_bare);
                    self.replace(start..end, &self.original[start..end].to_ascii_lowercase());
                    self.at = end;
                    continue;
                }
                // The letters of a number, as in `1e3`.
                b'A'..=b'Z' | b'a'..=b'z' if is_bare(bytes[self.at - 1]) => {
                    self.at = self.end_of(is_bare);
                    continue;
                }
                b'\n' if self.open.is_empty() => {
                    self.is_key = true;
                    self.dots = 0;
                }
                b'\n' => {}
                b',' | b'=' => {
                    self.is_key = byte == b',' && self.open.last() == Some(&b'{');
                    self.dots = 0;
                    self.values += 1;
                    if self.values > MAX_VALUES {
                        return Err(format!("a file has at most {MAX_VALUES} values"));
                    }
                }
                b'[' | b']' if self.is_key && self.open.is_empty() => self.heading(byte)?,
                b'[' | b'{' => {
                    self.open.push(byte);
                    self.is_key = byte == b'{';
                    self.count_table()?;
                }
                b']' | b'}' => {
                    self.open.pop();
                    self.is_key = false;
                }
                b'.' if self.is_key => {
                    self.dots += 1;
                    self.count_table()?;
                }
                b'#' => {
                    let comment = &self.original[self.at..];
                    self.at += comment.find('\n').unwrap_or(comment.len());
                    continue;
                }
                _ => {
                    self.at = self.word()?;
                    continue;
                }
            }
            self.at += 1;
        }
    }

    fn end_of(&self, goes_on: impl Fn(u8) -> bool) -> usize {
        let rest = self.original.as_bytes()[self.at..].iter();
        self.at + rest.take_while(|&&byte| goes_on(byte)).count()
    }

    fn replace(&mut self, span: Range<usize>, text: &str) {
        if self.original[span.clone()] == *text {
            return;
        }
        let copied = self.shifts.last().map_or(0, |shift| shift.1);
        self.normalized += &self.original[copied..span.start];
        self.normalized += text;
        self.shifts.push((self.normalized.len(), span.end));
    }

    fn count_table(&mut self) -> Result<(), String> {
        self.tables += 1;
        if self.tables > MAX_TABLES {
            Err(format!("a file has at most {MAX_TABLES} tables and lists"))
        } else if self.open.len() + self.dots > MAX_DEPTH {
            Err(format!("tables and lists nest at most {MAX_DEPTH} deep"))
        } else {
            Ok(())
        }
    }

    /// A bracket round a table's name. TOML allows no space between two of them.
    fn heading(&mut self, bracket: u8) -> Result<(), String> {
        let start = self.at + 1;
        let after = self.original[start..].trim_start_matches([' ', '\t']);
        let end = self.original.len() - after.len();
        if end > start && after.starts_with(char::from(bracket)) {
            self.replace(start..end, "");
        }
        match bracket {
            b'[' => self.count_table(),
            _ => Ok(()),
        }
    }

    /// Normalizes a string or a bare word, and returns its end.
    fn word(&mut self) -> Result<usize, String> {
        let original = self.original;
        let start = self.at;
        let first = original[start..].chars().next().unwrap_or(' ');
        let after_first = start + first.len_utf8();
        if is_double_quote(first) || is_single_quote(first) {
            self.string(first)
        } else if is_blank(first) {
            self.replace(start..after_first, " ");
            Ok(after_first)
        } else if first.is_alphabetic() && !self.is_key {
            Ok(self.bare_value())
        } else {
            // The parser says what is wrong with it.
            Ok(after_first)
        }
    }

    fn bare_value(&mut self) -> usize {
        let is_nested = !self.open.is_empty();
        let end = self.end_of(|byte| match byte {
            b'\n' | b'#' | b'=' | b'"' | b'[' | b'{' => false,
            b',' | b']' | b'}' => !is_nested,
            _ => true,
        });
        let word = self.original[self.at..end].trim_end_matches(is_blank);
        let span = self.at..self.at + word.len();
        let mut keywords = ["true", "false", "inf", "nan"].into_iter();
        match keywords.find(|keyword| keyword.eq_ignore_ascii_case(word)) {
            Some(keyword) => self.replace(span.clone(), keyword),
            None => self.replace(span.clone(), &quoted(word)),
        }
        span.end
    }

    fn string(&mut self, opener: char) -> Result<usize, String> {
        let original = self.original;
        let start = self.at;
        let rest = &original[start..];
        if let Some(length) = strict_length(rest) {
            if self.is_key && !rest[..length].contains('\\') {
                self.replace(
                    start..start + length,
                    &quoted(&fold_case(&rest[1..length - 1])),
                );
            }
            return Ok(start + length);
        }
        // An apostrophe is a curly quote too, so one closes a string only where a value could end.
        let is_same_quote = if is_double_quote(opener) {
            is_double_quote
        } else {
            is_single_quote
        };
        let line = &rest[opener.len_utf8()..];
        let mut letters = line.char_indices().take_while(|(_, it)| *it != '\n');
        let closer = letters.find(|&(place, letter)| {
            let after = || line[place + letter.len_utf8()..].trim_start_matches([' ', '\t']);
            is_same_quote(letter)
                && after()
                    .chars()
                    .next()
                    .is_none_or(|it| "\n#,=]}".contains(it))
        });
        let (length, closer) = closer.ok_or("a quote is not closed")?;
        let end = start + opener.len_utf8() + length + closer.len_utf8();
        let text = if self.is_key {
            quoted(&fold_case(&line[..length]))
        } else {
            quoted(&line[..length])
        };
        self.replace(start..end, &text);
        Ok(end)
    }
}

fn is_bare(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'-')
}

fn quoted(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\""))
}

/// The length of the TOML string that some text starts with, with its quotes.
fn strict_length(text: &str) -> Option<usize> {
    let bytes = text.as_bytes();
    let quote = *bytes
        .first()
        .filter(|quote| matches!(quote, b'"' | b'\''))?;
    let is_long = bytes.starts_with(&[quote; 3]);
    let mut at = if is_long { 3 } else { 1 };
    loop {
        match *bytes.get(at)? {
            b'\\' if quote == b'"' && (is_long || bytes.get(at + 1) != Some(&b'\n')) => at += 1,
            b'\n' if !is_long => return None,
            byte if byte == quote && !is_long => return Some(at + 1),
            byte if byte == quote && bytes[at..].starts_with(&[quote; 3]) => {
                // Its text may end with up to two quotes.
                let quotes = bytes[at..].iter().take(5).take_while(|&&it| it == quote);
                return Some(at + quotes.count());
            }
            _ => {}
        }
        at += 1;
    }
}
