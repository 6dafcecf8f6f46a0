//! The eight seats of a match, and which boat of a battle each one steers.

use std::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize};

use crate::chat::PlayerName;
use crate::sim::combat::{SubId, Target, Team};

/// The seats of a match, one for each boat. The first half are blue.
pub const SEATS: usize = 8;
pub const TEAM_BOATS: usize = SEATS / 2;

/// What the bot in each seat is called.
const CALL_SIGNS: [&str; SEATS] = [
    "ALDER", "BRINE", "CORAL", "DRIFT", "EBB", "FATHOM", "GALE", "HAWSER",
];

/// A captain's place in a match, the same on the host and on every client. It indexes any
/// `[T; SEATS]`, and is always in range: a message with any other number does not parse.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "u8")]
pub struct Seat(u8);

impl Seat {
    pub const ALL: [Self; SEATS] = [
        Self(0),
        Self(1),
        Self(2),
        Self(3),
        Self(4),
        Self(5),
        Self(6),
        Self(7),
    ];
    /// A host's battle is as this seat sees it.
    pub const FIRST: Self = Self(0);

    /// The seat that steers a boat of the host's battle.
    pub fn of(id: SubId) -> Self {
        Self::ALL[id.0]
    }

    /// The same, if the target is a boat.
    pub fn of_target(target: Target) -> Option<Self> {
        match target {
            Target::Sub(id) => Some(Self::of(id)),
            Target::Ship(_) => None,
        }
    }

    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// Its boat in the host's battle.
    pub const fn sub(self) -> SubId {
        SubId(self.index())
    }

    /// Its boat in the battle of the client in seat `own`, which is mirrored to put that client first.
    pub fn sub_seen_from(self, own: Self) -> SubId {
        SubId(self.index() ^ own.index())
    }

    /// The seat that steers a boat in this seat's own, mirrored battle.
    pub fn seat_of(self, id: SubId) -> Self {
        Self::ALL[id.0 ^ self.index()]
    }

    pub fn team(self) -> Team {
        Team::BOTH[self.index() / TEAM_BOATS]
    }

    /// The name of its bot.
    pub fn call_sign(self) -> PlayerName {
        PlayerName::from(CALL_SIGNS[self]).unwrap_or_default()
    }
}

impl TryFrom<u8> for Seat {
    type Error = &'static str;

    fn try_from(number: u8) -> Result<Self, Self::Error> {
        (Self::ALL.get(usize::from(number)).copied()).ok_or("no such seat")
    }
}

impl<T> Index<Seat> for [T; SEATS] {
    type Output = T;

    fn index(&self, seat: Seat) -> &T {
        // The remainder changes nothing, and lets the compiler drop the bounds check.
        &self[seat.index() % SEATS]
    }
}

impl<T> IndexMut<Seat> for [T; SEATS] {
    fn index_mut(&mut self, seat: Seat) -> &mut T {
        &mut self[seat.index() % SEATS]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_seat_is_one_byte_on_the_wire_and_a_ninth_does_not_parse() {
        for seat in Seat::ALL {
            let bytes = postcard::to_allocvec(&seat).unwrap();
            assert_eq!(bytes, [seat.index() as u8]);
            assert_eq!(postcard::from_bytes(&bytes), Ok(seat));
        }
        for number in SEATS as u8..=u8::MAX {
            assert!(postcard::from_bytes::<Seat>(&[number]).is_err());
        }
    }
}
