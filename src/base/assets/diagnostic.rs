//! Error messages about arguments and files: one line each, with the file and line number.

use std::fmt;

use crate::base::unicode::escape_controls;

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

    /// One diagnostic that carries all of these. There must be at least one.
    pub(super) fn join(all: impl Iterator<Item = Self>) -> Self {
        Self(all.flat_map(|diagnostic| diagnostic.0).collect())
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
        out.write_str(&escape_controls(&self.0[0]))
    }
}

impl std::error::Error for Diagnostic {}
