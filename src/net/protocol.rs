//! The messages between a client and a host, in postcard's wire format.
//!
//! Every list and text has a fixed capacity, so no message can make its receiver allocate at will.
//! A message that does not decode is dropped. Both ends must have the same [`PROTOCOL_VERSION`].

use std::sync::Arc;

use arrayvec::ArrayVec;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::advert::RoomInfo;
use super::input::InputPacket;
use super::lobby::{LobbyChoice, RoomKind, RoomOptions, RoomState};
use super::map_offer::MapOffers;
use super::migration::{BarredKeys, MigrationConsent, MigrationState};
use super::refusal::Refusal;
use super::replay_feed::WatchState;
use super::room_code::{RoomCode, RoomId};
use super::room_link::PageLink;
use super::server_info::{ListedServer, Password, ServerInfo};
use super::snapshot::Snapshot;
use super::transport::{ConnectionId, Endpoint, Fingerprint, MAX_MESSAGE, NetChannel};
use crate::chat::{ChatMessage, PlayerName};
use crate::sim::match_rules::{Round, Seat};
use crate::sim::sea::MapDigest;

/// Raised with any change to these messages, or to play or content that prediction depends on.
pub const PROTOCOL_VERSION: u16 = 5;
/// The UDP port that is used when an address names none.
pub const DEFAULT_PORT: u16 = 47_311;
pub const MAX_LISTED_ROOMS: usize = 20;
/// The first byte of a [`ServerMessage::Snapshot`], which a host puts together from its parts.
pub const SNAPSHOT_TAG: u8 = 0;
/// That of a [`ClientMessage::Input`].
const INPUT_TAG: u8 = 0;

/// Which room a player wants. A hosting player opens none for others: a request with no code is for
/// their own room, unless that is private.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum JoinRequest {
    /// The public room that keeps a seat for the player, or the best with a free one, or a new one.
    Quick(RoomKind),
    New(RoomOptions),
    /// A public room from a list.
    Listed(RoomId),
    /// A room that must exist.
    Room(RoomCode),
    /// A room that is opened if it does not exist.
    RoomOrNew(RoomCode, RoomOptions),
    /// The room that the player was in. If they are running it themselves after losing its host,
    /// the number is their copy's [`RoomState::migrations`].
    Rejoin(RoomCode, Option<u8>),
}

impl JoinRequest {
    pub const QUICK_MATCH: Self = Self::Quick(RoomKind::Battle);

    pub fn code(self) -> Option<RoomCode> {
        match self {
            Self::Room(code) | Self::RoomOrNew(code, _) | Self::Rejoin(code, _) => Some(code),
            Self::Quick(_) | Self::New(_) | Self::Listed(_) => None,
        }
    }

    /// Leads back to a room, and opens it again if its server has lost it.
    pub fn back_to(room: &RoomState) -> Self {
        Self::RoomOrNew(room.code, room.options)
    }
}

/// What a player brings to a room. The connection says who they are.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct JoinDetails {
    pub name: PlayerName,
    pub choice: LobbyChoice,
    pub consent: MigrationConsent,
}

/// A client leaves for good by disconnecting, so there is no message for that.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum ClientMessage {
    Input(InputPacket),
    /// It must come first, on a server that has one.
    Password(Password),
    ListRooms,
    /// A client that is already in a room sends it to ask for the room state again.
    Join(JoinRequest, JoinDetails),
    Choose(LobbyChoice),
    ChangeTeam,
    /// From the room's owner it is an order, and from anybody else a vote. `None` withdraws the vote.
    Kick(Option<Fingerprint>),
    Chat(ChatMessage),
    /// The replay comes on the bulk channel once that match is over, and only once.
    RequestReplay(Round),
    /// Asks for the custom map of the match in progress. No snapshot comes until `MapReceived`.
    RequestMap(MapDigest),
    MapReceived,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[expect(
    clippy::large_enum_variant,
    reason = "a snapshot comes every few frames, which must not allocate"
)]
pub enum ServerMessage {
    Snapshot(Snapshot),
    /// The first message of every connection.
    Welcome(Box<Welcome>),
    /// Each goes before the first list of rooms.
    ListedServer(ListedServer),
    Rooms(Box<ArrayVec<RoomInfo, MAX_LISTED_ROOMS>>),
    /// The host is about to disconnect.
    Refused(Refusal),
    /// The client's own seat, and the room.
    RoomState(Seat, Box<RoomState>),
    Chat(ChatSender, ChatMessage),
    /// The client's last chat message was dropped.
    ChatRateLimited,
    /// Sent to the backup host with each room state.
    BackupHost(BarredKeys),
    /// Sent to the backup host once a second.
    Migration(MigrationState),
    /// Sent in place of the room state to a client that watches.
    Watching(WatchState),
    /// The host does not have the replay that was asked for.
    NoReplay(Round),
    /// The host's own maps. Sent once, when the client has been seated.
    MapOffers(Box<MapOffers>),
    /// An encoded [`MapBundle`](crate::sim::sea::MapBundle), which goes as it is on the bulk channel.
    #[serde(skip)]
    Map(Arc<[u8]>),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[expect(
    clippy::large_enum_variant,
    reason = "its message boxes the whole of it"
)]
pub enum Welcome {
    Player,
    Server {
        info: ServerInfo,
        /// Where its rooms' links lead, if it takes browsers.
        page: Option<PageLink>,
        /// Whether the server will have the same key after a restart.
        is_key_kept: bool,
        /// Different at each start, so that a client that reconnects can tell a restart.
        run_id: u32,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ChatSender {
    pub seat: Seat,
    pub name: PlayerName,
    /// `None` for a bot.
    pub key: Option<Fingerprint>,
}

/// When a message goes, and whether it is sent again if it is lost.
#[derive(Clone, Copy)]
enum Delivery {
    Reliable,
    AtOnce,
    /// Unreliably, in the connection's next datagram.
    WithTheNext,
}

impl ClientMessage {
    pub fn send(&self, endpoint: &mut Endpoint, connection_id: ConnectionId) {
        let delivery = match self {
            Self::Input(_) => Delivery::AtOnce,
            _ => Delivery::Reliable,
        };
        send_message(self, delivery, endpoint, connection_id);
    }
}

impl ServerMessage {
    pub fn send(&self, endpoint: &mut Endpoint, connection_id: ConnectionId) {
        let delivery = match self {
            Self::Map(bytes) => return endpoint.send_bulk(connection_id, bytes.clone()),
            Self::Snapshot(_) => Delivery::AtOnce,
            Self::Migration(_) => Delivery::WithTheNext,
            _ => Delivery::Reliable,
        };
        send_message(self, delivery, endpoint, connection_id);
    }
}

fn send_message(
    message: &impl Serialize,
    delivery: Delivery,
    endpoint: &mut Endpoint,
    connection_id: ConnectionId,
) {
    let mut buffer = [0; MAX_MESSAGE];
    let bytes = postcard::to_slice(message, &mut buffer);
    debug_assert!(bytes.is_ok(), "every message's capacity fits a datagram");
    let Ok(bytes) = bytes else { return };
    match delivery {
        Delivery::Reliable => endpoint.send(connection_id, NetChannel::Reliable, bytes),
        Delivery::AtOnce => endpoint.send_now(connection_id, bytes),
        Delivery::WithTheNext => endpoint.send(connection_id, NetChannel::Unreliable, bytes),
    }
}

/// Decodes a message. Bytes left over make it invalid.
pub fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Option<T> {
    let (message, rest) = postcard::take_from_bytes(bytes).ok()?;
    rest.is_empty().then_some(message)
}

/// As [`decode`], for the message that a host gets in every tick, without the code for the others.
pub fn decode_input(bytes: &[u8]) -> Option<InputPacket> {
    match bytes {
        [INPUT_TAG, packet @ ..] => decode(packet),
        _ => None,
    }
}
