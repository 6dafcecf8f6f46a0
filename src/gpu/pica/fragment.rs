//! Fills triangles: gathers their fragments into batches, and takes each batch through the stages.
//!
//! Most triangles cover a few pixels of each row, so their fragments are packed end to end. A batch
//! is interpolated and shaded in full vectors, and then merged in the order in which it came.

use arrayvec::ArrayVec;
use fearless_simd::{f32x8, prelude::*};

use super::combiner::{Combiner, UNITS, reads};
use super::interpolation::{Interpolated, Interpolator, Needs};
use super::merge::{PixelRun, ShadedBatch, TargetBand, nearer};
use super::simd::{BATCH, WIDTH, hoisted, ramp, window};
use super::target::STRIDE;
use super::texture::{Sampler, SamplerScratch};
use super::triangle::{BAND_ROWS, INVERSE_W, Triangle, Triangles};
use crate::gpu::frame::{DepthTest, Material, Source, TEXTURE_UNITS};

/// A batch takes no run once it has more fragments than this. There is then room for a vector to
/// start at any of them.
const ROOMY: usize = BATCH - 2 * WIDTH;

/// The state that a draw's fragments are made under.
pub struct FragmentState<'a> {
    material: &'a Material,
    /// Only those that the combiner reads.
    textures: [Option<Sampler<&'a [u32]>>; TEXTURE_UNITS],
    needs: Needs,
}

impl<'a> FragmentState<'a> {
    pub fn new(
        material: &'a Material,
        depth_per_w: f32,
        bound: [Option<Sampler<&'a [u32]>>; TEXTURE_UNITS],
    ) -> Self {
        let textures: [_; TEXTURE_UNITS] =
            std::array::from_fn(|unit| bound[unit].filter(|_| reads(material.stages, UNITS[unit])));
        let uses_depth = material.depth_test != DepthTest::Off || material.depth_write;
        Self {
            material,
            textures,
            needs: Needs {
                depth_per_w: uses_depth.then_some(depth_per_w),
                colour: reads(material.stages, Source::Vertex),
                coordinates: textures.map(|texture| texture.is_some()),
                mipmap_sizes: textures.map(|texture| {
                    let mipmap = texture.filter(|texture| texture.levels > 1)?;
                    Some(mipmap.size.map(|side| side as f32))
                }),
            },
        }
    }
}

/// The triangles of a batch, each with where its fragments end.
type BatchTriangles<'a> = ArrayVec<(&'a Triangle, usize), BATCH>;

/// A batch of fragments, and the working memory to shade it.
pub struct FragmentStage {
    batch: Interpolated,
    runs: [PixelRun; BATCH],
    combiner: Combiner,
    sampler_scratch: SamplerScratch,
}

impl Default for FragmentStage {
    fn default() -> Self {
        Self {
            batch: Interpolated::default(),
            runs: [PixelRun::default(); BATCH],
            combiner: Combiner::default(),
            sampler_scratch: SamplerScratch::default(),
        }
    }
}

impl FragmentStage {
    /// Draws the part of `triangles` that is in `band`, and counts its fragments.
    #[inline(always)]
    pub fn draw<S: Simd>(
        &mut self,
        simd: S,
        triangles: &Triangles,
        state: &FragmentState,
        band: &mut TargetBand,
    ) -> usize {
        let interpolator = Interpolator::new();
        let ramp = ramp(simd).to_float::<f32x8<S>>();
        let width = hoisted(WIDTH as f32);
        let is_tested = state.material.depth_test == DepthTest::Less;
        let tested_depth_per_w = state.needs.depth_per_w.filter(|_| is_tested);
        let first_row = band.number * BAND_ROWS;
        let mut batched = BatchTriangles::new();
        let (mut fill, mut count, mut run_count) = (0, 0, 0);
        for triangle in triangles.in_band(band.number) {
            let mut start = count;
            let rows = triangle.coverage.rows();
            for y in rows.start.max(first_row)..rows.end.min(first_row + BAND_ROWS) {
                let columns = triangle.coverage.columns(y);
                let mut left = columns.end - columns.start;
                fill += left;
                let up = f32x8::splat(simd, (y as i32 - triangle.origin[1]) as f32);
                let mut across = ramp + (columns.start as i32 - triangle.origin[0]) as f32;
                let mut pixel = (y - first_row) * STRIDE + columns.start;
                // An empty row goes round once and adds nothing. Thin triangles have many, at
                // random, so a branch would cost more.
                loop {
                    let length = left.min(WIDTH);
                    let inverse_w = triangle.varying(INVERSE_W, across, up);
                    // The batch may yet write these pixels, but only nearer, so what fails now
                    // fails then. A short run costs less to shade than to test.
                    let is_hidden = match tested_depth_per_w {
                        Some(depth_per_w) if left >= WIDTH => {
                            let depths =
                                interpolator.depths(interpolator.w(inverse_w), depth_per_w);
                            nearer(depths, band.depth, pixel).all_false()
                        }
                        _ => false,
                    };
                    if !is_hidden {
                        across.store_array(window(&mut self.batch.across, count));
                        up.store_array(window(&mut self.batch.up, count));
                        inverse_w.store_array(window(&mut self.batch.w, count));
                        self.runs[run_count] = PixelRun {
                            pixel: pixel as u16,
                            length: length as u16,
                        };
                        run_count += usize::from(length > 0);
                        count += length;
                        if count > ROOMY {
                            batched.push((triangle, count));
                            self.flush(simd, &mut batched, run_count, state, band);
                            (start, count, run_count) = (0, 0, 0);
                        }
                    }
                    if left <= WIDTH {
                        break;
                    }
                    across += width;
                    pixel += WIDTH;
                    left -= WIDTH;
                }
            }
            if count > start {
                batched.push((triangle, count));
            }
        }
        if count > 0 {
            self.flush(simd, &mut batched, run_count, state, band);
        }
        fill
    }

    /// Shades the batch, merges it into the target, and empties `triangles`.
    ///
    /// It is a function of its own, so that the loop that calls it keeps its values in registers.
    #[inline(never)]
    fn flush<S: Simd>(
        &mut self,
        simd: S,
        triangles: &mut BatchTriangles,
        run_count: usize,
        state: &FragmentState,
        band: &mut TargetBand,
    ) {
        simd.vectorize(
            #[inline(always)]
            || {
                let interpolator = Interpolator::new();
                let colours = self.combiner.source(Source::Vertex);
                let count = triangles.last().map_or(0, |&(_, end)| end);
                interpolator.divide(simd, count, &state.needs, &mut self.batch);
                let mut start = 0;
                for &(triangle, end) in &*triangles {
                    interpolator.run(
                        simd,
                        (triangle, start..end),
                        &state.needs,
                        &mut self.batch,
                        colours,
                    );
                    start = end;
                }
                for (unit, texture) in state.textures.iter().enumerate() {
                    if let Some(texture) = *texture {
                        let out = self.combiner.source(UNITS[unit]);
                        let lookups = &self.batch.lookups[unit];
                        texture.sample(simd, lookups, count, &mut self.sampler_scratch, out);
                    }
                }
                self.combiner.run(simd, state.material.stages, count);
                let shaded = ShadedBatch {
                    runs: &self.runs[..run_count],
                    colours: self.combiner.source(Source::Previous),
                    depths: &mut self.batch.depths,
                };
                shaded.merge(simd, state.material, band);
            },
        );
        triangles.clear();
    }
}
