//! How a battle's teams, boats and ships are referred to.

use serde::{Deserialize, Serialize};

use crate::base::id_vec::define_id;

/// A side. The player's is blue.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Team {
    /// The player's.
    Blue,
    /// The other.
    Red,
}

impl Team {
    /// In the order of any list by team.
    pub const BOTH: [Self; 2] = [Self::Blue, Self::Red];

    /// The side that it fights.
    pub fn other(self) -> Self {
        Self::BOTH[1 - self as usize]
    }
}

define_id! {
    /// A boat's index in a battle. It holds for the whole battle, whether the boat sinks or not.
    pub struct SubId;
    /// A surface ship's or seabed station's index in a battle.
    pub struct ShipId;
}

/// The player's boat. A client's battle is mirrored so that this holds in every seat.
pub const PLAYER: SubId = SubId(0);

/// Something that can be detected, locked on and sunk.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    Sub(SubId),
    Ship(ShipId),
}
