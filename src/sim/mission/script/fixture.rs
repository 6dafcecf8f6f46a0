//! What a mission's file fixes in the water from start to finish: castaways and searchlights.

use serde::Deserialize;
use toml::Spanned;

use super::{Degrees, MapPoint, defaults};
use crate::base::assets::{BoundedF32, BoundedUsize, at_most};
use crate::chat::MAX_NAME_CHARS;
use crate::sim::mission::text::{BoundedText, SharedLine};

pub const MAX_CASTAWAYS: usize = 4;
/// Each that is in view takes a draw.
pub const MAX_SEARCHLIGHTS: usize = 12;

/// Somebody who waits to be rescued.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CastawayDef {
    pub name: Spanned<BoundedText<MAX_NAME_CHARS>>,
    pub at: Spanned<MapPoint>,
    #[serde(default, rename = "in")]
    pub shelter: Shelter,
    /// Said once, when their tapping is first heard.
    pub heard: Option<SharedLine>,
    /// Said as they come aboard.
    #[serde(default, deserialize_with = "at_most::<_, _, 4>")]
    pub rescued: Vec<SharedLine>,
    /// The reward, which is paid whether the mission is won or lost.
    #[serde(default)]
    pub salvage: BoundedUsize<0, 500>,
}

/// What a castaway waits in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Shelter {
    #[default]
    Pod,
    Bell,
}

impl Shelter {
    /// Its name in `romfs/models/`.
    pub fn model(self) -> &'static str {
        match self {
            Self::Pod => "escape-pod",
            Self::Bell => "diving-bell",
        }
    }
}

/// A lamp that points down, and swings like a pendulum.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SearchlightDef {
    pub at: Spanned<MapPoint>,
    /// It swings towards this bearing first, and then away from it.
    #[serde(default)]
    pub bearing_deg: Degrees,
    /// How far from straight down, either way.
    #[serde(default = "defaults::swing_deg")]
    pub swing_deg: BoundedF32<0, 85>,
    /// There and back.
    #[serde(default = "defaults::period_s")]
    pub period_s: BoundedF32<2, 60>,
}
