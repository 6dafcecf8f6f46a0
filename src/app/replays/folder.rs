//! Reads, writes and deletes the files of `replays/` in the data folder.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use crate::base::assets::{Diagnostic, Storage, list_folder, resolve_path, write_lock};
use crate::sim::replay::{Replay, ReplayError, Summary};

pub const FOLDER: &str = "replays";
pub const EXTENSION: &str = "replay";
/// A file is written under this name, which no list shows, and renamed once it is whole.
const PARTIAL: &str = ".saving.part";
/// A folder holds no more, so that it can always be listed.
pub const MAX_REPLAYS: usize = 1000;
const MAX_STEM_CHARS: usize = 24;

pub fn has_extension(path: &Path) -> bool {
    (path.extension()).is_some_and(|it| it.eq_ignore_ascii_case(EXTENSION))
}

/// The number that a file's name begins with.
fn number(path: &Path) -> Option<u32> {
    let name = path.file_name()?.to_str()?;
    name.split(|it: char| !it.is_ascii_digit())
        .next()?
        .parse()
        .ok()
}

/// The latest first, and then those that have been given other names.
pub fn list(storage: &dyn Storage, data: &Path) -> Result<Vec<PathBuf>, Diagnostic> {
    let mut paths = list_folder(storage, data, FOLDER)?;
    paths.retain(|path| has_extension(path));
    paths.sort_by_cached_key(|path| std::cmp::Reverse(number(path)));
    Ok(paths)
}

/// A stranger's words as part of a name that any card takes.
fn plain_words(text: &str) -> String {
    let words = text.split(|it: char| !it.is_ascii_alphanumeric());
    let joined = Vec::from_iter(words.filter(|word| !word.is_empty())).join("-");
    joined[..joined.len().min(MAX_STEM_CHARS)].to_ascii_lowercase()
}

/// Saves a replay under the next number, whole or not at all, and returns its path. `map_name` has
/// been through the word filter.
pub fn save(
    storage: &dyn Storage,
    data: &Path,
    replay: &Replay,
    map_name: &str,
) -> Result<PathBuf, Diagnostic> {
    let _turn = write_lock(storage, data)?;
    let others = list(storage, data)?;
    let folder = resolve_path(storage, data, FOLDER);
    if others.len() >= MAX_REPLAYS {
        let cause = format!("holds {MAX_REPLAYS} replays already: delete some");
        return Err(Diagnostic::in_file(folder.display(), cause));
    }
    // No other name begins with this number, so nothing is overwritten.
    let taken = Vec::from_iter(others.iter().filter_map(|path| number(path)));
    let after_last = taken.first().and_then(|last| last.checked_add(1));
    let next = after_last.or_else(|| (1..).find(|it| !taken.contains(it)));
    let name = format!("{:04} {map_name}", next.unwrap_or(1));
    let [name, mode] = [&name, replay.info.mode_key()].map(plain_words);
    let path = folder.join(format!("{name}-{mode}.{EXTENSION}"));
    let partial = folder.join(PARTIAL);
    let written = storage.write(&partial, &replay.to_bytes());
    if let Err(error) = written.and_then(|()| storage.rename(&partial, &path)) {
        // On a full card it would keep the space that progress needs.
        _ = storage.remove(&partial);
        return Err(Diagnostic::in_file(folder.display(), error));
    }
    Ok(path)
}

pub fn load(storage: &dyn Storage, path: &Path) -> Result<Replay, Diagnostic> {
    let refuse = |cause: &dyn std::fmt::Display| Diagnostic::in_file(path.display(), cause);
    match storage.read_at_most(path, Replay::MAX_BYTES) {
        Ok(bytes) => Replay::from_bytes(&bytes).map_err(|error| refuse(&error)),
        Err(error) if error.kind() == ErrorKind::FileTooLarge => {
            Err(refuse(&ReplayError::TooLarge))
        }
        Err(error) => Err(refuse(&error)),
    }
}

/// What a file says of itself, or what is wrong with it.
pub fn read_summary(storage: &dyn Storage, path: &Path) -> Result<Summary, String> {
    let start = storage.read_start(path, Summary::BYTES);
    Summary::from_start(&start.map_err(|it| it.to_string())?).map_err(|it| it.to_string())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::testing::FakeSdCard;
    use crate::sim::replay::testing::SAMPLE;

    fn save_sample(card: &FakeSdCard, map_name: &str) -> Result<String, String> {
        let replay = Replay::from_bytes(SAMPLE).unwrap();
        let saved = save(card, Path::new("d"), &replay, map_name);
        (saved.map(|path| path.display().to_string())).map_err(|it| it.to_string())
    }

    #[test]
    fn each_replay_takes_the_next_number_and_a_name_that_the_card_allows() {
        let card = FakeSdCard::with_files(&[
            ("d/Replays/0009-REEF-AFLOAT.REPLAY", b"old"),
            ("d/Replays/best.replay", b"renamed"),
            ("d/Replays/notes.txt", b""),
        ]);
        let saved = ["Reef", "../¿Qué: ***?"].map(|name| save_sample(&card, name).unwrap());
        let names = ["0010-reef-afloat", "0011-qu-afloat"];
        assert_eq!(saved, names.map(|it| format!("d/Replays/{it}.replay")));
        assert_eq!(card.bytes(&saved[0]).unwrap(), SAMPLE);
        let listed = list(&card, Path::new("d")).unwrap();
        let stems = listed.iter().map(|path| path.file_stem().unwrap());
        assert!(stems.eq([names[1], names[0], "0009-REEF-AFLOAT", "best"]));

        let last = format!("d/replays/{}-reef-afloat.replay", u32::MAX);
        let card = FakeSdCard::with_files(&[(&last, b"last")]);
        let saved = [(); 2].map(|()| save_sample(&card, "Reef").unwrap());
        assert_eq!(
            saved,
            [1, 2].map(|it| format!("d/replays/000{it}-reef-afloat.replay"))
        );
    }

    #[test]
    fn a_card_that_fills_up_is_named_as_the_cause_and_lists_no_part_of_a_replay() {
        for steps in [0, 1, SAMPLE.len() - 1, SAMPLE.len()] {
            let card = FakeSdCard::default();
            card.steps_left.set(Some(steps));
            let error = save_sample(&card, "Reef").unwrap_err();
            assert_eq!(error, "d/replays: the card is full");
            assert_eq!(list(&card, Path::new("d")), Ok(Vec::new()));
            card.steps_left.set(None);
            let path = save_sample(&card, "Reef").unwrap();
            assert_eq!(card.bytes(&path).unwrap(), SAMPLE);
            assert_eq!(card.files.borrow().len(), 1);
        }
    }
}
