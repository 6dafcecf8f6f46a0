//! A player's rank, as content files, saves and the network all name it.

use std::fmt;

use serde::{Deserialize, Serialize};

const TITLES: [&str; 30] = [
    "Deckhand",
    "Oiler",
    "Lookout",
    "Planesman",
    "Torpedo Hand",
    "Leading Hand",
    "Signaller",
    "Bosun's Mate",
    "Bosun",
    "Chief of the Boat",
    "Cadet",
    "Midshipman",
    "Ensign",
    "Sub-Lieutenant",
    "Lieutenant",
    "Navigator",
    "First Officer",
    "Lt Commander",
    "Commander",
    "Captain",
    "Senior Captain",
    "Flotilla Leader",
    "Commodore",
    "Rear Admiral",
    "Vice Admiral",
    "Admiral",
    "Fleet Admiral",
    "Sea Wolf",
    "Terror of the Deep",
    "Living Legend",
];

/// The experience at which each rank starts. Each step is longer than the last, and from the tenth
/// ever more so. Raising one would demote players.
const THRESHOLDS: [u32; TITLES.len()] = {
    let mut thresholds = [0; _];
    let mut rank = 1;
    while rank < thresholds.len() {
        let late = rank.saturating_sub(9);
        thresholds[rank] = thresholds[rank - 1] + (50 + 50 * rank + 5 * late * late) as u32;
        rank += 1;
    }
    thresholds
};

/// From 1 to 30. A file or a message with any other number does not parse.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "u8")]
pub struct Rank(u8);

impl Rank {
    pub const FIRST: Self = Self(1);
    pub const LAST: Self = Self(TITLES.len() as u8);

    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (Self::FIRST.0..=Self::LAST.0).map(Self)
    }

    /// The rank of a player with so much experience.
    pub fn at(experience: u32) -> Self {
        Self(THRESHOLDS.partition_point(|&start| start <= experience) as u8)
    }

    /// Its place in [`Self::all`].
    pub fn index(self) -> usize {
        usize::from(self.0) - 1
    }

    pub fn title(self) -> &'static str {
        TITLES[self.index()]
    }

    /// The experience that it takes.
    pub fn threshold(self) -> u32 {
        THRESHOLDS[self.index()]
    }

    pub fn next(self) -> Option<Self> {
        Self::try_from(self.0 + 1).ok()
    }

    /// How far some experience is on the way from this rank to the next, from 0 to 1.
    pub fn share(self, experience: u32) -> f32 {
        self.next().map_or(1.0, |next| {
            let step = next.threshold() - self.threshold();
            experience.saturating_sub(self.threshold()).min(step) as f32 / step as f32
        })
    }
}

impl Default for Rank {
    fn default() -> Self {
        Self::FIRST
    }
}

impl TryFrom<u8> for Rank {
    type Error = String;

    fn try_from(number: u8) -> Result<Self, String> {
        Some(Self(number))
            .filter(|rank| (Self::FIRST..=Self::LAST).contains(rank))
            .ok_or_else(|| format!("{number} is not from {} to {}", Self::FIRST, Self::LAST))
    }
}

impl fmt::Display for Rank {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(out)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_rank_starts_at_its_threshold_and_the_last_has_no_end() {
        for (lower, higher) in Rank::all().zip(Rank::all().skip(1)) {
            let start = higher.threshold();
            assert_eq!([start - 1, start].map(Rank::at), [lower, higher]);
        }
        assert_eq!([0, u32::MAX].map(Rank::at), [Rank::FIRST, Rank::LAST]);
    }

    #[test]
    fn a_rank_is_one_byte_on_the_wire_and_only_1_to_30_parse() {
        for byte in 0..=u8::MAX {
            let rank = postcard::from_bytes::<Rank>(&[byte]).ok();
            assert_eq!(rank.is_some(), (1..=30).contains(&byte));
            assert!(rank.is_none_or(|rank| postcard::to_allocvec(&rank).unwrap() == [byte]));
        }
    }
}
