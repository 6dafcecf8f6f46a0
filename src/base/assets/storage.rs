//! The trait through which a front end lends the game its files, and the functions that read them.

use std::any::Any;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::time::Duration;

use toml::Spanned;

use super::id::is_plain_name;
use super::{AssetId, Diagnostic, TextFile};

/// A folder with more entries than this is refused, since the console lists them slowly.
pub const MAX_FOLDER_ENTRIES: usize = 1024;

/// The game's files and the player's. By default the player has none, and none can be written. A
/// front end that has a file system implements `app::platform::DiskStorage` instead.
pub trait Storage {
    /// A file of `romfs/`, such as `maps/reef.toml`. Call [`read_romfs_text`], which validates the name.
    fn read_romfs(&self, name: &str) -> io::Result<Vec<u8>>;

    /// The name that diagnostics give that file.
    fn romfs_display_name(&self, name: &str) -> String {
        format!("romfs/{name}")
    }

    /// Where a map's landmarks and growth are read from, if not from here as other models are.
    fn scenery(&self) -> Option<&dyn Storage> {
        None
    }

    /// Whether a landmark or a growth whose model is missing is left out, instead of being an error.
    fn may_lack_scenery(&self) -> bool {
        false
    }

    /// A file of the player's, of at most [`TextFile::MAX_BYTES`].
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        self.read_at_most(path, TextFile::MAX_BYTES)
    }

    /// A file of the player's, unless it is larger than this.
    fn read_at_most(&self, _path: &Path, _max_bytes: usize) -> io::Result<Vec<u8>> {
        Err(ErrorKind::NotFound.into())
    }

    /// The start of a file of the player's: this many bytes, or all that it has.
    fn read_start(&self, path: &Path, count: usize) -> io::Result<Vec<u8>> {
        let mut bytes = self.read_at_most(path, TextFile::MAX_LONG_BYTES)?;
        bytes.truncate(count);
        Ok(bytes)
    }

    /// The names in a folder of the player's, in no order. Fails over [`MAX_FOLDER_ENTRIES`].
    fn list(&self, _folder: &Path) -> io::Result<Vec<String>> {
        Err(ErrorKind::NotFound.into())
    }

    /// How a name is spelt in a folder of any size, if it is there only in another letter case. Of
    /// several spellings this is the first.
    fn actual_name(&self, _folder: &Path, _name: &str) -> Option<String> {
        None
    }

    /// Writes over a file of the player's, making its folder if need be, and waits until it is on the
    /// card. A read-only file is refused.
    fn write(&self, _path: &Path, _bytes: &[u8]) -> io::Result<()> {
        Err(ErrorKind::Unsupported.into())
    }

    /// As [`Self::write`], to a new file that only its owner can read, where files have owners.
    fn write_private(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        self.write(path, bytes)
    }

    /// Fails if a file is there and may not be written.
    fn check_writable(&self, _path: &Path) -> io::Result<()> {
        Ok(())
    }

    /// **On the console this fails if the new name is taken.**
    fn rename(&self, _from: &Path, _to: &Path) -> io::Result<()> {
        Err(ErrorKind::Unsupported.into())
    }

    fn remove(&self, _path: &Path) -> io::Result<()> {
        Err(ErrorKind::Unsupported.into())
    }

    /// The file that a link leads to.
    fn follow_link(&self, path: &Path) -> io::Result<PathBuf> {
        Ok(path.into())
    }

    /// Gives a file the permissions of another, if that exists.
    fn copy_permissions(&self, _from: &Path, _to: &Path) -> io::Result<()> {
        Ok(())
    }

    /// Locks a file against other processes, or fails with `WouldBlock` if one keeps it for longer
    /// than `wait`.
    fn lock(&self, _path: &Path, _wait: Duration) -> io::Result<FileLock> {
        Ok(None)
    }
}

/// A lock that lasts until it is dropped, or `None` where there are no locks.
pub type FileLock = Option<Box<dyn Any>>;

/// On the console a name in `romfs/` is a path, so it must not lead out of there.
fn read_romfs_bytes(storage: &dyn Storage, name: &str) -> io::Result<Vec<u8>> {
    if !name.split('/').all(is_plain_name) {
        return Err(io::Error::new(
            ErrorKind::NotFound,
            "is not a name within the game's folders",
        ));
    }
    storage.read_romfs(name)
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
