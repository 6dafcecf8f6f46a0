//! The room that a session runs in the player's own game.

use std::net::SocketAddrV4;

use super::{Reach, Session, Step};
use crate::content::{Mistake, Storage};
use crate::contest::SEATS;
use crate::filter::Filter;
use crate::net::SECOND;
use crate::net::atlas::Atlas;
use crate::net::host::Host;
use crate::net::post::Guest;
use crate::net::protocol::{Code, Want, encode};
use crate::net::room::Rules;
use crate::wire::Limits;

/// The lines that a hosting player takes: their guests', and as many again for those coming back.
const HOST_LINES: usize = 2 * SEATS;

impl Session {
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

    /// The address on which the player is hosting.
    pub fn hosted_at(&self) -> Option<SocketAddrV4> {
        let bound = self.bound.filter(|_| self.host.is_some())?;
        let own = bound
            .ip()
            .is_unspecified()
            .then(|| self.network.own_address());
        Some(SocketAddrV4::new(
            own.flatten().unwrap_or(*bound.ip()),
            bound.port(),
        ))
    }

    /// A host with no room yet, who knows the player.
    pub(super) fn new_host(&mut self) -> Host {
        let rules = Rules {
            rooms: 1,
            match_ticks: None,
            skill: self.skill,
        };
        let seed = u128::from_le_bytes(self.network.entropy()) as u64;
        let mut host = Host::new(rules, Atlas::new(self.catalogue.clone(), false), seed);
        host.answer(Guest::Own, None);
        host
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

    pub(super) fn stop_hosting(&mut self) {
        self.host = None;
        self.exchange
            .iter_mut()
            .for_each(|exchange| exchange.listen(None));
    }

    /// Gives its host, if it is one, a tick, and hears what that has to tell the player.
    pub(super) fn run_the_room(
        &mut self,
        storage: &dyn Storage,
        filter: &Filter,
    ) -> Result<(), Mistake> {
        let Some((host, exchange)) = self.host.as_mut().zip(self.exchange.as_mut()) else {
            return Ok(());
        };
        host.tick(storage)?;
        if let Some(room) = host
            .rooms
            .values()
            .next()
            .filter(|_| self.ticks.is_multiple_of(SECOND / 2))
        {
            match self.is_wireless {
                true => self.network.advertise_wireless(&encode(&room.advert())),
                false => exchange.advertise(&encode(&room.advert())),
            }
        }
        let mut own = std::mem::take(&mut self.own);
        host.deliver(exchange, |message| own.push(message));
        own.drain(..).for_each(|message| self.take(message, filter));
        self.own = own;
        Ok(())
    }
}
