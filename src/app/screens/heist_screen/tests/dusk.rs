//! The question before a day ends, and the lights going out.

use super::*;
use crate::sim::heist::play::Checkpoint;

#[test]
fn ending_the_day_with_rooms_unseen_asks_first_and_then_the_lights_go_out() {
    let mut rig = HeistRig::when(|heist| heist.floor_state().is_some_and(|it| it.room().is_some()));
    rig.hold(Buttons::X, 100);
    let log = &rig.screen.inspection_log;
    assert_eq!(
        log.count_unseen(&rig.screen.heist, rig.floor_state()),
        [3, 9]
    );
    assert!(log.is_asking() && !rig.screen.is_loading());
    rig.hold(Buttons::B, 1);
    assert!(!rig.screen.inspection_log.is_asking());
    rig.hold(Buttons::X, 100);
    assert!(!rig.screen.is_loading());
    rig.hold(Buttons::X, 60);
    assert!(rig.screen.is_loading());

    let load = |rig: &mut HeistRig| while !rig.screen.heist.load(&RepoStorage).unwrap() {};
    load(&mut rig);
    assert_eq!(rig.screen.heist.phase(), HeistPhase::Dusk);
    let mut darkness = Vec::new();
    while !rig.screen.is_loading() {
        darkness.push(rig.screen.cutscene.boat_pose(&rig.screen.heist).darkness);
        rig.tick(&[]);
    }
    assert!(darkness[0] == 0.0 && darkness.contains(&0.5) && darkness.ends_with(&[1.0; 60]));
    assert_eq!(
        rig.screen.palette(),
        rig.screen.palettes.get(PaletteKind::Night).colours()
    );
    load(&mut rig);
    let lit_bays = [0, 60, 30].map(|ticks| {
        rig.wait(ticks);
        rig.stage().lit_bays
    });
    assert_eq!(lit_bays, [2, 1, 0]);
}

#[test]
#[cfg_attr(
    target_arch = "arm",
    ignore = "a whole inspection is slow under emulation"
)]
fn a_player_who_has_been_in_every_room_is_not_asked() {
    let mut rig = HeistRig::when(|heist| heist.floor_state().is_some());
    let mut pilot = HeistAutopilot::default();
    loop {
        let screen = &mut rig.screen;
        while !screen.heist.load(&RepoStorage).unwrap() {}
        let buttons = HeistButtons::read(&screen.heist, &rig.input, &rig.settings);
        screen
            .inspection_log
            .tick(&screen.heist, &rig.input, &buttons);
        match pilot.input(&screen.heist) {
            input if input.sleep => break,
            input => screen.heist.tick(&input),
        }
    }
    rig.hold(Buttons::X, 60);
    assert!(rig.screen.is_loading());
}

#[test]
fn every_heist_asks_before_a_day_ends_unseen_and_its_night_starts_with_the_lights_going_out() {
    for def in every_heist() {
        // Below its first floor, endless mode has no cutscene at dusk.
        let depth = usize::from(def.is_endless());
        let mut rig = HeistRig::on_floor(def, depth, false);
        rig.hold(Buttons::X, 100);
        assert!(rig.screen.inspection_log.is_asking() && !rig.screen.is_loading());
        rig.hold(Buttons::X, 60);
        testing::load(&mut rig.screen.heist);
        rig.screen.heist.end_cutscene();
        testing::load(&mut rig.screen.heist);
        assert!(rig.floor_state().is_night() && rig.stage().lit_bays >= 2);
        rig.wait(150);
        assert_eq!(rig.stage().lit_bays, 0);
    }
}

#[test]
fn a_day_that_is_resumed_on_the_last_floor_asks_about_the_floors_above() {
    let mut rig = HeistRig::new(deck("salvage-1"));
    assert!(rig.screen.heist.resume(Checkpoint {
        seed: 1,
        difficulty: 1,
        depth: 2,
        is_night: false,
        captures_here: 0,
        rating: Default::default(),
    }));
    testing::load(&mut rig.screen.heist);
    rig.hold(Buttons::X, 100);
    let log = &rig.screen.inspection_log;
    assert_eq!(
        log.count_unseen(&rig.screen.heist, rig.floor_state()),
        [5, 8]
    );
}
