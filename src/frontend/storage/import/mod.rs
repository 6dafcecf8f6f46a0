//! Takes the files that a player drops or picks into their folder, and into the running game.
//!
//! The files are [added](Import::add) first, so that each is checked among the others that it may
//! name. Then each [step](Import::step) checks one, and takes it in unless the player must be asked.

mod candidate;
mod intake;
mod placement;

use std::cmp::Reverse;

use serde::Serialize;

use super::memory_folder::Bytes;
use super::{MemoryFolder, backup};
use crate::app::game::{Destination, Game};
use crate::app::save;
use crate::base::assets::fold_case;
use candidate::{Candidate, Taken};
use intake::Intake;
use placement::{FileName, Place};

/// How far a file has got.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    Unchecked,
    /// It waits for an [answer](Import::answer).
    Asks,
    Taken,
    /// The folder has it already, or the player did not want it.
    Skipped,
    Refused,
}

/// A file of the import, as the player is shown it.
#[derive(Serialize)]
pub struct Item {
    /// Its path as the player had it.
    pub name: String,
    pub status: Status,
    pub lines: Vec<String>,
    /// The ways to take it in, if it asks.
    pub choices: Vec<String>,
    #[serde(skip)]
    candidate: Option<Candidate>,
    #[serde(skip)]
    destination: Option<Destination>,
}

pub struct Import {
    folder: MemoryFolder,
    intake: Intake,
    items: Vec<Item>,
    /// The folder as it would be with every file. `None` until the first step.
    staged: Option<MemoryFolder>,
}

impl Import {
    pub fn new(folder: &MemoryFolder) -> Self {
        Self {
            folder: folder.clone(),
            intake: Intake::default(),
            items: Vec::new(),
            staged: None,
        }
    }

    /// Adds one of the folder's backups, under the path that it had.
    pub fn add_backup(&mut self, path: &str) {
        if let Some(((_, original), bytes)) = backup::parse(path).zip(self.folder.get(path)) {
            self.add(original, &bytes);
        }
    }

    /// Whether a file of this size is worth reading. One that is too large is refused here.
    pub fn admit(&mut self, path: &str, size: u64) -> bool {
        self.intake.admit(path, size)
    }

    /// Whether there are too many files, so that no more need be offered.
    pub fn is_full(&self) -> bool {
        self.intake.is_full
    }

    /// Adds a file or a zip that has been admitted.
    pub fn add(&mut self, path: &str, bytes: &[u8]) {
        self.intake.add(path, bytes);
    }

    /// Notes a file that could not be read.
    pub fn refuse(&mut self, path: &str, cause: &str) {
        self.intake.refuse(path, cause);
    }

    /// Does the next file, and returns how many are left.
    pub fn step(&mut self, game: &mut Game) -> usize {
        // A setting that is yet to be written would be written over an imported file.
        game.close();
        let staged = match self.staged.clone() {
            Some(staged) => staged,
            None => self.stage(),
        };
        let is_unchecked = |item: &Item| item.status == Status::Unchecked;
        if let Some(item) = self.items.iter_mut().find(|it| is_unchecked(it)) {
            item.check(&staged, &self.folder, game);
        }
        let left = self.items.iter().filter(|it| is_unchecked(it)).count();
        if left == 0 {
            self.update(game);
        }
        left
    }

    /// Takes a file in by one of its choices, or with `None` leaves it out.
    pub fn answer(&mut self, index: usize, choice: Option<usize>, game: &mut Game) {
        let Some(item) = self
            .items
            .get_mut(index)
            .filter(|it| it.status == Status::Asks)
        else {
            return;
        };
        game.close();
        match choice {
            Some(choice) => item.take(choice, &self.folder, game),
            None => item.settle(Status::Skipped, "Left out.".into()),
        }
        self.update(game);
    }

    pub fn items(&self) -> &[Item] {
        &self.items
    }

    /// The [`Item`]s as a list in JSON.
    pub fn to_json(&self) -> String {
        serde_json::to_string(&self.items).expect("an item is plain data")
    }

    /// Where the game can show what has come: the list of the first scene, or the only replay.
    pub fn destination(&self) -> Option<Destination> {
        let all = Vec::from_iter(self.items.iter().filter_map(|it| it.destination.as_ref()));
        let scene = all.iter().find(|it| matches!(it, Destination::List(_)));
        match (scene, &all[..]) {
            (Some(&only), _) | (None, &[only]) => Some(only.clone()),
            (None, []) => None,
            (None, _) => Some(Destination::Replays),
        }
    }

    /// Has the game read its files again, and brings the questions up to date with the folder.
    fn update(&mut self, game: &mut Game) {
        if self.items.iter().any(|it| it.status == Status::Taken) {
            game.reload_files();
        }
        for item in self.items.iter_mut().filter(|it| it.status == Status::Asks) {
            item.ask_or_take(&self.folder, game);
        }
    }

    /// Turns the files that have arrived into items, and lays them over a copy of the folder.
    fn stage(&mut self) -> MemoryFolder {
        let mut arrivals = std::mem::take(&mut self.intake.arrivals);
        // The backups of a whole folder stay backups. Alone, they are what the player wants back.
        let is_whole = arrivals
            .iter()
            .any(|(path, _)| backup::original_within(path).is_none());
        // Of two files for one place, the one nearer the top is the one that a game was using.
        arrivals.sort_by_cached_key(|(path, bytes)| {
            let pair = save_pair(path);
            let serial = bytes
                .as_ref()
                .ok()
                .and_then(|it| Some(save::decode(it).ok()?.0));
            let depth = path.matches('/').count();
            (depth, pair.is_none(), pair, Reverse(serial), path.clone())
        });
        let mut pairs = Vec::new();
        for (path, bytes) in arrivals {
            let is_save = bytes.as_ref().is_ok_and(|it| save::decode(it).is_ok());
            let pair = save_pair(&path).filter(|_| is_save);
            let mut item = Item::new(path.clone());
            match (bytes, backup::original_within(&path)) {
                (Err(cause), _) => item.refuse(&cause),
                (Ok(bytes), Some(original)) if is_whole => {
                    item.keep_as_backup(&self.folder, original, bytes)
                }
                // The older file of a pair is only the newer one's spare.
                _ if pair.is_some() && pairs.contains(&pair) => continue,
                (Ok(bytes), _) => match placement::place(&path, &bytes) {
                    Ok(place) => item.candidate = Some(Candidate { place, bytes }),
                    Err(cause) => item.refuse(&cause),
                },
            }
            pairs.push(pair);
            self.items.push(item);
        }
        let staged = MemoryFolder::with_files(self.folder.snapshot());
        for candidate in self
            .items
            .iter()
            .rev()
            .filter_map(|it| it.candidate.as_ref())
        {
            if let Place::File(path) = &candidate.place {
                let path = staged.find(path).unwrap_or(path.clone());
                staged.set(&path, Some(candidate.bytes.clone()));
            }
        }
        self.staged.insert(staged).clone()
    }
}

/// What the two files of a save have in common, such as `data/` and `save-1`.
fn save_pair(path: &str) -> Option<(String, String)> {
    let stem = fold_case(FileName::new(path).first_stem());
    let folder = path.rsplit_once('/').map_or("", |(folder, _)| folder);
    let pair = stem.strip_suffix(['a', 'b'])?;
    save::is_slot_name(&format!("{stem}.bin")).then(|| (folder.into(), pair.into()))
}

impl Item {
    fn new(name: String) -> Self {
        Self {
            name,
            status: Status::Unchecked,
            lines: Vec::new(),
            choices: Vec::new(),
            candidate: None,
            destination: None,
        }
    }

    fn settle(&mut self, status: Status, line: String) {
        self.status = status;
        self.lines = vec![line];
        self.choices.clear();
        self.candidate = None;
    }

    /// What messages call the file.
    fn short_name(&self) -> &str {
        super::memory_folder::file_name(&self.name)
    }

    fn refuse(&mut self, cause: &str) {
        self.settle(Status::Refused, format!("{}: {cause}", self.short_name()));
    }

    /// It is checked if it is ever restored.
    fn keep_as_backup(&mut self, folder: &MemoryFolder, original: &str, bytes: Bytes) {
        // The path was in a zip, so it could be anything.
        match placement::place(original, &bytes) {
            Ok(place) => {
                backup::keep(folder, &place.path(), bytes);
                self.settle(Status::Taken, "Kept as a backup.".into());
            }
            Err(cause) => self.refuse(&cause),
        }
    }

    fn check(&mut self, staged: &MemoryFolder, folder: &MemoryFolder, game: &mut Game) {
        let Some(candidate) = &self.candidate else {
            return;
        };
        let is_new = candidate.find_twin(folder).is_none();
        match is_new.then(|| candidate.validate(staged, self.short_name())) {
            Some(Err(errors)) => {
                self.settle(Status::Refused, String::new());
                self.lines = errors;
            }
            _ => self.ask_or_take(folder, game),
        }
    }

    fn ask_or_take(&mut self, folder: &MemoryFolder, game: &mut Game) {
        let Some(candidate) = &self.candidate else {
            return;
        };
        if let Some(path) = candidate.find_twin(folder) {
            self.destination = candidate::destination(&path);
            self.settle(Status::Skipped, "You have this already.".into());
        } else if let Some(question) = candidate.question(folder, game) {
            self.status = Status::Asks;
            self.lines = question.lines;
            self.choices = question.choices;
        } else {
            self.take(0, folder, game);
        }
    }

    fn take(&mut self, choice: usize, folder: &MemoryFolder, game: &mut Game) {
        match self
            .candidate
            .take()
            .map(|it| it.take(choice, folder, game))
        {
            Some(Ok(Taken { news, destination })) => {
                self.destination = destination;
                self.settle(Status::Taken, news);
            }
            Some(Err(cause)) => self.refuse(&cause),
            None => {}
        }
    }
}
