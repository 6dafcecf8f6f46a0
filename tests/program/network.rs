//! Servers, hosts and players as processes of their own, in real time, on loopback.

use std::io::{BufRead, Read};
use std::net::{SocketAddr, UdpSocket};
use std::process::{Child, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::{Duration, Instant};

use halocline::platform::Sockets;
use halocline::platform::transport::{
    Advert, Endpoint, Identity, NetAddress, Network, TransportEvent,
};

use super::*;

/// Whatever is waited for comes far sooner than this, unless it never will.
const PATIENCE: Duration = Duration::from_secs(120);
const ANY_PORT: &str = "127.0.0.1:0";

#[track_caller]
fn wait_for<T>(mut it: impl FnMut() -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        if let Some(it) = it() {
            return it;
        }
        assert!(start.elapsed() < PATIENCE, "it never came");
        thread::sleep(Duration::from_millis(20));
    }
}

/// The program, which ends when this does.
struct Process(Child);

impl Process {
    fn start(folder: &Path, words: &str) -> Self {
        let child = Command::new(env!("CARGO_BIN_EXE_halocline"))
            .current_dir(folder)
            .args(words.split_whitespace())
            .env("HALOCLINE_LOOPBACK", "1")
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn();
        Self(child.unwrap())
    }

    fn player(folder: &Path, options: &str) -> Self {
        Self::start(folder, &format!("run --set fish=0 {options}"))
    }

    fn signal(&self, name: &str) {
        let kill = format!("kill -s {name} {}", self.0.id());
        assert!(
            Command::new("sh")
                .args(["-c", &kill])
                .status()
                .unwrap()
                .success()
        );
    }

    /// Waits for its end, and returns its status and its standard error.
    fn end(&mut self) -> (Option<i32>, String) {
        let status = wait_for(|| self.0.try_wait().unwrap());
        (status.code(), all_of(self.0.stderr.take()))
    }

    #[track_caller]
    fn report(mut self) -> Value {
        assert_eq!(self.end(), (Some(0), String::new()));
        serde_json::from_str(&all_of(self.0.stdout.take())).unwrap()
    }

    #[track_caller]
    fn assert_fails(mut self, status: i32, cause: &str) {
        assert_eq!(self.end(), (Some(status), format!("halocline: {cause}\n")));
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

fn all_of(pipe: Option<impl Read>) -> String {
    std::io::read_to_string(pipe.unwrap()).unwrap()
}

/// A server, and its log.
struct Server {
    process: Process,
    address: String,
    lines: Receiver<String>,
    log: Vec<String>,
}

impl Server {
    /// Starts one whose standard output is closed after so many lines.
    fn start(folder: &Path, flags: &str, lines_read: usize) -> Self {
        let mut process = Process::start(folder, &format!("serve --bind {ANY_PORT} {flags}"));
        let out = process.0.stdout.take().unwrap();
        let (sender, lines) = mpsc::channel();
        thread::spawn(move || {
            let mut lines = BufReader::new(out).lines().take(lines_read);
            lines.try_for_each(|line| sender.send(line.unwrap()))
        });
        let first: String = lines.recv_timeout(PATIENCE).unwrap();
        let (time, address) = first.split_once(" listening on ").unwrap();
        assert!(humantime::parse_rfc3339(time).is_ok(), "{first}");
        Self {
            process,
            address: address.into(),
            lines,
            log: Vec::new(),
        }
    }

    fn player(&self, folder: &Path, options: &str) -> Process {
        Process::player(
            folder,
            &format!("--join {} --room den {options}", self.address),
        )
    }

    /// Waits until so many lines of the log have some words, and returns the place of the last.
    #[track_caller]
    fn logs(&mut self, count: usize, words: &str) -> usize {
        loop {
            let mut places = (0..self.log.len()).filter(|&place| self.log[place].contains(words));
            if let Some(place) = places.nth(count - 1) {
                return place;
            }
            match self.lines.recv_timeout(PATIENCE) {
                Ok(line) => self.log.push(line),
                Err(_) => panic!("not {count} of `{words}` in {:#?}", self.log),
            }
        }
    }
}

/// What a host tells those who look for a game, once it is as wanted.
#[track_caller]
fn advertises(host: &str, is_wanted: impl Fn(Advert) -> bool) {
    let mut sockets = Sockets::loopback_only();
    let (link, _) = sockets.udp(ANY_PORT.parse().unwrap()).unwrap();
    let mut endpoint = Endpoint::new(link, 0, &Identity::from_secret([0; 32]), &mut sockets);
    wait_for(|| {
        endpoint.probe(NetAddress::Ip(host.parse::<SocketAddr>().unwrap()));
        endpoint.tick();
        std::iter::from_fn(|| endpoint.next_event()).find(|event| {
            matches!(event, TransportEvent::Discovered(_, bytes, _) if is_wanted(Advert::decode(bytes)))
        })
    });
}

#[test]
fn eight_players_finish_a_match_on_a_server_and_agree_on_it_and_chat_stays_in_the_team() {
    let folder = scratch("net-match");
    // Said several times, since a script can't know at which tick the lobby will end.
    let eel = |turn: u32| chat::keyed(420 + 150 * turn, &[".", ".", ".-.."]);
    fs::write(folder.join("taps.txt"), String::from_iter((0..4).map(eel))).unwrap();
    let mut server = Server::start(&folder, "--match-seconds 10", usize::MAX);
    let players = Vec::from_iter((0..8).map(|number| {
        let script = if number == 0 { "--input taps.txt" } else { "" };
        server.player(
            &folder,
            &format!("--autopilot --set name=P{number} {script}"),
        )
    }));
    let reports = Vec::from_iter(players.into_iter().map(Process::report));

    let result = server.logs(1, "room 1: result: ");
    let result = server.log[result].clone();
    for (number, report) in reports.iter().enumerate() {
        server.logs(1, &format!("room 1: \"P{number}\" joined from 127.0.0.1:"));
        let net = &report["net"];
        let team = net["team"].as_str().unwrap();
        assert_eq!(net["players"], 8, "{report}");
        assert_eq!(report["hash"], reports[0]["hash"]);
        let outcome = if result.contains(&format!("{team} won")) {
            "won"
        } else if result.contains("a draw") {
            "draw"
        } else {
            "lost"
        };
        assert_eq!(report["outcome"], outcome, "{result}");
        let has_heard = report["chat"].as_array().unwrap().contains(&"EEL".into());
        assert_eq!(has_heard, reports[0]["net"]["team"] == team, "{report}");
        assert!(
            net["bytes_in"].as_u64() > net["bytes_out"].as_u64(),
            "{net}"
        );
    }
    let blues = reports.iter().filter(|it| it["net"]["team"] == "blue");
    assert_eq!(blues.count(), 4);
}

#[test]
fn when_a_hosting_player_is_killed_the_others_play_on_under_the_backup_host() {
    let folder = scratch("net-backup-host");
    // A player's game does not tell which port it has picked, so it is given one that was just free.
    let address = UdpSocket::bind(ANY_PORT)
        .unwrap()
        .local_addr()
        .unwrap()
        .to_string();
    let player = |options: String| Process::player(&folder, &format!("--autopilot {options}"));
    let host = player(format!("--host {address} --room den"));
    advertises(&address, |_| true);
    let _backup_host = player(format!("--join {address} --room den"));
    advertises(
        &address,
        |it| matches!(it, Advert::Room(room) if room.players == 2 && room.playing.is_some()),
    );
    let third = player(format!("--join {address} --room den --ticks 600"));
    advertises(
        &address,
        |it| matches!(it, Advert::Room(room) if room.players == 3),
    );
    drop(host);

    let report = third.report();
    let net = &report["net"];
    assert_eq!((&net["room"], &net["players"]), (&"DEN".into(), &2.into()));
    assert_eq!(net["is_host"], false);
    assert_eq!(report["screen"], "voyage");
    assert_eq!(report["outcome"], "playing");
}

#[test]
fn a_player_who_stands_still_until_they_are_dropped_comes_back_and_finishes_the_match() {
    let folder = scratch("net-return");
    let mut server = Server::start(&folder, "--match-seconds 8", usize::MAX);
    let [sleeper, other] = ["NEMO", "AHAB"]
        .map(|name| server.player(&folder, &format!("--autopilot --set name={name}")));
    server.logs(2, "joined");
    server.logs(1, "match started");
    sleeper.signal("STOP");
    server.logs(1, "\"NEMO\" dropped");
    sleeper.signal("CONT");
    assert!(server.logs(1, "\"NEMO\" came back") < server.logs(1, "result"));

    let [sleeper, other] = [sleeper, other].map(Process::report);
    assert_eq!(sleeper["hash"], other["hash"]);
    assert_ne!(sleeper["net"]["team"], other["net"]["team"]);
    assert_eq!(other["net"]["players"], 2);
}

#[test]
fn a_ninth_player_is_refused_and_the_eight_are_told_when_the_server_is_stopped() {
    let folder = scratch("net-full");
    let mut server = Server::start(&folder, "", usize::MAX);
    let players = [(); 8].map(|()| server.player(&folder, ""));
    server.logs(8, "joined");
    let ninth = server.player(&folder, "");
    ninth.assert_fails(1, "That room is full: it has eight players.");

    server.process.signal("TERM");
    for player in players {
        player.assert_fails(1, "The server is shutting down.");
    }
    assert_eq!(server.process.end(), (Some(0), String::new()));
    server.logs(1, "stopped");
}

#[test]
fn a_run_that_is_told_to_stop_writes_its_recording_and_prints_no_report() {
    let folder = scratch("net-stopped");
    let mut server = Server::start(&folder, "", usize::MAX);
    let mut player = server.player(&folder, "--record kept.txt");
    server.logs(1, "joined");
    player.signal("TERM");
    assert_eq!(player.end(), (None, String::new()));
    assert_eq!(all_of(player.0.stdout.take()), "");
    let kept = fs::read_to_string(folder.join("kept.txt")).unwrap();
    assert!(kept.starts_with("version 1"), "{kept}");
}

#[test]
fn a_server_whose_log_is_closed_serves_on_until_it_is_interrupted() {
    let folder = scratch("net-no-log");
    let mut server = Server::start(&folder, "", 1);
    let player = server.player(&folder, "");
    advertises(
        &server.address,
        |it| matches!(it, Advert::Server(server) if server.players == 1),
    );
    server.process.signal("INT");
    player.assert_fails(1, "The server is shutting down.");
    assert_eq!(server.process.end(), (Some(0), String::new()));
}

#[test]
fn a_silent_host_a_port_in_use_and_a_bad_flag_each_get_one_plain_line() {
    let folder = scratch("net-plain");
    let silent = UdpSocket::bind(ANY_PORT).unwrap();
    let address = silent.local_addr().unwrap();
    let player = Process::player(&folder, &format!("--join {address}"));
    let in_use = format!("--bind: Port {} is already in use.", address.port());
    for (flags, cause) in [
        ("", in_use.as_str()),
        ("--bind 80", "--bind: `80` is not an IPv4 ADDR:PORT"),
        (
            "--rooms 0",
            "--rooms must be a whole number from 1 to 1000, not `0`",
        ),
        ("--fish", "invalid option '--fish': see `halocline --help`"),
    ] {
        Process::start(&folder, &format!("serve --bind {address} {flags}")).assert_fails(2, cause);
    }
    player.assert_fails(
        1,
        "Nobody answered. Check the address, and that the host is running.",
    );
}
