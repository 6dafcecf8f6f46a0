//! One room of a host: its seats, its chat, and what its players are told.

mod fixtures;

use super::atlas::Atlas;
use super::bout::Bout;
use super::lobby::{Captain, Choice, Roster, tidy_name};
use super::post::{Allowance, Guest, Post};
use super::protocol::{Advert, Down, Refusal, Ticket, Up};
use super::{SECOND, team_of};
use crate::bots::Skill;
use crate::chat::{Audience, Message, Name};
use crate::content::{Mistake, Storage};
use crate::contest::{SEATS, call_sign};
use crate::maths::Dice;
use crate::wire::Address;

/// A seat is kept this long after its player's line closes, which is some seconds after they drop.
pub const KEPT_TICKS: u32 = 60 * SECOND;
/// The roster goes out no more often than this in the lobby, and this in a match.
const ROSTER_TICKS: [u32; 2] = [10, 45];

/// How a host runs its rooms.
#[derive(Clone, Copy, Debug)]
pub struct Rules {
    /// The most that it keeps at once.
    pub rooms: usize,
    /// The longest that a match lasts, in place of its mode's own limit.
    pub match_ticks: Option<u32>,
    /// Its bots'.
    pub skill: Skill,
}

/// What only the host knows of a player.
#[derive(Clone, Debug)]
struct Berth {
    ticket: Ticket,
    /// Unless they are away.
    guest: Option<Guest>,
    address: Option<Address>,
    /// The name that they asked for.
    name: Name,
    /// How much longer it is kept, while they are away.
    kept_ticks: u32,
    chat: Allowance,
}

/// Somebody who wants to come in.
pub struct Newcomer {
    pub guest: Guest,
    pub address: Option<Address>,
    pub ticket: Ticket,
    pub name: Name,
    pub choice: Choice,
}

/// A room.
pub struct Room {
    pub roster: Roster,
    pub bout: Option<Box<Bout>>,
    berths: [Option<Berth>; SEATS],
    round: u8,
    countdown_ticks: Option<u32>,
    /// Whether the roster has changed since it went out, and the ticks until it may again.
    is_news: bool,
    roster_rest_ticks: u32,
    dice: Dice,
}

impl Room {
    /// One with nobody in it, or with these players and their tickets, all away.
    pub fn new(mut roster: Roster, tickets: [Ticket; SEATS], mut dice: Dice) -> Self {
        let berths = std::array::from_fn(|seat| {
            let captain = roster.seats[seat].as_mut()?;
            (captain.is_away, captain.is_host) = (true, false);
            Some(Berth {
                ticket: tickets[seat],
                guest: None,
                address: None,
                name: captain.name,
                kept_ticks: KEPT_TICKS,
                chat: Allowance::default(),
            })
        });
        let last = roster
            .fixture
            .map(|it| it.round)
            .or(roster.results.map(|it| it.round));
        Self {
            roster,
            bout: None,
            berths,
            round: last.unwrap_or(dice.bits() as u8),
            countdown_ticks: None,
            is_news: true,
            roster_rest_ticks: 0,
            dice,
        }
    }

    /// Whether nobody is in it, or expected back.
    pub fn is_deserted(&self) -> bool {
        self.berths.iter().all(Option::is_none)
    }

    pub fn advert(&self) -> Advert {
        let first = self
            .roster
            .present()
            .max_by_key(|(seat, it)| (it.is_host, SEATS - seat));
        Advert {
            code: self.roster.code,
            name: first.map(|(_, captain)| captain.name).unwrap_or_default(),
            players: self.roster.seats.iter().flatten().count() as u8,
            playing: self
                .roster
                .fixture
                .map(|fixture| (fixture.map, fixture.mode)),
        }
    }

    /// The players who are here, with their seats.
    pub fn guests(&self) -> impl Iterator<Item = (usize, Guest)> + Clone {
        (0..SEATS).filter_map(|seat| Some((seat, self.berths[seat].as_ref()?.guest?)))
    }

    fn seat_of(&self, guest: Guest) -> Option<usize> {
        self.guests()
            .find(|(_, it)| *it == guest)
            .map(|(seat, _)| seat)
    }

    /// The seat that is kept for somebody: by their ticket, or if their game has had to start again,
    /// by their name and their machine.
    fn seat_kept_for(&self, newcomer: &Newcomer, name: Name) -> Option<usize> {
        let find = |is_theirs: &dyn Fn(&Berth) -> bool| {
            self.berths
                .iter()
                .position(|berth| berth.as_ref().is_some_and(is_theirs))
        };
        let machine = |address| match address {
            Some(Address::Ip(address)) => Some(*address.ip()),
            _ => None,
        };
        let here = machine(newcomer.address);
        find(&|berth| berth.ticket == newcomer.ticket).or_else(|| {
            find(&|it| {
                it.guest.is_none()
                    && it.name == name
                    && here.is_some()
                    && machine(it.address) == here
            })
        })
    }

    /// A boat that is afloat, on the team with fewer players. Between matches, failing any empty
    /// seat, one that is only being kept.
    fn seat_for_a_stranger(&self) -> Option<usize> {
        let is_sunk = |seat: usize| {
            self.bout
                .as_ref()
                .is_some_and(|it| !it.battle.subs[seat].is_afloat())
        };
        let room_on = |seat: usize| self.roster.vacancies(team_of(seat)).count();
        let empty = (0..SEATS).filter(|&seat| self.berths[seat].is_none());
        empty
            .min_by_key(|&seat| (is_sunk(seat), SEATS - room_on(seat)))
            .or_else(|| {
                (0..SEATS).find(|&seat| {
                    self.bout.is_none() && self.roster.seats[seat].is_some_and(|it| it.is_away)
                })
            })
    }

    /// Seats somebody.
    pub fn admit(&mut self, newcomer: &Newcomer, post: &mut Post) -> Result<(), Refusal> {
        let name = tidy_name(&newcomer.name);
        let kept = self.seat_kept_for(newcomer, name);
        let seat = kept
            .or_else(|| self.seat_for_a_stranger())
            .ok_or(Refusal::RoomFull)?;
        if let Some(guest) = self.berths[seat].take().and_then(|berth| berth.guest) {
            post.refuse(guest, Refusal::Replaced);
        }
        let known = self.roster.seats[seat].take().filter(|_| kept.is_some());
        let captain = Captain {
            name: known.map_or_else(|| self.roster.unique(name), |captain| captain.name),
            choice: newcomer.choice.tidy(),
            is_away: false,
            is_host: newcomer.guest == Guest::Own,
        };
        self.roster.seats[seat] = Some(captain);
        self.berths[seat] = Some(Berth {
            ticket: newcomer.ticket,
            guest: Some(newcomer.guest),
            address: newcomer.address,
            name,
            kept_ticks: KEPT_TICKS,
            chat: Allowance::default(),
        });
        self.bout.iter_mut().for_each(|bout| bout.vacate(seat));
        self.is_news = true;
        post.send(
            newcomer.guest,
            Down::Roster(seat as u8, Box::new(self.roster.clone())),
        );
        let verb = if kept.is_some() {
            "came back"
        } else {
            "joined"
        };
        let from = newcomer
            .address
            .map_or(String::new(), |address| format!(" from {address}"));
        self.log(post, format_args!("{:?} {verb}{from}", captain.name));
        Ok(())
    }

    /// Gives a guest's boat to its bot, for good or until they come back.
    pub fn part(&mut self, guest: Guest, is_for_good: bool, post: &mut Post) {
        let Some(seat) = self.seat_of(guest) else {
            return;
        };
        let verb = if is_for_good { "left" } else { "dropped" };
        self.log(post, format_args!("{:?} {verb}", self.roster.name(seat)));
        if let Some((berth, captain)) = self.berths[seat]
            .as_mut()
            .zip(self.roster.seats[seat].as_mut())
        {
            (berth.guest, captain.is_away) = (None, true);
            berth.kept_ticks = if is_for_good { 0 } else { KEPT_TICKS };
        }
        self.bout.iter_mut().for_each(|bout| bout.vacate(seat));
        self.is_news = true;
    }

    /// Takes a guest's message.
    pub fn take(&mut self, guest: Guest, message: &Up, post: &mut Post) {
        let Some(seat) = self.seat_of(guest) else {
            return;
        };
        match message {
            Up::Orders(orders) => self
                .bout
                .iter_mut()
                .for_each(|bout| bout.steer(seat, orders)),
            Up::Choose(choice) => {
                if let Some(captain) = &mut self.roster.seats[seat] {
                    self.is_news |=
                        std::mem::replace(&mut captain.choice, choice.tidy()) != choice.tidy();
                }
            }
            Up::ChangeTeam => {
                let other = self.roster.vacancies(team_of(seat ^ (SEATS / 2))).next();
                if let Some(other) = other.filter(|_| self.bout.is_none()) {
                    self.berths.swap(seat, other);
                    self.roster.seats.swap(seat, other);
                    (self.is_news, self.roster.heir) = (true, None);
                }
            }
            Up::Say(message) if self.berths[seat].as_mut().is_some_and(|it| it.chat.spend()) => {
                let message = Message::new(message.audience, &message.text);
                self.bout
                    .iter_mut()
                    .for_each(|bout| bout.hear(seat, &message));
                self.relay(seat, Some(guest), message, post);
            }
            Up::Say(_) => post.send(guest, Down::TooChatty),
            Up::List | Up::Join { .. } => {}
        }
    }

    fn relay(&self, from: usize, sender: Option<Guest>, message: Message, post: &mut Post) {
        let name = sender.map_or_else(|| call_sign(from), |_| self.roster.name(from));
        for (seat, guest) in self.guests().filter(|(_, guest)| Some(*guest) != sender) {
            if message.audience == Audience::Everybody || team_of(seat) == team_of(from) {
                post.send(guest, Down::Said(from as u8, name, message));
            }
        }
    }

    /// Moves on by a tick.
    pub fn tick(
        &mut self,
        rules: &Rules,
        atlas: &mut Atlas,
        storage: &dyn Storage,
        post: &mut Post,
    ) -> Result<(), Mistake> {
        for (berth, captain) in self.berths.iter_mut().zip(&mut self.roster.seats) {
            let has_lapsed = |berth: &mut Berth| {
                berth.chat.tick();
                berth.kept_ticks = berth
                    .kept_ticks
                    .saturating_sub(berth.guest.is_none().into());
                berth.kept_ticks == 0
            };
            if berth.take_if(has_lapsed).is_some() {
                (*captain, self.is_news) = (None, true);
            }
        }
        if self.bout.is_some() {
            self.play(post);
        } else if self.count_down() {
            let fixture = self.draw_fixture();
            self.log(
                post,
                format_args!(
                    "match started: {} on {}",
                    fixture.mode.key(),
                    fixture.map_name()
                ),
            );
            (self.roster.fixture, self.roster.results) = (Some(fixture), None);
            self.start(None, rules, atlas, storage)?;
        }
        self.roster_rest_ticks = self.roster_rest_ticks.saturating_sub(1);
        if self.is_news && self.roster_rest_ticks == 0 {
            self.publish(post);
        }
        Ok(())
    }

    /// Tells everybody how things stand, and in a player's own room names an heir.
    fn publish(&mut self, post: &mut Post) {
        let address = |seat: usize| {
            Some((
                seat as u8,
                self.berths[seat]
                    .as_ref()
                    .filter(|it| it.guest.is_some())?
                    .address?,
            ))
        };
        let is_a_players = self.guests().any(|(_, guest)| guest == Guest::Own);
        let named = self.roster.heir.map(|(seat, _)| usize::from(seat));
        self.roster.heir = named
            .into_iter()
            .chain(0..SEATS)
            .find_map(address)
            .filter(|_| is_a_players);
        for (seat, guest) in self.guests() {
            if self
                .roster
                .heir
                .is_some_and(|(heir, _)| usize::from(heir) == seat)
            {
                let tickets = self
                    .berths
                    .each_ref()
                    .map(|it| it.as_ref().map_or([0; 8], |it| it.ticket));
                post.send(guest, Down::Tickets(tickets));
            }
            post.send(
                guest,
                Down::Roster(seat as u8, Box::new(self.roster.clone())),
            );
        }
        self.is_news = false;
        self.roster_rest_ticks = ROSTER_TICKS[usize::from(self.bout.is_some())];
    }

    fn log(&self, post: &mut Post, news: std::fmt::Arguments) {
        post.log(format_args!("room {}: {news}", self.roster.code));
    }
}
