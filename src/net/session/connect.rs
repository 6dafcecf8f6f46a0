//! Finds rooms and connects a session to a host: the search, the name look-up and the attempt.

use std::net::SocketAddr;
use std::task::{Poll, ready};

use super::address::{ANY_PORT, HostAddress, NetworkKind, WIRELESS_HOST, any_port_for};
use super::remote_host::{Credentials, RemoteHost};
use super::server_address::ServerAddress;
use super::survey::{ServerList, ServerSurvey};
use super::{NetSession, PendingStep, SessionFailure};
use crate::chat::word_filter::WordFilter;
use crate::net::SECOND;
use crate::net::advert::Advert;
use crate::net::protocol::{ClientMessage, DEFAULT_PORT, JoinRequest};
use crate::net::transport::{ConnectionId, DisconnectReason, Fingerprint, NetAddress};

impl NetSession {
    /// Connects to a host, to join a room or, with no request, to list its rooms.
    pub fn connect(
        &mut self,
        address: HostAddress,
        request: Option<JoinRequest>,
        credentials: Credentials,
    ) {
        self.reset(request, matches!(address, HostAddress::Wireless(_)));
        self.remote.credentials = credentials;
        if let HostAddress::Named(text) = &address {
            self.remote.address = Some(text.trim().into());
        }
        self.step = PendingStep::Connecting(address);
    }

    /// Leaves any host, since a console can't look up a name and keep a connection.
    pub fn survey(&mut self, list: &ServerList) {
        self.reset(None, false);
        self.survey = Some(ServerSurvey::new(list));
    }

    #[inline(never)]
    pub(super) fn tick_survey(&mut self, filter: &WordFilter) {
        let connections = &mut self.connections;
        if let Some(survey) = &mut self.survey
            && survey.tick(&mut *connections.network, &connections.identity, filter)
        {
            self.bump_revision();
        }
    }

    /// Looks for rooms nearby.
    pub fn browse(&mut self, kind: NetworkKind) {
        self.reset(None, kind == NetworkKind::Wireless);
        match kind {
            NetworkKind::Wireless => self.step = PendingStep::Scanning,
            NetworkKind::Lan(_) if self.open_socket(ANY_PORT) => self.step = PendingStep::Probing,
            NetworkKind::Lan(_) => {}
        }
    }

    pub(super) fn reset(&mut self, request: Option<JoinRequest>, is_wireless: bool) {
        let is_ready = self.choice.is_ready && self.room.is_none();
        self.leave();
        self.request = request;
        self.is_wireless = is_wireless;
        self.choice.is_ready = is_ready;
        self.remote = RemoteHost::default();
    }

    /// Returns whether the socket opened. If not, the session has failed.
    pub(super) fn open_socket(&mut self, address: SocketAddr) -> bool {
        let opened = self.connections.open_socket(address);
        opened
            .map_err(|why| self.fail(SessionFailure::Network(why)))
            .is_ok()
    }

    /// Asks the LAN for its rooms, twice a second.
    fn probe(&mut self) {
        if let Some(endpoint) = &mut self.connections.endpoint
            && self.ticks.is_multiple_of(SECOND / 2)
        {
            for neighbour in self.connections.network.neighbours() {
                endpoint.probe(NetAddress::Ip((neighbour, DEFAULT_PORT).into()));
            }
            if self.listings.expire(self.ticks) {
                self.bump_revision();
            }
        }
    }

    /// Polls whatever the session is waiting for.
    #[inline(never)]
    pub(super) fn poll_pending(&mut self, filter: &WordFilter) {
        let ticks = self.ticks;
        let progress = match self.step.clone() {
            PendingStep::Nothing if let Some(why) = self.connections.link_failure() => {
                Poll::Ready(Err(why))
            }
            PendingStep::Nothing
                if self.request.is_none()
                    && self.room.is_none()
                    && ticks.is_multiple_of(2 * SECOND) =>
            {
                return self.send(ClientMessage::ListRooms);
            }
            PendingStep::Nothing | PendingStep::Failed(_) => return,
            PendingStep::Connecting(address) => self.poll_address(&address),
            PendingStep::HostingWireless => {
                let room = self.host.iter().flat_map(|host| host.rooms.iter()).next();
                let advert =
                    Advert::Room(room.map(|room| room.info()).unwrap_or_default()).encode();
                self.connections
                    .network
                    .host_wireless(&advert)
                    .map_ok(|link| {
                        self.connections.use_link(link);
                        self.connections.set_listening(true);
                    })
            }
            PendingStep::Probing => return self.probe(),
            PendingStep::Scanning => match self.connections.network.scan_wireless() {
                Poll::Ready(Ok(found)) => {
                    self.listings.clear();
                    for (wireless_host, advert) in found {
                        let address = HostAddress::Wireless(wireless_host);
                        self.listings
                            .add(address, Advert::decode(&advert), ticks, filter);
                    }
                    self.bump_revision();
                    return self.on_scan_finished();
                }
                other => other.map_ok(drop),
            },
        };
        match progress {
            Poll::Pending => {}
            // A session that is searching for its lost host keeps trying until the search times
            // out.
            Poll::Ready(Err(_)) if self.search.is_some() && self.host.is_none() => {
                self.step = PendingStep::Scanning
            }
            Poll::Ready(Err(why)) => self.fail(SessionFailure::Network(why)),
            Poll::Ready(Ok(())) if matches!(self.step, PendingStep::Failed(_)) => {}
            Poll::Ready(Ok(())) => self.step = PendingStep::Nothing,
        }
    }

    fn poll_address(&mut self, host: &HostAddress) -> Poll<Result<(), String>> {
        let address = match host {
            HostAddress::Wireless(wireless_host) => {
                return self
                    .connections
                    .network
                    .join_wireless(*wireless_host)
                    .map_ok(|link| {
                        self.connections.use_link(link);
                        self.connections.connect(WIRELESS_HOST);
                    });
            }
            HostAddress::Ip(address) => *address,
            HostAddress::Named(text) => {
                ready!(ServerAddress::resolve(text, &mut *self.connections.network))?
            }
        };
        // Only a page's link takes time to reach an address, and its look-up takes none.
        if self.connections.endpoint.is_none() {
            self.connections.open_socket(any_port_for(address))?;
        }
        let address = NetAddress::Ip(address);
        (self.connections.reach(address)).map_ok(|()| self.connections.connect(address))
    }

    /// Nothing is sent to a host until its key has passed. In a room that is the key that the host
    /// had before or, where a player hosts, that of anybody with a seat.
    pub(super) fn on_connected(&mut self, connection_id: ConnectionId, key: Fingerprint) {
        let is_same_host = self.remote.key == Some(key);
        let request = match self.room() {
            None if (self.remote.credentials.expected_key).is_some_and(|it| it != key) => {
                return self.fail(SessionFailure::KeyChanged(key));
            }
            None => {
                self.remote.key = Some(key);
                self.request
            }
            Some(_) if !is_same_host && self.remote.server.is_some() => {
                return self.fail(SessionFailure::ServerRestarted);
            }
            Some((_, room)) if !is_same_host && room.seat_of(key).is_none() => {
                return self.give_up_on(connection_id);
            }
            Some((_, room)) => {
                let migrations = self.host.as_ref().map(|_| room.migrations);
                Some(JoinRequest::Rejoin(room.code, migrations))
            }
        };
        let password = self.remote.credentials.password;
        if let Some(password) = password.filter(|_| self.remote.key == Some(key)) {
            (self.connections).send(connection_id, &ClientMessage::Password(password));
        }
        let details = self.join_details(self.connections.is_nearby(connection_id));
        let message = request.map_or(ClientMessage::ListRooms, |request| {
            ClientMessage::Join(request, details)
        });
        self.connections.send(connection_id, &message);
    }

    /// Handles the end of a connection that this session opened.
    pub(super) fn on_disconnected(
        &mut self,
        connection_id: ConnectionId,
        reason: DisconnectReason,
    ) {
        let lost_host = self.connections.forget(connection_id);
        if self.room.is_none() {
            self.fail(reason.into());
        } else if let Some(address) = lost_host {
            self.on_host_lost(address, reason == DisconnectReason::ClosedByPeer);
        }
    }
}
