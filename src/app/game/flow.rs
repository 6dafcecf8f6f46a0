//! Gives each tick to the menus or the scene, and moves between them.

use super::Game;
use super::autosave::SaveState;
use super::scene_loader::SceneState;
use crate::app::input::Buttons;
use crate::app::screens::{
    GameRequest, MenuContext, Menus, Page, SceneResult, ShipyardPreview, UnsavedProgress,
};
use crate::audio::Sound;
use crate::base::assets::Diagnostic;
use crate::chat::Audience;
use crate::sim::Tune;
use crate::sim::match_rules::{MatchSetup, Seat};
use crate::sim::mission::{Outcome, Scene, SceneParams};

impl Game {
    /// Plays a tick, after `input` has taken in its events.
    pub(super) fn play(&mut self) -> Result<(), Diagnostic> {
        let scene = self.loader.scene;
        let is_suspended = self.input.is_suspended;
        if is_suspended {
            self.comms.key.interrupt(&mut self.mixer);
            // The lobby's morse key must not see the rest of this tick's presses.
            self.events.clear();
        }
        if self.input.wants_to_quit {
            self.ask_to_quit();
            return Ok(());
        }
        if self.menus.is_none() && (is_suspended || self.input.pressed.contains(Buttons::START)) {
            self.mixer.stop_loops();
            self.comms.key.release(&mut self.mixer);
            self.mixer.play(Sound::Select);
            self.open_menus(&[Page::Pause(scene)], None);
            return Ok(());
        }
        let skip_buttons = self.loader.skip_buttons().filter(|_| self.menus.is_none());
        let is_running = (self.menus.as_ref()).is_none_or(|menus| {
            scene.is_backdrop() && !menus.is_pause() && self.shipyard.is_none()
        });
        let (settings, comms, mixer) = (&self.profile.settings, &mut self.comms, &mut self.mixer);
        let ending = match &mut self.loader.state {
            SceneState::Sea(sea_screen) => {
                if is_running {
                    sea_screen.tick(Some((&self.input, &self.events)), settings, comms, mixer);
                } else if sea_screen.session.is_online() {
                    // An online match goes on under the menus.
                    sea_screen.tick(None, settings, comms, mixer);
                }
                let debrief = sea_screen
                    .session
                    .debrief()
                    .filter(|_| self.menus.is_none());
                debrief.map(|debrief| (debrief.clone(), None))
            }
            SceneState::Heist(aboard) if self.menus.is_none() => {
                aboard.tick(&self.input, &self.events, settings, comms, mixer);
                let rating = Some(*aboard.heist.rating());
                aboard.debrief().map(|debrief| (debrief, rating))
            }
            _ => None,
        };
        self.autosave();
        if let Some(buttons) = skip_buttons {
            // Otherwise the press that skipped would still be down in play, and fire.
            self.input.consume(buttons & self.input.pressed);
        }
        self.note_movement(is_running || self.loader.seat.is_some());
        if self.menus.is_some() {
            let request = self
                .with_menu_context(|menus, input, context| menus.as_mut()?.tick(input, context));
            request
                .into_iter()
                .for_each(|request| self.handle_request(request));
        } else if scene == Scene::MorseSchool {
            self.update_lesson();
        } else if scene == Scene::Bench {
            self.update_bench();
        } else if let Some((debrief, rating)) = ending {
            self.mixer.stop_loops();
            self.comms.reset(&mut self.mixer);
            self.mixer.set_music(None);
            let place = match self.loader.saved {
                SaveState::Result(place) => place,
                SaveState::Nothing | SaveState::Checkpoint(_) => None,
            };
            self.open_menus(
                &[Page::Results],
                Some(SceneResult {
                    scene,
                    debrief,
                    high_score_rank: place,
                    rating,
                }),
            );
            if self.options.stops_at_outcome() {
                self.has_ended = true;
                self.menus.iter_mut().for_each(Menus::finish_animations);
            }
        }
        self.update_shipyard()
    }

    /// Ends the run if that loses nothing, or if the player has been asked already.
    fn ask_to_quit(&mut self) {
        let scene = self.loader.scene;
        let question = Page::ConfirmAbandon(scene, GameRequest::Quit);
        let is_asking = self.menus.as_ref().map(Menus::page) == Some(question);
        if is_asking || self.unsaved() == UnsavedProgress::Nothing {
            self.has_ended = true;
        } else {
            self.mixer.stop_loops();
            self.open_menus(&[Page::Pause(scene), question], None);
        }
    }

    /// Runs `work` with everything that the menus read and change.
    pub(super) fn with_menu_context<T>(
        &mut self,
        work: impl FnOnce(&mut Option<Menus>, &crate::app::input::Input, &mut MenuContext) -> T,
    ) -> T {
        let mut context = MenuContext {
            unsaved: self.unsaved(),
            profile: &mut self.profile,
            content: &self.content,
            storage: &*self.storage,
            ui: &self.ui,
            mixer: &mut self.mixer,
            comms: &mut self.comms,
            run: self.lesson.as_ref().map(|lesson_screen| &lesson_screen.run),
            online_match: self.loader.online_match(),
            bench_result: self.perf.bench_result.as_ref(),
            events: &self.events,
        };
        work(&mut self.menus, &self.input, &mut context)
    }

    pub(super) fn open_menus(&mut self, pages: &[Page], result: Option<SceneResult>) {
        self.with_menu_context(|menus, _, context| {
            *menus = Some(Menus::open(pages, result, context))
        });
    }

    fn handle_request(&mut self, request: GameRequest) {
        match request {
            GameRequest::Quit => self.has_ended = true,
            GameRequest::Resume => self.close_menus(),
            GameRequest::Play(scene) => {
                // Restarting a heist gives up its checkpoint.
                if self.drop_checkpoint() {
                    self.profile.save(&*self.storage);
                }
                self.change_scene(scene, Vec::new());
            }
            GameRequest::ContinueHeist(scene, checkpoint) => {
                self.change_scene(scene, Vec::new());
                self.loader.resume(checkpoint);
            }
            GameRequest::PlayEndless(seed) => {
                (self.seed, self.scenes_started) = (seed.into(), 0);
                self.change_scene(Scene::ENDLESS, Vec::new());
            }
            GameRequest::StartExercise(exercise) => self.start_exercise(exercise),
            GameRequest::Leave => {
                let is_won = self
                    .sea_screen()
                    .and_then(|sea_screen| sea_screen.session.result())
                    .is_some_and(|debrief| debrief.outcome == Outcome::Won);
                let scene = self.loader.scene;
                let list = match scene {
                    _ if self.loader.online_match().is_some() => Page::Multiplayer,
                    Scene::Bench => Page::SPEED,
                    Scene::MorseSchool => Page::Lessons(self.next_exercise()),
                    _ => Page::LevelSelect(
                        SceneResult::sequel(scene)
                            .filter(|_| is_won)
                            .unwrap_or(scene),
                    ),
                };
                self.change_scene(
                    Scene::Title,
                    [Page::Title]
                        .into_iter()
                        .chain((scene != Scene::Reef).then_some(list))
                        .collect(),
                );
            }
        }
    }

    /// Returns to the menus from a custom scene that won't load. An error in one of the game's own
    /// scenes ends the run, as does one in the scene named on the command line.
    pub(super) fn recover_from_load_error(
        &mut self,
        diagnostic: Diagnostic,
    ) -> Result<(), Diagnostic> {
        let scene = self.loader.scene;
        if !matches!(scene, Scene::Own(_)) || self.tick == 0 || self.options.stops_at_outcome() {
            return Err(diagnostic);
        }
        self.profile
            .notify_now(self.profile.describe_error(&diagnostic));
        self.change_scene(Scene::Title, vec![Page::Title, Page::LevelSelect(scene)]);
        Ok(())
    }

    /// Also consumes the input: the press that closed the menus must not go on to fire a torpedo.
    pub(super) fn close_menus(&mut self) {
        self.menus = None;
        self.input.consume_all();
    }

    pub(super) fn change_scene(&mut self, scene: Scene, pages: Vec<Page>) {
        self.comms.session.leave();
        self.load_scene(scene, None, pages);
    }

    /// Starts to load a scene, which is an online match if the player has a seat in one.
    pub(super) fn load_scene(
        &mut self,
        scene: Scene,
        seat: Option<(MatchSetup, Seat)>,
        pages: Vec<Page>,
    ) {
        self.mixer.stop_loops();
        self.comms.reset(&mut self.mixer);
        self.comms.key.audience = Audience::Team;
        self.close_menus();
        (self.shipyard, self.lesson) = (None, None);
        let params = SceneParams {
            mode: self.profile.settings.mode,
            scene,
            online_seat: seat,
            // A seed that players share must be short enough to tell.
            seed: match self.seed.wrapping_add(self.scenes_started) {
                seed if scene == Scene::ENDLESS => seed % 1_000_000,
                seed => seed,
            },
            difficulty: self.profile.settings.difficulty,
            loadout: self.profile.progress.outfit.clone(),
        };
        self.scenes_started += u64::from(scene != Scene::Title);
        let fish = (self.perf).school_size(&self.options, &self.profile.settings, scene);
        self.loader
            .change(params, self.options.autopilot, fish, &mut self.resources);
        self.loader.pages = pages;
    }

    /// Keeps the shipyard's preview loaded for just as long as its page is open.
    fn update_shipyard(&mut self) -> Result<(), Diagnostic> {
        if let Some(loadout) = self.menus.as_ref().and_then(Menus::previewed_loadout) {
            if self.shipyard.is_none() {
                self.mixer.stop_loops();
                self.mixer.set_music(Some(Tune::Menu));
                self.shipyard = Some(ShipyardPreview::new(&*self.storage, &mut self.resources)?);
            }
            if let Some(preview) = &mut self.shipyard {
                preview.tick(loadout, &self.content, &*self.storage, &mut self.resources)?;
            }
        } else if let Some(preview) = self.shipyard.take() {
            preview.close(&mut self.resources);
            let (scene, own) = (self.loader.scene, &self.profile.progress.outfit);
            let afloat = self
                .sea_screen()
                .map(|sea_screen| &sea_screen.params.loadout);
            if scene == Scene::Title
                && afloat.is_some_and(|afloat| afloat.boat != own.boat || afloat.paint != own.paint)
            {
                self.change_scene(scene, vec![Page::Title]);
            }
        }
        Ok(())
    }
}
