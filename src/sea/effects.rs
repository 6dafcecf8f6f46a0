//! Bubbles, silt, flashes and debris. They are for show: play never depends on them.

use glam::Vec3;

use super::{Dive, Happening};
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

    /// Moves on by a tick, and adds what the dive stirs up with its levers at these positions.
    pub fn tick(&mut self, dive: &Dive, throttle: f32, ballast: f32) {
        self.particles.retain_mut(|particle| {
            let drift = match particle.kind {
                Kind::Bubble => 1.2 + particle.radius_m * 6.0,
                Kind::Cloud => 0.4,
                Kind::Flash | Kind::Ring => 0.0,
                Kind::Spark => -2.0,
            };
            particle.velocity = particle.velocity.lerp(Vec3::Y * drift, 0.05).map(snap);
            particle.position += particle.velocity * TICK_S;
            particle.age += particle.age_per_tick;
            particle.age < 1.0 && (particle.kind != Kind::Bubble || particle.position.y < 0.0)
        });

        let (boat, forward) = (&dive.boat, dive.boat.forward());
        if self.dice.between(0.0, 1.0) < 0.04 + 0.6 * throttle.abs() {
            let screw = boat.position - forward * *dive.design.length_m * 0.5;
            self.scatter(1, Kind::Bubble, screw, 2.2, 0.1, 1.2);
        }
        if self.dice.between(0.0, 1.0) < -0.5 * ballast {
            let vent = boat.position
                + forward * self.dice.between(-2.5, 3.0)
                + Vec3::Y * *dive.design.radius_m;
            self.scatter(1, Kind::Bubble, vent, 1.5, 0.14, 1.5);
        }
        for torpedo in &dive.torpedoes {
            self.scatter(
                1,
                Kind::Bubble,
                torpedo.position - torpedo.heading,
                0.8,
                0.2,
                0.9,
            );
        }
        for happening in &dive.happenings {
            match *happening {
                Happening::Launch(at) => self.scatter(14, Kind::Bubble, at, 4.0, 0.22, 1.1),
                Happening::Bump(at, speed) => {
                    self.scatter(2 + speed as usize / 2, Kind::Cloud, at, 3.0, 1.6, 1.8)
                }
                Happening::Blast(at) => {
                    self.add(Kind::Ring, at, Vec3::ZERO, 11.0, 0.55);
                    self.add(Kind::Flash, at, Vec3::ZERO, 8.0, 0.6);
                    self.scatter(5, Kind::Cloud, at, 8.0, 3.8, 2.6);
                    self.scatter(22, Kind::Spark, at, 26.0, 0.4, 1.1);
                    self.scatter(26, Kind::Bubble, at, 13.0, 0.45, 2.4);
                }
            }
        }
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
