//! Puts the errors of `toml` and serde in a player's words.

use toml::de::Error;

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

/// The cause of an error in a key or a value, with the keys that lead to it.
pub fn value_error(error: &Error) -> String {
    let message = error.message();
    let cause = if message.ends_with("number overflowed") {
        "this number is too large".into()
    } else if message.contains("toml_private_datetime") {
        // `toml` hands a date over as a table with this one key.
        "this should not be a date".into()
    } else {
        reword_mismatch(message).unwrap_or_else(|| message.into())
    };
    // `toml` gives the keys only as a last line of its `Display`: "in `a.b`".
    match error.to_string().strip_prefix(message).map(str::trim) {
        None | Some("") => cause,
        Some(keys) => format!("{cause} ({keys})"),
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
