//! Rectangles on the deck: the outline of a room or a wall, and the footprint of a solid thing.

use glam::Vec2;

use crate::maths::Limit;

/// A rectangle that is square to the axes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    /// Its corner to port and forward.
    pub min: Vec2,
    /// Its corner to starboard and aft.
    pub max: Vec2,
}

impl Bounds {
    /// The one that reaches `half` each way from `centre`.
    pub fn about(centre: Vec2, half: Vec2) -> Self {
        Self {
            min: centre - half,
            max: centre + half,
        }
    }

    /// The one with these opposite corners.
    pub fn between(a: Vec2, b: Vec2) -> Self {
        Self {
            min: a.min(b),
            max: a.max(b),
        }
    }

    /// Its middle.
    pub fn centre(&self) -> Vec2 {
        (self.min + self.max) * 0.5
    }

    /// Half of its size.
    pub fn half(&self) -> Vec2 {
        (self.max - self.min) * 0.5
    }

    /// The same, with every side moved out by `margin_m`.
    pub fn grown(&self, margin_m: f32) -> Self {
        Self {
            min: self.min - margin_m,
            max: self.max + margin_m,
        }
    }

    /// Whether a point is in it, or on its edge.
    pub fn holds(&self, point: Vec2) -> bool {
        self.meets(&Self {
            min: point,
            max: point,
        })
    }

    /// Whether they share any point.
    pub fn meets(&self, other: &Self) -> bool {
        self.min.y <= other.max.y
            && other.min.y <= self.max.y
            && self.min.x <= other.max.x
            && other.min.x <= self.max.x
    }
}

/// A rectangle at any angle.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Slab {
    /// Its middle.
    pub centre: Vec2,
    /// The unit vector along its first side.
    pub axis: Vec2,
    /// Half of its size, along `axis` and square to it.
    pub half: Vec2,
    /// What it fits in, for telling quickly that it is nowhere near.
    outline: Bounds,
}

impl From<Bounds> for Slab {
    fn from(bounds: Bounds) -> Self {
        Self::new(bounds.centre(), Vec2::X, bounds.half())
    }
}

const CORNERS: [Vec2; 4] = [
    Vec2::ONE,
    Vec2::new(-1.0, 1.0),
    Vec2::NEG_ONE,
    Vec2::new(1.0, -1.0),
];

impl Slab {
    /// One that reaches `half.x` each way along the unit vector `axis`, and `half.y` square to it.
    pub fn new(centre: Vec2, axis: Vec2, half: Vec2) -> Self {
        let reach = axis.abs() * half.x + axis.perp().abs() * half.y;
        Self {
            centre,
            axis,
            half,
            outline: Bounds::about(centre, reach),
        }
    }

    fn local(&self, point: Vec2) -> Vec2 {
        let way = point - self.centre;
        Vec2::new(way.dot(self.axis), self.axis.perp_dot(way))
    }

    fn world(&self, local: Vec2) -> Vec2 {
        self.centre + self.axis.rotate(local)
    }

    /// Its corners, with every side moved out by `margin_m`.
    pub fn corners(&self, margin_m: f32) -> [Vec2; 4] {
        CORNERS.map(|corner| self.world(corner * (self.half + margin_m)))
    }

    /// Whether a circle overlaps it.
    pub fn touches(&self, centre: Vec2, radius_m: f32) -> bool {
        self.outline.grown(radius_m).holds(centre)
            && self.gap_squared(self.local(centre)) <= radius_m * radius_m
    }

    fn gap_squared(&self, local: Vec2) -> f32 {
        (local.abs() - self.half).max(Vec2::ZERO).length_squared()
    }

    /// Whether it overlaps another.
    pub fn overlaps(&self, other: &Self) -> bool {
        let corners = self.corners(0.0);
        self.touches(other.centre, 0.0)
            || (0..4).any(|side| other.cuts(corners[side], corners[(side + 1) % 4]))
    }

    /// The nearest place to `centre` where a circle is clear of it.
    pub fn push_out(&self, centre: Vec2, radius_m: f32) -> Vec2 {
        if !self.touches(centre, radius_m) {
            return centre;
        }
        let local = self.local(centre);
        let nearest = local.clamp(-self.half, self.half);
        let gap_m = local.distance(nearest);
        if gap_m > 1e-4 {
            return self.world(nearest + (local - nearest) * (radius_m / gap_m));
        }
        let (depth, outside) = (
            self.half - local.abs(),
            (self.half + radius_m).copysign(local),
        );
        self.world(match depth.x < depth.y {
            true => local.with_x(outside.x),
            false => local.with_y(outside.y),
        })
    }

    /// Whether the line from `a` to `b` passes through it.
    pub fn cuts(&self, a: Vec2, b: Vec2) -> bool {
        self.outline.meets(&Bounds::between(a, b))
            && crosses(self.local(a), self.local(b), self.half)
    }

    /// Whether a circle would touch it on the way from `a` to `b`.
    pub fn stops(&self, a: Vec2, b: Vec2, radius_m: f32) -> bool {
        if !self.outline.grown(radius_m).meets(&Bounds::between(a, b)) {
            return false;
        }
        let (a, b) = (self.local(a), self.local(b));
        if !crosses(a, b, self.half + radius_m) {
            return false;
        }
        let (way, reach) = (b - a, radius_m * radius_m);
        let grazes = |corner: &Vec2| {
            let to = *corner * self.half - a;
            let (along, aside, length) = (to.dot(way), way.perp_dot(to), way.length_squared());
            along > 0.0 && along < length && aside * aside < reach * length
        };
        crosses(a, b, self.half)
            || self.gap_squared(a).at_most(self.gap_squared(b)) < reach
            || CORNERS.iter().any(grazes)
    }
}

/// Whether a line meets a rectangle about the origin: no axis parts them. It takes no division.
fn crosses(a: Vec2, b: Vec2, half: Vec2) -> bool {
    let (middle, reach) = ((a + b) * 0.5, (b - a) * 0.5);
    middle.x.abs() <= half.x + reach.x.abs()
        && middle.y.abs() <= half.y + reach.y.abs()
        && reach.perp_dot(middle).abs() <= half.x * reach.y.abs() + half.y * reach.x.abs()
}
