use std::fs;

use super::*;
use crate::base::assets::model::Model;
use crate::base::assets::{RepoStorage, load_toml};
use crate::base::maths::Rng;
use crate::base::testing::FakeSdCard;
use crate::sim::sea::World;
use crate::sim::sea::map::MAPS;

const SAMPLES: &str = "tests/samples/own-v1";
const BARE_MAP: &str = "name = 'Bare'\nbases = [[40, 40], [200, 200]]\n";
const CUBE: &str = "[[part]]\nshape.block = { from = [0, 0, 0], to = [1, 1, 1] }\n";

fn cove() -> MapBundle {
    MapBundle::collect(&RepoStorage, Some(Path::new(SAMPLES)), "cove").unwrap()
}

/// Bundles a map that has each of these models of the player's as a landmark.
fn collect_with_models(models: &[(String, String)]) -> Result<MapBundle, Diagnostic> {
    let card = FakeSdCard::default();
    let mut map = BARE_MAP.to_owned();
    for (name, text) in models {
        map += &format!("[[landmark]]\nmodel = '{name}'\nat = [120, 120]\n");
        let path = format!("data/models/{name}.toml");
        card.write(Path::new(&path), text.as_bytes()).unwrap();
    }
    (card.write(Path::new("data/maps/bare.toml"), map.as_bytes())).unwrap();
    MapBundle::collect(&card, Some(Path::new("data")), "bare")
}

/// An encoding as anybody could write it.
fn forged(contents: &[u8], length: usize) -> Vec<u8> {
    let deflated = compress_to_vec_zlib(contents, DEFLATE_LEVEL);
    [b"HMAP\x01", &(length as u32).to_le_bytes()[..], &deflated].concat()
}

fn from_parts(name: &str, map: &str, models: &[(&str, &str)]) -> Result<MapBundle, Diagnostic> {
    let contents = postcard::to_allocvec(&(name, map, models)).unwrap();
    MapBundle::from_bytes(&forged(&contents, contents.len()))
}

#[test]
fn a_bundle_holds_a_map_and_only_the_models_that_are_the_players() {
    let cove = cove();
    let text = |name| fs::read_to_string(Path::new(SAMPLES).join(name)).unwrap();
    assert_eq!(cove.map, text("maps/cove.toml"));
    let beacon = ("beacon".parse().unwrap(), text("models/beacon.toml"));
    assert_eq!(cove.models, [beacon].into());
    assert_eq!(MapBundle::from_bytes(&cove.to_bytes()), Ok(cove));
    for name in MAPS {
        let bundle = MapBundle::collect(&RepoStorage, None, name).unwrap();
        assert!(bundle.models.is_empty() && bundle.to_bytes().len() < 3000);
        assert_eq!(MapBundle::from_bytes(&bundle.to_bytes()), Ok(bundle));
    }
}

#[test]
fn a_bundle_of_version_1_still_opens() {
    let bytes = fs::read("tests/samples/map-bundle-v1.bin").unwrap();
    let (old, new) = (MapBundle::from_bytes(&bytes).unwrap(), cove());
    assert_eq!(
        (old.name, old.map, old.models),
        (new.name, new.map, new.models)
    );
}

#[test]
fn a_bundles_model_is_scenery_and_replaces_no_boat_or_torpedo() {
    let map = format!("{BARE_MAP}[[landmark]]\nmodel = 'torpedo'\nat = [120, 120]");
    let bundle = from_parts("bare", &map, &[("sprat", CUBE), ("torpedo", CUBE)]).unwrap();
    let view = bundle.over(&RepoStorage);
    let world = World::load(&view, bundle.name()).unwrap();
    assert_eq!(world.landmarks[0].model.triangles(), 12);
    for name in ["sprat", "torpedo"] {
        let triangles = |storage| {
            load_toml::<Model>(storage, "models", name)
                .unwrap()
                .triangles()
        };
        assert_eq!(triangles(&view), triangles(&RepoStorage));
    }
}

#[test]
fn no_file_of_the_players_is_read_or_written_through_a_bundle() {
    let card = FakeSdCard::with_files(&[("data/models/wreck.toml", CUBE.as_bytes())]);
    let (cove, path) = (cove(), Path::new("data/models/wreck.toml"));
    let view = cove.over(&card);
    for storage in [&view, view.scenery().unwrap()] {
        assert!(storage.read(path).is_err() && storage.list(Path::new("data")).is_err());
        assert!(storage.write(path, b"").is_err() && storage.remove(path).is_err());
    }
    assert_eq!(card.read(path).unwrap(), CUBE.as_bytes());
}

#[test]
fn a_bundle_can_name_no_path_and_no_model_twice() {
    assert!(from_parts("bare", BARE_MAP, &[("a", CUBE), ("b", CUBE)]).is_ok());
    for name in [
        "../boats/sprat",
        "a/b",
        "c:\\x",
        ".hidden",
        "",
        "Caps",
        "a\n",
    ] {
        assert!(from_parts(name, BARE_MAP, &[]).is_err(), "{name}");
        assert!(from_parts("bare", BARE_MAP, &[(name, CUBE)]).is_err());
    }
    assert!(from_parts("bare", BARE_MAP, &[("a", CUBE), ("a", CUBE)]).is_err());
}

#[test]
fn a_bundle_past_a_limit_or_of_a_later_version_is_refused_with_its_cause() {
    let refusal = |bytes: &[u8]| MapBundle::from_bytes(bytes).unwrap_err().to_string();
    let bomb = vec![0; 4 * MAX_CONTENTS_BYTES];
    assert_eq!(
        refusal(&forged(&bomb, bomb.len())),
        "the map is larger than 128 KiB"
    );
    assert_eq!(refusal(&forged(&bomb, 100)), "the map is damaged");
    let mut bytes = cove().to_bytes().to_vec();
    bytes.resize(MapBundle::MAX_BYTES + 1, 0);
    assert_eq!(refusal(&bytes), "the map is larger than 64 KiB");
    bytes[MAGIC.len()] = 2;
    assert!(refusal(&bytes).ends_with("not version 2"));
    let names: Vec<_> = (0..=MAX_MODELS).map(|it| format!("m{it:02}")).collect();
    let models: Vec<_> = names.iter().map(|name| (name.as_str(), CUBE)).collect();
    assert!(from_parts("bare", BARE_MAP, &models[1..]).is_ok());
    assert!(from_parts("bare", BARE_MAP, &models).is_err());
}

#[test]
fn a_map_that_is_too_much_to_share_is_refused_with_its_cause() {
    let mut rng = Rng::new(1, "noise");
    let mut noise = || String::from_iter((0..5200).map(|_| format!("{:08x}", rng.next_u32())));
    for (texts, cause) in [
        (vec![CUBE.to_owned(); MAX_MODELS + 1], "65 of your models"),
        (vec!["#".repeat(60_000); 3], "larger than 128 KiB, which"),
        (vec![noise(), noise(), noise()], "64 KiB when zipped"),
    ] {
        let models: Vec<_> = (0..).map(|it| format!("m{it}")).zip(texts).collect();
        let refusal = collect_with_models(&models).unwrap_err().to_string();
        assert!(refusal.starts_with("data/maps/bare.toml: ") && refusal.contains(cause));
        assert!(collect_with_models(&models[1..]).is_ok());
    }
}

#[test]
fn a_bundle_that_is_cut_short_or_has_a_byte_changed_never_gives_another_map() {
    let cove = cove();
    let bytes = cove.to_bytes();
    for at in 0..bytes.len() {
        assert!(MapBundle::from_bytes(&bytes[..at]).is_err(), "{at}");
        let mut changed = bytes.to_vec();
        changed[at] ^= 1 << (at % 8);
        if let Ok(read) = MapBundle::from_bytes(&changed) {
            assert_eq!((&read.map, &read.models), (&cove.map, &cove.models));
        }
    }
}

#[test]
fn a_seabed_that_would_stall_a_console_is_neither_shared_nor_built() {
    let ridge = "[[ridge]]\npath = [[0, 0], [360, 360]]\ndepth_m = 40\nwidth_m = 200\n";
    let [light, heavy] = [4, 32].map(|count| format!("{BARE_MAP}{}", ridge.repeat(count)));
    assert!(
        MapBundle::of_texts("bare", &light, &[])
            .validate(&RepoStorage)
            .is_ok()
    );
    let card = FakeSdCard::with_files(&[("d/maps/bare.toml", heavy.as_bytes())]);
    for refusal in [
        MapBundle::collect(&card, Some(Path::new("d")), "bare").err(),
        MapBundle::of_texts("bare", &heavy, &[])
            .validate(&RepoStorage)
            .err(),
    ] {
        let refusal = refusal.unwrap().to_string();
        assert!(
            refusal.contains("bare.toml: its ridges, channels, curtains and currents sweep 1"),
            "{refusal}"
        );
    }
}

#[test]
fn contents_with_a_good_checksum_and_anything_in_them_are_read_or_refused() {
    let original = postcard::to_allocvec(&("bare", "x", &[("a", "y"), ("b", "z")][..])).unwrap();
    let mut rng = Rng::new(1, "contents");
    let mut read = 0;
    for _ in 0..300 {
        let mut contents = original.clone();
        for _ in 0..=rng.below(2) {
            contents[rng.below(original.len())] = rng.next_u32() as u8;
        }
        if let Ok(bundle) = MapBundle::from_bytes(&forged(&contents, contents.len())) {
            let mut names = bundle.models.keys().chain([&bundle.name]);
            assert!(names.all(|name| !name.contains(['/', '\\', ':']) && !name.starts_with('.')));
            assert!(bundle.validate(&RepoStorage).is_err());
            read += 1;
        }
    }
    assert!((10..200).contains(&read), "{read}");
}

#[test]
fn a_replays_map_is_spared_the_rules_of_play_and_missing_models_but_no_limit() {
    let verdicts = |map: &str, models: &[(&str, &str)]| {
        let bytes = MapBundle::of_texts("old", map, models).to_bytes();
        [MapBundle::from_bytes(&bytes), MapBundle::of_replay(&bytes)]
            .map(|it| Some(it.unwrap().validate(&RepoStorage).ok()?.landmarks.len()))
    };
    let landmark = |model| format!("[[landmark]]\nmodel = '{model}'\nat = [120, 120]\n");
    let close_bases = BARE_MAP.replace("200, 200", "41, 41");
    assert_eq!(verdicts(&close_bases, &[]), [None, Some(0)]);
    let two = [BARE_MAP, &landmark("gone"), &landmark("liner")].concat();
    assert_eq!(verdicts(&two, &[("gone", CUBE)]), [Some(2); 2]);
    assert_eq!(verdicts(&two, &[]), [None, Some(1)]);
    assert_eq!(verdicts(&two, &[("gone", "damaged")]), [None; 2]);
    let heavy = [BARE_MAP, &landmark("gone"), &landmark("liner").repeat(100)].concat();
    assert_eq!(verdicts(&heavy, &[]), [None; 2]);
}
