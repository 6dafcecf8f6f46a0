//! The room that a session runs in the player's own game.

use std::net::SocketAddrV4;

use super::{NetSession, NetworkKind, PendingStep};
use crate::base::assets::{Diagnostic, Storage};
use crate::chat::word_filter::WordFilter;
use crate::net::SECOND;
use crate::net::host::Host;
use crate::net::map_cache::MapCache;
use crate::net::outbox::ClientId;
use crate::net::protocol::{JoinRequest, RoomCode, encode_room_info};
use crate::net::room::HostRules;
use crate::net::transport::ConnectionLimits;
use crate::sim::match_rules::SEATS;

/// Enough connections for a room's clients, and as many again for reconnecting.
const MAX_HOST_CONNECTIONS: usize = 2 * SEATS;

impl NetSession {
    /// Opens a room in the player's own game.
    pub fn host(&mut self, kind: NetworkKind, code: Option<RoomCode>) {
        self.reset(None, kind == NetworkKind::Wireless);
        let mut host = self.new_host();
        host.receive(
            ClientId::Local,
            self.join_message(code.map_or(JoinRequest::Quick, JoinRequest::RoomOrNew)),
        );
        self.host = Some(host);
        match kind {
            NetworkKind::Wireless => self.step = PendingStep::HostingWireless,
            NetworkKind::Lan(address) if self.open_socket(address) => self.listen(),
            NetworkKind::Lan(_) => {}
        }
    }

    /// The address on which the player is hosting.
    pub fn hosted_at(&self) -> Option<SocketAddrV4> {
        let bound = self.bound.filter(|_| self.host.is_some())?;
        let own = bound
            .ip()
            .is_unspecified()
            .then(|| self.network.own_address());
        Some(SocketAddrV4::new(
            own.flatten().unwrap_or(*bound.ip()),
            bound.port(),
        ))
    }

    /// A host with no room yet, whose only client is the local player.
    pub(super) fn new_host(&mut self) -> Host {
        let rules = HostRules {
            rooms: 1,
            match_ticks: None,
            skill: self.skill,
        };
        let seed = u128::from_le_bytes(self.network.entropy()) as u64;
        let mut host = Host::new(rules, MapCache::new(self.catalogue.clone(), false), seed);
        host.add_client(ClientId::Local, None);
        host
    }

    pub(super) fn listen(&mut self) {
        let limits = ConnectionLimits {
            total: MAX_HOST_CONNECTIONS,
            per_address: MAX_HOST_CONNECTIONS,
        };
        self.endpoint
            .iter_mut()
            .for_each(|endpoint| endpoint.listen(Some(limits)));
    }

    pub(super) fn stop_hosting(&mut self) {
        self.host = None;
        self.endpoint
            .iter_mut()
            .for_each(|endpoint| endpoint.listen(None));
    }

    /// Ticks the in-process host, if there is one, and receives its messages for the local player.
    pub(super) fn tick_host(
        &mut self,
        storage: &dyn Storage,
        filter: &WordFilter,
    ) -> Result<(), Diagnostic> {
        let Some((host, endpoint)) = self.host.as_mut().zip(self.endpoint.as_mut()) else {
            return Ok(());
        };
        host.tick(storage)?;
        if let Some(room) = host
            .rooms
            .values()
            .next()
            .filter(|_| self.ticks.is_multiple_of(SECOND / 2))
        {
            match self.is_wireless {
                true => self
                    .network
                    .advertise_wireless(&encode_room_info(&room.info())),
                false => endpoint.advertise(&encode_room_info(&room.info())),
            }
        }
        let mut own = std::mem::take(&mut self.local_messages);
        host.flush(endpoint, |message| own.push(message));
        own.drain(..)
            .for_each(|message| self.receive(message, filter));
        self.local_messages = own;
        Ok(())
    }
}
