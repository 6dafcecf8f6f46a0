//! That a chase can be escaped by running and hiding, and that carelessness is still caught.

use std::ops::Range;

use super::*;
use crate::base::maths::TICK_S;
use crate::sim::heist::HidingPlace;
use crate::sim::heist::play::autopilot::path_follower::{PathFollower, face, just_inside};

/// How long a person takes to answer the whistle.
const REACTION_S: f32 = 0.6;
/// How much longer one takes who did not see it coming.
const SURPRISE_S: f32 = 0.4;

/// Starts a chase in the passage, two paces from a room's door, with the player and the guard face
/// to face and 2.5 m apart.
fn start_a_chase(heist: &mut Heist, room: RoomId) {
    slip_into(heist, room);
    let floor = &floor_state(heist).floor;
    let outside = floor.passage_door(room).at.with_x(0.0);
    let away = Vec2::Y * (floor.passage.centre().y - outside.y).signum();
    let [player, guard] = [1.5, 4.0].map(|metres| outside + away * metres);
    place_player(heist, player, away);
    let chaser = &mut floor_state(heist).guards.members[GuardId(0)];
    chaser.place_at(guard, player);
    chaser.suspicion = 1.0;
}

/// Runs to a hiding place, and stays there or in front of it. Returns whether the guards gave up.
fn flee(heist: &mut Heist, hide: HidingPlace, gets_in: bool) -> bool {
    hold(heist, STILL, REACTION_S);
    let mut follower = PathFollower::default();
    for _ in 0..nearest_ticks(30.0) {
        let view = perception(heist);
        let input = match view.prompt() {
            Some(Prompt::ComeOut) => STILL,
            Some(Prompt::Hide(object)) if gets_in && object == hide.object => ACT,
            _ => (follower.go_to(&view, hide.entry))
                .unwrap_or_else(|| face(&view, hide.at - view.player().at, 0.0)),
        };
        heist.tick(&input);
        if heist.phase() == HeistPhase::Caught {
            return false;
        } else if floor_state(heist).guards.alert() == Alert::Calm {
            return true;
        }
    }
    panic!(
        "the hunt has no end: {:?}",
        floor_state(heist).guards.members
    );
}

/// For each difficulty, the share of flights to each hiding place that end with the guards calm.
fn escapes(seeds: Range<u64>, gets_in: bool) -> [f32; 3] {
    let mut tallies = [[0.0; 2]; 3];
    on_every_floor(seeds, |heist, _| {
        let first = floor_state(heist).clone();
        for &hide in first.hiding_places() {
            heist.floor_state = Some(first.clone());
            heist.phase = HeistPhase::Night;
            heist.rating = Rating::default();
            start_a_chase(heist, first.floor.objects[hide.object].room.unwrap());
            let tally = &mut tallies[usize::from(heist.difficulty) - 1];
            tally[0] += f32::from(flee(heist, hide, gets_in));
            tally[1] += 1.0;
        }
    });
    tallies.map(|[escaped, all]| escaped / all)
}

#[test]
fn sweep_running_through_a_door_and_hiding_shakes_off_a_guard_and_only_running_does_not() {
    let [hidden, standing] = [true, false].map(|gets_in| escapes(0..3, gets_in));
    assert!(hidden.iter().all(|&share| share > 0.95), "{hidden:?}");
    assert!(standing.iter().all(|&share| share < 0.1), "{standing:?}");
}

#[test]
fn at_every_difficulty_a_chased_player_has_time_to_hide_and_one_who_dithers_is_caught() {
    for difficulty in 1..=3 {
        let mut heist = night("salvage-1", 0, 1, difficulty);
        let first = floor_state(&mut heist).clone();
        for &hide in first.hiding_places() {
            heist.floor_state = Some(first.clone());
            start_a_chase(&mut heist, first.floor.objects[hide.object].room.unwrap());
            assert!(flee(&mut heist, hide, true), "{difficulty}: {hide:?}");
        }
        heist.floor_state = Some(first);
        start_a_chase(&mut heist, RoomId(0));
        assert!(!hold(&mut heist, STILL, 2.5).contains(&HeistEvent::Caught));
        assert!(hold(&mut heist, STILL, 1.5).contains(&HeistEvent::Caught));
    }
}

#[test]
fn every_room_has_hiding_places_in_more_than_one_corner() {
    on_every_floor(0..2, |heist, place| {
        let now = floor_state(heist);
        for (id, room) in now.floor.rooms.with_ids() {
            let is_here = |hide: &&HidingPlace| now.floor.objects[hide.object].room == Some(id);
            let hides = || now.hiding_places().iter().filter(is_here);
            let are_apart = hides().any(|one| hides().any(|other| one.at.distance(other.at) > 2.5));
            assert!(are_apart, "{place}: {}", room.kind.id);
        }
    });
}

#[test]
fn a_hiding_place_is_offered_from_every_side_at_which_one_can_touch_it() {
    on_every_floor(0..1, |heist, place| {
        let now = floor_state(heist).clone();
        for hide in now.hiding_places() {
            for spot in now.nav.standing_spots(now.floor.objects[hide.object].room) {
                let way = hide.footprint.nearest_point(spot) - spot;
                if way.length() < 0.8 {
                    place_player(heist, spot, way);
                    let is_offered = matches!(heist.prompt(), Some(Prompt::Hide(_)));
                    assert!(is_offered, "{place}: {hide:?} from {spot}");
                }
            }
        }
    });
}

/// Hurries from room to room and looks round each for a while, with no heed of guards or bells.
/// Returns whether `has_ended` came true before every room had been seen.
fn blunder(heist: &mut Heist, has_ended: fn(&Heist) -> bool) -> bool {
    let mut follower = PathFollower::default();
    for room in floor_state(heist).floor.rooms.ids() {
        let mut looked_ticks = 0;
        while looked_ticks < nearest_ticks(8.0) {
            let view = perception(heist);
            let is_in = looked_ticks > 0;
            let walk = (!is_in).then(|| follower.go_to(&view, just_inside(&view, room)));
            looked_ticks += u32::from(walk.flatten().is_none());
            heist.tick(&walk.flatten().unwrap_or(HeistInput { turn: 0.4, ..STILL }));
            if has_ended(heist) {
                return true;
            }
        }
    }
    false
}

#[test]
fn a_player_who_walks_about_carelessly_is_caught() {
    let mut tallies = [[0; 2]; 3];
    on_every_floor(0..3, |heist, _| {
        let tally = &mut tallies[usize::from(heist.difficulty) - 1];
        tally[0] += u32::from(blunder(heist, |it| it.phase() == HeistPhase::Caught));
        tally[1] += 1;
    });
    assert!(
        tallies.iter().all(|[caught, all]| 10 * caught >= 9 * all),
        "{tallies:?}"
    );
}

/// The hiding place that a glance at the deck plan suggests: near, away from the chaser, and in another
/// room that has no guard.
fn likeliest_cover(now: &FloorState) -> Option<HidingPlace> {
    let player = now.player.at;
    let chaser = now.guards.nearest_chaser(player)?.at;
    let guarded = Vec::from_iter(now.guards_on_plan().map(|it| now.floor.room_at(it.at)));
    let is_free = |hide: &&HidingPlace| {
        let room = now.floor.objects[hide.object].room;
        room != now.room() && !guarded.contains(&room)
    };
    let cost = |hide: &HidingPlace| 2.0 * hide.entry.distance(player) - hide.entry.distance(chaser);
    let hides = now.hiding_places().iter().filter(is_free);
    hides.min_by(|a, b| cost(a).total_cmp(&cost(b))).copied()
}

#[test]
fn sweep_a_chase_that_a_careless_player_starts_anywhere_leaves_time_to_run_and_hide() {
    let mut frozen_s = [const { Vec::new() }; 3];
    let mut hunts_s = [const { Vec::new() }; 3];
    on_every_floor(0..30, |heist, _| {
        let is_chased = |it: &Heist| it.floor_state().unwrap().guards.alert() == Alert::Chasing;
        if !blunder(heist, is_chased) {
            return;
        }
        let level = usize::from(heist.difficulty) - 1;
        let whistled = floor_state(heist).clone();
        let until_caught = (1..nearest_ticks(10.0)).find(|_| {
            heist.tick(&STILL);
            heist.phase() == HeistPhase::Caught
        });
        frozen_s[level].push(until_caught.map_or(10.0, |ticks| ticks as f32 * TICK_S));
        let cover = likeliest_cover(&whistled);
        heist.floor_state = Some(whistled);
        heist.phase = HeistPhase::Night;
        heist.rating = Rating::default();
        heist.phase_ticks = 0;
        hold(heist, STILL, SURPRISE_S);
        if cover.is_some_and(|hide| flee(heist, hide, true)) {
            hunts_s[level].push(heist.phase_ticks as f32 * TICK_S);
        }
    });
    for (mut frozen_s, mut hunts_s) in frozen_s.into_iter().zip(hunts_s) {
        frozen_s.sort_by(f32::total_cmp);
        hunts_s.sort_by(f32::total_cmp);
        let [chases, escapes] = [frozen_s.len(), hunts_s.len()];
        let [least_s, usual_s] = [frozen_s[0], hunts_s[escapes / 2]];
        println!(
            "{escapes} of {chases} escape. A hunt lasts {usual_s:.1} s, and at most {:.1}. \
             One who freezes has at least {least_s:.1} s",
            hunts_s[escapes - 1]
        );
        assert!(chases > 150 && 10 * escapes > 9 * chases);
        assert!(least_s > 2.0 && (8.0..20.0).contains(&usual_s));
    }
}
