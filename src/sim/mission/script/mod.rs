//! The format of a mission's file, as in `romfs/missions/`.

mod boss;
mod defaults;
mod places;

use glam::{Vec2, Vec3};
use serde::Deserialize;
use toml::Spanned;

pub use boss::{Armour, SpecialAttack};
pub use places::PlaceUse;

use super::text::{BoundedText, SharedLine};
use crate::base::assets::{AssetId, BoundedF32, BoundedUsize, FormatVersion, at_most};
use crate::base::id_vec::define_id;
use crate::base::maths::FastMinMax;
use crate::chat::MAX_NAME_CHARS;
use crate::sim::Tune;
use crate::sim::bots::Skill;
use crate::sim::combat::{ShipKind, Supply, Team};
use crate::sim::sea::{Weather, World};

/// Ships come from beyond the map.
type Metres = BoundedF32<-600, 1500>;
type Share = BoundedF32<0, 1>;
type Seconds = BoundedF32<1, 900>;
type Degrees = BoundedF32<-360, 360>;
/// The name of a force, with its span in the file.
pub type ForceName = Spanned<AssetId>;

define_id! {
    /// One of a script's forces, in the file's order, or the player.
    pub struct ForceId;
    /// One of a script's objectives, in the order of play.
    pub struct ObjectiveId;
}

impl ObjectiveId {
    pub const FIRST: Self = Self(0);
}

/// A value for each difficulty.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(transparent)]
pub struct PerDifficulty<T>(pub [T; 3]);

impl<T: Copy> PerDifficulty<T> {
    /// The value at a difficulty from 1 to 3.
    pub fn at(&self, difficulty: u8) -> T {
        self.0[usize::from(difficulty.clamp(1, 3) - 1)]
    }
}

/// East, south, and a height above the seabed or, if negative, a depth below the surface.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(transparent)]
pub struct MapPoint([Metres; 3]);

impl MapPoint {
    /// East and south, without the height.
    pub fn xz(self) -> Vec2 {
        Vec2::new(*self.0[0], *self.0[1])
    }

    /// The position in the world, kept below the surface.
    pub fn position(self, world: &World) -> Vec3 {
        let [x, z, level] = self.0.map(|metres| *metres);
        let ground = if level > 0.0 {
            world.seabed.height(x, z)
        } else {
            0.0
        };
        Vec3::new(x, (ground + level).at_most(-1.0), z)
    }
}

/// A parsed mission file.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MissionScript {
    #[serde(rename = "version")]
    _version: Option<FormatVersion>,
    pub name: BoundedText<22>,
    #[serde(default)]
    pub summary: BoundedText<44>,
    pub map: Spanned<AssetId>,
    #[serde(default)]
    pub weather: Weather,
    pub visibility_m: Option<BoundedF32<20, 90>>,
    #[serde(default)]
    pub periscope_only: bool,
    /// A mission that has one keeps a score.
    pub score_to_win: Option<PerDifficulty<BoundedUsize<1, 60000>>>,
    /// What each torpedo that hits nothing takes from the score.
    #[serde(default)]
    pub miss_costs: BoundedUsize<0, 1000>,
    /// Whether the seed changes the way, the order and the speed of each stage's ships.
    #[serde(default)]
    pub vary_ships: bool,
    /// The pay for a bronze at difficulty 1.
    #[serde(default = "defaults::salvage")]
    pub salvage: BoundedUsize<0, 2000>,
    pub start: Spanned<MapPoint>,
    #[serde(default)]
    pub bearing_deg: Degrees,
    #[serde(default, deserialize_with = "at_most::<_, _, 16>")]
    pub briefing: Vec<SharedLine>,
    #[serde(default = "defaults::victory")]
    pub victory: BoundedText<60>,
    #[serde(default = "defaults::medals", rename = "medal")]
    pub medals: [MedalGoal; 2],
    #[serde(default, rename = "force", deserialize_with = "at_most::<_, _, 32>")]
    pub forces: Vec<Force>,
    #[serde(rename = "stage")]
    pub objectives: Spanned<Vec<Objective>>,
    #[serde(default, rename = "trigger", deserialize_with = "at_most::<_, _, 16>")]
    pub triggers: Vec<Trigger>,
    /// The cutscene after a win.
    #[serde(default, deserialize_with = "at_most::<_, _, 8>")]
    pub ending: Vec<CameraShot>,
}

/// A goal that earns a better medal.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MedalGoal {
    pub text: BoundedText<30>,
    pub when: Condition,
}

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

/// A `[[stage]]` of the file. Objectives are played in order, and finishing the last wins the
/// mission.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Objective {
    pub task: BoundedText<40>,
    #[serde(default, deserialize_with = "at_most::<_, _, 16>")]
    pub begin: Vec<MissionAction>,
    pub until: Condition,
    /// Whether the player must find the objective without a marker.
    #[serde(default)]
    pub unmarked: bool,
    /// A label, and the force whose hull it shows.
    pub gauge: Option<(BoundedText<22>, ForceName)>,
    pub limit_s: Option<PerDifficulty<Seconds>>,
    /// The reason shown when time runs out. Without one, the objective just ends.
    pub too_late: Option<BoundedText<60>>,
    pub music: Option<Tune>,
    #[serde(default, rename = "trigger", deserialize_with = "at_most::<_, _, 16>")]
    pub triggers: Vec<Trigger>,
}

/// Actions that run once a condition is met.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Trigger {
    pub when: Condition,
    #[serde(deserialize_with = "at_most::<_, _, 16>")]
    pub then: Vec<MissionAction>,
    /// It may happen again after this long.
    pub again_s: Option<PerDifficulty<Seconds>>,
}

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
}

impl StatKind {
    /// In the order of their discriminants.
    pub const ALL: [Self; 16] = [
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
    ];
}

/// Something that a script makes happen.
#[derive(Clone, Debug, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum MissionAction {
    Say(SharedLine),
    Spawn(ForceName),
    Shot(CameraShot),
    Order(ForceName, Duty),
    Shield(ForceName, bool),
    /// Multiplies boats' speed, turn and rate of fire.
    Rouse(ForceName, BoundedF32<1, 3>),
    /// Keeps boats masked, whatever air they have, or leaves it to their captains again.
    Mask(ForceName, bool),
    Armour(ForceName, Armour),
    Unleash(ForceName, SpecialAttack),
    /// Harmless blasts along each hull.
    Blast(ForceName),
    /// Gives the player's friends an order, as if the player had keyed it.
    Key(Spanned<BoundedText<12>>),
    LayMine(ForceName),
    DropCharges,
    Strike(ForceName),
    Resupply,
    Music(Tune),
    Lose(BoundedText<60>),
}

/// One shot of a cutscene.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CameraShot {
    /// A force, or the player.
    #[serde(default = "defaults::player")]
    pub on: ForceName,
    #[serde(default = "defaults::camera_pose")]
    pub from: CameraPose,
    /// Without one, the camera stays at `from`.
    pub to: Option<CameraPose>,
    /// The shot lasts as long as this takes to read.
    pub say: SharedLine,
}

/// Where a camera stands: degrees clockwise from its subject's bow, metres away, and metres above.
#[derive(Clone, Copy, Debug, Deserialize)]
pub struct CameraPose(
    pub Degrees,
    pub BoundedF32<14, 200>,
    pub BoundedF32<-40, 60>,
);

/// The name by which a file speaks of the player's boat.
pub const PLAYER_NAME: &str = "player";

impl MissionScript {
    /// The player comes after the forces that the file lists.
    pub fn player_force(&self) -> ForceId {
        ForceId(self.forces.len())
    }

    /// The name must have been validated: any that is not a force's is taken for the player's.
    pub fn force_id(&self, name: &ForceName) -> ForceId {
        let found = self.forces.iter().position(|force| force.name == *name);
        found.map_or(self.player_force(), ForceId)
    }

    /// `None` for the player.
    pub fn force(&self, id: ForceId) -> Option<&Force> {
        self.forces.get(id.0)
    }

    pub fn objective(&self, id: ObjectiveId) -> &Objective {
        &self.objectives.get_ref()[id.0]
    }

    /// `None` after the last.
    pub fn next_objective(&self, id: ObjectiveId) -> Option<ObjectiveId> {
        (id.0 + 1 < self.objectives.get_ref().len()).then_some(ObjectiveId(id.0 + 1))
    }

    /// The id of every boat class that its forces name.
    pub fn boats(&self) -> impl Iterator<Item = &Spanned<AssetId>> {
        self.forces.iter().flat_map(|force| match &force.of {
            ForceKind::Boats(ids) => ids.as_slice(),
            _ => &[],
        })
    }

    pub fn all_triggers(&self) -> impl Iterator<Item = &Trigger> {
        let of_objectives = self
            .objectives
            .get_ref()
            .iter()
            .flat_map(|objective| &objective.triggers);
        self.triggers.iter().chain(of_objectives)
    }

    /// Each tune that it asks for, once.
    pub fn tunes(&self) -> Vec<Tune> {
        let of_objectives = self.objectives.get_ref().iter().filter_map(|it| it.music);
        let of_actions = self.actions().filter_map(|action| match action {
            MissionAction::Music(tune) => Some(*tune),
            _ => None,
        });
        let mut tunes: Vec<Tune> = of_objectives.chain(of_actions).collect();
        tunes.sort_unstable();
        tunes.dedup();
        tunes
    }

    pub fn actions(&self) -> impl Iterator<Item = &MissionAction> {
        let openings = self
            .objectives
            .get_ref()
            .iter()
            .flat_map(|objective| &objective.begin);
        openings.chain(self.all_triggers().flat_map(|trigger| &trigger.then))
    }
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
