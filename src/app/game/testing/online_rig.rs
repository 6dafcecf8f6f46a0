//! A server and its players' games, on a simulated network.

use super::player::{press, report, start_on, step, tap};
use crate::app::game::Game;
use crate::app::input::EventKind;
use crate::app::screens::Page;
use crate::app::ui::Shape;
use crate::base::assets::RepoStorage;
use crate::base::maths::TICKS_PER_SECOND as SECOND;
use crate::base::testing::FakeSdCard;
use crate::chat::{Audience, ChatMessage};
use crate::net::testing::{LinkConditions, SimHost, SimNetwork};
use crate::net::transport::{Identity, Network};
use crate::net::{
    DEFAULT_PORT, HostRules, RoomState, RoomTick, Server, ServerConfig, SessionStatus,
};
use crate::sim::bots::Skill;
use std::net::Ipv4Addr;

/// The first address that the simulated network gives out.
pub const SERVER: &str = "10.0.0.1";

pub fn card_with_server() -> FakeSdCard {
    FakeSdCard::with_files(&[("d/servers.txt", SERVER.as_bytes())])
}

pub struct OnlineRig {
    pub network: SimNetwork,
    /// The one at [`SERVER`].
    pub server: Server,
    pub games: Vec<Game>,
    server_machine: SimHost,
    other_servers: Vec<Server>,
}

/// A server with short matches, unless `change` says otherwise.
fn server_on(machine: &mut SimHost, port: u16, change: impl FnOnce(&mut ServerConfig)) -> Server {
    let (link, _) = machine.udp((Ipv4Addr::UNSPECIFIED, port).into()).unwrap();
    let rules = HostRules {
        rooms: 4,
        match_ticks: Some(2 * SECOND),
        skill: Skill::Green,
    };
    let mut config = ServerConfig::new(rules, Identity::from_secret([9; 32]));
    change(&mut config);
    Server::new(link, config, machine, &RepoStorage).unwrap()
}

impl OnlineRig {
    pub fn new() -> Self {
        Self::on_link(LinkConditions::default())
    }

    pub fn on_link(conditions: LinkConditions) -> Self {
        let network = SimNetwork::new(1, conditions);
        let mut server_machine = network.add_machine();
        Self {
            server: server_on(&mut server_machine, DEFAULT_PORT, |_| {}),
            network,
            games: Vec::new(),
            server_machine,
            other_servers: Vec::new(),
        }
    }

    /// Ends the server without a word, and starts another at its address.
    pub fn restart_server(&mut self, change: impl FnOnce(&mut ServerConfig)) {
        // A stand-in, so that the port is free.
        self.server = server_on(&mut self.server_machine, 0, |_| {});
        self.server = server_on(&mut self.server_machine, DEFAULT_PORT, change);
    }

    pub fn add_server_at(&mut self, ip: &str, change: impl FnOnce(&mut ServerConfig)) {
        let mut machine = self.network.add_machine_at(ip.parse().unwrap());
        (self.other_servers).push(server_on(&mut machine, DEFAULT_PORT, change));
    }

    pub fn add_player_on(
        &mut self,
        network: Box<dyn Network>,
        card: &FakeSdCard,
        options: &str,
    ) -> usize {
        let options = format!("--set name=CAPTAIN {options}");
        self.games.push(start_on(network, card, &options));
        self.games.len() - 1
    }

    /// Adds a player who has no name unless their card gives them one.
    pub fn add_newcomer(&mut self, card: &FakeSdCard, options: &str) -> usize {
        let network = Box::new(self.network.add_machine());
        self.games.push(start_on(network, card, options));
        self.games.len() - 1
    }

    pub fn add_player(&mut self, card: &FakeSdCard, options: &str) -> usize {
        self.add_player_on(Box::new(self.network.add_machine()), card, options)
    }

    /// Adds a player, and waits until they are in the server's public room.
    pub fn add_member(&mut self, name: &str) -> usize {
        let who = self.add_player(
            &FakeSdCard::default(),
            &format!("--join {SERVER} --set name={name}"),
        );
        self.until(|rig| rig.screen(who) == "lobby");
        who
    }

    pub fn wait(&mut self, ticks: u32) {
        for _ in 0..ticks {
            self.network.tick();
            for server in [&mut self.server]
                .into_iter()
                .chain(&mut self.other_servers)
            {
                server.tick(&RepoStorage, RoomTick::run_in_turn).unwrap();
            }
            self.games
                .iter_mut()
                .for_each(|game| game.tick(&[]).unwrap());
        }
    }

    #[track_caller]
    pub fn until(&mut self, is_so: impl Fn(&Self) -> bool) {
        for _ in 0..30 * SECOND {
            if is_so(self) {
                return;
            }
            self.wait(1);
        }
        panic!("it never came about: {:?}", self.status(0));
    }

    /// Works a player's controls, and gives the network time to answer.
    #[track_caller]
    pub fn press(&mut self, who: usize, moves: &str) {
        press(&mut self.games[who], moves);
        self.wait(SECOND / 3);
    }

    /// Touches something that is not one of the page's buttons.
    pub fn tap(&mut self, who: usize, shape: Shape) {
        step(&mut self.games[who], &tap(shape));
        self.wait(SECOND / 3);
    }

    /// Types on a real keyboard, and presses Enter.
    pub fn enter(&mut self, who: usize, text: &str) {
        assert!(self.games[who].is_typing());
        let letters: Vec<_> = text.chars().filter_map(EventKind::typing).collect();
        step(&mut self.games[who], &letters);
        self.press(who, "A");
    }

    /// Sends a message to everybody, without keying it.
    pub fn say(&mut self, who: usize, text: &str) {
        let services = &mut self.games[who].services;
        let message = ChatMessage::new(Audience::Everybody, text);
        services.comms.send_chat(message, &mut services.mixer);
    }

    pub fn page(&self, who: usize) -> Page {
        self.games[who].flow.menus.as_ref().unwrap().page()
    }

    pub fn screen(&self, who: usize) -> String {
        report(&self.games[who])["screen"]
            .as_str()
            .unwrap_or("")
            .into()
    }

    pub fn status(&self, who: usize) -> SessionStatus {
        self.games[who].services.comms.session.status()
    }

    pub fn roster(&self, who: usize) -> &RoomState {
        self.games[who].services.comms.session.room().unwrap().1
    }

    /// Whether a player's screens have these words on them.
    pub fn shows(&self, who: usize, words: &str) -> bool {
        let menus = self.games[who].flow.menus.as_ref();
        menus.is_some_and(|menus| menus.text().contains(words))
    }
}
