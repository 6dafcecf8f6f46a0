//! How long a player waits for a guard to leave a room.

use std::ops::Range;

use super::*;
use crate::base::maths::TICK_S;
use crate::sim::heist::PerRoom;

const QUICK_SEEDS: u64 = if cfg!(target_arch = "arm") { 1 } else { 3 };

/// Plays a whole round of the guards, and returns the longest time for which any room was barred:
/// from when a guard came in until the first lull without him.
fn longest_wait_s(heist: &mut Heist) -> f32 {
    let schedule = &floor_state(heist).guards.schedule;
    let watches = schedule.patrols.iter().map(|it| it.rooms.len()).max();
    let end_tick = (watches.unwrap() as u32 + 2) * schedule.watch_ticks + 1;
    let mut barred_ticks = PerRoom::<u32>::default();
    let mut longest = 0;
    while floor_state(heist).guards.patrol_tick < end_tick {
        heist.tick(&STILL);
        assert_eq!(heist.phase(), HeistPhase::Night);
        let now = floor_state(heist);
        let mut is_guarded = PerRoom::<bool>::default();
        for room in (now.guards.members.iter()).filter_map(|guard| now.floor.room_at(guard.at)) {
            is_guarded[room] = true;
        }
        for room in now.floor.rooms.ids() {
            let ticks = &mut barred_ticks[room];
            let is_barred = is_guarded[room] || *ticks > 0 && now.guards.lull_s().is_none();
            *ticks = if is_barred { *ticks + 1 } else { 0 };
            longest = longest.max(*ticks);
        }
    }
    longest as f32 * TICK_S
}

/// The player waits at the ladder on even seeds, and in a hiding place on odd ones.
fn assert_waits_are_short(seeds: Range<u64>) {
    on_every_floor(seeds, |heist, place| {
        let seed = heist.seed as usize;
        let now = floor_state(heist);
        if seed % 2 == 1 {
            let hides = now.hiding_places();
            now.player.hide(hides[seed % hides.len()], 2.0);
        }
        let wait_s = longest_wait_s(heist);
        assert!(wait_s < 43.0, "{place}: {wait_s} s");
    });
}

#[test]
fn nobody_waits_long_for_a_guard_to_leave_a_room() {
    assert_waits_are_short(0..QUICK_SEEDS);
}

#[test]
fn sweep_nobody_waits_long_for_a_guard_on_thirty_seeds() {
    assert_waits_are_short(QUICK_SEEDS..30);
}

#[test]
fn even_for_a_player_who_never_keeps_still_no_guard_holds_a_room_for_a_minute() {
    on_every_floor(0..QUICK_SEEDS, |heist, place| {
        let schedule = &floor_state(heist).guards.schedule;
        for patrol in &schedule.patrols {
            for room in &patrol.rooms {
                let watches = patrol.rooms.iter().filter(|&it| it == room).count() as u32;
                assert!(
                    watches * schedule.watch_ticks < nearest_ticks(60.0),
                    "{place}"
                );
            }
        }
    });
}

#[test]
fn waiting_hurries_the_bell_but_never_brings_a_guard_in_on_a_player_who_studies_a_room() {
    let first = floor_state(&mut night("salvage-3", 4, 1, 2)).clone();
    let mut heist = night("salvage-3", 4, 1, 2);
    let lull_s = first.guards.lull_s().unwrap();
    let mut until_the_change = |at: Vec2, input: HeistInput| {
        heist.floor_state = Some(first.clone());
        place_player(&mut heist, at, Vec2::X);
        let mut ticks = 0;
        let mut bell_tick = None;
        while floor_state(&mut heist).guards.lull_s() > Some(0.0) {
            heist.tick(&input);
            ticks += 1;
            bell_tick = bell_tick.or(heist.events().contains(&HeistEvent::Bell).then_some(ticks));
        }
        assert_eq!(bell_tick, Some(ticks - nearest_ticks(3.0)));
        ticks as f32 * TICK_S
    };
    let is_empty = |room: RoomId| {
        (first.guards.members.iter()).all(|guard| first.floor.room_at(guard.at) != Some(room))
    };
    let [due, spared] = [true, false].map(|is_due| {
        let is_wanted = |&room: &RoomId| is_empty(room) && first.guards.is_due_in(room) == is_due;
        let door = first
            .floor
            .passage_door(first.floor.rooms.ids().find(is_wanted).unwrap());
        door.at + door.across * 0.7
    });
    let looking = HeistInput { turn: 0.2, ..STILL };
    assert!(until_the_change(first.floor.ladder, looking) < 0.6 * lull_s);
    assert!(until_the_change(spared, STILL) < 0.6 * lull_s);
    assert_eq!(until_the_change(spared, looking), lull_s);
    assert_eq!(until_the_change(due, STILL), lull_s);
}
