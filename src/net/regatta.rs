//! A server and players on a network in memory, each player a bot at a real session's controls. The
//! tests and the benchmark both play on it.

use std::net::{Ipv4Addr, SocketAddrV4};
use std::rc::Rc;

use super::atlas::Atlas;
use super::{Choice, Door, Mail, PORT, Replica, Results, Rules, Server, Session, Want, tidy_name};
use crate::bots::{Bot, Skill};
use crate::chat::{Kin, Message, Name};
use crate::combat::Battle;
use crate::content::{Mistake, Storage};
use crate::contest::Arena;
use crate::filter::Filter;
use crate::sea::Controls;
use crate::wire::{Aerial, Ether, Network, Weather};

/// A player's copy of a match, and the bot who sails for them.
pub struct Aboard {
    /// What makes the copy.
    pub replica: Replica,
    /// The copy.
    pub battle: Battle,
    arena: Rc<Arena>,
    bot: Bot,
}

/// A player.
pub struct Sailor {
    /// Their connection.
    pub session: Session,
    /// Their machine.
    pub ip: Ipv4Addr,
    /// While they are in a match.
    pub aboard: Option<Aboard>,
    /// Controls to use in place of the bot's.
    pub hands: Option<Controls>,
    /// While this is set, their game stands still.
    pub is_frozen: bool,
    /// All the chat that has come.
    pub heard: Vec<(Name, Kin, Message)>,
    /// The results of each match.
    pub results: Vec<Results>,
    /// The corrections to their own boat, as shares of its length.
    pub corrections: Vec<f32>,
}

/// The network, and all who are on it.
pub struct Regatta<'a> {
    /// The network.
    pub ether: Ether,
    /// Once it is started.
    pub server: Option<Server>,
    /// The players.
    pub sailors: Vec<Sailor>,
    storage: &'a dyn Storage,
    atlas: Atlas,
    filter: Filter,
}

impl<'a> Regatta<'a> {
    /// One with nobody on it.
    pub fn new(seed: u64, weather: Weather, storage: &'a dyn Storage) -> Result<Self, Mistake> {
        Ok(Self {
            ether: Ether::new(seed, weather),
            server: None,
            sailors: Vec::new(),
            storage,
            atlas: Atlas::new(crate::fleet::Catalogue::load(storage)?, true),
            filter: Filter::load(storage)?,
        })
    }

    /// Starts a server on a machine of its own.
    pub fn serve(&mut self, rules: Rules) -> Result<Door, Mistake> {
        let mut aerial = self.ether.station();
        let address = SocketAddrV4::new(aerial.ip(), PORT);
        let (link, _) = aerial.udp(address).map_err(Mistake::new)?;
        let secret = [aerial.entropy(), aerial.entropy()];
        self.server = Some(Server::new(link, rules, 16, secret, self.storage)?);
        Ok(Door::At(address))
    }

    /// Adds a player who is offline, on a machine of their own.
    pub fn add(&mut self, choice: Choice) -> &mut Sailor {
        let aerial = self.ether.station();
        self.add_on(aerial, &format!("P{}", self.sailors.len()), choice)
    }

    /// Adds one on a given machine.
    pub fn add_on(&mut self, aerial: Aerial, name: &str, choice: Choice) -> &mut Sailor {
        let ip = aerial.ip();
        let mut session = Session::new(Box::new(aerial), self.atlas.catalogue.clone());
        session.introduce(tidy_name(name), Skill::Able);
        session.choose(choice);
        self.sailors.push_mut(Sailor {
            session,
            ip,
            aboard: None,
            hands: None,
            is_frozen: false,
            heard: Vec::new(),
            results: Vec::new(),
            corrections: Vec::new(),
        })
    }

    /// Adds a player who calls a host.
    pub fn join(&mut self, door: &Door, want: Want, choice: Choice) {
        self.add(choice).session.call(door.clone(), Some(want));
    }

    /// Gives the network and every player a tick, but not the server.
    pub fn tick_sailors(&mut self) -> Result<(), Mistake> {
        self.ether.tick();
        let mut awake = self.sailors.iter_mut().filter(|sailor| !sailor.is_frozen);
        awake.try_for_each(|sailor| sailor.tick(&mut self.atlas, self.storage, &self.filter))
    }

    /// Gives everything a tick.
    pub fn tick(&mut self) -> Result<(), Mistake> {
        self.tick_sailors()?;
        self.server
            .iter_mut()
            .try_for_each(|server| server.tick(self.storage))
    }
}

impl Sailor {
    /// Does as `Game` does with a session, with loading that takes no time.
    fn tick(
        &mut self,
        atlas: &mut Atlas,
        storage: &dyn Storage,
        filter: &Filter,
    ) -> Result<(), Mistake> {
        self.session.tick(storage, filter)?;
        let room = self.session.room();
        if let Some(results) = room.and_then(|(_, room)| room.results)
            && self
                .results
                .last()
                .is_none_or(|last| last.round != results.round)
        {
            self.results.push(results);
        }
        let berth = room.and_then(|(seat, room)| Some((room.fixture?, seat)));
        self.aboard
            .take_if(|it| Some((it.replica.fixture, it.replica.seat)) != berth);
        if let Some((fixture, seat)) = berth.filter(|_| self.aboard.is_none()) {
            let arena = atlas.arena(fixture.map_name(), storage)?;
            let (replica, battle) = Replica::new(fixture, seat, &arena.place, &atlas.catalogue);
            let bot = Bot::new(Skill::Ace, self.ip.to_bits().into());
            self.aboard = Some(Aboard {
                replica,
                battle,
                arena,
                bot,
            });
        }
        while let Some(mail) = self.session.mail() {
            match (mail, &mut self.aboard) {
                (Mail::Said(name, kin, message), _) => self.heard.push((name, kin, message)),
                (Mail::Snapshot(snapshot), Some(aboard)) => aboard.replica.receive(snapshot),
                (Mail::Reconnected, Some(aboard)) => aboard.replica.reconnect(),
                _ => {}
            }
        }
        if let Some(Aboard {
            replica,
            battle,
            arena,
            bot,
        }) = &mut self.aboard
        {
            let controls = self
                .hands
                .unwrap_or_else(|| replica.pilot(bot, battle, &arena.place, &arena.chart));
            replica.step(controls, battle, &arena.place);
            self.corrections.extend(
                replica
                    .correction_m()
                    .map(|metres| metres / battle.subs[0].stats.length_m),
            );
            replica
                .orders()
                .into_iter()
                .for_each(|orders| self.session.steer(orders));
        }
        Ok(())
    }
}
