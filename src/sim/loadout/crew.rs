//! The crew, each of whom makes a boat better at one thing and worse at another.

use serde::Deserialize;

use crate::base::assets::BoundedUsize;
use crate::base::rank::Rank;
use crate::sim::mission::Scene;
use crate::sim::sea::{BoatStats, Percent};

/// Something that a boat can be good at.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Stat {
    Hull,
    Speed,
    Turn,
    /// How fast it rises and dives.
    Dive,
    /// How hard its torpedoes hit.
    Damage,
    /// How fast its tubes load.
    Reload,
    /// How many homing torpedoes it carries.
    Homing,
    /// How long it can mask.
    Air,
    /// How far its sonar reaches.
    Sonar,
    /// How soon it gains and loses speed.
    Pickup,
    // The rest are the fields of `Knacks`.
    Quiet,
    Mending,
    Padding,
    Fuse,
    Lock,
    Crates,
    Pay,
}

impl Stat {
    /// Those by which the shipyard compares boats. [`Self::gift`] has words for the rest.
    pub const ALL: [Self; 9] = [
        Self::Hull,
        Self::Speed,
        Self::Turn,
        Self::Dive,
        Self::Damage,
        Self::Reload,
        Self::Homing,
        Self::Air,
        Self::Sonar,
    ];

    /// What the shipyard calls the stat.
    pub fn name(self) -> &'static str {
        [
            "Hull", "Speed", "Turn", "Dive", "Damage", "Reload", "Homing", "Air", "Sonar",
            "Pickup", "Quiet", "Mending", "Padding", "Fuse", "Lock", "Crates", "Pay",
        ][self as usize]
    }

    /// What so many per cent more of it does, unless the shipyard has a bar to show that.
    pub fn gift(self, percent: usize) -> Option<String> {
        Some(match self {
            Self::Pickup => format!("Gets under way, and stops, {percent}% faster"),
            Self::Quiet => format!("Your screw is heard {percent}% less far"),
            Self::Mending => {
                format!("Mends {percent}% of the hull a minute, at half speed or less")
            }
            Self::Padding => format!("Mines, depth charges and bumps do {percent}% less"),
            Self::Fuse => format!("Torpedoes go off {percent}% further from a hull"),
            Self::Lock => format!("Homing locks take {percent}% less time"),
            Self::Crates => format!("Crates hold {percent}% more"),
            Self::Pay => format!("Missions and battles pay {percent}% more salvage"),
            _ => return None,
        })
    }

    /// How good a boat is at it. More is always better.
    pub fn of(self, stats: &BoatStats) -> f32 {
        match self {
            Self::Reload => 1.0 / stats.reload_s,
            Self::Homing => stats.homing.into(),
            Self::Pickup => 1.0 / stats.inertia_s,
            _ if let Some(percent) = self.knack(&mut stats.clone()) => percent.more(),
            _ => self.field(&mut stats.clone()).map_or(0.0, |number| *number),
        }
    }

    fn knack(self, stats: &mut BoatStats) -> Option<&mut Percent> {
        let knacks = &mut stats.knacks;
        match self {
            Self::Quiet => Some(&mut knacks.quiet),
            Self::Mending => Some(&mut knacks.mending),
            Self::Padding => Some(&mut knacks.padding),
            Self::Fuse => Some(&mut knacks.fuse),
            Self::Lock => Some(&mut knacks.lock),
            Self::Crates => Some(&mut knacks.crates),
            Self::Pay => Some(&mut knacks.pay),
            _ => None,
        }
    }

    fn field(self, stats: &mut BoatStats) -> Option<&mut f32> {
        match self {
            Self::Hull => Some(&mut stats.hull),
            Self::Speed => Some(&mut stats.speed_m_per_s),
            Self::Turn => Some(&mut stats.turn_deg_per_s),
            Self::Dive => Some(&mut stats.climb_m_per_s),
            Self::Damage => Some(&mut stats.damage),
            Self::Air => Some(&mut stats.air_s),
            Self::Sonar => Some(&mut stats.sonar_m),
            _ => None,
        }
    }

    /// Makes a boat better by so many per cent, or for [`Stat::Homing`] by so many torpedoes.
    pub fn change(self, stats: &mut BoatStats, amount: i8) {
        let factor = 1.0 + f32::from(amount) / 100.0;
        match self {
            Self::Reload => stats.reload_s /= factor,
            Self::Homing => stats.homing = stats.homing.saturating_add_signed(amount),
            Self::Pickup => stats.inertia_s /= factor,
            _ if let Some(percent) = self.knack(stats) => {
                percent.0 = percent.0.saturating_add(amount)
            }
            _ => self
                .field(stats)
                .into_iter()
                .for_each(|number| *number *= factor),
        }
    }
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CrewMember {
    /// The name that saves use.
    pub id: String,
    /// The name on screen.
    pub name: String,
    /// One line about them.
    #[serde(default)]
    pub blurb: String,
    /// In salvage, the currency.
    #[serde(default)]
    pub price: u32,
    /// The rank at which the shipyard offers them.
    #[serde(default)]
    pub rank: Rank,
    /// The campaign's mission in which they are a castaway. Such a member can't be hired.
    found_in: Option<BoundedUsize<1, { Scene::MISSIONS as usize }>>,
    /// Where in that mission to look.
    #[serde(default)]
    pub hint: String,
    /// What they improve: by so many per cent, or so many homing torpedoes.
    pub gives: (Stat, BoundedUsize<1, 60>),
    /// What they make worse, in the same units.
    pub takes: (Stat, BoundedUsize<1, 60>),
}

impl CrewMember {
    /// The scene in which they are rescued, unless they are for hire.
    pub fn found_in(&self) -> Option<Scene> {
        self.found_in.map(|number| Scene::Mission(*number as u8))
    }

    pub(super) fn apply(&self, stats: &mut BoatStats) {
        self.gives.0.change(stats, *self.gives.1 as i8);
        self.takes.0.change(stats, -(*self.takes.1 as i8));
    }
}
