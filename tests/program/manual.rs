//! The manual: its examples play, its links lead somewhere, and it lists every setting.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::Value;

use crate::{printed, scratch};

fn read(path: impl AsRef<Path>) -> String {
    let path = path.as_ref();
    fs::read_to_string(path).unwrap_or_else(|error| panic!("{}: {error}", path.display()))
}

/// The fragment that links to a Markdown heading.
fn anchor(heading: &str) -> String {
    let words = heading.trim_start_matches(['#', ' ']).to_lowercase();
    words.replace(' ', "-").replace([',', '\'', ':'], "")
}

#[test]
fn the_worked_examples_pass_their_check_and_the_autopilot_finishes_them() {
    let folder = scratch("manual");
    let page = read("docs/making/examples.md");
    let parts: Vec<_> = page.split("`:\n\n```toml\n").collect();
    assert_eq!(parts.len(), 5, "the page has four files");
    for pair in parts.windows(2) {
        let (_, name) = pair[0].rsplit_once('`').unwrap();
        let (text, _) = pair[1].split_once("```").unwrap();
        let path = folder.join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
        assert!(printed(&folder, &format!("check {name}")).ends_with("ok\n"));
    }
    let outcome = |scene: &str| {
        let words = format!("run --data . --scene {scene} --autopilot --set fish=0");
        serde_json::from_str::<Value>(&printed(&folder, &words)).unwrap()["outcome"].take()
    };
    assert_ne!(outcome("maps/cove"), "playing");
    assert_eq!(outcome("missions/picnic"), "won");
    assert_eq!(outcome("decks/houseboat"), "won");
}

#[test]
fn every_link_and_every_path_into_the_source_leads_somewhere() {
    let mut pages = vec![PathBuf::from("README.md"), "CHANGELOG.md".into()];
    for book in ["docs/playing", "docs/making", "docs/developing"] {
        pages.extend(fs::read_dir(book).unwrap().map(|it| it.unwrap().path()));
    }
    for page in pages {
        let text = read(&page);
        for rest in text.split("](").skip(1) {
            let (link, _) = rest.split_once(')').unwrap();
            let (file, fragment) = link.split_once('#').unwrap_or((link, ""));
            let target = match file {
                "" => page.clone(),
                _ if file.starts_with("https:") => continue,
                _ => page.with_file_name(file),
            };
            let has_heading = || {
                let is_wanted = |line: &str| line.starts_with('#') && anchor(line) == fragment;
                read(&target).lines().any(is_wanted)
            };
            let is_found = target.exists() && (fragment.is_empty() || has_heading());
            assert!(is_found, "{}: {link}", page.display());
        }
        for path in text.split('`').filter(|it| it.starts_with("src/")) {
            assert!(Path::new(path).exists(), "{}: {path}", page.display());
        }
    }
}

#[test]
fn every_setting_that_help_lists_is_in_the_manual() {
    let page = read("docs/making/command-line.md");
    let (_, table) = page.split_once("## Settings").unwrap();
    let (table, _) = table.split_once("\n## ").unwrap();
    let help = printed(Path::new("."), "--help");
    let (_, listed) = help.split_once("Settings").unwrap();
    let first_words = listed.lines().filter_map(|it| it.split_whitespace().next());
    let keys: Vec<_> = first_words.filter_map(|it| it.split_once('=')).collect();
    assert!(keys.len() > 20, "{help}");
    for (key, _) in keys {
        let is_listed = table.contains(&format!("\n| `{key}`"));
        assert!(is_listed, "add `{key}` to docs/making/command-line.md");
    }
}
