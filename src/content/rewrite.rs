//! Changes a text file of the player's so that a loss of power leaves the old text or the new.
//!
//! The console renames over a file by deleting it first. So the new text of `settings.toml`, say, is
//! written as `settings.part`, renamed `settings.new` once it is whole, and then renamed
//! `settings.toml`; and while there is no `settings.toml`, `settings.new` stands in for it.

use std::path::{Path, PathBuf};

use super::{Mistake, Storage, TextFile, find, is_missing, optional_text};

/// A file, its stand-in and its draft, as they are spelt on the disk.
fn paths(storage: &dyn Storage, folder: &Path, name: &str) -> [PathBuf; 3] {
    let stem = name.split('.').next().unwrap_or(name);
    [name, &format!("{stem}.new"), &format!("{stem}.part")].map(|name| find(storage, folder, name))
}

/// Reads a file that [`rewrite`] keeps, if there is one.
pub fn rewritten_text(
    storage: &dyn Storage,
    folder: &Path,
    name: &str,
) -> Result<Option<TextFile>, Mistake> {
    let [path, whole, _] = paths(storage, folder, name);
    match optional_text(storage, &path)? {
        None => optional_text(storage, &whole),
        file => Ok(file),
    }
}

/// Edits a file as it is now, or `blank` if there is none, and keeps its encoding and line ends.
pub fn rewrite(
    storage: &dyn Storage,
    folder: &Path,
    name: &str,
    blank: &str,
    edit: impl FnOnce(&mut TextFile) -> Result<(), Mistake>,
) -> Result<(), Mistake> {
    let [path, whole, part] = paths(storage, folder, name);
    let failed = |error: std::io::Error| Mistake::in_file(name, error.kind());
    let bytes = match storage.file(&path) {
        Err(error) if is_missing(&error) => match storage.file(&whole) {
            Ok(bytes) => storage.rename(&whole, &path).map(|()| bytes),
            Err(_) => Ok(blank.into()),
        },
        bytes => bytes,
    };
    let (mut file, encoding) = TextFile::with_encoding(name.into(), bytes)?;
    edit(&mut file)?;
    let bytes = encoding.encode(&file.text);
    if bytes.len() > TextFile::MAX_BYTES {
        return Err(Mistake::in_file(name, "has no room for more"));
    }
    storage.write(&part, &bytes).map_err(failed)?;
    storage.rename(&part, &whole).map_err(failed)?;
    storage.rename(&whole, &path).map_err(failed)
}
