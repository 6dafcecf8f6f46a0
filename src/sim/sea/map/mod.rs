//! The file format of a map, as in `romfs/maps/`.

mod defaults;
mod features;
#[cfg(test)]
mod tests;
mod waters;

use glam::Vec2;
use serde::Deserialize;

pub use features::*;
pub use waters::*;

use crate::base::assets::{BoundedF32, BoundedUsize, Colour, FormatVersion, at_most, short};
use crate::base::maths::floor;
use crate::sim::Ambience;

/// The side of the squares that a map is cut into, to find and draw only what is near.
pub const BLOCK_M: f32 = 30.0;
/// How many kinds of fish a map describes.
pub const SPECIES: usize = 4;
/// The maps of `romfs/maps/` that battles are fought on, in the menu's order. Its indices are sent, so it grows only at the end.
pub const MAPS: [&str; 10] = [
    "reef",
    "canyon",
    "ice",
    "vents",
    "harbour",
    "graveyard",
    "roads",
    "trench",
    "cavern",
    "town",
];

type Metres = BoundedF32<0, 960>;
type Degrees = BoundedF32<-360, 360>;

/// A point seen from above: metres east and south of the north-west corner.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(from = "[Metres; 2]")]
pub struct MapSpot(pub Vec2);

impl From<[Metres; 2]> for MapSpot {
    fn from([east, south]: [Metres; 2]) -> Self {
        Self(Vec2::new(*east, *south))
    }
}

/// A map as its file describes it. [`World`](super::World) is what is built from that.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Map {
    #[serde(rename = "version")]
    _version: Option<FormatVersion>,
    /// What the player calls it.
    #[serde(deserialize_with = "short::<_, 22>")]
    pub name: String,
    /// One line about it, for the menu.
    #[serde(default, deserialize_with = "short::<_, 44>")]
    pub blurb: String,
    /// Seeds the hills, and where things grow.
    #[serde(default)]
    pub seed: u32,
    /// The length of the map's side, in blocks.
    #[serde(default = "defaults::count::<12, _, _>")]
    pub blocks: BoundedUsize<6, 20>,
    /// The autopilot's tour: metres east, south, and above the seabed. A dive starts at the first
    /// stop.
    #[serde(default, deserialize_with = "at_most::<_, _, 64>")]
    pub tour: Vec<[Metres; 3]>,
    /// Where the two teams start, in clear water.
    pub bases: [MapSpot; 2],
    /// Where supply crates appear, about 5 m above the seabed.
    #[serde(default, deserialize_with = "at_most::<_, _, 16>")]
    pub crates: Vec<MapSpot>,
    /// What the place sounds like.
    #[serde(default)]
    pub ambience: Ambience,
    #[serde(default)]
    pub water: WaterDef,
    /// The layer that hides those above it and those below it from each other.
    pub halocline: Option<Halocline>,
    #[serde(default)]
    pub surface: SurfaceDef,
    #[serde(default)]
    pub seabed: SeabedDef,
    /// Where the seabed is raised.
    #[serde(default, rename = "ridge", deserialize_with = "at_most::<_, _, 32>")]
    pub ridges: Vec<Landform>,
    /// Where it is then cut away.
    #[serde(default, rename = "channel", deserialize_with = "at_most::<_, _, 32>")]
    pub channels: Vec<Landform>,
    /// Rock overhead, which makes the map a cavern.
    pub roof: Option<RoofDef>,
    #[serde(default, rename = "current", deserialize_with = "at_most::<_, _, 8>")]
    pub currents: Vec<CurrentDef>,
    /// Floes and bergs.
    pub ice: Option<Ice>,
    #[serde(default)]
    pub rocks: RocksDef,
    /// Rock that a boat can sail through.
    #[serde(default, rename = "arch", deserialize_with = "at_most::<_, _, 32>")]
    pub arches: Vec<Arch>,
    /// Rock that stands tall.
    #[serde(default, rename = "spire", deserialize_with = "at_most::<_, _, 64>")]
    pub spires: Vec<Spire>,
    /// Models to steer by.
    #[serde(
        default,
        rename = "landmark",
        deserialize_with = "at_most::<_, _, 128>"
    )]
    pub landmarks: Vec<Landmark>,
    /// What grows.
    #[serde(default, deserialize_with = "at_most::<_, _, 16>")]
    pub growth: Vec<Growth>,
    /// The looks of its fish.
    #[serde(default = "defaults::fish", deserialize_with = "defaults::some_fish")]
    pub fish: [Species; SPECIES],
}

impl Map {
    /// The length of the map's side.
    pub fn size_m(&self) -> f32 {
        *self.blocks as f32 * BLOCK_M
    }

    /// The block that holds a point, or the nearest, counted row by row from the north-west.
    pub fn block_at(&self, spot: Vec2) -> usize {
        let along =
            |metres: f32| floor(metres / BLOCK_M).clamp(0, *self.blocks as i32 - 1) as usize;
        along(spot.y) * *self.blocks + along(spot.x)
    }
}

/// The light in the water.
#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct WaterDef {
    /// The murk, from looking up at the surface to looking down into the deep.
    pub colours: [Colour; 5],
    /// Where the murk hides everything.
    pub visibility_m: BoundedF32<50, 90>,
    /// Direct light.
    pub sun: Colour,
    /// Light from all round.
    pub sky: Colour,
    /// What is left of white light 40 m down.
    pub at_depth: Colour,
    /// Whether the waves cast their moving light on what is under them.
    pub caustics: bool,
    pub dark: Option<Darkness>,
}

/// The level at which fresh water lies on salt. Players know it as the layer.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Halocline {
    /// It lies below periscope depth.
    pub depth_m: BoundedF32<10, 110>,
    /// The colour of the haze that gathers in it.
    #[serde(default = "defaults::haze")]
    pub colour: Colour,
}

/// The waves.
#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct SurfaceDef {
    /// From level to the highest peak.
    pub height_m: BoundedF32<0, 3>,
    /// The colour of the lowest water.
    pub trough: Colour,
    /// The colour of the highest.
    pub peak: Colour,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct SeabedDef {
    /// The mean depth, before ridges and channels.
    pub depth_m: BoundedF32<15, 125>,
    /// From there to the highest hill.
    pub relief_m: BoundedF32<0, 40>,
    /// How many of the largest hills fit across the map.
    pub hills: BoundedUsize<1, 32>,
    /// The colour of the lowest ground.
    pub trough: Colour,
    /// The colour of the highest.
    pub peak: Colour,
    /// The colours of the layers that show where it is steep.
    pub strata: Option<[Colour; 2]>,
}

/// Heaps of boulders, and the colours of all rock.
#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct RocksDef {
    /// How many heaps are scattered.
    pub heaps: BoundedUsize<0, 400>,
    /// The smallest and largest boulder.
    pub radius_m: [BoundedF32<1, 8>; 2],
    /// Bare rock.
    pub colour: Colour,
    /// The two things that crust it.
    pub crust: [Colour; 2],
}

/// The look of one kind of fish.
#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Species {
    /// Its height, as a share of its length.
    pub height: BoundedF32<0, 1>,
    /// The colour on top.
    pub back: Colour,
    /// The colour that flashes.
    pub flank: Colour,
}
