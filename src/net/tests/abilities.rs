//! Tests of abilities on a network: what is predicted, and what each team is sent.

use glam::Vec3;

use super::*;
use crate::net::snapshot::{
    EventId, MAX_WORLD_BYTES, NetEvent, NetSighting, NumberedEvent, WorldSnapshot,
};
use crate::sim::combat::{BattleEvent, Decoy, PLAYER, Sub, SubId};
use crate::sim::loadout::{BOATS, BoatClass};
use crate::sim::match_rules::{MatchMode, Scoreboard};
use crate::sim::sea::World;
use crate::sim::sea::map::MAPS;

const ENEMY: SubId = SubId(4);
const HERE: Vec3 = Vec3::new(300.0, -12.0, 300.0);
const AHEAD: Controls = Controls {
    throttle: 1.0,
    rudder: 0.0,
    ballast: 0.0,
    fire: false,
    lock: false,
    toggle_mask: false,
    ping: false,
    ability: false,
    periscope: None,
};
const USE: Controls = Controls {
    ability: true,
    ..AHEAD
};

/// One player in some boat, who has been under way for a while.
fn under_way(boat: &str, link: LinkConditions) -> NetHarness<'static> {
    let mut harness = new_harness(link);
    let mut choice = READY;
    choice.loadout.boat = BOATS.iter().position(|id| *id == boat).unwrap() as u8;
    choice.map = (MapId::BUILT_IN.into_iter())
        .zip(MAPS)
        .find_map(|(id, map)| (map == "roads").then_some(id));
    harness.match_on_a_server(1, rules(60), choice);
    harness.clients[0].forced_controls = Some(Controls::default());
    harness.play(3);
    harness
}

/// Presses the ability's button for a tick, plays on, and counts the uses that the client shows.
fn press_and_play(harness: &mut NetHarness, seconds: u32) -> usize {
    let mut uses = 0;
    for tick in 0..seconds * SECOND {
        harness.clients[0].forced_controls = Some(if tick == 0 { USE } else { AHEAD });
        harness.tick().unwrap();
        let battle = &harness.clients[0].view().battle;
        let is_use = |it: &&BattleEvent| matches!(it, BattleEvent::Ability { by: PLAYER, .. });
        uses += battle.events.iter().filter(is_use).count();
        assert!(
            uses > 0 && battle.subs[PLAYER].ability.wait_ticks > 0,
            "at {tick}"
        );
    }
    uses
}

#[test]
fn a_ram_starts_in_the_tick_of_its_press_and_the_host_agrees_with_the_whole_dash() {
    let mut harness = under_way("hammerhead", conditions(200, 0.0));
    // Clear of the friends that it started among.
    harness.server_battle().subs[PLAYER].boat.position = HERE;
    harness.play(1);
    harness.clients[0].corrections.clear();
    assert_eq!(press_and_play(&mut harness, 3), 1);
    let corrections = &harness.clients[0].corrections;
    assert!(
        corrections.len() > 30 && corrections.iter().all(|&it| it < 0.001),
        "{corrections:?}"
    );
    assert!(
        harness.server_battle().subs[PLAYER]
            .boat
            .position
            .distance(HERE)
            > 25.0
    );
}

#[test]
fn on_a_bad_network_one_press_lays_one_fence_and_its_layer_sees_it() {
    let mut harness = under_way("urchin", conditions(200, 0.2));
    assert_eq!(press_and_play(&mut harness, 5), 1);
    let shown = harness.clients[0].view().battle.hazards.laid.to_vec();
    let real = &harness.server_battle().hazards.laid;
    assert_eq!((real.len(), shown.len()), (3, 3));
    for mine in real.iter() {
        assert!(
            shown
                .iter()
                .any(|it| it.position.distance(mine.position) < 0.5)
        );
    }
}

#[test]
fn a_player_sees_their_own_decoy_run_off() {
    let mut harness = under_way("cuttle", conditions(100, 0.0));
    press_and_play(&mut harness, 4);
    let shown = harness.clients[0].view().battle.subs[PLAYER].clone();
    let real = harness.server_battle().subs[PLAYER]
        .apparent_boat()
        .position;
    assert!(shown.is_masked && shown.boat.position.distance(real) > 10.0);
    assert!(shown.apparent_boat().position.distance(real) < 1.0);
}

/// A battle just after an enemy of some class, `range_m` from the whole blue team, has used its ability
/// and sailed on for a second. Also all that has happened in it.
fn after_an_enemys(boat: &str, range_m: f32) -> (Battle, Vec<NumberedEvent>) {
    let world = World::load(&RepoStorage, "roads").unwrap();
    let stats = BoatClass::load(&RepoStorage, boat).unwrap().stats();
    let mut battle = Battle::new(&world);
    for seat in Seat::ALL {
        let offset = match seat.index() {
            0..4 => Vec3::NEG_X * 6.0 * seat.index() as f32,
            4 => Vec3::X * range_m,
            index => Vec3::new(250.0, 0.0, 20.0 * index as f32),
        };
        (battle.subs).push(Sub::new(seat.team(), stats.clone(), HERE + offset, 0.0));
    }
    let mut events = Vec::new();
    for tick in 0..SECOND {
        battle.subs[ENEMY].controls.ability = tick == 20;
        battle.step(&world);
        events.extend(battle.events.iter().copied().filter_map(NetEvent::of));
    }
    let numbered = events.into_iter().map(|event| NumberedEvent {
        id: EventId(0),
        age_ticks: 0,
        event,
    });
    (battle, numbered.collect())
}

fn sent_to(team: Option<Team>, battle: &Battle, events: &[NumberedEvent]) -> WorldSnapshot {
    WorldSnapshot::of(battle, Scoreboard::new(MatchMode::Timed), events, team)
}

#[test]
fn the_other_team_is_sent_a_decoy_as_its_boat_and_nothing_of_the_boat_itself() {
    let (battle, events) = after_an_enemys("sprat", 50.0);
    let mut swapped = battle.clone();
    swapped.subs[ENEMY] = battle.subs[ENEMY].double().unwrap();
    let sent = sent_to(Some(Team::Blue), &battle, &[]);
    assert!(matches!(sent.boats[4], NetSighting::Seen(_)));
    assert_eq!(sent, sent_to(Some(Team::Blue), &swapped, &[]));

    let is_told = |team| {
        let sent = sent_to(team, &battle, &events);
        let is_use = |it: &NumberedEvent| matches!(it.event, NetEvent::Ability(..));
        (sent.decoys.len(), sent.events.iter().any(is_use))
    };
    // The kill cam is for nobody's team.
    let teams = [Some(Team::Blue), Some(Team::Red), None];
    assert_eq!(teams.map(is_told), [(0, false), (1, true), (1, true)]);

    // The masker's puff is the one sign, as it is offline.
    let sent = sent_to(Some(Team::Blue), &battle, &events).events;
    assert!(matches!(
        sent[..],
        [NumberedEvent {
            event: NetEvent::Mask(_, true),
            ..
        }]
    ));
}

#[test]
fn a_silent_boat_is_sent_as_a_wake_in_the_fish_only_when_it_runs_fast() {
    let (mut battle, _) = after_an_enemys("grebe", 40.0);
    let has_wake = [0.5, 1.0].map(|share| {
        let sub = &mut battle.subs[ENEMY];
        sub.boat.velocity = Vec3::X * sub.stats.speed_m_per_s * share;
        matches!(
            sent_to(Some(Team::Blue), &battle, &[]).boats[4],
            NetSighting::Wake(_)
        )
    });
    assert_eq!(has_wake, [false, true]);
}

#[test]
fn a_mine_or_a_silent_boat_is_sent_to_the_other_team_only_from_near_enough() {
    let mines = |range_m, team| {
        let (battle, events) = after_an_enemys("puffer", range_m);
        let sent = sent_to(Some(team), &battle, &events);
        (sent.mines.len(), sent.events.len())
    };
    assert_eq!(mines(30.0, Team::Blue), (1, 1));
    assert_eq!(mines(60.0, Team::Blue), (0, 1));
    assert_eq!(mines(150.0, Team::Blue), (0, 0));
    assert_eq!(mines(150.0, Team::Red), (1, 1));
    let is_sent = |range_m| {
        let (battle, _) = after_an_enemys("grebe", range_m);
        sent_to(Some(Team::Blue), &battle, &[]).boats[4] != NetSighting::None
    };
    assert!(is_sent(15.0) && !is_sent(30.0));
}

#[test]
fn a_sea_full_of_mines_and_decoys_still_fits_a_snapshot() {
    let (mut battle, _) = after_an_enemys("urchin", 30.0);
    let mine = battle.hazards.laid[0];
    (0..30).for_each(|_| battle.hazards.laid.push(mine));
    for sub in battle.subs.iter_mut() {
        sub.boat.velocity = Vec3::ONE;
        sub.decoy = Some(Decoy {
            boat: sub.boat.clone(),
            hits: 1,
        });
    }
    for team in [Some(Team::Red), None] {
        let mut sent = sent_to(team, &battle, &[]);
        assert!(postcard::to_allocvec(&sent).unwrap().len() > MAX_WORLD_BYTES);
        sent.trim();
        assert!(postcard::to_allocvec(&sent).unwrap().len() <= MAX_WORLD_BYTES);
    }
}
