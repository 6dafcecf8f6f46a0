//! Bakes all that is fixed in place into the scenery's blocks.

use std::sync::Arc;

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::block_meshes::{BlockMeshes, BlockPart, QUARTERS, QuarterMeshes};
use super::growth::{self, GrowthKind, GrowthStyle};
use super::{Scenery, StainNoise, cracks, growth_atlas, ice, rocks, seabed, stone};
use crate::base::assets::model::{GrowthPattern, Model};
use crate::base::assets::{Diagnostic, Storage};
use crate::gpu::frame::{TextureFilter, TextureFormat, Wrap};
use crate::render::mesh::{Mesh, StampPlacement, Sunlight};
use crate::render::underwater::SeaLight;
use crate::render::underwater::roof::roof_mesh;
use crate::render::underwater::smoke::SmokeSource;
use crate::render::{GpuResources, shapes};
use crate::sim::sea::map::BLOCK_M;
use crate::sim::sea::{SceneryModels, World};

/// A landmark's edges are sharp where its faces turn more than 40 degrees from their mean.
const CREASE: f32 = 0.76;
/// A block is baked in one tick, so it takes no more growth than this, however a map piles it up.
const MAX_GROWTH_TRIANGLES: usize = 10_000;
/// The area of growth that a block and the eight round it may have between them, and that one copy
/// may have. With more, the eye would look through more layers than the GPU has time to fill. The
/// game's own thickest is about 4,100 m².
const MAX_GROWTH_M2: f32 = 4500.0;
const MAX_COPY_M2: f32 = 2000.0;

/// Something to bake. Each number is an index into the list of its kind.
#[derive(Clone, Debug)]
enum BakeItem {
    Rock(usize),
    Floe(usize),
    Crack(usize),
    Landmark {
        number: usize,
        model: usize,
    },
    Plant {
        kind: usize,
        placement: StampPlacement,
    },
}

/// Builds the scenery a block at a time.
#[derive(Debug)]
pub struct SceneryBaker {
    plants: Vec<GrowthKind>,
    /// The patterns that any of them has.
    patterns: Vec<GrowthPattern>,
    /// Each kind of landmark.
    landmarks: Vec<(Arc<Model>, Mesh)>,
    cracks: Vec<Mesh>,
    /// The seabed's triangles in each quarter of any block.
    grounds: [Vec<[u16; 3]>; 4],
    noise: StainNoise,
    /// For each block, its items and their positions.
    items: Vec<Vec<(Vec2, BakeItem)>>,
}

impl SceneryBaker {
    /// Decides what goes in each block.
    pub fn new(world: &World, storage: &dyn Storage) -> Result<Self, Diagnostic> {
        let blocks = *world.map.blocks;
        let mut baker = Self {
            plants: Vec::new(),
            patterns: Vec::new(),
            landmarks: Vec::new(),
            cracks: cracks::cracks(world),
            grounds: QUARTERS.map(seabed::triangles),
            noise: StainNoise::new(world.map.seed),
            items: vec![Vec::new(); blocks * blocks],
        };
        for (number, rock) in world.rocks.iter().enumerate() {
            let middle = rock.spine[rock.spine.len() / 2].0;
            baker.add_item(world, middle.xz(), BakeItem::Rock(number));
        }
        for (number, floe) in world.floes.iter().enumerate() {
            baker.add_item(world, floe.at, BakeItem::Floe(number));
        }
        for number in 0..baker.cracks.len() {
            let middle = baker.cracks[number].bounds().0;
            baker.add_item(world, middle.xz(), BakeItem::Crack(number));
        }
        for (number, landmark) in world.landmarks.iter().enumerate() {
            let mut known = baker.landmarks.iter();
            let known = known.position(|(model, _)| Arc::ptr_eq(model, &landmark.model));
            let model = known.unwrap_or_else(|| {
                let mesh = shapes::model(&landmark.model).creased(CREASE);
                baker.landmarks.push((landmark.model.clone(), mesh));
                baker.landmarks.len() - 1
            });
            let spot = landmark.to_world.translation.xz();
            baker.add_item(world, spot, BakeItem::Landmark { number, model });
        }
        baker.plant(world, SceneryModels::from(storage))?;
        Ok(baker)
    }

    /// Adds as much of the map's growth as each block has room for.
    fn plant(&mut self, world: &World, mut models: SceneryModels) -> Result<(), Diagnostic> {
        let blocks = *world.map.blocks;
        let sunlight = Sunlight::new(&world.map.water, SeaLight::TO_SUN);
        let mut planted = vec![0; blocks * blocks];
        // For each block and a border round the map, the area in it and the eight round it.
        let side = blocks + 2;
        let mut areas_m2 = vec![0.0; side * side];
        let north_wests: Vec<_> = (0..blocks * blocks)
            .map(|it| it + it / blocks * 2)
            .collect();
        for (index, growth) in world.map.growth.iter().enumerate() {
            let Some(model) = models.get(&growth.model)? else {
                continue;
            };
            for pattern in model.parts.iter().filter_map(|part| part.pattern) {
                if !self.patterns.contains(&pattern) {
                    self.patterns.push(pattern);
                }
            }
            let kind = GrowthKind::new(growth, &model, &sunlight);
            let (_, triangles) = kind.stamp.size();
            growth::place_copies(index, &kind, world, |mut placement| {
                let mut copy_m2 = kind.area_m2 * placement.scale * placement.scale;
                if copy_m2 > MAX_COPY_M2 {
                    placement.scale *= (MAX_COPY_M2 / copy_m2).sqrt();
                    copy_m2 = MAX_COPY_M2;
                }
                let spot = placement.root.xz();
                let block = world.block_at(spot);
                let near = &mut areas_m2[north_wests[block]..][..2 * side + 3];
                let rows = [0, side, 2 * side];
                let has_room = |&row: &usize| {
                    near[row..][..3]
                        .iter()
                        .all(|it| it + copy_m2 <= MAX_GROWTH_M2)
                };
                if planted[block] + triangles <= MAX_GROWTH_TRIANGLES && rows.iter().all(has_room) {
                    planted[block] += triangles;
                    for row in rows {
                        near[row..][..3].iter_mut().for_each(|it| *it += copy_m2);
                    }
                    let kind = self.plants.len();
                    self.items[block].push((spot, BakeItem::Plant { kind, placement }));
                }
            });
            self.plants.push(kind);
        }
        Ok(())
    }

    fn add_item(&mut self, world: &World, spot: Vec2, item: BakeItem) {
        self.items[world.block_at(spot)].push((spot, item));
    }

    /// Bakes the next block, if any is missing.
    pub fn load_step(&self, scenery: &mut Scenery, world: &World, resources: &mut GpuResources) {
        if scenery.is_loaded(world) {
            return;
        }
        scenery.textures.get_or_insert_with(|| {
            [
                (stone::image(&world.map), TextureFormat::Rgba8),
                (
                    growth_atlas::image(&self.patterns),
                    TextureFormat::Luminance8,
                ),
            ]
            .map(|(image, format)| {
                resources.create_texture(image.to_texture(
                    format,
                    TextureFilter::Mipmapped,
                    Wrap::Repeat,
                ))
            })
        });
        let index = scenery.blocks();
        if index == 0 {
            scenery.smoke = SmokeSource::all(world);
        }
        let blocks = *world.map.blocks;
        let (east, south) = (index % blocks, index / blocks);
        let corner = Vec2::new(east as f32, south as f32) * BLOCK_M;
        let meshes = self.block_meshes(world, [east, south]);
        let sunlight = Sunlight::new(&world.map.water, SeaLight::TO_SUN);
        scenery.add_block(
            Vec3::new(corner.x, 0.0, corner.y),
            &meshes,
            sunlight,
            &world.lights,
            resources,
        );
    }

    /// For each quarter of a block, the meshes of its ground, rock, tall growth and low growth, in
    /// the world's space. Floating growth is left out.
    pub fn quarters(&self, world: &World, block: [usize; 2]) -> [[Mesh; 4]; 4] {
        let merged = |parts: &[BlockPart]| {
            let mut whole = Mesh::default();
            for part in parts {
                match part {
                    BlockPart::Stone(mesh) | BlockPart::Ice(mesh) => whole.add(mesh),
                    BlockPart::Crack(mesh) => whole.add(mesh),
                    BlockPart::Plant(kind, _) if kind.style == GrowthStyle::Lacy => {}
                    BlockPart::Plant(kind, placement) => {
                        whole.append(&kind.plain, placement.to_world(), placement.tint)
                    }
                }
            }
            whole
        };
        let BlockMeshes { ground, quarters } = self.block_meshes(world, block);
        quarters.map(|quarter| {
            let ground = Mesh {
                vertices: ground.vertices.clone(),
                triangles: quarter.ground.to_vec(),
            };
            [
                ground,
                merged(&quarter.rock),
                merged(&quarter.tall),
                merged(&quarter.low),
            ]
        })
    }

    fn block_meshes(&self, world: &World, [east, south]: [usize; 2]) -> BlockMeshes<'_> {
        let mut quarters = self.grounds.each_ref().map(|ground| QuarterMeshes {
            ground,
            ..QuarterMeshes::default()
        });
        let corner = Vec2::new(east as f32, south as f32) * BLOCK_M;
        for (spot, item) in &self.items[south * *world.map.blocks + east] {
            let within = *spot - corner;
            let half = |metres| usize::from(metres > BLOCK_M / 2.0);
            let is_here =
                |&[right, down]: &[usize; 2]| right == half(within.x) && down == half(within.y);
            let quarter = QUARTERS.iter().position(is_here).unwrap_or(0);
            self.bake(item, world, &mut quarters[quarter]);
        }
        for (meshes, quarter) in quarters.iter_mut().zip(QUARTERS) {
            let roof = roof_mesh(world, [east, south], quarter, &self.noise);
            (meshes.rock).extend(roof.map(BlockPart::Stone));
        }
        let ground = Mesh {
            vertices: seabed::corners(world, [east, south], &self.noise),
            triangles: Vec::new(),
        };
        BlockMeshes { ground, quarters }
    }

    fn bake<'a>(&'a self, item: &'a BakeItem, world: &World, quarter: &mut QuarterMeshes<'a>) {
        let noise = &self.noise;
        let solid = match (item, &world.map.ice) {
            (&BakeItem::Rock(number), Some(look)) if world.rocks[number].is_ice => {
                BlockPart::Ice(ice::berg(&world.rocks[number], look, noise))
            }
            (&BakeItem::Rock(number), _) => {
                BlockPart::Stone(rocks::mesh(&world.rocks[number], world, noise))
            }
            (&BakeItem::Floe(number), Some(look)) => {
                BlockPart::Ice(ice::floe(&world.floes[number], look, noise))
            }
            (BakeItem::Floe(_), None) => return,
            (&BakeItem::Landmark { number, model }, _) => {
                let model = &self.landmarks[model].1;
                BlockPart::Stone(rocks::landmark(
                    model,
                    &world.landmarks[number],
                    world,
                    noise,
                ))
            }
            (&BakeItem::Crack(number), _) => {
                return quarter.tall.push(BlockPart::Crack(&self.cracks[number]));
            }
            (BakeItem::Plant { kind, placement }, _) => {
                let kind = &self.plants[*kind];
                let layer = match kind.style {
                    GrowthStyle::Low => &mut quarter.low,
                    GrowthStyle::Tall | GrowthStyle::Lacy => &mut quarter.tall,
                    GrowthStyle::Floating => &mut quarter.floating,
                };
                return layer.push(BlockPart::Plant(kind, placement));
            }
        };
        quarter.rock.push(solid);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::assets::{BoundedF32, RepoStorage};
    use crate::sim::sea::map::{GrowthSite, MapSpot};

    #[test]
    fn none_of_the_growth_of_the_games_own_maps_is_left_out() {
        for name in crate::sim::sea::map::MAPS {
            let world = World::load(&RepoStorage, name).unwrap();
            let items = SceneryBaker::new(&world, &RepoStorage)
                .unwrap()
                .items
                .concat();
            let planted = items
                .iter()
                .filter(|it| matches!(it.1, BakeItem::Plant { .. }));
            let asked = world.map.growth.iter().map(|it| *it.clumps * *it.each);
            assert_eq!(planted.count(), asked.sum::<usize>(), "{name}");
        }
    }

    #[test]
    fn a_block_takes_only_so_much_of_the_growth_that_is_piled_on_it() {
        let mut world = World::reef();
        for growth in &mut world.map.growth {
            growth.on = GrowthSite::Patch {
                at: MapSpot(Vec2::splat(BLOCK_M / 2.0)),
                radius_m: BoundedF32(3.0),
            };
            // So small that its area is no limit.
            growth.scale = [BoundedF32(0.2); 2];
        }
        let baker = SceneryBaker::new(&world, &RepoStorage).unwrap();
        let quarters = baker.quarters(&world, [0, 0]);
        let grown = quarters.iter().flat_map(|[_, _, growth @ ..]| growth);
        let triangles: usize = grown.map(|mesh| mesh.triangles.len()).sum();
        assert!((MAX_GROWTH_TRIANGLES - 100..=MAX_GROWTH_TRIANGLES).contains(&triangles));
    }
}
