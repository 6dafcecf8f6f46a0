//! Saves into two files in turn, so that a write which fails leaves the one before it whole.
//!
//! The pair is `save-1a.bin` and `save-1b.bin`. If neither is valid, or either is a newer game's,
//! both are left alone for good, and `save-2a.bin` and `save-2b.bin` serve instead, and so on.

use std::path::{Path, PathBuf};

use super::Progress;
use super::envelope::{self, DecodedSave};
use crate::base::assets::{Diagnostic, Storage, is_missing, resolve_path};

/// How many pairs of files are looked for.
const PAIRS: u8 = 9;

/// Where the next save goes.
#[derive(Clone, Debug)]
pub struct SaveSlots {
    folder: PathBuf,
    pair: u8,
    side: usize,
    serial: u64,
    /// The progress as it was last read or written, to tell this game's changes from another's.
    base: Progress,
    /// What a write that failed was to save. It may have reached the card even so.
    failed_write: Option<Progress>,
}

/// What was found in the data folder at the start.
#[derive(Debug)]
pub struct LoadedSave {
    /// From the latest valid save.
    pub progress: Progress,
    /// Where to save, if anywhere is safe.
    pub slots: Option<SaveSlots>,
    /// What the player must be told.
    pub notice: Option<String>,
}

fn name(pair: u8, side: usize) -> String {
    format!("save-{pair}{}.bin", ['a', 'b'][side])
}

/// Whether the game saves under this name.
pub fn is_slot_name(file: &str) -> bool {
    file.starts_with("save-") && (1..=PAIRS).any(|pair| (0..2).any(|side| name(pair, side) == file))
}

/// What is in a pair of files.
#[derive(Default)]
struct Pair {
    /// The latest valid save: its serial, side and progress.
    latest: Option<(u64, usize, Progress)>,
    /// The salvage that it was given for being of an older version.
    back_pay: u32,
    damaged: Option<String>,
    newer: Option<String>,
    unreadable: Option<String>,
}

impl Pair {
    fn read(storage: &dyn Storage, folder: &Path, pair: u8) -> Self {
        let mut found = Self::default();
        let files =
            [0, 1].map(|side| storage.read(&resolve_path(storage, folder, &name(pair, side))));
        // A first save on a full card leaves an empty file, with nothing in it to keep.
        if matches!(&files, [Ok(first), Err(second)] if first.is_empty() && is_missing(second)) {
            return found;
        }
        for (side, file) in files.into_iter().enumerate() {
            match file.map(|bytes| (envelope::decode(&bytes), bytes)) {
                Ok((DecodedSave::Valid(serial, progress), bytes)) => {
                    if found
                        .latest
                        .as_ref()
                        .is_none_or(|(other, ..)| serial > *other)
                    {
                        found.back_pay = envelope::back_pay(&bytes, &progress);
                        found.latest = Some((serial, side, *progress));
                    }
                }
                Ok((DecodedSave::Damaged, _)) => {
                    let before = found.damaged.map_or(String::new(), |other| other + " and ");
                    found.damaged = Some(before + &name(pair, side));
                }
                Ok((DecodedSave::Newer, _)) => found.newer = Some(name(pair, side)),
                Err(error) if is_missing(&error) => {}
                Err(error) => {
                    found.unreadable =
                        Some(format!("{} can't be read ({})", name(pair, side), error))
                }
            }
        }
        found
    }
}

impl SaveSlots {
    /// Finds the latest save in a folder. It writes nothing.
    pub fn open(storage: &dyn Storage, folder: &Path) -> LoadedSave {
        let slots = |pair, side, serial, base: &Progress| {
            Some(Self {
                folder: folder.into(),
                pair,
                side,
                serial,
                base: base.clone(),
                failed_write: None,
            })
        };
        let saved_in = |pair| {
            format!(
                "Progress is saved in {} and {}.",
                name(pair, 0),
                name(pair, 1)
            )
        };
        let mut free = None;
        let mut kept = None;
        let mut progress = Progress::default();
        for pair in 1..=PAIRS {
            match Pair::read(storage, folder, pair) {
                // The unreadable file may hold the latest save, and be readable another day.
                Pair {
                    unreadable: Some(cause),
                    latest,
                    ..
                } => {
                    return LoadedSave {
                        progress: latest.map_or(progress, |(.., latest)| latest),
                        slots: None,
                        notice: Some(format!(
                            "{cause}. The files are kept. You can play, but progress is not saved."
                        )),
                    };
                }
                Pair {
                    newer: Some(file),
                    latest,
                    ..
                } => {
                    progress = latest.map_or(progress, |(.., latest)| latest);
                    kept = Some(format!(
                        "{file} is from a newer version of the game, and is kept as it is."
                    ));
                }
                Pair {
                    latest: Some((serial, side, progress)),
                    back_pay,
                    damaged,
                    ..
                } => {
                    let fallen_back = damaged.map(|file| {
                        format!(
                            "{file} is damaged, so the other save, {}, was loaded.",
                            name(pair, side)
                        )
                    });
                    let notice =
                        fallen_back.or(kept.map(|kept| format!("{kept} {}", saved_in(pair))));
                    let paid = (back_pay > 0).then(|| {
                        format!("Morse lessons now pay. You have been given {back_pay} salvage for those that you had passed.")
                    });
                    let notice =
                        (notice.into_iter().chain(paid)).reduce(|one, other| one + " " + &other);
                    return LoadedSave {
                        slots: slots(pair, 1 - side, serial, &progress),
                        progress,
                        notice,
                    };
                }
                Pair {
                    damaged: Some(files),
                    ..
                } => {
                    kept = Some(format!(
                        "The save in {files} is damaged, and is kept as it is."
                    ));
                }
                Pair { .. } => free = free.or(Some(pair)),
            }
        }
        let from_now = free.map_or(
            "Progress is not saved until you move such files away.".into(),
            saved_in,
        );
        LoadedSave {
            slots: free.and_then(|pair| slots(pair, 0, 0, &progress)),
            progress,
            notice: kept.map(|kept| format!("{kept} {from_now}")),
        }
    }

    /// Writes over the older save, after merging whatever another game has saved meanwhile into
    /// `progress`. After a failure the next try goes to the same file.
    pub fn save(
        &mut self,
        storage: &dyn Storage,
        progress: &mut Progress,
    ) -> Result<(), Diagnostic> {
        self.merge_other_saves(storage, progress)?;
        let serial = self.serial.saturating_add(1);
        let bytes = envelope::encode(envelope::VERSION, serial, progress);
        let name = name(self.pair, self.side);
        if let Err(error) = storage.write(&resolve_path(storage, &self.folder, &name), &bytes) {
            self.failed_write = Some(progress.clone());
            return Err(Diagnostic::in_file(name, error));
        }
        self.adopt((serial, self.side, progress.clone()));
        Ok(())
    }

    /// Saves other progress in a folder whose writes can't fail, as the next after its latest.
    pub fn overwrite(storage: &dyn Storage, folder: &Path, progress: &Progress) {
        if let Some(mut slots) = Self::open(storage, folder).slots {
            _ = slots.save(storage, &mut progress.clone());
        }
    }

    /// Adds to such a folder what a copy of it has gained between `before` and `after`. The new
    /// save is later than both, so that a game on either takes it in.
    pub fn merge_copy(
        storage: &dyn Storage,
        folder: &Path,
        before: &dyn Storage,
        after: &dyn Storage,
    ) {
        let [theirs, base, mut ours] = [storage, before, after].map(|it| Self::open(it, folder));
        ours.progress.merge(&base.progress, &theirs.progress);
        if let Some(mut slots) = theirs.slots {
            slots.serial = slots.serial.max(ours.slots.map_or(0, |it| it.serial));
            _ = slots.save(storage, &mut ours.progress);
        }
    }

    /// Gives such a folder the progress of a copy of it, in a save that is later than both.
    pub fn replace_with_copy(storage: &dyn Storage, folder: &Path, copy: &dyn Storage) {
        let mut ours = Self::open(copy, folder);
        if let Some(mut slots) = Self::open(storage, folder).slots {
            slots.serial = slots.serial.max(ours.slots.map_or(0, |it| it.serial));
            // Into both files, or a fault in one would bring back the old progress.
            for _ in 0..2 {
                _ = slots.save(storage, &mut ours.progress);
            }
        }
    }

    fn merge_other_saves(
        &mut self,
        storage: &dyn Storage,
        progress: &mut Progress,
    ) -> Result<(), Diagnostic> {
        let found = Pair::read(storage, &self.folder, self.pair);
        if let Some(file) = found.newer {
            return Err(Diagnostic::in_file(
                file,
                "is from a newer version of the game",
            ));
        }
        if let Some(cause) = found.unreadable {
            return Err(Diagnostic::new(cause));
        }
        if let Some(latest) = found.latest.filter(|latest| latest.0 > self.serial) {
            if self.failed_write.as_ref() != Some(&latest.2) {
                progress.merge(&self.base, &latest.2);
            }
            self.adopt(latest);
        }
        Ok(())
    }

    /// Takes a save that is on the card, with its serial and side, as the one to follow.
    fn adopt(&mut self, (serial, side, progress): (u64, usize, Progress)) {
        self.serial = serial;
        self.side = 1 - side;
        self.base = progress;
        self.failed_write = None;
    }
}
