//! Changes a text file of the player's so that a loss of power leaves the old text or the new.
//!
//! The console renames over a file by deleting it first. So the new text of `settings.toml`, say, is
//! written as `settings.part`, renamed `settings.new` once it is whole, and then renamed
//! `settings.toml`; and while there is no `settings.toml`, `settings.new` stands in for it.

use std::io::ErrorKind;
use std::path::Path;

use super::{Mistake, Storage, TextFile, optional_text};

/// Reads a file that [`rewrite`] keeps, if there is one.
pub fn rewritten_text(storage: &dyn Storage, path: &Path) -> Result<Option<TextFile>, Mistake> {
    match optional_text(storage, path)? {
        None => optional_text(storage, &path.with_extension("new")),
        file => Ok(file),
    }
}

/// Edits a file as it is now, or `blank` if there is none, and keeps its kind of line end.
pub fn rewrite(
    storage: &dyn Storage,
    folder: &Path,
    name: &str,
    blank: &str,
    edit: impl FnOnce(&mut TextFile) -> Result<(), Mistake>,
) -> Result<(), Mistake> {
    let path = folder.join(name);
    let [whole, part] = ["new", "part"].map(|ending| path.with_extension(ending));
    let failed = |error: std::io::Error| Mistake::in_file(name, error.kind());
    let bytes = match storage.file(&path) {
        Err(error) if error.kind() == ErrorKind::NotFound => match storage.file(&whole) {
            Ok(bytes) => storage.rename(&whole, &path).map(|()| bytes),
            Err(_) => Ok(blank.into()),
        },
        bytes => bytes,
    };
    let line_end = if bytes.as_ref().is_ok_and(|bytes| bytes.contains(&b'\r')) {
        "\r\n"
    } else {
        "\n"
    };
    let mut file = TextFile::new(name.into(), bytes)?;
    edit(&mut file)?;
    storage
        .write(&part, file.text.replace('\n', line_end).as_bytes())
        .map_err(failed)?;
    storage.rename(&part, &whole).map_err(failed)?;
    storage.rename(&whole, &path).map_err(failed)
}
