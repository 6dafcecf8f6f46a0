//! A player's side of network play: its state, and what the game can ask of it.
//!
//! | Module | Holds |
//! |---|---|
//! | `connect` | Finding rooms, and joining one |
//! | `hosting` | The room that the player hosts |
//! | `receive` | Handling the host's messages |
//! | `custom_maps` | The host's own maps, and the download of one |
//! | `host_migration` | Staying in a room when its host is lost |
//! | `replays` | Downloading a replay, and watching a full room |
//! | `survey` | The players and the ping of each server in a list |
//! | `server_address` | Where an address that a player has typed leads |
//! | `address`, `connections`, `failure`, `listings`, `remote_host` | The types that those work with |

mod address;
mod connect;
mod connections;
mod custom_maps;
mod failure;
mod host_migration;
mod hosting;
mod listings;
mod receive;
mod remote_host;
mod replays;
mod server_address;
mod survey;

use std::collections::VecDeque;

use super::host::Host;
use super::input::InputPacket;
use super::lobby::{LobbyChoice, RoomState, sanitize_name};
use super::migration::MigrationConsent;
use super::outbox::ClientId;
use super::protocol::{ClientMessage, JoinDetails, JoinRequest, ServerMessage};
use super::room_link::{link_to_room, link_to_server};
use super::transport::{Endpoint, Fingerprint, Identity, Network, TransportEvent};
use crate::base::assets::{Diagnostic, Storage};
use crate::base::rank::Rank;
use crate::chat::word_filter::WordFilter;
use crate::chat::{ChatMessage, PlayerName};
use crate::sim::bots::Skill;
use crate::sim::loadout::Catalogue;
use crate::sim::match_rules::Seat;
pub use address::{HostAddress, NetworkKind};
use connections::Connections;
use custom_maps::CustomMaps;
pub use failure::SessionFailure;
use host_migration::{BackupState, HostSearch};
use listings::Listings;
pub use listings::RoomListing;
pub use receive::{ReceivedChat, SessionEvent};
use remote_host::RemoteHost;
pub use remote_host::{Credentials, HostKey, ServerDetails};
pub use replays::ReplayDownload;
use replays::SessionReplays;
pub use server_address::ServerAddress;
use survey::ServerSurvey;
pub use survey::{ServerList, SurveyResult, SurveyedServer};

/// The player's settings that matter online. They hold from the next room on.
#[derive(Clone, Copy, Debug)]
pub struct PlayerSettings {
    pub name: PlayerName,
    /// The skill of the bots in a room that the player hosts.
    pub skill: Skill,
    /// See [`MigrationConsent`].
    pub agrees_to_migration: bool,
}

impl Default for PlayerSettings {
    fn default() -> Self {
        Self {
            name: sanitize_name(""),
            skill: Skill::Able,
            agrees_to_migration: false,
        }
    }
}

/// The state of a session, as shown to the player.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SessionStatus {
    Offline,
    /// Connecting to a host, or setting up as one.
    Connecting,
    /// Keeping its listings up to date.
    Browsing,
    /// Keeping [`NetSession::surveyed_servers`] up to date.
    Surveying,
    InRoom,
    /// In a full room, with no seat.
    Watching,
    /// The host was lost, and the session is looking for it or for the backup host.
    Reconnecting,
    /// The session has given up, for this reason.
    Failed(SessionFailure),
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
    Failed(SessionFailure),
}

/// A player's connection, and the room that they run if they are its host.
pub struct NetSession {
    settings: PlayerSettings,
    connections: Connections,
    catalogue: Catalogue,
    remote: RemoteHost,
    choice: LobbyChoice,
    step: PendingStep,
    is_wireless: bool,
    /// What to ask for once connected. With `None`, the session asks for the list of rooms.
    request: Option<JoinRequest>,
    /// Set while the player hosts the room.
    host: Option<Host>,
    listings: Listings,
    survey: Option<ServerSurvey>,
    room: Option<(Seat, RoomState)>,
    maps: CustomMaps,
    backup: BackupState,
    replays: SessionReplays,
    search: Option<HostSearch>,
    events: VecDeque<SessionEvent>,
    /// Reused buffer for messages from the in-process host.
    local_messages: Vec<ServerMessage>,
    ticks: u32,
    revision: u32,
}

impl NetSession {
    /// An offline session. It touches the network only when it is asked to.
    pub fn new(network: Box<dyn Network>, identity: Identity, catalogue: Catalogue) -> Self {
        Self {
            settings: PlayerSettings::default(),
            connections: Connections::new(network, identity),
            catalogue,
            remote: RemoteHost::default(),
            choice: LobbyChoice::default(),
            step: PendingStep::Nothing,
            is_wireless: false,
            request: None,
            host: None,
            listings: Listings::default(),
            survey: None,
            room: None,
            maps: CustomMaps::default(),
            backup: BackupState::default(),
            replays: SessionReplays::default(),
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
            _ if self.replays.watch.is_some() => SessionStatus::Watching,
            PendingStep::Probing | PendingStep::Scanning => SessionStatus::Browsing,
            PendingStep::Nothing if self.connections.host_address().is_some() => {
                SessionStatus::Browsing
            }
            _ if self.survey.is_some() => SessionStatus::Surveying,
            _ if self.is_idle() => SessionStatus::Offline,
            _ => SessionStatus::Connecting,
        }
    }

    /// Whether the session is offline, or has given up.
    pub fn is_idle(&self) -> bool {
        matches!(self.step, PendingStep::Nothing | PendingStep::Failed(_))
            && self.connections.endpoint.is_none()
            && self.survey.is_none()
    }

    fn is_reconnecting(&self) -> bool {
        self.search.is_some() && self.host.is_none()
    }

    /// A counter that changes whenever the status, the room, the listings or the survey do.
    pub fn revision(&self) -> u32 {
        self.revision
    }

    pub fn has_wireless(&self) -> bool {
        self.connections.network.has_wireless()
    }

    /// Whether this game runs in a browser, which can neither host a room nor look for one nearby.
    pub fn is_in_browser(&self) -> bool {
        self.connections.network.page_url().is_some()
    }

    /// The link that opens the player's room in a browser. A page links to itself, whatever its server
    /// says. Any other game has a link only if its server names a page.
    pub fn room_link(&self) -> Option<String> {
        let ((_, room), server) = self.room().zip(self.server())?;
        let page = match self.connections.network.page_url() {
            Some(url) => link_to_server(url, self.remote.address.as_ref()?),
            None => server.page?.to_string(),
        };
        Some(link_to_room(&page, &room.code))
    }

    pub fn listings(&self) -> &[RoomListing] {
        self.listings.as_slice()
    }

    pub fn surveyed_servers(&self) -> &[SurveyedServer] {
        self.survey.as_ref().map_or(&[], |survey| &survey.servers)
    }

    /// The server that was last called, if it has answered. It is kept after a failure.
    pub fn server(&self) -> Option<&ServerDetails> {
        self.remote.server.as_ref()
    }

    /// The key of the host that was called, once for each call, for the game to remember.
    pub fn take_host_key(&mut self) -> Option<HostKey> {
        self.remote.new_key.take()
    }

    /// Changes the player's key, unless they are online.
    pub fn set_identity(&mut self, identity: Identity) {
        if self.is_idle() {
            self.connections.identity = identity;
        }
    }

    /// The player's own key.
    pub fn fingerprint(&self) -> Fingerprint {
        self.connections.identity.fingerprint()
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

    pub fn set_player(&mut self, settings: PlayerSettings) {
        self.settings = settings;
    }

    pub fn choice(&self) -> LobbyChoice {
        self.choice
    }

    /// Changes the player's lobby choice, all but its rank, and tells the host.
    pub fn choose(&mut self, choice: LobbyChoice) {
        let rank = self.choice.rank;
        self.set_choice(LobbyChoice { rank, ..choice });
    }

    pub fn claim_rank(&mut self, rank: Rank) {
        self.set_choice(LobbyChoice {
            rank,
            ..self.choice
        });
    }

    fn set_choice(&mut self, choice: LobbyChoice) {
        if std::mem::replace(&mut self.choice, choice) != choice {
            self.send(ClientMessage::Choose(choice));
            self.bump_revision();
        }
    }

    /// Asks for a seat on the other team.
    pub fn change_team(&mut self) {
        self.send(ClientMessage::ChangeTeam);
    }

    /// Kicks a player if this one owns the room, or else votes to. `None` withdraws the vote.
    pub fn kick(&mut self, player: Option<Fingerprint>) {
        self.send(ClientMessage::Kick(player));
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
        self.survey = None;
        self.replays = SessionReplays::default();
        self.backup = BackupState::default();
        self.step = PendingStep::Nothing;
        self.choice.is_ready = false;
        self.listings.clear();
        self.maps.leave_room();
        self.events.clear();
        self.bump_revision();
    }

    #[cold]
    fn fail(&mut self, why: SessionFailure) {
        self.leave();
        self.step = PendingStep::Failed(why);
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

    /// `is_nearby` says whether the host is on the player's own network.
    fn join_details(&self, is_nearby: bool) -> JoinDetails {
        let can_host = !self.is_in_browser();
        JoinDetails {
            name: self.settings.name,
            choice: self.choice,
            consent: MigrationConsent {
                is_nearby: can_host && is_nearby,
                has_agreed: can_host && self.settings.agrees_to_migration,
            },
        }
    }

    /// Must be called in every tick of the game, even while it loads.
    pub fn tick(&mut self, storage: &dyn Storage, filter: &WordFilter) -> Result<(), Diagnostic> {
        self.ticks = self.ticks.wrapping_add(1);
        // A match seldom needs more than its host's tick. The rest is kept out of line, and is
        // skipped here, since each line of code that is fetched costs a console a cache miss.
        if self.room.is_none() || !matches!(self.step, PendingStep::Nothing) {
            self.poll_pending(filter);
        }
        if self.survey.is_some() {
            self.tick_survey(filter);
        }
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
            if let (Some(host), TransportEvent::Message(id, _, bytes)) = (&mut self.host, &event)
                && !self.connections.is_outgoing(*id)
            {
                host.receive_bytes(*id, bytes);
                continue;
            }
            self.handle_event(event, filter);
            // Stop here, so that even a slow game sees the room as the match left it for one tick.
            if was_in_a_match && !is_in_a_match(self) {
                break;
            }
        }
        self.tick_maps(storage, filter);
        self.tick_migration(storage)?;
        if self.replays.download.is_some() {
            self.tick_replays();
        }
        self.tick_host(storage, filter)
    }
}

impl Drop for NetSession {
    fn drop(&mut self) {
        self.leave();
    }
}
