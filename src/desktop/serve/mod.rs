//! `halocline serve`: a server on this machine's clock, sockets, cores, files and signals.
//!
//! | Module | Holds |
//! |---|---|
//! | `flags`, `config_file`, `ban_file` | What the operator gives |
//! | `setup` | Those, gathered into a configuration |
//! | `listen`, `sockets` | Opening the sockets, and the threads that read and send on them |
//! | `websockets` | The connections of browsers, and their thread |
//! | `main_loop` | One tick, with its rooms side by side |
//! | `log`, `status` | Standard output, and the figures that it gives now and then |

mod ban_file;
mod config_file;
mod flags;
mod listen;
mod log;
mod main_loop;
mod setup;
mod sockets;
mod status;
mod websockets;

use std::ffi::OsString;
use std::io;

use rayon::ThreadPoolBuilder;

pub use ban_file::BanFile;
pub use config_file::ServerSettings;

use super::Outcome;
use super::files::DesktopStorage;
use super::signals::{SecondInterrupt, StopSignals};
use super::tick_timer::TickTimer;
use crate::app::platform::Sockets;
use crate::base::maths::TICKS_PER_SECOND;
use crate::net::Server;
use crate::net::transport::{Identity, Network};
use flags::ServeFlags;
use log::ServerLog;
use main_loop::MainLoop;
use setup::ServerSetup;
use sockets::ServerSockets;
use status::TickStats;
use websockets::{SocketLimits, WebSocketConfig, WebSockets};

/// Serves until a signal comes.
pub fn run(words: &[OsString]) -> Outcome {
    let flags = ServeFlags::parse(words)?;
    let signals = StopSignals::default();
    signals.install(SecondInterrupt::IsIgnored)?;
    let mut main_loop = start(&flags)?;
    while !signals.was_received() {
        main_loop.tick()?;
    }
    main_loop.server.close();
    for _ in 0..TICKS_PER_SECOND {
        main_loop.tick()?;
    }
    main_loop.log.write("stopped");
    Ok(())
}

/// Nothing is logged until all that can fail has been done, so a first line means that it serves.
fn start(flags: &ServeFlags) -> Outcome<MainLoop> {
    let mut network = super::sockets();
    let fresh = Identity::from_secret(network.entropy());
    let setup = ServerSetup::read(flags, fresh, &DesktopStorage)?;
    let (sockets, mut listening) = listen::open(&network, &flags.binds)?;
    let sockets = ServerSockets::start(sockets)?;
    let link = Box::new(sockets.clone());
    let websockets = start_websockets(&network, &setup, &mut listening)?;
    let (watcher, bans) = setup.bans.unzip();
    let pool = ThreadPoolBuilder::new().num_threads(flags.threads);
    let mut server = Server::new(link, setup.config, &mut network, &DesktopStorage)?;
    if let Some(websockets) = &websockets {
        server.also_listen_on(Box::new(websockets.clone()));
    }
    if let Some(data) = &flags.data {
        server.offer_maps(&DesktopStorage, data);
    }
    let mut main_loop = MainLoop {
        server,
        sockets,
        websockets,
        log: ServerLog::open(io::stdout()),
        pool: pool.thread_name(|_| "rooms".into()).build()?,
        ban_changes: watcher.map(|it| it.spawn()).transpose()?,
        timer: TickTimer::start(),
        stats: TickStats::default(),
        status_ticks: flags.status_ticks,
    };
    for line in listening.iter().chain(&setup.notes) {
        main_loop.log.write(line);
    }
    if let Some(bans) = bans {
        main_loop.set_bans(bans);
    }
    Ok(main_loop)
}

/// Listens for browsers if the operator has asked for that, and adds lines for the log to `notes`.
fn start_websockets(
    network: &Sockets,
    setup: &ServerSetup,
    notes: &mut Vec<String>,
) -> Outcome<Option<WebSockets>> {
    if setup.websockets.is_empty() {
        return Ok(None);
    }
    let (listeners, listening) = listen::open_tcp(network, &setup.websockets)?;
    notes.extend(listening);
    let wanted = SocketLimits::for_connections(setup.config.limits());
    let limits = wanted.fitted_to_system();
    if limits != wanted {
        let total = limits.total;
        notes.push(format!(
            "the limit on open files leaves room for only {total} WebSockets"
        ));
    }
    let config = WebSocketConfig {
        limits,
        proxies: setup.proxies.clone(),
        page: setup.config.page,
    };
    Ok(Some(WebSockets::start(listeners, config)?))
}
