//! `halocline morse filter`, and the player's list of words.

use std::io::Write;
use std::process::Stdio;

use super::*;

/// Debian's `wamerican`, which `make test` installs.
const DICTIONARY: &str = "/usr/share/dict/american-english";

fn filter(folder: &Path, options: &str, input: &[u8]) -> Output {
    let mut child = Command::new(env!("CARGO_BIN_EXE_halocline"))
        .current_dir(folder)
        .args(["morse", "filter"])
        .args(options.split_whitespace())
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let mut stdin = child.stdin.take().unwrap();
    std::thread::scope(|scope| {
        // A command that is refused reads nothing, so this may fail.
        scope.spawn(move || stdin.write_all(input));
        child.wait_with_output().unwrap()
    })
}

/// What the game's own lists make of some input.
pub fn filtered(input: impl AsRef<[u8]>) -> String {
    let output = filter(Path::new("."), "", input.as_ref());
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn each_line_comes_back_with_stars_however_it_was_saved() {
    let text = "\u{feff}Oh SH!T\r\n\r\nÉ pen is\nfück";
    let little = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let big = text.encode_utf16().flat_map(u16::to_be_bytes).collect();
    for bytes in [Vec::from(text), little, big] {
        assert_eq!(filtered(bytes), "Oh ****\n\nÉ pen is\n****\n");
    }
    assert_eq!(filtered(""), "");
    assert_eq!(filtered("sh\rit\rshit\n"), "sh\rit\r****\n");
    assert_eq!(filtered(b"\xffshit\0ok\n"), "\u{fffd}****\0ok\n");
    assert_eq!(filtered(b"\xff\xfea\0\0\xd8b\0c"), "a\u{fffd}b\u{fffd}\n");
}

#[test]
fn a_line_of_a_megabyte_is_filtered_to_its_end() {
    assert_filtered_to_the_end(&["a", "1"]);
}

#[test]
fn sweep_a_megabyte_that_keeps_the_search_busy_is_filtered_to_its_end() {
    assert_filtered_to_the_end(&["s ", "S#", "ass", "a\u{301}"]);
}

fn assert_filtered_to_the_end(fillers: &[&str]) {
    for filler in fillers {
        let line = filler.repeat((1 << 20) / filler.len()) + " ok shit\n";
        let shown = filtered(&line);
        assert_eq!(shown.chars().count(), line.chars().count());
        assert!(shown.ends_with(" ok ****\n"), "{filler}");
    }
}

#[test]
fn a_version_1_word_list_adds_and_allows_words() {
    let folder = scratch("words-v1");
    let talk = b"b4rnaclesque barnaclefeatures xbilgex seaslug scum scums damned crap shit\n";
    let shown = || String::from_utf8(filter(&folder, "--data .", talk).stdout).unwrap();
    assert_eq!(
        shown(),
        "b4rnaclesque barnaclefeatures xbilgex seaslug scum scums ****** **** ****\n"
    );
    fs::copy(sample("words-v1.txt"), folder.join("words.txt")).unwrap();
    assert_eq!(
        shown(),
        "************ **************** ******* ******* **** scums damned crap ****\n"
    );
    assert_eq!(
        printed(&folder, "check words.txt"),
        "words.txt: a word list, ok\n"
    );
}

#[test]
fn a_bad_list_folder_or_option_is_named_with_status_2() {
    let folder = scratch("bad-words");
    fs::write(folder.join("words.txt"), "hide kelp\nbanish wrack\n").unwrap();
    for (output, cause) in [
        (filter(&folder, "--data .", b"x"), "words.txt:2: `banish`"),
        (
            halocline(&folder, "check words.txt"),
            "words.txt:2: `banish`",
        ),
        (filter(&folder, "--data lost", b"x"), "lost: is no folder"),
        (filter(&folder, "--data", b"x"), "morse filter [--data DIR]"),
    ] {
        let message = String::from_utf8(output.stderr).unwrap();
        assert_eq!(output.status.code(), Some(2));
        assert!(message.contains(cause), "{message}");
        assert_eq!(message.lines().count(), 1);
    }
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs Debian's wamerican")]
fn at_most_one_in_a_thousand_clean_words_of_a_dictionary_is_touched() {
    let dictionary = fs::read_to_string(DICTIONARY).expect("install Debian's wamerican");
    let labels = include_str!("rude-in-dictionary.txt").lines();
    let rude: Vec<&str> = (labels.filter(|line| !line.starts_with('#')))
        .flat_map(str::split_whitespace)
        .collect();
    let is_clean = |word: &&str| !rude.contains(&word.strip_suffix("'s").unwrap_or(word));
    let clean: Vec<&str> = dictionary.lines().filter(is_clean).collect();
    let shown = filtered(clean.join("\n"));
    assert!(clean.len() > 100_000 && shown.lines().count() == clean.len());
    let pairs = clean.iter().zip(shown.lines());
    let touched: Vec<_> = pairs.filter(|(word, shown)| *word != shown).collect();
    println!("{} of {}: {touched:?}", touched.len(), clean.len());
    assert!(touched.len() * 1000 <= clean.len());
    assert!(touched.len() <= 74, "the manual gives this figure");
}
