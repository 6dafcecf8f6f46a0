//! Changes a file as a careless or a curious author might: mostly by whole values, lines and tables.

use std::ops::Range;

use crate::base::maths::Rng;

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

fn pick<'a, T>(rng: &mut Rng, things: &'a [T]) -> Option<&'a T> {
    things.get(rng.below(things.len().max(1)))
}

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
    let (mut open, mut groups) = (Vec::new(), Vec::new());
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

/// Makes one change. `ask` gives what is wrong with a text, which tells a number's range.
pub fn change(rng: &mut Rng, text: &str, ask: &dyn Fn(&str) -> String) -> Option<String> {
    let with =
        |span: &Range<usize>, new: &str| [&text[..span.start], new, &text[span.end..]].concat();
    let kind = rng.below(16);
    let spans = match kind {
        0..=6 => numbers(text),
        7..=8 => strings(text),
        9 | 15 => words(text),
        10..=11 => groups(text),
        12..=13 => stretches(text, "\n"),
        _ => stretches(text, "\n\n"),
    };
    let (span, other) = (pick(rng, &spans)?, pick(rng, &spans)?);
    let (old, other) = (&text[span.clone()], &text[other.clone()]);
    let copies = [0, 0, 2, 2, 5, 40][rng.below(6)];
    let new = match kind {
        0..=2 => {
            let said = ask(&with(span, "-99999"));
            let (low, high) = said.split_once(" from ")?.1.split_once(" to ")?;
            [low, high.split([' ', ',']).next()?][rng.below(2)].into()
        }
        3..=4 => pick(rng, &NUMBERS)?.to_string(),
        5 => (old.parse::<f64>().ok()? * pick(rng, &[-1.0, 0.5, 2.0, 10.0])?).to_string(),
        8 if copies == 0 => pick(rng, &NAMES)?.to_string(),
        8 => old.repeat(copies),
        11 => vec![old; copies].join(", "),
        13 | 14 => old.repeat(copies),
        15 if copies == 0 => old.to_uppercase(),
        15 => format!("{}{old}{}", pick(rng, &SCRAPS)?, pick(rng, &SCRAPS)?),
        _ => other.into(),
    };
    Some(with(span, &new))
}

/// Saves some text in any encoding, and perhaps damages the bytes.
pub fn save(rng: &mut Rng, text: &str) -> Vec<u8> {
    let marked = || format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let mut bytes = match rng.below(4) {
        0 => marked().encode_utf16().flat_map(u16::to_le_bytes).collect(),
        1 => marked().into_bytes(),
        _ => text.into(),
    };
    for _ in 0..rng.below(4) {
        damage(rng, &mut bytes);
    }
    bytes
}

/// Changes, drops or adds a few bytes, or cuts the file short.
pub fn damage(rng: &mut Rng, bytes: &mut Vec<u8>) {
    let at = rng.below(bytes.len() + 1);
    let span = at..bytes.len().min(at + rng.below(3));
    match rng.below(8) {
        0 => bytes.truncate(at),
        1..=3 => drop(bytes.splice(span, SCRAPS[rng.below(SCRAPS.len())].bytes())),
        _ => drop(bytes.splice(span, [rng.below(256) as u8])),
    }
}
