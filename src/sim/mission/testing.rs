//! Plays whole scenes without drawing, for tests and benchmarks.

use super::{Outcome, PlaySession, Scene, SceneInfo, SceneParams};
use crate::base::assets::RepoStorage;
use crate::base::maths::TICKS_PER_SECOND;
use crate::base::rank::Rank;
use crate::chat::ChatMessage;
use crate::sim::loadout::{Catalogue, Loadout};
use crate::sim::sea::World;

pub const MINUTE: u32 = 60 * TICKS_PER_SECOND;

/// Crew who are for hire at every rank.
const SHOPPING_LIST: [&str; 3] = ["welder", "loader", "chemist"];

/// A loaded scene, from which any number of sessions can start.
pub struct SceneFixture {
    pub scene: Scene,
    info: SceneInfo,
    pub world: World,
    /// The starting boat, unless it is changed.
    pub loadout: Loadout,
    catalogue: Catalogue,
}

impl SceneFixture {
    pub fn new(scene: Scene) -> Self {
        let info = SceneInfo::load(&RepoStorage, scene).unwrap();
        let world = World::load(&RepoStorage, &info.map).unwrap();
        Self {
            scene,
            info,
            world,
            loadout: Loadout::default(),
            catalogue: Catalogue::load(&RepoStorage).unwrap(),
        }
    }

    /// Hires the crew that the earlier missions pay for at the least: one bronze each, on
    /// Easy. It buys in the order of [`SHOPPING_LIST`], and saves up for what it can't afford.
    pub fn refitted(mut self) -> Self {
        let Scene::Mission(number) = self.scene else {
            return self;
        };
        let pay = |earlier| {
            let info = SceneInfo::load(&RepoStorage, Scene::Mission(earlier)).unwrap();
            *info.script.unwrap().salvage as u32
        };
        let mut purse: u32 = (1..number).map(pay).sum();
        for id in SHOPPING_LIST {
            let member = self.catalogue.crew.iter().find(|it| it.id == id).unwrap();
            assert_eq!(
                member.rank,
                Rank::FIRST,
                "a player may lack the rank for {id}"
            );
            let Some(left) = purse.checked_sub(member.price) else {
                break;
            };
            purse = left;
            self.loadout.crew.push(id.into());
        }
        self
    }

    pub fn start(&self, difficulty: u8, seed: u64) -> PlaySession {
        let params = SceneParams {
            online_seat: None,
            mode: Default::default(),
            scene: self.scene,
            seed,
            difficulty,
            loadout: self.loadout.clone(),
        };
        PlaySession::new(
            &self.info,
            &self.world,
            &self.catalogue,
            &params,
            &RepoStorage,
        )
        .unwrap()
    }

    pub fn step_autopilot(&self, session: &mut PlaySession) {
        step_autopilot(session, &self.world);
    }

    /// Lets the autopilot play for up to ten minutes.
    pub fn play_out(&self, difficulty: u8, seed: u64) -> PlaySession {
        let mut session = self.start(difficulty, seed);
        while session.debrief().is_none() && session.battle.tick < 10 * MINUTE {
            self.step_autopilot(&mut session);
        }
        session
    }
}

pub fn step_autopilot(session: &mut PlaySession, world: &World) {
    if let Some(message) = session.autopilot_message() {
        session.receive_message(world, &ChatMessage::new(Default::default(), &message));
    }
    session.set_bow_view(session.autopilot_switches_view());
    let controls = session.autopilot_controls(world);
    session.step(world, controls);
}

/// Every built-in scene that has a mission file.
pub fn scripted_scenes() -> impl Iterator<Item = Scene> {
    Scene::all().filter(|scene| matches!(scene, Scene::Mission(_) | Scene::Periscope(_)))
}

pub fn is_won(session: &PlaySession) -> bool {
    session
        .debrief()
        .is_some_and(|debrief| debrief.outcome == Outcome::Won)
}
