//! A player's side of network play: how it stands, and what they can ask of it.
//!
//! A session finds rooms (`listings`), gets into one (`dialling`) or makes one (`hosting`), takes what
//! it is told there (`hearing`), and outlives the room's host (`succession`).

mod dialling;
mod hearing;
mod hosting;
mod listings;
mod succession;

use std::collections::VecDeque;
use std::net::{Ipv4Addr, SocketAddrV4};

use super::exact::Legacy;
use super::helm::Orders;
use super::host::Host;
use super::lobby::{Choice, Roster, tidy_name};
use super::post::Guest;
use super::protocol::{Down, PORT, Ticket, Up, Want};
use crate::bots::Skill;
use crate::chat::{Message, Name};
use crate::content::{Mistake, Storage};
use crate::contest::SEATS;
use crate::filter::Filter;
use crate::fleet::Catalogue;
use crate::wire::{Address, Exchange, Line, Network, Station};
pub use dialling::split_address;
pub use hearing::Mail;
pub use listings::Listing;
use succession::Search;

/// Where a host is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Door {
    /// As a player typed it: a name or an address, with or without a port.
    Named(String),
    /// On a network.
    At(SocketAddrV4),
    /// On local wireless.
    Station(Station),
}

/// Where to look for rooms, or to host one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reach {
    /// Over UDP. A host binds this address.
    Lan(SocketAddrV4),
    /// Between consoles.
    Wireless,
}

impl Reach {
    /// On the usual port, of all this machine's addresses.
    pub const LAN: Self = Self::Lan(SocketAddrV4::new(Ipv4Addr::UNSPECIFIED, PORT));
}

/// How a session stands, for the player.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Status {
    /// It is doing nothing.
    Offline,
    /// It is calling a host, or setting up as one.
    Connecting,
    /// It is keeping its listings up to date.
    Browsing,
    /// It is in a room.
    InRoom,
    /// It has lost its host, and is looking for it or for its heir.
    Reconnecting,
    /// It has given up, and this is why.
    Failed(String),
}

/// What a session is waiting for.
#[derive(Clone, Debug, PartialEq, Eq)]
enum Step {
    Nothing,
    /// A name to be looked up, or a wireless network to let it in.
    Reaching(Door),
    /// Its own wireless network.
    Founding,
    Probing,
    Scanning,
    Failed(String),
}

/// A player's connection, and the room that they run if they are its host.
pub struct Session {
    name: Name,
    /// That of the bots in a room that the player hosts.
    skill: Skill,
    network: Box<dyn Network>,
    catalogue: Catalogue,
    ticket: Ticket,
    choice: Choice,
    step: Step,
    is_wireless: bool,
    /// What it asks for when a call is answered. With nothing, the list of rooms.
    want: Option<Want>,
    exchange: Option<Exchange>,
    /// The calls that are out, and the one on which a host has taken the player in.
    calls: Vec<(Line, Address)>,
    line: Option<(Line, Address)>,
    host: Option<Host>,
    /// The address that it hosts on.
    bound: Option<SocketAddrV4>,
    listings: Vec<Listing>,
    room: Option<(usize, Roster)>,
    /// What an heir has been given.
    tickets: Option<[Ticket; SEATS]>,
    legacy: Option<Legacy>,
    search: Option<Search>,
    mail: VecDeque<Mail>,
    /// Room for what its own host has to tell it.
    own: Vec<Down>,
    /// The bytes of exchanges that have closed.
    bytes: [u64; 2],
    ticks: u32,
    revision: u32,
}

impl Session {
    /// One that is offline. It touches the network only when it is asked to.
    pub fn new(network: Box<dyn Network>, catalogue: Catalogue) -> Self {
        Self {
            name: tidy_name(""),
            skill: Skill::Able,
            network,
            catalogue,
            ticket: Ticket::default(),
            choice: Choice::default(),
            step: Step::Nothing,
            is_wireless: false,
            want: None,
            exchange: None,
            calls: Vec::new(),
            line: None,
            host: None,
            bound: None,
            listings: Vec::new(),
            room: None,
            tickets: None,
            legacy: None,
            search: None,
            mail: VecDeque::new(),
            own: Vec::new(),
            bytes: [0; 2],
            ticks: 0,
            revision: 0,
        }
    }

    /// How it stands.
    pub fn status(&self) -> Status {
        match &self.step {
            Step::Failed(why) => Status::Failed(why.clone()),
            _ if self.is_reconnecting() => Status::Reconnecting,
            _ if self.room.is_some() => Status::InRoom,
            Step::Probing | Step::Scanning => Status::Browsing,
            Step::Nothing if self.line.is_some() => Status::Browsing,
            _ if self.is_idle() => Status::Offline,
            _ => Status::Connecting,
        }
    }

    /// Whether it is offline, or has given up.
    pub fn is_idle(&self) -> bool {
        matches!(self.step, Step::Nothing | Step::Failed(_)) && self.exchange.is_none()
    }

    fn is_reconnecting(&self) -> bool {
        self.search.is_some() && self.host.is_none()
    }

    /// A number that changes whenever what it has to show does.
    pub fn revision(&self) -> u32 {
        self.revision
    }

    /// Whether this machine has local wireless.
    pub fn has_wireless(&self) -> bool {
        self.network.has_wireless()
    }

    /// The rooms that it has found.
    pub fn listings(&self) -> &[Listing] {
        &self.listings
    }

    /// The player's seat and their room, with its names filtered.
    pub fn room(&self) -> Option<(usize, &Roster)> {
        self.room.as_ref().map(|(seat, roster)| (*seat, roster))
    }

    /// The bytes received and sent since it was made.
    pub fn bytes(&self) -> [u64; 2] {
        let now = self.exchange.as_ref().map_or([0; 2], Exchange::bytes);
        [self.bytes[0] + now[0], self.bytes[1] + now[1]]
    }

    /// Takes what the player asks to be called in the next room, and how hard their own room's bots are.
    pub fn introduce(&mut self, name: Name, skill: Skill) {
        (self.name, self.skill) = (name, skill);
    }

    /// What the player has chosen.
    pub fn choice(&self) -> Choice {
        self.choice
    }

    /// Changes that, here and in any room.
    pub fn choose(&mut self, choice: Choice) {
        if std::mem::replace(&mut self.choice, choice) != choice {
            self.tell(Up::Choose(choice));
            self.revise();
        }
    }

    /// Asks for a seat on the other team.
    pub fn change_team(&mut self) {
        self.tell(Up::ChangeTeam);
    }

    /// Sends a message, which has been filtered.
    pub fn say(&mut self, message: Message) {
        self.tell(Up::Say(message));
    }

    /// Sends the player's controls.
    pub fn steer(&mut self, orders: Orders) {
        self.tell(Up::Orders(orders));
    }

    /// The next thing that has come.
    pub fn mail(&mut self) -> Option<Mail> {
        self.mail.pop_front()
    }

    /// Leaves whatever it is in, at once. A room that the player hosts goes to its heir.
    pub fn leave(&mut self) {
        self.exchange.iter_mut().for_each(Exchange::close);
        self.drop_link();
        (self.host, self.room, self.search, self.tickets, self.legacy) = Default::default();
        (self.step, self.choice.is_ready) = (Step::Nothing, false);
        self.listings.clear();
        self.mail.clear();
        self.revise();
    }

    /// Says no goodbye, which would give up the player's seat.
    fn drop_link(&mut self) {
        self.bytes = self.bytes();
        (self.exchange, self.line, self.bound) = (None, None, None);
        self.calls.clear();
    }

    fn fail(&mut self, why: impl ToString) {
        self.leave();
        self.step = Step::Failed(why.to_string());
    }

    fn revise(&mut self) {
        self.revision = self.revision.wrapping_add(1);
    }

    fn tell(&mut self, message: Up) {
        if let Some(host) = &mut self.host {
            host.take(Guest::Own, message);
        } else if let Some(((line, _), exchange)) = self.line.zip(self.exchange.as_mut()) {
            message.send(exchange, line);
        }
    }

    fn request(&self, want: Want) -> Up {
        Up::Join {
            want,
            ticket: self.ticket,
            name: self.name,
            choice: self.choice,
        }
    }

    /// Moves on by a tick. It must have one in every tick of the game, loading or not.
    pub fn tick(&mut self, storage: &dyn Storage, filter: &Filter) -> Result<(), Mistake> {
        self.ticks = self.ticks.wrapping_add(1);
        self.dial(filter);
        self.exchange.iter_mut().for_each(Exchange::tick);
        let is_in_a_match = |it: &Self| it.room().is_some_and(|(_, room)| room.fixture.is_some());
        let was_in_a_match = is_in_a_match(self);
        while let Some(event) = self.exchange.as_mut().and_then(Exchange::event) {
            self.attend(event, filter);
            // However late it is, the game gets a tick with the room as the match left it.
            if was_in_a_match && !is_in_a_match(self) {
                break;
            }
        }
        self.mind_the_host(storage)?;
        self.run_the_room(storage, filter)
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        self.leave();
    }
}
