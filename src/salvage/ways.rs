//! The ways round solid things: the corners that a walk may turn at, and the shortest chain of them.
//!
//! A room and the passage are each a rectangle, so inside one only furniture is in the way, and a
//! shortest walk turns only at furniture's corners. Doorways join them, down their middles.

use std::f32::consts::FRAC_1_SQRT_2;
use std::ops::Range;

use arrayvec::ArrayVec;
use glam::{Affine3A, Vec2, Vec3, Vec3Swizzles};

use super::measures::{BODY_M, MOST_ROOMS, WALL_M};
use super::room::{MOST_SOLIDS, MOST_SOLIDS_IN_A_BAY};
use super::{Bounds, Prop, Slab};

/// The places to walk to, in turn. The last is the goal, unless there are too many to hold.
pub type Route = ArrayVec<Vec2, 32>;

/// How far a route passes before a doorway's middle, and after it.
pub(super) const THRESHOLD_M: f32 = WALL_M / 2.0 + 0.55;
/// How much further from furniture a corner is than a walk need be.
const SLACK_M: f32 = 0.02;
/// The most corners that a space gains for squeezing through gaps.
const MOST_SQUEEZES: usize = 32;
/// What a squeeze adds to a walk: so much that it is taken only where there is no other way.
const SQUEEZE_M: f32 = 100.0;
/// The corners of every solid, the ladder and the hatch; both sides of two doors for each room; and squeezes.
const MOST_CORNERS: usize = 4
    * (MOST_ROOMS * MOST_SOLIDS + MOST_ROOMS / 2 * MOST_SOLIDS_IN_A_BAY + 2)
    + 4 * MOST_ROOMS
    + (MOST_ROOMS + 1) * MOST_SQUEEZES;
/// A body that is pressed against something can still set off.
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
pub(super) struct Space {
    pub inside: Bounds,
    pub solids: Vec<Slab>,
    /// Which of the corners are in it. Its thresholds come first.
    pub corners: Range<usize>,
}

impl Space {
    /// Whether a circle fits at a point.
    pub fn fits(&self, point: Vec2, radius_m: f32) -> bool {
        self.inside.grown(-radius_m).holds(point)
            && !self
                .solids
                .iter()
                .any(|solid| solid.touches(point, radius_m))
    }

    /// Whether a circle can go straight from one point in it to another.
    pub fn is_clear(&self, a: Vec2, b: Vec2, radius_m: f32) -> bool {
        !self.solids.iter().any(|solid| solid.stops(a, b, radius_m))
    }
}

/// Corners, and which can be walked between.
#[derive(Clone, Debug, Default)]
pub(super) struct Ways {
    pub corners: Vec<Vec2>,
    /// For each corner, the others in a straight walk from it, and how far they are.
    links: Vec<Vec<(u16, f32)>>,
    /// For each corner, whether it can be reached from the start.
    reached: Vec<bool>,
}

impl Ways {
    /// Adds the ways across a space, for a circle of `radius_m`.
    pub fn add(
        &mut self,
        inside: Bounds,
        solids: Vec<Slab>,
        thresholds: &[Vec2],
        radius_m: f32,
    ) -> Space {
        let first = self.corners.len();
        let mut space = Space {
            inside,
            solids,
            corners: first..first,
        };
        let corners = space
            .solids
            .iter()
            .flat_map(|solid| solid.corners(radius_m + SLACK_M));
        self.corners.extend(thresholds);
        self.corners
            .extend(corners.filter(|&corner| space.fits(corner, radius_m)));
        space.corners.end = self.corners.len();
        self.links.resize(self.corners.len(), Vec::new());
        for one in space.corners.clone() {
            for other in first..one {
                if space.is_clear(self.corners[one], self.corners[other], radius_m) {
                    self.link(one, other, 0.0);
                }
            }
        }
        space
    }

    /// Adds to the last space the ways through gaps that a body only just fits. The player can push
    /// through such a gap, so a guard must be able to follow.
    pub fn add_squeezes(&mut self, space: &mut Space, radius_m: f32) {
        let is_narrow = |corner: Vec2| {
            let faces = |other: &Slab| {
                other.touches(corner, 2.0 * (radius_m + SLACK_M))
                    && !other.touches(corner, 2.0 * PRESSED_M)
            };
            space.solids.iter().any(faces)
        };
        let mut hugs = Vec::new();
        for solid in &space.solids {
            let corners = solid
                .corners(0.0)
                .into_iter()
                .zip(solid.corners(radius_m + SLACK_M));
            for (corner, wide) in
                corners.filter(|&(corner, wide)| !space.fits(wide, radius_m) || is_narrow(corner))
            {
                let out = (wide - corner).normalize();
                hugs.extend(FAN.map(|turn| corner + out.rotate(turn) * (BODY_M + 0.005)));
            }
        }
        self.corners.extend(
            hugs.into_iter()
                .filter(|&hug| space.fits(hug, PRESSED_M))
                .take(MOST_SQUEEZES),
        );
        space.corners.end = self.corners.len();
        self.links.resize(self.corners.len(), Vec::new());
        for one in space.corners.clone() {
            for other in space.corners.start..one {
                if self.links[one]
                    .iter()
                    .all(|link| usize::from(link.0) != other)
                    && space.is_clear(self.corners[one], self.corners[other], PRESSED_M)
                {
                    self.link(one, other, SQUEEZE_M);
                }
            }
        }
    }

    /// Joins two corners by a walk that counts as `extra_m` longer than it is.
    pub fn link(&mut self, one: usize, other: usize, extra_m: f32) {
        let length_m = self.corners[one].distance(self.corners[other]) + extra_m;
        self.links[one].push((other as u16, length_m));
        self.links[other].push((one as u16, length_m));
    }

    /// Finds which corners can be reached from one, with no squeezing.
    pub fn start_at(&mut self, corner: usize) {
        self.reached = vec![false; self.corners.len()];
        let mut pending = vec![corner];
        while let Some(corner) = pending.pop() {
            if !std::mem::replace(&mut self.reached[corner], true) {
                let easy = self.links[corner].iter().filter(|link| link.1 < SQUEEZE_M);
                pending.extend(easy.map(|link| usize::from(link.0)));
            }
        }
    }

    pub fn is_reached(&self, corner: usize) -> bool {
        self.reached[corner]
    }

    /// Whether a body fits at a point of a space, and can walk there from the start.
    pub fn reaches(&self, space: &Space, point: Vec2) -> bool {
        let leads =
            |corner| self.reached[corner] && space.is_clear(self.corners[corner], point, BODY_M);
        space.fits(point, BODY_M) && space.corners.clone().any(leads)
    }

    /// Where to stand to get into a hiding place: before it if that can be reached, or else beside it.
    pub fn entry(&self, space: &Space, prop: &Prop, to_world: &Affine3A) -> Option<Vec2> {
        let footprint = prop.footprint(to_world)?;
        let front = to_world
            .transform_vector3(Vec3::NEG_Z)
            .xz()
            .normalize_or(footprint.axis);
        // Before a narrow one in a corner, a body stands a little to the side.
        let roomy = space.inside.grown(-BODY_M - 0.02);
        let entries = [front, front.perp(), -front.perp(), -front].map(|way| {
            let sides = Vec2::new(way.dot(footprint.axis), way.perp_dot(footprint.axis));
            let reach_m = sides.abs().dot(footprint.half) + BODY_M + 0.05;
            (footprint.centre + way * reach_m).clamp(roomy.min, roomy.max)
        });
        entries
            .into_iter()
            .find(|&entry| self.reaches(space, entry))
    }

    /// The shortest walk by way of corners, by A*. It leaves by one of `exits`, and `arrives` says
    /// whether the goal is a straight walk from a corner.
    pub fn search(
        &self,
        from: Vec2,
        exits: impl Iterator<Item = usize>,
        to: Vec2,
        arrives: impl Fn(usize) -> bool,
    ) -> Option<Route> {
        const NONE: u16 = u16::MAX;
        let (mut walked_m, mut before) = ([f32::MAX; MOST_CORNERS], [NONE; MOST_CORNERS]);
        // Each corner that is open, and how far it is from the goal as the crow flies.
        let mut open = ArrayVec::<(u16, f32), MOST_CORNERS>::new();
        for exit in exits {
            walked_m[exit] = from.distance(self.corners[exit]);
            open.push((exit as u16, to.distance(self.corners[exit])));
        }
        let last = loop {
            let hopes = open
                .iter()
                .map(|&(corner, left_m)| walked_m[usize::from(corner)] + left_m);
            let (best, _) = hopes
                .enumerate()
                .reduce(|a, b| if b.1 < a.1 { b } else { a })?;
            let corner = usize::from(open.swap_remove(best).0);
            if arrives(corner) {
                break corner;
            }
            for &(next, length_m) in &self.links[corner] {
                let (index, far_m) = (usize::from(next), walked_m[corner] + length_m);
                if walked_m[index] == f32::MAX {
                    open.push((next, to.distance(self.corners[index])));
                }
                if far_m < walked_m[index] {
                    (walked_m[index], before[index]) = (far_m, corner as u16);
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
            .chain(chain.map(|corner| self.corners[corner]));
        let mut route = Route::new();
        let extra = places.clone().count().saturating_sub(route.capacity());
        route.extend(places.skip(extra));
        route.reverse();
        Some(route)
    }
}
