//! The command line of `halocline serve`.

use std::ffi::OsString;
use std::net::SocketAddr;
use std::num::NonZero;
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::thread;

use lexopt::Parser;
use lexopt::prelude::*;

use super::config_file::ServerSettings;
use super::listen::{MAX_BINDS, parse_bind};
use super::websockets::{MAX_PROXIES, parse_proxy};
use crate::base::assets::Diagnostic;
use crate::base::maths::TICKS_PER_SECOND;
use crate::net::{
    HostRules, MAX_LISTED_SERVERS, parse_listed_server, parse_page_link, parse_password,
    parse_server_message, parse_server_name,
};
use crate::sim::bots::Skill;

pub struct ServeFlags {
    /// With none, the server listens on the usual port of every address.
    pub binds: Vec<SocketAddr>,
    pub data: Option<PathBuf>,
    pub rules: HostRules,
    pub per_address: Option<usize>,
    pub threads: usize,
    pub status_ticks: u32,
    /// Those that were given, which win over the file's.
    pub settings: ServerSettings,
}

impl Default for ServeFlags {
    fn default() -> Self {
        Self {
            binds: Vec::new(),
            data: None,
            rules: HostRules {
                rooms: 100,
                match_ticks: None,
                skill: Skill::Able,
            },
            per_address: None,
            threads: thread::available_parallelism().map_or(1, NonZero::get),
            status_ticks: 600 * TICKS_PER_SECOND,
            settings: ServerSettings::default(),
        }
    }
}

impl ServeFlags {
    pub fn parse(words: &[OsString]) -> Result<Self, Diagnostic> {
        let mut flags = Self::default();
        let rules = &mut flags.rules;
        let settings = &mut flags.settings;
        let parser = &mut Parser::from_args(words);
        while let Some(argument) = parser.next()? {
            match argument {
                Long("bind") => flags.binds.push(value("--bind", parse_bind, parser)?),
                Long("data") => flags.data = Some(parser.value()?.into()),
                Long("name") => settings.name = Some(value("--name", parse_server_name, parser)?),
                Long("message") => {
                    settings.message = Some(value("--message", parse_server_message, parser)?);
                }
                Long("password") => {
                    settings.password = Some(value("--password", parse_password, parser)?);
                }
                Long("list-server") => {
                    let address = value("--list-server", parse_listed_server, parser)?;
                    settings.other_servers.push(address);
                }
                Long("websocket") => {
                    (settings.websockets).push(value("--websocket", parse_bind, parser)?);
                }
                Long("proxy") => settings
                    .proxies
                    .push(value("--proxy", parse_proxy, parser)?),
                Long("page") => settings.page = Some(value("--page", parse_page_link, parser)?),
                Long("rooms") => rules.rooms = integer("--rooms", 1..=1000, parser)?,
                Long("per-address") => {
                    flags.per_address = Some(integer("--per-address", 1..=10_000, parser)?);
                }
                Long("threads") => flags.threads = integer("--threads", 1..=256, parser)?,
                Long("match-seconds") => {
                    rules.match_ticks = Some(ticks("--match-seconds", parser)?);
                }
                Long("status-seconds") => flags.status_ticks = ticks("--status-seconds", parser)?,
                Long("difficulty") => {
                    let difficulty = integer("--difficulty", 1..=3, parser)?;
                    rules.skill = Skill::at_difficulty(difficulty as u8);
                }
                _ => return Err(argument.unexpected().into()),
            }
        }
        validate_repeats("--bind", flags.binds.len(), MAX_BINDS)?;
        validate_repeats("--websocket", settings.websockets.len(), MAX_BINDS)?;
        validate_repeats("--proxy", settings.proxies.len(), MAX_PROXIES)?;
        let listed = settings.other_servers.len();
        validate_repeats("--list-server", listed, MAX_LISTED_SERVERS)?;
        if flags
            .data
            .as_ref()
            .is_some_and(|it| it.as_os_str().is_empty())
        {
            return Err(Diagnostic::new("--data must name a folder"));
        }
        Ok(flags)
    }
}

fn validate_repeats(flag: &str, count: usize, most: usize) -> Result<(), Diagnostic> {
    if count > most {
        let cause = format!("{flag} may be given {most} times, not {count}");
        return Err(Diagnostic::new(cause));
    }
    Ok(())
}

fn value<T>(
    flag: &str,
    parse: fn(&str) -> Result<T, String>,
    parser: &mut Parser,
) -> Result<T, Diagnostic> {
    parse(&parser.value()?.string()?).map_err(|cause| Diagnostic::new(format!("{flag}: {cause}")))
}

/// Reads a number of seconds, up to an hour.
fn ticks(flag: &str, parser: &mut Parser) -> Result<u32, Diagnostic> {
    Ok(integer(flag, 1..=3600, parser)? as u32 * TICKS_PER_SECOND)
}

fn integer(
    flag: &str,
    range: RangeInclusive<usize>,
    parser: &mut Parser,
) -> Result<usize, Diagnostic> {
    let word = parser.value()?.string()?;
    let number = word.parse().ok().filter(|number| range.contains(number));
    number.ok_or_else(|| {
        let least = range.start();
        let most = range.end();
        let word = word.escape_debug();
        Diagnostic::new(format!(
            "{flag} must be a whole number from {least} to {most}, not `{word}`"
        ))
    })
}
