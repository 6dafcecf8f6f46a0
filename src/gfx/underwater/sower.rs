//! Decides what grows where, and bakes all that is fixed in place into the scenery's blocks.

use std::borrow::Cow;
use std::f32::consts::PI;
use std::sync::Arc;

use glam::{Affine3A, Vec2, Vec3, Vec3Swizzles};

use super::rocks::Mottles;
use super::scenery::{QUARTERS, Scenery};
use super::{ground, ice, rocks};
use crate::content::model::Model;
use crate::content::{Colour, Mistake, Storage, load};
use crate::gfx::mesh::Mesh;
use crate::gfx::{Stock, shapes};
use crate::maths::{Dice, Limit, rotation};
use crate::sea::map::{BLOCK_M, Footing, Growth};
use crate::sea::{Floe, Place};

/// Growth lower than this fades out early, which is what lets there be so much of it.
const LOW_M: f32 = 5.0;
/// Nothing takes root, or grows up, nearer to the surface than these.
const HIGHEST_ROOT_M: f32 = -5.0;
const HIGHEST_TIP_M: f32 = -1.5;
/// A landmark's edges are sharp where its faces turn more than 40 degrees from their mean.
const CREASE: f32 = 0.76;

/// Something to bake. A number is its place in the list of its kind.
#[derive(Clone, Debug)]
enum Thing {
    Rock(usize),
    Floe(usize),
    Crack(usize),
    Landmark {
        number: usize,
        model: usize,
    },
    Plant {
        model: usize,
        to_world: Affine3A,
        tint: Colour,
    },
}

/// A mesh in the world's space, or a copy of one that is moved there and tinted.
pub(super) enum Part<'a> {
    Own(Cow<'a, Mesh>),
    Copy(&'a Mesh, &'a Affine3A, Colour),
}

/// What lies in a quarter of a block.
#[derive(Default)]
pub(super) struct Quarter<'a> {
    /// The seabed's triangles.
    pub ground: &'a [[u16; 3]],
    /// Rock, ice and landmarks.
    pub rock: Vec<Part<'a>>,
    /// Growth that is seen from afar.
    pub tall: Vec<Part<'a>>,
    /// Growth that fades out early.
    pub low: Vec<Part<'a>>,
}

/// All that is in a block.
pub(super) struct Crop<'a> {
    /// The seabed's vertices, whose triangles the quarters have.
    pub ground: Mesh,
    pub quarters: [Quarter<'a>; 4],
}

impl Crop<'_> {
    /// How many vertices and triangles it has.
    pub fn size(&self) -> (usize, usize) {
        let (mut vertices, mut triangles) = (self.ground.vertices.len(), 0);
        for quarter in &self.quarters {
            triangles += quarter.ground.len();
            for part in quarter.rock.iter().chain(&quarter.tall).chain(&quarter.low) {
                let mesh: &Mesh = match part {
                    Part::Own(mesh) => mesh,
                    Part::Copy(mesh, ..) => mesh,
                };
                vertices += mesh.vertices.len();
                triangles += mesh.triangles.len();
            }
        }
        (vertices, triangles)
    }
}

/// Builds the scenery a block at a time.
#[derive(Debug)]
pub struct Sower {
    /// Each kind of growth, and whether it is tall.
    plants: Vec<(Mesh, bool)>,
    /// Each kind of landmark.
    landmarks: Vec<(Arc<Model>, Mesh)>,
    cracks: Vec<Mesh>,
    /// The seabed's triangles in each quarter of any block.
    grounds: [Vec<[u16; 3]>; 4],
    /// For the map's stone, and for ice, which is the same everywhere.
    stone: Mottles,
    frost: Mottles,
    /// By block, with where each is.
    things: Vec<Vec<(Vec2, Thing)>>,
}

impl Sower {
    /// Decides what goes in each block.
    pub fn new(place: &Place, storage: &dyn Storage) -> Result<Self, Mistake> {
        let blocks = *place.map.blocks;
        let mut sower = Self {
            plants: Vec::new(),
            landmarks: Vec::new(),
            cracks: ground::cracks(place),
            grounds: QUARTERS.map(ground::triangles),
            stone: Mottles::new(place.map.seed),
            frost: Mottles::new(0),
            things: vec![Vec::new(); blocks * blocks],
        };
        for (number, rock) in place.rocks.iter().enumerate() {
            let middle = rock.spine[rock.spine.len() / 2].0;
            sower.put(place, middle.xz(), Thing::Rock(number));
        }
        for (number, floe) in place.floes.iter().enumerate() {
            sower.put(place, floe.at, Thing::Floe(number));
        }
        for number in 0..sower.cracks.len() {
            let middle = sower.cracks[number].bounds().0;
            sower.put(place, middle.xz(), Thing::Crack(number));
        }
        for (number, landmark) in place.landmarks.iter().enumerate() {
            let mut known = sower.landmarks.iter();
            let known = known.position(|(model, _)| Arc::ptr_eq(model, &landmark.model));
            let model = known.unwrap_or_else(|| {
                let mesh = rocks::creased(shapes::model(&landmark.model, None), CREASE);
                sower.landmarks.push((landmark.model.clone(), mesh));
                sower.landmarks.len() - 1
            });
            let spot = landmark.to_world.translation.xz();
            sower.put(place, spot, Thing::Landmark { number, model });
        }
        for growth in &place.map.growth {
            let mesh = shapes::model(&load(storage, "models", &growth.model)?, None);
            let heights = mesh.vertices.iter().map(|vertex| vertex.position.y);
            let height_m = heights.fold(0.01, f32::at_least);
            sower.sow(growth, height_m, place);
            (sower.plants).push((mesh, height_m * *growth.scale[1] > LOW_M));
        }
        Ok(sower)
    }

    fn put(&mut self, place: &Place, spot: Vec2, thing: Thing) {
        self.things[place.block_at(spot)].push((spot, thing));
    }

    fn sow(&mut self, growth: &Growth, height_m: f32, place: &Place) {
        let model = self.plants.len();
        let mut dice = Dice::new(u64::from(place.map.seed) + model as u64, "growth");
        let beds = beds(growth.on, place);
        for _ in 0..*growth.clumps {
            let clump = match beds.get(dice.below(beds.len())) {
                Some(&(middle, radius)) => middle + dice.in_ball().xz() * radius,
                None => {
                    Vec2::new(dice.between(0.0, 1.0), dice.between(0.0, 1.0)) * place.map.size_m()
                }
            };
            let tint =
                *(growth.tints.get(dice.below(growth.tints.len()))).unwrap_or(&Colour::WHITE);
            for _ in 0..*growth.each {
                let spot = clump + dice.in_ball().xz() * (1.0 + 0.6 * *growth.each as f32);
                let mut scale = dice.between(*growth.scale[0], *growth.scale[1]);
                let mut root = Vec3::new(spot.x, Floe::KEEL_M, spot.y);
                if !matches!(growth.on, Footing::Ice) {
                    root = foothold(place, spot);
                    scale = scale.at_most((HIGHEST_TIP_M - root.y) / height_m);
                }
                let turn = rotation(Vec3::Y, dice.between(-PI, PI));
                let plant = Thing::Plant {
                    model,
                    to_world: Affine3A::from_scale_rotation_translation(
                        Vec3::splat(scale),
                        turn,
                        root,
                    ),
                    tint: tint.times(dice.between(0.8, 1.1)),
                };
                self.put(place, spot, plant);
            }
        }
    }

    /// Bakes the next block, if any is missing.
    pub fn grow(&self, scenery: &mut Scenery, place: &Place, stock: &mut Stock) {
        if scenery.covers(place) {
            return;
        }
        let (index, blocks) = (scenery.blocks(), *place.map.blocks);
        let (east, south) = (index % blocks, index / blocks);
        let corner = Vec2::new(east as f32, south as f32) * BLOCK_M;
        let crop = self.reap(place, [east, south]);
        scenery.add(Vec3::new(corner.x, 0.0, corner.y), &crop, stock);
    }

    /// For each quarter of a block, the meshes of its ground, its rock, its tall growth and its low,
    /// in the world's space.
    pub fn quarters(&self, place: &Place, block: [usize; 2]) -> [[Mesh; 4]; 4] {
        let merged = |parts: &[Part]| {
            let mut whole = Mesh::default();
            for part in parts {
                match part {
                    Part::Own(mesh) => whole.add(mesh),
                    Part::Copy(mesh, to_world, tint) => whole.append(mesh, **to_world, *tint),
                }
            }
            whole
        };
        let Crop { ground, quarters } = self.reap(place, block);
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

    fn reap(&self, place: &Place, [east, south]: [usize; 2]) -> Crop<'_> {
        let mut quarters = self.grounds.each_ref().map(|ground| Quarter {
            ground,
            ..Quarter::default()
        });
        let corner = Vec2::new(east as f32, south as f32) * BLOCK_M;
        for (spot, thing) in &self.things[south * *place.map.blocks + east] {
            let (within, half) = (*spot - corner, |metres| usize::from(metres > BLOCK_M / 2.0));
            let is_here =
                |&[right, down]: &[usize; 2]| right == half(within.x) && down == half(within.y);
            let quarter = QUARTERS.iter().position(is_here).unwrap_or(0);
            self.bake(thing, place, &mut quarters[quarter]);
        }
        let ground = Mesh {
            vertices: ground::corners(place, [east, south], &self.stone),
            triangles: Vec::new(),
        };
        Crop { ground, quarters }
    }

    fn bake<'a>(&'a self, thing: &'a Thing, place: &Place, quarter: &mut Quarter<'a>) {
        let solid = match (thing, &place.map.ice) {
            (&Thing::Rock(number), Some(look)) if place.rocks[number].is_ice => {
                ice::berg(&place.rocks[number], look, &self.frost)
            }
            (&Thing::Rock(number), _) => rocks::mesh(&place.rocks[number], place, &self.stone),
            (&Thing::Floe(number), Some(look)) => {
                ice::floe(&place.floes[number], look, &self.frost)
            }
            (Thing::Floe(_), None) => return,
            (&Thing::Landmark { number, model }, _) => {
                let (model, placement) = (&self.landmarks[model].1, &place.landmarks[number]);
                rocks::landmark(model, placement, place, &self.stone)
            }
            (&Thing::Crack(number), _) => {
                return quarter
                    .tall
                    .push(Part::Own(Cow::Borrowed(&self.cracks[number])));
            }
            (
                Thing::Plant {
                    model,
                    to_world,
                    tint,
                },
                _,
            ) => {
                let (mesh, is_tall) = &self.plants[*model];
                let layer = if *is_tall {
                    &mut quarter.tall
                } else {
                    &mut quarter.low
                };
                return layer.push(Part::Copy(mesh, to_world, *tint));
            }
        };
        quarter.rock.push(Part::Own(Cow::Owned(solid)));
    }
}

/// The circles in which clumps may grow. With none, they grow anywhere.
fn beds(footing: Footing, place: &Place) -> Vec<(Vec2, f32)> {
    match footing {
        Footing::Seabed => Vec::new(),
        Footing::Patch { at, radius_m } => vec![(at.0, *radius_m)],
        Footing::Rock => (place.rocks.iter().filter(|rock| !rock.is_ice))
            .flat_map(|rock| rock.spine.iter().step_by(2))
            .map(|(centre, radius)| (centre.xz(), radius + 3.5))
            .collect(),
        Footing::Landmark => (place.landmarks.iter())
            .map(|landmark| (landmark.to_world.translation.xz(), 11.0))
            .collect(),
        Footing::Channel => (place.map.channels.iter())
            .flat_map(|form| {
                let radius = *form.width_m / 2.0 + *form.bank_m;
                form.course().into_iter().map(move |spot| (spot, radius))
            })
            .collect(),
        Footing::Ice => (place.floes.iter())
            .flat_map(|floe| floe.logs.iter().skip(1).rev().skip(1))
            .flat_map(|log| [0.15, 0.3, 0.5, 0.7, 0.85].map(|along| log.a.lerp(log.b, along)))
            .map(|point| (point.xz(), 1.0))
            .collect(),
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
    let tops = tops.filter(|&top| top < HIGHEST_ROOT_M);
    ground.with_y(tops.fold(ground.y, f32::at_least) - 0.1)
}
