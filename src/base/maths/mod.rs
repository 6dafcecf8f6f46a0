//! Arithmetic that gives the same bits on every machine.

mod capsule;
mod cast;
mod min_max;
mod noise;
mod rng;
mod state_hasher;

use std::f32::consts::{PI, TAU};

use glam::{Quat, Vec2, Vec3};

pub use capsule::Capsule;
pub use cast::{to_i8, to_i16, to_u8};
pub use min_max::FastMinMax;
pub use noise::{Noise, hash_cell};
pub use rng::Rng;
pub use state_hasher::StateHasher;

pub const TICKS_PER_SECOND: u32 = 60;
pub const TICK_S: f32 = 1.0 / TICKS_PER_SECOND as f32;

/// Zero for anything tiny. The console flushes denormals and a desktop does not, so a value that
/// decays must be stopped before it gets there.
pub fn snap_to_zero(value: f32) -> f32 {
    if value.abs() < 1e-5 { 0.0 } else { value }
}

/// One tick's move of `value` towards `goal`, which closes about two thirds of the gap in `lag_s`.
pub fn ease(value: f32, goal: f32, lag_s: f32) -> f32 {
    snap_to_zero(value + (goal - value) * (TICK_S / lag_s).at_most(1.0))
}

/// 0 at `from`, 1 at `to`, linear between them and clamped beyond.
pub fn ramp(value: f32, from: f32, to: f32) -> f32 {
    ((value - from) / (to - from)).clamp(0.0, 1.0)
}

/// Smoothstep: like [`ramp`], with rounded ends.
pub fn smooth_ramp(value: f32, from: f32, to: f32) -> f32 {
    let t = ramp(value, from, to);
    t * t * (3.0 - 2.0 * t)
}

/// The largest whole number at or below `value`. The ARM11 has no instruction for `f32::floor`.
pub fn floor(value: f32) -> i32 {
    let whole = value as i32;
    whole.saturating_sub(i32::from(whole as f32 > value))
}

/// The same angle, from -π up to π.
pub fn wrap_rad(angle_rad: f32) -> f32 {
    angle_rad - TAU * floor((angle_rad + PI) / TAU) as f32
}

/// How far through its period a cycle is at `tick`, from 0 up to 1. Exact however long play lasts.
pub fn cycle_phase(tick: u32, period_ticks: u32) -> f32 {
    (tick % period_ticks) as f32 / period_ticks as f32
}

/// The sine and the cosine, to within 2 parts in ten million for angles of a few turns. `libm` works
/// in doubles, and its code is four times the size, in a cache that a frame empties many times over.
#[inline(never)]
fn sin_cos(angle_rad: f32) -> (f32, f32) {
    // A right angle in two parts, the first of which is short enough for its multiples to be exact.
    const RIGHT_ANGLE: [f32; 2] = [1.570_312_5, 4.838_268e-4];
    let quarters = floor(angle_rad * (2.0 / PI) + 0.5);
    let x = angle_rad - quarters as f32 * RIGHT_ANGLE[0] - quarters as f32 * RIGHT_ANGLE[1];
    // Snapped, or the square of a tiny angle would be a denormal.
    let square = snap_to_zero(x) * x;
    let series = |terms: [f32; 4]| terms.iter().fold(0.0, |sum, term| (sum + term) * square);
    let sine = x + x * series([1.0 / 362_880.0, -1.0 / 5040.0, 1.0 / 120.0, -1.0 / 6.0]);
    let cosine = 1.0 + series([1.0 / 40_320.0, -1.0 / 720.0, 1.0 / 24.0, -0.5]);
    match quarters & 3 {
        0 => (sine, cosine),
        1 => (cosine, -sine),
        2 => (-sine, -cosine),
        _ => (-cosine, sine),
    }
}

/// The unit vector of a compass bearing and a pitch above level. North is -z, east +x and up +y.
pub fn direction(bearing_rad: f32, pitch_rad: f32) -> Vec3 {
    let (east, north) = sin_cos(bearing_rad);
    // Most callers give a pitch of zero, and so need only one call.
    let (up, level) = if pitch_rad == 0.0 {
        (pitch_rad, 1.0)
    } else {
        sin_cos(pitch_rad)
    };
    Vec3::new(east * level, up, -north * level)
}

/// The unit vector at an angle from +x towards +y.
pub fn unit_vector(angle_rad: f32) -> Vec2 {
    let (sine, cosine) = sin_cos(angle_rad);
    Vec2::new(cosine, sine)
}

/// The sine of a share of a turn, to about a thousandth: cheap, and enough for a pattern.
pub fn rough_sine(turns: f32) -> f32 {
    let turns = turns - floor(turns + 0.5) as f32;
    let arch = 16.0 * turns * (0.5 - turns.abs());
    arch * (0.775 + 0.225 * arch.abs())
}

/// A right-handed rotation about a unit axis.
pub fn rotation(axis: Vec3, angle_rad: f32) -> Quat {
    let half = unit_vector(angle_rad / 2.0);
    Quat::from_vec4((axis * half.y).extend(half.x))
}

/// The compass bearing of a vector.
pub fn bearing_of(way: Vec3) -> f32 {
    libm::atan2f(way.x, -way.z)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_decaying_value_reaches_exactly_zero_without_passing_through_denormals() {
        let mut value = 1.0;
        for _ in 0..2000 {
            value = ease(value, 0.0, 1.0);
            assert!(!value.is_subnormal());
        }
        assert_eq!(value, 0.0);
    }

    #[test]
    fn sines_and_cosines_are_as_good_as_a_float_allows() {
        for angle_rad in (-20_000..20_000).map(|step| step as f32 / 997.0) {
            let ours = sin_cos(angle_rad);
            let exact = libm::sincos(angle_rad.into());
            assert!((f64::from(ours.0) - exact.0).abs() < 2e-7, "{angle_rad}");
            assert!((f64::from(ours.1) - exact.1).abs() < 2e-7, "{angle_rad}");
        }
        assert_eq!(sin_cos(0.0), (0.0, 1.0));
    }

    #[test]
    fn floor_rounds_down_on_both_sides_of_zero() {
        assert_eq!(
            [-1.5, -1.0, -0.1, 0.0, 0.9, 2.0].map(floor),
            [-2, -1, -1, 0, 0, 2]
        );
    }

    #[test]
    fn a_rough_sine_is_near_the_true_one() {
        for turns in (-300..300).map(|step| step as f32 / 97.0) {
            assert!((rough_sine(turns) - unit_vector(turns * TAU).y).abs() < 0.0012);
        }
    }

    #[test]
    fn bearings_run_clockwise_from_north() {
        assert!(direction(PI / 2.0, 0.0).abs_diff_eq(Vec3::X, 1e-6));
        assert!((bearing_of(direction(-2.0, 0.3)) + 2.0).abs() < 1e-6);
        assert!((wrap_rad(3.0 * TAU + 1.0) - 1.0).abs() < 1e-5);
    }
}
