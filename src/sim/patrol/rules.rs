//! The format of `romfs/patrol.toml`: all that a patrol is generated from.

use serde::Deserialize;
use toml::Spanned;

use super::Modifier;
use super::chart::{LANES, SHEETS};
use crate::base::assets::{
    AssetId, BoundedUsize, Diagnostic, FormatVersion, Storage, TextFile, at_most, parse_toml,
    read_romfs_text,
};
use crate::base::maths::Rng;
use crate::sim::mission::script::{Condition, PerDifficulty};
use crate::sim::mission::{BoundedText, SharedLine};
use crate::sim::sea::Weather;
use crate::sim::sea::map::MAPS;

pub type Percent = BoundedUsize<0, 100>;

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PatrolRules {
    #[serde(rename = "version")]
    _version: Option<FormatVersion>,
    /// How often a boat that is sunk is raised again.
    pub tows: PerDifficulty<BoundedUsize<0, 5>>,
    /// The hull that it is raised with.
    pub towed_hull: BoundedUsize<1, 100>,
    /// By a leg's risk.
    pub pay: PerDifficulty<BoundedUsize<0, 500>>,
    /// What is added to enemy boats' hulls: on each sheet, and to a boss's for each leg lost.
    pub sheet_hull: [Percent; SHEETS],
    pub alarm_hull: Percent,
    /// How often the Salvager may be caught on a boarding, and the hull that failing one costs.
    pub boarding_tries: PerDifficulty<BoundedUsize<1, 9>>,
    pub boarding_damage: Percent,
    /// In a leg that is not a boss's, any boat of a group may stand in for any other.
    #[serde(deserialize_with = "at_most::<_, _, 8>")]
    pub fleets: Vec<Choices<AssetId>>,
    /// What may be said while the boat is refitted, and when an enemy lies crippled.
    pub refitting: Choices<SharedLine>,
    pub crippled: Choices<SharedLine>,
    #[serde(deserialize_with = "at_most::<_, _, 8>")]
    pub chatter: Vec<Chatter>,
    #[serde(rename = "sea")]
    pub seas: Choices<Sea>,
    #[serde(rename = "leg", deserialize_with = "at_most::<_, _, 32>")]
    pub kinds: Vec<LegKind>,
    #[serde(rename = "modifier", deserialize_with = "at_most::<_, _, 32>")]
    pub modifiers: Vec<Modifier>,
    #[serde(rename = "refit", deserialize_with = "at_most::<_, _, 48>")]
    pub refits: Vec<Modifier>,
    #[serde(rename = "prize")]
    pub prizes: Choices<Modifier>,
}

/// A list that is never empty, for a seed to pick from.
#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "Vec<T>")]
pub struct Choices<T>(Vec<T>);

impl<T> TryFrom<Vec<T>> for Choices<T> {
    type Error = &'static str;

    fn try_from(list: Vec<T>) -> Result<Self, Self::Error> {
        let fits = (1..=32).contains(&list.len());
        (fits.then_some(Self(list))).ok_or("this is a list of from 1 to 32 things")
    }
}

impl<T> Choices<T> {
    pub fn pick(&self, rng: &mut Rng) -> &T {
        &self.0[rng.below(self.0.len())]
    }
}

impl<T> std::ops::Deref for Choices<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.0
    }
}

/// One of these lines is said, in any leg, when a condition is first met.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Chatter {
    pub when: Condition,
    pub lines: Choices<SharedLine>,
}

/// A map, and the weather that it may have.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Sea {
    pub map: BuiltInName,
    pub weather: Choices<Weather>,
}

/// One of [`MAPS`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BuiltInName(pub &'static str);

impl<'de> Deserialize<'de> for BuiltInName {
    fn deserialize<D: serde::Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
        let id = AssetId::deserialize(source)?;
        let known = MAPS.into_iter().find(|it| *it == id.as_str());
        known.map(Self).ok_or_else(|| {
            serde::de::Error::custom(format_args!("`{id}` is not one of the game's maps"))
        })
    }
}

/// A kind of leg. Its mission is `romfs/patrol/ID.toml`, unless it is a dock.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LegKind {
    pub id: Spanned<AssetId>,
    pub name: BoundedText<18>,
    pub summary: BoundedText<64>,
    pub emblem: Emblem,
    #[serde(default)]
    pub role: Role,
    /// In place of the pay that goes with its risk.
    pub pay: Option<BoundedUsize<0, 1000>>,
    /// The hull that is mended afterwards, if the player takes no refit.
    #[serde(default = "usual_mending")]
    pub mends: Percent,
    /// The maps that it suits. Without any, it suits them all.
    #[serde(default)]
    pub maps: Vec<BuiltInName>,
    /// The ids of the modifiers that it never has.
    #[serde(default)]
    pub never: Vec<AssetId>,
    /// One is said of it on the chart.
    pub hails: Choices<SharedLine>,
}

fn usual_mending() -> Percent {
    BoundedUsize(30)
}

/// Where on a chart a kind of leg goes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Role {
    #[default]
    Ordinary,
    /// Its force `prize` may be boarded afterwards.
    Prize,
    /// There is nothing to play: it only mends or refits.
    Dock,
    /// The boss of the first sheet.
    Captain,
    /// The boss of the last.
    Giant,
}

impl Role {
    pub fn is_boss(self) -> bool {
        matches!(self, Self::Captain | Self::Giant)
    }
}

/// The picture that stands for a kind of leg.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Emblem {
    Sight,
    Periscope,
    Shield,
    Mine,
    Fish,
    Hook,
    Eye,
    Lifebelt,
    Flag,
    Key,
    Anchor,
    Skull,
}

impl PatrolRules {
    pub fn load(storage: &dyn Storage) -> Result<Self, Diagnostic> {
        Self::parse(&read_romfs_text(storage, "patrol.toml")?)
    }

    /// Also makes sure that a chart can be filled.
    pub fn parse(file: &TextFile) -> Result<Self, Diagnostic> {
        let rules: Self = parse_toml(file)?;
        for (role, least) in [
            (Role::Ordinary, 2 * LANES),
            (Role::Prize, 1),
            (Role::Dock, 1),
            (Role::Captain, 1),
            (Role::Giant, 1),
        ] {
            if rules.kinds_of(role).count() < least {
                let role = format!("{role:?}").to_lowercase();
                let cause = format!("a chart needs at least {least} of the role `{role}`");
                return Err(Diagnostic::in_file(&file.name, cause));
            }
        }
        for kind in &rules.kinds {
            let is_unknown = |id: &&AssetId| rules.modifiers.iter().all(|it| it.id != **id);
            let cause = match kind.never.iter().find(is_unknown) {
                Some(id) => format!("there is no modifier `{id}`"),
                None if rules.seas_for(kind).next().is_none() => {
                    format!("no `sea` has a map that `{}` suits", kind.id)
                }
                None => continue,
            };
            return Err(file.diagnostic_at(kind.id.span().start, cause));
        }
        Ok(rules)
    }

    /// Each speaker of the lines that are said between legs, once.
    pub fn page_speakers(&self) -> Vec<String> {
        let hails = self.kinds.iter().flat_map(|kind| kind.hails.iter());
        let lines = hails.chain(&*self.refitting).chain(&*self.crippled);
        let mut speakers = Vec::from_iter(lines.map(|line| line.0.speaker.clone()));
        speakers.sort();
        speakers.dedup();
        speakers
    }

    /// The indices in `kinds` of those that have a role.
    pub fn kinds_of(&self, role: Role) -> impl Iterator<Item = usize> {
        (0..self.kinds.len()).filter(move |&index| self.kinds[index].role == role)
    }

    pub fn seas_for(&self, kind: &LegKind) -> impl Iterator<Item = &Sea> {
        (self.seas.iter()).filter(|sea| kind.maps.is_empty() || kind.maps.contains(&sea.map))
    }

    /// The indices in `modifiers` of those that a kind of leg may have on a map.
    pub fn modifiers_for(&self, kind: &LegKind, map: &str) -> impl Iterator<Item = usize> {
        (0..self.modifiers.len()).filter(move |&index| {
            let modifier = &self.modifiers[index];
            matches!(kind.role, Role::Ordinary | Role::Prize)
                && !kind.never.contains(&modifier.id)
                && modifier.not_on.iter().all(|other| other.0 != map)
        })
    }
}
