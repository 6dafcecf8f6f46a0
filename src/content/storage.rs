//! Where bytes come from, and the only ways in which the game asks for them.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Write};
use std::path::Path;

use toml::Spanned;

use super::id::is_plain_name;
use super::{Id, Mistake, TextFile};

/// A folder with more entries than this is refused, since the console lists them slowly.
pub const MAX_ENTRIES: usize = 1024;
const BROKEN_LINK: &str = "is a link to nothing";

/// Where a shell gets bytes from. Both shells have `std::fs`, so they need only supply `romfs`.
pub trait Storage {
    /// A file of `romfs/`, such as `maps/reef.toml`. Ask through [`romfs_text`], which vets the name.
    fn romfs(&self, name: &str) -> io::Result<Vec<u8>>;

    /// What a mistake calls that file.
    fn romfs_title(&self, name: &str) -> String {
        format!("romfs/{name}")
    }

    /// A file of the player's, of at most [`TextFile::MAX_BYTES`].
    fn file(&self, path: &Path) -> io::Result<Vec<u8>> {
        self.file_within(path, TextFile::MAX_BYTES)
    }

    /// A file of the player's, unless it is larger than this.
    fn file_within(&self, path: &Path, most_bytes: usize) -> io::Result<Vec<u8>> {
        let too_large = || io::Error::new(ErrorKind::FileTooLarge, TextFile::excess(most_bytes));
        let length = plain_length(path)?;
        if length > most_bytes as u64 {
            return Err(too_large());
        }
        let mut bytes = Vec::with_capacity(length as usize + 1);
        (File::open(path)?.take(most_bytes as u64 + 1)).read_to_end(&mut bytes)?;
        match bytes.len() > most_bytes {
            true => Err(too_large()),
            false => Ok(bytes),
        }
    }

    /// The names in a folder of the player's, in no order, unless there are over [`MAX_ENTRIES`].
    fn list(&self, folder: &Path) -> io::Result<Vec<String>> {
        let here = folder.as_os_str().is_empty().then_some(Path::new("."));
        if is_link(folder) && !folder.exists() {
            return Err(io::Error::new(ErrorKind::InvalidInput, BROKEN_LINK));
        }
        let mut names = Vec::new();
        for (count, entry) in fs::read_dir(here.unwrap_or(folder))?.enumerate() {
            if count == MAX_ENTRIES {
                let cause = format!("holds more than {MAX_ENTRIES} files");
                return Err(io::Error::other(cause));
            }
            names.extend(entry?.file_name().into_string());
        }
        Ok(names)
    }

    /// Replaces a file of the player's, making its folder if need be, and waits until it is on the card.
    fn write(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        match plain_length(path) {
            Err(error) if error.kind() == ErrorKind::InvalidInput => return Err(error),
            _ => path.parent().map_or(Ok(()), fs::create_dir_all)?,
        }
        let mut file = File::create(path)?;
        file.write_all(bytes)?;
        file.sync_all()
    }

    /// Renames one. On the console a file in the way is deleted first, so this is not atomic.
    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        fs::rename(from, to)
    }
}

/// A file's length, if it is one that can be opened without waiting for ever.
fn plain_length(path: &Path) -> io::Result<u64> {
    let refuse = |cause| Err(io::Error::new(ErrorKind::InvalidInput, cause));
    // A shell names its pipes `/dev/stdin`, `/dev/fd/63` or `/proc/self/fd/11`, and feeds them.
    let is_piped = path.starts_with("/dev/fd")
        || path.starts_with("/proc/self/fd")
        || ["/dev/stdin", "/dev/null"].map(Path::new).contains(&path);
    match fs::metadata(path) {
        Ok(found) if found.is_dir() => refuse("is a folder, not a file"),
        Ok(found) if found.is_file() || is_piped => Ok(found.len()),
        Ok(_) => refuse("is a pipe or a device, not a file"),
        Err(error) if error.kind() == ErrorKind::NotFound && is_link(path) => refuse(BROKEN_LINK),
        Err(error) => Err(error),
    }
}

/// A memory card has no links.
fn is_link(path: &Path) -> bool {
    !cfg!(target_os = "horizon") && path.is_symlink()
}

/// On the console a name in `romfs/` is a path, so it must not lead out of there.
fn romfs_bytes(storage: &dyn Storage, name: &str) -> io::Result<Vec<u8>> {
    match name.split('/').all(is_plain_name) {
        true => storage.romfs(name),
        false => Err(io::Error::new(
            ErrorKind::NotFound,
            "is not a name within the game's folders",
        )),
    }
}

/// Reads a text file of `romfs/`.
pub fn romfs_text(storage: &dyn Storage, name: &str) -> Result<TextFile, Mistake> {
    TextFile::new(storage.romfs_title(name), romfs_bytes(storage, name))
}

/// Reads the map, model or the like that another file names, or says on that file's line that there
/// is none.
pub fn referred(
    storage: &dyn Storage,
    what: &str,
    id: &Spanned<Id>,
    by: &TextFile,
) -> Result<TextFile, Mistake> {
    let name = format!("{what}s/{id}.toml");
    match romfs_bytes(storage, &name) {
        Err(error) if is_missing(&error) => {
            Err(by.mistake_at(id.span().start, format!("there is no {what} `{id}`")))
        }
        bytes => TextFile::new(storage.romfs_title(&name), bytes),
    }
}

/// Reads a text file of the player's.
pub fn player_text(storage: &dyn Storage, path: &Path) -> Result<TextFile, Mistake> {
    TextFile::new(path.display().to_string(), storage.file(path))
}

/// Reads a recording of the player's, which may be as long as [`TextFile::MAX_LONG_BYTES`].
pub fn long_text(storage: &dyn Storage, path: &Path) -> Result<TextFile, Mistake> {
    let bytes = storage.file_within(path, TextFile::MAX_LONG_BYTES);
    TextFile::new(path.display().to_string(), bytes)
}

/// Reads a text file of the player's that need not exist.
pub fn optional_text(storage: &dyn Storage, path: &Path) -> Result<Option<TextFile>, Mistake> {
    match storage.file(path) {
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
pub struct Checkout;

#[cfg(test)]
impl Storage for Checkout {
    fn romfs(&self, name: &str) -> io::Result<Vec<u8>> {
        let romfs = Path::new(env!("CARGO_MANIFEST_DIR")).join("romfs");
        fs::read(romfs.join(name))
    }
}
