//! Reads the kinds of palette that are text. In any of them, `;` starts a comment, and so do `#` and
//! a space.
//!
//! | Kind | Holds |
//! |---|---|
//! | `.hex` | `rrggbb` on each line, with or without a `#` |
//! | `.gpl` | `GIMP Palette`, headers such as `Name:`, `#` comments, then `red green blue [name]` on each line |
//! | `.pal` | `JASC-PAL`, `0100`, the number of colours, then `red green blue` on each line |
//! | Paint.NET's `.txt` | `aarrggbb` on each line |

use super::{MAX_FILE_COLOURS, Rgb, validate_count};
use crate::base::assets::{Colour, Diagnostics, TextFile, is_blank};

/// What a `.gpl` file says besides its colours.
const GIMP_HEADERS: [&str; 3] = ["name", "columns", "channels"];

/// Returns no colours if there are too few or too many. The first line tells the format, whatever
/// the file is called.
pub fn parse(file: &TextFile, diagnostics: &mut Diagnostics) -> Vec<Rgb> {
    let lines = (1..).zip(file.text.lines().map(strip_comment));
    let mut lines = lines.filter(|(_, line)| !line.is_empty()).peekable();
    let mut heading = |wanted: &str| {
        let words = |line: &str| line.split_whitespace().collect::<Vec<_>>().join(" ");
        lines.next_if(|(_, line)| words(line).eq_ignore_ascii_case(wanted))
    };
    let is_gimp = heading("GIMP Palette").is_some();
    let jasc = heading("JASC-PAL").map(|(number, _)| (number, heading("0100").is_some()));
    let count = jasc.and_then(|_| lines.next_if(|(_, line)| line.parse::<usize>().is_ok()));
    if let Some((number, has_version)) = jasc
        && !(has_version && count.is_some())
    {
        let cause = "`JASC-PAL` is followed by `0100` and the number of colours";
        diagnostics.add_on_line(number + 1, cause);
    }
    // Other programs put the opacity last, so eight digits alone don't say which two it is.
    let is_paint_net = file.text.trim_start_matches(is_blank).starts_with(';')
        || file.name.to_ascii_lowercase().ends_with(".txt");
    let is_header = |line: &str| {
        let word = line.split(':').next().unwrap_or("").trim_end();
        line.starts_with('#') || GIMP_HEADERS.iter().any(|it| it.eq_ignore_ascii_case(word))
    };
    let mut colours = Vec::new();
    let mut entries = 0;
    let mut last = 1;
    for (number, line) in lines.filter(|(_, line)| !(is_gimp && is_header(line))) {
        entries += 1;
        last = number;
        let colour = if is_gimp || jasc.is_some() {
            decimal(line)
        } else if is_paint_net {
            hexadecimal(without_opacity(line))
        } else {
            hexadecimal(line)
        };
        match colour {
            Ok(colour) => colours.push(colour),
            Err(cause) => diagnostics.add_on_line(number, cause),
        }
        if colours.len() > MAX_FILE_COLOURS {
            break;
        }
    }
    if let Err(cause) = validate_count(&colours) {
        diagnostics.add_on_line(last, cause);
        return Vec::new();
    }
    if let Some((number, count)) = count.filter(|(_, count)| count.parse() != Ok(entries)) {
        diagnostics.add_on_line(
            number,
            format!("this says `{count}` colours, but {entries} follow"),
        );
    }
    colours
}

/// A colour may start with `#`, so only a `#` before a space or the line's end starts a comment.
fn strip_comment(line: &str) -> &str {
    let line = line.split(';').next().unwrap_or(line);
    let is_comment = |&place: &usize| line[place + 1..].chars().next().is_none_or(is_blank);
    let mut hashes = line.match_indices('#').map(|(place, _)| place);
    line[..hashes.find(is_comment).unwrap_or(line.len())].trim_matches(is_blank)
}

/// Whether a text starts with a `;` comment or with a colour.
pub fn starts_as_paint_net(file: &TextFile) -> bool {
    let is_colour = |line| hexadecimal(without_opacity(strip_comment(line))).is_ok();
    let first = file.text.trim_start_matches(is_blank).lines().next();
    first.is_some_and(|line| line.starts_with(';') || is_colour(line))
}

fn without_opacity(line: &str) -> &str {
    let is_argb = line.len() == 8 && line.bytes().all(|digit| digit.is_ascii_hexdigit());
    if is_argb { &line[2..] } else { line }
}

fn hexadecimal(line: &str) -> Result<Rgb, String> {
    let [red, green, blue, _] = Colour::try_from(line.to_owned())?.opaque();
    Ok([red, green, blue])
}

/// What follows the three numbers is a name, or an opacity.
fn decimal(line: &str) -> Result<Rgb, String> {
    let mut numbers = line.split_whitespace().map(|word| word.parse().ok());
    match [(); 3].map(|()| numbers.next().flatten()) {
        [Some(red), Some(green), Some(blue)] => Ok([red, green, blue]),
        _ => Err(format!("`{line}` is not three numbers from 0 to 255")),
    }
}
