//! The autopilot: that it steals the prize, and by looking.

use std::f32::consts::PI;

use super::*;
use crate::sim::heist::ObjectId;
use crate::sim::heist::play::autopilot::seen_objects::{Discrepancy, SeenObjects};

#[test]
fn the_autopilot_steals_every_prize_at_every_difficulty_and_never_sleeps_in_a_wrong_room() {
    for name in SUBMARINES {
        for difficulty in 1..=3 {
            let mut heist = heist(name, difficulty.into(), difficulty);
            let wrong_rooms = play_until(&mut heist, &mut HeistAutopilot::default(), |heist| {
                heist.phase() == HeistPhase::Over
            });
            assert_eq!(
                (heist.is_won(), wrong_rooms),
                (Some(true), 0),
                "{name} at {difficulty}"
            );
            assert_eq!(heist.rating().floors as usize, heist.def().floor_count());
        }
    }
}

#[test]
fn the_autopilot_goes_six_floors_down_in_endless_mode() {
    let mut heist = heist("endless", 1, 2);
    play_until(&mut heist, &mut HeistAutopilot::default(), |heist| {
        heist.rating().floors == 6
    });
    assert_eq!(heist.lives(), Some(3));
}

#[test]
fn the_autopilot_goes_by_what_it_sees_and_not_by_which_room_is_marked() {
    for seed in 1..=4 {
        let mut heist = heist("endless", seed, 1);
        let mut autopilot = HeistAutopilot::default();
        play_until(&mut heist, &mut autopilot, |heist| {
            heist.phase() == HeistPhase::Night
        });
        let changed_room = marked_room(&heist);
        floor_state(&mut heist).night.as_mut().unwrap().marked_room = unmarked_room(&heist);
        assert_eq!(
            play_until(&mut heist, &mut autopilot, |heist| heist.phase()
                == HeistPhase::Caught),
            1
        );
        assert_eq!(floor_state(&mut heist).room(), Some(changed_room));
    }
}

#[test]
fn the_autopilot_misses_a_change_that_it_never_looked_at() {
    let mut heist = night("salvage-1", 0, 1, 2);
    slip_into(&mut heist, RoomId(0));
    let unchanged = floor_state(&mut heist).floor.day_layout().clone();
    let set_layout = |heist: &mut Heist, without: Option<ObjectId>| {
        let layout = &mut floor_state(heist).night.as_mut().unwrap().layout;
        layout.clone_from(&unchanged);
        without.inspect(|&object| layout.objects[object].enabled = false);
    };
    let turn_round = |heist: &mut Heist| floor_state(heist).player.bearing_rad += PI;
    let compare =
        |seen_objects: &SeenObjects, heist: &Heist| seen_objects.compare(&perception(heist));

    // By day it looks into the room from the door, and never behind it.
    set_layout(&mut heist, None);
    let mut seen_objects = SeenObjects::default();
    seen_objects.record(&perception(&heist));
    assert_eq!(compare(&seen_objects, &heist), None);
    let mut found = 0;
    let mut missed = 0;
    for object in floor_state(&mut heist).floor.rooms[RoomId(0)]
        .objects()
        .filter(|&it| unchanged.objects[it].enabled)
    {
        set_layout(&mut heist, Some(object));
        let discrepancy = compare(&seen_objects, &heist);
        let player = floor_state(&mut heist).player.clone();
        let bounds = floor_state(&mut heist).floor.objects[object]
            .prop
            .bounds
            .transformed(&unchanged.objects[object].to_world);
        // Well off the screen, to either side or behind.
        if (bounds.centre() - player.eye())
            .normalize()
            .dot(player.gaze())
            < 0.7
        {
            assert_eq!(discrepancy, None);
            missed += 1;
        }
        found += u32::from(discrepancy == Some(Discrepancy::Gone));
        turn_round(&mut heist);
        assert_ne!(compare(&seen_objects, &heist), Some(Discrepancy::Gone));
        turn_round(&mut heist);
    }
    assert!(found > 0 && missed > 0, "{found} found and {missed} missed");
}

#[test]
fn the_games_decoder_reads_the_accomplices_taps() {
    let mut rng = crate::base::maths::Rng::new(1, "codes");
    for letters in [3, 4].repeat(300) {
        let mut tapper = CodeTapper::new(&mut rng, letters);
        let mut decoder = crate::chat::morse::MessageComposer::default();
        tapper.start();
        let mut now_ms = 0.0;
        while tapper.is_tapping() {
            tapper.update(&mut HeistEvents::default());
            now_ms += 1000.0 / 60.0;
            if tapper.is_down() {
                decoder.key_down(now_ms)
            } else {
                decoder.key_up(now_ms)
            }
            decoder.update(now_ms);
        }
        assert_eq!(
            AccessCode::from_keyed(decoder.text()),
            AccessCode::from_keyed(tapper.revealed())
        );
    }
}
