//! That nothing outside the campaign gives its twist away to somebody who has not won it.

use std::fs;
use std::path::Path;

use super::*;
use crate::app::save::Progress;
use crate::app::save::testing::{note_win, save_of};
use crate::base::testing::FakeSdCard;
use crate::sim::heist::play::testing::{clear_floor, load};

/// Who is behind Amalgam, what he is known by and how he profits, and who changes sides.
const SECRETS: [&str; 6] = [
    "sorrel",
    "chairman",
    "monocle",
    "insurance",
    "insurer",
    "quill",
];

fn assert_keeps_the_secrets(text: &str, place: &str) {
    let text = text.to_lowercase();
    let told = SECRETS.iter().find(|secret| text.contains(*secret));
    assert_eq!(told, None, "{place}");
}

#[test]
fn no_patrol_periscope_round_crew_feat_prop_or_page_of_the_manual_tells_the_twist() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let folders = [
        "",
        "docs/playing",
        "romfs",
        "romfs/boats",
        "romfs/decks",
        "romfs/missions",
        "romfs/patrol",
        "romfs/props",
        "romfs/rooms",
        "src/app/career",
        "src/app/screens/menus/pages",
    ];
    for file in (folders.iter()).flat_map(|it| fs::read_dir(root.join(it)).unwrap()) {
        let path = file.unwrap().path();
        let name = path.file_name().unwrap().to_string_lossy();
        let is_text = [".md", ".toml", ".rs"].iter().any(|it| name.ends_with(it));
        if is_text && !name.starts_with("mission-") {
            let text = fs::read_to_string(&path).unwrap();
            assert_keeps_the_secrets(text.split("[after_campaign]").next().unwrap(), &name);
        }
    }
}

#[test]
fn one_who_robs_all_three_boats_first_is_told_nothing_by_the_ending_or_the_campaigns_list() {
    let mut progress = Progress::default();
    (1..=Scene::HEISTS).for_each(|boat| note_win(&mut progress, Scene::Salvage(boat)));
    let card = FakeSdCard::with_files(&[("d/save-1a.bin", &save_of(&progress))]);
    let mut game = start(&card, "");
    press(&mut game, "[Campaign]");
    for step in ["DOWN"; 7].into_iter().chain(["RIGHT"]).chain(["UP"; 7]) {
        press(&mut game, step);
        let text = menu_text(&game);
        assert_keeps_the_secrets(&text, "the campaign's list");
        assert!(!text.contains("Leviathan") && !text.contains("Ending"));
    }

    let mut game = start(&card, "--scene salvage-3");
    let heist = probe::heist_mut(&mut game);
    heist.skip_to(4, true);
    load(heist);
    clear_floor(heist);
    while heist.lines().is_none() {
        heist.tick(&Default::default());
        load(heist);
    }
    heist.end_cutscene();
    wait(&mut game, 200);
    let mut told = String::new();
    for _ in 0..12 {
        told += &menu_text(&game);
        if told.contains("THE END") {
            return assert_keeps_the_secrets(&told, "the ending");
        }
        press(&mut game, "A");
        wait(&mut game, 45);
    }
    panic!("there were no credits: {told}");
}
