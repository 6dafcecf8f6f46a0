//! Holds the library to the order of folders in `src/lib.rs`.

use std::fs;
use std::path::{Path, PathBuf};

/// Each folder of `src/`, and the folders that it may use.
const LAYERS: [(&str, &str); 10] = [
    ("desktop", "frontend app render gpu audio net sim chat base"),
    ("frontend", "app render gpu audio net sim chat base"),
    ("app", "render gpu audio net sim chat base"),
    ("render", "gpu sim base"),
    ("gpu", "base"),
    ("audio", "sim base"),
    ("net", "sim chat base"),
    ("sim", "chat base"),
    ("chat", "base"),
    ("base", ""),
];

/// Each Rust file under `folder`, with its code up to its own tests and without comments. Tests and
/// their rigs are left out, since they may use anything.
fn sources(folder: &Path) -> Vec<(PathBuf, String)> {
    let mut found = Vec::new();
    for path in fs::read_dir(folder).unwrap().map(|it| it.unwrap().path()) {
        let stem = path.file_stem().unwrap();
        if stem == "tests" || stem == "testing" {
            continue;
        } else if path.is_dir() {
            found.extend(sources(&path));
        } else if path.extension().is_some_and(|it| it == "rs") {
            let text = fs::read_to_string(&path).unwrap();
            let lines = text.lines().take_while(|line| *line != "mod tests {");
            let code = lines.filter_map(|line| line.split("//").next()).collect();
            found.push((path, code));
        }
    }
    found
}

#[test]
fn each_folder_uses_only_those_below_it() {
    let folders = fs::read_dir("src").unwrap().map(|it| it.unwrap().path());
    assert_eq!(folders.filter(|it| it.is_dir()).count(), LAYERS.len());
    let mut wrong = Vec::new();
    for (folder, below) in LAYERS {
        for (path, code) in sources(&Path::new("src").join(folder)) {
            for rest in code.split("crate::").skip(1) {
                let used = rest.split(|it: char| !it.is_alphabetic()).next().unwrap();
                if used != folder && !below.split_whitespace().any(|it| it == used) {
                    wrong.push(format!("{} uses crate::{used}", path.display()));
                }
            }
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn only_front_ends_open_files_and_sockets() {
    for (path, code) in sources(Path::new("src")) {
        if !path.starts_with("src/desktop") && !path.starts_with("src/app/platform") {
            for api in ["std::fs", "UdpSocket", "socket2"] {
                assert!(!code.contains(api), "{} uses {api}", path.display());
            }
        }
    }
}

#[test]
fn only_the_desktop_tells_the_player_to_run_a_command() {
    for (path, code) in sources(Path::new("src")) {
        if !path.starts_with("src/desktop") && !path.ends_with("help_text.rs") {
            assert!(!code.contains("`halocline "), "{}", path.display());
        }
    }
}
