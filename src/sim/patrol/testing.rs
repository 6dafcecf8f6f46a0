//! Plays whole patrols without drawing, for tests and benchmarks.

use std::sync::Arc;

use super::{Choice, NodeId, Patrol, PatrolRules, PatrolState, Phase, Role};
use crate::base::assets::RepoStorage;
use crate::sim::heist::AssetCache;
use crate::sim::heist::play::testing::load;
use crate::sim::heist::play::{Heist, HeistAutopilot, HeistInput};
use crate::sim::loadout::{Catalogue, Loadout};
use crate::sim::mission::testing::{MINUTE, step_autopilot};
use crate::sim::mission::{Debrief, PatrolPart, PlaySession};
use crate::sim::sea::{Controls, World};

/// A leg or a boarding that has lasted this long is stuck.
const PATIENCE_TICKS: u32 = 12 * MINUTE;

/// Who has the controls in legs and boardings.
#[derive(Clone, Copy, PartialEq)]
pub enum Helm {
    Autopilot,
    Nobody,
}

/// The game's own rules and maps, from which any number of patrols can start.
pub struct PatrolFixture {
    pub rules: Arc<PatrolRules>,
    catalogue: Catalogue,
    worlds: Vec<(&'static str, World)>,
}

pub struct LoggedLeg {
    id: NodeId,
    /// Its last objective.
    task: String,
    /// `None` if it was stuck, which ends the patrol.
    debrief: Option<Debrief>,
}

/// A patrol that has been played.
pub struct Logged {
    pub patrol: Patrol,
    pub legs: Vec<LoggedLeg>,
}

impl PatrolFixture {
    pub fn load() -> Self {
        let rules = PatrolRules::load(&RepoStorage).unwrap();
        let world = |map| (map, World::load(&RepoStorage, map).unwrap());
        Self {
            worlds: rules.seas.iter().map(|sea| world(sea.map.0)).collect(),
            rules: Arc::new(rules),
            catalogue: Catalogue::load(&RepoStorage).unwrap(),
        }
    }

    pub fn world(&self, map: &str) -> &World {
        &self.worlds.iter().find(|it| it.0 == map).unwrap().1
    }

    /// A new patrol in the starting boat.
    pub fn start(&self, seed: u64, difficulty: u8) -> Patrol {
        let state = PatrolState::new(seed, difficulty, Loadout::default());
        Patrol::new(self.rules.clone(), state)
    }

    /// The patrol of seed 1, when it has come to the first node of a role.
    #[cfg(test)]
    pub fn at(&self, role: Role, difficulty: u8, phase: Phase) -> Patrol {
        skip_to(self.start(1, difficulty), role, phase)
    }

    /// The start of a node's leg, and its world.
    pub fn session(&self, patrol: &Patrol, id: NodeId) -> (PlaySession, World) {
        let outlook = patrol.outlook(id);
        let info = outlook.mission(&RepoStorage).unwrap();
        let mut world = self.world(&info.map).clone();
        info.weather.apply_to(&mut world, &RepoStorage).unwrap();
        let params = outlook.scene_params(PatrolPart::Leg);
        let session = PlaySession::new(&info, &world, &self.catalogue, &params, &RepoStorage);
        (session.unwrap(), world)
    }

    /// Plays the leg in hand to its result, unless it is stuck.
    fn sail(&self, patrol: &mut Patrol, id: NodeId, helm: Helm) -> LoggedLeg {
        let (mut session, world) = self.session(patrol, id);
        let mut task = String::new();
        while session.result().is_none() && session.battle.tick < PATIENCE_TICKS {
            if let Some(view) = session.objective().filter(|view| view.text != task) {
                task = view.text.into();
            }
            match helm {
                Helm::Autopilot => step_autopilot(&mut session, &world),
                Helm::Nobody => session.step(&world, Controls::default()),
            }
            patrol.watch_leg(&session);
        }
        patrol.finish_leg(&session);
        LoggedLeg {
            id,
            task,
            debrief: session.result().cloned(),
        }
    }

    /// The start of the boarding in hand.
    pub fn heist(patrol: &Patrol) -> Heist {
        let outlook = patrol.outlook(patrol.here().unwrap());
        let params = outlook.scene_params(PatrolPart::Boarding);
        let def = outlook.boarding(&RepoStorage).unwrap();
        Heist::new(def, AssetCache::default(), params.seed, params.difficulty)
    }

    /// Plays the boarding in hand, and gives it up if it is stuck.
    fn board(patrol: &mut Patrol, helm: Helm) {
        let mut heist = Self::heist(patrol);
        let mut autopilot = HeistAutopilot::default();
        for _ in 0..PATIENCE_TICKS {
            heist.end_cutscene();
            load(&mut heist);
            heist.tick(&match helm {
                Helm::Autopilot => autopilot.input(&heist),
                Helm::Nobody => HeistInput::default(),
            });
            patrol.watch_boarding(&heist);
            if patrol.finish_boarding(&heist, 0).is_some() {
                return;
            }
        }
        patrol.choose(Choice::LeaveHer);
    }

    /// Plays a patrol until it is over or stuck.
    pub fn play_out(
        &self,
        mut patrol: Patrol,
        helm: Helm,
        mut choose: impl FnMut(&Patrol) -> Option<Choice>,
    ) -> Logged {
        let mut legs = Vec::new();
        while let Some(choice) = choose(&patrol).filter(|_| !patrol.state().is_over()) {
            assert!(patrol.choose(choice), "{choice:?}");
            match (patrol.state().phase, patrol.here()) {
                (Phase::AtSea, Some(id)) => legs.push(self.sail(&mut patrol, id, helm)),
                (Phase::Aboard(_), _) => Self::board(&mut patrol, helm),
                _ => {}
            }
            if legs.last().is_some_and(|leg| leg.debrief.is_none()) {
                break;
            }
        }
        Logged { patrol, legs }
    }
}

/// A patrol when it has come to the first node of a role.
pub fn skip_to(patrol: Patrol, role: Role, phase: Phase) -> Patrol {
    let mut nodes = (0..super::LEGS).flat_map(|depth| patrol.chart.column(depth));
    let NodeId { depth, lane } = nodes.find(|&id| patrol.kind(id).role == role).unwrap();
    let visit = super::Visit {
        lane: lane as u8,
        is_lost: false,
    };
    let state = PatrolState {
        route: vec![visit; depth + 1],
        phase,
        ..patrol.state.clone()
    };
    Patrol::new(patrol.rules.clone(), state)
}

impl Logged {
    pub fn is_won(&self) -> bool {
        self.patrol.state().phase == Phase::Won
    }

    pub fn minutes(&self) -> f32 {
        self.patrol.state().ticks as f32 / MINUTE as f32
    }

    /// A line for the patrol, and one for each leg.
    pub fn describe(&self) -> String {
        let state = self.patrol.state();
        let mut text = format!(
            "seed {}: {:?} in {:.1} min, {} legs lost, {} tows, {} of {} boardings, {} salvage",
            state.seed,
            state.phase,
            self.minutes(),
            state.legs_lost(),
            state.tows_used,
            state.boardings[1],
            state.boardings[0],
            state.salvage,
        );
        for LoggedLeg { id, task, debrief } in &self.legs {
            let node = self.patrol.chart.node(*id);
            let modifier = self.patrol.outlook(*id).modifier();
            let result = debrief.as_ref().map_or("stuck".into(), |it| {
                let (seconds, damage) = (it.ticks * 60 / MINUTE, it.combat_stats.damage_taken);
                format!(
                    "{:?} {seconds} s {damage:.0} damage: {}",
                    it.outcome, it.reason
                )
            });
            text += &format!(
                "\n    {} {} risk {} {}: {result} ({task})",
                self.patrol.kind(*id).id,
                node.map,
                node.risk,
                modifier.map_or("plain", |it| &it.id),
            );
        }
        text
    }
}
