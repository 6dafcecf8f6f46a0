//! Reads the console's `args.txt`: the words of a command line, on any number of lines.

use super::Options;
use crate::base::assets::{Diagnostic, Diagnostics, TextFile, is_blank, is_double_quote};

/// Several times what every option and setting together would take.
const MAX_WORDS: usize = 512;

impl Options {
    /// Parses a file of words. `#` starts a comment, and double quotes hold a word with spaces.
    pub fn parse_file(file: &TextFile) -> Result<Self, Diagnostic> {
        let mut all = Vec::new();
        let mut diagnostics = Diagnostics::new(file);
        for (line, text) in (1..).zip(file.text.lines()) {
            match words(text) {
                Some(words) => all.extend(words.into_iter().map(|word| (line, word))),
                None => diagnostics.add_on_line(line, "a quote is not closed"),
            }
            if all.len() > MAX_WORDS {
                let cause = format!("there may be at most {MAX_WORDS} words");
                return Err(Diagnostic::on_line(&file.name, line, cause));
            }
        }
        let is_name = |(_, word): &(_, String)| word.eq_ignore_ascii_case("halocline");
        let all = &all[usize::from(all.first().is_some_and(is_name))..];
        let mut parser = lexopt::Parser::from_args(all.iter().map(|(_, word)| word));
        let mut options = Self::default();
        let mut last_line = 0;
        loop {
            let cause = match options.parse_next(&mut parser) {
                Ok(true) => continue,
                Ok(false) => return diagnostics.finish().map(|()| options),
                Err(cause) => cause,
            };
            parser.optional_value();
            let left = (parser.try_raw_args()).map_or(0, |left| left.as_slice().len());
            let line = all[..all.len() - left].last().map_or(1, |word| word.0);
            // The value of an unknown option is not a second error.
            if std::mem::replace(&mut last_line, line) != line {
                diagnostics.add_on_line(line, cause);
            }
        }
    }
}

/// The words of a line, with option names in lower case, or None if a quote is left open. Spaces
/// round `=` do not split a word.
fn words(line: &str) -> Option<Vec<String>> {
    let mut words: Vec<String> = Vec::new();
    let mut is_quoted = false;
    let mut is_parted = true;
    for letter in line.chars() {
        if !is_quoted && letter == '#' || words.len() > MAX_WORDS {
            break;
        }
        if !is_quoted && is_blank(letter) {
            is_parted = words.last().is_none_or(|word| !word.ends_with('='));
            continue;
        }
        if is_parted && (letter != '=' || words.is_empty()) {
            words.push(String::new());
        }
        is_parted = false;
        if is_double_quote(letter) {
            is_quoted = !is_quoted
        } else {
            words.last_mut()?.push(letter)
        }
    }
    for word in words.iter_mut().filter(|word| word.starts_with("--")) {
        let name = word.find('=').unwrap_or(word.len());
        word[..name].make_ascii_lowercase();
    }
    (!is_quoted).then_some(words)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_of_options_reads_like_the_command_line() {
        let input = "My #1 dive.txt";
        let words = ["run", "--scene=reef", "--ticks=90", "--input", input];
        let wanted = Options::parse([&words[..], &["--set", "fish=8"]].concat()).unwrap();
        assert_eq!((wanted.run, wanted.ticks), (true, Some(90)));
        for file in [
            "halocline run --scene Reef # a dive\n--ticks=90\n--input \"My #1 dive.txt\" --set fish=8",
            "\n RUN\t--Scene \" REEF \"\n\n--TICKS = 90 --input=“My #1 dive.txt”\n--Set fish = 8",
        ] {
            let options = Options::parse_file(&TextFile::from_text(file));
            assert_eq!(options.as_ref(), Ok(&wanted), "{file}");
        }
    }

    #[test]
    fn each_error_in_a_file_of_options_is_named_with_its_line() {
        let file = "--seed 1\n--ticks\nsoon\n--warp=9 9\n--input \"dive\n--autopilot --set fish";
        let diagnostic = Options::parse_file(&TextFile::from_text(file)).unwrap_err();
        let said: Vec<String> = diagnostic
            .all()
            .map(|it| it.to_string()[..21].into())
            .collect();
        assert_eq!(
            said,
            [
                "test:3: --ticks must ",
                "test:4: invalid optio",
                "test:5: a quote is no",
                "test:6: --set: `fish`"
            ]
        );
    }
}
