//! The quantized form of a battle's events, which drive a client's sounds and effects.

use serde::{Deserialize, Serialize};

use super::quantize::QuantizedPos;
use crate::sim::combat::{BattleEvent, Cause, Supply, Target};
use crate::sim::match_rules::Seat;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum NetEvent {
    Launch(Seat, QuantizedPos, bool),
    Blast(QuantizedPos),
    Bump(Seat, QuantizedPos, u8),
    Hit(Seat, Option<Seat>, Cause, QuantizedPos),
    Sunk(Seat, Option<Seat>, Cause, QuantizedPos),
    Ping(Seat),
    Mask(Seat, bool),
    Supplied(Seat, bool),
    Ability(Seat, QuantizedPos),
    DecoyBurst(Seat, QuantizedPos),
}

impl NetEvent {
    /// `None` for an event that a match between boats never has.
    pub fn of(event: BattleEvent) -> Option<Self> {
        Some(match event {
            BattleEvent::Launch { by, at, homing } => {
                Self::Launch(Seat::of(by), QuantizedPos::of(at), homing)
            }
            BattleEvent::Blast(at) => Self::Blast(QuantizedPos::of(at)),
            BattleEvent::Bump { by, at, speed } => {
                Self::Bump(Seat::of(by), QuantizedPos::of(at), speed as u8)
            }
            BattleEvent::Hit {
                target,
                by,
                cause,
                from,
            } => Self::Hit(
                Seat::of_target(target)?,
                by.map(Seat::of),
                cause,
                QuantizedPos::of(from),
            ),
            BattleEvent::Sunk {
                target,
                by,
                cause,
                at,
            } => Self::Sunk(
                Seat::of_target(target)?,
                by.map(Seat::of),
                cause,
                QuantizedPos::of(at),
            ),
            BattleEvent::Ping(by) => Self::Ping(Seat::of(by)),
            BattleEvent::Mask(by, is_on) => Self::Mask(Seat::of(by), is_on),
            BattleEvent::Supplied(by, supply) => {
                Self::Supplied(Seat::of(by), supply == Supply::Repair)
            }
            BattleEvent::Ability { by, at } => Self::Ability(Seat::of(by), QuantizedPos::of(at)),
            BattleEvent::DecoyBurst { by, at } => {
                Self::DecoyBurst(Seat::of(by), QuantizedPos::of(at))
            }
            BattleEvent::Splash(_) => return None,
        })
    }

    pub fn to_battle_event(self, own: Seat) -> BattleEvent {
        let index = |seat: Seat| seat.sub_seen_from(own);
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
            Self::Hit(seat, by, cause, from) => BattleEvent::Hit {
                cause,
                target: Target::Sub(index(seat)),
                by: by.map(index),
                from: from.point(),
            },
            Self::Sunk(seat, by, cause, at) => BattleEvent::Sunk {
                cause,
                target: Target::Sub(index(seat)),
                by: by.map(index),
                at: at.point(),
            },
            Self::Ability(by, at) => BattleEvent::Ability {
                by: index(by),
                at: at.point(),
            },
            Self::DecoyBurst(by, at) => BattleEvent::DecoyBurst {
                by: index(by),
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

/// Lets a client drop an event that it has seen in an earlier snapshot. It wraps.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct EventId(pub u8);

impl EventId {
    pub fn next(self) -> Self {
        Self(self.0.wrapping_add(1))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct NumberedEvent {
    pub id: EventId,
    /// How long before its snapshot it happened.
    pub age_ticks: u8,
    pub event: NetEvent,
}
