//! The conditions that end a mission's stages, fire its triggers and earn its medals.

use serde::Deserialize;
use toml::Spanned;

use super::{ForceName, MAX_CASTAWAYS, MapPoint, Seconds, Share};
use crate::base::assets::{BoundedF32, BoundedUsize};
use crate::sim::mission::text::BoundedText;

/// Something that may be true of a mission.
#[derive(Clone, Debug, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Condition {
    Reach(Spanned<Vec<Spanned<MapPoint>>>),
    Sunk(ForceName),
    SunkOf(ForceName, BoundedUsize<1, 24>),
    Arrived(ForceName),
    Gone(ForceName),
    Near(ForceName, BoundedF32<5, 400>),
    HullBelow(ForceName, Share),
    /// The halocline lies between the player and the nearest of a force.
    Across(ForceName),
    Did(StatKind),
    Doing(StatKind),
    AtMost(StatKind, BoundedUsize<0, 99>),
    Morse(Spanned<BoundedText<8>>),
    AfterS(Seconds),
    WithinS(Seconds),
    DamageUnder(BoundedF32<0, 1000>),
    Accuracy(Share),
    Score(BoundedUsize<1, 60000>),
    /// At least so many castaways have been taken aboard.
    Rescued(BoundedUsize<1, MAX_CASTAWAYS>),
    Not(Box<Condition>),
    All(Vec<Condition>),
}

/// Something that the player does, or has done to them, which conditions can test and count.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum StatKind {
    Ahead,
    Fire,
    Homing,
    Ping,
    Mask,
    Surface,
    Periscope,
    Supplied,
    Hurt,
    Found,
    Message,
    /// Looks from the bow.
    Bow,
    /// Is under the halocline.
    Below,
    /// Has full tanks.
    Aired,
    /// Has a torpedo stopped by armour.
    Parried,
    /// Has a friend who is following their order.
    Order,
    /// Is in a searchlight's beam.
    Lit,
}

impl StatKind {
    /// In the order of their discriminants.
    pub const ALL: [Self; 17] = [
        Self::Ahead,
        Self::Fire,
        Self::Homing,
        Self::Ping,
        Self::Mask,
        Self::Surface,
        Self::Periscope,
        Self::Supplied,
        Self::Hurt,
        Self::Found,
        Self::Message,
        Self::Bow,
        Self::Below,
        Self::Aired,
        Self::Parried,
        Self::Order,
        Self::Lit,
    ];
}

impl Condition {
    /// The key that a file writes it with.
    pub fn key(&self) -> &'static str {
        match self {
            Self::Reach(_) => "reach",
            Self::Sunk(_) => "sunk",
            Self::SunkOf(..) => "sunk_of",
            Self::Arrived(_) => "arrived",
            Self::Gone(_) => "gone",
            Self::Near(..) => "near",
            Self::HullBelow(..) => "hull_below",
            Self::Across(_) => "across",
            Self::Did(_) => "did",
            Self::Doing(_) => "doing",
            Self::AtMost(..) => "at_most",
            Self::Morse(_) => "morse",
            Self::AfterS(_) => "after_s",
            Self::WithinS(_) => "within_s",
            Self::DamageUnder(_) => "damage_under",
            Self::Accuracy(_) => "accuracy",
            Self::Score(_) => "score",
            Self::Rescued(_) => "rescued",
            Self::Not(_) => "not",
            Self::All(_) => "all",
        }
    }

    /// The force that it names directly, if any.
    pub fn force(&self) -> Option<&ForceName> {
        match self {
            Self::Sunk(name)
            | Self::SunkOf(name, _)
            | Self::Arrived(name)
            | Self::Gone(name)
            | Self::Near(name, _)
            | Self::Across(name)
            | Self::HullBelow(name, _) => Some(name),
            _ => None,
        }
    }
}
