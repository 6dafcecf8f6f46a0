//! Packs files into a zip, and unpacks one within limits.

use std::io::{Cursor, Read, Write};

use zip::result::{ZipError, ZipResult};
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use super::memory_folder::Files;

pub fn pack(files: &Files) -> Vec<u8> {
    let pack = || -> ZipResult<_> {
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        for (path, bytes) in files {
            // As the game would have written it on a disk.
            let mode = if super::listing::is_secret(path) {
                0o600
            } else {
                0o644
            };
            zip.start_file(path, SimpleFileOptions::default().unix_permissions(mode))?;
            zip.write_all(bytes)?;
        }
        Ok(zip.finish()?.into_inner())
    };
    pack().expect("the paths differ, and memory takes every write")
}

/// A zip that is being read.
pub struct Unpacker<'a>(ZipArchive<Cursor<&'a [u8]>>);

impl<'a> Unpacker<'a> {
    pub fn open(bytes: &'a [u8]) -> Result<Self, String> {
        let damaged = |_| "is damaged, or is not a zip".into();
        ZipArchive::new(Cursor::new(bytes))
            .map(Self)
            .map_err(damaged)
    }

    /// Each file's index, its path, and the size that it claims.
    pub fn files(&mut self) -> Vec<(usize, String, u64)> {
        let count = self.0.len();
        let file = |index| {
            let file = self.0.by_index_raw(index).ok();
            if file.as_ref().is_some_and(|it| !it.is_file()) {
                return None;
            }
            // One whose header is damaged is listed, so that reading it says so.
            let size = file.map_or(0, |it| it.size());
            let name = self.0.name_for_index(index).and_then(Result::ok);
            Some((index, name.unwrap_or("?".into()).into_owned(), size))
        };
        (0..count).filter_map(file).collect()
    }

    /// Fails for a file that is not of the size that it claims.
    pub fn read(&mut self, index: usize, size: u64) -> Result<Vec<u8>, &'static str> {
        const DAMAGED: &str = "is damaged in the zip";
        let file = self.0.by_index(index).map_err(|error| match error {
            ZipError::UnsupportedArchive(ZipError::PASSWORD_REQUIRED) => {
                "needs a password: unpack the zip, and import its files"
            }
            ZipError::UnsupportedArchive(_) | ZipError::CompressionMethodNotSupported(_) => {
                "is packed in an unusual way: unpack the zip, and import its files"
            }
            _ => DAMAGED,
        })?;
        let mut bytes = Vec::new();
        match file.take(size + 1).read_to_end(&mut bytes) {
            Ok(length) if length as u64 == size => Ok(bytes),
            _ => Err(DAMAGED),
        }
    }
}
