//! What a session makes of all that comes to it, none of which is trusted.

use super::{Door, Session, Step};
use crate::chat::{Kin, Message, Name};
use crate::contest::{SEATS, team_of};
use crate::filter::Filter;
use crate::net::exact;
use crate::net::lobby::{Choice, Roster, tidy_name};
use crate::net::protocol::{Down, code, decode};
use crate::net::snapshot::Snapshot;
use crate::wire::{Address, Event, Line};

/// A host that sends more than this between two ticks is not heard.
const MAX_MAIL: usize = 64;

/// What has come for the game.
#[derive(Debug)]
#[expect(
    clippy::large_enum_variant,
    reason = "a steady frame allocates nothing"
)]
pub enum Mail {
    /// Chat.
    Said(Name, Kin, Message),
    /// The host dropped the player's last message.
    TooChatty,
    /// For the match.
    Snapshot(Snapshot),
    /// The line is a new one, and perhaps the host.
    Reconnected,
}

impl Session {
    pub(super) fn attend(&mut self, event: Event, filter: &Filter) {
        let is_ours = |line: &Line| {
            self.calls
                .iter()
                .chain(&self.line)
                .any(|(it, _)| it == line)
        };
        match event {
            Event::Answered(line) => self.answered(line),
            Event::Found(Address::Ip(address), advert) if self.step == Step::Probing => {
                self.list(Door::At(address), decode(&advert), filter);
            }
            Event::Closed(line, why) if is_ours(&line) => self.closed(line, why),
            Event::Message(line, _, bytes) if is_ours(&line) => {
                if let Some(message) = decode(&bytes).filter(|message| self.heeds(line, message)) {
                    self.take(message, filter);
                }
            }
            event => self
                .host
                .iter_mut()
                .zip([event])
                .for_each(|(host, event)| host.attend(event)),
        }
    }

    /// Takes a message from the player's host.
    pub(super) fn take(&mut self, message: Down, filter: &Filter) {
        let mail = match message {
            Down::Rooms(rooms) => return self.list_rooms(&rooms, filter),
            Down::Refused(refusal) => return self.fail(refusal),
            Down::Roster(seat, roster) => {
                return self.enter(usize::from(seat) % SEATS, *roster, filter);
            }
            Down::Tickets(tickets) => return self.tickets = Some(tickets),
            Down::Legacy(legacy) => {
                let is_newer = self
                    .legacy
                    .as_ref()
                    .is_none_or(|it| it.round != legacy.round || it.tick <= legacy.tick);
                if legacy.is_sound() && is_newer {
                    self.legacy = Some(legacy);
                }
                return;
            }
            Down::Said(seat, name, message) => {
                let is_friend = self
                    .room()
                    .is_some_and(|(own, _)| team_of(own) == team_of(seat.into()));
                Mail::Said(
                    clean(&name, filter),
                    if is_friend { Kin::Friend } else { Kin::Foe },
                    message,
                )
            }
            Down::TooChatty => Mail::TooChatty,
            Down::Snapshot(snapshot) => Mail::Snapshot(snapshot),
        };
        if self.mail.len() < MAX_MAIL {
            self.mail.push_back(mail);
        }
    }

    /// Takes a roster, in which nothing is trusted.
    fn enter(&mut self, seat: usize, mut roster: Roster, filter: &Filter) {
        roster.code = code(&roster.code).unwrap_or_default();
        for captain in roster.seats.iter_mut().flatten() {
            (captain.name, captain.choice) = (clean(&captain.name, filter), captain.choice.tidy());
        }
        roster
            .results
            .take_if(|it| !it.rows.iter().all(|row| exact::is_sound(&row.tally)));
        for row in roster
            .results
            .iter_mut()
            .flat_map(|results| &mut results.rows)
        {
            row.player = row.player.map(|name| clean(&name, filter));
        }
        if roster
            .heir
            .is_none_or(|(heir, _)| usize::from(heir) != seat)
        {
            (self.tickets, self.legacy) = (None, None);
        }
        let has_ended =
            roster.fixture.is_none() && self.room().is_some_and(|(_, it)| it.fixture.is_some());
        self.room = Some((seat, roster));
        self.revise();
        if has_ended {
            self.choose(Choice {
                is_ready: false,
                ..self.choice
            });
        }
    }
}

/// A name from the network, made fit to show.
pub fn clean(name: &str, filter: &Filter) -> Name {
    let mut clean = Name::new();
    _ = filter.hide(&tidy_name(name), &mut clean);
    clean
}
