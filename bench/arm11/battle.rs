//! Whole frames of an eight-boat battle, for the player who hosts it.

use std::net::{Ipv4Addr, SocketAddr};

use super::frames::{FrameCosts, SchoolCore};
use super::front_end::{HeadlessFrontEnd, RelativeRomfs};
use super::meter;
use crate::app::platform::{Buttons, Event, EventKind};
use crate::base::maths::TICKS_PER_SECOND as SECOND;
use crate::chat::word_filter::WordFilter;
use crate::net::testing::LoadTestClient;
use crate::net::testing::{LinkConditions, SimNetwork};
use crate::net::transport::{Identity, Network};
use crate::net::{Credentials, DEFAULT_PORT, HostAddress, JoinRequest, LobbyChoice, NetSession};
use crate::sim::combat::{BattleEvent, PLAYER};
use crate::sim::loadout::Catalogue;

/// The address that the simulated network gives to its first host.
const HOST: Ipv4Addr = Ipv4Addr::new(10, 0, 0, 1);
/// The fight is measured, and not the hunt: from when the host has fired this many torpedoes.
const WARM_UP_SHOTS: usize = 3;
const MAX_WARM_UP_TICKS: u32 = 180 * SECOND;
const MEASURED_TICKS: u32 = 10 * SECOND;

/// The other players, simulated outside the measured spans.
struct Guests {
    network: SimNetwork,
    players: Vec<LoadTestClient>,
    filter: WordFilter,
}

impl Guests {
    fn connect(network: SimNetwork, count: usize) -> Self {
        let catalogue = Catalogue::load(&RelativeRomfs).expect("the boats load");
        let guest = |_| {
            let mut machine = network.add_machine();
            let identity = Identity::from_secret(machine.entropy());
            let mut session = NetSession::new(Box::new(machine), identity, catalogue.clone());
            session.choose(LobbyChoice {
                is_ready: true,
                ..LobbyChoice::default()
            });
            session.connect(
                HostAddress::Ip(SocketAddr::new(HOST.into(), DEFAULT_PORT)),
                Some(JoinRequest::QUICK_MATCH),
                Credentials::default(),
            );
            LoadTestClient::new(session)
        };
        Self {
            players: (0..count).map(guest).collect(),
            filter: WordFilter::load(&RelativeRomfs).expect("the lists load"),
            network,
        }
    }

    fn tick(&mut self) {
        self.network.tick();
        for player in &mut self.players {
            player
                .tick(&RelativeRomfs, &self.filter)
                .expect("a guest plays");
        }
    }
}

/// The host keys a message in the second half of every ten seconds, with the morse panel open.
fn morse_key_event(tick: u32) -> Option<Event> {
    // Where the key goes down and up in a letter C and the gap after it.
    const EDGES: [u32; 8] = [0, 12, 16, 20, 24, 36, 40, 44];
    const LETTER_TICKS: u32 = 60;
    let edge = EDGES.iter().position(|&at| at == tick % LETTER_TICKS);
    let edge = edge.filter(|_| tick / (5 * SECOND) % 2 == 1)?;
    let kind = [EventKind::Press, EventKind::Release][edge % 2](Buttons::Y);
    Some(Event { moment: 0, kind })
}

/// Plays until the host is in a fight, and returns how many ticks that took.
fn hunt(host: &mut HeadlessFrontEnd, guests: &mut Guests) -> u32 {
    let is_own_shot =
        |event: &&BattleEvent| matches!(event, BattleEvent::Launch { by: PLAYER, .. });
    let mut shots = 0;
    let ticks = (0..MAX_WARM_UP_TICKS).find(|_| {
        guests.tick();
        host.tick(&[]);
        let screen = host.game.sea_screen().expect("the match goes on");
        shots += screen
            .session
            .battle
            .events
            .iter()
            .filter(is_own_shot)
            .count();
        shots >= WARM_UP_SHOTS
    });
    ticks.expect("the host finds a fight")
}

/// Measures the host of a match. Bots fill the seats that the guests leave.
pub fn measure(map: &str, guest_count: usize, school_core: SchoolCore) {
    let network = SimNetwork::new(1, LinkConditions::default());
    let options = format!("--scene battle-{map} --host lan --autopilot --set mode=timed");
    let mut host = HeadlessFrontEnd::new(
        &options,
        Box::new(RelativeRomfs),
        Box::new(network.add_machine()),
    );
    host.finish_loading();
    let mut guests = Guests::connect(network, guest_count);
    // Ticks until the lobby's backdrop has loaded and the match has begun to load, then until it
    // has loaded.
    for is_loading in [false, true] {
        while host.game.is_loading() == is_loading {
            guests.tick();
            host.tick(&[]);
        }
    }
    let mut frames = FrameCosts::new(&mut host, school_core);
    let hunt_ticks = hunt(&mut host, &mut guests);
    // A second is drawn, so that reused lists reach their size before they are measured.
    for _ in 0..SECOND {
        guests.tick();
        host.tick_and_draw(&[]);
    }
    meter::watch_data();
    for tick in 0..MEASURED_TICKS {
        guests.tick();
        frames.add(&mut host, morse_key_event(tick).as_slice());
    }
    let is_playing = |guest: &LoadTestClient| guest.host_tick > hunt_ticks + MEASURED_TICKS;
    assert!(guests.players.iter().all(is_playing), "a guest is missing");
    let mut title = format!("Hosting in {map}, with {guest_count} guests and bots for the rest");
    if school_core == SchoolCore::InLine {
        title += ", and the school in line";
    }
    frames.report(&title, "battle", &host);
}
