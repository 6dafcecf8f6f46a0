//! The rooms that a session has found: nearby, or in a server's list.

use std::net::SocketAddrV4;

use super::dialling::ANY_PORT;
use super::hearing::clean;
use super::{Door, Reach, Session, Step};
use crate::chat::Name;
use crate::filter::Filter;
use crate::net::SECOND;
use crate::net::protocol::{Advert, LISTED_ROOMS, PORT, Want, code};
use crate::sea::map::MAPS;
use crate::wire::Address;

/// A room that has not answered for this long is dropped from the list.
const LISTED_TICKS: u32 = 4 * SECOND;

/// A room that has been found, or a server on the LAN.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Listing {
    /// Where it is.
    pub door: Door,
    /// What it says of itself.
    pub advert: Advert,
    /// The tick at which it last did.
    heard_at: u32,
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

    pub(super) fn probe(&mut self) {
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
            .take_if(|(map, _)| usize::from(*map) >= MAPS.len());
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
}
