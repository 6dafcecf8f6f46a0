//! Rectangles on the deck, for rooms, walls and footprints, and boxes round props.

use glam::{Affine3A, Vec2, Vec3, Vec3Swizzles};

use crate::base::maths::FastMinMax;

/// An axis-aligned rectangle.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Aabb2 {
    /// The corner to port and forward.
    pub min: Vec2,
    /// The corner to starboard and aft.
    pub max: Vec2,
}

impl Aabb2 {
    /// The rectangle that reaches `half` each way from `centre`.
    pub fn around(centre: Vec2, half: Vec2) -> Self {
        Self {
            min: centre - half,
            max: centre + half,
        }
    }

    pub fn from_corners(a: Vec2, b: Vec2) -> Self {
        Self {
            min: a.min(b),
            max: a.max(b),
        }
    }

    pub fn centre(&self) -> Vec2 {
        (self.min + self.max) * 0.5
    }

    pub fn half_size(&self) -> Vec2 {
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
    pub fn contains(&self, point: Vec2) -> bool {
        self.overlaps(&Self {
            min: point,
            max: point,
        })
    }

    pub fn overlaps(&self, other: &Self) -> bool {
        self.min.y <= other.max.y
            && other.min.y <= self.max.y
            && self.min.x <= other.max.x
            && other.min.x <= self.max.x
    }
}

/// An oriented rectangle.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Obb2 {
    pub centre: Vec2,
    /// The unit vector along its first side.
    pub axis: Vec2,
    /// Half of its size, along `axis` and square to it.
    pub half_size: Vec2,
    /// Its bounding box, for quick rejection.
    aabb: Aabb2,
}

impl From<Aabb2> for Obb2 {
    fn from(bounds: Aabb2) -> Self {
        Self::new(bounds.centre(), Vec2::X, bounds.half_size())
    }
}

const CORNERS: [Vec2; 4] = [
    Vec2::ONE,
    Vec2::new(-1.0, 1.0),
    Vec2::NEG_ONE,
    Vec2::new(1.0, -1.0),
];

impl Obb2 {
    /// A rectangle that reaches `half.x` each way along the unit vector `axis`, and `half.y` square
    /// to it.
    pub fn new(centre: Vec2, axis: Vec2, half: Vec2) -> Self {
        let reach = axis.abs() * half.x + axis.perp().abs() * half.y;
        Self {
            centre,
            axis,
            half_size: half,
            aabb: Aabb2::around(centre, reach),
        }
    }

    fn local_point(&self, point: Vec2) -> Vec2 {
        let way = point - self.centre;
        Vec2::new(way.dot(self.axis), self.axis.perp_dot(way))
    }

    fn world_point(&self, local: Vec2) -> Vec2 {
        self.centre + self.axis.rotate(local)
    }

    /// Its corners, with every side moved out by `margin_m`.
    pub fn corners(&self, margin_m: f32) -> [Vec2; 4] {
        CORNERS.map(|corner| self.world_point(corner * (self.half_size + margin_m)))
    }

    /// The point of it that is nearest to another.
    pub fn nearest_point(&self, to: Vec2) -> Vec2 {
        self.world_point(self.local_point(to).clamp(-self.half_size, self.half_size))
    }

    pub fn overlaps_circle(&self, centre: Vec2, radius_m: f32) -> bool {
        self.aabb.grown(radius_m).contains(centre)
            && self.distance_squared(self.local_point(centre)) <= radius_m * radius_m
    }

    fn distance_squared(&self, local: Vec2) -> f32 {
        (local.abs() - self.half_size)
            .max(Vec2::ZERO)
            .length_squared()
    }

    pub fn overlaps(&self, other: &Self) -> bool {
        let corners = self.corners(0.0);
        self.overlaps_circle(other.centre, 0.0)
            || (0..4).any(|side| other.intersects_segment(corners[side], corners[(side + 1) % 4]))
    }

    /// The nearest place to `centre` where a circle is clear of it.
    pub fn push_out(&self, centre: Vec2, radius_m: f32) -> Vec2 {
        if !self.overlaps_circle(centre, radius_m) {
            return centre;
        }
        let local = self.local_point(centre);
        let nearest = local.clamp(-self.half_size, self.half_size);
        let gap_m = local.distance(nearest);
        if gap_m > 1e-4 {
            return self.world_point(nearest + (local - nearest) * (radius_m / gap_m));
        }
        let depth = self.half_size - local.abs();
        let outside = (self.half_size + radius_m).copysign(local);
        self.world_point(if depth.x < depth.y {
            local.with_x(outside.x)
        } else {
            local.with_y(outside.y)
        })
    }

    pub fn intersects_segment(&self, a: Vec2, b: Vec2) -> bool {
        self.aabb.overlaps(&Aabb2::from_corners(a, b))
            && segment_crosses_box(self.local_point(a), self.local_point(b), self.half_size)
    }

    /// Whether a circle would touch it on the way from `a` to `b`.
    pub fn blocks_swept_circle(&self, a: Vec2, b: Vec2, radius_m: f32) -> bool {
        if !self
            .aabb
            .grown(radius_m)
            .overlaps(&Aabb2::from_corners(a, b))
        {
            return false;
        }
        let a = self.local_point(a);
        let b = self.local_point(b);
        if !segment_crosses_box(a, b, self.half_size + radius_m) {
            return false;
        }
        let way = b - a;
        let reach = radius_m * radius_m;
        let grazes = |corner: &Vec2| {
            let to = *corner * self.half_size - a;
            let along = to.dot(way);
            let aside = way.perp_dot(to);
            let length = way.length_squared();
            along > 0.0 && along < length && aside * aside < reach * length
        };
        segment_crosses_box(a, b, self.half_size)
            || self.distance_squared(a).at_most(self.distance_squared(b)) < reach
            || CORNERS.iter().any(grazes)
    }
}

/// Whether a segment meets a rectangle about the origin, by the separating axis test. It needs no
/// division.
fn segment_crosses_box(a: Vec2, b: Vec2, half: Vec2) -> bool {
    let middle = (a + b) * 0.5;
    let reach = (b - a) * 0.5;
    middle.x.abs() <= half.x + reach.x.abs()
        && middle.y.abs() <= half.y + reach.y.abs()
        && reach.perp_dot(middle).abs() <= half.x * reach.y.abs() + half.y * reach.x.abs()
}

/// An axis-aligned box.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Aabb3 {
    pub min: Vec3,
    pub max: Vec3,
}

impl Aabb3 {
    pub fn around(centre: Vec3, half: Vec3) -> Self {
        Self {
            min: centre - half,
            max: centre + half,
        }
    }

    pub fn centre(&self) -> Vec3 {
        (self.min + self.max) * 0.5
    }

    pub fn half_size(&self) -> Vec3 {
        (self.max - self.min) * 0.5
    }

    /// The box that contains both.
    pub fn union(self, other: Self) -> Self {
        Self {
            min: self.min.min(other.min),
            max: self.max.max(other.max),
        }
    }

    /// Whether the segment from `a` to `b` passes through it, by the separating axis test.
    pub fn intersects_segment(&self, a: Vec3, b: Vec3) -> bool {
        let middle = (a + b) * 0.5 - self.centre();
        let reach = (b - a) * 0.5;
        let half = self.half_size();
        let slack = half.yzx() * reach.abs().zxy() + half.zxy() * reach.abs().yzx();
        middle.abs().cmple(half + reach.abs()).all() && middle.cross(reach).abs().cmple(slack).all()
    }

    /// The axis-aligned box that contains it once it is transformed.
    pub fn transformed(&self, by: &Affine3A) -> Self {
        Self::around(
            by.transform_point3(self.centre()),
            by.matrix3.abs() * self.half_size(),
        )
    }
}
