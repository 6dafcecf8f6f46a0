//! A match as its host runs it: the wait for all to load, the battle, and the kill cam of its last
//! sinking.

use std::sync::Arc;

use super::SECOND;
use super::input::{InputBuffer, InputPacket};
use super::kill_cam::KillCamBuffer;
use super::migration::MigrationState;
use super::snapshot::{
    EncodedSnapshots, EventId, FullBoatState, MatchPhase, NetEvent, NumberedEvent, Packed,
    RoughDirection, Snapshot, TICKS_PER_SNAPSHOT, WorldSnapshot,
};
use crate::chat::ChatMessage;
use crate::sim::combat::Battle;
use crate::sim::match_rules::{Arena, MatchState, Round, SEATS, Seat};
use crate::sim::sea::Controls;

/// The start waits this long for a player who is loading.
const MAX_LOADING_TICKS: u32 = 20 * SECOND;
/// It waits longer on a custom map, for a download at under half the bulk channel's best speed.
const DOWNLOAD_BYTES_PER_S: u32 = 3000;
/// The battle goes on for this long after its verdict, before the kill cam.
const AFTERMATH_TICKS: u32 = 5 * SECOND / 2;
/// An event is repeated in the snapshots for this long, in case some are lost.
const EVENT_REPEAT_TICKS: u8 = 3 * TICKS_PER_SNAPSHOT as u8;
/// More events than the fiercest fight has at once.
const EVENT_CAPACITY: usize = 64;

/// The authoritative state of a match.
pub struct HostedMatch {
    pub battle: Battle,
    pub match_state: MatchState,
    pub round: Round,
    pub(super) arena: Arc<Arena>,
    /// The encoded bundle of a custom map.
    pub map_bundle: Option<Arc<[u8]>>,
    inputs: [InputBuffer; SEATS],
    host_tick: u32,
    has_started: bool,
    /// The host tick at which the verdict came.
    decided_at: Option<u32>,
    events: Vec<NumberedEvent>,
    next_event_id: EventId,
    kill_cam: KillCamBuffer,
    /// What this tick's snapshots show, unless it is stale.
    world: WorldSnapshot,
    is_world_stale: bool,
}

impl HostedMatch {
    pub fn new(
        round: Round,
        arena: Arc<Arena>,
        (battle, match_state): (Battle, MatchState),
    ) -> Self {
        Self {
            world: WorldSnapshot::of(&battle, match_state.scoreboard, &[], None),
            is_world_stale: true,
            battle,
            match_state,
            round,
            arena,
            map_bundle: None,
            inputs: Default::default(),
            host_tick: 0,
            has_started: false,
            decided_at: None,
            events: Vec::with_capacity(EVENT_CAPACITY),
            next_event_id: EventId::default(),
            kill_cam: KillCamBuffer::new(),
        }
    }

    /// Continues from the state that the previous host had reached.
    pub fn restore(&mut self, migration: &MigrationState) {
        migration.restore(&mut self.battle, &mut self.match_state);
        self.has_started = migration.tick > 0;
    }

    /// Whether the whole match is saved for the backup host in this tick, as it is once a second. Its
    /// snapshot is due in the next tick and takes that along, so that two frames share the work. The
    /// verdict reaches it in the [`RoomState`](super::RoomState) instead.
    pub fn is_migration_due(&self, backup_host: Seat) -> bool {
        (1..=TICKS_PER_SNAPSHOT).contains(&(self.host_tick % SECOND))
            && self.decided_at.is_none()
            && seats_in_turn(self.host_tick + 1, TICKS_PER_SNAPSHOT).contains(&backup_host)
    }

    pub fn migration_state(&self) -> MigrationState {
        MigrationState::of(self.round, &self.battle, &self.match_state)
    }

    pub fn receive_input(&mut self, seat: Seat, packet: &InputPacket) {
        if packet.round == self.round {
            self.inputs[seat].receive(packet, self.host_tick);
        }
    }

    /// Takes the hosting player's controls, for the next tick.
    pub fn steer(&mut self, seat: Seat, controls: Controls) {
        self.receive_input(
            seat,
            &InputPacket::for_tick(self.round, self.host_tick, controls),
        );
    }

    /// Gives a seat to its bot, until a player's input arrives for it.
    pub fn vacate(&mut self, seat: Seat) {
        self.inputs[seat] = InputBuffer::default();
    }

    /// Passes a player's chat to the bots.
    pub fn receive_chat(&mut self, seat: Seat, message: &ChatMessage) {
        self.inputs[seat].idle_ticks = 0;
        self.match_state
            .receive_chat(&self.battle, &self.arena.world, seat, message);
    }

    /// Runs a host tick. `is_player` says whether a person holds a seat. Returns any chat that a bot
    /// sends, with its seat.
    pub fn step(&mut self, is_player: &dyn Fn(Seat) -> bool) -> Option<(Seat, ChatMessage)> {
        let mut controls = [None; SEATS];
        for id in self.battle.subs.ids() {
            controls[Seat::of(id)] = self.inputs[Seat::of(id)].controls(self.host_tick);
        }
        self.host_tick += 1;
        self.is_world_stale = true;
        self.has_started = self.has_started || self.can_start(&controls, is_player);
        if !self.has_started || self.kill_cam_ticks().is_some() {
            return None;
        }
        for (id, sub) in self.battle.subs.with_ids() {
            self.inputs[Seat::of(id)].idle_ticks += u32::from(sub.is_afloat());
        }
        let Arena { world, nav_grid } = &*self.arena;
        let bot_message = self
            .match_state
            .step(&mut self.battle, controls, world, nav_grid);
        let scoreboard = self.match_state.scoreboard;
        if scoreboard.verdict.is_some() {
            self.decided_at.get_or_insert(self.host_tick);
        }
        self.age_events();
        if !self.battle.events.is_empty() {
            self.number_events();
        }
        // In the tick of the first pair of seats, where a hosting player has one snapshot fewer to encrypt.
        if (self.host_tick + 1).is_multiple_of(TICKS_PER_SNAPSHOT) {
            (self.kill_cam.add(&self.world)).capture(&self.battle, scoreboard, &self.events, None);
        }
        bot_message
    }

    #[cold]
    fn can_start(
        &self,
        controls: &[Option<Controls>; SEATS],
        is_player: &dyn Fn(Seat) -> bool,
    ) -> bool {
        let has_loaded = |seat: Seat| controls[seat].is_some() || !is_player(seat);
        self.host_tick > self.max_loading_ticks() || Seat::ALL.into_iter().all(has_loaded)
    }

    fn age_events(&mut self) {
        self.events.retain_mut(|event| {
            event.age_ticks += 1;
            event.age_ticks < EVENT_REPEAT_TICKS
        });
    }

    #[inline(never)]
    fn number_events(&mut self) {
        for event in self.battle.events.iter().copied().filter_map(NetEvent::of) {
            self.events.push(NumberedEvent {
                id: self.next_event_id,
                age_ticks: 0,
                event,
            });
            self.next_event_id = self.next_event_id.next();
            if let NetEvent::Sunk(seat, by, ..) = event {
                self.kill_cam.record(seat, by);
            }
        }
    }

    fn max_loading_ticks(&self) -> u32 {
        let bytes = self.map_bundle.as_ref().map_or(0, |it| it.len() as u32);
        MAX_LOADING_TICKS + bytes * SECOND / DOWNLOAD_BYTES_PER_S
    }

    /// How long the kill cam has run, once it has started.
    fn kill_cam_ticks(&self) -> Option<u32> {
        (self.host_tick - self.decided_at?).checked_sub(AFTERMATH_TICKS)
    }

    /// The kill cam's frame for this host tick. Each lasts for two snapshots.
    fn kill_cam_frame(&self) -> Option<(MatchPhase, &WorldSnapshot)> {
        let index = self.kill_cam_ticks()? / (2 * TICKS_PER_SNAPSHOT);
        self.kill_cam.frame(index as usize)
    }

    /// Whether the verdict and its aftermath have been played.
    pub fn has_battle_ended(&self) -> bool {
        self.kill_cam_ticks().is_some()
    }

    /// Whether a bot steers for a seat's player, who has left the controls alone.
    pub fn is_helm_idle(&self, seat: Seat) -> bool {
        self.inputs[seat].is_idle()
    }

    /// Whether the kill cam has ended.
    pub fn is_over(&self) -> bool {
        self.kill_cam_ticks().is_some() && self.kill_cam_frame().is_none()
    }

    /// The team-mates whose snapshots are due in this tick. They take turns, so that a hosting player
    /// never encrypts more than two in a frame.
    #[inline(never)]
    pub fn seats_due(&self) -> &'static [Seat] {
        match self.kill_cam_frame() {
            Some(_) => seats_in_turn(self.host_tick, 2 * TICKS_PER_SNAPSHOT),
            None => seats_in_turn(self.host_tick, TICKS_PER_SNAPSHOT),
        }
    }

    /// What [`Self::seats_due`] are shown. It is worked out once in a tick, if anybody asks.
    pub fn world(&mut self) -> &WorldSnapshot {
        if std::mem::take(&mut self.is_world_stale) {
            self.capture_world();
        }
        &self.world
    }

    #[inline(never)]
    fn capture_world(&mut self) {
        let scoreboard = self.match_state.scoreboard;
        match (self.kill_cam_frame(), self.seats_due().first()) {
            (Some((_, frame)), _) => {
                self.world = WorldSnapshot {
                    scoreboard,
                    ..frame.clone()
                }
            }
            (None, seat) => {
                let team = Some(
                    seat.expect("out of the kill cam, each tick is a turn")
                        .team(),
                );
                (self.world).capture(&self.battle, scoreboard, &self.events, team);
            }
        }
        self.world.trim();
    }

    /// A seat's snapshot, around what is given as its world.
    pub fn snapshot<World>(&self, seat: Seat, world: World) -> Snapshot<World> {
        let phase = match self.kill_cam_frame() {
            Some((phase, _)) => phase,
            None if self.has_started => MatchPhase::Live,
            None => MatchPhase::Waiting,
        };
        let own = || {
            let lock = self.battle.perception(seat.sub()).lock_direction();
            (
                Packed(FullBoatState::of(&self.battle.subs[seat.sub()])),
                lock.map(RoughDirection::of),
            )
        };
        let bearings = (self.battle.perception(seat.sub())).bearings(&self.arena.world);
        let heard = bearings.iter().filter(|_| phase == MatchPhase::Live);
        Snapshot {
            round: self.round,
            host_tick: self.host_tick,
            phase,
            echo: self.inputs[seat].echo,
            own: (!matches!(phase, MatchPhase::KillCam(..))).then(own),
            bearings: heard.map(|bearing| bearing.to_byte()).collect(),
            is_idle: self.inputs[seat].is_idle(),
            world,
        }
    }
}

/// The pair of seats, if any, that has this tick of each `interval`.
#[inline(always)]
fn seats_in_turn(host_tick: u32, interval: u32) -> &'static [Seat] {
    let turn = interval - 1 - host_tick % interval;
    let mut turns = Seat::ALL.as_slice().chunks(EncodedSnapshots::CAPACITY);
    turns.nth(turn as usize).unwrap_or_default()
}
