//! What only the host knows of a seated player.

use crate::net::SECOND;
use crate::net::migration::MigrationConsent;
use crate::net::outbox::ClientId;
use crate::net::protocol::JoinDetails;
use crate::net::rate_limit::{Rate, RateLimiter};
use crate::net::transport::{Fingerprint, NetAddress};
use crate::sim::match_rules::Round;

/// A seat is reserved for this long after its player's connection times out.
pub const RESERVATION_TICKS: u32 = 60 * SECOND;
pub const CHAT_RATE: Rate = Rate {
    burst: 5,
    interval_ticks: SECOND,
};
/// A vote to kick lapses after this long.
pub const KICK_VOTE_TICKS: u32 = 60 * SECOND;

/// A client that asks to join a room.
#[derive(Clone, Copy)]
pub struct JoiningPlayer {
    pub client_id: ClientId,
    /// `None` for the hosting player.
    pub address: Option<NetAddress>,
    pub key: Fingerprint,
    pub details: JoinDetails,
}

/// Its ticks are on its room's clock.
#[derive(Clone, Debug)]
pub struct PlayerSlot {
    pub presence: Presence,
    /// When the player last did anything in the lobby.
    pub active_at: u64,
    pub chat_limiter: RateLimiter,
    /// Whom the player votes to kick, and until when. It is by key, so that leaving and coming back
    /// does not shake it off.
    pub kick_vote: Option<(Fingerprint, u64)>,
    pub map_transfer: MapTransfer,
}

/// Whether the custom map of this match has been sent on the player's connection.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MapTransfer {
    NotAsked,
    Sending(Round),
    Received(Round),
}

#[derive(Clone, Copy, Debug)]
pub enum Presence {
    Connected {
        client_id: ClientId,
        address: Option<NetAddress>,
        consent: MigrationConsent,
    },
    Away {
        reserved_until: u64,
    },
}

impl PlayerSlot {
    pub fn away(now: u64) -> Self {
        Self {
            presence: Presence::away(now),
            active_at: now,
            chat_limiter: RateLimiter::default(),
            kick_vote: None,
            map_transfer: MapTransfer::NotAsked,
        }
    }

    pub fn client_id(&self) -> Option<ClientId> {
        match self.presence {
            Presence::Connected { client_id, .. } => Some(client_id),
            Presence::Away { .. } => None,
        }
    }

    /// A connected player's address and consent. They count as nearby only if both ends think so.
    pub fn reach(&self) -> Option<(Option<NetAddress>, MigrationConsent)> {
        let Presence::Connected {
            address,
            mut consent,
            ..
        } = self.presence
        else {
            return None;
        };
        consent.is_nearby &= address.is_none_or(NetAddress::is_nearby);
        Some((address, consent))
    }
}

impl Presence {
    pub fn away(now: u64) -> Self {
        Self::Away {
            reserved_until: now + u64::from(RESERVATION_TICKS),
        }
    }
}
