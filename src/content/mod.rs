//! Reading files: the game's own in `romfs/`, and the player's.

mod colour;
mod document;
mod mistake;
pub mod model;
pub mod paint;
pub mod palette;
mod rewrite;
mod text;

use std::io::{self, Read, Write};
use std::path::Path;

pub use colour::Colour;
pub use document::{Count, Version, Within, parse, parse_table};
pub use mistake::Mistake;
pub use rewrite::{rewrite, rewritten_text};
pub use text::TextFile;

/// Where a shell gets bytes from.
pub trait Storage {
    /// A file of `romfs/`, such as `maps/reef.toml`.
    fn romfs(&self, name: &str) -> io::Result<Vec<u8>>;

    /// A file of the player's, cut off just past [`TextFile::MAX_BYTES`]. Both shells have `std::fs`.
    fn file(&self, path: &Path) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        let file = std::fs::File::open(path)?;
        file.take(TextFile::MAX_BYTES as u64 + 1)
            .read_to_end(&mut bytes)?;
        Ok(bytes)
    }

    /// Replaces a file of the player's, making its folder if need be, and waits until it is on the card.
    fn write(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        path.parent().map_or(Ok(()), std::fs::create_dir_all)?;
        let mut file = std::fs::File::create(path)?;
        file.write_all(bytes)?;
        file.sync_all()
    }

    /// Renames one. On the console a file in the way is deleted first, so this is not atomic.
    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        std::fs::rename(from, to)
    }
}

/// Reads a text file of `romfs/`.
pub fn romfs_text(storage: &dyn Storage, name: &str) -> Result<TextFile, Mistake> {
    TextFile::new(format!("romfs/{name}"), storage.romfs(name))
}

/// Reads a text file of the player's.
pub fn player_text(storage: &dyn Storage, path: &Path) -> Result<TextFile, Mistake> {
    TextFile::new(path.display().to_string(), storage.file(path))
}

/// Reads a text file of the player's that need not exist.
pub fn optional_text(storage: &dyn Storage, path: &Path) -> Result<Option<TextFile>, Mistake> {
    match storage.file(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        bytes => TextFile::new(path.display().to_string(), bytes).map(Some),
    }
}

/// Reads and parses `romfs/FOLDER/NAME.toml`.
pub fn load<T: serde::de::DeserializeOwned>(
    storage: &dyn Storage,
    folder: &str,
    name: &str,
) -> Result<T, Mistake> {
    parse(&romfs_text(storage, &format!("{folder}/{name}.toml"))?)
}

/// The checkout's own files.
#[cfg(test)]
pub struct Checkout;

#[cfg(test)]
impl Storage for Checkout {
    fn romfs(&self, name: &str) -> io::Result<Vec<u8>> {
        self.file(
            &Path::new(env!("CARGO_MANIFEST_DIR"))
                .join("romfs")
                .join(name),
        )
    }
}
