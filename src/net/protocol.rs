//! All that a guest and a host say to each other, in postcard's wire format.
//!
//! Every list and text has a fixed capacity, so no message can ask for memory. A message that does
//! not decode is dropped. The protocol holds within one [`PROTOCOL_VERSION`].

use std::fmt;

use arrayvec::{ArrayString, ArrayVec};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::full_state::MigrationState;
use super::input::InputPacket;
use super::lobby::{LobbyChoice, RoomState};
use super::snapshot::Snapshot;
use crate::chat::{ChatMessage, PlayerName};
use crate::net::transport::{ConnectionId, Endpoint, MAX_ADVERT_BYTES, MAX_MESSAGE, NetChannel};
use crate::sim::match_rules::{MatchMode, SEATS};

/// Raised with any change to these messages, or to play or content that prediction depends on.
pub const PROTOCOL_VERSION: u16 = 2;
/// The UDP port of a host that names none.
pub const DEFAULT_PORT: u16 = 47_311;
/// The most rooms in a list.
pub const MAX_LISTED_ROOMS: usize = 20;
const MAX_CODE_LETTERS: usize = 16;

/// A room's name.
pub type RoomCode = ArrayString<MAX_CODE_LETTERS>;
/// What a player is known by when they come back. They make it up, and tell only the host.
pub type ReconnectToken = [u8; 8];

/// The code that somebody has typed, or what is wrong with it.
pub fn parse_room_code(text: &str) -> Result<RoomCode, String> {
    let is_allowed = |letter: char| letter.is_ascii_alphanumeric() || "-_".contains(letter);
    RoomCode::from(&text.trim().to_ascii_uppercase())
        .ok()
        .filter(|code| !code.is_empty() && code.chars().all(is_allowed))
        .ok_or_else(|| format!("a room's code is 1 to {MAX_CODE_LETTERS} letters, digits, - or _"))
}

/// Which room a player wants. A hosting player has only one, which answers to all but a wrong code.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum JoinRequest {
    /// The public one that is nearest to starting, or a new one.
    Quick,
    /// A new one.
    New {
        /// Whether to keep it out of the list.
        is_private: bool,
    },
    /// One that must exist.
    Room(RoomCode),
    /// One that is made, private, if it is missing.
    RoomOrNew(RoomCode),
    /// The one that they were in. If they are running it themselves for want of its host, this says
    /// how often theirs has changed hands.
    Rejoin(RoomCode, Option<u8>),
}

/// From a guest. To leave for good, they hang up.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum ClientMessage {
    ListRooms,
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

/// From a host.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum ServerMessage {
    Rooms(Box<ArrayVec<RoomInfo, MAX_LISTED_ROOMS>>),
    /// The line is about to close.
    Refused(Refusal),
    /// The guest's seat, and the room.
    RoomState(u8, Box<RoomState>),
    /// A message, with its sender's seat and name.
    Chat(u8, PlayerName, ChatMessage),
    /// The guest's last message was dropped.
    ChatRateLimited,
    Snapshot(Snapshot),
    /// For the heir, with each roster.
    ReconnectTokens([ReconnectToken; SEATS]),
    /// For the heir, once a second.
    Migration(MigrationState),
}

/// A room, as somebody outside sees it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct RoomInfo {
    /// Empty for a server, which has many.
    pub code: RoomCode,
    /// Its host, or on a server its first player.
    pub name: PlayerName,
    /// How many seats are taken.
    pub players: u8,
    /// The map and the mode, while a match is on.
    pub playing: Option<(u8, MatchMode)>,
}

/// Why a host will not have somebody.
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
    /// Queues it on a line.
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
    /// Queues it on a line.
    pub fn send(&self, endpoint: &mut Endpoint, connection_id: ConnectionId) {
        send_message(
            self,
            matches!(self, Self::Snapshot(_) | Self::Migration(_)),
            endpoint,
            connection_id,
        );
    }
}

/// What is perishable goes at once, and is not sent again.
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

/// The message that some bytes hold, if they hold one and no more.
pub fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Option<T> {
    let (message, rest) = postcard::take_from_bytes(bytes).ok()?;
    rest.is_empty().then_some(message)
}

/// An advert's bytes.
pub fn encode_room_info(info: &RoomInfo) -> ArrayVec<u8, MAX_ADVERT_BYTES> {
    let mut buffer = [0; MAX_ADVERT_BYTES];
    let bytes = postcard::to_slice(info, &mut buffer).unwrap_or_default();
    bytes.iter().copied().collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chat::MAX_NAME_CHARS;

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
