//! Seamless gradient noise.

use glam::Vec2;

use super::floor;

/// 32 well-mixed bits that follow from a seed and a cell alone.
pub fn hash_cell(seed: u32, x: i32, y: i32) -> u32 {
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
    pub seed: u32,
    /// How many of the largest lattice cells fit across the square.
    pub frequency: u32,
    /// How many layers are summed, each at twice the frequency and half the height of the last.
    pub octaves: u32,
}

impl Noise {
    /// The value at a point, from -1 to 1.
    pub fn at(&self, point: Vec2) -> f32 {
        let mut sum = 0.0;
        for (seed, period, height) in self.layers() {
            let x = LatticeCoord::x(point.x, period);
            let y = LatticeCoord::y(point.y, period);
            let corner = |dx, dy| gradient(seed, period, x.cell + dx, y.cell + dy);
            let gradients = [[corner(0, 0), corner(1, 0)], [corner(0, 1), corner(1, 1)]];
            sum += height * blend(gradients, x, y);
        }
        sum.clamp(-1.0, 1.0)
    }

    /// The same values as [`at`](Self::at) over a square grid, row by row, for a fifth of the work.
    /// `along` gives the coordinate of a column or a row.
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
            let octave = NoiseOctave::new(seed, period);
            let columns: Vec<_> = lines.iter().map(|&x| LatticeCoord::x(x, period)).collect();
            let cells: Vec<_> = columns.chunk_by(|a, b| a.cell == b.cell).collect();
            let mut rest = &mut sums[..];
            for &y in lines {
                let y = LatticeCoord::y(y, period);
                for &cell in &cells {
                    let gradients = octave.gradients(cell[0], y);
                    let (run, after) = rest.split_at_mut(cell.len());
                    for (sum, &x) in run.iter_mut().zip(cell) {
                        *sum += height * blend(gradients, x, y);
                    }
                    rest = after;
                }
            }
        }
        (sums.iter_mut()).for_each(|sum| *sum = sum.clamp(-1.0, 1.0));
        sums
    }

    /// Each octave's seed, frequency and height.
    fn layers(&self) -> impl Iterator<Item = (u32, u32, f32)> {
        let heights = std::iter::successors(Some(1.0), |height| Some(height * 0.5));
        let layer = |(octave, height)| {
            (
                self.seed.wrapping_add(octave),
                self.frequency << octave,
                height,
            )
        };
        (0..self.octaves).zip(heights).map(layer)
    }
}

/// One octave of [`Noise`] with its gradients precomputed, to be sampled at many points.
#[derive(Clone, Debug)]
struct NoiseOctave {
    frequency: u32,
    /// Row by row. A row runs two corners past the period, so that reading it takes no wrap.
    gradients: Vec<Vec2>,
}

impl NoiseOctave {
    fn new(seed: u32, frequency: u32) -> Self {
        let side = frequency + 2;
        let mut gradients = Vec::with_capacity((side * side) as usize);
        for y in 0..side {
            gradients.extend((0..side).map(|x| gradient(seed, frequency, x, y)));
        }
        Self {
            frequency,
            gradients,
        }
    }

    #[inline(always)]
    fn gradients(&self, x: LatticeCoord, y: LatticeCoord) -> [[Vec2; 2]; 2] {
        let side = self.frequency as usize + 2;
        let rest = &self.gradients[y.cell as usize * side + x.cell as usize..];
        let far = &rest[side..][..2];
        [[rest[0], rest[1]], [far[0], far[1]]]
    }
}

/// Where a point lies along one side of an octave's lattice.
#[derive(Clone, Copy)]
struct LatticeCoord {
    cell: u32,
    fraction: f32,
    /// The blend weight of the cell's far corner.
    weight: f32,
}

/// Gradient noise is zero on its lattice, so the lattice is shifted off any grid that samples it.
impl LatticeCoord {
    #[inline(always)]
    fn x(x: f32, period: u32) -> Self {
        Self::new(x, period, 0.37)
    }

    #[inline(always)]
    fn y(y: f32, period: u32) -> Self {
        Self::new(y, period, 0.61)
    }

    #[inline(always)]
    fn new(along: f32, period: u32, shift: f32) -> Self {
        let along = (along - floor(along) as f32) * period as f32 + shift;
        let cell = along as u32;
        let within = along - cell as f32;
        Self {
            cell,
            fraction: within,
            weight: within * within * (3.0 - 2.0 * within),
        }
    }
}

/// The gradient at a corner of the lattice, which may be a little past its period.
#[inline(always)]
fn gradient(seed: u32, period: u32, x: u32, y: u32) -> Vec2 {
    let wrap = |corner: u32| {
        if corner >= period {
            corner - period
        } else {
            corner
        }
    };
    // Twice, for a period of 1.
    let [a, b, ..] = hash_cell(seed, wrap(wrap(x)) as i32, wrap(wrap(y)) as i32).to_le_bytes();
    Vec2::new(f32::from(a as i8), f32::from(b as i8))
}

/// The value within a cell, from the gradients at its corners.
#[inline(always)]
fn blend([near, far]: [[Vec2; 2]; 2], x: LatticeCoord, y: LatticeCoord) -> f32 {
    let along = |[left, right]: [Vec2; 2], down: f32| {
        left.dot(Vec2::new(x.fraction, down)) * (1.0 - x.weight)
            + right.dot(Vec2::new(x.fraction - 1.0, down)) * x.weight
    };
    (along(near, y.fraction) * (1.0 - y.weight) + along(far, y.fraction - 1.0) * y.weight) / 80.0
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::maths::FastMinMax;

    #[test]
    fn noise_varies_and_has_no_seam() {
        let noise = Noise {
            seed: 7,
            frequency: 5,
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
    fn a_grid_gives_the_very_values_of_single_points() {
        let along = |line: usize| line as f32 / 16.0 - 1.0;
        for (frequency, octaves) in [(1, 1), (16, 1), (3, 4), (32, 4)] {
            let noise = Noise {
                seed: 7,
                frequency,
                octaves,
            };
            for (index, value) in noise.grid(40, along).into_iter().enumerate() {
                let point = Vec2::new(along(index % 40), along(index / 40));
                assert_eq!(value, noise.at(point));
            }
        }
    }
}
