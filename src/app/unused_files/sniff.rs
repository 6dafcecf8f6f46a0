//! Tells what a text was written as from the words that start its lines, even if it has mistakes.

use std::collections::BTreeSet;

use crate::base::assets::TextFile;
use crate::base::assets::palette::Palette;

/// What a text looks like.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    /// A mission, a map or the like, by the folder that it belongs in.
    Content(&'static str),
    /// One of the files at the top of the data folder, by its name.
    Top(&'static str),
    Palette,
    InputScript,
}

/// Keys and tables that mark each kind of TOML file. A file is of the kind that it has most of, and
/// it takes two.
const KEYS: [(FileKind, &str); 6] = [
    (
        FileKind::Content("missions"),
        "stage briefing victory medal force task until",
    ),
    (
        FileKind::Content("maps"),
        "seabed water tour bases blocks rocks growth",
    ),
    (
        FileKind::Content("decks"),
        "prize opening guards dusk budget dearest floor",
    ),
    (FileKind::Content("rooms"), "walls dado ceiling object prop"),
    (FileKind::Content("models"), "part shape colours"),
    (
        FileKind::Top("settings.toml"),
        "difficulty dof hud fish invert_y gyro stereo shake captions paddle palette_steps governor",
    ),
];
/// What starts a line of a word list.
const LIST_VERBS: [&str; 3] = ["hide", "exact", "allow"];

/// What a text looks like, if it looks like anything of the game's.
pub fn detect(file: &TextFile) -> Option<FileKind> {
    let mut starts = (file.statements())
        .filter_map(|(_, line)| Some(line.split_once(char::is_whitespace)?.0))
        .filter(|word| !word.eq_ignore_ascii_case("version"))
        .peekable();
    let first = starts.peek().copied();
    let is_verb = |word: &str| LIST_VERBS.iter().any(|it| it.eq_ignore_ascii_case(word));
    if Palette::parse(file).is_ok() {
        Some(FileKind::Palette)
    } else if first.is_some_and(|time| time.parse::<f64>().is_ok()) {
        Some(FileKind::InputScript)
    } else if first.is_some() && starts.all(is_verb) {
        Some(FileKind::Top("words.txt"))
    } else {
        toml_kind(file)
    }
}

fn toml_kind(file: &TextFile) -> Option<FileKind> {
    let keys: BTreeSet<_> = (file.statements())
        .filter_map(|(_, line)| {
            let (key, _) = line.trim_start_matches('[').split_once(['=', ']'])?;
            Some(key.split('.').next()?.trim().to_ascii_lowercase())
        })
        .collect();
    let scores = KEYS.map(|(kind, marks)| {
        let score = marks.split(' ').filter(|&mark| keys.contains(mark)).count();
        (kind, score)
    });
    match scores.into_iter().max_by_key(|&(_, score)| score)? {
        (_, ..2) => None,
        (FileKind::Content("models"), _) if keys.contains("name") => {
            Some(FileKind::Content("props"))
        }
        (kind, _) => Some(kind),
    }
}
