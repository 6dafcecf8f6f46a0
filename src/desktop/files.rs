//! The desktop's files: `romfs/` from inside the program, and the player's from the disk.

use std::io;

use crate::shell::Storage;

const ROMFS: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/romfs.rs"));

/// The desktop's storage.
pub struct Files;

impl Storage for Files {
    fn romfs(&self, name: &str) -> io::Result<Vec<u8>> {
        if let Some(folder) = std::env::var_os("HALOCLINE_ROMFS") {
            return std::fs::read(std::path::Path::new(&folder).join(name));
        }
        let entry = ROMFS.iter().find(|entry| entry.0 == name);
        entry
            .map(|entry| entry.1.to_vec())
            .ok_or_else(|| io::ErrorKind::NotFound.into())
    }
}
