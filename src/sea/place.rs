//! A map made solid: its seabed, waves, rock and landmarks, and what is near any point.

use glam::{Affine3A, Vec2, Vec3, Vec3Swizzles};

use super::map::{BLOCK_M, Map};
use super::{Rock, Seabed, Surface};
use crate::content::model::{Model, Shape, ring};
use crate::content::{Mistake, Storage, load};
use crate::maths::{Capsule, floor, rotation};
use crate::school::Habitat;

/// A model, and where it lies.
#[derive(Clone, Debug)]
pub struct Placement {
    /// What it is.
    pub model: Model,
    /// From the model's space to the world's.
    pub to_world: Affine3A,
}

/// All of a map that does not move, and its waves.
#[derive(Clone, Debug)]
pub struct Place {
    /// Its description.
    pub map: Map,
    /// Its floor.
    pub seabed: Seabed,
    /// Its ceiling.
    pub surface: Surface,
    /// Its rock.
    pub rocks: Vec<Rock>,
    /// Its landmarks.
    pub landmarks: Vec<Placement>,
    /// For each block, the solids whose middle lies in it.
    solids: Vec<Vec<Capsule>>,
    /// How far any solid reaches from its middle, on the chart.
    reach_m: f32,
}

impl Place {
    /// Reads and builds a map of `romfs/maps/`.
    pub fn load(storage: &dyn Storage, name: &str) -> Result<Self, Mistake> {
        let map: Map = load(storage, "maps", name)?;
        let seabed = Seabed::new(&map);
        let mut landmarks = Vec::new();
        for landmark in &map.landmarks {
            let spot = landmark.at.0;
            let turn = rotation(Vec3::Y, -landmark.bearing_deg.to_radians())
                * rotation(Vec3::Z, -landmark.list_deg.to_radians());
            let ground = Vec3::new(spot.x, seabed.height(spot.x, spot.y), spot.y);
            landmarks.push(Placement {
                model: load(storage, "models", &landmark.model)?,
                to_world: Affine3A::from_rotation_translation(turn, ground),
            });
        }
        let rocks = Rock::all(&map, &seabed);
        let all: Vec<Capsule> = (rocks.iter().flat_map(Rock::capsules))
            .chain(landmarks.iter().flat_map(Placement::capsules))
            .collect();
        let reach = |solid: &Capsule| solid.a.xz().distance(solid.b.xz()) / 2.0 + solid.radius;
        let mut place = Self {
            solids: vec![Vec::new(); *map.blocks * *map.blocks],
            reach_m: all.iter().map(reach).fold(0.0, f32::max),
            surface: Surface::new(&map),
            map,
            seabed,
            rocks,
            landmarks,
        };
        for solid in all {
            let block = place.block_at(solid.a.midpoint(solid.b).xz());
            place.solids[block].push(solid);
        }
        Ok(place)
    }

    /// The block that holds a point, or the nearest, counted row by row from the north-west.
    pub fn block_at(&self, spot: Vec2) -> usize {
        self.block_along(spot.y) * *self.map.blocks + self.block_along(spot.x)
    }

    fn block_along(&self, metres: f32) -> usize {
        floor(metres / BLOCK_M).clamp(0, *self.map.blocks as i32 - 1) as usize
    }

    /// Every solid that may come within `range_m` of a point, east-west and north-south.
    pub fn solids_near(&self, centre: Vec3, range_m: f32) -> impl Iterator<Item = &Capsule> {
        let span = move |metres: f32| {
            let reach = range_m + self.reach_m;
            self.block_along(metres - reach)..self.block_along(metres + reach) + 1
        };
        span(centre.z)
            .flat_map(move |row| &self.solids[row * *self.map.blocks..][span(centre.x)])
            .flatten()
            .filter(move |solid| {
                let (a, b) = (solid.a.xz() - centre.xz(), solid.b.xz() - centre.xz());
                a.min(b).max(-a.max(b)).max_element() <= range_m + solid.radius
            })
    }

    /// The move that takes a ball out of whatever it is deepest in, if it is in anything.
    pub fn escape(&self, centre: Vec3, radius: f32) -> Option<Vec3> {
        let (ground, normal) = self.seabed.height_and_normal(centre.x, centre.z);
        let mut deepest = (radius - (centre.y - ground) * normal.y, normal);
        for solid in self.solids_near(centre, radius) {
            let away = centre - solid.nearest_on_axis(centre);
            let overlap = solid.radius + radius - away.length();
            if overlap > deepest.0 {
                deepest = (overlap, away.normalize_or(Vec3::Y));
            }
        }
        (deepest.0 > 0.0).then(|| deepest.1 * deepest.0)
    }

    /// The way back from a point that is off the map, as long as the distance.
    pub fn way_back(&self, point: Vec3) -> Vec3 {
        let inside = point.xz().clamp(Vec2::ZERO, Vec2::splat(self.map.size_m()));
        Vec3::new(inside.x - point.x, 0.0, inside.y - point.z)
    }

    /// A stop of the tour, counting on round and round; the middle of a map that has none.
    pub fn tour_stop(&self, index: usize) -> Vec3 {
        let middle = self.map.size_m() / 2.0;
        let stop = index
            .checked_rem(self.map.tour.len())
            .map(|index| self.map.tour[index]);
        let [x, z, height] = stop.map_or([middle, middle, 8.0], |stop| stop.map(|metres| *metres));
        Vec3::new(x, (self.seabed.height(x, z) + height).min(-2.0), z)
    }

    /// The reef.
    #[cfg(test)]
    pub fn reef() -> Self {
        Self::load(&crate::content::Checkout, "reef").unwrap()
    }
}

impl Habitat for Place {
    fn floor_height(&self, x: f32, z: f32) -> f32 {
        self.seabed.height(x, z)
    }

    fn rocks_near(&self, centre: Vec3, half_extent: f32, visit: &mut dyn FnMut(&Capsule)) {
        self.solids_near(centre, half_extent).for_each(visit);
    }
}

impl Placement {
    fn capsules(&self) -> impl Iterator<Item = Capsule> {
        let tubes = self
            .model
            .parts
            .iter()
            .filter_map(|part| match &part.shape {
                Shape::Tube { rings, .. } if part.solid => Some(rings),
                _ => None,
            });
        tubes.flat_map(|rings| rings.windows(2)).map(|pair| {
            let ((a, start), (b, end)) = (ring(&pair[0]), ring(&pair[1]));
            let [a, b] = [a, b].map(|point| self.to_world.transform_point3(point));
            Capsule {
                a,
                b,
                radius: (start + end) / 2.0,
            }
        })
    }
}
