//! Carries a patrol from scene to scene: its chart, each leg, and each boarding.

use std::sync::Arc;

use super::autosave::{Autosave, Milestone};
use super::scene_loader::{SceneLoader, SceneState};
use super::scene_seeds::SceneSeeds;
use super::services::Services;
use crate::app::screens::{GameRequest, Page, SceneResult};
use crate::base::assets::Diagnostic;
use crate::base::maths::TICKS_PER_SECOND;
use crate::sim::mission::{PatrolPart, Scene, SceneInfo, SceneParams};
use crate::sim::patrol::{
    Choice, Patrol, PatrolKey, PatrolRules, PatrolState, Phase, autopilot_choice,
};

/// The autopilot leaves each page on the screen for this long.
const READING_TICKS: u32 = 2 * TICKS_PER_SECOND;

#[derive(Default)]
pub struct PatrolPlay {
    /// Set from its first chart until the player goes to another mode.
    pub patrol: Option<Patrol>,
    /// Its [attempt](crate::app::save::SavedPatrols::attempt) in the save.
    attempt: u32,
    /// The one that the player has asked for, until the chart loads.
    asked: Option<PatrolKey>,
    /// Whether the scene that is loading has yet to be given its part of the patrol.
    is_scene_new: bool,
    /// What follows from the leg or the boarding that has just ended.
    news: Option<String>,
    high_score_rank: Option<usize>,
    waited_ticks: u32,
}

impl PatrolPlay {
    /// For the first scene. With `--seed`, a saved patrol goes on only if it has that seed, and any
    /// difficulty that `--set` gives.
    pub fn new(seeds: &mut SceneSeeds, services: &Services) -> Self {
        let options = &services.options;
        let asked = (options.seed.is_some() && options.scene == Scene::PATROL).then(|| {
            let key = key_of(seeds.take_for_patrol(), services);
            let is_exact = options.set.iter().any(|(name, _)| name == "difficulty");
            let mut saved = (services.profile.progress.patrols.unfinished()).map(PatrolState::key);
            saved
                .find(|it| it.seed == key.seed && !is_exact)
                .unwrap_or(key)
        });
        Self {
            asked,
            is_scene_new: true,
            ..Self::default()
        }
    }

    /// Has the chart that loads next be of a saved patrol, or of a new one if none has this key.
    pub fn ask_for(&mut self, key: PatrolKey) {
        self.patrol = None;
        self.asked = Some(key);
    }

    /// The same for a seed that the player has given, or else the next that is not in use.
    pub fn ask_for_new(
        &mut self,
        seed: Option<u32>,
        seeds: &mut SceneSeeds,
        services: &mut Services,
    ) {
        let saved = &services.profile.progress.patrols;
        let in_use = (saved.unfinished()).chain(self.patrol.as_ref().map(Patrol::state));
        let in_use = Vec::from_iter(in_use.map(|it| it.seed));
        let mut next = std::iter::repeat_with(|| seeds.take_for_patrol());
        let seed = seed.or_else(|| next.find(|it| !in_use.contains(it)));
        let key = key_of(seed.expect("the seeds never end"), services);
        if saved.get(key).is_some() {
            let notice = "You have an unfinished patrol of this seed, so it goes on.";
            services.profile.notify_now(notice.into());
        }
        self.ask_for(key);
    }

    /// Call before each change of scene. A leg or a boarding takes the patrol's own settings.
    pub fn begin_scene(&mut self, params: &mut SceneParams, services: &mut Services) {
        self.keep(services);
        self.is_scene_new = true;
        self.news = None;
        self.waited_ticks = 0;
        match (params.scene, &self.patrol) {
            (Scene::PATROL, _) => _ = self.yield_to_other_game(services),
            (Scene::Patrol(part), Some(patrol)) if let Some(id) = patrol.here() => {
                *params = patrol.outlook(id).scene_params(part);
                params.loadout = (services.profile.progress).in_own_colours(params.loadout.clone());
            }
            _ => *self = Self::default(),
        }
    }

    /// Gives a scene that is about to load what it needs of the patrol, and returns whether that took
    /// the tick. `seeds` is for a new patrol that has been given none.
    pub fn load(
        &mut self,
        loader: &mut SceneLoader,
        seeds: &mut SceneSeeds,
        services: &mut Services,
    ) -> Result<bool, Diagnostic> {
        let (Scene::Patrol(part), true) = (loader.scene, std::mem::take(&mut self.is_scene_new))
        else {
            return Ok(false);
        };
        let patrol = match self.patrol.take() {
            Some(patrol) => patrol,
            None => self.open(seeds, services)?,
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

    /// The patrol that was asked for, or else the latest that is saved, or else a new one.
    fn open(
        &mut self,
        seeds: &mut SceneSeeds,
        services: &mut Services,
    ) -> Result<Patrol, Diagnostic> {
        let rules = Arc::new(PatrolRules::load(&*services.storage)?);
        let latest = services.profile.progress.patrols.latest();
        let key = (self.asked.take().or(latest.map(PatrolState::key)))
            .unwrap_or_else(|| key_of(seeds.take_for_patrol(), services));
        let progress = &mut services.profile.progress;
        self.attempt = progress.patrols.attempt(key);
        let Some(saved) = progress.patrols.get(key) else {
            let state = PatrolState::new(key.seed.into(), key.difficulty, progress.outfit.clone());
            return Ok(Patrol::new(rules, state));
        };
        let patrol = Patrol::new(rules, saved.clone());
        // Fitting it to its chart may have set it back.
        progress.patrols.replace(patrol.state().clone());
        Ok(patrol)
    }

    /// If another game has ended this patrol or taken it further, has the chart that loads next
    /// show what is saved. Returns whether it has.
    fn yield_to_other_game(&mut self, services: &mut Services) -> bool {
        let Some(state) = self.patrol.as_ref().map(Patrol::state) else {
            return false;
        };
        let (key, saved) = (state.key(), &services.profile.progress.patrols);
        let notice = match saved.get(key) {
            Some(other) if other != state => {
                "Another game has played on in this patrol, so it goes on from there."
            }
            None if saved.attempt(key) > self.attempt && !state.is_over() => {
                "Another game has ended this patrol. Its chart starts afresh."
            }
            _ => return false,
        };
        services.profile.notify_now(notice.into());
        self.ask_for(key);
        true
    }

    /// Makes and saves a choice. Returns the scene that it leads to, unless that is the chart still.
    pub fn choose(&mut self, choice: Choice, services: &mut Services) -> Option<Scene> {
        let patrol = self.patrol.as_mut()?;
        let phase = patrol.choose(choice).then_some(patrol.state().phase)?;
        self.waited_ticks = 0;
        (services.profile.progress.patrols).offer(self.attempt, patrol.state());
        // Even if nothing has changed, so as to learn of another game's play before a leg starts.
        services.profile.save(&*services.storage);
        match phase {
            _ if self.yield_to_other_game(services) => Some(Scene::PATROL),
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
        let milestone = Milestone::PatrolLeg(params, &debrief, patrol, self.attempt);
        autosave.save(milestone, services);
        self.high_score_rank = autosave.high_score_rank();
    }

    /// Writes the patrol to the card if it has sailed, and has changed. In a leg this waits for a
    /// pause, since a write would cost a console some frames.
    pub fn keep(&self, services: &mut Services) {
        let state = self.patrol.as_ref().map(Patrol::state);
        let state = state.filter(|it| !it.route.is_empty() && !it.is_over());
        let profile = &mut services.profile;
        if state.is_some_and(|it| profile.progress.patrols.offer(self.attempt, it)) {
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

/// A seed, at the difficulty that is set.
fn key_of(seed: u32, services: &Services) -> PatrolKey {
    let difficulty = services.profile.settings.difficulty;
    PatrolKey { seed, difficulty }
}
