//! What stops a pass over a file: where it lies, and how it is put to a player.

use std::{fmt, ptr};

use serde::de::{self, Unexpected};

use super::Value;

/// What stopped a pass.
#[derive(Debug)]
pub struct Fault(pub Box<Finding>);

#[derive(Debug, Default)]
pub struct Finding {
    pub cause: String,
    pub place: Option<usize>,
    /// The keys that lead to it, with dots between them.
    pub path: String,
    /// The address of the innermost value that it lies in.
    pub culprit: Option<usize>,
    /// Whether it only follows from a value's having been left out.
    pub is_echo: bool,
}

impl fmt::Display for Finding {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.cause)?;
        if !self.path.is_empty() {
            write!(out, " (in `{}`)", self.path)?;
        }
        Ok(())
    }
}

impl Fault {
    /// Places it at a byte of the text, unless it has a place.
    pub fn at(mut self, place: usize) -> Self {
        self.0.place.get_or_insert(place);
        self
    }

    /// Notes that it lies under a key.
    #[cold]
    pub(super) fn under(mut self, key: &str) -> Self {
        if !self.0.path.is_empty() {
            self.0.path.insert(0, '.');
        }
        self.0.path.insert_str(0, key);
        self
    }

    /// Lays it to a value, unless it lies in one within that.
    #[cold]
    pub(super) fn blame(mut self, value: Value) -> Self {
        if self.0.culprit.is_none() {
            self.0.culprit = Some(ptr::from_ref(value.node).addr());
            self.0.is_echo = value.reading.has_gap(value.node);
        }
        self.at(value.node.span().start)
    }
}

/// What serde expected, as a player would say it.
fn in_plain_words(expected: &dyn de::Expected) -> String {
    let expected = expected.to_string();
    let plain = match expected.split(' ').collect::<Vec<_>>()[..] {
        ["f32" | "f64"] => "a number",
        ["i64"] => "a whole number",
        ["u32"] => "a whole number from 0 to 4294967295",
        ["a", "boolean"] => "true or false",
        ["a", "string"] => "text in quotes",
        ["a", "sequence"] | ["tuple", ..] => "a list in [ ]",
        ["a", "map"] | ["struct", ..] => "a table",
        ["enum", ..] => "a keyword",
        [.., "length" | "size", count] => return format!("a list of {count}"),
        _ => return expected,
    };
    plain.into()
}

impl de::Error for Fault {
    fn custom<T: fmt::Display>(cause: T) -> Self {
        Self(Box::new(Finding {
            cause: cause.to_string(),
            ..Finding::default()
        }))
    }

    fn invalid_type(found: Unexpected, expected: &dyn de::Expected) -> Self {
        let found = match found {
            Unexpected::Str(text) => format!("the text `{text}`"),
            Unexpected::Signed(number) => format!("`{number}`"),
            Unexpected::Float(number) => format!("`{number:?}`"),
            Unexpected::Bool(truth) => format!("`{truth}`"),
            Unexpected::Seq => "a list".into(),
            Unexpected::Map => "a table".into(),
            other => other.to_string(),
        };
        let expected = in_plain_words(expected);
        Self::custom(format_args!("this should be {expected}, not {found}"))
    }

    fn invalid_value(found: Unexpected, expected: &dyn de::Expected) -> Self {
        Self::invalid_type(found, expected)
    }

    fn invalid_length(count: usize, expected: &dyn de::Expected) -> Self {
        let expected = in_plain_words(expected);
        Self::custom(format_args!(
            "this should be {expected}, not a list of {count}"
        ))
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(out)
    }
}

impl std::error::Error for Fault {}
