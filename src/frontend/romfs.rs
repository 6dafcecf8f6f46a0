//! `romfs/`, from inside the program.

use std::io;

const ROMFS: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/romfs.rs"));

/// A file such as `maps/reef.toml`.
pub fn read_embedded_romfs(name: &str) -> io::Result<Vec<u8>> {
    let entry = ROMFS.iter().find(|entry| entry.0 == name);
    entry
        .map(|entry| entry.1.to_vec())
        .ok_or_else(|| io::ErrorKind::NotFound.into())
}
