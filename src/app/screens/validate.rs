//! Validates a custom scene, a little in each tick. The game does this before it loads one, and
//! `halocline check` runs the same steps.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::SeaScreen;
use crate::base::assets::model::Model;
use crate::base::assets::{Diagnostic, Storage, TextFile, load_toml, read_romfs_text};
use crate::render::interior::VisibilityCheck;
use crate::sim::heist::validate::{self, DeckValidator, ValidationStep};
use crate::sim::loadout::{BOATS, Loadout};
use crate::sim::mission::{self, CustomKind, CustomScene, Scene, SceneParams};
use crate::sim::sea::MapBundle;

const MODELS_PER_TICK: usize = 6;
/// How many nights of each floor `check` validates. The game validates only the first `LOAD_SEEDS`,
/// since each takes a tick of the load.
const CHECK_SEEDS: usize = 20;
const LOAD_SEEDS: usize = 5;

/// A validation in progress.
pub struct SceneValidator {
    /// A stack of the work that remains.
    tasks: Vec<Task>,
    /// The difficulties at which a mission must be winnable.
    difficulties: RangeInclusive<u8>,
    /// The id of the player's boat.
    boat: String,
    seeds: usize,
}

enum Task {
    Read(CustomScene),
    Scene(CustomKind, TextFile),
    Bundle(Arc<MapBundle>),
    /// Models that the scene loads without naming them. The player may have replaced any.
    Models(Vec<String>),
    Deck(Box<DeckValidator>),
    /// The number is how many of the room's differences have proved invisible so far.
    Room(Box<VisibilityCheck>, TextFile, usize),
}

impl SceneValidator {
    /// The validator to run before a scene is played, or `None` for one of the game's own.
    pub fn for_custom_scene(params: &SceneParams) -> Option<Self> {
        let Scene::Own(custom) = params.scene else {
            return None;
        };
        Some(Self {
            tasks: vec![Task::Read(custom)],
            difficulties: params.difficulty..=params.difficulty,
            boat: params.loadout.boat.clone(),
            seeds: LOAD_SEEDS,
        })
    }

    /// The validator to run before a bundle's map is played.
    pub fn for_bundle(bundle: Arc<MapBundle>) -> Self {
        Self::of_task(Task::Bundle(bundle))
    }

    /// Validates a scene's file at once, for every difficulty and the boat that a player starts
    /// with.
    pub fn validate_scene(
        kind: CustomKind,
        file: &TextFile,
        storage: &dyn Storage,
    ) -> Result<(), Diagnostic> {
        Self::run(Task::Scene(kind, file.clone()), storage)
    }

    /// Validates a room at once, as a deck file that lists it would.
    pub fn validate_room(
        file: &TextFile,
        id: &str,
        storage: &dyn Storage,
    ) -> Result<(), Diagnostic> {
        let check = VisibilityCheck::new(validate::validate_room(file, id, storage)?);
        Self::run(Task::Room(Box::new(check), file.clone(), 0), storage)
    }

    fn of_task(task: Task) -> Self {
        Self {
            tasks: vec![task],
            difficulties: 1..=3,
            boat: Loadout::default().boat,
            seeds: CHECK_SEEDS,
        }
    }

    fn run(task: Task, storage: &dyn Storage) -> Result<(), Diagnostic> {
        let mut validator = Self::of_task(task);
        while !validator.is_done() {
            validator.step(storage)?.map_or(Ok(()), Err)?;
        }
        Ok(())
    }

    pub fn is_done(&self) -> bool {
        self.tasks.is_empty()
    }

    /// Does one tick of work. `Err` means that the scene can't be played, and `Ok(Some(_))` is a
    /// flaw that spoils only some nights of a heist.
    pub fn step(&mut self, storage: &dyn Storage) -> Result<Option<Diagnostic>, Diagnostic> {
        match self.tasks.pop() {
            None => {}
            Some(Task::Read(custom)) => {
                let file = read_romfs_text(storage, &format!("{custom}.toml"))?;
                self.tasks.push(Task::Scene(custom.kind, file));
            }
            Some(Task::Scene(CustomKind::Mission, file)) => {
                let mut boats =
                    mission::validate_mission(&file, storage, self.difficulties.clone())?;
                boats.extend(BOATS.contains(&&*self.boat).then(|| self.boat.clone()));
                self.add_models(boats);
            }
            Some(Task::Scene(CustomKind::Battle, file)) => {
                crate::sim::sea::validate::map(&file, storage)?;
                self.add_models(BOATS.map(String::from).into());
            }
            Some(Task::Bundle(bundle)) => _ = bundle.validate(storage)?,
            Some(Task::Scene(CustomKind::Heist, file)) => {
                let validator = DeckValidator::new(file, self.seeds, storage)?;
                self.tasks.push(Task::Deck(Box::new(validator)));
            }
            Some(Task::Models(mut models)) => {
                for model in models.drain(..MODELS_PER_TICK.min(models.len())) {
                    load_toml::<Model>(storage, "models", &model)?;
                }
                if !models.is_empty() {
                    self.tasks.push(Task::Models(models));
                }
            }
            Some(Task::Deck(mut validator)) => match validator.step(storage)? {
                ValidationStep::Done => {}
                ValidationStep::Working => self.tasks.push(Task::Deck(validator)),
                ValidationStep::Unfair(diagnostic) => {
                    self.tasks.push(Task::Deck(validator));
                    return Ok(Some(diagnostic));
                }
                ValidationStep::Room(kind, file) => {
                    let check = Box::new(VisibilityCheck::new(kind));
                    (self.tasks).extend([Task::Deck(validator), Task::Room(check, file, 0)]);
                }
            },
            Some(Task::Room(mut check, file, unseen)) => match check.step() {
                Ok(true) => {}
                Ok(false) => self.tasks.push(Task::Room(check, file, unseen)),
                Err(it) => {
                    let diagnostic = check.kind().diagnostic_for(it.difference, &file, &it.cause);
                    if unseen + 1 == check.kind().differences.len() {
                        return Err(diagnostic);
                    }
                    self.tasks.push(Task::Room(check, file, unseen + 1));
                    return Ok(Some(diagnostic));
                }
            },
        }
        Ok(None)
    }

    fn add_models(&mut self, mut boats: Vec<String>) {
        boats.extend(SeaScreen::common_models().map(String::from));
        self.tasks.push(Task::Models(boats));
    }
}
