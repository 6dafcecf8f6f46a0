//! Connects a session to a host: the name look-up, the connection attempt, and its outcome.

use std::net::{Ipv4Addr, SocketAddrV4};
use std::task::Poll;

use super::{HostAddress, NetSession, PendingStep};
use crate::base::unicode::{describe_char, is_letter_or_digit};
use crate::chat::word_filter::WordFilter;
use crate::net::SECOND;
use crate::net::protocol::{
    ClientMessage, DEFAULT_PORT, JoinRequest, PROTOCOL_VERSION, decode, encode_room_info,
};
use crate::net::transport::{ConnectionId, DisconnectReason, Endpoint, Link, NetAddress};

/// The host of a local-wireless network is always its first node.
pub(super) const WIRELESS_HOST: NetAddress = NetAddress::Node(1);
pub(super) const ANY_PORT: SocketAddrV4 = SocketAddrV4::new(Ipv4Addr::UNSPECIFIED, 0);

/// Splits an address that a player has typed into its host and its port.
pub fn split_address(text: &str) -> Result<(&str, u16), String> {
    let (host, port) = match text.trim().split_once(':') {
        Some((host, port)) => (host, port.parse().ok().filter(|&port| port > 0)),
        None => (text.trim(), Some(DEFAULT_PORT)),
    };
    let is_allowed = |letter: char| is_letter_or_digit(letter) || "-._".contains(letter);
    if let Some(letter) = host.chars().find(|&it| !it.is_ascii() && !is_allowed(it)) {
        return Err(format!("an address can't hold {}", describe_char(letter)));
    }
    port.filter(|_| (1..=253).contains(&host.len()) && host.chars().all(is_allowed))
        .map(|port| (host, port))
        .ok_or_else(|| {
            format!(
                "`{}` is not a name or an IPv4 address, with or without :PORT",
                text.escape_debug()
            )
        })
}

impl NetSession {
    /// Connects to a host, to join a room or, with no request, to list its rooms.
    pub fn connect(&mut self, address: HostAddress, request: Option<JoinRequest>) {
        self.reset(request, matches!(address, HostAddress::Wireless(_)));
        self.step = PendingStep::Connecting(address);
    }

    pub(super) fn reset(&mut self, request: Option<JoinRequest>, is_wireless: bool) {
        let is_ready = self.choice.is_ready && self.room.is_none();
        self.leave();
        (self.request, self.is_wireless, self.choice.is_ready) = (request, is_wireless, is_ready);
        // Hosts and backup hosts learn the token, so each room gets a new one.
        self.token = (u128::from_le_bytes(self.network.entropy()) as u64).to_le_bytes();
    }

    pub(super) fn use_link(&mut self, link: Box<dyn Link>) {
        self.endpoint = Some(Endpoint::new(
            link,
            PROTOCOL_VERSION,
            self.network.entropy(),
        ));
    }

    /// Returns whether the socket opened. If not, the session has failed.
    pub(super) fn open_socket(&mut self, address: SocketAddrV4) -> bool {
        match self.network.udp(address) {
            Ok((link, bound)) => {
                self.use_link(link);
                self.bound = Some(bound);
            }
            Err(why) => self.fail(why),
        }
        self.endpoint.is_some()
    }

    pub(super) fn connect_to(&mut self, address: NetAddress) {
        let is_connecting = self
            .attempts
            .iter()
            .chain(&self.connection_id)
            .any(|(_, it)| *it == address);
        if let Some(endpoint) = self.endpoint.as_mut().filter(|_| !is_connecting) {
            self.attempts.push((endpoint.connect(address), address));
        }
    }

    /// Polls whatever the session is waiting for.
    pub(super) fn poll_pending(&mut self, filter: &WordFilter) {
        let ticks = self.ticks;
        let progress = match self.step.clone() {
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
                let advert = self.host.iter().flat_map(|host| host.rooms.values()).next();
                let advert = encode_room_info(&advert.map(|room| room.info()).unwrap_or_default());
                self.network.host_wireless(&advert).map_ok(|link| {
                    self.use_link(link);
                    self.listen();
                })
            }
            PendingStep::Probing => return self.probe(),
            PendingStep::Scanning => match self.network.scan_wireless() {
                Poll::Ready(Ok(found)) => {
                    self.listings.clear();
                    for (station, advert) in found {
                        self.add_listing(HostAddress::Wireless(station), decode(&advert), filter);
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
            Poll::Ready(Err(why)) => self.fail(why),
            Poll::Ready(Ok(())) if matches!(self.step, PendingStep::Failed(_)) => {}
            Poll::Ready(Ok(())) => self.step = PendingStep::Nothing,
        }
    }

    fn poll_address(&mut self, door: &HostAddress) -> Poll<Result<(), String>> {
        let address = match door {
            HostAddress::Wireless(station) => {
                return self.network.join_wireless(*station).map_ok(|link| {
                    self.use_link(link);
                    self.connect_to(WIRELESS_HOST);
                });
            }
            HostAddress::Ip(address) => Poll::Ready(Ok(*address)),
            HostAddress::Named(text) => match split_address(text) {
                Ok((host, port)) => self.network.resolve(host, port),
                Err(why) => Poll::Ready(Err(why)),
            },
        };
        address.map_ok(|address| {
            self.open_socket(ANY_PORT);
            self.connect_to(NetAddress::Ip(address));
        })
    }

    pub(super) fn on_connected(&mut self, connection_id: ConnectionId) {
        let back = self.room().map(|(_, room)| {
            JoinRequest::Rejoin(room.code, self.host.as_ref().map(|_| room.migrations))
        });
        let request = back
            .or(self.request)
            .map_or(ClientMessage::ListRooms, |want| self.join_message(want));
        self.endpoint
            .iter_mut()
            .for_each(|endpoint| request.send(endpoint, connection_id));
    }

    /// Handles the end of a connection that this session opened.
    pub(super) fn on_disconnected(
        &mut self,
        connection_id: ConnectionId,
        reason: DisconnectReason,
    ) {
        self.attempts.retain(|(it, _)| *it != connection_id);
        let lost = self.connection_id.take_if(|(it, _)| *it == connection_id);
        match (&self.room, lost) {
            (Some(_), Some((_, address))) => self.on_host_lost(address, reason == DisconnectReason::ClosedByPeer),
            (Some(_), None) => {}
            (None, _) => self.fail(match reason {
                DisconnectReason::NoAnswer => "Nobody answered. Check the address, and that the host is running.".into(),
                DisconnectReason::Version { theirs } => format!(
                    "The host has {} version of the game (protocol {theirs}; yours is {PROTOCOL_VERSION}). You need the same one.",
                    if theirs > PROTOCOL_VERSION { "a newer" } else { "an older" }
                ),
                DisconnectReason::Busy => "The host has too many connections. Try again soon.".into(),
                DisconnectReason::TimedOut | DisconnectReason::ClosedByPeer | DisconnectReason::Replaced | DisconnectReason::ProtocolViolation => "The connection to the host was lost.".into(),
            }),
        }
    }
}
