//! Hands serde the parts of a list, a table or a keyword.

use std::slice;

use serde::de::value::StrDeserializer;
use serde::de::{self, DeserializeSeed, Visitor};
use toml::Spanned;
use toml::de::DeString;

use super::{Fault, Node, Value, keyword};

/// The values of a list.
pub(super) struct Items<'a> {
    pub rest: slice::Iter<'a, Node<'a>>,
    pub last: Value<'a>,
}

impl<'de> de::SeqAccess<'de> for Items<'_> {
    type Error = Fault;

    fn next_element_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, Fault> {
        let reading = self.last.reading;
        let Some(node) = self.rest.find(|node| !reading.is_skipped(node)) else {
            return Ok(None);
        };
        self.last.node = node;
        self.last.read(seed).map(Some)
    }

    fn size_hint(&self) -> Option<usize> {
        Some(self.rest.len())
    }
}

/// The keys and values of a table.
pub(super) struct Entries<'a> {
    pub entries: toml::map::Iter<'a, Spanned<DeString<'a>>, Node<'a>>,
    /// The key that was read last, and its value.
    pub key: &'a str,
    pub value: Value<'a>,
    /// Whether its keys are the file's own words, and not the names of fields.
    pub keeps_case: bool,
}

impl<'de> de::MapAccess<'de> for Entries<'_> {
    type Error = Fault;

    fn next_key_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, Fault> {
        let reading = self.value.reading;
        let Some((key, node)) = self.entries.find(|(_, node)| !reading.is_skipped(node)) else {
            return Ok(None);
        };
        self.value.node = node;
        let word = match self.keeps_case {
            true => reading.normalized.original_key(key),
            false => key.get_ref(),
        };
        self.key = word;
        let read = seed.deserialize(Key(word)).map(Some);
        read.map_err(|fault| fault.at(key.span().start).blame(self.value))
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, Fault> {
        self.value.read(seed).map_err(|fault| fault.under(self.key))
    }
}

struct Key<'a>(&'a str);

impl<'de> de::Deserializer<'de> for Key<'_> {
    type Error = Fault;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        visitor.visit_str(self.0)
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &str,
        variants: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Fault> {
        visitor.visit_enum(StrDeserializer::new(keyword(self.0, variants)))
    }

    serde::forward_to_deserialize_any! {
        bool u8 u16 u32 u64 i8 i16 i32 i64 f32 f64 char str string bytes byte_buf option unit
        unit_struct newtype_struct seq tuple tuple_struct map struct identifier ignored_any
    }
}

/// A keyword, alone or as the one key of a table.
pub(super) struct Choice<'a> {
    pub word: &'a str,
    pub contents: Option<Value<'a>>,
}

impl<'a> Choice<'a> {
    fn contents<T>(self, read: impl FnOnce(Value<'a>) -> Result<T, Fault>) -> Result<T, Fault> {
        let word = self.word;
        let lack = || de::Error::custom(format_args!("write `{{ {word} = ... }}`, with its value"));
        let value = self.contents.ok_or_else(lack)?;
        read(value).map_err(|fault| fault.blame(value).under(word))
    }
}

impl<'de> de::EnumAccess<'de> for Choice<'_> {
    type Error = Fault;
    type Variant = Self;

    fn variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<(S::Value, Self), Fault> {
        Ok((seed.deserialize(Key(self.word))?, self))
    }
}

impl<'de> de::VariantAccess<'de> for Choice<'_> {
    type Error = Fault;

    fn unit_variant(self) -> Result<(), Fault> {
        let word = self.word;
        let excess = || de::Error::custom(format_args!("write `\"{word}\"`, with no value"));
        self.contents.map_or(Ok(()), |_| Err(excess()))
    }

    fn newtype_variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<S::Value, Fault> {
        self.contents(|value| seed.deserialize(value))
    }

    fn tuple_variant<V: Visitor<'de>>(self, length: usize, visitor: V) -> Result<V::Value, Fault> {
        self.contents(|value| de::Deserializer::deserialize_tuple(value, length, visitor))
    }

    fn struct_variant<V: Visitor<'de>>(self, _: &[&str], visitor: V) -> Result<V::Value, Fault> {
        self.contents(|value| value.table(false, visitor))
    }
}
