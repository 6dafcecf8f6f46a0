//! The storage that tests and benchmarks load the game's files from.

use std::path::Path;
use std::{fs, io};

use crate::app::platform::DiskStorage;

/// The repository's own `romfs/`, and the real disk for any other path.
pub struct RepoStorage;

impl DiskStorage for RepoStorage {
    fn load_romfs(&self, name: &str) -> io::Result<Vec<u8>> {
        let romfs = Path::new(env!("CARGO_MANIFEST_DIR")).join("romfs");
        fs::read(romfs.join(name))
    }
}
