//! Finds how many full rooms a real server keeps in time, over UDP on loopback, and what each costs.
//! It needs Linux.

mod generator;
mod process;
mod profile;
mod trial;

use std::num::NonZero;
use std::thread;
use std::time::Duration;

use super::{Outcome, Table};
use crate::sim::match_rules::SEATS;
use process::{CpuTime, ServerProcess};
use trial::Trial;

/// A server has this many unless it is told otherwise, and must keep time with them.
const USUAL_ROOMS: usize = 100;
/// The most that a server allows.
const GOAL_ROOMS: usize = 1000;
/// The search ends after so many more sizes, which take about 40 s each, or once it is this near.
const MAX_SIZES: usize = 5;
const PRECISION_ROOMS: usize = 20;
const IDLE_TIME: Duration = Duration::from_secs(5);

#[derive(Clone, Copy)]
struct Load {
    rooms: usize,
    /// Bots take the other seats.
    players_per_room: usize,
}

impl Load {
    fn full(rooms: usize) -> Self {
        Self {
            rooms,
            players_per_room: SEATS,
        }
    }

    fn players(self) -> usize {
        self.rooms * self.players_per_room
    }
}

pub fn measure(table: &mut Table) -> Outcome {
    measure_idle(table)?;
    let with_bots = Load {
        rooms: USUAL_ROOMS,
        players_per_room: 1,
    };
    Trial::run(with_bots, |_| false)?.add_timing("bot_rooms", true, table);
    let usual = Trial::run(Load::full(USUAL_ROOMS), Trial::keeps_time)?;
    usual.add_timing("full_rooms", true, table);
    if usual.keeps_time() {
        let most = find_most(usual, table)?;
        table.add("most_rooms", most.load.rooms as f64, None);
        most.add_timing("most_rooms", false, table);
        most.add_costs("most_rooms", table);
    }
    Ok(())
}

/// Measures one number of full rooms, whether or not they keep time.
pub fn measure_size(rooms: usize, table: &mut Table) -> Outcome {
    let trial = Trial::run(Load::full(rooms), |_| true)?;
    let name = format!("rooms_{rooms}");
    trial.add_timing(&name, false, table);
    trial.add_costs(&name, table);
    table.add(
        &format!("{name}_keep_time"),
        trial.keeps_time().into(),
        None,
    );
    Ok(())
}

fn measure_idle(table: &mut Table) -> Outcome {
    let (server, _) = ServerProcess::start(USUAL_ROOMS)?;
    let before = CpuTime::of(server.id())?.all;
    thread::sleep(IDLE_TIME);
    let cores = (CpuTime::of(server.id())?.all - before) / IDLE_TIME.as_secs_f64();
    table.add("idle_percent_of_a_core", cores * 100.0, Some(1.0));
    table.add("idle_peak_mib", server.peak_mib()?, None);
    Ok(())
}

/// Tries sizes that should nearly fill the machine until one fails, and then halves the gap.
fn find_most(mut best: Trial, table: &mut Table) -> Outcome<Trial> {
    let cores = thread::available_parallelism().map_or(1, NonZero::get) as f64;
    let mut too_many = None;
    for _ in 0..MAX_SIZES {
        let kept = best.load.rooms;
        let rooms = match too_many {
            None if kept == GOAL_ROOMS => break,
            None => {
                let nearly_full = kept as f64 * 0.9 * cores / best.cores();
                (nearly_full as usize).max(kept + 2 * PRECISION_ROOMS)
            }
            Some(failed) if failed - kept <= PRECISION_ROOMS => break,
            Some(failed) => kept.midpoint(failed),
        };
        let rooms = (rooms / 10 * 10).min(GOAL_ROOMS);
        let trial = Trial::run(Load::full(rooms), Trial::keeps_time)?;
        trial.add_timing(&format!("rooms_{rooms}"), false, table);
        if trial.keeps_time() {
            best = trial;
        } else {
            too_many = Some(rooms);
        }
    }
    Ok(best)
}
