//! Parses a TOML file into its type, so that every mistake has a line.

use serde::de::DeserializeOwned;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::normalize::NormalizedToml;
use super::values::Reading;
use super::{Diagnostic, Diagnostics, FormatVersion, Storage, TextFile, read_romfs_text};

/// Each wrong value that is found costs another pass over the file.
const MAX_PASSES: usize = 64;

/// Reads and parses `romfs/FOLDER/NAME.toml`.
pub fn load_toml<T: DeserializeOwned>(
    storage: &dyn Storage,
    folder: &str,
    name: &str,
) -> Result<T, Diagnostic> {
    parse_toml(&read_romfs_text(storage, &format!("{folder}/{name}.toml"))?)
}

/// Parses a whole file into `T`, or names all its wrong values.
pub fn parse_toml<T: DeserializeOwned>(file: &TextFile) -> Result<T, Diagnostic> {
    let mut parsed = None;
    read(file, &mut |reading, root| {
        parsed = reading.pass(root);
        parsed.is_some()
    })?;
    parsed.ok_or_else(|| Diagnostic::in_file(&file.name, "can't be read"))
}

/// The keys and tables at the top of a file, in small letters.
pub fn top_level_keys(file: &TextFile) -> Result<Vec<String>, Diagnostic> {
    let normalized = NormalizedToml::new(file)?;
    let table = table(file, &normalized)?.into_inner();
    Ok(table.keys().map(|key| key.get_ref().to_string()).collect())
}

fn table<'a>(
    file: &TextFile,
    normalized: &'a NormalizedToml,
) -> Result<Spanned<DeTable<'a>>, Diagnostic> {
    DeTable::parse(&normalized.text).map_err(|error| {
        let place = error.span().map_or(0, |span| span.start);
        file.syntax_diagnostic(
            normalized.original_offset(place),
            reword_syntax_error(error.message()),
        )
    })
}

impl TextFile {
    /// A mistake in broken TOML, with the key that its line starts with if there is one.
    pub(super) fn syntax_diagnostic(
        &self,
        byte: usize,
        cause: impl std::fmt::Display,
    ) -> Diagnostic {
        let line = self.text.lines().nth(self.line_at(byte) - 1).unwrap_or("");
        let is_key = |key: &&str| {
            let is_plain = |letter: char| letter.is_ascii_alphanumeric() || "_.-".contains(letter);
            !key.is_empty() && key.chars().all(is_plain)
        };
        match line
            .split_once('=')
            .map(|(key, _)| key.trim())
            .filter(is_key)
        {
            Some(key) => self.diagnostic_at(byte, format_args!("{cause} (in `{key}`)")),
            None => self.diagnostic_at(byte, cause),
        }
    }
}

/// The parser's complaint, in plainer words for the commonest slips.
fn reword_syntax_error(complaint: &str) -> &str {
    match complaint.split(',').next().unwrap_or("") {
        "invalid mantissa" => "a number needs a digit before its point, as in 0.3",
        "string values must be quoted" => "this is neither a plain number nor text in quotes",
        "duplicate key" => {
            "duplicate key: it is given twice, or a list's heading lacks its two brackets"
        }
        _ => complaint,
    }
}

/// Makes passes over a file until one succeeds, each without the value that stopped the last.
fn read(
    file: &TextFile,
    pass: &mut dyn FnMut(&mut Reading, &Spanned<DeValue>) -> bool,
) -> Result<(), Diagnostic> {
    let normalized = NormalizedToml::new(file)?;
    let table = table(file, &normalized)?;
    // What else is wrong with a later version's file is no news.
    if let Some(version) = table.get_ref().get("version")
        && let Some(number) = version.get_ref().as_integer()
        && let Err(cause) = number.as_str().parse::<FormatVersion>()
    {
        return Err(file.diagnostic_at(normalized.original_offset(version.span().start), cause));
    }
    let root = Spanned::new(0..0, DeValue::Table(table.into_inner()));
    let mut reading = Reading::new(&normalized, Diagnostics::new(file));
    for _ in 0..MAX_PASSES {
        if pass(&mut reading, &root) || reading.is_spent(&root) {
            break;
        }
    }
    reading.diagnostics.finish()
}
