//! Handles the messages that a session receives, none of which is trusted.

use super::{HostAddress, NetSession, PendingStep, SessionFailure};
use crate::base::assets::Diagnostic;
use crate::chat::word_filter::WordFilter;
use crate::chat::{ChatMessage, PlayerName, SenderRelation};
use crate::net::advert::{Advert, RoomInfo};
use crate::net::lobby::{LobbyChoice, RoomKind, RoomState, displayable_name};
use crate::net::migration;
use crate::net::protocol::{ServerMessage, Welcome, decode};
use crate::net::replay_feed::open_piece;
use crate::net::room_code::parse_room_code;
use crate::net::snapshot::Snapshot;
use crate::net::transport::{ConnectionId, Fingerprint, NetAddress, NetChannel, TransportEvent};
use crate::sim::match_rules::Seat;
use crate::sim::mission::CustomScene;

/// Events past this many between two ticks are dropped.
const MAX_EVENTS: usize = 64;

/// What a session passes on to the game.
#[derive(Debug)]
#[expect(
    clippy::large_enum_variant,
    reason = "a steady frame allocates nothing"
)]
pub enum SessionEvent {
    Chat(ReceivedChat),
    /// The host dropped the player's last chat message.
    ChatRateLimited,
    Snapshot(Snapshot),
    /// The session has a new connection, perhaps to a new host, so the host's clock may have
    /// changed.
    Reconnected,
    /// The host has no map of the name that the player meant to vote for.
    MapNotOffered(CustomScene),
    /// One of the hosting player's maps is not offered, for this cause.
    OwnMapRefused(Diagnostic),
}

/// Its name has been filtered, and its message has not.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ReceivedChat {
    pub name: PlayerName,
    /// `None` for a bot.
    pub key: Option<Fingerprint>,
    pub relation: SenderRelation,
    pub message: ChatMessage,
}

impl NetSession {
    #[inline(never)]
    pub(super) fn handle_event(&mut self, event: TransportEvent, filter: &WordFilter) {
        let is_ours = |id| self.connections.is_outgoing(id);
        match event {
            TransportEvent::Connected(connection_id, key) => self.on_connected(connection_id, key),
            TransportEvent::Discovered(NetAddress::Ip(address), advert, _)
                if self.step == PendingStep::Probing =>
            {
                let address = HostAddress::Ip(address);
                if self
                    .listings
                    .add(address, Advert::decode(&advert), self.ticks, filter)
                {
                    self.bump_revision();
                }
            }
            TransportEvent::Disconnected(connection_id, reason) if is_ours(connection_id) => {
                self.on_disconnected(connection_id, reason)
            }
            TransportEvent::Message(connection_id, NetChannel::Bulk, bytes)
                if is_ours(connection_id) =>
            {
                let is_current = self.connections.is_current(connection_id);
                match open_piece(&bytes) {
                    // A watcher's first piece may overtake the message that says that they watch.
                    Some((header, blocks)) if is_current || self.room.is_none() => {
                        self.receive_piece(header, blocks)
                    }
                    None if is_current => self.receive_map(&bytes),
                    _ => {}
                }
            }
            TransportEvent::Message(connection_id, _, bytes) if is_ours(connection_id) => {
                match decode(&bytes) {
                    Some(ServerMessage::Welcome(welcome)) => {
                        self.receive_welcome(connection_id, &welcome, filter)
                    }
                    Some(message) if self.accept_message(connection_id, &message) => {
                        self.receive(message, filter)
                    }
                    _ => {}
                }
            }
            event => {
                if let Some(host) = &mut self.host {
                    host.handle_event(event);
                }
            }
        }
    }

    #[cold]
    fn receive_welcome(&mut self, id: ConnectionId, welcome: &Welcome, filter: &WordFilter) {
        if self.connections.is_current(id) {
            return;
        }
        if self.room.is_none() {
            (self.remote).welcome(welcome, self.connections.is_nearby(id), filter);
            self.bump_revision();
        } else if self.remote.has_restarted(welcome) {
            self.fail(SessionFailure::ServerRestarted);
        }
    }

    pub(super) fn receive(&mut self, message: ServerMessage, filter: &WordFilter) {
        let event = match message {
            ServerMessage::Rooms(rooms) => return self.receive_room_list(&rooms, filter),
            ServerMessage::Welcome(_) => return,
            ServerMessage::Watching(state) => return self.receive_watch_state(state),
            ServerMessage::NoReplay(round) => return self.receive_no_replay(round),
            ServerMessage::ListedServer(address) => return self.remote.add_listed_server(&address),
            ServerMessage::Refused(refusal) => return self.fail(SessionFailure::Refused(refusal)),
            ServerMessage::RoomState(seat, room_state) => {
                return self.receive_room_state(seat, *room_state, filter);
            }
            ServerMessage::BackupHost(barred) => return self.backup.barred = Some(barred),
            ServerMessage::Migration(migration) => return self.backup.receive(migration),
            ServerMessage::MapOffers(offers) => return self.receive_map_offers(&offers, filter),
            ServerMessage::Map(bytes) => return self.receive_map(&bytes),
            ServerMessage::Chat(sender, message) => {
                let is_friend = self.room().is_some_and(|(own, room)| {
                    own.team() == sender.seat.team() || room.options.kind == RoomKind::Lounge
                });
                SessionEvent::Chat(ReceivedChat {
                    name: displayable_name(&sender.name, filter),
                    key: sender.key,
                    relation: if is_friend {
                        SenderRelation::Friend
                    } else {
                        SenderRelation::Enemy
                    },
                    message,
                })
            }
            ServerMessage::ChatRateLimited => SessionEvent::ChatRateLimited,
            ServerMessage::Snapshot(snapshot) => SessionEvent::Snapshot(snapshot),
        };
        self.push_event(event);
    }

    pub(super) fn push_event(&mut self, event: SessionEvent) {
        if self.events.len() < MAX_EVENTS {
            self.events.push_back(event);
        }
    }

    #[cold]
    fn receive_room_list(&mut self, rooms: &[RoomInfo], filter: &WordFilter) {
        if let Some(NetAddress::Ip(address)) = self.connections.host_address() {
            self.listings.clear();
            for &info in rooms {
                self.listings.add(
                    HostAddress::Ip(address),
                    Advert::Room(info),
                    self.ticks,
                    filter,
                );
            }
            self.bump_revision();
        }
    }

    /// Sanitizes a room state and makes it the session's.
    #[cold]
    fn receive_room_state(&mut self, seat: Seat, mut room_state: RoomState, filter: &WordFilter) {
        room_state.code = parse_room_code(&room_state.code).unwrap_or_default();
        for player in room_state.seats.iter_mut().flatten() {
            player.name = displayable_name(&player.name, filter);
            player.choice = player.choice.sanitized();
        }
        room_state.results.take_if(|it| {
            !it.rows
                .iter()
                .all(|row| migration::are_stats_valid(&row.combat_stats))
        });
        for row in room_state
            .results
            .iter_mut()
            .flat_map(|results| &mut results.rows)
        {
            row.player = row.player.map(|name| displayable_name(&name, filter));
        }
        // The host should not name a backup host that the player may not follow, or be.
        if let Some(host) = self.connections.host_address() {
            let is_agreed = self.settings.agrees_to_migration;
            (room_state.backup_host).take_if(|(_, backup)| {
                self.is_in_browser() || !(is_agreed || host.is_nearby() && backup.is_nearby())
            });
        }
        if room_state
            .backup_host
            .is_none_or(|(backup_host, _)| backup_host != seat)
        {
            self.backup.migration = None;
        }
        let has_ended =
            room_state.setup.is_none() && self.room().is_some_and(|(_, it)| it.setup.is_some());
        self.stop_watching();
        self.room = Some((seat, room_state));
        self.bump_revision();
        if has_ended {
            self.choose(LobbyChoice {
                is_ready: false,
                ..self.choice
            });
        }
    }
}
