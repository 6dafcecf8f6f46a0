//! The snapshot: what a client is sent of a match, in few bytes. All but the client's own boat is
//! quantized to integers, so it can't be NaN.

mod devices;
mod encoded;
mod entities;
mod event;
mod full_boat;
mod packed;
mod quantize;
mod visibility;
mod world;

use arrayvec::ArrayVec;
use serde::{Deserialize, Serialize};

pub use devices::{NetDecoy, NetMine};
pub use encoded::EncodedSnapshots;
pub use entities::{NetPrize, NetTorpedo};
pub use event::{EventId, NetEvent, NumberedEvent};
pub use full_boat::FullBoatState;
pub use packed::Packed;
pub use quantize::{QuantizedAngle, RoughDirection, dequantize_axis, quantize_axis};
#[cfg(test)]
pub use world::MAX_WORLD_BYTES;
pub use world::{NetSighting, WorldSnapshot};

use crate::sim::combat::MAX_BEARINGS;
use crate::sim::match_rules::{Round, Seat};

pub const TICKS_PER_SNAPSHOT: u32 = 4;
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

/// One client's view of a match at one host tick. With `()` for its world, it is the part that no
/// team-mate shares.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Snapshot<World = WorldSnapshot> {
    pub round: Round,
    /// The host's clock. Unlike the battle's, it runs before the start and through the kill cam.
    pub host_tick: u32,
    pub phase: MatchPhase,
    pub echo: Option<InputEcho>,
    /// The client's own boat in full, except in the kill cam, and the way from which any enemy is
    /// locking on to it.
    pub own: Option<(Packed<FullBoatState>, Option<RoughDirection>)>,
    /// What the client's boat hears, each as [a byte](crate::sim::combat::Bearing::to_byte).
    /// Team-mates are not sent each other's, since two bearings would cross at the enemy.
    pub bearings: ArrayVec<u8, MAX_BEARINGS>,
    /// Whether a bot steers the client's boat, because its controls have been left alone.
    pub is_idle: bool,
    pub world: World,
}

impl Snapshot {
    /// Whether the client's controls move its boat, if that is afloat.
    pub fn is_steered(&self) -> bool {
        self.phase == MatchPhase::Live && !self.is_idle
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

    use super::entities::NetBoat;
    use super::{FullBoatState, Packed};
    use crate::base::assets::RepoStorage;
    use crate::net::protocol::PROTOCOL_VERSION;
    use crate::sim::combat::{Sub, Team};
    use crate::sim::loadout::BoatClass;

    #[test]
    fn a_boat_is_sent_as_this_version_of_the_protocol_sends_it() {
        let stats = BoatClass::load(&RepoStorage, "dabchick").unwrap().stats();
        let sub = Sub::new(Team::Blue, stats, Vec3::ZERO, 0.0);
        let own = postcard::to_allocvec(&Packed(FullBoatState::of(&sub))).unwrap();
        let friend = postcard::to_allocvec(&Packed(NetBoat::of(&sub, true))).unwrap();
        let longest = [size_of::<FullBoatState>(), size_of::<NetBoat>()];
        assert_eq!(
            (PROTOCOL_VERSION, own.len(), friend.len(), longest),
            (5, 52, 21, [72, 27]),
            "if a boat's bytes have changed, raise PROTOCOL_VERSION, and then these figures"
        );
    }
}
