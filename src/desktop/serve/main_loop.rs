//! Ticks a server on this machine's clock and cores, and logs what happens.

use std::sync::mpsc::Receiver;

use rayon::ThreadPool;
use rayon::prelude::*;

use super::ban_file::BanFile;
use super::log::ServerLog;
use super::sockets::ServerSockets;
use super::status::TickStats;
use super::websockets::WebSockets;
use crate::base::assets::Diagnostic;
use crate::desktop::files::DesktopStorage;
use crate::desktop::tick_timer::TickTimer;
use crate::net::{RoomTick, Server};

/// Fewer rooms than this are ticked sooner than another thread would wake.
const MIN_ROOMS_PER_JOB: usize = 4;

pub struct MainLoop {
    pub server: Server,
    pub sockets: ServerSockets,
    pub websockets: Option<WebSockets>,
    pub log: ServerLog,
    pub pool: ThreadPool,
    pub ban_changes: Option<Receiver<Result<BanFile, Diagnostic>>>,
    pub timer: TickTimer,
    pub stats: TickStats,
    pub status_ticks: u32,
}

impl MainLoop {
    /// Waits until a tick is due, and runs it.
    pub fn tick(&mut self) -> Result<(), Diagnostic> {
        let stall = self.timer.wait();
        if let Some(stall) = stall {
            (self.log).write(format_args!("fell {} ms behind", stall.as_millis()));
        }
        match self.ban_changes.as_ref().and_then(|it| it.try_recv().ok()) {
            Some(Ok(file)) => self.set_bans(file),
            Some(Err(cause)) => {
                (self.log).write(format_args!("the bans stay as they were: {cause}"))
            }
            None => {}
        }
        let outcome = (self.server).tick(&DesktopStorage, |rooms| run_rooms(&self.pool, rooms));
        let mut unsent = self.sockets.flush();
        if let Some(websockets) = &self.websockets {
            unsent += websockets.flush();
            websockets.drain_log().for_each(|line| self.log.write(line));
        }
        (self.server.drain_log()).for_each(|line| self.log.write(line));
        (self.stats).add(stall.unwrap_or_default() + self.timer.since_due(), unsent);
        if self.stats.ticks == self.status_ticks {
            self.log_status();
        }
        outcome
    }

    pub fn set_bans(&mut self, file: BanFile) {
        (file.bad_lines.iter().flat_map(Diagnostic::all)).for_each(|line| self.log.write(line));
        (self.log).write(format_args!("bans in force: {}", file.bans.count()));
        self.server.set_bans(file.bans);
    }

    /// A server with no rooms has nothing to say.
    fn log_status(&mut self) {
        let stats = std::mem::take(&mut self.stats);
        let rooms = self.server.rooms();
        let players = self.server.players();
        if rooms > 0 {
            (self.log).write(format_args!(
                "status: rooms={rooms} players={players} {stats}"
            ));
        }
    }
}

fn run_rooms(pool: &ThreadPool, rooms: Vec<RoomTick>) {
    if rooms.len() < 2 * MIN_ROOMS_PER_JOB {
        return RoomTick::run_in_turn(rooms);
    }
    let rooms = rooms.into_par_iter().with_min_len(MIN_ROOMS_PER_JOB);
    pool.install(|| rooms.for_each(RoomTick::run));
}
