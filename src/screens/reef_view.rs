//! Draws the reef on both screens.

use glam::{Affine3A, Quat, Vec3};

use super::Reef;
use crate::content::{Mistake, Storage, load};
use crate::gfx::frame::limits::BUDGET_TRIANGLES;
use crate::gfx::underwater::{Backdrop, Light, Scenery, Shoals, Sprites, Vessel, Waves};
use crate::gfx::{Canvas, Eyes, Image, Quads, Stock, World};
use crate::maths::cycle;
use crate::sea::{Design, Place};
use crate::settings::Settings;
use crate::ui::panel::Panel;
use crate::ui::{Kit, hud, morse_panel};

/// The fish get the triangles that the rest leaves, less these for sprites and the HUD.
const OVERLAY_TRIANGLES: usize = 1500;

/// The reef's meshes and textures.
pub struct ReefView {
    light: Light,
    backdrop: Backdrop,
    waves: Waves,
    scenery: Scenery,
    boat: Vessel,
    torpedo: Vessel,
    shoals: Shoals,
    sprites: Sprites,
    panel: Panel,
}

impl ReefView {
    /// Makes what is quick to make, beside what was made over several ticks.
    pub fn new(
        place: &Place,
        design: &Design,
        light: Light,
        scenery: Scenery,
        panel: &Image,
        storage: &dyn Storage,
        stock: &mut Stock,
    ) -> Result<Self, Mistake> {
        Ok(Self {
            light,
            backdrop: Backdrop::new(stock),
            waves: Waves::new(&place.surface, stock),
            scenery,
            boat: Vessel::new(&load(storage, "models", &design.model)?, stock),
            torpedo: Vessel::new(&load(storage, "models", "torpedo")?, stock),
            shoals: Shoals::default(),
            sprites: Sprites::new(stock),
            panel: Panel::new(panel, place, stock),
        })
    }

    /// Draws a frame, and returns how many fish are in it.
    pub fn draw(
        &mut self,
        canvas: &mut Canvas,
        reef: &Reef,
        kit: &Kit,
        settings: &Settings,
        slider: f32,
    ) -> usize {
        let lens = &reef.lens(slider);
        let (light, place, dive, tick) = (&self.light, &reef.place, &reef.dive, reef.dive.tick);
        self.shoals.look(&reef.school, lens);

        let mut fish = 0;
        let solid = canvas.layer(|canvas| {
            self.backdrop.draw(canvas, lens, light, place);
            self.waves.draw(canvas, lens, light, place, tick);
            self.scenery.draw(canvas, lens, light, place, tick);
            let hull =
                Affine3A::from_rotation_translation(dive.boat.attitude(), dive.boat.position);
            self.boat
                .draw(canvas, lens, light, tick, hull, reef.joints_rad);
            for torpedo in &dive.torpedoes {
                let placed = Affine3A::from_rotation_translation(
                    Quat::from_rotation_arc(Vec3::NEG_Z, torpedo.heading),
                    torpedo.position,
                );
                self.torpedo.draw(
                    canvas,
                    lens,
                    light,
                    tick,
                    placed,
                    [cycle(tick, 11) * std::f32::consts::TAU, 0.0, 0.0],
                );
            }
            let allowance = BUDGET_TRIANGLES.saturating_sub(canvas.triangles() + OVERLAY_TRIANGLES);
            fish = self.shoals.draw(
                canvas,
                lens,
                light,
                &reef.school,
                &place.map.fish,
                tick,
                allowance,
            );
        });
        let translucent = canvas.layer(|canvas| {
            let quads = &mut Quads::new(canvas, kit.quad_indices);
            self.sprites
                .shadow(quads, lens, light, &dive.boat, &place.seabed);
            self.sprites
                .particles(quads, lens, light, reef.effects.particles(), tick);
            self.sprites.shafts(quads, lens, tick);
        });
        let hud = kit.layer(canvas, |sheet| {
            if reef.paused {
                hud::paused(sheet);
            } else if settings.hud {
                hud::instruments(sheet, dive, place, lens);
                hud::welcome(sheet, place, tick);
                hud::chat(sheet, &reef.chat, tick);
            }
        });
        let [clear @ .., _] = light.colour(lens.position.y, lens.forward.y - 0.3).opaque();
        let world = World {
            clear,
            light: &light.uniforms(lens, tick),
            solid,
            translucent,
        };
        Eyes {
            lens,
            depth_of_field: settings.dof,
            quad_indices: kit.quad_indices,
        }
        .show(canvas, &world, hud);

        kit.show_below(canvas, |sheet| {
            self.panel.draw(sheet, reef.controls, reef.key_is_down);
            if reef.composer.is_open() {
                self.panel.draw_morse_face(sheet);
                morse_panel::draw(sheet, &reef.composer, reef.now_ms());
            } else {
                self.panel.draw_instruments(sheet, dive);
            }
        });
        fish
    }
}
