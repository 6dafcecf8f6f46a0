//! A decoded text file: its lines, and the errors that a parser finds on them.

use std::{fmt, io};

use super::encoding::decode;
use super::{Diagnostic, FormatVersion};

/// Keeps a file that is all errors from filling the memory with messages.
const MAX_REPORTED: usize = 100;

/// A file's text, with `\n` for every line end, and its name for messages.
#[derive(Clone, Debug)]
pub struct TextFile {
    /// The name that diagnostics give it.
    pub name: String,
    pub text: String,
}

/// Whether a character shows as nothing. Pasted text brings some that are not white space.
pub fn is_blank(letter: char) -> bool {
    letter.is_whitespace() || matches!(letter, '\u{feff}' | '\u{200b}')
}

/// Whether a character is `"`, or what a word processor makes of one.
pub fn is_double_quote(letter: char) -> bool {
    matches!(letter, '"' | '“' | '”' | '„')
}

/// Whether a character is `'`, or what a word processor makes of one.
pub fn is_single_quote(letter: char) -> bool {
    matches!(letter, '\'' | '‘' | '’')
}

impl TextFile {
    /// The largest file that is read, except for recordings.
    pub const MAX_BYTES: usize = 256 << 10;
    /// The largest recording. On the desktop this holds an hour of constant input. The console must
    /// keep the events in the heap that a battle leaves free.
    pub const MAX_LONG_BYTES: usize = if cfg!(target_os = "horizon") {
        1 << 20
    } else {
        8 << 20
    };

    /// Decodes UTF-8, UTF-16 with a byte-order mark, or an old code page such as Windows-1252.
    pub fn new(name: String, bytes: io::Result<Vec<u8>>) -> Result<Self, Diagnostic> {
        let refuse = |cause: &dyn fmt::Display| Diagnostic::in_file(&name, cause);
        let bytes = bytes.map_err(|error| refuse(&error))?;
        if bytes.len() > Self::MAX_LONG_BYTES {
            return Err(refuse(&Self::too_large_message(Self::MAX_LONG_BYTES)));
        }
        let mut text = decode(&bytes).ok_or_else(|| refuse(&"is not text: save it as UTF-8"))?;
        drop(bytes);
        if text.contains('\r') {
            text = text.replace("\r\n", "\n");
            text = text.replace('\r', "\n");
        }
        Ok(Self { name, text })
    }

    /// The cause to report for a file that is over a limit.
    pub fn too_large_message(max_bytes: usize) -> String {
        match max_bytes >> 20 {
            0 => format!("is larger than {} KiB", max_bytes >> 10),
            _ => format!("is larger than {} MiB", (max_bytes >> 10) as f32 / 1024.0),
        }
    }

    /// The lines that are not blank, with their numbers, and without `#` comments.
    pub fn statements(&self) -> impl Iterator<Item = (usize, &str)> {
        let lines = self.text.lines().map(Self::statement);
        (1..).zip(lines).filter(|(_, line)| !line.is_empty())
    }

    /// A line without its `#` comment and outer blanks.
    pub fn statement(line: &str) -> &str {
        (line.split('#').next().unwrap_or("")).trim_matches(is_blank)
    }

    /// The statements after an optional first line `version 1`. A mistyped version is added to
    /// `diagnostics`. A later version is refused, since its lines may mean other things.
    pub fn versioned_statements(
        &self,
        diagnostics: &mut Diagnostics,
    ) -> Result<impl Iterator<Item = (usize, &str)> + use<'_>, Diagnostic> {
        let heading = self.statements().next().and_then(|(line, statement)| {
            let (word, number) = statement.split_once(char::is_whitespace)?;
            (word.eq_ignore_ascii_case("version")).then_some((line, number.trim()))
        });
        if let Some((line, number)) = heading
            && let Err(cause) = number.parse::<FormatVersion>()
        {
            if FormatVersion::is_later(number) {
                return Err(Diagnostic::on_line(&self.name, line, cause));
            }
            diagnostics.add_on_line(line, cause);
        }
        Ok(self.statements().skip(heading.is_some().into()))
    }

    /// The line that holds a byte of the text, counted from 1.
    pub(super) fn line_at(&self, byte: usize) -> usize {
        let before = self.text.bytes().take(byte);
        1 + before.filter(|&byte| byte == b'\n').count()
    }

    /// An error on the line that holds this byte of the text.
    pub fn diagnostic_at(&self, byte: usize, cause: impl fmt::Display) -> Diagnostic {
        Diagnostic::on_line(&self.name, self.line_at(byte), cause)
    }

    /// A file named `test`.
    #[cfg(test)]
    pub fn from_text(text: &str) -> Self {
        Self {
            name: "test".into(),
            text: text.into(),
        }
    }
}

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
        if self.reported.len() < MAX_REPORTED {
            let diagnostic = Diagnostic::on_line(&self.file.name, line, cause);
            self.reported.push((line, diagnostic));
        } else {
            self.omitted += 1;
        }
    }

    /// Adds an error on the line that holds this byte of the text.
    pub fn add_at(&mut self, byte: usize, cause: impl fmt::Display) {
        self.add_on_line(self.file.line_at(byte), cause);
    }

    /// Fails with all the errors, sorted by line, if there are any.
    pub fn finish(self) -> Result<(), Diagnostic> {
        if self.reported.is_empty() {
            return Ok(());
        }
        Err(self.into_diagnostic())
    }

    /// All the errors, sorted by line. There must be at least one.
    pub(super) fn into_diagnostic(mut self) -> Diagnostic {
        self.reported.sort_by_key(|(line, _)| *line);
        let rest = (self.omitted > 0)
            .then(|| Diagnostic::in_file(&self.file.name, format!("and {} more", self.omitted)));
        Diagnostic::join(self.reported.into_iter().map(|(_, it)| it).chain(rest))
    }
}
