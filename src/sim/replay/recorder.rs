//! Records a match as it is played.
//!
//! The console pays most for code that is not in its cache, so a tick does only one of the jobs,
//! besides its events: a boat on even ticks, and the torpedoes and the rest on odd ones.

use std::sync::Arc;

use arrayvec::ArrayVec;
use bytemuck::Zeroable;

use super::encoder::Encoder;
use super::file::{MAX_CHUNK_BYTES, MAX_CODED_BYTES, MAX_SINKINGS};
use super::records::*;
use super::{Chunk, Ending, Replay, ReplayInfo, Sinking, capture};
use crate::base::maths::TICKS_PER_SECOND;
use crate::chat::PlayerName;
use crate::sim::combat::{AbilityState, Battle, Sub, SubId, Torpedo};
use crate::sim::match_rules::{SEATS, Scoreboard, Seat};
use crate::sim::sea::World;

/// A longer chunk repeats less, and a shorter one reaches a watcher more evenly.
pub const CHUNK_TICKS: u32 = 512;
/// A torpedo gets a new record once it has strayed from the last by this many steps on any axis.
const STRAY_STEPS: u16 = 5;
/// Nobody aims so finely at a mine or a decoy.
const DEVICE_STRAY_STEPS: u16 = 8;
/// A decoy also gets one once it has turned by this many, which is about 3 degrees.
const DECOY_TURN_STEPS: u16 = 16;
/// Over twice what a fierce match takes.
const RESERVED_BYTES_PER_SECOND: usize = 512;
/// Without a reserve, the buffer grows by this much when a chunk might not fit.
const GROWTH_BYTES: usize = 8 << 10;
/// A chunk of this size takes no more events. Only boats that all grind on rock throughout fill one.
const CROWDED_BYTES: usize = MAX_CHUNK_BYTES / 4;

/// Tells a torpedo from the others: the low bits of its launch's tick, its kind, and who fired it.
type TorpedoKey = u16;

/// Makes a [`Replay`]. It only reads the battle.
#[derive(Clone, Debug)]
pub struct Recorder {
    replay: Replay,
    encoder: Encoder,
    /// The player in each seat, or `None` for a bot.
    players: [Option<PlayerName>; SEATS],
    /// A bit for each seat whose captain has to be written, and each whose status an event changed.
    new_captains: u8,
    new_statuses: u8,
    /// The torpedoes that have tracks, in the battle's order, each with its slot. `used_slots` has
    /// a bit for each of those.
    torpedoes: ArrayVec<(TorpedoKey, u8), TORPEDOES>,
    used_slots: u64,
    /// How many of the mines' tracks are in use. Each follows one place in the battle's list.
    mines: usize,
    /// Where the open chunk's bytes begin, if one is open.
    chunk_start: Option<usize>,
    is_recording: bool,
}

impl Recorder {
    pub fn new(info: ReplayInfo, map: Arc<[u8]>) -> Self {
        Self {
            replay: Replay::new(info, map),
            encoder: Encoder::new(),
            players: [None; SEATS],
            new_captains: 0,
            new_statuses: 0,
            torpedoes: ArrayVec::new(),
            used_slots: 0,
            mines: 0,
            chunk_start: None,
            is_recording: true,
        }
    }

    /// Takes the memory for the whole match now, so that no frame allocates. A server does without.
    pub fn reserve(&mut self) {
        let replay = &mut self.replay;
        let seconds = (replay.info.limit_ticks / TICKS_PER_SECOND) as usize;
        let bytes = seconds * RESERVED_BYTES_PER_SECOND + GROWTH_BYTES;
        replay.coded.reserve_exact(bytes.min(MAX_CODED_BYTES));
        let chunks = replay.info.limit_ticks / CHUNK_TICKS + 2;
        replay.chunks.reserve_exact(chunks as usize);
        replay.sinkings.reserve_exact(seconds + SEATS);
    }

    /// Says who sails a boat from now on: a player, or with `None` its bot.
    pub fn set_player(&mut self, seat: Seat, player: Option<PlayerName>) {
        if self.players[seat] != player {
            self.players[seat] = player;
            self.new_captains |= 1 << seat.index();
        }
    }

    /// The chunks that are complete, and after [`Self::finish`] all of it.
    pub fn replay(&self) -> &Replay {
        &self.replay
    }

    /// For a recording that is finished. It gives back the memory that it does not need.
    pub fn into_replay(mut self) -> Replay {
        self.replay.coded.shrink_to_fit();
        self.replay
    }

    /// The first tick that was recorded, once there is one.
    pub fn first_tick(&self) -> Option<u32> {
        let open = self.chunk_start.map(|_| self.encoder.chunk_tick);
        (self.replay.chunks.first().map(|chunk| chunk.ticks.start)).or(open)
    }

    /// Call after every step of the battle.
    pub fn record(&mut self, battle: &Battle, scoreboard: &Scoreboard, world: &World) {
        let tick = battle.tick;
        if self.chunk_start.is_none() && !self.begin_chunk(tick) {
            return;
        }
        self.encoder.tick = tick;
        match body_due(tick, self.replay.info.has_prize) {
            Some(PRIZE) => {
                let pose = capture::prize_pose(battle);
                self.encoder.pose(PRIZE, &pose, &mut self.replay.coded);
            }
            Some(boat) => self.record_boat(battle, boat, world),
            None => {}
        }
        if !battle.events.is_empty() {
            self.record_events(battle);
        }
        if tick % 2 == 1 && !(battle.torpedoes.is_empty() && self.torpedoes.is_empty()) {
            self.record_torpedoes(battle, world);
        }
        if tick % 4 == 1 && self.new_captains != 0 {
            self.record_captain();
        }
        if tick % 4 == 3 && (self.mines > 0 || !battle.hazards.laid.is_empty()) {
            self.record_mines(battle);
        }
        if tick % 8 == 3 {
            let score = capture::score(battle, scoreboard);
            (self.encoder).update(SCORE_TRACK, score.as_slice(), &mut self.replay.coded);
        }
        self.encoder.end_tick(&mut self.replay.coded);
        if tick + 1 - self.encoder.chunk_tick == CHUNK_TICKS {
            self.end_chunk();
        }
    }

    /// Ends the recording with the score as it stands, unless it has been ended.
    pub fn finish(&mut self, scoreboard: &Scoreboard) {
        self.end_chunk();
        self.is_recording = false;
        let ticks = self.replay.ticks();
        self.replay.ending.get_or_insert(Ending {
            first_tick: ticks.start,
            end_tick: ticks.end,
            points: scoreboard.points,
            verdict: capture::verdict(scoreboard) as u8,
        });
    }

    /// Returns false if the recording has ended, or has reached the size that a file may have.
    #[cold]
    fn begin_chunk(&mut self, tick: u32) -> bool {
        let coded = &mut self.replay.coded;
        self.is_recording &= coded.len() + MAX_CHUNK_BYTES <= MAX_CODED_BYTES;
        if self.is_recording {
            if coded.capacity() - coded.len() < GROWTH_BYTES / 2 {
                coded.reserve_exact(GROWTH_BYTES);
            }
            self.chunk_start = Some(coded.len());
            self.encoder.chunk_tick = tick;
            self.new_captains = u8::MAX;
        }
        self.is_recording
    }

    #[cold]
    fn end_chunk(&mut self) {
        if let Some(start) = self.chunk_start.take() {
            self.encoder.end_chunk(&mut self.replay.coded);
            self.replay.chunks.push(Chunk {
                ticks: self.encoder.chunk_tick..self.encoder.tick + 1,
                bytes: start..self.replay.coded.len(),
            });
        }
    }

    /// Records a boat's pose and status, and the status of one other that an event has changed.
    #[inline(never)]
    fn record_boat(&mut self, battle: &Battle, boat: usize, world: &World) {
        let pose = capture::boat_pose(&battle.subs[SubId(boat)]);
        self.encoder.pose(boat, &pose, &mut self.replay.coded);
        self.record_status(battle, boat, world);
        if self.new_statuses != 0 {
            let other = self.new_statuses.trailing_zeros() as usize;
            // A new boat waits for its pose, or it would be afloat where its wreck lies.
            if (self.encoder.last::<Status>(STATUS_TRACKS + other)).sunk_timer == 0 {
                self.record_status(battle, other, world);
            }
            self.new_statuses &= !(1 << other);
        }
    }

    #[inline(never)]
    fn record_status(&mut self, battle: &Battle, boat: usize, world: &World) {
        self.new_statuses &= !(1 << boat);
        let status = capture::status(battle, SubId(boat));
        let track = STATUS_TRACKS + boat;
        (self.encoder).update(track, status.as_slice(), &mut self.replay.coded);
        let sub = &battle.subs[SubId(boat)];
        let was_idle = self.encoder.last::<Clocks>(ABILITY_TRACKS + boat) == Clocks::zeroed();
        if !was_idle || sub.ability != AbilityState::default() {
            self.record_ability(sub, boat, world);
        }
    }

    #[inline(never)]
    fn record_ability(&mut self, sub: &Sub, boat: usize, world: &World) {
        let out = &mut self.replay.coded;
        let clocks = capture::clocks(sub.ability);
        (self.encoder).update(ABILITY_TRACKS + boat, clocks.as_slice(), out);
        let track = DECOY_TRACKS + boat;
        if sub.decoy.is_some() || self.encoder.last::<Double>(track).is_running != 0 {
            let known = self.encoder.known::<Double>(track);
            let double = match &sub.decoy {
                Some(decoy) => capture::double(decoy, world),
                None => Double {
                    is_running: 0,
                    ..known.unwrap_or_else(Double::zeroed)
                },
            };
            let has_changed = |known: Double| {
                double.is_running != known.is_running
                    || double.bearing.abs_diff(known.bearing) >= DECOY_TURN_STEPS
                    || are_apart(double.position, known.position, DEVICE_STRAY_STEPS)
            };
            if known.is_none_or(has_changed) {
                self.encoder.write(track, double.as_slice(), out);
            }
        }
    }

    #[inline(never)]
    fn record_mines(&mut self, battle: &Battle) {
        let laid = &battle.hazards.laid[..battle.hazards.laid.len().min(MINES)];
        for index in 0..std::mem::replace(&mut self.mines, laid.len()).max(laid.len()) {
            let track = MINE_TRACKS + index;
            let known = self.encoder.known::<Run>(track);
            let run = laid.get(index).map_or_else(|| gone(known), capture::mine);
            if known.is_none_or(|known| {
                has_strayed(&run, &known, DEVICE_STRAY_STEPS) || run.timer != known.timer
            }) {
                (self.encoder).write(track, run.as_slice(), &mut self.replay.coded);
            }
        }
    }

    #[inline(never)]
    fn record_events(&mut self, battle: &Battle) {
        let replay = &mut self.replay;
        let is_crowded = replay.coded.len() - self.chunk_start.unwrap_or(0) > CROWDED_BYTES;
        for event in &battle.events {
            let last = self.encoder.last::<Event>(EVENT_TRACK);
            let Some(event) = capture::event(event, last.position) else {
                continue;
            };
            if let Ok(seat) = Seat::try_from((event.boat - 1) as u8) {
                self.new_statuses |= 1 << seat.index();
                if event.kind == EVENT_SUNK && replay.sinkings.len() < MAX_SINKINGS {
                    let tick = battle.tick;
                    replay.sinkings.push(Sinking { tick, seat });
                }
            }
            if !is_crowded {
                (self.encoder).write(EVENT_TRACK, event.as_slice(), &mut replay.coded);
            }
        }
    }

    /// Ends the tracks of torpedoes that have gone, begins those of new ones, and checks half of
    /// the rest. The battle keeps its torpedoes in the order of their launches.
    #[inline(never)]
    fn record_torpedoes(&mut self, battle: &Battle, world: &World) {
        let key_of = |torpedo: &Torpedo| {
            let launch_tick = (battle.tick as u16).wrapping_sub(torpedo.age_ticks);
            launch_tick << 4 | u16::from(torpedo.is_homing) << 3 | torpedo.by.0 as u16
        };
        let out = &mut self.replay.coded;
        let mut index = 0;
        loop {
            let torpedo = battle.torpedoes.get(index).filter(|_| index < TORPEDOES);
            let slot = match (self.torpedoes.get(index), torpedo) {
                (None, None) => return,
                (Some(&(key, slot)), Some(torpedo)) if key == key_of(torpedo) => {
                    if u32::from(slot) % 2 != battle.tick / 2 % 2 {
                        index += 1;
                        continue;
                    }
                    slot
                }
                (Some(&(_, slot)), _) => {
                    self.torpedoes.remove(index);
                    self.used_slots &= !(1 << slot);
                    slot
                }
                (None, Some(torpedo)) => {
                    let slot = self.used_slots.trailing_ones() as u8;
                    self.used_slots |= 1 << slot;
                    self.torpedoes.push((key_of(torpedo), slot));
                    slot
                }
            };
            let track = TORPEDO_TRACKS + usize::from(slot);
            let known = self.encoder.known::<Run>(track);
            let run = match torpedo.filter(|_| self.used_slots >> slot & 1 == 1) {
                Some(torpedo) => {
                    index += 1;
                    capture::run(torpedo, world)
                }
                None => gone(known),
            };
            if known.is_none_or(|known| has_strayed(&run, &known, STRAY_STEPS)) {
                self.encoder.write(track, run.as_slice(), out);
            }
        }
    }

    #[cold]
    fn record_captain(&mut self) {
        let seat = Seat::ALL[self.new_captains.trailing_zeros() as usize];
        self.new_captains &= self.new_captains - 1;
        let player = self.players[seat];
        let name = player.unwrap_or_else(|| seat.call_sign());
        let captain = capture::captain(&name, player.is_none());
        let track = CAPTAIN_TRACKS + seat.index();
        (self.encoder).update(track, captain.as_slice(), &mut self.replay.coded);
    }
}

fn has_strayed(run: &Run, known: &Run, steps: u16) -> bool {
    run.by != known.by
        || run.target != known.target
        || are_apart(run.position, known.position, steps)
}

fn are_apart(actual: [i16; 3], known: [i16; 3], steps: u16) -> bool {
    (actual.iter().zip(known)).any(|(actual, known)| actual.abs_diff(known) >= steps)
}

/// The shortest record that ends a track.
fn gone(known: Option<Run>) -> Run {
    Run {
        by: 0,
        ..known.unwrap_or_else(Run::zeroed)
    }
}
