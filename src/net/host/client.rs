//! What a host knows of a client on a connection, and which of those in no room it hangs up on.

use std::collections::BTreeMap;

use crate::net::SECOND;
use crate::net::outbox::ClientId;
use crate::net::rate_limit::RateLimiter;
use crate::net::room_code::RoomId;
use crate::net::transport::{Fingerprint, NetAddress};

/// A client that joins no room is disconnected this long after it last asked for the list of rooms.
const BROWSING_TICKS: u64 = 10 * SECOND as u64;
/// Long enough for a new client's request to arrive.
const ARRIVAL_TICKS: u64 = SECOND as u64;

pub struct Client {
    pub address: NetAddress,
    pub key: Fingerprint,
    pub stage: ClientStage,
    pub connected_at: u64,
    /// When it connected, or last asked for the list of rooms.
    pub active_at: u64,
    pub list_limiter: RateLimiter,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ClientStage {
    NeedsPassword,
    Admitted,
    /// It has been sent the other servers.
    Browsing,
    InRoom(RoomId),
}

impl Client {
    pub fn is_in_room(&self) -> bool {
        matches!(self.stage, ClientStage::InRoom(_))
    }
}

/// The clients in no room that have gone quiet, and each machine's oldest beyond `per_machine`.
/// Otherwise a stranger with no code could hold every connection, and keep the players out.
pub fn loiterers(
    clients: &BTreeMap<ClientId, Client>,
    per_machine: usize,
    now: u64,
) -> Vec<ClientId> {
    let mut counts = BTreeMap::new();
    let mut loiterers = Vec::new();
    for (&client_id, client) in clients.iter().rev() {
        if !client.is_in_room() && now - client.connected_at > ARRIVAL_TICKS {
            let count = counts.entry(client.address.machine()).or_insert(0);
            *count += 1;
            if *count > per_machine || now - client.active_at > BROWSING_TICKS {
                loiterers.push(client_id);
            }
        }
    }
    loiterers
}
