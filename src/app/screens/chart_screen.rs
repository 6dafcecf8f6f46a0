//! What lies behind a patrol's pages: its boat in dock. No sea is loaded for it.

use super::{ContentIndex, ShipyardPreview};
use crate::app::ui::{Painter2d, UiResources};
use crate::base::assets::{Diagnostic, Storage};
use crate::render::{FrameBuilder, GpuResources};
use crate::sim::loadout::Loadout;

pub struct ChartScreen {
    pub loadout: Loadout,
    /// Whoever may speak on the pages. They are painted as it loads, so that no press waits for one.
    pub speakers: Vec<String>,
    /// `None` until it is loaded.
    preview: Option<ShipyardPreview>,
}

impl ChartScreen {
    pub fn new(loadout: Loadout) -> Self {
        Self {
            loadout,
            speakers: Vec::new(),
            preview: None,
        }
    }

    pub fn is_loading(&self) -> bool {
        self.preview.is_none()
    }

    pub fn load(
        &mut self,
        content: &ContentIndex,
        storage: &dyn Storage,
        resources: &mut GpuResources,
    ) -> Result<(), Diagnostic> {
        let preview = self
            .preview
            .insert(ShipyardPreview::new(storage, resources)?);
        preview.tick(&self.loadout, content, storage, resources)
    }

    pub fn tick(&mut self) {
        self.preview.iter_mut().for_each(ShipyardPreview::turn);
    }

    /// Draws the top screen, and then an overlay.
    pub fn draw_top(
        &self,
        builder: &mut FrameBuilder,
        ui: &UiResources,
        slider: f32,
        overlay: impl FnOnce(&mut Painter2d),
    ) {
        if let Some(preview) = &self.preview {
            preview.draw(builder, ui, slider, overlay);
        }
    }
}
