//! Text from a mission's file, limited to what the font can draw and the screens have room for.

use std::fmt;
use std::ops::Deref;
use std::sync::Arc;

use serde::de::{Error, Visitor};
use serde::{Deserialize, Deserializer};

use crate::base::assets::validate_printable;
use crate::base::controls::ControlName;
use crate::sim::dialogue::{DialogueLine, LineError};

/// Text of at most `LETTERS` characters.
#[derive(Clone, Debug, Default)]
pub struct BoundedText<const LETTERS: usize>(String);

/// A line that is written `"Speaker: text"`. It is shared, so that saying it allocates nothing.
#[derive(Clone, Debug)]
pub struct SharedLine(pub Arc<DialogueLine>);

fn too_long(text: &str, limit: usize) -> String {
    let count = text.chars().count();
    format!("`{text}` has {count} characters, and there is room for {limit}")
}

/// What may stand between braces, for the name of the player's button.
fn control_names() -> impl Iterator<Item = &'static str> {
    ControlName::for_missions().map(ControlName::name)
}

fn validate_text(text: &str, limit: usize) -> Result<String, String> {
    validate_printable(text)?;
    if text.chars().count() > limit {
        return Err(too_long(text, limit));
    }
    normalize_controls(text)
}

/// Checks each `{control}`, and rewrites it in lower case and without spaces.
fn normalize_controls(text: &str) -> Result<String, String> {
    let mut parts = text.split('{');
    let mut tidy = String::from(parts.next().unwrap_or(""));
    for rest in parts {
        match rest.split_once('}') {
            Some((control, after))
                if let Some(known) =
                    control_names().find(|known| known.eq_ignore_ascii_case(control.trim())) =>
            {
                tidy.extend(["{", known, "}", after])
            }
            Some((control, _)) => {
                return Err(format!(
                    "`{control}` is not one of the controls: {}",
                    Vec::from_iter(control_names()).join(", ")
                ));
            }
            None => return Err("a `{` is never closed".into()),
        }
    }
    Ok(tidy)
}

/// Parses a string with a function. An error from a visitor gets the string's own line number.
struct StrVisitor<T>(fn(&str) -> Result<T, String>);

impl<T> Visitor<'_> for StrVisitor<T> {
    type Value = T;

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("text")
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<T, E> {
        self.0(text).map_err(E::custom)
    }
}

impl<'de, const LETTERS: usize> Deserialize<'de> for BoundedText<LETTERS> {
    fn deserialize<D: Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
        source.deserialize_str(StrVisitor(|text| validate_text(text, LETTERS).map(Self)))
    }
}

impl<'de> Deserialize<'de> for SharedLine {
    fn deserialize<D: Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
        source.deserialize_str(StrVisitor(|line| {
            let line = DialogueLine::parse(line).map_err(|error| match error {
                LineError::Unprintable(cause) => cause,
                LineError::NoSpeaker => "a line is written \"Speaker: text\"".into(),
                LineError::TooLong(part, limit) => too_long(part, limit),
            })?;
            Ok(Self(Arc::new(DialogueLine {
                speaker: normalize_controls(&line.speaker)?,
                text: normalize_controls(&line.text)?,
            })))
        }))
    }
}

impl<const LETTERS: usize> Deref for BoundedText<LETTERS> {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_control_may_be_written_in_any_case_and_with_stray_spaces() {
        assert_eq!(
            validate_text("Go: {Fire}, { DOT }.", 40).unwrap(),
            "Go: {fire}, {dot}."
        );
        assert!(
            validate_text("{fier}", 40)
                .unwrap_err()
                .starts_with("`fier` is not")
        );
    }

    #[test]
    fn room_is_counted_in_letters() {
        assert_eq!(validate_text("«Été…»", 6).unwrap(), "«Été…»");
        assert!(
            validate_text("«Été…»", 5)
                .unwrap_err()
                .contains("has 6 characters")
        );
    }
}
