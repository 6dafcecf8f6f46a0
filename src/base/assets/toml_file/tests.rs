//! TOML as people type it, and TOML that is meant to do harm.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::normalize::{MAX_BYTES, MAX_DEPTH, MAX_TABLES, MAX_VALUES};
use super::*;
use crate::base::assets::{AssetId, BoundedF32, BoundedUsize, Colour, at_most};

#[derive(Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
struct Chart {
    version: Option<i64>,
    title: String,
    #[serde(default, deserialize_with = "at_most::<_, _, 3>")]
    buoy: Vec<Buoy>,
    #[serde(default)]
    notes: BTreeMap<String, String>,
}

#[derive(Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
struct Buoy {
    model: Spanned<AssetId>,
    at: [BoundedF32<0, 9>; 2],
    light: Option<Light>,
    #[serde(default)]
    afloat: bool,
}

#[derive(Debug, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Light {
    Dark,
    Flashes(Colour, BoundedUsize<1, 5>),
}

fn chart(text: &str) -> Result<Chart, Vec<String>> {
    parse_toml(&TextFile::from_text(text)).map_err(|it| it.all().map(|it| it.to_string()).collect())
}

#[test]
fn case_spaces_and_quotes_change_nothing_but_the_text_that_players_see() {
    let wanted = chart(
        "title = \"Maud’s Cove\"\n\
         [[buoy]]\nmodel = \"bell\"\nat = [1, 2]\nlight = \"dark\"\nafloat = true\n\
         [[buoy]]\nmodel = \"can\"\nat = [3, 4]\nlight = { flashes = [\"ff8000\", 2] }\n\
         [[buoy]]\nmodel = \"spar\"\nat = [5, 6]\n\
         [notes]\nSOS = \"Help\"",
    )
    .unwrap();
    assert_eq!(
        (&*wanted.title, &*wanted.notes["sos"]),
        ("Maud’s Cove", "Help")
    );
    let typed = "\n  TITLE\u{a0}= “Maud’s Cove”  # it's \"mine\n\n\
         [[Buoy]]\nModel = \" BELL \"\nAT=[1,2]\n\" Light \" = ' Dark '\nafloat = True\n\
         [ [ buoy ] ]\nmodel = Can\nat = [3, 4]\nlight = { FLASHES = [‘ #FF8000 ’, 2] }\n\
         [[BUOY]]\nmodel = \"Spar”\nat = [5, 6]\nafloat = off\n\
         [Notes]\nSOS = Help # a word";
    let read = chart(typed).unwrap();
    assert_eq!(read, wanted);
    let lines = read.buoy.iter().map(|it| it.model.span().start);
    let lines: Vec<_> = lines
        .map(|at| TextFile::from_text(typed).line_at(at))
        .collect();
    assert_eq!(lines, [5, 10, 14]);
}

#[test]
fn strings_and_comments_hide_what_is_in_them_from_normalizing() {
    let strict =
        "a = \"\"\"\nB = [[{ \\\"\"\" \"\"\"\" # [[{ “\nc = 'D\\'\ne = [1E3, -inf, 0xFF, \"]\"]";
    let file = TextFile::from_text(strict);
    assert_eq!(NormalizedToml::new(&file).unwrap().text, strict);
    assert_eq!(top_level_keys(&file).unwrap(), ["a", "c", "e"]);
}

#[test]
fn every_wrong_value_is_named_with_its_line_and_nothing_that_only_follows_from_it() {
    let wrong = "Title = 7\n\
         [[buoy]]\nmodel = \"../../x\"\nat = [1, 2, 3]\nlight = Dim\n\
         [[buoy]]\nmodl = can\nat = [\n3,\n40]\n\
         [[buoy]]\nat = [1, 1]\nmodel = a\nlight = flashes";
    assert_eq!(
        chart(wrong).unwrap_err(),
        [
            "test:1: this should be text in quotes, not `7` (in `title`)",
            "test:3: `../../x` is not a plain name: it may not start with . or hold / \\ or : (in `buoy.model`)",
            "test:4: this should be a list of 2, not a list of 3 (in `buoy.at`)",
            "test:5: unknown variant `Dim`, expected `dark` or `flashes` (in `buoy.light`)",
            "test:7: unknown field `modl`, expected one of `model`, `at`, `light`, `afloat` (in `buoy`)",
            "test:10: 40 is not from 0 to 9 (in `buoy.at`)",
            "test:14: write `{ flashes = ... }`, with its value (in `buoy.light`)",
        ]
    );
    let buoys = "[[buoy]]\nmodel = a\nat = [1, 1]\n".repeat(9);
    for (text, said) in [
        (
            &*format!("title = a\n{buoys}"),
            "11: there may be at most 3 of these (in `buoy`)",
        ),
        (
            "title = a\n\n[[buoy]]\nmodel = a",
            "3: missing field `at` (in `buoy`)",
        ),
        (
            "title = a\n\nTitle = b",
            "3: duplicate key: it is given twice, or a list's heading lacks its two brackets (in `Title`)",
        ),
        (
            "\ntitle = “a\nb = 1",
            "2: a quote is not closed (in `title`)",
        ),
        (
            "new = 1\nversion = 2",
            "2: this game reads version 1 of the format, not version 2",
        ),
    ] {
        assert_eq!(chart(text).unwrap_err(), [format!("test:{said}")]);
    }
}

#[test]
fn what_would_cost_too_much_is_refused_before_it_is_parsed() {
    for (text, said) in [
        (
            format!("a = [{}]", "1,".repeat(MAX_VALUES)),
            "at most 8000 values",
        ),
        ("#".repeat(MAX_BYTES + 1), "test: is larger than 64 KiB"),
        (
            format!("a = {}", "[".repeat(MAX_DEPTH + 1)),
            "nest at most 16",
        ),
        (
            format!("[{}a]", "a.".repeat(MAX_DEPTH + 1)),
            "nest at most 16",
        ),
        (
            format!("a = [{}]", "{},".repeat(MAX_TABLES)),
            "at most 3000 tables",
        ),
    ] {
        let mut diagnostics = Vec::new();
        let cost = allocation_counter::measure(|| diagnostics = chart(&text).unwrap_err());
        assert!(diagnostics[0].contains(said), "{diagnostics:?}");
        assert!(cost.bytes_max < 2 * MAX_BYTES as u64);
    }
}

#[test]
fn the_costliest_file_within_the_limits_fits_in_what_the_console_has_spare() {
    let tables = format!("a = [{}", "{a=1},".repeat(MAX_TABLES - 1));
    let values = format!("{tables}{}]", "1,".repeat(MAX_VALUES - 2 * MAX_TABLES));
    let text = format!("{values}{}", "\n".repeat(MAX_BYTES - values.len()));
    let cost =
        allocation_counter::measure(|| assert!(chart(&text).unwrap_err()[0].contains("`a`")));
    println!("{} bytes", cost.bytes_max);
    // Nearly all that a parse keeps is pointers and places, which are half the size on the console.
    let most_mib = if cfg!(target_pointer_width = "32") {
        5
    } else {
        8
    };
    assert!(cost.bytes_max < most_mib << 20);
}

#[test]
fn a_value_of_the_wrong_kind_is_told_what_it_should_be() {
    for (line, cause) in [
        (
            "afloat = maybe",
            "be true or false, not the text `maybe` (in `buoy.afloat`)",
        ),
        ("light = 1.5", "be a keyword, not `1.5` (in `buoy.light`)"),
        (
            "light = 1e999",
            "this number is too large (in `buoy.light`)",
        ),
        ("light = 2001-01-01", "not be a date (in `buoy.light`)"),
        ("light = {}", "have exactly one key (in `buoy.light`)"),
        (
            "light.flashes = true",
            "be a list of 2, not `true` (in `buoy.light.flashes`)",
        ),
        (
            "light.flashes = [ff8000]",
            "be a list of 2, not a list of 1 (in `buoy.light.flashes`)",
        ),
        (
            "light.flashes = [[], 2]",
            "be text in quotes, not a list (in `buoy.light.flashes`)",
        ),
        (
            "light.flashes = [ff8000, {}]",
            "be a whole number, not a table (in `buoy.light.flashes`)",
        ),
        ("light.dark = 1", "with no value (in `buoy.light.dark`)"),
    ] {
        let said = chart(&format!(
            "title = a\n[[buoy]]\nmodel = a\nat = [1, 1]\n{line}"
        ))
        .unwrap_err();
        assert!(
            matches!(&said[..], [one] if one.starts_with("test:5: ") && one.ends_with(cause)),
            "{said:?}"
        );
    }
    assert_eq!(
        chart("title = a\nbuoy = [[a, [1, 1]]]").unwrap_err(),
        ["test:2: this should be a table, not a list (in `buoy`)"]
    );
}

#[test]
fn the_search_for_more_errors_is_bounded() {
    let keys: String = (0..100).map(|number| format!("k{number} = 1\n")).collect();
    assert_eq!(chart(&keys).unwrap_err().len(), 1 + MAX_RETRIES);
}
