//! The quantized form of a battle's events, which drive a client's sounds and effects.

use serde::{Deserialize, Serialize};

use super::quantize::{NetSeat, QuantizedPos};
use crate::sim::combat::{BattleEvent, Supply, Target};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum NetEvent {
    Launch(NetSeat, QuantizedPos, bool),
    Blast(QuantizedPos),
    Bump(NetSeat, QuantizedPos, u8),
    Hit(NetSeat, Option<NetSeat>, QuantizedPos),
    Sunk(NetSeat, Option<NetSeat>, QuantizedPos),
    Ping(NetSeat),
    Mask(NetSeat, bool),
    Supplied(NetSeat, bool),
}

impl NetEvent {
    /// `None` for an event that a match between boats never has.
    pub fn of(event: BattleEvent) -> Option<Self> {
        Some(match event {
            BattleEvent::Launch { by, at, homing } => {
                Self::Launch(NetSeat::of(by), QuantizedPos::of(at), homing)
            }
            BattleEvent::Blast(at) => Self::Blast(QuantizedPos::of(at)),
            BattleEvent::Bump { by, at, speed } => {
                Self::Bump(NetSeat::of(by), QuantizedPos::of(at), speed as u8)
            }
            BattleEvent::Hit { target, by, from } => Self::Hit(
                NetSeat::of_target(target)?,
                by.map(NetSeat::of),
                QuantizedPos::of(from),
            ),
            BattleEvent::Sunk { target, by, at } => Self::Sunk(
                NetSeat::of_target(target)?,
                by.map(NetSeat::of),
                QuantizedPos::of(at),
            ),
            BattleEvent::Ping(by) => Self::Ping(NetSeat::of(by)),
            BattleEvent::Mask(by, is_on) => Self::Mask(NetSeat::of(by), is_on),
            BattleEvent::Supplied(by, supply) => {
                Self::Supplied(NetSeat::of(by), supply == Supply::Repair)
            }
            BattleEvent::Splash(_) => return None,
        })
    }

    pub fn to_battle_event(self, own: usize) -> BattleEvent {
        let index = |seat: NetSeat| seat.index(own);
        match self {
            Self::Launch(by, at, homing) => BattleEvent::Launch {
                by: index(by),
                at: at.point(),
                homing,
            },
            Self::Blast(at) => BattleEvent::Blast(at.point()),
            Self::Bump(by, at, speed) => BattleEvent::Bump {
                by: index(by),
                at: at.point(),
                speed: speed.into(),
            },
            Self::Hit(seat, by, from) => BattleEvent::Hit {
                target: Target::Sub(index(seat)),
                by: by.map(index),
                from: from.point(),
            },
            Self::Sunk(seat, by, at) => BattleEvent::Sunk {
                target: Target::Sub(index(seat)),
                by: by.map(index),
                at: at.point(),
            },
            Self::Ping(by) => BattleEvent::Ping(index(by)),
            Self::Mask(by, is_on) => BattleEvent::Mask(index(by), is_on),
            Self::Supplied(by, repairs) => BattleEvent::Supplied(
                index(by),
                if repairs {
                    Supply::Repair
                } else {
                    Supply::Ammo
                },
            ),
        }
    }
}

/// An event, after its id in the match and its age in ticks at the snapshot.
pub type NumberedEvent = (u8, u8, NetEvent);
