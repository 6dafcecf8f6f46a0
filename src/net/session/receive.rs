//! Handles the messages that a session receives, none of which is trusted.

use super::{HostAddress, NetSession, PendingStep};
use crate::chat::word_filter::WordFilter;
use crate::chat::{ChatMessage, PlayerName, SenderRelation};
use crate::net::full_state;
use crate::net::lobby::{LobbyChoice, RoomState, sanitize_name};
use crate::net::protocol::{ServerMessage, decode, parse_room_code};
use crate::net::snapshot::Snapshot;
use crate::net::transport::{ConnectionId, NetAddress, TransportEvent};
use crate::sim::match_rules::Seat;

/// Events past this many between two ticks are dropped.
const MAX_EVENTS: usize = 64;

/// What a session passes on to the game.
#[derive(Debug)]
#[expect(
    clippy::large_enum_variant,
    reason = "a steady frame allocates nothing"
)]
pub enum SessionEvent {
    /// A chat message, with its sender.
    Chat(PlayerName, SenderRelation, ChatMessage),
    /// The host dropped the player's last chat message.
    ChatRateLimited,
    Snapshot(Snapshot),
    /// The session has a new connection, perhaps to a new host, so the host's clock may have
    /// changed.
    Reconnected,
}

impl NetSession {
    pub(super) fn handle_event(&mut self, event: TransportEvent, filter: &WordFilter) {
        let is_ours = |connection_id: &ConnectionId| {
            self.attempts
                .iter()
                .chain(&self.connection_id)
                .any(|(it, _)| it == connection_id)
        };
        match event {
            TransportEvent::Connected(connection_id) => self.on_connected(connection_id),
            TransportEvent::Discovered(NetAddress::Ip(address), advert)
                if self.step == PendingStep::Probing =>
            {
                self.add_listing(HostAddress::Ip(address), decode(&advert), filter);
            }
            TransportEvent::Disconnected(connection_id, reason) if is_ours(&connection_id) => {
                self.on_disconnected(connection_id, reason)
            }
            TransportEvent::Message(connection_id, _, bytes) if is_ours(&connection_id) => {
                if let Some(message) =
                    decode(&bytes).filter(|message| self.accept_message(connection_id, message))
                {
                    self.receive(message, filter);
                }
            }
            event => self
                .host
                .iter_mut()
                .zip([event])
                .for_each(|(host, event)| host.handle_event(event)),
        }
    }

    pub(super) fn receive(&mut self, message: ServerMessage, filter: &WordFilter) {
        let event = match message {
            ServerMessage::Rooms(rooms) => return self.receive_room_list(&rooms, filter),
            ServerMessage::Refused(refusal) => return self.fail(refusal),
            ServerMessage::RoomState(seat, room_state) => {
                return self.receive_room_state(seat, *room_state, filter);
            }
            ServerMessage::ReconnectTokens(tokens) => return self.tokens = Some(tokens),
            ServerMessage::Migration(migration) => {
                let is_newer = self
                    .migration
                    .as_ref()
                    .is_none_or(|it| it.round != migration.round || it.tick <= migration.tick);
                if migration.is_valid() && is_newer {
                    self.migration = Some(migration);
                }
                return;
            }
            ServerMessage::Chat(seat, name, message) => {
                let is_friend = self
                    .room()
                    .is_some_and(|(own, _)| own.team() == seat.team());
                SessionEvent::Chat(
                    displayable_name(&name, filter),
                    if is_friend {
                        SenderRelation::Friend
                    } else {
                        SenderRelation::Enemy
                    },
                    message,
                )
            }
            ServerMessage::ChatRateLimited => SessionEvent::ChatRateLimited,
            ServerMessage::Snapshot(snapshot) => SessionEvent::Snapshot(snapshot),
        };
        if self.mail.len() < MAX_EVENTS {
            self.mail.push_back(event);
        }
    }

    /// Sanitizes a room state and makes it the session's.
    fn receive_room_state(&mut self, seat: Seat, mut room_state: RoomState, filter: &WordFilter) {
        room_state.code = parse_room_code(&room_state.code).unwrap_or_default();
        for player in room_state.seats.iter_mut().flatten() {
            (player.name, player.choice) = (
                displayable_name(&player.name, filter),
                player.choice.sanitized(),
            );
        }
        room_state.results.take_if(|it| {
            !it.rows
                .iter()
                .all(|row| full_state::are_stats_valid(&row.combat_stats))
        });
        for row in room_state
            .results
            .iter_mut()
            .flat_map(|results| &mut results.rows)
        {
            row.player = row.player.map(|name| displayable_name(&name, filter));
        }
        if room_state
            .backup_host
            .is_none_or(|(backup_host, _)| backup_host != seat)
        {
            (self.tokens, self.migration) = (None, None);
        }
        let has_ended =
            room_state.setup.is_none() && self.room().is_some_and(|(_, it)| it.setup.is_some());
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

/// Sanitizes and filters a name from the network.
pub fn displayable_name(name: &str, filter: &WordFilter) -> PlayerName {
    let mut clean = PlayerName::new();
    _ = filter.censor(&sanitize_name(name), &mut clean);
    clean
}
