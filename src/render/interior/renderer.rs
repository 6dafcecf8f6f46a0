//! Builds a floor's meshes and atlases, a little on each tick.

use std::sync::Arc;

use super::atlas::{AtlasBuilder, PaletteAtlas, SortedPalette, TileColours};
use super::cell::Cell;
use super::figures::FigureMeshes;
use super::furniture::{self, CellLayer};
use super::palette_mesh::PaletteMesh;
use super::{beam, lighting, prize};
use crate::base::assets::Diagnostic;
use crate::base::assets::palette::{PaletteKind, Palettes};
use crate::gpu::frame::Sampled;
use crate::render::GpuResources;
use crate::sim::heist::{AssetCache, Floor, Prop};

/// In texels: levels of brightness across a tile, and of the light's coolness up it.
pub(super) const TILE_SIZE: [usize; 2] = [16, 4];
const PROPS_PER_TICK: usize = 12;

/// The atlas for one palette, finished or being built.
#[derive(Debug)]
pub(super) struct AtlasState {
    pub kind: PaletteKind,
    pub palette: SortedPalette,
    atlas_builder: Option<AtlasBuilder>,
    pub atlas: Option<PaletteAtlas>,
}

/// A floor's meshes and atlases, for the day or for the night.
#[derive(Debug)]
pub struct InteriorRenderer {
    props: Vec<Arc<Prop>>,
    door: Arc<Prop>,
    prize: Option<usize>,
    /// Each prop's meshes, kept only until the cells are built.
    prop_meshes: Vec<[PaletteMesh; 3]>,
    tiles: TileColours,
    pub(super) cells: Vec<Cell>,
    pub(super) figures: Option<FigureMeshes>,
    /// The present's atlas first. By night, the memory's follows.
    pub(super) atlases: Vec<AtlasState>,
    pub(super) dither: Sampled,
}

impl InteriorRenderer {
    /// Starts loading a floor for [`PaletteKind::Day`] or [`PaletteKind::Night`]. A night gets the
    /// memory's atlas too. Call [`load_step`](Self::load_step) for the rest.
    pub fn new(
        floor: &Floor,
        assets: &AssetCache,
        palettes: &Palettes,
        kind: PaletteKind,

        resources: &mut GpuResources,
    ) -> Result<Self, Diagnostic> {
        let kinds = [kind]
            .into_iter()
            .chain((kind == PaletteKind::Night).then_some(PaletteKind::Memory));
        let atlas_state = |kind| AtlasState {
            kind,
            palette: SortedPalette::new(palettes.get(kind)),
            atlas_builder: None,
            atlas: None,
        };
        let prize = floor
            .plan
            .prize
            .as_deref()
            .map(|id| assets.prop(id))
            .transpose()?;
        Ok(Self {
            props: assets.props().to_vec(),
            door: assets.prop(floor.plan.decor.door())?.clone(),
            prize: prize.map(|prop| prop.index),
            prop_meshes: Vec::new(),
            tiles: TileColours::default(),
            cells: Vec::new(),
            figures: None,
            atlases: kinds.map(atlas_state).collect(),
            dither: beam::dither_texture(resources),
        })
    }

    /// Does one tick's share of the loading. Returns true once the floor can be drawn.
    pub fn load_step(&mut self, floor: &Floor, resources: &mut GpuResources) -> bool {
        let tiles = &mut self.tiles;
        if self.figures.is_some() {
            if let Some(atlas_state) = self.atlases.iter_mut().find(|it| it.atlas.is_none()) {
                let atlas_builder = (atlas_state.atlas_builder).get_or_insert_with(|| {
                    AtlasBuilder::new(tiles, &atlas_state.palette, TILE_SIZE)
                });
                let shade =
                    |colour, light| lighting::indoor_colour(atlas_state.kind, colour, light);
                atlas_state.atlas =
                    atlas_builder.build_step(tiles, &atlas_state.palette, shade, resources);
                atlas_state
                    .atlas_builder
                    .take_if(|_| atlas_state.atlas.is_some());
            }
        } else if self.prop_meshes.len() < self.props.len() {
            for prop in self
                .props
                .iter()
                .skip(self.prop_meshes.len())
                .take(PROPS_PER_TICK)
            {
                let is_here = floor.objects.iter().any(|it| it.prop.index == prop.index)
                    || [Some(self.door.index), self.prize].contains(&Some(prop.index));
                self.prop_meshes.push(if is_here {
                    furniture::prop_meshes(prop, tiles)
                } else {
                    Default::default()
                });
            }
        } else if self.cells.len() < floor.rooms.len() + floor.bays.len() {
            let props = (&self.prop_meshes[..], &*self.door);
            self.cells
                .push(Cell::new(floor, self.cells.len(), props, tiles, resources));
        } else {
            let prop_meshes = std::mem::take(&mut self.prop_meshes);
            let prize = self.prize.map(|index| {
                prize::fitted(
                    &self.props[index],
                    &prop_meshes[index][CellLayer::Solid as usize],
                )
            });
            self.figures = Some(FigureMeshes::new(
                &floor.plan,
                prize.unwrap_or_default(),
                tiles,
                resources,
            ));
        }
        self.atlases.iter().all(|it| it.atlas.is_some())
    }
}
