//! The description of a map, as in `romfs/maps/`. `docs/content.md` has the format.

use glam::Vec2;
use serde::Deserialize;

use crate::content::{Colour, Count, Version, Within};

/// The side of the squares that a map is cut into, to find and draw only what is near.
pub const BLOCK_M: f32 = 30.0;
/// Every map of `romfs/maps/`, in the menu's order. The last is open sea, for convoys.
pub const MAPS: [&str; 7] = [
    "reef",
    "canyon",
    "ice",
    "vents",
    "harbour",
    "graveyard",
    "roads",
];

type Metres = Within<0, 960>;
type Degrees = Within<-360, 360>;

/// A point on the chart: metres east and south of the north-west corner.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(from = "[Metres; 2]")]
pub struct Spot(pub Vec2);

impl From<[Metres; 2]> for Spot {
    fn from([east, south]: [Metres; 2]) -> Self {
        Self(Vec2::new(*east, *south))
    }
}

/// A map.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Map {
    #[serde(rename = "version")]
    _version: Version,
    /// What the player calls it.
    pub name: String,
    /// One line about it, for the menu.
    pub blurb: String,
    /// Picks its hills and where things grow.
    pub seed: u32,
    /// Its side, in blocks.
    pub blocks: Count<6, 20>,
    /// The autopilot's round: east, south, and height above the seabed. A dive starts at the first.
    pub tour: Vec<[Metres; 3]>,
    /// Where the two teams start, in clear water.
    pub bases: [Spot; 2],
    /// Where supply crates appear, about 5 m above the seabed.
    pub crates: Vec<Spot>,
    /// Its light.
    pub water: Water,
    /// Its ceiling.
    pub surface: Swell,
    /// Its floor.
    pub seabed: Ground,
    /// Its boulders.
    pub rocks: Rocks,
    /// Rock that one can sail through.
    #[serde(default, rename = "arch")]
    pub arches: Vec<Arch>,
    /// Rock that stands tall.
    #[serde(default, rename = "spire")]
    pub spires: Vec<Spire>,
    /// Models to steer by.
    #[serde(default, rename = "landmark")]
    pub landmarks: Vec<Landmark>,
    /// What grows.
    #[serde(default)]
    pub growth: Vec<Growth>,
    /// The looks of its fish.
    pub fish: [Species; crate::school::SPECIES],
}

impl Map {
    /// Its side.
    pub fn size_m(&self) -> f32 {
        *self.blocks as f32 * BLOCK_M
    }
}

/// The light in the water.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Water {
    /// The murk, from looking up at the surface to looking down into the deep.
    pub colours: [Colour; 5],
    /// Where the murk hides everything.
    pub visibility_m: Within<50, 90>,
    /// Direct light.
    pub sun: Colour,
    /// Light from all round.
    pub sky: Colour,
    /// What is left of white light 40 m down.
    pub at_depth: Colour,
}

/// The waves.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Swell {
    /// From level to the highest peak.
    pub height_m: Within<0, 3>,
    /// The colour of the lowest water.
    pub trough: Colour,
    /// The colour of the highest.
    pub peak: Colour,
}

/// The seabed.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Ground {
    /// Its mean depth.
    pub depth_m: Within<15, 80>,
    /// From there to the highest hill.
    pub relief_m: Within<0, 40>,
    /// How many of the largest hills fit across the map.
    pub hills: Count<1, 32>,
    /// The colour of the lowest ground.
    pub trough: Colour,
    /// The colour of the highest.
    pub peak: Colour,
}

/// Heaps of boulders, and the colours of all rock.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rocks {
    /// How many heaps are scattered.
    pub heaps: Count<0, 400>,
    /// The smallest and largest boulder.
    pub radius_m: [Within<1, 8>; 2],
    /// Bare rock.
    pub colour: Colour,
    /// The two things that crust it.
    pub crust: [Colour; 2],
}

/// A bridge of rock.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Arch {
    /// Where it stands.
    pub feet: [Spot; 2],
    /// From its feet to the middle of its crown.
    pub height_m: Within<4, 60>,
    /// At its crown.
    pub radius_m: Within<1, 5>,
}

/// A tower of rock.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Spire {
    /// Where it stands.
    pub at: Spot,
    /// From the seabed.
    pub height_m: Within<4, 60>,
    /// At its foot.
    pub radius_m: Within<2, 8>,
}

/// A model that lies on the seabed.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Landmark {
    /// Its name in `romfs/models/`.
    pub model: String,
    /// Where it lies.
    pub at: Spot,
    /// Which way it faces.
    #[serde(default)]
    pub bearing_deg: Degrees,
    /// How far it leans to starboard.
    #[serde(default)]
    pub list_deg: Degrees,
}

/// Copies of a model, scattered in clumps. Nothing collides with them.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Growth {
    /// Its name in `romfs/models/`.
    pub model: String,
    /// How many clumps there are.
    pub clumps: Count<0, 2000>,
    /// How many copies make a clump.
    pub each: Count<1, 16>,
    /// The smallest and largest scale.
    pub scale: [Within<0, 8>; 2],
    /// The model's colours are multiplied by one of these.
    pub tints: Vec<Colour>,
    /// Where it takes root.
    pub on: Footing,
}

/// Where growth takes root.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "lowercase", deny_unknown_fields)]
pub enum Footing {
    /// On the seabed, anywhere.
    Seabed,
    /// On and around rock.
    Rock,
    /// On the seabed, in a circle.
    Patch {
        /// Its centre.
        at: Spot,
        /// Its size.
        radius_m: Metres,
    },
}

/// The look of one kind of fish.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Species {
    /// Its height, as a share of its length.
    pub height: Within<0, 1>,
    /// The colour on top.
    pub back: Colour,
    /// The colour that flashes.
    pub flank: Colour,
}
