//! Lists the custom scenes in the data folder. The menus and `check` both use this.

use std::path::Path;

use super::{CustomKind, CustomScene};
use crate::base::assets::{Diagnostic, Storage, list_folder};

/// The limit for each kind. Every scene is read again whenever the title loads, one in each tick.
const MAX_SCENES: usize = 60;

/// The custom scenes of one kind, in the order of their names.
#[derive(Default)]
pub struct CustomSceneList {
    pub scenes: Vec<CustomScene>,
    /// A diagnostic for each file whose name can't be used.
    pub misnamed: Vec<Diagnostic>,
    /// Why the list is incomplete, if it is.
    pub truncated: Option<Diagnostic>,
}

impl CustomSceneList {
    /// Lists the folder for one kind of scene.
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
