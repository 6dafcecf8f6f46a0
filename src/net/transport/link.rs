//! The traits through which a front end lends the game its network.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::sync::Arc;
use std::task::Poll;

use super::{NetAddress, Worker};

/// The longest datagram. With its headers it fits an Ethernet frame, and a local-wireless one.
pub const MAX_DATAGRAM_BYTES: usize = 1400;
/// The most bytes that a host may show to those who look for a game.
pub const MAX_ADVERT_BYTES: usize = 64;

const NO_WIRELESS: &str = "Local wireless needs a 3DS.";

/// A console that hosts over local wireless, by its hardware address.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct WirelessHost(pub [u8; 6]);

/// Carries datagrams, and may lose them. It never blocks.
pub trait Link {
    fn send(&mut self, to: NetAddress, bytes: &[u8]);

    /// The sender and length of the next datagram, which is cut short if `buffer` is too small.
    fn receive(&mut self, buffer: &mut [u8]) -> Option<(NetAddress, usize)>;

    /// Whether datagrams can pass to `to`. A link made of streams must first open one, and learns at
    /// once when that fails. An error is a plain sentence for the player.
    fn reach(&mut self, _to: NetAddress) -> Poll<Result<(), String>> {
        Poll::Ready(Ok(()))
    }

    /// Whether the link has stopped working for good, as when a wireless network has ended.
    fn is_broken(&self) -> bool {
        false
    }
}

/// Opens links. An error is a plain sentence for the player.
///
/// A method that returns [`Poll`] is called each tick until it is ready, and the call after that
/// starts afresh. Hosting, scanning or joining first leaves any wireless network, which breaks its
/// link.
pub trait Network {
    /// Opens a UDP socket for `bind`'s family alone, and returns it with the address that it got.
    fn udp(&mut self, bind: SocketAddr) -> Result<(Box<dyn Link>, SocketAddr), String>;

    /// The address of a host, on IPv4 if it has one. A literal is ready at once.
    fn resolve(&mut self, host: &str, port: u16) -> Poll<Result<SocketAddr, String>>;

    /// The page's own address, if this is a browser's network. That reaches only servers, by WebSockets.
    fn page_url(&self) -> Option<&str> {
        None
    }

    /// An address at `ip` that stands for a WebSocket's URL on this network's links.
    fn resolve_websocket(&mut self, _url: &str, _ip: IpAddr) -> Result<SocketAddr, String> {
        Err("Only a browser can call that address. Ask the operator for the plain one.".into())
    }

    /// The addresses to probe for games nearby.
    fn neighbours(&mut self) -> Vec<Ipv4Addr>;

    /// The address by which neighbours reach this machine, if it can tell.
    fn own_address(&self) -> Option<Ipv4Addr> {
        None
    }

    /// Starts a local-wireless network, which lasts until the link is dropped.
    fn host_wireless(&mut self, _advert: &[u8]) -> Poll<Result<Box<dyn Link>, String>> {
        Poll::Ready(Err(NO_WIRELESS.into()))
    }

    /// Changes what a scan shows of the hosted network.
    fn advertise_wireless(&mut self, _advert: &[u8]) {}

    /// This game's networks in range, each with its advert.
    #[expect(clippy::type_complexity)]
    fn scan_wireless(&mut self) -> Poll<Result<Vec<(WirelessHost, Vec<u8>)>, String>> {
        Poll::Ready(Err(NO_WIRELESS.into()))
    }

    /// Joins a network that a scan found, until the link is dropped.
    fn join_wireless(&mut self, _station: WirelessHost) -> Poll<Result<Box<dyn Link>, String>> {
        Poll::Ready(Err(NO_WIRELESS.into()))
    }

    /// Whether this machine has local wireless, switched on or not. One that has must give all
    /// the methods for it.
    fn has_wireless(&self) -> bool {
        false
    }

    /// Random bytes that nobody else can guess.
    fn entropy(&mut self) -> [u8; 32];

    /// The worker that runs the key exchanges.
    fn worker(&mut self) -> Arc<dyn Worker>;
}
