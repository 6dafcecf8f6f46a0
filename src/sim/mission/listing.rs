//! Which files of the data folder are the player's scenes. The menus and `check` both go by this.

use std::path::{Path, PathBuf};

use super::custom::MAX_NAME_LETTERS;
use super::{CustomKind, CustomScene};
use crate::base::assets::{AssetId, Diagnostic, Storage, list_folder};

/// Of each genre. Each is read again whenever the title loads, in a tick of its own.
const MAX_SCENES: usize = 60;

/// The scenes of one genre in a data folder, in the order of their names.
#[derive(Default)]
pub struct CustomSceneList {
    /// Those that can be chosen.
    pub scenes: Vec<CustomScene>,
    /// What is wrong with the names of others.
    pub misnamed: Vec<Diagnostic>,
    /// Why the list stops short, if it does.
    pub truncated: Option<Diagnostic>,
}

impl CustomScene {
    /// The scene that a file is known as, unless its name won't do. `siblings` is what its folder holds.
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
}

impl CustomSceneList {
    /// Goes through a genre's folder.
    pub fn read(storage: &dyn Storage, data: &Path, kind: CustomKind) -> Self {
        let mut listing = Self::default();
        let paths = list_folder(storage, data, kind.folder()).unwrap_or_else(|diagnostic| {
            listing.truncated = Some(diagnostic);
            Vec::new()
        });
        for path in &paths {
            if !(path.extension()).is_some_and(|ending| ending.eq_ignore_ascii_case("toml")) {
                continue;
            }
            if listing.scenes.len() == MAX_SCENES {
                let cause =
                    format!("it and those after it are left out: a list holds {MAX_SCENES}");
                listing.truncated = Some(Diagnostic::in_file(path.display(), cause));
                break;
            }
            match CustomScene::of_file(kind, path, &paths) {
                Ok(custom) => listing.scenes.push(custom),
                Err(diagnostic) => listing.misnamed.push(diagnostic),
            }
        }
        listing
    }
}
