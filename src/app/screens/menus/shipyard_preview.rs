//! The shipyard's top screen: one boat on a turntable.

use std::f32::consts::TAU;

use super::content_index::ContentIndex;
use crate::app::ui::{Painter2d, UiResources, paint_layer};
use crate::base::assets::paint::PaintJob;
use crate::base::assets::{Diagnostic, Storage, load_toml};
use crate::base::maths::cycle_phase;
use crate::render::underwater::VesselMesh;
use crate::render::{FrameBuilder, GpuResources, ResourceMark, Turntable};
use crate::sim::loadout::Loadout;

const TURN_TICKS: u32 = 900;
/// A boat is first seen from off its bow.
const FIRST_TURN_RAD: f32 = 1.2;

/// The turntable, and the boat on it.
pub struct ShipyardPreview {
    turntable: Turntable,
    /// The GPU resources before and after the turntable was made.
    marks: [ResourceMark; 2],
    /// The ids of the boat and its paint, its mesh, and its length in metres.
    boat: Option<([String; 2], VesselMesh, f32)>,
    tick: u32,
}

impl ShipyardPreview {
    pub fn new(storage: &dyn Storage, resources: &mut GpuResources) -> Result<Self, Diagnostic> {
        let before = resources.mark();
        Ok(Self {
            turntable: Turntable::new(storage, resources)?,
            marks: [before, resources.mark()],
            boat: None,
            tick: 0,
        })
    }

    /// Turns the turntable, and rebuilds the boat if the loadout has changed.
    pub fn tick(
        &mut self,
        loadout: &Loadout,
        content: &ContentIndex,
        storage: &dyn Storage,
        resources: &mut GpuResources,
    ) -> Result<(), Diagnostic> {
        self.turn();
        if self
            .boat
            .as_ref()
            .is_some_and(|([boat, paint], ..)| *boat == loadout.boat && *paint == loadout.paint)
        {
            return Ok(());
        }
        let class = content.catalogue.class(loadout);
        let model = load_toml(storage, "models", &class.model)?;
        let paint = PaintJob::parse(&loadout.paint).find(&content.paints);
        resources.release_to(self.marks[1]);
        self.boat = Some((
            [loadout.boat.clone(), loadout.paint.clone()],
            VesselMesh::new(&model, paint.as_ref(), resources),
            class.stats().length_m,
        ));
        Ok(())
    }

    pub fn turn(&mut self) {
        self.tick = self.tick.wrapping_add(1);
    }

    /// Frees the preview's GPU resources.
    pub fn close(self, resources: &mut GpuResources) {
        resources.release_to(self.marks[0]);
    }

    /// Draws the top screen, and then an overlay.
    pub fn draw(
        &self,
        builder: &mut FrameBuilder,
        ui: &UiResources,
        slider: f32,
        overlay: impl FnOnce(&mut Painter2d),
    ) {
        if let Some((_, vessel, length_m)) = &self.boat {
            let hud = paint_layer(builder, ui, overlay);
            let turn_rad = FIRST_TURN_RAD + cycle_phase(self.tick, TURN_TICKS) * TAU;
            self.turntable.draw(
                builder,
                ui.quad_indices,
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
