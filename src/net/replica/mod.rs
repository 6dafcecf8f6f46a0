//! A client's copy of a match. The player's boat is predicted. Everything else is shown a little in
//! the past, interpolated between two snapshots. The hosting player's boat needs no prediction, and is
//! shown where the match has it.

mod interpolation;

use std::collections::VecDeque;

use glam::Vec3;

use super::clock::DelayEstimator;
use super::hosted_match::HostedMatch;
use super::prediction::Prediction;
use super::snapshot::{EventId, MatchPhase, NetEvent, NumberedEvent, Snapshot, TICKS_PER_SNAPSHOT};
use super::{NetSession, SECOND};
use crate::base::maths::FastMinMax;
use crate::sim::combat::{
    AbilityRefusal, Battle, BattleEvent, HomingLock, LOCK_TICKS, PLAYER, SubId, Target, Team,
};
use crate::sim::match_rules::{MatchSetup, SEATS, Scoreboard, Seat};
use crate::sim::mission::OnlineStatus;
use crate::sim::sea::{Boat, Controls, World};
use interpolation::{FADE_TICKS, HIDDEN_POSITION};

/// The view lags the slowest snapshots by this, so that one can be lost without a hitch.
const INTERPOLATION_DELAY_TICKS: f32 = 2.0 * TICKS_PER_SNAPSHOT as f32;
const MAX_SNAPSHOTS: usize = 32;
const MAX_EVENTS: usize = 48;
/// The player's own launch or ability is predicted, so that it is heard at once. The next is not
/// predicted until the host has had time to report the wait.
const PREDICTED_GAP_TICKS: u32 = SECOND / 2;

/// Turns snapshots into a [`Battle`] in which the player's boat is first and their team is blue.
#[derive(Clone, Debug)]
pub struct Replica {
    pub setup: MatchSetup,
    /// The player's seat in the room.
    pub seat: Seat,
    /// The score at the moment shown, from the player's side.
    pub scoreboard: Scoreboard,
    pub phase: MatchPhase,
    /// Stays set through the kill cam, whatever its snapshots say.
    is_decided: bool,
    prediction: Prediction,
    /// In order of host tick, starting with the last that has been shown.
    snapshots: VecDeque<Snapshot>,
    /// Whether the newest snapshot has yet to be checked against the prediction.
    needs_reconcile: bool,
    /// The events still to show, each with its host tick, and the ids of the latest, for dropping
    /// repeats.
    events: VecDeque<(u32, NetEvent)>,
    seen_event_ids: VecDeque<EventId>,
    /// The client's own tick count.
    frame: u32,
    /// The offset from a snapshot's host tick to the frame at which it arrives.
    lag: DelayEstimator,
    shown_host_tick: f32,
    lost_ticks: [u8; SEATS],
    next_launch_frame: u32,
    next_ability_frame: u32,
}

impl Replica {
    /// Takes over a battle from [`MatchSetup::spawn_seen_from`], and hides its enemies.
    pub fn new(setup: MatchSetup, seat: Seat, battle: &mut Battle) -> Self {
        for sub in battle.subs.iter_mut().filter(|sub| sub.team == Team::Red) {
            sub.is_masked = true;
            sub.boat.position = HIDDEN_POSITION;
        }
        Self {
            setup,
            seat,
            scoreboard: Scoreboard::new(setup.mode),
            phase: MatchPhase::Waiting,
            is_decided: false,
            prediction: Prediction::new(battle.subs[PLAYER].boat.clone()),
            snapshots: VecDeque::with_capacity(MAX_SNAPSHOTS),
            needs_reconcile: false,
            events: VecDeque::with_capacity(MAX_EVENTS),
            seen_event_ids: VecDeque::with_capacity(MAX_EVENTS),
            frame: 0,
            lag: DelayEstimator::default(),
            shown_host_tick: 0.0,
            lost_ticks: [FADE_TICKS; SEATS],
            next_launch_frame: 0,
            next_ability_frame: 0,
        }
    }

    /// Forgets the host's clock, after a new connection or a new host.
    pub fn reconnect(&mut self) {
        self.prediction = Prediction::new(self.prediction.boat().unwrap_or_default());
        self.lag = DelayEstimator::default();
        self.needs_reconcile = false;
        self.snapshots.clear();
        self.events.clear();
        self.seen_event_ids.clear();
    }

    /// Stores a snapshot. They may come in any order.
    pub fn receive(&mut self, snapshot: Snapshot) {
        let index = self
            .snapshots
            .partition_point(|held| held.host_tick < snapshot.host_tick);
        let is_stale = self
            .snapshots
            .get(index)
            .is_some_and(|it| index == 0 || it.host_tick == snapshot.host_tick);
        if snapshot.round != self.setup.round || !snapshot.is_valid() || is_stale {
            return;
        }
        self.lag
            .add_sample(self.frame as f32 - snapshot.host_tick as f32);
        self.needs_reconcile |= index == self.snapshots.len();
        if index == self.snapshots.len()
            && self
                .snapshots
                .back()
                .is_some_and(|it| it.phase != snapshot.phase)
        {
            self.seen_event_ids.clear();
        }
        let slowdown = if matches!(snapshot.phase, MatchPhase::KillCam(..)) {
            2
        } else {
            1
        };
        for &NumberedEvent {
            id,
            age_ticks,
            event,
        } in &snapshot.world.events
        {
            if !self.seen_event_ids.contains(&id) && self.events.len() < MAX_EVENTS {
                self.seen_event_ids.truncate(MAX_EVENTS - 1);
                self.seen_event_ids.push_front(id);
                self.events.push_back((
                    snapshot
                        .host_tick
                        .saturating_sub(u32::from(age_ticks) * slowdown),
                    event,
                ));
            }
        }
        self.snapshots.insert(index, snapshot);
        if self.snapshots.len() == MAX_SNAPSHOTS {
            self.snapshots.pop_front();
        }
    }

    /// Advances the battle by a tick, and passes the player's controls on to the host.
    #[inline(never)]
    pub fn tick(
        &mut self,
        controls: Controls,
        session: &mut NetSession,
        battle: &mut Battle,
        world: &World,
    ) {
        let hosted_boat = session.hosted_match(self.setup.round).map(|hosted_match| {
            hosted_match.steer(self.seat, controls);
            if hosted_match.seats_due().contains(&self.seat) {
                self.take_snapshot(hosted_match);
            }
            &hosted_match.battle.subs[self.seat.sub()].boat
        });
        self.step(controls, hosted_boat, battle, world);
        if hosted_boat.is_none() {
            self.send_input(session);
        }
    }

    /// The hosting player sees no more of the others than a guest would, and no sooner.
    #[inline(never)]
    fn take_snapshot(&mut self, hosted_match: &mut HostedMatch) {
        let world = hosted_match.world().clone();
        self.receive(hosted_match.snapshot(self.seat, world));
    }

    #[inline(never)]
    fn send_input(&mut self, session: &mut NetSession) {
        if let Some(packet) = self.prediction.input_packet(self.setup.round, self.frame) {
            session.send_input(packet);
        }
    }

    fn step(
        &mut self,
        controls: Controls,
        hosted_boat: Option<&Boat>,
        battle: &mut Battle,
        world: &World,
    ) {
        self.frame += 1;
        battle.events.clear();
        self.prediction.correction_m = None;
        let Some(lag) = self.lag.ticks() else { return };
        let due = self.frame as f32 - lag - INTERPOLATION_DELAY_TICKS;
        self.shown_host_tick = match due - self.shown_host_tick {
            late if late.abs() > SECOND as f32 => due,
            late => self.shown_host_tick + (0.9 + late * 0.1).at_least(0.25),
        };
        while self
            .snapshots
            .get(1)
            .is_some_and(|next| next.host_tick as f32 <= self.shown_host_tick)
        {
            self.snapshots.pop_front();
        }
        self.interpolate(battle, world);
        self.update_own_boat(controls, hosted_boat, battle, world);
        self.is_decided |= self.scoreboard.verdict.is_some() || self.kill_cam().is_some();
        if !self.events.is_empty() {
            self.show_due_events(battle);
        }
    }

    #[inline(never)]
    fn show_due_events(&mut self, battle: &mut Battle) {
        let seat = self.seat;
        let is_live = self.phase == MatchPhase::Live;
        self.events.retain(|&(host_tick, event)| {
            let is_due = host_tick as f32 <= self.shown_host_tick;
            let is_predicted =
                is_live && matches!(event, NetEvent::Launch(by, _, false) | NetEvent::Ability(by, _) if by == seat);
            if is_due && !is_predicted {
                battle.events.push(event.to_battle_event(seat));
            }
            !is_due
        });
    }

    fn update_own_boat(
        &mut self,
        controls: Controls,
        hosted_boat: Option<&Boat>,
        battle: &mut Battle,
        world: &World,
    ) {
        let shown = battle.subs[PLAYER].boat.clone();
        let newest = self.snapshots.back();
        let state = newest.and_then(|newest| newest.own.as_ref());
        if state.is_none() {
            self.prediction.stop();
        }
        let own = &mut battle.subs[PLAYER];
        if let Some((newest, (full_state, _))) = newest
            .zip(state)
            .filter(|_| std::mem::take(&mut self.needs_reconcile))
        {
            full_state.restore(own, battle.tick, self.seat);
            if hosted_boat.is_none() {
                self.prediction.reconcile(newest, self.frame, battle, world);
            }
        } else {
            own.reload_ticks = own
                .reload_ticks
                .map(|left| left.saturating_sub((left > 1).into()));
            own.sonar_ticks = own.sonar_ticks.saturating_sub((own.sonar_ticks > 1).into());
            own.lock
                .iter_mut()
                .for_each(|lock| lock.ticks = LOCK_TICKS.min(lock.ticks + 1));
        }
        let starts_ability = controls.ability
            && self.frame >= self.next_ability_frame
            && AbilityRefusal::of(&battle.subs[PLAYER], battle.is_tug(PLAYER)).is_none();
        let predicted = match hosted_boat {
            Some(boat) => newest
                .filter(|it| it.is_steered() && battle.subs[PLAYER].is_afloat())
                .map(|_| boat.clone()),
            None => {
                self.prediction.advance(controls, self.frame, battle, world);
                self.prediction.boat()
            }
        };
        let own = &mut battle.subs[PLAYER];
        let is_under_way = predicted.is_some();
        own.boat = predicted.unwrap_or(shown);
        if !is_under_way {
            return;
        }
        own.controls = controls;
        own.periscope = controls.periscope.filter(|_| own.can_raise_periscope());
        if controls.fire && own.reload_ticks.contains(&0) && self.frame >= self.next_launch_frame {
            self.next_launch_frame = self.frame + PREDICTED_GAP_TICKS;
            let at = own.boat.position + own.boat.forward() * own.stats.length_m * 0.3;
            battle.events.push(BattleEvent::Launch {
                by: PLAYER,
                at,
                homing: false,
            });
        }
        if starts_ability {
            self.next_ability_frame = self.frame + PREDICTED_GAP_TICKS;
            let at = own.boat.position;
            battle.events.push(BattleEvent::Ability { by: PLAYER, at });
        }
        // A snapshot says that the player is being locked on to, but not by whom, so any enemy may
        // hold the lock.
        let lock = HomingLock {
            target: Target::Sub(PLAYER),
            ticks: 0,
        };
        battle.subs[SubId(SEATS - 1)].lock = self.lock_direction().map(|_| lock);
    }

    /// The way from which an enemy, found or not, is locking on to the player.
    pub fn lock_direction(&self) -> Option<Vec3> {
        let (_, direction) = self.snapshots.back()?.own.as_ref()?;
        direction.map(|it| it.unit_vector())
    }

    /// What is shown of the match besides its battle.
    pub fn status(&self) -> OnlineStatus {
        OnlineStatus {
            scoreboard: self.scoreboard,
            is_in_play: !self.is_decided && self.phase != MatchPhase::Waiting,
            kill_cam: self.kill_cam(),
        }
    }

    /// Whether a bot steers the player's boat, until they touch a control.
    pub fn is_helm_idle(&self) -> bool {
        self.phase == MatchPhase::Live && self.snapshots.back().is_some_and(|it| it.is_idle)
    }

    /// How far this tick's snapshot moved the predicted boat, if one came. Only rigs read it.
    #[cfg_attr(not(any(test, feature = "bench")), allow(dead_code))]
    pub fn correction_m(&self) -> Option<f32> {
        self.prediction.correction_m
    }

    /// In the kill cam, the boat that is sunk and the one that sinks it.
    pub fn kill_cam(&self) -> Option<(SubId, Option<SubId>)> {
        match self.phase {
            MatchPhase::KillCam(sunk, by) => Some((
                sunk.sub_seen_from(self.seat),
                by.map(|by| by.sub_seen_from(self.seat)),
            )),
            _ => None,
        }
    }
}
