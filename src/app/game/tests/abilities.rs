//! A boat's ability, as a player's buttons, stylus, settings and scripts work it.

use super::*;
use crate::base::testing::FakeSdCard;
use crate::sim::combat::{PLAYER, Sub};

const HOLD_BOTH: [EventKind; 2] = [EventKind::Press(Buttons::L), EventKind::Press(Buttons::R)];

fn own(game: &mut Game) -> &mut Sub {
    &mut posing::sea_screen(game).unwrap().session.battle.subs[PLAYER]
}

/// Whether a damaged mender is mending, and whether it is masked, a moment after some input.
fn after(card: &FakeSdCard, options: &str, events: &[EventKind]) -> (bool, bool) {
    let mut game = start(card, &format!("--scene reef {options}"));
    own(&mut game).hull = 50.0;
    step(&mut game, events);
    wait(&mut game, 10);
    let own = own(&mut game);
    (own.ability.is_active(), own.is_masked)
}

#[test]
fn the_chord_the_panel_and_a_bound_button_each_use_the_ability_and_l_alone_still_masks() {
    let card = &FakeSdCard::default();
    assert_eq!(after(card, "", &HOLD_BOTH), (true, false));
    assert_eq!(after(card, "", &HOLD_BOTH[..1]), (false, true));
    for x in [242, 255, 267] {
        let touch = [EventKind::Touch([x, 217])];
        assert_eq!(after(card, "", &touch), (true, false), "{x}");
    }
    let rebound = "--set button_ability=ZL";
    assert_eq!(
        after(card, rebound, &[EventKind::Press(Buttons::ZL)]),
        (true, false)
    );
    assert_eq!(after(card, rebound, &HOLD_BOTH), (false, true));
}

#[test]
fn the_chord_never_fires_a_rebound_r_and_works_in_a_message_unless_the_paddle_needs_r() {
    let r_then_l = |options: &str, opens_message: bool| {
        let mut game = start(&FakeSdCard::default(), &format!("--scene reef {options}"));
        own(&mut game).hull = 50.0;
        if opens_message {
            press(&mut game, "Y");
        }
        step(&mut game, &HOLD_BOTH[1..]);
        step(&mut game, &HOLD_BOTH[..1]);
        wait(&mut game, 10);
        let own = own(&mut game);
        (
            own.ability.is_active(),
            own.is_masked,
            own.combat_stats.shots,
        )
    };
    assert_eq!(r_then_l("--set button_fire=R", false), (true, false, 0));
    assert_eq!(r_then_l("", true), (true, false, 0));
    assert_eq!(r_then_l("--set paddle=on", true), (false, true, 0));
}

#[test]
fn in_a_script_l_and_r_are_two_buttons_and_lr_is_the_chord() {
    let card = &FakeSdCard::with_files(&[("old.txt", b"3 +L\n3 +R"), ("new.txt", b"3 +LR")]);
    assert_eq!(after(card, "--input old.txt", &[]), (false, true));
    assert_eq!(after(card, "--input new.txt", &[]), (true, false));
}

#[test]
fn a_press_with_nothing_to_mend_spends_no_use() {
    let mut game = start(&FakeSdCard::default(), "--scene reef");
    press(&mut game, "LR");
    assert_eq!(own(&mut game).ability, Default::default());
}

#[test]
fn the_player_has_an_ability_in_a_mission_and_other_boats_only_if_its_file_asks() {
    for (key, has_it) in [("", false), ("abilities = true", true)] {
        let mission = format!(
            "name = 'Duel'\nmap = 'roads'\nstart = [300, 300, -12]\n\
             [[force]]\nname = 'foe'\nof.boats = ['pike']\nat = [[300, 200, -12]]\n{key}\n\
             [[stage]]\ntask = 'Sink it'\nbegin = [{{ spawn = 'foe' }}]\nuntil.sunk = 'foe'"
        );
        let card = FakeSdCard::with_files(&[("d/missions/duel.toml", mission.as_bytes())]);
        let mut game = start(&card, "--scene missions/duel");
        let subs = &posing::sea_screen(&mut game).unwrap().session.battle.subs;
        let abilities = Vec::from_iter(subs.iter().map(|sub| sub.stats.ability.is_some()));
        assert_eq!(abilities, [true, has_it]);
    }
}
