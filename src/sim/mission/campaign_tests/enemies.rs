//! The enemies of the campaign and of Patrol: each has a name, and each boss its own fight.

use crate::base::assets::{RepoStorage, read_romfs_text};
use crate::sim::combat::Team;
use crate::sim::mission::script::{ForceKind, MissionAction, MissionScript};
use crate::sim::mission::{Armour, Scene, SpecialAttack, parse_script};
use crate::sim::patrol::{PatrolRules, Role};

fn script(file: &str) -> MissionScript {
    parse_script(&read_romfs_text(&RepoStorage, file).unwrap()).unwrap()
}

fn mission(number: u8) -> MissionScript {
    script(&format!("missions/{}.toml", Scene::Mission(number)))
}

fn legs(is_wanted: impl Fn(Role) -> bool) -> Vec<MissionScript> {
    let rules = PatrolRules::load(&RepoStorage).unwrap();
    let kinds = rules.kinds.iter().filter(|kind| is_wanted(kind.role));
    Vec::from_iter(kinds.map(|kind| script(&format!("patrol/{}.toml", kind.id))))
}

#[test]
fn every_enemy_boat_that_fights_has_a_name_of_its_own() {
    let missions = (1..=Scene::MISSIONS).map(mission);
    for script in missions.chain(legs(|role| role != Role::Dock)) {
        for force in &script.forces {
            // The ending's lifeboats are spoken of by their class.
            let fights = force.team() == Team::Red && force.name.get_ref() != "lifeboats";
            if fights && matches!(force.of, ForceKind::Boats(_)) {
                let place = format!("{}: {}", &*script.name, force.name.get_ref());
                assert_eq!(force.names.len(), force.at.len(), "{place}");
            }
        }
    }
}

/// What a stage asks of the player: how the boss is guarded, and what it does.
#[derive(Clone, Debug, Default, PartialEq)]
struct Phase {
    armour: Armour,
    is_masked: bool,
    attacks: Vec<SpecialAttack>,
}

/// The phases in which a boss attacks.
fn phases(script: &MissionScript) -> Vec<Phase> {
    let mut phase = Phase::default();
    let stages = script.objectives.get_ref().iter().map(|stage| {
        phase.attacks.clear();
        let triggered = stage.triggers.iter().flat_map(|it| &it.then);
        for action in stage.begin.iter().chain(triggered) {
            match *action {
                MissionAction::Armour(_, armour) => phase.armour = armour,
                MissionAction::Mask(_, is_masked) => phase.is_masked = is_masked,
                MissionAction::Unleash(_, attack) => phase.attacks.push(attack),
                _ => {}
            }
        }
        phase.attacks.sort_by_key(|&attack| attack as u8);
        phase.attacks.dedup();
        phase.clone()
    });
    stages.filter(|it| !it.attacks.is_empty()).collect()
}

#[test]
fn no_two_bosses_of_the_campaign_share_a_phase_and_nor_do_any_of_patrol() {
    for bosses in [vec![mission(6), mission(12)], legs(Role::is_boss)] {
        let mut seen = Vec::new();
        for boss in &bosses {
            let own = phases(boss);
            assert!(!own.is_empty(), "{}", &*boss.name);
            for phase in own {
                assert!(!seen.contains(&phase), "{}: {phase:?}", &*boss.name);
                seen.push(phase);
            }
        }
    }
}
