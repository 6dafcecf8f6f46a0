//! Decides where each plant and drifting creature of a map goes.

use std::f32::consts::PI;

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::growth_atlas;
use crate::base::assets::Colour;
use crate::base::assets::model::Model;
use crate::base::maths::{FastMinMax, Rng, unit_vector};
use crate::render::mesh::{Mesh, SceneryVertex, Stamp, StampPlacement, Sunlight};
use crate::render::shapes;
use crate::sim::sea::map::{Growth, GrowthSite};
use crate::sim::sea::{Floe, World};

/// Growth lower than this fades out early, which is what lets there be so much of it.
const LOW_M: f32 = 5.0;
/// Nothing is rooted, or reaches, nearer to the surface than these.
const HIGHEST_ROOT_M: f32 = -5.0;
const HIGHEST_TIP_M: f32 = -1.5;

/// How a kind of growth is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GrowthStyle {
    /// Two-sided, and only close by.
    Low,
    /// Two-sided, and from afar.
    Tall,
    /// In mid-water, wholly above low growth. It is drawn with the rock, so it takes no draw of its
    /// own.
    Floating,
    /// The same, but with patterns, and so drawn with the tall growth.
    Lacy,
}

/// One of a map's kinds of growth, ready to be copied.
#[derive(Debug)]
pub struct GrowthKind {
    pub stamp: Stamp,
    pub style: GrowthStyle,
    /// Its mesh where no pattern can be drawn.
    pub plain: Mesh,
    /// The area of a copy at a scale of 1.
    pub area_m2: f32,
}

impl GrowthKind {
    pub fn new(growth: &Growth, model: &Model, sunlight: &Sunlight) -> Self {
        let plain = shapes::model(model);
        let heights = plain.vertices.iter().map(|vertex| vertex.position.y);
        let hangs = matches!(growth.on, GrowthSite::Roof);
        let reach_m = |y: f32| if hangs { -y } else { y };
        let style = if heights.clone().all(|y| y > LOW_M) {
            if model.parts.iter().any(|part| part.pattern.is_some()) {
                GrowthStyle::Lacy
            } else {
                GrowthStyle::Floating
            }
        } else if heights.map(reach_m).fold(0.0, f32::at_least) * *growth.scale[1] > LOW_M {
            GrowthStyle::Tall
        } else {
            GrowthStyle::Low
        };
        let mut stamp = Stamp::default();
        let mut area_m2 = 0.0;
        for part in &model.parts {
            let mesh = match part.pattern {
                Some(_) => shapes::patterned_part(part),
                None => shapes::part(part),
            };
            area_m2 += mesh.area_m2();
            stamp.add(&mesh, sunlight, |vertex| match part.pattern {
                Some(pattern) => {
                    // What is adrift has its root at the top.
                    let [across, up] = vertex.on_pattern;
                    let is_adrift = style == GrowthStyle::Lacy;
                    growth_atlas::texel(pattern, [across, if is_adrift { !up } else { up }])
                }
                None => SceneryVertex::LEVEL,
            });
        }
        Self {
            stamp,
            style,
            plain,
            area_m2,
        }
    }
}

/// Calls `plant` with each copy of the map's growth number `index`.
pub fn place_copies(
    index: usize,
    kind: &GrowthKind,
    world: &World,
    mut plant: impl FnMut(StampPlacement),
) {
    let growth = &world.map.growth[index];
    let tallest_m = kind.stamp.heights_m()[1].at_least(0.01) * *growth.scale[1];
    let spread_m = 1.0 + 0.6 * *growth.each as f32;
    let mut balls = Vec::new();
    let mut rng = Rng::new(u64::from(world.map.seed) + index as u64, "growth");
    let areas = growth_areas(growth.on, world);
    for _ in 0..*growth.clumps {
        let clump = match areas.get(rng.below(areas.len())) {
            Some(&(middle, radius)) => middle + rng.in_ball().xz() * radius,
            None => Vec2::new(rng.between(0.0, 1.0), rng.between(0.0, 1.0)) * world.map.size_m(),
        };
        let tint = *(growth.tints.get(rng.below(growth.tints.len()))).unwrap_or(&Colour::WHITE);
        find_balls(world, clump, spread_m, &mut balls);
        for _ in 0..*growth.each {
            let spot = clump + rng.in_ball().xz() * spread_m;
            let mut scale = rng.between(*growth.scale[0], *growth.scale[1]);
            let mut root = Vec3::new(spot.x, Floe::KEEL_M, spot.y);
            if matches!(growth.on, GrowthSite::Roof) {
                root.y = (world.roof.as_ref()).map_or(0.0, |roof| roof.height(spot.x, spot.y));
            } else if !matches!(growth.on, GrowthSite::Ice) {
                root = root_position(world, spot, &balls);
                // In the shallows all of them shrink, so that their tips do not line up.
                scale *= ((HIGHEST_TIP_M - root.y) / tallest_m).at_most(1.0);
            }
            let turn = unit_vector(rng.between(-PI, PI));
            let downstream = world.current_at(root).try_normalize();
            plant(StampPlacement {
                root,
                turn: downstream.map_or(turn, |way| Vec2::new(way.x, -way.z)),
                scale,
                tint: tint.scaled(rng.between(0.8, 1.1)),
            });
        }
    }
}

/// The circles in which clumps may grow. With none, they grow anywhere.
fn growth_areas(footing: GrowthSite, world: &World) -> Vec<(Vec2, f32)> {
    match footing {
        GrowthSite::Seabed | GrowthSite::Roof => Vec::new(),
        GrowthSite::Patch { at, radius_m } => vec![(at.0, *radius_m)],
        GrowthSite::Rock => (world.rocks.iter().filter(|rock| !rock.is_ice))
            .flat_map(|rock| rock.spine.iter().step_by(2))
            .map(|(centre, radius)| (centre.xz(), radius + 3.5))
            .collect(),
        GrowthSite::Landmark => (world.landmarks.iter())
            .map(|landmark| (landmark.to_world.translation.xz(), 11.0))
            .collect(),
        GrowthSite::Channel => (world.map.channels.iter())
            .flat_map(|form| {
                let radius = *form.width_m / 2.0 + *form.bank_m;
                form.centre_line()
                    .into_iter()
                    .map(move |spot| (spot, radius))
            })
            .collect(),
        GrowthSite::Current => (world.map.currents.iter())
            .flat_map(|it| {
                it.centre_line()
                    .into_iter()
                    .map(|spot| (spot, *it.width_m * 0.8))
            })
            .collect(),
        GrowthSite::Ice => (world.floes.iter())
            .flat_map(|floe| floe.capsules.iter().skip(1).rev().skip(1))
            .flat_map(|log| [0.15, 0.3, 0.5, 0.7, 0.85].map(|along| log.a.lerp(log.b, along)))
            .map(|point| (point.xz(), 1.0))
            .collect(),
    }
}

/// Lists the centres and radii of the solids' ends that reach within `spread_m` of a spot.
fn find_balls(world: &World, spot: Vec2, spread_m: f32, balls: &mut Vec<(Vec3, f32)>) {
    balls.clear();
    for solid in world.solids_near(Vec3::new(spot.x, 0.0, spot.y), spread_m) {
        let reach_m = solid.radius + spread_m;
        for end in [solid.a, solid.b] {
            if end.xz().distance_squared(spot) < reach_m * reach_m {
                balls.push((end, solid.radius));
            }
        }
    }
}

/// The top of the ground or of any ball at a spot, sunk a little so that nothing floats over a hollow.
fn root_position(world: &World, spot: Vec2, balls: &[(Vec3, f32)]) -> Vec3 {
    let tops = balls.iter().filter_map(|(centre, radius)| {
        let room = radius * radius * 0.75 - centre.xz().distance_squared(spot);
        (room > 0.0).then(|| centre.y + room.sqrt())
    });
    let tops = tops.filter(|&top| top < HIGHEST_ROOT_M);
    let top = tops.fold(world.seabed.height(spot.x, spot.y), f32::at_least);
    Vec3::new(spot.x, top - 0.1, spot.y)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::assets::{RepoStorage, load_toml};

    #[test]
    fn jellyfish_hang_in_mid_water_and_stay_under_the_surface_over_a_bank() {
        let world = World::load(&RepoStorage, "roads").unwrap();
        let kinds = &world.map.growth;
        let index = kinds.iter().position(|it| it.model == "jelly").unwrap();
        let model = load_toml(&RepoStorage, "models", "jelly").unwrap();
        let sunlight = Sunlight::new(&world.map.water, Vec3::Y);
        let kind = GrowthKind::new(&kinds[index], &model, &sunlight);
        assert_eq!(kind.style, GrowthStyle::Lacy);
        let mut over_banks = 0;
        place_copies(index, &kind, &world, |copy| {
            let top = copy.root + Vec3::Y * kind.stamp.heights_m()[1] * copy.scale;
            let ground = world.seabed.height(top.x, top.z);
            assert!((ground + LOW_M..HIGHEST_TIP_M + 0.01).contains(&top.y));
            over_banks += usize::from(ground > -30.0);
        });
        assert!(over_banks > 10);
    }
}
