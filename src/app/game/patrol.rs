//! Carries a patrol from scene to scene: its chart, each leg, and each boarding.

use std::sync::Arc;

use super::autosave::{Autosave, Milestone};
use super::scene_loader::{SceneLoader, SceneState};
use super::services::Services;
use crate::app::screens::{GameRequest, Page, SceneResult};
use crate::base::assets::Diagnostic;
use crate::base::maths::TICKS_PER_SECOND;
use crate::sim::mission::{PatrolPart, Scene, SceneInfo, SceneParams};
use crate::sim::patrol::{Choice, Patrol, PatrolRules, PatrolState, Phase, autopilot_choice};

/// The autopilot leaves each page on the screen for this long.
const READING_TICKS: u32 = 2 * TICKS_PER_SECOND;

#[derive(Default)]
pub struct PatrolPlay {
    /// Set from its first chart until the player goes to another mode.
    pub patrol: Option<Patrol>,
    /// The seed that the player has asked for, until the chart loads.
    asked_seed: Option<u64>,
    /// Whether the scene that is loading has yet to be given its part of the patrol.
    is_scene_new: bool,
    /// What follows from the leg or the boarding that has just ended.
    news: Option<String>,
    high_score_rank: Option<usize>,
    waited_ticks: u32,
}

impl PatrolPlay {
    /// For the first scene. With `--seed`, a saved patrol goes on only if it has that seed.
    pub fn new(seed: u64, services: &Services) -> Self {
        let saved = services.profile.progress.patrol.as_ref();
        let is_another = |seed| saved.is_none_or(|it| !it.has_seed(seed));
        let is_asked = services.options.seed.is_some_and(is_another);
        Self {
            asked_seed: (is_asked && services.options.scene == Scene::PATROL).then_some(seed),
            is_scene_new: true,
            ..Self::default()
        }
    }

    /// Has the chart that loads next be of a new patrol.
    pub fn start_anew(&mut self, seed: u64) {
        self.patrol = None;
        self.asked_seed = Some(seed);
    }

    /// Call before each change of scene. A leg or a boarding takes the patrol's own settings.
    pub fn begin_scene(&mut self, params: &mut SceneParams, services: &mut Services) {
        self.keep(services);
        self.is_scene_new = true;
        self.news = None;
        self.waited_ticks = 0;
        match (params.scene, &self.patrol) {
            (Scene::PATROL, _) => {}
            (Scene::Patrol(part), Some(patrol)) if let Some(id) = patrol.here() => {
                *params = patrol.outlook(id).scene_params(part);
                params.loadout = (services.profile.progress).in_own_colours(params.loadout.clone());
            }
            _ => *self = Self::default(),
        }
    }

    /// Gives a scene that is about to load what it needs of the patrol, and returns whether that took
    /// the tick. `next_seed` is for a new patrol that has been given none.
    pub fn load(
        &mut self,
        loader: &mut SceneLoader,
        next_seed: impl FnOnce() -> u64,
        services: &mut Services,
    ) -> Result<bool, Diagnostic> {
        let (Scene::Patrol(part), true) = (loader.scene, std::mem::take(&mut self.is_scene_new))
        else {
            return Ok(false);
        };
        let patrol = match self.patrol.take() {
            Some(patrol) => patrol,
            None => open(self.asked_seed.take(), next_seed, services)?,
        };
        let patrol = self.patrol.insert(patrol);
        let storage = &*services.storage;
        let info = match (part, patrol.here().map(|id| patrol.outlook(id))) {
            (PatrolPart::Leg, Some(outlook)) => {
                let info = outlook.mission(storage)?;
                loader.set_info(info.clone());
                info.without_script()
            }
            (PatrolPart::Boarding, Some(outlook)) => {
                let def = outlook.boarding(storage)?;
                let info = SceneInfo::of_heist(&def);
                let checkpoint = match patrol.state().phase {
                    Phase::Aboard(checkpoint) => checkpoint,
                    _ => None,
                };
                loader.set_boarding(def, checkpoint);
                info
            }
            _ => {
                let loadout = patrol.state().loadout.clone();
                let loadout = services.profile.progress.in_own_colours(loadout);
                loader.set_chart(loadout, patrol.rules.page_speakers());
                return Ok(true);
            }
        };
        services.content.set_info(loader.scene, Ok(info));
        Ok(true)
    }

    /// Makes and saves a choice. Returns the scene that it leads to, unless that is the chart still.
    pub fn choose(&mut self, choice: Choice, services: &mut Services) -> Option<Scene> {
        let patrol = self.patrol.as_mut()?;
        let phase = patrol.choose(choice).then_some(patrol.state().phase)?;
        self.waited_ticks = 0;
        self.keep(services);
        match phase {
            Phase::AtSea => Some(Scene::Patrol(PatrolPart::Leg)),
            Phase::Aboard(_) => Some(Scene::Patrol(PatrolPart::Boarding)),
            _ => None,
        }
    }

    /// Call after each tick that a leg or a boarding plays. Saves its result as soon as it has one.
    #[inline(never)]
    pub fn watch(
        &mut self,
        loader: &SceneLoader,
        autosave: &mut Autosave,
        services: &mut Services,
    ) {
        let Some(patrol) = self.patrol.as_mut().filter(|_| !autosave.has_result()) else {
            return;
        };
        let (params, debrief) = match &loader.state {
            SceneState::Sea(screen) => {
                patrol.watch_leg(&screen.session);
                let Some(debrief) = screen.session.result() else {
                    return;
                };
                self.news = patrol.finish_leg(&screen.session);
                (&screen.params, debrief.clone())
            }
            SceneState::Heist(screen) => {
                let before = patrol.state().phase;
                patrol.watch_boarding(&screen.heist);
                let Some(debrief) = screen.result_so_far() else {
                    // At nightfall and at a capture, when play stops for a load anyway.
                    if patrol.state().phase != before {
                        self.keep(services);
                    }
                    return;
                };
                self.news = patrol.finish_boarding(&screen.heist, debrief.salvage);
                (&screen.params, debrief)
            }
            _ => return,
        };
        autosave.save(Milestone::PatrolLeg(params, &debrief, patrol), services);
        self.high_score_rank = autosave.high_score_rank();
    }

    /// Writes the patrol to the card if it has changed. One that has not sailed yet leaves any saved
    /// one alone. In a leg this waits for a pause, since a write would cost a console some frames.
    pub fn keep(&self, services: &mut Services) {
        let state = self.patrol.as_ref().map(Patrol::state);
        let state = state.filter(|it| !it.route.is_empty() && !it.is_over());
        let profile = &mut services.profile;
        if state.is_some() && profile.progress.patrol.as_ref() != state {
            profile.progress.patrol = state.cloned();
            profile.save(&*services.storage);
        }
    }

    /// Adds what follows from a leg or a boarding to its results.
    pub fn add_news(&self, result: &mut SceneResult) {
        if let Some(news) = &self.news {
            result.debrief.reason = format!("{} {news}", result.debrief.reason);
        }
    }

    /// The results of the whole patrol, once it is over.
    pub fn result(&self) -> Option<SceneResult> {
        Some(SceneResult {
            scene: Scene::PATROL,
            debrief: self.patrol.as_ref()?.debrief()?,
            high_score_rank: self.high_score_rank,
            rating: None,
            standings: None,
        })
    }

    /// What the autopilot asks for in this tick, with a page open over a scene.
    pub fn autopilot_request(&mut self, scene: Scene, page: Page) -> Option<GameRequest> {
        let patrol = self.patrol.as_ref()?;
        self.waited_ticks += 1;
        match page {
            _ if self.waited_ticks < READING_TICKS => None,
            Page::Patrol => autopilot_choice(patrol).map(GameRequest::Patrol),
            Page::Results | Page::Promotion(_) if scene != Scene::PATROL => {
                Some(GameRequest::Play(Scene::PATROL))
            }
            _ => None,
        }
    }
}

/// The saved patrol, unless there is none or a seed is asked for, and otherwise a new one.
fn open(
    asked_seed: Option<u64>,
    next_seed: impl FnOnce() -> u64,
    services: &mut Services,
) -> Result<Patrol, Diagnostic> {
    let rules = Arc::new(PatrolRules::load(&*services.storage)?);
    let profile = &mut services.profile;
    let saved = profile.progress.patrol.clone();
    if let Some(saved) = saved.as_ref().filter(|_| asked_seed.is_some()) {
        let seed = saved.seed;
        profile.notify_now(format!(
            "Sailing from here gives up your unfinished patrol, of seed {seed}."
        ));
    }
    let state = saved.filter(|_| asked_seed.is_none()).unwrap_or_else(|| {
        let seed = asked_seed.unwrap_or_else(next_seed);
        let loadout = profile.progress.outfit.clone();
        PatrolState::new(seed, profile.settings.difficulty, loadout)
    });
    Ok(Patrol::new(rules, state))
}
