//! Runs a game in a stand-in for the console's front end, and fails at a panic, an invalid frame or
//! a leak.

use std::fs;
use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::panic::{self, AssertUnwindSafe};
use std::path::Path;

use crate::app::game::testing::probe;
use crate::app::platform::{Game, HardwareModel, Options};
use crate::base::assets::{RepoStorage, Storage};
use crate::base::maths::TICKS_PER_SECOND as SECOND;
use crate::base::testing::FakeSdCard;
use crate::desktop::Outcome;
use crate::gpu::frame::{Frame, STREAM_BYTES};
use crate::gpu::pica::Pica;
use crate::net::testing::{LinkConditions, SimHost, SimNetwork};
use crate::net::transport::{Identity, Network};
use crate::net::{DEFAULT_PORT, HostRules, RoomTick, Server, ServerConfig};
use crate::sim::bots::Skill;

/// The heap may gain this much, since lists such as that of the uploads keep the most room that they
/// have ever needed. The linear heap may gain nothing.
const HEAP_SLACK_BYTES: i64 = 512 << 10;
/// A load that takes more ticks than this will never end.
const LONGEST_LOAD_TICKS: u32 = 30 * SECOND;
/// A data folder, and the scenes that it holds.
const CUSTOM_FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/samples/own-v1");
pub const CUSTOM_SCENES: [&str; 3] = ["missions/errand", "maps/cove", "decks/ferry"];
const LINK_CONDITIONS: LinkConditions = LinkConditions {
    loss: 0.05,
    delay_ms: 50,
    jitter_ms: 20,
    duplicate: 0.01,
    reorder: 0.01,
};

/// Everything whose allocations count towards the heap.
pub struct SoakWorld {
    pub game: Game,
    pub frame: Frame,
    pub card: FakeSdCard,
    stream: Vec<u32>,
    network: SimNetwork,
    game_ip: IpAddr,
    /// Another machine, and the server that it may be running.
    host: SimHost,
    server: Option<Server>,
}

impl SoakWorld {
    /// Starts a server afresh, and returns its address.
    pub fn start_server(&mut self) -> Outcome<String> {
        self.server = None;
        let (link, _) =
            (self.host).udp(SocketAddr::new(Ipv4Addr::UNSPECIFIED.into(), DEFAULT_PORT))?;
        let rules = HostRules {
            rooms: 4,
            match_ticks: None,
            skill: Skill::Able,
        };
        self.server = Some(Server::new(
            link,
            ServerConfig::new(rules, Identity::from_secret([9; 32])),
            &mut self.host,
            &RepoStorage,
        )?);
        Ok(self.host.ip().to_string())
    }

    pub fn stop_server(&mut self) {
        self.server = None;
    }

    /// Lets a tick pass on the network.
    pub fn tick_network(&mut self) -> Outcome {
        self.network.tick();
        if let Some(server) = &mut self.server {
            server.tick(&RepoStorage, RoomTick::run_in_turn)?;
        }
        Ok(())
    }

    /// Simulates a closed lid for `ticks`, while the network goes on.
    pub fn sleep(&mut self, ticks: u32) -> Outcome {
        self.game.pause();
        self.network.cut_off(self.game_ip, true);
        (0..ticks).try_for_each(|_| self.tick_network())?;
        self.network.cut_off(self.game_ip, false);
        self.game.wake((ticks * 1000 / SECOND).into());
        Ok(())
    }
}

/// The bytes in use: of the heap since the game was made, and of the linear heap. VRAM holds only the
/// targets, which are made once.
#[derive(Clone, Copy)]
struct MemoryUse {
    heap: i64,
    linear: usize,
}

/// A game, with the checks on its frames and memory.
pub struct SoakRig {
    world: SoakWorld,
    pica: Pica,
    heap: i64,
    /// Memory use when the scene had just loaded.
    memory_at_load: Option<MemoryUse>,
    title_checkpoints: Vec<MemoryUse>,
    load_frames: u32,
    boats: usize,
    /// The most that the heap has gained within a scene.
    scene_gain: i64,
    /// Runs after each frame is built. Tests use it to show that the checks can fail.
    pub sabotage: fn(&mut SoakWorld),
}

impl SoakRig {
    /// A game that is loading its title, with salvage to spend and scenes of the player's own.
    pub fn new(seed: u64, model: HardwareModel) -> Outcome<Self> {
        let network = SimNetwork::new(seed, LINK_CONDITIONS);
        let host = network.add_machine();
        let machine = network.add_machine();
        let card = FakeSdCard::default();
        for folder in fs::read_dir(CUSTOM_FOLDER)? {
            for file in fs::read_dir(folder?.path())? {
                let path = file?.path();
                let on_card = Path::new("d").join(path.strip_prefix(CUSTOM_FOLDER)?);
                card.write(&on_card, &fs::read(&path)?)?;
            }
        }
        let options = Options {
            seed: Some(seed),
            data: Some("d".into()),
            model,
            ..Options::default()
        };
        let game_ip = machine.ip();
        let mut game = Game::new(options, Box::new(card.clone()), Box::new(machine), seed)?;
        probe::profile_mut(&mut game).progress.salvage = 20_000;
        Ok(Self {
            world: SoakWorld {
                game_ip,
                game,
                frame: Frame::default(),
                stream: vec![0; STREAM_BYTES / 4],
                server: None,
                card,
                network,
                host,
            },
            pica: Pica::new()?,
            heap: 0,
            memory_at_load: None,
            title_checkpoints: Vec::new(),
            load_frames: 0,
            boats: 0,
            scene_gain: 0,
            sabotage: |_| {},
        })
    }

    pub fn game(&self) -> &Game {
        &self.world.game
    }

    /// Runs `work` on the world, counts what it leaves on the heap, and turns a panic into an
    /// error.
    pub fn with<T>(&mut self, work: impl FnOnce(&mut SoakWorld) -> Outcome<T>) -> Outcome<T> {
        let mut done = None;
        let counted = allocation_counter::measure(|| {
            let work = AssertUnwindSafe(|| work(&mut self.world));
            done = Some(panic::catch_unwind(work));
        });
        self.heap += counted.bytes_current;
        done.ok_or("nothing was done")?.unwrap_or_else(|panic| {
            let text = panic.downcast_ref::<String>().map(String::as_str);
            let text = text.or(panic.downcast_ref::<&str>().copied());
            Err(format!("a panic: {}", text.unwrap_or_default()).into())
        })
    }

    /// Builds and validates a frame, and checks that memory has not grown since the scene was
    /// loaded.
    pub fn draw(&mut self) -> Outcome {
        let sabotage = self.sabotage;
        self.with(|world| {
            world.game.draw(&mut world.frame, &mut world.stream);
            sabotage(world);
            Ok(())
        })?;
        let SoakWorld { frame, stream, .. } = &self.world;
        (self.pica.validate(frame, bytemuck::cast_slice(stream)))
            .map_err(|fault| format!("an invalid frame: {fault}"))?;
        if self.game().is_loading() {
            self.memory_at_load = None;
            self.load_frames += 1;
        } else {
            self.load_frames = 0;
        }
        if self.load_frames > LONGEST_LOAD_TICKS {
            return Err("a load that never ends".into());
        }
        // Each boat that a mission spawns has a bot, whose navigation grid is on the heap.
        let boats = probe::boats(self.game());
        if std::mem::replace(&mut self.boats, boats) < boats {
            self.memory_at_load = None;
        }
        if self.is_steady() {
            let now = self.memory();
            let gain = heap_gain(
                *self.memory_at_load.get_or_insert(now),
                now,
                "the scene was loaded",
            )?;
            self.scene_gain = self.scene_gain.max(gain);
        }
        Ok(())
    }

    /// Whether memory should be stable: nothing is loading or being uploaded, and nothing is held
    /// beside the scene, such as the shipyard or an online room that was entered from the title.
    pub fn is_steady(&self) -> bool {
        let game = self.game();
        !(game.is_loading()
            || !self.world.frame.uploads.is_empty()
            || probe::is_in_shipyard(game)
            || game.is_online() && probe::scene(game).is_backdrop())
    }

    /// Call this at the title, in the same state each time. Memory must be as it was at the first
    /// call.
    pub fn check_memory_at_title(&mut self) -> Outcome {
        let now = self.memory();
        self.title_checkpoints.push(now);
        heap_gain(
            self.title_checkpoints[0],
            now,
            "the game was first at the title",
        )
        .map(drop)
    }

    /// The most that the heap has gained: within a scene, over the first half of the title
    /// checkpoints, and over the second half. A list that grows to its working size shows in one
    /// half, and a leak in both.
    pub fn heap_gains(&self) -> [i64; 3] {
        let most = |count| {
            self.title_checkpoints
                .iter()
                .take(count)
                .map(|it| it.heap)
                .max()
        };
        let all = self.title_checkpoints.len();
        let [first, half, all] = [1, all / 2 + 1, all].map(|count| most(count).unwrap_or(0));
        [self.scene_gain, half - first, all - half]
    }

    fn memory(&self) -> MemoryUse {
        MemoryUse {
            heap: self.heap,
            linear: self.pica.linear_bytes(),
        }
    }
}

/// The heap's gain, or an error if it or the linear heap has gained too much.
fn heap_gain(then: MemoryUse, now: MemoryUse, since: &str) -> Outcome<i64> {
    match (now.heap - then.heap, now.linear.saturating_sub(then.linear)) {
        (_, bytes @ 1..) => {
            Err(format!("the linear heap has grown by {bytes} bytes since {since}").into())
        }
        (bytes, _) if bytes > HEAP_SLACK_BYTES => {
            Err(format!("the heap has grown by {bytes} bytes since {since}").into())
        }
        (bytes, _) => Ok(bytes),
    }
}
