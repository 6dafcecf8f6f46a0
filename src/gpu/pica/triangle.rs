//! Sets triangles up for the rasteriser: culling, the pixels of each row, and the slopes of values.
//!
//! A pixel is covered if its centre is. A centre exactly on an edge belongs to the triangle on the
//! side of greater x, or of greater y if the edge is level, so a shared edge is drawn once.

use std::ops::Range;

use fearless_simd::{f32x4, f32x8, prelude::*};

use super::clip::{COLOUR, NOT_FINITE, SUBPIXELS, ShadedVertex, UNIT, clip};
use crate::gpu::frame::Cull;

/// The rows of a target that one thread draws at a time.
pub const BAND_ROWS: usize = 16;
/// The number of interpolated values: a vertex's colour and coordinates divided by w, 1/w, and
/// padding.
pub const VARYINGS: usize = 12;
/// The index of 1/w among the varyings.
pub const INVERSE_W: usize = UNIT - COLOUR;

const CENTRE: i32 = SUBPIXELS / 2;

/// The first row or column whose centre is at or past a position in subpixels.
#[inline(always)]
fn first_pixel(position: i32) -> i32 {
    (position + CENTRE - 1) >> SUBPIXELS.ilog2()
}

/// The varyings come in this many vectors of four.
const PARTS: usize = VARYINGS / 4;

/// Vector `number` of some values.
#[inline(always)]
fn part<S: Simd>(simd: S, values: &[f32], number: usize) -> f32x4<S> {
    f32x4::load_array_ref(simd, &values.as_chunks().0[number])
}

/// An edge, as the exact fraction that gives the first column at or past it in a row.
#[derive(Clone, Copy)]
struct Edge {
    start: i32,
    step: i32,
    divisor: u32,
}

impl Edge {
    #[inline(always)]
    fn new([x, y]: [i32; 2], [end_x, end_y]: [i32; 2]) -> Self {
        let (run, rise) = (end_x - x, end_y - y);
        Self {
            start: (x + CENTRE) * rise + (CENTRE - y) * run - 1,
            step: SUBPIXELS * run,
            divisor: (SUBPIXELS * rise) as u32,
        }
    }

    #[inline(always)]
    fn column(&self, row: usize) -> usize {
        ((self.start + self.step * row as i32) as u32 / self.divisor) as usize
    }
}

/// The pixels that a triangle covers.
pub struct Coverage {
    /// The first row, the first past the middle corner, and the first past the end.
    rows: [u16; 3],
    long: Edge,
    short: [Edge; 2],
}

impl Coverage {
    #[inline(always)]
    pub fn rows(&self) -> Range<usize> {
        self.rows[0].into()..self.rows[2].into()
    }

    #[inline(always)]
    pub fn columns(&self, row: usize) -> Range<usize> {
        let short = &self.short[usize::from(row >= self.rows[1].into())];
        let (a, b) = (self.long.column(row), short.column(row));
        a.min(b)..a.max(b)
    }
}

/// A triangle that is ready to fill.
pub struct Triangle {
    pub coverage: Coverage,
    /// The pixel at which the varyings are `at_origin`. It is close by, for precision.
    pub origin: [i32; 2],
    at_origin: [f32; VARYINGS],
    pub per_column: [f32; VARYINGS],
    pub per_row: [f32; VARYINGS],
}

impl Triangle {
    /// A varying at some offsets from the origin, in pixels.
    #[inline(always)]
    pub fn varying<S: Simd>(&self, which: usize, across: f32x8<S>, up: f32x8<S>) -> f32x8<S> {
        across * self.per_column[which] + (up * self.per_row[which] + self.at_origin[which])
    }
}

/// The triangles of one draw, sorted into the bands that they touch.
#[derive(Default)]
pub struct Triangles {
    pub viewport: [usize; 2],
    culls: bool,
    /// The fragments so far, if triangles are only counted and not kept.
    pub counted_fragments: Option<usize>,
    list: Vec<Triangle>,
    bands: Vec<Vec<u32>>,
}

impl Triangles {
    /// A list that keeps nothing but [`counted_fragments`](Self::counted_fragments).
    pub fn counting() -> Self {
        Self {
            counted_fragments: Some(0),
            ..Self::default()
        }
    }

    /// Empties the list for another draw.
    pub fn reset(&mut self, viewport: [usize; 2], cull: Cull) {
        self.viewport = viewport;
        self.culls = cull == Cull::Back;
        self.counted_fragments = self.counted_fragments.map(|_| 0);
        self.list.clear();
        self.bands.iter_mut().for_each(Vec::clear);
        self.bands.resize_with(
            self.bands.len().max(viewport[1].div_ceil(BAND_ROWS)),
            Vec::new,
        );
    }

    /// The triangles that touch a band, in the order in which they were added.
    #[inline(always)]
    pub fn in_band(&self, band: usize) -> impl ExactSizeIterator<Item = &Triangle> {
        self.bands[band].iter().map(|&at| &self.list[at as usize])
    }

    /// Adds what is in view of a triangle.
    #[inline(always)]
    pub fn add<S: Simd>(&mut self, simd: S, corners @ [a, b, c]: [&ShadedVertex; 3]) {
        let [a, b, c] = [
            a.placement.outside,
            b.placement.outside,
            c.placement.outside,
        ];
        let crossed = a | b | c;
        if crossed == 0 {
            self.set_up(simd, corners);
        } else if a & b & c == 0 && crossed & NOT_FINITE == 0 {
            let (fan, count) = clip(corners, self.viewport);
            for last in 2..count {
                self.set_up(simd, [&fan[0], &fan[last - 1], &fan[last]]);
            }
        }
    }

    #[inline(always)]
    fn set_up<S: Simd>(&mut self, simd: S, corners: [&ShadedVertex; 3]) {
        let [a, b, c] = [
            &corners[0].placement,
            &corners[1].placement,
            &corners[2].placement,
        ];
        let ([ax, ay], [bx, by], [cx, cy]) = (a.subpixel, b.subpixel, c.subpixel);
        let area = (bx - ax) * (cy - ay) - (by - ay) * (cx - ax);
        if area == 0 || (area < 0 && self.culls) {
            return;
        }
        let sorted = |a: [i32; 2], b: [i32; 2]| if a[1] <= b[1] { (a, b) } else { (b, a) };
        let (low, high) = sorted(a.subpixel, b.subpixel);
        let (middle, high) = sorted(high, c.subpixel);
        let (low, middle) = sorted(low, middle);
        let rows = [
            first_pixel(low[1]),
            first_pixel(middle[1]),
            first_pixel(high[1]),
        ];
        let first_column = first_pixel(ax.min(bx).min(cx));
        if rows[0] == rows[2] || first_column == first_pixel(ax.max(bx).max(cx)) {
            return;
        }
        let coverage = Coverage {
            rows: [rows[0] as u16, rows[1] as u16, rows[2] as u16],
            long: Edge::new(low, high),
            short: [Edge::new(low, middle), Edge::new(middle, high)],
        };
        if let Some(fragments) = &mut self.counted_fragments {
            for row in coverage.rows() {
                *fragments += coverage.columns(row).len();
            }
            return;
        }

        let scale = SUBPIXELS as f32 / area as f32;
        let weight = |side: i32| side as f32 * scale;
        let origin = [first_pixel(ax), first_pixel(ay)];
        let offset =
            |pixel: i32, place: i32| (pixel * SUBPIXELS + CENTRE - place) as f32 / SUBPIXELS as f32;
        let (across, up) = (offset(origin[0], ax), offset(origin[1], ay));

        for band in
            &mut self.bands[rows[0] as usize / BAND_ROWS..=(rows[2] as usize - 1) / BAND_ROWS]
        {
            band.push(self.list.len() as u32);
        }
        let mut triangle = Triangle {
            coverage,
            origin,
            at_origin: [0.0; VARYINGS],
            per_column: [0.0; VARYINGS],
            per_row: [0.0; VARYINGS],
        };
        for number in 0..PARTS {
            let at_a = part(simd, &corners[0].values[COLOUR..], number) * a.inverse_w;
            let to_b = part(simd, &corners[1].values[COLOUR..], number) * b.inverse_w - at_a;
            let to_c = part(simd, &corners[2].values[COLOUR..], number) * c.inverse_w - at_a;
            let per_column = to_b * weight(cy - ay) + to_c * weight(ay - by);
            let per_row = to_b * weight(ax - cx) + to_c * weight(bx - ax);
            let at_origin = at_a + per_column * across + per_row * up;
            per_column.store_array(&mut triangle.per_column.as_chunks_mut().0[number]);
            per_row.store_array(&mut triangle.per_row.as_chunks_mut().0[number]);
            at_origin.store_array(&mut triangle.at_origin.as_chunks_mut().0[number]);
        }
        self.list.push(triangle);
    }
}
