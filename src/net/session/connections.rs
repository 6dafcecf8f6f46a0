//! A session's network, its endpoint, and the connections that it has opened to hosts.

use std::net::SocketAddr;
use std::task::Poll;

use crate::net::protocol::{ClientMessage, DEFAULT_PORT, PROTOCOL_VERSION};
use crate::net::transport::{
    ConnectionId, ConnectionLimits, Endpoint, Identity, Link, NetAddress, Network,
};
use crate::sim::match_rules::SEATS;

/// Enough connections for a room's guests and watchers, and as many again for reconnecting or looking.
pub const HOST_LIMITS: ConnectionLimits = ConnectionLimits {
    total: 3 * SEATS,
    per_address: 3 * SEATS,
};

pub struct Connections {
    pub network: Box<dyn Network>,
    pub identity: Identity,
    pub endpoint: Option<Endpoint>,
    /// The address of the endpoint's socket, if it is on UDP.
    bound: Option<SocketAddr>,
    /// The connections on which no host has accepted the player yet.
    attempts: Vec<(ConnectionId, NetAddress)>,
    /// The connection to the player's host.
    current: Option<(ConnectionId, NetAddress)>,
    /// The bytes received and sent by endpoints that have been dropped.
    past_bytes: [u64; 2],
}

impl Connections {
    pub fn new(network: Box<dyn Network>, identity: Identity) -> Self {
        Self {
            identity,
            network,
            endpoint: None,
            bound: None,
            attempts: Vec::new(),
            current: None,
            past_bytes: [0; 2],
        }
    }

    /// Replaces the endpoint with one on `link`.
    pub fn use_link(&mut self, link: Box<dyn Link>) {
        self.drop_link();
        self.endpoint = Some(Endpoint::new(
            link,
            PROTOCOL_VERSION,
            &self.identity,
            &mut *self.network,
        ));
    }

    /// Replaces the endpoint with one on a new socket. On an error, nothing changes.
    pub fn open_socket(&mut self, address: SocketAddr) -> Result<(), String> {
        let (link, bound) = self.network.udp(address)?;
        self.use_link(link);
        self.bound = Some(bound);
        Ok(())
    }

    /// Sends no disconnect, which would give up the player's seat.
    pub fn drop_link(&mut self) {
        self.past_bytes = self.bytes();
        self.endpoint = None;
        self.bound = None;
        self.current = None;
        self.attempts.clear();
    }

    /// Disconnects from everybody, and drops the link.
    pub fn close(&mut self) {
        if let Some(endpoint) = &mut self.endpoint {
            endpoint.close();
        }
        self.drop_link();
    }

    pub fn bound(&self) -> Option<SocketAddr> {
        self.bound
    }

    pub fn is_broken(&self) -> bool {
        self.endpoint.as_ref().is_some_and(Endpoint::is_broken)
    }

    /// See [`Link::reach`].
    pub fn reach(&mut self, to: NetAddress) -> Poll<Result<(), String>> {
        (self.endpoint.as_mut()).map_or(Poll::Pending, |endpoint| endpoint.reach(to))
    }

    /// Why the host that is being called can't be reached, if the link can tell.
    pub fn link_failure(&mut self) -> Option<String> {
        let (_, address) = self.all().next()?;
        match self.reach(address) {
            Poll::Ready(Err(why)) => Some(why),
            _ => None,
        }
    }

    /// The bytes received and sent by all its endpoints.
    pub fn bytes(&self) -> [u64; 2] {
        let [received, sent] = self.endpoint.as_ref().map_or([0; 2], Endpoint::bytes);
        [self.past_bytes[0] + received, self.past_bytes[1] + sent]
    }

    pub fn set_listening(&mut self, is_listening: bool) {
        if let Some(endpoint) = &mut self.endpoint {
            endpoint.listen(is_listening.then_some(HOST_LIMITS));
        }
    }

    /// Opens a second socket on the default port, if that is free.
    pub fn also_listen_on_default_port(&mut self) {
        if let Some((endpoint, bound)) = self.endpoint.as_mut().zip(self.bound)
            && let Ok((link, bound)) = self.network.udp(SocketAddr::new(bound.ip(), DEFAULT_PORT))
        {
            endpoint.also_listen_on(link);
            self.bound = Some(bound);
        }
    }

    /// Starts an attempt, unless there is a connection to that address already.
    pub fn connect(&mut self, address: NetAddress) {
        let is_known = self.all().any(|(_, it)| it == address);
        if let Some(endpoint) = self.endpoint.as_mut().filter(|_| !is_known) {
            self.attempts.push((endpoint.connect(address), address));
        }
    }

    pub fn has_attempts(&self) -> bool {
        !self.attempts.is_empty()
    }

    /// Whether the session opened this connection. Any other is a client of the room that it hosts.
    pub fn is_outgoing(&self, id: ConnectionId) -> bool {
        self.all().any(|(it, _)| it == id)
    }

    /// Whether a connection that the session opened stays on the player's own network.
    pub fn is_nearby(&self, id: ConnectionId) -> bool {
        self.all()
            .any(|(it, address)| it == id && address.is_nearby())
    }

    pub fn is_current(&self, id: ConnectionId) -> bool {
        self.current.is_some_and(|(it, _)| it == id)
    }

    pub fn host_connection(&self) -> Option<ConnectionId> {
        self.current.map(|(id, _)| id)
    }

    pub fn host_address(&self) -> Option<NetAddress> {
        self.current.map(|(_, address)| address)
    }

    /// How many bytes have come of the long message that the player's host is sending, and its length.
    pub fn bulk_progress(&self) -> Option<[usize; 2]> {
        self.endpoint.as_ref()?.bulk_progress(self.current?.0)
    }

    /// How long ago the player's host was heard.
    pub fn host_silence_ticks(&self) -> Option<u32> {
        let (id, _) = self.current?;
        Some(self.endpoint.as_ref()?.silence_ticks(id))
    }

    /// Makes `kept` the connection to the player's host, and disconnects every other outgoing one.
    pub fn keep_only(&mut self, kept: Option<ConnectionId>) {
        if self.current.is_some() || self.has_attempts() {
            self.disconnect_all_but(kept);
        }
    }

    #[cold]
    fn disconnect_all_but(&mut self, kept: Option<ConnectionId>) {
        let previous = self.current.take();
        for (id, address) in self.attempts.drain(..).chain(previous) {
            if Some(id) == kept {
                self.current = Some((id, address));
            } else if let Some(endpoint) = &mut self.endpoint {
                endpoint.disconnect(id);
            }
        }
    }

    /// Disconnects an attempt, and returns its address.
    pub fn abandon(&mut self, id: ConnectionId) -> Option<NetAddress> {
        let index = self.attempts.iter().position(|(it, _)| *it == id)?;
        self.endpoint.as_mut()?.disconnect(id);
        Some(self.attempts.remove(index).1)
    }

    /// Forgets a connection that has closed. Returns its address if it was the host's.
    pub fn forget(&mut self, id: ConnectionId) -> Option<NetAddress> {
        self.attempts.retain(|(it, _)| *it != id);
        let (_, address) = self.current.take_if(|(it, _)| *it == id)?;
        Some(address)
    }

    pub fn send(&mut self, id: ConnectionId, message: &ClientMessage) {
        if let Some(endpoint) = &mut self.endpoint {
            message.send(endpoint, id);
        }
    }

    pub fn send_to_host(&mut self, message: &ClientMessage) {
        if let Some((id, _)) = self.current {
            self.send(id, message);
        }
    }

    fn all(&self) -> impl Iterator<Item = (ConnectionId, NetAddress)> {
        self.attempts.iter().copied().chain(self.current)
    }
}
