//! Moves all of a voyage that is only for the eye: the view, the boats' looks, notices and the fish.

use glam::Vec3;

use super::Voyage;
use super::viewpoint::Kind;
use crate::combat::{Happening, Sub, Supply, Target, Team};
use crate::maths::{Capsule, Limit, TICK_S, ease, wrap_rad};
use crate::mission::PLAYER;
use crate::school::{MAX_HULLS, MAX_THREATS, Surroundings};
use crate::sea::Controls;

/// The school's box is centred this far ahead of the camera, so that it holds all that is in sight.
pub const BOX_AHEAD_M: f32 = 22.0;
/// Fish heed what is within this of the box's centre.
const HEEDED_M: f32 = 56.0;
/// Fish flee this much of the water ahead of a torpedo, and this far to each side.
const TORPEDO_FRIGHT_M: [f32; 2] = [9.0, 3.5];
const NOTICE_S: f32 = 2.5;
/// How much of a masked boat its own team sees.
const GHOST_OPACITY: f32 = 0.35;
/// How much the player sees of their own boat while it stands in front of their target.
const SEE_THROUGH_OPACITY: f32 = 0.55;
const FADE_PER_S: f32 = 2.5;

/// How a boat looks, where that lags behind its state.
#[derive(Clone, Copy, Debug)]
pub struct Looks {
    /// The angles of its screw, rudder and planes.
    pub joints_rad: [f32; 3],
    pub opacity: f32,
}

impl Looks {
    pub const AT_REST: Self = Self {
        joints_rad: [0.0; 3],
        opacity: 1.0,
    };
}

impl Voyage {
    /// Follows a tick of play.
    pub(super) fn show(&mut self) {
        // The autopilot has no hand on the zoom, so it is given a fair one.
        let zoom = if self.pilot.periscope.is_some() {
            2.0
        } else {
            self.helm.zoom()
        };
        self.viewpoint.tick(&self.sortie, &self.place, zoom);
        let centre = self.viewpoint.ahead_under_water(BOX_AHEAD_M);
        self.effects.tick(&self.sortie.battle, centre);
        self.move_boats();
        self.tell_news();
        // From the air nobody sees the fish, and the sea from above needs their time.
        if !self.viewpoint.is_aloft() && !self.fish_rest {
            self.move_fish(centre);
        }
    }

    fn move_boats(&mut self) {
        let battle = &self.sortie.battle;
        let hides_the_aim = self.viewpoint.hides_the_aim(battle);
        for (index, (looks, sub)) in self.looks.iter_mut().zip(&battle.subs).enumerate() {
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
                _ if index == PLAYER && hides_the_aim => SEE_THROUGH_OPACITY,
                _ => 1.0,
            };
            looks.opacity +=
                (opacity - looks.opacity).clamp(-FADE_PER_S * TICK_S, FADE_PER_S * TICK_S);
        }
    }

    fn tell_news(&mut self) {
        let is_raised = self.viewpoint.kind == Kind::Periscope;
        self.periscope_ticks = if is_raised {
            self.periscope_ticks.saturating_add(1)
        } else {
            0
        };
        self.rebuffed = ease(self.rebuffed, 0.0, 0.4);
        (self.hurt, self.scored) = (ease(self.hurt, 0.0, 0.4), ease(self.scored, 0.0, 0.25));
        self.notice.1 = (self.notice.1 - TICK_S / NOTICE_S).at_least(0.0);
        for happening in &self.sortie.battle.happenings {
            match *happening {
                Happening::Hit {
                    target: Target::Sub(PLAYER),
                    ..
                } => self.hurt = 1.0,
                Happening::Hit {
                    by: Some(PLAYER), ..
                } => self.scored = 1.0,
                Happening::Sunk {
                    by: Some(PLAYER), ..
                } => self.notice = ("Sunk!", 1.0),
                Happening::Supplied(PLAYER, Supply::Repair) => self.notice = ("Hull repaired", 1.0),
                Happening::Supplied(PLAYER, Supply::Ammo) => {
                    self.notice = ("Homing torpedoes aboard", 1.0)
                }
                _ => {}
            }
        }
    }

    fn move_fish(&mut self, centre: Vec3) {
        let battle = &self.sortie.battle;
        // A masked boat parts the fish like any other, which is how a sharp eye finds it.
        let is_heeded =
            |capsule: &Capsule| capsule.a.distance_squared(centre) < HEEDED_M * HEEDED_M;
        self.hulls.clear();
        self.hulls.extend(
            battle
                .subs
                .iter()
                .map(Sub::capsule)
                .filter(is_heeded)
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
                .frights()
                .chain(runs)
                .filter(is_heeded)
                .take(MAX_THREATS),
        );
        self.school.tick(&Surroundings {
            centre,
            habitat: &self.place,
            hulls: &self.hulls,
            threats: &self.threats,
        });
    }
}
