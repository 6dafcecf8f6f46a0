//! The console's files: the romfs, and the game's folder on the SD card.

use std::path::{Path, PathBuf};
use std::{fs, io};

use ctru::services::romfs::RomFS;
use halocline::platform::{Diagnostic, DiskStorage, Options, Storage, read_optional_text};

use crate::Outcome;

const FOLDER: &str = "sdmc:/3ds/halocline";

/// The console's storage.
pub struct ConsoleStorage {
    _romfs: Option<RomFS>,
}

impl ConsoleStorage {
    pub fn mount() -> Outcome<Self> {
        Ok(Self {
            _romfs: Some(RomFS::new()?),
        })
    }
}

impl DiskStorage for ConsoleStorage {
    fn load_romfs(&self, name: &str) -> io::Result<Vec<u8>> {
        fs::read(format!("romfs:/{name}"))
    }
}

/// A path that the player wrote: from the card's root if it starts with `/`, else from the game's folder.
pub fn path(written: impl AsRef<Path>) -> PathBuf {
    let written = written.as_ref().to_string_lossy();
    match written.strip_prefix("sdmc:").unwrap_or(&written) {
        rooted if rooted.starts_with('/') => format!("sdmc:{rooted}").into(),
        relative => format!("{FOLDER}/{relative}").into(),
    }
}

/// The options in `args.txt`, if there is one.
pub fn options(card: &ConsoleStorage) -> Outcome<Options> {
    let mut options = match read_optional_text(card, &path("args.txt"))? {
        Some(file) => Options::parse_file(&file)?,
        None => Options::default(),
    };
    for file in [&mut options.input, &mut options.record, &mut options.data] {
        *file = file.take().map(path);
    }
    if options.record.is_some() && options.record == options.input {
        return Err(Diagnostic::new(
            "args.txt: --record would overwrite the script that --input reads",
        )
        .into());
    }
    // As on the desktop, a run with a tick limit touches no settings or saves unless `--data` is
    // given.
    if options.tick_limit().is_none() {
        options.data.get_or_insert_with(|| FOLDER.into());
    }
    Ok(options)
}

/// Writes a file, making its folder if that is missing. It works before the romfs is mounted.
pub fn write(path: &Path, text: &str) -> Result<(), Diagnostic> {
    let written = ConsoleStorage { _romfs: None }.write(path, text.as_bytes());
    written.map_err(|error| Diagnostic::in_file(path.display(), error))
}
