//! A data folder in memory, as a [`Storage`].

use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, ErrorKind};
use std::path::Path;
use std::rc::Rc;
use std::time::Duration;

use crate::app::profile::GAME_LOCK;
use crate::base::assets::{FileLock, MAX_FOLDER_ENTRIES, Storage, TextFile, fold_case};

/// A file's contents, which copies of a folder share.
pub(super) type Bytes = Rc<[u8]>;
/// Files by their paths.
pub(super) type Files = BTreeMap<String, Bytes>;

/// The path of the folder itself.
pub(super) fn root() -> &'static Path {
    Path::new("")
}

/// The last part of a path.
pub(super) fn file_name(path: &str) -> &str {
    path.rsplit_once('/').map_or(path, |(_, name)| name)
}

/// The player's files, and the game's own from inside the program. Its clones are the same folder.
#[derive(Clone, Default)]
pub struct MemoryFolder {
    files: Rc<RefCell<Files>>,
    on_change: Option<Rc<dyn Fn()>>,
    is_in_use: bool,
    /// Whether the save has been given other progress since the last batch, and not just played on.
    pub(super) is_progress_replaced: Rc<Cell<bool>>,
}

impl MemoryFolder {
    /// An empty folder that calls `on_change` after each write. `is_in_use` says that another game
    /// was using the same store first.
    pub fn new(is_in_use: bool, on_change: impl Fn() + 'static) -> Self {
        Self {
            on_change: Some(Rc::new(on_change)),
            is_in_use,
            ..Self::default()
        }
    }

    pub(super) fn with_files(files: Files) -> Self {
        Self {
            files: Rc::new(files.into()),
            ..Self::default()
        }
    }

    /// The files as they are now.
    pub(super) fn snapshot(&self) -> Files {
        self.files.borrow().clone()
    }

    /// Replaces all the files, which does not count as a write.
    pub(super) fn reset(&self, files: Files) {
        self.files.replace(files);
    }

    pub(super) fn get(&self, path: &str) -> Option<Bytes> {
        self.files.borrow().get(path).cloned()
    }

    pub(super) fn paths(&self) -> Vec<String> {
        self.files.borrow().keys().cloned().collect()
    }

    /// Writes a file, or with `None` deletes it.
    pub(super) fn set(&self, path: &str, bytes: Option<Bytes>) {
        match bytes {
            Some(bytes) => self.files.borrow_mut().insert(path.into(), bytes),
            None => self.files.borrow_mut().remove(path),
        };
        if let Some(on_change) = &self.on_change {
            on_change();
        }
    }

    /// How a path is spelt here, if a file has it in any letter case.
    pub(super) fn find(&self, path: &str) -> Option<String> {
        let folded = fold_case(path);
        let files = self.files.borrow();
        files.keys().find(|it| fold_case(it) == folded).cloned()
    }

    /// `path`, or if that is taken, the same with a number before its extension.
    pub(super) fn free_path(&self, path: &str) -> String {
        let (stem, extension) = path.rsplit_once('.').unwrap_or((path, ""));
        let numbered = (2..).map(|number| format!("{stem} ({number}).{extension}"));
        (std::iter::once(path.to_owned()).chain(numbered))
            .find(|it| self.find(it).is_none())
            .expect("the numbers never end")
    }

    fn existing(&self, path: &Path) -> io::Result<Bytes> {
        self.get(&key(path)).ok_or(ErrorKind::NotFound.into())
    }

    /// The names of the files and folders in a folder.
    fn names(&self, folder: &Path) -> BTreeSet<String> {
        let prefix = String::from_iter(parts(folder).map(|part| part + "/"));
        let files = self.files.borrow();
        let within = files.keys().filter_map(|path| path.strip_prefix(&prefix));
        let names = within.filter_map(|rest| rest.split('/').next());
        names.map(String::from).collect()
    }
}

fn parts(path: &Path) -> impl Iterator<Item = String> {
    path.iter().map(|part| part.to_string_lossy().into_owned())
}

fn key(path: &Path) -> String {
    Vec::from_iter(parts(path)).join("/")
}

impl Storage for MemoryFolder {
    fn read_romfs(&self, name: &str) -> io::Result<Vec<u8>> {
        // The tests' rigs all read the repository's own.
        #[cfg(test)]
        return crate::base::assets::RepoStorage.read_romfs(name);
        #[cfg(not(test))]
        crate::frontend::read_embedded_romfs(name)
    }

    fn read_at_most(&self, path: &Path, max_bytes: usize) -> io::Result<Vec<u8>> {
        let bytes = self.existing(path)?;
        if bytes.len() > max_bytes {
            let cause = TextFile::too_large_message(max_bytes);
            return Err(io::Error::new(ErrorKind::FileTooLarge, cause));
        }
        Ok(bytes.to_vec())
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<String>> {
        let names = self.names(folder);
        match names.len() {
            0 => Err(ErrorKind::NotFound.into()),
            1..=MAX_FOLDER_ENTRIES => Ok(names.into_iter().collect()),
            _ => Err(io::Error::other(format!(
                "holds more than {MAX_FOLDER_ENTRIES} files"
            ))),
        }
    }

    fn actual_name(&self, folder: &Path, name: &str) -> Option<String> {
        let names = Some(self.names(folder)).filter(|names| !names.contains(name))?;
        let folded = fold_case(name);
        names.into_iter().find(|other| fold_case(other) == folded)
    }

    fn write(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        self.set(&key(path), Some(bytes.into()));
        Ok(())
    }

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        let bytes = self.existing(from)?;
        self.set(&key(from), None);
        self.set(&key(to), Some(bytes));
        Ok(())
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        self.existing(path).map(|_| self.set(&key(path), None))
    }

    fn lock(&self, path: &Path, _wait: Duration) -> io::Result<FileLock> {
        if self.is_in_use && path.ends_with(GAME_LOCK) {
            return Err(ErrorKind::WouldBlock.into());
        }
        Ok(None)
    }
}
