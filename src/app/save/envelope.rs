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
//! game can tell a newer save from a damaged one.
//!
//! Each version has added fields at the end, so an older save is filled out with empty ones.
//!
//! | Version | Added | An older save gets |
//! |---|---|---|
//! | 2 | The saved heists | |
//! | 3 | The logbook | The one that its records deserve |
//! | 4 | The patrols, and the paints' colours | The salvage that its morse lessons would have paid |

use super::Progress;
use crate::app::career;

pub const MAGIC: &[u8; 8] = b"HALOSAVE";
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

/// Reads the contents of an older version.
fn migrate(version: u32, contents: &[u8]) -> postcard::Result<Progress> {
    let empty = Progress::default();
    let mut whole = contents.to_vec();
    if version < 2 {
        whole = postcard::to_extend(&empty.heists, whole)?;
    }
    if version < 3 {
        whole = postcard::to_extend(&empty.logbook, whole)?;
    }
    if version < 4 {
        whole = postcard::to_extend(&(empty.patrols, empty.paint_choices), whole)?;
    }
    let mut progress = postcard::from_bytes::<Progress>(&whole)?;
    if version < 3 {
        progress.logbook = career::logbook_for(&progress);
    }
    progress.salvage = (progress.salvage).saturating_add(arrears(version, &progress));
    Ok(progress)
}

fn arrears(version: u32, progress: &Progress) -> u32 {
    u32::from(version < 4) * career::morse_pay::arrears(progress)
}

/// The salvage that [`decode`] has added to the `progress` that it made of some bytes.
pub fn back_pay(bytes: &[u8], progress: &Progress) -> u32 {
    let version = bytes.strip_prefix(MAGIC).and_then(|it| it.first_chunk());
    version.map_or(0, |it| arrears(u32::from_le_bytes(*it), progress))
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
            older @ 1..VERSION => migrate(older, contents),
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
