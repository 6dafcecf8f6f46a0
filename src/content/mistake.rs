//! What is wrong with an argument or a file, in one line.

use std::fmt::{self, Write};

/// A cause, and the file and line where it lies.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mistake(String);

impl Mistake {
    /// A mistake that is in no file.
    pub fn new(cause: impl fmt::Display) -> Self {
        Self(cause.to_string())
    }

    /// A mistake in a file as a whole.
    pub fn in_file(file: impl fmt::Display, cause: impl fmt::Display) -> Self {
        Self(format!("{file}: {cause}"))
    }

    /// A mistake on a line, counted from 1.
    pub fn on_line(file: &str, line: usize, cause: impl fmt::Display) -> Self {
        Self(format!("{file}:{line}: {cause}"))
    }
}

impl fmt::Display for Mistake {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        // A cause quotes the player's text, which must not break the line or steer a terminal.
        self.0
            .chars()
            .try_for_each(|letter| match letter.is_control() {
                true => write!(out, "{}", letter.escape_default()),
                false => out.write_char(letter),
            })
    }
}

impl std::error::Error for Mistake {}
