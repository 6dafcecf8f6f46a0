//! Hands parsed TOML to serde.
//!
//! Unlike the `toml` crate's own reader, this takes keywords in any case, refuses a list that is too
//! long for its type, speaks a player's words, and can pass over a wrong value to find the next.

mod fault;
mod parts;

use std::borrow::Cow;
use std::ptr;

use serde::de::{self, DeserializeOwned, DeserializeSeed, IntoDeserializer, Unexpected, Visitor};
use serde_spanned::de::{SpannedDeserializer, is_spanned};
use toml::Spanned;
use toml::de::DeValue;

use super::normalize::NormalizedToml;
use super::{Diagnostics, is_blank};
use crate::base::unicode::composed;
use fault::Fault;
use parts::{Choice, Entries, Items};

type Node<'a> = Spanned<DeValue<'a>>;

/// What has been learnt of a file, over one pass or several.
pub struct Reading<'a> {
    normalized: &'a NormalizedToml<'a>,
    /// The addresses of the values that were wrong, which later passes leave out.
    skipped: Vec<usize>,
    /// What was wrong with them.
    pub diagnostics: Diagnostics<'a>,
}

impl<'a> Reading<'a> {
    /// Before the first pass.
    pub fn new(normalized: &'a NormalizedToml<'a>, diagnostics: Diagnostics<'a>) -> Self {
        Self {
            normalized,
            skipped: Vec::new(),
            diagnostics,
        }
    }

    /// Reads the whole file, or notes the first value that is wrong.
    pub fn pass<T: DeserializeOwned>(&mut self, root: &Node) -> Option<T> {
        let read = self.value(root).read(std::marker::PhantomData);
        read.map_err(|fault| self.note(fault)).ok()
    }

    /// Whether nothing is left to read.
    pub fn is_spent(&self, root: &Node) -> bool {
        self.is_skipped(root)
    }

    fn note(&mut self, Fault(fault): Fault) {
        self.skipped.extend(fault.culprit);
        if !fault.is_echo {
            let place = self.normalized.original_offset(fault.place.unwrap_or(0));
            self.diagnostics.add_at(place, fault);
        }
    }

    fn value<'b>(&'b self, node: &'b Node<'b>) -> Value<'b> {
        Value {
            node,
            reading: self,
        }
    }

    fn is_skipped(&self, node: &Node) -> bool {
        self.skipped.contains(&ptr::from_ref(node).addr())
    }

    /// Whether a list or a table has had one of its own values left out.
    fn has_gap(&self, node: &Node) -> bool {
        !self.skipped.is_empty()
            && match node.get_ref() {
                DeValue::Array(items) => items.iter().any(|item| self.is_skipped(item)),
                DeValue::Table(table) => table.values().any(|value| self.is_skipped(value)),
                _ => false,
            }
    }
}

/// Text as the font has it: composed, and with plain spaces for those that don't break.
fn plain(text: &str) -> Cow<'_, str> {
    if text.is_ascii() {
        return text.into();
    }
    composed(text).replace(['\u{a0}', '\u{202f}'], " ").into()
}

#[derive(Clone, Copy)]
struct Value<'a> {
    node: &'a Node<'a>,
    reading: &'a Reading<'a>,
}

impl Value<'_> {
    fn read<'de, S: DeserializeSeed<'de>>(self, seed: S) -> Result<S::Value, Fault> {
        seed.deserialize(self).map_err(|fault| fault.blame(self))
    }

    /// What kind of value it is, with its contents unless it is a list or a table.
    fn found(&self) -> Result<Unexpected<'_>, Fault> {
        let too_large = || de::Error::custom("this number is too large");
        Ok(match self.node.get_ref() {
            DeValue::String(text) => Unexpected::Str(text),
            DeValue::Integer(number) => {
                let whole = i64::from_str_radix(number.as_str(), number.radix());
                Unexpected::Signed(whole.map_err(|_| too_large())?)
            }
            DeValue::Float(number) => {
                Unexpected::Float(number.as_str().parse().map_err(|_| too_large())?)
            }
            DeValue::Boolean(truth) => Unexpected::Bool(*truth),
            DeValue::Datetime(_) => Unexpected::Other("a date"),
            DeValue::Array(_) => Unexpected::Seq,
            DeValue::Table(_) => Unexpected::Map,
        })
    }

    fn refuse(self, expected: &dyn de::Expected) -> Fault {
        (self.found()).map_or_else(|fault| fault, |it| de::Error::invalid_type(it, expected))
    }

    fn table<'de, V: Visitor<'de>>(self, keeps_case: bool, visitor: V) -> Result<V::Value, Fault> {
        let DeValue::Table(table) = self.node.get_ref() else {
            return Err(self.refuse(&visitor));
        };
        visitor.visit_map(Entries {
            entries: table.iter(),
            key: "",
            value: self,
            keeps_case,
        })
    }
}

impl<'de> de::Deserializer<'de> for Value<'_> {
    type Error = Fault;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        match self.found()? {
            Unexpected::Str(text) => visitor.visit_str(&plain(text)),
            Unexpected::Signed(number) => visitor.visit_i64(number),
            Unexpected::Float(number) => visitor.visit_f64(number),
            Unexpected::Bool(truth) => visitor.visit_bool(truth),
            Unexpected::Seq => self.deserialize_seq(visitor),
            _ => self.table(true, visitor),
        }
    }

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        let word = self.node.get_ref().as_str().map(super::id::fold_case);
        match word.as_deref() {
            Some("on" | "true") => visitor.visit_bool(true),
            Some("off" | "false") => visitor.visit_bool(false),
            _ => self.deserialize_any(visitor),
        }
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        visitor.visit_some(self)
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        _: &str,
        visitor: V,
    ) -> Result<V::Value, Fault> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        let DeValue::Array(list) = self.node.get_ref() else {
            return Err(self.refuse(&visitor));
        };
        let mut items = Items {
            rest: list.iter(),
            last: self,
        };
        let read = visitor.visit_seq(&mut items);
        let read = read.map_err(|fault| fault.at(items.last.node.span().start))?;
        match items.rest.as_slice() {
            [] => Ok(read),
            rest @ [first, ..] => {
                let (found, wanted) = (list.len(), list.len() - rest.len());
                let cause = format!("this should be a list of {wanted}, not a list of {found}");
                Err(<Fault as de::Error>::custom(cause).at(first.span().start))
            }
        }
    }

    fn deserialize_tuple<V: Visitor<'de>>(self, _: usize, visitor: V) -> Result<V::Value, Fault> {
        // After a gap, each value would be taken for the one before.
        match self.reading.has_gap(self.node) {
            true => Err(self.refuse(&visitor)),
            false => self.deserialize_seq(visitor),
        }
    }

    fn deserialize_tuple_struct<V: Visitor<'de>>(
        self,
        _: &str,
        length: usize,
        visitor: V,
    ) -> Result<V::Value, Fault> {
        self.deserialize_tuple(length, visitor)
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        name: &'static str,
        _: &[&str],
        visitor: V,
    ) -> Result<V::Value, Fault> {
        if !is_spanned(name) {
            return self.table(false, visitor);
        }
        let (span, normalized) = (self.node.span(), self.reading.normalized);
        let span = normalized.original_offset(span.start)..normalized.original_offset(span.end);
        visitor.visit_map(SpannedDeserializer::new(self, span))
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &str,
        variants: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Fault> {
        let (word, contents) = match self.node.get_ref() {
            DeValue::String(word) => (word, None),
            DeValue::Table(table) => match table.iter().next() {
                Some((word, node)) if table.len() == 1 && !self.reading.is_skipped(node) => {
                    (word.get_ref(), Some(self.reading.value(node)))
                }
                _ => return Err(de::Error::custom("this table should have exactly one key")),
            },
            _ => return Err(self.refuse(&visitor)),
        };
        visitor.visit_enum(Choice {
            word: keyword(word, variants),
            contents,
        })
    }

    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        visitor.visit_unit()
    }

    serde::forward_to_deserialize_any! {
        u8 u16 u32 u64 i8 i16 i32 i64 f32 f64 char str string bytes byte_buf unit unit_struct map
        identifier
    }
}

/// The one of `known` that a word is, or else the word.
fn keyword<'a>(word: &'a str, known: &[&'a str]) -> &'a str {
    let bare = word.trim_matches(is_blank);
    let found = known.iter().find(|it| it.eq_ignore_ascii_case(bare));
    found.unwrap_or(&word)
}

impl<'a> IntoDeserializer<'_, Fault> for Value<'a> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}
