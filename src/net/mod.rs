//! Network play: rooms, and a match that one host runs and its guests see.
//!
//! A [`Host`] keeps rooms, on a [`Server`] or in a player's own game. Each room has a `lobby`, and
//! at times a `bout`, of which each guest gets `snapshot`s. A player's [`NetSession`] finds a room and
//! stays in it whatever becomes of its host, and their [`Replica`] turns snapshots into a battle to
//! draw. `protocol` has all that is said, and `docs/protocol.md` the reasons.

mod clock;
mod full_state;
pub mod harness;
mod host;
mod hosted_match;
mod input;
mod load_client;
mod lobby;
mod map_cache;
mod outbox;
mod prediction;
mod protocol;
mod replica;
mod room;
mod server;
mod session;
mod snapshot;
#[cfg(test)]
mod tests;
pub mod transport;

pub use load_client::LoadTestClient;
pub use lobby::{LoadoutIds, LobbyChoice, MatchResults, MatchSetup, RoomState, sanitize_name};
pub use protocol::{DEFAULT_PORT, JoinRequest, RoomCode, RoomInfo, parse_room_code};
pub use replica::Replica;
pub use room::HostRules;
pub use server::Server;
pub use session::{
    HostAddress, NetSession, NetworkKind, RoomListing, SessionEvent, SessionStatus, split_address,
};
pub use snapshot::MatchPhase;

use crate::base::maths::TICKS_PER_SECOND as SECOND;
