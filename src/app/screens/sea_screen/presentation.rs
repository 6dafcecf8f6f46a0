//! Updates what is only for show at sea: the boats' moving parts, the particles and the fish.

use glam::Vec3;

use super::SeaScreen;
use super::viewpoint::ViewMode;
use crate::base::maths::{Capsule, FastMinMax, TICK_S, ease, wrap_rad};
use crate::render::boids::{MAX_HULLS, MAX_THREATS, Surroundings};
use crate::sim::combat::{BattleEvent, PLAYER, Sub, Supply, Target, Team};
use crate::sim::sea::Controls;

/// The box that the fish swim in is centred this far ahead of the camera, to hold all that is in
/// sight.
pub const BOX_AHEAD_M: f32 = 22.0;
/// Fish react to hulls and threats within this distance of the box's centre.
const FISH_REACT_M: f32 = 56.0;
/// Fish flee this much of the water ahead of a torpedo, and this far to each side.
const TORPEDO_FRIGHT_M: [f32; 2] = [9.0, 3.5];
const NOTICE_S: f32 = 2.5;
/// The opacity of a masked boat to its own team.
const GHOST_OPACITY: f32 = 0.35;
/// The opacity of the player's boat while it stands in front of their target.
const SEE_THROUGH_OPACITY: f32 = 0.55;
const FADE_PER_S: f32 = 2.5;

/// A boat's moving parts and opacity, which ease towards its state.
#[derive(Clone, Copy, Debug)]
pub struct BoatAnimation {
    /// The angles of its screw, rudder and planes.
    pub joints_rad: [f32; 3],
    pub opacity: f32,
}

impl BoatAnimation {
    pub const AT_REST: Self = Self {
        joints_rad: [0.0; 3],
        opacity: 1.0,
    };
}

impl SeaScreen {
    pub(super) fn update_presentation(&mut self) {
        // The autopilot does not work the zoom, so it is given a useful one.
        let zoom = if self.autopilot_controls.periscope.is_some() {
            2.0
        } else {
            self.control_state.zoom()
        };
        self.viewpoint.tick(&self.session, &self.world, zoom);
        let centre = self.viewpoint.ahead_under_water(BOX_AHEAD_M);
        self.effects.update(&self.session.battle, centre);
        self.animate_boats();
        self.update_feedback();
        // Above water nobody sees the fish, and drawing the sea's surface needs their CPU time.
        if !self.viewpoint.is_above_water() && !self.fish_rest {
            self.update_fish(centre);
        }
    }

    fn animate_boats(&mut self) {
        let battle = &self.session.battle;
        let hides_the_aim = self.viewpoint.hides_the_aim(battle);
        for (looks, (id, sub)) in self.looks.iter_mut().zip(battle.subs.with_ids()) {
            let controls = if sub.is_afloat() {
                sub.controls
            } else {
                Controls::default()
            };
            let [screw, rudder, planes] = looks.joints_rad;
            let spin = 0.25 * controls.throttle + 0.02 * sub.boat.speed_m_per_s();
            looks.joints_rad = [
                wrap_rad(screw + spin),
                ease(rudder, 0.6 * controls.rudder, 0.2),
                ease(planes, -0.5 * controls.ballast, 0.2),
            ];
            let opacity = match (sub.is_masked, sub.team) {
                (true, Team::Blue) => GHOST_OPACITY,
                (true, Team::Red) => 0.0,
                _ if id == PLAYER && hides_the_aim => SEE_THROUGH_OPACITY,
                _ => 1.0,
            };
            looks.opacity +=
                (opacity - looks.opacity).clamp(-FADE_PER_S * TICK_S, FADE_PER_S * TICK_S);
        }
    }

    fn update_feedback(&mut self) {
        let is_raised = self.viewpoint.mode == ViewMode::Periscope;
        self.periscope_ticks = if is_raised {
            self.periscope_ticks.saturating_add(1)
        } else {
            0
        };
        self.refusal_glow = ease(self.refusal_glow, 0.0, 0.4);
        (self.hurt, self.scored) = (ease(self.hurt, 0.0, 0.4), ease(self.scored, 0.0, 0.25));
        self.notice.1 = (self.notice.1 - TICK_S / NOTICE_S).at_least(0.0);
        for event in &self.session.battle.events {
            match *event {
                BattleEvent::Hit {
                    target: Target::Sub(PLAYER),
                    ..
                } => self.hurt = 1.0,
                BattleEvent::Hit {
                    by: Some(PLAYER), ..
                } => self.scored = 1.0,
                BattleEvent::Sunk {
                    by: Some(PLAYER), ..
                } => self.notice = ("Sunk!", 1.0),
                BattleEvent::Supplied(PLAYER, Supply::Repair) => {
                    self.notice = ("Hull repaired", 1.0)
                }
                BattleEvent::Supplied(PLAYER, Supply::Ammo) => {
                    self.notice = ("Homing torpedoes aboard", 1.0)
                }
                _ => {}
            }
        }
    }

    fn update_fish(&mut self, centre: Vec3) {
        let battle = &self.session.battle;
        // A masked boat parts the fish like any other, which is how a sharp eye finds it.
        let is_near =
            |capsule: &Capsule| capsule.a.distance_squared(centre) < FISH_REACT_M * FISH_REACT_M;
        self.hulls.clear();
        self.hulls.extend(
            battle
                .subs
                .iter()
                .map(Sub::capsule)
                .filter(is_near)
                .take(MAX_HULLS),
        );
        let [ahead_m, radius] = TORPEDO_FRIGHT_M;
        let runs = battle.torpedoes.iter().map(|torpedo| Capsule {
            a: torpedo.position,
            b: torpedo.position + torpedo.heading * ahead_m,
            radius,
        });
        self.threats.clear();
        self.threats.extend(
            self.effects
                .shock_waves()
                .chain(runs)
                .filter(is_near)
                .take(MAX_THREATS),
        );
        self.school.tick(&Surroundings {
            centre,
            habitat: &self.world,
            hulls: &self.hulls,
            threats: &self.threats,
        });
    }
}
