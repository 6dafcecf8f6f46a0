//! Error messages about arguments and files: one line each, with the file and line number.

use std::fmt;

use super::TextFile;

/// Keeps a file that is all errors from filling the memory with messages.
const MAX_REPORTED: usize = 100;
/// Enough of the player's text to find it by.
const MAX_QUOTED_CHARS: usize = 60;
/// Room for a list of all the keys that a table may have.
const MAX_CAUSE_CHARS: usize = 400;

/// What is wrong, with its file and line. It displays as one line, but [carries](Self::all) any
/// other errors that were found in the same file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic(Vec<String>);

impl Diagnostic {
    /// An error that belongs to no file.
    pub fn new(cause: impl fmt::Display) -> Self {
        Self(vec![cause.to_string()])
    }

    /// An error in a file as a whole.
    pub fn in_file(file: impl fmt::Display, cause: impl fmt::Display) -> Self {
        Self(vec![format!("{file}: {}", shorten(cause))])
    }

    /// An error on a line, counted from 1.
    pub fn on_line(file: &str, line: usize, cause: impl fmt::Display) -> Self {
        Self(vec![format!("{file}:{line}: {}", shorten(cause))])
    }

    /// Whether a character could steer a terminal, break a line or reverse the text round it.
    pub fn is_control(letter: char) -> bool {
        letter.is_control() || matches!(letter, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
    }

    /// Escapes the control characters of a message, which may quote a file's name or text.
    pub fn escape(message: impl fmt::Display) -> String {
        let mut escaped = String::new();
        for letter in message.to_string().chars() {
            if Self::is_control(letter) {
                escaped.extend(letter.escape_default());
            } else {
                escaped.push(letter);
            }
        }
        escaped
    }

    /// This error, and then the others of its file.
    pub fn all(&self) -> impl Iterator<Item = Self> {
        self.0.iter().map(Self::new)
    }
}

/// Cuts a cause short, and also each part of it that is quoted in backticks.
fn shorten(cause: impl fmt::Display) -> String {
    let cut = |text: &str, most: usize| match text.char_indices().nth(most) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text.to_owned(),
    };
    let limits = [MAX_CAUSE_CHARS, MAX_QUOTED_CHARS].into_iter().cycle();
    let cause = cause.to_string();
    let parts = cause.split('`').zip(limits).take(MAX_CAUSE_CHARS);
    let parts: Vec<String> = parts.map(|(part, most)| cut(part, most)).collect();
    cut(&parts.join("`"), MAX_CAUSE_CHARS)
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&Self::escape(&self.0[0]))
    }
}

impl std::error::Error for Diagnostic {}

/// Collects the errors of a file whose parser carries on past them.
pub struct Diagnostics<'a> {
    file: &'a TextFile,
    reported: Vec<(usize, Diagnostic)>,
    omitted: usize,
}

impl<'a> Diagnostics<'a> {
    pub fn new(file: &'a TextFile) -> Self {
        Self {
            file,
            reported: Vec::new(),
            omitted: 0,
        }
    }

    /// Lines are counted from 1.
    pub fn add_on_line(&mut self, line: usize, cause: impl fmt::Display) {
        match self.reported.len() < MAX_REPORTED {
            true => (self.reported).push((line, Diagnostic::on_line(&self.file.name, line, cause))),
            false => self.omitted += 1,
        }
    }

    /// Adds an error on the line that holds this byte of the text.
    pub fn add_at(&mut self, byte: usize, cause: impl fmt::Display) {
        self.add_on_line(self.file.line_at(byte), cause);
    }

    /// Fails with all the errors, sorted by line, if there are any.
    pub fn finish(mut self) -> Result<(), Diagnostic> {
        self.reported.sort_by_key(|(line, _)| *line);
        let rest = (self.omitted > 0)
            .then(|| Diagnostic::in_file(&self.file.name, format!("and {} more", self.omitted)));
        let all = self.reported.into_iter().map(|(_, it)| it).chain(rest);
        let lines: Vec<String> = all.flat_map(|diagnostic| diagnostic.0).collect();
        match lines.is_empty() {
            true => Ok(()),
            false => Err(Diagnostic(lines)),
        }
    }
}
