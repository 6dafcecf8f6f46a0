//! Turns the state of a battle into records. [`super::restore`] does the reverse.

use bytemuck::Zeroable;
use glam::Vec3;

use super::records::*;
use crate::base::maths::{FastMinMax, TICK_S, floor, to_i16};
use crate::chat::PlayerName;
use crate::sim::combat::{
    AbilityState, Battle, BattleEvent, Cause, Decoy, LaidMine, Sub, SubId, Supply, Target, Team,
    Torpedo,
};
use crate::sim::match_rules::Scoreboard;
use crate::sim::sea::{Boat, World};

const STEPS_PER_M_PER_S: f32 = STEPS_PER_M * TICK_S * VELOCITY_TICKS as f32;

/// Not inlined, like the rest of what the recorder shares: code costs the console more in cache
/// misses than a call does.
#[inline(never)]
fn round(value: f32) -> i16 {
    floor(value + 0.5) as i16
}

#[inline(never)]
pub fn steps(point: Vec3, steps_per_m: f32) -> [i16; 3] {
    (point * steps_per_m).to_array().map(round)
}

fn boat_number(id: SubId) -> i16 {
    id.0 as i16 + 1
}

fn target_number(target: Target) -> i16 {
    match target {
        Target::Sub(id) => boat_number(id),
        Target::Ship(_) => 0,
    }
}

fn timer(age_ticks: u32) -> i16 {
    age_ticks.min(i16::MAX as u32 - 1) as i16 + 1
}

pub fn boat_pose(sub: &Sub) -> Pose {
    let Boat {
        position,
        bearing_rad,
        pitch_rad,
        // These follow from one pose and the next.
        velocity: _,
        turn_rad_per_s: _,
    } = sub.boat;

    let periscope_rad = sub.periscope.map_or(0.0, |rad| rad - bearing_rad);
    Pose {
        position: steps(position, STEPS_PER_M),
        bearing: round(bearing_rad * STEPS_PER_RAD),
        pitch: round(pitch_rad * PITCH_STEPS_PER_RAD),
        periscope: round(periscope_rad * STEPS_PER_RAD),
        throttle: round(sub.controls.throttle * THROTTLE_STEPS),
    }
}

pub fn prize_pose(battle: &Battle) -> Pose {
    let position = battle.prize.map_or(Vec3::ZERO, |prize| prize.position);
    Pose {
        position: steps(position, STEPS_PER_M),
        ..Pose::zeroed()
    }
}

/// Every field of a boat is named, so a new one does not compile until it is recorded or left out.
pub fn status(battle: &Battle, id: SubId) -> Status {
    let Sub {
        team,
        ref stats,
        hull,
        leak_ticks,
        air_s,
        is_masked,
        reload_ticks,
        homing,
        lock,
        sonar_ticks,
        periscope,
        sunk_at,
        // The pose has these.
        boat: _,
        controls: _,
        // These have records of their own.
        ability: _,
        decoy: _,
        // Nothing shows these.
        is_unsinkable: _,
        combat_stats: _,
    } = battle.subs[id];
    // A wreck's clocks stand still, which no track predicts.
    let running = |ticks: u16| if sunk_at.is_some() { 0 } else { ticks };
    let mut contacts = battle.contacts(team.other()).iter();
    Status {
        hull: to_i16(hull / stats.hull * HULL_STEPS + 0.999),
        air: to_i16(air_s / stats.air_s.at_least(1.0) * AIR_STEPS + 0.999),
        reload_ticks: reload_ticks.map(|ticks| running(ticks).cast_signed()),
        homing: homing.into(),
        is_masked: is_masked.into(),
        is_leaking: (leak_ticks > 0).into(),
        has_periscope: periscope.is_some().into(),
        is_detected: (contacts.any(|it| it.is_live && it.target == Target::Sub(id))).into(),
        lock: lock.map_or(0, |lock| target_number(lock.target)),
        lock_timer: lock.map_or(0, |lock| timer(lock.ticks.into())),
        ping_timer: match running(sonar_ticks) {
            0 => 0,
            left => timer(Sub::SONAR_COOLDOWN_TICKS.saturating_sub(left).into()),
        },
        sunk_timer: sunk_at.map_or(0, |tick| timer(battle.tick.wrapping_sub(tick))),
    }
}

/// A velocity through the water, as one over the ground, which is what a track runs on by.
#[inline(never)]
fn ground_velocity(velocity: Vec3, position: Vec3, world: &World) -> [i16; 3] {
    steps(velocity + world.current_at(position), STEPS_PER_M_PER_S)
}

pub fn run(torpedo: &Torpedo, world: &World) -> Run {
    let Torpedo {
        position,
        heading,
        speed_m_per_s,
        by,
        is_homing,
        target,
        age_ticks,
        // What comes of these is recorded.
        team: _,
        run_ticks: _,
        damage: _,
    } = *torpedo;
    Run {
        position: steps(position, STEPS_PER_M),
        velocity: ground_velocity(heading * speed_m_per_s, position, world),
        by: boat_number(by),
        is_homing: is_homing.into(),
        target: target.map_or(0, target_number),
        timer: timer(age_ticks.into()),
    }
}

pub fn mine(mine: &LaidMine) -> Run {
    let LaidMine {
        position,
        velocity,
        by,
        age_ticks,
        team: _, // Follows from the boat.
    } = *mine;
    Run {
        position: steps(position, STEPS_PER_M),
        velocity: steps(velocity, STEPS_PER_M_PER_S),
        by: boat_number(by),
        timer: timer(age_ticks.into()),
        ..Run::zeroed()
    }
}

pub fn clocks(state: AbilityState) -> Clocks {
    let AbilityState {
        wait_ticks,
        active_ticks,
        silent_ticks,
        used,
    } = state;
    Clocks {
        wait_ticks: wait_ticks.cast_signed(),
        active_ticks: active_ticks.cast_signed(),
        silent_ticks: silent_ticks.cast_signed(),
        used: used.into(),
    }
}

pub fn double(Decoy { boat, hits: _ }: &Decoy, world: &World) -> Double {
    Double {
        position: steps(boat.position, STEPS_PER_M),
        velocity: ground_velocity(boat.velocity, boat.position, world),
        bearing: round(boat.bearing_rad * STEPS_PER_RAD),
        is_running: 1,
    }
}

pub fn verdict(scoreboard: &Scoreboard) -> i16 {
    match scoreboard.verdict {
        None => VERDICT_NONE,
        Some(Some(Team::Blue)) => VERDICT_FIRST_TEAM,
        Some(Some(Team::Red)) => VERDICT_SECOND_TEAM,
        Some(None) => VERDICT_DRAW,
    }
}

pub fn score(battle: &Battle, scoreboard: &Scoreboard) -> Score {
    let crates = battle.hazards.crates.iter().rev();
    let taken = crates.fold(0u32, |bits, it| bits << 1 | u32::from(it.respawn_ticks > 0));
    Score {
        points: scoreboard.points.map(i16::from),
        verdict: verdict(scoreboard),
        tug: (battle.prize.and_then(|prize| prize.tug)).map_or(0, boat_number),
        taken_crates: [taken as i16, (taken >> 16) as i16],
    }
}

/// An event that has no place takes `last_position`, which costs least.
pub fn event(event: &BattleEvent, last_position: [i16; 3]) -> Option<Event> {
    let blame = |by: Option<SubId>, cause| {
        let code = match cause {
            Cause::Mine => CAUSE_MINE,
            Cause::Ram => CAUSE_RAM,
            Cause::Decoy => CAUSE_DECOY,
            _ => 0,
        };
        by.map_or(0, boat_number) | code
    };
    let (kind, boat, detail, at) = match *event {
        BattleEvent::Launch { by, at, homing } => {
            (EVENT_LAUNCH, boat_number(by), homing.into(), Some(at))
        }
        BattleEvent::Blast(at) => (EVENT_BLAST, 0, 0, Some(at)),
        BattleEvent::Hit {
            target,
            by,
            cause,
            from,
        } => (
            EVENT_HIT,
            target_number(target),
            blame(by, cause),
            Some(from),
        ),
        BattleEvent::Sunk {
            target,
            by,
            cause,
            at,
        } => (
            EVENT_SUNK,
            target_number(target),
            blame(by, cause),
            Some(at),
        ),
        BattleEvent::Ability { by, at } => (EVENT_ABILITY, boat_number(by), 0, Some(at)),
        BattleEvent::DecoyBurst { by, at } => (EVENT_DECOY_BURST, boat_number(by), 0, Some(at)),
        BattleEvent::Bump { by, at, speed } => {
            (EVENT_BUMP, boat_number(by), round(speed), Some(at))
        }
        BattleEvent::Ping(by) => (EVENT_PING, boat_number(by), 0, None),
        BattleEvent::Mask(by, is_on) => (EVENT_MASK, boat_number(by), is_on.into(), None),
        BattleEvent::Supplied(by, supply) => {
            let is_repair = supply == Supply::Repair;
            (EVENT_SUPPLIED, boat_number(by), is_repair.into(), None)
        }
        // A match has no ships to drop depth charges.
        BattleEvent::Splash(_) => return None,
    };
    Some(Event {
        kind,
        boat,
        detail,
        position: at.map_or(last_position, |at| steps(at, EVENT_STEPS_PER_M)),
    })
}

pub fn captain(name: &PlayerName, is_bot: bool) -> Captain {
    let mut record = Captain::zeroed();
    for (code, letter) in record.name.iter_mut().zip(name.chars()) {
        *code = letter as i16;
    }
    record.is_bot = is_bot.into();
    record
}
