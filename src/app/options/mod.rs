//! The options of a run, from the desktop's command line or the console's `args.txt`.

mod file;

use std::ffi::OsString;
use std::path::PathBuf;
use std::str::FromStr;

use lexopt::prelude::*;

use crate::app::settings::Settings;
use crate::app::timing::HardwareModel;
use crate::base::assets::{Diagnostic, help_text};
use crate::net::{
    NetworkKind, Password, RoomCode, RoomKind, ServerAddress, parse_password, parse_room_code,
};
use crate::sim::mission::Scene;

/// Without `--ticks`, `run` gives up on a scene after half an hour of play.
const LONGEST_RUN_TICKS: u32 = 30 * 60 * crate::base::maths::TICKS_PER_SECOND;

fn scene(name: &str) -> Result<Scene, Diagnostic> {
    Scene::from_name(name.trim()).ok_or_else(|| {
        Diagnostic::new(format!("there is no scene `{name}`: {}", help_text::SCENES))
    })
}

/// The parsed options. `docs/making/command-line.md` describes each.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Options {
    /// Whether the first word was `run`: play as fast as possible, for the report.
    pub run: bool,
    pub scene: Scene,
    pub seed: Option<u64>,
    pub ticks: Option<u32>,
    pub draw_all: bool,
    pub input: Option<PathBuf>,
    pub record: Option<PathBuf>,
    pub autopilot: bool,
    /// The replay to watch.
    pub replay: Option<PathBuf>,
    pub save_replay: bool,
    /// Each `--set`, as a key and a value.
    pub set: Vec<(String, String)>,
    pub data: Option<PathBuf>,
    pub out: Option<PathBuf>,
    /// `--join`, `--host` or `--find`
    pub net_target: Option<NetTarget>,
    pub room: Option<RoomCode>,
    /// `--lounge`
    pub room_kind: RoomKind,
    pub password: Option<Password>,
    /// Not an option: the console's front end fills it in.
    pub model: HardwareModel,
}

/// Where to play with others.
#[derive(Clone, Debug, PartialEq)]
pub enum NetTarget {
    /// At an address.
    Join(String),
    /// In a room that this game hosts.
    Host(NetworkKind),
    /// In the first room that is found.
    Nearby(NetworkKind),
}

impl NetTarget {
    fn parse(option: &str, word: &str) -> Result<Self, Diagnostic> {
        let wrong = |cause: String| Diagnostic::new(format!("--{option}: {cause}"));
        let kind = match word.to_ascii_lowercase().as_str() {
            "wireless" => Some(NetworkKind::Wireless),
            "lan" => Some(NetworkKind::LAN),
            _ => None,
        };
        match option {
            "join" => ServerAddress::parse(word)
                .map(|_| Self::Join(word.into()))
                .map_err(wrong),
            "host" => (kind
                .or(word.parse().ok().map(NetworkKind::Lan))
                .map(Self::Host))
            .ok_or_else(|| wrong(format!("`{word}` is not lan, wireless or an ADDR:PORT"))),
            _ => (kind.map(Self::Nearby))
                .ok_or_else(|| wrong(format!("`{word}` is not lan or wireless"))),
        }
    }
}

impl From<lexopt::Error> for Diagnostic {
    fn from(error: lexopt::Error) -> Self {
        Self::new(format!("{error}: {}", help_text::OPTIONS))
    }
}

impl Options {
    /// Parses the words after the program's name.
    pub fn parse(words: impl IntoIterator<Item = impl Into<OsString>>) -> Result<Self, Diagnostic> {
        let mut options = Self::default();
        let mut parser = lexopt::Parser::from_args(words);
        while options.parse_next(&mut parser)? {}
        Ok(options)
    }

    /// Parses the next option, and says whether there was one.
    fn parse_next(&mut self, parser: &mut lexopt::Parser) -> Result<bool, Diagnostic> {
        let Some(argument) = parser.next()? else {
            return Ok(false);
        };
        match argument {
            Value(word) if word.eq_ignore_ascii_case("run") && !self.run => self.run = true,
            Long("scene") => self.scene = scene(&parser.value()?.string()?)?,
            Long("seed") => self.seed = Some(whole_number("--seed", u64::MAX, parser)?),
            Long("ticks") => self.ticks = Some(whole_number("--ticks", u32::MAX, parser)?),
            Long("draw-all") => self.draw_all = true,
            Long("input") => self.input = Some(parser.value()?.into()),
            Long("record") => self.record = Some(parser.value()?.into()),
            Long("autopilot") => self.autopilot = true,
            Long("replay") => self.replay = Some(parser.value()?.into()),
            Long("save-replay") => self.save_replay = true,
            Long("set") => self.set.push(setting(&parser.value()?.string()?)?),
            Long("data") => self.data = Some(parser.value()?.into()),
            Long("out") => self.out = Some(parser.value()?.into()),
            Long(option @ ("join" | "host" | "find")) => {
                let option = option.to_owned();
                let net_target = NetTarget::parse(&option, parser.value()?.string()?.trim())?;
                if self.net_target.replace(net_target).is_some() {
                    return Err(Diagnostic::new(
                        "give only one of --join, --host and --find",
                    ));
                }
            }
            Long("lounge") => self.room_kind = RoomKind::Lounge,
            Long("password") => {
                let wrong = |cause| Diagnostic::new(format!("--password: {cause}"));
                self.password = Some(parse_password(&parser.value()?.string()?).map_err(wrong)?);
            }
            Long("room") => {
                let wrong = |cause| Diagnostic::new(format!("--room: {cause}"));
                self.room = Some(parse_room_code(&parser.value()?.string()?).map_err(wrong)?);
            }
            _ => return Err(argument.unexpected().into()),
        }
        Ok(true)
    }

    /// Refuses options that do not go together, and a run that would never end.
    pub fn validate(&self) -> Result<(), Diagnostic> {
        let is_lounge = self.room_kind == RoomKind::Lounge;
        let is_joining = matches!(self.net_target, Some(NetTarget::Join(_)));
        match self.scene {
            _ if self.password.is_some() && !is_joining => {
                Err(Diagnostic::new("--password needs --join"))
            }
            _ if is_lounge && self.net_target.is_none() => {
                Err(Diagnostic::new("--lounge needs --join, --host or --find"))
            }
            _ if is_lounge && self.run && self.ticks.is_none() => Err(Diagnostic::new(
                "`run` needs --ticks, because a lounge has no match to end it",
            )),
            _ if self.save_replay && self.run && self.data.is_none() => Err(Diagnostic::new(
                "--save-replay needs --data, to say which folder to save in",
            )),
            Scene::Title
                if self.replay.is_some() && self.net_target.is_none() && self.room.is_none() =>
            {
                Ok(())
            }
            _ if self.replay.is_some() => Err(Diagnostic::new(
                "--replay goes with no --scene, --join, --host, --find or --room",
            )),
            _ if self.room.is_some() && self.net_target.is_none() => {
                Err(Diagnostic::new("--room needs --join, --host or --find"))
            }
            Scene::Title | Scene::Reef if self.net_target.is_some() => Ok(()),
            scene if scene.is_battle() && self.net_target.is_some() => Ok(()),
            scene if self.net_target.is_some() => Err(Diagnostic::new(format!(
                "the scene `{scene}` is for one player: on a network, name a battle to vote for, or no scene"
            ))),
            Scene::Own(_) if self.run && self.data.is_none() => Err(Diagnostic::new(format!(
                "the scene `{}` needs --data, to say which folder it is in",
                self.scene
            ))),
            Scene::Title | Scene::Reef if self.run && self.ticks.is_none() => {
                Err(Diagnostic::new(format!(
                    "`run` needs --ticks, because the scene `{}` never ends",
                    self.scene
                )))
            }
            Scene::MorseSchool if self.run && self.ticks.is_none() && !self.autopilot => {
                Err(Diagnostic::new(format!(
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
            // The autopilot studies every room twice, and waits for the guards.
            scene if scene.is_heist() && self.autopilot => 4 * LONGEST_RUN_TICKS,
            Scene::PATROL => 4 * LONGEST_RUN_TICKS,
            // A server's match may last an hour.
            _ if self.replay.is_some() => 4 * LONGEST_RUN_TICKS,
            _ => LONGEST_RUN_TICKS,
        };
        self.ticks.or(self.run.then_some(longest))
    }

    /// Whether a scene's outcome ends the run. A run that starts at the title plays on through the
    /// menus.
    pub fn stops_at_outcome(&self) -> bool {
        self.tick_limit().is_some()
            && (self.scene != Scene::Title || self.net_target.is_some() || self.replay.is_some())
    }

    /// Whether the run is one to compare with another, so that nothing of this machine may enter it.
    pub fn is_repeatable(&self) -> bool {
        self.run || self.ticks.is_some() || self.input.is_some() || self.record.is_some()
    }
}

fn whole_number<T>(option: &str, most: T, parser: &mut lexopt::Parser) -> Result<T, Diagnostic>
where
    T: FromStr + std::fmt::Display,
{
    let word = parser.value()?.string()?;
    word.trim().parse().map_err(|_| {
        Diagnostic::new(format!(
            "{option} must be a whole number from 0 to {most}, not `{word}`"
        ))
    })
}

fn setting(pair: &str) -> Result<(String, String), Diagnostic> {
    let wrong = |cause: String| Diagnostic::new(format!("--set: {cause}"));
    let (key, value) = pair
        .split_once('=')
        .ok_or_else(|| wrong(format!("`{pair}` is not KEY=VALUE")))?;
    Settings::default().set(key, value).map_err(wrong)?;
    Ok((key.into(), value.into()))
}
