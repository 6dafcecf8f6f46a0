//! Tests of the heist, on the game's own submarines, and what they share.

mod autopilot;
mod checkpoints;
mod guards;
mod phases;
mod pursuit;
mod waiting;
mod way_through;

use super::perception::HeistPerception;
use super::testing::{SUBMARINES, heist, load, play_until};
use super::*;
use crate::base::assets::RepoStorage;
use crate::sim::heist::{DoorId, GuardId, RoomId};

/// A heist at the start of a floor's first night.
fn night(name: &str, depth: usize, seed: u64, difficulty: u8) -> Heist {
    let mut heist = heist(name, seed, difficulty);
    heist.skip_to(depth, true);
    load(&mut heist);
    heist
}

/// Runs a trial on the first night of each floor of the game's decks, for each seed, taking the
/// difficulties in turn. The trial is also given words that say where it is.
fn on_every_floor(seeds: std::ops::Range<u64>, mut trial: impl FnMut(&mut Heist, &str)) {
    for name in SUBMARINES.into_iter().chain(["endless"]) {
        let mut heist = heist(name, 0, 1);
        for seed in seeds.clone() {
            heist.seed = seed;
            heist.difficulty = 1 + (seed % 3) as u8;
            for depth in 0..heist.def().floor_count() {
                heist.phase = HeistPhase::Night;
                heist.rating = Rating::default();
                heist.skip_to(depth, true);
                load(&mut heist);
                trial(&mut heist, &format!("{name}, floor {depth}, seed {seed}"));
            }
        }
    }
}

fn floor_state(heist: &mut Heist) -> &mut FloorState {
    heist.floor_state.as_mut().unwrap()
}

fn perception(heist: &Heist) -> HeistPerception<'_> {
    HeistPerception::new(heist).unwrap()
}

fn unmarked_room(heist: &Heist) -> RoomId {
    RoomId(usize::from(marked_room(heist) == RoomId(0)))
}

fn marked_room(heist: &Heist) -> RoomId {
    heist
        .floor_state()
        .unwrap()
        .night
        .as_ref()
        .unwrap()
        .marked_room
}

const STILL: HeistInput = HeistInput {
    walk: 0.0,
    strafe: 0.0,
    turn: 0.0,
    look: Vec2::ZERO,
    creep: false,
    interact: false,
    sleep: false,
    remember: false,
    mark: None,
    keyed: None,
};
const ACT: HeistInput = HeistInput {
    interact: true,
    ..STILL
};
const WALK: HeistInput = HeistInput { walk: 1.0, ..STILL };
const SLEEP: HeistInput = HeistInput {
    sleep: true,
    ..STILL
};

/// Holds an input for a while, and returns every event.
fn hold(heist: &mut Heist, input: HeistInput, seconds: f32) -> Vec<HeistEvent> {
    let mut events = Vec::new();
    for _ in 0..nearest_ticks(seconds) {
        heist.tick(&input);
        events.extend(heist.events());
    }
    events
}

/// Puts the player at a point, facing along `way`.
fn place_player(heist: &mut Heist, at: Vec2, way: Vec2) {
    testing::place_player(heist, at, bearing(way));
}

/// Skips the patrols ahead until no guard is in a room or about to come, and puts the player just
/// inside it.
fn slip_into(heist: &mut Heist, room: RoomId) {
    let floor_state = floor_state(heist);
    let (guard, visit) = floor_state.guards.schedule.next_visit(room, 0).unwrap();
    let is_in = |tick: &u32| {
        floor_state
            .floor
            .room_at(floor_state.guards.schedule.patrols[guard].pose_at(*tick).0)
            == Some(room)
    };
    let tick = (visit..)
        .step_by(floor_state.guards.schedule.watch_ticks as usize)
        .find(|tick| !is_in(tick));
    floor_state.guards.skip_to(tick.unwrap());
    floor_state.doors.shut_all();
    let door = floor_state.floor.passage_door(room);
    place_player(heist, door.at + door.across * 0.7, door.across);
}

/// Sleeps in a room until the player wakes or is caught, and returns every event.
fn sleep_in(heist: &mut Heist, room: RoomId) -> Vec<HeistEvent> {
    slip_into(heist, room);
    heist.tick(&STILL);
    assert_eq!(heist.sleep_action(), Some(SleepAction::Sleep(room)));
    let mut events = hold(heist, SLEEP, 1.0);
    assert_eq!(heist.phase(), HeistPhase::Asleep);
    while heist.phase() == HeistPhase::Asleep {
        heist.tick(&STILL);
        events.extend(heist.events());
    }
    events
}

fn hash(heist: &Heist) -> u64 {
    let mut hasher = StateHasher::default();
    heist.hash_into(&mut hasher);
    hasher.finish()
}
