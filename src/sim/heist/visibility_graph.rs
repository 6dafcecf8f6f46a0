//! A visibility graph: the corners that a walk may turn at, and the shortest chain of them.
//!
//! A room and the passage are each a rectangle, so inside one only furniture is in the way, and a
//! shortest walk turns only at furniture's corners. Doorways join them, down their middles.

use std::f32::consts::FRAC_1_SQRT_2;
use std::ops::Range;

use arrayvec::ArrayVec;
use glam::{Affine3A, Vec2, Vec3, Vec3Swizzles};

use super::dimensions::{BODY_M, MAX_ROOMS, WALL_M};
use super::room::{MAX_SOLIDS, MAX_SOLIDS_PER_BAY};
use super::{Aabb2, Obb2, Prop};

/// Waypoints in order. The last is the goal, unless there are too many to hold.
pub type WalkRoute = ArrayVec<Vec2, 32>;

/// How far a route passes before a doorway's middle, and after it.
pub(super) const THRESHOLD_M: f32 = WALL_M / 2.0 + 0.55;
/// How much further from furniture a node is than a walk needs.
const SLACK_M: f32 = 0.02;
/// The most nodes that a region gains for squeezing through gaps.
const MAX_SQUEEZES: usize = 32;
/// What a squeeze adds to a walk: so much that it is taken only where there is no other way.
const SQUEEZE_PENALTY_M: f32 = 100.0;
/// The corners of every solid, the ladder and the hatch; both sides of two doors for each room; and squeezes.
const MAX_NODES: usize = 4 * (MAX_ROOMS * MAX_SOLIDS + MAX_ROOMS / 2 * MAX_SOLIDS_PER_BAY + 2)
    + 4 * MAX_ROOMS
    + (MAX_ROOMS + 1) * MAX_SQUEEZES;
/// A radius just under a body's, so that a body pressed against something can still set off.
pub(super) const PRESSED_M: f32 = BODY_M - 0.01;

/// Turns of 45 and 15 degrees each way: steps round a corner, short enough not to cut it.
const FAN: [Vec2; 4] = [
    Vec2::new(FRAC_1_SQRT_2, -FRAC_1_SQRT_2),
    Vec2::new(0.9659, -0.2588),
    Vec2::new(0.9659, 0.2588),
    Vec2::new(FRAC_1_SQRT_2, FRAC_1_SQRT_2),
];

/// A room or the passage.
#[derive(Clone, Debug)]
pub(super) struct NavRegion {
    pub inside: Aabb2,
    pub solids: Vec<Obb2>,
    /// Its range of the graph's nodes. Its thresholds come first.
    pub nodes: Range<usize>,
}

impl NavRegion {
    /// Whether a circle fits at a point.
    pub fn fits(&self, point: Vec2, radius_m: f32) -> bool {
        self.inside.grown(-radius_m).contains(point)
            && !self
                .solids
                .iter()
                .any(|solid| solid.overlaps_circle(point, radius_m))
    }

    /// Whether a circle can go straight from one point in it to another.
    pub fn is_clear(&self, a: Vec2, b: Vec2, radius_m: f32) -> bool {
        !self
            .solids
            .iter()
            .any(|solid| solid.blocks_swept_circle(a, b, radius_m))
    }
}

/// Points on the floor, joined wherever a body can walk straight between them.
#[derive(Clone, Debug, Default)]
pub(super) struct VisibilityGraph {
    pub nodes: Vec<Vec2>,
    /// For each node, its neighbours and the cost of walking to each.
    edges: Vec<Vec<(u16, f32)>>,
    /// For each node, whether [`Self::flood_from`] reached it.
    reached: Vec<bool>,
}

impl VisibilityGraph {
    /// Adds a region's nodes and edges, for a circle of `radius_m`.
    pub fn add_region(
        &mut self,
        inside: Aabb2,
        solids: Vec<Obb2>,
        thresholds: &[Vec2],
        radius_m: f32,
    ) -> NavRegion {
        let first = self.nodes.len();
        let mut region = NavRegion {
            inside,
            solids,
            nodes: first..first,
        };
        let corners = region
            .solids
            .iter()
            .flat_map(|solid| solid.corners(radius_m + SLACK_M));
        self.nodes.extend(thresholds);
        self.nodes
            .extend(corners.filter(|&corner| region.fits(corner, radius_m)));
        region.nodes.end = self.nodes.len();
        self.edges.resize(self.nodes.len(), Vec::new());
        for one in region.nodes.clone() {
            for other in first..one {
                if region.is_clear(self.nodes[one], self.nodes[other], radius_m) {
                    self.add_edge(one, other, 0.0);
                }
            }
        }
        region
    }

    /// Adds to the last region the paths through gaps that a body only just fits. The player can
    /// push through such a gap, so a guard must be able to follow.
    pub fn add_squeezes(&mut self, region: &mut NavRegion, radius_m: f32) {
        let is_narrow = |corner: Vec2| {
            let faces = |other: &Obb2| {
                other.overlaps_circle(corner, 2.0 * (radius_m + SLACK_M))
                    && !other.overlaps_circle(corner, 2.0 * PRESSED_M)
            };
            region.solids.iter().any(faces)
        };
        let mut hugs = Vec::new();
        for solid in &region.solids {
            let corners = solid
                .corners(0.0)
                .into_iter()
                .zip(solid.corners(radius_m + SLACK_M));
            for (corner, wide) in
                corners.filter(|&(corner, wide)| !region.fits(wide, radius_m) || is_narrow(corner))
            {
                let out = (wide - corner).normalize();
                hugs.extend(FAN.map(|turn| corner + out.rotate(turn) * (BODY_M + 0.005)));
            }
        }
        self.nodes.extend(
            hugs.into_iter()
                .filter(|&hug| region.fits(hug, PRESSED_M))
                .take(MAX_SQUEEZES),
        );
        region.nodes.end = self.nodes.len();
        self.edges.resize(self.nodes.len(), Vec::new());
        for one in region.nodes.clone() {
            for other in region.nodes.start..one {
                if self.edges[one]
                    .iter()
                    .all(|link| usize::from(link.0) != other)
                    && region.is_clear(self.nodes[one], self.nodes[other], PRESSED_M)
                {
                    self.add_edge(one, other, SQUEEZE_PENALTY_M);
                }
            }
        }
    }

    /// Joins two nodes by an edge that costs `extra_m` more than its length.
    pub fn add_edge(&mut self, one: usize, other: usize, extra_m: f32) {
        let length_m = self.nodes[one].distance(self.nodes[other]) + extra_m;
        self.edges[one].push((other as u16, length_m));
        self.edges[other].push((one as u16, length_m));
    }

    /// Marks the nodes that can be reached from one, with no squeezing.
    pub fn flood_from(&mut self, corner: usize) {
        self.reached = vec![false; self.nodes.len()];
        let mut pending = vec![corner];
        while let Some(corner) = pending.pop() {
            if !std::mem::replace(&mut self.reached[corner], true) {
                let easy = self.edges[corner]
                    .iter()
                    .filter(|link| link.1 < SQUEEZE_PENALTY_M);
                pending.extend(easy.map(|link| usize::from(link.0)));
            }
        }
    }

    pub fn is_reached(&self, corner: usize) -> bool {
        self.reached[corner]
    }

    /// Whether a body fits at a point of a region, and can walk there from the flood's start.
    pub fn reaches(&self, region: &NavRegion, point: Vec2) -> bool {
        let leads =
            |corner| self.reached[corner] && region.is_clear(self.nodes[corner], point, BODY_M);
        region.fits(point, BODY_M) && region.nodes.clone().any(leads)
    }

    /// Where to stand to get into a hiding place: before it if that can be reached, or else beside it.
    pub fn hiding_entry(
        &self,
        region: &NavRegion,
        prop: &Prop,
        to_world: &Affine3A,
    ) -> Option<Vec2> {
        let footprint = prop.footprint(to_world)?;
        let front = to_world
            .transform_vector3(Vec3::NEG_Z)
            .xz()
            .normalize_or(footprint.axis);
        // Before a narrow one in a corner, a body stands a little to the side.
        let roomy = region.inside.grown(-BODY_M - 0.02);
        let entries = [front, front.perp(), -front.perp(), -front].map(|way| {
            let sides = Vec2::new(way.dot(footprint.axis), way.perp_dot(footprint.axis));
            let reach_m = sides.abs().dot(footprint.half_size) + BODY_M + 0.05;
            (footprint.centre + way * reach_m).clamp(roomy.min, roomy.max)
        });
        entries
            .into_iter()
            .find(|&entry| self.reaches(region, entry))
    }

    /// The shortest route, by A*. It starts at one of the nodes `exits`, and `arrives` says whether
    /// the goal is a straight walk from a node.
    pub fn search(
        &self,
        from: Vec2,
        exits: impl Iterator<Item = usize>,
        to: Vec2,
        arrives: impl Fn(usize) -> bool,
    ) -> Option<WalkRoute> {
        const NONE: u16 = u16::MAX;
        let mut walked_m = [f32::MAX; MAX_NODES];
        let mut before = [NONE; MAX_NODES];
        // Each open node, with its straight-line distance to the goal.
        let mut open = ArrayVec::<(u16, f32), MAX_NODES>::new();
        for exit in exits {
            walked_m[exit] = from.distance(self.nodes[exit]);
            open.push((exit as u16, to.distance(self.nodes[exit])));
        }
        let last = loop {
            let estimates = open
                .iter()
                .map(|&(corner, left_m)| walked_m[usize::from(corner)] + left_m);
            let (best, _) = estimates
                .enumerate()
                .reduce(|a, b| if b.1 < a.1 { b } else { a })?;
            let corner = usize::from(open.swap_remove(best).0);
            if arrives(corner) {
                break corner;
            }
            for &(next, length_m) in &self.edges[corner] {
                let index = usize::from(next);
                let far_m = walked_m[corner] + length_m;
                if walked_m[index] == f32::MAX {
                    open.push((next, to.distance(self.nodes[index])));
                }
                if far_m < walked_m[index] {
                    walked_m[index] = far_m;
                    before[index] = corner as u16;
                }
            }
        };
        let back = |&corner: &usize| {
            Some(before[corner])
                .filter(|&it| it != NONE)
                .map(usize::from)
        };
        let chain = std::iter::successors(Some(last), back);
        let places = [to]
            .into_iter()
            .chain(chain.map(|corner| self.nodes[corner]));
        let mut route = WalkRoute::new();
        let extra = places.clone().count().saturating_sub(route.capacity());
        route.extend(places.skip(extra));
        route.reverse();
        Some(route)
    }
}
