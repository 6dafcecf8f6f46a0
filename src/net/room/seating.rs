//! Who has which seat of a room. A seat belongs to a key, and never to a name or an address.

use super::HostedRoom;
use super::balance::{Ranks, even_skills, even_swaps};
use super::slot::{JoiningPlayer, KICK_VOTE_TICKS, MapTransfer, PlayerSlot, Presence};
use crate::net::lobby::{RoomKind, RoomPlayer, sanitize_name};
use crate::net::outbox::ClientId;
use crate::net::refusal::Refusal;
use crate::net::transport::{Fingerprint, NetAddress};
use crate::sim::bots::Skill;
use crate::sim::match_rules::{SEATS, Seat};

impl HostedRoom {
    /// Whether the room has no player, no reserved seat and no watcher.
    pub fn is_deserted(&self) -> bool {
        self.slots.iter().all(Option::is_none) && self.watchers.is_empty()
    }

    /// Whether the room would seat a newcomer with this key.
    pub fn has_seat_for(&self, key: Fingerprint) -> bool {
        !self.barred.contains(&key) && self.has_spare_seat()
    }

    /// Whether a newcomer would not have to sit out a match.
    pub fn has_boat_to_take(&self) -> bool {
        self.seat_for_new_player()
            .is_some_and(|seat| !self.is_out_of_play(seat))
    }

    fn is_out_of_play(&self, seat: Seat) -> bool {
        self.hosted_match.as_ref().is_some_and(|it| {
            it.match_state.scoreboard.verdict.is_some() || !it.battle.subs[seat.sub()].is_afloat()
        })
    }

    /// Prefers an empty seat whose boat is afloat, on the team with fewer players.
    pub(super) fn seat_for_new_player(&self) -> Option<Seat> {
        let room_on = |seat: Seat| self.room_state.vacancies(seat.team()).count();
        (Seat::ALL.into_iter())
            .filter(|&seat| self.slots[seat].is_none())
            .min_by_key(|&seat| (self.is_out_of_play(seat), SEATS - room_on(seat)))
    }

    /// Seats a player, or in a full room lets them watch.
    pub fn admit(&mut self, joiner: &JoiningPlayer) -> Result<(), Refusal> {
        let reserved = self.room_state.seat_of(joiner.key);
        if reserved.is_none() && self.barred.contains(&joiner.key) {
            return Err(Refusal::Barred);
        }
        let is_watching = self.watchers.iter().any(|it| it.joiner.key == joiner.key);
        let spare = (self.seat_for_new_player()).filter(|_| self.has_spare_seat() && !is_watching);
        match reserved.or(spare) {
            Some(seat) => self.give_seat(seat, joiner),
            None => self.admit_watcher(joiner),
        }
    }

    pub(super) fn give_seat(&mut self, seat: Seat, joiner: &JoiningPlayer) -> Result<(), Refusal> {
        let reserved = self.room_state.seat_of(joiner.key);
        match self.slots[seat].as_ref().and_then(PlayerSlot::client_id) {
            Some(ClientId::Local) => return Err(Refusal::HostsKey),
            Some(client_id) => self.refuse(client_id, Refusal::Replaced),
            None => {}
        }
        let slot = self.slots[seat].get_or_insert_with(|| PlayerSlot::away(self.now));
        slot.active_at = self.now;
        slot.map_transfer = MapTransfer::NotAsked;
        slot.presence = Presence::Connected {
            client_id: joiner.client_id,
            address: joiner.address,
            consent: joiner.details.consent,
        };
        let name = match self.room_state.seats[seat] {
            Some(player) => player.name,
            None => (self.room_state).unique_name(sanitize_name(&joiner.details.name)),
        };
        self.room_state.seats[seat] = Some(RoomPlayer {
            name,
            key: joiner.key,
            choice: joiner.details.choice.sanitized(),
            is_away: false,
            is_host: joiner.client_id == ClientId::Local,
            is_idle: false,
            kick_vote: None,
        });
        self.hand_boat_to_bot(seat);
        self.update_room_state();
        self.send_room_state(seat, joiner.client_id);
        if let Some(address) = joiner.address {
            let verb = reserved.map_or("joined", |_| "came back");
            let key = joiner.key;
            self.log(format_args!(
                "{name:?} {verb} from {address} with key {key}"
            ));
        }
        Ok(())
    }

    pub fn move_client(&mut self, client_id: ClientId, to: NetAddress) {
        let slot = (self.seat_of(client_id)).and_then(|seat| self.slots[seat].as_mut());
        if let Some(Presence::Connected { address, .. }) = slot.map(|slot| &mut slot.presence) {
            *address = Some(to);
            self.is_dirty |= self.room_state.backup_host.is_some();
        }
    }

    /// Gives a client's boat to its bot, for good or until the client reconnects.
    pub fn remove_client(&mut self, client_id: ClientId, is_for_good: bool) {
        self.stop_feeds(client_id);
        let Some(seat) = self.seat_of(client_id) else {
            return;
        };
        let name = self.room_state.name(seat);
        if is_for_good {
            self.log(format_args!("{name:?} left"));
            return self.free_seat(seat);
        }
        self.log(format_args!("{name:?} dropped"));
        if let Some((slot, player)) =
            (self.slots[seat].as_mut()).zip(self.room_state.seats[seat].as_mut())
        {
            slot.presence = Presence::away(self.now);
            player.is_away = true;
        }
        self.hand_boat_to_bot(seat);
    }

    /// The host disconnects the client, and tells the room no more of it.
    pub(super) fn refuse(&mut self, client_id: ClientId, refusal: Refusal) {
        self.stop_feeds(client_id);
        self.outbox.refuse(client_id, refusal);
    }

    pub(super) fn turn_out(&mut self, seat: Seat, refusal: Refusal, why: &str) {
        if let Some(client_id) = self.slots[seat].as_ref().and_then(PlayerSlot::client_id) {
            self.refuse(client_id, refusal);
        }
        if let Some(RoomPlayer { name, .. }) = self.room_state.seats[seat] {
            self.log(format_args!("{name:?} {why}"));
        }
        self.free_seat(seat);
    }

    fn free_seat(&mut self, seat: Seat) {
        self.slots[seat] = None;
        self.room_state.seats[seat] = None;
        self.hand_boat_to_bot(seat);
    }

    /// The bot steers until input comes for the seat. Until a backup host is chosen again, nobody
    /// who takes the seat may be sent the match.
    fn hand_boat_to_bot(&mut self, seat: Seat) {
        if let Some(hosted_match) = &mut self.hosted_match {
            hosted_match.vacate(seat);
        }
        self.room_state.backup_host.take_if(|(it, _)| *it == seat);
        self.is_dirty = true;
    }

    pub(super) fn change_team(&mut self, seat: Seat) {
        let has_sides = self.room_state.options.kind == RoomKind::Battle;
        let other = self.room_state.vacancies(seat.team().other()).next();
        if let Some(other) = other.filter(|_| has_sides && self.room_state.setup.is_none()) {
            self.room_state.has_chosen_sides |= self.owner.is_some();
            self.swap_seats([seat, other]);
        }
    }

    fn swap_seats(&mut self, [one, other]: [Seat; 2]) {
        self.slots.swap(one.index(), other.index());
        self.room_state.seats.swap(one.index(), other.index());
        self.room_state.backup_host = None;
        self.is_dirty = true;
    }

    /// A player who is away counts, since their seat is kept.
    fn ranks(&self) -> Ranks {
        (self.room_state.seats).map(|player| player.map(|it| it.choice.rank))
    }

    pub(super) fn even_sides(&mut self) {
        if self.room_state.evens_sides() {
            for seats in even_swaps(self.ranks()) {
                self.swap_seats(seats);
            }
        }
    }

    /// Those who choose their sides get the bots that their host asked for.
    pub(super) fn bot_skills(&self, usual: Skill) -> [Skill; SEATS] {
        if self.room_state.evens_sides() {
            even_skills(self.ranks(), usual)
        } else {
            [usual; SEATS]
        }
    }

    /// Nobody can kick the owner, who in a player's own room is its host.
    pub(super) fn receive_kick(&mut self, from: Seat, key: Option<Fingerprint>) {
        let target = key.and_then(|key| self.room_state.seat_of(key));
        let target = target.filter(|&seat| seat != from && key != self.owner);
        if self.room_state.seats[from].map(|player| player.key) == self.owner
            && let Some(target) = target
        {
            return self.kick(target, Refusal::KickedByOwner, "was kicked by the owner");
        }
        if let Some(slot) = &mut self.slots[from] {
            let until = self.now + u64::from(KICK_VOTE_TICKS);
            slot.kick_vote = target.and(key).map(|key| (key, until));
        }
        self.is_dirty = true;
        self.count_kick_votes();
    }

    fn count_kick_votes(&mut self) {
        self.update_room_state();
        let is_voted_out = |&seat: &Seat| {
            let [votes, needed] = self.room_state.kick_votes(seat);
            votes >= needed
        };
        if let Some(target) = Seat::ALL.into_iter().find(is_voted_out) {
            self.kick(target, Refusal::KickedByVote, "was kicked by a vote");
        }
    }

    fn kick(&mut self, seat: Seat, refusal: Refusal, why: &str) {
        if self.barred.is_full() {
            self.barred.remove(0);
        }
        let key = self.room_state.seats[seat].map(|player| player.key);
        self.barred.extend(key);
        self.turn_out(seat, refusal, why);
    }

    #[cold]
    #[inline(never)]
    pub(super) fn expire_seats_and_votes(&mut self) {
        for seat in Seat::ALL {
            let Some(slot) = &mut self.slots[seat] else {
                continue;
            };
            let lapsed_vote = slot.kick_vote.take_if(|(_, until)| *until <= self.now);
            self.is_dirty |= lapsed_vote.is_some();
            if matches!(slot.presence, Presence::Away { reserved_until } if reserved_until <= self.now)
            {
                self.free_seat(seat);
            }
        }
        // A vote may have enough since somebody left.
        if self.slots.iter().flatten().any(|it| it.kick_vote.is_some()) {
            self.count_kick_votes();
        }
    }
}
