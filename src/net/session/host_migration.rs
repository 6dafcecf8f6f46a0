//! Host migration: keeps a session in its room when it loses the connection to its host, or the
//! host itself.
//!
//! A client can't tell which has happened. So it connects to both the old host and the backup host,
//! and stays with the first that accepts it. The backup host runs the room meanwhile, but keeps
//! trying the old host until it has a remote player. A host that has lost all its clients tries its
//! backup host in the same way.

use std::net::SocketAddrV4;

use super::connect::{ANY_PORT, WIRELESS_HOST};
use super::{NetSession, PendingStep, SessionEvent};
use crate::base::assets::{Diagnostic, Storage};
use crate::net::SECOND;
use crate::net::host::Host;
use crate::net::outbox::ClientId;
use crate::net::protocol::{DEFAULT_PORT, JoinRequest, Refusal, ServerMessage};
use crate::net::room::RESERVATION_TICKS;
use crate::net::transport::{ConnectionId, Endpoint, NetAddress};

/// The host counts as lost after this much silence. Random loss of a fifth of all packets never
/// gives so long a gap.
const HOST_TIMEOUT_TICKS: u32 = 5 * SECOND / 2;
/// The interval between attempts to reconnect.
const RETRY_TICKS: u32 = SECOND / 2;

/// A search for the room's host.
#[derive(Clone, Copy, Debug)]
pub struct HostSearch {
    /// The host's last known address.
    address: NetAddress,
    /// Whether that host disconnected on purpose.
    has_left: bool,
    ticks: u32,
}

impl NetSession {
    /// Tells the session that the game was suspended for `away_ticks`, as when the lid is closed.
    pub fn wake(&mut self, away_ticks: u32) {
        if away_ticks < HOST_TIMEOUT_TICKS {
            return;
        }
        // A backup host's state is stale by now, and the others have gone on without this player.
        (self.tokens, self.migration) = (None, None);
        if self.host.as_ref().is_some_and(Host::has_remote_players) {
            self.give_up_hosting();
        }
    }

    fn give_up_hosting(&mut self) {
        self.stop_hosting();
        self.on_host_lost(self.backup_host_address().unwrap_or(WIRELESS_HOST), false);
    }

    /// The backup host's address, unless the player is the backup host.
    fn backup_host_address(&self) -> Option<NetAddress> {
        let (own, room) = self.room()?;
        let (_, backup_host) = room.backup_host.filter(|(seat, _)| *seat != own)?;
        Some(
            match (
                backup_host,
                self.search
                    .filter(|_| self.host.is_none())
                    .map(|search| search.address),
            ) {
                // The host knew a backup host on its own machine by a loopback address, which means
                // nothing elsewhere.
                (NetAddress::Ip(backup_host), Some(NetAddress::Ip(host)))
                    if backup_host.ip().is_loopback() && !host.ip().is_loopback() =>
                {
                    NetAddress::Ip(SocketAddrV4::new(*host.ip(), backup_host.port()))
                }
                _ => backup_host,
            },
        )
    }

    /// Starts a search for the host, or notes during one that the host has left on purpose.
    pub(super) fn on_host_lost(&mut self, address: NetAddress, has_left: bool) {
        self.search
            .get_or_insert(HostSearch {
                address,
                has_left,
                ticks: 0,
            })
            .has_left |= has_left;
        if self.is_wireless && self.host.is_none() {
            self.drop_link();
            self.step = PendingStep::Scanning;
        }
        self.bump_revision();
    }

    /// Returns whether a message on one of the session's own connections is from the player's host.
    /// If its sender has just accepted the player, the sender becomes the host.
    pub(super) fn accept_message(
        &mut self,
        connection_id: ConnectionId,
        message: &ServerMessage,
    ) -> bool {
        let is_current = self
            .connection_id
            .is_some_and(|(it, _)| it == connection_id);
        if is_current && self.search.is_none() {
            return true;
        }
        let has_remote_players = self.host.as_ref().is_some_and(Host::has_remote_players);
        match message {
            _ if has_remote_players => return false,
            // Another host may yet have the room, unless it was on a server.
            ServerMessage::Refused(Refusal::NoSuchRoom) if self.room.is_some() => {
                return self.host.is_none()
                    && self
                        .room()
                        .is_some_and(|(_, it)| it.seats.iter().flatten().all(|it| !it.is_host));
            }
            ServerMessage::Refused(_) => return self.host.is_none(),
            ServerMessage::RoomState(..) | ServerMessage::Rooms(_) => {}
            _ if is_current => {}
            _ => return false,
        }
        let had_another = !is_current || self.host.is_some();
        let mut connections = std::mem::take(&mut self.attempts);
        connections.extend(self.connection_id.take());
        for (other, address) in connections {
            match &mut self.endpoint {
                Some(endpoint) if other != connection_id => endpoint.disconnect(other),
                _ => self.connection_id = Some((connection_id, address)),
            }
        }
        self.stop_hosting();
        if self.search.take().is_some() && had_another {
            self.mail.clear();
            self.mail.push_back(SessionEvent::Reconnected);
        }
        self.bump_revision();
        true
    }

    /// Detects the loss of the host, and runs a tick of the search.
    pub(super) fn tick_migration(&mut self, storage: &dyn Storage) -> Result<(), Diagnostic> {
        if self.room.is_none() {
            return Ok(());
        }
        // A host waits for its clients to time out before it reopens, since a new endpoint would
        // not know their connections.
        let is_alone = self
            .host
            .as_ref()
            .is_some_and(|host| !host.has_remote_players());
        if is_alone
            && !self.is_wireless
            && self.ticks.is_multiple_of(RETRY_TICKS)
            && self.is_broken()
        {
            self.reopen_socket();
        }
        let is_broken = self.is_broken();
        match (&self.host, self.connection_id.zip(self.endpoint.as_ref())) {
            (Some(host), _) if is_broken && self.is_wireless && host.has_remote_players() => {
                self.give_up_hosting()
            }
            (Some(_), _) if is_broken && self.is_wireless => {
                self.drop_link();
                self.step = PendingStep::HostingWireless;
            }
            (Some(host), _) if host.has_remote_players() => {
                for (connection_id, _) in self.attempts.drain(..).chain(self.connection_id.take()) {
                    self.endpoint
                        .iter_mut()
                        .for_each(|endpoint| endpoint.disconnect(connection_id));
                }
                // Remember the backup host, to try it if every client vanishes.
                self.search = self
                    .backup_host_address()
                    .map(|address| HostSearch {
                        address,
                        has_left: false,
                        ticks: 0,
                    })
                    .or(self.search);
                return Ok(());
            }
            (Some(host), _) if !host.has_reserved_seats() => self.search = None,
            (None, Some(((connection_id, address), endpoint)))
                if self.search.is_none()
                    && (is_broken
                        || endpoint.silence_ticks(connection_id) > HOST_TIMEOUT_TICKS) =>
            {
                self.on_host_lost(address, false)
            }
            _ => {}
        }
        let Some(search) = &mut self.search else {
            return Ok(());
        };
        search.ticks += 1;
        let search = *search;
        let has_backup_host = self
            .room()
            .is_some_and(|(_, room)| room.backup_host.is_some());
        if search.ticks > RESERVATION_TICKS || search.has_left && !has_backup_host {
            self.search = None;
            if self.host.is_none() {
                self.fail("The connection to the host was lost.");
            }
        } else if self.is_wireless {
            if self.step == PendingStep::Nothing
                && self.host.is_none()
                && (self.attempts.is_empty() || is_broken)
            {
                self.on_host_lost(search.address, false);
            }
        } else if search.ticks % RETRY_TICKS == 1 {
            if is_broken {
                self.reopen_socket();
            }
            self.take_over(storage)?;
            let old_host = Some(search.address).filter(|_| !search.has_left);
            old_host
                .into_iter()
                .chain(self.backup_host_address())
                .for_each(|address| self.connect_to(address));
        }
        if self.step == PendingStep::HostingWireless {
            self.take_over(storage)?;
        }
        Ok(())
    }

    /// A console's socket breaks when its Wi-Fi drops. A broken socket holds its port until it is
    /// dropped, so a host opens any port first and then its own again.
    fn reopen_socket(&mut self) {
        let hosted_on = self.bound.filter(|_| self.host.is_some());
        for address in [ANY_PORT].into_iter().chain(hosted_on) {
            let Ok((link, bound)) = self.network.udp(address) else {
                return;
            };
            self.drop_link();
            self.use_link(link);
            self.bound = Some(bound);
            if self.host.is_some() {
                self.listen();
            }
        }
    }

    fn is_broken(&self) -> bool {
        self.endpoint.as_ref().is_some_and(Endpoint::is_broken)
    }

    /// After a wireless scan, joins the room if it was found. If not, the backup host starts its
    /// network.
    pub(super) fn on_scan_finished(&mut self) {
        let Some((search, (_, room))) = self.search.zip(self.room()) else {
            return;
        };
        let found = self
            .listings
            .iter()
            .filter(|listing| listing.info.code == room.code);
        match found.max_by_key(|listing| listing.info.players) {
            // The beacon of a host that has left may linger.
            _ if search.has_left && self.tokens.is_some() => {
                self.step = PendingStep::HostingWireless
            }
            Some(listing) => self.step = PendingStep::Connecting(listing.address.clone()),
            None if self.tokens.is_some() => self.step = PendingStep::HostingWireless,
            None => {}
        }
    }

    /// Starts to host the room, if the player is its backup host.
    fn take_over(&mut self, storage: &dyn Storage) -> Result<(), Diagnostic> {
        let Some((tokens, (_, mut room_state))) = self.tokens.take().zip(self.room.clone()) else {
            return Ok(());
        };
        if self.search.is_some_and(|search| search.has_left) {
            room_state
                .seats
                .iter_mut()
                .for_each(|seat| _ = seat.take_if(|player| player.is_host));
        }
        let (code, mut host) = (room_state.code, self.new_host());
        host.take_over_room(room_state, tokens, self.migration.take().as_ref(), storage)?;
        host.receive(
            ClientId::Local,
            self.join_message(JoinRequest::Rejoin(code, None)),
        );
        self.host = Some(host);
        self.listen();
        // Listen on the default port too, if it is free, so that new players find the room.
        if let Some((endpoint, bound)) = self.endpoint.as_mut().zip(self.bound)
            && let Ok((link, bound)) = self
                .network
                .udp(SocketAddrV4::new(*bound.ip(), DEFAULT_PORT))
        {
            endpoint.also_listen_on(link);
            self.bound = Some(bound);
        }
        self.mail.clear();
        self.mail.push_back(SessionEvent::Reconnected);
        Ok(())
    }
}
