//! Draws the sea's world on the top screen, from under the water or above it.

use std::ops::Range;

use glam::Vec3;

use super::entity_meshes::EntityMeshes;
use super::lights::Lights;
use super::other_boats::{BoatLayer, OtherBoats};
use super::placer::{OVERLAY_TRIANGLES, RimmedMeshes, ship_to_world};
use super::view::SeaView;
use super::viewpoint::Viewpoint;
use crate::app::ui::UiResources;
use crate::base::maths::{FastMinMax, TICK_S};
use crate::gpu::frame::limits::{BUDGET_DRAWS, BUDGET_TRIANGLES};
use crate::render::above_water::{AboveWater, Wakes};
use crate::render::underwater::{
    Backdrop, FishRenderer, HaloclineSheet, Rims, Scenery, SeaLight, Sprites, Waves,
    draw_startled_fish,
};
use crate::render::{FrameBuilder, HaloclineView, QuadBatch, StereoCamera, StereoPass, WorldDraws};
use crate::sim::combat::{Battle, Ship, ShipKind, lamplight};

/// Wakes and smoke stop short of the budget by this much, which the weather and the HUD need.
const MARKS_SPARE_TRIANGLES: usize = 2000;
const MARKS_SPARE_DRAWS: usize = 16;
const MAX_WAKE_TRIANGLES: usize = 1200;
/// A torpedo's track on the water is as long as it ran in this time.
const TRACK_S: f32 = 2.5;

/// The meshes and textures of the sea's world.
pub struct SeaRenderer {
    pub light: SeaLight,
    pub backdrop: Backdrop,
    pub waves: Waves,
    pub halocline: Option<HaloclineSheet>,
    pub scenery: Scenery,
    /// A cavern has no open air, and no time to spare for loading it.
    pub above_water: Option<AboveWater>,
    pub meshes: EntityMeshes,
    pub fish_renderer: FishRenderer,
    pub sprites: Sprites,
    pub rims: Rims,
    /// The number of fish drawn in the last frame.
    pub fish_drawn: usize,
}

/// The draws of the world, as ranges of the frame's draws.
pub struct WorldLayers {
    solid: Range<usize>,
    translucent: Range<usize>,
}

impl SeaRenderer {
    /// The camera, for a position of the 3D slider.
    pub fn camera(&self, viewpoint: &Viewpoint, slider: f32) -> StereoCamera {
        let far_m =
            (self.open_air(viewpoint)).map_or(self.light.visibility_m() + 2.0, AboveWater::far_m);
        viewpoint.camera(far_m, slider)
    }

    /// The world above water, if the eye is in it.
    fn open_air(&self, viewpoint: &Viewpoint) -> Option<&AboveWater> {
        self.above_water
            .as_ref()
            .filter(|_| viewpoint.is_above_water())
    }

    /// Records the world's draws, for [`Self::submit`].
    pub fn record(
        &mut self,
        builder: &mut FrameBuilder,
        ui: &UiResources,
        camera: &StereoCamera,
        view: &SeaView,
    ) -> WorldLayers {
        self.fish_drawn = 0;
        if let Some(above_water) = self.open_air(view.viewpoint) {
            self.draw_above_water(builder, ui, camera, view, above_water)
        } else {
            self.draw_under_water(builder, ui, camera, view)
        }
    }

    /// Adds each eye's passes: the world, and then the draws in `hud`.
    pub fn submit(
        &self,
        builder: &mut FrameBuilder,
        mut pass: StereoPass,
        view: &SeaView,
        layers: WorldLayers,
        hud: Range<usize>,
    ) {
        let camera = pass.camera;
        let open_air = self.open_air(view.viewpoint);
        let (light, clear_colour) = if let Some(air) = open_air {
            // No depth of field in air: all that there is to see lies beyond the blur.
            pass.depth_of_field = false;
            (air.light(), air.clear_colour())
        } else {
            let light = self.light_under_water(view);
            let [murk @ .., _] = light
                .colour(camera.position.y, camera.forward.y - 0.3)
                .opaque();
            (light, murk)
        };
        let mut uniforms = light.uniforms(camera, view.session.battle.tick);
        let mut surface_m = None;
        if open_air.is_none() {
            let halocline = view.presentation.spectacle.halocline.as_ref();
            let haze = halocline.map_or(0.0, HaloclineView::haze);
            SeaLight::disturb(&mut uniforms, view.presentation.effects.glare(), haze);
            if view.world.is_dark(camera.position) {
                let watched = &view.session.battle.subs[view.viewpoint.watched];
                SeaLight::dim(&mut uniforms, lamplight(watched, view.world));
            }
            let waves_m = Waves::highest_m(view.world) - camera.position.y;
            // Whichever is nearer spares more rows from the blur.
            let halocline_m = halocline.map(HaloclineView::height_m);
            surface_m = halocline_m.filter(|it| *it > -waves_m).or(Some(waves_m));
        }
        let world = WorldDraws {
            surface_m,
            clear_colour,
            light: &uniforms,
            solid: layers.solid,
            translucent: layers.translucent,
        };
        pass.submit(builder, &world, hud);
    }

    /// The light on the eye's side of the halocline.
    fn light_under_water(&self, view: &SeaView) -> &SeaLight {
        match (&self.halocline, &view.presentation.spectacle.halocline) {
            (Some(sheet), Some(halocline)) if halocline.is_overhead() => &sheet.light_below,
            _ => &self.light,
        }
    }

    fn draw_under_water(
        &mut self,
        builder: &mut FrameBuilder,
        ui: &UiResources,
        camera: &StereoCamera,
        view: &SeaView,
    ) -> WorldLayers {
        let world = view.world;
        let tick = view.session.battle.tick;
        let spectacle = &view.presentation.spectacle;
        let halocline_m = spectacle.halocline.as_ref().map(HaloclineView::height_m);
        // From under the halocline, neither the surface nor the sun can be seen.
        let is_sunlit = halocline_m.is_none_or(|height_m| height_m < 0.0);
        self.fish_renderer.clearing = spectacle.line_of_fire.clearing(camera.position);
        self.fish_renderer.halocline_m = halocline_m;
        self.fish_renderer.cull(view.school, camera);
        let light = self.light_under_water(view);
        let mut fish = 0;
        let mut others = OtherBoats::default();
        let mut rimmed = RimmedMeshes::default();
        let detail = builder.detail;
        let solid = builder.record(|builder| {
            self.backdrop
                .draw(builder, camera, light, world, halocline_m);
            if is_sunlit {
                self.waves.draw(builder, camera, light, world, tick);
            }
            self.scenery.draw(builder, camera, light, world, tick);
            if let Some((sheet, height_m)) = self.halocline.as_ref().zip(halocline_m) {
                sheet.draw(builder, camera, light, height_m, tick);
            }
            if is_sunlit
                && !view.session.battle.ships.is_empty()
                && let Some(above_water) = &self.above_water
            {
                let wakes = above_water.wakes(camera, light, world, tick);
                draw_wakes(
                    &mut QuadBatch::new(builder, ui.quad_indices),
                    &wakes,
                    &view.session.battle,
                );
            }
            (self.meshes).draw(
                view,
                builder,
                camera,
                light,
                Some((&mut others, &mut rimmed)),
            );
            others.draw(BoatLayer::Friends, builder, camera, self.rims, view);
            let to_come = others.triangles + rimmed.triangles() + OVERLAY_TRIANGLES;
            let allowance = BUDGET_TRIANGLES.saturating_sub(builder.triangle_count() + to_come);
            fish = self.fish_renderer.draw(
                builder,
                camera,
                light,
                view.school,
                &world.map.fish,
                tick,
                allowance,
            );
        });
        let translucent = builder.record(|builder| {
            let lights = Lights {
                sprites: &self.sprites,
                camera,
                view,
            };
            lights.draw_glows(builder);
            let smoke = (&self.scenery.smoke[..], halocline_m);
            self.sprites.draw_smoke(builder, camera, light, smoke, tick);
            rimmed.draw(builder, camera, self.rims);
            for layer in [BoatLayer::Enemies, BoatLayer::Ghosts] {
                others.draw(layer, builder, camera, self.rims, view);
            }
            lights.draw_pool_or_shadow(builder, light);
            if let Some(currents) = &world.currents {
                self.sprites.draw_streaks(builder, camera, currents, tick);
            }
            if is_sunlit {
                self.sprites
                    .draw_shafts(builder, camera, light, world, tick, detail.fill);
            }
            if !spectacle.hidden_hulls.is_empty() {
                draw_startled_fish(builder, camera, &spectacle.hidden_hulls, tick);
            }
            lights.draw_lamps(builder, &others);
            self.sprites.draw_particles(
                builder,
                camera,
                light,
                &view.presentation.effects,
                tick,
                &detail,
            );
        });
        self.fish_drawn = fish;
        WorldLayers { solid, translucent }
    }

    fn draw_above_water(
        &self,
        builder: &mut FrameBuilder,
        ui: &UiResources,
        camera: &StereoCamera,
        view: &SeaView,
        above_water: &AboveWater,
    ) -> WorldLayers {
        let world = view.world;
        let battle = &view.session.battle;
        let tick = battle.tick;
        let wakes = above_water.wakes(camera, above_water.light(), world, tick);
        let solid = builder.record(|builder| {
            above_water.draw(builder, camera, world, tick);
            let mut quads = QuadBatch::new(builder, ui.quad_indices);
            for torpedo in battle.torpedoes.iter().filter(|it| it.position.y > -2.0) {
                if !has_room(&quads) {
                    break;
                }
                let run_m = torpedo.speed_m_per_s
                    * (f32::from(torpedo.age_ticks) * TICK_S).at_most(TRACK_S);
                let from = torpedo.position - torpedo.heading * run_m;
                wakes.draw_track(&mut quads, from, torpedo.position, 1.4);
            }
            draw_wakes(&mut quads, &wakes, battle);
            drop(quads);
            self.meshes
                .draw(view, builder, camera, above_water.light(), None);
        });
        let translucent = builder.record(|builder| {
            let quads = &mut QuadBatch::new(builder, ui.quad_indices);
            for ship in ships_under_way(battle) {
                if has_room(quads) {
                    wakes.draw_bow_wave(quads, &ship.capsule(), ship.speed_m_per_s);
                }
            }
            // Plumes first: smoke uses the fill budget that remains.
            view.presentation
                .effects
                .plumes
                .iter()
                .for_each(|&(at, age)| above_water.draw_plume(quads, camera, at, age));
            for ship in battle
                .ships
                .iter()
                .filter(|ship| ship.kind != ShipKind::Relay && ship.position.y > -9.0)
            {
                if !has_room(quads) {
                    break;
                }
                let is_burning = ship.hull < ship.kind.hull();
                let source = if is_burning {
                    Vec3::Y * 4.0
                } else {
                    funnel(ship.kind)
                };
                let funnel = ship_to_world(ship, tick).transform_point3(source);
                above_water.draw_smoke(quads, camera, funnel, tick, is_burning);
            }
            above_water.draw_weather(quads, camera, tick);
        });
        WorldLayers { solid, translucent }
    }
}

fn ships_under_way(battle: &Battle) -> impl Iterator<Item = &Ship> {
    let is_under_way =
        |it: &&Ship| it.kind != ShipKind::Relay && it.is_afloat() && it.speed_m_per_s > 1.0;
    battle.ships.iter().filter(is_under_way)
}

/// Draws the ships' wakes, while they leave most of the frame for the ships themselves.
#[inline(never)]
fn draw_wakes(quads: &mut QuadBatch, wakes: &Wakes, battle: &Battle) {
    let most = quads.totals().0 + MAX_WAKE_TRIANGLES;
    for ship in ships_under_way(battle) {
        if quads.totals().0 < most {
            wakes.draw_wake(quads, &ship.capsule(), ship.speed_m_per_s);
        }
    }
}

/// Whether the frame can take the wake and the smoke of one more ship.
fn has_room(quads: &QuadBatch) -> bool {
    let (triangles, draws) = quads.totals();
    triangles + MARKS_SPARE_TRIANGLES < BUDGET_TRIANGLES && draws + MARKS_SPARE_DRAWS < BUDGET_DRAWS
}

/// The top of a ship's funnel, in its model.
fn funnel(kind: ShipKind) -> Vec3 {
    let (y, z) = match kind {
        ShipKind::Freighter => (12.0, 5.0),
        ShipKind::Tanker => (13.0, 23.5),
        ShipKind::Destroyer => (8.0, 2.0),
        ShipKind::Corvette => (7.4, 2.3),
        ShipKind::Tender | ShipKind::Relay => (9.8, -1.0),
    };
    Vec3::new(0.0, y, z)
}
