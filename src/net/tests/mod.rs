//! Hosts and their guests, on a network in memory.

mod hostile;
mod lies;
mod matches;
mod rooms;
mod succession;

use std::net::SocketAddrV4;

use super::regatta::{Aboard, Regatta, Sailor};
use super::*;
use crate::bots::Skill;
use crate::chat::{Audience, Message};
use crate::combat::{Battle, Team};
use crate::content::Checkout;
use crate::contest::SEATS;
use crate::sea::Controls;
use crate::wire::Weather;

const READY: Choice = Choice {
    rig: Rig {
        boat: 0,
        crew: [0; 3],
    },
    map: Some(0),
    mode: None,
    is_ready: true,
};
const IDLE: Choice = Choice {
    is_ready: false,
    ..READY
};

/// A network with this round trip, which varies by 40%, and this share of its packets lost.
fn weather(round_trip_ms: u32, loss: f32) -> Weather {
    Weather {
        loss,
        delay_ms: round_trip_ms / 2,
        jitter_ms: round_trip_ms / 5,
        duplicate: loss / 4.0,
        reorder: loss / 4.0,
    }
}

fn regatta(weather: Weather) -> Regatta<'static> {
    Regatta::new(1, weather, &Checkout).unwrap()
}

fn rules(match_s: u32) -> Rules {
    Rules {
        rooms: 2,
        match_ticks: Some(match_s * SECOND),
        skill: Skill::Able,
    }
}

impl Regatta<'_> {
    fn play(&mut self, seconds: u32) {
        (0..seconds * SECOND).for_each(|_| self.tick().unwrap());
    }

    /// Plays until something is so, which it must be within so many seconds.
    #[track_caller]
    fn within(&mut self, seconds: u32, is_so: impl Fn(&Self) -> bool) {
        for _ in 0..seconds * SECOND {
            if is_so(self) {
                return;
            }
            self.tick().unwrap();
        }
        let statuses: Vec<_> = self.sailors.iter().map(|it| it.session.status()).collect();
        panic!("not after {seconds} s: {statuses:?}");
    }

    fn all(&self, is_so: impl Fn(&Sailor) -> bool) -> bool {
        self.sailors.iter().all(is_so)
    }

    /// Puts so many in a room of a new server, one after another, and starts their match.
    fn match_on_a_server(&mut self, players: usize, rules: Rules, choice: Choice) -> Door {
        let door = self.serve(rules).unwrap();
        self.fill(&door, players, choice);
        door
    }

    /// The same, with the first player as host.
    fn match_with_a_host(&mut self, players: usize, reach: Reach) -> Door {
        let host = self.add(READY);
        host.session.host(reach, None);
        let mut door = Door::At(SocketAddrV4::new(host.ip, PORT));
        if reach == Reach::Wireless {
            self.add(IDLE).session.browse(reach);
            self.within(5, |it| !it.sailors[1].session.listings().is_empty());
            door = self.sailors.remove(1).session.listings()[0].door.clone();
        }
        self.fill(&door, players, READY);
        door
    }

    fn fill(&mut self, door: &Door, players: usize, choice: Choice) {
        while self.sailors.len() < players {
            self.join(door, Want::Quick, choice);
            self.within(5, |it| it.all(Sailor::is_in_room));
        }
        self.within(8, |it| it.all(Sailor::is_playing));
    }

    /// Has a player work the masker's switch for one tick, and then let go of everything.
    fn toggle_mask(&mut self, sailor: usize) {
        self.sailors[sailor].hands = Some(Controls {
            toggle_mask: true,
            ..Controls::default()
        });
        self.tick().unwrap();
        self.sailors[sailor].hands = Some(Controls::default());
    }

    /// The battle as the server has it.
    fn truth(&mut self) -> &mut Battle {
        let room = self.server.as_mut().unwrap().host.rooms.values_mut().next();
        &mut room.unwrap().bout.as_mut().unwrap().battle
    }
}

impl Sailor {
    fn is_in_room(&self) -> bool {
        self.session.status() == Status::InRoom
    }

    fn is_playing(&self) -> bool {
        self.is_in_room()
            && self
                .aboard
                .as_ref()
                .is_some_and(|it| it.replica.act == Act::Live)
    }

    fn seat(&self) -> usize {
        self.session.room().unwrap().0
    }

    fn roster(&self) -> &Roster {
        self.session.room().unwrap().1
    }

    fn players(&self) -> usize {
        self.session
            .room()
            .map_or(0, |(_, room)| room.present().count())
    }

    fn view(&self) -> &Aboard {
        self.aboard.as_ref().unwrap()
    }

    fn say(&mut self, audience: Audience, text: &str) {
        self.session.say(Message::new(audience, text));
    }

    /// What players have said to them.
    fn chat(&self) -> Vec<&str> {
        let from_players = self.heard.iter().filter(|(name, ..)| name.starts_with('P'));
        from_players
            .map(|(.., message)| message.text.as_str())
            .collect()
    }

    fn failure(&self) -> String {
        match self.session.status() {
            Status::Failed(why) => why,
            status => panic!("{status:?}"),
        }
    }
}
