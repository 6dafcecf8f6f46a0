//! How a map is named among players, who may not have the same files.

use std::fmt;

use blake2::{Blake2s256, Digest};
use serde::{Deserialize, Serialize};

use super::map::MAPS;

/// It means the same world on every machine, whatever is in any data folder.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum MapId {
    BuiltIn(BuiltInMap),
    /// A host's own map, by the digest of its [`MapBundle`](super::MapBundle).
    Custom(MapDigest),
}

impl MapId {
    /// The game's own maps, in the order of [`MAPS`].
    pub const BUILT_IN: [Self; MAPS.len()] = {
        let mut all = [Self::BuiltIn(BuiltInMap(0)); MAPS.len()];
        let mut index = 0;
        while index < all.len() {
            all[index] = Self::BuiltIn(BuiltInMap(index as u8));
            index += 1;
        }
        all
    };

    /// The game's own map of this name.
    pub fn built_in(name: &str) -> Option<Self> {
        Some(Self::BUILT_IN[MAPS.iter().position(|it| *it == name)?])
    }

    pub fn digest(self) -> Option<MapDigest> {
        match self {
            Self::BuiltIn(_) => None,
            Self::Custom(digest) => Some(digest),
        }
    }
}

impl fmt::Display for MapId {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::BuiltIn(map) => out.write_str(map.name()),
            Self::Custom(digest) => write!(out, "custom map {}", hex::encode(digest.0)),
        }
    }
}

/// An index into [`MAPS`]. One that is out of range does not decode.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "u8")]
pub struct BuiltInMap(u8);

impl BuiltInMap {
    pub fn name(self) -> &'static str {
        MAPS[usize::from(self.0)]
    }
}

impl TryFrom<u8> for BuiltInMap {
    type Error = &'static str;

    fn try_from(index: u8) -> Result<Self, Self::Error> {
        let is_known = usize::from(index) < MAPS.len();
        is_known.then_some(Self(index)).ok_or("no such map")
    }
}

/// The start of a BLAKE2s hash: short enough for a room state to hold nine, and too long for a host
/// to pass its map off as one that a guest has from another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct MapDigest([u8; 8]);

impl MapDigest {
    pub fn of(bytes: &[u8]) -> Self {
        let hash = Blake2s256::digest(bytes);
        Self(std::array::from_fn(|index| hash[index]))
    }
}
