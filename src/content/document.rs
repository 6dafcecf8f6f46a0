//! Parses TOML so that every mistake has a line, and every number a range.

use std::ops::Deref;

use serde::de::{DeserializeOwned, Error};
use serde::{Deserialize, Deserializer};
use toml::Spanned;
use toml::de::DeTable;

use super::{Mistake, TextFile};

/// Parses a whole file into `T`.
pub fn parse<T: DeserializeOwned>(file: &TextFile) -> Result<T, Mistake> {
    toml::from_str(&file.text).map_err(|error| locate(file, &error))
}

/// Parses a file into its keys and values, with their places.
pub fn parse_table(file: &TextFile) -> Result<DeTable<'_>, Mistake> {
    DeTable::parse(&file.text)
        .map(Spanned::into_inner)
        .map_err(|error| locate(file, &error))
}

fn locate(file: &TextFile, error: &toml::de::Error) -> Mistake {
    file.mistake_at(error.span().map_or(0, |span| span.start), error.message())
}

/// The `version` of a file. Every format is at version 1.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(try_from = "i64")]
pub struct Version;

impl TryFrom<i64> for Version {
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

impl std::str::FromStr for Version {
    type Err = String;

    fn from_str(word: &str) -> Result<Self, String> {
        let version: i64 = word
            .parse()
            .map_err(|_| format!("`{word}` is not a version"))?;
        version.try_into()
    }
}

/// A number from `LOW` to `HIGH`, so never NaN.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Within<const LOW: i32, const HIGH: i32>(pub f32);

impl<'de, const LOW: i32, const HIGH: i32> Deserialize<'de> for Within<LOW, HIGH> {
    fn deserialize<D: Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
        let number = f32::deserialize(source)?;
        if !(LOW as f32..=HIGH as f32).contains(&number) {
            return Err(D::Error::custom(format!(
                "{number} is not from {LOW} to {HIGH}"
            )));
        }
        Ok(Self(crate::maths::snap(number)))
    }
}

impl<const LOW: i32, const HIGH: i32> Deref for Within<LOW, HIGH> {
    type Target = f32;

    fn deref(&self) -> &f32 {
        &self.0
    }
}

/// A whole number from `LOW` to `HIGH`, and `LOW` by default.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(try_from = "i64")]
pub struct Count<const LOW: usize, const HIGH: usize>(pub usize);

impl<const LOW: usize, const HIGH: usize> TryFrom<i64> for Count<LOW, HIGH> {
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

impl<const LOW: usize, const HIGH: usize> Default for Count<LOW, HIGH> {
    fn default() -> Self {
        Self(LOW)
    }
}

impl<const LOW: usize, const HIGH: usize> Deref for Count<LOW, HIGH> {
    type Target = usize;

    fn deref(&self) -> &usize {
        &self.0
    }
}
