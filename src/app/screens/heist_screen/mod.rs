//! The Salvager's screen: a heist, with its input, drawing and sound.

mod acting;
mod buttons;
mod cutscene;
mod deck_plan;
mod feedback;
mod hud;
mod input;
mod inspection_log;
mod scene;
mod sfx;
mod staging;
#[cfg(test)]
mod tests;

#[cfg(test)]
pub use cutscene::SKIP_BUTTON;

use super::Comms;
use crate::app::input::{Buttons, Event, Input};
use crate::app::profile::Profile;
use crate::app::settings::Settings;
use crate::app::ui::hud::HudNotice;
use crate::app::ui::menu::MenuArt;
use crate::app::ui::morse_widgets::MorseWidgets;
use crate::app::ui::{Painter2d, UiResources, paint_layer};
use crate::audio::{Mixer, Sound};
use crate::base::assets::palette::{PaletteKind, Palettes, Rgb};
use crate::base::assets::{Diagnostic, Storage};
use crate::base::maths::StateHasher;
use crate::render::interior::Anchorage;
use crate::render::{FrameBuilder, GpuResources, ResourceMark};
use crate::sim::heist::play::{Heist, HeistAutopilot, HeistPhase};
use crate::sim::heist::{AssetCache, HeistDef};
use crate::sim::mission::{Debrief, Medal, Outcome, SceneParams};
use buttons::HeistButtons;
use cutscene::CutscenePlayer;
use hud::HeistHud;
use input::InputMapper;
use inspection_log::InspectionLog;
use scene::LoadedFloor;
use staging::Staging;

/// Salvage earned for each floor cleared, and for each medal goal met.
const FLOOR_SALVAGE: u32 = 60;
const GOAL_SALVAGE: u32 = 75;
/// The first floor reads every prop and every kind of room, which are many and small.
const FILES_PER_TICK: usize = 8;

/// A heist being played.
pub struct HeistScreen {
    pub params: SceneParams,
    pub heist: Heist,
    /// The sea outside the boat, which stays loaded from scene to scene.
    pub anchorage: Anchorage,
    palettes: Palettes,
    morse_widgets: MorseWidgets,
    /// The GPU resources before any scene was loaded. Changing scene frees all above this mark.
    empty_mark: ResourceMark,
    scene: Option<LoadedFloor>,
    is_scene_ready: bool,
    load_ticks: u32,
    autopilot: Option<Box<HeistAutopilot>>,
    input_mapper: InputMapper,
    cutscene: CutscenePlayer,
    staging: Staging,
    inspection_log: InspectionLog,
    hud: HeistHud,
}

impl HeistScreen {
    /// Loads what lasts for the whole heist. [`Self::load`] then loads its first scene.
    pub fn new(
        def: HeistDef,
        params: SceneParams,
        autopilot: bool,
        storage: &dyn Storage,
        profile: &mut Profile,
        resources: &mut GpuResources,
    ) -> Result<Self, Diagnostic> {
        let mut palettes = Palettes::load(
            storage,
            profile.folder(),
            profile.settings.palette_steps.into(),
        )?;
        palettes
            .notices
            .drain(..)
            .for_each(|notice| profile.notify_errors(&notice));
        Ok(Self {
            anchorage: Anchorage::load(storage, &def.map, params.seed)?,
            heist: Heist::new(def, AssetCache::default(), params.seed, params.difficulty),
            params,
            palettes,
            morse_widgets: MorseWidgets::new(resources),
            empty_mark: resources.mark(),
            scene: None,
            is_scene_ready: false,
            load_ticks: 0,
            autopilot: autopilot.then(Box::default),
            input_mapper: InputMapper::default(),
            cutscene: CutscenePlayer::default(),
            staging: Staging::default(),
            inspection_log: InspectionLog::default(),
            hud: HeistHud::new(&profile.settings),
        })
    }

    /// Whether the heist is between two scenes.
    pub fn is_loading(&self) -> bool {
        self.heist.is_changing_scene() && !self.staging.holds_scene() || !self.is_scene_ready
    }

    /// About how much of a load is done, from 0 to 1.
    pub fn load_progress(&self) -> f32 {
        f32::from(!self.is_scene_ready) * self.load_ticks as f32 / (self.load_ticks as f32 + 25.0)
    }

    /// Does one tick of loading. The old scene is freed before any of the new one is read.
    pub fn load(
        &mut self,
        storage: &dyn Storage,
        resources: &mut GpuResources,
    ) -> Result<(), Diagnostic> {
        self.load_ticks = if self.is_scene_ready {
            0
        } else {
            self.load_ticks + 1
        };
        if self.heist.is_changing_scene() {
            resources.release_to(self.empty_mark);
            self.scene = None;
            self.is_scene_ready = false;
            self.hud.reset();
            self.staging = Staging::default();
            for _ in 0..FILES_PER_TICK {
                if self.heist.is_changing_scene() {
                    self.heist.load(storage)?;
                }
            }
            self.cutscene = match self.heist.phase() {
                HeistPhase::Opening => CutscenePlayer::default(),
                _ => CutscenePlayer::after_play(),
            };
        } else if let Some(scene) = &mut self.scene {
            self.is_scene_ready = scene.build_step(&self.heist, &self.anchorage, resources);
        } else {
            self.scene = Some(LoadedFloor::new(
                &self.heist,
                &self.anchorage,
                &self.palettes,
                storage,
                resources,
            )?);
        }
        Ok(())
    }

    /// Plays a tick. `input` already reflects `events`.
    pub fn tick(
        &mut self,
        input: &Input,
        events: &[Event],
        settings: &Settings,
        comms: &mut Comms,
        mixer: &mut Mixer,
    ) {
        if let Some(lines) = self.heist.lines()
            && !self.cutscene.tick(lines, input, mixer)
        {
            self.heist.end_cutscene();
        }
        if self.cutscene.has_just_darkened(&self.heist) {
            mixer.play(Sound::Bump);
        }
        let buttons = HeistButtons::read(&self.heist, input, settings);
        let sleeps = self.inspection_log.tick(&self.heist, input, &buttons);
        let piloted = self
            .autopilot
            .as_mut()
            .map(|pilot| pilot.input(&self.heist));
        let mut heist_input =
            self.input_mapper
                .map(&self.heist, input, &buttons, settings, sleeps, piloted);
        let keyed = input::key_code(&self.heist, input, events, settings, &mut comms.key, mixer);
        heist_input.keyed = keyed.or(heist_input.keyed);
        let refusal = feedback::answer_presses(&self.heist, &buttons, &heist_input, mixer);
        self.hud.notice = refusal.unwrap_or(self.hud.notice);

        self.heist.tick(&heist_input);
        if feedback::is_outdated(&self.hud.notice, &self.heist) {
            self.hud.notice = HudNotice::default();
        }

        let keyed_letters = input::keyed_letters(&comms.key);
        let moves = (&heist_input, self.input_mapper.is_mouse_busy());
        (self.staging).tick(&self.heist, moves, keyed_letters, mixer);
        self.anchorage.tick();
        self.hud.tick(&buttons, settings);
        sfx::play_ambience(&self.heist, mixer);
        sfx::play_events(&self.heist, &mut self.hud, mixer);
    }

    /// Draws the top screen: the world, the HUD if the screen `has_focus`, and then `overlay`.
    pub fn draw_top(
        &mut self,
        builder: &mut FrameBuilder,
        ui: &UiResources,
        slider: f32,
        has_focus: bool,
        overlay: impl FnOnce(&mut Painter2d),
    ) {
        let hud = paint_layer(builder, ui, |painter| {
            if has_focus {
                self.hud.draw(painter, &self.heist, &self.cutscene);
                self.inspection_log.draw_question(painter, &self.heist);
            }
            overlay(painter);
        });
        if let Some(scene) = &mut self.scene {
            scene.draw(
                builder,
                &self.heist,
                &self.anchorage,
                (&self.cutscene, &self.staging),
                slider,
                hud,
            );
        }
    }

    /// Draws the whole touch screen.
    pub fn draw_bottom(&self, painter: &mut Painter2d, art: &MenuArt, comms: &Comms) {
        deck_plan::draw(
            painter,
            art,
            &self.morse_widgets,
            &self.heist,
            &self.inspection_log,
            self.params.seed,
            &comms.key,
        );
    }

    /// The palette that the world is drawn in now, with its in-between shades.
    pub fn palette(&self) -> &[Rgb] {
        let kind = match self.heist.floor_state() {
            Some(floor_state) if floor_state.memory.fade() >= 1.0 => PaletteKind::Memory,
            _ => scene::palette_kind(&self.heist, &self.cutscene),
        };
        self.palettes.get(kind).colours()
    }

    pub fn show_notice(&mut self, notice: HudNotice) {
        self.hud.notice = notice;
    }

    /// The number of fish drawn in the last frame, hidden or not.
    pub fn fish_drawn(&self) -> usize {
        self.scene.as_ref().map_or(0, LoadedFloor::fish_drawn)
    }

    /// The buttons that hurry or skip the cutscene, while one plays.
    pub fn skip_buttons(&self) -> Option<Buttons> {
        self.heist.lines().map(|_| CutscenePlayer::BUTTONS)
    }

    /// The result, once the heist is over.
    pub fn debrief(&self) -> Option<Debrief> {
        (self.heist.phase() == HeistPhase::Over).then(|| self.result_so_far())?
    }

    /// The result, from the moment that the prize is taken or the player is caught for the last
    /// time.
    pub fn result_so_far(&self) -> Option<Debrief> {
        let is_won = self.heist.result()?;
        let rating = self.heist.rating();
        let goals_met = [rating.is_unseen(), rating.is_swift() && rating.is_sharp()]
            .map(|is_met| is_met && is_won);
        let met = goals_met.iter().filter(|&&is_met| is_met).count();
        Some(Debrief {
            outcome: if is_won { Outcome::Won } else { Outcome::Lost },
            reason: if is_won {
                format!("The trade will know you as a {}.", rating.title())
            } else if !self.heist.def().is_endless() {
                "Caught for the last time.".into()
            } else {
                format!(
                    "Caught for the last time, on floor {} of seed {}.",
                    rating.floors + 1,
                    self.params.seed
                )
            },
            ticks: rating.night_ticks,
            medal: is_won.then(|| [Medal::Bronze, Medal::Silver, Medal::Gold][met]),
            goals_met,
            score: self.score(),
            salvage: rating.floors * FLOOR_SALVAGE + met as u32 * GOAL_SALVAGE,
            combat_stats: Default::default(),
        })
    }

    /// The floors cleared, in endless mode.
    pub fn score(&self) -> Option<u32> {
        (self.heist.def().is_endless()).then_some(self.heist.rating().floors)
    }

    /// The hash of the state of play.
    pub fn hash(&self) -> u64 {
        let mut hasher = StateHasher::default();
        self.heist.hash_into(&mut hasher);
        hasher.finish()
    }
}
