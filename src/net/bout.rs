//! A match as its host runs it: the wait for all to load, the battle, and the replay of its last sinking.

use std::collections::VecDeque;
use std::rc::Rc;

use super::exact::{Exact, Legacy};
use super::helm::{Helm, Orders};
use super::snapshot::{Act, BEATS_PER_SNAPSHOT, Cue, Numbered, Picture, Snapshot};
use super::{SECOND, team_of};
use crate::chat::Message;
use crate::combat::{Battle, Team};
use crate::contest::{Arena, Contest, SEATS};

/// The start waits this long for a player who is loading.
const WAIT_BEATS: u32 = 20 * SECOND;
/// The deciding blow is watched for this long before the replay.
const AFTERMATH_BEATS: u32 = 5 * SECOND / 2;
/// The replay has this many pictures, of which this many follow the hit. It plays at half speed.
const FILM_PICTURES: usize = 45;
const PICTURES_AFTER_HIT: u8 = 12;
/// A cue stays in the pictures for this long.
const CUE_TICKS: u8 = 3 * BEATS_PER_SNAPSHOT as u8;
/// More than the fiercest fight has at once.
const USUAL_CUES: usize = 64;

/// The last few seconds, and the last sinking, with nothing hidden.
struct Film {
    recent: VecDeque<Picture>,
    /// A sinking that is still being filmed, and the pictures to go.
    rolling: Option<(Act, u8)>,
    last: Option<Act>,
    kept: Vec<Picture>,
}

impl Film {
    fn new() -> Self {
        Self {
            recent: VecDeque::with_capacity(FILM_PICTURES),
            rolling: None,
            last: None,
            kept: Vec::with_capacity(FILM_PICTURES),
        }
    }

    fn add(&mut self, picture: Picture) {
        if self.recent.len() == FILM_PICTURES {
            self.recent.pop_front();
        }
        self.recent.push_back(picture);
        self.rolling = self.rolling.map(|(act, to_go)| (act, to_go - 1));
        if let Some((act, _)) = self.rolling.take_if(|(_, to_go)| *to_go == 0) {
            self.last = Some(act);
            self.kept.clear();
            self.kept.extend(self.recent.iter().cloned());
        }
    }
}

/// A match.
pub struct Bout {
    pub battle: Battle,
    pub contest: Contest,
    round: u8,
    arena: Rc<Arena>,
    helms: [Helm; SEATS],
    beat: u32,
    has_started: bool,
    /// The beat of the verdict.
    decided_at: Option<u32>,
    cues: Vec<Numbered>,
    next_cue: u8,
    film: Film,
}

impl Bout {
    pub fn new(round: u8, arena: Rc<Arena>, (battle, contest): (Battle, Contest)) -> Self {
        Self {
            battle,
            contest,
            round,
            arena,
            helms: Default::default(),
            beat: 0,
            has_started: false,
            decided_at: None,
            cues: Vec::with_capacity(USUAL_CUES),
            next_cue: 0,
            film: Film::new(),
        }
    }

    /// Goes on from where another host had got to.
    pub fn inherit(&mut self, legacy: &Legacy) {
        legacy.restore(&mut self.battle);
        self.contest.standing = legacy.standing;
        self.has_started = legacy.tick > 0;
    }

    /// All of it, for the heir, when that is due. The verdict comes to it in the roster.
    pub fn legacy(&self) -> Option<Legacy> {
        (self.beat % SECOND == 1 && self.decided_at.is_none())
            .then(|| Legacy::of(self.round, &self.battle, self.contest.standing))
    }

    /// Takes a seat's controls.
    pub fn steer(&mut self, seat: usize, orders: &Orders) {
        if orders.round == self.round {
            self.helms[seat].take(orders, self.beat);
        }
    }

    /// Gives a seat to its bot, until its next player steers.
    pub fn vacate(&mut self, seat: usize) {
        self.helms[seat] = Helm::default();
    }

    /// Lets the bots hear a player.
    pub fn hear(&mut self, seat: usize, message: &Message) {
        self.contest
            .hear(&self.battle, &self.arena.place, seat, message);
    }

    /// Plays a beat, with players in these seats. Returns what a bot says in it, and its seat.
    pub fn step(&mut self, mut players: impl Iterator<Item = usize>) -> Option<(usize, Message)> {
        let controls = self.helms.each_mut().map(|helm| helm.controls(self.beat));
        self.beat += 1;
        self.has_started |= self.beat > WAIT_BEATS || players.all(|seat| controls[seat].is_some());
        if !self.has_started || self.replayed_beats().is_some() {
            return None;
        }
        let Arena { place, chart } = &*self.arena;
        let said = self.contest.step(&mut self.battle, controls, place, chart);
        if self.contest.standing.verdict.is_some() {
            self.decided_at.get_or_insert(self.beat);
        }
        self.cues.retain_mut(|(_, age, _)| {
            *age += 1;
            *age < CUE_TICKS
        });
        for cue in self.battle.happenings.iter().copied().filter_map(Cue::of) {
            self.cues.push((self.next_cue, 0, cue));
            self.next_cue = self.next_cue.wrapping_add(1);
            if let Cue::Sunk(seat, by, _) = cue {
                self.film.rolling = Some((Act::Replay(seat, by), PICTURES_AFTER_HIT));
            }
        }
        if self.beat.is_multiple_of(BEATS_PER_SNAPSHOT) {
            self.film.add(self.picture(None));
        }
        said
    }

    /// How long the replay has run.
    fn replayed_beats(&self) -> Option<u32> {
        (self.beat - self.decided_at?).checked_sub(AFTERMATH_BEATS)
    }

    /// The replay's picture for this beat. Each lasts two snapshots.
    fn replay(&self) -> Option<(Act, &Picture)> {
        let index = self.replayed_beats()? / (2 * BEATS_PER_SNAPSHOT);
        Some((self.film.last?, self.film.kept.get(index as usize)?))
    }

    /// Whether there is no more to show.
    pub fn is_over(&self) -> bool {
        self.replayed_beats().is_some() && self.replay().is_none()
    }

    fn picture(&self, team: Option<Team>) -> Picture {
        Picture::of(&self.battle, self.contest.standing, &self.cues, team)
    }

    /// Hands each of these seats its snapshot, on the beats that have one. Pairs of seats take turns,
    /// so that no frame of a hosting player's has them all.
    pub fn show(&self, seats: impl Iterator<Item = usize>, mut send: impl FnMut(usize, Snapshot)) {
        let replay = self.replay();
        let beats = BEATS_PER_SNAPSHOT * if replay.is_some() { 2 } else { 1 };
        let is_due = |seat: &usize| (self.beat + *seat as u32 / 2 + 1).is_multiple_of(beats);
        let mut pictures = [None, None];
        for seat in seats.filter(is_due) {
            let (act, own, picture) = match replay {
                Some((act, picture)) => {
                    let standing = self.contest.standing;
                    (
                        act,
                        None,
                        Picture {
                            standing,
                            ..picture.clone()
                        },
                    )
                }
                None => {
                    let team = team_of(seat);
                    let picture =
                        pictures[team as usize].get_or_insert_with(|| self.picture(Some(team)));
                    let is_locked_on = self.battle.lookout(seat).is_being_locked();
                    let own = (Exact::of(&self.battle.subs[seat]), is_locked_on);
                    let act = if self.has_started {
                        Act::Live
                    } else {
                        Act::Waiting
                    };
                    (act, Some(own), picture.clone())
                }
            };
            let (round, beat, echo) = (self.round, self.beat, self.helms[seat].echo);
            let mut snapshot = Snapshot {
                round,
                beat,
                act,
                echo,
                own,
                picture,
            };
            snapshot.trim();
            send(seat, snapshot);
        }
    }
}
