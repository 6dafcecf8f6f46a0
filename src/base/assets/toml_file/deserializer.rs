//! Hands the tree that `toml` has parsed to serde, with the rules that depend on a value's type.
//!
//! | Where the type wants | The rule is |
//! |---|---|
//! | A keyword (an enum) | Any letter case, and blanks round it |
//! | A `bool` | `on` and `off` too |
//! | An array or a tuple | No extra items |
//! | A struct | A table, and never a list of its fields |
//! | Text | Composed accents and plain spaces, as the font has them |
//!
//! serde compiles a type's reader afresh for each deserializer, table and list that it can be given, and
//! `toml`'s own has several of each. This has one of each, and keeps what it can out of generic code.

use std::borrow::Cow;
use std::ops::Range;

use serde::de::value::{MapAccessDeserializer, StrDeserializer};
use serde::de::{
    DeserializeSeed, Deserializer, Error, Expected, MapAccess, SeqAccess, Unexpected, Visitor,
};
use toml::Spanned;
use toml::de::{DeString, DeValue};

use super::Node;
use super::messages::ValueError;
use crate::base::assets::{fold_case, is_blank};
use crate::base::unicode::composed;

type Outcome<T> = Result<T, ValueError>;
type Key<'de> = Spanned<DeString<'de>>;

/// A [`Spanned`] asks for a struct of this name, whose fields are its start, its end and its value.
const SPANNED_NAME: &str = "$__serde_spanned_private_Spanned";

/// What is to be deserialized.
#[derive(Clone, Copy)]
pub enum Source<'de> {
    Value(&'de Node<'de>),
    Key(&'de str),
    /// One end of a span.
    Offset(usize),
}

/// A [`Source`] in serde's terms.
enum Content<'de> {
    Signed(i64),
    Unsigned(u64),
    Float(f64),
    Bool(bool),
    Text(Cow<'de, str>),
    List(&'de [Node<'de>]),
    Table,
}

impl<'de> Source<'de> {
    fn value(self) -> Option<&'de DeValue<'de>> {
        match self {
            Self::Value(node) => Some(node.get_ref()),
            Self::Key(_) | Self::Offset(_) => None,
        }
    }

    #[inline(never)]
    fn content(self) -> Outcome<Content<'de>> {
        let value = match self {
            Self::Value(node) => node.get_ref(),
            Self::Key(key) => return Ok(Content::Text(key.into())),
            Self::Offset(offset) => return Ok(Content::Unsigned(offset as u64)),
        };
        let too_large = || ValueError::custom("this number is too large");
        Ok(match value {
            DeValue::Integer(number) => {
                let (digits, radix) = (number.as_str(), number.radix());
                (i64::from_str_radix(digits, radix).map(Content::Signed))
                    .or_else(|_| u64::from_str_radix(digits, radix).map(Content::Unsigned))
                    .map_err(|_| too_large())?
            }
            DeValue::Float(number) => {
                let digits = number.as_str();
                let is_as_written = |it: &f64| !it.is_infinite() || digits.contains("inf");
                let number = digits.parse().ok().filter(is_as_written);
                Content::Float(number.ok_or_else(too_large)?)
            }
            DeValue::Boolean(is_on) => Content::Bool(*is_on),
            DeValue::String(text) if text.is_ascii() => Content::Text(Cow::Borrowed(text)),
            DeValue::String(text) => {
                Content::Text(composed(text).replace(['\u{a0}', '\u{202f}'], " ").into())
            }
            DeValue::Array(items) => Content::List(items),
            DeValue::Table(_) => Content::Table,
            DeValue::Datetime(_) => return Err(Error::custom("this should not be a date")),
        })
    }

    /// The error for a value that is not of the kind wanted.
    #[cold]
    #[inline(never)]
    fn mismatch(self, wanted: &dyn Expected) -> ValueError {
        let content = match self.content() {
            Ok(content) => content,
            Err(error) => return error,
        };
        let found = match &content {
            Content::Signed(number) => Unexpected::Signed(*number),
            Content::Unsigned(number) => Unexpected::Unsigned(*number),
            Content::Float(number) => Unexpected::Float(*number),
            Content::Bool(is_on) => Unexpected::Bool(*is_on),
            Content::Text(text) => Unexpected::Str(text),
            Content::List(_) => Unexpected::Seq,
            Content::Table => Unexpected::Map,
        };
        Error::invalid_type(found, wanted)
    }

    #[inline(never)]
    fn switch(self) -> Outcome<bool> {
        match self.content()? {
            Content::Bool(is_on) => Ok(is_on),
            Content::Text(word) if matches!(&*fold_case(&word), "on" | "true") => Ok(true),
            Content::Text(word) if matches!(&*fold_case(&word), "off" | "false") => Ok(false),
            _ => Err(self.mismatch(&"true or false")),
        }
    }

    #[inline(never)]
    fn keyword(self, words: &'static [&'static str]) -> Outcome<&'static str> {
        let Content::Text(typed) = self.content()? else {
            return Err(self.mismatch(&"a keyword"));
        };
        let trimmed = typed.trim_matches(is_blank);
        let word = words.iter().find(|word| word.eq_ignore_ascii_case(trimmed));
        word.copied()
            .ok_or_else(|| Error::unknown_variant(&typed, words))
    }

    #[inline(never)]
    fn tuple(self, length: usize) -> Outcome<Items<'de>> {
        let wanted = || format!("a list of {length}");
        match self.value() {
            Some(DeValue::Array(items)) if items.len() == length => Ok(Items(items.iter())),
            Some(DeValue::Array(items)) => Err(Error::invalid_length(items.len(), &&*wanted())),
            _ => Err(self.mismatch(&&*wanted())),
        }
    }

    /// The entries of a struct of this name, or of a map.
    #[inline(never)]
    fn entries(self, name: &str, fields: &'static [&'static str]) -> Outcome<Entries<'de>> {
        match self {
            Self::Value(node) if name == SPANNED_NAME => Ok(Entries::Spanned(node, fields)),
            Self::Value(node) if let DeValue::Table(table) = node.get_ref() => {
                Ok(Entries::Table(table.iter(), None))
            }
            _ => Err(self.mismatch(&"a table")),
        }
    }
}

impl<'de> Deserializer<'de> for Source<'de> {
    type Error = ValueError;

    #[inline(never)]
    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Outcome<V::Value> {
        match self.content()? {
            Content::Signed(number) => visitor.visit_i64(number),
            Content::Unsigned(number) => visitor.visit_u64(number),
            Content::Float(number) => visitor.visit_f64(number),
            Content::Text(Cow::Borrowed(text)) => visitor.visit_borrowed_str(text),
            Content::Text(Cow::Owned(text)) => visitor.visit_string(text),
            Content::List(items) => visitor.visit_seq(Items(items.iter())),
            Content::Bool(_) | Content::Table => Err(self.mismatch(&visitor)),
        }
    }

    fn deserialize_identifier<V: Visitor<'de>>(self, visitor: V) -> Outcome<V::Value> {
        match self {
            Self::Key(key) => visitor.visit_borrowed_str(key),
            _ => Err(self.mismatch(&visitor)),
        }
    }

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Outcome<V::Value> {
        visitor.visit_bool(self.switch()?)
    }

    /// One of the words, alone or as the one key of a table.
    #[inline(never)]
    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &str,
        words: &'static [&'static str],
        visitor: V,
    ) -> Outcome<V::Value> {
        match self.value() {
            Some(DeValue::Table(table)) if table.len() == 1 => {
                let entry = Entries::Table(table.iter(), None);
                visitor.visit_enum(MapAccessDeserializer::new(entry))
            }
            Some(DeValue::Table(_)) => Err(Error::custom("this table should have exactly one key")),
            _ => {
                let word = self.keyword(words)?;
                let value = visitor.visit_enum(StrDeserializer::<ValueError>::new(word));
                value.map_err(|_| {
                    Error::custom(format_args!("write `{{ {word} = ... }}`, with its value"))
                })
            }
        }
    }

    #[inline(never)]
    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Outcome<V::Value> {
        match self.value() {
            Some(DeValue::Array(items)) => visitor.visit_seq(Items(items.iter())),
            _ => Err(self.mismatch(&visitor)),
        }
    }

    #[inline(never)]
    fn deserialize_tuple<V: Visitor<'de>>(self, length: usize, visitor: V) -> Outcome<V::Value> {
        visitor.visit_seq(self.tuple(length)?)
    }

    fn deserialize_tuple_struct<V: Visitor<'de>>(
        self,
        _: &str,
        length: usize,
        visitor: V,
    ) -> Outcome<V::Value> {
        self.deserialize_tuple(length, visitor)
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Outcome<V::Value> {
        self.deserialize_struct("", &[], visitor)
    }

    #[inline(never)]
    fn deserialize_struct<V: Visitor<'de>>(
        self,
        name: &'static str,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Outcome<V::Value> {
        visitor.visit_map(self.entries(name, fields)?)
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Outcome<V::Value> {
        visitor.visit_some(self)
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, _: &str, visitor: V) -> Outcome<V::Value> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Outcome<V::Value> {
        visitor.visit_unit()
    }

    serde::forward_to_deserialize_any! {
        u8 u16 u32 u64 i8 i16 i32 i64 f32 f64 char str string bytes byte_buf unit unit_struct
    }
}

/// What is left of a list.
struct Items<'de>(std::slice::Iter<'de, Node<'de>>);

impl<'de> SeqAccess<'de> for Items<'de> {
    type Error = ValueError;

    fn next_element_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Outcome<Option<S::Value>> {
        let Some(item) = self.0.next() else {
            return Ok(None);
        };
        let value = seed.deserialize(Source::Value(item));
        value.map(Some).map_err(|error| error.at(item.span()))
    }

    fn size_hint(&self) -> Option<usize> {
        Some(self.0.len())
    }
}

/// What is left of a struct or a map.
enum Entries<'de> {
    /// With the entry whose key was read last.
    Table(
        toml::map::Iter<'de, Key<'de>, Node<'de>>,
        Option<(&'de Key<'de>, &'de Node<'de>)>,
    ),
    /// A value as a [`Spanned`], with the fields whose values are yet to be read.
    Spanned(&'de Node<'de>, &'static [&'static str]),
}

impl<'de> Entries<'de> {
    #[inline(never)]
    fn take_key(&mut self) -> Option<&'de str> {
        match self {
            Self::Table(rest, entry) => {
                *entry = rest.next();
                entry.map(|(key, _)| &**key.get_ref())
            }
            Self::Spanned(_, fields) => fields.first().copied(),
        }
    }

    #[inline(never)]
    fn take_value(&mut self) -> Source<'de> {
        match self {
            Self::Table(_, entry) => Source::Value(entry.expect("serde reads the key first").1),
            Self::Spanned(node, fields) => {
                let Range { start, end } = node.span();
                *fields = &fields[1..];
                match fields.len() {
                    2 => Source::Offset(start),
                    1 => Source::Offset(end),
                    _ => Source::Value(node),
                }
            }
        }
    }

    #[cold]
    #[inline(never)]
    fn blame_key(&self, error: ValueError) -> ValueError {
        match self {
            Self::Table(_, Some((key, _))) => error.at(key.span()),
            _ => error,
        }
    }

    #[cold]
    #[inline(never)]
    fn blame_value(&self, error: ValueError) -> ValueError {
        match self {
            Self::Table(_, Some((key, value))) => error.at(value.span()).under(key.get_ref()),
            _ => error,
        }
    }
}

impl<'de> MapAccess<'de> for Entries<'de> {
    type Error = ValueError;

    fn next_key_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Outcome<Option<S::Value>> {
        let Some(key) = self.take_key() else {
            return Ok(None);
        };
        let key = seed.deserialize(Source::Key(key));
        key.map(Some).map_err(|error| self.blame_key(error))
    }

    #[inline(never)]
    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Outcome<S::Value> {
        let value = seed.deserialize(self.take_value());
        value.map_err(|error| self.blame_value(error))
    }
}
