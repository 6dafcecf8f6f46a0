//! The names of custom scenes, which are the paths of the player's files: `maps/lagoon`.

use std::fmt;
use std::path::{Path, PathBuf};

use arrayvec::ArrayString;

use crate::base::assets::{AssetId, Diagnostic};

/// The longest file name, without its extension.
const MAX_NAME_LETTERS: usize = 40;
/// A scene is `Copy`, so its name has a fixed size.
const NAME_BYTES: usize = MAX_NAME_LETTERS * char::MAX.len_utf8();

/// The kinds of scene that a player can make.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CustomKind {
    Mission,
    /// A map for four against four.
    Battle,
    /// A deck file for the Salvager.
    Heist,
}

impl CustomKind {
    pub const ALL: [Self; 3] = [Self::Mission, Self::Battle, Self::Heist];

    /// The folder of its files, in `romfs/` and in the data folder.
    pub fn folder(self) -> &'static str {
        match self {
            Self::Mission => "missions",
            Self::Battle => "maps",
            Self::Heist => "decks",
        }
    }
}

/// A playable file in the player's data folder.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CustomScene {
    pub kind: CustomKind,
    name: ArrayString<NAME_BYTES>,
}

impl CustomScene {
    /// Ignores letter case. Returns `None` for a name that is too long or is a path.
    pub fn new(kind: CustomKind, name: &str) -> Option<Self> {
        let name = ArrayString::from(&name.parse::<AssetId>().ok()?).ok()?;
        (name.chars().count() <= MAX_NAME_LETTERS).then_some(Self { kind, name })
    }

    /// The scene for a file, unless its name can't be used. `siblings` is every file in its folder.
    pub fn of_file(
        kind: CustomKind,
        path: &Path,
        siblings: &[PathBuf],
    ) -> Result<Self, Diagnostic> {
        Self::new(kind, &AssetId::from_path(path, siblings)?).ok_or_else(|| {
            let cause = format!("give it a name of at most {MAX_NAME_LETTERS} letters");
            Diagnostic::in_file(path.display(), cause)
        })
    }

    /// Parses a path relative to the data folder, with or without `.toml`.
    pub fn from_path(path: &str) -> Option<Self> {
        let path = path.to_lowercase();
        let (folder, name) = path.split_once(['/', '\\'])?;
        let kind = CustomKind::ALL
            .into_iter()
            .find(|it| it.folder() == folder)?;
        Self::new(kind, name.strip_suffix(".toml").unwrap_or(name))
    }

    /// In lower case, and without the extension.
    pub fn name(&self) -> &str {
        &self.name
    }
}

impl fmt::Display for CustomScene {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}/{}", self.kind.folder(), self.name)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_scene_of_the_players_is_named_as_its_file_is_and_never_leads_elsewhere() {
        let name = |path| CustomScene::from_path(path).map(|custom| custom.to_string());
        for path in ["maps/my bay", "Maps\\My Bay.TOML"] {
            assert_eq!(name(path).as_deref(), Some("maps/my bay"));
        }
        let longest = format!("maps/{}", "é".repeat(MAX_NAME_LETTERS));
        let decomposed = longest.replace('é', "E\u{301}");
        assert_eq!(name(&decomposed).as_ref(), Some(&longest));
        let long = format!("maps/{}", "x".repeat(MAX_NAME_LETTERS + 1));
        for path in ["maps/../x", "maps/a/b", "maps/", "boats/x", "x", &long] {
            assert_eq!(name(path), None, "{path}");
        }
    }
}
