//! The Salvager, played from the command line.

use std::collections::BTreeSet;

use super::*;

fn board(folder: &Path, options: &str) -> Value {
    serde_json::from_str(&printed(folder, &format!("run --scene {options}"))).unwrap()
}

#[test]
fn the_autopilot_steals_the_first_submarines_prize() {
    assert_prizes_are_stolen(&scratch("first-heist"), &[(1, 3)]);
}

#[test]
fn sweep_the_autopilot_steals_the_prize_in_all_three_submarines() {
    assert_prizes_are_stolen(&scratch("heists"), &[(1, 3), (2, 4), (3, 5)]);
}

/// Plays submarines in turn, each given by its number and how many floors it has.
fn assert_prizes_are_stolen(folder: &Path, submarines: &[(u32, u64)]) {
    for &(number, floors) in submarines {
        let report = board(folder, &format!("salvage-{number} --autopilot --data ."));
        assert_eq!(
            (&report["outcome"], &report["screen"]),
            (&"won".into(), &"results".into())
        );
        assert!(report["progress"]["salvage"].as_u64() > Some(60 * floors));
        let reported = report["salvage"]["floors"].as_array().unwrap();
        assert_eq!(reported.len() as u64, floors);
        for floor in reported {
            let changes = floor["changes"].as_array().unwrap();
            let spent = changes
                .iter()
                .map(|change| change["cost"].as_u64().unwrap())
                .sum::<u64>();
            assert!((4..=8).contains(&floor["rooms"].as_u64().unwrap()));
            assert!((1..=floor["budget"].as_u64().unwrap()).contains(&spent));
            assert!(
                changes
                    .iter()
                    .all(|change| change["room"] == floor["marked_room"])
            );
        }
    }
}

/// Skips the opening, insists on night at once, and skips dusk.
const TO_THE_NIGHT: &str = "5 +B\n6 -B\n16 +X\n18 -X\n20 +X\n200 -X\n210 +B\n211 -B\n";

#[test]
fn the_picture_is_in_the_reports_palette_by_day_by_night_and_in_memory() {
    let folder = scratch("posters");
    fs::write(folder.join("in.txt"), format!("{TO_THE_NIGHT}260 +L\n")).unwrap();
    let palettes =
        [(3, "cutscene"), (15, "day"), (250, "night"), (300, "night")].map(|(ticks, phase)| {
            let options = format!("salvage-1 --input in.txt --ticks {ticks} --set hud=off --out .");
            let report = board(&folder, &options);
            assert_eq!(report["salvage"]["phase"], phase);
            let listed = report["salvage"]["palette"].as_array().unwrap().iter();
            let palette: BTreeSet<_> = listed
                .map(|colour| colour.as_str().unwrap().to_owned())
                .collect();
            for eye in ["left.png", "right.png"] {
                let (_, bytes) = read_png(&folder.join(eye));
                let seen: BTreeSet<_> = bytes.as_chunks::<3>().0.iter().collect();
                let is_listed =
                    |[r, g, b]: &[u8; 3]| palette.contains(&format!("{r:02x}{g:02x}{b:02x}"));
                assert!(
                    seen.len() > 8 && seen.into_iter().all(is_listed),
                    "{phase} at {ticks}"
                );
            }
            palette
        });
    assert_eq!(palettes.iter().collect::<BTreeSet<_>>().len(), 4);
}

#[test]
fn a_players_palette_replaces_the_games_and_a_bad_one_is_named_with_its_line() {
    let folder = scratch("own-palette");
    fs::create_dir(folder.join("palettes")).unwrap();
    fs::write(folder.join("palettes/cutscene.hex"), "000000\r\nFFFFFF\r\n").unwrap();
    fs::write(folder.join("palettes/day.hex"), "000000\nblue\n").unwrap();
    let report = board(
        &folder,
        "salvage-1 --ticks 1 --data . --set palette_steps=0",
    );
    assert_eq!(
        report["salvage"]["palette"],
        serde_json::json!(["000000", "ffffff"])
    );
    assert!(report["notices"][0].as_str().unwrap().contains("day.hex:2"));
}

#[test]
fn endless_mode_follows_from_its_seed() {
    let folder = scratch("endless");
    let [first, again, other] = [5, 5, 6].map(|seed| {
        board(&folder, &format!("salvage-endless --ticks 1 --seed {seed}"))["salvage"]["floors"]
            .clone()
    });
    assert!(first == again && first != other);
}
