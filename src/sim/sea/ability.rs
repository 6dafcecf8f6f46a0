//! A boat's ability, as the `[ability]` table of its file describes it. `sim::combat` has the rules.

use serde::Deserialize;

use crate::base::assets::{BoundedF32, BoundedUsize};
use crate::sim::time::nearest_ticks;

type Damage = BoundedF32<0, 200>;

/// The boats that have one kind of ability.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Family {
    Mend,
    Decoy,
    Ram,
    Silent,
    Spread,
    Mine,
}

impl Family {
    /// In the order in which ranks first open them.
    pub const ALL: [Self; 6] = [
        Self::Mend,
        Self::Decoy,
        Self::Ram,
        Self::Silent,
        Self::Spread,
        Self::Mine,
    ];
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Ability {
    #[serde(default)]
    pub lasts_s: BoundedF32<0, 30>,
    /// From its end until it is ready again.
    pub cooldown_s: BoundedF32<1, 120>,
    /// How often a boat can use it, if there is a limit. An ammunition crate gives one use back.
    pub uses: Option<BoundedUsize<1, 9>>,
    /// While it lasts: what the boat's speed is multiplied by, and the share of damage that is stopped.
    #[serde(default = "one")]
    pub speed: BoundedF32<0, 3>,
    #[serde(default)]
    pub armour: BoundedF32<0, 1>,
    pub does: AbilityEffect,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum AbilityEffect {
    Mend(MendStats),
    Decoy(DecoyStats),
    Ram(RamStats),
    Silent(SilentStats),
    Spread(SpreadStats),
    Mine(MineStats),
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MendStats {
    /// The hull that one use gives back to the boat, and to each friend in range.
    pub own: Damage,
    pub friends: Damage,
    pub range_m: BoundedF32<5, 100>,
    /// Whether it also gives each of them air, and a homing torpedo.
    #[serde(default)]
    pub supplies: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct DecoyStats {
    pub throttle: BoundedF32<0, 1>,
    /// The torpedoes and pings that it takes to burst it.
    #[serde(default)]
    pub hits: BoundedUsize<1, 9>,
    /// With any, it makes for the nearest enemy and blows up there.
    #[serde(default)]
    pub damage: Damage,
    /// Whether it turns and dives the opposite way to its boat.
    #[serde(default)]
    pub mirrors: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RamStats {
    pub damage: Damage,
    /// It strikes every enemy hull this near to its bow.
    pub reach_m: BoundedF32<1, 15>,
    /// How long the tubes of a boat that it strikes are out of action.
    #[serde(default)]
    pub jams_s: BoundedF32<0, 20>,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SilentStats {
    /// Friends this near as it starts are silent too.
    #[serde(default)]
    pub covers_m: BoundedF32<0, 100>,
    /// What the damage of a torpedo that is fired from silence is multiplied by.
    #[serde(default = "one")]
    pub power: BoundedF32<1, 4>,
    /// Whether the first torpedo ends the silence.
    #[serde(default)]
    pub one_shot: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SpreadStats {
    /// They leave one after another, over the time that the ability lasts.
    pub count: BoundedUsize<2, 8>,
    /// From the first to the last.
    pub fan_deg: BoundedF32<0, 90>,
    /// The share of a torpedo's damage that each does.
    pub power: BoundedF32<0, 2>,
    pub range_m: BoundedF32<20, 150>,
    /// Whether they fan out up and down, and not from side to side.
    #[serde(default)]
    pub upright: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MineStats {
    /// Several are laid in a line abeam.
    #[serde(default)]
    pub count: BoundedUsize<1, 3>,
    pub damage: Damage,
    /// An enemy hull this near sets one off.
    pub trigger_m: BoundedF32<3, 20>,
    /// With any, they are thrown this far ahead, and not dropped astern.
    #[serde(default)]
    pub throw_m: BoundedF32<0, 40>,
    /// How fast one creeps towards an enemy that it hears.
    #[serde(default)]
    pub creep_m_per_s: BoundedF32<0, 10>,
}

fn one<const LOW: i32, const HIGH: i32>() -> BoundedF32<LOW, HIGH> {
    BoundedF32(1.0)
}

impl Ability {
    pub fn family(&self) -> Family {
        match self.does {
            AbilityEffect::Mend(_) => Family::Mend,
            AbilityEffect::Decoy(_) => Family::Decoy,
            AbilityEffect::Ram(_) => Family::Ram,
            AbilityEffect::Silent(_) => Family::Silent,
            AbilityEffect::Spread(_) => Family::Spread,
            AbilityEffect::Mine(_) => Family::Mine,
        }
    }

    /// One that takes no time still lasts for the tick in which it is used.
    pub fn lasts_ticks(&self) -> u16 {
        (nearest_ticks(*self.lasts_s) as u16).max(1)
    }

    pub fn cooldown_ticks(&self) -> u16 {
        nearest_ticks(*self.cooldown_s) as u16
    }
}
