//! Replay files: the sample of each version, and files that are cut, changed or forged.

use super::*;

const SAMPLE_2: &[u8] = include_bytes!("../../../../tests/samples/battle-v2.replay");

#[test]
fn the_version_1_sample_opens_with_its_map_its_captains_and_its_result() {
    let replay = sample();
    assert_eq!(replay.validate(), Ok(()));
    assert_eq!(MapBundle::from_bytes(&replay.map).unwrap().name(), "reef");
    let (mut playback, mut battle) = start(replay.clone());
    let mut hits = 0;
    while playback.advance(4.0, &mut battle) > 0 {
        let is_hit = |event: &&BattleEvent| matches!(event, BattleEvent::Hit { .. });
        hits += battle.events.iter().filter(is_hit).count();
    }
    let result = replay.info.result(&replay.ending.unwrap());
    assert_eq!(playback.scoreboard(), result);
    let facts = format!(
        "{} {:?} {:?} {:?} {} {} {hits} {:.1}",
        replay.info.map_name(),
        result.mode,
        result.points,
        result.verdict,
        playback.captain(Seat::FIRST).0,
        replay.sinkings().len(),
        battle.subs[SubId(5)].boat.position,
    );
    assert_eq!(
        facts,
        "Lantern Reef LastAfloat [1, 0] Some(Some(Red)) Jörg 1 39 [281.2, -5.0, 276.3]"
    );
}

#[test]
fn the_version_2_sample_shows_every_familys_ability_and_version_1_shows_none() {
    let replay = Replay::from_bytes(SAMPLE_2).unwrap();
    assert_eq!(replay.validate(), Ok(()));
    let (mut playback, mut battle) = start(replay);
    let mut families = Vec::new();
    let [mut mines, mut decoys] = [0; 2];
    while playback.advance(1.0, &mut battle) > 0 {
        for event in &battle.events {
            if let BattleEvent::Ability { by, .. } = *event {
                families.extend(battle.subs[by].family());
            }
        }
        mines = mines.max(battle.hazards.laid.len());
        decoys = decoys.max(battle.subs.iter().filter(|it| it.decoy.is_some()).count());
    }
    assert!(Family::ALL.iter().all(|it| families.contains(it)));
    assert!(mines > 0 && decoys > 0);

    assert_eq!(sample().to_bytes(), SAMPLE);
    assert!(
        start(sample())
            .1
            .subs
            .iter()
            .all(|it| it.family().is_none())
    );
}

/// A replay holds only the recipe of its seabed. If the same recipe gives other ground, the boats of
/// every saved replay sail through it, so such a change needs a new version of the map's format.
#[test]
fn the_version_1_sample_has_the_seabed_that_it_was_played_over() {
    let bundle = MapBundle::of_replay(&sample().map).unwrap();
    let seabed = bundle.validate(&RepoStorage).unwrap().seabed;
    let spots = [
        [20.0, 30.0],
        [100.0, 250.0],
        [180.0, 180.0],
        [281.0, 276.0],
        [340.0, 60.0],
    ];
    let heights = spots.map(|[east, south]| seabed.height(east, south));
    assert_eq!(
        format!("{heights:.2?}"),
        "[-24.63, -24.88, -27.39, -31.01, -20.16]"
    );
}

/// Gives every block the checksum that its body needs, as a forger would.
fn forge_checksums(bytes: &mut [u8]) {
    let mut start = 9;
    while let Some(&[_, a, b, c, d]) = bytes.get(start..).and_then(<[u8]>::first_chunk) {
        let end = start + 5 + u32::from_le_bytes([a, b, c, d]) as usize;
        if end + 4 > bytes.len() {
            return;
        }
        let checksum = crc32fast::hash(&bytes[start..end]);
        bytes[end..end + 4].copy_from_slice(&checksum.to_le_bytes());
        start = end + 4;
    }
}

#[test]
fn a_mode_and_a_boat_that_this_game_lacks_are_shown_as_ones_that_it_has() {
    let mut bytes = SAMPLE.to_vec();
    for (known, unknown) in [(&b"afloat"[..], &b"ramble"[..]), (b"dabchick", b"albacore")] {
        let at = bytes
            .windows(known.len())
            .position(|it| it == known)
            .unwrap();
        bytes[at..at + known.len()].copy_from_slice(unknown);
    }
    forge_checksums(&mut bytes);
    let (playback, battle) = start(Replay::from_bytes(&bytes).unwrap());
    assert_eq!(playback.replay.info.mode(), None);
    assert_eq!(playback.scoreboard().mode, MatchMode::Timed);
    let first_class = SETTING.0.boats[0].stats();
    assert_eq!(battle.subs[SubId(0)].stats.length_m, first_class.length_m);
}

#[test]
fn a_cut_or_a_changed_byte_is_refused_with_its_cause() {
    let places = |from| (from..400).chain((400..SAMPLE.len()).rev().step_by(23));
    for length in places(8) {
        assert_eq!(
            Replay::from_bytes(&SAMPLE[..length]),
            Err(ReplayError::CutShort)
        );
    }
    for index in places(0) {
        let mut bytes = SAMPLE.to_vec();
        bytes[index] ^= 2;
        let error = Replay::from_bytes(&bytes).unwrap_err();
        match index {
            0..8 => assert_eq!(error, ReplayError::NotAReplay),
            8 => assert_eq!(error, ReplayError::Version(3)),
            _ => assert!(matches!(
                error,
                ReplayError::Damaged | ReplayError::CutShort
            )),
        }
    }
    let huge = [SAMPLE, &vec![0; Replay::MAX_BYTES]].concat();
    assert_eq!(Replay::from_bytes(&huge), Err(ReplayError::TooLarge));
}

#[test]
fn a_forged_file_is_refused_or_plays_within_bounds_and_takes_little_memory() {
    let mut rng = Rng::new(1, "forgery");
    let [mut refused, mut damaged, mut played] = [0; 3];
    for round in 0..400 {
        let mut bytes = [SAMPLE, SAMPLE_2][round / 2 % 2].to_vec();
        let reach = if round % 2 == 0 { 300 } else { bytes.len() };
        for _ in 0..1 + rng.below(4) {
            bytes[9 + rng.below(reach - 9)] = [0, 0xff, rng.next_u32() as u8][rng.below(3)];
        }
        forge_checksums(&mut bytes);
        let mut read = Err(ReplayError::Damaged);
        let memory = allocation_counter::measure(|| read = Replay::from_bytes(&bytes));
        assert!(memory.bytes_max < 2 * bytes.len() as u64);
        let Ok(replay) = read else {
            refused += 1;
            continue;
        };
        let is_sound = replay.validate().is_ok();
        let (mut playback, mut battle) = start(replay);
        playback.watch(Seat::ALL[round % 8], &mut battle);
        while playback.advance(31.5, &mut battle) > 0 {
            assert!(!(is_sound && playback.is_damaged()));
            let boats = battle.subs.iter().map(|sub| sub.boat.position);
            let mut places = boats.chain(battle.torpedoes.iter().map(|it| it.position));
            assert!(places.all(|place| place.length() < 2000.0));
            assert!((battle.subs.iter()).all(|sub| (0.0..=1.0).contains(&sub.health())));
        }
        *if is_sound { &mut played } else { &mut damaged } += 1;
    }
    assert!(
        refused > 20 && damaged > 20 && played > 20,
        "{refused} {damaged} {played}"
    );
}
