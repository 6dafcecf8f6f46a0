//! The meshes of the one heist scene that is in memory, and how they are drawn.

use std::ops::Range;

use arrayvec::ArrayVec;
use glam::{Vec2, Vec3};

use super::cutscene::CutscenePlayer;
use super::staging::Staging;
use crate::base::assets::palette::{PaletteKind, Palettes};
use crate::base::assets::{Diagnostic, Storage};
use crate::base::maths::{FastMinMax, TICK_S, ramp, rough_sine};
use crate::render::interior::{
    Anchorage, ExteriorRenderer, HideMarker, InteriorRenderer, InteriorView, PlayerStance,
};
use crate::render::{FrameBuilder, GpuResources, StereoCamera};
use crate::sim::heist::dimensions::{BODY_M, EYE_M, MAX_ROOMS};
use crate::sim::heist::play::{Alert, FloorState, Heist, HeistPhase};

/// How far a cutscene's camera sees.
const CUTSCENE_FAR_M: f32 = 90.0;
/// A room with more hiding places than this has the rest only on the deck plan.
const MAX_MARKERS: usize = 6;

/// A floor by day or by night. In a cutscene there is no interior, only the boat from outside.
pub struct LoadedFloor {
    interior: Option<InteriorRenderer>,
    exterior: ExteriorRenderer,
}

/// The palette of the current scene, when the player is not remembering.
pub fn palette_kind(heist: &Heist, cutscene: &CutscenePlayer) -> PaletteKind {
    match heist.floor_state().map(FloorState::is_night) {
        None if cutscene.is_dark(heist) => PaletteKind::Night,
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
        let kinds: &[_] = match heist.floor_state().map(FloorState::is_night) {
            None if heist.phase() == HeistPhase::Dusk => {
                &[PaletteKind::Cutscene, PaletteKind::Night]
            }
            None => &[PaletteKind::Cutscene],
            Some(false) => &[PaletteKind::Day],
            Some(true) => &[PaletteKind::Night, PaletteKind::Memory],
        };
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
        (cutscene, staging): (&CutscenePlayer, &Staging),
        slider: f32,
        hud: Range<usize>,
    ) {
        let exterior = &mut self.exterior;
        exterior.fish_drawn = 0;
        let Some((interior, floor_state)) = self.interior.as_ref().zip(heist.floor_state()) else {
            let camera = camera_outside(cutscene.eye(), slider);
            let kind = palette_kind(heist, cutscene);
            let pose = cutscene.boat_pose(heist);
            return exterior.draw(builder, anchorage, &camera, kind, pose, hud);
        };
        let player = &floor_state.player;
        let doors: ArrayVec<_, { 2 * MAX_ROOMS }> = floor_state
            .floor
            .doors
            .ids()
            .map(|door| floor_state.doors.openness(door))
            .collect();
        let phase = heist.phase();
        let view = InteriorView {
            camera: &staging.camera(player, slider),
            floor: &floor_state.floor,
            layout: floor_state.layout(),
            doors: &doors,
            guards: staging.acting.figures(),
            stance: match player.hiding {
                Some(hide) if phase == HeistPhase::Caught => PlayerStance::Found(hide.object),
                Some(hide) => PlayerStance::Hiding(hide.object),
                None if phase == HeistPhase::Asleep => PlayerStance::Lying,
                None => PlayerStance::Upright,
            },
            memory: floor_state.memory.fade(),
            stage: staging.stage(floor_state),
            hide_markers: &hide_markers(heist, floor_state),
            anchorage,
        };
        interior.draw(builder, &view, exterior, hud);
    }
}

/// An arrow at each hiding place in the player's room. They grow and bob when there is cause to hide.
pub fn hide_markers(heist: &Heist, floor_state: &FloorState) -> ArrayVec<HideMarker, MAX_MARKERS> {
    let is_up = matches!(heist.phase(), HeistPhase::Inspection | HeistPhase::Night)
        && floor_state.player.hiding.is_none();
    let guards = &floor_state.guards;
    let is_urgent =
        floor_state.is_night() && (guards.alert() > Alert::Calm || guards.has_bell_rung());
    let (scale, bob_m) = if is_urgent {
        (
            1.7,
            0.04 * rough_sine(heist.phase_ticks() as f32 * TICK_S * 1.5),
        )
    } else {
        (1.0, 0.0)
    };
    let room = floor_state.room();
    let objects = &floor_state.floor.objects;
    let hides = floor_state.hiding_places().iter();
    let markers = hides
        .filter(|hide| is_up && objects[hide.object].room == room)
        .map(|hide| {
            let placed = &floor_state.layout().objects[hide.object].to_world;
            let top_m = objects[hide.object].prop.bounds.transformed(placed).max.y;
            // Just clear of its front, and no higher than the eyes.
            let Vec2 { x, y: z } =
                hide.entry + (hide.at - hide.entry).clamp_length_max(BODY_M - 0.08);
            // It gives way to the prompt, before the near plane can cut it.
            let range_m = floor_state.player.at.distance(Vec2::new(x, z));
            HideMarker {
                tip: Vec3::new(x, (top_m + 0.05).at_most(EYE_M - 0.25) + bob_m, z),
                scale: scale * ramp(range_m, 0.4, 1.3).at_least(0.01),
            }
        });
    markers.take(MAX_MARKERS).collect()
}

/// A cutscene's camera, which looks at the boat from `eye`.
fn camera_outside(eye: Vec3, slider: f32) -> StereoCamera {
    // Aim a little low, to lift the boat clear of the dialogue.
    let subject = Vec3::NEG_Y * 1.5;
    let forward = (subject - eye).normalize();
    let right = forward.cross(Vec3::Y).normalize();
    StereoCamera::new(eye, forward, right, CUTSCENE_FAR_M, slider)
}
