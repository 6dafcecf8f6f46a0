//! Particles: bubbles, silt, flashes and debris. They are for show: play never depends on them.

use glam::Vec3;

use super::bubbles::Bubbles;
use crate::base::maths::{Capsule, FastMinMax, Rng, TICK_S};
use crate::sim::combat::{Battle, BattleEvent, PLAYER, Sub, SubId, Target, Team};
use crate::sim::sea::Currents;

/// With this many alive, no more are spawned.
const MAX_PARTICLES: usize = 320;
/// A particle's radius and velocity are fixed-point numbers, with this many steps to a metre.
const STEPS_PER_M: f32 = 512.0;
/// How far from a blast fish take fright.
const FRIGHT_M: f32 = 13.0;
/// How fast a gout of air rises.
pub(super) const AIR_M_PER_S: f32 = 11.0;
/// The brightest glare has gone in this time.
const GLARE_S: f32 = 0.6;

/// Nothing farther from the eye than this spawns particles.
const IN_SIGHT_M: f32 = 90.0;
/// A blast above this depth throws up a plume, which lasts this long.
const PLUME_DEPTH_M: f32 = 7.0;
const PLUME_S: f32 = 2.6;
const MAX_PLUMES: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ParticleKind {
    /// Kept apart from the rest, in [`Bubbles`].
    Bubble,
    /// A cloud of silt.
    Cloud,
    /// What a blast leaves in the water.
    Smoke,
    /// A gout of air from a wreck.
    Air,
    /// The halocline's haze, stirred by a boat.
    Haze,
    /// The sun on a frightened fish.
    Glint,
    /// The fireball of a blast.
    Flash,
    /// A blast's shock wave.
    Ring,
    /// A hot fragment.
    Spark,
}

/// One particle. It is small, since every frame reads each of them twice.
#[derive(Clone, Copy, Debug)]
pub struct Particle {
    pub kind: ParticleKind,
    pub position: Vec3,
    /// The velocity and radius are fixed-point: see [`STEPS_PER_M`].
    velocity: [i16; 3],
    radius: u16,
    ticks: u8,
    life_ticks: u8,
}

impl Particle {
    /// The radius at its largest.
    pub fn radius_m(&self) -> f32 {
        f32::from(self.radius) / STEPS_PER_M
    }

    /// From 0 at birth to 1 at death.
    pub fn age(&self) -> f32 {
        f32::from(self.ticks) / f32::from(self.life_ticks)
    }

    /// Advances one tick, and returns whether the particle is still alive.
    fn update(&mut self) -> bool {
        let steps = |metres: f32| (metres * STEPS_PER_M) as i32;
        let rise = match self.kind {
            ParticleKind::Cloud | ParticleKind::Smoke => steps(0.4),
            ParticleKind::Air => steps(AIR_M_PER_S),
            ParticleKind::Bubble
            | ParticleKind::Flash
            | ParticleKind::Ring
            | ParticleKind::Haze
            | ParticleKind::Glint => 0,
            ParticleKind::Spark => steps(-2.0),
        };
        for (axis, goal) in [0, rise, 0].into_iter().enumerate() {
            // Drag: the speed moves a twentieth of the way to the goal.
            let speed = i32::from(self.velocity[axis]);
            let speed = speed + (((goal - speed) * 13 + 128) >> 8);
            self.velocity[axis] = speed as i16;
            self.position[axis] += speed as f32 * (TICK_S / STEPS_PER_M);
        }
        self.ticks += 1;
        self.ticks < self.life_ticks && (self.kind != ParticleKind::Air || self.position.y < 0.0)
    }
}

/// All live particles and plumes.
#[derive(Clone, Debug)]
pub struct Effects {
    particles: Vec<Particle>,
    bubbles: Bubbles,
    /// Where each plume stands, and its age from 0 to 1.
    pub plumes: Vec<(Vec3, f32)>,
    /// The share of each burst's particles that is spawned. `fractional_count` carries the
    /// remainder to the next burst.
    pub density: f32,
    fractional_count: f32,
    /// How far currents have moved the water round the eye.
    pub carried_m: Vec3,
    glare: f32,
    rng: Rng,
}

impl Effects {
    pub fn new(seed: u64) -> Self {
        Self {
            particles: Vec::with_capacity(MAX_PARTICLES),
            bubbles: Bubbles::with_capacity(MAX_PARTICLES),
            plumes: Vec::with_capacity(MAX_PLUMES),
            density: 1.0,
            fractional_count: 0.0,
            carried_m: Vec3::ZERO,
            glare: 0.0,
            rng: Rng::new(seed, "effects"),
        }
    }

    /// Lets the currents move all that is in the water, for a tick.
    #[inline(never)]
    pub fn carry(&mut self, currents: &Currents, eye: Vec3) {
        let drift = |at: Vec3| currents.at(at) * TICK_S;
        self.carried_m += drift(eye);
        self.bubbles.carry(drift);
        (self.particles.iter_mut()).for_each(|it| it.position += drift(it.position));
    }

    pub fn clear(&mut self) {
        self.particles.clear();
        self.bubbles.clear();
        self.plumes.clear();
        self.glare = 0.0;
    }

    /// How brightly a wreck's blasts light the water, from 0 to 1.
    pub fn glare(&self) -> f32 {
        self.glare
    }

    pub(super) fn light_up(&mut self, glare: f32) {
        self.glare = self.glare.at_least(glare);
    }

    /// Throws up a plume over a blast, if that is shallow enough.
    pub(super) fn raise_plume(&mut self, at: Vec3) {
        if at.y > -PLUME_DEPTH_M && self.plumes.len() < MAX_PLUMES {
            self.plumes.push((at, 0.0));
        }
    }

    /// Adds the flash of a fish that bolts from a hidden hull. It is never shed.
    pub fn glint_by(&mut self, hull: &Capsule, radius_m: f32) {
        let way = self.rng.in_ball().normalize_or(Vec3::Y);
        let at = hull.a.lerp(hull.b, self.rng.between(0.0, 1.0)) + way * (hull.radius + 1.0);
        self.spawn(ParticleKind::Glint, at, way * 8.0, radius_m, 0.3);
    }

    pub fn bubbles(&self) -> &Bubbles {
        &self.bubbles
    }

    fn count(&self) -> usize {
        self.particles.len() + self.bubbles.count()
    }

    /// All but the bubbles, oldest first.
    pub fn particles(&self) -> &[Particle] {
        &self.particles
    }

    /// The water round recent blasts, which fish flee from.
    pub fn shock_waves(&self) -> impl Iterator<Item = Capsule> {
        let rings = self
            .particles
            .iter()
            .filter(|particle| particle.kind == ParticleKind::Ring);
        rings.map(|ring| Capsule::sphere(ring.position, FRIGHT_M))
    }

    /// Advances one tick, and spawns particles for what happened within sight of `eye`. Only a boat
    /// that `is_shown` leaves bubbles, which would otherwise give away an unfound one.
    pub fn update(&mut self, battle: &Battle, eye: Vec3, is_shown: &dyn Fn(SubId) -> bool) {
        self.update_particles();
        let is_near = |at: Vec3| at.distance_squared(eye) < IN_SIGHT_M * IN_SIGHT_M;
        let is_known = |id: SubId| battle.subs[id].team == Team::Blue || is_shown(id);
        for event in &battle.events {
            if let BattleEvent::Blast(at) = *event {
                self.raise_plume(at);
            }
            match *event {
                BattleEvent::Launch { at, .. } if is_near(at) => {
                    self.spawn_burst(10, ParticleKind::Bubble, at, 4.0, 0.22, 1.1)
                }
                BattleEvent::Bump { by, at, speed } if is_near(at) && is_known(by) => self
                    .spawn_burst(
                        2 + speed as usize / 2,
                        ParticleKind::Cloud,
                        at,
                        3.0,
                        1.6,
                        1.8,
                    ),
                BattleEvent::Blast(at) if is_near(at) => self.spawn_blast(at),
                BattleEvent::Splash(at) if is_near(at) => {
                    self.spawn_burst(24, ParticleKind::Bubble, at.with_y(-3.0), 14.0, 0.4, 1.5)
                }
                BattleEvent::Ability { by, at }
                    if is_near(at) && battle.perception(PLAYER).notices_ability(by, at) =>
                {
                    self.spawn_burst(16, ParticleKind::Bubble, at, 9.0, 0.3, 1.0)
                }
                BattleEvent::DecoyBurst { at, .. } if is_near(at) => {
                    self.spawn(ParticleKind::Ring, at, Vec3::ZERO, 5.0, 0.4);
                    self.spawn_burst(36, ParticleKind::Bubble, at, 16.0, 0.5, 1.4)
                }
                BattleEvent::Mask(sub, _) | BattleEvent::Supplied(sub, _)
                    if is_near(battle.subs[sub].boat.position) && is_known(sub) =>
                {
                    self.spawn_burst(
                        30,
                        ParticleKind::Bubble,
                        battle.subs[sub].boat.position,
                        13.0,
                        0.3,
                        1.0,
                    );
                }
                _ => {}
            }
        }
        // Trails leave room for the next blast.
        if self.count() < MAX_PARTICLES * 2 / 3 {
            for torpedo in battle
                .torpedoes
                .iter()
                .filter(|torpedo| is_near(torpedo.position))
            {
                if (battle.tick ^ u32::from(torpedo.is_homing)).is_multiple_of(2) {
                    self.spawn_burst(
                        1,
                        ParticleKind::Bubble,
                        torpedo.position - torpedo.heading,
                        0.8,
                        0.28,
                        0.9,
                    );
                }
            }
            for (id, sub) in battle.subs.with_ids() {
                if !sub.is_masked && !sub.is_silent() && is_near(sub.boat.position) && is_shown(id)
                {
                    self.spawn_trail(sub, battle.tick);
                } else if sub
                    .decoy
                    .as_ref()
                    .is_some_and(|it| is_near(it.boat.position))
                {
                    (sub.double().iter()).for_each(|it| self.spawn_trail(it, battle.tick));
                }
            }
            for ship in battle
                .targets()
                .filter(|target| matches!(target, Target::Ship(_)))
            {
                let Some((_, hull, velocity)) = battle.afloat(ship) else {
                    continue;
                };
                if is_near(hull.a) && self.rng.between(0.0, 20.0) < velocity.length() {
                    self.spawn_burst(1, ParticleKind::Bubble, hull.a.with_y(-2.5), 5.0, 0.45, 1.4);
                }
            }
        }
    }

    fn update_particles(&mut self) {
        self.particles.retain_mut(Particle::update);
        self.bubbles.update();
        self.glare = (self.glare - TICK_S / GLARE_S).at_least(0.0);
        self.plumes
            .iter_mut()
            .for_each(|(_, age)| *age += TICK_S / PLUME_S);
        self.plumes.retain(|(_, age)| *age < 1.0);
    }

    /// The bubbles of a boat's screw, its vents, and its leaks.
    fn spawn_trail(&mut self, sub: &Sub, tick: u32) {
        let at = sub.boat.position;
        let (screw, vents) = match sub.sunk_at {
            Some(sunk) => (
                0.0,
                if tick.wrapping_sub(sunk) < 600 {
                    0.6
                } else {
                    0.03
                },
            ),
            None if sub.leak_ticks > 0 => (0.4 * sub.controls.throttle.abs(), 0.7),
            None => (
                0.03 + 0.4 * sub.controls.throttle.abs(),
                -0.3 * sub.controls.ballast,
            ),
        };
        if self.rng.between(0.0, 1.0) < screw {
            self.spawn_burst(
                1,
                ParticleKind::Bubble,
                at - sub.boat.forward() * sub.stats.length_m * 0.5,
                2.2,
                0.09 * sub.stats.radius_m,
                1.2,
            );
        }
        if self.rng.between(0.0, 1.0) < vents {
            let vent = at
                + sub.boat.forward() * self.rng.between(-0.3, 0.3) * sub.stats.length_m
                + Vec3::Y * sub.stats.radius_m;
            self.spawn_burst(1, ParticleKind::Bubble, vent, 2.0, 0.1 + 0.25 * vents, 1.5);
        }
    }

    #[inline(never)]
    fn spawn_blast(&mut self, at: Vec3) {
        self.spawn(ParticleKind::Ring, at, Vec3::ZERO, 7.5, 0.45);
        self.spawn(ParticleKind::Flash, at, Vec3::ZERO, 5.5, 0.45);
        self.spawn_burst(2, ParticleKind::Smoke, at, 8.0, 3.0, 1.8);
        self.spawn_burst(14, ParticleKind::Spark, at, 26.0, 0.4, 1.0);
        self.spawn_burst(14, ParticleKind::Bubble, at, 13.0, 0.45, 1.8);
    }

    /// Spawns particles in all directions, each with up to this speed, radius and life.
    pub(super) fn spawn_burst(
        &mut self,
        count: usize,
        kind: ParticleKind,
        at: Vec3,
        speed_m_per_s: f32,
        radius_m: f32,
        life_s: f32,
    ) {
        let due = self.fractional_count + count as f32 * self.density;
        self.fractional_count = due - due as usize as f32;
        for _ in 0..due as usize {
            let velocity = self.rng.in_ball() * speed_m_per_s;
            let share = self.rng.between(0.55, 1.0);
            self.spawn(
                kind,
                at + velocity * 0.06,
                velocity,
                radius_m * share,
                life_s * share,
            );
        }
    }

    #[inline(never)]
    pub(super) fn spawn(
        &mut self,
        kind: ParticleKind,
        position: Vec3,
        velocity: Vec3,
        radius_m: f32,
        life_s: f32,
    ) {
        if self.count() == MAX_PARTICLES {
            return;
        }
        let life_ticks = ((life_s / TICK_S + 0.5) as u8).max(1);
        if kind == ParticleKind::Bubble {
            self.bubbles.spawn(position, velocity, radius_m, life_ticks);
        } else {
            self.particles.push(Particle {
                kind,
                position,
                velocity: (velocity * STEPS_PER_M).as_i16vec3().to_array(),
                radius: (radius_m * STEPS_PER_M + 0.5) as u16,
                ticks: 0,
                life_ticks,
            });
        }
    }
}
