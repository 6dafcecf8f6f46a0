//! A battle at one tick, with only what one team can detect.

use arrayvec::ArrayVec;
use postcard::experimental::serialized_size;
use serde::{Deserialize, Serialize};

use super::devices::{NetDecoy, NetMine};
use super::entities::{NetBoat, NetPrize, NetTorpedo};
use super::event::NumberedEvent;
use super::packed::Packed;
use super::quantize::QuantizedPos;
use super::visibility::Visibility;
use crate::sim::combat::{Battle, Hazards, Team, Torpedo};
use crate::sim::match_rules::{SEATS, Scoreboard, Seat};

/// With the rest of its snapshot, the migration state and the headers, this keeps a client under 8 KB
/// a second.
pub const MAX_WORLD_BYTES: usize = 296;
const MAX_TORPEDOES: usize = 16;
const MAX_MINES: usize = 8;

/// What a team knows of a boat.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum NetSighting {
    /// Only that it is afloat.
    None,
    /// Roughly where it parts the fish.
    Wake(QuantizedPos),
    Seen(Packed<NetBoat>),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct WorldSnapshot {
    pub tick: u32,
    pub scoreboard: Scoreboard,
    pub boats: [NetSighting; SEATS],
    /// Those that the team knows to be decoys.
    pub decoys: ArrayVec<Packed<NetDecoy>, SEATS>,
    /// In each of these two, those that matter most to the team come first.
    pub mines: ArrayVec<Packed<NetMine>, MAX_MINES>,
    pub torpedoes: ArrayVec<Packed<NetTorpedo>, MAX_TORPEDOES>,
    /// Each event is in three snapshots running, so that a lost snapshot loses no blast.
    pub events: ArrayVec<NumberedEvent, 12>,
    /// A bit for each crate that is present.
    pub crates: u32,
    pub prize: Option<NetPrize>,
}

impl WorldSnapshot {
    /// What `team` can detect, or with `None`, everything.
    pub fn of(
        battle: &Battle,
        scoreboard: Scoreboard,
        events: &[NumberedEvent],
        team: Option<Team>,
    ) -> Self {
        let mut world = Self {
            tick: 0,
            scoreboard,
            boats: [NetSighting::None; SEATS],
            decoys: ArrayVec::new(),
            mines: ArrayVec::new(),
            torpedoes: ArrayVec::new(),
            events: ArrayVec::new(),
            crates: 0,
            prize: None,
        };
        world.capture(battle, scoreboard, events, team);
        world
    }

    /// As [`Self::of`], in place, since moving one costs a console forty cache misses.
    #[inline(never)]
    pub fn capture(
        &mut self,
        battle: &Battle,
        scoreboard: Scoreboard,
        events: &[NumberedEvent],
        team: Option<Team>,
    ) {
        let Battle {
            tick,
            subs,
            torpedoes,
            prize,
            // `Visibility` reads it.
            detection: _,
            hazards:
                Hazards {
                    crates,
                    laid,
                    // A match has none.
                    mines: _,
                    charges: _,
                },
            // A match has none.
            ships: _,
            // Fixed by the map.
            homes: _,
            // The caller collects these over several ticks.
            events: _,
        } = battle;
        let visibility = Visibility::new(battle, team);
        self.tick = *tick;
        self.scoreboard = scoreboard;
        self.decoys.clear();
        for (id, sub) in subs.with_ids() {
            let seat = Seat::of(id);
            self.boats[seat] = visibility.sighting(id, sub);
            if let Some(decoy) = sub.decoy.as_ref().filter(|_| visibility.is_friend(seat)) {
                self.decoys.push(Packed(NetDecoy::of(seat, decoy)));
            }
        }
        self.mines.clear();
        if !laid.is_empty() {
            self.add_mines(battle, &visibility);
        }
        self.torpedoes.clear();
        if !torpedoes.is_empty() {
            self.add_torpedoes(torpedoes, &visibility);
        }
        self.events.clear();
        for &numbered in events {
            if !self.events.is_full() && visibility.notices(numbered.event, subs) {
                self.events.push(numbered);
            }
        }
        self.crates =
            (crates.iter().rev()).fold(0, |bits, it| bits << 1 | u32::from(it.respawn_ticks == 0));
        self.prize = prize.map(NetPrize::of);
    }

    #[inline(never)]
    fn add_torpedoes(&mut self, torpedoes: &[Torpedo], visibility: &Visibility) {
        let mut first = ArrayVec::<_, MAX_TORPEDOES>::new();
        for torpedo in torpedoes {
            if let Some(rank) = visibility.torpedo_rank(torpedo) {
                insert_by_rank(&mut first, rank, torpedo);
            }
        }
        for &(_, torpedo) in &first {
            self.torpedoes.push(Packed(NetTorpedo::of(torpedo)));
        }
    }

    #[inline(never)]
    fn add_mines(&mut self, battle: &Battle, visibility: &Visibility) {
        let mut first = ArrayVec::<_, MAX_MINES>::new();
        for mine in battle.hazards.laid.iter() {
            if let Some(rank) = visibility.mine_rank(mine, &battle.subs) {
                insert_by_rank(&mut first, rank, mine);
            }
        }
        for &(_, mine) in &first {
            self.mines.push(Packed(NetMine::of(mine)));
        }
    }

    /// Drops the last torpedoes and mines and the oldest events, from whichever list is longest, until
    /// it fits [`MAX_WORLD_BYTES`].
    #[inline(never)]
    pub fn trim(&mut self) {
        let mut bytes = serialized_size(self).unwrap_or(0);
        // A list's length takes one byte however short it gets, so only the item's bytes are saved.
        while bytes > MAX_WORLD_BYTES {
            let saved = if self.mines.len() > self.torpedoes.len().max(self.events.len()) {
                self.mines.pop().map(|it| serialized_size(&it))
            } else if self.torpedoes.len() > self.events.len() {
                self.torpedoes.pop().map(|it| serialized_size(&it))
            } else if !self.events.is_empty() {
                self.events.pop_at(0).map(|it| serialized_size(&it))
            } else {
                // Only a kill cam has the decoys of both teams, and so more than there is room for.
                self.decoys.pop().map(|it| serialized_size(&it))
            };
            let Some(Ok(saved)) = saved else { break };
            bytes -= saved;
        }
    }
}

/// A step of an insertion sort, in a list that drops its last item when it is full.
fn insert_by_rank<T, const MAX: usize>(list: &mut ArrayVec<(f32, T), MAX>, rank: f32, item: T) {
    let index = list.iter().take_while(|(other, _)| *other <= rank).count();
    if index < MAX {
        list.truncate(MAX - 1);
        list.insert(index, (rank, item));
    }
}
