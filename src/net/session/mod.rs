//! A player's side of network play: its state, and what the game can ask of it.
//!
//! | Module | Holds |
//! |---|---|
//! | `connect` | Finding rooms, and joining one |
//! | `hosting` | The room that the player hosts |
//! | `receive` | Handling the host's messages |
//! | `host_migration` | Staying in a room when its host is lost |
//! | `address`, `connections`, `listings` | The types that those work with |

mod address;
mod connect;
mod connections;
mod host_migration;
mod hosting;
mod listings;
mod receive;

use std::collections::VecDeque;

use super::host::Host;
use super::input::InputPacket;
use super::lobby::{LobbyChoice, RoomState, sanitize_name};
use super::outbox::ClientId;
use super::protocol::{ClientMessage, JoinRequest, ReconnectToken, ServerMessage};
use crate::base::assets::{Diagnostic, Storage};
use crate::chat::word_filter::WordFilter;
use crate::chat::{ChatMessage, PlayerName};
use crate::net::transport::{Endpoint, Network};
use crate::sim::bots::Skill;
use crate::sim::loadout::Catalogue;
use crate::sim::match_rules::Seat;
pub use address::{HostAddress, NetworkKind, split_address};
use connections::Connections;
use host_migration::{BackupState, HostSearch};
use listings::Listings;
pub use listings::RoomListing;
pub use receive::SessionEvent;

const HOST_LOST: &str = "The connection to the host was lost.";

/// The state of a session, as shown to the player.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SessionStatus {
    Offline,
    /// Connecting to a host, or setting up as one.
    Connecting,
    /// Keeping its listings up to date.
    Browsing,
    InRoom,
    /// The host was lost, and the session is looking for it or for the backup host.
    Reconnecting,
    /// The session has given up, for this reason.
    Failed(String),
}

/// What a session is waiting for.
#[derive(Clone, Debug, PartialEq, Eq)]
enum PendingStep {
    Nothing,
    /// A name look-up, or the joining of a wireless network.
    Connecting(HostAddress),
    /// The start of its own wireless network.
    HostingWireless,
    Probing,
    Scanning,
    Failed(String),
}

/// A player's connection, and the room that they run if they are its host.
pub struct NetSession {
    name: PlayerName,
    /// The skill of the bots in a room that the player hosts.
    skill: Skill,
    connections: Connections,
    catalogue: Catalogue,
    token: ReconnectToken,
    choice: LobbyChoice,
    step: PendingStep,
    is_wireless: bool,
    /// What to ask for once connected. With `None`, the session asks for the list of rooms.
    request: Option<JoinRequest>,
    /// Set while the player hosts the room.
    host: Option<Host>,
    listings: Listings,
    room: Option<(Seat, RoomState)>,
    backup: BackupState,
    search: Option<HostSearch>,
    events: VecDeque<SessionEvent>,
    /// Reused buffer for messages from the in-process host.
    local_messages: Vec<ServerMessage>,
    ticks: u32,
    revision: u32,
}

impl NetSession {
    /// An offline session. It touches the network only when it is asked to.
    pub fn new(network: Box<dyn Network>, catalogue: Catalogue) -> Self {
        Self {
            name: sanitize_name(""),
            skill: Skill::Able,
            connections: Connections::new(network),
            catalogue,
            token: ReconnectToken::default(),
            choice: LobbyChoice::default(),
            step: PendingStep::Nothing,
            is_wireless: false,
            request: None,
            host: None,
            listings: Listings::default(),
            room: None,
            backup: BackupState::default(),
            search: None,
            events: VecDeque::new(),
            local_messages: Vec::new(),
            ticks: 0,
            revision: 0,
        }
    }

    pub fn status(&self) -> SessionStatus {
        match &self.step {
            PendingStep::Failed(why) => SessionStatus::Failed(why.clone()),
            _ if self.is_reconnecting() => SessionStatus::Reconnecting,
            _ if self.room.is_some() => SessionStatus::InRoom,
            PendingStep::Probing | PendingStep::Scanning => SessionStatus::Browsing,
            PendingStep::Nothing if self.connections.host_address().is_some() => {
                SessionStatus::Browsing
            }
            _ if self.is_idle() => SessionStatus::Offline,
            _ => SessionStatus::Connecting,
        }
    }

    /// Whether the session is offline, or has given up.
    pub fn is_idle(&self) -> bool {
        matches!(self.step, PendingStep::Nothing | PendingStep::Failed(_))
            && self.connections.endpoint.is_none()
    }

    fn is_reconnecting(&self) -> bool {
        self.search.is_some() && self.host.is_none()
    }

    /// A counter that changes whenever the status, the room or the listings do.
    pub fn revision(&self) -> u32 {
        self.revision
    }

    pub fn has_wireless(&self) -> bool {
        self.connections.network.has_wireless()
    }

    pub fn listings(&self) -> &[RoomListing] {
        self.listings.as_slice()
    }

    /// The player's seat and their room, with its names filtered.
    pub fn room(&self) -> Option<(Seat, &RoomState)> {
        self.room
            .as_ref()
            .map(|(seat, room_state)| (*seat, room_state))
    }

    /// The bytes received and sent since the session was made.
    pub fn bytes(&self) -> [u64; 2] {
        self.connections.bytes()
    }

    /// Sets the player's name for the next room, and the skill of the bots in a room that they
    /// host.
    pub fn set_identity(&mut self, name: PlayerName, skill: Skill) {
        self.name = name;
        self.skill = skill;
    }

    pub fn choice(&self) -> LobbyChoice {
        self.choice
    }

    /// Changes the player's lobby choice, and tells the host.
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

    /// Sends a chat message. The caller has already filtered it.
    pub fn send_chat(&mut self, message: ChatMessage) {
        self.send(ClientMessage::Chat(message));
    }

    pub fn send_input(&mut self, packet: InputPacket) {
        self.send(ClientMessage::Input(packet));
    }

    /// Takes the oldest event.
    pub fn next_event(&mut self) -> Option<SessionEvent> {
        self.events.pop_front()
    }

    /// Goes offline at once. A room that the player hosts passes to its backup host.
    pub fn leave(&mut self) {
        self.connections.close();
        self.host = None;
        self.room = None;
        self.search = None;
        self.backup = BackupState::default();
        self.step = PendingStep::Nothing;
        self.choice.is_ready = false;
        self.listings.clear();
        self.events.clear();
        self.bump_revision();
    }

    fn fail(&mut self, why: impl ToString) {
        self.leave();
        self.step = PendingStep::Failed(why.to_string());
    }

    fn bump_revision(&mut self) {
        self.revision = self.revision.wrapping_add(1);
    }

    fn send(&mut self, message: ClientMessage) {
        match &mut self.host {
            Some(host) => host.receive(ClientId::Local, message),
            None => self.connections.send_to_host(&message),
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

    /// Must be called in every tick of the game, even while it loads.
    pub fn tick(&mut self, storage: &dyn Storage, filter: &WordFilter) -> Result<(), Diagnostic> {
        self.ticks = self.ticks.wrapping_add(1);
        self.poll_pending(filter);
        self.connections
            .endpoint
            .iter_mut()
            .for_each(Endpoint::tick);
        let is_in_a_match = |it: &Self| it.room().is_some_and(|(_, room)| room.setup.is_some());
        let was_in_a_match = is_in_a_match(self);
        while let Some(event) = self
            .connections
            .endpoint
            .as_mut()
            .and_then(Endpoint::next_event)
        {
            self.handle_event(event, filter);
            // Stop here, so that even a slow game sees the room as the match left it for one tick.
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
