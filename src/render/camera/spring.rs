//! A critically damped spring. Unlike `ease`, it starts gently when its goal jumps.

use std::ops::{Add, Mul, Sub};

use crate::base::maths::TICK_S;

#[derive(Clone, Copy, Debug, Default)]
pub struct Spring<T> {
    pub value: T,
    per_tick: T,
}

impl<T> Spring<T>
where
    T: Copy + Default + Add<Output = T> + Sub<Output = T> + Mul<f32, Output = T>,
{
    pub fn at_rest(value: T) -> Self {
        Self {
            value,
            per_tick: T::default(),
        }
    }

    /// Advances one tick. It trails a goal that moves steadily by `lag_s`.
    pub fn update(&mut self, goal: T, lag_s: f32) {
        let rate = 2.0 * TICK_S / lag_s;
        self.per_tick = self.per_tick * (1.0 - 2.0 * rate) + (goal - self.value) * (rate * rate);
        self.value = self.value + self.per_tick;
    }
}
