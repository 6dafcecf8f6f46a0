//! What an outsider can't get: a way into a private room, or what is said on the way to a server.

use std::sync::atomic::{AtomicBool, Ordering};

use super::*;

fn holds(bytes: &[u8], text: &str) -> bool {
    (bytes.windows(text.len())).any(|window| window.eq_ignore_ascii_case(text.as_bytes()))
}

#[test]
fn a_players_private_room_admits_only_its_code_and_does_not_tell_it() {
    let folder = scratch("net-private");
    let address = free_address();
    let _host = Process::player(&folder, &format!("--host {address} --room hideaway"));
    let advert = advertises(
        &address,
        |it| matches!(it, Advert::Room(room) if room.options.is_private),
    );
    assert!(!holds(&advert, "hideaway"));
    let [wrong, quick, right] = ["--room hideawaz", "", "--room hideaway --ticks 120"]
        .map(|options| Process::player(&folder, &format!("--join {address} {options}")));
    wrong.assert_fails(1, "There is no room with that code.");
    quick.assert_fails(
        1,
        "That room is private. Ask its host for the code. Give it with --room.",
    );
    assert_eq!(right.report()["net"]["players"], 2);
}

#[test]
fn a_server_with_a_password_admits_only_that_and_nothing_writes_it_down() {
    let folder = scratch("net-password");
    fs::write(folder.join("server.toml"), "password = \"swordfish\"").unwrap();
    let mut server = Server::start(&folder, "--data .", usize::MAX);
    let [none, wrong, right] = [
        "",
        "--password swordfist",
        "--password swordfish --ticks 120 --record kept.txt",
    ]
    .map(|options| server.player(&folder, options));
    none.assert_fails(1, "This server needs a password. Give it with --password.");
    wrong.assert_fails(1, "That is not this server's password.");
    let report = right.report();
    assert_eq!(report["screen"], "lobby");
    server.logs(2, "refused");
    server.logs(1, "joined");
    let recording = fs::read_to_string(folder.join("kept.txt")).unwrap();
    for text in [report.to_string(), recording, server.log.concat()] {
        assert!(!text.contains("swordfis"), "{text}");
    }
}

/// Passes datagrams between one game and a server, as a router does.
struct Relay {
    inside: UdpSocket,
    changes_port: AtomicBool,
    stops: AtomicBool,
}

impl Relay {
    fn socket() -> UdpSocket {
        let socket = UdpSocket::bind(ANY_PORT).unwrap();
        socket.set_nonblocking(true).unwrap();
        socket
    }

    /// Returns all that passed either way, and how many datagrams the server sent to the last port.
    fn run(&self, server: &str) -> (Vec<u8>, usize) {
        let mut outside = Self::socket();
        let mut game = None;
        let mut seen = Vec::new();
        let mut answers = 0;
        let mut buffer = [0; 2048];
        let start = Instant::now();
        while !self.stops.load(Ordering::Relaxed) && start.elapsed() < PATIENCE {
            if self.changes_port.swap(false, Ordering::Relaxed) {
                outside = Self::socket();
                answers = 0;
            }
            while let Ok((length, from)) = self.inside.recv_from(&mut buffer) {
                game = Some(from);
                seen.extend(&buffer[..length]);
                _ = outside.send_to(&buffer[..length], server);
            }
            while let (Ok(length), Some(game)) = (outside.recv(&mut buffer), game) {
                answers += 1;
                seen.extend(&buffer[..length]);
                _ = self.inside.send_to(&buffer[..length], game);
            }
            thread::sleep(Duration::from_millis(2));
        }
        (seen, answers)
    }
}

#[test]
fn a_router_reads_no_name_code_or_chat_and_changes_its_port_without_breaking_the_connection() {
    let folder = scratch("net-relay");
    let sheet = |turn: u32| chat::keyed(60 + 240 * turn, &["...", "....", ".", ".", "-"]);
    fs::write(
        folder.join("taps.txt"),
        String::from_iter((0..3).map(sheet)),
    )
    .unwrap();
    let mut server = Server::start(&folder, "--match-seconds 6", usize::MAX);
    let relay = Relay {
        inside: Relay::socket(),
        changes_port: false.into(),
        stops: false.into(),
    };
    let target = server.address.clone();
    let (reports, (seen, answers)) = thread::scope(|scope| {
        let relaying = scope.spawn(|| relay.run(&target));
        let player = |address: &str, options: &str| {
            let options = format!("--join {address} --room hideaway --autopilot {options}");
            Process::player(&folder, &options)
        };
        let inside = relay.inside.local_addr().unwrap().to_string();
        let players = [
            player(&inside, "--set name=ARONNAX --input taps.txt"),
            player(&target, "--set name=CONSEIL"),
        ];
        server.logs(2, "joined");
        server.logs(1, "match started");
        relay.changes_port.store(true, Ordering::Relaxed);
        let reports = players.map(Process::report);
        relay.stops.store(true, Ordering::Relaxed);
        (reports, relaying.join().unwrap())
    });

    assert!(
        reports[1]["chat"].to_string().contains("SHEET"),
        "{}",
        reports[1]
    );
    assert_eq!(reports[0]["hash"], reports[1]["hash"]);
    for secret in ["ARONNAX", "CONSEIL", "hideaway", "SHEET"] {
        assert!(!holds(&seen, secret), "{secret}");
    }
    server.logs(1, "result");
    let log = server.log.concat();
    assert!(answers > 60, "{answers}");
    for word in ["dropped", "came back", "HIDEAWAY"] {
        assert!(!log.contains(word), "{log}");
    }
}

#[test]
fn a_lounge_or_a_password_that_cannot_be_used_is_refused_before_the_run() {
    let folder = scratch("net-options");
    for (options, cause) in [
        (
            "--join localhost --lounge",
            "`run` needs --ticks, because a lounge has no match to end it",
        ),
        ("--lounge", "--lounge needs --join, --host or --find"),
        ("--host lan --password x", "--password needs --join"),
        (
            "--join localhost --password a@b",
            "--password: a password can't hold `@`",
        ),
    ] {
        Process::player(&folder, options).assert_fails(2, cause);
    }
}
