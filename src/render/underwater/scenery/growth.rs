//! Decides where each plant and drifting creature of a map goes.

use std::f32::consts::PI;

use glam::{Affine3A, Vec2, Vec3, Vec3Swizzles};

use crate::base::assets::Colour;
use crate::base::maths::{FastMinMax, Rng, rotation};
use crate::render::mesh::Mesh;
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
}

impl GrowthStyle {
    pub fn of(growth: &Growth, mesh: &Mesh) -> Self {
        match heights_m(mesh) {
            (lowest, _) if lowest > LOW_M => Self::Floating,
            (_, highest) if highest * *growth.scale[1] > LOW_M => Self::Tall,
            _ => Self::Low,
        }
    }
}

/// A mesh's lowest and highest y. The highest is always above 0.
fn heights_m(mesh: &Mesh) -> (f32, f32) {
    let heights = mesh.vertices.iter().map(|vertex| vertex.position.y);
    heights.fold((f32::MAX, 0.01), |(low, high), y| {
        (low.at_most(y), high.at_least(y))
    })
}

/// Calls `plant` with the transform and tint of each copy of the map's growth number `index`.
pub fn place_copies(
    index: usize,
    mesh: &Mesh,
    world: &World,
    mut plant: impl FnMut(Affine3A, Colour),
) {
    let growth = &world.map.growth[index];
    let (_, height_m) = heights_m(mesh);
    let mut rng = Rng::new(u64::from(world.map.seed) + index as u64, "growth");
    let areas = growth_areas(growth.on, world);
    for _ in 0..*growth.clumps {
        let clump = match areas.get(rng.below(areas.len())) {
            Some(&(middle, radius)) => middle + rng.in_ball().xz() * radius,
            None => Vec2::new(rng.between(0.0, 1.0), rng.between(0.0, 1.0)) * world.map.size_m(),
        };
        let tint = *(growth.tints.get(rng.below(growth.tints.len()))).unwrap_or(&Colour::WHITE);
        for _ in 0..*growth.each {
            let spot = clump + rng.in_ball().xz() * (1.0 + 0.6 * *growth.each as f32);
            let mut scale = rng.between(*growth.scale[0], *growth.scale[1]);
            let mut root = Vec3::new(spot.x, Floe::KEEL_M, spot.y);
            if !matches!(growth.on, GrowthSite::Ice) {
                root = root_position(world, spot);
                // In the shallows all of them shrink, so that their tips do not line up.
                let tallest_m = height_m * *growth.scale[1];
                scale *= ((HIGHEST_TIP_M - root.y) / tallest_m).at_most(1.0);
            }
            let turn = rotation(Vec3::Y, rng.between(-PI, PI));
            plant(
                Affine3A::from_scale_rotation_translation(Vec3::splat(scale), turn, root),
                tint.scaled(rng.between(0.8, 1.1)),
            );
        }
    }
}

/// The circles in which clumps may grow. With none, they grow anywhere.
fn growth_areas(footing: GrowthSite, world: &World) -> Vec<(Vec2, f32)> {
    match footing {
        GrowthSite::Seabed => Vec::new(),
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
        GrowthSite::Ice => (world.floes.iter())
            .flat_map(|floe| floe.capsules.iter().skip(1).rev().skip(1))
            .flat_map(|log| [0.15, 0.3, 0.5, 0.7, 0.85].map(|along| log.a.lerp(log.b, along)))
            .map(|point| (point.xz(), 1.0))
            .collect(),
    }
}

/// The top of the ground or rock at a spot, sunk a little so that nothing floats over a hollow.
fn root_position(world: &World, spot: Vec2) -> Vec3 {
    let ground = Vec3::new(spot.x, world.seabed.height(spot.x, spot.y), spot.y);
    let balls = world
        .solids_near(ground, 0.0)
        .flat_map(|solid| [(solid.a, solid.radius), (solid.b, solid.radius)]);
    let tops = balls.filter_map(|(centre, radius)| {
        let room = radius * radius * 0.75 - centre.xz().distance_squared(spot);
        (room > 0.0).then(|| centre.y + room.sqrt())
    });
    let tops = tops.filter(|&top| top < HIGHEST_ROOT_M);
    ground.with_y(tops.fold(ground.y, f32::at_least) - 0.1)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::assets::{RepoStorage, load_toml};
    use crate::render::shapes;

    #[test]
    fn jellyfish_hang_in_mid_water_and_stay_under_the_surface_over_a_bank() {
        let world = World::load(&RepoStorage, "roads").unwrap();
        let kinds = &world.map.growth;
        let index = kinds.iter().position(|it| it.model == "jelly").unwrap();
        let mesh = shapes::model(&load_toml(&RepoStorage, "models", "jelly").unwrap());
        assert_eq!(GrowthStyle::of(&kinds[index], &mesh), GrowthStyle::Floating);
        let mut over_banks = 0;
        place_copies(index, &mesh, &world, |to_world, _| {
            let top = to_world.transform_point3(Vec3::Y * heights_m(&mesh).1);
            let ground = world.seabed.height(top.x, top.z);
            assert!((ground + LOW_M..HIGHEST_TIP_M + 0.01).contains(&top.y));
            over_banks += usize::from(ground > -30.0);
        });
        assert!(over_banks > 10);
    }
}
