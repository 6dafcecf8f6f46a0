//! Changes to a folder that are stored together or not at all, version 1.
//!
//! A page keeps each batch until it is stored, perhaps past its own end, so the encoding is frozen:
//! a byte for the version, and then in postcard's wire format a list of changes, each a path and the
//! file's optional bytes before and after. A change at [`progress::PATH`], with no bytes, says that the
//! batch's save replaces the progress.

use std::collections::BTreeSet;

use super::memory_folder::{Bytes, Files};
use super::{MemoryFolder, merge, progress};
use crate::app::save::is_slot_name;

const VERSION: u8 = 1;

type EncodedChange<'a> = (&'a str, Option<&'a [u8]>, Option<&'a [u8]>);

/// One file, where `None` is no file.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Change {
    pub path: String,
    pub before: Option<Bytes>,
    pub after: Option<Bytes>,
}

/// What one game has changed. If that is a file of its save, the batch has the others too.
#[derive(Clone, Debug, PartialEq)]
pub struct Batch(Vec<Change>);

/// Each path of either folder.
fn compare<'a>(before: &'a Files, after: &'a Files) -> impl Iterator<Item = Change> {
    let paths = BTreeSet::from_iter(before.keys().chain(after.keys()));
    paths.into_iter().map(|path| Change {
        path: path.clone(),
        before: before.get(path).cloned(),
        after: after.get(path).cloned(),
    })
}

/// The files that differ.
pub(super) fn differences(before: &Files, after: &Files) -> Vec<Change> {
    // Bytes that are shared need no comparing, and a folder may hold many replays.
    let address = |bytes: &Option<Bytes>| bytes.as_ref().map(|it| it.as_ptr());
    compare(before, after)
        .filter(|it| address(&it.before) != address(&it.after) && it.before != it.after)
        .collect()
}

impl Batch {
    /// The batches that turn one folder into another. Each file that is only added gets its own, so
    /// that a replay for which there is no room does not hold back the save.
    pub(super) fn between(before: &Files, after: &Files, is_progress_replaced: bool) -> Vec<Self> {
        let (mut together, others): (Vec<_>, Vec<_>) = differences(before, after)
            .into_iter()
            .partition(|it| is_slot_name(&it.path));
        if !together.is_empty() {
            together = Vec::from_iter(compare(before, after).filter(|it| is_slot_name(&it.path)));
            together.extend(is_progress_replaced.then(|| Change {
                path: progress::PATH.into(),
                before: None,
                after: None,
            }));
        }
        // A backup goes with the change that it is for.
        let (added, replaced): (Vec<_>, Vec<_>) = (others.into_iter())
            .partition(|it| it.before.is_none() && super::backup::parse(&it.path).is_none());
        together.extend(replaced);
        let batches = std::iter::once(together).chain(added.into_iter().map(|it| vec![it]));
        batches.filter(|it| !it.is_empty()).map(Self).collect()
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let changes =
            (self.0.iter()).map(|it| (&*it.path, it.before.as_deref(), it.after.as_deref()));
        let changes: Vec<EncodedChange> = changes.collect();
        postcard::to_extend(&changes, vec![VERSION]).expect("a list has a known length")
    }

    /// Fails for a batch that is damaged, or is of a later version.
    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let changes: Vec<EncodedChange> =
            postcard::from_bytes(bytes.strip_prefix(&[VERSION])?).ok()?;
        let changes = changes.into_iter().map(|(path, before, after)| Change {
            path: path.into(),
            before: before.map(Bytes::from),
            after: after.map(Bytes::from),
        });
        Some(Self(changes.collect()))
    }

    /// What it changes, with all of a save as one path. Batches that share none may be stored in any
    /// order.
    pub(super) fn paths(&self) -> impl Iterator<Item = &str> {
        let paths = self.0.iter().map(|it| it.path.as_str());
        paths.map(|path| {
            if is_slot_name(path) {
                progress::PATH
            } else {
                path
            }
        })
    }

    /// Whether it holds what a player would be sorry to lose, which is more than their settings.
    pub fn is_precious(&self) -> bool {
        self.paths()
            .any(|it| it == progress::PATH || it.contains('/'))
    }

    /// Makes the changes in a folder, and keeps whatever another game has changed there meanwhile.
    pub(super) fn apply(&self, folder: &MemoryFolder) {
        let (save, others): (Vec<_>, Vec<_>) = self.0.iter().partition(|it| is_slot_name(&it.path));
        let (marks, others): (Vec<_>, Vec<_>) =
            (others.into_iter()).partition(|it| it.path == progress::PATH);
        if !save.is_empty() {
            merge::save(folder, &save, !marks.is_empty());
        }
        others
            .into_iter()
            .for_each(|change| merge::file(folder, change));
    }
}
