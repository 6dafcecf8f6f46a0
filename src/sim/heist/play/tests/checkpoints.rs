//! A heist that is left, and taken up again from its checkpoint.

use super::*;

fn resumed(name: &str, checkpoint: Checkpoint) -> Heist {
    let mut heist = heist(name, checkpoint.seed, checkpoint.difficulty);
    assert!(heist.resume(checkpoint));
    load(&mut heist);
    heist
}

#[test]
fn every_floor_resumes_as_it_began_by_day_and_by_night() {
    for name in ["salvage-1", "endless"] {
        let mut played = heist(name, 5, 2);
        let mut autopilot = HeistAutopilot::default();
        let mut places = Vec::new();
        while played.result().is_none() && played.rating().floors < 2 {
            played.end_cutscene();
            let is_new_scene = played.is_changing_scene();
            load(&mut played);
            if let Some(checkpoint) = played.checkpoint()
                && is_new_scene
                && played.floor_state().is_some()
            {
                assert_eq!(hash(&resumed(name, checkpoint)), hash(&played), "{name}");
                places.push((checkpoint.depth, checkpoint.is_night));
            }
            played.tick(&autopilot.input(&played));
        }
        for place in [(0, true), (1, false), (1, true)] {
            assert!(places.contains(&place), "{name}: {places:?}");
        }
    }
}

#[test]
fn leaving_does_not_undo_a_capture_and_the_last_one_settles_endless_mode() {
    let mut played = night("endless", 1, 5, 2);
    for caught in 1..LIVES {
        played.apply_outcome(FloorOutcome::Caught, 0);
        let checkpoint = played.checkpoint().unwrap();
        hold(&mut played, STILL, 3.0);
        load(&mut played);
        let again = resumed("endless", checkpoint);
        assert_eq!(again.lives(), Some(LIVES - caught));
        assert_eq!(marked_room(&again), marked_room(&played));
        assert_eq!(hash(&again), hash(&played));
    }
    played.apply_outcome(FloorOutcome::Caught, 0);
    assert_eq!((played.result(), played.checkpoint()), (Some(false), None));
}

#[test]
fn a_floor_that_the_deck_no_longer_has_is_not_resumed() {
    let mut played = night("salvage-3", 3, 5, 2);
    played.apply_outcome(FloorOutcome::Caught, 0);
    let mut shorter = heist("salvage-1", 5, 2);
    assert!(!shorter.resume(played.checkpoint().unwrap()));
    load(&mut shorter);
    assert_eq!(shorter.phase(), HeistPhase::Opening);
}
