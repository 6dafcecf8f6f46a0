//! Maps that come from a stranger, in a bundle that no check has seen.

use super::extremes::{CROWN, many, spot};
use super::*;
use crate::app::game::testing::probe;
use crate::sim::sea::MapBundle;

const MAP: &str = "maps/cove.toml";
const MODEL: &str = "models/beacon.toml";

/// Gives a bundle to a game whose data folder has none of its files, and returns the report.
fn play(bundle: MapBundle, round: u64, ticks: u32) -> serde_json::Value {
    let stranger = FuzzCase {
        card: FakeSdCard::default(),
        name: "",
        round,
    };
    stranger.play_with("title", ticks, |game| probe::send_bundle(game, bundle))
}

/// The sample map as it stands on a card, bundled without a look at it.
fn bundle_of(case: &FuzzCase) -> MapBundle {
    let [map, model] =
        [MAP, MODEL].map(|name| text_of(case.card.bytes(&format!("d/{name}")).unwrap()));
    MapBundle::of_texts("cove", &map, &[("beacon", &model)])
}

#[test]
fn a_guest_refuses_a_damaged_map_for_just_the_cause_that_check_gives() {
    let [refused, accepted] = [Cell::new(0), Cell::new(0)];
    for (round, name) in rounds().flat_map(|round| [(round, MAP), (round, MODEL)]) {
        let case = FuzzCase::new(name, round);
        let original = text_of(case.bytes());
        case.run(40, vec(edit(), 1..3), |edits| {
            let apply =
                |text: String, edit: &Edit| edit.apply(&text, &|_| String::new()).unwrap_or(text);
            let text = edits.iter().fold(original.clone(), apply);
            if text.len() > MapBundle::MAX_BYTES || text.contains('\0') {
                return;
            }
            case.put(text.as_bytes());
            let checked = check_file(&case.card, &Path::new("d").join(MAP)).err();
            let validated = bundle_of(&case).validate(&RepoStorage).err();
            match validated.map(|it| format!("d/{it}")) {
                Some(cause) if cause.ends_with("too much to share") => {}
                cause => assert_eq!(cause, checked.as_ref().map(Diagnostic::to_string)),
            }
            (checked.map_or(&accepted, |_| &refused)).update(|count| count + 1);
        });
    }
    assert!(
        refused.get() > 10 && accepted.get() > 10,
        "{refused:?} {accepted:?}"
    );
}

#[test]
fn a_strangers_map_is_played_within_the_consoles_limits_or_refused_with_a_notice() {
    for round in rounds() {
        let case = FuzzCase::new(MAP, round);
        let original = text_of(case.bytes());
        case.run(1, vec(edit(), 30), |edits| {
            case.drift(original.clone(), &edits);
            let bundle = bundle_of(&case);
            let is_valid = bundle.validate(&RepoStorage).is_ok();
            let scene = if is_valid { "battle-custom" } else { "title" };
            assert_eq!(play(bundle, round, 120)["scene"], scene);
        });
    }
    let lost = "name = Sea\nbases = [[40, 90], [140, 90]]\n[[growth]]\nmodel = \"fuck\\u202e\"";
    let report = play(MapBundle::of_texts("sea", lost, &[]), 0, 1);
    assert_eq!(report["scene"], "title");
    let notice = "That map can't be played: maps/sea.toml:4: there is no model `****";
    let said = report["notices"][0].as_str().unwrap();
    assert!(said.starts_with(notice) && said.is_ascii(), "{said}");
}

#[test]
fn the_heaviest_models_that_may_be_shared_fit_the_console_and_one_more_is_refused() {
    let heavy = format!("{CROWN}\nfaceted = true");
    let bundle = |kinds_of_growth: usize| {
        let landmark = |it| format!("[[landmark]]\nmodel = crown\nat = {}\n", spot(it));
        let map = [
            "name = Sea\nblocks = 20\nbases = [[40, 90], [140, 90]]\n".into(),
            many(13, landmark),
            "[[growth]]\nmodel = crown\nclumps = 11\n".repeat(kinds_of_growth),
        ];
        MapBundle::of_texts("sea", &map.concat(), &[("crown", &heavy)])
    };
    let report = play(bundle(6), 0, 30);
    assert_eq!(report["scene"], "battle-custom", "{}", report["notices"]);
    let refusal = bundle(7).validate(&RepoStorage).unwrap_err().to_string();
    assert!(refusal.contains("30720 triangles"), "{refusal}");
}
