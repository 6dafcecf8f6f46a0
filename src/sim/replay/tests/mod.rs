//! Recording a match, and playing it back as it happened.

mod files;

use std::sync::LazyLock;

use super::file::MAX_CODED_BYTES;

use super::records::POSE_TICKS;
use super::testing::{RecordedMatch, SAMPLE};
use super::*;
use crate::base::assets::RepoStorage;
use crate::base::maths::{Rng, TICK_S, TICKS_PER_SECOND as SECOND, wrap_rad};
use crate::chat::PlayerName;
use crate::sim::combat::{Battle, BattleEvent, Decoy, Sub, SubId, Target, Team, Torpedo};
use crate::sim::loadout::Catalogue;
use crate::sim::match_rules::{MatchMode, Scoreboard};
use crate::sim::sea::{Boat, Family, MapBundle, World};

static SETTING: LazyLock<(Catalogue, World)> =
    LazyLock::new(|| (Catalogue::load(&RepoStorage).unwrap(), World::reef()));

fn start(replay: Replay) -> (Playback, Battle) {
    Playback::new(replay, &SETTING.0, &SETTING.1).unwrap()
}

fn sample() -> Replay {
    Replay::from_bytes(SAMPLE).unwrap()
}

/// An event's kind and who it names, by their seats, and where it was.
fn described(event: &BattleEvent, own: Seat) -> (String, glam::Vec3) {
    let seat = |id: SubId| own.seat_of(id).index();
    let hull = |target| Seat::of_target(target).map(|it| seat(it.sub()));
    let nowhere = glam::Vec3::ZERO;
    match *event {
        BattleEvent::Launch { by, at, homing } => (format!("launch {} {homing}", seat(by)), at),
        BattleEvent::Blast(at) | BattleEvent::Splash(at) => ("blast".into(), at),
        BattleEvent::Bump { by, at, .. } => (format!("bump {}", seat(by)), at),
        BattleEvent::Hit {
            target,
            by,
            cause,
            from,
        } => {
            let weapon = (hull(target), by.map(seat), cause.is_torpedo());
            (format!("hit {weapon:?}"), from)
        }
        BattleEvent::Sunk {
            target,
            by,
            cause,
            at,
        } => (
            format!("sunk {:?} {:?} {cause:?}", hull(target), by.map(seat)),
            at,
        ),
        BattleEvent::Ability { by, at } => (format!("ability {}", seat(by)), at),
        BattleEvent::DecoyBurst { by, at } => (format!("burst {}", seat(by)), at),
        BattleEvent::Ping(by) => (format!("ping {}", seat(by)), nowhere),
        BattleEvent::Mask(by, is_on) => (format!("mask {} {is_on}", seat(by)), nowhere),
        BattleEvent::Supplied(by, supply) => (format!("{supply:?} {}", seat(by)), nowhere),
    }
}

/// What the instruments show of a boat, but for how it moves.
fn has_status_of(shown: &Sub, real: &Sub) -> bool {
    (shown.health() - real.health()).abs() < 0.011
        && (shown.air_s - real.air_s).abs() <= real.stats.air_s / 30.0
        && shown.is_afloat() == real.is_afloat()
        && shown.is_masked == real.is_masked
        && shown.homing == real.homing
        && shown.ability.used == real.ability.used
        && shown.decoy.is_some() == real.decoy.is_some()
        && shown.lock.is_some() == real.lock.is_some()
        && (shown.leak_ticks > 0) == (real.leak_ticks > 0)
}

/// Plays a replay from a seat, and compares each tick with what happened. Returns the kinds of
/// event that it met.
fn assert_plays_as_it_happened(
    replay: &Replay,
    history: &[(Battle, Scoreboard)],
    own: Seat,
) -> std::collections::BTreeSet<String> {
    let (mut playback, mut shown) = start(replay.clone());
    playback.watch(own, &mut shown);
    let first_tick = history[0].0.tick;
    let mut kinds = std::collections::BTreeSet::new();
    let mut errors_m = Vec::new();
    while playback.advance(1.0, &mut shown) == 1 {
        let index = (shown.tick - first_tick) as usize;
        let (real, _) = &history[index];
        // A change that no event marks waits for its boat's turn.
        let lately = &history[index - POSE_TICKS as usize..=index];
        let around = &history[index - POSE_TICKS as usize..=index + POSE_TICKS as usize];
        let at = format!("tick {} from {own:?}", shown.tick);

        for seat in Seat::ALL {
            let sub = &shown.subs[seat.sub_seen_from(own)];
            let was = &real.subs[seat.sub()];
            assert_eq!(sub.team == Team::Blue, seat.team() == own.team());
            let mut recent = lately.iter().map(|(it, _)| &it.subs[seat.sub()]);
            assert!(recent.any(|it| has_status_of(sub, it)), "{at}: {sub:?}");
            let is_afloat = |(it, _): &(Battle, _)| it.subs[seat.sub()].is_afloat();
            if around.iter().all(is_afloat) {
                errors_m.push(sub.boat.position.distance(was.boat.position));
                assert!(wrap_rad(sub.boat.bearing_rad - was.boat.bearing_rad).abs() < 0.08);
                assert!(
                    (sub.boat.pitch_rad - was.boat.pitch_rad).abs() < 0.05,
                    "{at}"
                );
            }
            if lately.iter().all(|(it, _)| it.events.is_empty()) && around.iter().all(is_afloat) {
                assert_eq!(sub.ping_age_ticks(), was.ping_age_ticks(), "{at}");
                // A spread holds up the tubes with no event.
                if !lately
                    .iter()
                    .any(|(it, _)| it.subs[seat.sub()].ability.is_active())
                {
                    assert_eq!(sub.reload_ticks, was.reload_ticks, "{at}");
                }
                // Taking the prize in tow ends some abilities, with no event either.
                let tug = |it: &Battle| it.tug().map(|(id, _)| id);
                if lately.iter().all(|(it, _)| tug(it) == tug(real)) {
                    assert_eq!(sub.ability, was.ability, "{at}");
                }
                if let Some((decoy, real)) = sub.decoy.as_ref().zip(was.decoy.as_ref()) {
                    assert!(
                        decoy.boat.position.distance(real.boat.position) < 1.5,
                        "{at}"
                    );
                }
            }
            if seat.team() != own.team() && around.iter().all(is_afloat) {
                let is_live = |battle: &Battle, team, id| {
                    (battle.contacts(team).iter())
                        .any(|it| it.is_live && it.target == Target::Sub(id))
                };
                let is_shown = is_live(&shown, Team::Blue, seat.sub_seen_from(own));
                let mut recent = lately
                    .iter()
                    .map(|(it, _)| is_live(it, own.team(), seat.sub()));
                assert!(recent.any(|it| it == is_shown), "{at}");
            }
        }

        // Torpedoes are looked at on odd ticks.
        if shown.tick % 2 == 1 {
            assert_eq!(shown.torpedoes.len(), real.torpedoes.len(), "{at}");
            for torpedo in real.torpedoes.iter() {
                let is_shown = shown.torpedoes.iter().any(|it| {
                    own.seat_of(it.by).sub() == torpedo.by
                        && it.is_homing == torpedo.is_homing
                        && it.age_ticks == torpedo.age_ticks
                        && it.position.distance(torpedo.position) < 0.9
                });
                assert!(is_shown, "{at}: {torpedo:?} among {:?}", shown.torpedoes);
            }
        }

        // Mines are looked at on every fourth.
        if shown.tick % 4 == 3 {
            assert_eq!(shown.hazards.laid.len(), real.hazards.laid.len(), "{at}");
            for (mine, was) in shown.hazards.laid.iter().zip(real.hazards.laid.iter()) {
                assert_eq!(own.seat_of(mine.by).sub(), was.by, "{at}");
                assert!(mine.position.distance(was.position) < 0.9, "{at}");
                kinds.insert("mine".into());
            }
        }

        assert_eq!(shown.events.len(), real.events.len(), "{at}");
        for (event, real) in shown.events.iter().zip(&real.events) {
            let (event, real) = (described(event, own), described(real, Seat::FIRST));
            assert_eq!(event.0, real.0, "{at}");
            assert!(event.1.distance(real.1) < 0.25, "{at}");
            kinds.extend(event.0.split(' ').next().map(String::from));
        }

        let is_there = |battle: &Battle| {
            Vec::from_iter((battle.hazards.crates.iter()).map(|it| it.respawn_ticks == 0))
        };
        let tug = shown.tug().map(|(id, _)| own.seat_of(id).sub());
        let is_recent = lately.iter().any(|(battle, scoreboard)| {
            playback.scoreboard() == scoreboard.seen_by(own.team())
                && is_there(&shown) == is_there(battle)
                && tug == battle.tug().map(|(id, _)| id)
        });
        assert!(is_recent, "{at}");
        assert_eq!(shown.prize.is_some(), real.prize.is_some());
        if let Some(prize) = shown.prize {
            let mut places = around.iter().flat_map(|(it, _)| it.prize);
            assert!(
                places.any(|it| it.position.distance(prize.position) < 1.0),
                "{at}"
            );
        }
    }
    errors_m.sort_by(f32::total_cmp);
    let [usual_m, worst_m] =
        [99, 100].map(|percent| errors_m[(errors_m.len() - 1) * percent / 100]);
    assert!(usual_m < 0.1 && worst_m < 1.0, "{usual_m} m, {worst_m} m");
    kinds
}

#[test]
fn a_five_minute_battle_fits_in_68_kb_and_plays_as_it_happened_from_either_side() {
    let mut game = RecordedMatch::new(MatchMode::Timed, 1);
    let history = game.play(302 * SECOND);
    let recorded = game.finish();
    let bytes = recorded.to_bytes();

    assert!(bytes.len() < 68_000, "{} bytes", bytes.len());

    let replay = Replay::from_bytes(&bytes).unwrap();
    assert_eq!(replay, recorded);
    assert_eq!(replay.validate(), Ok(()));
    let points = game.state.scoreboard.points;
    assert_eq!(replay.sinkings().len(), usize::from(points[0] + points[1]));
    let summary = Summary::from_start(&bytes[..Summary::BYTES]).unwrap();
    assert_eq!(summary.info.result(&summary.ending), game.state.scoreboard);
    assert!(game.state.scoreboard.verdict.is_some());
    for seat in [0, 3, 6] {
        let kinds = assert_plays_as_it_happened(&replay, &history, Seat::ALL[seat]);
        for kind in [
            "launch", "blast", "hit", "sunk", "ping", "mask", "bump", "ability", "burst", "mine",
        ] {
            assert!(kinds.contains(kind), "{kinds:?}");
        }
    }
}

#[test]
fn a_salvage_race_plays_with_its_prize_its_tugs_and_its_homes() {
    let mut game = RecordedMatch::new(MatchMode::Salvage, 2);
    let history = game.play(70 * SECOND);
    assert!(history.iter().any(|(battle, _)| battle.tug().is_some()));
    let replay = game.finish();
    assert_plays_as_it_happened(&replay, &history, Seat::ALL[5]);
    let (mut playback, mut shown) = start(replay);
    playback.watch(Seat::ALL[5], &mut shown);
    let [own_home, _] = shown.homes.unwrap();
    assert!(own_home.distance(game.battle.homes.unwrap()[1]) < 0.1);
}

#[test]
fn a_recording_that_begins_in_mid_match_plays_from_there() {
    let mut game = RecordedMatch::new(MatchMode::Timed, 3);
    (0..1807).for_each(|_| game.step_unrecorded());
    let history = game.play(20 * SECOND);
    let replay = Replay::from_bytes(&game.finish().to_bytes()).unwrap();
    assert_eq!(replay.ending.unwrap().missed_ticks(), 1807);
    assert_plays_as_it_happened(&replay, &history, Seat::FIRST);
}

/// All that is drawn of a battle. What a team remembers of its contacts is left out.
fn picture(playback: &Playback, battle: &Battle) -> String {
    let captains = Seat::ALL.map(|seat| playback.captain(seat));
    let Battle {
        tick,
        subs,
        torpedoes,
        prize,
        hazards,
        ..
    } = battle;
    let score = playback.scoreboard();
    format!("{tick} {subs:?} {torpedoes:?} {prize:?} {hazards:?} {score:?} {captains:?}")
}

#[test]
fn a_moment_looks_the_same_by_seeking_at_any_speed_and_in_a_stream_that_began_late() {
    let whole = sample();
    let (mut steady, mut battle) = start(whole.clone());
    let [first, last] = steady.span();
    let mut pictures = vec![picture(&steady, &battle)];
    while steady.advance(1.0, &mut battle) == 1 {
        pictures.push(picture(&steady, &battle));
    }
    let expected = |playback: &Playback| &pictures[(playback.tick() - first) as usize];

    let (mut playback, mut battle) = start(whole.clone());
    for tick in (0..last + 99)
        .rev()
        .step_by(97)
        .chain([CHUNK_TICKS + 32, CHUNK_TICKS + 33])
    {
        playback.seek(tick, &mut battle);
        assert_eq!(playback.tick(), tick.clamp(first, last));
        assert_eq!(picture(&playback, &battle), *expected(&playback));
    }
    let before = playback.tick();
    for speed in [0.25, 0.25, 0.5, 8.0] {
        playback.advance(speed, &mut battle);
    }
    assert_eq!(playback.tick(), before + 9);
    assert_eq!(picture(&playback, &battle), *expected(&playback));

    let mut bytes = Vec::new();
    whole.write_stream_start(&mut bytes);
    whole.write_chunk(3, &mut bytes);
    let (mut late, mut battle) = start(Replay::from_stream_start(&bytes).unwrap());
    for index in 4..=whole.chunks.len() {
        while late.advance(1.0, &mut battle) == 1 {
            assert_eq!(picture(&late, &battle), *expected(&late));
        }
        assert_eq!(late.replay.ending, None);
        bytes.clear();
        match whole.chunks.get(index) {
            Some(_) => whole.write_chunk(index, &mut bytes),
            None => whole.write_ending(&mut bytes),
        }
        late.replay.append(&bytes).unwrap();
    }
    assert_eq!((late.tick(), late.replay.ending), (last, whole.ending));
}

#[test]
fn a_boat_changes_hands_when_it_did() {
    let mut game = RecordedMatch::new(MatchMode::Timed, 1);
    let seat = Seat::ALL[6];
    let names = ["Jörg", "ÞþŒœŠšŽžŸÿßÆ"].map(|name| PlayerName::from(name).unwrap());
    for player in [Some(names[0]), None, Some(names[1])] {
        game.recorder.set_player(seat, player);
        game.play(300);
    }
    let (mut playback, mut battle) = start(game.finish());
    let captains = [0, 300, 310, 600, 610].map(|tick| {
        playback.seek(tick, &mut battle);
        playback.captain(seat)
    });
    let [first, bot, second] = [
        (names[0], false),
        (seat.call_sign(), true),
        (names[1], false),
    ];
    assert_eq!(captains, [first, first, bot, bot, second]);
}

#[test]
fn recording_and_playing_allocate_nothing() {
    let mut game = RecordedMatch::new(MatchMode::Timed, 4);
    game.recorder.reserve();
    for _ in 0..60 * SECOND {
        game.step_unrecorded();
        let record = || {
            game.recorder
                .record(&game.battle, &game.state.scoreboard, &game.arena.world)
        };
        assert_eq!(allocation_counter::measure(record).count_total, 0);
    }
    let (mut playback, mut battle) = start(game.finish());
    let play = || {
        while playback.advance(8.0, &mut battle) > 0 {}
        playback.seek(1000, &mut battle);
        playback.watch(Seat::ALL[7], &mut battle);
    };
    assert_eq!(allocation_counter::measure(play).count_total, 0);
}

#[test]
fn an_hour_of_fighting_fits_in_a_file_and_a_recording_that_would_not_stops_in_time() {
    let mut game = RecordedMatch::new(MatchMode::Timed, 1);
    (0..30 * SECOND).for_each(|_| game.step_unrecorded());
    let fight = Vec::from_iter((0..30 * SECOND).map(|_| {
        game.step_unrecorded();
        game.battle.clone()
    }));
    let scoreboard = game.state.scoreboard;
    let mut battles = fight.into_iter().cycle().zip(1..);
    let mut record = |recorder: &mut Recorder, ticks: u32, bumps: usize| {
        for (mut battle, tick) in battles.by_ref().take(ticks as usize) {
            battle.tick = tick;
            battle
                .events
                .extend((0..bumps).map(|index| BattleEvent::Bump {
                    by: SubId(index),
                    at: battle.subs[SubId(index)].boat.position,
                    speed: 1.0,
                }));
            recorder.record(&battle, &scoreboard, &SETTING.1);
        }
    };
    record(&mut game.recorder, 3600 * SECOND, 0);
    let replay = game.recorder.replay();
    assert!(replay.ticks().end > 3590 * SECOND);
    assert!(replay.coded.capacity() - replay.coded.len() < 16 << 10);

    record(&mut game.recorder, 1200 * SECOND, 8);
    let replay = Replay::from_bytes(&game.finish().to_bytes()).unwrap();
    assert!(replay.ticks().end < 4790 * SECOND);
    assert!(replay.coded.len() > MAX_CODED_BYTES * 9 / 10);
}

#[test]
fn a_torpedo_and_a_decoy_in_a_tide_race_play_back_smoothly_on_their_own_headings() {
    use glam::Vec3;

    let town = World::load(&RepoStorage, "town").unwrap();
    let RecordedMatch {
        mut battle,
        state,
        mut recorder,
        ..
    } = RecordedMatch::new(MatchMode::Timed, 1);
    let (by, first_tick) = (SubId(0), battle.tick);
    let velocity = Vec3::new(3.0, 0.0, 1.0);
    let mut at = Vec3::new(170.0, -10.0, 94.0);
    assert!(town.current_at(at).x > 4.0);
    let mut track = vec![at];
    for age_ticks in 1..2 * SECOND as u16 {
        at += (velocity + town.current_at(at)) * TICK_S;
        track.push(at);
        battle.tick += 1;
        let sub = &mut battle.subs[by];
        let boat = Boat {
            position: at,
            velocity,
            ..Boat::default()
        };
        sub.is_masked = true;
        sub.ability.used = 1;
        sub.decoy = Some(Decoy { boat, hits: 0 });
        let torpedo = Torpedo {
            speed_m_per_s: velocity.length(),
            age_ticks,
            ..Torpedo::launch(by, sub, at, velocity.normalize(), None)
        };
        battle.torpedoes.clear();
        battle.torpedoes.push(torpedo);
        recorder.record(&battle, &state.scoreboard, &town);
    }
    recorder.finish(&state.scoreboard);
    let (mut playback, mut shown) =
        Playback::new(recorder.into_replay(), &SETTING.0, &town).unwrap();
    let places = |it: &Battle| {
        [
            it.torpedoes[0].position,
            it.subs[by].decoy.as_ref().unwrap().boat.position,
        ]
    };
    let mut last = places(&shown);
    while playback.advance(1.0, &mut shown) == 1 {
        let tick = (shown.tick - first_tick) as usize;
        for (now, last) in places(&shown).into_iter().zip(last) {
            let jump_m = (now - last).distance(track[tick] - track[tick - 1]);
            assert!(jump_m < 0.15, "{jump_m} m at {tick}");
        }
        last = places(&shown);
        assert!(shown.torpedoes[0].heading.distance(velocity.normalize()) < 0.1);
    }
    assert!(shown.tick > first_tick + SECOND);
}
