//! What a menu and a loading screen need to know of a scene.

use std::sync::Arc;

use super::script::{MissionAction, MissionScript};
use super::{Scene, validate};
use crate::base::assets::{Diagnostic, Storage, load_toml, read_romfs_text};
use crate::sim::DialogueLine;
use crate::sim::heist::HeistDef;
use crate::sim::loadout::Stat;
use crate::sim::sea::{Map, Weather};

/// A scene's description. Loading one is quick: it builds nothing.
#[derive(Clone, Debug, Default)]
pub struct SceneInfo {
    pub name: String,
    /// One line for a menu.
    pub summary: String,
    /// What is said before it starts.
    pub briefing: Vec<DialogueLine>,
    /// What became of everybody once it is won: for one who has not won the campaign, and for one who has.
    pub epilogues: [Vec<DialogueLine>; 2],
    /// A win that meets one goal earns silver, and a win that meets both earns gold.
    pub medal_goals: [String; 2],
    /// The map's name in `romfs/maps/`.
    pub map: String,
    pub weather: Weather,
    /// Caps the water's visibility, for a hunt in the dark.
    pub visibility_m: Option<f32>,
    /// Whether the boat lies still with its periscope up throughout.
    pub is_periscope_only: bool,
    /// Whether it has a table of high scores.
    pub keeps_score: bool,
    /// A match's map, for the menu to draw.
    pub battle_map: Option<Arc<Map>>,
    pub(super) script: Option<Arc<MissionScript>>,
    /// Set in a leg of a patrol.
    pub(super) leg: Option<BoatCondition>,
}

/// What the earlier legs of a patrol have done to the player's boat.
#[derive(Clone, Debug)]
pub struct BoatCondition {
    /// As [`Stat::change`] takes them.
    pub changes: Vec<(Stat, i8)>,
    pub hull_share: f32,
}

impl SceneInfo {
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
            Scene::Patrol(_) => Self {
                name: "Patrol".into(),
                summary: "Twelve legs, two bosses and one hull.".into(),
                medal_goals: ["No leg lost or left, no tow", "Win a prize by boarding"]
                    .map(String::from),
                keeps_score: true,
                ..Self::default()
            },
            Scene::Bench => Self {
                name: "Bench".into(),
                summary: "Times this machine over a fixed route.".into(),
                map: "reef".into(),
                ..Self::default()
            },
            Scene::Battle(_) | Scene::Own(_) if scene.is_battle() => {
                Self::of_map(storage, &scene.file_stem())?
            }
            Scene::Salvage(_) | Scene::Own(_) if scene.is_heist() => {
                Self::of_heist(&HeistDef::load(storage, &scene.file_stem())?)
            }
            _ => {
                let name = format!("missions/{}.toml", scene.file_stem());
                validate::parse_script(&read_romfs_text(storage, &name)?)?.into()
            }
        })
    }

    pub fn of_heist(def: &HeistDef) -> Self {
        let goals = ["Never be caught", "Beat the clock, on half your memory"];
        Self {
            medal_goals: goals.map(|goal| if def.is_endless() { "" } else { goal }.into()),
            keeps_score: def.is_endless(),
            epilogues: [def.epilogue.clone(), def.clone().after_campaign().epilogue],
            name: def.name.clone(),
            summary: def.summary.clone(),
            map: def.map.to_string(),
            ..Self::default()
        }
    }

    /// Describes a leg of a patrol. Its places are moved to its `map` as its session starts.
    pub fn of_leg(script: MissionScript, condition: BoatCondition) -> Self {
        Self {
            leg: Some(condition),
            ..script.into()
        }
    }

    /// Describes a battle on the map that has this file name.
    pub fn of_map(storage: &dyn Storage, name: &str) -> Result<Self, Diagnostic> {
        let map: Map = load_toml(storage, "maps", name)?;
        Ok(Self {
            name: map.name.clone(),
            summary: map.blurb.clone(),
            battle_map: Some(Arc::new(map)),
            map: name.into(),
            ..Self::default()
        })
    }

    /// The speaker of each line that may be said in play.
    pub fn radio_speakers(&self) -> Vec<&str> {
        let Some(script) = &self.script else {
            return Vec::new();
        };
        let lines = script.actions().filter_map(|action| match action {
            MissionAction::Say(line) => Some(line),
            MissionAction::Shot(shot) => Some(&shot.say),
            _ => None,
        });
        let ending = script.ending.iter().map(|shot| &shot.say);
        let castaways = (script.castaways.iter()).flat_map(|it| it.heard.iter().chain(&it.rescued));
        lines
            .chain(ending)
            .chain(castaways)
            .map(|line| line.0.speaker.as_str())
            .collect()
    }

    pub fn has_medals(&self) -> bool {
        self.medal_goals.iter().any(|goal| !goal.is_empty())
    }

    /// Drops the script, which only play needs and which is most of the size.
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
                .map(|line| DialogueLine::clone(&line.0))
                .collect(),
            medal_goals: script.medals.each_ref().map(|goal| goal.text.to_string()),
            map: script.map.to_string(),
            weather: script.weather,
            visibility_m: script.visibility_m.map(|metres| *metres),
            is_periscope_only: script.periscope_only,
            keeps_score: script.score_to_win.is_some(),
            epilogues: Default::default(),
            battle_map: None,
            leg: None,
            script: Some(Arc::new(script)),
        }
    }
}
