//! A map made solid: its seabed, roof, waves, currents, rock, ice and landmarks, and what is near any point.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::collision_grid::CollisionGrid;
use super::halocline;
use super::map::Map;
use super::{Currents, Floe, Lights, Placement, Rock, Roof, SeaSurface, Seabed};
use crate::base::assets::{Diagnostic, Storage, load_toml};
use crate::base::maths::{Capsule, FastMinMax};
use crate::chat::Square;

/// Where along its axis a hull is tested against the seabed and the roof.
const HULL_SOUNDINGS: [f32; 5] = [0.0, 0.25, 0.5, 0.75, 1.0];
/// In the dark, boats cruise in this much water over the seabed, where there are lights to steer by.
const DARK_COLUMN_M: f32 = 26.0;

/// All of a map that does not move, and its waves.
#[derive(Clone, Debug)]
pub struct World {
    pub map: Map,
    pub seabed: Seabed,
    pub roof: Option<Roof>,
    pub surface: SeaSurface,
    pub currents: Option<Currents>,
    pub lights: Lights,
    pub rocks: Vec<Rock>,
    pub landmarks: Vec<Placement>,
    pub floes: Vec<Floe>,
    solids: CollisionGrid,
}

impl World {
    /// Reads and builds a map of `romfs/maps/`.
    pub fn load(storage: &dyn Storage, name: &str) -> Result<Self, Diagnostic> {
        let map: Map = load_toml(storage, "maps", name)?;
        let seabed = Seabed::new(&map);
        let landmarks = Placement::all(&map, &seabed, storage)?;
        Ok(Self::build(map, seabed, landmarks))
    }

    /// Adds a map's rock and ice.
    pub(super) fn build(map: Map, seabed: Seabed, landmarks: Vec<Placement>) -> Self {
        let mut solids = CollisionGrid::new(map.size_m());
        solids.extend(landmarks.iter().flat_map(Placement::capsules));
        let roof = Roof::new(&map, seabed.range_m().0);
        let rocks = Rock::all(&map, &seabed, roof.as_ref(), &solids);
        solids.extend(rocks.iter().flat_map(Rock::capsules));
        let floes = Floe::all(&map);
        solids.extend(floes.iter().flat_map(|floe| floe.capsules.iter().copied()));
        Self {
            surface: SeaSurface::new(&map),
            currents: Currents::new(&map),
            lights: Lights::new(&map, &landmarks),
            map,
            seabed,
            roof,
            rocks,
            landmarks,
            floes,
            solids,
        }
    }

    /// The block that holds a point, or the nearest, counted row by row from the north-west.
    pub fn block_at(&self, spot: Vec2) -> usize {
        self.map.block_at(spot)
    }

    /// Every solid that may come within `range_m` of a point, east-west and north-south.
    pub fn solids_near(&self, centre: Vec3, range_m: f32) -> impl Iterator<Item = &Capsule> {
        self.solids.near(centre.xz(), range_m)
    }

    /// Every solid that may touch a capsule.
    pub fn solids_along(&self, path: &Capsule) -> impl Iterator<Item = &Capsule> + use<'_> {
        self.solids.along(path)
    }

    /// The move that takes a sphere out of whatever it is deepest in, if it is in anything.
    pub fn sphere_push_out(&self, centre: Vec3, radius: f32) -> Option<Vec3> {
        let (ground, normal) = self.seabed.height_and_normal(centre.x, centre.z);
        let mut deepest = (radius - (centre.y - ground) * normal.y, normal);
        if let Some(roof) = &self.roof {
            let overhead = roof.overlap(centre, radius);
            if overhead.0 > deepest.0 {
                deepest = overhead;
            }
        }
        self.solids.touching(centre, radius).for_each(|solid| {
            let away = centre - solid.nearest_on_axis(centre);
            let overlap = solid.radius + radius - away.length();
            if overlap > deepest.0 {
                deepest = (overlap, away.normalize_or(Vec3::Y));
            }
        });
        (deepest.0 > 0.0).then(|| deepest.1 * deepest.0)
    }

    /// Where on its axis a hull is deepest in anything, and the move that takes it out of that.
    pub fn capsule_push_out(&self, hull: &Capsule) -> Option<(Vec3, Vec3)> {
        let mut deepest = (0.0, hull.a, Vec3::Y);
        if !self.seabed.is_far_below(hull) {
            for share in HULL_SOUNDINGS {
                let at = hull.a.lerp(hull.b, share);
                let (ground, normal) = self.seabed.height_and_normal(at.x, at.z);
                let overlap = hull.radius - (at.y - ground) * normal.y;
                if overlap > deepest.0 {
                    deepest = (overlap, at, normal);
                }
            }
        }
        if let Some(roof) = &self.roof {
            for share in HULL_SOUNDINGS {
                let at = hull.a.lerp(hull.b, share);
                let (overlap, normal) = roof.overlap(at, hull.radius);
                if overlap > deepest.0 {
                    deepest = (overlap, at, normal);
                }
            }
        }
        // Solids are tested against the whole capsule. With sample points, a thin solid could catch
        // between two of them and hold the boat.
        let reach_m = (hull.b - hull.a).abs().max_element() / 2.0 + hull.radius;
        self.solids
            .touching(hull.a.midpoint(hull.b), reach_m)
            .for_each(|solid| {
                let (at, on_solid) = hull.nearest_points(solid);
                let overlap = solid.radius + hull.radius - at.distance(on_solid);
                if overlap > deepest.0 {
                    deepest = (overlap, at, (at - on_solid).normalize_or(Vec3::Y));
                }
            });
        (deepest.0 > 0.0).then(|| (deepest.1, deepest.2 * deepest.0))
    }

    /// The height of the water's top over a point: the roof, or else sea level.
    pub fn ceiling_height(&self, x: f32, z: f32) -> f32 {
        (self.roof.as_ref()).map_or(0.0, |roof| roof.height(x, z).at_most(0.0))
    }

    /// Whether a point is over the seabed, and under any roof.
    pub fn is_between_seabed_and_roof(&self, point: Vec3) -> bool {
        point.y > self.seabed.height(point.x, point.z)
            && (self.roof.as_ref()).is_none_or(|roof| point.y < roof.height(point.x, point.z))
    }

    /// The velocity of the water at a point.
    #[inline]
    pub fn current_at(&self, point: Vec3) -> Vec3 {
        (self.currents.as_ref()).map_or(Vec3::ZERO, |currents| currents.at(point))
    }

    /// Whether no daylight reaches a point.
    #[inline]
    pub fn is_dark(&self, point: Vec3) -> bool {
        (self.map.water.dark).is_some_and(|dark| point.y < -*dark.below_m)
    }

    /// The height of the halocline, which is negative, on a map that has one.
    pub fn halocline_y(&self) -> Option<f32> {
        (self.map.halocline.as_ref()).map(|halocline| -*halocline.depth_m)
    }

    /// Whether a point is under the halocline, on a map that has one.
    pub fn is_below_halocline(&self, point: Vec3) -> Option<bool> {
        self.halocline_y().map(|y| halocline::is_below(y, point))
    }

    /// Whether the halocline lies between two points.
    pub fn crosses_halocline(&self, from: Vec3, to: Vec3) -> bool {
        (self.halocline_y()).is_some_and(|y| halocline::is_across(y, from, to))
    }

    /// The move that brings a point back on to the map: zero if it is on it.
    pub fn offset_to_bounds(&self, point: Vec3) -> Vec3 {
        let inside = point.xz().clamp(Vec2::ZERO, Vec2::splat(self.map.size_m()));
        Vec3::new(inside.x - point.x, 0.0, inside.y - point.z)
    }

    /// The square that holds a point, or the nearest.
    pub fn square_at(&self, point: Vec3) -> Square {
        Square::at_fraction(Vec2::new(point.x, point.z) / self.map.size_m())
    }

    /// A square's centre, at a good depth for cruising.
    pub fn square_centre(&self, square: Square) -> Vec3 {
        self.midwater(square.centre_fraction() * self.map.size_m())
    }

    /// A point over a spot, at a good depth for cruising.
    pub fn midwater(&self, spot: Vec2) -> Vec3 {
        let height = self.height_in_column(spot, 0.6).at_most(-6.0);
        Vec3::new(spot.x, height, spot.y)
    }

    /// The height that is a share of the way down the water in which boats cruise. That starts at the
    /// surface or the roof, or on a dark map near the seabed.
    pub fn height_in_column(&self, spot: Vec2, share: f32) -> f32 {
        let floor_m = self.seabed.height(spot.x, spot.y);
        let mut top_m = self.ceiling_height(spot.x, spot.y);
        if self.map.water.dark.is_some() {
            top_m = top_m.at_most(floor_m + DARK_COLUMN_M);
        }
        top_m + (floor_m - top_m) * share
    }

    /// A stop of the tour, with the index wrapping round. On a map with no tour, the middle.
    pub fn tour_stop(&self, index: usize) -> Vec3 {
        let middle = self.map.size_m() / 2.0;
        let stop = index
            .checked_rem(self.map.tour.len())
            .map(|index| self.map.tour[index]);
        let [x, z, height] = stop.map_or([middle, middle, 8.0], |stop| stop.map(|metres| *metres));
        Vec3::new(x, (self.seabed.height(x, z) + height).at_most(-2.0), z)
    }

    #[cfg(test)]
    pub fn reef() -> Self {
        Self::load(&crate::base::assets::RepoStorage, "reef").unwrap()
    }
}
