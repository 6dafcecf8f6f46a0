//! Missions, maps and decks that a player has dropped into their folder.

use serde_json::{Value, json};

use super::*;
use crate::base::assets::{RepoStorage, read_romfs_text};
use crate::base::testing::FakeSdCard;

/// One of the game's files, with some of its text changed.
fn edited(name: &str, changes: &[(&str, &str)]) -> String {
    let text = read_romfs_text(&RepoStorage, name).unwrap().text;
    changes.iter().fold(text, |text, (old, new)| {
        assert!(text.contains(old), "{name} has no {old}");
        text.replacen(old, new, 1)
    })
}

fn card(files: &[(&str, &str)]) -> FakeSdCard {
    let files: Vec<_> = files
        .iter()
        .map(|(name, text)| (*name, text.as_bytes()))
        .collect();
    FakeSdCard::with_files(&files)
}

fn after(game: &mut Game, ticks: u32) -> Value {
    wait(game, ticks);
    report(game)
}

/// A mission that is won by waiting for a second.
const PICNIC: &str = r#"version = 1
name = "Picnic"
summary = "Wait."
map = "Bay"
salvage = 10
start = [60, 60, -4]
bearing_deg = 0
briefing = []
victory = "Done."
medal = [{ text = "Be quick", when = { within_s = 9 } }, { text = "Be quicker", when = { within_s = 5 } }]

[[stage]]
task = "Wait"
until = { after_s = 1 }
"#;

fn bay() -> String {
    edited(
        "maps/reef.toml",
        &[("Lantern Reef", "My Bay"), ("blocks = 12", "blocks = 13")],
    )
}

#[test]
fn a_map_that_is_dropped_in_is_listed_and_fought_on() {
    let mut game = start(&card(&[("d/Maps/Bay (2).TOML", &bay())]), "");
    press(&mut game, "[Battle]");
    assert!(menu_text(&game).contains("Yours") && !menu_text(&game).contains("My Bay"));
    press(&mut game, "[X: Yours]");
    assert!(menu_text(&game).contains("My Bay"), "{}", menu_text(&game));
    assert_eq!(press(&mut game, "A")["scene"], "maps/bay (2)");
    let sea_screen = game.sea_screen().unwrap();
    assert_eq!(
        (
            *sea_screen.world.map.blocks,
            sea_screen.session.battle.subs.len()
        ),
        (13, 8)
    );
    press(&mut game, "START [Leave] [Leave]");
    assert!(
        menu_text(&game).contains("YOUR MAPS"),
        "{}",
        menu_text(&game)
    );
}

#[test]
fn a_players_mission_is_played_on_their_map_and_its_medal_is_kept_apart_from_the_campaigns() {
    let card = card(&[
        ("d/missions/mission-1.toml", PICNIC),
        ("d/maps/bay.toml", &bay()),
    ]);
    let mut game = start(&card, "");
    press(&mut game, "A X A");
    assert_eq!(game.sea_screen().unwrap().world.map.name, "My Bay");
    let report = after(&mut game, 400);
    assert_eq!(
        [
            &report["scene"],
            &report["outcome"],
            &report["progress"]["missions_won"]
        ],
        [&json!("missions/mission-1"), &json!("won"), &json!(0)]
    );
    let mut game = start(&card, "");
    press(&mut game, "A X");
    assert!(
        menu_text(&game).contains("Normal: gold"),
        "{}",
        menu_text(&game)
    );
}

#[test]
fn a_players_deck_has_their_rooms_and_the_games_scenes_never_do() {
    let deck = edited("decks/salvage-1.toml", &[("The Walrus", "My Boat")]);
    let galley = edited(
        "rooms/galley.toml",
        &[("name = \"Galley\"", "name = \"My Galley\"")],
    );
    let reef = bay();
    let card = card(&[
        ("d/decks/mine.toml", &deck),
        ("d/rooms/galley.toml", &galley),
        ("d/maps/reef.toml", &reef),
    ]);
    let has_my_galley = |scene: &str| {
        let mut game = start(&card, &format!("--autopilot --scene {scene}"));
        while game
            .flow
            .loader
            .heist_screen()
            .unwrap()
            .heist
            .floor_state()
            .is_none()
        {
            press(&mut game, "A");
        }
        assert_eq!(
            report(&game)["salvage"]["floors"].as_array().unwrap().len(),
            3
        );
        let floor = &game
            .flow
            .loader
            .heist_screen()
            .unwrap()
            .heist
            .floor_state()
            .unwrap()
            .floor;
        floor.rooms.iter().any(|room| room.kind.name == "My Galley")
    };
    assert!(has_my_galley("decks/mine") && !has_my_galley("salvage-1"));
    let game = start(&card, "--scene battle-reef");
    assert_eq!(game.sea_screen().unwrap().world.map.name, "Lantern Reef");
}

#[test]
fn a_faulty_file_is_named_with_its_line_once_and_the_others_still_play() {
    let faulty = PICNIC.replace("salvage = 10", "salvage = 'lots'");
    let files = [
        ("d/missions/a.toml", &*faulty),
        ("d/missions/b.toml", PICNIC),
        ("d/maps/bay.toml", &bay()),
    ];
    let mut game = start(&card(&files), "");
    let notices = press(&mut game, "A X A")["notices"].clone();
    assert!(
        notices[0].as_str().unwrap().contains("missions/a.toml:5: "),
        "{notices}"
    );
    assert!(
        menu_text(&game).contains("missions/a.toml:5: "),
        "{}",
        menu_text(&game)
    );
    while game.services.profile.notice().is_some() {
        step(&mut game, &[]);
    }
    assert_eq!(press(&mut game, "RIGHT A")["scene"], "missions/b");
    assert_eq!(
        press(&mut game, "START [Leave] [Leave]")["screen"],
        "campaign"
    );
    assert_eq!(game.services.profile.notice(), None);
}

#[test]
fn a_scene_that_will_not_load_leads_back_to_its_list_and_plays_once_it_is_mended() {
    let card = card(&[("d/missions/a.toml", PICNIC)]);
    let mut game = start(&card, "");
    assert_eq!(press(&mut game, "A X A")["screen"], "campaign");
    let notice = game.services.profile.notice().unwrap();
    assert!(
        notice.contains("missions/a.toml:4: there is no map `bay`"),
        "{notice}"
    );
    card.write("d/maps/bay.toml".as_ref(), bay().as_bytes())
        .unwrap();
    assert_eq!(press(&mut game, "A")["scene"], "missions/a");
}

#[test]
fn a_long_list_has_pages_and_a_limit() {
    let names: Vec<_> = (0..62)
        .map(|number| format!("d/missions/{number:02}.toml"))
        .collect();
    let files: Vec<_> = names.iter().map(|name| (name.as_str(), PICNIC)).collect();
    let mut game = start(&card(&files), "");
    let notices = press(&mut game, "A X X X X X")["notices"].clone();
    assert!(
        notices[0]
            .as_str()
            .unwrap()
            .contains("60.toml: it and those after it are left out"),
        "{notices}"
    );
    assert!(
        menu_text(&game).contains("missions/48.toml"),
        "{}",
        menu_text(&game)
    );
    press(&mut game, "X");
    assert!(menu_text(&game).contains("CAMPAIGN"));
}

#[test]
fn a_file_that_notepad_has_renamed_is_pointed_out() {
    let names = [
        "d/settings.toml.txt",
        "d/missions/a.TOML.txt",
        "d/palettes/day.hex.txt",
    ];
    let files = names.map(|name| (name, ""));
    let card = card(&[&files[..], &[("d/notes.v2.txt", "")]].concat());
    let notices = press(&mut start(&card, ""), "")["notices"].to_string();
    assert_eq!(
        notices.matches("take the last `.txt` off").count(),
        3,
        "{notices}"
    );
    assert!(
        names.iter().all(|name| notices.contains(&name[2..])),
        "{notices}"
    );
}

#[test]
fn a_name_that_the_font_cannot_draw_is_refused_at_its_line() {
    let bay = bay().replace("My Bay", "Zatoka Gdańska");
    let report = press(&mut start(&card(&[("d/maps/bay.toml", &bay)]), ""), "");
    assert_eq!(
        report["notices"],
        json!(["maps/bay.toml:2: the game's font has no `ń` (U+0144) (in `name`)"])
    );
}

#[test]
fn accents_in_a_files_name_and_text_are_shown_however_they_were_saved() {
    let mission = PICNIC
        .replace("Picnic", "«L’e\u{301}te\u{301}… déjà éééééééé»")
        .replace("Bay", "BAIE D’ÉTÉ");
    let files = [
        ("d/missions/Noe\u{308}l.toml", &*mission),
        ("d/maps/baie d'e\u{301}te\u{301}.toml", &bay()),
    ];
    let mut game = start(&card(&files), "");
    assert_eq!(press(&mut game, "A X")["notices"], json!([]));
    for shown in ["«L’été… déjà éééééééé»", "missions/noël.toml"] {
        assert!(menu_text(&game).contains(shown), "{}", menu_text(&game));
    }
    assert_eq!(press(&mut game, "A")["scene"], "missions/noël");
}
