//! The names by which files refer to other things.

use std::fmt;
use std::ops::Deref;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use serde::Deserialize;

use super::{Diagnostic, is_blank};
use crate::base::unicode::{composed, straightened};

/// Longer than any name that a menu or a notice has room for.
const MAX_CHARS: usize = 64;

/// A name of a file, a force or an object: in small letters, with no spaces round it, and never a path.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(try_from = "String")]
pub struct AssetId(String);

/// A name in the form in which names are compared: trimmed, composed and in lower case.
pub fn fold_case(name: &str) -> String {
    composed(name.trim_matches(is_blank)).to_lowercase()
}

/// Whether a name can only mean one entry of a folder, and not a hidden one, on every system.
pub fn is_plain_name(name: &str) -> bool {
    let is_special = |byte: u8| matches!(byte, b'/' | b'\\' | b':' | ..b' ');
    !name.is_empty() && !name.starts_with('.') && !name.bytes().any(is_special)
}

impl AssetId {
    /// The id of a TOML file of the player's. Fails if no id would lead to this file. `beside`
    /// lists the file's folder.
    pub fn from_path(path: &Path, beside: &[PathBuf]) -> Result<Self, Diagnostic> {
        let refuse = |cause: &str| Diagnostic::in_file(path.display(), cause);
        let name = (path.file_name().unwrap_or_default().to_str())
            .ok_or_else(|| refuse("rename it: its name is not valid Unicode"))?;
        let (stem, _) = (name.rsplit_once('.'))
            .filter(|(_, ending)| ending.eq_ignore_ascii_case("toml"))
            .ok_or_else(|| refuse("its name should end in `.toml`"))?;
        let id: Self = (stem.parse()).map_err(|cause| refuse(&format!("rename it: {cause}")))?;
        let wanted = format!("{id}.toml");
        if fold_case(name) != wanted {
            return Err(refuse("take the space before `.toml` out of its name"));
        }
        let mut names = beside.iter().filter_map(|it| it.file_name()?.to_str());
        let spellings = names.clone().filter(|it| fold_case(it) == wanted);
        let read = spellings.min_by_key(|&it| (it != wanted, it));
        // Where case is ignored, a path that is typed in other capitals still leads to the one file.
        if read != Some(name) && names.any(|it| it == name) {
            return Err(refuse("another file has the same name, in other capitals"));
        }
        Ok(id)
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl FromStr for AssetId {
    type Err = String;

    fn from_str(written: &str) -> Result<Self, String> {
        let name = fold_case(written);
        if name.is_empty() || name.chars().count() > MAX_CHARS {
            Err(format!("a name has from 1 to {MAX_CHARS} characters"))
        } else if !is_plain_name(&name) {
            Err(format!(
                "`{written}` is not a plain name: it may not start with . or hold / \\ or :"
            ))
        } else {
            Ok(Self(name))
        }
    }
}

impl TryFrom<String> for AssetId {
    type Error = String;

    fn try_from(written: String) -> Result<Self, String> {
        straightened(&written).parse()
    }
}

impl From<AssetId> for String {
    fn from(id: AssetId) -> Self {
        id.0
    }
}

impl Deref for AssetId {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for AssetId {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(out)
    }
}

impl PartialEq<str> for AssetId {
    fn eq(&self, other: &str) -> bool {
        self.0 == other
    }
}

impl PartialEq<&str> for AssetId {
    fn eq(&self, other: &&str) -> bool {
        self.0 == *other
    }
}

impl PartialEq<String> for AssetId {
    fn eq(&self, other: &String) -> bool {
        self.0 == *other
    }
}
