//! Each feat at sea is earned by doing it, and not by coming close.

use glam::Vec2;

use super::Feat::*;
use super::*;
use crate::app::input::{Buttons, EventKind};
use crate::chat::morse::{KeyingSpeed, MorsePlayback};
use crate::sim::combat::{Crate, Prize, Ship, ShipKind, Supply, Team};

fn stage(options: &str) -> Stage {
    Stage::new(&FakeSdCard::default(), options)
}

#[test]
fn the_feats_of_the_fight_are_earned_by_doing_them() {
    let stage = &mut stage("--set mode=timed");
    assert_eq!(stage.earns(|it| it.hit(ENEMY)), []);
    assert_eq!(stage.earns(|it| it.sink(ENEMY)), [FirstBlood]);
    assert_eq!(stage.earns(|it| it.let_friends_win()), []);
    for (range_m, earned) in [(75.0, &[][..]), (85.0, &[LongShot])] {
        let hit = |it: &mut Stage| {
            it.places[ENEMY].z = MIDDLE.z - range_m;
            it.hit(ENEMY);
        };
        assert_eq!(stage.earns(hit), earned);
        let longest = logbook(&mut stage.game).best(Best::BoatHitM).unwrap();
        assert!(longest.abs_diff(range_m as u32) <= 2);
    }
    let homing = |it: &mut Stage| {
        it.battle().subs[SubId(ENEMY)].hull = 1.0;
        it.launch(0, ENEMY, 0.0, true);
        it.wait(1);
    };
    assert_eq!(stage.earns(homing), [FirstBlood, Bloodhound]);
    let hurt = |it: &mut Stage| {
        it.battle().subs[PLAYER].hull = 5.0;
        it.sink(ENEMY);
    };
    assert_eq!(stage.earns(hurt), [FirstBlood, ByARivet]);
    let sunk = |it: &mut Stage| {
        it.battle().damage(Target::Sub(PLAYER), 9999.0, None);
        it.battle().subs[SubId(ENEMY)].hull = 1.0;
        it.launch(0, ENEMY, 0.0, false);
        it.wait(1);
    };
    assert_eq!(stage.earns(sunk), [FirstBlood, PartingShot]);
    let sinkings =
        |count| move |it: &mut Stage| (ENEMY..).take(count).for_each(|boat| it.sink(boat));
    assert_eq!(stage.earns(sinkings(2)), [FirstBlood, TwoBirds]);
    assert_eq!(stage.earns(sinkings(4)), [FirstBlood, TwoBirds, HatTrick]);
    for (hull, earned) in [(60.0, &[][..]), (10.0, &[PatchedUp])] {
        let mend = |it: &mut Stage| {
            it.battle().subs[PLAYER].hull = hull;
            it.wait(1);
            it.battle().hazards.crates.push(Crate {
                position: MIDDLE,
                supply: Supply::Repair,
                respawn_ticks: 0,
            });
            it.wait(20);
            assert!(it.battle().subs[PLAYER].hull > hull);
        };
        assert_eq!(stage.earns(mend), earned);
    }
}

#[test]
fn sweep_the_feats_of_the_hunt_are_earned_by_doing_them() {
    let stage = &mut stage("--set mode=timed --set difficulty=3");
    for (range_m, earned) in [(15.0, &[][..]), (78.0, &[PingAndPounce])] {
        let ping = |it: &mut Stage| {
            (ENEMY..8).for_each(|boat| it.places[boat].z = MIDDLE.z - range_m);
            it.battle().detection.sight_m = 30.0;
            it.wait(SECOND);
            it.press("DOWN");
            it.hit(ENEMY);
        };
        assert_eq!(stage.earns(ping), earned);
    }
    for (seconds, is_masked, earned) in [
        (8, false, &[][..]),
        (11, false, &[LyingInWait]),
        (1, true, &[]),
        (4, true, &[Ambush]),
    ] {
        let lurk = |it: &mut Stage| {
            if is_masked {
                it.press("L");
            }
            it.wait(seconds * SECOND);
            it.hit(ENEMY);
        };
        assert_eq!(stage.earns(lurk), earned, "{seconds} s");
    }
    for (deep, earned) in [(&[0][..], true), (&[0, ENEMY], false), (&[ENEMY], false)] {
        let sink = |it: &mut Stage| {
            deep.iter()
                .for_each(|&boat| it.places[boat].y = UNDER_THE_LAYER);
            it.sink(ENEMY);
        };
        assert_eq!(stage.earns(sink).contains(&FromBelow), earned);
    }
    for (dodges, earned) in [(false, &[][..]), (true, &[ShakenOff])] {
        let chase = |it: &mut Stage| {
            it.launch(ENEMY, 0, 30.0, true);
            it.wait(10);
            if dodges {
                it.press("L");
                it.places[0].z += 20.0;
            }
            it.wait(5 * SECOND);
        };
        assert_eq!(stage.earns(chase), earned);
    }
    for (is_locked, earned) in [(false, &[][..]), (true, &[UnderTheBlanket])] {
        let dive = |it: &mut Stage| {
            it.is_armed = is_locked;
            let mut patience = 0..60 * SECOND;
            while is_locked && !it.battle().perception(PLAYER).is_being_locked() {
                assert!(patience.next().is_some(), "the bot never locked on");
                it.wait(1);
            }
            it.places[0].y = UNDER_THE_LAYER;
            it.wait(SECOND);
        };
        assert_eq!(stage.earns(dive), earned);
    }
    for (kind, range_m, earned) in [
        (ShipKind::Corvette, 150.0, &[FirstBlood][..]),
        (ShipKind::Corvette, 200.0, &[FirstBlood, OverTheHorizon]),
        (ShipKind::Destroyer, 150.0, &[HunterHunted, FirstBlood]),
    ] {
        let sink = |it: &mut Stage| {
            let screen = posing::sea_screen(&mut it.game).unwrap();
            let route = vec![Vec2::new(MIDDLE.x + range_m, MIDDLE.z)];
            let mut ship = Ship::new(kind, Team::Red, route, 0.0, &screen.world);
            ship.hull = 1.0;
            let at = ship.position;
            it.battle().ships.push(ship);
            it.fire_at(at);
        };
        assert_eq!(stage.earns(sink), earned);
    }
}

fn key(stage: &mut Stage, text: &str, is_under_fire: bool) {
    let sent = |stage: &Stage| {
        report(&stage.game)["chat"]
            .to_string()
            .matches(text)
            .count()
    };
    let before = sent(stage);
    let (mut playback, mut was_down) = (MorsePlayback::default(), false);
    while let Some(is_down) = playback.tick(text, KeyingSpeed::standard(6)) {
        let change = [EventKind::Release, EventKind::Press][usize::from(is_down)](Buttons::Y);
        let has_changed = std::mem::replace(&mut was_down, is_down) != is_down;
        stage.pose();
        step(&mut stage.game, has_changed.then_some(change).as_slice());
    }
    step(&mut stage.game, &[EventKind::Release(Buttons::Y)]);
    if is_under_fire {
        stage.launch(ENEMY, 0, 0.0, false);
    }
    stage.wait(SECOND / 2);
    stage.press("UP");
    assert!(sent(stage) > before, "{}", report(&stage.game)["chat"]);
}

#[test]
fn sweep_the_feats_of_the_team_are_earned_by_doing_them() {
    let stage = &mut stage("--set mode=salvage");
    assert_eq!(stage.earns(|it| key(it, "SOS", false)), []);
    assert_eq!(stage.earns(|it| key(it, "SEA", true)), []);
    assert_eq!(stage.earns(|it| key(it, "SOS", true)), [CoolHand]);
    assert_eq!(stage.earns(|it| key(it, "ATK B4", false)), [ChainOfCommand]);
    let hitch = |stage: &mut Stage, boat: usize| {
        stage.pose();
        stage.battle().prize = Some(Prize::new(stage.places[boat], Some(SubId(boat))));
        stage.wait(2);
    };
    for (tug, earned) in [(1, &[][..]), (0, &[FindersKeepers])] {
        let tow = |it: &mut Stage| {
            hitch(it, tug);
            it.places[tug] = it.battle().homes.unwrap()[0];
            it.wait(2);
            let scoreboard = it.game.sea_screen().unwrap().session.scoreboard();
            assert_eq!(scoreboard.unwrap().points, [1, 0]);
        };
        assert_eq!(stage.earns(tow), earned);
    }
    for (tug, earned) in [(ENEMY + 1, &[][..]), (ENEMY, &[CutTheLine])] {
        let cut = |it: &mut Stage| {
            hitch(it, tug);
            it.hit(ENEMY);
        };
        assert_eq!(stage.earns(cut), earned);
    }
}

#[test]
fn a_won_battle_is_on_the_card_at_once_with_its_feats_and_counts_once() {
    let mut progress = Progress::default();
    for map in MAPS.into_iter().filter(|&map| map != "roads").take(6) {
        note_win(&mut progress, Scene::Battle(map));
    }
    let card = card_with(&progress);
    let mut stage = Stage::new(&card, "");
    for boat in ENEMY..8 {
        stage.hit(boat);
        stage.sink(boat);
    }
    let settled = on_card(&card);
    let earned = [
        AllEars, FirstBlood, Marksman, TwoBirds, HatTrick, CleanSweep, SevenSeas,
    ];
    assert_eq!(Vec::from_iter(settled.feats().iter()), earned);
    let totals = [Total::Shots, Total::Hits, Total::Sinkings].map(|it| settled.total(it));
    assert_eq!(
        (totals, settled.best(Best::BattleSinkings)),
        ([8, 8, 4], Some(4))
    );
    assert!(settled.quickest_ticks(Quickest::Battle).is_some());
    let for_feats: u32 = earned.map(Feat::experience).iter().sum();
    assert_eq!(
        settled.experience(),
        for_feats + 40,
        "so short a battle pays only its first win"
    );
    stage.hit(1);
    play_until(&mut stage.game, probe::has_menus);
    stage.game.close();
    assert_eq!(on_card(&card), settled);
}

#[test]
fn sweep_a_win_in_which_the_player_had_no_hand_earns_nothing_and_a_ping_spoils_all_ears() {
    let mut progress = Progress::default();
    note_win(&mut progress, Scene::Battle("roads"));
    let mut idle = Stage::new(&card_with(&progress), "");
    idle.wait(20 * SECOND);
    idle.let_friends_win();
    let after = logbook(&mut idle.game);
    assert_eq!((after.experience(), after.total(Total::Seconds)), (0, 20));

    let mut loud = Stage::new(&FakeSdCard::default(), "");
    loud.wait(SECOND);
    loud.press("DOWN");
    (ENEMY..ENEMY + 2).for_each(|boat| loud.sink(boat));
    loud.let_friends_win();
    assert!(logbook(&mut loud.game).best(Best::BattleHits).is_some());
    assert!(!feats(&mut loud.game).contains(&AllEars));
}

#[test]
fn a_feat_is_announced_and_is_kept_by_a_player_who_quits_but_nothing_else_of_the_battle_is() {
    let card = FakeSdCard::default();
    let mut stage = Stage::new(&card, "");
    stage.sink(ENEMY);
    let shown = |game: &mut Game| probe::profile_mut(game).career.announcer.shown();
    assert_eq!(shown(&mut stage.game), Some((FirstBlood, 0)));
    stage.wait(Announcer::SHOWN_TICKS);
    assert_eq!(shown(&mut stage.game), None);
    press(&mut stage.game, "START SELECT A");
    stage.game.close();
    let kept = on_card(&card);
    assert_eq!(
        (kept.experience(), kept.total(Total::Sinkings)),
        (FirstBlood.experience(), 0)
    );
}

#[test]
fn sweep_a_replay_earns_nothing() {
    let card =
        FakeSdCard::with_files(&[("d/replays/a.replay", crate::sim::replay::testing::SAMPLE)]);
    let mut game = start(&card, "--replay d/replays/a.replay");
    game.mute();
    play_until(&mut game, |it| {
        it.sea_screen()
            .unwrap()
            .session
            .playback()
            .unwrap()
            .is_over()
    });
    assert_eq!(logbook(&mut game), Logbook::default());
}

#[test]
fn a_far_mine_is_no_long_shot_and_its_sinking_counts_even_by_a_hosts_results() {
    use crate::sim::combat::{CombatStats, LaidMine};
    use crate::sim::loadout::BoatClass;
    let stage = &mut stage("--set mode=timed");
    let mine = |it: &mut Stage| {
        it.places[ENEMY].z = MIDDLE.z - 100.0;
        let position = it.places[ENEMY];
        let battle = it.battle();
        let layer = BoatClass::load(&crate::base::assets::RepoStorage, "nautilus").unwrap();
        battle.subs[PLAYER].stats.ability = layer.ability;
        battle.subs[SubId(ENEMY)].hull = 1.0;
        battle.hazards.laid.push(LaidMine {
            position,
            velocity: Vec3::ZERO,
            by: PLAYER,
            team: Team::Blue,
            age_ticks: LaidMine::ARMING_TICKS,
        });
        it.wait(10);
    };
    assert_eq!(stage.earns(mine), [FirstBlood]);
    let tally = probe::profile_mut(&mut stage.game).career.sea.tally;
    assert_eq!(
        [tally.hits, tally.blows, tally.longest_boat_hit_m],
        [0, 1, 0]
    );
    let results = CombatStats {
        sinkings: 1,
        ..CombatStats::default()
    };
    assert_eq!(tally.with_results(results).sinkings, 1);
    assert_eq!(Tally::default().with_results(results).sinkings, 0);
}
