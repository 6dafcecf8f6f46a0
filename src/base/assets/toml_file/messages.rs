//! Puts the errors of `toml` and serde in a player's words.

use std::fmt;
use std::ops::Range;

use crate::base::assets::{Diagnostic, TextFile};

/// An error in broken TOML, with the key that its line starts with if there is one.
pub fn syntax_error(file: &TextFile, byte: usize, message: &str) -> Diagnostic {
    let cause = match message.split(',').next().unwrap_or("") {
        "invalid mantissa" => "a number needs a digit before its point, as in 0.3",
        "string values must be quoted" => "this is neither a plain number nor text in quotes",
        "duplicate key" => {
            "duplicate key: it is given twice, or a list's heading lacks its two brackets"
        }
        _ => message,
    };
    let line = file.text.lines().nth(file.line_at(byte) - 1).unwrap_or("");
    let is_plain = |letter: char| letter.is_ascii_alphanumeric() || "_.-".contains(letter);
    match line.split_once('=').map(|(key, _)| key.trim()) {
        Some(key) if !key.is_empty() && key.chars().all(is_plain) => {
            file.diagnostic_at(byte, format_args!("{cause} (in `{key}`)"))
        }
        _ => file.diagnostic_at(byte, cause),
    }
}

/// An error in a key or a value. It is boxed, since every reader passes it on at every field.
#[derive(Debug)]
pub struct ValueError(Box<Details>);

#[derive(Debug)]
struct Details {
    cause: String,
    span: Option<Range<usize>>,
    /// The keys that lead to it, the outermost first.
    keys: Vec<String>,
}

impl ValueError {
    #[cold]
    #[inline(never)]
    fn new(message: &dyn fmt::Display) -> Self {
        let message = message.to_string();
        Self(Box::new(Details {
            cause: reword_mismatch(&message).unwrap_or(message),
            span: None,
            keys: Vec::new(),
        }))
    }

    /// Says where it is, unless that is known more closely.
    #[cold]
    #[inline(never)]
    pub fn at(mut self, span: Range<usize>) -> Self {
        self.0.span.get_or_insert(span);
        self
    }

    /// Says that it is somewhere in this key's value.
    pub fn under(mut self, key: &str) -> Self {
        self.0.keys.insert(0, key.into());
        self
    }

    pub fn cause(&self) -> &str {
        &self.0.cause
    }

    /// An error in the file as a whole is at its start.
    pub fn span(&self) -> Range<usize> {
        self.0.span.clone().unwrap_or_default()
    }
}

impl fmt::Display for ValueError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(self.cause())?;
        if !self.0.keys.is_empty() {
            write!(out, " (in `{}`)", self.0.keys.join("."))?;
        }
        Ok(())
    }
}

impl std::error::Error for ValueError {}

impl serde::de::Error for ValueError {
    fn custom<T: fmt::Display>(message: T) -> Self {
        Self::new(&message)
    }
}

/// Rewords serde's "invalid type: FOUND, expected WANTED", and its like for values and lengths.
fn reword_mismatch(message: &str) -> Option<String> {
    let (found, wanted) = (message.strip_prefix("invalid ")?).rsplit_once(", expected ")?;
    let found = match found.split_once(' ')? {
        ("length", count) => format!("a list of {count}"),
        (_, "sequence") => "a list".into(),
        (_, "map") => "a table".into(),
        (_, value) => match value.strip_prefix("string \"") {
            Some(text) => format!("the text `{}`", text.strip_suffix('"')?),
            None => format!("`{}`", value.split('`').nth(1)?),
        },
    };
    let wanted = match wanted {
        "f32" | "f64" => "a number",
        "i64" => "a whole number",
        "u32" => "a whole number from 0 to 4294967295",
        "a string" => "text in quotes",
        "a sequence" => "a list in [ ]",
        "unit" => return Some("write this keyword alone in quotes, with no value".into()),
        plain => plain,
    };
    Some(format!("this should be {wanted}, not {found}"))
}
