//! The sea screen: a play session, with its input, camera, fish, sound and instruments.
//!
//! Only [`SeaInput`] and chat reach into the session. The other parts read it, and are for show.

mod ability_coach;
mod chat;
mod death_camera;
mod distress;
mod entity_meshes;
mod free_look;
mod hud_state;
mod input;
mod instruments;
mod lights;
mod line_of_fire;
mod loading;
mod match_events;
mod mouse_aim;
#[cfg(test)]
mod mouse_tests;
mod music;
mod other_boats;
mod placer;
mod presentation;
mod props;
mod recording;
mod renderer;
mod replay_viewer;
mod scenery_fill;
mod sfx;
mod spectacle;
#[cfg(any(test, feature = "bench"))]
mod testing;
#[cfg(test)]
mod tests;
mod vessel_builder;
mod view;
mod viewpoint;
mod visibility;
mod water_hint;

pub use loading::SeaScreenLoader;
pub use recording::Recording;

use std::sync::Arc;

use glam::Vec2;

use super::Comms;
use crate::app::input::{Buttons, Event, Input};
use crate::app::settings::Settings;
use crate::app::ui::hud::HudNotice;
use crate::app::ui::menu::MenuArt;
use crate::app::ui::panel::Panel;
use crate::app::ui::{Painter2d, UiResources, paint_bottom_screen, paint_layer};
use crate::audio::Mixer;
use crate::chat::PlayerName;
use crate::net::Replica;
use crate::render::boids::DeferredSchool;
use crate::render::{FrameBuilder, StereoCamera, StereoPass};
use crate::sim::combat::PLAYER;
use crate::sim::mission::{PlaySession, SceneInfo, SceneParams};
use crate::sim::sea::World;
use entity_meshes::EntityMeshes;
use hud_state::HudState;
use input::SeaInput;
use instruments::Instruments;
use presentation::Presentation;
use renderer::SeaRenderer;
use replay_viewer::ReplayViewer;
use sfx::{AudioState, Listener};
use view::SeaView;
use viewpoint::Viewpoint;

/// What a sea screen is asked to start with.
#[derive(Clone)]
struct Setup {
    params: SceneParams,
    autopilot: bool,
    /// The total number of fish, and how many of them swim from the start.
    fish: [usize; 2],
}

/// A scene being played at sea.
pub struct SeaScreen {
    pub params: SceneParams,
    pub info: SceneInfo,
    pub world: Arc<World>,
    pub session: PlaySession,
    /// In an online match, moves the session's battle from the host's snapshots.
    pub replica: Option<Replica>,
    /// Set in a battle that this game plays by itself.
    pub recording: Option<Recording>,
    /// Set in a replay, where it takes the place of the boat's controls.
    viewer: Option<ReplayViewer>,
    pub school: DeferredSchool,
    input: SeaInput,
    viewpoint: Viewpoint,
    presentation: Presentation,
    hud: HudState,
    renderer: SeaRenderer,
    panel: Panel,
}

impl SeaScreen {
    fn new(
        setup: Setup,
        info: SceneInfo,
        world: World,
        mut session: PlaySession,
        renderer: SeaRenderer,
        panel: Panel,
    ) -> Self {
        let Setup {
            params,
            autopilot,
            fish,
        } = setup;
        let replica = (params.online_seat)
            .map(|(setup, seat)| Replica::new(setup, seat, &mut session.battle));
        let world = Arc::new(world);
        let viewpoint = Viewpoint::new(&session, &world, params.scene.is_backdrop());
        Self {
            input: SeaInput::new(autopilot || params.scene.steers_itself(), &info),
            presentation: Presentation::new(params.seed, &session.battle, &world, &viewpoint),
            school: presentation::spawn_school(
                fish,
                params.seed,
                &session.battle,
                &world,
                &viewpoint,
            ),
            hud: HudState::default(),
            recording: None,
            viewer: session.playback().map(|_| ReplayViewer::new()),
            params,
            info,
            world,
            session,
            replica,
            viewpoint,
            renderer,
            panel,
        }
    }

    /// Plays a tick. `input` is `None` while a menu has the input. A scene that steers itself
    /// ignores it.
    pub fn tick(
        &mut self,
        input: Option<(&Input, &[Event])>,
        settings: &Settings,
        comms: &mut Comms,
        mixer: &mut Mixer,
    ) {
        if self.viewer.is_some() {
            return self.tick_replay(input.map(|(input, _)| input), settings, comms, mixer);
        }
        self.read_input(input, settings, comms, mixer);
        if let Some(message) = self.input.run_autopilot(&mut self.session, &self.world) {
            chat::send(message, &mut self.session, &self.world, comms, mixer);
        }
        self.viewpoint.is_at_the_bow ^= self.input.autopilot_switches_view(&self.session);
        self.session.set_bow_view(self.viewpoint.is_at_the_bow);
        let before = AudioState::of(&self.session);
        self.step(comms);
        if input.is_none() || self.params.scene.is_backdrop() {
            self.list_captains(comms);
        }
        chat::update(&self.session, comms, mixer);
        self.update_presentation();
        self.listener().play(before, settings, mixer);
    }

    /// Brings the menus' list of captains up to date. A tick does so only while they may be open.
    pub fn list_captains(&self, comms: &mut Comms) {
        chat::list_captains(&self.session, comms);
    }

    fn tick_replay(
        &mut self,
        input: Option<&Input>,
        settings: &Settings,
        comms: &mut Comms,
        mixer: &mut Mixer,
    ) {
        let Some((viewer, (playback, battle))) =
            self.viewer.as_mut().zip(self.session.playback_mut())
        else {
            return;
        };
        let change = input
            .map(|input| viewer.read_input(input, playback, battle, mixer))
            .unwrap_or_default();
        let before = AudioState::of(&self.session);
        let Some((playback, battle)) = self.session.playback_mut() else {
            return;
        };
        let ticks = viewer.play(playback, battle);
        viewer.update_captains(playback, &comms.inbox);

        if let Some(input) = input {
            self.input.orbit(input, settings, &battle.subs[PLAYER]);
            self.viewpoint.mouse = self.input.mouse_view(battle);
        }
        if change.has_jumped {
            self.viewpoint.cut(battle, &self.world);
            self.presentation.restart();
            self.hud = HudState::default();
        }
        // Otherwise a fast replay would leave the camera behind in every turn.
        for _ in 1..ticks.unwrap_or(0) {
            self.viewpoint.follow(battle, &self.world);
        }
        self.viewpoint.is_at_the_bow ^= change.toggles_bow_view;
        let look = input.map_or(Vec2::ZERO, |input| {
            (input.pad + input.c_stick).clamp(Vec2::NEG_ONE, Vec2::ONE)
        });
        self.viewpoint
            .look(look * Vec2::new(1.0, settings.y_sign()));
        // Fish and particles slow down and stop with the battle, but cost no more when it is fast.
        if change.has_jumped || matches!(ticks, Some(1..)) {
            self.update_presentation();
        } else {
            self.viewpoint
                .tick(&self.session, &self.world, self.input.zoom());
            self.presentation.spectacle.follow(&self.viewpoint);
            (self.presentation).listen(&self.session.battle, &self.world, &self.viewpoint);
        }
        match ticks {
            None => mixer.stop_loops(),
            Some(0) => {}
            Some(_) => self.listener().play(before, settings, mixer),
        }
    }

    /// Draws the top screen: the world, the HUD if `comms` is given, and then `overlay`.
    pub fn draw_top(
        &mut self,
        builder: &mut FrameBuilder,
        ui: &UiResources,
        settings: &Settings,
        slider: f32,
        comms: Option<&Comms>,
        overlay: impl FnOnce(&mut Painter2d),
    ) {
        let camera = &self.camera(slider);
        let view = &SeaView {
            school: self.school.school(),
            world: &self.world,
            session: &self.session,
            viewpoint: &self.viewpoint,
            presentation: &self.presentation,
        };
        if !self.viewpoint.is_above_water() {
            builder.spend_fill(scenery_fill::estimate(camera, view, comms.is_none()));
        }
        let layers = self.renderer.record(builder, ui, camera, view);
        let hud = paint_layer(builder, ui, |painter| {
            if let Some(comms) = comms {
                self.instruments(comms).draw_hud(painter, camera, settings);
            }
            overlay(painter);
        });
        let pass = StereoPass {
            camera,
            depth_of_field: settings.dof,
            quad_indices: ui.quad_indices,
        };
        self.renderer.submit(builder, pass, view, layers, hud);
    }

    /// Draws the touch screen.
    pub fn draw_bottom(
        &self,
        builder: &mut FrameBuilder,
        ui: &UiResources,
        art: &MenuArt,
        comms: &Comms,
    ) {
        paint_bottom_screen(builder, ui, |painter| {
            self.instruments(comms)
                .draw_panel(painter, &self.panel, art)
        });
    }

    /// Routes a tick's input to the cutscene, or to the boat, the camera and the morse key.
    fn read_input(
        &mut self,
        input: Option<(&Input, &[Event])>,
        settings: &Settings,
        comms: &mut Comms,
        mixer: &mut Mixer,
    ) {
        let mut look = Vec2::ZERO;
        match input.filter(|_| !self.params.scene.steers_itself()) {
            None => self.input.read_nothing(settings),
            Some((input, _)) if self.skip_button().is_some() => {
                comms.key.release(mixer);
                if self.input.read_cutscene(input, &mut self.hud, mixer) {
                    self.session.skip_cutscene();
                }
            }
            Some((input, events)) => {
                let change = self.input.read_controls(
                    input,
                    settings,
                    &comms.key,
                    (&self.session.battle, &self.world),
                    &mut self.hud.notice,
                    mixer,
                );
                self.viewpoint.is_at_the_bow ^= change.toggles_bow_view;
                if change.watches_another {
                    self.viewpoint.watch_another(&self.session, &self.world);
                }
                let is_touched = self.input.is_touching_morse_key(input);
                if let Some(message) = comms.key.tick(input, events, is_touched, settings, mixer) {
                    chat::send(message, &mut self.session, &self.world, comms, mixer);
                }
                look = input.c_stick * Vec2::new(1.0, settings.y_sign());
            }
        }
        self.viewpoint.look(look);
    }

    /// Moves play on by a tick: by its own rules, or online from the host's snapshots.
    fn step(&mut self, comms: &mut Comms) {
        let controls = self.input.controls();
        match &mut self.replica {
            Some(replica) => {
                replica.tick(
                    controls,
                    &mut comms.session,
                    &mut self.session.battle,
                    &self.world,
                );
                self.session.update_online(replica.status(), &self.world);
            }
            None => self.session.step(&self.world, controls),
        }
        if let Some(recording) = &mut self.recording {
            recording.record(&self.session);
        }
    }

    fn update_presentation(&mut self) {
        let watched = self.viewpoint.watched;
        self.viewpoint.half_beam_m = self.renderer.meshes.half_beam_m(&self.session, watched);
        self.viewpoint.mouse = self.input.mouse_view(&self.session.battle);
        self.viewpoint
            .tick(&self.session, &self.world, self.input.zoom());
        self.presentation.update(
            &mut self.school,
            &self.session.battle,
            &self.world,
            &self.viewpoint,
        );
        let lock = match &self.replica {
            Some(replica) => replica.lock_direction(),
            None => self.session.battle.perception(PLAYER).lock_direction(),
        };
        (self.hud).update(&self.session, &self.world, self.viewpoint.mode, lock);
    }

    fn listener(&mut self) -> Listener<'_> {
        Listener {
            session: &self.session,
            scene: self.params.scene,
            presentation: &self.presentation,
            viewpoint: &mut self.viewpoint,
            hud: &mut self.hud,
        }
    }

    fn instruments<'a>(&'a self, comms: &'a Comms) -> Instruments<'a> {
        Instruments {
            params: &self.params,
            info: &self.info,
            world: &self.world,
            session: &self.session,
            replica: self.replica.as_ref(),
            viewer: self.viewer.as_ref().zip(self.session.playback()),
            viewpoint: &self.viewpoint,
            bearings: &self.presentation.bearings,
            input: &self.input,
            state: &self.hud,
            comms,
        }
    }

    /// From the coming tick, sets how many fish swim, the share of particles made, and whether the
    /// fish rest.
    pub fn apply_lod(&mut self, fish: usize, particles: f32, fish_rest: bool) {
        self.school.apply_lod(fish, fish_rest);
        self.presentation.effects.density = particles;
    }

    pub fn show_notice(&mut self, notice: HudNotice) {
        self.hud.notice = notice;
    }

    /// The camera, for a position of the 3D slider.
    pub fn camera(&self, slider: f32) -> StereoCamera {
        self.renderer.camera(&self.viewpoint, slider)
    }

    /// Whether the camera is above the water.
    pub fn is_above_water(&self) -> bool {
        self.viewpoint.is_above_water()
    }

    /// The button that skips the cutscene, while one plays that can be skipped.
    pub fn skip_button(&self) -> Option<Buttons> {
        input::skip_button(&self.session)
    }

    /// In a replay, the watched boat's captain, and the speed, which is 0 while it is paused.
    pub fn replay_view(&self) -> Option<(PlayerName, f32)> {
        let (viewer, playback) = self.viewer.as_ref().zip(self.session.playback())?;
        Some((viewer.captain_name(playback.seat()), viewer.speed()))
    }

    /// The number of fish drawn in the last frame.
    pub fn fish_drawn(&self) -> usize {
        self.renderer.fish_drawn
    }

    /// The models that every sea scene loads, whatever boats are in it.
    pub fn common_models() -> impl Iterator<Item = &'static str> {
        EntityMeshes::common_models()
    }
}
