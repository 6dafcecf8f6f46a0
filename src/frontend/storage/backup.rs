//! Keeps what is about to be replaced, as `backup/NUMBER/` and then its own path. No game reads that
//! folder, on any machine.

use super::MemoryFolder;
use super::memory_folder::Bytes;

const FOLDER: &str = "backup";

/// A backup's number and the path that its file had, if this is a backup.
pub fn parse(path: &str) -> Option<(u32, &str)> {
    let (number, original) = path
        .strip_prefix(FOLDER)?
        .strip_prefix('/')?
        .split_once('/')?;
    Some((number.parse().ok()?, original))
}

/// The path that a file had, if it is a backup in a data folder that lies in other folders.
pub fn original_within(path: &str) -> Option<&str> {
    // A year or a date names a folder that the player made.
    let here = parse(path).filter(|(number, _)| *number < 1900);
    (here.map(|(_, original)| original)).or_else(|| original_within(path.split_once('/')?.1))
}

/// The folder for the next backup.
pub fn next_folder(folder: &MemoryFolder) -> String {
    let last = folder
        .paths()
        .iter()
        .filter_map(|it| Some(parse(it)?.0))
        .max();
    format!("{FOLDER}/{}", last.unwrap_or(0) + 1)
}

/// Keeps the bytes that a path had, unless they are kept already.
pub fn keep(folder: &MemoryFolder, path: &str, bytes: Bytes) {
    let is_kept = folder.paths().iter().any(|other| {
        parse(other).is_some_and(|it| it.1 == path) && folder.get(other).as_ref() == Some(&bytes)
    });
    if !is_kept {
        folder.set(&format!("{}/{path}", next_folder(folder)), Some(bytes));
    }
}

/// Moves a file into a backup, if it exists.
pub fn put_aside(folder: &MemoryFolder, path: &str) {
    if let Some(bytes) = folder.get(path) {
        keep(folder, path, bytes);
        folder.set(path, None);
    }
}
