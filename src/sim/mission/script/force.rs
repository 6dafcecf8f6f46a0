//! A mission's `[[force]]`s: what each is made of, where it appears and what it does.

use serde::Deserialize;
use toml::Spanned;

use super::{Degrees, ForceName, MapPoint, PerDifficulty, defaults};
use crate::base::assets::{AssetId, BoundedF32, BoundedUsize, at_most};
use crate::chat::MAX_NAME_CHARS;
use crate::sim::bots::Skill;
use crate::sim::combat::{ShipKind, Supply, Team};
use crate::sim::mission::text::BoundedText;

/// Things of one kind that appear together.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Force {
    pub name: ForceName,
    pub of: ForceKind,
    /// What the first of its boats or ships are called. The rest are named for their kind.
    #[serde(default, deserialize_with = "at_most::<_, _, 24>")]
    pub names: Vec<BoundedText<MAX_NAME_CHARS>>,
    team: Option<Team>,
    /// Where each starts.
    #[serde(deserialize_with = "at_most::<_, _, 64>")]
    pub at: Vec<Spanned<MapPoint>>,
    /// How many of the `at` points are used.
    pub count: Option<PerDifficulty<BoundedUsize<0, 64>>>,
    /// Without one, they face their route or the player.
    pub bearing_deg: Option<Degrees>,
    #[serde(default, deserialize_with = "at_most::<_, _, 32>")]
    pub route: Vec<Spanned<MapPoint>>,
    #[serde(default)]
    pub then: RouteEnd,
    speed_m_per_s: Option<BoundedF32<0, 12>>,
    #[serde(default)]
    pub duty: Duty,
    pub skill: Option<PerDifficulty<Skill>>,
    /// A multiplier for the hull of each member.
    pub hull: Option<BoundedF32<0, 10>>,
    /// Whether its boats have their abilities.
    #[serde(default)]
    pub abilities: bool,
}

/// What a force is made of. A list is cycled through, one entry for each start point.
#[derive(Clone, Debug, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum ForceKind {
    Boats(Vec<Spanned<AssetId>>),
    Ships(Vec<ShipKind>),
    Crates(Vec<Supply>),
    Mines,
    /// `each` mines round each start point, scattered up to `spread_m` either way: east, south and
    /// up.
    Minefield {
        each: PerDifficulty<BoundedUsize<0, 64>>,
        #[serde(default = "defaults::spread_m")]
        spread_m: [BoundedF32<0, 200>; 3],
    },
}

/// What ships do at the end of their route.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum RouteEnd {
    #[default]
    Stop,
    Loop,
    Leave,
}

/// What boats are there to do.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Duty {
    #[default]
    Fight,
    Hold,
    /// Stay within so far of where they start.
    Guard(BoundedF32<10, 200>),
    /// Go quietly round the force's route.
    Patrol,
    Attack(ForceName),
    /// Go slowly round the force's route, whatever happens.
    Cruise,
    /// Circle the player, at their depth.
    Stalk,
}

impl Duty {
    /// Whether a boat uses its tubes.
    pub fn is_armed(&self) -> bool {
        !matches!(self, Self::Hold | Self::Cruise | Self::Stalk)
    }
}

impl Force {
    pub fn team(&self) -> Team {
        self.team.unwrap_or(Team::Red)
    }

    /// How fast its ships follow their route.
    pub fn speed_m_per_s(&self) -> f32 {
        self.speed_m_per_s.map_or(4.0, |speed| *speed)
    }

    /// The start points that are used at a difficulty.
    pub fn start_points(&self, difficulty: u8) -> impl Iterator<Item = MapPoint> {
        let count = self
            .count
            .map_or(self.at.len(), |count| *count.at(difficulty));
        self.at.iter().take(count).map(|point| *point.get_ref())
    }
}
