//! The course of a heist: the inspection, the memory, doors, sleep, the code and the rating.

use super::*;
use crate::base::maths::Rng;
use crate::sim::heist::dimensions::BODY_M;

const REMEMBER: HeistInput = HeistInput {
    remember: true,
    ..STILL
};

fn go_to_the_hatch(heist: &mut Heist) {
    let hatch = floor_state(heist).floor.hatch;
    place_player(heist, hatch, Vec2::NEG_Y);
}

fn key(heist: &mut Heist, text: &str) -> bool {
    heist.tick(&HeistInput {
        keyed: Some(AccessCode::from_keyed(text)),
        ..STILL
    });
    heist.events().contains(&HeistEvent::Unlocked)
}

fn tapped(events: &[HeistEvent]) -> String {
    let letter = |event: &HeistEvent| match event {
        HeistEvent::Tapped(letter) => Some(*letter),
        _ => None,
    };
    events.iter().filter_map(letter).collect()
}

fn clear_the_floor(heist: &mut Heist) {
    let code = tapped(&sleep_in(heist, marked_room(heist)));
    go_to_the_hatch(heist);
    assert!(key(heist, &code));
    heist.tick(&ACT);
}

fn get_caught(heist: &mut Heist) {
    sleep_in(heist, unmarked_room(heist));
    assert_eq!(heist.phase(), HeistPhase::Caught);
    hold(heist, STILL, 3.0);
    assert!(heist.is_changing_scene());
    load(heist);
}

#[test]
fn the_memory_lasts_two_and_a_half_seconds_however_it_is_spent() {
    for (held, rested) in [(1000, 0), (40, 40), (1, 3)] {
        let mut heist = night("salvage-1", 0, 1, 2);
        let mut shown_ticks = 0;
        let mut fade = 0.0;
        for tick in 0..1000 {
            heist.tick(if tick % (held + rested) < held {
                &REMEMBER
            } else {
                &STILL
            });
            let before = std::mem::replace(&mut fade, floor_state(&mut heist).memory.fade());
            assert!((fade - before).abs() < 0.2);
            shown_ticks += u32::from(fade > before || fade == 1.0);
        }
        assert_eq!((shown_ticks, heist.rating().memory_ticks), (150, 150));
        assert_eq!((fade, floor_state(&mut heist).memory.left()), (0.0, 0.0));
    }
}

#[test]
fn by_day_the_player_climbs_down_and_up_with_one_floor_held_and_then_waits_for_night() {
    let mut heist = heist("salvage-1", 1, 2);
    load(&mut heist);
    assert!(heist.floor_state().is_none() && !heist.lines().unwrap().is_empty());
    heist.end_cutscene();
    load(&mut heist);
    hold(&mut heist, REMEMBER, 1.0);
    assert_eq!(floor_state(&mut heist).memory.left(), 1.0);

    go_to_the_hatch(&mut heist);
    assert_eq!(heist.prompt(), Some(Prompt::ClimbDown));
    heist.tick(&ACT);
    assert!(heist.is_changing_scene() && floor_state(&mut heist).floor.plan.depth == 0);
    while !heist.load(&RepoStorage).unwrap() {
        assert!(heist.floor_state().is_none());
    }
    assert_eq!(floor_state(&mut heist).floor.plan.depth, 1);
    heist.tick(&HeistInput {
        look: Vec2::X * 3.0,
        ..STILL
    });
    assert_eq!(heist.prompt(), Some(Prompt::ClimbUp));
    heist.tick(&ACT);
    load(&mut heist);
    let above = floor_state(&mut heist);
    assert_eq!(
        (above.floor.plan.depth, above.player.at),
        (0, above.floor.hatch)
    );

    hold(&mut heist, STILL, 0.1);
    hold(&mut heist, SLEEP, 0.5);
    assert!(!heist.is_changing_scene());
    hold(&mut heist, SLEEP, 0.5);
    load(&mut heist);
    assert!(heist.phase() == HeistPhase::Dusk && heist.floor_state().is_none());
    heist.end_cutscene();
    load(&mut heist);
    assert!(heist.phase() == HeistPhase::Night && heist.rating().night_ticks == 0);
}

#[test]
fn a_shut_door_stops_the_player_and_an_opened_one_waits_for_them_and_shuts_itself() {
    let mut heist = night("salvage-1", 0, 1, 2);
    slip_into(&mut heist, RoomId(0));
    let door = floor_state(&mut heist).floor.doors[DoorId(0)];
    place_player(&mut heist, door.at + door.across * 0.7, -door.across);
    hold(
        &mut heist,
        HeistInput {
            creep: true,
            ..WALK
        },
        1.0,
    );
    assert_eq!(
        (floor_state(&mut heist).room(), heist.prompt()),
        (Some(RoomId(0)), Some(Prompt::Open(DoorId(0))))
    );
    heist.tick(&ACT);
    assert!(heist.events().contains(&HeistEvent::DoorOpened(door.at)));
    hold(
        &mut heist,
        HeistInput {
            creep: true,
            ..WALK
        },
        0.5,
    );
    hold(&mut heist, STILL, 3.0);
    assert_eq!(floor_state(&mut heist).doors.openness(DoorId(0)), 1.0);
    hold(
        &mut heist,
        HeistInput {
            creep: true,
            ..WALK
        },
        0.8,
    );
    assert!(hold(&mut heist, STILL, 2.5).contains(&HeistEvent::DoorShut(door.at)));
    assert_eq!(floor_state(&mut heist).room(), None);
}

#[test]
fn a_door_opens_in_the_memory_just_as_it_does_by_night() {
    let [plain, remembered] = [STILL, REMEMBER].map(|input| {
        let mut heist = night("salvage-1", 0, 1, 2);
        slip_into(&mut heist, RoomId(0));
        let door = floor_state(&mut heist).floor.doors[DoorId(0)];
        place_player(&mut heist, door.at + door.across * 0.7, -door.across);
        let swing = (0..200).map(|tick| {
            heist.tick(&HeistInput {
                interact: tick == 10,
                ..input
            });
            floor_state(&mut heist).doors.openness(DoorId(0))
        });
        swing.collect::<Vec<_>>()
    });
    assert!(plain.contains(&1.0) && plain[199] == 0.0);
    assert_eq!(plain, remembered);
}

#[test]
fn whatever_the_player_does_they_stay_out_of_walls_shut_doors_and_the_nights_furniture() {
    for seed in 0..6 {
        let mut heist = night("salvage-3", seed as usize % 5, seed, 2);
        let room = marked_room(&heist);
        slip_into(&mut heist, room);
        floor_state(&mut heist)
            .guards
            .members
            .iter_mut()
            .for_each(|guard| guard.is_friend = true);
        let mut rng = Rng::new(seed, "blunders");
        let mut input = STILL;
        for _ in 0..6000 {
            if rng.below(20) == 0 {
                let wild = [f32::NAN, f32::INFINITY, -9.0, 0.0, 0.0, 1.0];
                let [strafe, turn] = [(); 2].map(|()| wild[rng.below(wild.len())]);
                input = HeistInput {
                    strafe,
                    turn,
                    look: Vec2::new(0.0, turn),
                    remember: true,
                    ..WALK
                };
            }
            heist.tick(&HeistInput {
                interact: rng.below(30) == 0,
                mark: Some(RoomId(rng.below(12))),
                ..input
            });
            let floor_state = floor_state(&mut heist);
            assert!(
                floor_state.nav.is_free(floor_state.player.at)
                    && floor_state.player.gaze().is_finite()
            );
            for (id, door) in floor_state.floor.doors.with_ids() {
                assert!(
                    floor_state.doors.openness(id) > 0.0
                        || !door
                            .gap()
                            .overlaps_circle(floor_state.player.at, BODY_M / 2.0)
                );
            }
        }
    }
}

#[test]
fn in_the_marked_room_the_accomplice_taps_a_code_that_opens_the_hatch_and_can_be_heard_again() {
    let mut heist = night("salvage-1", 0, 3, 2);
    go_to_the_hatch(&mut heist);
    assert_eq!(heist.prompt(), Some(Prompt::Locked));
    let room = marked_room(&heist);
    let code = tapped(&sleep_in(&mut heist, room));
    assert_eq!((heist.phase(), code.len()), (HeistPhase::Night, 3));
    let now = floor_state(&mut heist);
    let accomplices: Vec<_> = now
        .guards
        .members
        .iter()
        .filter(|guard| guard.is_friend)
        .collect();
    assert!(accomplices.len() == 1 && now.floor.room_at(accomplices[0].at) == Some(room));
    assert_eq!(now.tapper.revealed(), code);
    hold(&mut heist, STILL, 5.0);
    assert_eq!(floor_state(&mut heist).guards.alert(), Alert::Calm);

    go_to_the_hatch(&mut heist);
    assert_eq!(tapped(&hold(&mut heist, SLEEP, 15.0)), code);
    for wrong in ["", &code[..2], &format!("{code}E"), "ÉÉÉÉÉÉÉÉÉÉÉÉ"] {
        assert!(!key(&mut heist, wrong) && heist.events().contains(&HeistEvent::LockRefused));
    }
    assert!(key(
        &mut heist,
        &format!("{} {}", &code[..1], code[1..].to_lowercase())
    ));
    heist.tick(&ACT);
    load(&mut heist);
    assert_eq!(
        (heist.phase(), floor_state(&mut heist).floor.plan.depth),
        (HeistPhase::Night, 1)
    );
}

#[test]
fn in_every_room_the_accomplice_stands_under_the_pipes_and_in_full_view_of_the_sleeper() {
    on_every_floor(0..2, |heist, place| {
        let room = marked_room(heist);
        assert!(sleep_in(heist, room).contains(&HeistEvent::AccompliceWinked));
        let now = floor_state(heist);
        let (guard, door) = (now.accomplice().unwrap(), now.floor.passage_door(room));
        let way = now.player.at - guard.at;
        assert!(guard.at.distance(door.at) < 0.6, "{place}");
        assert!((1.0..2.6).contains(&way.length()), "{place}: {way}");
        assert!(
            way.normalize().dot(heading(guard.bearing_rad)) > 0.8,
            "{place}: {way}"
        );
        assert!(now.has_line_of_sight(now.player.at, guard.at), "{place}");
    });
}

#[test]
fn sleeping_in_a_wrong_room_restarts_the_night_with_another_marked_and_the_memory_full() {
    let mut heist = night("salvage-2", 1, 1, 2);
    for caught in 1..=8 {
        let before = marked_room(&heist);
        hold(
            &mut heist,
            HeistInput {
                mark: Some(RoomId(0)),
                ..REMEMBER
            },
            1.0 / 60.0,
        );
        assert_eq!(
            floor_state(&mut heist).marks[RoomId(0)],
            RoomMark::Unchanged
        );
        get_caught(&mut heist);
        assert_ne!(marked_room(&heist), before);
        assert_eq!(
            (heist.phase(), heist.rating().caught),
            (HeistPhase::Night, caught)
        );
        let floor_state = floor_state(&mut heist);
        assert_eq!(
            (floor_state.floor.plan.depth, floor_state.player.at),
            (1, floor_state.floor.ladder)
        );
        assert_eq!(
            (floor_state.memory.left(), floor_state.marks[RoomId(0)]),
            (1.0, RoomMark::Blank)
        );
    }
}

#[test]
fn the_last_floor_holds_the_prize_and_a_capture_memory_and_delay_each_cost_a_star() {
    for faults in 0..=3 {
        let mut heist = night("salvage-1", 2, 1, 2);
        if faults > 0 {
            get_caught(&mut heist);
        }
        hold(&mut heist, REMEMBER, if faults > 1 { 2.0 } else { 1.0 });
        hold(&mut heist, STILL, if faults > 2 { 300.0 } else { 1.0 });
        clear_the_floor(&mut heist);
        assert_eq!(heist.phase(), HeistPhase::Prize);
        hold(&mut heist, STILL, 5.0);
        load(&mut heist);
        heist.end_cutscene();
        assert_eq!(
            (heist.phase(), heist.is_won()),
            (HeistPhase::Over, Some(true))
        );
        assert_eq!(heist.rating().stars(), 3 - faults);
    }
}

#[test]
fn endless_mode_inspects_each_floor_in_turn_until_the_third_capture() {
    let mut heist = night("endless", 0, 9, 2);
    for floor in 1..=2 {
        get_caught(&mut heist);
        clear_the_floor(&mut heist);
        load(&mut heist);
        go_to_the_hatch(&mut heist);
        assert_eq!(
            (heist.phase(), heist.prompt()),
            (HeistPhase::Inspection, Some(Prompt::Locked))
        );
        heist.tick(&STILL);
        hold(&mut heist, SLEEP, 1.0);
        load(&mut heist);
        assert_eq!(
            (heist.phase(), floor_state(&mut heist).floor.plan.depth),
            (HeistPhase::Night, floor)
        );
    }
    assert_eq!(heist.lives(), Some(1));
    get_caught(&mut heist);
    assert_eq!(
        (heist.phase(), heist.is_won(), heist.rating().floors),
        (HeistPhase::Ending, Some(false), 2)
    );
}

#[test]
fn the_same_seed_and_input_give_the_same_heist() {
    let mut first = heist("endless", 5, 3);
    let mut autopilot = HeistAutopilot::default();
    let [mut replay, mut other] = [5, 6].map(|seed| heist("endless", seed, 3));
    while first.rating().floors == 0 {
        let input = autopilot.input(&first);
        for heist in [&mut first, &mut replay, &mut other] {
            heist.tick(&input);
            heist.end_cutscene();
            load(heist);
        }
        assert_eq!(hash(&first), hash(&replay));
    }
    assert_ne!(hash(&first), hash(&other));
}
