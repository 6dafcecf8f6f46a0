//! The proof that the guards leave a way through: from the ladder to each room, and on to the
//! hatch.
//!
//! It takes nothing on trust from how the schedule is built. It samples where the guards are, and
//! searches for times at which a creeping player, who never hides, meets none.

use std::ops::Range;

use super::*;
use crate::sim::heist::dimensions::MAX_ROOMS;
use crate::sim::heist::play::autopilot::path_follower::PathFollower;
use crate::sim::heist::play::doors::CLOSING_TICKS;
use crate::sim::heist::play::patrols::march_m_per_s;
use crate::sim::heist::play::player::CREEP_M_PER_S;

const SLOT_TICKS: u32 = nearest_ticks(0.5);
/// How long a person needs to study a room.
const PEACE_S: f32 = 20.0;
/// What a player needs on a walk for turning and a door.
const FUMBLE_S: f32 = 1.5;
const PASSAGE: usize = MAX_ROOMS;
/// The sweeps take the seeds from here to 1,000. Emulated ARM is far slower, and finds the same.
const QUICK_SEEDS: u64 = if cfg!(target_arch = "arm") { 10 } else { 60 };

fn slots(seconds: f32) -> usize {
    nearest_ticks(seconds).div_ceil(SLOT_TICKS) as usize
}

/// For each slot of time, a bit for each room and the passage if a guard is there or could see in.
fn watched(floor_state: &FloorState) -> Vec<u16> {
    let watches = floor_state
        .guards
        .schedule
        .patrols
        .iter()
        .map(|patrol| patrol.rooms.len())
        .max()
        .unwrap()
        + 2;
    let mut watched =
        vec![0; watches * (floor_state.guards.schedule.watch_ticks / SLOT_TICKS) as usize];
    // A door is open from when he is a metre short of it until it has shut behind him.
    let pace_m_per_s = floor_state.floor.plan.pace_m_per_s * floor_state.guards.params.pace_scale;
    let slow_s = 1.0 / march_m_per_s(pace_m_per_s);
    let before = slots(1.25 * slow_s) + 1;
    let after = slots(0.5 * slow_s) + CLOSING_TICKS.div_ceil(SLOT_TICKS) as usize;
    for patrol in &floor_state.guards.schedule.patrols {
        let mut last = None;
        for slot in 0..watched.len() {
            let at = patrol.pose_at(slot as u32 * SLOT_TICKS).0;
            assert!(!floor_state.floor.in_alcove(at));
            let here = 1 << floor_state.floor.room_at(at).map_or(PASSAGE, |room| room.0);
            watched[slot] |= here;
            if let Some(left) = last.replace(here).filter(|&last| last != here) {
                let open = watched
                    .iter_mut()
                    .take(slot + after)
                    .skip(slot.saturating_sub(before));
                open.for_each(|spaces| *spaces |= here | left);
            }
        }
    }
    watched
}

fn inside(floor_state: &FloorState, room: RoomId) -> Vec2 {
    let door = floor_state.floor.passage_door(room);
    door.at + door.across * 0.7
}

/// The slots at which to leave the ladder for a room, and to leave the room for the hatch after
/// `peace_s`.
fn way_through(
    floor_state: &FloorState,
    watched: &[u16],
    room: RoomId,
    peace_s: f32,
) -> Option<(usize, usize)> {
    let door = floor_state.floor.passage_door(room);
    let creep = |alcove: Vec2| {
        let route = floor_state
            .nav
            .route(alcove, door.at - door.across * 0.65)?;
        let add = |(from, metres): (Vec2, f32), &to: &Vec2| (to, metres + from.distance(to));
        Some(slots(
            route.iter().fold((alcove, 1.35), add).1 / CREEP_M_PER_S + FUMBLE_S,
        ))
    };
    let there = creep(floor_state.floor.ladder)?;
    let on = creep(floor_state.floor.hatch)?;
    let is_free = |space: usize, from: usize, slots: usize| {
        watched
            .get(from..from + slots)
            .is_some_and(|span| span.iter().all(|spaces| spaces >> space & 1 == 0))
    };
    let shutting = CLOSING_TICKS.div_ceil(SLOT_TICKS) as usize;
    let mut starts = (0..watched.len()).filter(|&start| is_free(PASSAGE, start, there + shutting));
    starts.find_map(|start| {
        // The room is needed from when its door is opened until that has shut again.
        let opened = start + there - slots(FUMBLE_S + 1.0);
        let mut stays =
            (opened..).take_while(|&slot| is_free(room.0, slot, 1 + slots(FUMBLE_S) + shutting));
        let leave = stays
            .find(|&slot| slot >= start + there + slots(peace_s) && is_free(PASSAGE, slot, on))?;
        Some((start, leave))
    })
}

/// Checks every floor of a deck file, taking the difficulties in turn.
fn prove(name: &str, seeds: Range<u64>) {
    let def = HeistDef::load(&RepoStorage, name).unwrap();
    let mut assets = AssetCache::default();
    for depth in 0..def.floor_count() {
        for seed in seeds.clone() {
            let plan = def.floor_plan(depth, seed).unwrap();
            assets.load_all(&RepoStorage, &plan).unwrap();
            let floor = Floor::generate(&assets, &plan).unwrap();
            let night = Night::first(&floor);
            let floor_state = FloorState::new(floor, Some(night), 1 + (seed % 3) as u8, 0);
            let watched = watched(&floor_state);
            for room in floor_state.floor.rooms.ids() {
                let place = || format!("{name}, floor {depth}, seed {seed}, {room:?}");
                assert!(
                    watched.iter().any(|spaces| spaces >> room.0 & 1 == 1),
                    "no patrol: {}",
                    place()
                );
                assert!(
                    way_through(&floor_state, &watched, room, PEACE_S).is_some(),
                    "no way: {}",
                    place()
                );
            }
        }
    }
}

#[test]
fn the_guards_patrol_every_room_and_always_leave_a_way_through() {
    for name in SUBMARINES.into_iter().chain(["endless"]) {
        prove(name, 0..QUICK_SEEDS);
    }
}

#[test]
fn sweep_the_guards_of_the_submarines_leave_a_way_through_on_a_thousand_seeds() {
    for name in SUBMARINES {
        prove(name, QUICK_SEEDS..1000);
    }
}

#[test]
fn sweep_the_guards_of_endless_mode_leave_a_way_through_on_a_thousand_seeds() {
    prove("endless", QUICK_SEEDS..1000);
}

#[test]
fn the_search_finds_no_way_to_stay_in_a_room_for_a_whole_patrol() {
    let mut heist = night("salvage-1", 0, 1, 2);
    let floor_state = floor_state(&mut heist);
    let patrol_ticks = floor_state.guards.schedule.patrols[GuardId(0)].rooms.len() as u32
        * floor_state.guards.schedule.watch_ticks;
    assert_eq!(
        way_through(
            floor_state,
            &watched(floor_state),
            RoomId(0),
            patrol_ticks as f32 / 60.0
        ),
        None
    );
}

#[test]
fn a_player_who_takes_the_way_that_the_search_finds_is_never_so_much_as_glimpsed() {
    for (name, depth) in [
        ("salvage-1", 0),
        ("salvage-2", 2),
        ("salvage-3", 4),
        ("endless", 3),
    ] {
        let mut heist = night(name, depth, 2, 3);
        let first = floor_state(&mut heist).clone();
        for room in first.floor.rooms.ids() {
            heist.floor_state = Some(first.clone());
            let (start, leave) = way_through(&first, &watched(&first), room, PEACE_S).unwrap();
            let mut follower = PathFollower::default();
            let mut stayed_ticks = 0;
            let clock = |heist: &mut Heist| floor_state(heist).guards.patrol_tick;
            while clock(&mut heist) < leave as u32 * SLOT_TICKS + nearest_ticks(25.0) {
                let goal = match (clock(&mut heist) / SLOT_TICKS) as usize {
                    slot if slot < start => first.floor.ladder,
                    slot if slot < leave => inside(&first, room),
                    _ => first.floor.hatch,
                };
                let studying = HeistInput {
                    turn: f32::from(goal == inside(&first, room)) * 0.1,
                    ..STILL
                };
                let input = follower
                    .go_to(&perception(&heist), goal)
                    .unwrap_or(studying);
                heist.tick(&HeistInput {
                    creep: true,
                    ..input
                });
                let floor_state = floor_state(&mut heist);
                stayed_ticks += u32::from(floor_state.room() == Some(room));
                assert!(
                    floor_state
                        .guards
                        .members
                        .iter()
                        .all(|guard| guard.suspicion == 0.0),
                    "{name}, {room:?}"
                );
            }
            assert!(stayed_ticks >= nearest_ticks(PEACE_S));
            assert!(
                floor_state(&mut heist)
                    .player
                    .at
                    .distance(first.floor.hatch)
                    < 0.5
            );
        }
    }
}
