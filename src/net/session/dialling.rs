//! How a session finds rooms, gets into one, or sets one up.

use std::net::{Ipv4Addr, SocketAddrV4};
use std::task::Poll;

use super::{Door, Listing, Reach, Session, Step, clean};
use crate::chat::Name;
use crate::contest::SEATS;
use crate::filter::Filter;
use crate::net::SECOND;
use crate::net::host::Guest;
use crate::net::protocol::{
    Advert, Code, LISTED_ROOMS, PORT, PROTOCOL, Up, Want, code, decode, encode,
};
use crate::wire::{Address, Exchange, Limits, Line, Link, Why};

/// A room that has not answered for this long is dropped from the list.
const LISTED_TICKS: u32 = 4 * SECOND;
/// The lines that a hosting player takes: their guests', and as many again for those coming back.
const HOST_LINES: usize = 2 * SEATS;
/// A wireless network's host.
pub(super) const FIRST_NODE: Address = Address::Node(1);

/// The host and the port in what a player has typed.
pub fn split_address(text: &str) -> Result<(&str, u16), String> {
    let (host, port) = match text.trim().split_once(':') {
        Some((host, port)) => (host, port.parse().ok().filter(|&port| port > 0)),
        None => (text.trim(), Some(PORT)),
    };
    let is_allowed = |letter: char| letter.is_ascii_alphanumeric() || "-._".contains(letter);
    port.filter(|_| (1..=253).contains(&host.len()) && host.chars().all(is_allowed))
        .map(|port| (host, port))
        .ok_or_else(|| {
            format!(
                "`{}` is not a name or an IPv4 address, with or without :PORT",
                text.escape_debug()
            )
        })
}

impl Session {
    /// Looks for rooms nearby.
    pub fn browse(&mut self, reach: Reach) {
        self.start(None, reach == Reach::Wireless);
        match reach {
            Reach::Wireless => self.step = Step::Scanning,
            Reach::Lan(_) if self.open_socket(ANY_PORT) => self.step = Step::Probing,
            Reach::Lan(_) => {}
        }
    }

    /// Calls a host, for a room or, with no want, for its list of rooms.
    pub fn call(&mut self, door: Door, want: Option<Want>) {
        self.start(want, matches!(door, Door::Station(_)));
        self.step = Step::Reaching(door);
    }

    /// Makes a room in the player's own game.
    pub fn host(&mut self, reach: Reach, code: Option<Code>) {
        self.start(None, reach == Reach::Wireless);
        let mut host = self.new_host();
        host.take(
            Guest::Own,
            self.request(code.map_or(Want::Quick, Want::RoomOrNew)),
        );
        self.host = Some(host);
        match reach {
            Reach::Wireless => self.step = Step::Founding,
            Reach::Lan(address) if self.open_socket(address) => self.listen(),
            Reach::Lan(_) => {}
        }
    }

    fn start(&mut self, want: Option<Want>, is_wireless: bool) {
        let is_ready = self.choice.is_ready && self.room.is_none();
        self.leave();
        (self.want, self.is_wireless, self.choice.is_ready) = (want, is_wireless, is_ready);
        // Hosts and heirs learn it, so it must be of no use in another room.
        self.ticket = (u128::from_le_bytes(self.network.entropy()) as u64).to_le_bytes();
    }

    pub(super) fn listen(&mut self) {
        let limits = Limits {
            lines: HOST_LINES,
            per_address: HOST_LINES,
        };
        self.exchange
            .iter_mut()
            .for_each(|exchange| exchange.listen(Some(limits)));
    }

    pub(super) fn take_link(&mut self, link: Box<dyn Link>) {
        self.exchange = Some(Exchange::new(link, PROTOCOL, self.network.entropy()));
    }

    /// Says whether it could. If not, the session has failed.
    fn open_socket(&mut self, address: SocketAddrV4) -> bool {
        match self.network.udp(address) {
            Ok((link, bound)) => {
                self.take_link(link);
                self.bound = Some(bound);
            }
            Err(why) => self.fail(why),
        }
        self.exchange.is_some()
    }

    pub(super) fn ring(&mut self, address: Address) {
        let is_ringing = self
            .calls
            .iter()
            .chain(&self.line)
            .any(|(_, it)| *it == address);
        if let Some(exchange) = self.exchange.as_mut().filter(|_| !is_ringing) {
            self.calls.push((exchange.call(address), address));
        }
    }

    /// Does a tick's work on whatever it is waiting for.
    pub(super) fn dial(&mut self, filter: &Filter) {
        let ticks = self.ticks;
        let progress = match self.step.clone() {
            Step::Nothing
                if self.want.is_none()
                    && self.room.is_none()
                    && ticks.is_multiple_of(2 * SECOND) =>
            {
                return self.tell(Up::List);
            }
            Step::Nothing | Step::Failed(_) => return,
            Step::Reaching(door) => self.reach(&door),
            Step::Founding => {
                let advert = self.host.iter().flat_map(|host| host.rooms.values()).next();
                let advert = encode(&advert.map(|room| room.advert()).unwrap_or_default());
                self.network.host_wireless(&advert).map_ok(|link| {
                    self.take_link(link);
                    self.listen();
                })
            }
            Step::Probing => return self.probe(),
            Step::Scanning => match self.network.scan_wireless() {
                Poll::Ready(Ok(found)) => {
                    self.listings.clear();
                    for (station, advert) in found {
                        self.list(Door::Station(station), decode(&advert), filter);
                    }
                    self.revise();
                    return self.scanned();
                }
                other => other.map_ok(drop),
            },
        };
        match progress {
            Poll::Pending => {}
            // One who is looking for their room again tries until their time is up.
            Poll::Ready(Err(_)) if self.search.is_some() && self.host.is_none() => {
                self.step = Step::Scanning
            }
            Poll::Ready(Err(why)) => self.fail(why),
            Poll::Ready(Ok(())) if matches!(self.step, Step::Failed(_)) => {}
            Poll::Ready(Ok(())) => self.step = Step::Nothing,
        }
    }

    fn reach(&mut self, door: &Door) -> Poll<Result<(), String>> {
        let address = match door {
            Door::Station(station) => {
                return self.network.join_wireless(*station).map_ok(|link| {
                    self.take_link(link);
                    self.ring(FIRST_NODE);
                });
            }
            Door::At(address) => Poll::Ready(Ok(*address)),
            Door::Named(text) => match split_address(text) {
                Ok((host, port)) => self.network.resolve(host, port),
                Err(why) => Poll::Ready(Err(why)),
            },
        };
        address.map_ok(|address| {
            self.open_socket(ANY_PORT);
            self.ring(Address::Ip(address));
        })
    }

    fn probe(&mut self) {
        if let Some(exchange) = self
            .exchange
            .as_mut()
            .filter(|_| self.ticks.is_multiple_of(SECOND / 2))
        {
            for neighbour in self.network.neighbours() {
                exchange.probe(Address::Ip(SocketAddrV4::new(neighbour, PORT)));
            }
            let (count, ticks) = (self.listings.len(), self.ticks);
            self.listings
                .retain(|listing| ticks.wrapping_sub(listing.heard_at) < LISTED_TICKS);
            if self.listings.len() != count {
                self.revise();
            }
        }
    }

    /// Adds to the list. An advert that can't be read is another version's, which a call will tell.
    pub(super) fn list(&mut self, door: Door, advert: Option<Advert>, filter: &Filter) {
        let name = Name::from("Unknown").unwrap_or_default();
        let mut advert = advert.unwrap_or(Advert {
            name,
            ..Advert::default()
        });
        (advert.code, advert.name) = (
            code(&advert.code).unwrap_or_default(),
            clean(&advert.name, filter),
        );
        advert
            .playing
            .take_if(|(map, _)| usize::from(*map) >= crate::sea::map::MAPS.len());
        // One host may answer by two of its addresses.
        let is_same = |it: &Listing| {
            it.advert.code == advert.code
                && (it.door == door || !advert.code.is_empty() && !self.is_wireless)
        };
        match self.listings.iter().position(is_same) {
            Some(index) => {
                self.listings[index].heard_at = self.ticks;
                if std::mem::replace(&mut self.listings[index].advert, advert) == advert {
                    return;
                }
            }
            None if self.listings.len() < LISTED_ROOMS => self.listings.push(Listing {
                door,
                advert,
                heard_at: self.ticks,
            }),
            None => return,
        }
        self.revise();
    }

    pub(super) fn list_rooms(&mut self, rooms: &[Advert], filter: &Filter) {
        if let Some((_, Address::Ip(address))) = self.line {
            self.listings.clear();
            rooms
                .iter()
                .for_each(|advert| self.list(Door::At(address), Some(*advert), filter));
            self.revise();
        }
    }

    pub(super) fn answered(&mut self, line: Line) {
        let back = self
            .room()
            .map(|(_, room)| Want::Back(room.code, self.host.as_ref().map(|_| room.handovers)));
        let request = back
            .or(self.want)
            .map_or(Up::List, |want| self.request(want));
        self.exchange
            .iter_mut()
            .for_each(|exchange| request.send(exchange, line));
    }

    /// One of its own lines has closed.
    pub(super) fn closed(&mut self, line: Line, why: Why) {
        self.calls.retain(|(it, _)| *it != line);
        let lost = self.line.take_if(|(it, _)| *it == line);
        match (&self.room, lost) {
            (Some(_), Some((_, address))) => self.lose(address, why == Why::HungUp),
            (Some(_), None) => {}
            (None, _) => self.fail(match why {
                Why::NoAnswer => "Nobody answered. Check the address, and that the host is running.".into(),
                Why::Version { theirs } => format!(
                    "The host has {} version of the game (protocol {theirs}; yours is {PROTOCOL}). You need the same one.",
                    if theirs > PROTOCOL { "a newer" } else { "an older" }
                ),
                Why::Busy => "The host has too many connections. Try again soon.".into(),
                Why::Silence | Why::HungUp | Why::Redialled | Why::Garbled => "The connection to the host was lost.".into(),
            }),
        }
    }
}

impl Listing {
    /// What to ask its host for.
    pub fn want(&self) -> Want {
        if self.advert.code.is_empty() {
            Want::Quick
        } else {
            Want::Room(self.advert.code)
        }
    }
}

const ANY_PORT: SocketAddrV4 = SocketAddrV4::new(Ipv4Addr::UNSPECIFIED, 0);
