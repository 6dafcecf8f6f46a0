//! The console's SD card in memory, for tests. It is as strict as 3dbrew says the real one is.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use crate::app::platform::disk::translate_console_error;
use crate::base::assets::{MAX_FOLDER_ENTRIES, RepoStorage, Storage, TextFile};
use crate::base::unicode::{composed, eq_ignore_case};

/// The file service's result codes.
const NO_SUCH_FILE: u32 = 0xC880_4478;
const NO_SUCH_FOLDER: u32 = 0xC880_4471;
const ALREADY_EXISTS: u32 = 0xC820_44BE;
const FULL: u32 = 0xC860_44D2;
const INVALID_PATH: u32 = 0xE0E0_46BE;

/// A card in memory. Its clones are the same card.
#[derive(Clone, Default)]
pub struct FakeSdCard {
    pub files: Rc<RefCell<BTreeMap<PathBuf, Vec<u8>>>>,
    /// How many more bytes, deletes and renames succeed before the card fails. None for no limit.
    pub steps_left: Rc<Cell<Option<usize>>>,
    /// Whether a write leaves the old contents beyond its end.
    pub keeps_tails: bool,
}

fn failure(code: u32) -> io::Error {
    translate_console_error(io::Error::from_raw_os_error(code.cast_signed()))
}

/// FAT keeps the case of a name, and ignores it.
fn folded(path: &Path) -> PathBuf {
    path.to_string_lossy().to_lowercase().into()
}

impl FakeSdCard {
    pub fn with_files(files: &[(&str, &[u8])]) -> Self {
        let card = Self::default();
        card.files.borrow_mut().extend(
            files
                .iter()
                .map(|(name, bytes)| (name.into(), bytes.to_vec())),
        );
        card
    }

    pub fn bytes(&self, name: &str) -> Option<Vec<u8>> {
        let path = self.stored(Path::new(name)).ok()?;
        self.files.borrow().get(&path).cloned()
    }

    /// The path of a file as it is stored.
    fn stored(&self, path: &Path) -> io::Result<PathBuf> {
        let wanted = folded(path);
        let files = self.files.borrow();
        match files.keys().find(|it| folded(it) == wanted) {
            Some(found) => Ok(found.clone()),
            None if self.names(path.parent().unwrap_or(path)).is_empty() => {
                Err(failure(NO_SUCH_FOLDER))
            }
            None => Err(failure(NO_SUCH_FILE)),
        }
    }

    fn names(&self, folder: &Path) -> Vec<String> {
        let files = self.files.borrow();
        let wanted = folded(folder);
        let within = files
            .keys()
            .filter(|path| folded(path).starts_with(&wanted));
        let names = within.filter_map(|path| path.iter().nth(folder.iter().count())?.to_str());
        let mut names: Vec<String> = names.map(String::from).collect();
        names.dedup();
        names
    }

    fn step(&self) -> io::Result<()> {
        let left = self.steps_left.get();
        self.steps_left.set(left.map(|left| left.saturating_sub(1)));
        if left == Some(0) {
            return Err(failure(FULL));
        }
        Ok(())
    }
}

impl Storage for FakeSdCard {
    fn read_romfs(&self, name: &str) -> io::Result<Vec<u8>> {
        RepoStorage.read_romfs(name)
    }

    fn read_at_most(&self, path: &Path, most_bytes: usize) -> io::Result<Vec<u8>> {
        let bytes = self.files.borrow()[&self.stored(path)?].clone();
        if bytes.len() > most_bytes {
            let cause = TextFile::too_large_message(most_bytes);
            return Err(io::Error::new(io::ErrorKind::FileTooLarge, cause));
        }
        Ok(bytes)
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<String>> {
        match self.names(folder) {
            names if names.is_empty() => Err(failure(NO_SUCH_FOLDER)),
            names if names.len() > MAX_FOLDER_ENTRIES => {
                Err(io::Error::other("holds too many files"))
            }
            names => Ok(names),
        }
    }

    fn actual_name(&self, folder: &Path, name: &str) -> Option<String> {
        let is_it = |other: &String| eq_ignore_case(&composed(other), &composed(name));
        self.names(folder).into_iter().find(is_it)
    }

    fn write(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        if (path.to_string_lossy()).contains(['"', '*', ':', '<', '>', '?', '\\', '|']) {
            return Err(failure(INVALID_PATH));
        }
        let path = self.stored(path).unwrap_or_else(|_| path.into());
        let mut files = self.files.borrow_mut();
        let file = files.entry(path).or_default();
        if !self.keeps_tails {
            file.clear();
        }
        for (index, &byte) in bytes.iter().enumerate() {
            self.step()?;
            file.resize(file.len().max(index + 1), 0);
            file[index] = byte;
        }
        Ok(())
    }

    fn check_writable(&self, _: &Path) -> io::Result<()> {
        Ok(())
    }

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        let from = self.stored(from)?;
        if self.stored(to).is_ok() {
            return Err(failure(ALREADY_EXISTS));
        }
        self.step()?;
        let mut files = self.files.borrow_mut();
        let bytes = files.remove(&from).unwrap_or_default();
        files.insert(to.into(), bytes);
        Ok(())
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        let path = self.stored(path)?;
        self.step()?;
        self.files.borrow_mut().remove(&path);
        Ok(())
    }
}
