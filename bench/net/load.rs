//! Measures the CPU and memory of a real server with a hundred rooms, over UDP on loopback, as
//! Linux's `/proc` reports them.

use std::io::{self, BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};
use std::{env, fs, thread};

use super::{Outcome, RepoStorage, Table};
use crate::app::platform::Sockets;
use crate::base::maths::TICKS_PER_SECOND as SECOND;
use crate::chat::word_filter::WordFilter;
use crate::net::testing::LoadTestClient;
use crate::net::transport::{Identity, Network};
use crate::net::{
    Credentials, HostAddress, JoinRequest, LobbyChoice, NetSession, RoomOptions, SessionStatus,
    parse_room_code,
};
use crate::sim::loadout::Catalogue;
use crate::sim::match_rules::{MatchMode, SEATS};
use crate::sim::sea::map::MAPS;

const ROOMS: usize = 100;
/// Measuring starts when every match is this old, so that the boats are in range.
const WARM_UP_TICKS: u32 = 20 * SECOND;
const MEASURED_TICKS: u32 = 30 * SECOND;
const IDLE_TIME: Duration = Duration::from_secs(5);

/// A `halocline serve` child process, which is killed on drop.
struct ServerProcess(Child);

impl ServerProcess {
    /// Starts a server, and returns it with the address that it listens on.
    fn start() -> Outcome<(Self, HostAddress)> {
        let child = Command::new(env::current_exe()?)
            .args(["serve", "--bind", "127.0.0.1:0", "--per-address", "1000"])
            .args(["--rooms", &ROOMS.to_string()])
            .env("HALOCLINE_LOOPBACK", "1")
            .stdout(Stdio::piped())
            .spawn();
        let mut server = Self(child?);
        let mut log = BufReader::new(server.0.stdout.take().ok_or("the server has no log")?);
        let mut line = String::new();
        log.read_line(&mut line)?;
        let address = line.split_whitespace().last();
        let address = HostAddress::Ip(address.ok_or("the server did not start")?.parse()?);
        thread::spawn(move || io::copy(&mut log, &mut io::sink()));
        Ok((server, address))
    }

    /// The CPU time of all its threads, user and kernel.
    fn cpu_s(&self) -> Outcome<f64> {
        let mut nanoseconds = 0.0;
        for task in fs::read_dir(format!("/proc/{}/task", self.0.id()))? {
            nanoseconds += first_number(&fs::read_to_string(task?.path().join("schedstat"))?)?;
        }
        Ok(nanoseconds / 1e9)
    }

    fn peak_mib(&self) -> Outcome<f64> {
        let status = fs::read_to_string(format!("/proc/{}/status", self.0.id()))?;
        let (_, peak) = status.split_once("VmHWM:").ok_or("no VmHWM in /proc")?;
        Ok(first_number(peak)? / 1024.0)
    }
}

impl Drop for ServerProcess {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

fn first_number(text: &str) -> Outcome<f64> {
    Ok(text.split_whitespace().next().unwrap_or("").parse()?)
}

struct LoadClients {
    clients: Vec<LoadTestClient>,
    filter: WordFilter,
}

impl LoadClients {
    /// Connects `per_room` clients to each room. They choose a timed match, in which sunk boats
    /// respawn, so the load stays even.
    fn connect(address: &HostAddress, per_room: usize) -> Outcome<Self> {
        let catalogue = Catalogue::load(&RepoStorage)?;
        let filter = WordFilter::load(&RepoStorage)?;
        let mut players = Vec::new();
        for room in (0..ROOMS * per_room).map(|player| player / per_room) {
            let mut sockets = Sockets::loopback_only();
            let identity = Identity::from_secret(sockets.entropy());
            let mut session = NetSession::new(Box::new(sockets), identity, catalogue.clone());
            session.choose(LobbyChoice {
                map: Some((room % MAPS.len()) as u8),
                mode: Some(MatchMode::Timed),
                is_ready: true,
                ..LobbyChoice::default()
            });
            let request =
                JoinRequest::RoomOrNew(parse_room_code(&room.to_string())?, RoomOptions::PRIVATE);
            session.connect(address.clone(), Some(request), Credentials::default());
            players.push(LoadTestClient::new(session));
        }
        Ok(Self {
            clients: players,
            filter,
        })
    }

    /// Plays until every match has reached `host_tick`.
    fn play_to(&mut self, host_tick: u32) -> Outcome {
        while self
            .clients
            .iter()
            .any(|player| player.host_tick < host_tick)
        {
            let due = Instant::now() + Duration::from_secs(1) / SECOND;
            for player in &mut self.clients {
                player.tick(&RepoStorage, &self.filter)?;
                if let SessionStatus::Failed(why) = player.session.status() {
                    return Err(why.to_string().into());
                }
            }
            thread::sleep(due.saturating_duration_since(Instant::now()));
        }
        Ok(())
    }

    /// The mean client's totals so far: seconds on the server's clock, snapshots, input packets and
    /// bytes received.
    fn counts(&self) -> [f64; 4] {
        let mean = |count: fn(&LoadTestClient) -> f64| {
            self.clients.iter().map(count).sum::<f64>() / self.clients.len() as f64
        };
        [
            mean(|it| it.host_tick.into()) / f64::from(SECOND),
            mean(|it| it.snapshots.into()),
            mean(|it| it.input_packets.into()),
            mean(|it| it.session.bytes()[0] as f64),
        ]
    }
}

pub fn measure(table: &mut Table) -> Outcome {
    let (server, _) = ServerProcess::start()?;
    let before = server.cpu_s()?;
    thread::sleep(IDLE_TIME);
    let cores = (server.cpu_s()? - before) / IDLE_TIME.as_secs_f64();
    table.add("idle_percent_of_a_core", cores * 100.0, Some(1.0));
    table.add("idle_peak_mib", server.peak_mib()?, None);
    drop(server);

    for (name, per_room) in [("full_rooms", SEATS), ("bot_rooms", 1)] {
        let (server, address) = ServerProcess::start()?;
        let mut clients = LoadClients::connect(&address, per_room)?;
        clients.play_to(WARM_UP_TICKS)?;
        let cpu_s = server.cpu_s()?;
        let before = clients.counts();
        clients.play_to(WARM_UP_TICKS + MEASURED_TICKS)?;
        let cpu_s = server.cpu_s()? - cpu_s;
        let after = clients.counts();
        let rate = |index: usize| (after[index] - before[index]) / (after[0] - before[0]);
        let cores = cpu_s / (after[0] - before[0]);
        let mut add = |key: &str, value, most| table.add(&format!("{name}_{key}"), value, most);
        add("percent_of_a_core", cores * 100.0, Some(100.0));
        add("peak_mib", server.peak_mib()?, Some(200.0));
        add("snapshots_per_player_s", rate(1), None);
        add("orders_per_player_s", rate(2), None);
        add("payload_bytes_per_player_s", rate(3).round(), None);
    }
    Ok(())
}
