//! A guest's own boat, sailed ahead of the host by the step that the host will use.

use glam::Vec3;

use super::clock::DelayEstimator;
use super::input::{INPUTS_PER_PACKET, InputPacket, MAX_LEAD_TICKS, PackedInput};
use super::snapshot::{MatchPhase, QuantizedAngle, Snapshot};
use crate::base::maths::{ease, wrap_rad};
use crate::sim::combat::Battle;
use crate::sim::sea::{Boat, Controls, World};

/// Controls go out once in this many ticks.
pub const TICKS_PER_PACKET: u32 = 3;
/// How early they should reach the host: the wait for a message, and for the next if that is lost.
const MARGIN_TICKS: f32 = 2.0 * TICKS_PER_PACKET as f32 + 1.0;
/// The boat runs up to this far off its proper time before it takes a step more or fewer.
const SLACK_TICKS: f32 = 2.5;
/// A correction is eased in over about this long, unless it is further than this.
const SMOOTHING_S: f32 = 0.12;
const TELEPORT_M: f32 = 12.0;
const HISTORY_TICKS: usize = 2 * MAX_LEAD_TICKS as usize;

/// The boat, and the controls that the host has yet to confirm.
#[derive(Clone, Debug)]
pub struct Prediction {
    /// How far the last snapshot moved the boat.
    pub correction_m: Option<f32>,
    boat: Boat,
    /// What is left of the corrections, to add to what is shown.
    offset: (Vec3, f32),
    /// The beat to play next, and the one after the last that was sent.
    host_tick: u32,
    sent_until: u32,
    /// The newest snapshot's beat and tick, while the boat is under way.
    anchor: Option<(u32, u32)>,
    /// By beat, round and round.
    history: [PackedInput; HISTORY_TICKS],
    /// Presses from a tick that had no beat.
    pending: PackedInput,
    periscope: Option<QuantizedAngle>,
    /// From a message's stamp to the beat at which it reaches the host.
    lead: DelayEstimator,
}

impl Prediction {
    pub fn new(boat: Boat) -> Self {
        Self {
            correction_m: None,
            boat,
            offset: Default::default(),
            host_tick: 0,
            sent_until: 0,
            anchor: None,
            history: [PackedInput::default(); HISTORY_TICKS],
            pending: PackedInput::default(),
            periscope: None,
            lead: DelayEstimator::default(),
        }
    }

    /// Starts again from a snapshot, whose state the first boat has been given, and plays all that
    /// the host had not.
    pub fn reconcile(
        &mut self,
        snapshot: &Snapshot,
        frame: u32,
        battle: &mut Battle,
        world: &World,
    ) {
        if let Some((stamp, arrival)) = snapshot.echo {
            let sent_at = frame.wrapping_sub((frame as u16).wrapping_sub(stamp).into());
            self.lead.add_sample(arrival as f32 - sent_at as i32 as f32);
        }
        let is_under_way = snapshot.phase == MatchPhase::Live && battle.subs[0].is_afloat();
        let was_under_way = self.anchor.is_some();
        self.anchor = is_under_way.then_some((snapshot.host_tick, snapshot.world.tick));
        let before = std::mem::replace(&mut self.boat, battle.subs[0].boat.clone());
        let is_in_step =
            (snapshot.host_tick..snapshot.host_tick + MAX_LEAD_TICKS).contains(&self.host_tick);
        if !is_in_step {
            self.host_tick = snapshot.host_tick;
        }
        (snapshot.host_tick..self.host_tick)
            .for_each(|host_tick| self.simulate_tick(host_tick, battle, world));
        let moved = before.position - self.boat.position;
        self.correction_m = (was_under_way && is_under_way && is_in_step).then(|| moved.length());
        self.offset = match (self.offset.0 + moved).length() < TELEPORT_M {
            true => (
                self.offset.0 + moved,
                wrap_rad(self.offset.1 + before.bearing_rad - self.boat.bearing_rad),
            ),
            false => Default::default(),
        };
    }

    /// Takes a tick's controls. That is one beat's, but for keeping in time with the host.
    pub fn advance(&mut self, controls: Controls, frame: u32, battle: &mut Battle, world: &World) {
        self.periscope = controls.periscope.map(QuantizedAngle::of);
        let due = self
            .lead
            .ticks()
            .map(|lead| frame as f32 + lead + MARGIN_TICKS);
        let host_ticks = match due.map_or(0.0, |due| due - (self.host_tick + 1) as f32) {
            late if late > SLACK_TICKS => 2 + (late as u32 / 2).min(MAX_LEAD_TICKS / 4),
            late if late < -SLACK_TICKS
                && frame.is_multiple_of(if late < -20.0 { 1 } else { 4 }) =>
            {
                0
            }
            _ => 1,
        };
        self.pending = PackedInput::of(controls).with_presses_of(self.pending);
        for _ in 0..host_ticks {
            self.history[self.host_tick as usize % HISTORY_TICKS] = self.pending;
            self.pending = self.pending.without_presses();
            self.simulate_tick(self.host_tick, battle, world);
            self.host_tick += 1;
        }
        self.offset = (
            self.offset.0.map(|metres| ease(metres, 0.0, SMOOTHING_S)),
            ease(self.offset.1, 0.0, SMOOTHING_S),
        );
    }

    /// With no word from the host, the boat stops where it is after a while.
    fn simulate_tick(&mut self, host_tick: u32, battle: &mut Battle, world: &World) {
        let Some((since, tick)) = self
            .anchor
            .filter(|(since, _)| host_tick - since < MAX_LEAD_TICKS)
        else {
            return;
        };
        let shown_tick = std::mem::replace(&mut battle.tick, tick + (host_tick - since));
        battle.subs[0].boat = self.boat.clone();
        battle.set_controls(
            0,
            self.history[host_tick as usize % HISTORY_TICKS].controls(),
        );
        battle.predict_movement(0, world);
        (self.boat, battle.tick) = (battle.subs[0].boat.clone(), shown_tick);
    }

    /// The boat as it is to be shown, while it is under way.
    pub fn boat(&self) -> Option<Boat> {
        self.anchor.map(|_| Boat {
            position: self.boat.position + self.offset.0,
            bearing_rad: wrap_rad(self.boat.bearing_rad + self.offset.1),
            ..self.boat.clone()
        })
    }

    /// Stops predicting, for a replay.
    pub fn stop(&mut self) {
        self.anchor = None;
    }

    /// The controls to send, when that is due.
    pub fn input_packet(&mut self, round: u8, frame: u32) -> Option<InputPacket> {
        let is_behind =
            self.host_tick.saturating_sub(self.sent_until) as usize >= INPUTS_PER_PACKET / 2;
        if !frame.is_multiple_of(TICKS_PER_PACKET) && !is_behind {
            return None;
        }
        self.sent_until = self.host_tick;
        let host_ticks = self.host_tick.saturating_sub(INPUTS_PER_PACKET as u32)..self.host_tick;
        Some(InputPacket {
            round,
            client_stamp: frame as u16,
            end_tick: self.host_tick,
            inputs: host_ticks
                .map(|host_tick| self.history[host_tick as usize % HISTORY_TICKS])
                .collect(),
            periscope: self.periscope,
        })
    }
}
