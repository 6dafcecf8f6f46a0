//! A special attack: its phases, and what it does to the battle in each.

use glam::{Vec3, Vec3Swizzles};

use crate::base::maths::{
    FastMinMax, StateHasher, TICK_S, bearing_of, direction, ease, ramp, wrap_rad,
};
use crate::sim::combat::{Battle, BattleEvent, Cause, Mine, PLAYER, Sub, SubId, Target, Torpedo};
use crate::sim::mission::script::{PerDifficulty, SpecialAttack};
use crate::sim::sea::{Controls, World};
use crate::sim::time::ticks;

/// A boss swings to face the player this fast, and is facing once it is this near to it.
const SWING_RAD_PER_S: f32 = 0.9;
const FACING_RAD: f32 = 0.15;

const RAM_M_PER_S: f32 = 16.0;
/// The line of a ram or a stream is fixed this long before it starts, which is the time to leave it.
const LINE_FIXED_S: PerDifficulty<f32> = PerDifficulty([2.8, 2.4, 2.1]);
/// A ram runs on this far past where the player was.
const OVERRUN_M: f32 = 22.0;
/// A harder bump than this ends a ram.
const CRASH_M_PER_S: f32 = 3.0;

/// The stream's length, its radius at the maw, and how much that grows with each metre.
const STREAM_M: f32 = 62.0;
const STREAM_RADIUS_M: f32 = 5.0;
const STREAM_SPREAD: f32 = 0.3;
/// A mine is light, and is drawn in from this far outside the stream.
const MINE_REACH_M: f32 = 5.0;
/// It draws a boat faster than it can go astern, so the way out is across the stream.
const PULL_M_PER_S: PerDifficulty<f32> = PerDifficulty([5.5, 6.0, 6.5]);
/// The pull takes this long to build up, in which a boat that has begun to turn gets clear.
const PULL_BUILD_UP_S: f32 = 2.5;
const MINE_PULL_M_PER_S: f32 = 11.0;
/// The stream follows the player this fast, which a boat that crosses it outruns.
const STREAM_RAD_PER_S: f32 = 0.08;
/// A mine is swallowed this near to the maw, before the hull would set it off.
const SWALLOW_M: f32 = 6.0;
/// A swallowed mine costs this share of the whole hull.
const SWALLOWED_SHARE: f32 = 0.12;
/// The maw bites a hull this near, and throws it aside this fast.
const BITE_M: f32 = 3.0;
const THROWN_M_PER_S: f32 = 9.0;

/// How far off the line to the player each torpedo of a salvo starts, so that a fan which loses its
/// target misses.
const FAN_RAD: [f32; 4] = [-0.75, 0.75, -0.45, 0.45];
const SALVO_GAP_TICKS: u32 = ticks(0.25);
const BARRAGE_GAP_TICKS: u32 = ticks(0.2);

/// What a bite and a barrage do, in the boss's own torpedoes.
const BITE_POWER: f32 = 4.5;
const BARRAGE_POWER: f32 = 3.5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AttackPhase {
    /// The boat swings to face the player.
    Turn,
    /// The warning.
    WindUp,
    Strike,
    /// The boat lies open.
    Recovery,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Attack {
    pub kind: SpecialAttack,
    pub phase: AttackPhase,
    /// Where the player was when it took aim. A barrage falls on this side of the halocline.
    pub aim: Vec3,
    /// How long the phase has lasted.
    ticks: u32,
    difficulty: u8,
}

/// The tip of a boat's bow.
pub fn maw(sub: &Sub) -> Vec3 {
    sub.boat.position + sub.boat.forward() * (sub.stats.length_m / 2.0)
}

/// Whether a point is in the stream of a boat that inhales.
pub fn is_in_stream(sub: &Sub, point: Vec3) -> bool {
    is_near_stream(sub, point, 0.0)
}

/// Whether a boat that inhales draws a mine in.
fn draws_in(sub: &Sub, mine: &Mine) -> bool {
    is_near_stream(sub, mine.position, MINE_REACH_M)
}

fn is_near_stream(sub: &Sub, point: Vec3, margin_m: f32) -> bool {
    let ahead = direction(sub.boat.bearing_rad, 0.0);
    let offset = point - maw(sub);
    let along_m = offset.dot(ahead);
    (0.0..STREAM_M).contains(&along_m)
        && (offset - ahead * along_m).length()
            < STREAM_RADIUS_M + margin_m + STREAM_SPREAD * along_m
}

impl Attack {
    pub(super) fn new(kind: SpecialAttack, difficulty: u8) -> Self {
        Self {
            kind,
            phase: AttackPhase::Turn,
            aim: Vec3::ZERO,
            ticks: 0,
            difficulty,
        }
    }

    /// Whether it has yet to strike, or is striking.
    pub fn is_threat(self) -> bool {
        self.phase != AttackPhase::Recovery
    }

    /// Whether it will hurt a player who stays as they are.
    pub fn endangers_player(self, boss: &Sub, battle: &Battle, world: &World) -> bool {
        let player = &battle.subs[PLAYER];
        let at = player.boat.position;
        let mouth = maw(boss);
        match (self.kind, self.phase) {
            (_, AttackPhase::Recovery) => false,
            (SpecialAttack::Ram, AttackPhase::Strike) => {
                (at - mouth).dot(boss.boat.forward()) > 0.0
            }
            (SpecialAttack::Ram, _) => true,
            (SpecialAttack::Inhale, _) => {
                let is_cover = |mine: &Mine| {
                    draws_in(boss, mine) && mine.position.distance(mouth) < at.distance(mouth)
                };
                is_in_stream(boss, at) && !battle.hazards.mines.iter().any(is_cover)
            }
            (_, AttackPhase::Turn | AttackPhase::Strike) => false,
            (SpecialAttack::Salvo, _) => {
                !player.is_masked && !world.crosses_halocline(boss.boat.position, at)
            }
            (SpecialAttack::Barrage, _) => !world.crosses_halocline(self.aim, at),
        }
    }

    /// How far through its phase it is, from 0 to 1.
    pub fn progress(self) -> f32 {
        self.ticks as f32 / self.phase_ticks() as f32
    }

    /// The longest that the phase lasts.
    fn phase_ticks(self) -> u32 {
        use {AttackPhase::*, SpecialAttack::*};
        let seconds = match (self.kind, self.phase) {
            (_, Turn) => [5.0; 3],
            (Ram, Strike) => [5.0; 3],
            (Ram, Recovery) => [12.0, 11.0, 10.0],
            (Ram | Inhale, WindUp) => [4.4, 3.9, 3.5],
            (Inhale, Strike) => [6.0; 3],
            (Inhale, Recovery) => [2.5; 3],
            (Salvo, WindUp) => [4.5, 4.0, 3.5],
            (Barrage, WindUp) => [7.0, 6.0, 5.5],
            (Salvo | Barrage, Strike) => [1.2; 3],
            (Salvo | Barrage, Recovery) => [0.5; 3],
        };
        ticks(PerDifficulty(seconds).at(self.difficulty))
    }

    /// Whether it is made with the bow, and so needs the helm.
    fn uses_the_bow(self) -> bool {
        matches!(self.kind, SpecialAttack::Ram | SpecialAttack::Inhale)
    }

    pub(super) fn controls(self, sub: &Sub) -> Option<Controls> {
        let is_charging = (self.kind, self.phase) == (SpecialAttack::Ram, AttackPhase::Strike);
        let rise_m = (self.aim.y - sub.boat.position.y) * f32::from(self.is_threat());
        self.uses_the_bow().then_some(Controls {
            throttle: f32::from(is_charging),
            ballast: (rise_m * 0.5).clamp(-1.0, 1.0),
            ..Controls::default()
        })
    }

    /// Plays a tick, and returns the attack unless it is over.
    pub(super) fn update(mut self, id: SubId, battle: &mut Battle, world: &World) -> Option<Self> {
        let is_cut_short = match self.phase {
            AttackPhase::Turn => {
                self.take_aim(id, battle, world);
                !self.uses_the_bow()
                    || self.swing(&mut battle.subs[id], SWING_RAD_PER_S) < FACING_RAD
            }
            AttackPhase::WindUp => {
                self.wind_up(id, battle, world);
                false
            }
            AttackPhase::Strike => match self.kind {
                SpecialAttack::Ram => self.ram(id, battle),
                SpecialAttack::Inhale => self.inhale(id, battle, world),
                SpecialAttack::Salvo => self.salvo(id, battle, world),
                SpecialAttack::Barrage => self.barrage(id, battle, world),
            },
            AttackPhase::Recovery => false,
        };
        if self.uses_the_bow() && self.phase != AttackPhase::Strike {
            // A hull this heavy would otherwise coast through the whole phase.
            let velocity = &mut battle.subs[id].boat.velocity;
            velocity.x = ease(velocity.x, 0.0, 0.5);
            velocity.z = ease(velocity.z, 0.0, 0.5);
        }
        self.ticks += 1;
        if is_cut_short || self.ticks >= self.phase_ticks() {
            self.ticks = 0;
            self.phase = match self.phase {
                AttackPhase::Turn => AttackPhase::WindUp,
                AttackPhase::WindUp => AttackPhase::Strike,
                AttackPhase::Strike => AttackPhase::Recovery,
                AttackPhase::Recovery => return None,
            };
        }
        Some(self)
    }

    fn take_aim(&mut self, id: SubId, battle: &Battle, world: &World) {
        self.aim = battle.subs[PLAYER].boat.position;
        if self.uses_the_bow() {
            let clearance_m = battle.subs[id].stats.radius_m + 1.5;
            let floor_m = world.seabed.height(self.aim.x, self.aim.z) + clearance_m;
            self.aim.y = self.aim.y.at_least(floor_m).at_most(-clearance_m);
        }
    }

    /// Turns the boat towards the aim, and returns how far it has still to turn.
    fn swing(self, sub: &mut Sub, most_rad_per_s: f32) -> f32 {
        let off_rad = wrap_rad(bearing_of(self.aim - sub.boat.position) - sub.boat.bearing_rad);
        sub.boat.turn_rad_per_s = (off_rad * 4.0).clamp(-most_rad_per_s, most_rad_per_s);
        off_rad.abs()
    }

    fn wind_up(&mut self, id: SubId, battle: &mut Battle, world: &World) {
        if self.uses_the_bow() {
            let fixed_ticks = ticks(LINE_FIXED_S.at(self.difficulty));
            if self.ticks + fixed_ticks < self.phase_ticks() {
                self.take_aim(id, battle, world);
            }
            self.swing(&mut battle.subs[id], SWING_RAD_PER_S);
        } else if self.ticks == 0 {
            battle.events.push(match self.kind {
                SpecialAttack::Salvo => BattleEvent::Ping(id),
                _ => BattleEvent::Splash(self.aim),
            });
        }
    }

    /// Returns whether the charge is over.
    fn ram(self, id: SubId, battle: &mut Battle) -> bool {
        let has_crashed = battle.events.iter().any(|event| {
            matches!(*event, BattleEvent::Bump { by, speed, .. } if by == id && speed > CRASH_M_PER_S)
        });
        let boat = &mut battle.subs[id].boat;
        let ahead = direction(boat.bearing_rad, 0.0);
        let speed_m_per_s = RAM_M_PER_S * ramp(self.ticks as f32 * TICK_S, -0.1, 0.6);
        let is_past = (boat.position - self.aim).dot(ahead) > OVERRUN_M;
        if !has_crashed {
            boat.velocity = (ahead * speed_m_per_s).with_y(boat.velocity.y);
            boat.turn_rad_per_s = 0.0;
        }
        bite(id, battle) || has_crashed || is_past
    }

    /// Returns whether the maw has caught something.
    fn inhale(&mut self, id: SubId, battle: &mut Battle, world: &World) -> bool {
        self.take_aim(id, battle, world);
        let strength = ramp(self.ticks as f32 * TICK_S, 0.0, PULL_BUILD_UP_S);
        self.swing(&mut battle.subs[id], STREAM_RAD_PER_S * strength);
        let boss = &battle.subs[id];
        let mouth = maw(boss);
        let pull = |at: Vec3, m_per_s: f32| (mouth - at).normalize_or_zero() * m_per_s * TICK_S;
        let mines = &mut battle.hazards.mines;
        for mine in mines.iter_mut() {
            if draws_in(boss, mine) {
                mine.position += pull(mine.position, MINE_PULL_M_PER_S);
            }
        }
        if let Some(index) = (mines.iter()).position(|it| it.position.distance(mouth) < SWALLOW_M) {
            mines.swap_remove(index);
            let damage = boss.stats.hull * SWALLOWED_SHARE;
            let blasts = [mouth, boss.boat.position, boss.hitch()];
            battle.events.extend(blasts.map(BattleEvent::Blast));
            battle.hit(Target::Sub(id), damage, None, Cause::Mine, mouth);
            return true;
        }
        if is_in_stream(boss, battle.subs[PLAYER].boat.position) {
            let own = &mut battle.subs[PLAYER];
            let before = own.boat.clone();
            let pull_m_per_s = PULL_M_PER_S.at(self.difficulty) * strength;
            own.boat.position += pull(before.position, pull_m_per_s);
            own.boat.collide(&before, &own.stats, world);
        }
        bite(id, battle)
    }

    fn salvo(self, id: SubId, battle: &mut Battle, world: &World) -> bool {
        let Some(fan_rad) = FAN_RAD.get((self.ticks / SALVO_GAP_TICKS) as usize) else {
            return true;
        };
        if !self.ticks.is_multiple_of(SALVO_GAP_TICKS) || battle.torpedoes.is_full() {
            return false;
        }
        let (boss, player) = (&battle.subs[id], &battle.subs[PLAYER]);
        let from = boss.boat.position;
        let heading = direction(bearing_of(player.boat.position - from) + fan_rad, 0.0);
        let at = from + heading * boss.stats.radius_m;
        let mut torpedo = Torpedo::launch(id, boss, at, heading, Some(Target::Sub(PLAYER)));
        if world.crosses_halocline(from, player.boat.position) {
            torpedo.target = None;
        }
        battle.torpedoes.push(torpedo);
        battle.events.push(BattleEvent::Launch {
            by: id,
            at,
            homing: true,
        });
        false
    }

    fn barrage(self, id: SubId, battle: &mut Battle, world: &World) -> bool {
        let player = &battle.subs[PLAYER].boat;
        let (at, bearing_rad) = (player.position, player.bearing_rad);
        if self.ticks.is_multiple_of(BARRAGE_GAP_TICKS) {
            // They walk away from the bow, to each side in turn, where the player is looking.
            let step = self.ticks / BARRAGE_GAP_TICKS;
            let off_rad = if step.is_multiple_of(2) { 0.4 } else { -0.4 };
            let spot = at + direction(bearing_rad + off_rad, 0.0) * (12.0 + 5.0 * step as f32);
            let blast = spot.with_y(self.barrage_height_m(world, (step % 3) as f32 / 2.0));
            battle.events.push(BattleEvent::Blast(blast));
        }
        if self.ticks == 0 && !world.crosses_halocline(self.aim, at) {
            let damage = battle.subs[id].stats.damage * BARRAGE_POWER;
            let from = at + direction(bearing_rad, 0.0) * 5.0;
            battle.hit(
                Target::Sub(PLAYER),
                damage,
                Some(id),
                Cause::DepthCharge,
                from,
            );
        }
        false
    }

    /// A height in the water that a barrage fills, from 0 by the halocline to 1 furthest from it.
    pub fn barrage_height_m(self, world: &World, share: f32) -> f32 {
        let layer_m = world.halocline_y().unwrap_or(0.0);
        layer_m + (1.5 + 7.0 * share).copysign(self.aim.y - layer_m)
    }

    pub(super) fn hash_into(&self, hasher: &mut StateHasher) {
        let Self {
            kind,
            phase,
            aim,
            ticks,
            difficulty: _, // Fixed for the whole mission.
        } = *self;
        hasher.write_f32s(&aim.to_array());
        for number in [kind as u32, phase as u32, ticks] {
            hasher.write_u32(number);
        }
    }
}

/// Bites the player if their hull is at the maw, and returns whether it did.
fn bite(id: SubId, battle: &mut Battle) -> bool {
    let boss = &battle.subs[id];
    let (mouth, damage) = (maw(boss), boss.stats.damage * BITE_POWER);
    let abeam = direction(boss.boat.bearing_rad, 0.0).cross(Vec3::Y);
    let own = &mut battle.subs[PLAYER];
    if own.capsule().distance(mouth) > BITE_M {
        return false;
    }
    let side = (own.boat.position - mouth).xz().dot(abeam.xz());
    own.boat.velocity = abeam * THROWN_M_PER_S.copysign(side);
    battle.events.push(BattleEvent::Blast(mouth));
    battle.hit(Target::Sub(PLAYER), damage, Some(id), Cause::Ram, mouth);
    true
}
