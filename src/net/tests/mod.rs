//! Tests of hosts and clients on a simulated network, and the helpers that they share.

mod abilities;
mod boat_state;
mod codes;
mod consent;
mod corrupt;
mod custom_maps;
mod host_migration;
mod idlers;
mod malformed;
mod matches;
mod ranks;
mod replays;
mod rooms;
mod seats;
mod servers;
mod visibility;

use std::net::SocketAddr;

use super::testing::{ClientMatch, LinkConditions, NetHarness, TestClient};
use super::transport::{Identity, Network};
use super::*;
use crate::base::assets::RepoStorage;
use crate::base::rank::Rank;
use crate::chat::{Audience, ChatMessage};
use crate::sim::bots::Skill;
use crate::sim::combat::{Battle, Team};
use crate::sim::loadout::LoadoutIds;
use crate::sim::match_rules::{SEATS, Seat};
use crate::sim::sea::{Controls, MapId};

const READY: LobbyChoice = LobbyChoice {
    loadout: LoadoutIds {
        boat: 0,
        crew: [0; 3],
    },
    map: Some(MapId::BUILT_IN[0]),
    mode: None,
    is_ready: true,
    rank: Rank::FIRST,
};
const IDLE: LobbyChoice = LobbyChoice {
    is_ready: false,
    ..READY
};

/// A network with this round trip, which varies by 40%, and this share of its packets lost.
fn conditions(round_trip_ms: u32, loss: f32) -> LinkConditions {
    LinkConditions {
        loss,
        delay_ms: round_trip_ms / 2,
        jitter_ms: round_trip_ms / 5,
        duplicate: loss / 4.0,
        reorder: loss / 4.0,
    }
}

fn new_harness(conditions: LinkConditions) -> NetHarness<'static> {
    NetHarness::new(1, conditions, &RepoStorage).unwrap()
}

fn rules(match_s: u32) -> HostRules {
    HostRules {
        rooms: 2,
        match_ticks: Some(match_s * SECOND),
        skill: Skill::Able,
    }
}

impl NetHarness<'_> {
    fn play(&mut self, seconds: u32) {
        (0..seconds * SECOND).for_each(|_| self.tick().unwrap());
    }

    /// Plays until a condition holds, and fails if that takes more than `seconds`.
    #[track_caller]
    fn within(&mut self, seconds: u32, is_so: impl Fn(&Self) -> bool) {
        for _ in 0..seconds * SECOND {
            if is_so(self) {
                return;
            }
            self.tick().unwrap();
        }
        let statuses: Vec<_> = self.clients.iter().map(|it| it.session.status()).collect();
        panic!("not after {seconds} s: {statuses:?}");
    }

    fn all(&self, is_so: impl Fn(&TestClient) -> bool) -> bool {
        self.clients.iter().all(is_so)
    }

    /// Joins `players` clients to a room of a new server, one after another, and starts their
    /// match.
    fn match_on_a_server(
        &mut self,
        players: usize,
        rules: HostRules,
        choice: LobbyChoice,
    ) -> HostAddress {
        let address = self.serve(rules).unwrap();
        self.fill(&address, players, choice);
        address
    }

    /// Adds a player who hosts a room and is not ready.
    fn host_on_lan(&mut self, code: Option<RoomCode>, options: RoomOptions) -> HostAddress {
        let host = self.add(IDLE);
        host.session.host(NetworkKind::LAN, code, options);
        let address = HostAddress::Ip(SocketAddr::new(host.ip, DEFAULT_PORT));
        self.play(1);
        address
    }

    /// Starts a match that the first player hosts.
    fn match_with_a_host(&mut self, players: usize, kind: NetworkKind) -> HostAddress {
        let host = self.add(READY);
        host.session.host(kind, None, RoomOptions::default());
        let mut address = HostAddress::Ip(SocketAddr::new(host.ip, DEFAULT_PORT));
        if kind == NetworkKind::Wireless {
            self.add(IDLE).session.browse(kind);
            self.within(5, |it| !it.clients[1].session.listings().is_empty());
            address = self.clients.remove(1).session.listings()[0].address.clone();
        }
        self.fill(&address, players, READY);
        address
    }

    fn fill(&mut self, address: &HostAddress, players: usize, choice: LobbyChoice) {
        while self.clients.len() < players {
            self.join(address, JoinRequest::QUICK_MATCH, choice);
            self.within(5, |it| it.all(TestClient::is_in_room));
        }
        self.within(8, |it| it.all(TestClient::is_playing));
    }

    /// Presses a client's masker button for one tick, and then releases every control.
    fn toggle_mask(&mut self, client: usize) {
        self.clients[client].forced_controls = Some(Controls {
            toggle_mask: true,
            ..Controls::default()
        });
        self.tick().unwrap();
        self.clients[client].forced_controls = Some(Controls::default());
    }

    /// The battle as the server has it.
    fn server_battle(&mut self) -> &mut Battle {
        let room = self.server.as_mut().unwrap().host.rooms.iter_mut().next();
        &mut room.unwrap().hosted_match.as_mut().unwrap().battle
    }
}

impl TestClient {
    fn is_in_room(&self) -> bool {
        self.session.status() == SessionStatus::InRoom
    }

    fn is_playing(&self) -> bool {
        self.is_in_room()
            && self
                .in_match
                .as_ref()
                .is_some_and(|it| it.replica.phase == MatchPhase::Live)
    }

    fn seat(&self) -> Seat {
        self.session.room().unwrap().0
    }

    fn room_state(&self) -> &RoomState {
        self.session.room().unwrap().1
    }

    fn players(&self) -> usize {
        self.session
            .room()
            .map_or(0, |(_, room)| room.present().count())
    }

    fn view(&self) -> &ClientMatch {
        self.in_match.as_ref().unwrap()
    }

    fn say(&mut self, audience: Audience, text: &str) {
        self.session.send_chat(ChatMessage::new(audience, text));
    }

    /// The chat that this client has received from players, without the bots'.
    fn chat(&self) -> Vec<&str> {
        let from_players = self
            .chat_log
            .iter()
            .filter(|chat| chat.name.starts_with('P'));
        from_players
            .map(|chat| chat.message.text.as_str())
            .collect()
    }

    #[track_caller]
    fn refusal(&self) -> Refusal {
        match self.session.status() {
            SessionStatus::Failed(SessionFailure::Refused(refusal)) => refusal,
            status => panic!("{status:?}"),
        }
    }

    #[track_caller]
    fn failure(&self) -> String {
        match self.session.status() {
            SessionStatus::Failed(why) => why.to_string(),
            status => panic!("{status:?}"),
        }
    }
}
