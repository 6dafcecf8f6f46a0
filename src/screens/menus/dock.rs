//! The shipyard's top screen, which holds one boat at a time.

use std::f32::consts::TAU;

use super::Library;
use crate::content::{Mistake, Storage, load};
use crate::fleet::Outfit;
use crate::gfx::underwater::Vessel;
use crate::gfx::{Canvas, Level, Stand, Stock};
use crate::maths::cycle;
use crate::ui::{Kit, Sheet};

const TURN_TICKS: u32 = 900;
/// A boat is first seen from off its bow.
const FIRST_TURN_RAD: f32 = 1.2;

/// The stand, and what is on it.
pub struct Dock {
    stand: Stand,
    /// The stock without the stand, and with it.
    levels: [Level; 2],
    /// The boat's ids, its meshes and its length.
    exhibit: Option<([String; 2], Vessel, f32)>,
    tick: u32,
}

impl Dock {
    /// An empty one.
    pub fn new(storage: &dyn Storage, stock: &mut Stock) -> Result<Self, Mistake> {
        let before = stock.level();
        Ok(Self {
            stand: Stand::new(storage, stock)?,
            levels: [before, stock.level()],
            exhibit: None,
            tick: 0,
        })
    }

    /// Turns the stand, with this boat on it.
    pub fn tick(
        &mut self,
        outfit: &Outfit,
        library: &Library,
        storage: &dyn Storage,
        stock: &mut Stock,
    ) -> Result<(), Mistake> {
        self.tick = self.tick.wrapping_add(1);
        if self
            .exhibit
            .as_ref()
            .is_some_and(|([boat, paint], ..)| *boat == outfit.boat && *paint == outfit.paint)
        {
            return Ok(());
        }
        let design = library.catalogue.design(outfit);
        let model = load(storage, "models", &design.model)?;
        let paint = library.paints.iter().find(|paint| paint.id == outfit.paint);
        stock.retire_to(self.levels[1]);
        self.exhibit = Some((
            [outfit.boat.clone(), outfit.paint.clone()],
            Vessel::new(&model, paint, stock),
            design.stats().length_m,
        ));
        Ok(())
    }

    /// Retires all that it made.
    pub fn close(self, stock: &mut Stock) {
        stock.retire_to(self.levels[0]);
    }

    /// Draws the top screen, and then an overlay.
    pub fn draw(
        &self,
        canvas: &mut Canvas,
        kit: &Kit,
        slider: f32,
        overlay: impl FnOnce(&mut Sheet),
    ) {
        if let Some((_, vessel, length_m)) = &self.exhibit {
            let hud = kit.layer(canvas, overlay);
            let turn_rad = FIRST_TURN_RAD + cycle(self.tick, TURN_TICKS) * TAU;
            self.stand.draw(
                canvas,
                kit.quad_indices,
                vessel,
                *length_m,
                turn_rad,
                self.tick,
                slider,
                hud,
            );
        }
    }
}
