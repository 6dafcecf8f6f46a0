//! Stamps that an endpoint hands out and knows again, with nothing stored in between: the
//! handshake's cookies, and the nonces of its probes.

use std::net::IpAddr;

use blake2::Blake2sMac;
use blake2::digest::consts::U16;
use blake2::digest::{KeyInit, Mac};

use super::address::Peer;
use super::{NetAddress, TICKS_PER_SECOND, Tick};

pub const COOKIE_LIFETIME_TICKS: Tick = 10 * TICKS_PER_SECOND;
/// Adverts are accepted for this long after a probe.
const PROBE_LIFETIME_TICKS: Tick = 5 * TICKS_PER_SECOND;

/// Proof that a client can receive at the address that it claims: the host's tick when it was made,
/// and a keyed hash of that, the address and the nonce.
pub type Cookie = [u8; 24];

pub struct CookieKey(pub [u8; 32]);

impl CookieKey {
    pub fn cookie(&self, peer: Peer, nonce: u64, now: Tick) -> Cookie {
        let mut cookie = [0; _];
        let (made, hash) = cookie.split_at_mut(size_of::<Tick>());
        made.copy_from_slice(&now.to_le_bytes());
        hash.copy_from_slice(&self.cookie_mac(peer, nonce, now).finalize().into_bytes());
        cookie
    }

    pub fn is_valid(&self, cookie: &Cookie, peer: Peer, nonce: u64, now: Tick) -> bool {
        cookie.split_first_chunk().is_some_and(|(made, hash)| {
            let made = Tick::from_le_bytes(*made);
            (now.checked_sub(made)).is_some_and(|age| age < COOKIE_LIFETIME_TICKS)
                && (self.cookie_mac(peer, nonce, made).verify_slice(hash)).is_ok()
        })
    }

    /// The low 16 bits of the tick, under 48 bits of its keyed hash. It leaves out the address,
    /// since a broadcast is answered from many.
    pub fn probe_nonce(&self, sent: Tick) -> u64 {
        let hash = self.mac(sent).finalize().into_bytes();
        u64::from_le_bytes(std::array::from_fn(|index| hash[index])) << 16 | sent & 0xffff
    }

    /// How long ago this endpoint sent a probe with that nonce, if it did so lately.
    pub fn probe_age(&self, nonce: u64, now: Tick) -> Option<Tick> {
        let age = Tick::from((now as u16).wrapping_sub(nonce as u16));
        (age < PROBE_LIFETIME_TICKS && self.probe_nonce(now.checked_sub(age)?) == nonce)
            .then_some(age)
    }

    fn cookie_mac(&self, peer: Peer, nonce: u64, made: Tick) -> Blake2sMac<U16> {
        let mac = (self.mac(made).chain_update(nonce.to_le_bytes())).chain_update([peer.link.0]);
        match peer.address {
            NetAddress::Ip(socket) => {
                let mac = mac.chain_update(socket.port().to_le_bytes());
                match socket.ip() {
                    IpAddr::V4(ip) => mac.chain_update(ip.octets()),
                    IpAddr::V6(ip) => mac.chain_update(ip.octets()),
                }
            }
            NetAddress::Node(node) => mac.chain_update(node.to_le_bytes()),
        }
    }

    fn mac(&self, tick: Tick) -> Blake2sMac<U16> {
        Blake2sMac::new(&self.0.into()).chain_update(tick.to_le_bytes())
    }
}
