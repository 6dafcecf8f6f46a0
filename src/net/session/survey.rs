//! Asks each server of a list for its name and its players, and measures its ping.

use std::net::SocketAddr;
use std::task::Poll;

use super::address::any_port_for;
use super::listings::sanitized;
use super::server_address::ServerAddress;
use crate::chat::word_filter::WordFilter;
use crate::net::SECOND;
use crate::net::advert::Advert;
use crate::net::protocol::PROTOCOL_VERSION;
use crate::net::transport::{Endpoint, Identity, NetAddress, Network, TransportEvent};

const PROBE_TICKS: u32 = SECOND;
/// A server is silent once so many probes in a row have had no answer.
const MAX_UNANSWERED: u8 = 4;
const NOT_PUBLIC: &str = "That is no public address.";

/// Addresses, as a player would type them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ServerList {
    pub addresses: Vec<String>,
    /// False for a list that came from the internet, which must not aim the game at the player's own
    /// network.
    pub may_be_nearby: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SurveyResult {
    Asking,
    Answered {
        advert: Advert,
        ping_ms: u16,
    },
    Silent,
    /// It can't be asked, for the reason in this sentence.
    Unreachable(String),
}

#[derive(Clone, Debug)]
pub struct SurveyedServer {
    pub address: String,
    pub result: SurveyResult,
    resolved: Option<SocketAddr>,
    unanswered: u8,
}

pub struct ServerSurvey {
    pub servers: Vec<SurveyedServer>,
    may_be_nearby: bool,
    /// For IPv4 and for IPv6, each opened when it is first needed.
    endpoints: [Option<Endpoint>; 2],
    /// Names are looked up one at a time, and this many have been.
    looked_up: usize,
    ticks: u32,
}

impl ServerSurvey {
    pub fn new(list: &ServerList) -> Self {
        let server = |address: &String| SurveyedServer {
            address: address.clone(),
            result: SurveyResult::Asking,
            resolved: None,
            unanswered: 0,
        };
        Self {
            servers: list.addresses.iter().map(server).collect(),
            may_be_nearby: list.may_be_nearby,
            endpoints: [None, None],
            looked_up: 0,
            ticks: 0,
        }
    }

    /// Returns whether any result has changed.
    pub fn tick(
        &mut self,
        network: &mut dyn Network,
        identity: &Identity,
        filter: &WordFilter,
    ) -> bool {
        let mut has_changed = self.look_up(network, identity);
        for endpoint in self.endpoints.iter_mut().flatten() {
            endpoint.tick();
            while let Some(event) = endpoint.next_event() {
                let TransportEvent::Discovered(NetAddress::Ip(from), bytes, ping_ms) = event else {
                    continue;
                };
                let advert = sanitized(Advert::decode(&bytes), filter);
                for server in (self.servers.iter_mut()).filter(|it| it.resolved == Some(from)) {
                    server.unanswered = 0;
                    has_changed |= server.set(SurveyResult::Answered { advert, ping_ms });
                }
            }
        }
        if self.ticks.is_multiple_of(PROBE_TICKS) {
            has_changed |= self.probe();
        }
        self.ticks = self.ticks.wrapping_add(1);
        has_changed
    }

    fn look_up(&mut self, network: &mut dyn Network, identity: &Identity) -> bool {
        let mut has_changed = false;
        while let Some(server) = self.servers.get_mut(self.looked_up) {
            let found = ServerAddress::resolve(&server.address, network);
            let Poll::Ready(found) = found else { break };
            let opened = found.and_then(|address| {
                if !self.may_be_nearby && !is_public(address) {
                    return Err(NOT_PUBLIC.into());
                }
                let endpoint = &mut self.endpoints[usize::from(address.is_ipv6())];
                if endpoint.is_none() {
                    let (link, _) = network.udp(any_port_for(address))?;
                    *endpoint = Some(Endpoint::new(link, PROTOCOL_VERSION, identity, network));
                }
                Ok(address)
            });
            match opened {
                Ok(address) => server.resolved = Some(address),
                Err(why) => has_changed |= server.set(SurveyResult::Unreachable(why)),
            }
            self.looked_up += 1;
            if self.looked_up == self.servers.len() {
                self.ticks = 0;
            }
        }
        has_changed
    }

    /// A console sends nothing while it looks up a name, so until then silence does not count.
    fn probe(&mut self) -> bool {
        let is_counted = self.looked_up == self.servers.len();
        let mut has_changed = false;
        for server in &mut self.servers {
            if let Some(address) = server.resolved
                && let Some(endpoint) = &mut self.endpoints[usize::from(address.is_ipv6())]
            {
                endpoint.probe(NetAddress::Ip(address));
                if let Poll::Ready(Err(why)) = endpoint.reach(NetAddress::Ip(address)) {
                    has_changed |= server.set(SurveyResult::Unreachable(why));
                } else if server.unanswered >= MAX_UNANSWERED {
                    has_changed |= server.set(SurveyResult::Silent);
                } else if is_counted {
                    server.unanswered += 1;
                }
            }
        }
        has_changed
    }
}

impl SurveyedServer {
    fn set(&mut self, result: SurveyResult) -> bool {
        std::mem::replace(&mut self.result, result) != self.result
    }
}

fn is_public(address: SocketAddr) -> bool {
    let ip = address.ip().to_canonical();
    let is_group = ip.is_multicast() || ip == std::net::Ipv4Addr::BROADCAST;
    let is_nearby = NetAddress::Ip(SocketAddr::new(ip, address.port())).is_nearby();
    !is_group && !ip.is_unspecified() && !is_nearby
}
