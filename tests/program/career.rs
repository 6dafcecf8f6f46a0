//! A player's first evening, by input script.

use super::*;

/// A script that presses buttons in turn from a tick on, one in every four ticks.
fn presses(from: u64, buttons: &str) -> String {
    let ticks = (from..).step_by(4).zip(buttons.split(' '));
    ticks
        .map(|(tick, button)| format!("{tick} +{button}\n{} -{button}\n", tick + 1))
        .collect()
}

#[test]
fn a_new_player_wins_a_mission_buys_a_paint_and_still_has_both_after_a_restart() {
    let folder = scratch("career");
    let report = |options: &str| -> Value {
        serde_json::from_str(&printed(
            &folder,
            &format!("run --autopilot --set fish=0 --set difficulty=1 {options}"),
        ))
        .unwrap()
    };
    let alone = report("--scene mission-1");
    assert_eq!([&alone["outcome"], &alone["screen"]], ["won", "results"]);
    assert_eq!(
        fs::read_dir(&folder).unwrap().count(),
        0,
        "without --data nothing is written"
    );

    // The campaign, the mission, and past its briefing; then the shipyard, and the second paint.
    let won = alone["tick"].as_u64().unwrap() + 9;
    fs::write(
        folder.join("evening.txt"),
        presses(0, "A A START") + &presses(won + 60, "RIGHT RIGHT A L RIGHT A A"),
    )
    .unwrap();
    let evening = report(&format!(
        "--input evening.txt --record again.txt --data new/card --ticks {}",
        won + 120
    ));
    assert_eq!(
        [&evening["screen"], &evening["hash"]],
        [&"shipyard".into(), &alone["hash"]]
    );
    let progress = &evening["progress"];
    assert_eq!(progress["missions_won"], 1);
    assert_ne!(progress["outfit"]["paint"], "works");
    let salvage = |progress: &Value| progress["salvage"].as_u64().unwrap();
    assert!(salvage(progress) < salvage(&alone["progress"]));
    assert_eq!(
        report(&format!("--input again.txt --ticks {}", won + 120)),
        evening
    );

    fs::write(folder.join("morning.txt"), presses(0, "A A START")).unwrap();
    let morning = report("--input morning.txt --data new/card --ticks 20");
    assert_eq!(
        [&morning["scene"], &morning["progress"]],
        [&"mission-2".into(), progress]
    );

    fs::write(folder.join("new/card/save-1b.bin"), "torn").unwrap();
    let fallen_back = report("--data new/card --ticks 1");
    assert_eq!(fallen_back["progress"], alone["progress"]);
    assert!(
        fallen_back["notices"][0]
            .as_str()
            .unwrap()
            .contains("save-1b.bin is damaged")
    );
}
