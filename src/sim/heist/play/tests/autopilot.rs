//! The autopilot: that it steals the prize, and by looking.

use std::f32::consts::PI;

use super::*;
use crate::sim::heist::play::autopilot::seen_objects::{Discrepancy, SeenObjects};

/// An hour and a half of play.
const PATIENCE_TICKS: u32 = 324_000;

/// Runs the autopilot until `is_done`, and returns how often it slept in a wrong room.
fn play_until(
    heist: &mut Heist,
    autopilot: &mut HeistAutopilot,
    is_done: impl Fn(&Heist) -> bool,
) -> u32 {
    let mut wrong_rooms = 0;
    for _ in 0..PATIENCE_TICKS {
        if is_done(heist) {
            return wrong_rooms;
        }
        let was_asleep = heist.phase() == HeistPhase::Asleep;
        step_autopilot(heist, autopilot);
        wrong_rooms += u32::from(was_asleep && heist.phase() == HeistPhase::Caught);
    }
    panic!(
        "it is still in {:?} on floor {}",
        heist.phase(),
        heist.depth
    );
}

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
        let (mut heist, mut autopilot) = (heist("endless", seed, 1), HeistAutopilot::default());
        play_until(&mut heist, &mut autopilot, |heist| {
            heist.phase() == HeistPhase::Night
        });
        let changed_room = marked_room(&heist);
        floor_state(&mut heist).night.as_mut().unwrap().marked_room =
            usize::from(changed_room == 0);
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
    slip_into(&mut heist, 0);
    let unchanged = floor_state(&mut heist).floor.day_layout().clone();
    let dress = |heist: &mut Heist, without: Option<usize>| {
        let layout = &mut floor_state(heist).night.as_mut().unwrap().layout;
        layout.clone_from(&unchanged);
        without.inspect(|&object| layout.objects[object].enabled = false);
    };
    let turn_round = |heist: &mut Heist| floor_state(heist).player.bearing_rad += PI;
    let compare = |seen_objects: &SeenObjects, heist: &Heist| {
        seen_objects.compare(&heist.perception().unwrap())
    };

    // By day it looks into the room from the door, and never behind it.
    dress(&mut heist, None);
    let mut seen_objects = SeenObjects::default();
    seen_objects.record(&heist.perception().unwrap());
    assert_eq!(compare(&seen_objects, &heist), None);
    let (mut found, mut missed) = (0, 0);
    for object in floor_state(&mut heist).floor.rooms[0]
        .objects
        .clone()
        .filter(|&it| unchanged.objects[it].enabled)
    {
        dress(&mut heist, Some(object));
        let discrepancy = compare(&seen_objects, &heist);
        let player = floor_state(&mut heist).player.clone();
        let extent = floor_state(&mut heist).floor.objects[object]
            .prop
            .bounds
            .transformed(&unchanged.objects[object].to_world);
        // Well off the screen, to either side or behind.
        if (extent.centre() - player.eye())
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
fn the_games_decoder_reads_the_plants_taps() {
    let mut rng = crate::base::maths::Rng::new(1, "codes");
    for letters in [3, 4].repeat(300) {
        let (mut tapper, mut ear) = (
            CodeTapper::new(&mut rng, letters),
            crate::chat::morse::MessageComposer::default(),
        );
        tapper.start();
        let mut now_ms = 0.0;
        while tapper.is_tapping() {
            tapper.update(&mut HeistEvents::default());
            now_ms += 1000.0 / 60.0;
            if tapper.is_down() {
                ear.key_down(now_ms)
            } else {
                ear.key_up(now_ms)
            }
            ear.update(now_ms);
        }
        assert_eq!(
            AccessCode::from_keyed(ear.text()),
            AccessCode::from_keyed(tapper.revealed())
        );
    }
}

#[test]
#[ignore = "prints the figures of docs/architecture.md"]
fn the_autopilot_steals_every_prize_over_many_seeds() {
    for name in SUBMARINES.into_iter().chain(["endless"]) {
        let [mut unseen, mut wrong_rooms, mut night_ticks] = [0; 3];
        let games = (1..=40).flat_map(|seed| [1, 2, 3].map(|difficulty| (seed, difficulty)));
        for (seed, difficulty) in games.clone() {
            let mut heist = heist(name, seed, difficulty);
            let is_done =
                |heist: &Heist| heist.is_won() == Some(true) || heist.rating().floors == 8;
            wrong_rooms += play_until(&mut heist, &mut HeistAutopilot::default(), is_done);
            unseen += u32::from(heist.rating().is_unseen());
            night_ticks += heist.rating().night_ticks;
        }
        let (games, night_s) = (games.count() as u32, night_ticks / TICKS_PER_SECOND);
        println!(
            "{name}: {unseen} of {games} never caught, {wrong_rooms} wrong rooms, {} s by night",
            night_s / games
        );
    }
}
