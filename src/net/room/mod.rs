//! One room of a host: its seats, its chat, and the state that it publishes to its players.

mod match_flow;

use super::SECOND;
use super::hosted_match::HostedMatch;
use super::lobby::{LobbyChoice, RoomPlayer, RoomState, sanitize_name};
use super::map_cache::MapCache;
use super::outbox::{ClientId, Outbox, RateLimiter};
use super::protocol::{ClientMessage, ReconnectToken, Refusal, RoomInfo, ServerMessage};
use crate::base::assets::{Diagnostic, Storage};
use crate::base::maths::Rng;
use crate::chat::{Audience, ChatMessage, PlayerName};
use crate::net::transport::NetAddress;
use crate::sim::bots::Skill;
use crate::sim::match_rules::{Round, SEATS, Seat};

/// A seat is reserved for this long after its player's connection times out.
pub const RESERVATION_TICKS: u32 = 60 * SECOND;
/// The least interval between two room states: in the lobby, and in a match.
const PUBLISH_INTERVAL_TICKS: [u32; 2] = [10, 45];

/// How a host runs its rooms.
#[derive(Clone, Copy, Debug)]
pub struct HostRules {
    /// The most rooms open at once.
    pub rooms: usize,
    /// The longest that a match lasts, in place of its mode's own limit.
    pub match_ticks: Option<u32>,
    /// The skill of the bots.
    pub skill: Skill,
}

/// What only the host knows of a player.
#[derive(Clone, Debug)]
struct PlayerSlot {
    token: ReconnectToken,
    /// `None` while the player is away.
    client_id: Option<ClientId>,
    address: Option<NetAddress>,
    requested_name: PlayerName,
    /// How much longer the seat is reserved, while the player is away.
    reserved_ticks: u32,
    chat_limiter: RateLimiter,
}

/// A client that asks to join a room.
pub struct JoiningPlayer {
    pub client_id: ClientId,
    pub address: Option<NetAddress>,
    pub token: ReconnectToken,
    pub name: PlayerName,
    pub choice: LobbyChoice,
}

pub struct HostedRoom {
    pub room_state: RoomState,
    pub hosted_match: Option<Box<HostedMatch>>,
    slots: [Option<PlayerSlot>; SEATS],
    round: Round,
    countdown_ticks: Option<u32>,
    /// Whether the room state has changed since it was sent, and the ticks until it may be sent
    /// again.
    is_dirty: bool,
    publish_cooldown_ticks: u32,
    rng: Rng,
}

impl HostedRoom {
    /// Any players in `room_state` start as away, with their seats reserved under `tokens`.
    pub fn new(mut room_state: RoomState, tokens: [ReconnectToken; SEATS], mut rng: Rng) -> Self {
        let slots = Seat::ALL.map(|seat| {
            let player = room_state.seats[seat].as_mut()?;
            player.is_away = true;
            player.is_host = false;
            Some(PlayerSlot {
                token: tokens[seat],
                client_id: None,
                address: None,
                requested_name: player.name,
                reserved_ticks: RESERVATION_TICKS,
                chat_limiter: RateLimiter::default(),
            })
        });
        let last = room_state
            .setup
            .map(|it| it.round)
            .or(room_state.results.map(|it| it.round));
        Self {
            room_state,
            hosted_match: None,
            slots,
            round: last.unwrap_or(Round(rng.next_u32() as u8)),
            countdown_ticks: None,
            is_dirty: true,
            publish_cooldown_ticks: 0,
            rng,
        }
    }

    /// Whether the room has no player and no reserved seat.
    pub fn is_deserted(&self) -> bool {
        self.slots.iter().all(Option::is_none)
    }

    pub fn info(&self) -> RoomInfo {
        let first = self
            .room_state
            .present()
            .max_by_key(|(seat, it)| (it.is_host, std::cmp::Reverse(*seat)));
        RoomInfo {
            code: self.room_state.code,
            name: first.map(|(_, player)| player.name).unwrap_or_default(),
            players: self.room_state.seats.iter().flatten().count() as u8,
            playing: self.room_state.setup.map(|setup| (setup.map, setup.mode)),
        }
    }

    /// The connected clients, with their seats.
    pub fn clients(&self) -> impl Iterator<Item = (Seat, ClientId)> + Clone {
        Seat::ALL
            .into_iter()
            .filter_map(|seat| Some((seat, self.slots[seat].as_ref()?.client_id?)))
    }

    fn seat_of(&self, client_id: ClientId) -> Option<Seat> {
        self.clients()
            .find(|(_, it)| *it == client_id)
            .map(|(seat, _)| seat)
    }

    /// The seat that is reserved for a player: found by their token or, if their game has
    /// restarted, by their name and IP address.
    fn seat_reserved_for(&self, joiner: &JoiningPlayer, name: PlayerName) -> Option<Seat> {
        let find = |is_theirs: &dyn Fn(&PlayerSlot) -> bool| {
            Seat::ALL
                .into_iter()
                .find(|&seat| self.slots[seat].as_ref().is_some_and(is_theirs))
        };
        let machine = |address| match address {
            Some(NetAddress::Ip(address)) => Some(address.ip()),
            _ => None,
        };
        let here = machine(joiner.address);
        find(&|slot| slot.token == joiner.token).or_else(|| {
            find(&|it| {
                it.client_id.is_none()
                    && it.requested_name == name
                    && here.is_some()
                    && machine(it.address) == here
            })
        })
    }

    /// Prefers an empty seat whose boat is afloat, on the team with fewer players. Between matches,
    /// if no seat is empty, a reserved one is taken.
    fn seat_for_new_player(&self) -> Option<Seat> {
        let is_sunk = |seat: Seat| {
            self.hosted_match
                .as_ref()
                .is_some_and(|it| !it.battle.subs[seat.sub()].is_afloat())
        };
        let room_on = |seat: Seat| self.room_state.vacancies(seat.team()).count();
        let empty = Seat::ALL
            .into_iter()
            .filter(|&seat| self.slots[seat].is_none());
        empty
            .min_by_key(|&seat| (is_sunk(seat), SEATS - room_on(seat)))
            .or_else(|| {
                Seat::ALL.into_iter().find(|&seat| {
                    self.hosted_match.is_none()
                        && self.room_state.seats[seat].is_some_and(|it| it.is_away)
                })
            })
    }

    pub fn admit(&mut self, joiner: &JoiningPlayer, outbox: &mut Outbox) -> Result<(), Refusal> {
        let name = sanitize_name(&joiner.name);
        let reserved = self.seat_reserved_for(joiner, name);
        let seat = reserved
            .or_else(|| self.seat_for_new_player())
            .ok_or(Refusal::RoomFull)?;
        if let Some(client_id) = self.slots[seat].take().and_then(|slot| slot.client_id) {
            outbox.refuse(client_id, Refusal::Replaced);
        }
        let known = self.room_state.seats[seat]
            .take()
            .filter(|_| reserved.is_some());
        let player = RoomPlayer {
            name: known.map_or_else(|| self.room_state.unique_name(name), |player| player.name),
            choice: joiner.choice.sanitized(),
            is_away: false,
            is_host: joiner.client_id == ClientId::Local,
        };
        self.room_state.seats[seat] = Some(player);
        self.slots[seat] = Some(PlayerSlot {
            token: joiner.token,
            client_id: Some(joiner.client_id),
            address: joiner.address,
            requested_name: name,
            reserved_ticks: RESERVATION_TICKS,
            chat_limiter: RateLimiter::default(),
        });
        self.hosted_match
            .iter_mut()
            .for_each(|hosted_match| hosted_match.vacate(seat));
        self.is_dirty = true;
        outbox.send(
            joiner.client_id,
            ServerMessage::RoomState(seat, Box::new(self.room_state.clone())),
        );
        let verb = if reserved.is_some() {
            "came back"
        } else {
            "joined"
        };
        let from = joiner
            .address
            .map_or(String::new(), |address| format!(" from {address}"));
        self.log(outbox, format_args!("{:?} {verb}{from}", player.name));
        Ok(())
    }

    /// Gives a client's boat to its bot, for good or until the client reconnects.
    pub fn remove_client(&mut self, client_id: ClientId, is_for_good: bool, outbox: &mut Outbox) {
        let Some(seat) = self.seat_of(client_id) else {
            return;
        };
        let verb = if is_for_good { "left" } else { "dropped" };
        self.log(
            outbox,
            format_args!("{:?} {verb}", self.room_state.name(seat)),
        );
        if let Some((slot, player)) = self.slots[seat]
            .as_mut()
            .zip(self.room_state.seats[seat].as_mut())
        {
            slot.client_id = None;
            player.is_away = true;
            slot.reserved_ticks = if is_for_good { 0 } else { RESERVATION_TICKS };
        }
        self.hosted_match
            .iter_mut()
            .for_each(|hosted_match| hosted_match.vacate(seat));
        self.is_dirty = true;
    }

    pub fn receive(&mut self, client_id: ClientId, message: &ClientMessage, outbox: &mut Outbox) {
        let Some(seat) = self.seat_of(client_id) else {
            return;
        };
        match message {
            ClientMessage::Input(packet) => self
                .hosted_match
                .iter_mut()
                .for_each(|hosted_match| hosted_match.receive_input(seat, packet)),
            ClientMessage::Choose(choice) => {
                if let Some(player) = &mut self.room_state.seats[seat] {
                    self.is_dirty |= std::mem::replace(&mut player.choice, choice.sanitized())
                        != choice.sanitized();
                }
            }
            ClientMessage::ChangeTeam => {
                let other = self.room_state.vacancies(seat.team().other()).next();
                if let Some(other) = other.filter(|_| self.hosted_match.is_none()) {
                    self.slots.swap(seat.index(), other.index());
                    self.room_state.seats.swap(seat.index(), other.index());
                    self.is_dirty = true;
                    self.room_state.backup_host = None;
                }
            }
            ClientMessage::Chat(message)
                if self.slots[seat]
                    .as_mut()
                    .is_some_and(|it| it.chat_limiter.try_spend()) =>
            {
                let message = ChatMessage::new(message.audience, &message.text);
                self.hosted_match
                    .iter_mut()
                    .for_each(|hosted_match| hosted_match.receive_chat(seat, &message));
                self.relay_chat(seat, Some(client_id), message, outbox);
            }
            ClientMessage::Chat(_) => outbox.send(client_id, ServerMessage::ChatRateLimited),
            ClientMessage::Join { .. } => self.is_dirty = true,
            ClientMessage::ListRooms => {}
        }
    }

    fn relay_chat(
        &self,
        from: Seat,
        sender: Option<ClientId>,
        message: ChatMessage,
        outbox: &mut Outbox,
    ) {
        let name = sender.map_or_else(|| from.call_sign(), |_| self.room_state.name(from));
        for (seat, client_id) in self
            .clients()
            .filter(|(_, client_id)| Some(*client_id) != sender)
        {
            if message.audience == Audience::Everybody || seat.team() == from.team() {
                outbox.send(client_id, ServerMessage::Chat(from, name, message));
            }
        }
    }

    pub fn tick(
        &mut self,
        rules: &HostRules,
        maps: &mut MapCache,
        storage: &dyn Storage,
        outbox: &mut Outbox,
    ) -> Result<(), Diagnostic> {
        for (slot, player) in self.slots.iter_mut().zip(&mut self.room_state.seats) {
            let has_lapsed = |slot: &mut PlayerSlot| {
                slot.chat_limiter.tick();
                slot.reserved_ticks = slot
                    .reserved_ticks
                    .saturating_sub(slot.client_id.is_none().into());
                slot.reserved_ticks == 0
            };
            if slot.take_if(has_lapsed).is_some() {
                *player = None;
                self.is_dirty = true;
            }
        }
        if self.hosted_match.is_some() {
            self.tick_match(outbox);
        } else if self.count_down() {
            let setup = self.choose_setup();
            self.log(
                outbox,
                format_args!(
                    "match started: {} on {}",
                    setup.mode.key(),
                    setup.map_name()
                ),
            );
            self.room_state.setup = Some(setup);
            self.room_state.results = None;
            self.start_match(None, rules, maps, storage)?;
        }
        self.publish_cooldown_ticks = self.publish_cooldown_ticks.saturating_sub(1);
        if self.is_dirty && self.publish_cooldown_ticks == 0 {
            self.publish(outbox);
        }
        Ok(())
    }

    /// Sends the room state to every client. In a player's own room, it first picks the backup
    /// host.
    fn publish(&mut self, outbox: &mut Outbox) {
        let address = |seat: Seat| {
            Some((
                seat,
                self.slots[seat]
                    .as_ref()
                    .filter(|it| it.client_id.is_some())?
                    .address?,
            ))
        };
        let is_player_hosted = self
            .clients()
            .any(|(_, client_id)| client_id == ClientId::Local);
        let named = self.room_state.backup_host.map(|(seat, _)| seat);
        self.room_state.backup_host = named
            .into_iter()
            .chain(Seat::ALL)
            .find_map(address)
            .filter(|_| is_player_hosted);
        for (seat, client_id) in self.clients() {
            if self
                .room_state
                .backup_host
                .is_some_and(|(backup_host, _)| backup_host == seat)
            {
                let tokens = self
                    .slots
                    .each_ref()
                    .map(|it| it.as_ref().map(|it| it.token).unwrap_or_default());
                outbox.send(client_id, ServerMessage::ReconnectTokens(tokens));
            }
            outbox.send(
                client_id,
                ServerMessage::RoomState(seat, Box::new(self.room_state.clone())),
            );
        }
        self.is_dirty = false;
        self.publish_cooldown_ticks =
            PUBLISH_INTERVAL_TICKS[usize::from(self.hosted_match.is_some())];
    }

    fn log(&self, outbox: &mut Outbox, line: std::fmt::Arguments) {
        outbox.log(format_args!("room {}: {line}", self.room_state.code));
    }
}
