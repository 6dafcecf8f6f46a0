//! Finds a gyroscope's zero point while the console is still, and takes it off its readings.
//!
//! Each console has a zero point of its own, which moves as it warms up, and libctru does not
//! subtract it. The dead zone is applied later, where the periscope is turned.

use arrayvec::ArrayVec;
use glam::Vec3;

/// Readings are averaged over a quarter of a second of frames, which takes out a hand's tremor.
const BLOCK_FRAMES: u32 = 15;
/// The console is still if so many averages in a row agree: at first, and once it has a zero point.
const FIRST_BLOCKS: usize = 4;
const BLOCKS: usize = 8;
/// How closely they must agree, in degrees a second.
const STILL_DEG_PER_S: f32 = 1.5;

/// The calibration of one gyroscope.
#[derive(Clone, Debug, Default)]
pub struct GyroBias {
    zero: Option<Vec3>,
    sum: Vec3,
    frames: u32,
    /// The latest averages.
    blocks: ArrayVec<Vec3, BLOCKS>,
}

impl GyroBias {
    /// Takes a frame's reading in degrees a second, and returns the true rate, or 0 until the zero
    /// point is known. That is held while the player aims, since following a ship is a steady turn.
    pub fn correct(&mut self, reading: [f32; 3], is_aiming: bool) -> [f32; 3] {
        let reading = Vec3::from_array(reading);
        if is_aiming && self.zero.is_some() {
            *self = Self {
                zero: self.zero,
                ..Self::default()
            };
        } else {
            self.measure(reading);
        }
        self.zero.map_or(Vec3::ZERO, |zero| reading - zero).into()
    }

    fn measure(&mut self, reading: Vec3) {
        self.sum += reading;
        self.frames += 1;
        if self.frames < BLOCK_FRAMES {
            return;
        }
        let average = std::mem::take(&mut self.sum) / std::mem::take(&mut self.frames) as f32;
        if self.blocks.is_full() {
            self.blocks.remove(0);
        }
        let disagrees = |it: &Vec3| (*it - average).abs().max_element() > STILL_DEG_PER_S;
        if let Some(moved) = self.blocks.iter().rposition(disagrees) {
            self.blocks.drain(..=moved);
        }
        self.blocks.push(average);
        if self.blocks.len() >= self.zero.map_or(FIRST_BLOCKS, |_| BLOCKS) {
            self.zero = Some(self.blocks.iter().sum::<Vec3>() / self.blocks.len() as f32);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::maths::{Rng, unit_vector};

    const BIAS: Vec3 = Vec3::new(-9.0, 6.0, 14.0);

    /// Feeds it seconds of a turn, with the sensor's noise and a tremor of 3° a second at 9 Hz.
    /// Returns the mean rate that comes out.
    fn hold(
        gyro: &mut GyroBias,
        seconds: u32,
        is_aiming: bool,
        turn: impl Fn(f32) -> Vec3,
    ) -> Vec3 {
        let mut rng = Rng::new(1, "noise");
        let rates = (0..seconds * 60).map(|frame| {
            let time_s = frame as f32 / 60.0;
            let tremor = 3.0 * unit_vector(time_s * 9.0 * std::f32::consts::TAU).x;
            let reading = BIAS + turn(time_s) + tremor + rng.between(-0.7, 0.7);
            Vec3::from_array(gyro.correct(reading.into(), is_aiming))
        });
        rates.sum::<Vec3>() / (seconds * 60) as f32
    }

    fn assert_near(rate: Vec3, wanted: Vec3) {
        assert!(rate.abs_diff_eq(wanted, 0.3), "{rate}, not {wanted}");
    }

    #[test]
    fn a_console_that_is_held_still_does_not_turn_from_the_first_frame_on() {
        for is_aiming in [false, true] {
            let mut gyro = GyroBias::default();
            for _ in 0..5 {
                assert_near(hold(&mut gyro, 1, is_aiming, |_| Vec3::ZERO), Vec3::ZERO);
            }
            assert_near(hold(&mut gyro, 1, true, |_| Vec3::Y * 20.0), Vec3::Y * 20.0);
        }
    }

    #[test]
    fn neither_following_a_slow_ship_nor_waving_it_about_moves_the_zero_point() {
        let mut gyro = GyroBias::default();
        hold(&mut gyro, 3, false, |_| Vec3::ZERO);
        assert_near(hold(&mut gyro, 30, true, |_| Vec3::Y * 2.0), Vec3::Y * 2.0);
        hold(&mut gyro, 30, false, |time_s| {
            Vec3::Y * 15.0 * unit_vector(time_s).x
        });
        assert_near(hold(&mut gyro, 2, true, |_| Vec3::ZERO), Vec3::ZERO);
    }

    #[test]
    fn a_zero_point_that_was_wrong_or_has_moved_is_found_again() {
        let mut gyro = GyroBias::default();
        hold(&mut gyro, 3, false, |_| Vec3::Y * 25.0);
        hold(&mut gyro, 3, false, |_| Vec3::ZERO);
        assert_near(hold(&mut gyro, 2, true, |_| Vec3::ZERO), Vec3::ZERO);
    }
}
