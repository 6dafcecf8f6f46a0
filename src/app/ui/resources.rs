//! The resources that every screen needs to draw text and shapes.

use glam::Vec2;

use super::font::{ATLAS_SIDE, Font};
use super::{Keycaps, Portraits};
use crate::app::input::{Bindings, InputAction, MouseState};
use crate::base::assets::{Diagnostic, Storage, read_romfs_text};
use crate::gpu::frame::{BufferId, TextureFilter, TextureFormat, Wrap};
use crate::render::{GpuResources, QuadBatch, QuadMaterial, materials};

/// The font, the index buffer that quads share, and the names of the player's controls.
#[derive(Clone, Debug)]
pub struct UiResources {
    pub(super) font: Font,
    pub(super) font_material: QuadMaterial,
    /// See [`QuadBatch::create_indices`].
    pub quad_indices: BufferId,
    /// What to call the controls. A change must [invalidate the layers](Self::invalidate_layers).
    pub keycaps: Keycaps,
    /// Which button does what: a copy of the settings', for hints. Set by [`Self::set_bindings`].
    pub bindings: Bindings,
    /// A copy of the input's, for hints and menus. Set by [`Self::set_mouse`].
    pub mouse: MouseState,
    pub portraits: Portraits,
    /// A layer that was painted in another generation is out of date.
    pub(super) generation: u32,
}

impl UiResources {
    pub fn load(storage: &dyn Storage, resources: &mut GpuResources) -> Result<Self, Diagnostic> {
        let font = Font::parse(&read_romfs_text(storage, "font.txt")?)?;
        let texture = resources.create_texture(font.atlas().to_texture(
            TextureFormat::Rgba8,
            TextureFilter::Nearest,
            Wrap::Clamp,
        ));
        let lettering =
            QuadMaterial::new(&materials::OVERLAY, texture, Vec2::splat(ATLAS_SIDE as f32));
        Ok(Self {
            font,
            font_material: lettering,
            quad_indices: QuadBatch::create_indices(resources),
            keycaps: Keycaps::CONSOLE,
            bindings: Bindings::default(),
            mouse: MouseState::default(),
            portraits: Portraits::new(resources),
            generation: 1,
        })
    }

    /// Has every [`Layer`](super::Layer) painted anew.
    pub fn invalidate_layers(&mut self) {
        self.generation = self.generation.wrapping_add(1);
    }

    pub fn set_bindings(&mut self, bindings: Bindings) {
        if self.bindings != bindings {
            self.bindings = bindings;
            self.invalidate_layers();
        }
    }

    pub fn set_mouse(&mut self, mouse: MouseState) {
        if std::mem::replace(&mut self.mouse, mouse) != mouse {
            self.invalidate_layers();
        }
    }

    pub fn font(&self) -> &Font {
        &self.font
    }

    /// What to call the control of an action at sea.
    pub fn keycap(&self, action: InputAction) -> &'static str {
        self.keycaps.of_action(action, &self.bindings)
    }

    /// See [`Keycaps::expand`].
    pub fn name_controls<'a>(&'a self, text: &'a str) -> impl std::fmt::Display + 'a {
        self.keycaps.expand(text, &self.bindings)
    }
}
