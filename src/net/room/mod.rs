//! One room of a host: what its players ask of it, and the state that it publishes to them.
//!
//! A room shares nothing that changes with any other, so a server ticks them side by side.
//!
//! | Module | Holds |
//! |---|---|
//! | `seating` | Who has which seat: joining, dropping, changing sides, and being turned out |
//! | `balance` | Evening out the teams by rank |
//! | `slot` | What only the host knows of a player |
//! | `replays`, `watchers` | The recording of the match, and those who are sent it late |
//! | `countdown`, `match_flow` | From the lobby to a match and back |

mod balance;
mod countdown;
mod match_flow;
mod replays;
mod seating;
mod slot;
mod watchers;

use std::cmp::Reverse;

use countdown::Countdown;
pub use replays::Availability;
use replays::RoomReplays;
use slot::{CHAT_RATE, MapTransfer, PlayerSlot};
pub use slot::{JoiningPlayer, RESERVATION_TICKS};
use watchers::Watcher;

use super::SECOND;
use super::advert::RoomInfo;
use super::hosted_match::HostedMatch;
use super::input::InputPacket;
use super::lobby::{RoomKind, RoomState};
use super::migration::{BarredKeys, MigrationConsent};
use super::outbox::{ClientId, Outbox};
use super::protocol::{ChatSender, ClientMessage, ServerMessage};
use super::snapshot::EncodedSnapshots;
use super::transport::{Fingerprint, NetAddress};
use crate::base::maths::Rng;
use crate::chat::{Audience, ChatMessage};
use crate::sim::bots::Skill;
use crate::sim::match_rules::{Round, SEATS, Seat};
use crate::sim::sea::MapId;

/// The least interval between two room states. In a match no second has room for two.
const LOBBY_PUBLISH_TICKS: u64 = 10;
const MATCH_PUBLISH_TICKS: u64 = SECOND as u64 * 5 / 4;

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

pub struct HostedRoom {
    pub room_state: RoomState,
    pub hosted_match: Option<Box<HostedMatch>>,
    pub outbox: Outbox,
    pub snapshots: EncodedSnapshots,
    pub barred: BarredKeys,
    pub replays: RoomReplays,
    /// In the order in which they get seats.
    watchers: Vec<Watcher>,
    /// There is one for each seat of the room state that is taken.
    slots: [Option<PlayerSlot>; SEATS],
    owner: Option<Fingerprint>,
    round: Round,
    countdown: Countdown,
    now: u64,
    /// Whether the room state has changed since it was sent, and when it may be sent again.
    is_dirty: bool,
    next_publish: u64,
    rng: Rng,
}

impl HostedRoom {
    /// Any players in `room_state` start as away, with their seats reserved.
    pub fn new(
        mut room_state: RoomState,
        owner: Option<Fingerprint>,
        seed: u32,
        outbox: Outbox,
    ) -> Self {
        let slots = Seat::ALL.map(|seat| {
            let player = room_state.seats[seat].as_mut()?;
            player.is_away = true;
            player.is_host = false;
            Some(PlayerSlot::away(0))
        });
        let mut rng = Rng::new(seed.into(), "room");
        let last = room_state
            .setup
            .map(|it| it.round)
            .or(room_state.results.map(|it| it.round));
        Self {
            room_state,
            hosted_match: None,
            outbox,
            snapshots: EncodedSnapshots::new(),
            barred: BarredKeys::new(),
            replays: RoomReplays::default(),
            watchers: Vec::new(),
            slots,
            owner,
            round: last.unwrap_or(Round(rng.next_u32() as u8)),
            countdown: Countdown::default(),
            now: 0,
            is_dirty: true,
            next_publish: 0,
            rng,
        }
    }

    pub fn info(&self) -> RoomInfo {
        let room_state = &self.room_state;
        let first = (room_state.present())
            .max_by_key(|&(seat, _)| (Some(seat) == room_state.owner, Reverse(seat)));
        RoomInfo {
            id: room_state.id,
            options: room_state.options,
            name: first.map(|(_, player)| player.name).unwrap_or_default(),
            players: room_state.seats.iter().flatten().count() as u8,
            watchers: self.watchers.len() as u8,
            playing: room_state.setup.map(|setup| (setup.map, setup.mode)),
        }
    }

    /// The connected clients, with their seats.
    pub fn clients(&self) -> impl Iterator<Item = (Seat, ClientId)> + Clone + use<> {
        let clients = Seat::ALL.map(|seat| Some((seat, self.client_in(seat)?)));
        clients.into_iter().flatten()
    }

    fn client_in(&self, seat: Seat) -> Option<ClientId> {
        self.slots[seat].as_ref()?.client_id()
    }

    fn seat_of(&self, client_id: ClientId) -> Option<Seat> {
        (Seat::ALL.into_iter()).find(|&seat| self.client_in(seat) == Some(client_id))
    }

    pub fn receive(&mut self, client_id: ClientId, message: &ClientMessage) {
        if let ClientMessage::RequestReplay(round) = *message {
            return self.receive_replay_request(client_id, round);
        }
        let Some(seat) = self.seat_of(client_id) else {
            return self.receive_from_watcher(client_id, message);
        };
        self.receive_request(seat, client_id, message);
    }

    pub fn receive_input(&mut self, client_id: ClientId, packet: &InputPacket) {
        if let Some((seat, hosted_match)) = self.seat_of(client_id).zip(self.hosted_match.as_mut())
        {
            hosted_match.receive_input(seat, packet);
        }
    }

    #[cold]
    fn receive_request(&mut self, seat: Seat, client_id: ClientId, message: &ClientMessage) {
        let Some((slot, player)) =
            (self.slots[seat].as_mut()).zip(self.room_state.seats[seat].as_mut())
        else {
            return;
        };
        match *message {
            ClientMessage::Choose(choice) if choice.sanitized() != player.choice => {
                slot.active_at = self.now;
                player.choice = choice.sanitized();
                self.is_dirty = true;
            }
            ClientMessage::ChangeTeam => {
                slot.active_at = self.now;
                self.change_team(seat);
            }
            ClientMessage::Kick(target) => {
                slot.active_at = self.now;
                self.receive_kick(seat, target);
            }
            ClientMessage::Chat(message) if slot.chat_limiter.try_spend(CHAT_RATE, self.now) => {
                slot.active_at = self.now;
                let sender = ChatSender {
                    seat,
                    name: player.name,
                    key: Some(player.key),
                };
                let audience = match self.room_state.options.kind {
                    RoomKind::Battle => message.audience,
                    RoomKind::Lounge => Audience::Everybody,
                };
                let message = ChatMessage::new(audience, &message.text);
                if let Some(hosted_match) = &mut self.hosted_match {
                    hosted_match.receive_chat(seat, &message);
                }
                self.relay_chat(sender, message);
            }
            ClientMessage::Chat(_) => self.outbox.send(client_id, ServerMessage::ChatRateLimited),
            ClientMessage::RequestMap(digest) => {
                let is_played =
                    (self.room_state.setup).is_some_and(|it| it.map == MapId::Custom(digest));
                let is_sent = [MapTransfer::Sending, MapTransfer::Received]
                    .map(|it| it(self.round))
                    .contains(&slot.map_transfer);
                let bundle = self
                    .hosted_match
                    .as_ref()
                    .and_then(|it| it.map_bundle.clone());
                if let Some(bundle) = bundle.filter(|_| is_played && !is_sent) {
                    slot.map_transfer = MapTransfer::Sending(self.round);
                    self.outbox.send(client_id, ServerMessage::Map(bundle));
                }
            }
            ClientMessage::MapReceived => {
                if let MapTransfer::Sending(round) = slot.map_transfer {
                    slot.map_transfer = MapTransfer::Received(round);
                }
            }
            ClientMessage::Join(..) => self.is_dirty = true,
            ClientMessage::Input(ref packet) => self.receive_input(client_id, packet),
            ClientMessage::Choose(_)
            | ClientMessage::ListRooms
            | ClientMessage::RequestReplay(_)
            | ClientMessage::Password(_) => {}
        }
    }

    /// A player has their own message already, but not that of a bot that steers for them.
    fn relay_chat(&mut self, sender: ChatSender, message: ChatMessage) {
        for (seat, client_id) in self.clients() {
            let is_own = seat == sender.seat && sender.key.is_some();
            let is_meant =
                message.audience == Audience::Everybody || seat.team() == sender.seat.team();
            if is_meant && !is_own {
                (self.outbox).send(client_id, ServerMessage::Chat(sender, message));
            }
        }
    }

    pub fn tick(&mut self) {
        self.now += 1;
        if self.now.is_multiple_of((SECOND / 4).into()) {
            self.expire_seats_and_votes();
            self.tell_watchers();
        }
        if self.hosted_match.is_some() {
            self.tick_match();
        } else if self.room_state.options.kind == RoomKind::Battle {
            self.tick_lobby();
        }
        if self.is_dirty && self.now >= self.next_publish && !self.is_match_due() {
            self.publish();
        }
    }

    #[cold]
    fn publish(&mut self) {
        self.update_room_state();
        for (seat, client_id) in self.clients() {
            self.send_room_state(seat, client_id);
        }
        self.is_dirty = false;
        self.next_publish = self.now
            + match self.hosted_match {
                Some(_) => MATCH_PUBLISH_TICKS,
                None => LOBBY_PUBLISH_TICKS,
            };
    }

    /// Works out the parts of the room state that follow from who sits where.
    fn update_room_state(&mut self) {
        self.room_state.owner = self.owner.and_then(|key| self.room_state.seat_of(key));
        for seat in Seat::ALL {
            let vote = self.slots[seat].as_ref().and_then(|slot| slot.kick_vote);
            let target = vote.and_then(|(key, _)| self.room_state.seat_of(key));
            if let Some(player) = &mut self.room_state.seats[seat] {
                player.kick_vote = target;
            }
        }
        self.room_state.backup_host = self.choose_backup_host();
    }

    /// In a player's own room: the backup host so far, or else the first guest who may be one.
    fn choose_backup_host(&self) -> Option<(Seat, NetAddress)> {
        let host = self.consent(self.seat_of(ClientId::Local)?);
        let named = self.room_state.backup_host.map(|(seat, _)| seat);
        named.into_iter().chain(Seat::ALL).find_map(|seat| {
            let (address, consent) = self.slots[seat].as_ref()?.reach()?;
            host.allows(consent).then_some((seat, address?))
        })
    }

    fn consent(&self, seat: Seat) -> MigrationConsent {
        let reach = self.slots[seat].as_ref().and_then(PlayerSlot::reach);
        reach.map(|(_, consent)| consent).unwrap_or_default()
    }

    fn send_room_state(&mut self, seat: Seat, client_id: ClientId) {
        let mut room_state = Box::new(self.room_state.clone());
        let is_hidden = |&mut (backup, _): &mut (Seat, NetAddress)| {
            !self.consent(seat).allows(self.consent(backup))
        };
        room_state.backup_host.take_if(is_hidden);
        if room_state.backup_host.is_some_and(|(it, _)| it == seat) {
            (self.outbox).send(client_id, ServerMessage::BackupHost(self.barred.clone()));
        }
        (self.outbox).send(client_id, ServerMessage::RoomState(seat, room_state));
    }

    fn log(&mut self, line: std::fmt::Arguments) {
        (self.outbox).log(format_args!("{}: {line}", self.room_state.id));
    }
}
