//! Scenes: what each is made of, and the sortie that plays one.

mod scene;
mod sortie;

pub use scene::Scene;
pub use sortie::Sortie;

use glam::Vec3;

use crate::content::{Mistake, Storage};
use crate::fleet::Outfit;

/// The player's place in [`Battle::subs`](crate::combat::Battle::subs).
pub const PLAYER: usize = 0;

/// All that decides how a sortie goes, besides the player's input.
#[derive(Clone, Debug, PartialEq)]
pub struct Orders {
    /// What is played.
    pub scene: Scene,
    /// For all its chance.
    pub seed: u64,
    /// From 1 to 3.
    pub difficulty: u8,
    /// The player's boat.
    pub outfit: Outfit,
}

/// Something that somebody says.
#[derive(Clone, Debug, PartialEq)]
pub struct Line {
    /// Who.
    pub speaker: String,
    /// What. `{fire}`, `{steer}`, `{throttle}`, `{homing}`, `{masker}`, `{sonar}`, `{periscope}`,
    /// `{view}`, `{map}`, `{morse}` and `{send}` stand for the names of those controls.
    pub text: String,
}

/// A scene's description. Reading one is quick: it builds nothing.
#[derive(Clone, Debug)]
pub struct Plan {
    /// What the player calls it.
    pub name: String,
    /// One line for a menu.
    pub summary: String,
    /// What is said before it starts.
    pub briefing: Vec<Line>,
    /// What earns each medal beyond the bronze of a win: silver, then gold.
    pub medal_terms: [String; 2],
    /// Its name in `romfs/maps/`.
    pub map: String,
    /// What it is like above the surface.
    pub weather: crate::sea::Weather,
    /// Holds the water's visibility down to this, for a hunt in the dark.
    pub visibility_m: Option<f32>,
    /// Whether the boat lies still with its periscope up throughout.
    pub is_periscope_only: bool,
}

impl Plan {
    /// Reads a scene's plan.
    pub fn load(_: &dyn Storage, scene: Scene) -> Result<Self, Mistake> {
        let map = if let Scene::Battle(map) = scene {
            map
        } else {
            "reef"
        };
        Ok(Self {
            name: "Free dive".into(),
            summary: String::new(),
            briefing: Vec::new(),
            medal_terms: Default::default(),
            map: map.into(),
            weather: Default::default(),
            visibility_m: None,
            is_periscope_only: false,
        })
    }
}

/// What the player should be doing.
#[derive(Clone, Debug, PartialEq)]
pub struct Task<'a> {
    /// In a few words, with controls written as in a [`Line`].
    pub text: &'a str,
    /// So many done, of so many.
    pub progress: Option<(u16, u16)>,
    /// Where to go.
    pub marker: Option<Vec3>,
    /// Whether a beacon stands there.
    pub has_beacon: bool,
    /// How long is left.
    pub ticks_left: Option<u32>,
    /// A name and a share of a hull to show as a bar: a boss's, or that of something to protect.
    pub gauge: Option<(&'a str, f32)>,
}

/// Where a cutscene's camera is, and what it looks at. An eye above 0 sees the world above water.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shot {
    /// The camera.
    pub eye: Vec3,
    /// What is in the middle of the picture.
    pub subject: Vec3,
}

/// How a sortie ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// The player's side won.
    Won,
    /// It lost.
    Lost,
    /// Neither.
    Draw,
}

/// A prize for a mission.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Medal {
    /// For a win.
    Bronze,
    /// For meeting one of the plan's two terms as well.
    Silver,
    /// For meeting both.
    Gold,
}

/// What came of a sortie.
#[derive(Clone, Debug, PartialEq)]
pub struct Debrief {
    /// How it ended.
    pub outcome: Outcome,
    /// Why, in a line.
    pub reason: String,
    /// How long it took, without its cutscenes.
    pub ticks: u32,
    /// The medal that it earned.
    pub medal: Option<Medal>,
    /// Which of [`Plan::medal_terms`] were met.
    pub terms_met: [bool; 2],
    /// Its score, in a scene that keeps one.
    pub score: Option<u32>,
    /// The salvage that it earned.
    pub salvage: u32,
    /// The player's record.
    pub tally: crate::combat::Tally,
}
