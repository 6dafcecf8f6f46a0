//! Places shaded vertices on the target, and cuts triangles to the view.

/// The index of a vertex's red, green, blue and alpha. Its clip position comes before them.
pub const COLOUR: usize = 4;
/// The index of a vertex's three pairs of texture coordinates.
pub const COORDINATES: usize = 8;
/// The index of a value that is always 1, and so becomes 1/w when they are all divided by w.
pub const UNIT: usize = 14;
/// The number of values in a vertex, padded to whole SIMD vectors.
pub const VALUES: usize = 16;
/// The steps that the rasteriser divides a pixel into: positions are 12.4 fixed point.
pub const SUBPIXELS: i32 = 16;

/// The six sides of the view, and one that keeps w above zero.
const PLANES: usize = 7;
const MIN_W: f32 = 1e-5;
/// A convex polygon gains at most one corner from each plane.
const MAX_CORNERS: usize = 3 + PLANES;
/// The bit of [`Placement::outside`] for a position that is not finite.
pub const NOT_FINITE: u32 = 1 << PLANES;

/// A vertex as the last shader left it, with its position on the target.
#[derive(Clone, Copy, Default)]
pub struct ShadedVertex {
    pub values: [f32; VALUES],
    pub placement: Placement,
}

/// Where a vertex is on the target, or how it is out of view.
#[derive(Clone, Copy, Default)]
pub struct Placement {
    /// A bit for each clip plane that the vertex is outside.
    pub outside: u32,
    /// The position on the target. Like `inverse_w`, it is valid only if `outside` is 0.
    pub subpixel: [i32; 2],
    pub inverse_w: f32,
}

/// How far inside each plane a position is.
#[inline(always)]
fn distances([x, y, z, w]: [f32; 4]) -> [f32; PLANES] {
    [w + z, -z, w - MIN_W, w + x, w - x, w + y, w - y]
}

impl Placement {
    #[inline(always)]
    pub fn new(position @ [x, y, z, w]: [f32; 4], viewport: [usize; 2]) -> Self {
        let mut outside = if (x + y + z + w).is_finite() {
            0
        } else {
            NOT_FINITE
        };
        for (plane, distance) in distances(position).into_iter().enumerate() {
            outside |= u32::from(distance < 0.0) << plane;
        }
        let per_w = w.recip();
        let place = |value: f32, pixels: usize| {
            let half = (pixels as i32 * SUBPIXELS / 2) as f32;
            (((value * per_w + 1.0) * half + 0.5) as i32).clamp(0, pixels as i32 * SUBPIXELS)
        };
        Self {
            outside,
            subpixel: [place(x, viewport[0]), place(y, viewport[1])],
            inverse_w: per_w,
        }
    }
}

/// The part of a triangle that is in view, as the corners of a fan, and how many there are.
pub fn clip(
    triangle: [&ShadedVertex; 3],
    viewport: [usize; 2],
) -> ([ShadedVertex; MAX_CORNERS], usize) {
    let mut polygon = [ShadedVertex::default(); MAX_CORNERS];
    polygon[..3].copy_from_slice(&triangle.map(|corner| *corner));
    let mut count = 3;
    for plane in 0..PLANES {
        let is_outside = |corner: &ShadedVertex| corner.placement.outside >> plane & 1 == 1;
        if !polygon[..count].iter().any(is_outside) {
            continue;
        }
        let uncut = polygon;
        let uncut_count = std::mem::take(&mut count);
        let mut keep = |corner| {
            // Rounding can dent a sliver, so that a plane crosses it more than twice.
            if count < MAX_CORNERS {
                polygon[count] = corner;
                count += 1;
            }
        };
        for (at, corner) in uncut[..uncut_count].iter().enumerate() {
            let next = &uncut[(at + 1) % uncut_count];
            match (is_outside(corner), is_outside(next)) {
                (false, false) => keep(*corner),
                (false, true) => {
                    keep(*corner);
                    keep(intersect(corner, next, plane, viewport));
                }
                (true, false) => keep(intersect(next, corner, plane, viewport)),
                (true, true) => {}
            }
        }
    }
    (polygon, count)
}

/// Where an edge crosses a plane. It is always computed from the inside end, so that triangles that
/// share the edge get the same bits.
fn intersect(
    inside: &ShadedVertex,
    outside: &ShadedVertex,
    plane: usize,
    viewport: [usize; 2],
) -> ShadedVertex {
    let (from, to) = (&inside.values, &outside.values);
    let position = |&[x, y, z, w, ..]: &[f32; VALUES]| [x, y, z, w];
    let [depth, height] = [from, to].map(|end| distances(position(end))[plane]);
    let share = depth / (depth - height);
    let values = std::array::from_fn(|at| from[at] + (to[at] - from[at]) * share);
    ShadedVertex {
        values,
        placement: Placement::new(position(&values), viewport),
    }
}
