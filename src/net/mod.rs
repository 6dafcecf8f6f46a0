//! Network play: rooms, and a match that one host runs and its clients see.
//!
//! | Side | Module | Holds |
//! |---|---|---|
//! | Both | `transport` | Connections over datagrams |
//! | | `protocol` | Every message. `lobby`, `input`, `snapshot` and `migration` hold their parts |
//! | Host | `host`, `room`, `hosted_match` | The clients, one room, and the match played in it |
//! | | `server` | A host with many rooms and no player of its own |
//! | Client | `session` | Finds, joins or hosts a room, and stays in it if its host is lost |
//! | | `replica`, `prediction` | Turn snapshots into a battle to draw |
//!
//! `docs/developing/protocol.md` has the reasons.

mod clock;
mod host;
mod hosted_match;
mod input;
mod kill_cam;
mod lobby;
mod map_cache;
mod migration;
mod outbox;
mod prediction;
mod protocol;
mod replica;
mod room;
mod server;
mod session;
mod snapshot;
#[cfg(any(test, feature = "bench"))]
pub mod testing;
#[cfg(test)]
mod tests;
pub mod transport;

pub use lobby::{LobbyChoice, RoomCode, RoomState, parse_room_code, sanitize_name};
pub use protocol::{DEFAULT_PORT, JoinRequest, RoomInfo};
pub use replica::Replica;
pub use room::HostRules;
pub use server::Server;
pub use session::{
    HostAddress, NetSession, NetworkKind, RoomListing, SessionEvent, SessionStatus, split_address,
};
pub use snapshot::MatchPhase;

use crate::base::maths::TICKS_PER_SECOND as SECOND;
