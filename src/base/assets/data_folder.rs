//! Finds files in the player's data folder, in any letter case, and lays them over the game's own.

use std::io;
use std::path::{Path, PathBuf};

use super::id::{fold_case, is_plain_name};
use super::{Diagnostic, Storage, is_missing};

/// The folders of `romfs/` that a player may add to.
pub const CUSTOM_FOLDERS: [&str; 6] = ["missions", "maps", "decks", "models", "rooms", "props"];
/// One more, whose files are not TOML.
pub const PORTRAIT_FOLDER: &str = "portraits";
pub const PORTRAIT_EXTENSION: &str = "portrait";
/// The parts that every portrait is made of, which a player can't replace. No speaker has this name.
pub const PORTRAIT_PARTS: &str = "portraits/_parts.portrait";

/// The path of a name such as `palettes/night.hex` within a folder, in the letter case that it has
/// on the disk. Of several spellings the exact one wins, and then the first. A missing part is
/// spelt as asked.
pub fn resolve_path(storage: &dyn Storage, folder: &Path, name: &str) -> PathBuf {
    name.split('/').fold(folder.into(), |path, wanted| {
        let found = storage.actual_name(&path, wanted);
        path.join(found.as_deref().unwrap_or(wanted))
    })
}

/// The sorted contents of one folder of the data folder, or nothing if it is missing. Hidden files,
/// such as those that macOS leaves on a card, are left out.
pub fn list_folder(
    storage: &dyn Storage,
    data: &Path,
    folder: &str,
) -> Result<Vec<PathBuf>, Diagnostic> {
    let folder = resolve_path(storage, data, folder);
    let mut names = match storage.list(&folder) {
        Err(error) if is_missing(&error) => Vec::new(),
        names => names.map_err(|error| Diagnostic::in_file(folder.display(), error))?,
    };
    names.retain(|name| !name.starts_with('.'));
    names.sort_by_cached_key(|name| (fold_case(name), name.clone()));
    Ok(names.iter().map(|name| folder.join(name)).collect())
}

/// A read-only view of `romfs/` in which the player's files replace the game's or add to them.
pub struct OverlayStorage<'a> {
    base: &'a dyn Storage,
    data_folder: &'a Path,
}

impl<'a> OverlayStorage<'a> {
    pub fn new(under: &'a dyn Storage, data: &'a Path) -> Self {
        Self {
            base: under,
            data_folder: data,
        }
    }

    /// The player's file of this name, if they have one.
    fn custom_file(&self, name: &str) -> Option<(PathBuf, io::Result<Vec<u8>>)> {
        let (folder, file) = name.split_once('/')?;
        let is_portrait = folder == PORTRAIT_FOLDER && name != PORTRAIT_PARTS;
        if !(CUSTOM_FOLDERS.contains(&folder) || is_portrait) || !is_plain_name(file) {
            return None;
        }
        let path = resolve_path(self.base, self.data_folder, name);
        let bytes = self.base.read(&path);
        (!bytes.as_ref().is_err_and(is_missing)).then_some((path, bytes))
    }
}

impl Storage for OverlayStorage<'_> {
    fn read_romfs(&self, name: &str) -> io::Result<Vec<u8>> {
        (self.custom_file(name)).map_or_else(|| self.base.read_romfs(name), |(_, bytes)| bytes)
    }

    fn romfs_display_name(&self, name: &str) -> String {
        match self.custom_file(name) {
            Some((path, _)) => path.display().to_string(),
            None => self.base.romfs_display_name(name),
        }
    }

    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        self.base.read(path)
    }

    fn read_at_most(&self, path: &Path, max_bytes: usize) -> io::Result<Vec<u8>> {
        self.base.read_at_most(path, max_bytes)
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<String>> {
        self.base.list(folder)
    }

    fn actual_name(&self, folder: &Path, name: &str) -> Option<String> {
        self.base.actual_name(folder, name)
    }
}
