//! Keeps a folder in memory in step with a store that is slow, may fail, and is shared with other games.
//!
//! The game's folder is always the stored files with the [`Batch`]es that are still waiting laid over
//! them. So nothing waits for the store, and no game needs a lock: a batch is merged with whatever
//! the store holds when its turn comes. The caller gives each batch an id, and stores it exactly once.

use std::collections::BTreeSet;

use super::batch::differences;
use super::memory_folder::{Bytes, Files};
use super::{Batch, MemoryFolder};
use crate::app::game::{Destination, Game};

pub struct SyncedFolder {
    folder: MemoryFolder,
    /// The store's files, as they were last read.
    stored: Files,
    /// The folder as it was before the changes that are in no batch yet.
    batched: Files,
    /// The batches that are not stored yet, each with its id.
    waiting: Vec<(String, Batch)>,
}

impl SyncedFolder {
    pub fn new(folder: MemoryFolder) -> Self {
        Self {
            batched: folder.snapshot(),
            stored: Files::new(),
            waiting: Vec::new(),
            folder,
        }
    }

    /// The folder that the game uses.
    pub fn folder(&self) -> &MemoryFolder {
        &self.folder
    }

    /// What has been written since the last call, for the caller to [queue](Self::queue).
    pub fn take_batches(&mut self) -> Vec<Batch> {
        let before = std::mem::replace(&mut self.batched, self.folder.snapshot());
        let is_progress_replaced = self.folder.is_progress_replaced.take();
        Batch::between(&before, &self.batched, is_progress_replaced)
    }

    /// Notes what the store has at a path.
    pub fn set_stored(&mut self, path: &str, bytes: Option<Vec<u8>>) {
        match bytes {
            Some(bytes) => self.stored.insert(path.into(), bytes.into()),
            None => self.stored.remove(path),
        };
    }

    /// Adds a batch to those that wait, unless one of this id is waiting.
    pub fn queue(&mut self, id: &str, batch: Batch) {
        if !self.waiting_ids().any(|it| it == id) {
            self.waiting.push((id.into(), batch));
        }
    }

    /// Forgets a batch, once the stored files have it.
    pub fn dequeue(&mut self, id: &str) {
        self.waiting.retain(|(other, _)| other != id);
    }

    /// The oldest first.
    pub fn waiting_ids(&self) -> impl Iterator<Item = &str> {
        self.waiting.iter().map(|(id, _)| id.as_str())
    }

    /// The ids of a batch and of all that must be stored with it, since they change the same files.
    /// So deleting a file that found no room cancels it, and it holds back no other.
    pub fn group_of(&self, id: &str) -> Vec<String> {
        let mut group = BTreeSet::from([id]);
        loop {
            let members = self.waiting.iter().filter(|(id, _)| group.contains(&**id));
            let paths = BTreeSet::from_iter(members.flat_map(|(_, batch)| batch.paths()));
            let size = group.len();
            let sharing = (self.waiting.iter())
                .filter(|(_, batch)| batch.paths().any(|it| paths.contains(it)));
            group.extend(sharing.map(|(id, _)| id.as_str()));
            if group.len() == size {
                return group.into_iter().map(String::from).collect();
            }
        }
    }

    /// The files to write, or with `None` to delete, for the store to have these of the batches that wait.
    pub fn writes_for(&self, ids: &[String]) -> Vec<(String, Option<Bytes>)> {
        let changes = differences(&self.stored, &self.stored_with(|id| ids.contains(id)));
        changes.into_iter().map(|it| (it.path, it.after)).collect()
    }

    /// Shows the game the stored files, with the batches that wait. It does nothing while there are
    /// batches to take, since their changes would be lost.
    pub fn refresh(&mut self) {
        if differences(&self.batched, &self.folder.snapshot()).is_empty() {
            self.batched = self.stored_with(|_| true);
            self.folder.reset(self.batched.clone());
        }
    }

    /// Has a game that is idle at its title show what another has stored, and returns whether it was
    /// idle. Otherwise it takes in the other's progress when it next saves.
    pub fn catch_up(&self, game: &mut Game) -> bool {
        let is_idle = game.is_idle_at_title();
        if is_idle {
            game.close();
            game.reload_files();
            game.reload_progress();
            game.go_to(Destination::Title);
        }
        is_idle
    }

    fn stored_with(&self, is_wanted: impl Fn(&String) -> bool) -> Files {
        let folder = MemoryFolder::with_files(self.stored.clone());
        for (_, batch) in self.waiting.iter().filter(|(id, _)| is_wanted(id)) {
            batch.apply(&folder);
        }
        folder.snapshot()
    }
}
