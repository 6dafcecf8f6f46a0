//! The dedicated server: a host with many rooms and no player of its own.

use std::path::Path;

use super::SECOND;
use super::advert::{Advert, ServerSummary};
use super::host::{BanList, Host, HostConfig};
use super::map_cache::MapCache;
use super::map_scan::MapScan;
use super::protocol::{PROTOCOL_VERSION, Welcome};
use super::room::{HostRules, HostedRoom};
use super::room_code::SecretRng;
use super::room_link::PageLink;
use super::server_info::{ListedServer, Password, ServerInfo, ServerName};
use super::transport::{ConnectionLimits, Endpoint, Identity, Link, Network};
use crate::base::assets::{Diagnostic, Storage};
use crate::sim::match_rules::SEATS;

#[derive(Clone)]
pub struct ServerConfig {
    pub rules: HostRules,
    /// The most connections from one machine.
    pub per_address: usize,
    pub identity: Identity,
    /// Whether the next start will have the same identity.
    pub is_key_kept: bool,
    pub info: ServerInfo,
    /// A game takes no more than [`MAX_LISTED_SERVERS`](super::MAX_LISTED_SERVERS).
    pub other_servers: Vec<ListedServer>,
    pub password: Option<Password>,
    /// The page that its rooms' links lead to.
    pub page: Option<PageLink>,
}

impl ServerConfig {
    /// A server that is open to all, and has nothing to say.
    pub fn new(rules: HostRules, identity: Identity) -> Self {
        Self {
            rules,
            per_address: 32,
            identity,
            is_key_kept: false,
            info: ServerInfo {
                name: ServerName::from("Server").unwrap_or_default(),
                ..ServerInfo::default()
            },
            other_servers: Vec::new(),
            password: None,
            page: None,
        }
    }

    /// More connections than seats, for clients that are reading the list or reconnecting.
    pub fn limits(&self) -> ConnectionLimits {
        ConnectionLimits {
            total: self.rules.rooms * SEATS * 5 / 4 + 16,
            per_address: self.per_address,
        }
    }
}

/// One room's share of a server's tick. It may run on any thread.
pub struct RoomTick<'a>(&'a mut HostedRoom);

impl RoomTick<'_> {
    pub fn run(self) {
        self.0.tick();
    }

    pub fn run_in_turn(rooms: Vec<RoomTick>) {
        rooms.into_iter().for_each(RoomTick::run);
    }
}

pub struct Server {
    pub(super) host: Host,
    pub(super) endpoint: Endpoint,
    summary: ServerSummary,
    ticks: u32,
}

impl Server {
    /// Listens on a link.
    pub fn new(
        link: Box<dyn Link>,
        config: ServerConfig,
        network: &mut dyn Network,
        storage: &dyn Storage,
    ) -> Result<Self, Diagnostic> {
        let maps = MapCache::preloaded(storage)?;
        Ok(Self::with_maps(link, config, network, maps))
    }

    pub(super) fn with_maps(
        link: Box<dyn Link>,
        config: ServerConfig,
        network: &mut dyn Network,
        maps: MapCache,
    ) -> Self {
        let mut endpoint = Endpoint::new(link, PROTOCOL_VERSION, &config.identity, network);
        let limits = config.limits();
        endpoint.listen(Some(limits));
        let summary = ServerSummary {
            name: config.info.name,
            players: 0,
            has_password: config.password.is_some(),
        };
        let host_config = HostConfig {
            rules: config.rules,
            welcome: Welcome::Server {
                info: config.info,
                page: config.page,
                is_key_kept: config.is_key_kept,
                run_id: SecretRng::new(network.entropy()).next_u32(),
            },
            other_servers: config.other_servers,
            password: config.password,
            limits,
        };
        Self {
            host: Host::new(host_config, maps, network.entropy()),
            endpoint,
            summary,
            ticks: 0,
        }
    }

    /// Listens on a second link too. The limits count the peers of both together.
    pub fn also_listen_on(&mut self, link: Box<dyn Link>) {
        self.endpoint.also_listen_on(link);
    }

    /// Loads and offers the valid maps of a data folder, and logs what becomes of each. Call it before
    /// the first tick.
    pub fn offer_maps(&mut self, storage: &dyn Storage, data: &Path) {
        self.host.scan_maps(MapScan::new(storage, data, None));
        while let Some(result) = self.host.step_map_scan(storage) {
            let log = &mut self.host.outbox;
            match result {
                Ok((file, id)) => log.log(format_args!(
                    "offering {:?} as {id}",
                    format!("{file}.toml")
                )),
                Err(cause) => log.log(format_args!("not offering a map: {cause}")),
            }
        }
    }

    /// `run_rooms` must run every one that it is given, in any order or side by side.
    pub fn tick(
        &mut self,
        storage: &dyn Storage,
        run_rooms: impl FnOnce(Vec<RoomTick>),
    ) -> Result<(), Diagnostic> {
        if self.ticks.is_multiple_of(SECOND) {
            self.summary.players = self.players().try_into().unwrap_or(u16::MAX);
            (self.endpoint).advertise(&Advert::Server(self.summary).encode());
        }
        self.ticks = self.ticks.wrapping_add(1);
        self.endpoint.tick();
        while let Some(event) = self.endpoint.next_event() {
            self.host.handle_event(event);
        }
        run_rooms(self.host.rooms.iter_mut().map(RoomTick).collect());
        self.host.finish_tick(storage)?;
        self.host.flush(&mut self.endpoint, &mut drop);
        Ok(())
    }

    pub fn rooms(&self) -> usize {
        self.host.rooms.iter().count()
    }

    /// The number of connected players in all rooms.
    pub fn players(&self) -> usize {
        let rooms = self.host.rooms.iter();
        rooms.map(|room| room.clients().count()).sum()
    }

    /// Replaces the ban list, and turns out whoever is on it.
    pub fn set_bans(&mut self, bans: BanList) {
        self.host.set_bans(bans);
    }

    /// Takes the lines logged since the last call. Each is plain text.
    pub fn drain_log(&mut self) -> impl Iterator<Item = String> {
        self.host.outbox.drain_log()
    }

    /// Stops accepting connections, and tells every client. Tick for another second to deliver
    /// that.
    pub fn close(&mut self) {
        self.endpoint.listen(None);
        self.host.close();
    }
}
