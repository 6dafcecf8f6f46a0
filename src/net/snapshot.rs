//! What a guest is sent of a match, in few bytes. All but their own boat is whole numbers, so none of
//! it can be NaN.

mod bodies;
mod cue;
mod picture;
mod steps;

use serde::{Deserialize, Serialize};

pub use bodies::{Tow, Track};
pub use cue::{Cue, Numbered};
pub use picture::{Picture, Sighting};
pub use steps::{Angle, Seat, lever, to_lever};

use super::exact::Exact;

/// The host sends one in this many beats.
pub const BEATS_PER_SNAPSHOT: u32 = 4;
/// With the heir's legacy and the headers, this keeps a guest under 8 KB a second.
const MAX_BYTES: usize = 380;
/// No clock of a match gets this far, so one that says so is lying. Below it a float counts exactly.
pub const MAX_TICK: u32 = 1 << 22;

/// What a snapshot shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Act {
    /// The start, while somebody is still loading.
    Waiting,
    /// The match.
    Live,
    /// The last sinking again, slowly: the boat that was sunk, and the one that sank it.
    Replay(Seat, Option<Seat>),
}

/// What one guest is sent.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Snapshot {
    pub round: u8,
    /// The host's clock. Unlike the battle's, it runs before the start and through the replay.
    pub beat: u32,
    pub act: Act,
    /// See [`Helm::echo`](super::helm::Helm::echo).
    pub echo: Option<(u16, u32)>,
    /// The guest's own boat to the last bit, while they steer it, and whether a lock is being made on it.
    pub own: Option<(Exact, bool)>,
    pub picture: Picture,
}

impl Snapshot {
    /// Drops the furthest torpedoes, and then the oldest cues, until it is small enough.
    pub fn trim(&mut self) {
        while postcard::experimental::serialized_size(self).is_ok_and(|bytes| bytes > MAX_BYTES) {
            let picture = &mut self.picture;
            if picture.tracks.len() > picture.cues.len() {
                picture.tracks.pop();
            } else if picture.cues.pop_at(0).is_none() {
                break;
            }
        }
    }

    /// Whether its clocks and its own boat could be real.
    pub fn is_sound(&self) -> bool {
        let clocks = [
            self.beat,
            self.picture.tick,
            self.echo.map_or(0, |echo| echo.1),
        ];
        clocks.iter().all(|&clock| clock < MAX_TICK)
            && self.own.is_none_or(|(own, _)| own.is_sound())
    }
}
