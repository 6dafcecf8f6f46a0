//! The authority: whoever calls, and the rooms that they are put in.

use std::collections::BTreeMap;

use super::SECOND;
use super::atlas::Atlas;
use super::exact::Legacy;
use super::lobby::Roster;
use super::post::{Allowance, Guest, Post};
use super::protocol::{Advert, Code, Down, LISTED_ROOMS, Refusal, Ticket, Up, Want, code, decode};
use super::room::{Newcomer, Room, Rules};
use crate::content::{Mistake, Storage};
use crate::contest::SEATS;
use crate::maths::Dice;
use crate::wire::{Address, Event, Exchange, Why};

/// A caller who joins no room is hung up on this long after they last asked for the list.
const IDLE_TICKS: u32 = 10 * SECOND;
/// With no vowels, a code spells nothing.
const CODE_LETTERS: &[u8] = b"BCDGHJLMNPQRSVWXZ";

/// Somebody who has called.
struct Caller {
    address: Option<Address>,
    room: Option<Code>,
    idle_ticks: u32,
    lists: Allowance,
}

/// A server's rooms, or a player's one.
pub struct Host {
    pub rooms: BTreeMap<Code, Room>,
    pub post: Post,
    rules: Rules,
    atlas: Atlas,
    callers: BTreeMap<Guest, Caller>,
    dice: Dice,
}

impl Host {
    /// One with no rooms. The seed must be secret, since codes follow from it.
    pub fn new(rules: Rules, atlas: Atlas, seed: u64) -> Self {
        Self {
            rooms: BTreeMap::new(),
            post: Post::default(),
            rules,
            atlas,
            callers: BTreeMap::new(),
            dice: Dice::new(seed, "host"),
        }
    }

    /// Takes over another host's room, and waits for its players.
    pub fn inherit(
        &mut self,
        mut roster: Roster,
        tickets: [Ticket; SEATS],
        legacy: Option<&Legacy>,
        storage: &dyn Storage,
    ) -> Result<(), Mistake> {
        (roster.handovers, roster.heir) = (roster.handovers.saturating_add(1), None);
        let mut room = Room::new(roster, tickets, Dice::new(self.dice.bits().into(), "room"));
        room.start(legacy, &self.rules, &mut self.atlas, storage)?;
        self.rooms.insert(room.roster.code, room);
        Ok(())
    }

    /// Takes an event of its exchange.
    pub fn attend(&mut self, event: Event) {
        match event {
            Event::Caller(line, address) => self.answer(Guest::Far(line), Some(address)),
            Event::Message(line, _, bytes) => {
                decode(&bytes)
                    .into_iter()
                    .for_each(|message| self.take(Guest::Far(line), message));
            }
            Event::Closed(line, why) => self.part(Guest::Far(line), why == Why::HungUp),
            Event::Answered(_) | Event::Found(..) => {}
        }
    }

    /// Notes a caller.
    pub fn answer(&mut self, guest: Guest, address: Option<Address>) {
        let caller = Caller {
            address,
            room: None,
            idle_ticks: 0,
            lists: Allowance::default(),
        };
        self.callers.insert(guest, caller);
    }

    /// Forgets a caller, and keeps their seat unless they have gone for good.
    pub fn part(&mut self, guest: Guest, is_for_good: bool) {
        let code = self.callers.remove(&guest).and_then(|caller| caller.room);
        if let Some(room) = code.and_then(|code| self.rooms.get_mut(&code)) {
            room.part(guest, is_for_good, &mut self.post);
        }
    }

    /// Whether anybody but its own player is in a room.
    pub fn has_company(&self) -> bool {
        self.callers
            .iter()
            .any(|(guest, caller)| *guest != Guest::Own && caller.room.is_some())
    }

    /// Whether a seat is being kept for anybody.
    pub fn awaits_anybody(&self) -> bool {
        self.rooms
            .values()
            .flat_map(|room| room.roster.seats.iter().flatten())
            .any(|it| it.is_away)
    }

    /// Takes a caller's message.
    pub fn take(&mut self, guest: Guest, message: Up) {
        let Some(caller) = self.callers.get_mut(&guest) else {
            return;
        };
        match (message, caller.room) {
            (message, Some(code)) => {
                if let Some(room) = self.rooms.get_mut(&code) {
                    room.take(guest, &message, &mut self.post);
                }
            }
            (Up::List, None) if caller.lists.spend() => {
                caller.idle_ticks = 0;
                let rooms = self.open_rooms().into_iter().take(LISTED_ROOMS).collect();
                self.post.send(guest, Down::Rooms(Box::new(rooms)));
            }
            (
                Up::Join {
                    want,
                    ticket,
                    name,
                    choice,
                },
                None,
            ) => {
                let address = caller.address;
                if let Err(refusal) = self.seat(
                    want,
                    &Newcomer {
                        guest,
                        address,
                        ticket,
                        name,
                        choice,
                    },
                ) {
                    address
                        .into_iter()
                        .for_each(|from| self.post.log(format_args!("{from} refused: {refusal}")));
                    self.post.refuse(guest, refusal);
                    self.callers.remove(&guest);
                }
            }
            _ => {}
        }
    }

    /// The public rooms: those with a seat first, then those between matches, then the fullest.
    fn open_rooms(&self) -> Vec<Advert> {
        let public = self.rooms.values().filter(|room| !room.roster.is_private);
        let mut adverts: Vec<_> = public.map(Room::advert).collect();
        adverts.sort_by_key(|it| {
            (
                usize::from(it.players) == SEATS,
                it.playing.is_some(),
                !it.players,
            )
        });
        adverts
    }

    fn seat(&mut self, want: Want, newcomer: &Newcomer) -> Result<(), Refusal> {
        let only = self
            .rooms
            .keys()
            .next()
            .copied()
            .filter(|_| self.callers.contains_key(&Guest::Own));
        let code = match (want, only) {
            (Want::Back(code, Some(handovers)), _) => {
                // Of two who each run the room, the one without company gives way, or else the later.
                let is_elder = self
                    .rooms
                    .get(&code)
                    .is_some_and(|it| it.roster.handovers < handovers);
                Some(code)
                    .filter(|_| is_elder || self.has_company())
                    .ok_or(Refusal::NoSuchRoom)?
            }
            (Want::Room(code) | Want::Back(code, None), _) | (_, Some(code)) => code,
            (Want::RoomOrNew(code), None) if self.rooms.contains_key(&code) => code,
            (Want::RoomOrNew(wanted), None) => {
                let code = code(&wanted).map_err(|_| Refusal::NoSuchRoom)?;
                if !self.rooms.contains_key(&code) {
                    self.open(Some(code), newcomer.guest != Guest::Own)?;
                }
                code
            }
            (Want::New { is_private }, None) => self.open(None, is_private)?,
            (Want::Quick, None) => match self.open_rooms().first() {
                Some(room) if usize::from(room.players) < SEATS => room.code,
                _ => self.open(None, false)?,
            },
        };
        let room = self.rooms.get_mut(&code).ok_or(Refusal::NoSuchRoom)?;
        room.admit(newcomer, &mut self.post)?;
        self.callers
            .entry(newcomer.guest)
            .and_modify(|caller| caller.room = Some(code));
        Ok(())
    }

    fn open(&mut self, code: Option<Code>, is_private: bool) -> Result<Code, Refusal> {
        if self.rooms.len() >= self.rules.rooms {
            // Or one machine could fill a server, by opening rooms and falling silent.
            let empty = self.rooms.values().filter(|it| it.guests().count() == 0);
            let spare = empty.min_by_key(|room| room.bout.is_some());
            let spare = spare.ok_or(Refusal::NoMoreRooms)?.roster.code;
            self.rooms.remove(&spare);
            self.post.log(format_args!("room {spare}: closed"));
        }
        let mut code = code.unwrap_or_default();
        while code.is_empty() || self.rooms.contains_key(&code) {
            code.clear();
            (0..5)
                .for_each(|_| code.push(CODE_LETTERS[self.dice.below(CODE_LETTERS.len())].into()));
        }
        let roster = Roster {
            code,
            is_private,
            ..Roster::default()
        };
        let dice = Dice::new(self.dice.bits().into(), "room");
        self.rooms
            .insert(code, Room::new(roster, Default::default(), dice));
        self.post.log(format_args!("room {code}: opened"));
        Ok(code)
    }

    /// Moves every room on by a tick.
    pub fn tick(&mut self, storage: &dyn Storage) -> Result<(), Mistake> {
        let post = &mut self.post;
        self.callers.retain(|guest, caller| {
            caller.lists.tick();
            caller.idle_ticks += u32::from(caller.room.is_none());
            if caller.idle_ticks > IDLE_TICKS {
                post.refuse(*guest, Refusal::Idle);
            }
            caller.idle_ticks <= IDLE_TICKS
        });
        for room in self.rooms.values_mut() {
            room.tick(&self.rules, &mut self.atlas, storage, post)?;
        }
        self.rooms.retain(|code, room| {
            if room.is_deserted() {
                post.log(format_args!("room {code}: closed"));
            }
            !room.is_deserted()
        });
        Ok(())
    }

    /// Tells every caller that it is the end.
    pub fn close(&mut self) {
        for guest in std::mem::take(&mut self.callers).into_keys() {
            self.post.refuse(guest, Refusal::Closing);
        }
    }

    /// Sends its letters, and hands over those for its own player.
    pub fn deliver(&mut self, exchange: &mut Exchange, mut own: impl FnMut(Down)) {
        for (guest, message) in self.post.letters.drain(..) {
            match guest {
                Guest::Own => own(message),
                Guest::Far(line) => {
                    message.send(exchange, line);
                    if matches!(message, Down::Refused(_)) {
                        exchange.hang_up(line);
                        self.callers.remove(&guest);
                    }
                }
            }
        }
    }
}
