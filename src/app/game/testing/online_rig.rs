//! A server and its players' games, on a simulated network.

use super::player::{press, report, start_on, step, tap};
use crate::app::game::Game;
use crate::app::input::EventKind;
use crate::app::screens::Page;
use crate::app::ui::Shape;
use crate::base::assets::RepoStorage;
use crate::base::maths::TICKS_PER_SECOND as SECOND;
use crate::base::testing::FakeSdCard;
use crate::net::testing::{LinkConditions, SimNetwork};
use crate::net::transport::{Identity, Network};
use crate::net::{
    DEFAULT_PORT, HostRules, RoomState, RoomTick, Server, ServerConfig, SessionStatus,
};
use crate::sim::bots::Skill;
use std::net::{Ipv4Addr, SocketAddr};

/// The first address that the simulated network gives out.
pub const SERVER: &str = "10.0.0.1";

pub struct OnlineRig {
    pub network: SimNetwork,
    pub server: Server,
    pub games: Vec<Game>,
}

impl OnlineRig {
    pub fn new() -> Self {
        let network = SimNetwork::new(1, LinkConditions::default());
        let address = SocketAddr::new(Ipv4Addr::UNSPECIFIED.into(), DEFAULT_PORT);
        let mut machine = network.add_machine();
        let (link, _) = machine.udp(address).unwrap();
        let rules = HostRules {
            rooms: 4,
            match_ticks: Some(2 * SECOND),
            skill: Skill::Green,
        };
        Self {
            server: Server::new(
                link,
                ServerConfig::new(rules, Identity::from_secret([9; 32])),
                &mut machine,
                &RepoStorage,
            )
            .unwrap(),
            network,
            games: Vec::new(),
        }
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
            self.server
                .tick(&RepoStorage, RoomTick::run_in_turn)
                .unwrap();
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
