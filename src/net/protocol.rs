//! The messages between a client and a host, in postcard's wire format.
//!
//! Every list and text has a fixed capacity, so no message can make its receiver allocate at will.
//! A message that does not decode is dropped. Both ends must have the same [`PROTOCOL_VERSION`].

use std::fmt;

use arrayvec::ArrayVec;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::input::InputPacket;
use super::lobby::{LobbyChoice, RoomCode, RoomState};
use super::migration::MigrationState;
use super::snapshot::Snapshot;
use crate::chat::{ChatMessage, PlayerName};
use crate::net::transport::{ConnectionId, Endpoint, MAX_ADVERT_BYTES, MAX_MESSAGE, NetChannel};
use crate::sim::match_rules::{MatchMode, SEATS, Seat};

/// Raised with any change to these messages, or to play or content that prediction depends on.
pub const PROTOCOL_VERSION: u16 = 2;
/// The UDP port that is used when an address names none.
pub const DEFAULT_PORT: u16 = 47_311;
pub const MAX_LISTED_ROOMS: usize = 20;

/// Identifies a player who reconnects. The client makes it at random, and sends it only to the
/// host.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct ReconnectToken(pub [u8; 8]);

/// Which room a player wants. A hosting player has one room, which answers any request but a wrong
/// code.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum JoinRequest {
    /// The public room that is nearest to starting, or else a new one.
    Quick,
    /// A new room.
    New {
        /// Whether to keep it out of the list.
        is_private: bool,
    },
    /// A room that must exist.
    Room(RoomCode),
    /// A room that is opened, as a private one, if it does not exist.
    RoomOrNew(RoomCode),
    /// The room that the player was in. If they are running it themselves after losing its host,
    /// the number is their copy's [`RoomState::migrations`].
    Rejoin(RoomCode, Option<u8>),
}

/// A client leaves for good by disconnecting, so there is no message for that.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum ClientMessage {
    ListRooms,
    /// A client that is already in a room sends it to ask for the room state again.
    Join {
        request: JoinRequest,
        token: ReconnectToken,
        name: PlayerName,
        choice: LobbyChoice,
    },
    Choose(LobbyChoice),
    ChangeTeam,
    Chat(ChatMessage),
    Input(InputPacket),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum ServerMessage {
    Rooms(Box<ArrayVec<RoomInfo, MAX_LISTED_ROOMS>>),
    /// The host is about to disconnect.
    Refused(Refusal),
    /// The client's own seat, and the room.
    RoomState(Seat, Box<RoomState>),
    /// A chat message, with its sender's seat and name.
    Chat(Seat, PlayerName, ChatMessage),
    /// The client's last chat message was dropped.
    ChatRateLimited,
    Snapshot(Snapshot),
    /// Sent to the backup host with each room state.
    ReconnectTokens([ReconnectToken; SEATS]),
    /// Sent to the backup host once a second.
    Migration(MigrationState),
}

/// What a list or a search shows of a room.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct RoomInfo {
    /// Empty for a server, which has many.
    pub code: RoomCode,
    /// The hosting player, or on a server the room's first player.
    pub name: PlayerName,
    /// How many seats are taken.
    pub players: u8,
    /// The map and the mode, while a match is on.
    pub playing: Option<(u8, MatchMode)>,
}

/// Why a host turns a client away.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Refusal {
    NoSuchRoom,
    RoomFull,
    NoMoreRooms,
    Idle,
    Replaced,
    Closing,
}

impl fmt::Display for Refusal {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(match self {
            Self::NoSuchRoom => "There is no room with that code.",
            Self::RoomFull => "That room is full: it has eight players.",
            Self::NoMoreRooms => "The server has no space for another room.",
            Self::Idle => "The host hung up, because no room was chosen.",
            Self::Replaced => "You have joined this room again from somewhere else.",
            Self::Closing => "The server is shutting down.",
        })
    }
}

impl ClientMessage {
    pub fn send(&self, endpoint: &mut Endpoint, connection_id: ConnectionId) {
        send_message(
            self,
            matches!(self, Self::Input(_)),
            endpoint,
            connection_id,
        );
    }
}

impl ServerMessage {
    pub fn send(&self, endpoint: &mut Endpoint, connection_id: ConnectionId) {
        send_message(
            self,
            matches!(self, Self::Snapshot(_) | Self::Migration(_)),
            endpoint,
            connection_id,
        );
    }
}

/// An unreliable message is flushed at once, since it goes stale.
fn send_message(
    message: &impl Serialize,
    is_unreliable: bool,
    endpoint: &mut Endpoint,
    connection_id: ConnectionId,
) {
    let mut buffer = [0; MAX_MESSAGE];
    let bytes = postcard::to_slice(message, &mut buffer);
    debug_assert!(bytes.is_ok(), "every message's capacity fits a datagram");
    match bytes {
        Ok(bytes) if is_unreliable => {
            endpoint.send(connection_id, NetChannel::Unreliable, bytes);
            endpoint.flush(connection_id);
        }
        Ok(bytes) => endpoint.send(connection_id, NetChannel::Reliable, bytes),
        Err(_) => {}
    }
}

/// Decodes a message. Bytes left over make it invalid.
pub fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Option<T> {
    let (message, rest) = postcard::take_from_bytes(bytes).ok()?;
    rest.is_empty().then_some(message)
}

pub fn encode_room_info(info: &RoomInfo) -> ArrayVec<u8, MAX_ADVERT_BYTES> {
    let mut buffer = [0; MAX_ADVERT_BYTES];
    let bytes = postcard::to_slice(info, &mut buffer).unwrap_or_default();
    bytes.iter().copied().collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chat::MAX_NAME_CHARS;
    use crate::net::lobby::{MAX_CODE_LETTERS, parse_room_code};

    #[test]
    fn a_full_list_of_rooms_with_the_longest_names_fits_a_message() {
        let info = RoomInfo {
            code: parse_room_code(&"W".repeat(MAX_CODE_LETTERS)).unwrap(),
            name: PlayerName::from(&"É".repeat(MAX_NAME_CHARS)).unwrap(),
            players: 8,
            playing: Some((1, MatchMode::default())),
        };
        assert_eq!(decode(&encode_room_info(&info)), Some(info));
        let rooms = ServerMessage::Rooms(Box::new([info; MAX_LISTED_ROOMS].into()));
        assert!(postcard::to_slice(&rooms, &mut [0; MAX_MESSAGE]).is_ok());
    }
}
