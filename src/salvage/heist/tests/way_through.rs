//! The proof that the guards leave a way through: from the ladder to each room, and on to the hatch.
//!
//! It takes nothing on trust from how the rounds are built. It samples where they put the guards, and
//! searches for times at which a creeping player, who never hides, meets none.

use super::*;
use crate::salvage::heist::autopilot::legs::Legs;
use crate::salvage::heist::doors::CLOSING_TICKS;
use crate::salvage::heist::player::CREEP_M_PER_S;
use crate::salvage::measures::MOST_ROOMS;

const SLOT_TICKS: u32 = ticks(0.5);
/// How long a person needs to study a room.
const PEACE_S: f32 = 20.0;
/// What a player needs on a walk for turning and a door.
const FUMBLE_S: f32 = 1.5;
const PASSAGE: usize = MOST_ROOMS;
/// Emulated ARM is far slower, and finds the same.
const SEEDS: u64 = if cfg!(target_arch = "arm") { 10 } else { 1000 };

fn slots(seconds: f32) -> usize {
    ticks(seconds).div_ceil(SLOT_TICKS) as usize
}

/// For each slot of time, a bit for each room and the passage if a guard is there or could see in.
fn watched(deck: &Deck) -> Vec<u16> {
    let watches = deck
        .rounds
        .beats
        .iter()
        .map(|beat| beat.rooms.len())
        .max()
        .unwrap()
        + 2;
    let mut watched = vec![0; watches * (deck.rounds.watch_ticks / SLOT_TICKS) as usize];
    // A door is open from when he is a metre short of it until it has shut behind him.
    let slow_s = 1.0 / (deck.floor.plan.pace_m_per_s * deck.senses.pace);
    let (before, after) = (
        slots(1.25 * slow_s) + 1,
        slots(0.5 * slow_s) + CLOSING_TICKS.div_ceil(SLOT_TICKS) as usize,
    );
    for beat in &deck.rounds.beats {
        let mut last = None;
        for slot in 0..watched.len() {
            let at = beat.at(slot as u32 * SLOT_TICKS).0;
            assert!(!deck.floor.in_alcove(at));
            let here = 1 << deck.floor.room_at(at).unwrap_or(PASSAGE);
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

fn inside(deck: &Deck, room: usize) -> Vec2 {
    deck.floor.doors[room].at + deck.floor.doors[room].across * 0.7
}

/// The slots at which to leave the ladder for a room, and to leave it for the hatch after so much peace.
fn way_through(deck: &Deck, watched: &[u16], room: usize, peace_s: f32) -> Option<(usize, usize)> {
    let door = deck.floor.doors[room];
    let creep = |alcove: Vec2| {
        let route = deck.ground.route(alcove, door.at - door.across * 0.65)?;
        let add = |(from, metres): (Vec2, f32), &to: &Vec2| (to, metres + from.distance(to));
        Some(slots(
            route.iter().fold((alcove, 1.35), add).1 / CREEP_M_PER_S + FUMBLE_S,
        ))
    };
    let (there, on) = (creep(deck.floor.ladder)?, creep(deck.floor.hatch)?);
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
            (opened..).take_while(|&slot| is_free(room, slot, 1 + slots(FUMBLE_S) + shutting));
        let leave = stays
            .find(|&slot| slot >= start + there + slots(peace_s) && is_free(PASSAGE, slot, on))?;
        Some((start, leave))
    })
}

/// Checks every floor of a deck file, taking the difficulties in turn.
fn prove(name: &str) {
    let (boarding, mut stores) = (Boarding::load(&Checkout, name).unwrap(), Stores::default());
    for depth in 0..boarding.floor_count() {
        for seed in 0..SEEDS {
            let plan = boarding.plan(depth, seed).unwrap();
            stores.read_all(&Checkout, &plan).unwrap();
            let floor = Floor::lay_out(&stores, &plan).unwrap();
            let night = Night::draw(&floor);
            let deck = Deck::new(floor, Some(night), 1 + (seed % 3) as u8, 0);
            let watched = watched(&deck);
            for room in 0..deck.floor.rooms.len() {
                let place = || format!("{name}, floor {depth}, seed {seed}, room {room}");
                assert!(
                    watched.iter().any(|spaces| spaces >> room & 1 == 1),
                    "no patrol: {}",
                    place()
                );
                assert!(
                    way_through(&deck, &watched, room, PEACE_S).is_some(),
                    "no way: {}",
                    place()
                );
            }
        }
    }
}

#[test]
fn the_guards_of_the_first_two_submarines_patrol_every_room_and_always_leave_a_way_through() {
    SUBMARINES[..2].iter().for_each(|name| prove(name));
}

#[test]
fn the_guards_of_the_third_patrol_every_room_and_always_leave_a_way_through() {
    prove(SUBMARINES[2]);
}

#[test]
fn the_guards_of_endless_mode_patrol_every_room_and_always_leave_a_way_through() {
    prove("endless");
}

#[test]
fn the_search_finds_no_way_to_stay_in_a_room_for_a_whole_round() {
    let mut heist = night("salvage-1", 0, 1, 2);
    let deck = deck(&mut heist);
    let round_ticks = deck.rounds.beats[0].rooms.len() as u32 * deck.rounds.watch_ticks;
    assert_eq!(
        way_through(deck, &watched(deck), 0, round_ticks as f32 / 60.0),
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
        let first = deck(&mut heist).clone();
        for room in 0..first.floor.rooms.len() {
            heist.deck = Some(first.clone());
            let (start, leave) = way_through(&first, &watched(&first), room, PEACE_S).unwrap();
            let (mut legs, mut stayed_ticks) = (Legs::default(), 0);
            for tick in 0..leave as u32 * SLOT_TICKS + ticks(25.0) {
                let goal = match (tick / SLOT_TICKS) as usize {
                    slot if slot < start => first.floor.ladder,
                    slot if slot < leave => inside(&first, room),
                    _ => first.floor.hatch,
                };
                let steps = legs.go(&heist.view().unwrap(), goal).unwrap_or_default();
                heist.tick(&Steps {
                    creep: true,
                    ..steps
                });
                let deck = deck(&mut heist);
                stayed_ticks += u32::from(deck.room() == Some(room));
                assert!(
                    deck.guards.iter().all(|guard| guard.suspicion == 0.0),
                    "{name}, room {room}"
                );
            }
            assert!(stayed_ticks >= ticks(PEACE_S));
            assert!(deck(&mut heist).player.at.distance(first.floor.hatch) < 0.5);
        }
    }
}
