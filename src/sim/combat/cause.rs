//! What sank a boat or a ship, and the words for it.

use std::fmt::{self, Display};

use serde::{Deserialize, Serialize};

use super::event::BattleEvent;
use super::id::{SubId, Target};

/// What did the damage.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Cause {
    Torpedo,
    Homing,
    Mine,
    DepthCharge,
    /// Or the seabed, or anything else that is part of the map.
    Rock,
    /// A boat's ram, or with nobody to blame, a collision between two hulls.
    Ram,
    /// Damage that a mission's script deals.
    Shell,
    /// One that carries a charge.
    Decoy,
}

impl Cause {
    /// Only such a hit was aimed from afar, and counts towards range and accuracy.
    pub fn is_torpedo(self) -> bool {
        matches!(self, Self::Torpedo | Self::Homing)
    }

    /// `has_owner` is whether anybody is to blame.
    pub fn noun(self, has_owner: bool) -> &'static str {
        match self {
            Self::Torpedo => "torpedo",
            Self::Homing => "homing torpedo",
            Self::Mine => "mine",
            Self::DepthCharge => "depth charge",
            Self::Rock => "rock",
            Self::Ram if has_owner => "ram",
            Self::Ram => "collision",
            Self::Shell => "shell",
            Self::Decoy => "decoy",
        }
    }

    /// Such as "GALE's torpedo", or with nobody to blame, "a mine".
    pub fn phrase(self, owner: Option<&str>) -> impl Display {
        fmt::from_fn(move |out| match owner {
            Some(owner) => write!(out, "{owner}'s {}", self.noun(true)),
            None => write!(out, "a {}", self.noun(false)),
        })
    }
}

/// How a boat was lost.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Loss {
    pub by: Option<SubId>,
    pub cause: Cause,
}

impl Loss {
    /// That of a boat, if a tick's events tell of it.
    pub fn among(events: &[BattleEvent], id: SubId) -> Option<Self> {
        events.iter().find_map(|event| match *event {
            BattleEvent::Sunk {
                target, by, cause, ..
            } if target == Target::Sub(id) => Some(Self { by, cause }),
            _ => None,
        })
    }
}
