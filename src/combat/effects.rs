//! Bubbles, silt, flashes and debris. They are for show: play never depends on them.

use glam::Vec3;

use crate::maths::{Capsule, Dice, TICK_S, snap};

/// With this many alive, no more are made.
const MAX_PARTICLES: usize = 320;
/// How far from a blast fish take fright.
const FRIGHT_M: f32 = 13.0;

/// What a particle is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// Air, on its way up.
    Bubble,
    /// A cloud of sand or smoke.
    Cloud,
    /// The fireball of a blast.
    Flash,
    /// Its shock wave.
    Ring,
    /// A hot fragment.
    Spark,
}

/// One particle.
#[derive(Clone, Copy, Debug)]
pub struct Particle {
    /// What it is.
    pub kind: Kind,
    /// Where.
    pub position: Vec3,
    /// At its largest.
    pub radius_m: f32,
    /// From 0 at birth to 1 at death.
    pub age: f32,
    velocity: Vec3,
    age_per_tick: f32,
}

/// All the particles.
#[derive(Clone, Debug)]
pub struct Effects {
    particles: Vec<Particle>,
    dice: Dice,
}

impl Effects {
    /// None yet.
    pub fn new(seed: u64) -> Self {
        Self {
            particles: Vec::with_capacity(MAX_PARTICLES),
            dice: Dice::new(seed, "effects"),
        }
    }

    /// Those alive, oldest first.
    pub fn particles(&self) -> &[Particle] {
        &self.particles
    }

    /// The water that blasts are shaking.
    pub fn frights(&self) -> impl Iterator<Item = Capsule> {
        let rings = self
            .particles
            .iter()
            .filter(|particle| particle.kind == Kind::Ring);
        rings.map(|ring| Capsule::sphere(ring.position, FRIGHT_M))
    }

    /// Throws particles every way, each with up to this speed, radius and life.
    fn scatter(
        &mut self,
        count: usize,
        kind: Kind,
        at: Vec3,
        speed: f32,
        radius_m: f32,
        life_s: f32,
    ) {
        for _ in 0..count {
            let (velocity, share) = (self.dice.in_ball() * speed, self.dice.between(0.55, 1.0));
            self.add(
                kind,
                at + velocity * 0.06,
                velocity,
                radius_m * share,
                life_s * share,
            );
        }
    }

    fn add(&mut self, kind: Kind, position: Vec3, velocity: Vec3, radius_m: f32, life_s: f32) {
        if self.particles.len() < MAX_PARTICLES {
            let age_per_tick = TICK_S / life_s;
            self.particles.push(Particle {
                kind,
                position,
                radius_m,
                age: 0.0,
                velocity,
                age_per_tick,
            });
        }
    }
}
