//! The replay file, versions 1 and 2, which differ only in their [records](super::records).
//! A watcher is sent the same bytes, a few blocks at a time.
//!
//! It is `HALOREPL`, a byte for the version, and then blocks. Numbers have their lowest byte first.
//!
//! | A block's bytes | Hold |
//! |---|---|
//! | 1 | Its kind |
//! | 4 | The length of its body |
//! | The length | Its body |
//! | 4 | The CRC-32 of all those |
//!
//! | Kind | Body | Place |
//! |---|---|---|
//! | `I` | [`ReplayInfo`], in `postcard`'s encoding | First |
//! | `E` | [`Ending`], likewise | Second in a file, so that a list need read no further. Last in a stream |
//! | `M` | The map, as a [`MapBundle`] | Before any chunk |
//! | `C` | A chunk: its [`ChunkHeader`] in `postcard`'s encoding, then its ticks as [`super::records`] describes, filled out to a byte | In order, with no gap. A stream may begin with any |
//!
//! The constants below are the limits. Nothing is allocated for a block until it is seen to be whole.

use std::fmt;

use arrayvec::ArrayVec;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::decoder::Decoder;
use super::{Chunk, Ending, Replay, ReplayInfo, Sinking};
use crate::base::assets::TextFile;
use crate::base::maths::TICKS_PER_SECOND;
use crate::sim::match_rules::Seat;
use crate::sim::sea::MapBundle;

const MAGIC: &[u8] = b"HALOREPL";
pub(super) const VERSION: u8 = 2;
const INFO: u8 = b'I';
const ENDING: u8 = b'E';
const MAP: u8 = b'M';
const CHUNK: u8 = b'C';

/// Of all the chunks' ticks together. This leaves room in a file for the map and the headers.
pub(super) const MAX_CODED_BYTES: usize = Replay::MAX_BYTES - (192 << 10);
pub(super) const MAX_CHUNK_BYTES: usize = 32 << 10;
/// A seek reads a chunk from its start.
const MAX_CHUNK_TICKS: u32 = 1024;
const MAX_CHUNKS: usize = 2048;
/// Twice a server's longest match.
const MAX_TICK: u32 = 7200 * TICKS_PER_SECOND;
pub(super) const MAX_SINKINGS: usize = 4096;
const MAX_CHUNK_SINKINGS: usize = 64;

#[derive(Serialize, Deserialize)]
struct ChunkHeader {
    first_tick: u32,
    ticks: u32,
    /// The ticks since the first, and the boat from 0. They repeat the chunk's events, so that a
    /// timeline need decode none.
    sinkings: ArrayVec<(u16, u8), MAX_CHUNK_SINKINGS>,
}

/// Why some bytes can't be watched. It displays as what follows a file's name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ReplayError {
    NotAReplay,
    Version(u8),
    CutShort,
    Damaged,
    TooLarge,
    TooBrief,
}

impl fmt::Display for ReplayError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NotAReplay => write!(out, "is not a replay"),
            Self::Version(version) => write!(
                out,
                "is a replay of version {version}, and this game reads up to version {VERSION}"
            ),
            Self::CutShort => write!(out, "is cut short"),
            Self::Damaged => write!(out, "is damaged"),
            Self::TooLarge => out.write_str(&TextFile::too_large_message(Replay::MAX_BYTES)),
            Self::TooBrief => write!(out, "holds too little of its battle to watch"),
        }
    }
}

fn require(is_so: bool) -> Result<(), ReplayError> {
    is_so.then_some(()).ok_or(ReplayError::Damaged)
}

/// The blocks that are left to read.
struct Blocks<'a>(&'a [u8]);

impl<'a> Blocks<'a> {
    /// Reads the start of a file or a stream, as far as its first block. The number is its version.
    fn open(bytes: &'a [u8]) -> Result<(Self, ReplayInfo, u8), ReplayError> {
        let versioned = bytes.strip_prefix(MAGIC).ok_or(ReplayError::NotAReplay)?;
        let (mut blocks, version) = match versioned.split_first() {
            Some((&version @ 1..=VERSION, blocks)) => (Self(blocks), version),
            Some((&version, _)) => return Err(ReplayError::Version(version)),
            None => return Err(ReplayError::CutShort),
        };
        let info: ReplayInfo = blocks.parse(INFO)?;
        require(info.is_printable() && info.limit_ticks <= MAX_TICK)?;
        Ok((blocks, info, version))
    }

    fn is_at(&self, kind: u8) -> bool {
        self.0.first() == Some(&kind)
    }

    /// The body of the next block, which must be of this kind.
    fn body(&mut self, kind: u8) -> Result<&'a [u8], ReplayError> {
        let (&[found, length @ ..], rest) =
            (self.0.split_first_chunk::<5>()).ok_or(ReplayError::CutShort)?;
        let length = u32::from_le_bytes(length) as usize;
        require(found == kind && length <= MapBundle::MAX_BYTES)?;
        let (body, rest) = rest.split_at_checked(length).ok_or(ReplayError::CutShort)?;
        let (&checksum, rest) = rest.split_first_chunk().ok_or(ReplayError::CutShort)?;
        require(crc32fast::hash(&self.0[..5 + length]) == u32::from_le_bytes(checksum))?;
        self.0 = rest;
        Ok(body)
    }

    fn parse<T: DeserializeOwned>(&mut self, kind: u8) -> Result<T, ReplayError> {
        match postcard::take_from_bytes(self.body(kind)?) {
            Ok((value, [])) => Ok(value),
            _ => Err(ReplayError::Damaged),
        }
    }
}

/// Appends a block whose body is a value, and then some bytes.
fn write_block(kind: u8, value: &impl Serialize, bytes: &[u8], out: &mut Vec<u8>) {
    let value = postcard::to_allocvec(value).expect("every list in a block knows its length");
    let start = out.len();
    out.push(kind);
    out.extend(((value.len() + bytes.len()) as u32).to_le_bytes());
    out.extend_from_slice(&value);
    out.extend_from_slice(bytes);
    out.extend(crc32fast::hash(&out[start..]).to_le_bytes());
}

/// What a list shows of a file.
#[derive(Clone, Debug, PartialEq)]
pub struct Summary {
    pub info: ReplayInfo,
    pub ending: Ending,
}

impl Summary {
    /// It lies within this much of a file's start.
    pub const BYTES: usize = 1024;

    pub fn from_start(bytes: &[u8]) -> Result<Self, ReplayError> {
        let (mut blocks, info, _) = Blocks::open(bytes)?;
        let ending = blocks.parse(ENDING)?;
        Ok(Self { info, ending })
    }
}

impl Replay {
    /// The console holds a file twice over while it reads one.
    pub const MAX_BYTES: usize = 1536 << 10;

    /// Whether some bytes are meant as a replay, sound or not.
    pub fn is_replay(bytes: &[u8]) -> bool {
        bytes.starts_with(MAGIC)
    }

    /// The file, once the recording has ended.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut out = Vec::with_capacity(self.coded.len() * 33 / 32 + self.map.len() + 2048);
        self.write_info(&mut out);
        self.write_ending(&mut out);
        write_block(MAP, &(), &self.map, &mut out);
        (0..self.chunks.len()).for_each(|index| self.write_chunk(index, &mut out));
        out
    }

    /// Writes what a stream begins with.
    pub fn write_stream_start(&self, out: &mut Vec<u8>) {
        self.write_info(out);
        write_block(MAP, &(), &self.map, out);
    }

    fn write_info(&self, out: &mut Vec<u8>) {
        out.extend_from_slice(MAGIC);
        out.push(self.version);
        write_block(INFO, &self.info, &[], out);
    }

    pub fn write_chunk(&self, index: usize, out: &mut Vec<u8>) {
        let Chunk { ticks, bytes } = &self.chunks[index];
        let sinkings = self.sinkings.iter().filter(|it| ticks.contains(&it.tick));
        let header = ChunkHeader {
            first_tick: ticks.start,
            ticks: ticks.end - ticks.start,
            sinkings: (sinkings.take(MAX_CHUNK_SINKINGS))
                .map(|it| ((it.tick - ticks.start) as u16, it.seat.index() as u8))
                .collect(),
        };
        write_block(CHUNK, &header, &self.coded[bytes.clone()], out);
    }

    /// Writes nothing until the recording has ended.
    pub fn write_ending(&self, out: &mut Vec<u8>) {
        if let Some(ending) = &self.ending {
            write_block(ENDING, ending, &[], out);
        }
    }

    /// Reads a whole file. What its chunks hold is not looked at until it is played.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, ReplayError> {
        if bytes.len() > Self::MAX_BYTES {
            return Err(ReplayError::TooLarge);
        }
        let (mut blocks, info, version) = Blocks::open(bytes)?;
        let ending: Ending = blocks.parse(ENDING)?;
        let mut replay = Self::new(info, blocks.body(MAP)?.into());
        replay.version = version;
        replay.coded.reserve_exact(blocks.0.len());
        replay.read_chunks(&mut blocks)?;
        require(blocks.0.is_empty())?;
        replay.ending = Some(ending);
        replay.check_whole()?;
        Ok(replay)
    }

    /// Fails unless it has all the chunks that were recorded, and those are enough to watch.
    pub fn check_whole(&self) -> Result<(), ReplayError> {
        let ending = self.ending.filter(|it| it.end_tick <= self.ticks().end);
        let ending = ending.ok_or(ReplayError::CutShort)?;
        require(self.ticks() == (ending.first_tick..ending.end_tick))?;
        self.playable_ticks().map(drop).ok_or(ReplayError::TooBrief)
    }

    /// Reads what [`Self::write_stream_start`] wrote, and any blocks after it.
    pub fn from_stream_start(bytes: &[u8]) -> Result<Self, ReplayError> {
        let (mut blocks, info, version) = Blocks::open(bytes)?;
        let mut replay = Self::new(info, blocks.body(MAP)?.into());
        replay.version = version;
        replay.append(blocks.0)?;
        Ok(replay)
    }

    /// Reads more of a stream: whole blocks. Those before a bad one are kept.
    pub fn append(&mut self, bytes: &[u8]) -> Result<(), ReplayError> {
        let mut blocks = Blocks(bytes);
        require(self.ending.is_none())?;
        self.read_chunks(&mut blocks)?;
        if blocks.is_at(ENDING) {
            self.ending = Some(blocks.parse(ENDING)?);
        }
        require(blocks.0.is_empty())
    }

    fn read_chunks(&mut self, blocks: &mut Blocks) -> Result<(), ReplayError> {
        while blocks.is_at(CHUNK) {
            let (header, coded): (ChunkHeader, _) =
                postcard::take_from_bytes(blocks.body(CHUNK)?).map_err(|_| ReplayError::Damaged)?;
            let first_tick = header.first_tick;
            require(
                (1..MAX_TICK).contains(&first_tick)
                    && (1..=MAX_CHUNK_TICKS).contains(&header.ticks)
                    && (self.chunks.is_empty() || first_tick == self.ticks().end)
                    && coded.len() <= MAX_CHUNK_BYTES
                    && header.sinkings.is_sorted_by_key(|&(ticks, _)| ticks),
            )?;
            let start = self.coded.len();
            if start + coded.len() > MAX_CODED_BYTES
                || self.chunks.len() == MAX_CHUNKS
                || self.sinkings.len() + header.sinkings.len() > MAX_SINKINGS
            {
                return Err(ReplayError::TooLarge);
            }
            for (ticks, boat) in header.sinkings {
                require(u32::from(ticks) < header.ticks)?;
                self.sinkings.push(Sinking {
                    tick: first_tick + u32::from(ticks),
                    seat: Seat::try_from(boat).map_err(|_| ReplayError::Damaged)?,
                });
            }
            self.coded.extend_from_slice(coded);
            self.chunks.push(Chunk {
                ticks: first_tick..first_tick + header.ticks,
                bytes: start..self.coded.len(),
            });
        }
        Ok(())
    }

    /// Reads every tick, which takes too long for a frame.
    pub fn validate(&self) -> Result<(), ReplayError> {
        for (index, chunk) in self.chunks.iter().enumerate() {
            let mut decoder = Decoder::before(self, index);
            (chunk.ticks.clone()).for_each(|_| decoder.step(self, &mut |_| {}));
            require(!decoder.is_damaged)?;
        }
        Ok(())
    }
}
