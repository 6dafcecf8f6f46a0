//! Draws the reef on both screens.

use glam::{Affine3A, Quat, Vec3};

use super::Voyage;
use crate::content::{Mistake, Storage, load};
use crate::gfx::frame::limits::BUDGET_TRIANGLES;
use crate::gfx::underwater::{Backdrop, Light, Scenery, Shoals, Sprites, Vessel, Waves};
use crate::gfx::{Canvas, Eyes, Image, Quads, Stock, World};
use crate::maths::cycle;
use crate::sea::Place;
use crate::settings::Settings;
use crate::ui::panel::Panel;
use crate::ui::{Kit, hud, morse_panel};

/// The fish get the triangles that the rest leaves, less these for sprites and the HUD.
const OVERLAY_TRIANGLES: usize = 1500;

/// The reef's meshes and textures.
pub struct View {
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

impl View {
    /// Makes what is quick to make, beside what was made over several ticks.
    pub fn new(
        place: &Place,
        model: &str,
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
            boat: Vessel::new(&load(storage, "models", model)?, None, stock),
            torpedo: Vessel::new(&load(storage, "models", "torpedo")?, None, stock),
            shoals: Shoals::default(),
            sprites: Sprites::new(stock),
            panel: Panel::new(panel, place, stock),
        })
    }
}

impl Voyage {
    /// Draws the top screen, with or without its instruments, and then an overlay.
    pub fn draw_top(
        &mut self,
        canvas: &mut Canvas,
        kit: &Kit,
        settings: &Settings,
        slider: f32,
        _instruments: bool,
        overlay: impl FnOnce(&mut crate::ui::Sheet),
    ) {
        let (lens, view) = (&self.lens(slider), &mut self.view);
        let (light, place, tick) = (&view.light, &self.place, self.sortie.battle.tick);
        view.shoals.look(&self.school, lens);
        let solid = canvas.layer(|canvas| {
            view.backdrop.draw(canvas, lens, light, place);
            view.waves.draw(canvas, lens, light, place, tick);
            view.scenery.draw(canvas, lens, light, place, tick);
            let allowance = BUDGET_TRIANGLES.saturating_sub(canvas.triangles() + OVERLAY_TRIANGLES);
            self.fish_drawn = view.shoals.draw(
                canvas,
                lens,
                light,
                &self.school,
                &place.map.fish,
                tick,
                allowance,
            );
        });
        let translucent = canvas.layer(|canvas| {
            view.sprites
                .shafts(&mut Quads::new(canvas, kit.quad_indices), lens, tick)
        });
        let hud = kit.layer(canvas, overlay);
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
    }

    /// Draws the touch screen.
    pub fn draw_bottom(&self, canvas: &mut Canvas, kit: &Kit) {
        kit.show_below(canvas, |sheet| {
            self.view.panel.draw(sheet, self.controls, self.key_is_down)
        });
    }
}
