//! A real `halocline serve`, and what its log and Linux's `/proc` say of it.

use std::io::{BufRead, BufReader};
use std::net::SocketAddr;
use std::process::{Child, Command, Stdio};
use std::sync::{Arc, Mutex};
use std::{env, fs, thread};

use crate::desktop::Outcome;

/// The sums of the log's status lines.
#[derive(Clone, Copy, Default)]
pub struct TickCounts {
    pub all: f64,
    pub late: f64,
}

/// It is killed on drop.
pub struct ServerProcess {
    child: Child,
    ticks: Arc<Mutex<TickCounts>>,
}

impl ServerProcess {
    /// Starts a server, and returns it with the address that it listens on.
    pub fn start(rooms: usize) -> Outcome<(Self, SocketAddr)> {
        let child = Command::new(env::current_exe()?)
            .args(["serve", "--bind", "127.0.0.1:0", "--status-seconds", "1"])
            .args(["--rooms", &rooms.to_string()])
            .env("HALOCLINE_LOOPBACK", "1")
            .stdout(Stdio::piped())
            .spawn()?;
        let ticks = Arc::<Mutex<TickCounts>>::default();
        let mut server = Self {
            child,
            ticks: ticks.clone(),
        };
        let log = server.child.stdout.take().ok_or("the server has no log")?;
        let mut lines = BufReader::new(log).lines().map_while(Result::ok);
        let first = lines.next().ok_or("the server did not start")?;
        let address = first.rsplit(' ').next().unwrap_or("").parse()?;
        thread::spawn(move || {
            for line in lines {
                let mut ticks = ticks.lock().unwrap();
                ticks.all += number_after(&line, " ticks=").unwrap_or(0.0);
                ticks.late += number_after(&line, " late=").unwrap_or(0.0);
            }
        });
        Ok((server, address))
    }

    pub fn id(&self) -> u32 {
        self.child.id()
    }

    pub fn ticks(&self) -> TickCounts {
        *self.ticks.lock().unwrap()
    }

    pub fn peak_mib(&self) -> Outcome<f64> {
        let status = fs::read_to_string(format!("/proc/{}/status", self.id()))?;
        Ok(number_after(&status, "VmHWM:")? / 1024.0)
    }
}

impl Drop for ServerProcess {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}

/// A process's CPU time so far in seconds, user and kernel.
#[derive(Clone, Copy, Default)]
pub struct CpuTime {
    pub all: f64,
    pub main_thread: f64,
    pub socket_threads: f64,
}

impl CpuTime {
    pub fn of(process: u32) -> Outcome<Self> {
        let mut time = Self::default();
        for task in fs::read_dir(format!("/proc/{process}/task"))? {
            let task = task?.path();
            // A thread may end meanwhile.
            let read = |name| fs::read_to_string(task.join(name)).unwrap_or_default();
            let seconds = number_after(&read("schedstat"), "").unwrap_or(0.0) / 1e9;
            time.all += seconds;
            if task.ends_with(process.to_string()) {
                time.main_thread += seconds;
            } else if read("comm").starts_with("socket") {
                time.socket_threads += seconds;
            }
        }
        Ok(time)
    }
}

/// The seconds for which the machine's cores have been idle, summed.
pub fn idle_s() -> Outcome<f64> {
    number_after(&fs::read_to_string("/proc/uptime")?, " ")
}

/// The UDP datagrams that the machine has dropped on arrival, as for a full buffer.
pub fn dropped_datagrams() -> Outcome<f64> {
    let table = fs::read_to_string("/proc/net/snmp")?;
    let mut rows = table.lines().filter(|row| row.starts_with("Udp:"));
    let (names, values) = rows.next().zip(rows.next()).ok_or("no UDP in /proc")?;
    let mut columns = names.split(' ').zip(values.split(' '));
    let errors = columns.find(|(name, _)| *name == "InErrors");
    Ok(errors.ok_or("no InErrors in /proc")?.1.parse()?)
}

fn number_after(text: &str, label: &str) -> Outcome<f64> {
    let (_, rest) = (text.split_once(label)).ok_or_else(|| format!("no `{label}`"))?;
    Ok(rest.split_whitespace().next().unwrap_or("").parse()?)
}
