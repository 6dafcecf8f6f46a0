//! Changes a text file of the player's so that a loss of power leaves the old text or the new.
//!
//! The console can't rename over a file, so that is deleted first. The new text of `settings.toml`,
//! say, is written as `settings.part`, renamed `settings.new` once it is whole, and then renamed
//! `settings.toml`; and while there is no `settings.toml`, `settings.new` stands in for it.

use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::encoding::encode_like;
use super::{
    Diagnostic, Diagnostics, FileLock, Storage, TextFile, is_missing, read_optional_text,
    resolve_path,
};

/// Every game locks this file while it reads and rewrites another, and waits so long for its turn.
const WRITE_LOCK: &str = ".write.lock";
const WRITE_WAIT: Duration = Duration::from_secs(2);

/// Keeps other games from writing in a data folder until the lock is dropped.
pub fn write_lock(storage: &dyn Storage, folder: &Path) -> Result<FileLock, Diagnostic> {
    (storage.lock(&folder.join(WRITE_LOCK), WRITE_WAIT)).map_err(Diagnostic::new)
}

/// The file's path, and those of its `.new` and `.part`, as they are spelt on the disk.
fn paths(storage: &dyn Storage, folder: &Path, name: &str) -> [PathBuf; 3] {
    let stem = name.split('.').next().unwrap_or(name);
    [name, &format!("{stem}.new"), &format!("{stem}.part")]
        .map(|name| resolve_path(storage, folder, name))
}

/// Reads a file that [`edit_text_file`] writes, or its `.new` if power was lost before the last
/// rename.
pub fn read_edited_text(
    storage: &dyn Storage,
    folder: &Path,
    name: &str,
) -> Result<Option<TextFile>, Diagnostic> {
    let [path, complete, _] = paths(storage, folder, name);
    match read_optional_text(storage, &path)? {
        None => read_optional_text(storage, &complete),
        file => Ok(file),
    }
}

/// Edits a file as it is on the disk, or `blank` if there is none. It is written as UTF-8, and keeps
/// its line ends.
pub fn edit_text_file(
    storage: &dyn Storage,
    folder: &Path,
    name: &str,
    blank: &str,
    edit: impl FnOnce(&mut TextFile) -> Result<(), Diagnostic>,
) -> Result<(), Diagnostic> {
    let [path, complete, partial] = paths(storage, folder, name);
    let bytes = match storage.read(&path) {
        Err(error) if is_missing(&error) => match storage.read(&complete) {
            Ok(bytes) => storage.rename(&complete, &path).map(|()| bytes),
            Err(_) => Ok(blank.into()),
        },
        bytes => bytes,
    };
    let old_bytes = bytes.map_err(|error| Diagnostic::in_file(name, error))?;
    let mut file = TextFile::new(name.into(), Ok(old_bytes.clone()))?;
    edit(&mut file)?;
    let bytes = encode_like(&file.text, &old_bytes);
    if bytes.len() > TextFile::MAX_BYTES {
        return Err(Diagnostic::in_file(name, "has no room for more"));
    }
    replace(storage, [&path, &complete, &partial], &bytes)
        .map_err(|error| Diagnostic::in_file(name, error))
}

/// Edits a list that may start with `version 1`. Each line becomes what `kept` leaves of it, and
/// `added` goes at the end. A later version is refused.
pub fn edit_list_file(
    storage: &dyn Storage,
    folder: &Path,
    name: &str,
    added: Option<&str>,
    kept: impl FnMut(&str) -> Option<&str>,
) -> Result<(), Diagnostic> {
    edit_text_file(storage, folder, name, "version 1\n", |file| {
        (file.versioned_statements(&mut Diagnostics::new(file))).map(drop)?;
        let lines = file.text.lines().filter_map(kept).chain(added);
        file.text = lines.flat_map(|line| [line, "\n"]).collect();
        Ok(())
    })
}

/// Writes a file that is not there yet, whole or not at all, for only its owner to read.
pub fn create_private_file(
    storage: &dyn Storage,
    folder: &Path,
    name: &str,
    bytes: &[u8],
) -> Result<(), Diagnostic> {
    let [path, _, partial] = paths(storage, folder, name);
    (storage.write_private(&partial, bytes))
        .and_then(|()| storage.rename(&partial, &path))
        .map_err(|error| Diagnostic::in_file(path.display(), error))
}

/// Replaces a file, or the one that it is a link to, with one of the same permissions.
fn replace(
    storage: &dyn Storage,
    [path, complete, partial]: [&Path; 3],
    bytes: &[u8],
) -> io::Result<()> {
    storage.check_writable(path)?;
    let path = storage.follow_link(path)?;
    // A rename can't cross to another disk, where a link may lead.
    let [complete, partial] =
        [complete, partial].map(|it| path.with_file_name(it.file_name().unwrap_or_default()));
    storage.write(&partial, bytes)?;
    storage.copy_permissions(&path, &partial)?;
    rename_over(storage, &partial, &complete)?;
    rename_over(storage, &complete, &path)
}

/// A desktop renames over a file in one step, and the console must delete it first. libctru reports
/// that refusal as a missing file, so the kind of error can't be checked.
fn rename_over(storage: &dyn Storage, from: &Path, to: &Path) -> io::Result<()> {
    storage.rename(from, to).or_else(|refusal| {
        storage.remove(to).map_err(|_| refusal)?;
        storage.rename(from, to)
    })
}
