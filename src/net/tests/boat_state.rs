//! Tests that a match's state survives the trip to a client or a backup host.

use glam::Vec3;

use super::*;
use crate::net::migration::MigrationState;
use crate::net::protocol::{ServerMessage, decode};
use crate::net::transport::MAX_MESSAGE;
use crate::sim::combat::{
    AbilityState, CombatStats, Decoy, HomingLock, LaidMine, LaidMines, Sub, SubId, Target, Torpedo,
};
use crate::sim::loadout::{BOATS, Catalogue};
use crate::sim::match_rules::{Arena, MatchMode, MatchSetup, Round};
use crate::sim::sea::Boat;

#[test]
fn a_backup_host_gets_every_boat_exactly_in_one_message() {
    let boat = |name| BOATS.iter().position(|id| *id == name).unwrap() as u8;
    let setup = MatchSetup {
        round: Round(7),
        map: crate::sim::sea::MapId::BUILT_IN[0],
        mode: MatchMode::Salvage,
        loadouts: Seat::ALL.map(|seat| LoadoutIds {
            boat: boat(["urchin", "cuttle"][seat.index() % 2]),
            ..LoadoutIds::default()
        }),
    };
    let arena = Arena::load(&RepoStorage, "reef").unwrap();
    let catalogue = Catalogue::load(&RepoStorage).unwrap();
    let spawn = || setup.spawn(&arena.world, &catalogue, [Skill::Ace; SEATS], 1);
    let (mut battle, mut match_state) = spawn();
    for _ in 0..3 * SECOND {
        match_state.step(&mut battle, [None; SEATS], &arena.world, &arena.nav_grid);
    }
    match_state.scoreboard.points = [1, 2];
    for (index, sub) in (1..).zip(battle.subs.iter_mut()) {
        // Every field is named. Give a new one a value that a new boat does not have.
        *sub = Sub {
            team: sub.team,
            stats: sub.stats.clone(),
            boat: sub.boat.clone(),
            controls: sub.controls,
            is_unsinkable: sub.is_unsinkable,
            hull: sub.hull - f32::from(index) * 1.1,
            air_s: sub.air_s - f32::from(index) * 0.3,
            reload_ticks: [index, 200 + index],
            sonar_ticks: 300 + index,
            leak_ticks: 400 + index,
            homing: index as u8,
            is_masked: index % 2 == 0,
            lock: Some(HomingLock {
                target: Target::Sub(SubId(7)),
                ticks: index,
            }),
            ability: AbilityState {
                wait_ticks: 500 + index,
                active_ticks: 1,
                silent_ticks: 600 + index,
                used: index as u8,
            },
            decoy: (index % 2 == 0).then(|| Decoy {
                boat: Boat {
                    position: Vec3::splat(index.into()),
                    velocity: Vec3::X,
                    ..Boat::default()
                },
                hits: 1,
            }),
            periscope: (index == 2).then_some(0.0),
            sunk_at: (index == 4).then_some(100),
            combat_stats: CombatStats {
                shots: index.into(),
                ..sub.combat_stats
            },
        };
    }
    for _ in 0..20 {
        let mut torpedo =
            Torpedo::launch(SubId(1), &battle.subs[SubId(1)], Vec3::ZERO, Vec3::X, None);
        torpedo.damage *= 0.5;
        battle.torpedoes.push(torpedo);
    }
    for number in 0..LaidMines::MAX as u16 {
        battle.hazards.laid.push(LaidMine {
            position: Vec3::splat(number.into()),
            velocity: Vec3::ZERO,
            by: SubId(0),
            team: Team::Blue,
            age_ticks: 12 * (100 - number),
        });
    }

    let message = ServerMessage::Migration(MigrationState::of(setup.round, &battle, &match_state));
    let mut buffer = [0; MAX_MESSAGE];
    let bytes = postcard::to_slice(&message, &mut buffer).unwrap();
    let Some(ServerMessage::Migration(received)) = decode(bytes) else {
        panic!("the message did not decode");
    };
    assert!(received.is_valid());
    let (mut restored, mut restored_state) = spawn();
    received.restore(&mut restored, &mut restored_state);

    assert_eq!(restored.tick, battle.tick);
    assert_eq!(restored_state.scoreboard, match_state.scoreboard);
    assert_eq!(
        restored.torpedoes[..],
        battle.torpedoes[battle.torpedoes.len() - 12..]
    );
    assert_eq!(
        restored.hazards.laid[..],
        battle.hazards.laid[LaidMines::MAX - 8..]
    );
    for (copy, original) in restored.subs.iter_mut().zip(&battle.subs) {
        // A step sets the controls before it reads them.
        copy.controls = original.controls;
        assert_eq!(format!("{copy:?}"), format!("{original:?}"));
    }
}
