//! All that is fixed to the seabed, baked into one mesh for each block of the map.

use std::f32::consts::PI;
use std::ops::Range;

use glam::{Affine3A, Vec2, Vec3, Vec3Swizzles};

use super::{Light, rocks, solid_uniforms};
use crate::content::{Colour, Mistake, Storage, load};
use crate::gfx::frame::Program;
use crate::gfx::mesh::{Mesh, Uploaded, Vertex, grid_triangles};
use crate::gfx::{Canvas, Lens, Stock, materials, shapes};
use crate::maths::{Dice, cycle, floor, ramp, rotation, smooth_ramp};
use crate::sea::map::{BLOCK_M, Footing, Growth};
use crate::sea::{Place, Seabed};

/// Growth lower than this fades out early, which is what lets there be so much of it.
const LOW_M: f32 = 5.0;
const LOW_REACH_M: f32 = 46.0;
const SWAY_TICKS: u32 = 290;
/// The most blocks that can be in sight, with those whose rock overhangs.
const MAX_IN_SIGHT: usize = 48;

/// One kind of thing in a block: where its triangles are, and the box that holds them.
#[derive(Clone, Debug)]
struct Layer {
    triangles: Range<usize>,
    centre: Vec3,
    half: Vec3,
}

#[derive(Clone, Debug)]
struct Block {
    mesh: Uploaded,
    ground: Layer,
    rock: Layer,
    tall: Layer,
    low: Layer,
}

/// The blocks, row by row from the north-west.
#[derive(Clone, Debug, Default)]
pub struct Scenery(Vec<Block>);

/// A copy of a model that has taken root.
#[derive(Clone, Debug)]
struct Plant {
    model: usize,
    to_world: Affine3A,
    tint: Colour,
}

/// Builds the scenery a block at a time.
#[derive(Debug)]
pub struct Sower {
    /// Each kind of growth, and its height.
    models: Vec<(Mesh, f32)>,
    /// By block.
    plants: Vec<Vec<Plant>>,
}

impl Sower {
    /// Decides what grows where.
    pub fn new(place: &Place, storage: &dyn Storage) -> Result<Self, Mistake> {
        let blocks = *place.map.blocks;
        let mut sower = Self {
            models: Vec::new(),
            plants: vec![Vec::new(); blocks * blocks],
        };
        for growth in &place.map.growth {
            let mesh = shapes::model(&load(storage, "models", &growth.model)?, None);
            let (centre, half) = mesh.bounds();
            sower.sow(growth, place);
            sower
                .models
                .push((mesh, (centre.y + half.y) * *growth.scale[1]));
        }
        Ok(sower)
    }

    fn sow(&mut self, growth: &Growth, place: &Place) {
        let model = self.models.len();
        let mut dice = Dice::new(u64::from(place.map.seed) + model as u64, "growth");
        for _ in 0..*growth.clumps {
            let clump = match growth.on {
                Footing::Patch { at, radius_m } => at.0 + dice.in_ball().xz() * *radius_m,
                Footing::Rock if !place.rocks.is_empty() => {
                    let spine = &place.rocks[dice.below(place.rocks.len())].spine;
                    let (centre, radius) = spine[dice.below(spine.len())];
                    centre.xz() + dice.in_ball().xz() * (radius + 3.5)
                }
                _ => Vec2::new(dice.between(0.0, 1.0), dice.between(0.0, 1.0)) * place.map.size_m(),
            };
            let tint = *growth
                .tints
                .get(dice.below(growth.tints.len()))
                .unwrap_or(&Colour::WHITE);
            for _ in 0..*growth.each {
                let spot = clump + dice.in_ball().xz() * (1.0 + 0.6 * *growth.each as f32);
                let scale = Vec3::splat(dice.between(*growth.scale[0], *growth.scale[1]));
                let turn = rotation(Vec3::Y, dice.between(-PI, PI));
                let to_world =
                    Affine3A::from_scale_rotation_translation(scale, turn, foothold(place, spot));
                let tint = tint.times(dice.between(0.8, 1.1));
                self.plants[place.block_at(spot)].push(Plant {
                    model,
                    to_world,
                    tint,
                });
            }
        }
    }

    /// Bakes the next block, if any is missing.
    pub fn grow(&self, scenery: &mut Scenery, place: &Place, stock: &mut Stock) {
        if scenery.covers(place) {
            return;
        }
        let (index, blocks) = (scenery.0.len(), *place.map.blocks);
        let (east, south) = (index % blocks, index / blocks);
        let to_block =
            Affine3A::from_translation(Vec3::new(east as f32, 0.0, south as f32) * -BLOCK_M);
        let [mut rock, mut tall, mut low] = std::array::from_fn(|_| Mesh::default());
        for here in place
            .rocks
            .iter()
            .filter(|rock| place.block_at(rock.spine[rock.spine.len() / 2].0.xz()) == index)
        {
            rock.append(&rocks::mesh(here, place), to_block, Colour::WHITE);
        }
        for here in place
            .landmarks
            .iter()
            .filter(|mark| place.block_at(mark.to_world.translation.xz()) == index)
        {
            rock.append(
                &shapes::model(&here.model, None),
                to_block * here.to_world,
                Colour::WHITE,
            );
        }
        for plant in &self.plants[index] {
            let (mesh, height_m) = &self.models[plant.model];
            let layer = if *height_m > LOW_M {
                &mut tall
            } else {
                &mut low
            };
            layer.append(mesh, to_block * plant.to_world, plant.tint);
        }

        let mut mesh = Mesh::default();
        let [ground, rock, tall, low] = [ground(place, east, south), rock, tall, low].map(|part| {
            let (centre, half) = part.bounds();
            Layer {
                triangles: mesh.add(&part),
                centre,
                half,
            }
        });
        scenery.0.push(Block {
            mesh: mesh.upload(stock),
            ground,
            rock,
            tall,
            low,
        });
    }
}

/// The top of whatever is at a spot, sunk a little so that nothing floats over a hollow.
fn foothold(place: &Place, spot: Vec2) -> Vec3 {
    let ground = Vec3::new(spot.x, place.seabed.height(spot.x, spot.y), spot.y);
    let balls = place
        .solids_near(ground, 0.0)
        .flat_map(|solid| [(solid.a, solid.radius), (solid.b, solid.radius)]);
    let tops = balls.filter_map(|(centre, radius)| {
        let room = radius * radius * 0.75 - centre.xz().distance_squared(spot);
        (room > 0.0).then(|| centre.y + room.sqrt())
    });
    ground.with_y(tops.fold(ground.y, f32::max) - 0.1)
}

/// A block of the seabed, with the very corners and diagonals that [`Seabed::height`] uses.
fn ground(place: &Place, block_east: usize, block_south: usize) -> Mesh {
    const CORNERS: usize = Seabed::CELLS_PER_BLOCK + 1;
    let (seabed, look) = (&place.seabed, &place.map.seabed);
    let (lowest, highest) = seabed.range_m();
    let vertex = |index: usize| {
        let (column, row) = (index % CORNERS, index / CORNERS);
        let east = (block_east * Seabed::CELLS_PER_BLOCK + column) as i32;
        let south = (block_south * Seabed::CELLS_PER_BLOCK + row) as i32;
        let height = seabed.corner(east, south);
        let on_chart = |east: f32, south: f32| {
            Vec3::new(east * Seabed::CELL_M, height, south * Seabed::CELL_M)
        };
        let fall =
            |dx, dz| seabed.corner(east - dx, south - dz) - seabed.corner(east + dx, south + dz);
        let colour = look
            .trough
            .mix(look.peak, ramp(height, lowest - 0.01, highest));
        // Rock shades the ground about it, but for the map's rim, which must meet its own far side.
        let at = on_chart(east as f32, south as f32);
        let nearest_m = place
            .solids_near(at, 4.0)
            .map(|solid| solid.distance(at))
            .fold(4.0, f32::min);
        let on_rim = [east, south]
            .iter()
            .any(|&n| (n as usize).is_multiple_of(*place.map.blocks * Seabed::CELLS_PER_BLOCK));
        let shade = if on_rim {
            1.0
        } else {
            0.55 + 0.45 * smooth_ramp(nearest_m, -1.0, 4.0)
        };
        Vertex {
            normal: Vec3::new(fall(1, 0), 2.0 * Seabed::CELL_M, fall(0, 1)),
            ..Vertex::new(on_chart(column as f32, row as f32), colour.times(shade))
        }
    };
    Mesh {
        vertices: (0..CORNERS * CORNERS).map(vertex).collect(),
        triangles: grid_triangles(CORNERS, CORNERS),
    }
}

impl Scenery {
    /// Whether it has every block of a place, which it needs to be drawn.
    pub fn covers(&self, place: &Place) -> bool {
        self.0.len() == *place.map.blocks * *place.map.blocks
    }

    /// Draws what is in sight. Beyond the map, the bare seabed repeats.
    pub fn draw(&self, canvas: &mut Canvas, lens: &Lens, light: &Light, place: &Place, tick: u32) {
        let (blocks, range_m) = (*place.map.blocks as i32, light.visibility_m());
        let span = |metres: f32| {
            floor((metres - range_m) / BLOCK_M) - 1..=floor((metres + range_m) / BLOCK_M) + 1
        };
        let sees = |origin: Vec3, layer: &Layer, range_m| {
            !layer.triangles.is_empty() && lens.sees(origin + layer.centre, layer.half, range_m)
        };

        let mut in_sight = [(Vec3::ZERO, 0, [false; 4]); MAX_IN_SIGHT];
        let mut count = 0;
        for south in span(lens.position.z) {
            for east in span(lens.position.x) {
                let origin = Vec3::new(east as f32, 0.0, south as f32) * BLOCK_M - lens.position;
                let on_map = (0..blocks).contains(&east) && (0..blocks).contains(&south);
                let index = (south.rem_euclid(blocks) * blocks + east.rem_euclid(blocks)) as usize;
                let block = &self.0[index];
                let seen = [
                    sees(origin, &block.ground, range_m),
                    on_map && sees(origin, &block.rock, range_m),
                    on_map && sees(origin, &block.tall, range_m),
                    on_map && sees(origin, &block.low, LOW_REACH_M),
                ];
                if seen.contains(&true) && count < MAX_IN_SIGHT {
                    in_sight[count] = (origin, index, seen);
                    count += 1;
                }
            }
        }
        // Far to near, so that what fades out close to the eyes shows what is behind it.
        let in_sight = &mut in_sight[..count];
        in_sight.sort_unstable_by_key(|(origin, ..)| {
            -((origin.xz() + BLOCK_M / 2.0).length_squared() as i32)
        });

        let mut draw = |look, origin, block: &Block, triangles, reach_m| {
            if let Some(geometry) = block.mesh.geometry(triangles) {
                let uniforms = solid_uniforms(
                    Affine3A::from_translation(origin),
                    cycle(tick, SWAY_TICKS),
                    reach_m,
                );
                canvas.draw(look, &uniforms, geometry);
            }
        };
        for &(origin, index, [ground, rock, ..]) in &*in_sight {
            let block = &self.0[index];
            let first = if ground {
                block.ground.triangles.start
            } else {
                block.ground.triangles.end
            };
            let end = if rock {
                block.rock.triangles.end
            } else {
                block.rock.triangles.start
            };
            draw(light.solid(tick), origin, block, first..end, None);
        }
        let living = light.plain(Program::Solid, &materials::LIVING);
        for &(origin, index, [.., tall, low]) in &*in_sight {
            let block = &self.0[index];
            if tall {
                draw(living, origin, block, block.tall.triangles.clone(), None);
            }
            if low {
                draw(
                    living,
                    origin,
                    block,
                    block.low.triangles.clone(),
                    Some(LOW_REACH_M),
                );
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_seabed_that_is_drawn_is_the_one_that_is_collided_with() {
        let place = Place::reef();
        let mesh = ground(&place, 3, 11);
        let mut dice = Dice::new(1, "points");
        for triangle in &mesh.triangles {
            let [a, b, c] = triangle.map(|corner| mesh.vertices[usize::from(corner)].position);
            let point = a
                .lerp(b, dice.between(0.0, 1.0))
                .lerp(c, dice.between(0.0, 1.0));
            let height = place
                .seabed
                .height(point.x + 3.0 * BLOCK_M, point.z + 11.0 * BLOCK_M);
            assert!((height - point.y).abs() < 0.001);
        }
    }
}
