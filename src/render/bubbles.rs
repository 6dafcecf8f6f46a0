//! Bubbles, which are most of the particles. Each one's path is a formula of its age, so a tick
//! touches only their clocks.

use glam::Vec3;

use crate::base::maths::TICK_S;

/// A bubble's radius and velocity are fixed-point numbers, with this many steps to a metre.
const STEPS_PER_M: f32 = 512.0;
const MAX_LIFE_TICKS: usize = 120;
/// In each tick, drag leaves this share of the velocity that a bubble has besides its rise.
const DRAG: f32 = 243.0 / 256.0;

/// By age: the metres that each step of that velocity has carried a bubble.
static DRIFT_M: [f32; MAX_LIFE_TICKS] = {
    let mut drift_m = [0.0; MAX_LIFE_TICKS];
    let mut ticks = 1;
    while ticks < MAX_LIFE_TICKS {
        drift_m[ticks] = (drift_m[ticks - 1] + TICK_S / STEPS_PER_M) * DRAG;
        ticks += 1;
    }
    drift_m
};

/// The speed that a bubble settles to.
fn rise_m_per_s(radius_m: f32) -> f32 {
    1.2 + 6.0 * radius_m
}

#[derive(Clone, Copy, Debug)]
struct Birth {
    position: Vec3,
    /// Besides its rise.
    velocity: [i16; 3],
    radius: u16,
}

#[derive(Clone, Copy, Debug)]
struct Clock {
    ticks: u8,
    life_ticks: u8,
}

/// A bubble as it is now.
#[derive(Clone, Copy, Debug)]
pub struct Bubble {
    pub position: Vec3,
    pub radius_m: f32,
    /// From 0 at birth to 1 at death.
    pub age: f32,
}

/// The live bubbles, in no order.
#[derive(Clone, Debug)]
pub struct Bubbles {
    births: Vec<Birth>,
    clocks: Vec<Clock>,
}

impl Bubbles {
    pub fn with_capacity(capacity: usize) -> Self {
        Self {
            births: Vec::with_capacity(capacity),
            clocks: Vec::with_capacity(capacity),
        }
    }

    /// Counts those that have reached the surface too, until their time is up.
    pub fn count(&self) -> usize {
        self.clocks.len()
    }

    pub fn clear(&mut self) {
        self.births.clear();
        self.clocks.clear();
    }

    pub fn spawn(&mut self, position: Vec3, velocity: Vec3, radius_m: f32, life_ticks: u8) {
        if position.y >= 0.0 {
            return;
        }
        let velocity = velocity - Vec3::Y * rise_m_per_s(radius_m);
        self.births.push(Birth {
            position,
            velocity: (velocity * STEPS_PER_M).as_i16vec3().to_array(),
            radius: (radius_m * STEPS_PER_M + 0.5) as u16,
        });
        self.clocks.push(Clock {
            ticks: 0,
            life_ticks: life_ticks.min(MAX_LIFE_TICKS as u8),
        });
    }

    /// Advances one tick.
    pub fn update(&mut self) {
        for index in (0..self.clocks.len()).rev() {
            let clock = &mut self.clocks[index];
            clock.ticks += 1;
            if clock.ticks >= clock.life_ticks {
                self.clocks.swap_remove(index);
                self.births.swap_remove(index);
            }
        }
    }

    /// Moves each by what `drift` gives for where it is.
    pub fn carry(&mut self, drift: impl Fn(Vec3) -> Vec3) {
        (self.births.iter_mut()).for_each(|birth| birth.position += drift(birth.position));
    }

    /// Those that are under the surface.
    pub fn iter(&self) -> impl Iterator<Item = Bubble> {
        let all = self.births.iter().zip(&self.clocks).map(|(birth, clock)| {
            let ticks = f32::from(clock.ticks);
            let radius_m = f32::from(birth.radius) / STEPS_PER_M;
            let [x, y, z] = birth.velocity;
            let velocity = Vec3::new(x.into(), y.into(), z.into());
            let mut position = birth.position + velocity * DRIFT_M[usize::from(clock.ticks)];
            position.y += rise_m_per_s(radius_m) * ticks * TICK_S;
            Bubble {
                position,
                radius_m,
                age: ticks / f32::from(clock.life_ticks),
            }
        });
        all.filter(|bubble| bubble.position.y < 0.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_bubble_slows_to_a_steady_rise_and_is_gone_when_its_time_is_up() {
        let (mut position, mut velocity) = (Vec3::new(3.0, -30.0, 8.0), Vec3::new(9.0, -6.0, 2.0));
        let mut bubbles = Bubbles::with_capacity(2);
        bubbles.spawn(position, Vec3::ZERO, 0.1, 1);
        bubbles.spawn(position, velocity, 0.25, 100);
        for _ in 1..100 {
            bubbles.update();
            velocity = (Vec3::Y * 2.7).lerp(velocity, DRAG);
            position += velocity * TICK_S;
            assert_eq!(bubbles.count(), 1);
            assert!(bubbles.iter().next().unwrap().position.distance(position) < 0.002);
        }
        bubbles.update();
        assert_eq!(bubbles.count(), 0);
    }

    #[test]
    fn no_bubble_is_seen_above_the_surface() {
        let mut bubbles = Bubbles::with_capacity(2);
        bubbles.spawn(Vec3::Y * 0.1, Vec3::Y * -9.0, 0.25, u8::MAX);
        bubbles.spawn(Vec3::Y * -1.0, Vec3::Y * 2.7, 0.25, u8::MAX);
        let seen = (0..u8::MAX).map(|_| {
            bubbles.update();
            bubbles.iter().count()
        });
        assert_eq!(seen.sum::<usize>(), 22);
    }
}
