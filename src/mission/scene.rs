//! The names of all that can be played.

use std::fmt;

use crate::sea::map::MAPS;

/// Something to play.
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
}

impl Scene {
    /// The campaign's length.
    pub const MISSIONS: u8 = 12;
    /// The rounds at the periscope.
    pub const PERISCOPES: u8 = 3;

    /// Every scene.
    pub fn all() -> impl Iterator<Item = Self> {
        let numbered = (1..=Self::MISSIONS)
            .map(Self::Mission)
            .chain((1..=Self::PERISCOPES).map(Self::Periscope));
        [Self::Title, Self::Reef]
            .into_iter()
            .chain(numbered)
            .chain(MAPS.map(Self::Battle))
            .chain([Self::MorseSchool])
    }

    /// Whether its sea is only there to be looked at, with the autopilot at the helm.
    pub fn is_backdrop(self) -> bool {
        matches!(self, Self::Title | Self::MorseSchool)
    }

    /// The scene that `--scene` calls this, in any case.
    pub fn named(name: &str) -> Option<Self> {
        Self::all().find(|scene| scene.to_string().eq_ignore_ascii_case(name))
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
            Self::MorseSchool => write!(out, "morse-school"),
        }
    }
}
