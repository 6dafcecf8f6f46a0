//! A player's controls on their way to the host, and in its hands.
//!
//! Each is meant for one beat of the host's clock. A guest runs far enough ahead for them to be there
//! in time, and says each four times over, so the host nearly always plays what the guest predicted.

use std::collections::VecDeque;

use arrayvec::ArrayVec;
use serde::{Deserialize, Serialize};

use super::SECOND;
use super::snapshot::{Angle, lever, to_lever};
use crate::sea::Controls;

/// How many beats' controls one message holds.
pub const BEATS_PER_MESSAGE: usize = 12;
/// The host keeps none that are meant for further ahead than this.
pub const MAX_LEAD_BEATS: u32 = 2 * SECOND;
/// After this long with none, the seat's bot sails the boat until more come.
const SILENT_BEATS: u32 = 2 * SECOND;

const FIRE: u8 = 1;
const LOCK: u8 = 2;
const MASK: u8 = 4;
const PING: u8 = 8;

/// One beat's controls, without the periscope. No value of it is out of range.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Levers {
    positions: [i8; 3],
    buttons: u8,
}

impl Levers {
    pub fn of(controls: Controls) -> Self {
        let buttons = [
            (controls.fire, FIRE),
            (controls.lock, LOCK),
            (controls.toggle_mask, MASK),
            (controls.ping, PING),
        ];
        Self {
            positions: [controls.throttle, controls.rudder, controls.ballast].map(to_lever),
            buttons: buttons.iter().filter(|it| it.0).map(|it| it.1).sum(),
        }
    }

    pub fn controls(self) -> Controls {
        let [throttle, rudder, ballast] = self.positions.map(lever);
        Controls {
            throttle,
            rudder,
            ballast,
            fire: self.buttons & FIRE != 0,
            lock: self.buttons & LOCK != 0,
            toggle_mask: self.buttons & MASK != 0,
            ping: self.buttons & PING != 0,
            periscope: None,
        }
    }

    /// With the presses of an earlier one that never had a beat of its own, so that none is lost.
    pub fn after(mut self, earlier: Self) -> Self {
        self.buttons |= earlier.buttons & (FIRE | PING);
        self.buttons ^= earlier.buttons & MASK;
        self
    }

    /// What is left of it once it has had its beat.
    pub fn spent(mut self) -> Self {
        self.buttons &= LOCK;
        self
    }
}

/// A guest's latest controls.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Orders {
    /// The match that they are for. Sending any says that it is loaded.
    pub round: u8,
    /// The guest's own count of ticks, for the host to echo.
    pub stamp: u16,
    /// The beat after the last of `levers`.
    pub until: u32,
    pub levers: ArrayVec<Levers, BEATS_PER_MESSAGE>,
    pub periscope: Option<Angle>,
}

/// The controls that the host holds for one seat.
#[derive(Clone, Debug, Default)]
pub struct Helm {
    queue: VecDeque<(u32, Levers)>,
    /// The beat after the last that was queued.
    until: u32,
    held: Levers,
    periscope: Option<Angle>,
    /// The newest message's stamp, and the beat at which it came.
    pub echo: Option<(u16, u32)>,
}

impl Helm {
    /// Takes in a message at a beat.
    pub fn take(&mut self, orders: &Orders, beat: u32) {
        if orders.until < self.until {
            return;
        }
        self.echo = Some((orders.stamp, beat));
        if orders.until > beat + MAX_LEAD_BEATS {
            return;
        }
        self.periscope = orders.periscope;
        let news = (orders.levers.len() as u32).min(orders.until - self.until);
        let levers = &orders.levers[orders.levers.len() - news as usize..];
        self.queue
            .extend((orders.until - news..).zip(levers.iter().copied()));
        self.until = orders.until;
    }

    /// The controls for a beat, unless the player has fallen silent. Where its own are missing, the
    /// levers stay where they were.
    pub fn controls(&mut self, beat: u32) -> Option<Controls> {
        self.held = self.held.spent();
        while let Some((_, levers)) = self.queue.pop_front_if(|(due, _)| *due <= beat) {
            self.held = levers.after(self.held);
        }
        let (_, heard_at) = self.echo?;
        (beat - heard_at < SILENT_BEATS).then(|| Controls {
            periscope: self.periscope.map(Angle::radians),
            ..self.held.controls()
        })
    }
}
