//! Whole frames of an eight-boat battle, for the player who hosts it.

use std::net::{Ipv4Addr, SocketAddrV4};

use halocline::shell::bench::net::{Choice, Deckhand, Door, PORT, Session, Want};
use halocline::shell::bench::{Catalogue, Filter, TICKS_PER_SECOND as SECOND};
use halocline::shell::wire::{Ether, Weather};
use halocline::shell::{Action, Buttons, Event};

use crate::frames::Frames;
use crate::meter;
use crate::shell::{Checkout, Shell};

/// The ether's first station.
const HOST: Ipv4Addr = Ipv4Addr::new(10, 0, 0, 1);
/// By now the teams have met.
const WARM_UP_TICKS: u32 = 25 * SECOND;
const MEASURED_TICKS: u32 = 10 * SECOND;

/// The other players.
struct Guests {
    ether: Ether,
    players: Vec<Deckhand>,
    filter: Filter,
}

impl Guests {
    fn call(ether: Ether, count: usize) -> Self {
        let catalogue = Catalogue::load(&Checkout).expect("the boats load");
        let guest = |_| {
            let mut session = Session::new(Box::new(ether.station()), catalogue.clone());
            session.choose(Choice {
                is_ready: true,
                ..Choice::default()
            });
            session.call(Door::At(SocketAddrV4::new(HOST, PORT)), Some(Want::Quick));
            Deckhand::new(session)
        };
        Self {
            players: (0..count).map(guest).collect(),
            filter: Filter::load(&Checkout).expect("the lists load"),
            ether,
        }
    }

    fn tick(&mut self) {
        self.ether.tick();
        for player in &mut self.players {
            player.tick(&Checkout, &self.filter).expect("a guest plays");
        }
    }
}

/// The host keys a message in the second half of every ten seconds, with the morse panel open.
fn keying(tick: u32) -> Option<Event> {
    // Where the key goes down and up in a letter C and the gap after it.
    const EDGES: [u32; 8] = [0, 12, 16, 20, 24, 36, 40, 44];
    const LETTER_TICKS: u32 = 60;
    let edge = EDGES.iter().position(|&at| at == tick % LETTER_TICKS);
    let edge = edge.filter(|_| tick / (5 * SECOND) % 2 == 1)?;
    let action = [Action::Press, Action::Release][edge % 2](Buttons::Y);
    Some(Event { moment: 0, action })
}

/// Bots have the seats that the guests leave.
pub fn measure(map: &str, guest_count: usize) {
    let ether = Ether::new(1, Weather::default());
    let options = format!("--scene battle-{map} --host lan --autopilot --set mode=timed");
    let mut host = Shell::new(&options, Box::new(Checkout), Box::new(ether.station()));
    host.finish_loading();
    let mut guests = Guests::call(ether, guest_count);
    // Through the lobby, which stands over a scene of its own, and the match's load.
    for is_loading in [false, true] {
        while host.game.is_loading() == is_loading {
            guests.tick();
            host.tick(&[]);
        }
    }
    for tick in 0..WARM_UP_TICKS {
        guests.tick();
        // Lists grow to their size in the first frames.
        match tick < WARM_UP_TICKS - SECOND {
            true => host.tick(&[]),
            false => host.play(&[]),
        }
    }
    meter::watch_data();
    let mut frames = Frames::default();
    for tick in 0..MEASURED_TICKS {
        guests.tick();
        frames.add(&mut host, keying(tick).as_slice());
    }
    let is_playing = |guest: &Deckhand| guest.beat > WARM_UP_TICKS + MEASURED_TICKS - SECOND;
    assert!(guests.players.iter().all(is_playing), "a guest is missing");
    let title = format!("Hosting in {map}, with {guest_count} guests and bots for the rest");
    frames.report(&title, "battle", &host);
}
