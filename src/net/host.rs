//! The authority in network play: accepts clients, puts them in rooms and runs the rooms.

use std::collections::BTreeMap;

use super::SECOND;
use super::lobby::{RoomCode, RoomState, parse_room_code};
use super::map_cache::MapCache;
use super::migration::MigrationState;
use super::outbox::{ClientId, Outbox, RateLimiter};
use super::protocol::{
    ClientMessage, JoinRequest, MAX_LISTED_ROOMS, ReconnectToken, Refusal, RoomInfo, ServerMessage,
    decode,
};
use super::room::{HostRules, HostedRoom, JoiningPlayer};
use crate::base::assets::{Diagnostic, Storage};
use crate::base::maths::Rng;
use crate::net::transport::{DisconnectReason, Endpoint, NetAddress, TransportEvent};
use crate::sim::match_rules::SEATS;

/// A client that joins no room is disconnected this long after it last asked for the list of rooms.
const IDLE_TICKS: u32 = 10 * SECOND;
/// With no vowels, a random room code can't spell a word.
const CODE_LETTERS: &[u8] = b"BCDGHJLMNPQRSVWXZ";

struct Client {
    address: Option<NetAddress>,
    room: Option<RoomCode>,
    idle_ticks: u32,
    list_limiter: RateLimiter,
}

/// The rooms of a server, or the one room of a hosting player.
pub struct Host {
    pub rooms: BTreeMap<RoomCode, HostedRoom>,
    pub outbox: Outbox,
    rules: HostRules,
    maps: MapCache,
    clients: BTreeMap<ClientId, Client>,
    rng: Rng,
}

impl Host {
    /// `seed` must be secret, since room codes follow from it.
    pub fn new(rules: HostRules, maps: MapCache, seed: u64) -> Self {
        Self {
            rooms: BTreeMap::new(),
            outbox: Outbox::default(),
            rules,
            maps,
            clients: BTreeMap::new(),
            rng: Rng::new(seed, "host"),
        }
    }

    /// Takes over another host's room, and reserves its seats for its players.
    pub fn take_over_room(
        &mut self,
        mut room_state: RoomState,
        tokens: [ReconnectToken; SEATS],
        migration: Option<&MigrationState>,
        storage: &dyn Storage,
    ) -> Result<(), Diagnostic> {
        room_state.migrations = room_state.migrations.saturating_add(1);
        room_state.backup_host = None;
        let mut room = HostedRoom::new(
            room_state,
            tokens,
            Rng::new(self.rng.next_u32().into(), "room"),
        );
        room.start_match(migration, &self.rules, &mut self.maps, storage)?;
        self.rooms.insert(room.room_state.code, room);
        Ok(())
    }

    pub fn handle_event(&mut self, event: TransportEvent) {
        match event {
            TransportEvent::Accepted(connection_id, address, _) => {
                self.add_client(ClientId::Remote(connection_id), Some(address))
            }
            TransportEvent::Message(connection_id, _, bytes) => {
                decode(&bytes)
                    .into_iter()
                    .for_each(|message| self.receive(ClientId::Remote(connection_id), message));
            }
            TransportEvent::Disconnected(connection_id, reason) => self.remove_client(
                ClientId::Remote(connection_id),
                reason == DisconnectReason::ClosedByPeer,
            ),
            TransportEvent::Connected(..)
            | TransportEvent::Moved(..)
            | TransportEvent::Discovered(..) => {}
        }
    }

    pub fn add_client(&mut self, client_id: ClientId, address: Option<NetAddress>) {
        let client = Client {
            address,
            room: None,
            idle_ticks: 0,
            list_limiter: RateLimiter::default(),
        };
        self.clients.insert(client_id, client);
    }

    /// Forgets a client. Its seat stays reserved unless it has left for good.
    pub fn remove_client(&mut self, client_id: ClientId, is_for_good: bool) {
        let code = self
            .clients
            .remove(&client_id)
            .and_then(|client| client.room);
        if let Some(room) = code.and_then(|code| self.rooms.get_mut(&code)) {
            room.remove_client(client_id, is_for_good, &mut self.outbox);
        }
    }

    /// Whether anybody but the local player is in a room.
    pub fn has_remote_players(&self) -> bool {
        self.clients
            .iter()
            .any(|(client_id, client)| *client_id != ClientId::Local && client.room.is_some())
    }

    /// Whether a seat is reserved for a player who has dropped.
    pub fn has_reserved_seats(&self) -> bool {
        self.rooms
            .values()
            .flat_map(|room| room.room_state.seats.iter().flatten())
            .any(|it| it.is_away)
    }

    pub fn receive(&mut self, client_id: ClientId, message: ClientMessage) {
        let Some(client) = self.clients.get_mut(&client_id) else {
            return;
        };
        match (message, client.room) {
            (message, Some(code)) => {
                if let Some(room) = self.rooms.get_mut(&code) {
                    room.receive(client_id, &message, &mut self.outbox);
                }
            }
            (ClientMessage::ListRooms, None) if client.list_limiter.try_spend() => {
                client.idle_ticks = 0;
                let rooms = self
                    .public_rooms()
                    .into_iter()
                    .take(MAX_LISTED_ROOMS)
                    .collect();
                self.outbox
                    .send(client_id, ServerMessage::Rooms(Box::new(rooms)));
            }
            (
                ClientMessage::Join {
                    request,
                    token,
                    name,
                    choice,
                },
                None,
            ) => {
                let address = client.address;
                if let Err(refusal) = self.join_room(
                    request,
                    &JoiningPlayer {
                        client_id,
                        address,
                        token,
                        name,
                        choice,
                    },
                ) {
                    address.into_iter().for_each(|from| {
                        self.outbox.log(format_args!("{from} refused: {refusal}"))
                    });
                    self.outbox.refuse(client_id, refusal);
                    self.clients.remove(&client_id);
                }
            }
            _ => {}
        }
    }

    /// The public rooms: those with a seat first, then those between matches, then the fullest.
    fn public_rooms(&self) -> Vec<RoomInfo> {
        let public = self
            .rooms
            .values()
            .filter(|room| !room.room_state.is_private);
        let mut infos: Vec<_> = public.map(HostedRoom::info).collect();
        infos.sort_by_key(|it| {
            (
                usize::from(it.players) == SEATS,
                it.playing.is_some(),
                !it.players,
            )
        });
        infos
    }

    fn join_room(&mut self, request: JoinRequest, joiner: &JoiningPlayer) -> Result<(), Refusal> {
        let only = self
            .rooms
            .keys()
            .next()
            .copied()
            .filter(|_| self.clients.contains_key(&ClientId::Local));
        let code = match (request, only) {
            (JoinRequest::Rejoin(code, Some(migrations)), _) => {
                // When two hosts each run the room, the one with no remote players gives way. If
                // neither has any, the one that took over later does.
                let is_older = self
                    .rooms
                    .get(&code)
                    .is_some_and(|it| it.room_state.migrations < migrations);
                Some(code)
                    .filter(|_| is_older || self.has_remote_players())
                    .ok_or(Refusal::NoSuchRoom)?
            }
            (JoinRequest::Room(code) | JoinRequest::Rejoin(code, None), _) | (_, Some(code)) => {
                code
            }
            (JoinRequest::RoomOrNew(code), None) if self.rooms.contains_key(&code) => code,
            (JoinRequest::RoomOrNew(wanted), None) => {
                let code = parse_room_code(&wanted).map_err(|_| Refusal::NoSuchRoom)?;
                if !self.rooms.contains_key(&code) {
                    self.open_room(Some(code), joiner.client_id != ClientId::Local)?;
                }
                code
            }
            (JoinRequest::New { is_private }, None) => self.open_room(None, is_private)?,
            (JoinRequest::Quick, None) => match self.public_rooms().first() {
                Some(room) if usize::from(room.players) < SEATS => room.code,
                _ => self.open_room(None, false)?,
            },
        };
        let room = self.rooms.get_mut(&code).ok_or(Refusal::NoSuchRoom)?;
        room.admit(joiner, &mut self.outbox)?;
        self.clients
            .entry(joiner.client_id)
            .and_modify(|client| client.room = Some(code));
        Ok(())
    }

    fn open_room(&mut self, code: Option<RoomCode>, is_private: bool) -> Result<RoomCode, Refusal> {
        if self.rooms.len() >= self.rules.rooms {
            // An empty room is evicted, or one machine could fill a server by opening rooms and
            // falling silent.
            let empty = self.rooms.values().filter(|it| it.clients().count() == 0);
            let spare = empty.min_by_key(|room| room.hosted_match.is_some());
            let spare = spare.ok_or(Refusal::NoMoreRooms)?.room_state.code;
            self.rooms.remove(&spare);
            self.outbox.log(format_args!("room {spare}: closed"));
        }
        let mut code = code.unwrap_or_default();
        while code.is_empty() || self.rooms.contains_key(&code) {
            code.clear();
            (0..5).for_each(|_| code.push(CODE_LETTERS[self.rng.below(CODE_LETTERS.len())].into()));
        }
        let room_state = RoomState {
            code,
            is_private,
            ..RoomState::default()
        };
        let rng = Rng::new(self.rng.next_u32().into(), "room");
        self.rooms
            .insert(code, HostedRoom::new(room_state, Default::default(), rng));
        self.outbox.log(format_args!("room {code}: opened"));
        Ok(code)
    }

    pub fn tick(&mut self, storage: &dyn Storage) -> Result<(), Diagnostic> {
        let outbox = &mut self.outbox;
        self.clients.retain(|client_id, client| {
            client.list_limiter.tick();
            client.idle_ticks += u32::from(client.room.is_none());
            if client.idle_ticks > IDLE_TICKS {
                outbox.refuse(*client_id, Refusal::Idle);
            }
            client.idle_ticks <= IDLE_TICKS
        });
        for room in self.rooms.values_mut() {
            room.tick(&self.rules, &mut self.maps, storage, outbox)?;
        }
        self.rooms.retain(|code, room| {
            if room.is_deserted() {
                outbox.log(format_args!("room {code}: closed"));
            }
            !room.is_deserted()
        });
        Ok(())
    }

    /// Refuses every client, with the reason that the server is closing.
    pub fn close(&mut self) {
        for client_id in std::mem::take(&mut self.clients).into_keys() {
            self.outbox.refuse(client_id, Refusal::Closing);
        }
    }

    /// Sends the outbox's messages. Those for the local player go to `send_local`.
    pub fn flush(&mut self, endpoint: &mut Endpoint, mut send_local: impl FnMut(ServerMessage)) {
        for (client_id, message) in self.outbox.messages.drain(..) {
            match client_id {
                ClientId::Local => send_local(message),
                ClientId::Remote(connection_id) => {
                    message.send(endpoint, connection_id);
                    if matches!(message, ServerMessage::Refused(_)) {
                        endpoint.disconnect(connection_id);
                        self.clients.remove(&client_id);
                    }
                }
            }
        }
    }
}
