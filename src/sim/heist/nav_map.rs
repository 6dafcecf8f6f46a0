//! Collision, line of sight and pathfinding for one layout of a floor.
//!
//! Every door counts as open here. Nothing but `new` allocates.

use glam::Vec2;

use super::dimensions::{BODY_M, DOOR_WIDTH_M, WALL_M};
use super::visibility_graph::{NavRegion, PRESSED_M, THRESHOLD_M, VisibilityGraph};
use super::{Aabb2, Door, Floor, Obb2, ObjectId, PropLayout, RoomId, WalkRoute};

/// Routes keep this far from furniture, a little more than a body needs.
pub(super) const CLEARANCE_M: f32 = BODY_M + 0.03;
const SPOT_SPACING_M: f32 = 0.45;

/// What blocks walking and sight in one [`PropLayout`] of a floor.
#[derive(Clone, Debug)]
pub struct NavMap {
    /// Only those that can be reached.
    pub hiding_places: Vec<HidingPlace>,
    /// Each room, and then the passage.
    regions: Vec<NavRegion>,
    /// For each region, the walls that a body in it can touch.
    walls: Vec<Vec<Obb2>>,
    /// What blocks sight: the walls, and then every tall object.
    occluders: Vec<Obb2>,
    /// Each door, and its graph node on each side.
    doors: Vec<(Door, [usize; 2])>,
    graph: VisibilityGraph,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct HidingPlace {
    pub object: ObjectId,
    pub at: Vec2,
    /// Where to stand to get in, and on coming out.
    pub entry: Vec2,
    /// What it covers of the deck. It can be got into from any side of that.
    pub footprint: Obb2,
}

/// A grid of points over a region, clear of its walls.
pub(super) fn spots_in(region: &NavRegion) -> impl Iterator<Item = Vec2> {
    let half = ((region.inside.half_size() - BODY_M) / SPOT_SPACING_M).as_ivec2();
    let row = move |z: i32| (-half.x..=half.x).map(move |x| Vec2::new(x as f32, z as f32));
    let cells = (-half.y..=half.y).flat_map(row);
    cells.map(|cell| region.inside.centre() + cell * SPOT_SPACING_M)
}

impl NavMap {
    pub fn new(floor: &Floor, layout: &PropLayout) -> Self {
        let passage = floor.rooms.len();
        let region_of = |room: Option<RoomId>| room.map_or(passage, |room| room.0);
        let mut solids = vec![Vec::new(); passage + 1];
        let mut occluders: Vec<Obb2> = floor.walls.iter().map(|&wall| wall.into()).collect();
        let mut hides = Vec::new();
        for (id, object) in floor.objects.with_ids() {
            let placed = &layout.objects[id];
            if placed.enabled
                && object.prop.id != "doorframe"
                && let Some(footprint) = object.prop.footprint(&placed.to_world)
            {
                solids[region_of(object.room)].push(footprint);
                occluders.extend(object.prop.tall.then_some(footprint));
                hides.extend(object.hides.then_some((id, footprint)));
            }
        }

        let mut graph = VisibilityGraph::default();
        let mut doors: Vec<_> = floor.doors.iter().map(|&door| (door, [0; 2])).collect();
        let mut regions = Vec::new();
        let mut walls = Vec::new();
        for (index, solids) in solids.into_iter().enumerate() {
            let inside = floor
                .rooms
                .get(RoomId(index))
                .map_or(floor.passage, |room| room.bounds);
            let mut thresholds = Vec::new();
            for (door, nodes) in &mut doors {
                if let Some(side) = door.rooms.iter().position(|&it| region_of(it) == index) {
                    nodes[side] = graph.nodes.len() + thresholds.len();
                    thresholds.push(door.at + door.across * [-THRESHOLD_M, THRESHOLD_M][side]);
                }
            }
            let mut region = graph.add_region(inside, solids, &thresholds, CLEARANCE_M);
            graph.add_squeezes(&mut region, CLEARANCE_M);
            regions.push(region);
            let near = floor
                .walls
                .iter()
                .filter(|wall| wall.overlaps(&inside.grown(WALL_M / 2.0)));
            walls.push(near.map(|&wall| wall.into()).collect());
        }
        for (door, [one, other]) in &doors {
            let clear = |&room: &Option<RoomId>| {
                regions[region_of(room)].is_clear(
                    graph.nodes[*one],
                    graph.nodes[*other],
                    CLEARANCE_M,
                )
            };
            if door.rooms.iter().all(clear) {
                graph.add_edge(*one, *other, 0.0);
            }
        }
        graph.flood_from(regions[passage].nodes.start);

        let hides = hides.into_iter().filter_map(|(object, footprint)| {
            let region = &regions[region_of(floor.objects[object].room)];
            let entry = graph.hiding_entry(
                region,
                &floor.objects[object].prop,
                &layout.objects[object].to_world,
            )?;
            Some(HidingPlace {
                object,
                at: footprint.centre,
                entry,
                footprint,
            })
        });
        Self {
            hiding_places: hides.collect(),
            regions,
            walls,
            occluders,
            doors,
            graph,
        }
    }

    fn region_at(&self, point: Vec2) -> usize {
        let contains =
            |region: &NavRegion| region.inside.grown(WALL_M / 2.0 + 1e-3).contains(point);
        self.regions
            .iter()
            .position(contains)
            .unwrap_or(self.regions.len() - 1)
    }

    /// What a body at a point could touch.
    fn obstacles_near(&self, point: Vec2) -> impl Iterator<Item = &Obb2> + Clone {
        let region = self.region_at(point);
        self.regions[region]
            .solids
            .iter()
            .chain(&self.walls[region])
    }

    /// Whether a body at a point is clear of every wall and solid thing.
    pub fn is_free(&self, point: Vec2) -> bool {
        let inside = self.regions[self.region_at(point)].inside;
        inside.grown(WALL_M).contains(point)
            && !self
                .obstacles_near(point)
                .any(|it| it.overlaps_circle(point, PRESSED_M))
    }

    /// Where a body ends up after trying a step. It slides along obstacles, and passes through
    /// none.
    pub fn slide(&self, from: Vec2, step: Vec2) -> Vec2 {
        let strides = 1 + (step.abs().max_element() * (2.0 / BODY_M)) as u32;
        let stride = step / strides as f32;
        (0..strides).fold(from, |at, _| self.push_free(at + stride).unwrap_or(at))
    }

    /// Pushes a point out of nearby obstacles. Returns `None` if it is wedged between them.
    fn push_free(&self, mut point: Vec2) -> Option<Vec2> {
        let near = self.obstacles_near(point);
        for _ in 0..3 {
            let pushed = near.clone().fold(point, |at, obb| obb.push_out(at, BODY_M));
            if pushed == point {
                return Some(point);
            }
            point = pushed;
        }
        self.is_free(point).then_some(point)
    }

    /// Whether no wall and nothing tall stands between two points.
    pub fn has_line_of_sight(&self, from: Vec2, to: Vec2) -> bool {
        !self
            .occluders
            .iter()
            .any(|occluder| occluder.intersects_segment(from, to))
    }

    /// A grid of the points in a room, or in the passage, that the player can walk to.
    pub fn standing_spots(&self, room: Option<RoomId>) -> impl Iterator<Item = Vec2> {
        let region = &self.regions[room.map_or(self.regions.len() - 1, |room| room.0)];
        spots_in(region).filter(|&spot| self.graph.reaches(region, spot))
    }

    /// The graph nodes on each side of the doorway that a point is in.
    fn doorway_at(&self, point: Vec2) -> Option<[usize; 2]> {
        if self.regions[self.region_at(point)]
            .inside
            .grown(-PRESSED_M)
            .contains(point)
        {
            return None;
        }
        let porch = Vec2::splat(DOOR_WIDTH_M / 2.0);
        let found = self
            .doors
            .iter()
            .find(|(door, _)| Aabb2::around(door.at, porch).contains(point));
        found.map(|&(_, nodes)| nodes)
    }

    /// Whether a body can walk straight from one point to another in the same room or the next.
    pub fn is_walkable(&self, from: Vec2, to: Vec2) -> bool {
        let mut near = self.obstacles_near(from).chain(self.obstacles_near(to));
        self.has_line_of_sight(from, to)
            && !near.any(|obb| obb.blocks_swept_circle(from, to, PRESSED_M))
    }

    /// The shortest walk between two points, if there is one. A goal that is too near something is
    /// moved clear of it.
    pub fn route(&self, from: Vec2, to: Vec2) -> Option<WalkRoute> {
        let to = self.push_free(to)?;
        // Within a doorway the nodes may lie behind the walker, who would turn back for ever.
        let is_near = self.region_at(from) == self.region_at(to)
            || self.doorway_at(to).is_some() && from.distance(to) < DOOR_WIDTH_M;
        if is_near && self.is_walkable(from, to) {
            return Some([to].into_iter().collect());
        }
        let joins = |point: Vec2| {
            let region = &self.regions[self.region_at(point)];
            let doorway = self.doorway_at(point);
            move |node: usize| match doorway {
                Some(nodes) => {
                    nodes.contains(&node) && self.is_walkable(point, self.graph.nodes[node])
                }
                None => {
                    region.nodes.contains(&node)
                        && region.is_clear(point, self.graph.nodes[node], PRESSED_M)
                }
            }
        };
        let leaves = joins(from);
        let exits = (0..self.graph.nodes.len()).filter(|&node| leaves(node));
        self.graph.search(from, exits, to, joins(to))
    }
}
