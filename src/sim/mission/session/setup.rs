//! Sets up each kind of session: who is in the water, in what boat, and who commands them.

use std::sync::Arc;

use super::boat_models::BoatModels;
use super::kind::SessionKind;
use super::online::OnlineMatch;
use crate::base::assets::{Diagnostic, Storage};
use crate::base::maths::{FastMinMax, Rng, bearing_of};
use crate::sim::bots::{NavGrid, Skill, TourPilot};
use crate::sim::combat::{Battle, PLAYER, SIGHT_SHARE, Sub, SubId, Team};
use crate::sim::loadout::Catalogue;
use crate::sim::match_rules::{MatchSetup, MatchState, SEATS, Seat, face_off};
use crate::sim::mission::runner::MissionRunner;
use crate::sim::mission::script::{MissionScript, PerDifficulty};
use crate::sim::mission::{Scene, SceneInfo, SceneParams, transplant};
use crate::sim::sea::{BoatStats, World};

/// In a battle, the skill of the player's friends and of their enemies.
const BATTLE_SKILLS: PerDifficulty<[Skill; 2]> = PerDifficulty([
    [Skill::Able, Skill::Green],
    [Skill::Able, Skill::Able],
    [Skill::Ace, Skill::Ace],
]);

/// The inputs that every kind of session starts from.
#[derive(Clone, Copy)]
pub(super) struct SessionSetup<'a> {
    pub world: &'a World,
    pub catalogue: &'a Catalogue,
    pub params: &'a SceneParams,
}

impl SessionSetup<'_> {
    pub fn start(
        self,
        info: &SceneInfo,
        storage: &dyn Storage,
    ) -> Result<(SessionKind, Battle, BoatModels), Diagnostic> {
        let mut boat_models = BoatModels::default();
        let (kind, battle) = match (&info.script, self.params.online_seat, self.params.scene) {
            (Some(script), ..) => self.mission(script, info, storage, &mut boat_models)?,
            (_, Some((setup, seat)), _) => self.online(setup, seat, &mut boat_models),
            (.., scene) if scene.is_battle() || scene == Scene::Bench => {
                self.local_match(&mut boat_models)
            }
            _ => self.free_dive(&mut boat_models),
        };
        Ok((kind, battle, boat_models))
    }

    /// Adds the player's boat to the models, and returns its stats.
    fn player_boat(self, boat_models: &mut BoatModels) -> BoatStats {
        boat_models.add(&self.catalogue.class(&self.params.loadout).model);
        self.catalogue.stats(&self.params.loadout)
    }

    fn mission(
        self,
        script: &Arc<MissionScript>,
        info: &SceneInfo,
        storage: &dyn Storage,
        boat_models: &mut BoatModels,
    ) -> Result<(SessionKind, Battle), Diagnostic> {
        let world = self.world;
        let nav_grid = NavGrid::new(world);
        let mut script = script.clone();
        let mut stats = self.player_boat(boat_models);
        if let Some(condition) = &info.leg {
            transplant(
                Arc::make_mut(&mut script),
                world,
                &nav_grid,
                self.params.seed,
            )
            .map_err(|cause| Diagnostic::in_file(&info.name, cause))?;
            stats.knacks.old_damage.0 = (100.5 - 100.0 * condition.hull_share) as i8;
            for &(stat, change) in &condition.changes {
                stat.change(&mut stats, change);
            }
        }
        let mut battle = Battle::new(world);
        if let Some(metres) = info.visibility_m {
            battle.detection.sight_m = battle.detection.sight_m.at_most(metres * SIGHT_SHARE);
        }
        let start = script.start.get_ref().position(world);
        let bearing_rad = script.bearing_deg.to_radians();
        let mut sub = Sub::new(Team::Blue, stats, start, bearing_rad);
        sub.hull *= info.leg.as_ref().map_or(1.0, |it| it.hull_share);
        sub.boat.collide(&sub.boat.clone(), &sub.stats, world);
        sub.periscope = script.periscope_only.then_some(sub.boat.bearing_rad);
        battle.subs.push(sub);
        let runner = MissionRunner::new(script, self.params, storage, &mut battle, world)?;
        let classes = runner.forces.boat_classes.iter();
        boat_models
            .models
            .extend(classes.map(|(_, class)| class.model.clone()));
        boat_models
            .model_indices
            .extend(runner.forces.class_indices().map(|class| class + 1));
        Ok((SessionKind::Mission(nav_grid, Box::new(runner)), battle))
    }

    fn online(
        self,
        setup: MatchSetup,
        seat: Seat,
        boat_models: &mut BoatModels,
    ) -> (SessionKind, Battle) {
        let catalogue = self.catalogue;
        for loadout in (0..SEATS).map(|index| setup.loadouts[seat.seat_of(SubId(index))]) {
            boat_models.add(&catalogue.class(&loadout.to_loadout(catalogue)).model);
        }
        let online = OnlineMatch::new(setup.mode, seat);
        let battle = setup.spawn_seen_from(seat, self.world, catalogue);
        (SessionKind::Online(Box::new(online)), battle)
    }

    fn local_match(self, boat_models: &mut BoatModels) -> (SessionKind, Battle) {
        let params = self.params;
        let classes = &self.catalogue.boats;
        let mut rng = Rng::new(params.seed, "fleet");
        let boats = Seat::ALL.map(|seat| {
            let skill = BATTLE_SKILLS.at(params.difficulty)[seat.team() as usize];
            if seat.sub() == PLAYER {
                return (self.player_boat(boat_models), skill);
            }
            let class = &classes[rng.below(classes.len())];
            boat_models.add(&class.model);
            (class.stats(), skill)
        });
        let (mut battle, match_state) =
            MatchState::spawn(self.world, params.mode, boats, params.seed);
        if params.scene == Scene::Bench {
            face_off(&mut battle, self.world);
        }
        (
            SessionKind::Match(NavGrid::new(self.world), Box::new(match_state)),
            battle,
        )
    }

    fn free_dive(self, boat_models: &mut BoatModels) -> (SessionKind, Battle) {
        let world = self.world;
        let position = world.tour_stop(0) + Rng::new(self.params.seed, "start").in_ball();
        let bearing_rad = bearing_of(world.tour_stop(1) - position);
        let mut battle = Battle::new(world);
        battle.subs.push(Sub {
            is_unsinkable: true,
            ..Sub::new(
                Team::Blue,
                self.player_boat(boat_models),
                position,
                bearing_rad,
            )
        });
        (SessionKind::FreeDive(TourPilot::default()), battle)
    }
}
