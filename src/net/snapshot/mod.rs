//! The snapshot: what a client is sent of a match, in few bytes. All but the client's own boat is
//! quantized to integers, so it can't be NaN.

mod entities;
mod event;
mod full_boat;
mod quantize;
mod world;

use postcard::experimental::serialized_size;
use serde::{Deserialize, Serialize};

pub use entities::{NetPrize, NetTorpedo};
pub use event::{EventId, NetEvent, NumberedEvent};
pub use full_boat::FullBoatState;
pub use quantize::{QuantizedAngle, dequantize_axis, quantize_axis};
pub use world::{NetSighting, WorldSnapshot};

use crate::sim::match_rules::{Round, Seat};

pub const TICKS_PER_SNAPSHOT: u32 = 4;
/// With the migration state and the headers, this keeps a client under 8 KB a second.
const MAX_BYTES: usize = 380;
/// No clock of a real match gets this far, so a message with one is invalid. An `f32` counts
/// exactly below it.
pub const MAX_TICK: u32 = 1 << 22;

/// The part of a match that a snapshot shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum MatchPhase {
    /// The start, while somebody is still loading.
    Waiting,
    Live,
    /// The kill cam: the boat that was sunk, and the boat that sank it.
    KillCam(Seat, Option<Seat>),
}

/// Tells a client when its newest input packet arrived, so that it can measure its lead.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct InputEcho {
    pub client_stamp: u16,
    /// A host tick.
    pub arrived_at: u32,
}

/// One client's view of a match at one host tick.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Snapshot {
    pub round: Round,
    /// The host's clock. Unlike the battle's, it runs before the start and through the kill cam.
    pub host_tick: u32,
    pub phase: MatchPhase,
    pub echo: Option<InputEcho>,
    /// The client's own boat in full, except in the kill cam, and whether an enemy is locking on to it.
    pub own: Option<(FullBoatState, bool)>,
    /// Whether a bot steers the client's boat, because its controls have been left alone.
    pub is_idle: bool,
    pub world: WorldSnapshot,
}

impl Snapshot {
    /// Drops the furthest torpedoes and the oldest events until the snapshot fits [`MAX_BYTES`].
    pub fn trim(&mut self) {
        let mut bytes = serialized_size(self).unwrap_or(0);
        let world = &mut self.world;
        // A list's length takes one byte however short it gets, so only the item's bytes are saved.
        while bytes > MAX_BYTES {
            let saved = if world.torpedoes.len() > world.events.len() {
                world.torpedoes.pop().map(|it| serialized_size(&it))
            } else {
                world.events.pop_at(0).map(|it| serialized_size(&it))
            };
            let Some(Ok(saved)) = saved else { break };
            bytes -= saved;
        }
    }

    /// Whether its clocks and its own boat are in range.
    pub fn is_valid(&self) -> bool {
        let clocks = [
            self.host_tick,
            self.world.tick,
            self.echo.map_or(0, |echo| echo.arrived_at),
        ];
        clocks.iter().all(|&clock| clock < MAX_TICK)
            && self.own.is_none_or(|(own, _)| own.is_valid())
    }
}

#[cfg(test)]
mod tests {
    use glam::Vec3;

    use super::FullBoatState;
    use super::entities::NetBoat;
    use crate::base::assets::RepoStorage;
    use crate::net::protocol::PROTOCOL_VERSION;
    use crate::sim::combat::{Sub, Team};
    use crate::sim::loadout::BoatClass;

    #[test]
    fn a_boat_is_sent_as_this_version_of_the_protocol_sends_it() {
        let stats = BoatClass::load(&RepoStorage, "dabchick").unwrap().stats();
        let sub = Sub::new(Team::Blue, stats, Vec3::ZERO, 0.0);
        let own = postcard::to_allocvec(&FullBoatState::of(&sub)).unwrap();
        let friend = postcard::to_allocvec(&NetBoat::of(&sub, true)).unwrap();
        assert_eq!(
            (PROTOCOL_VERSION, own.len(), friend.len()),
            (2, 53, 26),
            "if a boat's bytes have changed, raise PROTOCOL_VERSION, and then these figures"
        );
    }
}
