//! Puts a load on a new server, and measures whether it keeps time and what it costs.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};
use std::{process, thread};

use super::generator::{Generator, ROOMS_JOINED_PER_S};
use super::process::{CpuTime, ServerProcess, TickCounts, dropped_datagrams, idle_s};
use super::{Load, profile};
use crate::base::maths::TICKS_PER_SECOND as SECOND;
use crate::bench::net::Table;
use crate::desktop::Outcome;
use crate::net::testing::{BareClient, ClientCounts};

const MEASURED_TIME: Duration = Duration::from_secs(10);
/// From the last player's joining to the end of the warm-up, twice over.
const PATIENCE: Duration = Duration::from_secs(32);
/// A server keeps time if none of its shortfalls is more than this.
const MAX_SHORTFALL_PERCENT: f64 = 1.0;

/// All the running totals at one moment.
struct Reading {
    at: Instant,
    clients: ClientCounts,
    ticks: TickCounts,
    server: CpuTime,
    generator: CpuTime,
    idle_s: f64,
    dropped: f64,
}

impl Reading {
    fn take(server: &ServerProcess, generator: &mut Generator) -> Outcome<Self> {
        Ok(Self {
            clients: generator.totals()?.counts,
            at: Instant::now(),
            ticks: server.ticks(),
            server: CpuTime::of(server.id())?,
            generator: CpuTime::of(process::id())?,
            idle_s: idle_s()?,
            dropped: dropped_datagrams()?,
        })
    }
}

pub struct Trial {
    pub load: Load,
    before: Reading,
    after: Reading,
    /// The players who were not in a match when the measuring began, or were disconnected.
    absent_players: f64,
    peak_mib: f64,
    /// Empty unless the server was profiled.
    shares: BTreeMap<&'static str, f64>,
}

impl Trial {
    /// The server is profiled afterwards if `is_worth_profiling` says so.
    pub fn run(load: Load, is_worth_profiling: fn(&Self) -> bool) -> Outcome<Self> {
        let (server, address) = ServerProcess::start(load.rooms)?;
        let mut generator = Generator::start(address, load);
        let joining = Duration::from_secs((load.rooms / ROOMS_JOINED_PER_S) as u64);
        let deadline = Instant::now() + joining + PATIENCE;
        while generator.totals()?.warm_players < load.players() && Instant::now() < deadline {
            thread::sleep(Duration::from_millis(100));
        }
        let cold_players = load.players() - generator.totals()?.warm_players;
        let before = Reading::take(&server, &mut generator)?;
        thread::sleep(MEASURED_TIME);
        let after = Reading::take(&server, &mut generator)?;
        let mut trial = Self {
            load,
            absent_players: (cold_players as f64).max(after.clients.disconnections as f64),
            before,
            after,
            peak_mib: server.peak_mib()?,
            shares: BTreeMap::new(),
        };
        if is_worth_profiling(&trial) {
            match profile::shares(server.id()) {
                Ok(shares) => trial.shares = shares,
                Err(cause) => eprintln!("The CPU is not split by part, since perf failed: {cause}"),
            }
        }
        Ok(trial)
    }

    /// How fast a total grew, for each second.
    fn rate(&self, total: impl Fn(&Reading) -> f64) -> f64 {
        (total(&self.after) - total(&self.before)) / (self.after.at - self.before.at).as_secs_f64()
    }

    fn rate_per_player(&self, count: fn(&ClientCounts) -> u64) -> f64 {
        self.rate(|it| count(&it.clients) as f64) / self.load.players() as f64
    }

    /// Each way of not keeping time, in percent.
    fn shortfalls(&self) -> [(&'static str, f64); 7] {
        let clock = self.rate_per_player(|it| it.host_ticks) / f64::from(SECOND);
        let late = self.rate(|it| it.ticks.late) / self.rate(|it| it.ticks.all);
        let snapshots = self.rate_per_player(|it| it.snapshots);
        let snapshots_due = f64::from(SECOND / BareClient::SNAPSHOT_TICKS);
        let stale = self.rate_per_player(|it| it.stale_snapshots) / snapshots;
        let inputs = self.rate_per_player(|it| it.input_packets);
        let inputs_due = f64::from(SECOND / BareClient::STEP_TICKS);
        let players = self.load.players() as f64;
        let dropped = self.rate(|it| it.dropped) / players / inputs_due;
        [
            ("slow_clock", 1.0 - clock),
            ("late_ticks", late),
            ("missing_snapshots", 1.0 - snapshots / snapshots_due),
            ("delayed_inputs", stale),
            ("dropped_inputs", dropped),
            ("unsent_inputs", 1.0 - inputs / inputs_due),
            ("absent_players", self.absent_players / players),
        ]
        .map(|(key, share)| (key, share * 100.0))
    }

    pub fn keeps_time(&self) -> bool {
        (self.shortfalls().iter()).all(|(_, percent)| *percent <= MAX_SHORTFALL_PERCENT)
    }

    /// The cores that the server and the generator used together.
    pub fn cores(&self) -> f64 {
        self.rate(|it| it.server.all + it.generator.all)
    }

    /// Adds whether it kept time and how busy the machine was, with or without goals.
    pub fn add_timing(&self, name: &str, has_goals: bool, table: &mut Table) {
        let mut add = |key: &str, value, most: Option<f64>| {
            table.add(&format!("{name}_{key}"), value, most.filter(|_| has_goals))
        };
        for (key, percent) in self.shortfalls() {
            add(
                &format!("{key}_percent"),
                percent,
                Some(MAX_SHORTFALL_PERCENT),
            );
        }
        let percent = |total: fn(&Reading) -> f64| self.rate(total) * 100.0;
        add(
            "percent_of_a_core",
            percent(|it| it.server.all),
            Some(100.0),
        );
        add(
            "generator_percent_of_a_core",
            percent(|it| it.generator.all),
            None,
        );
        add("spare_percent_of_a_core", percent(|it| it.idle_s), None);
        add("peak_mib", self.peak_mib, Some(200.0));
        let bytes = self.rate_per_player(|it| it.bytes_in);
        add("payload_bytes_per_player_s", bytes.round(), None);
    }

    /// Adds the server's CPU for each room, by part. Milliseconds for a room in a second are also
    /// cores for a thousand rooms.
    pub fn add_costs(&self, name: &str, table: &mut Table) {
        let ms = |total: fn(&Reading) -> f64| self.rate(total) * 1000.0 / self.load.rooms as f64;
        let all = ms(|it| it.server.all);
        let system_calls = ms(|it| it.server.socket_threads);
        let sampled =
            (self.shares.iter()).map(|(part, share)| (*part, share * (all - system_calls)));
        for (part, ms) in [("all", all), ("system_calls", system_calls)]
            .into_iter()
            .chain(sampled)
        {
            table.add(&format!("{name}_{part}_ms_per_room_s"), ms, None);
        }
        let serial = ms(|it| it.server.main_thread) / all;
        table.add(&format!("{name}_serial_percent"), serial * 100.0, None);
    }
}
