//! Network play: rooms, and a match that one host runs and its clients see.
//!
//! | Side | Module | Holds |
//! |---|---|---|
//! | Both | `transport` | Connections over datagrams |
//! | | `protocol` | Every message. `lobby`, `input`, `snapshot`, `migration` and `refusal` hold their parts |
//! | | `advert`, `room_code`, `room_link`, `server_info` | How rooms and servers are named and described |
//! | | `replay_feed` | How a replay reaches a watcher, or a player who saves it |
//! | Host | `host`, `room`, `hosted_match` | The clients, one room, and the match played in it |
//! | | `map_cache`, `map_scan`, `map_offer` | The maps that it plays on, and its own that it offers |
//! | | `server` | A host with many rooms and no player of its own |
//! | Client | `session` | Finds, joins or hosts a room, and stays in it if its host is lost |
//! | | `websocket` | The network of a page in a browser |
//! | | `replica`, `prediction` | Turn snapshots into a battle to draw |
//!
//! `docs/developing/protocol.md` has the reasons.

mod advert;
mod clock;
mod host;
mod hosted_match;
mod input;
mod kill_cam;
mod lobby;
mod map_cache;
mod map_offer;
mod map_scan;
mod migration;
mod outbox;
mod prediction;
mod protocol;
mod rate_limit;
mod refusal;
mod replay_feed;
mod replica;
mod room;
mod room_code;
mod room_link;
mod server;
mod server_info;
mod session;
mod snapshot;
#[cfg(any(test, feature = "bench"))]
pub mod testing;
#[cfg(test)]
mod tests;
pub mod transport;
pub mod websocket;

pub use advert::{Advert, RoomInfo};
pub use host::{Ban, BanList};
pub use lobby::{LobbyChoice, RoomKind, RoomOptions, RoomState, sanitize_name};
pub use protocol::{DEFAULT_PORT, JoinRequest};
pub use refusal::Refusal;
pub use replica::Replica;
pub use room::HostRules;
pub use room_code::{RoomCode, RoomId, code_in_groups, parse_room_code};
pub use room_link::{PageLink, RoomLink, parse_page_link};
pub use server::{RoomTick, Server, ServerConfig};
pub use server_info::{
    ListedServer, MAX_LISTED_SERVERS, MAX_PASSWORD_CHARS, Password, ServerGreeting, ServerInfo,
    ServerName, parse_listed_server, parse_password, parse_server_message, parse_server_name,
};
pub use session::{
    Credentials, HostAddress, HostKey, NetSession, NetworkKind, PlayerSettings, ReceivedChat,
    ReplayDownload, RoomListing, ServerAddress, ServerDetails, ServerList, SessionEvent,
    SessionFailure, SessionStatus, SurveyResult, SurveyedServer,
};
pub use snapshot::MatchPhase;

use crate::base::maths::TICKS_PER_SECOND as SECOND;
