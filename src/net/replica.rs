//! A guest's copy of a match. Their own boat is predicted; all else is shown a little in the past,
//! between two snapshots.

mod others;

use std::collections::VecDeque;

use super::SECOND;
use super::clock::Delay;
use super::helm::Orders;
use super::lobby::Fixture;
use super::prediction::Prediction;
use super::snapshot::{Act, BEATS_PER_SNAPSHOT, Cue, Snapshot};
use crate::bots::{Bot, Chart, Skill};
use crate::combat::{Battle, Happening, LOCK_TICKS, Lock, Target};
use crate::contest::{SEATS, Standing};
use crate::fleet::Catalogue;
use crate::maths::Limit;
use crate::sea::{Controls, Place};
use others::{FADE_TICKS, NOWHERE};

/// What is shown lags the slowest snapshots by this, so that one can be lost without a hitch.
const BEHIND_BEATS: f32 = 2.0 * BEATS_PER_SNAPSHOT as f32;
const KEPT_SNAPSHOTS: usize = 32;
const KEPT_CUES: usize = 48;
/// The player's own shot is heard at once. The next is not, until the host has had time to tell of it.
const SALVO_TICKS: u32 = SECOND / 2;

/// What turns snapshots into a [`Battle`], in which the player's boat is first and their team blue.
#[derive(Clone, Debug)]
pub struct Replica {
    /// The match.
    pub fixture: Fixture,
    /// The player's seat in the room.
    pub seat: usize,
    /// As it is shown.
    pub standing: Standing,
    /// What is shown.
    pub act: Act,
    /// From then on the battle's clock may run backwards, which no bot expects.
    is_decided: bool,
    prediction: Prediction,
    /// In order of their beats, from the last that has been shown.
    snapshots: VecDeque<Snapshot>,
    /// Whether the newest has yet to be checked against the prediction.
    has_news: bool,
    /// Each with its beat; and the numbers of the latest.
    cues: VecDeque<(u32, Cue)>,
    numbers: VecDeque<u8>,
    /// The player's own count of ticks.
    frame: u32,
    /// From a snapshot's beat to the frame at which it comes.
    lag: Delay,
    shown_beat: f32,
    lost_ticks: [u8; SEATS],
    quiet_until: u32,
}

impl Replica {
    /// A match at its start, for a seat.
    pub fn new(
        fixture: Fixture,
        seat: usize,
        place: &Place,
        catalogue: &Catalogue,
    ) -> (Self, Battle) {
        let (mut battle, contest) = fixture.muster(place, catalogue, Skill::Able, 0);
        battle.mirror(seat);
        for sub in &mut battle.subs[SEATS / 2..] {
            (sub.is_masked, sub.boat.position) = (true, NOWHERE);
        }
        let replica = Self {
            fixture,
            seat,
            standing: contest.standing,
            act: Act::Waiting,
            is_decided: false,
            prediction: Prediction::new(battle.subs[0].boat.clone()),
            snapshots: VecDeque::with_capacity(KEPT_SNAPSHOTS),
            has_news: false,
            cues: VecDeque::with_capacity(KEPT_CUES),
            numbers: VecDeque::with_capacity(KEPT_CUES),
            frame: 0,
            lag: Delay::default(),
            shown_beat: 0.0,
            lost_ticks: [FADE_TICKS; SEATS],
            quiet_until: 0,
        };
        (replica, battle)
    }

    /// Forgets the host's clock, for a new line or a new host.
    pub fn reconnect(&mut self) {
        self.prediction = Prediction::new(self.prediction.boat().unwrap_or_default());
        (self.lag, self.has_news) = Default::default();
        self.snapshots.clear();
        self.cues.clear();
        self.numbers.clear();
    }

    /// Takes a snapshot, in whatever order they come.
    pub fn receive(&mut self, snapshot: Snapshot) {
        let place = self
            .snapshots
            .partition_point(|held| held.beat < snapshot.beat);
        let is_stale = self
            .snapshots
            .get(place)
            .is_some_and(|it| place == 0 || it.beat == snapshot.beat);
        if snapshot.round != self.fixture.round || !snapshot.is_sound() || is_stale {
            return;
        }
        self.lag.read(self.frame as f32 - snapshot.beat as f32);
        self.has_news |= place == self.snapshots.len();
        if place == self.snapshots.len()
            && self
                .snapshots
                .back()
                .is_some_and(|it| it.act != snapshot.act)
        {
            self.numbers.clear();
        }
        let beats_per_tick = if matches!(snapshot.act, Act::Replay(..)) {
            2
        } else {
            1
        };
        for &(number, age_ticks, cue) in &snapshot.picture.cues {
            if !self.numbers.contains(&number) && self.cues.len() < KEPT_CUES {
                self.numbers.truncate(KEPT_CUES - 1);
                self.numbers.push_front(number);
                self.cues.push_back((
                    snapshot
                        .beat
                        .saturating_sub(u32::from(age_ticks) * beats_per_tick),
                    cue,
                ));
            }
        }
        self.snapshots.insert(place, snapshot);
        if self.snapshots.len() == KEPT_SNAPSHOTS {
            self.snapshots.pop_front();
        }
    }

    /// Moves the battle on by a tick, with the player's controls.
    pub fn step(&mut self, controls: Controls, battle: &mut Battle, place: &Place) {
        self.frame += 1;
        battle.happenings.clear();
        self.prediction.correction_m = None;
        let Some(lag) = self.lag.ticks() else { return };
        let due = self.frame as f32 - lag - BEHIND_BEATS;
        self.shown_beat = match due - self.shown_beat {
            late if late.abs() > SECOND as f32 => due,
            late => self.shown_beat + (0.9 + late * 0.1).at_least(0.25),
        };
        while self
            .snapshots
            .get(1)
            .is_some_and(|next| next.beat as f32 <= self.shown_beat)
        {
            self.snapshots.pop_front();
        }
        self.show_others(battle);
        self.show_own(controls, battle, place);
        self.is_decided |= self.standing.verdict.is_some() || self.replayed().is_some();
        let (seat, is_live) = (self.seat, self.act == Act::Live);
        self.cues.retain(|&(beat, cue)| {
            let is_due = beat as f32 <= self.shown_beat;
            match cue.happening(seat) {
                Happening::Launch {
                    by: 0,
                    homing: false,
                    ..
                } if is_live => {}
                happening if is_due => battle.happenings.push(happening),
                _ => {}
            }
            !is_due
        });
    }

    fn show_own(&mut self, controls: Controls, battle: &mut Battle, place: &Place) {
        let shown = battle.subs[0].boat.clone();
        let newest = self.snapshots.back();
        let state = newest.and_then(|newest| newest.own);
        if state.is_none() {
            self.prediction.rest();
        }
        let own = &mut battle.subs[0];
        if let Some((newest, (exact, _))) = newest
            .zip(state)
            .filter(|_| std::mem::take(&mut self.has_news))
        {
            exact.restore(own, battle.tick, self.seat);
            self.prediction.confirm(newest, self.frame, battle, place);
        } else {
            own.reload_ticks = own
                .reload_ticks
                .map(|left| left.saturating_sub((left > 1).into()));
            own.sonar_ticks = own.sonar_ticks.saturating_sub((own.sonar_ticks > 1).into());
            own.lock
                .iter_mut()
                .for_each(|lock| lock.ticks = LOCK_TICKS.min(lock.ticks + 1));
        }
        self.prediction.steer(controls, self.frame, battle, place);
        let (own, predicted) = (&mut battle.subs[0], self.prediction.boat());
        let is_under_way = predicted.is_some();
        own.boat = predicted.unwrap_or(shown);
        if !is_under_way {
            return;
        }
        own.controls = controls;
        own.periscope = controls.periscope.filter(|_| own.can_raise_periscope());
        if controls.fire && own.reload_ticks.contains(&0) && self.frame >= self.quiet_until {
            self.quiet_until = self.frame + SALVO_TICKS;
            let at = own.boat.position + own.boat.forward() * own.stats.length_m * 0.3;
            battle.happenings.push(Happening::Launch {
                by: 0,
                at,
                homing: false,
            });
        }
        // The crew hear a lock but not whose it is, so any enemy may stand for its maker.
        let lock = Lock {
            target: Target::Sub(0),
            ticks: 0,
        };
        battle.subs[SEATS - 1].lock = state
            .is_some_and(|(_, is_locked_on)| is_locked_on)
            .then_some(lock);
    }

    /// What a bot would do in the player's seat.
    pub fn pilot(&self, bot: &mut Bot, battle: &Battle, place: &Place, chart: &Chart) -> Controls {
        if self.is_decided || self.act == Act::Waiting {
            return Controls::default();
        }
        bot.order = self.standing.order(battle.lookout(0));
        bot.think(battle.lookout(0), place, chart)
    }

    /// The controls to send to the host, when that is due.
    pub fn orders(&mut self) -> Option<Orders> {
        self.prediction.orders(self.fixture.round, self.frame)
    }

    /// How far this tick's snapshot moved the player's boat, if one came while it was under way.
    pub fn correction_m(&self) -> Option<f32> {
        self.prediction.correction_m
    }

    /// In a replay, the boat that is sunk and the one that sinks it.
    pub fn replayed(&self) -> Option<(usize, Option<usize>)> {
        match self.act {
            Act::Replay(sunk, by) => {
                Some((sunk.index(self.seat), by.map(|by| by.index(self.seat))))
            }
            _ => None,
        }
    }
}
