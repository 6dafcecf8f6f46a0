//! The boats and crew that the shipyard sells, and the stats of a boat once it is fitted out.

mod crew;
mod ids;

use serde::{Deserialize, Serialize};

pub use crew::{CrewMember, Stat};
pub use ids::LoadoutIds;

use crate::base::assets::{
    BoundedF32, BoundedUsize, Diagnostic, FormatVersion, Storage, load_toml, parse_toml,
    read_romfs_text,
};
use crate::base::rank::Rank;
use crate::sim::sea::{Ability, BoatStats};

/// The boats that a player can own, in the order in which the network counts them. The first is
/// theirs from the start.
pub const BOATS: [&str; 24] = [
    "dabchick",
    "sprat",
    "limpet",
    "garfish",
    "grebe",
    "skate",
    "angler",
    "dogfish",
    "nautilus",
    "lamprey",
    "pike",
    "walrus",
    "wrasse",
    "urchin",
    "cuttle",
    "narwhal",
    "moray",
    "lionfish",
    "manatee",
    "puffer",
    "medusa",
    "mimic",
    "hammerhead",
    "mantis",
];
/// How many of the crew a boat carries.
pub const CREW_SLOTS: usize = 3;

/// A kind of boat, as in `romfs/boats/`.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct BoatClass {
    #[serde(rename = "version")]
    _version: Option<FormatVersion>,
    /// The name on screen.
    pub name: String,
    /// One line on what it is good and bad at.
    #[serde(default)]
    pub blurb: String,
    /// In salvage, the currency.
    #[serde(default)]
    pub price: u32,
    /// The rank at which the shipyard offers it.
    #[serde(default)]
    pub rank: Rank,
    /// Its name in `romfs/models/`.
    pub model: String,
    length_m: BoundedF32<5, 30>,
    radius_m: BoundedF32<1, 5>,
    speed_m_per_s: BoundedF32<1, 20>,
    inertia_s: BoundedF32<1, 10>,
    turn_deg_per_s: BoundedF32<5, 90>,
    climb_m_per_s: BoundedF32<1, 10>,
    reload_s: BoundedF32<1, 20>,
    hull: BoundedF32<10, 5000>,
    damage: BoundedF32<1, 200>,
    #[serde(default)]
    homing: BoundedUsize<0, 99>,
    air_s: BoundedF32<0, 200>,
    sonar_m: BoundedF32<50, 400>,
    pub ability: Option<Ability>,
    /// One line on what its ability does.
    #[serde(default)]
    pub ability_blurb: String,
}

impl BoatClass {
    /// Reads a boat of `romfs/boats/`.
    pub fn load(storage: &dyn Storage, id: &str) -> Result<Self, Diagnostic> {
        load_toml(storage, "boats", id)
    }

    /// The stats before any crew changes them.
    pub fn stats(&self) -> BoatStats {
        BoatStats {
            length_m: *self.length_m,
            radius_m: *self.radius_m,
            speed_m_per_s: *self.speed_m_per_s,
            inertia_s: *self.inertia_s,
            turn_deg_per_s: *self.turn_deg_per_s,
            climb_m_per_s: *self.climb_m_per_s,
            reload_s: *self.reload_s,
            hull: *self.hull,
            damage: *self.damage,
            homing: *self.homing as u8,
            air_s: *self.air_s,
            sonar_m: *self.sonar_m,
            ability: self.ability,
            knacks: Default::default(),
        }
    }
}

/// A boat as a player has fitted it out, by ids.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Loadout {
    /// One of [`BOATS`].
    pub boat: String,
    /// A paint of `romfs/paints.toml`. In a loadout that is to be drawn it may be any
    /// [`PaintJob`](crate::base::assets::paint::PaintJob).
    pub paint: String,
    /// Up to [`CREW_SLOTS`] ids from `romfs/crew.toml`.
    pub crew: Vec<String>,
}

impl Default for Loadout {
    fn default() -> Self {
        Self {
            boat: BOATS[0].into(),
            paint: "works".into(),
            crew: Vec::new(),
        }
    }
}

/// `romfs/crew.toml`.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CrewFile {
    #[serde(rename = "version")]
    _version: Option<FormatVersion>,
    /// Everybody who can be hired or found.
    pub crew: Vec<CrewMember>,
}

/// Every class of boat and every crew member.
#[derive(Clone, Debug)]
pub struct Catalogue {
    /// In the order of [`BOATS`].
    pub boats: Vec<BoatClass>,
    /// In the shipyard's order.
    pub crew: Vec<CrewMember>,
}

impl Catalogue {
    pub fn load(storage: &dyn Storage) -> Result<Self, Diagnostic> {
        let boats = BOATS
            .iter()
            .map(|id| BoatClass::load(storage, id))
            .collect::<Result<_, _>>()?;
        Ok(Self {
            boats,
            crew: parse_toml::<CrewFile>(&read_romfs_text(storage, "crew.toml")?)?.crew,
        })
    }

    /// A loadout's class of boat, or the first class if its id is unknown.
    pub fn class(&self, loadout: &Loadout) -> &BoatClass {
        &self.boats[BOATS.iter().position(|id| *id == loadout.boat).unwrap_or(0)]
    }

    /// The stats of a loadout's boat with its crew aboard.
    pub fn stats(&self, loadout: &Loadout) -> BoatStats {
        let mut stats = self.class(loadout).stats();
        let aboard = self
            .crew
            .iter()
            .filter(|member| loadout.crew.contains(&member.id));
        aboard
            .take(CREW_SLOTS)
            .for_each(|member| member.apply(&mut stats));
        stats
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::assets::RepoStorage;

    #[test]
    fn each_of_twenty_four_crew_members_gives_one_thing_and_takes_another_on_every_boat() {
        let catalogue = Catalogue::load(&RepoStorage).unwrap();
        assert_eq!(catalogue.crew.len(), 24);
        for boat in BOATS {
            let bare = Loadout {
                boat: boat.into(),
                ..Loadout::default()
            };
            for member in &catalogue.crew {
                let with = catalogue.stats(&Loadout {
                    crew: vec![member.id.clone()],
                    ..bare.clone()
                });
                let gain = |stat: Stat| stat.of(&with) - stat.of(&catalogue.stats(&bare));
                assert!(
                    gain(member.gives.0) > 0.0 && gain(member.takes.0) < 0.0,
                    "{} on {boat}",
                    member.id
                );
            }
        }
    }

    #[test]
    fn no_boat_is_as_good_as_another_in_everything() {
        let boats = Catalogue::load(&RepoStorage).unwrap().boats;
        for (index, one) in boats.iter().enumerate() {
            for other in boats[..index].iter().chain(&boats[index + 1..]) {
                let is_worse = |stat: &Stat| stat.of(&one.stats()) < stat.of(&other.stats());
                assert!(
                    Stat::ALL.iter().any(is_worse),
                    "{} outdoes {}",
                    one.name,
                    other.name
                );
            }
        }
    }
}
