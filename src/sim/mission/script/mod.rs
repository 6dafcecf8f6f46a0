//! The format of a mission's file, as in `romfs/missions/`.

mod boss;
mod condition;
mod defaults;
mod fixture;
mod force;
mod places;

use glam::{Vec2, Vec3};
use serde::Deserialize;
use toml::Spanned;

pub use boss::{Armour, SpecialAttack};
pub use condition::{Condition, StatKind};
pub use fixture::{CastawayDef, MAX_CASTAWAYS, MAX_SEARCHLIGHTS, SearchlightDef, Shelter};
pub use force::{Duty, Force, ForceKind, RouteEnd};
pub use places::PlaceUse;

use super::text::{BoundedText, SharedLine};
use crate::base::assets::{AssetId, BoundedF32, BoundedUsize, FormatVersion, at_most};
use crate::base::id_vec::define_id;
use crate::base::maths::FastMinMax;
use crate::sim::Tune;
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
    #[serde(
        default,
        rename = "castaway",
        deserialize_with = "at_most::<_, _, MAX_CASTAWAYS>"
    )]
    pub castaways: Vec<CastawayDef>,
    #[serde(
        default,
        rename = "searchlight",
        deserialize_with = "at_most::<_, _, MAX_SEARCHLIGHTS>"
    )]
    pub searchlights: Vec<SearchlightDef>,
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
