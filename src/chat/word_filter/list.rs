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
//! compound *kelp*          # as hide, but a * stands only for what could be another word
//! harm keelhaul            # hidden together with any victim that follows it
//! victim yourself
//! name Kelp                # allowed where it is written with one capital
//! ```

use arrayvec::ArrayVec;

use super::glyph::{CharClass, WordGlyph};
use super::trie::{ListSource, SPACE, Symbol, Trie, WordRoles};
use crate::base::assets::{Diagnostic, Diagnostics, TextFile};

/// No longer word fits in a message.
const MAX_SYMBOLS: usize = 32;

/// Adds the words of a file's valid lines to the trie, and reports the other lines.
pub fn parse_into(file: &TextFile, source: ListSource, words: &mut Trie) -> Result<(), Diagnostic> {
    let mut diagnostics = Diagnostics::new(file);
    for (number, line) in file.versioned_statements(&mut diagnostics)? {
        let (verb, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let mut complain = |cause: String| diagnostics.add_on_line(number, cause);
        let verb = verb.to_ascii_lowercase();
        let Some(roles) = roles_of(&verb, source) else {
            complain(format!(
                "`{}` is not hide, exact, allow, joins or ending: write `hide WORD`",
                shorten(&verb)
            ));
            continue;
        };
        let is_victim = verb == "victim";
        let mut entries = entries(rest).peekable();
        if entries.peek().is_none() {
            complain(format!("`{verb}` needs a word"));
        }
        for entry in entries {
            match add(entry, roles, is_victim, words) {
                Ok(()) => {}
                Err(EntryError::Invalid(cause)) => {
                    complain(format!("`{}` {cause}", shorten(entry)))
                }
                Err(EntryError::Full) => {
                    complain(format!("the filter is full from `{}` on", shorten(entry)));
                    return diagnostics.finish();
                }
            }
        }
    }
    diagnostics.finish()
}

/// Splits a line at its commas. `str::split` and `str::trim` are slow on such short pieces.
fn entries(mut rest: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        while !rest.is_empty() {
            let comma = rest.bytes().position(|byte| byte == b',');
            let (piece, after) = rest.split_at(comma.unwrap_or(rest.len()));
            rest = after.get(1..).unwrap_or("").trim_ascii_start();
            let entry = match piece.as_bytes() {
                [first, .., last] if first.is_ascii_graphic() && last.is_ascii_graphic() => piece,
                _ => piece.trim(),
            };
            if !entry.is_empty() {
                return Some(entry);
            }
        }
        None
    })
}

/// Enough of the player's text to find it by.
fn shorten(text: &str) -> String {
    text.trim().chars().take(40).collect()
}

/// The roles that a line starting with `verb` gives its words.
pub fn roles_of(verb: &str, source: ListSource) -> Option<WordRoles> {
    let (roles, players) = match verb {
        "hide" => (
            WordRoles::HIDE | WordRoles::GROWS | WordRoles::ANY_LETTERS,
            WordRoles::PLAYER_HIDES,
        ),
        "compound" | "victim" => (WordRoles::HIDE | WordRoles::GROWS, WordRoles::PLAYER_HIDES),
        "harm" => (WordRoles::HARMS, WordRoles::empty()),
        "name" => (WordRoles::NAME, WordRoles::empty()),
        "exact" => (WordRoles::HIDE, WordRoles::PLAYER_HIDES),
        "allow" => (WordRoles::ALLOW, WordRoles::PLAYER_ALLOWS),
        "joins" => (WordRoles::JOINS, WordRoles::empty()),
        "ending" => (WordRoles::ENDING, WordRoles::empty()),
        _ => return None,
    };
    Some(match source {
        ListSource::Player => roles | players,
        _ => roles,
    })
}

enum EntryError {
    Invalid(&'static str),
    Full,
}

fn add(
    entry: &str,
    mut roles: WordRoles,
    is_victim: bool,
    words: &mut Trie,
) -> Result<(), EntryError> {
    let at_end = entry.starts_with('*');
    let at_start = entry.ends_with('*');
    let mut letters = entry;
    if at_start || at_end {
        roles |= wildcard_roles(roles, at_start, at_end)?;
        letters = entry.trim_matches('*');
    } else {
        roles -= WordRoles::ANY_LETTERS;
    }
    let is_plain = |byte: u8| byte.is_ascii_lowercase();
    // Nearly every entry is one plain word, and the lists are read while the game starts.
    let inserted = if !is_victim
        && (1..=MAX_SYMBOLS).contains(&letters.len())
        && letters.bytes().all(is_plain)
    {
        words.insert(letters.bytes().map(Symbol::from), roles)
    } else {
        words.insert(symbols(letters, is_victim)?.iter().copied(), roles)
    };
    inserted.map_err(|_| EntryError::Full)
}

fn wildcard_roles(roles: WordRoles, at_start: bool, at_end: bool) -> Result<WordRoles, EntryError> {
    let [start, end, within] = if roles.contains(WordRoles::GROWS) {
        [
            WordRoles::HIDE_AT_START,
            WordRoles::HIDE_AT_END,
            WordRoles::HIDE_WITHIN,
        ]
    } else if roles.contains(WordRoles::ALLOW) {
        [
            WordRoles::ALLOW_AT_START,
            WordRoles::ALLOW_AT_END,
            WordRoles::ALLOW_WITHIN,
        ]
    } else {
        return Err(EntryError::Invalid(
            "has a *, which only hide and allow take",
        ));
    };
    Ok(match (at_start, at_end) {
        (true, true) => start | end | within,
        (true, false) => start,
        (false, _) => end,
    })
}

/// The symbols of a word or phrase. Those of a victim start with a space.
fn symbols(letters: &str, is_victim: bool) -> Result<ArrayVec<Symbol, MAX_SYMBOLS>, EntryError> {
    let too_long = |_| EntryError::Invalid("is longer than 32 characters");
    let mut symbols = ArrayVec::new();
    let mut parted = is_victim;
    for character in letters.chars() {
        let symbol = match character {
            'a'..='z' => character as Symbol,
            _ => match WordGlyph::classify(character) {
                CharClass::Invisible => continue,
                CharClass::Gap if character.is_ascii() || !character.is_alphanumeric() => {
                    parted |= !symbols.is_empty();
                    continue;
                }
                CharClass::Glyph(glyph) if !glyph.is_sign() => glyph.symbol,
                _ => return Err(EntryError::Invalid("should be plain letters and digits")),
            },
        };
        if std::mem::take(&mut parted) {
            symbols.try_push(SPACE).map_err(too_long)?;
        }
        symbols.try_push(symbol).map_err(too_long)?;
    }
    if symbols.is_empty() {
        return Err(EntryError::Invalid("has no letters"));
    }
    Ok(symbols)
}
