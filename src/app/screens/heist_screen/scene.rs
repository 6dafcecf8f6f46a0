//! The meshes of the one heist scene that is in memory, and how they are drawn.

use std::ops::Range;

use arrayvec::ArrayVec;
use glam::Vec3;

use super::cutscene::CutscenePlayer;
use crate::base::assets::palette::{PaletteKind, Palettes};
use crate::base::assets::{Diagnostic, Storage};
use crate::base::maths::{TICK_S, ramp};
use crate::render::interior::{
    Anchorage, ExteriorRenderer, GuardFigure, InteriorRenderer, InteriorView, PlayerStance,
};
use crate::render::{FrameBuilder, GpuResources, StereoCamera};
use crate::sim::heist::dimensions::MAX_ROOMS;
use crate::sim::heist::play::{Alert, FloorState, Heist, HeistPhase};

/// How far a cutscene's camera sees.
const CUTSCENE_FAR_M: f32 = 90.0;
/// How far a guard walks in a pair of paces.
const STRIDE_M: f32 = 1.4;

/// A floor by day or by night. In a cutscene there is no interior, only the boat from outside.
pub struct LoadedFloor {
    interior: Option<InteriorRenderer>,
    exterior: ExteriorRenderer,
}

/// The palette of the current scene, when the player is not remembering.
pub fn palette_kind(heist: &Heist) -> PaletteKind {
    match heist.floor_state().map(FloorState::is_night) {
        None => PaletteKind::Cutscene,
        Some(false) => PaletteKind::Day,
        Some(true) => PaletteKind::Night,
    }
}

impl LoadedFloor {
    /// Starts building the scene that the heist has loaded.
    pub fn new(
        heist: &Heist,
        anchorage: &Anchorage,
        palettes: &Palettes,
        storage: &dyn Storage,
        resources: &mut GpuResources,
    ) -> Result<Self, Diagnostic> {
        let kinds = [palette_kind(heist), PaletteKind::Memory];
        let kinds = &kinds[..if kinds[0] == PaletteKind::Night { 2 } else { 1 }];
        let interior = |floor_state: &FloorState| {
            InteriorRenderer::new(
                &floor_state.floor,
                heist.assets(),
                palettes,
                kinds[0],
                resources,
            )
        };
        Ok(Self {
            interior: heist.floor_state().map(interior).transpose()?,
            exterior: ExteriorRenderer::new(
                storage,
                anchorage,
                &heist.def().boat,
                palettes,
                kinds,
                resources,
            )?,
        })
    }

    /// Does one tick of building, and returns whether the scene is complete.
    pub fn build_step(
        &mut self,
        heist: &Heist,
        anchorage: &Anchorage,
        resources: &mut GpuResources,
    ) -> bool {
        let mut inside = self.interior.iter_mut().zip(heist.floor_state());
        inside.all(|(interior, floor_state)| interior.load_step(&floor_state.floor, resources))
            && self.exterior.load_step(anchorage, resources)
    }

    /// The number of fish drawn in the last frame, hidden or not.
    pub fn fish_drawn(&self) -> usize {
        self.exterior.fish_drawn
    }

    /// Draws the world, and then the draws in `hud`.
    pub fn draw(
        &mut self,
        builder: &mut FrameBuilder,
        heist: &Heist,
        anchorage: &Anchorage,
        cutscene: &CutscenePlayer,
        slider: f32,
        hud: Range<usize>,
    ) {
        let exterior = &mut self.exterior;
        exterior.fish_drawn = 0;
        let Some((interior, floor_state)) = self.interior.as_ref().zip(heist.floor_state()) else {
            return draw_from_outside(exterior, builder, anchorage, cutscene.eye(), slider, hud);
        };
        let player = &floor_state.player;
        let doors: ArrayVec<_, { 2 * MAX_ROOMS }> = floor_state
            .floor
            .doors
            .ids()
            .map(|door| floor_state.doors.openness(door))
            .collect();
        let guards = floor_state
            .guards
            .members
            .iter()
            .take(2 * MAX_ROOMS)
            .map(|guard| GuardFigure {
                position: guard.at,
                bearing_rad: guard.bearing_rad,
                walked_m: guard.stride * STRIDE_M,
                suspicion: if guard.alert == Alert::Chasing {
                    1.0
                } else {
                    guard.suspicion
                },
            });
        let guards: ArrayVec<_, { 2 * MAX_ROOMS }> = guards.collect();
        let phase = heist.phase();
        let view = InteriorView {
            camera: &StereoCamera::indoors(
                player.eye(),
                player.bearing_rad,
                player.pitch_rad,
                slider,
            ),
            floor: &floor_state.floor,
            layout: floor_state.layout(),
            doors: &doors,
            guards: &guards,
            stance: match player.hiding {
                Some(hide) => PlayerStance::Hiding(hide.object),
                None if phase == HeistPhase::Asleep => PlayerStance::Lying,
                None => PlayerStance::Upright,
            },
            memory: floor_state.memory.fade(),
            prize: f32::from(phase == HeistPhase::Prize)
                * ramp(heist.phase_ticks() as f32 * TICK_S, 0.0, 1.2),
            anchorage,
        };
        interior.draw(builder, &view, exterior, hud);
    }
}

/// Draws the boat from outside, as a cutscene sees it from `eye`.
fn draw_from_outside(
    exterior: &mut ExteriorRenderer,
    builder: &mut FrameBuilder,
    anchorage: &Anchorage,
    eye: Vec3,
    slider: f32,
    hud: Range<usize>,
) {
    // Aim a little low, to lift the boat clear of the dialogue.
    let subject = Vec3::NEG_Y * 1.5;
    let forward = (subject - eye).normalize();
    let right = forward.cross(Vec3::Y).normalize();
    let camera = StereoCamera::new(eye, forward, right, CUTSCENE_FAR_M, slider);
    exterior.draw(builder, anchorage, &camera, PaletteKind::Cutscene, hud);
}
