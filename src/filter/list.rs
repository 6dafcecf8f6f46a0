//! Reads a list of words, the game's or the player's.
//!
//! A line is a verb and then words or phrases, with commas between them. `#` starts a comment, case
//! and accents do not matter, and `version 1` may stand first.
//!
//! ```text
//! hide barnacle, *bilge*   # a * at either end stands for any letters
//! exact scum               # hides it with no endings and in no compounds
//! allow bilge pump*
//! joins face               # makes compounds with hidden words: barnacleface
//! ending ish
//! ```

use super::glyph::{Glyph, Kind, Reading};
use super::trie::{Roles, SPACE, Symbol, Trie, Voice};
use crate::content::{Mistake, Mistakes, TextFile};

/// No longer word fits in a message.
const MAX_SYMBOLS: usize = 32;

/// Adds the words of a file's good lines to the tree, and names the others.
pub fn read(file: &TextFile, voice: Voice, words: &mut Trie) -> Result<(), Mistake> {
    let mut mistakes = Mistakes::of(file);
    for (number, line) in file.body(&mut mistakes)? {
        let (verb, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let mut complain = |cause: String| mistakes.on_line(number, cause);
        let verb = verb.to_ascii_lowercase();
        let Some(roles) = roles_of(&verb, voice) else {
            complain(format!(
                "`{}` is not hide, exact, allow, joins or ending: write `hide WORD`",
                brief(&verb)
            ));
            continue;
        };
        let entries = rest.split(',').map(str::trim);
        let mut entries = entries.filter(|entry| !entry.is_empty()).peekable();
        if entries.peek().is_none() {
            complain(format!("`{verb}` needs a word"));
        }
        for entry in entries {
            match add(entry, roles, words) {
                Ok(()) => {}
                Err(Refusal::Bad(cause)) => complain(format!("`{}` {cause}", brief(entry))),
                Err(Refusal::Full) => {
                    complain(format!("the filter is full from `{}` on", brief(entry)));
                    return mistakes.finish();
                }
            }
        }
    }
    mistakes.finish()
}

/// Enough of the player's text to find it by.
fn brief(text: &str) -> String {
    text.trim().chars().take(40).collect()
}

fn roles_of(verb: &str, voice: Voice) -> Option<Roles> {
    let (roles, players) = match verb {
        "hide" => (Roles::HIDE | Roles::GROWS, Roles::PLAYER_HIDES),
        "exact" => (Roles::HIDE, Roles::PLAYER_HIDES),
        "allow" => (Roles::ALLOW, Roles::PLAYER_ALLOWS),
        "joins" => (Roles::JOINS, Roles::empty()),
        "ending" => (Roles::ENDING, Roles::empty()),
        _ => return None,
    };
    Some(match voice {
        Voice::Player => roles | players,
        _ => roles,
    })
}

enum Refusal {
    Bad(&'static str),
    Full,
}

fn add(entry: &str, mut roles: Roles, words: &mut Trie) -> Result<(), Refusal> {
    let (at_end, at_start) = (entry.starts_with('*'), entry.ends_with('*'));
    if at_start || at_end {
        let [start, end, within] = if roles.contains(Roles::GROWS) {
            [Roles::HIDE_AT_START, Roles::HIDE_AT_END, Roles::HIDE_WITHIN]
        } else if roles.contains(Roles::ALLOW) {
            [
                Roles::ALLOW_AT_START,
                Roles::ALLOW_AT_END,
                Roles::ALLOW_WITHIN,
            ]
        } else {
            return Err(Refusal::Bad("has a *, which only hide and allow take"));
        };
        roles.set(start, at_start);
        roles.set(end, at_end);
        roles.set(within, at_start && at_end);
    }
    let mut symbols: [Symbol; MAX_SYMBOLS] = [0; _];
    let (mut count, mut parted) = (0, false);
    for character in entry.trim_matches('*').chars() {
        match Glyph::read(character) {
            Reading::Invisible => {}
            Reading::Gap if character.is_ascii() || !character.is_alphanumeric() => {
                parted = count > 0;
            }
            Reading::Glyph(glyph) if !matches!(glyph.kind, Kind::Sign | Kind::Wild) => {
                for &symbol in &[SPACE, glyph.symbol][usize::from(!parted)..] {
                    let place = symbols.get_mut(count);
                    *place.ok_or(Refusal::Bad("is longer than 32 characters"))? = symbol;
                    count += 1;
                }
                parted = false;
            }
            _ => return Err(Refusal::Bad("should be plain letters and digits")),
        }
    }
    if count == 0 {
        return Err(Refusal::Bad("has no letters"));
    }
    (words.insert(&symbols[..count], roles)).map_err(|_| Refusal::Full)
}
