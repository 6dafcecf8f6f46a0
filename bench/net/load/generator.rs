//! The load generator: players on a thread for each core, each with a socket and a loopback address
//! of their own.

use std::net::{Ipv4Addr, SocketAddr, UdpSocket};
use std::num::NonZero;
use std::process::{Command, Stdio};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};
use std::{fs, io};

use super::Load;
use crate::app::platform::Sockets;
use crate::base::maths::TICKS_PER_SECOND as SECOND;
use crate::desktop::Outcome;
use crate::desktop::tick_timer::TickTimer;
use crate::net::testing::{BareClient, ClientCounts};
use crate::net::transport::{Link, NetAddress};
use crate::net::{JoinRequest, LobbyChoice, RoomOptions, parse_room_code};
use crate::sim::match_rules::{MatchMode, SEATS};
use crate::sim::sea::MapId;

/// In all threads together. A server allows only so many handshakes in ten seconds.
pub const ROOMS_JOINED_PER_S: usize = 50;
/// By this age of a match, its boats have met and are fighting.
const WARM_UP_TICKS: u32 = 12 * SECOND;

/// What the threads add to.
#[derive(Clone, Copy, Default)]
pub struct Totals {
    pub counts: ClientCounts,
    /// The players whose match is old enough to measure.
    pub warm_players: usize,
    is_stopping: bool,
}

/// Its players fall silent when it is dropped.
pub struct Generator {
    totals: Arc<Mutex<Totals>>,
    threads: Vec<JoinHandle<io::Result<()>>>,
}

impl Generator {
    pub fn start(server: SocketAddr, load: Load) -> Self {
        let totals = Arc::<Mutex<Totals>>::default();
        let count = thread::available_parallelism().map_or(1, NonZero::get);
        let threads = (0..count).map(|first_room| {
            let share = Share {
                server,
                load,
                first_room,
                threads: count,
            };
            let totals = totals.clone();
            thread::spawn(move || share.play(&totals))
        });
        Self {
            threads: threads.collect(),
            totals,
        }
    }

    /// Fails if a thread has, as when it can open no more sockets.
    pub fn totals(&mut self) -> Outcome<Totals> {
        if let Some(ended) = self.threads.iter().position(JoinHandle::is_finished) {
            let outcome = self.threads.remove(ended).join();
            outcome.map_err(|_| "a thread of the generator panicked")??;
        }
        Ok(*self.totals.lock().unwrap())
    }
}

impl Drop for Generator {
    fn drop(&mut self) {
        _ = self.totals.lock().map(|mut it| it.is_stopping = true);
        self.threads.drain(..).for_each(|thread| _ = thread.join());
    }
}

/// One thread's part of the rooms.
struct Share {
    server: SocketAddr,
    load: Load,
    first_room: usize,
    threads: usize,
}

impl Share {
    fn play(&self, totals: &Mutex<Totals>) -> io::Result<()> {
        yield_to_the_server()?;
        let mut rooms = (self.first_room..self.load.rooms)
            .step_by(self.threads)
            .peekable();
        // The players take turns, so that their input comes evenly over the ticks.
        let mut turns = Vec::from_iter((0..BareClient::STEP_TICKS).map(|_| Vec::new()));
        let mut timer = TickTimer::start();
        for tick in 0.. {
            timer.wait();
            let rooms_due = tick * ROOMS_JOINED_PER_S / SECOND as usize;
            while let Some(room) = rooms.next_if(|&room| room < rooms_due) {
                for seat in 0..self.load.players_per_room {
                    let turn = (room / self.threads + seat) % turns.len();
                    turns[turn].push(self.join(room, seat)?);
                }
            }
            let mut counts = ClientCounts::default();
            let mut warmed = 0;
            for client in &mut turns[tick % BareClient::STEP_TICKS as usize] {
                let was_cold = client.host_tick < WARM_UP_TICKS;
                client.step(&mut counts);
                warmed += usize::from(was_cold && client.host_tick >= WARM_UP_TICKS);
            }
            let mut totals = totals.lock().unwrap();
            totals.counts += counts;
            totals.warm_players += warmed;
            if totals.is_stopping {
                break;
            }
        }
        Ok(())
    }

    /// The player votes for a timed match, in which sunk boats respawn, so the load stays even.
    fn join(&self, room: usize, seat: usize) -> io::Result<BareClient> {
        let ip = Ipv4Addr::LOCALHOST.to_bits() + (1 + room * SEATS + seat) as u32;
        let socket = UdpSocket::bind((Ipv4Addr::from_bits(ip), 0))?;
        socket.connect(self.server)?;
        socket.set_nonblocking(true)?;
        let server = NetAddress::Ip(self.server);
        let link = Box::new(PlayerLink {
            socket,
            server,
            reads_to_skip: 0,
        });
        let code = parse_room_code(&room.to_string()).map_err(io::Error::other)?;
        let request = JoinRequest::RoomOrNew(code, RoomOptions::PRIVATE);
        let choice = LobbyChoice {
            map: Some(MapId::BUILT_IN[room % MapId::BUILT_IN.len()]),
            mode: Some(MatchMode::Timed),
            is_ready: true,
            ..LobbyChoice::default()
        };
        let network = &mut Sockets::loopback_only();
        Ok(BareClient::join((link, server), request, choice, network))
    }
}

/// Lowers this thread's priority. Real players have machines of their own, and delay no tick.
fn yield_to_the_server() -> io::Result<()> {
    let thread = fs::read_link("/proc/thread-self")?;
    let mut renice = Command::new("renice");
    renice.args(["10", "-p"]).args(thread.file_name());
    renice.stdout(Stdio::null()).status().map(drop)
}

/// A connected socket, which is emptied once in each of a client's steps and not in each tick.
struct PlayerLink {
    socket: UdpSocket,
    server: NetAddress,
    reads_to_skip: u32,
}

impl Link for PlayerLink {
    fn send(&mut self, _: NetAddress, bytes: &[u8]) {
        _ = self.socket.send(bytes);
    }

    fn receive(&mut self, buffer: &mut [u8]) -> Option<(NetAddress, usize)> {
        if self.reads_to_skip > 0 {
            self.reads_to_skip -= 1;
            return None;
        }
        let length = self.socket.recv(buffer).ok();
        if length.is_none() {
            self.reads_to_skip = BareClient::STEP_TICKS - 1;
        }
        Some((self.server, length?))
    }
}
