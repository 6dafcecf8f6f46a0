//! Stages the end of a sunk hull: a chain of blasts, the break, the air going up, and the landing.
//!
//! Each beat falls a fixed time after the hull was sunk, so a replay, the kill cam and a cutscene's
//! copy of the battle all show it with no event. It is for show: play never depends on it.

use glam::{Affine3A, Vec3};

use super::cue::{Cue, CueKind, Cues};
use super::effects::{AIR_M_PER_S, Effects, ParticleKind};
use crate::base::maths::{Capsule, FastMinMax, Rng, TICK_S, TICKS_PER_SECOND, ramp, rotation};
use crate::sim::combat::{Battle, MAX_SUBS, Ship, ShipKind, Sub};
use crate::sim::sea::World;

/// A clock that moves on by more than this has jumped, and the beats between are left out.
const MAX_STEP_TICKS: u32 = 16;
/// Any wreck is on the seabed by this age.
const SETTLED_TICKS: u32 = 40 * TICKS_PER_SECOND;
/// A giant burns for nearly four seconds before it breaks.
const GIANT_BREAK_TICK: u32 = 228;
/// Nothing farther from the eye than this spawns particles.
const IN_SIGHT_M: f32 = 100.0;

/// A hull that has been sunk.
#[derive(Clone, Copy, Debug)]
pub struct Wreck {
    length_m: f32,
    radius_m: f32,
    /// How many blasts run along it before it breaks.
    blasts: u32,
    break_tick: u32,
    age_ticks: u32,
}

impl Wreck {
    pub fn of_sub(sub: &Sub, tick: u32) -> Option<Self> {
        let age_ticks = tick.wrapping_sub(sub.sunk_at?);
        let (length_m, radius_m) = (sub.stats.length_m, sub.stats.radius_m);
        Some(if sub.stats.is_giant() {
            Self {
                length_m,
                radius_m,
                blasts: 18,
                break_tick: GIANT_BREAK_TICK,
                age_ticks,
            }
        } else {
            Self::new(length_m, radius_m, age_ticks)
        })
    }

    pub fn of_ship(ship: &Ship, tick: u32) -> Option<Self> {
        let age_ticks = tick.wrapping_sub(ship.sunk_at?);
        let radius_m = ship.capsule().radius;
        Some(Self::new(ship.kind.length_m(), radius_m, age_ticks))
    }

    /// The more hull there is, the longer it holds together.
    fn new(length_m: f32, radius_m: f32, age_ticks: u32) -> Self {
        let bulk_m2 = length_m * radius_m;
        let blasts = ((bulk_m2 / 5.5) as u32).clamp(1, 4) + (bulk_m2 / 90.0) as u32;
        Self {
            length_m,
            radius_m,
            blasts,
            break_tick: 14 * blasts,
            age_ticks,
        }
    }

    /// From 0 for the smallest boat to 1 for the largest hulls.
    fn grandeur(&self) -> f32 {
        ramp(self.radius_m, 0.8, 4.0).sqrt()
    }

    /// Once it has broken, where its fore and aft halves lie in the hull's own space.
    #[inline(never)]
    pub fn halves(&self) -> Option<[Affine3A; 2]> {
        let broken_s = self.age_ticks.checked_sub(self.break_tick)? as f32 * TICK_S;
        // They are thrown apart, and the water slows them. A long hull is slow to move.
        let thrown = broken_s / (broken_s + 0.04 * self.length_m);
        // Its back is broken, so the ends rise, until it lies down on the seabed.
        let bend_rad = 0.6 * thrown * (1.0 - 0.7 * ramp(broken_s, 5.0, 14.0));
        let gap_m = (1.0 + 0.05 * self.length_m) * thrown;
        Some([-1.0, 1.0].map(|side| {
            let middle = Vec3::Z * (side * self.length_m / 4.0);
            let turn = rotation(Vec3::X, -side * bend_rad)
                * rotation(Vec3::new(0.0, 0.6, side * 0.8), 0.45 * thrown);
            let moved = middle + Vec3::Z * (side * gap_m);
            Affine3A::from_rotation_translation(turn, moved - turn * middle)
        }))
    }

    /// The blasts come quicker towards the break, after a moment's hush.
    fn blast_tick(&self, blast: u32) -> u32 {
        let share = blast as f32 / self.blasts as f32;
        2 + (self.break_tick as f32 * 0.9 * share * (1.4 - 0.4 * share)) as u32
    }
}

/// Plays the beats of every wreck.
#[derive(Clone, Debug)]
pub struct Sinkings {
    last_tick: u32,
    /// A bit for each boat, and then each ship, whose wreck has struck the seabed.
    landed: u64,
    rng: Rng,
}

impl Sinkings {
    pub fn new(seed: u64) -> Self {
        Self {
            last_tick: 0,
            landed: 0,
            rng: Rng::new(seed, "sinkings"),
        }
    }

    /// Plays the beats that have fallen since the last call.
    pub fn update(
        &mut self,
        battle: &Battle,
        world: &World,
        eye: Vec3,
        effects: &mut Effects,
        cues: &mut Cues,
    ) {
        let tick = battle.tick;
        let step_ticks = tick.wrapping_sub(std::mem::replace(&mut self.last_tick, tick));
        let is_due = |sunk_at: Option<u32>| {
            step_ticks > 0 && sunk_at.is_some_and(|at| tick.wrapping_sub(at) < SETTLED_TICKS)
        };
        let mut play = |index: usize, wreck: Option<Wreck>, hull: Capsule, can_land: bool| {
            let Some(wreck) = wreck else { return };
            let mut stage = Stage {
                wreck,
                hull,
                step_ticks,
                eye,
                distance_m: hull.distance(eye),
                effects,
                cues,
                rng: &mut self.rng,
            };
            let bit = 1 << index;
            if wreck.age_ticks <= step_ticks {
                self.landed &= !bit;
            }
            let lands = can_land && self.landed & bit == 0 && stage.is_aground(world);
            self.landed |= if lands { bit } else { 0 };
            if step_ticks <= MAX_STEP_TICKS {
                stage.play(lands);
            }
        };
        for (index, sub) in battle.subs.iter().enumerate() {
            if is_due(sub.sunk_at) {
                play(index, Wreck::of_sub(sub, tick), sub.capsule(), true);
            }
        }
        for (index, ship) in (MAX_SUBS..).zip(battle.ships.iter()) {
            if is_due(ship.sunk_at) {
                let can_land = ship.kind != ShipKind::Relay;
                play(index, Wreck::of_ship(ship, tick), ship.capsule(), can_land);
            }
        }
    }
}

/// One wreck in one tick.
struct Stage<'a> {
    wreck: Wreck,
    hull: Capsule,
    step_ticks: u32,
    eye: Vec3,
    /// From the eye.
    distance_m: f32,
    effects: &'a mut Effects,
    cues: &'a mut Cues,
    rng: &'a mut Rng,
}

impl Stage<'_> {
    fn middle(&self) -> Vec3 {
        self.hull.a.midpoint(self.hull.b)
    }

    /// Moves a point on the hull's axis out to the plating that faces the eye, where fire can be seen.
    /// On a ship that is the part under water.
    fn outside(&self, on_axis: Vec3) -> Vec3 {
        let at = on_axis + (self.eye - on_axis).normalize_or_zero() * (1.3 * self.hull.radius);
        at.with_y(at.y.at_most(-0.7 * self.hull.radius))
    }

    fn is_in_sight(&self) -> bool {
        self.distance_m < IN_SIGHT_M
    }

    /// Whether the wreck has just reached this age.
    fn has_reached(&self, age_ticks: u32) -> bool {
        self.wreck.age_ticks.wrapping_sub(age_ticks) < self.step_ticks
    }

    fn is_aground(&self, world: &World) -> bool {
        let is_down = |at: Vec3| at.y - world.seabed.height(at.x, at.z) < self.hull.radius + 0.6;
        self.wreck.age_ticks > self.wreck.break_tick
            && (is_down(self.hull.a) || is_down(self.hull.b))
    }

    #[inline(never)]
    fn play(&mut self, lands: bool) {
        let wreck = self.wreck;
        if self.has_reached(wreck.break_tick) {
            self.break_up();
        } else if wreck.age_ticks > wreck.break_tick {
            self.vent_air();
        } else if let Some(blast) =
            (0..wreck.blasts).find(|&it| self.has_reached(wreck.blast_tick(it)))
        {
            self.blast(blast);
        }
        if lands {
            self.land();
        }
    }

    /// Each blast is at the other end from the last, and nearer to where the hull will break.
    #[cold]
    fn blast(&mut self, number: u32) {
        let Wreck {
            radius_m, blasts, ..
        } = self.wreck;
        let out = 0.5 - 0.4 * number as f32 / blasts as f32;
        let along = 0.5 + if number.is_multiple_of(2) { out } else { -out };
        let at = self.outside(self.hull.a.lerp(self.hull.b, along));
        let at = at + self.rng.in_ball() * (0.7 * radius_m);
        let grandeur = self.wreck.grandeur();
        let strength = self.rng.between(0.35, 0.55) + 0.25 * grandeur;
        Cue::add(self.cues, CueKind::Blast, at, strength);
        if number % 3 == 1 {
            self.effects.raise_plume(at);
        }
        if self.is_in_sight() {
            let size_m = 2.9 + 0.7 * radius_m;
            let effects = &mut *self.effects;
            effects.spawn(
                ParticleKind::Flash,
                at,
                Vec3::ZERO,
                size_m,
                0.36 + 0.2 * grandeur,
            );
            effects.spawn_burst(1, ParticleKind::Smoke, at, 9.0, 0.55 * size_m, 1.3);
            effects.spawn_burst(6, ParticleKind::Spark, at, 30.0, 0.4, 0.9);
            effects.light_up(0.25 * ramp(self.distance_m, IN_SIGHT_M, 30.0));
        }
    }

    #[cold]
    fn break_up(&mut self) {
        let (at, grandeur) = (self.outside(self.middle()), self.wreck.grandeur());
        Cue::add(self.cues, CueKind::Break, at, 0.6 + 0.4 * grandeur);
        self.effects.raise_plume(at);
        if !self.is_in_sight() {
            return;
        }
        let effects = &mut *self.effects;
        let size_m = 4.2 + 9.0 * grandeur;
        let life_s = 0.42 + 0.9 * grandeur;
        effects.spawn(
            ParticleKind::Ring,
            at,
            Vec3::ZERO,
            2.0 * size_m,
            life_s * 0.8,
        );
        effects.spawn(ParticleKind::Flash, at, Vec3::ZERO, size_m, life_s);
        // Lesser fireballs are flung out of the first, the farther the larger the hull.
        let fling_m_per_s = 16.0 + 16.0 * grandeur;
        for _ in 0..2 + (3.0 * grandeur) as usize {
            // Across the view, and not into the hull or at the eye.
            let way = self
                .rng
                .in_ball()
                .cross(at - self.eye)
                .normalize_or(Vec3::Y);
            let from = at + way * self.wreck.radius_m;
            let size_m = size_m * self.rng.between(0.3, 0.42);
            effects.spawn(
                ParticleKind::Flash,
                from,
                way * fling_m_per_s,
                size_m,
                life_s,
            );
        }
        let plates = 10 + (14.0 * grandeur) as usize;
        let plate_m = 0.4 + 0.4 * grandeur;
        effects.spawn_burst(
            plates,
            ParticleKind::Spark,
            at,
            1.5 * fling_m_per_s,
            plate_m,
            3.2,
        );
        effects.spawn_burst(2, ParticleKind::Smoke, at, 10.0, 0.45 * size_m, 3.0);
        effects.spawn_burst(14, ParticleKind::Bubble, at, 20.0, 0.55, 2.0);
        effects.light_up((0.55 + 0.45 * grandeur) * ramp(self.distance_m, 1.5 * IN_SIGHT_M, 40.0));
    }

    /// The hull's air boils up in a column, which reaches for the surface and then thins.
    fn vent_air(&mut self) {
        let broken_ticks = self.wreck.age_ticks - self.wreck.break_tick;
        let broken_s = broken_ticks as f32 * TICK_S;
        let grandeur = self.wreck.grandeur();
        let flow = ramp(broken_s, 3.0 + 4.0 * grandeur, 1.0);
        if flow == 0.0 || broken_ticks % 5 >= self.step_ticks || !self.is_in_sight() {
            return;
        }
        let source = self.middle() + self.rng.in_ball() * (0.6 * self.wreck.radius_m);
        // A puff lasts until it has reached the surface.
        let life_s = (-source.y / AIR_M_PER_S).at_most(4.0);
        if life_s > 0.3 {
            let puff_m = (1.9 + 1.6 * grandeur) * (0.5 + 0.5 * flow);
            let effects = &mut *self.effects;
            effects.spawn_burst(1, ParticleKind::Air, source, 4.0, puff_m, 1.3 * life_s);
            let risen = Vec3::Y * (self.rng.between(0.0, broken_s.at_most(life_s)) * AIR_M_PER_S);
            effects.spawn_burst(1, ParticleKind::Bubble, source + risen, 7.0, 0.6, 1.2);
        }
    }

    #[cold]
    fn land(&mut self) {
        let grandeur = self.wreck.grandeur();
        Cue::add(
            self.cues,
            CueKind::Landing,
            self.middle(),
            0.5 + 0.5 * grandeur,
        );
        if self.is_in_sight() {
            let Capsule { a, b, radius } = self.hull;
            let aside = (b - a).cross(Vec3::Y).normalize_or(Vec3::X);
            for (along, side) in [
                (0.0, 1.0),
                (0.2, -1.0),
                (0.5, 1.0),
                (0.7, -1.0),
                (1.0, 1.0),
                (1.0, -1.0),
            ] {
                let way = aside * side;
                let from = a.lerp(b, along) + way * radius - Vec3::Y * (0.4 * radius);
                let velocity = way * self.rng.between(6.0, 12.0);
                (self.effects).spawn(ParticleKind::Cloud, from, velocity, 1.4 + radius, 4.0);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use glam::Vec2;

    use super::*;
    use crate::base::assets::RepoStorage;
    use crate::sim::combat::Team;
    use crate::sim::loadout::BoatClass;

    const SPOT: Vec3 = Vec3::new(180.0, -8.0, 180.0);

    /// The tick and kind of each cue of a hull that sinks, when only one tick in `stride` is shown.
    fn beats(victim: &str, stride: u32) -> Vec<(u32, CueKind)> {
        let world = &World::reef();
        let mut battle = Battle::new(world);
        if victim == "tanker" {
            let route = vec![Vec2::splat(SPOT.x)];
            (battle.ships).push(Ship::new(ShipKind::Tanker, Team::Red, route, 0.0, world));
        } else {
            let stats = BoatClass::load(&RepoStorage, victim).unwrap().stats();
            battle.subs.push(Sub::new(Team::Red, stats, SPOT, 0.0));
        }
        let victim = battle.targets().next().unwrap();
        battle.damage(victim, f32::MAX, None);
        let (mut sinkings, mut effects) = (Sinkings::new(1), Effects::new(1));
        let mut beats = Vec::new();
        while battle.tick < 1800 {
            (0..stride).for_each(|_| battle.step(world));
            let cues = &mut Cues::new();
            sinkings.update(&battle, world, SPOT, &mut effects, cues);
            beats.extend(cues.iter().map(|cue| (battle.tick, cue.kind)));
        }
        beats
    }

    #[test]
    fn a_larger_hull_has_more_blasts_before_it_breaks_and_each_lands_once() {
        let deaths = ["sprat", "walrus", "tanker", "leviathan"].map(|victim| {
            let beats = beats(victim, 1);
            let [
                blasts @ ..,
                (break_tick, CueKind::Break),
                (_, CueKind::Landing),
            ] = &beats[..]
            else {
                panic!("{victim}: {beats:?}");
            };
            assert!(blasts.iter().all(|it| it.1 == CueKind::Blast));
            (blasts.len(), *break_tick)
        });
        assert!(
            deaths.is_sorted_by(|a, b| a.0 < b.0 && a.1 < b.1),
            "{deaths:?}"
        );
        assert!(deaths[0].1 < 20 && deaths[3].1 > 180);
    }

    #[test]
    fn a_fast_replay_shows_every_beat_and_a_jump_shows_none() {
        let kinds = |stride| Vec::from_iter(beats("walrus", stride).into_iter().map(|it| it.1));
        assert_eq!(kinds(4), kinds(1));
        assert_eq!(kinds(600), []);
    }
}
