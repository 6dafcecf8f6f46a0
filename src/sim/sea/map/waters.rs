//! The file format of what changes how a map is played: darkness, lights, a roof and currents.

use glam::Vec2;
use serde::Deserialize;

use super::defaults::{lamplight, number};
use super::{Landform, MapSpot};
use crate::base::assets::{BoundedF32, Colour, at_most};

/// Water that no daylight reaches.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Darkness {
    /// The depth at which it starts.
    #[serde(default = "number::<50, _, _>")]
    pub below_m: BoundedF32<0, 100>,
    /// How far a boat is seen in it, if nothing lights the boat.
    #[serde(default = "number::<24, _, _>")]
    pub sight_m: BoundedF32<10, 40>,
}

/// The light that a landmark gives.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LightDef {
    #[serde(default = "lamplight")]
    pub colour: Colour,
    /// Above the model's origin, before the landmark is scaled.
    #[serde(default = "number::<4, _, _>")]
    pub height_m: BoundedF32<-60, 60>,
    #[serde(default = "number::<14, _, _>")]
    pub reach_m: BoundedF32<4, 36>,
}

/// Rock over the whole map, which comes down to the seabed at the rim.
#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct RoofDef {
    /// The mean depth of its underside, before curtains and pockets.
    pub depth_m: BoundedF32<10, 80>,
    /// From there to its lowest bulge.
    pub relief_m: BoundedF32<0, 20>,
    /// The two colours of its rock.
    pub colours: [Colour; 2],
    /// The colour of the light in its pockets.
    pub light: Colour,
    /// How long full tanks last a crew that only breathes.
    pub air_lasts_s: BoundedF32<30, 900>,
    #[serde(deserialize_with = "at_most::<_, _, 8>")]
    pub pockets: Vec<Pocket>,
    #[serde(deserialize_with = "at_most::<_, _, 64>")]
    pub pillars: Vec<Pillar>,
    /// Where it hangs lower.
    #[serde(rename = "curtain", deserialize_with = "at_most::<_, _, 16>")]
    pub curtains: Vec<Landform>,
}

/// A dome of air in the roof, in which a boat can surface.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Pocket {
    pub at: MapSpot,
    /// Of its open water.
    #[serde(default = "number::<14, _, _>")]
    pub radius_m: BoundedF32<12, 24>,
}

/// Rock from the seabed to the roof.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Pillar {
    pub at: MapSpot,
    /// At its ends.
    #[serde(default = "number::<5, _, _>")]
    pub radius_m: BoundedF32<2, 8>,
}

/// A stream of water, from the surface to the seabed.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CurrentDef {
    /// It curves through these, from the first to the last.
    #[serde(deserialize_with = "at_most::<_, _, 16>")]
    pub path: Vec<MapSpot>,
    /// Across the part that runs at full speed.
    #[serde(default = "number::<16, _, _>")]
    pub width_m: BoundedF32<6, 100>,
    #[serde(default = "number::<4, _, _>")]
    pub speed_m_per_s: BoundedF32<0, 6>,
}

impl RoofDef {
    /// The middle of the pocket that is nearest to a spot.
    pub fn nearest_pocket(&self, spot: Vec2) -> Option<Vec2> {
        let middles = self.pockets.iter().map(|pocket| pocket.at.0);
        middles.min_by_key(|middle| middle.distance_squared(spot) as u32)
    }
}
