//! Patrols, from their charts to their ends.

use rayon::prelude::*;

use super::testing::{Helm, Logged, PatrolFixture};
use super::validate::validate_leg;
use super::*;
use crate::base::assets::{RepoStorage, TextFile, read_romfs_text};
use crate::base::maths::Rng;
use crate::sim::bots::NavGrid;
use crate::sim::combat::{BattleEvent, Crate, Supply, Target};
use crate::sim::heist::play::testing::{clear_floor, load};
use crate::sim::heist::play::{HeistInput, HeistPhase};
use crate::sim::loadout::Loadout;
use crate::sim::mission::testing::step_autopilot;
use crate::sim::sea::map::MAPS;

fn nodes(patrol: &Patrol) -> impl Iterator<Item = NodeId> {
    (0..LEGS).flat_map(|depth| patrol.chart.column(depth))
}

/// Ends the leg in hand with the player sunk.
fn sink(fixture: &PatrolFixture, patrol: &mut Patrol) {
    let (mut session, world) = fixture.session(patrol, patrol.here().unwrap());
    session.skip_cutscene();
    let own = Target::Sub(PLAYER);
    session.battle.damage(own, 1000.0, None);
    step_autopilot(&mut session, &world);
    assert!(patrol.finish_leg(&session).is_some());
}

#[test]
fn a_chart_follows_from_its_seed_and_offers_real_choices() {
    let fixture = PatrolFixture::load();
    assert_eq!(fixture.start(7, 1).chart, fixture.start(7, 3).chart);
    assert_eq!(fixture.start(7, 1).chart, fixture.start(1_000_007, 1).chart);
    assert_ne!(fixture.start(7, 1).chart, fixture.start(8, 1).chart);
    let (mut maps, mut kinds) = (Vec::new(), Vec::new());
    for seed in 0..60 {
        let patrol = fixture.start(seed, 1);
        let chart = &patrol.chart;
        let last = chart.column(LEGS - 1).next().unwrap();
        assert_eq!(patrol.kind(last).role, Role::Giant);
        for id in nodes(&patrol) {
            let node = chart.node(id);
            assert!(chart.leads_to(id, last));
            assert!(chart.column(0).any(|first| chart.leads_to(first, id)));
            let others = chart.column(id.depth).chain(chart.after(Some(id)));
            assert_eq!(
                others
                    .filter(|&it| chart.node(it).kind == node.kind)
                    .count(),
                1
            );
            maps.push(node.map);
            kinds.push(node.kind);
        }
    }
    assert!(MAPS.iter().all(|map| maps.contains(map)));
    assert!((0..fixture.rules.kinds.len()).all(|kind| kinds.contains(&kind)));
}

#[test]
fn every_refit_gives_something_and_takes_something_and_a_prize_only_gives() {
    let rules = PatrolRules::load(&RepoStorage).unwrap();
    let has = |it: &Modifier, is_good| it.effects().iter().any(|effect| effect.1 == is_good);
    assert!(rules.refits.len() >= 12);
    for refit in &rules.refits {
        assert!(has(refit, true) && has(refit, false), "{}", refit.id);
    }
    for prize in rules.prizes.iter() {
        assert!(has(prize, true) && !has(prize, false), "{}", prize.id);
    }
}

#[test]
fn a_leg_starts_with_the_damage_and_the_refits_that_the_boat_has() {
    let fixture = PatrolFixture::load();
    let mut patrol = fixture.at(Role::Captain, 1, Phase::AtSea);
    let boat = |patrol: &Patrol| {
        let (session, _) = fixture.session(patrol, patrol.here().unwrap());
        session.battle.subs[PLAYER].clone()
    };
    let new = boat(&patrol);
    patrol.state.hull_percent = 40;
    patrol.state.refits = vec!["plate".into(), "from-a-later-game".into()];
    let worn = boat(&patrol);
    assert_eq!([&new, &worn].map(|it| percent(it.health())), [100, 40]);
    assert!(worn.stats.hull > new.stats.hull && worn.stats.speed_m_per_s < new.stats.speed_m_per_s);
}

#[test]
fn a_crew_member_mends_only_the_damage_of_this_leg() {
    let fixture = PatrolFixture::load();
    let mut patrol = fixture.at(Role::Captain, 1, Phase::AtSea);
    patrol.state.hull_percent = 40;
    patrol.state.loadout.crew = vec!["oakum".into()];
    let (mut session, world) = fixture.session(&patrol, patrol.here().unwrap());
    session.skip_cutscene();
    session.battle.subs[PLAYER].hull *= 39.0 / 40.0;
    (0..400).for_each(|_| session.step(&world, Default::default()));
    assert_eq!(percent(session.battle.subs[PLAYER].health()), 40);
}

#[test]
fn a_repair_crate_outlasts_its_leg_once_and_no_other_mending_does() {
    let fixture = PatrolFixture::load();
    let mut patrol = fixture.at(Role::Ordinary, 1, Phase::AtSea);
    patrol.state.hull_percent = 40;
    let (mut session, world) = fixture.session(&patrol, patrol.here().unwrap());
    session.skip_cutscene();
    session.battle.hazards.crates = vec![Crate {
        position: glam::Vec3::ZERO,
        supply: Supply::Repair,
        respawn_ticks: 0,
    }];
    // Patched by 20, hurt by 10, repaired by 25, and by 25 more when the crate has come back.
    for (health, is_crate) in [(0.6, false), (0.5, false), (0.75, true), (1.0, true)] {
        let battle = &mut session.battle;
        battle.subs[PLAYER].hull = health * battle.subs[PLAYER].stats.hull;
        battle.events.clear();
        (battle.events).extend(is_crate.then_some(BattleEvent::Supplied(PLAYER, Supply::Repair)));
        patrol.watch_leg(&session);
    }
    while session.result().is_none() {
        session.battle.subs[PLAYER].hull = session.battle.subs[PLAYER].stats.hull;
        step_autopilot(&mut session, &world);
    }
    let news = patrol.finish_leg(&session).unwrap();
    assert_eq!(patrol.state.hull_percent, 65, "{news}");
}

#[test]
fn a_patrol_in_which_a_leg_was_left_and_resumed_is_not_flawless() {
    let fixture = PatrolFixture::load();
    for sailings in [1, 2] {
        let mut patrol = fixture.start(1, 1);
        (0..sailings).for_each(|_| assert!(patrol.choose(Choice::Sail(0))));
        patrol.state.phase = Phase::Won;
        assert_eq!(patrol.debrief().unwrap().goals_met[0], sailings == 1);
    }
}

#[test]
fn after_a_leg_the_boat_is_refitted_or_mended_and_never_both() {
    let fixture = PatrolFixture::load();
    let mut hurt = fixture.at(Role::Ordinary, 1, Phase::Refitting);
    hurt.state.hull_percent = 40;
    let promised = hurt.outlook(hurt.here().unwrap()).offers()[0].id.clone();
    assert!(!hurt.choose(Choice::Fit(3)) && !hurt.choose(Choice::Sail(0)));
    let [fitted, mended] = [Choice::Fit(0), Choice::Mend].map(|choice| {
        let mut patrol = hurt.clone();
        assert!(patrol.choose(choice) && !patrol.choose(Choice::Mend));
        (patrol.state.hull_percent, patrol.state.refits)
    });
    assert_eq!(
        [fitted, mended],
        [(40, vec![promised.into()]), (70, vec![])]
    );
}

#[test]
fn a_sunk_boat_is_towed_while_there_are_tows_and_a_boss_must_be_fought_again() {
    let fixture = PatrolFixture::load();
    let mut patrol = fixture.at(Role::Ordinary, 2, Phase::AtSea);
    let boss = patrol.chart.column(LEGS - 1).next().unwrap();
    let boss_hull = |patrol: &Patrol| {
        let (session, _) = fixture.session(patrol, boss);
        session.battle.subs.iter().map(|it| it.hull as u32).max()
    };
    let unwarned = boss_hull(&patrol);
    sink(&fixture, &mut patrol);
    assert_eq!(
        (patrol.state.phase, patrol.tows_left()),
        (Phase::Plotting, 0)
    );
    assert!(boss_hull(&patrol) > unwarned);

    let mut patrol = fixture.at(Role::Captain, 2, Phase::AtSea);
    sink(&fixture, &mut patrol);
    assert_eq!(patrol.open_nodes(), [patrol.here().unwrap()]);
    assert!(patrol.debrief().is_none());
    sink(&fixture, &mut patrol);
    assert_eq!(patrol.debrief().unwrap().outcome, Outcome::Lost);
}

#[test]
fn a_boarding_wins_a_prize_or_costs_hull_and_the_refit_and_may_be_declined() {
    let fixture = PatrolFixture::load();
    let alongside = fixture.at(Role::Prize, 3, Phase::Alongside);
    let summary = |it: &Patrol| (it.state.phase, it.state.hull_percent, it.refits().count());
    let mut declined = alongside.clone();
    declined.choose(Choice::LeaveHer);
    assert_eq!(summary(&declined), (Phase::Refitting, 100, 0));

    let mut aboard = alongside;
    aboard.choose(Choice::Board);
    let night = || {
        let mut heist = PatrolFixture::heist(&aboard);
        heist.skip_to(0, true);
        load(&mut heist);
        heist
    };
    let mut heist = night();
    clear_floor(&mut heist);
    let mut won = aboard.clone();
    won.finish_boarding(&heist, 0);
    assert_eq!(summary(&won), (Phase::Refitting, 100, 1));

    let mut heist = night();
    let mut lost = aboard.clone();
    while heist.phase() != HeistPhase::Ending {
        crate::sim::heist::play::testing::catch(&mut heist);
        while !heist.is_changing_scene() {
            heist.tick(&HeistInput::default());
        }
        load(&mut heist);
    }
    lost.finish_boarding(&heist, 0);
    assert_eq!(heist.rating().caught, 2);
    assert_eq!(summary(&lost), (Phase::Plotting, 75, 0));
}

#[test]
fn a_saved_patrol_that_does_not_fit_its_chart_can_still_be_played() {
    let fixture = PatrolFixture::load();
    let visit = Visit {
        lane: 200,
        is_lost: false,
    };
    for legs in [0, 1, 3, 6, LEGS, 40] {
        for phase in [Phase::Plotting, Phase::Alongside, Phase::Refitting] {
            let state = PatrolState {
                route: vec![visit; legs],
                phase,
                hull_percent: 0,
                ..PatrolState::new(3, 9, Loadout::default())
            };
            let mut patrol = Patrol::new(fixture.rules.clone(), state);
            assert!(patrol.choose(autopilot_choice(&patrol).unwrap()));
        }
    }
}

#[test]
fn rules_that_could_not_fill_a_chart_are_refused_with_the_cause() {
    let file = read_romfs_text(&RepoStorage, "patrol.toml").unwrap();
    for (from, to, cause) in [
        ("role = \"dock\"", "", "at least 1 of the role `dock`"),
        ("map = \"ice\"", "map = \"lake\"", "`lake` is not one of"),
        ("never = [", "never = [\"fog\", ", "no modifier `fog`"),
    ] {
        let error = PatrolRules::parse(&TextFile::from_text(&file.text.replace(from, to)));
        assert!(error.unwrap_err().to_string().contains(cause), "{cause}");
    }
}

#[test]
fn sweep_every_leg_of_many_charts_is_a_valid_mission_that_can_be_won() {
    let fixture = PatrolFixture::load();
    let grids = MAPS.map(|map| (map, NavGrid::new(fixture.world(map))));
    (1..=30).into_par_iter().for_each(|seed| {
        let mut patrol = fixture.start(seed, 1);
        patrol.state.refits = vec!["bert".into()];
        for id in nodes(&patrol).filter(|&id| patrol.kind(id).role != Role::Dock) {
            let leg = patrol.outlook(id).leg();
            let (map, grid) = grids.iter().find(|it| it.0 == leg.node.map).unwrap();
            validate_leg(&leg, fixture.world(map), grid, &RepoStorage)
                .unwrap_or_else(|error| panic!("seed {seed}, {id:?}: {error}"));
        }
    });
}

/// Any choice that can be made, but boarding.
fn at_random(patrol: &Patrol, rng: &mut Rng) -> Option<Choice> {
    let open = patrol.open_nodes();
    match patrol.state.phase {
        Phase::Alongside => Some(Choice::LeaveHer),
        Phase::Refitting => autopilot_choice(patrol),
        _ => Some(Choice::Sail(open.get(rng.below(open.len()))?.lane)),
    }
}

#[test]
fn sweep_the_autopilot_wins_twenty_patrols_of_twenty_on_easy() {
    let fixture = PatrolFixture::load();
    let play = |seed| fixture.play_out(fixture.start(seed, 1), Helm::Autopilot, autopilot_choice);
    let games: Vec<Logged> = (1..=20).into_par_iter().map(play).collect();
    for game in &games {
        assert!(game.is_won(), "{}", game.describe());
    }
    let mean = games.iter().map(Logged::minutes).sum::<f32>() / games.len() as f32;
    assert!((25.0..35.0).contains(&mean), "{mean} minutes");
    let boardings: u8 = games.iter().map(|it| it.patrol.state.boardings[1]).sum();
    assert!(boardings >= 20, "{boardings} boardings");
}

#[test]
fn sweep_the_autopilot_wins_on_easy_by_a_route_that_it_has_not_chosen() {
    let fixture = PatrolFixture::load();
    (21..=30).into_par_iter().for_each(|seed| {
        let rng = &mut Rng::new(seed, "route");
        let patrol = fixture.start(seed, 1);
        let game = fixture.play_out(patrol, Helm::Autopilot, |it| at_random(it, rng));
        assert!(game.is_won(), "{}", game.describe());
    });
}

#[test]
fn sweep_a_player_who_only_presses_through_the_chart_loses_every_patrol() {
    let fixture = PatrolFixture::load();
    (1..=20).into_par_iter().for_each(|seed| {
        let rng = &mut Rng::new(seed, "route");
        let patrol = fixture.start(seed, 1);
        let game = fixture.play_out(patrol, Helm::Nobody, |it| at_random(it, rng));
        assert_eq!(game.patrol.state.phase, Phase::Lost, "{}", game.describe());
    });
}
