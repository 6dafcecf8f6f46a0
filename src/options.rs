//! The options of a run, from the desktop's command line or the console's `args.txt`.

use std::ffi::OsString;
use std::path::PathBuf;
use std::str::FromStr;

use lexopt::prelude::*;

use crate::content::{Mistake, TextFile};
use crate::mission::Scene;
use crate::net::{Code, Reach, code, split_address};
use crate::settings::Settings;
use crate::timing::Model;

/// Without `--ticks`, `run` gives up on a scene after half an hour of play.
const LONGEST_RUN_TICKS: u32 = 30 * 60 * crate::maths::TICKS_PER_SECOND;

fn scene(name: &str) -> Result<Scene, Mistake> {
    Scene::named(name).ok_or_else(|| {
        Mistake::new(format!(
            "there is no scene `{name}`: `halocline scenes` lists them"
        ))
    })
}

/// What was asked for. `docs/command-line.md` describes each option.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Options {
    /// Whether the first word was `run`: play as fast as possible, for the report.
    pub run: bool,
    /// `--scene`
    pub scene: Scene,
    /// `--seed`
    pub seed: Option<u64>,
    /// `--ticks`
    pub ticks: Option<u32>,
    /// `--draw-all`
    pub draw_all: bool,
    /// `--input`
    pub input: Option<PathBuf>,
    /// `--record`
    pub record: Option<PathBuf>,
    /// `--autopilot`
    pub autopilot: bool,
    /// Each `--set`, as a key and a value.
    pub set: Vec<(String, String)>,
    /// `--data`
    pub data: Option<PathBuf>,
    /// `--out`
    pub out: Option<PathBuf>,
    /// `--join`, `--host` or `--find`
    pub venue: Option<Venue>,
    /// `--room`
    pub room: Option<Code>,
    /// No option: the console's shell says what it has found itself on.
    pub model: Model,
}

/// Where to play with others.
#[derive(Clone, Debug, PartialEq)]
pub enum Venue {
    /// At an address.
    Join(String),
    /// In the player's own game.
    Host(Reach),
    /// In the first room that is found.
    Nearby(Reach),
}

impl Venue {
    fn parse(option: &str, word: &str) -> Result<Self, Mistake> {
        let wrong = |cause: String| Mistake::new(format!("--{option}: {cause}"));
        let reach = match word.to_ascii_lowercase().as_str() {
            "wireless" => Some(Reach::Wireless),
            "lan" => Some(Reach::LAN),
            _ => None,
        };
        match option {
            "join" => split_address(word)
                .map(|_| Self::Join(word.into()))
                .map_err(wrong),
            "host" => {
                (reach.or(word.parse().ok().map(Reach::Lan)).map(Self::Host)).ok_or_else(|| {
                    wrong(format!(
                        "`{word}` is not lan, wireless or an IPv4 ADDR:PORT"
                    ))
                })
            }
            _ => (reach.map(Self::Nearby))
                .ok_or_else(|| wrong(format!("`{word}` is not lan or wireless"))),
        }
    }
}

impl From<lexopt::Error> for Mistake {
    fn from(error: lexopt::Error) -> Self {
        Self::new(format!("{error}: see `halocline --help`"))
    }
}

impl Options {
    /// Parses the words after the program's name.
    pub fn parse(words: impl IntoIterator<Item = impl Into<OsString>>) -> Result<Self, Mistake> {
        let mut options = Self::default();
        let mut parser = lexopt::Parser::from_args(words);
        while let Some(argument) = parser.next()? {
            match argument {
                Value(word) if word == "run" && !options.run => options.run = true,
                Long("scene") => options.scene = scene(&parser.value()?.string()?)?,
                Long("seed") => options.seed = Some(whole("--seed", u64::MAX, &mut parser)?),
                Long("ticks") => options.ticks = Some(whole("--ticks", u32::MAX, &mut parser)?),
                Long("draw-all") => options.draw_all = true,
                Long("input") => options.input = Some(parser.value()?.into()),
                Long("record") => options.record = Some(parser.value()?.into()),
                Long("autopilot") => options.autopilot = true,
                Long("set") => options.set.push(setting(&parser.value()?.string()?)?),
                Long("data") => options.data = Some(parser.value()?.into()),
                Long("out") => options.out = Some(parser.value()?.into()),
                Long(option @ ("join" | "host" | "find")) => {
                    let option = option.to_owned();
                    let venue = Venue::parse(&option, &parser.value()?.string()?)?;
                    if options.venue.replace(venue).is_some() {
                        return Err(Mistake::new("give only one of --join, --host and --find"));
                    }
                }
                Long("room") => {
                    let wrong = |cause| Mistake::new(format!("--room: {cause}"));
                    options.room = Some(code(&parser.value()?.string()?).map_err(wrong)?);
                }
                _ => return Err(argument.unexpected().into()),
            }
        }
        Ok(options)
    }

    /// Parses a file of words. `#` starts a comment, and double quotes hold a word with spaces.
    pub fn parse_file(file: &TextFile) -> Result<Self, Mistake> {
        let mut words = Vec::new();
        for (line, statement) in file.statements() {
            if statement.matches('"').count() % 2 == 1 {
                return Err(Mistake::on_line(&file.name, line, "a quote is not closed"));
            }
            let mut quoted = false;
            let pieces = statement.split(|letter: char| {
                quoted ^= letter == '"';
                letter.is_whitespace() && !quoted
            });
            words.extend(
                pieces
                    .filter(|word| !word.is_empty())
                    .map(|word| word.replace('"', "")),
            );
        }
        let pasted_name = usize::from(words.first().is_some_and(|word| word == "halocline"));
        Self::parse(&words[pasted_name..]).map_err(|cause| Mistake::in_file(&file.name, cause))
    }

    /// Refuses options that do not go together, and a run that would never end.
    pub fn check(&self) -> Result<(), Mistake> {
        match self.scene {
            _ if self.room.is_some() && self.venue.is_none() => {
                Err(Mistake::new("--room needs --join, --host or --find"))
            }
            Scene::Title | Scene::Reef | Scene::Battle(_) if self.venue.is_some() => Ok(()),
            scene if self.venue.is_some() => Err(Mistake::new(format!(
                "the scene `{scene}` is for one player: on a network, name a battle to vote for, or no scene"
            ))),
            Scene::Title | Scene::Reef if self.run && self.ticks.is_none() => {
                Err(Mistake::new(format!(
                    "`run` needs --ticks, because the scene `{}` never ends",
                    self.scene
                )))
            }
            Scene::MorseSchool if self.run && self.ticks.is_none() && !self.autopilot => {
                Err(Mistake::new(format!(
                    "`run` needs --ticks or --autopilot, because the scene `{}` waits for a pupil",
                    self.scene
                )))
            }
            _ => Ok(()),
        }
    }

    /// The most ticks to play, in a run that ends by itself with a report.
    pub fn tick_limit(&self) -> Option<u32> {
        let longest = match self.scene {
            // It studies every room twice, and waits for the guards.
            Scene::Salvage(_) if self.autopilot => 4 * LONGEST_RUN_TICKS,
            _ => LONGEST_RUN_TICKS,
        };
        self.ticks.or(self.run.then_some(longest))
    }

    /// Whether a sortie's outcome ends the run. One that starts at the title plays on through the menus.
    pub fn stops_at_outcome(&self) -> bool {
        self.tick_limit().is_some() && (self.scene != Scene::Title || self.venue.is_some())
    }

    /// Whether the run is one to compare with another, so that nothing of this machine may enter it.
    pub fn is_repeatable(&self) -> bool {
        self.run || self.ticks.is_some() || self.input.is_some() || self.record.is_some()
    }
}

fn whole<T>(option: &str, most: T, parser: &mut lexopt::Parser) -> Result<T, Mistake>
where
    T: FromStr + std::fmt::Display,
{
    let word = parser.value()?.string()?;
    word.parse().map_err(|_| {
        Mistake::new(format!(
            "{option} must be a whole number from 0 to {most}, not `{word}`"
        ))
    })
}

fn setting(pair: &str) -> Result<(String, String), Mistake> {
    let wrong = |cause: String| Mistake::new(format!("--set: {cause}"));
    let (key, value) = pair
        .split_once('=')
        .ok_or_else(|| wrong(format!("`{pair}` is not KEY=VALUE")))?;
    Settings::default().set(key, value).map_err(wrong)?;
    Ok((key.into(), value.into()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_of_options_reads_like_the_command_line() {
        let file =
            "halocline run --scene Reef # a dive\n--ticks=90\n--input \"my dive.txt\" --set fish=8";
        let words = [
            "run",
            "--scene=reef",
            "--ticks",
            "90",
            "--input",
            "my dive.txt",
            "--set",
            "fish=8",
        ];
        let options = Options::parse_file(&TextFile::saying(file)).unwrap();
        assert_eq!(options, Options::parse(words).unwrap());
        assert_eq!((options.run, options.ticks), (true, Some(90)));
    }

    #[test]
    fn a_mistake_in_a_file_of_options_names_the_file() {
        let mistake = Options::parse_file(&TextFile::saying("--ticks soon")).unwrap_err();
        assert!(
            mistake
                .to_string()
                .starts_with("test: --ticks must be a whole number")
        );
    }
}
