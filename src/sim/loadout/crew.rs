//! The crew, each of whom makes a boat better at one thing and worse at another.

use serde::Deserialize;

use crate::base::assets::BoundedUsize;
use crate::base::rank::Rank;
use crate::sim::sea::BoatStats;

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
}

impl Stat {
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
        ][self as usize]
    }

    /// How good a boat is at it. More is always better.
    pub fn of(self, stats: &BoatStats) -> f32 {
        match self {
            Self::Reload => 1.0 / stats.reload_s,
            Self::Homing => stats.homing.into(),
            _ => self.field(&mut stats.clone()).map_or(0.0, |number| *number),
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
            Self::Reload | Self::Homing => None,
        }
    }

    /// Makes a boat better by so many per cent, or for [`Stat::Homing`] by so many torpedoes.
    fn change(self, stats: &mut BoatStats, amount: i8) {
        let factor = 1.0 + f32::from(amount) / 100.0;
        match self {
            Self::Reload => stats.reload_s /= factor,
            Self::Homing => stats.homing = stats.homing.saturating_add_signed(amount),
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
    /// What they improve: by so many per cent, or so many homing torpedoes.
    pub gives: (Stat, BoundedUsize<1, 60>),
    /// What they make worse, in the same units.
    pub takes: (Stat, BoundedUsize<1, 60>),
}

impl CrewMember {
    pub(super) fn apply(&self, stats: &mut BoatStats) {
        self.gives.0.change(stats, *self.gives.1 as i8);
        self.takes.0.change(stats, -(*self.takes.1 as i8));
    }
}
