//! Searches the data folder for files that look meant for the game but that it does not read, and
//! says what to call them or where to put them.
//!
//! The console's card is slow, so a step of the search lists one folder or reads one small file, and a
//! file is read only if its name leaves the matter open.

mod advice;
#[cfg(test)]
mod tests;

use std::collections::{BTreeSet, VecDeque};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use crate::base::assets::{Diagnostic, Storage, TextFile, read_text};
use advice::{FolderEntry, NameVerdict};

/// A search stops after this many steps, which take two seconds at one a tick.
const MAX_STEPS: usize = 120;
/// Deep enough for `an-archive/missions/part-1/raid.toml`.
const MAX_DEPTH: usize = 3;
/// As large as content may be. A larger text is a recording.
const MAX_READ_BYTES: usize = 64 << 10;
/// Of the files in one folder that need the same change, this many get a notice and the rest are
/// counted.
const MAX_NAMED_ALIKE: usize = 3;

/// A queued step of the search. Its path is relative to the data folder.
enum Job {
    List(PathBuf),
    Read(PathBuf),
}

/// A search of the data folder, which can be restarted.
#[derive(Default)]
pub struct UnusedFileSearch {
    data_folder: PathBuf,
    jobs: VecDeque<Job>,
    steps: usize,
    found: Vec<(PathBuf, String)>,
    /// Files that were read and needed no advice. Later searches skip them.
    cleared: BTreeSet<PathBuf>,
}

impl UnusedFileSearch {
    pub fn start(&mut self, data: &Path) {
        self.data_folder = data.into();
        self.jobs = [Job::List(PathBuf::new())].into();
        self.steps = 0;
        self.found.clear();
    }

    pub fn is_searching(&self) -> bool {
        !self.jobs.is_empty()
    }

    /// Lists one folder or reads one file. The last step returns all that was found.
    pub fn step(&mut self, storage: &dyn Storage) -> Vec<Diagnostic> {
        match self.jobs.pop_front() {
            Some(Job::List(folder)) => self.list(storage, folder),
            Some(Job::Read(path)) => self.read(storage, path),
            None => {}
        }
        self.steps += 1;
        self.jobs.truncate(MAX_STEPS.saturating_sub(self.steps));
        if self.is_searching() {
            return Vec::new();
        }
        self.notices()
    }

    fn list(&mut self, storage: &dyn Storage, folder: PathBuf) {
        let mut names = storage
            .list(&self.data_folder.join(&folder))
            .unwrap_or_default();
        if names.is_empty() && FolderEntry::new(&folder).may_be_a_file() {
            return self.jobs.push_back(Job::Read(folder));
        }
        names.sort();
        let may_descend = folder.iter().count() < MAX_DEPTH;
        for path in names.iter().map(|name| folder.join(name)) {
            match FolderEntry::new(&path).judge_by_name() {
                NameVerdict::Advice(advice) => self.found.push((path, advice)),
                _ if self.cleared.contains(&path) => {}
                NameVerdict::GamesFolder => self.jobs.push_front(Job::List(path)),
                NameVerdict::List if may_descend => self.jobs.push_back(Job::List(path)),
                NameVerdict::Read => self.jobs.push_back(Job::Read(path)),
                NameVerdict::List | NameVerdict::Ignore => {}
            }
        }
    }

    fn read(&mut self, storage: &dyn Storage, path: PathBuf) {
        let bytes = storage.read_at_most(&self.data_folder.join(&path), MAX_READ_BYTES);
        if bytes
            .as_ref()
            .is_err_and(|error| error.kind() != ErrorKind::FileTooLarge)
        {
            return;
        }
        let file = TextFile::new(path.display().to_string(), bytes).ok();
        match file.and_then(|file| FolderEntry::new(&path).advice_from_text(&file)) {
            Some(advice) => self.found.push((path, advice)),
            None => _ = self.cleared.insert(path),
        }
    }

    fn notices(&mut self) -> Vec<Diagnostic> {
        let mut found = std::mem::take(&mut self.found);
        found.sort_by(|a, b| (a.0.parent(), &a.1).cmp(&(b.0.parent(), &b.1)));
        let mut notices = Vec::new();
        for alike in found.chunk_by(|a, b| a.0.parent() == b.0.parent() && a.1 == b.1) {
            for (index, (path, advice)) in alike.iter().enumerate().take(MAX_NAMED_ALIKE) {
                let path = self.data_folder.join(path);
                let rest = alike.len() - MAX_NAMED_ALIKE.min(alike.len());
                let cause = if index + 1 == MAX_NAMED_ALIKE && rest > 0 {
                    format!("{advice}. The same goes for {rest} more beside it")
                } else {
                    advice.clone()
                };
                notices.push(Diagnostic::in_file(path.display(), cause));
            }
        }
        notices
    }
}

/// Fails for a file in a `palettes` folder that the game would not read under that name.
pub fn validate_palette_name(path: &Path) -> Result<(), Diagnostic> {
    let whole = std::path::absolute(path).unwrap_or_else(|_| path.into());
    let folder = whole.parent().and_then(Path::file_name).unwrap_or_default();
    if !folder.eq_ignore_ascii_case("palettes") {
        return Ok(());
    }
    let within = Path::new(folder).join(path.file_name().unwrap_or_default());
    let advice = FolderEntry::new(&within).palette_advice();
    advice.map_or(Ok(()), |it| Err(Diagnostic::in_file(path.display(), it)))
}

/// Says where a file belongs if it is in the wrong one of the game's folders, such as a map in
/// `missions/`. A search does not read scenes, so call this for one that fails to load.
pub fn check_misplaced(storage: &dyn Storage, path: &Path) -> Option<Diagnostic> {
    let within = Path::new(path.parent()?.file_name()?).join(path.file_name()?);
    let advice = FolderEntry::new(&within).advice_from_text(&read_text(storage, path).ok()?)?;
    Some(Diagnostic::in_file(path.display(), advice))
}
