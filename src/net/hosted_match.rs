//! A match as its host runs it: the wait for all to load, the battle, and the kill cam of its last
//! sinking.

use std::sync::Arc;

use super::SECOND;
use super::input::{InputBuffer, InputPacket};
use super::kill_cam::KillCamBuffer;
use super::migration::MigrationState;
use super::snapshot::{
    EventId, FullBoatState, MatchPhase, NetEvent, NumberedEvent, Snapshot, TICKS_PER_SNAPSHOT,
    WorldSnapshot,
};
use crate::chat::ChatMessage;
use crate::sim::combat::{Battle, Team};
use crate::sim::match_rules::{Arena, MatchState, Round, SEATS, Seat};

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
    round: Round,
    arena: Arc<Arena>,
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
}

impl HostedMatch {
    pub fn new(
        round: Round,
        arena: Arc<Arena>,
        (battle, match_state): (Battle, MatchState),
    ) -> Self {
        Self {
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

    /// The whole match for the backup host, once a second. The verdict reaches it in the
    /// [`RoomState`](super::RoomState) instead.
    pub fn migration_state(&self) -> Option<MigrationState> {
        (self.host_tick % SECOND == 1 && self.decided_at.is_none())
            .then(|| MigrationState::of(self.round, &self.battle, &self.match_state))
    }

    pub fn receive_input(&mut self, seat: Seat, packet: &InputPacket) {
        if packet.round == self.round {
            self.inputs[seat].receive(packet, self.host_tick);
        }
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

    /// Runs a host tick. `players` are the seats that people hold. Returns any chat that a bot
    /// sends, with its seat.
    pub fn step(&mut self, mut players: impl Iterator<Item = Seat>) -> Option<(Seat, ChatMessage)> {
        let controls = self
            .inputs
            .each_mut()
            .map(|input| input.controls(self.host_tick));
        self.host_tick += 1;
        self.has_started |= self.host_tick > self.max_loading_ticks()
            || players.all(|seat| controls[seat].is_some());
        if !self.has_started || self.kill_cam_ticks().is_some() {
            return None;
        }
        for (input, sub) in self.inputs.iter_mut().zip(&self.battle.subs) {
            input.idle_ticks += u32::from(sub.is_afloat());
        }
        let Arena { world, nav_grid } = &*self.arena;
        let bot_message = self
            .match_state
            .step(&mut self.battle, controls, world, nav_grid);
        if self.match_state.scoreboard.verdict.is_some() {
            self.decided_at.get_or_insert(self.host_tick);
        }
        self.events.retain_mut(|event| {
            event.age_ticks += 1;
            event.age_ticks < EVENT_REPEAT_TICKS
        });
        for event in self.battle.events.iter().copied().filter_map(NetEvent::of) {
            self.events.push(NumberedEvent {
                id: self.next_event_id,
                age_ticks: 0,
                event,
            });
            self.next_event_id = self.next_event_id.next();
            if let NetEvent::Sunk(seat, by, _) = event {
                self.kill_cam.record(seat, by);
            }
        }
        // In the tick of the first pair of seats, where a hosting player has one snapshot fewer to encrypt.
        if (self.host_tick + 1).is_multiple_of(TICKS_PER_SNAPSHOT) {
            self.kill_cam.add(self.world_snapshot(None));
        }
        bot_message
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

    fn world_snapshot(&self, team: Option<Team>) -> WorldSnapshot {
        WorldSnapshot::of(
            &self.battle,
            self.match_state.scoreboard,
            &self.events,
            team,
        )
    }

    /// Sends each of `seats` its snapshot, when that is due. Pairs of seats are staggered, so that
    /// a hosting player never builds them all in one frame.
    pub fn send_snapshots(
        &self,
        seats: impl Iterator<Item = Seat>,
        mut send: impl FnMut(Seat, Snapshot),
    ) {
        let frame = self.kill_cam_frame();
        let interval = TICKS_PER_SNAPSHOT * if frame.is_some() { 2 } else { 1 };
        let is_due =
            |seat: &Seat| (self.host_tick + seat.index() as u32 / 2 + 1).is_multiple_of(interval);
        let mut worlds = [None, None];
        for seat in seats.filter(is_due) {
            let (phase, own, world) = match frame {
                Some((phase, world)) => {
                    let scoreboard = self.match_state.scoreboard;
                    (
                        phase,
                        None,
                        WorldSnapshot {
                            scoreboard,
                            ..world.clone()
                        },
                    )
                }
                None => {
                    let team = seat.team();
                    let world = worlds[team as usize]
                        .get_or_insert_with(|| self.world_snapshot(Some(team)));
                    let is_locked_on = self.battle.perception(seat.sub()).is_being_locked();
                    let own = (
                        FullBoatState::of(&self.battle.subs[seat.sub()]),
                        is_locked_on,
                    );
                    let phase = if self.has_started {
                        MatchPhase::Live
                    } else {
                        MatchPhase::Waiting
                    };
                    (phase, Some(own), world.clone())
                }
            };
            let mut snapshot = Snapshot {
                round: self.round,
                host_tick: self.host_tick,
                phase,
                echo: self.inputs[seat].echo,
                own,
                is_idle: self.inputs[seat].is_idle(),
                world,
            };
            snapshot.trim();
            send(seat, snapshot);
        }
    }
}
