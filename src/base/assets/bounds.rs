//! Types and serde helpers that refuse a file's values when they are out of range.

use std::fmt;
use std::marker::PhantomData;
use std::ops::Deref;

use serde::de::{DeserializeSeed, Error, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

use crate::base::unicode::{describe_char, is_printable};

/// The `version` of a file. Every format is at version 1.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(try_from = "i64")]
pub struct FormatVersion;

impl FormatVersion {
    /// Whether a word is a version that only a later game could have written.
    pub fn is_later(word: &str) -> bool {
        word.parse().is_ok_and(|version: f64| version > 1.0)
    }
}

impl TryFrom<i64> for FormatVersion {
    type Error = String;

    fn try_from(version: i64) -> Result<Self, String> {
        match version {
            1 => Ok(Self),
            _ => Err(format!(
                "this game reads version 1 of the format, not version {version}"
            )),
        }
    }
}

impl std::str::FromStr for FormatVersion {
    type Err = String;

    fn from_str(word: &str) -> Result<Self, String> {
        let version: i64 = word
            .trim()
            .parse()
            .map_err(|_| format!("`{word}` is not a version"))?;
        version.try_into()
    }
}

/// A number from `LOW` to `HIGH`, so never NaN.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct BoundedF32<const LOW: i32, const HIGH: i32>(pub f32);

impl<'de, const LOW: i32, const HIGH: i32> Deserialize<'de> for BoundedF32<LOW, HIGH> {
    fn deserialize<D: Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
        let number = f32::deserialize(source)?;
        if !(LOW as f32..=HIGH as f32).contains(&number) {
            return Err(D::Error::custom(format!(
                "{number} is not from {LOW} to {HIGH}"
            )));
        }
        Ok(Self(crate::base::maths::snap_to_zero(number)))
    }
}

impl<const LOW: i32, const HIGH: i32> Deref for BoundedF32<LOW, HIGH> {
    type Target = f32;

    fn deref(&self) -> &f32 {
        &self.0
    }
}

/// A whole number from `LOW` to `HIGH`, and `LOW` by default.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(try_from = "i64")]
pub struct BoundedUsize<const LOW: usize, const HIGH: usize>(pub usize);

impl<const LOW: usize, const HIGH: usize> TryFrom<i64> for BoundedUsize<LOW, HIGH> {
    type Error = String;

    fn try_from(number: i64) -> Result<Self, String> {
        let count = usize::try_from(number)
            .ok()
            .filter(|count| (LOW..=HIGH).contains(count));
        count
            .map(Self)
            .ok_or_else(|| format!("{number} is not from {LOW} to {HIGH}"))
    }
}

impl<const LOW: usize, const HIGH: usize> Default for BoundedUsize<LOW, HIGH> {
    fn default() -> Self {
        Self(LOW)
    }
}

impl<const LOW: usize, const HIGH: usize> Deref for BoundedUsize<LOW, HIGH> {
    type Target = usize;

    fn deref(&self) -> &usize {
        &self.0
    }
}

/// How the error for a list that is too long starts.
pub(super) const TOO_MANY_ITEMS: &str = "there may be at most";

/// Fails on an item past a list's limit, so that the error gets that item's line.
struct ExtraItem(usize);

impl<'de> DeserializeSeed<'de> for ExtraItem {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, _: D) -> Result<(), D::Error> {
        Err(Error::custom(format_args!(
            "{TOO_MANY_ITEMS} {} of these",
            self.0
        )))
    }
}

/// Reads a list of at most `MAX` things: `#[serde(deserialize_with = "at_most::<_, _, 16>")]`.
pub fn at_most<'de, D, T, const MAX: usize>(source: D) -> Result<Vec<T>, D::Error>
where
    D: Deserializer<'de>,
    T: Deserialize<'de>,
{
    struct List<T>(usize, PhantomData<T>);

    impl<'de, T: Deserialize<'de>> Visitor<'de> for List<T> {
        type Value = Vec<T>;

        fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
            out.write_str("a list")
        }

        fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Vec<T>, A::Error> {
            let max = self.0;
            let mut list = Vec::with_capacity(items.size_hint().unwrap_or(0).min(max));
            while list.len() < max {
                match items.next_element()? {
                    Some(item) => list.push(item),
                    None => return Ok(list),
                }
            }
            items.next_element_seed(ExtraItem(max))?;
            Ok(list)
        }
    }

    source.deserialize_seq(List(MAX, PhantomData))
}

/// Refuses text that the font can't draw.
pub fn validate_printable(text: &str) -> Result<(), String> {
    match text.chars().find(|&letter| !is_printable(letter)) {
        Some(letter) => Err(format!("the game's font has no {}", describe_char(letter))),
        None => Ok(()),
    }
}

/// Reads text of at most `MAX` characters: `#[serde(deserialize_with = "short::<_, 22>")]`.
pub fn short<'de, D: Deserializer<'de>, const MAX: usize>(source: D) -> Result<String, D::Error> {
    let text = String::deserialize(source)?;
    validate_printable(&text).map_err(Error::custom)?;
    match text.chars().count() {
        count if count <= MAX => Ok(text),
        count => Err(Error::custom(format!(
            "this has at most {MAX} characters, and `{text}` has {count}"
        ))),
    }
}
