//! How a session stays in its room when the line to its host is lost, or the host itself.
//!
//! Nobody can tell which of the two has happened. So every guest calls both the old host and the heir,
//! and stays with the first to take them in. The heir runs the room meanwhile, but goes on calling
//! the old host until it has company; a host who has lost all its guests calls its heir likewise.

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

/// A host is taken for lost after this much silence. With a fifth of all packets lost, chance would
/// never give so much.
const HOST_TIMEOUT_TICKS: u32 = 5 * SECOND / 2;
/// A call that has been refused is made again this often.
const RETRY_TICKS: u32 = SECOND / 2;

/// A search for the room's host.
#[derive(Clone, Copy, Debug)]
pub struct HostSearch {
    /// Where one was last.
    address: NetAddress,
    /// Whether that one said that it was going.
    has_left: bool,
    ticks: u32,
}

impl NetSession {
    /// Tells it that the game has stood still for a while, as under a closed lid.
    pub fn wake(&mut self, away_ticks: u32) {
        if away_ticks < HOST_TIMEOUT_TICKS {
            return;
        }
        // What an heir holds is stale, and the others have gone on without it, or without their host.
        (self.tokens, self.migration) = (None, None);
        if self.host.as_ref().is_some_and(Host::has_remote_players) {
            self.give_up_hosting();
        }
    }

    fn give_up_hosting(&mut self) {
        self.stop_hosting();
        self.on_host_lost(self.backup_host_address().unwrap_or(WIRELESS_HOST), false);
    }

    /// Where to call the heir, unless that is the player.
    fn backup_host_address(&self) -> Option<NetAddress> {
        let (own, room) = self.room()?;
        let (_, backup_host) = room
            .backup_host
            .filter(|(seat, _)| usize::from(*seat) != own)?;
        Some(
            match (
                backup_host,
                self.search
                    .filter(|_| self.host.is_none())
                    .map(|search| search.address),
            ) {
                // The host knew an heir on its own machine by an address that means nothing elsewhere.
                (NetAddress::Ip(backup_host), Some(NetAddress::Ip(host)))
                    if backup_host.ip().is_loopback() && !host.ip().is_loopback() =>
                {
                    NetAddress::Ip(SocketAddrV4::new(*host.ip(), backup_host.port()))
                }
                _ => backup_host,
            },
        )
    }

    /// Starts a search, or notes that the host has said goodbye during one.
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

    /// Says whether a message on one of its own lines comes from the player's host, and makes that
    /// line's end their host if it has just taken them in.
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
            // Another may yet have the room, unless it was a server's.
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

    /// Notices a host's loss, and does a tick of the search.
    pub(super) fn tick_migration(&mut self, storage: &dyn Storage) -> Result<(), Diagnostic> {
        if self.room.is_none() {
            return Ok(());
        }
        // A host first lets its guests' lines fall silent, since a new exchange would know nothing of them.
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
                // Kept in mind in case they all vanish.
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

    /// A console's socket does not outlive its Wi-Fi. A broken one holds its port until it is dropped,
    /// so a host goes back to its own by way of another.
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

    /// After a scan: joins the room if it is on the air, and if not, the heir puts it there.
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

    /// Starts to run the room, if the player is its heir.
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
        // On the usual port too, if that is free, so that newcomers find the room.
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
