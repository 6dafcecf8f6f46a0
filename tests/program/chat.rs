//! Morse in a battle, from the taps to the bots.

use super::*;

/// A script that keys some letters on Y from a tick on, with a dot of 6 ticks, and sends them.
pub fn keyed(mut tick: u32, letters: &[&str]) -> String {
    let mut script = String::new();
    for letter in letters {
        for mark in letter.chars() {
            let length = if mark == '-' { 18 } else { 6 };
            script += &format!("{tick} +Y\n{} -Y\n", tick + length);
            tick += length + 6;
        }
        tick += if letter.is_empty() { 24 } else { 12 };
    }
    script + &format!("{tick} +UP\n{} -UP\n", tick + 3)
}

fn battle(folder: &Path, script: &str, options: &str) -> Value {
    fs::write(folder.join("taps.txt"), script).unwrap();
    let words = format!("run --scene battle-reef --set fish=0 --input taps.txt {options}");
    serde_json::from_str(&printed(folder, &words)).unwrap()
}

#[test]
fn a_script_that_taps_sos_on_y_in_a_battle_is_answered() {
    let script = keyed(600, &["...", "---", "..."]);
    let report = battle(&scratch("sos"), &script, "--ticks 900");
    let chat = report["chat"].as_array().unwrap();
    assert!(
        chat.windows(2).any(|pair| pair == ["SOS", "OMW"]),
        "{chat:?}"
    );
}

#[test]
fn a_players_own_word_is_hidden_in_what_they_key() {
    let folder = scratch("own-word");
    fs::write(folder.join("words.txt"), "hide eel\n").unwrap();
    let script = keyed(10, &["-.", "---", "", ".", ".", ".-.."]);
    for (options, seen) in [
        ("--ticks 400", "NO EEL"),
        ("--ticks 400 --data .", "NO ***"),
    ] {
        let chat = battle(&folder, &script, options)["chat"].take();
        assert!(chat.as_array().unwrap().contains(&seen.into()), "{chat}");
    }
}
