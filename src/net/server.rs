//! The dedicated server: a host with many rooms and no player of its own.

use super::SECOND;
use super::host::Host;
use super::map_cache::MapCache;
use super::protocol::{PROTOCOL_VERSION, RoomInfo, encode_room_info};
use super::room::HostRules;
use crate::base::assets::{Diagnostic, Storage};
use crate::chat::PlayerName;
use crate::net::transport::{ConnectionLimits, Endpoint, Identity, Link, Network};
use crate::sim::match_rules::SEATS;

pub struct Server {
    pub(super) host: Host,
    endpoint: Endpoint,
    ticks: u32,
}

impl Server {
    /// Listens on a link. `per_address` is the most connections from one
    /// machine.
    pub fn new(
        link: Box<dyn Link>,
        rules: HostRules,
        per_address: usize,
        network: &mut dyn Network,
        storage: &dyn Storage,
    ) -> Result<Self, Diagnostic> {
        let maps = MapCache::preloaded(storage)?;
        Ok(Self::with_maps(link, rules, per_address, network, maps))
    }

    pub(super) fn with_maps(
        link: Box<dyn Link>,
        rules: HostRules,
        per_address: usize,
        network: &mut dyn Network,
        maps: MapCache,
    ) -> Self {
        let identity = Identity::from_secret(network.entropy());
        let mut endpoint = Endpoint::new(link, PROTOCOL_VERSION, &identity, network);
        // More connections than seats, for clients that are reading the list or reconnecting.
        endpoint.listen(Some(ConnectionLimits {
            total: rules.rooms * SEATS * 5 / 4 + 16,
            per_address,
        }));
        let mut host = Host::new(
            rules,
            maps,
            bytemuck::pod_read_unaligned(&network.entropy()[..8]),
        );
        host.outbox.log = Some(Vec::new());
        Self {
            host,
            endpoint,
            ticks: 0,
        }
    }

    pub fn tick(&mut self, storage: &dyn Storage) -> Result<(), Diagnostic> {
        self.endpoint.tick();
        while let Some(event) = self.endpoint.next_event() {
            self.host.handle_event(event);
        }
        self.host.tick(storage)?;
        self.host.flush(&mut self.endpoint, drop);
        if self.ticks.is_multiple_of(SECOND) {
            let info = RoomInfo {
                name: PlayerName::from("Server").unwrap_or_default(),
                players: self.players().min(u8::MAX.into()) as u8,
                ..RoomInfo::default()
            };
            self.endpoint.advertise(&encode_room_info(&info));
        }
        self.ticks = self.ticks.wrapping_add(1);
        Ok(())
    }

    /// The number of connected players in all rooms.
    pub fn players(&self) -> usize {
        self.host
            .rooms
            .values()
            .map(|room| room.clients().count())
            .sum()
    }

    /// Takes the lines logged since the last call. Each is plain text.
    pub fn drain_log(&mut self) -> impl Iterator<Item = String> {
        self.host
            .outbox
            .log
            .iter_mut()
            .flat_map(|log| log.drain(..))
    }

    /// Stops accepting connections, and tells every client. Tick for another second to deliver
    /// that.
    pub fn close(&mut self) {
        self.endpoint.listen(None);
        self.host.close();
    }
}
