//! The room that a session runs in the player's own game.

use std::net::SocketAddr;

use super::{NetSession, NetworkKind, PendingStep};
use crate::base::assets::{Diagnostic, Storage};
use crate::chat::word_filter::WordFilter;
use crate::net::SECOND;
use crate::net::host::Host;
use crate::net::lobby::RoomCode;
use crate::net::map_cache::MapCache;
use crate::net::outbox::ClientId;
use crate::net::protocol::{JoinRequest, encode_room_info};
use crate::net::room::HostRules;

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
            NetworkKind::Lan(address) if self.open_socket(address) => {
                self.connections.set_listening(true)
            }
            NetworkKind::Lan(_) => {}
        }
    }

    /// The address on which the player is hosting.
    pub fn hosted_at(&self) -> Option<SocketAddr> {
        let bound = self.connections.bound().filter(|_| self.host.is_some())?;
        let own = (bound.is_ipv4() && bound.ip().is_unspecified())
            .then(|| self.connections.network.own_address());
        Some(SocketAddr::new(
            own.flatten().map_or(bound.ip(), Into::into),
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
        let seed = bytemuck::pod_read_unaligned(&self.connections.network.entropy()[..8]);
        let mut host = Host::new(rules, MapCache::new(self.catalogue.clone(), false), seed);
        host.add_client(ClientId::Local, None);
        host
    }

    pub(super) fn stop_hosting(&mut self) {
        self.host = None;
        self.connections.set_listening(false);
    }

    /// Ticks the in-process host, if there is one, and receives its messages for the local player.
    pub(super) fn tick_host(
        &mut self,
        storage: &dyn Storage,
        filter: &WordFilter,
    ) -> Result<(), Diagnostic> {
        let Some((host, endpoint)) = self.host.as_mut().zip(self.connections.endpoint.as_mut())
        else {
            return Ok(());
        };
        host.tick(storage)?;
        if self.ticks.is_multiple_of(SECOND / 2)
            && let Some(room) = host.rooms.values().next()
        {
            let advert = encode_room_info(&room.info());
            if self.is_wireless {
                self.connections.network.advertise_wireless(&advert);
            } else {
                endpoint.advertise(&advert);
            }
        }
        let mut messages = std::mem::take(&mut self.local_messages);
        host.flush(endpoint, |message| messages.push(message));
        messages
            .drain(..)
            .for_each(|message| self.receive(message, filter));
        self.local_messages = messages;
        Ok(())
    }
}
