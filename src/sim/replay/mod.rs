//! Replays: what happened in a match, kept so that it can be watched again from any boat.
//!
//! A replay holds states and events, not inputs, so it plays the same after the rules have changed.
//!
//! | Module | Job |
//! |---|---|
//! | `file`, `info`, `records`, `bits` | The format, from the outside in |
//! | `recorder`, `capture`, `encoder` | From a battle to a replay |
//! | `playback`, `restore`, `decoder` | From a replay to a battle |

mod bits;
mod capture;
mod cause;
mod decoder;
mod encoder;
mod file;
mod info;
mod playback;
mod recorder;
mod records;
mod restore;
#[cfg(any(test, feature = "bench"))]
pub mod testing;
#[cfg(test)]
mod tests;

use std::ops::Range;
use std::sync::Arc;

pub use file::{ReplayError, Summary};
pub use info::{Ending, ReplayInfo};
pub use playback::Playback;
pub use recorder::{CHUNK_TICKS, Recorder};

use crate::sim::match_rules::Seat;

/// A recording of a match, or as much of one as has been made or has arrived.
#[derive(Clone, Debug, PartialEq)]
pub struct Replay {
    pub info: ReplayInfo,
    /// The encoding of its [`MapBundle`](crate::sim::sea::MapBundle).
    pub map: Arc<[u8]>,
    /// `None` while there is more to come.
    pub ending: Option<Ending>,
    /// That of the file which it was read from, and which it is written as.
    version: u8,
    /// Each begins where the last ended.
    chunks: Vec<Chunk>,
    coded: Vec<u8>,
    sinkings: Vec<Sinking>,
}

/// Some ticks that can be read without those before them, and where they lie in the coded bytes.
#[derive(Clone, Debug, PartialEq)]
struct Chunk {
    ticks: Range<u32>,
    bytes: Range<usize>,
}

/// A boat's loss, for the timeline.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sinking {
    pub tick: u32,
    pub seat: Seat,
}

impl Replay {
    fn new(info: ReplayInfo, map: Arc<[u8]>) -> Self {
        Self {
            info,
            map,
            ending: None,
            version: file::VERSION,
            chunks: Vec::new(),
            coded: Vec::new(),
            sinkings: Vec::new(),
        }
    }

    /// Boats had none when version 1 was recorded.
    fn has_abilities(&self) -> bool {
        self.version > 1
    }

    /// The ticks of the battle that it holds.
    pub fn ticks(&self) -> Range<u32> {
        let ends = self.chunks.first().zip(self.chunks.last());
        ends.map_or(0..0, |(first, last)| first.ticks.start..last.ticks.end)
    }

    /// How many chunks hold nothing from this tick on.
    pub fn chunks_before(&self, tick: u32) -> usize {
        self.chunks.partition_point(|chunk| chunk.ticks.end <= tick)
    }

    /// Takes what has been added to the replay that this one is a clone of.
    pub fn catch_up(&mut self, original: &Self) {
        fn extend<T: Clone>(ours: &mut Vec<T>, theirs: &[T]) {
            ours.extend_from_slice(theirs.get(ours.len()..).unwrap_or_default());
        }
        extend(&mut self.chunks, &original.chunks);
        extend(&mut self.coded, &original.coded);
        extend(&mut self.sinkings, &original.sinkings);
        self.ending = original.ending;
    }

    /// Ends a stream of which no more will come.
    pub fn cut_off(&mut self) {
        let ticks = self.ticks();
        self.ending.get_or_insert(Ending {
            first_tick: ticks.start,
            end_tick: ticks.end,
            points: [0; 2],
            verdict: records::VERDICT_NONE as u8,
        });
    }

    /// In the order in which they happened.
    pub fn sinkings(&self) -> &[Sinking] {
        &self.sinkings
    }
}
