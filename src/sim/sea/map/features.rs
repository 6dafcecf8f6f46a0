//! The file format of a map's features: ridges and channels, ice, rock, landmarks and growth.

use glam::Vec2;
use serde::Deserialize;

use super::defaults::{count, number, unscaled};
use super::{Degrees, LightDef, MapSpot, Metres};
use crate::base::assets::{AssetId, BoundedF32, BoundedUsize, Colour, at_most};

/// A ridge or a channel: a level strip of seabed, with a bank on each side.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Landform {
    /// Its centre line curves through these. A single point makes a mound or a pit.
    #[serde(deserialize_with = "at_most::<_, _, 16>")]
    pub path: Vec<MapSpot>,
    /// Of the level strip.
    pub depth_m: BoundedF32<10, 125>,
    /// Across the level strip.
    #[serde(default = "number::<20, _, _>")]
    pub width_m: BoundedF32<0, 200>,
    /// Across each bank.
    #[serde(default = "number::<15, _, _>")]
    pub bank_m: BoundedF32<3, 100>,
    /// The colour of its ground.
    pub colour: Option<Colour>,
    /// The colour of a molten crack down its middle, which makes its ground glow.
    pub lava: Option<Colour>,
}

/// The ice on the surface.
#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Ice {
    /// The colour where it is thin.
    pub thin: Colour,
    /// The colour where it is thick.
    pub thick: Colour,
    /// Flat ice.
    #[serde(default, deserialize_with = "at_most::<_, _, 64>")]
    pub floes: Vec<FloeDef>,
    /// Ice that hangs deep: spires, upside down.
    #[serde(default, deserialize_with = "at_most::<_, _, 64>")]
    pub bergs: Vec<Berg>,
}

/// Where a floe lies.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FloeDef {
    pub at: MapSpot,
    /// No part of it is farther from `at`.
    #[serde(default = "number::<20, _, _>")]
    pub radius_m: BoundedF32<8, 32>,
}

/// A mountain of ice.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Berg {
    pub at: MapSpot,
    /// At the surface.
    #[serde(default = "number::<8, _, _>")]
    pub radius_m: BoundedF32<3, 14>,
    /// Of its tip.
    #[serde(default = "number::<25, _, _>")]
    pub depth_m: BoundedF32<10, 60>,
}

/// A bridge of rock.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Arch {
    pub feet: [MapSpot; 2],
    /// From its feet to the middle of its crown.
    #[serde(default = "number::<16, _, _>")]
    pub height_m: BoundedF32<4, 60>,
    /// At its crown.
    #[serde(default = "number::<3, _, _>")]
    pub radius_m: BoundedF32<1, 5>,
}

/// A tower of rock.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Spire {
    pub at: MapSpot,
    /// From the seabed.
    #[serde(default = "number::<16, _, _>")]
    pub height_m: BoundedF32<4, 60>,
    /// At its foot.
    #[serde(default = "number::<5, _, _>")]
    pub radius_m: BoundedF32<2, 8>,
}

/// A model that lies on the seabed.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Landmark {
    /// Its name in `romfs/models/`.
    pub model: AssetId,
    pub at: MapSpot,
    #[serde(default)]
    pub bearing_deg: Degrees,
    /// How far it leans to starboard.
    #[serde(default)]
    pub list_deg: Degrees,
    /// How far its bow is raised.
    #[serde(default)]
    pub trim_deg: Degrees,
    /// Its size, as a share of the model's.
    pub scale: Option<BoundedF32<0, 3>>,
    /// The model's colours are multiplied by this.
    pub tint: Option<Colour>,
    /// Whether it stands on the surface instead, as a pier or a buoy does.
    #[serde(default)]
    pub afloat: bool,
    /// More of the same, in a line.
    pub row: Option<LandmarkRow>,
    pub light: Option<LightDef>,
}

impl Landmark {
    /// Where it lies, and each copy in its row.
    pub fn positions(&self) -> impl ExactSizeIterator<Item = Vec2> {
        let (to, count) = self.row.map_or((self.at, 1), |row| (row.to, *row.count));
        (0..count).map(move |copy| {
            self.at
                .0
                .lerp(to.0, copy as f32 / (count - 1).max(1) as f32)
        })
    }
}

/// Copies of a landmark, evenly spaced.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LandmarkRow {
    /// Where the last one lies.
    pub to: MapSpot,
    /// How many there are, with the first.
    pub count: BoundedUsize<2, 40>,
}

/// Copies of a model, scattered in clumps. Nothing collides with them.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Growth {
    /// Its name in `romfs/models/`.
    pub model: AssetId,
    #[serde(default = "count::<50, _, _>")]
    pub clumps: BoundedUsize<0, 2000>,
    /// How many copies make a clump.
    #[serde(default)]
    pub each: BoundedUsize<1, 16>,
    /// The smallest and largest scale.
    #[serde(default = "unscaled")]
    pub scale: [BoundedF32<0, 8>; 2],
    /// The model's colours are multiplied by one of these.
    #[serde(default, deserialize_with = "at_most::<_, _, 16>")]
    pub tints: Vec<Colour>,
    /// Where it takes root.
    #[serde(default)]
    pub on: GrowthSite,
}

/// Where growth takes root.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(rename_all = "lowercase", deny_unknown_fields)]
pub enum GrowthSite {
    /// On the seabed, anywhere.
    #[default]
    Seabed,
    /// On and around rock.
    Rock,
    /// On and around landmarks.
    Landmark,
    /// In channels, and on their banks.
    Channel,
    /// Under floes.
    Ice,
    /// Under the roof.
    Roof,
    /// On the seabed, in a current.
    Current,
    /// On the seabed, in a circle.
    Patch {
        at: MapSpot,
        #[serde(default = "number::<20, _, _>")]
        radius_m: Metres,
    },
}
