//! What is to be seen and heard in a battle, as it is sent.

use serde::{Deserialize, Serialize};

use super::steps::{Seat, Spot};
use crate::combat::{Happening, Supply, Target};

/// A [`Happening`].
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Cue {
    Launch(Seat, Spot, bool),
    Blast(Spot),
    Bump(Seat, Spot, u8),
    Hit(Seat, Option<Seat>, Spot),
    Sunk(Seat, Option<Seat>, Spot),
    Ping(Seat),
    Mask(Seat, bool),
    Supplied(Seat, bool),
}

impl Cue {
    /// A happening's, if it is of a kind that a battle between boats has.
    pub fn of(happening: Happening) -> Option<Self> {
        Some(match happening {
            Happening::Launch { by, at, homing } => {
                Self::Launch(Seat::of(by), Spot::of(at), homing)
            }
            Happening::Blast(at) => Self::Blast(Spot::of(at)),
            Happening::Bump { by, at, speed } => {
                Self::Bump(Seat::of(by), Spot::of(at), speed as u8)
            }
            Happening::Hit { target, by, from } => {
                Self::Hit(Seat::of_target(target)?, by.map(Seat::of), Spot::of(from))
            }
            Happening::Sunk { target, by, at } => {
                Self::Sunk(Seat::of_target(target)?, by.map(Seat::of), Spot::of(at))
            }
            Happening::Ping(by) => Self::Ping(Seat::of(by)),
            Happening::Mask(by, is_on) => Self::Mask(Seat::of(by), is_on),
            Happening::Supplied(by, supply) => {
                Self::Supplied(Seat::of(by), supply == Supply::Repair)
            }
            Happening::Splash(_) => return None,
        })
    }

    pub fn happening(self, own: usize) -> Happening {
        let index = |seat: Seat| seat.index(own);
        match self {
            Self::Launch(by, at, homing) => Happening::Launch {
                by: index(by),
                at: at.point(),
                homing,
            },
            Self::Blast(at) => Happening::Blast(at.point()),
            Self::Bump(by, at, speed) => Happening::Bump {
                by: index(by),
                at: at.point(),
                speed: speed.into(),
            },
            Self::Hit(seat, by, from) => Happening::Hit {
                target: Target::Sub(index(seat)),
                by: by.map(index),
                from: from.point(),
            },
            Self::Sunk(seat, by, at) => Happening::Sunk {
                target: Target::Sub(index(seat)),
                by: by.map(index),
                at: at.point(),
            },
            Self::Ping(by) => Happening::Ping(index(by)),
            Self::Mask(by, is_on) => Happening::Mask(index(by), is_on),
            Self::Supplied(by, repairs) => Happening::Supplied(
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

/// A cue, with its number in the match, and how many ticks before its picture it came.
pub type Numbered = (u8, u8, Cue);
