//! Draws the sea round an anchorage in palette colours: through the portholes, or with the boat in
//! it for a cutscene.

use std::ops::Range;

use glam::{Affine3A, Vec2, Vec3};

use super::Anchorage;
use super::atlas::{AtlasBuilder, PaletteAtlas, SortedPalette, TileColours};
use super::lighting::{self, Lighting};
use super::materials::{GLINT, TWO_SIDED};
use super::palette_mesh::PaletteMesh;
use super::pass_list::PassList;
use super::portal::PortalBounds;
use super::seabed::PaletteSeabed;
use super::waves::PaletteWaves;
use crate::base::assets::model::{Joint, Model, ModelPart};
use crate::base::assets::palette::{PaletteKind, Palettes, Rgb};
use crate::base::assets::{Colour, Diagnostic, Storage, load_toml};
use crate::base::maths::{FastMinMax, cycle_phase, rotation, unit_vector};
use crate::gpu::frame::{Program, Sampled, TextureFilter, TextureFormat, Wrap};
use crate::render::mesh::{GpuMesh, STEPS_PER_M, model_matrix};
use crate::render::underwater::{FISH_SIGHT_M, FishRenderer, SeaLight};
use crate::render::{DrawState, FrameBuilder, GpuResources, Image, StereoCamera, shapes};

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
const UNLIT_GLASS: Colour = Colour::hex(0x101828);

/// Where the sea is seen from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Viewpoint {
    Aboard,
    Outside { are_lights_on: bool },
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
    boat: GpuMesh,
    /// The triangles of the boat's lights, its hull, its lights when they are out, and its screw.
    boat_parts: [Range<usize>; 4],
    tiles: TileColours,
    waves: PaletteWaves,
    atlases: Vec<SeaAtlasState>,
    fish_renderer: FishRenderer,
}

impl ExteriorRenderer {
    /// How far the camera must see: the bright surface shows through the fog to here.
    pub const SIGHT_M: f32 = 110.0;

    /// Starts loading an anchorage, with the model `boat` in it, for some palettes. Call
    /// [`load_step`](Self::load_step) for the rest.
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
        let model: Model = load_toml(storage, "models", boat)?;
        let mut mesh = PaletteMesh::default();
        let mut add = |is_wanted: fn(&ModelPart) -> bool, is_out: bool| {
            let first = mesh.triangles.len();
            for part in model.parts.iter().filter(|it| is_wanted(it)) {
                let mut shape = shapes::part(part);
                for vertex in shape.vertices.iter_mut().filter(|_| is_out) {
                    vertex.colour = UNLIT_GLASS;
                    vertex.glow = 0.0;
                }
                mesh.add_blended(&shape, Vec3::ZERO, 8.0, &mut tiles);
            }
            first..mesh.triangles.len()
        };
        let boat_parts = [
            add(is_light, false),
            add(|it| !is_light(it) && it.joint != Joint::Screw, false),
            add(is_light, true),
            add(|it| it.joint == Joint::Screw, false),
        ];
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
            boat: mesh.upload(STEPS_PER_M, resources),
            boat_parts,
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
    /// camera, positioned relative to the middle of the boat, whose bow is towards -z. The water is
    /// clear for 4 m round the hull.
    pub fn draw(
        &mut self,
        builder: &mut FrameBuilder,
        anchorage: &Anchorage,
        camera: &StereoCamera,
        kind: PaletteKind,
        are_lights_on: bool,
        hud: Range<usize>,
    ) {
        let mut passes = PassList::default();
        self.list_passes(
            builder,
            &mut passes,
            anchorage,
            (camera, PortalBounds::full_view(camera)),
            kind,
            Viewpoint::Outside { are_lights_on },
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
        let from_eye = Affine3A::from_translation(-camera.position);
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
                let sway = unit_vector(cycle_phase(anchorage.tick, 420) * std::f32::consts::TAU);
                let hull = from_eye
                    * Affine3A::from_rotation_translation(
                        rotation(Vec3::Z, sway.x * 0.03),
                        Vec3::Y * sway.y * 0.12,
                    );
                let spin = rotation(
                    Vec3::Z,
                    cycle_phase(anchorage.tick, 150) * std::f32::consts::TAU,
                );
                let [lit, plating, unlit, screw] = self.boat_parts.clone();
                let body = match viewpoint {
                    Viewpoint::Aboard => return,
                    Viewpoint::Outside {
                        are_lights_on: true,
                    } => lit.start..plating.end,
                    Viewpoint::Outside { .. } => plating.start..unlit.end,
                };
                for (part, to_world) in [(body, hull), (screw, hull * Affine3A::from_quat(spin))] {
                    if let Some(geometry) = self.boat.geometry(part) {
                        builder.draw(draw_state, &model_matrix(to_world, STEPS_PER_M), geometry);
                    }
                }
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

/// Whether a part of the boat is a porthole or a lamp.
fn is_light(part: &ModelPart) -> bool {
    *part.glow >= 1.0 && part.joint != Joint::Screw
}
