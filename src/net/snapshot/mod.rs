//! What a guest is sent of a match, in few bytes. All but their own boat is whole numbers, so none of
//! it can be NaN.

mod entities;
mod event;
mod quantize;
mod world;

use serde::{Deserialize, Serialize};

pub use entities::{NetPrize, NetTorpedo};
pub use event::{NetEvent, NumberedEvent};
pub use quantize::{NetSeat, QuantizedAngle, dequantize_axis, quantize_axis};
pub use world::{NetSighting, WorldSnapshot};

use super::full_state::FullBoatState;

/// The host sends one in this many beats.
pub const TICKS_PER_SNAPSHOT: u32 = 4;
/// With the heir's legacy and the headers, this keeps a guest under 8 KB a second.
const MAX_BYTES: usize = 380;
/// No clock of a match gets this far, so one that says so is lying. Below it a float counts exactly.
pub const MAX_TICK: u32 = 1 << 22;

/// What a snapshot shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum MatchPhase {
    /// The start, while somebody is still loading.
    Waiting,
    /// The match.
    Live,
    /// The last sinking again, slowly: the boat that was sunk, and the one that sank it.
    Replay(NetSeat, Option<NetSeat>),
}

/// What one guest is sent.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Snapshot {
    pub round: u8,
    /// The host's clock. Unlike the battle's, it runs before the start and through the replay.
    pub host_tick: u32,
    pub phase: MatchPhase,
    /// See [`Helm::echo`](super::helm::Helm::echo).
    pub echo: Option<(u16, u32)>,
    /// The guest's own boat to the last bit, while they steer it, and whether a lock is being made on it.
    pub own: Option<(FullBoatState, bool)>,
    pub world: WorldSnapshot,
}

impl Snapshot {
    /// Drops the furthest torpedoes, and then the oldest cues, until it is small enough.
    pub fn trim(&mut self) {
        while postcard::experimental::serialized_size(self).is_ok_and(|bytes| bytes > MAX_BYTES) {
            let world = &mut self.world;
            if world.torpedoes.len() > world.events.len() {
                world.torpedoes.pop();
            } else if world.events.pop_at(0).is_none() {
                break;
            }
        }
    }

    /// Whether its clocks and its own boat could be real.
    pub fn is_valid(&self) -> bool {
        let clocks = [
            self.host_tick,
            self.world.tick,
            self.echo.map_or(0, |echo| echo.1),
        ];
        clocks.iter().all(|&clock| clock < MAX_TICK)
            && self.own.is_none_or(|(own, _)| own.is_valid())
    }
}
