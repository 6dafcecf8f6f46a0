//! Draws the sea round an anchorage in palette colours: through the portholes, or with the boat in
//! it for a cutscene.

use std::ops::Range;

use glam::{Vec2, Vec3};

use super::Anchorage;
use super::atlas::{AtlasBuilder, PaletteAtlas, SortedPalette, TileColours};
use super::boat::{BoatBuilder, BoatPose, PaletteBoat};
use super::lighting::{self, Lighting};
use super::materials::{GLINT, TWO_SIDED};
use super::pass_list::PassList;
use super::portal::PortalBounds;
use super::seabed::PaletteSeabed;
use super::waves::PaletteWaves;
use crate::base::assets::palette::{PaletteKind, Palettes, Rgb};
use crate::base::assets::{Colour, Diagnostic, Storage, load_toml};
use crate::base::maths::FastMinMax;
use crate::gpu::frame::{Program, Sampled, TextureFilter, TextureFormat, Wrap};
use crate::render::underwater::{FISH_SIGHT_M, FishRenderer, SeaLight};
use crate::render::{DrawState, FrameBuilder, GpuResources, Image, StereoCamera};

/// In texels: levels of brightness across a tile, and of fog up it.
const TILE_SIZE: [usize; 2] = [8, 16];
/// The distance at which the fog hides everything but the surface.
const FOG_M: f32 = 54.0;
/// The triangle budgets of the seabed and of the fish, when seen through portholes.
const PORTHOLE_TRIANGLES: [usize; 2] = [2000, 600];
/// The same for a cutscene.
const CUTSCENE_TRIANGLES: [usize; 2] = [9000, 2400];
/// Seen from inside, the sea's depths are multiplied by this, which puts it behind any wall.
const PORTHOLE_DEPTH_SCALE: f32 = 100.0;

/// Where the sea is seen from.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Viewpoint {
    Aboard,
    Outside(BoatPose),
}

/// The sea's atlas and textures for one palette.
#[derive(Debug)]
struct SeaAtlasState {
    kind: PaletteKind,
    palette: SortedPalette,
    atlas_builder: Option<AtlasBuilder>,
    atlas: Option<PaletteAtlas>,
    fog: Rgb,
    /// Textures for a fish's glint and for its body, indexed by distance.
    fish: [Sampled; 2],
}

/// The meshes and atlases of the sea round an anchorage.
#[derive(Debug)]
pub struct ExteriorRenderer {
    /// How many fish the last draw showed.
    pub fish_drawn: usize,
    seabed: PaletteSeabed,
    boat_builder: Option<BoatBuilder>,
    boat: Option<PaletteBoat>,
    tiles: TileColours,
    waves: PaletteWaves,
    atlases: Vec<SeaAtlasState>,
    fish_renderer: FishRenderer,
}

impl ExteriorRenderer {
    /// How far the camera must see: the bright surface shows through the fog to here.
    pub const SIGHT_M: f32 = 110.0;

    /// Starts loading an anchorage for some palettes. The model `boat` is built only with the
    /// cutscenes' palette, since it is never seen from aboard. Call [`load_step`](Self::load_step) for
    /// the rest.
    pub fn new(
        storage: &dyn Storage,
        anchorage: &Anchorage,
        boat: &str,
        palettes: &Palettes,
        kinds: &[PaletteKind],
        resources: &mut GpuResources,
    ) -> Result<Self, Diagnostic> {
        let map = &anchorage.world.map;
        let mut tiles = TileColours::default();
        let model = load_toml(storage, "models", boat)?;
        let atlas_state = |&kind: &PaletteKind| {
            let palette = SortedPalette::new(palettes.get(kind));
            let shade = |colour, spot| lighting::sea_colour(kind, &map.water, colour, spot);
            let fish = [map.fish[0].flank, map.fish[0].back].map(|colour| {
                let image = Image::from_uv(8, 32, |spot| {
                    palette.texel(shade(colour, Vec2::new(0.8, spot.y * spot.y)))
                });
                resources.create_texture(image.to_texture(
                    TextureFormat::Rgba8,
                    TextureFilter::Nearest,
                    Wrap::Clamp,
                ))
            });
            SeaAtlasState {
                kind,
                fog: palette.nearest(shade(Colour::WHITE, Vec2::ONE)),
                palette,
                atlas_builder: None,
                atlas: None,
                fish,
            }
        };
        let atlas_state = kinds.iter().map(atlas_state).collect();
        Ok(Self {
            fish_drawn: 0,
            seabed: PaletteSeabed::new(storage, anchorage)?,
            boat_builder: (kinds.contains(&PaletteKind::Cutscene)).then(|| BoatBuilder::new(model)),
            boat: None,
            waves: PaletteWaves::new(
                tiles.tile_for(map.surface.peak.mix(map.surface.trough, 0.2)),
                resources,
            ),
            tiles,
            atlases: atlas_state,
            fish_renderer: FishRenderer::default(),
        })
    }

    /// Does one tick's share of the loading. Returns true once the sea can be drawn.
    pub fn load_step(&mut self, anchorage: &Anchorage, resources: &mut GpuResources) -> bool {
        if !self.seabed.is_loaded() {
            self.seabed.load_step(anchorage, &mut self.tiles, resources);
        } else if let Some(builder) = &mut self.boat_builder {
            self.boat = builder.build_step(&mut self.tiles, resources);
            self.boat_builder.take_if(|_| self.boat.is_some());
        } else if let Some(atlas_state) = self.atlases.iter_mut().find(|it| it.atlas.is_none()) {
            let atlas_builder = (atlas_state.atlas_builder).get_or_insert_with(|| {
                AtlasBuilder::new(&self.tiles, &atlas_state.palette, TILE_SIZE)
            });
            let shade = |colour, spot| {
                lighting::sea_colour(atlas_state.kind, &anchorage.world.map.water, colour, spot)
            };
            atlas_state.atlas =
                atlas_builder.build_step(&self.tiles, &atlas_state.palette, shade, resources);
            atlas_state
                .atlas_builder
                .take_if(|_| atlas_state.atlas.is_some());
        }
        self.atlases.iter().all(|it| it.atlas.is_some())
    }

    /// Draws the boat on the top screen, and then the HUD's recorded draws. The camera is a sea
    /// camera, positioned relative to the middle of the boat, whose bow is towards -z.
    pub fn draw(
        &mut self,
        builder: &mut FrameBuilder,
        anchorage: &Anchorage,
        camera: &StereoCamera,
        kind: PaletteKind,
        pose: BoatPose,
        hud: Range<usize>,
    ) {
        let mut passes = PassList::default();
        self.list_passes(
            builder,
            &mut passes,
            anchorage,
            (camera, PortalBounds::full_view(camera)),
            kind,
            Viewpoint::Outside(pose),
        );
        passes.submit(builder, camera, hud);
    }

    /// Lists the sea's passes for a camera inside the boat, clipped to the portholes.
    pub(super) fn list_through_portholes(
        &mut self,
        builder: &mut FrameBuilder,
        passes: &mut PassList,
        anchorage: &Anchorage,
        (camera, portal): (&StereoCamera, PortalBounds),
        kind: PaletteKind,
    ) {
        // A floor is larger than the hull that it is in, so the camera's movement is scaled down.
        let mut within = camera.clone();
        within.position = camera.position * 0.3 + Vec3::Z * 3.0;
        passes.depth_scale = PORTHOLE_DEPTH_SCALE;
        self.list_passes(
            builder,
            passes,
            anchorage,
            (&within, portal),
            kind,
            Viewpoint::Aboard,
        );
        passes.depth_scale = 1.0;
    }

    fn list_passes(
        &mut self,
        builder: &mut FrameBuilder,
        passes: &mut PassList,
        anchorage: &Anchorage,
        (camera, portal): (&StereoCamera, PortalBounds),
        kind: PaletteKind,
        viewpoint: Viewpoint,
    ) {
        let is_aboard = viewpoint == Viewpoint::Aboard;
        let atlas_state = self.atlases.iter().find(|it| it.kind == kind);
        let Some((atlas_state, atlas)) = atlas_state.and_then(|it| Some((it, it.atlas?))) else {
            return;
        };
        passes.clear_colour = atlas_state.fog;
        let [for_ground, for_fish] = if is_aboard {
            PORTHOLE_TRIANGLES
        } else {
            CUTSCENE_TRIANGLES
        };
        let for_ground = (for_ground as f32 * builder.detail.scenery) as usize;
        let lighting = Lighting {
            ambient: 0.54,
            directional: SeaLight::TO_SUN * 0.28,
            fog_per_m: 1.0 / FOG_M,
            ..Lighting::default()
        };
        let draw_state = DrawState(
            Program::PosterFewLamps,
            &TWO_SIDED,
            [Some(atlas.texture), None, None],
        );
        if let (Viewpoint::Outside(pose), Some(boat)) = (viewpoint, &self.boat) {
            // The boat is lit from over the camera's shoulder, and stands clear of the fog.
            let key = (Vec3::Y * 1.1 - camera.forward * 0.7 - camera.right * 0.45).normalize();
            let portrait = Lighting {
                ambient: 0.54,
                directional: key * 0.42,
                ..Lighting::default()
            };
            let uniforms = portrait.uniforms(None, camera, &atlas);
            passes.add(builder, portal, &uniforms.rows, |builder| {
                boat.draw(builder, draw_state, camera.position, anchorage.tick, pose);
            });
        }
        passes.add(
            builder,
            portal,
            &lighting.uniforms(None, camera, &atlas).rows,
            |builder| {
                self.seabed.draw(
                    builder,
                    (camera, portal, FOG_M * 0.85),
                    draw_state,
                    for_ground,
                );
            },
        );

        let sight_m = if is_aboard { FOG_M } else { Self::SIGHT_M };
        let overhead = Lighting {
            fog_per_m: 1.0 / sight_m,
            ..lighting
        };
        passes.add(
            builder,
            portal,
            &overhead.uniforms(None, camera, &atlas).rows,
            |builder| {
                self.waves.draw(
                    builder,
                    anchorage,
                    (camera, portal, sight_m * 0.85),
                    draw_state,
                );
            },
        );

        // The fish are culled with a camera that is aimed through the portal.
        let forward =
            (camera.forward + camera.right * portal.left.midpoint(portal.right)).normalize();
        let mut aimed = StereoCamera::new(
            anchorage.position + camera.position,
            forward,
            forward.cross(camera.up),
            camera.far_m,
            0.0,
        );
        aimed.right *= (2.0 * StereoCamera::SPREAD.x / (portal.right - portal.left)).at_most(2.5);
        self.fish_renderer.cull(anchorage.school.school(), &aimed);
        let mut fog = [[0.0; 4]; 10];
        fog[0] = [0.0, 1.0 / FISH_SIGHT_M, 0.5, 0.0];
        passes.add(builder, portal, &fog, |builder| {
            let [glint, body] = atlas_state.fish;
            let materials = [(&GLINT, glint), (&TWO_SIDED, body)]
                .map(|(material, it)| (material, [Some(it), None, None]));
            let school = (anchorage.school.school(), &anchorage.world.map.fish);
            self.fish_drawn = self.fish_renderer.draw_with(
                builder,
                aimed.position,
                school,
                (&materials, 1.0),
                anchorage.tick,
                for_fish,
            );
        });
    }
}
