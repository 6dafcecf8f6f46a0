//! Identifies every scene that can be played, and gives each its name on the command line.

use std::fmt;

use super::custom::{CustomKind, CustomScene};
use crate::sim::sea::map::MAPS;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Scene {
    /// The title screen, over a tour of the reef.
    #[default]
    Title,
    /// A free dive.
    Reef,
    /// A mission of the campaign, from 1.
    Mission(u8),
    /// A round at the periscope, from 1.
    Periscope(u8),
    /// Four against four, on one of [`MAPS`].
    Battle(&'static str),
    /// Lessons in morse, over a tour of the reef.
    MorseSchool,
    /// One of the Salvager's submarines, from 1, or [`Self::ENDLESS`].
    Salvage(u8),
    /// A run of generated missions. It always begins at [`Self::PATROL`].
    Patrol(PatrolPart),
    /// A fixed route, whose frames are timed.
    Bench,
    /// A mission, a map or a deck file that the player made.
    Own(CustomScene),
    /// Four against four, on a map that came in a [`MapBundle`](crate::sim::sea::MapBundle).
    Bundled,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PatrolPart {
    /// The pages between legs, over the boat in dock.
    Chart,
    Leg,
    Boarding,
}

impl Scene {
    /// The campaign's length.
    pub const MISSIONS: u8 = 12;
    pub const LAST_MISSION: Self = Self::Mission(Self::MISSIONS);
    /// How many periscope rounds there are.
    pub const PERISCOPES: u8 = 3;

    /// How many submarines the Salvager has.
    pub const HEISTS: u8 = 3;
    /// The Salvager's endless mode.
    pub const ENDLESS: Self = Self::Salvage(Self::HEISTS + 1);

    pub const PATROL: Self = Self::Patrol(PatrolPart::Chart);

    /// Every built-in scene.
    pub fn all() -> impl Iterator<Item = Self> {
        let numbered = (1..=Self::MISSIONS)
            .map(Self::Mission)
            .chain((1..=Self::PERISCOPES).map(Self::Periscope));
        [Self::Title, Self::Reef]
            .into_iter()
            .chain(numbered)
            .chain(MAPS.map(Self::Battle))
            .chain([Self::MorseSchool])
            .chain((1..=Self::HEISTS + 1).map(Self::Salvage))
            .chain([Self::PATROL, Self::Bench])
    }

    /// The missions, and then the boardings that they lead to.
    pub fn story() -> impl Iterator<Item = Self> {
        let missions = (1..=Self::MISSIONS).map(Self::Mission);
        missions.chain((1..=Self::HEISTS).map(Self::Salvage))
    }

    /// Whether its sea is only there to be looked at, with the autopilot at the helm.
    pub fn is_backdrop(self) -> bool {
        matches!(self, Self::Title | Self::MorseSchool)
    }

    /// Whether the player has no control of the boat.
    pub fn steers_itself(self) -> bool {
        self.is_backdrop() || self == Self::Bench
    }

    /// The kind of scene that it is, if players can make that kind.
    pub fn custom_kind(self) -> Option<CustomKind> {
        match self {
            Self::Mission(_) => Some(CustomKind::Mission),
            Self::Battle(_) | Self::Bundled => Some(CustomKind::Battle),
            Self::Salvage(_) => Some(CustomKind::Heist),
            Self::Own(custom) => Some(custom.kind),
            _ => None,
        }
    }

    /// Whether it is four against four.
    pub fn is_battle(self) -> bool {
        self.custom_kind() == Some(CustomKind::Battle)
    }

    pub fn is_heist(self) -> bool {
        self.custom_kind() == Some(CustomKind::Heist) || self == Self::Patrol(PatrolPart::Boarding)
    }

    pub fn is_patrol(self) -> bool {
        matches!(self, Self::Patrol(_))
    }

    /// The name of its mission, map or deck file, without folder or extension.
    pub fn file_stem(self) -> String {
        match self {
            Self::ENDLESS => "endless".into(),
            Self::Battle(map) => map.into(),
            Self::Own(custom) => custom.name().into(),
            _ => self.to_string(),
        }
    }

    /// Parses a value of `--scene`, ignoring letter case.
    pub fn from_name(name: &str) -> Option<Self> {
        let mut all = Self::all();
        all.find(|scene| scene.to_string().eq_ignore_ascii_case(name))
            .or(CustomScene::from_path(name).map(Self::Own))
    }
}

impl fmt::Display for Scene {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Title => write!(out, "title"),
            Self::Reef => write!(out, "reef"),
            Self::Mission(number) => write!(out, "mission-{number}"),
            Self::Periscope(number) => write!(out, "periscope-{number}"),
            Self::Battle(map) => write!(out, "battle-{map}"),
            Self::Salvage(_) if *self == Self::ENDLESS => write!(out, "salvage-endless"),
            Self::Salvage(number) => write!(out, "salvage-{number}"),
            Self::MorseSchool => write!(out, "morse-school"),
            Self::Patrol(PatrolPart::Chart) => write!(out, "patrol"),
            Self::Patrol(PatrolPart::Leg) => write!(out, "patrol-leg"),
            Self::Patrol(PatrolPart::Boarding) => write!(out, "patrol-boarding"),
            Self::Bench => write!(out, "bench"),
            Self::Own(custom) => custom.fmt(out),
            Self::Bundled => write!(out, "battle-custom"),
        }
    }
}
