//! Servers, hosts and players as processes of their own, in real time, on loopback.

mod keys;
mod matches;
mod operator;
mod replays;
mod secrets;
mod stopping;
mod websockets;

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

/// A player's game does not tell which port it has picked, so it is given one that was just free.
fn free_address() -> String {
    let socket = UdpSocket::bind(ANY_PORT).unwrap();
    socket.local_addr().unwrap().to_string()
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
        Self::start_at(ANY_PORT, folder, flags, lines_read)
    }

    /// Kills it, and starts another at its address.
    fn restart(self, folder: &Path, flags: &str) -> Self {
        drop(self.process);
        Self::start_at(&self.address, folder, flags, usize::MAX)
    }

    fn start_at(address: &str, folder: &Path, flags: &str, lines_read: usize) -> Self {
        let mut process = Process::start(folder, &format!("serve --bind {address} {flags}"));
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

    /// What follows some words in the first line of the log that has them.
    #[track_caller]
    fn logged_after(&mut self, words: &str) -> String {
        let place = self.logs(1, words);
        self.log[place].split_once(words).unwrap().1.into()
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
fn advertises(host: &str, is_wanted: impl Fn(Advert) -> bool) -> Vec<u8> {
    let mut sockets = Sockets::loopback_only();
    let (link, _) = sockets.udp(ANY_PORT.parse().unwrap()).unwrap();
    let mut endpoint = Endpoint::new(link, 0, &Identity::from_secret([0; 32]), &mut sockets);
    wait_for(|| {
        endpoint.probe(NetAddress::Ip(host.parse::<SocketAddr>().unwrap()));
        endpoint.tick();
        std::iter::from_fn(|| endpoint.next_event()).find_map(|event| match event {
            TransportEvent::Discovered(_, bytes, _) if is_wanted(Advert::decode(&bytes)) => {
                Some(bytes)
            }
            _ => None,
        })
    })
}
