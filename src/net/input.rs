//! A player's input: how it is packed for sending, and how the host buffers it.
//!
//! Each input is meant for one host tick. A client runs far enough ahead for it to arrive in time,
//! and sends it in four packets running, so the host nearly always plays what the client predicted.

use std::collections::VecDeque;

use arrayvec::ArrayVec;
use serde::{Deserialize, Serialize};

use super::SECOND;
use super::snapshot::{InputEcho, QuantizedAngle, dequantize_axis, quantize_axis};
use crate::sim::match_rules::Round;
use crate::sim::sea::Controls;

/// How many host ticks' inputs one packet holds.
pub const INPUTS_PER_PACKET: usize = 12;
/// The host drops input that is meant for further ahead than this.
pub const MAX_LEAD_TICKS: u32 = 2 * SECOND;
/// After this long with no input, the seat's bot steers the boat until more comes.
const INPUT_TIMEOUT_TICKS: u32 = 2 * SECOND;

/// A player whose controls have not changed for this long is idle, and the seat's bot steers until
/// they do.
pub const IDLE_HELM_TICKS: u32 = 45 * SECOND;

const FIRE: u8 = 1;
const LOCK: u8 = 2;
const MASK: u8 = 4;
const PING: u8 = 8;
const ABILITY: u8 = 16;

/// One host tick's controls, without the periscope. Every bit pattern is valid.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct PackedInput {
    axes: [i8; 3],
    buttons: u8,
}

impl PackedInput {
    pub fn of(controls: Controls) -> Self {
        let Controls {
            throttle,
            rudder,
            ballast,
            fire,
            lock,
            toggle_mask,
            ping,
            ability,
            // A packet has it once, for all its inputs.
            periscope: _,
        } = controls;
        let buttons = [
            (fire, FIRE),
            (lock, LOCK),
            (toggle_mask, MASK),
            (ping, PING),
            (ability, ABILITY),
        ];
        Self {
            axes: [throttle, rudder, ballast].map(quantize_axis),
            buttons: buttons.iter().filter(|it| it.0).map(|it| it.1).sum(),
        }
    }

    pub fn controls(self) -> Controls {
        let [throttle, rudder, ballast] = self.axes.map(dequantize_axis);
        Controls {
            throttle,
            rudder,
            ballast,
            fire: self.buttons & FIRE != 0,
            lock: self.buttons & LOCK != 0,
            toggle_mask: self.buttons & MASK != 0,
            ping: self.buttons & PING != 0,
            ability: self.buttons & ABILITY != 0,
            periscope: None,
        }
    }

    /// Adds the presses of an earlier input that never got a tick of its own, so that none is lost.
    pub fn with_presses_of(mut self, earlier: Self) -> Self {
        self.buttons |= earlier.buttons & (FIRE | PING | ABILITY);
        self.buttons ^= earlier.buttons & MASK;
        self
    }

    /// Clears the one-shot buttons after a tick. Lock stays held.
    pub fn without_presses(mut self) -> Self {
        self.buttons &= LOCK;
        self
    }
}

/// A client's latest inputs.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct InputPacket {
    /// The match that they are for. Sending any packet tells the host that the match is loaded.
    pub round: Round,
    /// The client's own tick count, which the host echoes so that the client can measure its lead.
    pub client_stamp: u16,
    /// The host tick after the last of `inputs`.
    pub end_tick: u32,
    pub inputs: ArrayVec<PackedInput, INPUTS_PER_PACKET>,
    pub periscope: Option<QuantizedAngle>,
}

impl InputPacket {
    /// Controls for the tick that a host in the same game plays next.
    pub fn for_tick(round: Round, host_tick: u32, controls: Controls) -> Self {
        let mut inputs = ArrayVec::new();
        inputs.push(PackedInput::of(controls));
        Self {
            round,
            client_stamp: 0,
            end_tick: host_tick + 1,
            inputs,
            periscope: controls.periscope.map(QuantizedAngle::of),
        }
    }
}

/// The inputs that the host holds for one seat.
#[derive(Clone, Debug, Default)]
pub struct InputBuffer {
    queue: VecDeque<(u32, PackedInput)>,
    /// The host tick after the last that was queued.
    end_tick: u32,
    held: PackedInput,
    periscope: Option<QuantizedAngle>,
    pub echo: Option<InputEcho>,
    /// How long the boat has been in play since the player last did anything.
    pub idle_ticks: u32,
}

impl InputBuffer {
    /// Queues the inputs in a packet that are new.
    #[inline(never)]
    pub fn receive(&mut self, packet: &InputPacket, host_tick: u32) {
        if packet.end_tick < self.end_tick {
            return;
        }
        self.echo = Some(InputEcho {
            client_stamp: packet.client_stamp,
            arrived_at: host_tick,
        });
        if packet.end_tick > host_tick + MAX_LEAD_TICKS {
            return;
        }
        if std::mem::replace(&mut self.periscope, packet.periscope) != packet.periscope {
            self.idle_ticks = 0;
        }
        let new_count = (packet.inputs.len() as u32).min(packet.end_tick - self.end_tick);
        let inputs = &packet.inputs[packet.inputs.len() - new_count as usize..];
        for (due, &input) in (packet.end_tick - new_count..).zip(inputs) {
            self.queue.push_back((due, input));
        }
        self.end_tick = packet.end_tick;
    }

    pub fn is_idle(&self) -> bool {
        self.idle_ticks >= IDLE_HELM_TICKS
    }

    /// The controls for a host tick, or `None` if the player has timed out or is idle. If that
    /// tick's input is missing, the last one is held.
    #[inline(never)]
    pub fn controls(&mut self, host_tick: u32) -> Option<Controls> {
        self.held = self.held.without_presses();
        while let Some((_, input)) = self.queue.pop_front_if(|(due, _)| *due <= host_tick) {
            if input != self.held {
                self.idle_ticks = 0;
            }
            self.held = input.with_presses_of(self.held);
        }
        let heard_at = self.echo?.arrived_at;
        (host_tick - heard_at < INPUT_TIMEOUT_TICKS && !self.is_idle()).then(|| Controls {
            periscope: self.periscope.map(QuantizedAngle::radians),
            ..self.held.controls()
        })
    }
}
