//! Keying in play, from an input script to the chat.

use std::fmt::Write;
use std::fs;

use serde_json::Value;

use super::{printed, run, scratch};

/// A script that keys these dots and dashes from a tick on, with a pause at each space. It gives the
/// button and the ticks of a dot and then of a dash.
fn taps(marks: &str, mut tick: u32, presses: [(&str, u32); 2]) -> String {
    let mut script = String::new();
    for mark in marks.chars() {
        if mark == ' ' {
            tick += 50;
        } else {
            let (button, ticks) = presses[usize::from(mark == '-')];
            writeln!(script, "{tick} +{button}\n{} -{button}", tick + ticks).unwrap();
            tick += ticks + 8;
        }
    }
    script
}

const KEY: [(&str, u32); 2] = [("Y", 6), ("Y", 20)];
const PADDLE: [(&str, u32); 2] = [("Y", 12), ("R", 5)];

/// The report of a dive with this script, whose message is sent just before the end.
fn play(name: &str, script: &str, options: &str) -> Value {
    let folder = scratch(name);
    fs::write(folder.join("taps"), format!("{script}\n400 +UP\n401 -UP")).unwrap();
    run(
        &folder,
        &format!("--input taps --ticks 410 --set fish=0 {options}"),
    )
}

fn said(report: &Value) -> Vec<&str> {
    let chat = report["chat"].as_array().unwrap();
    chat.iter().map(|text| text.as_str().unwrap()).collect()
}

#[test]
fn taps_on_y_are_sent_as_text() {
    let report = play("morse-key", &taps("... --- ...", 10, KEY), "");
    assert_eq!(said(&report), ["SOS"]);
}

#[test]
fn the_boat_steers_and_fires_as_if_nothing_were_being_keyed() {
    let helm = "20 +X\n50 -X\n60 pad 1 -1\n150 +A\n152 -A\n170 +L\n172 -L\n";
    let hash = |name, script: &str, options| {
        let folder = scratch(name);
        fs::write(folder.join("taps"), script).unwrap();
        run(
            &folder,
            &format!("--input taps --ticks 260 --set fish=0 {options}"),
        )["hash"]
            .clone()
    };
    let alone = hash("morse-helm", helm, "");
    assert_ne!(hash("morse-adrift", "", ""), alone);
    for (presses, options) in [(KEY, ""), (PADDLE, "--set paddle=on")] {
        let script = taps(".- --- ..", 10, presses) + helm;
        assert_eq!(hash("morse-both", &script, options), alone);
    }
}

#[test]
fn a_paddle_makes_the_mark_of_its_button_however_long_the_press() {
    let report = play(
        "morse-paddle",
        &taps("... --- ...", 10, PADDLE),
        "--set paddle=on",
    );
    assert_eq!(said(&report), ["SOS"]);
}

#[test]
fn a_dash_button_that_the_boat_uses_keys_only_once_a_message_is_open() {
    let keyed = taps("-.. -", 10, PADDLE);
    let closed = play("morse-closed", &keyed, "--set paddle=on");
    assert_eq!(said(&closed), ["IT"]);
    let opened = play(
        "morse-opened",
        &format!("2 +SELECT\n4 -SELECT\n{keyed}"),
        "--set paddle=on",
    );
    assert_eq!(said(&opened), ["DT"]);
    let spare = play(
        "morse-spare",
        &keyed.replace('R', "ZR"),
        "--set paddle=on --set button_dash=zr",
    );
    assert_eq!(said(&spare), ["DT"]);
}

#[test]
fn time_that_a_slow_machine_left_unplayed_counts_for_the_key() {
    let script = taps("...", 10, KEY) + "26 stall 250";
    assert_eq!(said(&play("morse-stall", &script, "")), ["R"]);
}

#[test]
fn morse_decode_reads_signals_and_erases_a_word_at_eight_dots() {
    let line = |marks: &str| -> String {
        let span = |mark| match mark {
            '.' => "80 -80 ",
            '-' => "240 -80 ",
            ' ' => "-160 ",
            _ => "-480 ",
        };
        marks.chars().map(span).chain(["\n"]).collect()
    };
    let folder = scratch("morse-decode");
    let lines = [
        "...---...",
        "--. ---/-.. -..-/......../..- .--.",
        "-... ..-- ....-",
    ];
    fs::write(folder.join("lines"), lines.map(line).concat()).unwrap();
    assert_eq!(printed(&folder, "morse decode lines"), "SOS\nGO UP\nB#4\n");
}
