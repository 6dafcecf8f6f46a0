//! Fills triangles: interpolation, shading, the alpha and depth tests, and blending.
//!
//! Most triangles cover a few pixels of each row, so their fragments are packed end to end into a
//! batch, shaded together, and then merged into the target in the order in which they came.

use super::combiner::{Combiner, UNITS, reads};
use super::float::{confine, nearest, truncated};
use super::pixel::{ALPHA, bytewise, interpolate, multiply_add, spread};
use super::target::{FARTHEST, STRIDE};
use super::texture::{Footprints, Sampler};
use super::triangle::{BAND_ROWS, PER_W, Triangle, Triangles};
use crate::gfx::frame::{Blend, DepthTest, Material, Source, TEXTURE_UNITS};

/// The fragments that are shaded together: few enough for all their arrays to stay in the cache.
pub const BATCH: usize = 256;
/// The neighbours in a row that are interpolated and merged together.
const RUN: usize = 8;
const RAMP: [f32; RUN] = [0.0, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0];
/// Where the texture coordinates start among a triangle's varyings. The colour is before them.
const COORDINATES: usize = 4;

/// The state that a draw's fragments are made under.
pub struct Paint<'a> {
    material: &'a Material,
    depth_per_w: f32,
    /// Only those that the combiner reads.
    textures: [Option<Sampler<&'a [u32]>>; TEXTURE_UNITS],
    reads_colour: bool,
}

impl<'a> Paint<'a> {
    pub fn new(
        material: &'a Material,
        depth_per_w: f32,
        bound: [Option<Sampler<&'a [u32]>>; TEXTURE_UNITS],
    ) -> Self {
        let textures =
            std::array::from_fn(|unit| bound[unit].filter(|_| reads(material.stages, UNITS[unit])));
        Self {
            material,
            depth_per_w,
            textures,
            reads_colour: reads(material.stages, Source::Vertex),
        }
    }
}

/// Some rows of a target.
pub struct Band<'a> {
    pub number: usize,
    pub colour: &'a mut [u32],
    /// Touched only by draws that test or write depth.
    pub depth: &'a mut [u32],
}

/// Up to [`RUN`] fragments of a batch that are neighbours on the target.
#[derive(Clone, Copy, Default)]
struct Run {
    pixel: u16,
    length: u16,
}

/// A batch of fragments, and the working memory to shade it.
#[repr(align(32))]
pub struct FragmentStage {
    /// Each is still over w.
    varyings: [[f32; BATCH]; PER_W],
    w: [f32; BATCH],
    depths: [i32; BATCH],
    runs: [Run; BATCH],
    combiner: Combiner,
    footprints: Footprints,
    run_count: usize,
    count: usize,
}

impl Default for FragmentStage {
    fn default() -> Self {
        Self {
            varyings: [[0.0; BATCH]; PER_W],
            w: [0.0; BATCH],
            depths: [0; BATCH],
            runs: [Run::default(); BATCH],
            combiner: Combiner::default(),
            footprints: Footprints::default(),
            run_count: 0,
            count: 0,
        }
    }
}

/// The run of `values` that starts at `at`. Batches and rows have room for one to overhang.
#[inline(always)]
fn run_of<T>(values: &mut [T], at: usize) -> &mut [T; RUN] {
    values[at..]
        .first_chunk_mut()
        .expect("there is room for a whole run")
}

#[inline(always)]
fn lanes<T: Copy + Default>(lane: impl Fn(usize) -> T) -> [T; RUN] {
    let mut lanes = [T::default(); RUN];
    for (at, value) in lanes.iter_mut().enumerate() {
        *value = lane(at);
    }
    lanes
}

impl FragmentStage {
    /// Draws the part of `triangles` that is in `band`, and counts its fragments.
    #[inline(always)]
    pub fn draw(&mut self, triangles: &Triangles, paint: &Paint, band: &mut Band) -> usize {
        let first_row = band.number * BAND_ROWS;
        let mut fill = 0;
        for triangle in triangles.in_band(band.number) {
            let rows = triangle.rows();
            for row in rows.start.max(first_row)..rows.end.min(first_row + BAND_ROWS) {
                let columns = triangle.columns(row);
                fill += columns.len();
                let mut column = columns.start;
                while column < columns.end {
                    let run = Run {
                        pixel: ((row - first_row) * STRIDE + column) as u16,
                        length: (columns.end - column).min(RUN) as u16,
                    };
                    self.interpolate(triangle, [column, row], run, paint, band);
                    if self.count > BATCH - RUN {
                        self.finish(paint, band);
                    }
                    column += RUN;
                }
            }
        }
        if self.count > 0 {
            self.finish(paint, band);
        }
        fill
    }

    /// Adds a run to the batch, unless all of it is hidden.
    #[inline(always)]
    fn interpolate(
        &mut self,
        triangle: &Triangle,
        [column, row]: [usize; 2],
        run: Run,
        paint: &Paint,
        band: &mut Band,
    ) {
        let across = (column as i32 - triangle.origin[0]) as f32;
        let across = lanes(|lane| across + RAMP[lane]);
        let up = (row as i32 - triangle.origin[1]) as f32;
        let varying = |which: usize| {
            let start = triangle.at_origin[which] + triangle.per_row[which] * up;
            lanes(|lane| start + triangle.per_column[which] * across[lane])
        };
        let at = self.count.min(BATCH - RUN);
        let per_w = varying(PER_W);
        let w = lanes(|lane| per_w[lane].recip());
        let tests = paint.material.depth_test == DepthTest::Less;
        if tests || paint.material.depth_write {
            let depths = lanes(|lane| {
                truncated(confine(w[lane] * paint.depth_per_w, 0.0, 1.0) * FARTHEST as f32)
            });
            // The batch may yet write these pixels, but only nearer, so what fails now fails then.
            let held = run_of(band.depth, run.pixel.into());
            let passes = lanes(|lane| {
                (depths[lane] < held[lane] as i32) & ((lane as i32) < run.length.into())
            });
            if tests && passes == [false; RUN] {
                return;
            }
            *run_of(&mut self.depths, at) = depths;
        }
        *run_of(&mut self.w, at) = w;
        if paint.reads_colour {
            for which in 0..COORDINATES {
                *run_of(&mut self.varyings[which], at) = varying(which);
            }
        }
        for unit in 0..TEXTURE_UNITS {
            if paint.textures[unit].is_some() {
                for which in [COORDINATES + 2 * unit, COORDINATES + 2 * unit + 1] {
                    *run_of(&mut self.varyings[which], at) = varying(which);
                }
            }
        }
        self.runs[self.run_count] = run;
        self.run_count += 1;
        self.count += usize::from(run.length);
    }

    /// Shades the batch, merges it into the target, and empties it.
    #[inline(always)]
    fn finish(&mut self, paint: &Paint, band: &mut Band) {
        // Shading a few stale fragments too costs less than loops with ragged ends.
        self.shade(paint, self.count.next_multiple_of(32).min(BATCH));
        match paint.material.blend {
            Blend::Opaque => self.merge(paint.material, band, |source, _, _| source),
            Blend::Alpha => self.merge(paint.material, band, interpolate),
            Blend::Add => self.merge(paint.material, band, |source, target, alpha| {
                multiply_add(source, alpha, target)
            }),
        }
        (self.count, self.run_count) = (0, 0);
    }

    #[inline(always)]
    fn shade(&mut self, paint: &Paint, count: usize) {
        if paint.reads_colour {
            let [red, green, blue, alpha, ..] = &self.varyings;
            for (at, pixel) in self.combiner.sources[Source::Vertex as usize][..count]
                .iter_mut()
                .enumerate()
            {
                let scale = self.w[at] * 255.0;
                let byte = |channel: &[f32; BATCH]| {
                    nearest(confine(channel[at] * scale, 0.0, 255.0)) as u32
                };
                *pixel = byte(red) << 24 | byte(green) << 16 | byte(blue) << 8 | byte(alpha);
            }
        }
        for (unit, texture) in paint.textures.iter().enumerate() {
            if let Some(texture) = texture {
                let first = COORDINATES + 2 * unit;
                let out = &mut self.combiner.sources[UNITS[unit] as usize][..count];
                texture.sample(
                    [&self.varyings[first], &self.varyings[first + 1]],
                    &self.w,
                    &mut self.footprints,
                    out,
                );
            }
        }
        self.combiner.run(paint.material.stages, count);
    }

    /// Tests each fragment, and writes `blend` of its bytes, the target's and its alpha.
    #[inline(always)]
    fn merge(
        &mut self,
        material: &Material,
        band: &mut Band,
        blend: impl Fn(u16, u16, u16) -> u16,
    ) {
        let alpha_above = material.alpha_above.map_or(-1, i32::from);
        let tests = material.depth_test == DepthTest::Less;
        let select = |mask: i32, new: u32, old: u32| new & mask as u32 | old & !mask as u32;
        let mut at = 0;
        for run in &self.runs[..self.run_count] {
            let source = *run_of(&mut self.combiner.sources[Source::Previous as usize], at);
            let mut passes = lanes(|lane| {
                -i32::from(
                    ((source[lane] & ALPHA) as i32 > alpha_above)
                        & ((lane as i32) < run.length.into()),
                )
            });
            if tests || material.depth_write {
                let depths = *run_of(&mut self.depths, at);
                let held = run_of(band.depth, run.pixel.into());
                if tests {
                    passes =
                        lanes(|lane| passes[lane] & -i32::from(depths[lane] < held[lane] as i32));
                }
                if material.depth_write {
                    *held = lanes(|lane| select(passes[lane], depths[lane] as u32, held[lane]));
                }
            }
            let target = run_of(band.colour, run.pixel.into());
            let mut blended = [0; RUN];
            bytewise(
                &mut blended,
                [
                    &source,
                    &*target,
                    &lanes(|lane| spread(source[lane] & ALPHA)),
                ],
                &blend,
            );
            *target = lanes(|lane| select(passes[lane], blended[lane], target[lane]));
            at += usize::from(run.length);
        }
    }
}
