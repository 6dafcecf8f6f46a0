//! Seamless gradient noise.

use glam::Vec2;

use super::floor;

/// 32 well-mixed bits that follow from a seed and a cell alone.
pub fn scatter(seed: u32, x: i32, y: i32) -> u32 {
    let mut bits = seed.wrapping_mul(0x9e37_79b1)
        ^ (x as u32).wrapping_mul(0x85eb_ca6b)
        ^ (y as u32).wrapping_mul(0xc2b2_ae35);
    bits = (bits ^ bits >> 15).wrapping_mul(0x2c1b_3c6d);
    bits = (bits ^ bits >> 12).wrapping_mul(0x297a_2d39);
    bits ^ bits >> 15
}

/// Noise over the unit square that repeats beyond it with no seam.
#[derive(Clone, Copy, Debug)]
pub struct Noise {
    /// Which noise it is.
    pub seed: u32,
    /// How many of the largest bumps fit across the square.
    pub bumps: u32,
    /// How many layers are summed, each with bumps of half the size and height.
    pub octaves: u32,
}

impl Noise {
    /// The value at a point, from -1 to 1.
    pub fn at(&self, point: Vec2) -> f32 {
        let mut sum = 0.0;
        for (seed, period, height) in self.layers() {
            let (x, y) = (Stop::across(point.x, period), Stop::down(point.y, period));
            let corner = |dx, dy| slope(seed, period, x.cell + dx, y.cell + dy);
            let slopes = [[corner(0, 0), corner(1, 0)], [corner(0, 1), corner(1, 1)]];
            sum += height * blend(slopes, x, y);
        }
        sum.clamp(-1.0, 1.0)
    }

    /// The very same values over a square grid, row by row, for a fifth of the work. `along` says
    /// where a column or a row lies.
    pub fn grid(&self, side: usize, along: impl Fn(usize) -> f32) -> Vec<f32> {
        self.sum_over(&(0..side).map(along).collect::<Vec<_>>())
    }

    /// A [`grid`](Self::grid) of the centres of a texture's texels.
    pub fn texels(&self, side: usize) -> Vec<f32> {
        self.grid(side, |texel| (texel as f32 + 0.5) / side as f32)
    }

    fn sum_over(&self, lines: &[f32]) -> Vec<f32> {
        let mut sums = vec![0.0; lines.len() * lines.len()];
        for (seed, period, height) in self.layers() {
            let octave = Octave::new(seed, period);
            let columns: Vec<_> = lines.iter().map(|&x| Stop::across(x, period)).collect();
            let cells: Vec<_> = columns.chunk_by(|a, b| a.cell == b.cell).collect();
            let mut rest = &mut sums[..];
            for &y in lines {
                let y = Stop::down(y, period);
                for &cell in &cells {
                    let slopes = octave.slopes(cell[0], y);
                    let (run, after) = rest.split_at_mut(cell.len());
                    for (sum, &x) in run.iter_mut().zip(cell) {
                        *sum += height * blend(slopes, x, y);
                    }
                    rest = after;
                }
            }
        }
        (sums.iter_mut()).for_each(|sum| *sum = sum.clamp(-1.0, 1.0));
        sums
    }

    /// Each octave's seed, bumps and height.
    fn layers(&self) -> impl Iterator<Item = (u32, u32, f32)> {
        let heights = std::iter::successors(Some(1.0), |height| Some(height * 0.5));
        let layer =
            |(octave, height)| (self.seed.wrapping_add(octave), self.bumps << octave, height);
        (0..self.octaves).zip(heights).map(layer)
    }
}

/// [`Noise`] of one octave, with its slopes worked out beforehand, to be read at many points.
#[derive(Clone, Debug)]
pub struct Octave {
    bumps: u32,
    /// Row by row. A row runs two corners past the period, so that reading it takes no wrap.
    slopes: Vec<Vec2>,
}

impl Octave {
    /// Works out the slopes.
    pub fn new(seed: u32, bumps: u32) -> Self {
        let side = bumps + 2;
        let mut slopes = Vec::with_capacity((side * side) as usize);
        for y in 0..side {
            slopes.extend((0..side).map(|x| slope(seed, bumps, x, y)));
        }
        Self { bumps, slopes }
    }

    /// As [`Noise::at`].
    #[inline(always)]
    pub fn at(&self, point: Vec2) -> f32 {
        let x = Stop::across(point.x, self.bumps);
        let y = Stop::down(point.y, self.bumps);
        blend(self.slopes(x, y), x, y).clamp(-1.0, 1.0)
    }

    #[inline(always)]
    fn slopes(&self, x: Stop, y: Stop) -> [[Vec2; 2]; 2] {
        let side = self.bumps as usize + 2;
        let rest = &self.slopes[y.cell as usize * side + x.cell as usize..];
        let far = &rest[side..][..2];
        [[rest[0], rest[1]], [far[0], far[1]]]
    }
}

/// Where a point lies along one side of an octave's lattice.
#[derive(Clone, Copy)]
struct Stop {
    cell: u32,
    within: f32,
    /// The share of the cell's far corner.
    weight: f32,
}

/// Gradient noise is zero on its lattice, so the lattice is shifted off any grid that samples it.
impl Stop {
    #[inline(always)]
    fn across(x: f32, period: u32) -> Self {
        Self::new(x, period, 0.37)
    }

    #[inline(always)]
    fn down(y: f32, period: u32) -> Self {
        Self::new(y, period, 0.61)
    }

    #[inline(always)]
    fn new(along: f32, period: u32, shift: f32) -> Self {
        let along = (along - floor(along) as f32) * period as f32 + shift;
        let cell = along as u32;
        let within = along - cell as f32;
        Self {
            cell,
            within,
            weight: within * within * (3.0 - 2.0 * within),
        }
    }
}

/// The slope at a corner of the lattice, which may be a little past its period.
#[inline(always)]
fn slope(seed: u32, period: u32, x: u32, y: u32) -> Vec2 {
    let wrap = |corner: u32| {
        if corner >= period {
            corner - period
        } else {
            corner
        }
    };
    // Twice, for a period of 1.
    let [a, b, ..] = scatter(seed, wrap(wrap(x)) as i32, wrap(wrap(y)) as i32).to_le_bytes();
    Vec2::new(f32::from(a as i8), f32::from(b as i8))
}

/// The value within a cell, from the slopes at its corners.
#[inline(always)]
fn blend([near, far]: [[Vec2; 2]; 2], x: Stop, y: Stop) -> f32 {
    let along = |[left, right]: [Vec2; 2], down: f32| {
        left.dot(Vec2::new(x.within, down)) * (1.0 - x.weight)
            + right.dot(Vec2::new(x.within - 1.0, down)) * x.weight
    };
    (along(near, y.within) * (1.0 - y.weight) + along(far, y.within - 1.0) * y.weight) / 80.0
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::maths::Limit;

    #[test]
    fn noise_varies_and_has_no_seam() {
        let noise = Noise {
            seed: 7,
            bumps: 5,
            octaves: 3,
        };
        let mut widest: f32 = 0.0;
        for step in 0..100 {
            let t = step as f32 / 100.0;
            let jump = |a, b| (noise.at(a) - noise.at(b)).abs();
            assert!(jump(Vec2::new(t, 0.9999), Vec2::new(t, 0.0001)) < 0.02);
            assert!(jump(Vec2::new(0.9999, t), Vec2::new(0.0001, t)) < 0.02);
            widest = widest.at_least(jump(Vec2::new(t, 0.0), Vec2::new(t, 0.5)));
        }
        assert!(widest > 0.5);
    }

    #[test]
    fn a_grid_and_an_octave_give_the_very_values_of_single_points() {
        let along = |line: usize| line as f32 / 16.0 - 1.0;
        for (bumps, octaves) in [(1, 1), (16, 1), (3, 4), (32, 4)] {
            let noise = Noise {
                seed: 7,
                bumps,
                octaves,
            };
            let octave = Octave::new(7, bumps);
            for (index, value) in noise.grid(40, along).into_iter().enumerate() {
                let point = Vec2::new(along(index % 40), along(index / 40));
                assert_eq!(value, noise.at(point));
                assert!(octaves > 1 || value == octave.at(point));
            }
        }
    }
}
