//! `halocline morse filter`: copies standard input, with stars over what chat would hide.

use std::io::{self, BufRead, BufReader, BufWriter, Read, Write};
use std::path::Path;

use super::Outcome;
use super::files::Files;
use crate::content::Mistake;
use crate::filter::Filter;

/// Filters each line as it comes. No input is refused: what is not text becomes U+FFFD.
pub fn lines(data: Option<&Path>) -> Outcome {
    let filter = load(data)?;
    let mut input = BufReader::new(io::stdin());
    let mut out = BufWriter::new(io::stdout().lock());
    let (mut bytes, mut shown) = (Vec::new(), String::new());
    let mut is_first = true;
    while input.read_until(b'\n', &mut bytes)? > 0 {
        let text = match bytes[..] {
            [0xff, 0xfe, ..] if is_first => utf16(&bytes[2..], &mut input, u16::from_le_bytes)?,
            [0xfe, 0xff, ..] if is_first => utf16(&bytes[2..], &mut input, u16::from_be_bytes)?,
            [0xef, 0xbb, 0xbf, ..] if is_first => String::from_utf8_lossy(&bytes[3..]).into(),
            _ => String::from_utf8_lossy(&bytes).into(),
        };
        for line in text.lines() {
            // A lone carriage return ends a line too, and is kept.
            for part in line.split_inclusive('\r') {
                filter.hide(part, &mut shown)?;
            }
            writeln!(out, "{shown}")?;
            shown.clear();
        }
        // Somebody who is typing gets an answer to each line.
        if input.buffer().is_empty() {
            out.flush()?;
        }
        bytes.clear();
        is_first = false;
    }
    Ok(out.flush()?)
}

fn load(data: Option<&Path>) -> Result<Filter, Mistake> {
    let mut filter = Filter::load(&Files)?;
    match data {
        None => Ok(filter),
        Some(folder) if !folder.is_dir() => Err(Mistake::in_file(folder.display(), "is no folder")),
        Some(folder) => {
            let mistake = filter.add_players_words(&Files, folder);
            mistake.map_or(Ok(filter), Err)
        }
    }
}

/// Decodes `start` and all the rest of the input.
fn utf16(start: &[u8], rest: impl Read, unit: fn([u8; 2]) -> u16) -> io::Result<String> {
    let mut bytes = Vec::new();
    start.chain(rest).read_to_end(&mut bytes)?;
    let (pairs, odd) = bytes.as_chunks();
    let whole = char::decode_utf16(pairs.iter().copied().map(unit)).map(Result::ok);
    let all = whole.chain(odd.iter().map(|_| None));
    Ok(all
        .map(|read| read.unwrap_or(char::REPLACEMENT_CHARACTER))
        .collect())
}
