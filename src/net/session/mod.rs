//! A player's side of network play: how it stands, and what they can ask of it.
//!
//! A session finds rooms (`listings`), gets into one (`dialling`) or makes one (`hosting`), takes what
//! it is told there (`hearing`), and outlives the room's host (`succession`).

mod connect;
mod host_migration;
mod hosting;
mod listings;
mod receive;

use std::collections::VecDeque;
use std::net::{Ipv4Addr, SocketAddrV4};

use super::full_state::MigrationState;
use super::host::Host;
use super::input::InputPacket;
use super::lobby::{LobbyChoice, RoomState, sanitize_name};
use super::outbox::ClientId;
use super::protocol::{ClientMessage, DEFAULT_PORT, JoinRequest, ReconnectToken, ServerMessage};
use crate::base::assets::{Diagnostic, Storage};
use crate::chat::word_filter::WordFilter;
use crate::chat::{ChatMessage, PlayerName};
use crate::net::transport::{ConnectionId, Endpoint, NetAddress, Network, WirelessHost};
use crate::sim::bots::Skill;
use crate::sim::loadout::Catalogue;
use crate::sim::match_rules::SEATS;
pub use connect::split_address;
use host_migration::HostSearch;
pub use listings::RoomListing;
pub use receive::SessionEvent;

/// Where a host is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum HostAddress {
    /// As a player typed it: a name or an address, with or without a port.
    Named(String),
    /// On a network.
    Ip(SocketAddrV4),
    /// On local wireless.
    Wireless(WirelessHost),
}

/// Where to look for rooms, or to host one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NetworkKind {
    /// Over UDP. A host binds this address.
    Lan(SocketAddrV4),
    /// Between consoles.
    Wireless,
}

impl NetworkKind {
    /// On the usual port, of all this machine's addresses.
    pub const LAN: Self = Self::Lan(SocketAddrV4::new(Ipv4Addr::UNSPECIFIED, DEFAULT_PORT));
}

/// How a session stands, for the player.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SessionStatus {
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
enum PendingStep {
    Nothing,
    /// A name to be looked up, or a wireless network to let it in.
    Connecting(HostAddress),
    /// Its own wireless network.
    HostingWireless,
    Probing,
    Scanning,
    Failed(String),
}

/// A player's connection, and the room that they run if they are its host.
pub struct NetSession {
    name: PlayerName,
    /// That of the bots in a room that the player hosts.
    skill: Skill,
    network: Box<dyn Network>,
    catalogue: Catalogue,
    token: ReconnectToken,
    choice: LobbyChoice,
    step: PendingStep,
    is_wireless: bool,
    /// What it asks for when a call is answered. With nothing, the list of rooms.
    request: Option<JoinRequest>,
    endpoint: Option<Endpoint>,
    /// The calls that are out, and the one on which a host has taken the player in.
    attempts: Vec<(ConnectionId, NetAddress)>,
    connection_id: Option<(ConnectionId, NetAddress)>,
    host: Option<Host>,
    /// The address that it hosts on.
    bound: Option<SocketAddrV4>,
    listings: Vec<RoomListing>,
    room: Option<(usize, RoomState)>,
    /// What an heir has been given.
    tokens: Option<[ReconnectToken; SEATS]>,
    migration: Option<MigrationState>,
    search: Option<HostSearch>,
    mail: VecDeque<SessionEvent>,
    /// Room for what its own host has to tell it.
    local_messages: Vec<ServerMessage>,
    /// The bytes of exchanges that have closed.
    bytes: [u64; 2],
    ticks: u32,
    revision: u32,
}

impl NetSession {
    /// One that is offline. It touches the network only when it is asked to.
    pub fn new(network: Box<dyn Network>, catalogue: Catalogue) -> Self {
        Self {
            name: sanitize_name(""),
            skill: Skill::Able,
            network,
            catalogue,
            token: ReconnectToken::default(),
            choice: LobbyChoice::default(),
            step: PendingStep::Nothing,
            is_wireless: false,
            request: None,
            endpoint: None,
            attempts: Vec::new(),
            connection_id: None,
            host: None,
            bound: None,
            listings: Vec::new(),
            room: None,
            tokens: None,
            migration: None,
            search: None,
            mail: VecDeque::new(),
            local_messages: Vec::new(),
            bytes: [0; 2],
            ticks: 0,
            revision: 0,
        }
    }

    /// How it stands.
    pub fn status(&self) -> SessionStatus {
        match &self.step {
            PendingStep::Failed(why) => SessionStatus::Failed(why.clone()),
            _ if self.is_reconnecting() => SessionStatus::Reconnecting,
            _ if self.room.is_some() => SessionStatus::InRoom,
            PendingStep::Probing | PendingStep::Scanning => SessionStatus::Browsing,
            PendingStep::Nothing if self.connection_id.is_some() => SessionStatus::Browsing,
            _ if self.is_idle() => SessionStatus::Offline,
            _ => SessionStatus::Connecting,
        }
    }

    /// Whether it is offline, or has given up.
    pub fn is_idle(&self) -> bool {
        matches!(self.step, PendingStep::Nothing | PendingStep::Failed(_))
            && self.endpoint.is_none()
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
    pub fn listings(&self) -> &[RoomListing] {
        &self.listings
    }

    /// The player's seat and their room, with its names filtered.
    pub fn room(&self) -> Option<(usize, &RoomState)> {
        self.room
            .as_ref()
            .map(|(seat, room_state)| (*seat, room_state))
    }

    /// The bytes received and sent since it was made.
    pub fn bytes(&self) -> [u64; 2] {
        let now = self.endpoint.as_ref().map_or([0; 2], Endpoint::bytes);
        [self.bytes[0] + now[0], self.bytes[1] + now[1]]
    }

    /// Takes what the player asks to be called in the next room, and how hard their own room's bots are.
    pub fn set_identity(&mut self, name: PlayerName, skill: Skill) {
        (self.name, self.skill) = (name, skill);
    }

    /// What the player has chosen.
    pub fn choice(&self) -> LobbyChoice {
        self.choice
    }

    /// Changes that, here and in any room.
    pub fn choose(&mut self, choice: LobbyChoice) {
        if std::mem::replace(&mut self.choice, choice) != choice {
            self.send(ClientMessage::Choose(choice));
            self.bump_revision();
        }
    }

    /// Asks for a seat on the other team.
    pub fn change_team(&mut self) {
        self.send(ClientMessage::ChangeTeam);
    }

    /// Sends a message, which has been filtered.
    pub fn send_chat(&mut self, message: ChatMessage) {
        self.send(ClientMessage::Chat(message));
    }

    /// Sends the player's controls.
    pub fn send_input(&mut self, packet: InputPacket) {
        self.send(ClientMessage::Input(packet));
    }

    /// The next thing that has come.
    pub fn mail(&mut self) -> Option<SessionEvent> {
        self.mail.pop_front()
    }

    /// Leaves whatever it is in, at once. A room that the player hosts goes to its heir.
    pub fn leave(&mut self) {
        self.endpoint.iter_mut().for_each(Endpoint::close);
        self.drop_link();
        (
            self.host,
            self.room,
            self.search,
            self.tokens,
            self.migration,
        ) = Default::default();
        (self.step, self.choice.is_ready) = (PendingStep::Nothing, false);
        self.listings.clear();
        self.mail.clear();
        self.bump_revision();
    }

    /// Says no goodbye, which would give up the player's seat.
    fn drop_link(&mut self) {
        self.bytes = self.bytes();
        (self.endpoint, self.connection_id, self.bound) = (None, None, None);
        self.attempts.clear();
    }

    fn fail(&mut self, why: impl ToString) {
        self.leave();
        self.step = PendingStep::Failed(why.to_string());
    }

    fn bump_revision(&mut self) {
        self.revision = self.revision.wrapping_add(1);
    }

    fn send(&mut self, message: ClientMessage) {
        if let Some(host) = &mut self.host {
            host.receive(ClientId::Local, message);
        } else if let Some(((connection_id, _), endpoint)) =
            self.connection_id.zip(self.endpoint.as_mut())
        {
            message.send(endpoint, connection_id);
        }
    }

    fn join_message(&self, request: JoinRequest) -> ClientMessage {
        ClientMessage::Join {
            request,
            token: self.token,
            name: self.name,
            choice: self.choice,
        }
    }

    /// Moves on by a tick. It must have one in every tick of the game, loading or not.
    pub fn tick(&mut self, storage: &dyn Storage, filter: &WordFilter) -> Result<(), Diagnostic> {
        self.ticks = self.ticks.wrapping_add(1);
        self.poll_pending(filter);
        self.endpoint.iter_mut().for_each(Endpoint::tick);
        let is_in_a_match = |it: &Self| it.room().is_some_and(|(_, room)| room.setup.is_some());
        let was_in_a_match = is_in_a_match(self);
        while let Some(event) = self.endpoint.as_mut().and_then(Endpoint::next_event) {
            self.handle_event(event, filter);
            // However late it is, the game gets a tick with the room as the match left it.
            if was_in_a_match && !is_in_a_match(self) {
                break;
            }
        }
        self.tick_migration(storage)?;
        self.tick_host(storage, filter)
    }
}

impl Drop for NetSession {
    fn drop(&mut self) {
        self.leave();
    }
}
