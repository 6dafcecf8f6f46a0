//! What a host shows to anybody who looks for a game. It is not encrypted, so it holds no code.

use arrayvec::ArrayVec;
use serde::{Deserialize, Serialize};

use super::lobby::{RoomKind, RoomOptions};
use super::protocol::{PROTOCOL_VERSION, decode};
use super::replay_feed::MAX_WATCHERS;
use super::room_code::RoomId;
use super::server_info::ServerName;
use super::transport::MAX_ADVERT_BYTES;
use crate::chat::PlayerName;
use crate::sim::match_rules::{MatchMode, SEATS};
use crate::sim::sea::MapId;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Advert {
    Room(RoomInfo),
    Server(ServerSummary),
    /// It is listed all the same, so that joining it explains the difference.
    OtherVersion,
}

/// What a list or a search shows of a room.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct RoomInfo {
    pub id: RoomId,
    pub options: RoomOptions,
    /// The room's owner, or else its first player.
    pub name: PlayerName,
    /// How many seats are taken.
    pub players: u8,
    pub watchers: u8,
    /// The map and the mode, while a match is on.
    pub playing: Option<(MapId, MatchMode)>,
}

impl RoomInfo {
    /// Whether a newcomer would get no seat. Those who are watching have first claim.
    pub fn is_full(&self) -> bool {
        usize::from(self.players) + usize::from(self.watchers) >= SEATS
    }

    /// Whether a newcomer would become a watcher.
    pub fn offers_watching(&self) -> bool {
        self.is_full()
            && self.options.kind == RoomKind::Battle
            && usize::from(self.watchers) < MAX_WATCHERS
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ServerSummary {
    pub name: ServerName,
    pub players: u16,
    pub has_password: bool,
}

impl Advert {
    pub fn encode(&self) -> ArrayVec<u8, MAX_ADVERT_BYTES> {
        let mut buffer = [0; MAX_ADVERT_BYTES];
        let bytes = postcard::to_slice(&(PROTOCOL_VERSION, self), &mut buffer);
        bytes.unwrap_or_default().iter().copied().collect()
    }

    pub fn decode(bytes: &[u8]) -> Self {
        match decode(bytes) {
            Some((PROTOCOL_VERSION, advert)) => advert,
            _ => Self::OtherVersion,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chat::MAX_NAME_CHARS;
    use crate::net::protocol::{MAX_LISTED_ROOMS, ServerMessage};
    use crate::net::transport::MAX_MESSAGE;
    use crate::sim::sea::MapDigest;

    #[test]
    fn the_longest_adverts_and_the_longest_list_of_rooms_fit() {
        let info = RoomInfo {
            id: RoomId(u32::MAX),
            options: RoomOptions::default(),
            name: PlayerName::from(&"É".repeat(MAX_NAME_CHARS)).unwrap(),
            players: 8,
            watchers: 4,
            playing: Some((MapId::Custom(MapDigest::of(b"")), MatchMode::default())),
        };
        let summary = ServerSummary {
            name: ServerName::from(&"W".repeat(ServerName::new().capacity())).unwrap(),
            players: u16::MAX,
            has_password: true,
        };
        for advert in [Advert::Room(info), Advert::Server(summary)] {
            assert_eq!(Advert::decode(&advert.encode()), advert);
        }
        let rooms = ServerMessage::Rooms(Box::new([info; MAX_LISTED_ROOMS].into()));
        assert!(postcard::to_slice(&rooms, &mut [0; MAX_MESSAGE]).is_ok());
    }

    #[test]
    fn an_advert_of_protocol_1_is_of_another_version() {
        for bytes in [&b"\x02AB\x04NEMO\x01\x00"[..], b"\x00\x06Server\x00\x00"] {
            assert_eq!(Advert::decode(bytes), Advert::OtherVersion);
        }
    }
}
