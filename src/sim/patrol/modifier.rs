//! Something that changes a leg. A node's modifier lasts for that leg, and a refit or a prize for
//! the rest of the patrol.

use serde::Deserialize;

use super::rules::BuiltInName;
use crate::base::assets::{AssetId, BoundedF32, BoundedUsize, at_most};
use crate::sim::combat::Team;
use crate::sim::loadout::Stat;
use crate::sim::mission::BoundedText;
use crate::sim::mission::script::{Force, Trigger};

/// In per cent, or for homing torpedoes a number of them.
type Change = BoundedF32<-60, 100>;

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Modifier {
    /// The name that saves use.
    pub id: AssetId,
    pub name: BoundedText<18>,
    pub blurb: BoundedText<64>,
    /// Changes to the player's boat.
    #[serde(default, deserialize_with = "at_most::<_, _, 4>")]
    pub stats: Vec<(Stat, Change)>,
    #[serde(default)]
    pub pay: Change,
    /// The hull that is gained or lost after each leg.
    #[serde(default)]
    pub mends: Change,
    #[serde(default)]
    pub enemy_hull: Change,
    #[serde(default)]
    pub tows: BoundedUsize<0, 2>,
    pub visibility_m: Option<BoundedF32<20, 90>>,
    /// The maps on which a node never has it.
    #[serde(default)]
    pub not_on: Vec<BuiltInName>,
    /// A prize's prop, in the strongbox.
    pub prop: Option<AssetId>,
    /// These join the leg's mission. Their places are measured from the player's start.
    #[serde(default, rename = "force", deserialize_with = "at_most::<_, _, 2>")]
    pub forces: Vec<Force>,
    #[serde(default, rename = "trigger", deserialize_with = "at_most::<_, _, 2>")]
    pub triggers: Vec<Trigger>,
}

impl Modifier {
    /// Each thing that it does in a few words, and whether that is to the player's good.
    pub fn effects(&self) -> Vec<(String, bool)> {
        let stats = self.stats.iter();
        let mut effects =
            Vec::from_iter(stats.map(|&(stat, by)| (stat_label(stat, *by), *by > 0.0)));
        for (before, change, after, is_good) in [
            ("Pay ", *self.pay, "%", *self.pay > 0.0),
            ("Hull ", *self.mends, "% a leg", *self.mends > 0.0),
            (
                "Enemy hulls ",
                *self.enemy_hull,
                "%",
                *self.enemy_hull < 0.0,
            ),
            ("Tows ", *self.tows as f32, "", true),
        ] {
            effects
                .extend((change != 0.0).then(|| (format!("{before}{change:+}{after}"), is_good)));
        }
        if self.forces.iter().any(|force| force.team() == Team::Blue) {
            effects.push(("A second boat".into(), true));
        }
        effects.sort_by_key(|(_, is_good)| !is_good);
        effects
    }
}

/// A change to a stat, such as "Speed -10%".
pub fn stat_label(stat: Stat, change: f32) -> String {
    let unit = if stat == Stat::Homing { "" } else { "%" };
    format!("{} {change:+}{unit}", stat.name())
}
