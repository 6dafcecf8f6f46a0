//! Finds a room's differences that can't be seen. It needs no GPU, so that the console can check
//! players' decks too.
//!
//! Each difference is viewed by night from places where a player can stand, the nearest first,
//! until one view shows enough altered pixels. A view is the room's own triangles and lamps, drawn
//! with and without the difference into a small [`DepthRaster`] round what changes. The palette is
//! left out, since the player may have another.

mod raster;

use std::sync::Arc;

use glam::{Affine3A, Vec2, Vec3, Vec3Swizzles};

use super::atlas::TileColours;
use super::cell::stands_on_deck;
use super::furniture::{self, on_deck};
use super::lighting::{self, Lamp, Lighting};
use super::palette_mesh::{PaletteMesh, PaletteVertex};
use super::room_geometry::{RoomGeometry, RoomSide};
use crate::base::assets::palette::PaletteKind;
use crate::base::maths::{FastMinMax, bearing_of};
use crate::render::StereoCamera;
use crate::sim::heist::dimensions::{EYE_M, ROOM_HALF_M};
use crate::sim::heist::{Aabb2, Aabb3, LightRole, PropPlacement, RoomKind, room_standing_spots};
use raster::{DepthRaster, MeshInstance};

/// The fewest pixels that a difference may alter, and how far a pixel's red, green and blue must
/// move between them to count. They are less than the 40 and 24 that the game's own rooms keep to on
/// the screen, where the palette's steps widen small changes.
const MIN_PIXELS: f32 = 25.0;
const MIN_COLOUR_CHANGE: u32 = 12;
/// A change must be visible from at least this far away.
const MIN_DISTANCE_M: f32 = 1.0;
/// The width of a pixel at that distance. A smaller move only makes edges flicker.
const PIXEL_M: f32 = 0.005;
const VIEWPOINT_SPACING_M: f32 = 0.6;
const MAX_PITCH_RAD: f32 = 0.7;
/// Changes nearer to each other than this are examined as one.
const MERGE_DISTANCE_M: f32 = 0.25;
/// How far round a lamp to look for a change in its light.
const GLOW_M: f32 = 1.5;
const VIEWS_PER_TICK: usize = 8;

struct BoundedMesh {
    mesh: PaletteMesh,
    extent: Aabb3,
}

impl BoundedMesh {
    fn new(mesh: PaletteMesh) -> Self {
        let (centre, half) = mesh.bounds();
        let extent = Aabb3 {
            min: centre - half,
            max: centre + half,
        };
        Self { mesh, extent }
    }
}

struct PropMeshes {
    /// Its [`Prop::index`](crate::salvage::Prop::index).
    index: usize,
    body: BoundedMesh,
    shadow: Option<BoundedMesh>,
}

/// A room's objects and light, with or without a difference.
struct Arrangement {
    placed: Vec<PropPlacement>,
    lighting: Lighting,
}

/// The progress of the search for a view that shows one difference.
struct DifferenceSearch {
    night: Arrangement,
    /// Boxes that hold everything that the difference changes. No two overlap.
    targets: Vec<Aabb3>,
    /// The places still to look from. The next is last.
    viewpoints: Vec<Vec2>,
    /// How many targets have been viewed from the current place, and how many pixels they altered.
    looked_at: usize,
    pixels: f32,
    best_pixels: f32,
}

#[derive(Debug)]
pub struct InvisibleDifference {
    /// The difference's index within its room.
    pub difference: usize,
    pub cause: String,
}

/// Checks one room's differences, a few views in each tick.
pub struct VisibilityCheck {
    kind: Arc<RoomKind>,
    tiles: TileColours,
    structure: Vec<BoundedMesh>,
    props: Vec<PropMeshes>,
    day: Arrangement,
    /// Where the player can stand by day.
    viewpoints: Vec<Vec2>,
    /// The index of the difference that is being checked, or is next.
    next: usize,
    search: Option<DifferenceSearch>,
}

impl Arrangement {
    fn new(kind: &RoomKind, taken: u64) -> Self {
        let placed = kind.placements(taken);
        let mut lighting = Lighting::indoors(PaletteKind::Night);
        let room = Aabb2::around(Vec2::ZERO, ROOM_HALF_M);
        for role in [LightRole::Lamp, LightRole::Shaft] {
            for (prop, placed) in kind.props().zip(&placed) {
                if placed.enabled && prop.role == Some(role) {
                    lighting.add_lamp(Lamp::from_prop(prop, placed, room, PaletteKind::Night));
                }
            }
        }
        Self { placed, lighting }
    }

    /// The boxes round the lamps that this arrangement has and `other` lacks.
    fn unshared_lamps<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = Aabb3> {
        let is_shared = |lamp: &Lamp| {
            let is_twin = |it: &Lamp| {
                it.power == lamp.power && it.position.distance(lamp.position) < MERGE_DISTANCE_M
            };
            let count =
                |lighting: &Lighting| lighting.lamps.iter().filter(|it| is_twin(it)).count();
            count(&other.lighting) >= count(&self.lighting)
        };
        let lamps = self.lighting.lamps.iter().filter(move |it| !is_shared(it));
        lamps.map(|lamp| Aabb3 {
            min: lamp.position - GLOW_M,
            max: lamp.position + GLOW_M,
        })
    }
}

impl VisibilityCheck {
    pub fn new(kind: Arc<RoomKind>) -> Self {
        let mut tiles = TileColours::default();
        let structure = RoomGeometry {
            kind: &kind,
            low: -ROOM_HALF_M,
            high: ROOM_HALF_M,
            has_hull: true,
            sides: [RoomSide::Wall; 4],
        };
        let structure = structure.pieces(&mut tiles, |_| true);
        let mut props: Vec<PropMeshes> = Vec::new();
        for prop in kind.props() {
            if props.iter().all(|known| known.index != prop.index) {
                let mut body = PaletteMesh::default();
                for layer in furniture::prop_meshes(prop, &mut tiles) {
                    body.append(&layer, Affine3A::IDENTITY);
                }
                let deck = PaletteVertex::new(Vec3::ZERO, Vec3::Y, tiles.tile_for(kind.floor));
                props.push(PropMeshes {
                    index: prop.index,
                    body: BoundedMesh::new(body),
                    shadow: (prop.solid)
                        .map(|half| BoundedMesh::new(furniture::shadow(half, deck))),
                });
            }
        }
        let day = Arrangement::new(&kind, 0);
        Self {
            viewpoints: room_standing_spots(&kind, &day.placed),
            structure: structure.into_iter().map(BoundedMesh::new).collect(),
            kind,
            tiles,
            props,
            day,
            next: 0,
            search: None,
        }
    }

    pub fn kind(&self) -> &RoomKind {
        &self.kind
    }

    /// Does a tick's work, and returns whether every difference has been checked. After an error,
    /// the next call goes on to the next difference.
    pub fn step(&mut self) -> Result<bool, InvisibleDifference> {
        for _ in 0..VIEWS_PER_TICK {
            if self.next == self.kind.differences.len() {
                break;
            }
            let difference = self.next;
            let mut search = self.search.take().unwrap_or_else(|| self.begin_search());
            let Some(verdict) = self.try_next_view(&mut search) else {
                self.search = Some(search);
                continue;
            };
            self.next += 1;
            verdict.map_err(|cause| InvisibleDifference { difference, cause })?;
        }
        Ok(self.next == self.kind.differences.len())
    }

    /// The meshes of an object and of its shadow, unless the object is absent.
    fn instances(
        &self,
        object: usize,
        placed: &PropPlacement,
    ) -> impl Iterator<Item = MeshInstance<'_>> {
        let index = self.kind.props().nth(object).map(|prop| prop.index);
        let prop = (self.props.iter()).find(|it| placed.enabled && Some(it.index) == index);
        let shadow = prop.and_then(|it| {
            it.shadow
                .as_ref()
                .filter(|_| stands_on_deck(&placed.to_world))
        });
        let to_world = placed.to_world;
        (prop.map(|it| &it.body).into_iter().chain(shadow)).map(move |shape| MeshInstance {
            mesh: &shape.mesh,
            extent: shape.extent.transformed(&to_world),
            to_world,
        })
    }

    fn begin_search(&self) -> DifferenceSearch {
        let (day, night) = (&self.day, Arrangement::new(&self.kind, 1 << self.next));
        let mut targets: Vec<Aabb3> = Vec::new();
        let mut add = |mut extent: Aabb3| {
            let gap_m = |a: &Aabb3, b: &Aabb3| (a.min - b.max).max(b.min - a.max).max_element();
            while let Some(near) = targets
                .iter()
                .position(|it| gap_m(it, &extent) < MERGE_DISTANCE_M)
            {
                extent = extent.union(targets.swap_remove(near));
            }
            targets.push(extent);
        };
        let mut moves_solids = false;
        for (object, prop) in self.kind.props().enumerate() {
            let both = [&day.placed[object], &night.placed[object]];
            if has_changed(both, prop.bounds) {
                moves_solids |= prop.solid.is_some();
                (both.into_iter().flat_map(|it| self.instances(object, it)))
                    .for_each(|it| add(it.extent));
            }
        }
        day.unshared_lamps(&night)
            .chain(night.unshared_lamps(day))
            .for_each(add);

        let mut all = if moves_solids {
            room_standing_spots(&self.kind, &night.placed)
        } else {
            self.viewpoints.clone()
        };
        let gap_m = |spot: &Vec2| {
            let gaps = targets.iter().map(|it| it.centre().xz().distance(*spot));
            gaps.filter(|gap_m| *gap_m >= MIN_DISTANCE_M)
                .reduce(f32::at_most)
        };
        all.retain(|spot| gap_m(spot).is_some());
        all.sort_by_cached_key(|spot| (gap_m(spot).unwrap_or(0.0) * 100.0) as i32);
        let mut spots: Vec<Vec2> = Vec::new();
        for spot in all {
            if spots
                .iter()
                .all(|it| it.distance(spot) > VIEWPOINT_SPACING_M)
            {
                spots.push(spot);
            }
        }
        spots.reverse();
        DifferenceSearch {
            night,
            targets,
            viewpoints: spots,
            looked_at: 0,
            pixels: 0.0,
            best_pixels: 0.0,
        }
    }

    /// Views one target from one place. Returns the verdict once there is one.
    fn try_next_view(&self, search: &mut DifferenceSearch) -> Option<Result<(), String>> {
        if search.targets.is_empty() {
            let cause = "can't be seen: it moves nothing by as much as a pixel, which is 5 mm";
            return Some(Err(cause.into()));
        }
        let Some(&spot) = search.viewpoints.last() else {
            return Some(Err(match search.best_pixels as u32 {
                0 => "can't be seen from anywhere that a player can stand: it is hidden, \
                      or leaves the room looking the same"
                    .into(),
                pixels => format!(
                    "can't be seen: it alters about {pixels} pixels at best, and should alter 40"
                ),
            }));
        };
        let target = search.targets[search.looked_at];
        if target.centre().xz().distance(spot) >= MIN_DISTANCE_M {
            search.pixels += self.altered_pixels(&search.night, spot, target);
        }
        if search.pixels >= MIN_PIXELS {
            return Some(Ok(()));
        }
        search.looked_at += 1;
        if search.looked_at == search.targets.len() {
            search.best_pixels = search.best_pixels.at_least(search.pixels);
            search.looked_at = 0;
            search.pixels = 0.0;
            search.viewpoints.pop();
        }
        None
    }

    /// About how many of the pixels that `target` covers are altered. It stops counting once there
    /// are enough.
    fn altered_pixels(&self, night: &Arrangement, spot: Vec2, target: Aabb3) -> f32 {
        let eye = on_deck(spot).with_y(EYE_M);
        let way = (target.centre() - eye).normalize();
        let pitch_rad = libm::asinf(way.y).clamp(-MAX_PITCH_RAD, MAX_PITCH_RAD);
        let mut before = DepthRaster::new(
            StereoCamera::indoors(eye, bearing_of(way), pitch_rad, 0.0),
            target,
        );
        for shape in &self.structure {
            before.draw(MeshInstance {
                mesh: &shape.mesh,
                extent: shape.extent,
                to_world: Affine3A::IDENTITY,
            });
        }
        let objects = || self.day.placed.iter().zip(&night.placed).enumerate();
        for ((object, (day, night)), prop) in objects().zip(self.kind.props()) {
            // A beam of light hides nothing.
            if !day.differs_from(night) && prop.role != Some(LightRole::Shaft) {
                self.instances(object, day).for_each(|it| before.draw(it));
            }
        }
        let mut after = before.clone();
        for (object, (day, night)) in objects().filter(|(_, (day, night))| day.differs_from(night))
        {
            self.instances(object, day).for_each(|it| before.draw(it));
            self.instances(object, night).for_each(|it| after.draw(it));
        }

        let is_relit = (self
            .day
            .unshared_lamps(night)
            .chain(night.unshared_lamps(&self.day)))
        .count()
            > 0;
        let colour = |vertex: Option<PaletteVertex>, light: &Lighting| {
            let shade = |it: PaletteVertex| {
                lighting::indoor_colour(
                    PaletteKind::Night,
                    self.tiles.colour(it.tile),
                    light.light_at(&it),
                )
            };
            vertex.map_or([0; 4], |it| shade(it).opaque())
        };
        let is_altered = |&sample: &usize| {
            (is_relit || !before.shows_same(&after, sample)) && {
                let old = colour(before.surface(sample), &self.day.lighting);
                let new = colour(after.surface(sample), &night.lighting);
                let gaps = old
                    .into_iter()
                    .zip(new)
                    .map(|(a, b)| u32::from(a.abs_diff(b)));
                gaps.sum::<u32>() >= MIN_COLOUR_CHANGE
            }
        };
        let enough = (MIN_PIXELS / before.pixels_per_sample()) as usize + 1;
        let altered = (0..before.samples()).filter(is_altered).take(enough);
        altered.count() as f32 * before.pixels_per_sample()
    }
}

/// Whether an object has come or gone, or a corner of its box has moved by a pixel.
fn has_changed([day, night]: [&PropPlacement; 2], extent: Aabb3) -> bool {
    let has_moved = |corner: Vec3| {
        let [from, to] = [day, night].map(|it| it.to_world.transform_point3(corner));
        from.distance(to) >= PIXEL_M
    };
    day.enabled != night.enabled || day.enabled && raster::corners(extent).any(has_moved)
}
