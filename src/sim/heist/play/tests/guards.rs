//! What guards see and hear, and what they do about it.

use super::*;
use crate::sim::heist::HidingPlace;
use crate::sim::heist::play::guard::GuardContext;

/// A night on a long floor.
fn long_night(difficulty: u8) -> Heist {
    night("salvage-3", 4, 1, difficulty)
}

/// The suspicion that a standing guard gains from one tick of a player at `player`.
fn suspicion(
    floor_state: &FloorState,
    (at, towards): (Vec2, Vec2),
    player: Vec2,
    is_loud: bool,
) -> f32 {
    let mut guard = floor_state.guards.members[GuardId(0)].clone();
    guard.place_at(at, towards);
    let mut context = GuardContext {
        floor: &floor_state.floor,
        nav: &floor_state.nav,
        doors: &mut floor_state.doors.clone(),
        params: &floor_state.guards.params,
        events: &mut HeistEvents::default(),
        patrol_tick: 0,
        is_fast_forward: false,
    };
    guard.update_senses(&Salvager::new(player, 0.0), is_loud, &mut context);
    guard.suspicion
}

/// A point on the passage's middle line, so far forward.
fn forward(metres: f32) -> Vec2 {
    Vec2::new(0.0, -metres)
}

/// Stands the first guard in the passage, facing the player who is further aft.
fn confront(heist: &mut Heist, guard_m: f32, player_m: f32) {
    floor_state(heist).guards.members[GuardId(0)].place_at(forward(guard_m), forward(player_m));
    place_player(heist, forward(player_m), Vec2::Y);
    // He has just caught sight of something, and so stands where he is.
    floor_state(heist).guards.members[GuardId(0)].suspicion = 0.2;
}

fn alerts(events: &[HeistEvent]) -> Vec<Alert> {
    let alert = |event: &HeistEvent| match event {
        HeistEvent::Alerted(_, alert) => Some(*alert),
        _ => None,
    };
    events.iter().filter_map(alert).collect()
}

#[test]
fn a_guard_sees_what_is_before_him_and_in_range_and_the_nearer_the_sooner() {
    let mut heist = long_night(2);
    let floor_state = floor_state(&mut heist);
    let post = (forward(5.0), forward(6.0));
    let [near, far, beyond, behind] =
        [7.0, 11.0, 12.0, 3.5].map(|at| suspicion(floor_state, post, forward(at), false));
    assert!(near > far && far > 0.0);
    assert_eq!([beyond, behind], [0.0; 2]);
    assert_eq!(
        suspicion(
            floor_state,
            (forward(5.0), forward(5.0) + Vec2::X),
            forward(7.0),
            false
        ),
        0.0
    );
    assert_eq!(
        suspicion(
            floor_state,
            (forward(2.0), Vec2::ZERO),
            floor_state.floor.ladder,
            true
        ),
        0.0
    );
}

#[test]
fn walls_shut_doors_and_tall_things_block_his_sight() {
    let mut heist = long_night(3);
    let floor_state = floor_state(&mut heist);
    let sees = |floor_state: &FloorState, from: Vec2, to: Vec2| {
        suspicion(floor_state, (from, to), to, false) > 0.0
    };
    let door = floor_state.floor.doors[DoorId(0)];
    let outside = door.at - door.across;
    let inside = door.at + door.across;
    assert!(!sees(floor_state, outside, inside));
    floor_state.doors.open(DoorId(0));
    (0..20).for_each(|_| floor_state.doors.update(&mut HeistEvents::default()));
    assert!(sees(floor_state, outside, inside));
    assert!(!sees(
        floor_state,
        outside + Vec2::Y * 1.5,
        inside + Vec2::Y * 1.5
    ));

    // Across the middle of each solid thing, from just outside it.
    let mut seen_past = [0; 2];
    let things = floor_state
        .floor
        .objects
        .iter()
        .zip(&floor_state.layout().objects)
        .filter(|it| it.1.enabled);
    for (object, placed) in things.filter(|it| it.0.room.is_some()) {
        let Some(obb) = object.prop.footprint(&placed.to_world) else {
            continue;
        };
        let [from, to] =
            [-1.0, 1.0].map(|side| obb.centre + obb.axis * (obb.half_size.x + 0.02) * side);
        seen_past[usize::from(object.prop.tall)] += u32::from(sees(floor_state, from, to));
    }
    assert!(seen_past[0] > 0 && seen_past[1] == 0);
}

#[test]
fn a_hurrying_player_is_heard_and_looked_for_and_a_creeping_one_is_not() {
    let is_heard = |input: HeistInput| {
        let mut heist = long_night(3);
        slip_into(&mut heist, RoomId(0));
        // Up and down the passage, outside the shut door of a guard's room.
        let at = floor_state(&mut heist).guards.members[GuardId(0)].at;
        let room = floor_state(&mut heist).floor.room_at(at).unwrap();
        let door = floor_state(&mut heist).floor.passage_door(room);
        floor_state(&mut heist).guards.members[GuardId(0)]
            .place_at(door.at + door.across, door.at + door.across * 2.0);
        place_player(&mut heist, door.at.with_x(0.0) + Vec2::Y, Vec2::NEG_Y);
        hold(&mut heist, input, 1.0);
        floor_state(&mut heist).guards.members[GuardId(0)].suspicion > 0.0
    };
    assert!(is_heard(WALK));
    assert!(
        !is_heard(HeistInput {
            creep: true,
            ..WALK
        }) && !is_heard(HeistInput {
            walk: Salvager::CREEP,
            ..STILL
        })
    );

    let mut heist = long_night(2);
    let floor_state = floor_state(&mut heist);
    let post = (forward(10.0), forward(11.0));
    let behind_a_wall =
        floor_state.floor.doors[DoorId(2)].at + floor_state.floor.doors[DoorId(2)].across * 2.5;
    assert!(behind_a_wall.distance(post.0) < 4.0);
    let heard = [forward(6.0), forward(4.0), behind_a_wall]
        .map(|at| suspicion(floor_state, post, at, true) > 0.0);
    assert_eq!(heard, [true, false, false]);
}

#[test]
fn suspicion_rises_to_a_search_and_a_chase_and_sooner_at_each_difficulty() {
    let [easy, normal, hard] = [1, 2, 3].map(|difficulty| {
        let mut heist = long_night(difficulty);
        confront(&mut heist, 9.0, 5.0);
        let mut events = Vec::new();
        while heist.phase() == HeistPhase::Night {
            events.extend(hold(&mut heist, STILL, 0.1));
            assert!(heist.rating().night_ticks < nearest_ticks(10.0));
        }
        assert_eq!(
            alerts(&events),
            [Alert::Suspicious, Alert::Searching, Alert::Chasing]
        );
        heist.rating().night_ticks
    });
    assert!(easy > normal && normal > hard && hard > nearest_ticks(1.5));
}

#[test]
fn a_player_can_outrun_a_guard_to_an_alcove_and_he_goes_back_to_his_patrol() {
    for difficulty in 1..=3 {
        let mut heist = long_night(difficulty);
        confront(&mut heist, 12.0, 9.0);
        floor_state(&mut heist).guards.members[GuardId(0)].suspicion = 1.0;
        hold(&mut heist, WALK, 3.8);
        let mut events = Vec::new();
        for _ in 0..900 {
            events.extend(hold(&mut heist, STILL, 0.1));
            let floor_state = floor_state(&mut heist);
            assert!(
                floor_state
                    .guards
                    .members
                    .iter()
                    .all(|guard| !floor_state.floor.in_alcove(guard.at))
            );
        }
        assert_eq!(
            (heist.phase(), alerts(&events).last()),
            (HeistPhase::Night, Some(&Alert::Calm))
        );
        let floor_state = floor_state(&mut heist);
        for (guard, patrol) in floor_state
            .guards
            .members
            .iter()
            .zip(&floor_state.guards.schedule.patrols)
        {
            assert_eq!(guard.at, patrol.pose_at(floor_state.guards.patrol_tick).0);
        }
    }
}

/// A night with the player before a hiding place, in a room that is empty for now.
fn before_a_hide() -> (Heist, HidingPlace, RoomId) {
    let mut heist = long_night(3);
    let now = floor_state(&mut heist);
    let in_a_room = |hide: &HidingPlace| Some((*hide, now.floor.objects[hide.object].room?));
    let (hide, room) = now.nav.hiding_places.iter().find_map(in_a_room).unwrap();
    slip_into(&mut heist, room);
    place_player(&mut heist, hide.entry, hide.at - hide.entry);
    assert_eq!(heist.prompt(), Some(Prompt::Hide(hide.object)));
    (heist, hide, room)
}

#[test]
fn a_guard_comes_and_goes_without_finding_a_hidden_player_but_finds_one_who_stands_there() {
    let (mut heist, _, room) = before_a_hide();
    heist.tick(&ACT);
    let mut had_company = false;
    for _ in 0..300 {
        assert_eq!(alerts(&hold(&mut heist, WALK, 1.0)), []);
        let floor_state = floor_state(&mut heist);
        had_company |= floor_state
            .guards
            .members
            .iter()
            .any(|guard| floor_state.floor.room_at(guard.at) == Some(room));
    }
    assert!(had_company && heist.prompt() == Some(Prompt::ComeOut));

    let (mut heist, ..) = before_a_hide();
    assert!(hold(&mut heist, STILL, 300.0).contains(&HeistEvent::Caught));
}

#[test]
fn a_guard_who_saw_the_player_hide_pulls_them_out_but_one_who_only_glimpsed_them_finds_nothing() {
    for (suspicion, is_found) in [(0.6, true), (0.2, false)] {
        let (mut heist, hide, room) = before_a_hide();
        let now = floor_state(&mut heist);
        let has_a_view = |spot: &Vec2| {
            spot.distance(hide.entry) > 2.0 && now.has_line_of_sight(*spot, hide.entry)
        };
        let spot = now.nav.standing_spots(Some(room)).find(has_a_view).unwrap();
        now.guards.members[GuardId(0)].place_at(spot, hide.entry);
        now.guards.members[GuardId(0)].suspicion = suspicion;
        heist.tick(&STILL);
        heist.tick(&ACT);
        assert!(heist.events().contains(&HeistEvent::Hid));
        assert_eq!(heist.events().contains(&HeistEvent::SeenHiding), is_found);
        assert!(floor_state(&mut heist).guards.alert() >= Alert::Searching);
        let events = hold(&mut heist, STILL, if is_found { 6.0 } else { 20.0 });
        assert_eq!(events.contains(&HeistEvent::Caught), is_found);
    }
}

#[test]
fn no_nook_keeps_a_player_from_a_guard_who_can_see_them_or_keeps_him_from_his_patrol() {
    let mut rng = crate::base::maths::Rng::new(1, "nooks");
    let mut nooks = 0;
    let mut heist = long_night(1);
    let first = floor_state(&mut heist).clone();
    for room in first.floor.rooms.ids() {
        let door = first.floor.passage_door(room);
        let inside = door.at + door.across * 0.7;
        let wander = |&at: &Vec2| {
            let next = first
                .nav
                .slide(at, unit_vector(rng.between(0.0, 6.3)) * 0.6);
            Some(if first.floor.room_at(next) == Some(room) {
                next
            } else {
                at
            })
        };
        let places = std::iter::successors(Some(inside), wander).take(3000);
        for nook in places
            .filter(|&at| first.nav.route(inside, at).is_none())
            .take(3)
        {
            heist.floor_state = Some(first.clone());
            heist.phase = HeistPhase::Night;
            heist.next_scene = None;
            slip_into(&mut heist, room);
            place_player(&mut heist, nook, Vec2::X);
            floor_state(&mut heist).guards.members[GuardId(0)].place_at(inside, nook);
            floor_state(&mut heist).guards.members[GuardId(0)].suspicion = 1.0;
            if first.has_line_of_sight(inside, nook) {
                nooks += 1;
                assert!(
                    hold(&mut heist, STILL, 8.0).contains(&HeistEvent::Caught),
                    "{nook}"
                );
            }

            heist.floor_state = Some(first.clone());
            heist.phase = HeistPhase::Night;
            heist.next_scene = None;
            floor_state(&mut heist).guards.members[GuardId(0)].place_at(nook, inside);
            hold(&mut heist, STILL, 60.0);
            let floor_state = floor_state(&mut heist);
            assert_eq!(
                floor_state.guards.members[GuardId(0)].at,
                floor_state.guards.schedule.patrols[GuardId(0)]
                    .pose_at(floor_state.guards.patrol_tick)
                    .0,
                "{nook}"
            );
        }
    }
    assert!(nooks > 0);
}

#[test]
fn the_guards_walk_the_same_patrols_whichever_room_is_marked() {
    let mut heist = long_night(2);
    let FloorState { floor, night, .. } = floor_state(&mut heist).clone();
    let one = night.unwrap();
    // The same furniture, so that only the mark differs.
    let mut other = one.next(&floor);
    other.layout = one.layout.clone();
    let [one, other] = [one, other].map(|night| {
        heist.floor_state = Some(FloorState::new(floor.clone(), Some(night), 2, 0));
        (
            hold(&mut heist, STILL, 120.0),
            format!("{:?}", floor_state(&mut heist).guards),
        )
    });
    assert!(one.0.contains(&HeistEvent::Bell));
    assert_eq!(one, other);
}
