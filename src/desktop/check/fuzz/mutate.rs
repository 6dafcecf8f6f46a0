//! `proptest` strategies that change a file as a careless or a curious author might: mostly by whole
//! values, lines and tables.

use std::ops::Range;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};

const COPIES: [usize; 6] = [0, 0, 2, 2, 5, 40];
const NUMBERS: [&str; 16] = [
    "0",
    "1",
    "-1",
    "2",
    "0.001",
    "1e-40",
    "0.05",
    "0.5",
    "3",
    "60",
    "255",
    "65536",
    "4294967295",
    "9223372036854775807",
    "nan",
    "-inf",
];
const SCRAPS: [&str; 28] = [
    "\"",
    "'",
    "\"\"\"",
    "“",
    "”",
    "’",
    "\\",
    "#",
    "=",
    ",",
    ".",
    ":",
    "[",
    "]",
    "[[",
    "{",
    "}",
    "\n",
    "\r",
    " ",
    "\u{a0}",
    "\u{feff}",
    "İ",
    "海",
    "*",
    "--",
    "../",
    "version 2\n",
];
const NAMES: [&str; 9] = [
    "",
    " ",
    "self",
    "player",
    "passage",
    "../maps/reef",
    "door",
    "dock",
    "leviathan",
];

/// The longest runs of characters of some kind.
fn runs(text: &str, is_inside: impl Fn(char) -> bool) -> Vec<Range<usize>> {
    let start_of = |run: &str| run.as_ptr().addr() - text.as_ptr().addr();
    let runs = text.split(|letter| !is_inside(letter));
    (runs.filter(|run| !run.is_empty()))
        .map(|run| start_of(run)..start_of(run) + run.len())
        .collect()
}

fn words(text: &str) -> Vec<Range<usize>> {
    runs(text, |it| it.is_alphanumeric() || "-_.\"".contains(it))
}

fn numbers(text: &str) -> Vec<Range<usize>> {
    let mut words = words(text);
    words.retain(|word| text[word.clone()].parse::<f64>().is_ok());
    words
}

/// What lies between each pair of quotes.
fn strings(text: &str) -> Vec<Range<usize>> {
    let quotes: Vec<usize> = text.match_indices('"').map(|(at, _)| at).collect();
    let pairs = quotes.as_chunks().0.iter();
    pairs.map(|&[from, to]| from + 1..to).collect()
}

/// What lies between each bracket or brace and its partner.
fn groups(text: &str) -> Vec<Range<usize>> {
    let mut open = Vec::new();
    let mut groups = Vec::new();
    for (at, bracket) in text.match_indices(['[', '{', ']', '}']) {
        match bracket {
            "[" | "{" => open.push(at + 1),
            _ => groups.extend(open.pop().map(|from| from..at)),
        }
    }
    groups
}

/// The text, cut after each `end`.
fn stretches(text: &str, end: &str) -> Vec<Range<usize>> {
    let mut at = 0;
    let stretch = |piece: &str| {
        at += piece.len();
        at - piece.len()..at
    };
    text.split_inclusive(end).map(stretch).collect()
}

/// The kinds of piece that an [`Edit`] replaces.
#[derive(Clone, Copy, Debug)]
enum Piece {
    Number,
    Quoted,
    Word,
    Group,
    Line,
    Paragraph,
}

#[derive(Clone, Debug)]
enum Replacement {
    /// The low or the high end of the range that the reader names when the number is far out of it.
    RangeEnd {
        is_high: bool,
    },
    Text(&'static str),
    Scaled(f64),
    /// Another piece of the same kind.
    Other(Index),
    Repeated {
        count: usize,
        separator: &'static str,
    },
    Capitals,
    Between(&'static str, &'static str),
}

/// One change to a text.
#[derive(Clone, Debug)]
pub struct Edit {
    piece: Piece,
    which: Index,
    replacement: Replacement,
}

pub fn edit() -> impl Strategy<Value = Edit> {
    use Piece::*;
    use Replacement::*;
    let scrap = || select(&SCRAPS[..]);
    let repeated =
        |separator| select(&COPIES[..]).prop_map(move |count| Repeated { count, separator });
    let changes = prop_oneof![
        9 => any::<bool>().prop_map(|is_high| (Number, RangeEnd { is_high })),
        6 => select(&NUMBERS[..]).prop_map(|text| (Number, Text(text))),
        3 => select(&[-1.0, 0.5, 2.0, 10.0][..]).prop_map(|by| (Number, Scaled(by))),
        1 => select(&NAMES[..]).prop_map(|text| (Quoted, Text(text))),
        15 => (select(&[Number, Quoted, Word, Group, Line][..]), any::<Index>().prop_map(Other)),
        8 => (select(&[Quoted, Line, Paragraph][..]), repeated("")),
        3 => (Just(Group), repeated(", ")),
        1 => Just((Word, Capitals)),
        2 => (scrap(), scrap()).prop_map(|(before, after)| (Word, Between(before, after))),
    ];
    (changes, any::<Index>()).prop_map(|((piece, replacement), which)| Edit {
        piece,
        which,
        replacement,
    })
}

impl Edit {
    /// The changed text, unless it has no such piece. `diagnose` says what is wrong with a text.
    pub fn apply(&self, text: &str, diagnose: &dyn Fn(&str) -> String) -> Option<String> {
        let spans = match self.piece {
            Piece::Number => numbers(text),
            Piece::Quoted => strings(text),
            Piece::Word => words(text),
            Piece::Group => groups(text),
            Piece::Line => stretches(text, "\n"),
            Piece::Paragraph => stretches(text, "\n\n"),
        };
        if spans.is_empty() {
            return None;
        }
        let span = self.which.get(&spans);
        let old = &text[span.clone()];
        let with = |new: &str| [&text[..span.start], new, &text[span.end..]].concat();
        let new = match self.replacement {
            Replacement::RangeEnd { is_high } => {
                let said = diagnose(&with("-99999"));
                let (low, high) = said.split_once(" from ")?.1.split_once(" to ")?;
                [low, high.split([' ', ',']).next()?][usize::from(is_high)].into()
            }
            Replacement::Text(new) => new.into(),
            Replacement::Scaled(by) => (old.parse::<f64>().ok()? * by).to_string(),
            Replacement::Other(other) => text[other.get(&spans).clone()].into(),
            Replacement::Repeated { count, separator } => vec![old; count].join(separator),
            Replacement::Capitals => old.to_uppercase(),
            Replacement::Between(before, after) => format!("{before}{old}{after}"),
        };
        Some(with(&new))
    }
}

/// A few bytes changed, dropped or added, or the file cut short.
#[derive(Clone, Debug)]
pub struct Damage {
    at: Index,
    removed: usize,
    inserted: Vec<u8>,
}

pub fn damage() -> impl Strategy<Value = Damage> {
    let splices = prop_oneof![
        4 => (0..3usize, vec(any::<u8>(), 1)),
        3 => (0..3usize, select(&SCRAPS[..]).prop_map(Vec::from)),
        1 => Just((usize::MAX, Vec::new())),
    ];
    (any::<Index>(), splices).prop_map(|(at, (removed, inserted))| Damage {
        at,
        removed,
        inserted,
    })
}

impl Damage {
    pub fn apply(&self, bytes: &mut Vec<u8>) {
        let start = self.at.index(bytes.len() + 1);
        let end = start.saturating_add(self.removed).min(bytes.len());
        bytes.splice(start..end, self.inserted.iter().copied());
    }
}

/// The text with up to `max_edits` edits, saved in any encoding, and perhaps damaged.
pub fn damaged_file(original: String, max_edits: usize) -> impl Strategy<Value = Vec<u8>> {
    let parts = (vec(edit(), 0..=max_edits), 0..4, vec(damage(), 0..4));
    parts.prop_map(move |(edits, encoding, damages)| {
        let apply =
            |text: String, edit: &Edit| edit.apply(&text, &|_| String::new()).unwrap_or(text);
        let text = edits.iter().fold(original.clone(), apply);
        let windows = || format!("\u{feff}{}", text.replace('\n', "\r\n"));
        let mut bytes = match encoding {
            3 => windows()
                .encode_utf16()
                .flat_map(u16::to_le_bytes)
                .collect(),
            2 => windows().into_bytes(),
            _ => text.clone().into_bytes(),
        };
        damages.iter().for_each(|damage| damage.apply(&mut bytes));
        bytes
    })
}
