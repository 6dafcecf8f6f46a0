//! Gathers the files of an import, out of zips too, within limits and without the litter of other programs.

use super::super::memory_folder::{Bytes, file_name};
use super::super::zip_file::Unpacker;
use super::placement::FileName;
use crate::base::assets::{TextFile, fold_case};
use crate::sim::replay::Replay;

/// Twice a folder with as many replays as the game saves.
const MAX_TOTAL_BYTES: usize = 128 << 20;
/// Files, and entries of a zip.
const MAX_FILES: usize = 4096;
/// What systems, and the game itself, leave in a folder.
const LITTER: [&str; 5] = [
    "thumbs.db",
    "desktop.ini",
    "bench.json",
    "report.json",
    "error.txt",
];

/// A file's path as the player had it, and its bytes or why they were not read.
pub type Arrival = (String, Result<Bytes, String>);

#[derive(Default)]
pub struct Intake {
    pub arrivals: Vec<Arrival>,
    file_count: usize,
    total_bytes: u64,
    /// Whether a limit of the whole import has been passed.
    pub is_full: bool,
}

fn is_zip(path: &str) -> bool {
    FileName::new(path).extension == "zip"
}

fn is_litter(path: &str) -> bool {
    let name = fold_case(file_name(path));
    name.is_empty()
        || name.starts_with('.')
        || name.ends_with(".part")
        || LITTER.contains(&name.as_str())
        || path.split('/').any(|it| it == "__MACOSX" || it == ".git")
}

impl Intake {
    /// Whether a file of this size is worth reading. If it is too large, it is noted as refused.
    pub fn admit(&mut self, path: &str, size: u64) -> bool {
        if is_zip(path) {
            // Its files count towards the total, and it does not.
            self.admit_up_to(path, size, MAX_TOTAL_BYTES)
        } else {
            self.admit_unpacked(path, size)
        }
    }

    fn admit_unpacked(&mut self, path: &str, size: u64) -> bool {
        if !self.admit_up_to(path, size, Replay::MAX_BYTES) {
            return false;
        }
        self.total_bytes += size;
        self.total_bytes <= MAX_TOTAL_BYTES as u64
            || self.give_up(path, &format!("{} MiB", MAX_TOTAL_BYTES >> 20))
    }

    fn admit_up_to(&mut self, path: &str, size: u64, most: usize) -> bool {
        if self.is_full || is_litter(path) {
            return false;
        }
        self.file_count += 1;
        if self.file_count > MAX_FILES {
            self.give_up(path, &format!("{MAX_FILES} files"))
        } else if size > most as u64 {
            self.refuse(path, TextFile::too_large_message(most));
            false
        } else {
            true
        }
    }

    /// Takes nothing, since half of a folder would be worse than none.
    fn give_up(&mut self, path: &str, limit: &str) -> bool {
        self.is_full = true;
        self.arrivals.clear();
        let first = path.split('/').next().unwrap_or(path);
        self.refuse(
            first,
            format!("is too much to import: the most at once is {limit}"),
        );
        false
    }

    pub fn refuse(&mut self, path: &str, cause: impl Into<String>) {
        self.arrivals.push((path.into(), Err(cause.into())));
    }

    /// Adds a file that has been admitted.
    pub fn add(&mut self, path: &str, bytes: &[u8]) {
        if !is_zip(path) {
            return self.keep(path, bytes);
        }
        let mut zip = match Unpacker::open(bytes) {
            Ok(zip) => zip,
            Err(cause) => return self.refuse(path, cause),
        };
        let before = self.file_count;
        let mut files = zip.files();
        // All by their sizes first, so that nothing is inflated in vain.
        files.retain_mut(|(_, name, size)| {
            // Windows once wrote zips with its own slashes.
            *name = format!("{path}/{}", name.replace('\\', "/"));
            self.admit_unpacked(name, *size)
        });
        if self.is_full {
            return;
        } else if self.file_count == before {
            self.refuse(path, "holds no files");
        }
        for (index, name, size) in files {
            match zip.read(index, size) {
                Ok(bytes) => self.keep(&name, &bytes),
                Err(cause) => self.refuse(&name, cause),
            }
        }
    }

    fn keep(&mut self, path: &str, bytes: &[u8]) {
        self.arrivals.push((path.into(), Ok(bytes.into())));
    }
}
