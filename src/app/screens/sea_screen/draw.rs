//! Draws the sea's world on the top screen, from under the water or above it.

use std::ops::Range;

use glam::Vec3;

use super::SeaScreen;
use super::entity_meshes::{EntityMeshes, ship_to_world};
use crate::app::screens::Comms;
use crate::app::settings::Settings;
use crate::app::ui::panel::Panel;
use crate::app::ui::{Painter2d, UiResources};
use crate::base::maths::{FastMinMax, TICK_S};
use crate::gpu::frame::limits::{BUDGET_DRAWS, BUDGET_TRIANGLES};
use crate::render::above_water::AboveWater;
use crate::render::underwater::{Backdrop, FishRenderer, Scenery, SeaLight, Sprites, Waves};
use crate::render::{FrameBuilder, QuadBatch, StereoCamera, StereoPass, WorldDraws};
use crate::sim::combat::ShipKind;

/// The fish get the triangles that the rest leaves, less these for sprites and the HUD.
pub(super) const OVERLAY_TRIANGLES: usize = 2200;
/// Wakes and smoke stop short of the budget by this much, which the weather and the HUD need.
const MARKS_SPARE_TRIANGLES: usize = 2000;
const MARKS_SPARE_DRAWS: usize = 16;
/// A torpedo's track on the water is as long as it ran in this time.
const TRACK_S: f32 = 2.5;

/// The sea screen's meshes and textures.
pub struct SeaAssets {
    pub light: SeaLight,
    pub backdrop: Backdrop,
    pub waves: Waves,
    pub scenery: Scenery,
    pub above_water: AboveWater,
    pub meshes: EntityMeshes,
    pub fish_renderer: FishRenderer,
    pub sprites: Sprites,
    pub panel: Panel,
}

impl SeaScreen {
    /// The camera, for a position of the 3D slider.
    pub fn camera(&self, slider: f32) -> StereoCamera {
        let far_m = if self.viewpoint.is_above_water() {
            self.assets.above_water.far_m()
        } else {
            self.assets.light.visibility_m() + 2.0
        };
        self.viewpoint.camera(far_m, slider)
    }

    /// Draws the top screen, with or without its instruments, and then an overlay.
    pub fn draw_top(
        &mut self,
        builder: &mut FrameBuilder,
        ui: &UiResources,
        settings: &Settings,
        slider: f32,
        instruments: Option<&Comms>,
        overlay: impl FnOnce(&mut Painter2d),
    ) {
        let (camera, is_above_water) = (&self.camera(slider), self.viewpoint.is_above_water());
        self.fish_drawn = 0;
        let (solid, translucent) = if is_above_water {
            self.draw_above_water(builder, ui, camera)
        } else {
            self.draw_under_water(builder, ui, camera)
        };
        let hud = ui.layer(builder, |painter| {
            if let Some(comms) = instruments {
                self.draw_hud(painter, camera, comms, settings);
            }
            overlay(painter);
        });
        let [murk @ .., _] = self
            .assets
            .light
            .colour(camera.position.y, camera.forward.y - 0.3)
            .opaque();
        let (light, clear) = if is_above_water {
            (
                self.assets.above_water.light(),
                self.assets.above_water.clear_colour(),
            )
        } else {
            (&self.assets.light, murk)
        };
        let world = WorldDraws {
            clear_colour: clear,
            light: &light.uniforms(camera, self.session.battle.tick),
            solid,
            translucent,
        };
        // No depth of field in air: all that there is to see lies beyond the blur.
        StereoPass {
            camera,
            depth_of_field: settings.dof && !is_above_water,
            quad_indices: ui.quad_indices,
        }
        .submit(builder, &world, hud);
    }

    fn draw_under_water(
        &mut self,
        builder: &mut FrameBuilder,
        ui: &UiResources,
        camera: &StereoCamera,
    ) -> (Range<usize>, Range<usize>) {
        self.assets.fish_renderer.cull(&self.school, camera);
        let (assets, place, tick) = (&self.assets, &self.world, self.session.battle.tick);
        let light = &assets.light;
        let (mut fish, detail) = (0, builder.detail);
        let solid = builder.record(|builder| {
            assets.backdrop.draw(builder, camera, light, place);
            assets.waves.draw(builder, camera, light, place, tick);
            assets.scenery.draw(builder, camera, light, place, tick);
            self.draw_entities(builder, camera, light);
            let allowance =
                BUDGET_TRIANGLES.saturating_sub(builder.triangle_count() + OVERLAY_TRIANGLES);
            fish = assets.fish_renderer.draw(
                builder,
                camera,
                light,
                &self.school,
                &place.map.fish,
                tick,
                detail.fish_budget(allowance),
            );
        });
        let translucent = builder.record(|builder| {
            let mut quads = QuadBatch::new(builder, ui.quad_indices);
            assets.sprites.draw_shadow(
                &mut quads,
                camera,
                light,
                &self.session.battle.subs[self.viewpoint.watched].boat,
                &place.seabed,
            );
            assets
                .sprites
                .draw_shafts(&mut quads, camera, light, tick, detail.fill);
            drop(quads);
            assets.sprites.draw_particles(
                builder,
                camera,
                light,
                self.effects.particles(),
                tick,
                &detail,
            );
        });
        self.fish_drawn = fish;
        (solid, translucent)
    }

    fn draw_above_water(
        &self,
        builder: &mut FrameBuilder,
        ui: &UiResources,
        camera: &StereoCamera,
    ) -> (Range<usize>, Range<usize>) {
        let (above_water, place, battle) =
            (&self.assets.above_water, &self.world, &self.session.battle);
        let tick = battle.tick;
        let solid = builder.record(|builder| {
            above_water.draw(builder, camera, place, tick);
            self.draw_entities(builder, camera, above_water.light());
        });
        let translucent = builder.record(|builder| {
            let quads = &mut QuadBatch::new(builder, ui.quad_indices);
            for torpedo in battle
                .torpedoes
                .iter()
                .filter(|torpedo| torpedo.position.y > -2.0)
            {
                if !has_room(quads) {
                    break;
                }
                let run_m = torpedo.speed_m_per_s
                    * (f32::from(torpedo.age_ticks) * TICK_S).at_most(TRACK_S);
                above_water.draw_wake(
                    quads,
                    camera,
                    place,
                    tick,
                    torpedo.position - torpedo.heading * run_m,
                    torpedo.position,
                    1.4,
                );
            }
            // Plumes first: smoke uses the fill budget that remains.
            self.effects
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
                let hull = ship.capsule();
                if ship.is_afloat() && ship.speed_m_per_s > 1.0 {
                    above_water.draw_wake(
                        quads,
                        camera,
                        place,
                        tick,
                        hull.a - ship.velocity() * 6.0,
                        hull.b,
                        hull.radius * 2.4,
                    );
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
        (solid, translucent)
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
