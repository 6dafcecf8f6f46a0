//! Client-side prediction: moves the player's boat ahead of the host, with the same step that the
//! host will use.

use glam::Vec3;

use super::clock::DelayEstimator;
use super::input::{INPUTS_PER_PACKET, InputPacket, MAX_LEAD_TICKS, PackedInput};
use super::snapshot::{QuantizedAngle, Snapshot};
use crate::base::maths::{ease, wrap_rad};
use crate::sim::combat::{AbilityState, Battle, PLAYER};
use crate::sim::match_rules::Round;
use crate::sim::sea::{Boat, Controls, World};

/// An input packet is sent once in this many ticks.
pub const TICKS_PER_PACKET: u32 = 3;
/// How early input should reach the host: the wait for a packet, and for the next in case that one
/// is lost.
const MARGIN_TICKS: f32 = 2.0 * TICKS_PER_PACKET as f32 + 1.0;
/// The prediction may drift this far from its target tick before it takes a step more or fewer.
const SLACK_TICKS: f32 = 2.5;
/// A correction is smoothed over about this long, unless it is longer than [`TELEPORT_M`].
const SMOOTHING_S: f32 = 0.12;
const TELEPORT_M: f32 = 12.0;
const HISTORY_TICKS: usize = 2 * MAX_LEAD_TICKS as usize;

/// The predicted boat, and the inputs that the host has yet to confirm.
#[derive(Clone, Debug)]
pub struct Prediction {
    /// How far the last snapshot moved the boat.
    pub correction_m: Option<f32>,
    boat: Boat,
    ability: AbilityState,
    /// The position and bearing still to be smoothed away. They are added to the boat that is
    /// shown.
    offset: (Vec3, f32),
    /// The next host tick to predict, and the one after the last whose input was sent.
    host_tick: u32,
    sent_until: u32,
    /// The newest snapshot's host tick and battle tick, while the player steers in a live match.
    anchor: Option<(u32, u32)>,
    /// A ring of inputs, indexed by host tick.
    history: [PackedInput; HISTORY_TICKS],
    /// Presses from a frame in which no host tick was predicted.
    pending: PackedInput,
    periscope: Option<QuantizedAngle>,
    /// The offset from a packet's `client_stamp` to the host tick at which it arrives.
    lead: DelayEstimator,
}

impl Prediction {
    pub fn new(boat: Boat) -> Self {
        Self {
            correction_m: None,
            boat,
            ability: AbilityState::default(),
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

    /// Rewinds to a snapshot, and replays the inputs that the host had not yet played. The caller
    /// has already given the snapshot's state to the player's boat.
    #[inline(never)]
    pub fn reconcile(
        &mut self,
        snapshot: &Snapshot,
        frame: u32,
        battle: &mut Battle,
        world: &World,
    ) {
        if let Some(echo) = snapshot.echo {
            let sent_at = frame.wrapping_sub((frame as u16).wrapping_sub(echo.client_stamp).into());
            self.lead
                .add_sample(echo.arrived_at as f32 - sent_at as i32 as f32);
        }
        let is_under_way = snapshot.is_steered() && battle.subs[PLAYER].is_afloat();
        let was_under_way = self.anchor.is_some();
        self.anchor = is_under_way.then_some((snapshot.host_tick, snapshot.world.tick));
        let before = std::mem::replace(&mut self.boat, battle.subs[PLAYER].boat.clone());
        self.ability = battle.subs[PLAYER].ability;
        let is_in_step =
            (snapshot.host_tick..snapshot.host_tick + MAX_LEAD_TICKS).contains(&self.host_tick);
        if !is_in_step {
            self.host_tick = snapshot.host_tick;
        }
        (snapshot.host_tick..self.host_tick)
            .for_each(|host_tick| self.simulate_tick(host_tick, battle, world));
        let moved = before.position - self.boat.position;
        self.correction_m = (was_under_way && is_under_way && is_in_step).then(|| moved.length());
        self.offset = if (self.offset.0 + moved).length() < TELEPORT_M {
            (
                self.offset.0 + moved,
                wrap_rad(self.offset.1 + before.bearing_rad - self.boat.bearing_rad),
            )
        } else {
            Default::default()
        };
    }

    /// Takes a frame's controls and predicts one host tick, or more or none to keep in time with
    /// the host.
    #[inline(never)]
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

    /// Does nothing far past the newest snapshot, so the boat stops if the host falls silent.
    fn simulate_tick(&mut self, host_tick: u32, battle: &mut Battle, world: &World) {
        let Some((since, tick)) = self
            .anchor
            .filter(|(since, _)| host_tick - since < MAX_LEAD_TICKS)
        else {
            return;
        };
        let shown_tick = std::mem::replace(&mut battle.tick, tick + (host_tick - since));
        battle.subs[PLAYER].boat = self.boat.clone();
        battle.subs[PLAYER].ability = self.ability;
        battle.set_controls(
            PLAYER,
            self.history[host_tick as usize % HISTORY_TICKS].controls(),
        );
        battle.predict_movement(PLAYER, world);
        self.boat = battle.subs[PLAYER].boat.clone();
        self.ability = battle.subs[PLAYER].ability;
        battle.tick = shown_tick;
    }

    /// The smoothed boat to draw, while it is being predicted.
    pub fn boat(&self) -> Option<Boat> {
        self.anchor.map(|_| Boat {
            position: self.boat.position + self.offset.0,
            bearing_rad: wrap_rad(self.boat.bearing_rad + self.offset.1),
            ..self.boat.clone()
        })
    }

    /// Stops predicting, for the kill cam.
    pub fn stop(&mut self) {
        self.anchor = None;
    }

    /// The input packet to send, when one is due.
    pub fn input_packet(&mut self, round: Round, frame: u32) -> Option<InputPacket> {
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
