//! Where bytes come from, and the only ways in which the game asks for them.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::time::Duration;

use toml::Spanned;

use super::disk::{self, translate_console_error};
use super::id::{fold_case, is_plain_name};
use super::{AssetId, Diagnostic, TextFile};

/// A folder with more entries than this is refused, since the console lists them slowly.
pub const MAX_FOLDER_ENTRIES: usize = 1024;

/// Where a shell gets bytes from. Both shells have `std::fs`, so they need only supply `romfs`.
pub trait Storage {
    /// A file of `romfs/`, such as `maps/reef.toml`. Ask through [`read_romfs_text`], which vets the name.
    fn read_romfs(&self, name: &str) -> io::Result<Vec<u8>>;

    /// What a mistake calls that file.
    fn romfs_display_name(&self, name: &str) -> String {
        format!("romfs/{name}")
    }

    /// A file of the player's, of at most [`TextFile::MAX_BYTES`].
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        self.read_at_most(path, TextFile::MAX_BYTES)
    }

    /// A file of the player's, unless it is larger than this.
    fn read_at_most(&self, path: &Path, max_bytes: usize) -> io::Result<Vec<u8>> {
        disk::read(path, max_bytes).map_err(translate_console_error)
    }

    /// The names in a folder of the player's, in no order, unless there are over [`MAX_FOLDER_ENTRIES`].
    fn list(&self, folder: &Path) -> io::Result<Vec<String>> {
        let names = disk::list_names(folder)
            .and_then(|names| {
                names
                    .take(MAX_FOLDER_ENTRIES + 1)
                    .collect::<io::Result<Vec<_>>>()
            })
            .map_err(translate_console_error)?;
        if names.len() > MAX_FOLDER_ENTRIES {
            let cause = format!("holds more than {MAX_FOLDER_ENTRIES} files");
            return Err(io::Error::other(cause));
        }
        Ok(names.into_iter().flatten().collect())
    }

    /// How a name is spelt in a folder of any size, if it is there only in another letter case. Of
    /// several spellings this is the first. The console's card ignores the case of ASCII itself, but
    /// not how an accent is written.
    fn actual_name(&self, folder: &Path, name: &str) -> Option<String> {
        let is_up_to_the_card = cfg!(target_os = "horizon") && name.is_ascii();
        if is_up_to_the_card || folder.join(name).symlink_metadata().is_ok() {
            return None;
        }
        let folded = fold_case(name);
        let names = disk::list_names(folder)
            .ok()?
            .map_while(Result::ok)
            .flatten();
        names.filter(|other| fold_case(other) == folded).min()
    }

    /// Writes over a file of the player's, making its folder if need be, and waits until it is on the
    /// card. A read-only file is refused.
    fn write(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        disk::write(path, bytes).map_err(translate_console_error)
    }

    /// Fails if a file is there and may not be written.
    fn check_writable(&self, path: &Path) -> io::Result<()> {
        disk::check_writable(path)
    }

    /// Renames a file. **On the console this fails if the new name is taken.**
    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        fs::rename(from, to).map_err(translate_console_error)
    }

    /// Deletes a file.
    fn remove(&self, path: &Path) -> io::Result<()> {
        fs::remove_file(path).map_err(translate_console_error)
    }

    /// The file that a link leads to. A card has no links.
    fn follow_link(&self, path: &Path) -> io::Result<PathBuf> {
        Ok(path.into())
    }

    /// Gives a file the permissions of another, if that exists. A card has none.
    fn copy_permissions(&self, _from: &Path, _to: &Path) -> io::Result<()> {
        Ok(())
    }

    /// Locks a file against other processes, or fails with `WouldBlock` if one keeps it for longer
    /// than `wait`. A console runs one game at a time.
    fn lock(&self, _path: &Path, _wait: Duration) -> io::Result<FileLock> {
        Ok(None)
    }
}

/// A lock that lasts until it is dropped, or `None` where there are no locks.
pub type FileLock = Option<File>;

/// On the console a name in `romfs/` is a path, so it must not lead out of there.
fn read_romfs_bytes(storage: &dyn Storage, name: &str) -> io::Result<Vec<u8>> {
    match name.split('/').all(is_plain_name) {
        true => storage.read_romfs(name),
        false => Err(io::Error::new(
            ErrorKind::NotFound,
            "is not a name within the game's folders",
        )),
    }
}

/// Reads a text file of `romfs/`.
pub fn read_romfs_text(storage: &dyn Storage, name: &str) -> Result<TextFile, Diagnostic> {
    TextFile::new(
        storage.romfs_display_name(name),
        read_romfs_bytes(storage, name),
    )
}

/// Reads the map, model or the like that another file names, or says on that file's line that there
/// is none.
pub fn read_referenced(
    storage: &dyn Storage,
    what: &str,
    id: &Spanned<AssetId>,
    by: &TextFile,
) -> Result<TextFile, Diagnostic> {
    let name = format!("{what}s/{id}.toml");
    match read_romfs_bytes(storage, &name) {
        Err(error) if is_missing(&error) => {
            Err(by.diagnostic_at(id.span().start, format!("there is no {what} `{id}`")))
        }
        bytes => TextFile::new(storage.romfs_display_name(&name), bytes),
    }
}

/// Reads a text file of the player's.
pub fn read_text(storage: &dyn Storage, path: &Path) -> Result<TextFile, Diagnostic> {
    TextFile::new(path.display().to_string(), storage.read(path))
}

/// Reads a recording of the player's, which may be as long as [`TextFile::MAX_LONG_BYTES`].
pub fn read_long_text(storage: &dyn Storage, path: &Path) -> Result<TextFile, Diagnostic> {
    let bytes = storage.read_at_most(path, TextFile::MAX_LONG_BYTES);
    TextFile::new(path.display().to_string(), bytes)
}

/// Reads a text file of the player's that need not exist.
pub fn read_optional_text(
    storage: &dyn Storage,
    path: &Path,
) -> Result<Option<TextFile>, Diagnostic> {
    match storage.read(path) {
        Err(error) if is_missing(&error) => Ok(None),
        bytes => TextFile::new(path.display().to_string(), bytes).map(Some),
    }
}

/// Whether an error says only that nothing is there.
pub fn is_missing(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory)
}

/// The checkout's own files.
#[cfg(test)]
pub struct RepoStorage;

#[cfg(test)]
impl Storage for RepoStorage {
    fn read_romfs(&self, name: &str) -> io::Result<Vec<u8>> {
        let romfs = Path::new(env!("CARGO_MANIFEST_DIR")).join("romfs");
        fs::read(romfs.join(name))
    }
}
