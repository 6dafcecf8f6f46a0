//! Tells what a text file was written as from its contents, when its name and folder don't say.

use std::collections::BTreeSet;

use crate::app::server_keys::ServerKey;
use crate::app::servers::SavedServers;
use crate::app::{identity_file, mutes, server_keys, settings};
use crate::base::assets::palette::Palette;
use crate::base::assets::{Diagnostic, ListFile, TextFile, top_level_keys};
use crate::chat::word_filter::WordFilter;
use crate::net::transport::Fingerprint;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    /// A mission, a map or the like, by its folder in `romfs/`, or its file's stem if it has none.
    Content(&'static str),
    Settings,
    Words,
    Servers,
    Identity,
    Mutes,
    ServerKeys,
    ServerConfig,
    Bans,
    Args,
    Palette,
    InputScript,
}

/// Each kind of TOML file, with two sets of its keys. Any top-level key of the first set decides the
/// kind of a file that is known to be the game's, since no later kind has it. The second set is typical
/// of the kind at any depth, and is empty for those that a player can't add.
#[rustfmt::skip]
const TOML_KINDS: [(FileKind, &str, &str); 16] = {
    use FileKind::{Content, ServerConfig, Settings};
    [
        (ServerConfig, "message password servers websockets proxies page", "name message password servers websockets proxies page"),
        (Content("patrol"), "leg refit", ""),
        (Content("maps"), "bases seabed water tour", "seabed water tour bases blocks rocks growth"),
        (Content("rooms"), "walls dado ceiling object", "walls dado ceiling object prop"),
        (Content("decks"), "floor prize pool opening", "prize opening guards dusk budget dearest floor"),
        (Content("missions"), "stage briefing force", "stage briefing victory medal force task until"),
        (Content("boats"), "model length_m", ""),
        (Content("lessons"), "lesson", ""),
        (Content("crew"), "crew", ""),
        (Content("paints"), "paint", ""),
        (Content("props"), "solid role", ""),
        (Content("models"), "part", "part shape colours"),
        (Content("weather"), "dusk storm", ""),
        (Content("ambience"), "bed", ""),
        (Content("sounds"), "sounds", ""),
        (Settings, "", "difficulty dof hud fish invert_y gyro stereo shake captions paddle palette_steps governor"),
    ]
};
/// The kinds that a data folder holds under one name.
const NAMED_KINDS: [(FileKind, &str); 9] = [
    (FileKind::Args, "args.txt"),
    (FileKind::Bans, "bans.txt"),
    (FileKind::Identity, identity_file::NAME),
    (FileKind::Mutes, mutes::NAME),
    (FileKind::ServerConfig, "server.toml"),
    (FileKind::ServerKeys, server_keys::NAME),
    (FileKind::Servers, SavedServers::NAME),
    (FileKind::Settings, settings::file::NAME),
    (FileKind::Words, "words.txt"),
];
/// Fewer typical keys than this may be chance, in a file that has nothing to do with the game.
const MIN_TYPICAL_KEYS: usize = 2;
/// The verbs of a word list that no other text is likely to start every line with.
const LIST_VERBS: [&str; 3] = ["hide", "exact", "allow"];

impl FileKind {
    /// The kind that a file's lower-case name settles. The game's own word list has a longer name.
    pub fn of_name(name: &str) -> Option<Self> {
        let is_it = |&(kind, known): &(Self, &str)| {
            name == known || kind == Self::Words && name.ends_with(known)
        };
        NAMED_KINDS.into_iter().find(is_it).map(|(kind, _)| kind)
    }

    /// The name of a data folder's file of this kind, if it can have only one.
    pub fn name(self) -> Option<&'static str> {
        let found = NAMED_KINDS.into_iter().find(|(kind, _)| *kind == self);
        found.map(|(_, name)| name)
    }

    /// The kind of a TOML file that is known to be meant for the game.
    pub fn of_toml(file: &TextFile) -> Result<Self, Diagnostic> {
        let keys = BTreeSet::from_iter(top_level_keys(file)?);
        let found = (TOML_KINDS.iter()).find(|(_, deciding, _)| count(deciding, &keys) > 0);
        Ok(found.map_or(Self::Settings, |(kind, ..)| kind.or_prop(&keys)))
    }

    /// The kind of any other text that is known to be meant for the game: by its first word, or else
    /// by a word of its lower-case `name`. It is an input script unless it plainly is not.
    pub fn of_plain_text(file: &TextFile, name: &str) -> Self {
        let words = (file.statements()).filter_map(|(_, line)| line.split_whitespace().next());
        let first = words.map(str::to_lowercase).find(|word| word != "version");
        let by_name = |word| match word {
            "args" => Some(Self::Args),
            "bans" => Some(Self::Bans),
            "mutes" => Some(Self::Mutes),
            "servers" => Some(Self::Servers),
            "words" => Some(Self::Words),
            _ => None,
        };
        let named = (name.split(|it: char| !it.is_alphabetic())).find_map(by_name);
        match first.as_deref().unwrap_or("") {
            _ if has_server_key(file) => Self::ServerKeys,
            _ if has_fingerprint(file) => named.unwrap_or(Self::Mutes),
            time if time.parse::<f64>().is_ok() => Self::InputScript,
            verb if WordFilter::is_verb(verb) => Self::Words,
            "secret" => Self::Identity,
            "halocline" | "run" => Self::Args,
            option if option.starts_with("--") => Self::Args,
            _ => named.unwrap_or(Self::InputScript),
        }
    }

    /// The kind of a stray text, which may have errors, or have nothing to do with the game.
    pub fn guess(file: &TextFile) -> Option<Self> {
        let mut starts = (file.statements())
            .filter_map(|(_, line)| Some(line.split_once(char::is_whitespace)?.0))
            .filter(|word| !word.eq_ignore_ascii_case("version"))
            .peekable();
        let first = starts.peek().copied();
        let is_verb = |word: &str| LIST_VERBS.iter().any(|it| it.eq_ignore_ascii_case(word));
        if Palette::parse(file).is_ok() {
            Some(Self::Palette)
        } else if first.is_some_and(|time| time.parse::<f64>().is_ok()) && !has_fingerprint(file) {
            Some(Self::InputScript)
        } else if has_server_key(file) {
            Some(Self::ServerKeys)
        } else if identity_file::parse(file).is_ok() {
            Some(Self::Identity)
        } else if first.is_some() && starts.all(is_verb) {
            Some(Self::Words)
        } else {
            Self::guess_toml(file)
        }
    }

    fn guess_toml(file: &TextFile) -> Option<Self> {
        let keys = (file.statements())
            .filter_map(|(_, line)| {
                let (key, _) = line.trim_start_matches('[').split_once(['=', ']'])?;
                Some(key.split('.').next()?.trim().to_ascii_lowercase())
            })
            .collect();
        let scores = TOML_KINDS.map(|(kind, _, typical)| (kind, count(typical, &keys)));
        let (kind, score) = scores.into_iter().max_by_key(|&(_, score)| score)?;
        (score >= MIN_TYPICAL_KEYS).then(|| kind.or_prop(&keys))
    }

    /// A model that has a `name` is a prop.
    fn or_prop(self, keys: &BTreeSet<String>) -> Self {
        match self {
            Self::Content("models") if keys.contains("name") => Self::Content("props"),
            kind => kind,
        }
    }
}

fn has_fingerprint(file: &TextFile) -> bool {
    (file.statements().take(2)).any(|(_, statement)| statement.parse::<Fingerprint>().is_ok())
}

fn has_server_key(file: &TextFile) -> bool {
    (file.statements().take(2)).any(|(_, statement)| ServerKey::parse(statement).is_ok())
}

/// How many of some words are among a file's keys.
fn count(words: &str, keys: &BTreeSet<String>) -> usize {
    let words = words.split_whitespace();
    words.filter(|&word| keys.contains(word)).count()
}
