//! The player's files as they see them: a list, from which each can be downloaded or deleted.

use serde::Serialize;

use super::memory_folder::{Files, file_name};
use super::{MemoryFolder, backup, progress, zip_file};
use crate::app::file_kind::FileKind;
use crate::app::game::{Destination, Game};
use crate::app::identity_file;
use crate::app::save::{self, Progress, is_slot_name};
use crate::base::assets::{TextFile, fold_case};

/// A line of the list.
#[derive(Debug, PartialEq, Serialize)]
pub struct Entry {
    pub path: String,
    pub kind: EntryKind,
    /// Its size, or for a save what it holds.
    pub detail: String,
    /// Whether it is a key, with which another could pass for the player.
    pub secret: bool,
}

/// In the order of the list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum EntryKind {
    /// All the files of the save.
    Progress,
    File,
    Backup,
}

pub(super) fn is_secret(path: &str) -> bool {
    file_name(path) == identity_file::NAME
}

/// Whether a file is a key, or is a server's settings or a console's options with a password in it.
fn is_private(path: &str, bytes: &[u8]) -> bool {
    let kind = FileKind::of_name(file_name(path));
    let has_password = || {
        let file = TextFile::new(path.into(), Ok(bytes.into()));
        file.map_or(true, |it| fold_case(&it.text).contains("password"))
    };
    is_secret(path)
        || matches!(kind, Some(FileKind::Args | FileKind::ServerConfig)) && has_password()
}

pub fn list(folder: &MemoryFolder) -> Vec<Entry> {
    let progress = progress::read(folder).map(|it| Entry {
        path: progress::PATH.into(),
        kind: EntryKind::Progress,
        detail: progress::describe(&it),
        secret: false,
    });
    let files = folder.snapshot().into_iter();
    let files = files
        .filter(|(path, _)| !is_slot_name(path))
        .map(|(path, bytes)| Entry {
            kind: backup::parse(&path).map_or(EntryKind::File, |_| EntryKind::Backup),
            detail: match save::decode(&bytes) {
                Ok((_, progress)) => progress::describe(&progress),
                Err(_) => format!("{} KiB", bytes.len().div_ceil(1024)),
            },
            secret: is_secret(&path),
            path,
        });
    let mut entries = Vec::from_iter(progress.into_iter().chain(files));
    entries.sort_by_key(|it| {
        let number = backup::parse(&it.path).map(|(number, _)| number);
        (it.kind, std::cmp::Reverse(number), it.path.contains('/'))
    });
    entries
}

/// The [`list`] in JSON.
pub fn to_json(folder: &MemoryFolder) -> String {
    serde_json::to_string(&list(folder)).expect("an entry is plain data")
}

/// Whether an export could hold a key or a password.
pub fn has_secrets(folder: &MemoryFolder) -> bool {
    (folder.snapshot().iter()).any(|(path, bytes)| is_private(path, bytes))
}

/// The whole folder as a zip, to be unpacked into another data folder. A zip gets passed round, so
/// the player's key, and a file with a password, go in only if they ask.
pub fn export(folder: &MemoryFolder, with_key: bool) -> Vec<u8> {
    pack(folder, |path, bytes| with_key || !is_private(path, bytes))
}

/// The name and the bytes of an entry. Progress is two files, so it comes as a zip.
pub fn download(folder: &MemoryFolder, path: &str) -> Option<(String, Vec<u8>)> {
    if path == progress::PATH {
        let zip = pack(folder, |path, _| is_slot_name(path));
        return Some(("halocline-progress.zip".into(), zip));
    }
    Some((file_name(path).into(), folder.get(path)?.to_vec()))
}

fn pack(folder: &MemoryFolder, is_wanted: impl Fn(&str, &[u8]) -> bool) -> Vec<u8> {
    let mut files: Files = folder.snapshot();
    files.retain(|path, bytes| is_wanted(path, bytes));
    // A save that has been written only once has one file. Unpacked alone, it would lose to the other
    // file of the save that was there before.
    for (path, bytes) in files.clone() {
        if is_slot_name(&path) {
            files.entry(path.replace("a.bin", "b.bin")).or_insert(bytes);
        }
    }
    zip_file::pack(&files)
}

/// Deletes an entry. Progress is kept as a backup, which can be deleted in its turn.
pub fn delete(folder: &MemoryFolder, game: &mut Game, path: &str) {
    if path == progress::PATH {
        return progress::replace(folder, game, &Progress::default());
    }
    game.close();
    folder.set(path, None);
    game.reload_files();
    // The title's lists are read as it loads.
    if backup::parse(path).is_none() && game.is_idle_at_title() {
        game.go_to(Destination::Title);
    }
}
