//! Makes one game's change in a folder that another may have changed since, and loses neither's.

use super::batch::Change;
use super::memory_folder::{Bytes, Files, root};
use super::{MemoryFolder, backup, progress};
use crate::app::identity_file;
use crate::app::mutes::Mutes;
use crate::app::replays::folder as replays;
use crate::app::save::{SaveSlots, is_slot_name};
use crate::app::server_keys::ServerKeys;
use crate::app::servers::SavedServers;
use crate::app::settings::{self, Settings};
use crate::base::assets::{Diagnostic, ListFile, TextFile, edit_list_file};

/// The lists that the game writes.
const LISTS: [&str; 3] = [SavedServers::NAME, Mutes::NAME, ServerKeys::NAME];

/// `changes` has every file of the save. A replacement is not added to the folder's progress, since an
/// imported save may hold the very same winnings.
pub fn save(folder: &MemoryFolder, changes: &[&Change], is_replacement: bool) {
    let files = |side: fn(&Change) -> &Option<Bytes>| -> Files {
        let file = |it: &&Change| Some((it.path.clone(), side(it).clone()?));
        changes.iter().filter_map(file).collect()
    };
    let before = files(|it| &it.before);
    let mut theirs = folder.snapshot();
    theirs.retain(|path, _| is_slot_name(path));
    if theirs == before || theirs.is_empty() {
        (changes.iter()).for_each(|it| folder.set(&it.path, it.after.clone()));
    } else {
        let [before, after] = [before, files(|it| &it.after)].map(MemoryFolder::with_files);
        if !is_replacement {
            return SaveSlots::merge_copy(folder, root(), &before, &after);
        }
        // The batch has its own backup of what the player knew that they were replacing.
        if ![&before, &after]
            .map(progress::read)
            .contains(&progress::read(folder))
        {
            progress::back_up(folder);
        }
        SaveSlots::replace_with_copy(folder, root(), &after);
    }
}

/// Any file that is not of the save.
pub fn file(folder: &MemoryFolder, change: &Change) {
    let path = change.path.as_str();
    let theirs = folder.get(path);
    let is_disputed = theirs != change.before && theirs != change.after;
    let Some(theirs) = theirs.filter(|_| is_disputed) else {
        return folder.set(path, change.after.clone());
    };
    // The player chose to delete an older file than this.
    let Some(ours) = change.after.clone() else {
        return;
    };
    let merged = match path {
        settings::file::NAME => merge_settings(folder, change).is_ok(),
        _ => LISTS.contains(&path) && merge_list(folder, change).is_ok(),
    };
    if merged {
        return;
    }
    if let Some((_, original)) = backup::parse(path) {
        backup::keep(folder, original, ours);
    } else if replays::has_extension(path.as_ref()) {
        folder.set(&folder.free_path(path), Some(ours));
    } else if path == identity_file::NAME && change.before.is_none() {
        // As on a disk, a folder keeps its first key.
        backup::keep(folder, path, ours);
    } else {
        backup::keep(folder, path, theirs);
        folder.set(path, Some(ours));
    }
}

fn text(bytes: &Option<Bytes>) -> Result<TextFile, Diagnostic> {
    TextFile::new(
        String::new(),
        Ok(bytes.as_deref().unwrap_or_default().into()),
    )
}

/// Writes only the settings that changed.
fn merge_settings(folder: &MemoryFolder, change: &Change) -> Result<(), Diagnostic> {
    let (before, _) = Settings::parse(&text(&change.before)?);
    let (after, _) = Settings::parse(&text(&change.after)?);
    settings::file::write(folder, root(), &after.changes_from(&before))
}

/// Takes out the lines that were taken out, and adds those that were added.
fn merge_list(folder: &MemoryFolder, change: &Change) -> Result<(), Diagnostic> {
    let (before, after) = (text(&change.before)?, text(&change.after)?);
    let theirs = text(&folder.get(&change.path))?;
    let has = |file: &TextFile, line: &str| {
        let statement = TextFile::statement(line);
        file.statements().any(|(_, other)| other == statement)
    };
    let is_new = |line: &&str| has(&after, line) && !has(&before, line) && !has(&theirs, line);
    let added = after.text.lines().filter(is_new);
    let added = Vec::from_iter(added.filter(|it| !it.starts_with("version "))).join("\n");
    let added = Some(added.as_str()).filter(|it| !it.is_empty());
    edit_list_file(folder, root(), &change.path, added, |line| {
        (has(&after, line) || !has(&before, line)).then_some(line)
    })
}
