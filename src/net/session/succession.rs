//! How a session stays in its room when the line to its host is lost, or the host itself.
//!
//! Nobody can tell which of the two has happened. So every guest calls both the old host and the heir,
//! and stays with the first to take them in. The heir runs the room meanwhile, but goes on calling
//! the old host until it has company; a host who has lost all its guests calls its heir likewise.

use std::net::SocketAddrV4;

use super::dialling::{ANY_PORT, FIRST_NODE};
use super::{Mail, Session, Step};
use crate::content::{Mistake, Storage};
use crate::net::SECOND;
use crate::net::host::Host;
use crate::net::post::Guest;
use crate::net::protocol::{Down, PORT, Refusal, Want};
use crate::net::room::KEPT_TICKS;
use crate::wire::{Address, Exchange, Line};

/// A host is taken for lost after this much silence. With a fifth of all packets lost, chance would
/// never give so much.
const SILENCE_TICKS: u32 = 5 * SECOND / 2;
/// A call that has been refused is made again this often.
const REDIAL_TICKS: u32 = SECOND / 2;

/// A search for the room's host.
#[derive(Clone, Copy, Debug)]
pub struct Search {
    /// Where one was last.
    address: Address,
    /// Whether that one said that it was going.
    has_left: bool,
    ticks: u32,
}

impl Session {
    /// Tells it that the game has stood still for a while, as under a closed lid.
    pub fn wake(&mut self, away_ticks: u32) {
        if away_ticks < SILENCE_TICKS {
            return;
        }
        // What an heir holds is stale, and the others have gone on without it, or without their host.
        (self.tickets, self.legacy) = (None, None);
        if self.host.as_ref().is_some_and(Host::has_company) {
            self.abdicate();
        }
    }

    fn abdicate(&mut self) {
        self.stop_hosting();
        self.lose(self.heir().unwrap_or(FIRST_NODE), false);
    }

    /// Where to call the heir, unless that is the player.
    fn heir(&self) -> Option<Address> {
        let (own, room) = self.room()?;
        let (_, heir) = room.heir.filter(|(seat, _)| usize::from(*seat) != own)?;
        Some(
            match (
                heir,
                self.search
                    .filter(|_| self.host.is_none())
                    .map(|search| search.address),
            ) {
                // The host knew an heir on its own machine by an address that means nothing elsewhere.
                (Address::Ip(heir), Some(Address::Ip(host)))
                    if heir.ip().is_loopback() && !host.ip().is_loopback() =>
                {
                    Address::Ip(SocketAddrV4::new(*host.ip(), heir.port()))
                }
                _ => heir,
            },
        )
    }

    /// Starts a search, or notes that the host has said goodbye during one.
    pub(super) fn lose(&mut self, address: Address, has_left: bool) {
        self.search
            .get_or_insert(Search {
                address,
                has_left,
                ticks: 0,
            })
            .has_left |= has_left;
        if self.is_wireless && self.host.is_none() {
            self.drop_link();
            self.step = Step::Scanning;
        }
        self.revise();
    }

    /// Says whether a message on one of its own lines comes from the player's host, and makes that
    /// line's end their host if it has just taken them in.
    pub(super) fn heeds(&mut self, line: Line, message: &Down) -> bool {
        let is_current = self.line.is_some_and(|(it, _)| it == line);
        if is_current && self.search.is_none() {
            return true;
        }
        let has_company = self.host.as_ref().is_some_and(Host::has_company);
        match message {
            _ if has_company => return false,
            // Another may yet have the room, unless it was a server's.
            Down::Refused(Refusal::NoSuchRoom) if self.room.is_some() => {
                return self.host.is_none()
                    && self
                        .room()
                        .is_some_and(|(_, it)| it.seats.iter().flatten().all(|it| !it.is_host));
            }
            Down::Refused(_) => return self.host.is_none(),
            Down::Roster(..) | Down::Rooms(_) => {}
            _ if is_current => {}
            _ => return false,
        }
        let had_another = !is_current || self.host.is_some();
        let mut lines = std::mem::take(&mut self.calls);
        lines.extend(self.line.take());
        for (other, address) in lines {
            match &mut self.exchange {
                Some(exchange) if other != line => exchange.hang_up(other),
                _ => self.line = Some((line, address)),
            }
        }
        self.stop_hosting();
        if self.search.take().is_some() && had_another {
            self.mail.clear();
            self.mail.push_back(Mail::Reconnected);
        }
        self.revise();
        true
    }

    /// Notices a host's loss, and does a tick of the search.
    pub(super) fn mind_the_host(&mut self, storage: &dyn Storage) -> Result<(), Mistake> {
        if self.room.is_none() {
            return Ok(());
        }
        // A host first lets its guests' lines fall silent, since a new exchange would know nothing of them.
        let is_alone = self.host.as_ref().is_some_and(|host| !host.has_company());
        if is_alone
            && !self.is_wireless
            && self.ticks.is_multiple_of(REDIAL_TICKS)
            && self.is_broken()
        {
            self.reopen();
        }
        let is_broken = self.is_broken();
        match (&self.host, self.line.zip(self.exchange.as_ref())) {
            (Some(host), _) if is_broken && self.is_wireless && host.has_company() => {
                self.abdicate()
            }
            (Some(_), _) if is_broken && self.is_wireless => {
                self.drop_link();
                self.step = Step::Founding;
            }
            (Some(host), _) if host.has_company() => {
                for (line, _) in self.calls.drain(..).chain(self.line.take()) {
                    self.exchange
                        .iter_mut()
                        .for_each(|exchange| exchange.hang_up(line));
                }
                // Kept in mind in case they all vanish.
                self.search = self
                    .heir()
                    .map(|address| Search {
                        address,
                        has_left: false,
                        ticks: 0,
                    })
                    .or(self.search);
                return Ok(());
            }
            (Some(host), _) if !host.awaits_anybody() => self.search = None,
            (None, Some(((line, address), exchange)))
                if self.search.is_none()
                    && (is_broken || exchange.silence_ticks(line) > SILENCE_TICKS) =>
            {
                self.lose(address, false)
            }
            _ => {}
        }
        let Some(search) = &mut self.search else {
            return Ok(());
        };
        search.ticks += 1;
        let search = *search;
        let has_an_heir = self.room().is_some_and(|(_, room)| room.heir.is_some());
        if search.ticks > KEPT_TICKS || search.has_left && !has_an_heir {
            self.search = None;
            if self.host.is_none() {
                self.fail("The connection to the host was lost.");
            }
        } else if self.is_wireless {
            if self.step == Step::Nothing
                && self.host.is_none()
                && (self.calls.is_empty() || is_broken)
            {
                self.lose(search.address, false);
            }
        } else if search.ticks % REDIAL_TICKS == 1 {
            if is_broken {
                self.reopen();
            }
            self.take_over(storage)?;
            let old_host = Some(search.address).filter(|_| !search.has_left);
            old_host
                .into_iter()
                .chain(self.heir())
                .for_each(|address| self.ring(address));
        }
        if self.step == Step::Founding {
            self.take_over(storage)?;
        }
        Ok(())
    }

    /// A console's socket does not outlive its Wi-Fi. A broken one holds its port until it is dropped,
    /// so a host goes back to its own by way of another.
    fn reopen(&mut self) {
        let hosted_on = self.bound.filter(|_| self.host.is_some());
        for address in [ANY_PORT].into_iter().chain(hosted_on) {
            let Ok((link, bound)) = self.network.udp(address) else {
                return;
            };
            self.drop_link();
            self.take_link(link);
            self.bound = Some(bound);
            if self.host.is_some() {
                self.listen();
            }
        }
    }

    fn is_broken(&self) -> bool {
        self.exchange.as_ref().is_some_and(Exchange::is_broken)
    }

    /// After a scan: joins the room if it is on the air, and if not, the heir puts it there.
    pub(super) fn scanned(&mut self) {
        let Some((search, (_, room))) = self.search.zip(self.room()) else {
            return;
        };
        let found = self
            .listings
            .iter()
            .filter(|listing| listing.advert.code == room.code);
        match found.max_by_key(|listing| listing.advert.players) {
            // The beacon of a host that has left may linger.
            _ if search.has_left && self.tickets.is_some() => self.step = Step::Founding,
            Some(listing) => self.step = Step::Reaching(listing.door.clone()),
            None if self.tickets.is_some() => self.step = Step::Founding,
            None => {}
        }
    }

    /// Starts to run the room, if the player is its heir.
    fn take_over(&mut self, storage: &dyn Storage) -> Result<(), Mistake> {
        let Some((tickets, (_, mut roster))) = self.tickets.take().zip(self.room.clone()) else {
            return Ok(());
        };
        if self.search.is_some_and(|search| search.has_left) {
            roster
                .seats
                .iter_mut()
                .for_each(|seat| _ = seat.take_if(|captain| captain.is_host));
        }
        let (code, mut host) = (roster.code, self.new_host());
        host.inherit(roster, tickets, self.legacy.take().as_ref(), storage)?;
        host.take(Guest::Own, self.request(Want::Back(code, None)));
        self.host = Some(host);
        self.listen();
        // On the usual port too, if that is free, so that newcomers find the room.
        if let Some((exchange, bound)) = self.exchange.as_mut().zip(self.bound)
            && let Ok((link, bound)) = self.network.udp(SocketAddrV4::new(*bound.ip(), PORT))
        {
            exchange.also_listen_on(link);
            self.bound = Some(bound);
        }
        self.mail.clear();
        self.mail.push_back(Mail::Reconnected);
        Ok(())
    }
}
