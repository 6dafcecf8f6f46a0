//! A host with many rooms and no player of its own.

use super::SECOND;
use super::atlas::Atlas;
use super::host::Host;
use super::protocol::{Advert, PROTOCOL, encode};
use super::room::Rules;
use crate::chat::Name;
use crate::content::{Mistake, Storage};
use crate::contest::SEATS;
use crate::wire::{Exchange, Limits, Link};

/// A server.
pub struct Server {
    pub(super) host: Host,
    exchange: Exchange,
    ticks: u32,
}

impl Server {
    /// Listens on a link. `secret` must be random; `per_address` is the most lines from one machine.
    pub fn new(
        link: Box<dyn Link>,
        rules: Rules,
        per_address: usize,
        secret: [[u8; 16]; 2],
        storage: &dyn Storage,
    ) -> Result<Self, Mistake> {
        let mut exchange = Exchange::new(link, PROTOCOL, secret[0]);
        // Some more than the seats, for those who are looking at the list or coming back.
        exchange.listen(Some(Limits {
            lines: rules.rooms * SEATS * 5 / 4 + 16,
            per_address,
        }));
        let mut host = Host::new(
            rules,
            Atlas::whole(storage)?,
            u128::from_le_bytes(secret[1]) as u64,
        );
        host.post.log = Some(Vec::new());
        Ok(Self {
            host,
            exchange,
            ticks: 0,
        })
    }

    /// Moves on by a sixtieth of a second.
    pub fn tick(&mut self, storage: &dyn Storage) -> Result<(), Mistake> {
        self.exchange.tick();
        while let Some(event) = self.exchange.event() {
            self.host.attend(event);
        }
        self.host.tick(storage)?;
        self.host.deliver(&mut self.exchange, drop);
        if self.ticks.is_multiple_of(SECOND) {
            let advert = Advert {
                name: Name::from("Server").unwrap_or_default(),
                players: self.players().min(u8::MAX.into()) as u8,
                ..Advert::default()
            };
            self.exchange.advertise(&encode(&advert));
        }
        self.ticks = self.ticks.wrapping_add(1);
        Ok(())
    }

    /// How many are in its rooms.
    pub fn players(&self) -> usize {
        self.host
            .rooms
            .values()
            .map(|room| room.guests().count())
            .sum()
    }

    /// Takes what it has logged: a line of plain text for each piece of news.
    pub fn news(&mut self) -> impl Iterator<Item = String> {
        self.host.post.log.iter_mut().flat_map(|log| log.drain(..))
    }

    /// Takes no more callers, and tells those that it has. A second's ticks will get that to them.
    pub fn close(&mut self) {
        self.exchange.listen(None);
        self.host.close();
    }
}
