//! `halocline serve`: a server on this machine's clock, socket, signals and standard output.

use std::ffi::OsString;
use std::io::{self, Write};
use std::net::{Ipv4Addr, SocketAddr};
use std::ops::RangeInclusive;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::thread;
use std::time::{Duration, SystemTime};

use lexopt::prelude::*;
use signal_hook::consts::{SIGINT, SIGTERM};

use super::Outcome;
use super::files::DesktopStorage;
use super::tick_timer::TickTimer;
use crate::base::assets::Diagnostic;
use crate::base::maths::TICKS_PER_SECOND;
use crate::net::transport::{Identity, Network};
use crate::net::{DEFAULT_PORT, HostRules, RoomTick, Server, ServerConfig};
use crate::sim::bots::Skill;

/// The most lines of the log that wait for a slow reader. Later ones are dropped.
const MAX_QUEUED_LINES: usize = 4096;

/// The command line of `halocline serve`.
struct ServeFlags {
    bind: SocketAddr,
    rules: HostRules,
    per_address: usize,
}

impl ServeFlags {
    fn parse(words: &[OsString]) -> Result<Self, Diagnostic> {
        let mut flags = Self {
            bind: SocketAddr::new(Ipv4Addr::UNSPECIFIED.into(), DEFAULT_PORT),
            rules: HostRules {
                rooms: 100,
                match_ticks: None,
                skill: Skill::Able,
            },
            per_address: 32,
        };
        let rules = &mut flags.rules;
        let parser = &mut lexopt::Parser::from_args(words);
        while let Some(argument) = parser.next()? {
            match argument {
                Long("bind") => {
                    let word = parser.value()?.string()?;
                    let wrong =
                        format!("--bind: `{}` is not an IPv4 ADDR:PORT", word.escape_debug());
                    flags.bind = word.parse().map_err(|_| Diagnostic::new(wrong))?;
                }
                Long("rooms") => rules.rooms = parse_integer("--rooms", 1..=1000, parser)?,
                Long("per-address") => {
                    flags.per_address = parse_integer("--per-address", 1..=10_000, parser)?;
                }
                Long("match-seconds") => {
                    let seconds = parse_integer("--match-seconds", 1..=3600, parser)?;
                    rules.match_ticks = Some(seconds as u32 * TICKS_PER_SECOND);
                }
                Long("difficulty") => {
                    rules.skill =
                        Skill::at_difficulty(parse_integer("--difficulty", 1..=3, parser)? as u8);
                }
                _ => return Err(argument.unexpected().into()),
            }
        }
        Ok(flags)
    }
}

fn parse_integer(
    flag: &str,
    range: RangeInclusive<usize>,
    parser: &mut lexopt::Parser,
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

/// Serves until a signal comes.
pub fn run(words: &[OsString]) -> Outcome {
    let flags = ServeFlags::parse(words)?;
    let is_stopping = Arc::new(AtomicBool::new(false));
    for signal in [SIGINT, SIGTERM] {
        signal_hook::flag::register(signal, is_stopping.clone())?;
    }
    let mut network = super::sockets();
    let (link, bound) =
        (network.udp(flags.bind)).map_err(|cause| Diagnostic::new(format!("--bind: {cause}")))?;
    let config = ServerConfig {
        per_address: flags.per_address,
        ..ServerConfig::new(flags.rules, Identity::from_secret(network.entropy()))
    };
    let mut server = Server::new(link, config, &mut network, &DesktopStorage)?;

    let mut log = ServerLog::open(io::stdout());
    log.write(&format!("listening on {bound}"));
    let mut timer = TickTimer::start();
    let mut tick = |server: &mut Server, log: &mut ServerLog| {
        if let Some(stall) = timer.wait() {
            log.write(&format!("fell {} ms behind", stall.as_millis()));
        }
        let outcome = server.tick(&DesktopStorage, RoomTick::run_in_turn);
        server.drain_log().for_each(|message| log.write(&message));
        outcome
    };
    while !is_stopping.load(Ordering::Relaxed) {
        tick(&mut server, &mut log)?;
    }
    server.close();
    for _ in 0..TICKS_PER_SECOND {
        tick(&mut server, &mut log)?;
    }
    log.write("stopped");
    Ok(())
}

/// The server's log. Its own thread writes it, so that a reader that stalls or exits stops no
/// match.
struct ServerLog {
    lines: Option<SyncSender<String>>,
    /// Disconnects when the thread has finished.
    writer: Receiver<()>,
    /// The lines dropped since the last one that fitted the queue.
    lost: usize,
}

impl ServerLog {
    fn open(mut out: impl Write + Send + 'static) -> Self {
        let (lines, waiting) = mpsc::sync_channel::<String>(MAX_QUEUED_LINES);
        let (is_writing, writer) = mpsc::channel();
        thread::spawn(move || {
            for line in waiting {
                _ = out.write_all(line.as_bytes());
            }
            drop(is_writing);
        });
        Self {
            lines: Some(lines),
            writer,
            lost: 0,
        }
    }

    fn write(&mut self, message: &str) {
        let time = humantime::format_rfc3339_seconds(SystemTime::now());
        let line = match self.lost {
            0 => format!("{time} {message}\n"),
            lost => format!("{time} {lost} lines of the log were lost\n{time} {message}\n"),
        };
        let is_taken = (self.lines.as_ref()).is_some_and(|lines| lines.try_send(line).is_ok());
        self.lost = if is_taken { 0 } else { self.lost + 1 };
    }
}

impl Drop for ServerLog {
    /// Gives the reader a little time for the last lines.
    fn drop(&mut self) {
        self.lines = None;
        _ = self.writer.recv_timeout(Duration::from_secs(2));
    }
}

#[cfg(test)]
mod tests {
    use std::io::{BufRead, BufReader};

    use super::*;

    #[test]
    fn a_log_that_nobody_reads_never_blocks_and_reports_lost_lines() {
        let (reader, writer) = io::pipe().unwrap();
        let mut log = ServerLog::open(writer);
        let mut written = 0;
        while log.lost < 100 {
            log.write("news");
            written += 1;
        }
        let reader = thread::spawn(|| {
            BufReader::new(reader)
                .lines()
                .map(Result::unwrap)
                .collect::<Vec<_>>()
        });
        while log.lost > 0 {
            thread::yield_now();
            log.write("news");
            written += 1;
        }
        drop(log);
        let count = |line: &String| line.split(' ').nth(1).unwrap().parse().unwrap_or(1);
        let lines = reader.join().unwrap();
        assert!(lines.len() < written);
        assert_eq!(lines.iter().map(count).sum::<usize>(), written);
    }
}
