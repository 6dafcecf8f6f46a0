//! The bytes of a save, version 4. Numbers are little-endian.
//!
//! | Bytes | Hold |
//! |---|---|
//! | 8 | `HALOSAVE` |
//! | 4 | The version of the contents |
//! | 8 | The serial, one more than the last save's |
//! | 4 | The length of the contents |
//! | | The contents: a [`Progress`], in postcard's wire format |
//! | 4 | The CRC-32 (IEEE) of all the above |
//!
//! Whatever follows is ignored. Only the contents may change from version to version, so that any
//! game can tell a newer save from a damaged one. Version 3 lacks their last field, the unfinished
//! patrol. Version 2 also lacks the logbook, and gets the one that its records deserve. Version 1 also
//! lacks the field before that, the saved heists.

use super::{Logbook, Progress};
use crate::app::career;

pub const MAGIC: &[u8; 8] = b"HALOSAVE";
/// In postcard's format.
const EMPTY_LIST: &[u8] = &[0];
const NO_PATROL: &[u8] = &[0];
/// The version that this game writes, and the newest that it reads.
pub const VERSION: u32 = 4;

/// What some bytes turn out to be.
#[derive(Clone, Debug, PartialEq)]
pub enum DecodedSave {
    /// A valid save, with its serial.
    Valid(u64, Box<Progress>),
    /// A valid save that a later version of the game wrote.
    Newer,
    Damaged,
}

pub fn encode(version: u32, serial: u64, progress: &Progress) -> Vec<u8> {
    let contents = postcard::to_allocvec(progress).expect("all of progress has a known length");
    let mut bytes = MAGIC.to_vec();
    bytes.extend(version.to_le_bytes());
    bytes.extend(serial.to_le_bytes());
    bytes.extend((contents.len() as u32).to_le_bytes());
    bytes.extend(contents);
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    bytes
}

/// Reads the contents of version 3.
fn without_a_patrol(contents: &[u8]) -> postcard::Result<Progress> {
    postcard::from_bytes(&[contents, NO_PATROL].concat())
}

/// Reads the contents of version 2.
fn with_a_logbook(contents: &[u8]) -> postcard::Result<Progress> {
    let whole = postcard::to_extend(&Logbook::default(), contents.to_vec())?;
    let mut progress = without_a_patrol(&whole)?;
    progress.logbook = career::logbook_for(&progress);
    Ok(progress)
}

pub fn decode(bytes: &[u8]) -> DecodedSave {
    let whole = || {
        let (version, rest) = bytes.strip_prefix(MAGIC)?.split_first_chunk()?;
        let (serial, rest) = rest.split_first_chunk()?;
        let (length, rest) = rest.split_first_chunk()?;
        let (contents, rest) = rest.split_at_checked(u32::from_le_bytes(*length) as usize)?;
        let checksum = crc32fast::hash(&bytes[..bytes.len() - rest.len()]);
        rest.strip_prefix(&checksum.to_le_bytes())?;
        let progress = match u32::from_le_bytes(*version) {
            0 => return None,
            1 => with_a_logbook(&[contents, EMPTY_LIST].concat()),
            2 => with_a_logbook(contents),
            3 => without_a_patrol(contents),
            VERSION => postcard::from_bytes(contents),
            _ => return Some(DecodedSave::Newer),
        };
        Some(DecodedSave::Valid(
            u64::from_le_bytes(*serial),
            Box::new(progress.ok()?),
        ))
    };
    whole().unwrap_or(DecodedSave::Damaged)
}
