//! What a menu and a loading screen need to know of a scene.

use std::sync::Arc;

use super::script::MissionScript;
use super::{DialogueLine, Scene, validate};
use crate::base::assets::{Diagnostic, Storage, load_toml, read_romfs_text};
use crate::sim::heist::HeistDef;
use crate::sim::sea::{Map, Weather};

/// A scene's description. Reading one is quick: it builds nothing.
#[derive(Clone, Debug, Default)]
pub struct SceneInfo {
    /// What the player calls it.
    pub name: String,
    /// One line for a menu.
    pub summary: String,
    /// What is said before it starts.
    pub briefing: Vec<DialogueLine>,
    /// The two terms: a win that meets one earns silver, and one that meets both, gold.
    pub medal_goals: [String; 2],
    /// Its name in `romfs/maps/`.
    pub map: String,
    /// What it is like above the surface.
    pub weather: Weather,
    /// Holds the water's visibility down to this, for a hunt in the dark.
    pub visibility_m: Option<f32>,
    /// Whether the boat lies still with its periscope up throughout.
    pub is_periscope_only: bool,
    /// Whether it has a table of high scores.
    pub keeps_score: bool,
    /// A battle's map, to draw a chart from.
    pub battle_map: Option<Arc<Map>>,
    pub(super) script: Option<Arc<MissionScript>>,
}

impl SceneInfo {
    /// Reads a scene's plan.
    pub fn load(storage: &dyn Storage, scene: Scene) -> Result<Self, Diagnostic> {
        Ok(match scene {
            Scene::Title | Scene::Reef => Self {
                name: "Free dive".into(),
                summary: "The reef, the fish and no hurry.".into(),
                map: "reef".into(),
                ..Self::default()
            },
            Scene::MorseSchool => Self {
                name: "Morse school".into(),
                summary: "Learn to send and to listen, a few letters at a time.".into(),
                map: "reef".into(),
                ..Self::default()
            },
            Scene::Bench => Self {
                name: "Bench".into(),
                summary: "Times this machine over a fixed route.".into(),
                map: "reef".into(),
                ..Self::default()
            },
            Scene::Battle(_) | Scene::Own(_) if scene.is_battle() => {
                let map: Map = load_toml(storage, "maps", &scene.file_stem())?;
                Self {
                    name: map.name.clone(),
                    summary: map.blurb.clone(),
                    battle_map: Some(Arc::new(map)),
                    map: scene.file_stem(),
                    ..Self::default()
                }
            }
            Scene::Salvage(_) | Scene::Own(_) if scene.is_heist() => {
                let def = HeistDef::load(storage, &scene.file_stem())?;
                let goals = ["Never be caught", "Beat the clock, on half your memory"];
                Self {
                    medal_goals: goals.map(|goal| if def.is_endless() { "" } else { goal }.into()),
                    keeps_score: def.is_endless(),
                    name: def.name,
                    summary: def.summary,
                    map: def.map.into(),
                    ..Self::default()
                }
            }
            _ => {
                let name = format!("missions/{}.toml", scene.file_stem());
                validate::parse_script(&read_romfs_text(storage, &name)?)?.into()
            }
        })
    }

    /// Whether a win earns one.
    pub fn has_medals(&self) -> bool {
        self.medal_goals.iter().any(|goal| !goal.is_empty())
    }

    /// The same without what only play needs, which is most of its size.
    pub fn without_script(self) -> Self {
        Self {
            script: None,
            ..self
        }
    }
}

impl From<MissionScript> for SceneInfo {
    fn from(script: MissionScript) -> Self {
        Self {
            name: script.name.to_string(),
            summary: script.summary.to_string(),
            briefing: script
                .briefing
                .iter()
                .map(|speech| DialogueLine::clone(&speech.0))
                .collect(),
            medal_goals: script.medals.each_ref().map(|goal| goal.text.to_string()),
            map: script.map.to_string(),
            weather: script.weather,
            visibility_m: script.visibility_m.map(|metres| *metres),
            is_periscope_only: script.periscope_only,
            keeps_score: script.score_to_win.is_some(),
            battle_map: None,
            script: Some(Arc::new(script)),
        }
    }
}
