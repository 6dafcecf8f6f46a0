//! What a hundred rooms cost a real server, over UDP on loopback, by Linux's own accounts.

use std::io::{self, BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};
use std::{env, fs, thread};

use halocline::shell::bench::net::{Choice, Deckhand, Door, Session, Status, Want, code};
use halocline::shell::bench::{Catalogue, Filter, MAPS, Mode, SEATS, TICKS_PER_SECOND as SECOND};
use halocline::shell::wire::Sockets;

use crate::{Checkout, Outcome, Table};

const ROOMS: usize = 100;
/// The measure starts when every match is this old, with the boats in range, and lasts this long.
const WARM_BEATS: u32 = 20 * SECOND;
const MEASURED_BEATS: u32 = 30 * SECOND;
const IDLE_TIME: Duration = Duration::from_secs(5);

/// A `halocline serve`, which ends when this does.
struct Server(Child);

impl Server {
    /// Starts one, and says where it listens.
    fn start() -> Outcome<(Self, Door)> {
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
        let door = Door::At(address.ok_or("the server did not start")?.parse()?);
        thread::spawn(move || io::copy(&mut log, &mut io::sink()));
        Ok((server, door))
    }

    /// The time that its threads have had a core, in the kernel or out.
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

impl Drop for Server {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

fn first_number(text: &str) -> Outcome<f64> {
    Ok(text.split_whitespace().next().unwrap_or("").parse()?)
}

/// All the players.
struct Crowd {
    players: Vec<Deckhand>,
    filter: Filter,
}

impl Crowd {
    /// So many to each room, all ready for a timed match, in which nobody stays sunk.
    fn call(door: &Door, per_room: usize) -> Outcome<Self> {
        let (catalogue, filter) = (Catalogue::load(&Checkout)?, Filter::load(&Checkout)?);
        let mut players = Vec::new();
        for room in (0..ROOMS * per_room).map(|player| player / per_room) {
            let mut session = Session::new(Box::new(Sockets::loopback_only()), catalogue.clone());
            session.choose(Choice {
                map: Some((room % MAPS.len()) as u8),
                mode: Some(Mode::Timed),
                is_ready: true,
                ..Choice::default()
            });
            let want = Want::RoomOrNew(code(&room.to_string())?);
            session.call(door.clone(), Some(want));
            players.push(Deckhand::new(session));
        }
        Ok(Self { players, filter })
    }

    /// Plays until every match has come to a beat.
    fn play_to(&mut self, beat: u32) -> Outcome {
        while self.players.iter().any(|player| player.beat < beat) {
            let due = Instant::now() + Duration::from_secs(1) / SECOND;
            for player in &mut self.players {
                player.tick(&Checkout, &self.filter)?;
                if let Status::Failed(why) = player.session.status() {
                    return Err(why.into());
                }
            }
            thread::sleep(due.saturating_duration_since(Instant::now()));
        }
        Ok(())
    }

    /// For the mean player so far: seconds of the server's clock, snapshots, messages of controls,
    /// and bytes received.
    fn counts(&self) -> [f64; 4] {
        let mean = |count: fn(&Deckhand) -> f64| {
            self.players.iter().map(count).sum::<f64>() / self.players.len() as f64
        };
        [
            mean(|it| it.beat.into()) / f64::from(SECOND),
            mean(|it| it.snapshots.into()),
            mean(|it| it.orders.into()),
            mean(|it| it.session.bytes()[0] as f64),
        ]
    }
}

pub fn measure(table: &mut Table) -> Outcome {
    let (server, _) = Server::start()?;
    let before = server.cpu_s()?;
    thread::sleep(IDLE_TIME);
    let cores = (server.cpu_s()? - before) / IDLE_TIME.as_secs_f64();
    table.add("idle_percent_of_a_core", cores * 100.0, Some(1.0));
    table.add("idle_peak_mib", server.peak_mib()?, None);
    drop(server);

    for (name, per_room) in [("full_rooms", SEATS), ("bot_rooms", 1)] {
        let (server, door) = Server::start()?;
        let mut crowd = Crowd::call(&door, per_room)?;
        crowd.play_to(WARM_BEATS)?;
        let (cpu_s, before) = (server.cpu_s()?, crowd.counts());
        crowd.play_to(WARM_BEATS + MEASURED_BEATS)?;
        let (cpu_s, after) = (server.cpu_s()? - cpu_s, crowd.counts());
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
