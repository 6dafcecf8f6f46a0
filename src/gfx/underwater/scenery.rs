//! Draws all that is fixed in place, from one mesh for each block of the map.

use std::ops::Range;

use glam::{Affine3A, Vec3, Vec3Swizzles};

use super::{Light, solid_uniforms};
use crate::content::Colour;
use crate::gfx::frame::Program;
use crate::gfx::mesh::{Mesh, Uploaded};
use crate::gfx::{Canvas, Lens, Stock, materials};
use crate::maths::{cycle, floor};
use crate::sea::Place;
use crate::sea::map::BLOCK_M;

/// A block's quarters, east and south. They go round, so that those in sight are mostly one run.
pub const QUARTERS: [[usize; 2]; 4] = [[0, 0], [1, 0], [1, 1], [0, 1]];
/// Low growth has faded out by here.
const LOW_REACH_M: f32 = 44.0;
/// And tall growth by this share of the visibility, where the murk has all but hidden it.
const TALL_REACH: f32 = 0.85;
/// Beyond this share of the visibility the murk is whole.
const SOLID_REACH: f32 = 0.97;
const SWAY_TICKS: u32 = 290;
/// The most blocks that can be in sight, with those whose rock overhangs.
const MAX_IN_SIGHT: usize = 48;

/// What lies in a quarter of a block, in the world's space.
#[derive(Debug, Default)]
pub struct Quarter {
    /// The seabed.
    pub ground: Mesh,
    /// Rock, ice and landmarks.
    pub rock: Mesh,
    /// Growth that is seen from afar.
    pub tall: Mesh,
    /// Growth that fades out early.
    pub low: Mesh,
}

/// Some of a block's triangles, and the box that holds them.
#[derive(Clone, Debug)]
struct Piece {
    triangles: Range<usize>,
    centre: Vec3,
    half: Vec3,
}

/// Pieces that lie one after another in a block's mesh, and take one draw.
#[derive(Clone, Debug)]
struct Layer(Vec<Piece>);

#[derive(Clone, Debug)]
struct Block {
    mesh: Uploaded,
    /// The box that holds it all.
    bounds: (Vec3, Vec3),
    /// The ground alone, for where it repeats beyond the map.
    bare: Layer,
    solid: Layer,
    tall: Layer,
    low: Layer,
}

/// The blocks, row by row from the north-west.
#[derive(Clone, Debug, Default)]
pub struct Scenery(Vec<Block>);

impl Layer {
    /// Adds parts to the mesh of the block at `origin`.
    fn new<'a>(mesh: &mut Mesh, origin: Vec3, parts: impl Iterator<Item = &'a Mesh>) -> Self {
        let piece = |part: &Mesh| {
            let (first, (centre, half)) = (mesh.triangles.len(), part.bounds());
            mesh.append(part, Affine3A::from_translation(-origin), Colour::WHITE);
            Piece {
                triangles: first..mesh.triangles.len(),
                centre: centre - origin,
                half,
            }
        };
        Self(
            parts
                .filter(|part| !part.triangles.is_empty())
                .map(piece)
                .collect(),
        )
    }

    /// The triangles from the first piece in sight to the last.
    fn in_sight(&self, lens: &Lens, origin: Vec3, range_m: f32) -> Range<usize> {
        let sees = |piece: &&Piece| lens.sees(origin + piece.centre, piece.half, range_m);
        let mut seen = self.0.iter().filter(sees);
        seen.next().map_or(0..0, |first| {
            first.triangles.start..seen.next_back().unwrap_or(first).triangles.end
        })
    }
}

impl Scenery {
    /// Whether it has every block of a place, which it needs to be drawn.
    pub fn covers(&self, place: &Place) -> bool {
        self.0.len() == *place.map.blocks * *place.map.blocks
    }

    /// How many blocks it has so far.
    pub(super) fn blocks(&self) -> usize {
        self.0.len()
    }

    /// Uploads the next block, whose north-west corner is at `origin`.
    pub(super) fn add(&mut self, origin: Vec3, quarters: &[Quarter; 4], stock: &mut Stock) {
        let mut mesh = Mesh::default();
        let each = || quarters.iter();
        let bare = Layer::new(&mut mesh, origin, each().map(|it| &it.ground));
        let solid = Layer::new(
            &mut mesh,
            origin,
            each().flat_map(|it| [&it.ground, &it.rock]),
        );
        let tall = Layer::new(&mut mesh, origin, each().map(|it| &it.tall));
        let low = Layer::new(&mut mesh, origin, each().map(|it| &it.low));
        self.0.push(Block {
            mesh: mesh.upload(stock),
            bounds: mesh.bounds(),
            bare,
            solid,
            tall,
            low,
        });
    }

    /// Draws what is in sight. Beyond the map, the bare seabed repeats.
    pub fn draw(&self, canvas: &mut Canvas, lens: &Lens, light: &Light, place: &Place, tick: u32) {
        let (blocks, range_m) = (*place.map.blocks as i32, light.visibility_m() * SOLID_REACH);
        let span = |metres: f32| {
            floor((metres - range_m) / BLOCK_M) - 1..=floor((metres + range_m) / BLOCK_M) + 1
        };
        let mut in_sight = [(Vec3::ZERO, 0, false); MAX_IN_SIGHT];
        let mut count = 0;
        for south in span(lens.position.z) {
            for east in span(lens.position.x) {
                let origin = Vec3::new(east as f32, 0.0, south as f32) * BLOCK_M - lens.position;
                let on_map = (0..blocks).contains(&east) && (0..blocks).contains(&south);
                let index = (south.rem_euclid(blocks) * blocks + east.rem_euclid(blocks)) as usize;
                let (centre, half) = self.0[index].bounds;
                if lens.sees(origin + centre, half, range_m) && count < MAX_IN_SIGHT {
                    in_sight[count] = (origin, index, on_map);
                    count += 1;
                }
            }
        }
        // Far to near, so that what fades out close to the eyes shows what is behind it.
        let in_sight = &mut in_sight[..count];
        in_sight.sort_unstable_by_key(|(origin, ..)| {
            -((origin.xz() + BLOCK_M / 2.0).length_squared() as i32)
        });

        let [tall_share, low_share] = canvas.detail.growth_reach();
        let mut draw = |look, origin, block: &Block, layer: &Layer, reach_m: Option<f32>| {
            let triangles = layer.in_sight(lens, origin, reach_m.unwrap_or(range_m));
            if let Some(geometry) = block.mesh.geometry(triangles) {
                let to_world = Affine3A::from_translation(origin);
                let uniforms = solid_uniforms(to_world, cycle(tick, SWAY_TICKS), reach_m);
                canvas.draw(look, &uniforms, geometry);
            }
        };
        for &(origin, index, on_map) in &*in_sight {
            let block = &self.0[index];
            let layer = if on_map { &block.solid } else { &block.bare };
            draw(light.solid(tick), origin, block, layer, None);
        }
        let living = light.plain(Program::Solid, &materials::LIVING);
        let tall_reach_m = light.visibility_m() * TALL_REACH * tall_share;
        for &(origin, index, _) in in_sight.iter().filter(|(.., on_map)| *on_map) {
            let block = &self.0[index];
            draw(living, origin, block, &block.tall, Some(tall_reach_m));
            draw(
                living,
                origin,
                block,
                &block.low,
                Some(LOW_REACH_M * low_share),
            );
        }
    }
}
