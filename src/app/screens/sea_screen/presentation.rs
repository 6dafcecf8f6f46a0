//! Updates what is only for show at sea: the boats' moving parts, the particles and the fish.

use std::sync::Arc;

use glam::Vec3;

use super::spectacle::Spectacle;
use super::viewpoint::{ViewMode, Viewpoint};
use super::visibility::BoatOpacity;
use crate::base::maths::{Capsule, FastMinMax, TICK_S, ease, wrap_rad};
use crate::render::boids::{DeferredSchool, School, Surroundings};
use crate::render::effects::Effects;
use crate::sim::combat::{Battle, Bearings, MAX_SUBS, PLAYER, Sub, SubId, Team};
use crate::sim::sea::{Controls, World};

/// The box that the fish swim in is centred this far ahead of the camera, to hold all that is in
/// sight.
const BOX_AHEAD_M: f32 = 22.0;
/// The specks drift with the water that is this far ahead of it.
const SPECKS_AHEAD_M: f32 = 13.0;
/// Fish react to hulls and threats within this distance of the box's centre.
const FISH_REACT_M: f32 = 56.0;
/// Fish flee this much of the water ahead of a torpedo, and this far to each side.
const TORPEDO_FRIGHT_M: [f32; 2] = [9.0, 3.5];
/// Fish flee this much of the water round an enemy that is fainter than this.
const LURKER_FRIGHT_M: f32 = 3.5;
const UNSEEN_OPACITY: f32 = 0.2;
const FADE_PER_S: f32 = 2.5;

/// A boat's moving parts and opacity, which ease towards its state.
#[derive(Clone, Copy, Debug)]
pub struct BoatAnimation {
    /// The angles of its screw, rudder and planes.
    pub joints_rad: [f32; 3],
    pub visibility: BoatOpacity,
    is_wreck: bool,
}

impl BoatAnimation {
    pub const AT_REST: Self = Self {
        joints_rad: [0.0; 3],
        visibility: BoatOpacity::PLAIN,
        is_wreck: false,
    };
}

/// The particles, the boats' animation, and what steers the fish. None of it affects play.
pub struct Presentation {
    pub effects: Effects,
    pub spectacle: Spectacle,
    pub boats: [BoatAnimation; MAX_SUBS],
    /// What the watched boat hears, worked out once for the compass, the scope and the sound.
    pub bearings: Bearings,
    /// How many boats have been shown. One that is new starts as it should look, with no fade.
    known_boats: usize,
    /// Whether they were last shown by the rules of sight under water, and not close up.
    was_at_sea: bool,
}

impl Presentation {
    pub fn new(seed: u64, battle: &Battle, world: &World, viewpoint: &Viewpoint) -> Self {
        Self {
            effects: Effects::new(seed),
            spectacle: Spectacle::new(seed, battle, world, viewpoint),
            boats: [BoatAnimation::AT_REST; MAX_SUBS],
            bearings: battle.perception(viewpoint.watched).bearings(world),
            known_boats: 0,
            was_at_sea: true,
        }
    }

    /// Drops the particles and settles the boats' opacity, for a battle that has jumped.
    pub fn restart(&mut self) {
        self.effects.clear();
        self.known_boats = 0;
    }

    pub fn update(
        &mut self,
        school: &mut DeferredSchool,
        battle: &Battle,
        world: &World,
        viewpoint: &Viewpoint,
    ) {
        let centre = viewpoint.ahead_under_water(BOX_AHEAD_M);
        let is_shown = |id: SubId| self.boats[id.0].visibility.hull > UNSEEN_OPACITY;
        self.effects.update(battle, centre, &is_shown);
        if let Some(currents) = &world.currents {
            (self.effects).carry(currents, viewpoint.ahead_under_water(SPECKS_AHEAD_M));
        }
        self.animate_boats(battle, world, viewpoint);
        self.listen(battle, world, viewpoint);
        (self.spectacle).update(battle, world, viewpoint, &self.boats, &mut self.effects);
        // Above water nobody sees the fish, and drawing the sea's surface needs their CPU time.
        if !viewpoint.is_above_water() {
            self.update_fish(school, battle, centre);
            school.queue_lane(self.spectacle.line_of_fire.lane(viewpoint.position));
        }
    }

    /// Renews the bearings. A paused replay needs that too, since its viewer may change boats.
    pub fn listen(&mut self, battle: &Battle, world: &World, viewpoint: &Viewpoint) {
        self.bearings = battle.perception(viewpoint.watched).bearings(world);
    }

    fn animate_boats(&mut self, battle: &Battle, world: &World, viewpoint: &Viewpoint) {
        let is_at_sea = matches!(viewpoint.mode, ViewMode::Chase | ViewMode::Bow);
        // A fade after a cut would show where an unfound enemy is.
        if std::mem::replace(&mut self.was_at_sea, is_at_sea) != is_at_sea {
            self.known_boats = 0;
        }
        for (animation, (id, sub)) in self.boats.iter_mut().zip(battle.subs.with_ids()) {
            let controls = if sub.is_afloat() {
                sub.controls
            } else {
                Controls::default()
            };
            let [screw, rudder, planes] = animation.joints_rad;
            let spin = 0.25 * controls.throttle + 0.02 * sub.boat.speed_m_per_s();
            animation.joints_rad = [
                wrap_rad(screw + spin),
                ease(rudder, 0.6 * controls.rudder, 0.2),
                ease(planes, -0.5 * controls.ballast, 0.2),
            ];
            let mut goal = if is_at_sea && id != viewpoint.watched {
                BoatOpacity::under_water(id, viewpoint.watched, battle, world)
            } else {
                BoatOpacity::close_up(sub)
            };
            goal.hull = goal.hull.at_most(viewpoint.most_opacity(id, battle));
            // A respawned boat must not fade from its wreck's opacity, which would show its start.
            let is_new = id.0 >= self.known_boats || animation.is_wreck && sub.is_afloat();
            animation.is_wreck = !sub.is_afloat();
            (animation.visibility).approach(goal, if is_new { 1.0 } else { FADE_PER_S * TICK_S });
        }
        self.known_boats = battle.subs.len();
    }

    fn update_fish(&self, school: &mut DeferredSchool, battle: &Battle, centre: Vec3) {
        let is_near =
            |capsule: &Capsule| capsule.a.distance_squared(centre) < FISH_REACT_M * FISH_REACT_M;
        // The fish are drawn from this in the next tick, when the boats have moved on.
        let is_unseen = |(sub, animation): &(&Sub, &BoatAnimation)| {
            sub.team == Team::Red && animation.visibility.lamps < UNSEEN_OPACITY
        };
        let boats = battle.subs.iter().zip(&self.boats);
        let hulls = boats.clone().filter(|it| !is_unseen(it)).map(|(sub, _)| {
            let Capsule { a, b, radius } = sub.capsule();
            let [a, b] = [a, b].map(|end| end + sub.boat.velocity * TICK_S);
            Capsule { a, b, radius }
        });
        let [ahead_m, radius] = TORPEDO_FRIGHT_M;
        let runs = battle.torpedoes.iter().map(|torpedo| Capsule {
            a: torpedo.position,
            b: torpedo.position + torpedo.heading * ahead_m,
            radius,
        });
        // Shoals flash and bolt from an enemy that is masked or unfound, which is how an eye finds it.
        let lurkers = boats
            .filter(|it| is_unseen(it) && it.0.decoy.is_none())
            .map(|(sub, _)| Capsule {
                radius: sub.stats.radius_m + LURKER_FRIGHT_M,
                ..sub.capsule()
            });
        let threats = self.effects.shock_waves().chain(lurkers).chain(runs);
        school.queue(centre, hulls.filter(is_near), threats.filter(is_near));
    }
}

/// `fish` is the total number of fish, and how many of them swim from the start.
pub fn spawn_school(
    fish: [usize; 2],
    seed: u64,
    battle: &Battle,
    world: &Arc<World>,
    viewpoint: &Viewpoint,
) -> DeferredSchool {
    let surroundings = Surroundings {
        centre: viewpoint.ahead_under_water(BOX_AHEAD_M),
        habitat: &**world,
        hulls: &[battle.subs[PLAYER].capsule()],
        threats: &[],
        lane: None,
    };
    let school = School::with_target_count(fish[0], fish[1], seed, &surroundings);
    DeferredSchool::new(school, world.clone())
}
