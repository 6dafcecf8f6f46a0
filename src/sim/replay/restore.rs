//! Turns records into the state of a battle as one seat sees it, which is with its own boat first
//! and blue. Any values give a battle that can be drawn.

use glam::Vec3;

use super::records::*;
use crate::base::maths::{TICK_S, wrap_rad};
use crate::chat::{PlayerName, is_name_char};
use crate::sim::combat::{
    AbilityState, BattleEvent, Cause, Decoy, HomingLock, LOCK_TICKS, LaidMine, Sub, SubId, Subs,
    Supply, Target, Team, Torpedo,
};
use crate::sim::match_rules::Seat;
use crate::sim::sea::{Boat, Controls, Currents};

/// A boat that moves further than this from one pose to the next has respawned.
const BOAT_JUMP_M: f32 = 10.0;
/// The prize may respawn close by, and is never towed as fast as a boat can dash.
const PRIZE_JUMP_M: f32 = 5.0;
/// Far outside any map, and no higher than a wave.
const LOWEST: Vec3 = Vec3::new(-300.0, -300.0, -300.0);
const HIGHEST: Vec3 = Vec3::new(1000.0, 4.0, 1000.0);
const STEEPEST_RAD: f32 = 1.0;
const FASTEST_TORPEDO_M_PER_S: f32 = 100.0;

pub fn position(steps: [i16; 3], steps_per_m: f32) -> Vec3 {
    point(steps, steps_per_m).clamp(LOWEST, HIGHEST)
}

/// The boat that a field refers to, in the battle that is seen from `own`.
pub fn boat_id(number: i16, own: Seat) -> Option<SubId> {
    let seat = Seat::try_from(u8::try_from(number).ok()?.checked_sub(1)?).ok()?;
    Some(seat.sub_seen_from(own))
}

pub fn verdict(code: i16) -> Option<Option<Team>> {
    match code {
        VERDICT_FIRST_TEAM => Some(Some(Team::Blue)),
        VERDICT_SECOND_TEAM => Some(Some(Team::Red)),
        VERDICT_DRAW => Some(None),
        _ => None,
    }
}

/// A Catmull-Rom spline between the middle two of four values: its value, and its rate a second.
fn spline([a, b, c, d]: [f32; 4], share: f32) -> (f32, f32) {
    let linear = (c - a) / 2.0;
    let square = a - 2.5 * b + 2.0 * c - d / 2.0;
    let cube = (d - a) / 2.0 + 1.5 * (b - c);
    let slope = linear + share * (2.0 * square + share * 3.0 * cube);
    (
        b + share * (linear + share * (square + share * cube)),
        slope / (POSE_TICKS as f32 * TICK_S),
    )
}

/// A body between the middle two of four poses.
pub struct Motion {
    poses: [Pose; 4],
    share: f32,
}

impl Motion {
    pub fn new(body: usize, [mut a, b, mut c, mut d]: [Pose; 4], share: f32) -> Self {
        let jump_m = if body == PRIZE {
            PRIZE_JUMP_M
        } else {
            BOAT_JUMP_M
        };
        let jumps = |from: &Pose, to: &Pose| {
            let [from, to] = [from, to].map(|pose| point(pose.position, STEPS_PER_M));
            from.distance_squared(to) > jump_m * jump_m
        };
        if jumps(&a, &b) {
            a = b;
        }
        if jumps(&b, &c) {
            c = b;
            d = b;
        } else if jumps(&c, &d) {
            d = c;
        }
        Self {
            poses: [a, b, c, d],
            share,
        }
    }

    pub fn position_and_velocity(&self) -> (Vec3, Vec3) {
        let points = (self.poses).map(|pose| position(pose.position, STEPS_PER_M));
        let axes = [0, 1, 2].map(|axis| spline(points.map(|point| point[axis]), self.share));
        (
            Vec3::from_array(axes.map(|axis| axis.0)),
            Vec3::from_array(axes.map(|axis| axis.1)),
        )
    }

    /// An angle, by the short way round, and its rate.
    fn angle_rad(&self, steps: impl Fn(&Pose) -> i16) -> (f32, f32) {
        let radians = (self.poses.each_ref()).map(|pose| f32::from(steps(pose)) / STEPS_PER_RAD);
        let (turn, rate) = spline(radians.map(|rad| wrap_rad(rad - radians[1])), self.share);
        (wrap_rad(radians[1] + turn), rate)
    }

    fn boat(&self) -> Boat {
        let (position, velocity) = self.position_and_velocity();
        let (bearing_rad, turn_rad_per_s) = self.angle_rad(|pose| pose.bearing);
        let pitches = (self.poses).map(|pose| f32::from(pose.pitch) / PITCH_STEPS_PER_RAD);
        Boat {
            position,
            velocity,
            bearing_rad,
            turn_rad_per_s,
            pitch_rad: (spline(pitches, self.share).0).clamp(-STEEPEST_RAD, STEEPEST_RAD),
        }
    }
}

/// Gives a boat, whose team and stats are set, all the rest of its state.
pub fn sub(sub: &mut Sub, motion: &Motion, status: Status, tick: u32, own: Seat) {
    let Status {
        hull,
        air,
        reload_ticks,
        homing,
        is_masked,
        is_leaking,
        has_periscope,
        lock,
        lock_timer,
        ping_timer,
        sunk_timer,
        // The battle's contacts hold this.
        is_detected: _,
    } = status;
    let share = |steps: i16, whole: f32| (f32::from(steps) / whole).clamp(0.0, 1.0);
    let age_ticks = |timer: i16| u16::try_from(timer).ok()?.checked_sub(1);
    let lever = |value: f32, full: f32| (value / full).clamp(-1.0, 1.0);
    sub.boat = motion.boat();
    sub.hull = share(hull, HULL_STEPS) * sub.stats.hull;
    sub.air_s = share(air, AIR_STEPS) * sub.stats.air_s;
    sub.reload_ticks = reload_ticks.map(i16::unsigned_abs);
    sub.homing = homing as u8;
    sub.is_masked = is_masked != 0;
    sub.leak_ticks = (is_leaking != 0).into();
    sub.periscope = (has_periscope != 0)
        .then(|| wrap_rad(sub.boat.bearing_rad + motion.angle_rad(|pose| pose.periscope).0));
    sub.lock = boat_id(lock, own).map(|id| HomingLock {
        target: Target::Sub(id),
        ticks: age_ticks(lock_timer).unwrap_or(0).min(LOCK_TICKS),
    });
    sub.sonar_ticks =
        age_ticks(ping_timer).map_or(0, |age| Sub::SONAR_COOLDOWN_TICKS.saturating_sub(age));
    sub.sunk_at = age_ticks(sunk_timer).map(|age| tick.saturating_sub(age.into()));
    sub.controls = Controls {
        throttle: lever(motion.poses[1].throttle.into(), THROTTLE_STEPS),
        rudder: lever(
            sub.boat.turn_rad_per_s,
            sub.stats.turn_deg_per_s.to_radians(),
        ),
        ballast: lever(sub.boat.velocity.y, sub.stats.climb_m_per_s),
        lock: sub.lock.is_some(),
        ..Controls::default()
    };
}

pub fn ability(clocks: Clocks, sub: &Sub) -> AbilityState {
    let state = AbilityState {
        wait_ticks: clocks.wait_ticks.unsigned_abs(),
        active_ticks: clocks.active_ticks.unsigned_abs(),
        silent_ticks: clocks.silent_ticks.unsigned_abs(),
        used: clocks.used as u8,
    };
    state.limited_to(sub.stats.ability.as_ref())
}

/// Where something that runs straight on is, `ticks` after its record, and its velocity.
fn run_on(position: [i16; 3], velocity: [i16; 3], ticks: f32) -> (Vec3, Vec3) {
    let velocity = point(velocity, STEPS_PER_M * VELOCITY_TICKS as f32 * TICK_S);
    let at = point(position, STEPS_PER_M) + velocity * ticks * TICK_S;
    (at.clamp(LOWEST, HIGHEST), velocity)
}

/// The velocity through the water of what has this one over the ground.
pub fn through_water(velocity: Vec3, position: Vec3, currents: Option<&Currents>) -> Vec3 {
    currents.map_or(velocity, |currents| velocity - currents.at(position))
}

/// The decoy of a track, if one is running, `ticks` after its record.
pub fn decoy(double: Double, ticks: f32, currents: Option<&Currents>) -> Option<Decoy> {
    (double.is_running != 0).then(|| {
        let (position, velocity) = run_on(double.position, double.velocity, ticks);
        let boat = Boat {
            position,
            velocity: through_water(velocity, position, currents),
            bearing_rad: f32::from(double.bearing) / STEPS_PER_RAD,
            ..Boat::default()
        };
        Decoy { boat, hits: 0 }
    })
}

/// The laid mine of a track, likewise.
pub fn mine(run: Run, ticks: f32, subs: &Subs, own: Seat) -> Option<LaidMine> {
    let by = boat_id(run.by, own)?;
    let (position, velocity) = run_on(run.position, run.velocity, ticks);
    Some(LaidMine {
        position,
        velocity,
        by,
        team: subs[by].team,
        age_ticks: (f32::from(run.timer) - 1.0 + ticks) as u16,
    })
}

/// The torpedo of a track, if one is running, `ticks` after its record.
pub fn torpedo(
    run: Run,
    ticks: f32,
    subs: &Subs,
    own: Seat,
    currents: Option<&Currents>,
) -> Option<Torpedo> {
    let by = boat_id(run.by, own)?;
    let (at, velocity) = run_on(run.position, run.velocity, ticks);
    let velocity = through_water(velocity, point(run.position, STEPS_PER_M), currents);
    let heading = velocity.normalize_or(Vec3::X);
    Some(Torpedo {
        speed_m_per_s: velocity.length().clamp(0.0, FASTEST_TORPEDO_M_PER_S),
        is_homing: run.is_homing != 0,
        target: boat_id(run.target, own).map(Target::Sub),
        age_ticks: (f32::from(run.timer) - 1.0 + ticks) as u16,
        ..Torpedo::launch(by, &subs[by], at, heading, None)
    })
}

pub fn event(event: Event, own: Seat) -> Option<BattleEvent> {
    let at = position(event.position, EVENT_STEPS_PER_M);
    let boat = boat_id(event.boat, own);
    let culprit = boat_id(event.detail & !CAUSE_BITS, own);
    let cause = match event.detail & CAUSE_BITS {
        CAUSE_MINE => Cause::Mine,
        CAUSE_RAM => Cause::Ram,
        CAUSE_DECOY => Cause::Decoy,
        // The likeliest, which `cause::fill_in` corrects for a sinking.
        _ => culprit.map_or(Cause::Rock, |_| Cause::Torpedo),
    };
    let is_so = event.detail != 0;
    Some(match event.kind {
        EVENT_LAUNCH => BattleEvent::Launch {
            by: boat?,
            at,
            homing: is_so,
        },
        EVENT_BLAST => BattleEvent::Blast(at),
        EVENT_HIT => BattleEvent::Hit {
            target: Target::Sub(boat?),
            by: culprit,
            cause,
            from: at,
        },
        EVENT_SUNK => BattleEvent::Sunk {
            target: Target::Sub(boat?),
            by: culprit,
            cause,
            at,
        },
        EVENT_BUMP => BattleEvent::Bump {
            by: boat?,
            at,
            speed: (event.detail as u8).into(),
        },
        EVENT_ABILITY => BattleEvent::Ability { by: boat?, at },
        EVENT_DECOY_BURST => BattleEvent::DecoyBurst { by: boat?, at },
        EVENT_PING => BattleEvent::Ping(boat?),
        EVENT_MASK => BattleEvent::Mask(boat?, is_so),
        EVENT_SUPPLIED if is_so => BattleEvent::Supplied(boat?, Supply::Repair),
        EVENT_SUPPLIED => BattleEvent::Supplied(boat?, Supply::Ammo),
        _ => return None,
    })
}

/// With `?` for whatever a name can't hold.
pub fn name(captain: &Captain) -> PlayerName {
    let mut name = PlayerName::new();
    for &code in captain.name.iter().take_while(|&&code| code != 0) {
        let letter = char::from_u32(code.cast_unsigned().into()).filter(|&it| is_name_char(it));
        _ = name.try_push(letter.unwrap_or('?'));
    }
    name
}
