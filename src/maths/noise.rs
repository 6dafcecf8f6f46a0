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
        let point = point - Vec2::new(floor(point.x) as f32, floor(point.y) as f32);
        let mut sum = 0.0;
        let mut height = 1.0;
        for octave in 0..self.octaves {
            sum += height * layer(self.seed.wrapping_add(octave), self.bumps << octave, point);
            height *= 0.5;
        }
        sum.clamp(-1.0, 1.0)
    }
}

fn layer(seed: u32, period: u32, point: Vec2) -> f32 {
    // Gradient noise is zero on its lattice, so the lattice is shifted off any grid that samples it.
    let point = point * period as f32 + Vec2::new(0.37, 0.61);
    let (x, y) = (point.x as i32, point.y as i32);
    let within = point - Vec2::new(x as f32, y as f32);
    let period = period as i32;
    let wrap = |mut cell: i32| {
        while cell >= period {
            cell -= period;
        }
        cell
    };
    let corner = |dx: i32, dy: i32| {
        let [a, b, ..] = scatter(seed, wrap(x + dx), wrap(y + dy)).to_le_bytes();
        let slope = Vec2::new(f32::from(a as i8), f32::from(b as i8));
        slope.dot(within - Vec2::new(dx as f32, dy as f32))
    };
    let blend = within * within * (3.0 - 2.0 * within);
    let along = |dy: i32| corner(0, dy) * (1.0 - blend.x) + corner(1, dy) * blend.x;
    (along(0) * (1.0 - blend.y) + along(1) * blend.y) / 80.0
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
}
