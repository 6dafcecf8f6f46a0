//! Reads a TOML file into its type with the `toml` crate, so that every error has a line and a key.
//!
//! [`normalize`] first makes strict TOML of the text as it was typed. [`deserializer`] hands the parsed
//! tree to serde, and [`messages`] puts the errors of both in a player's words.

mod deserializer;
mod messages;
mod normalize;
#[cfg(test)]
mod tests;

use std::ops::Range;

use serde::de::DeserializeOwned;
use toml::Spanned;
use toml::de::{DeArray, DeTable, DeValue};

use super::bounds::TOO_MANY_ITEMS;
use super::{Diagnostic, Diagnostics, FormatVersion, Storage, TextFile, read_romfs_text};
use deserializer::Source;
use messages::ValueError;
use normalize::NormalizedToml;

/// serde stops at a file's first error, so finding each further one costs another parse.
const MAX_RETRIES: usize = 24;

type Node<'a> = Spanned<DeValue<'a>>;

/// Reads and parses `romfs/FOLDER/NAME.toml`.
pub fn load_toml<T: DeserializeOwned>(
    storage: &dyn Storage,
    folder: &str,
    name: &str,
) -> Result<T, Diagnostic> {
    parse_toml(&read_romfs_text(storage, &format!("{folder}/{name}.toml"))?)
}

/// Parses a whole file into `T`, or names its wrong values. A `Spanned` in `T` holds offsets into
/// `file.text`, and the keys of a map are in lower case.
pub fn parse_toml<T: DeserializeOwned>(file: &TextFile) -> Result<T, Diagnostic> {
    let deserialize = |root: Node| T::deserialize(Source::Value(&root));
    let normalized = NormalizedToml::new(file)?;
    let root = parse_tree(file, &normalized)?;
    validate_version(file, &root)?;
    deserialize(root)
        .map_err(|first| collect_errors(file, &normalized, first, &|root| deserialize(root).err()))
}

/// The keys and tables at the top of a file, in lower case.
pub fn top_level_keys(file: &TextFile) -> Result<Vec<String>, Diagnostic> {
    let normalized = NormalizedToml::new(file)?;
    let root = parse_tree(file, &normalized)?;
    let keys = root
        .get_ref()
        .as_table()
        .into_iter()
        .flat_map(DeTable::keys);
    Ok(keys.map(|key| key.get_ref().to_string()).collect())
}

fn parse_tree<'a>(file: &TextFile, normalized: &'a NormalizedToml) -> Result<Node<'a>, Diagnostic> {
    let table = DeTable::parse(&normalized.text).map_err(|error| {
        let offset = normalized.original_offset(error.span().unwrap_or_default().start);
        messages::syntax_error(file, offset, error.message())
    })?;
    let root = Spanned::new(0..0, DeValue::Table(table.into_inner()));
    if normalized.is_unchanged() {
        return Ok(root);
    }
    Ok(with_original_spans(root, normalized))
}

fn with_original_spans<'a>(node: Node<'a>, normalized: &NormalizedToml) -> Node<'a> {
    let original = |span: Range<usize>| {
        normalized.original_offset(span.start)..normalized.original_offset(span.end)
    };
    let convert = |child| with_original_spans(child, normalized);
    let span = original(node.span());
    let value = match node.into_inner() {
        DeValue::Array(items) => DeValue::Array(items.into_iter().map(convert).collect()),
        DeValue::Table(table) => {
            let entries = table.into_iter().map(|(key, value)| {
                let key = Spanned::new(original(key.span()), key.into_inner());
                (key, convert(value))
            });
            DeValue::Table(entries.collect())
        }
        scalar => scalar,
    };
    Spanned::new(span, value)
}

/// Checked before all else, since a later version's other keys may be right for that version.
fn validate_version(file: &TextFile, root: &Node) -> Result<(), Diagnostic> {
    if let Some(version) = root.get_ref().get("version")
        && let Some(number) = version.get_ref().as_integer()
        && let Err(cause) = number.as_str().parse::<FormatVersion>()
    {
        return Err(file.diagnostic_at(version.span().start, cause));
    }
    Ok(())
}

/// Finds the errors after a file's first, by reading it again without the values that were wrong.
#[cold]
fn collect_errors(
    file: &TextFile,
    normalized: &NormalizedToml,
    mut error: ValueError,
    find_error: &dyn Fn(Node) -> Option<ValueError>,
) -> Diagnostic {
    let mut diagnostics = Diagnostics::new(file);
    let mut wrong = Vec::new();
    // The lists and tables that have lost a value. An error in one only follows from that loss.
    let mut incomplete = Vec::new();
    loop {
        let span = error.span();
        if !incomplete.contains(&span) {
            diagnostics.add_at(span.start, &error);
        }
        // Each later item of a list that is too long would give the same error.
        if wrong.len() == MAX_RETRIES || error.cause().starts_with(TOO_MANY_ITEMS) {
            break;
        }
        wrong.push(span);
        let next = parse_tree(file, normalized).ok().and_then(|mut root| {
            let parents = wrong.iter().map(|span| remove_value(&mut root, span));
            incomplete = parents.collect::<Option<_>>()?;
            find_error(root)
        });
        match next {
            Some(next) => error = next,
            None => break,
        }
    }
    diagnostics.into_diagnostic()
}

/// Removes the innermost value or key that has this span, and returns the span of its list or table.
fn remove_value(node: &mut Node, span: &Range<usize>) -> Option<Range<usize>> {
    let own_span = node.span();
    let within = |child| remove_value(child, span);
    let is_removed = match node.get_mut() {
        DeValue::Array(items) => {
            if let Some(parent) = items.iter_mut().find_map(within) {
                return Some(parent);
            }
            let count = items.len();
            let kept = std::mem::replace(items, DeArray::new()).into_iter();
            *items = kept.filter(|item| item.span() != *span).collect();
            items.len() < count
        }
        DeValue::Table(table) => {
            if let Some(parent) = table.iter_mut().map(|(_, value)| value).find_map(within) {
                return Some(parent);
            }
            let count = table.len();
            *table = (std::mem::take(table).into_iter())
                .filter(|(key, value)| key.span() != *span && value.span() != *span)
                .collect();
            table.len() < count
        }
        _ => false,
    };
    is_removed.then_some(own_span)
}
