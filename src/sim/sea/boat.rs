//! A submarine's physics: the one step that moves it for player, bot, host and predicting client
//! alike.

use glam::{Quat, Vec3};

use super::{Ability, Knacks, World};
use crate::base::maths::{
    Capsule, FastMinMax, StateHasher, TICK_S, direction, ease, rotation, snap_to_zero, wrap_rad,
};

/// Astern, a screw gives this share of its thrust.
const ASTERN_SHARE: f32 = 0.5;
/// At a standstill, the thrusters still give this share of the turn.
const STANDING_TURN_SHARE: f32 = 0.6;
const TURN_LAG_S: f32 = 0.7;
const CLIMB_LAG_S: f32 = 1.0;
/// How long a hull slides sideways, out of a turn or off a rock.
const SLIP_LAG_S: f32 = 0.6;
/// The pitch at full ballast, which is also how far up and down the tubes can aim.
pub const FULL_PITCH_RAD: f32 = 0.3;
/// A hull that is still this far into something after being pushed out is wedged.
const WEDGED_M: f32 = 0.1;
/// Beyond the map a current sets in, this much faster for each metre out.
const CURRENT_PER_M: f32 = 0.6;

/// A boat's size and performance, with its crew's effects included.
#[derive(Clone, Debug, PartialEq)]
pub struct BoatStats {
    /// From bow to stern.
    pub length_m: f32,
    /// Of the hull.
    pub radius_m: f32,
    /// At full ahead.
    pub speed_m_per_s: f32,
    /// How long it takes to gain or lose two thirds of a change in speed.
    pub inertia_s: f32,
    /// At full speed and rudder.
    pub turn_deg_per_s: f32,
    /// At full ballast.
    pub climb_m_per_s: f32,
    /// How long a tube takes to load.
    pub reload_s: f32,
    /// The damage that sinks it.
    pub hull: f32,
    /// What one of its torpedoes does.
    pub damage: f32,
    /// The homing torpedoes that it starts with.
    pub homing: u8,
    /// How long it can mask on full tanks.
    pub air_s: f32,
    /// How far its sonar reaches.
    pub sonar_m: f32,
    pub knacks: Knacks,
    pub ability: Option<Ability>,
}

impl BoatStats {
    /// Whether it is far larger than any boat that a player can own, and so is given a longer death.
    pub fn is_giant(&self) -> bool {
        self.length_m >= 20.0
    }
}

/// A captain's input for one tick. Throttle, rudder and ballast run from -1 to 1.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Controls {
    /// Ahead is positive.
    pub throttle: f32,
    /// To starboard is positive.
    pub rudder: f32,
    /// Blowing the tanks, to rise, is positive.
    pub ballast: f32,
    /// Fire a loaded tube.
    pub fire: bool,
    /// Hold a lock on what is ahead, and launch a homing torpedo once it is made.
    pub lock: bool,
    /// Turn the masker on, or off.
    pub toggle_mask: bool,
    pub ping: bool,
    /// Use the boat's ability, if it is ready.
    pub ability: bool,
    /// Have the periscope up, on this bearing, if the boat is shallow enough.
    pub periscope: Option<f32>,
}

/// A boat's position and motion.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Boat {
    /// The middle of the hull.
    pub position: Vec3,
    /// In metres a second, through the water. A current adds to it, and makes no noise.
    pub velocity: Vec3,
    /// Clockwise from north.
    pub bearing_rad: f32,
    /// How fast the bearing changes.
    pub turn_rad_per_s: f32,
    /// Bow up is positive.
    pub pitch_rad: f32,
}

impl Boat {
    /// Advances one tick, and returns where the hull struck and how fast, if it did.
    pub fn step(
        &mut self,
        stats: &BoatStats,
        controls: Controls,
        world: &World,
        tick: u32,
    ) -> Option<(Vec3, f32)> {
        let lever = |position: f32| {
            if position.is_nan() {
                0.0
            } else {
                position.clamp(-1.0, 1.0)
            }
        };
        let throttle = lever(controls.throttle);
        let ballast = lever(controls.ballast);

        let before = self.clone();
        let way_on = (self.speed_m_per_s().abs() / stats.speed_m_per_s).at_most(1.0);
        let bite = STANDING_TURN_SHARE + (1.0 - STANDING_TURN_SHARE) * way_on;
        let turn = lever(controls.rudder) * stats.turn_deg_per_s.to_radians() * bite;
        self.turn_rad_per_s = ease(self.turn_rad_per_s, turn, TURN_LAG_S);
        self.bearing_rad = snap_to_zero(wrap_rad(self.bearing_rad + self.turn_rad_per_s * TICK_S));

        let ahead = direction(self.bearing_rad, 0.0);
        let abeam = ahead.cross(Vec3::Y);
        let thrust =
            throttle * stats.speed_m_per_s * if throttle < 0.0 { ASTERN_SHARE } else { 1.0 };
        // The sea's top is soft: the nearer to it, the slower a boat can rise.
        let most_climb = |water_m: f32| (water_m * 0.5 - 0.7 - self.position.y) * 1.2;
        let mut climb = ballast * stats.climb_m_per_s;
        // The waves are dear to work out, and a boat that is well below them has no need.
        if climb >= most_climb(world.surface.lowest_m()) {
            let water_m = world.surface.height(self.position.x, self.position.z, tick);
            climb = climb.at_most(most_climb(water_m));
        }
        let velocity = ahead * ease(self.velocity.dot(ahead), thrust, stats.inertia_s)
            + abeam * ease(self.velocity.dot(abeam), 0.0, SLIP_LAG_S)
            + Vec3::Y
                * ease(
                    self.velocity.y,
                    climb,
                    if climb < self.velocity.y {
                        CLIMB_LAG_S * 0.6
                    } else {
                        CLIMB_LAG_S
                    },
                );
        self.velocity = velocity.map(snap_to_zero);
        self.pitch_rad = ease(self.pitch_rad, self.coming_pitch_rad(stats), 0.3);

        let drift =
            world.current_at(self.position) + world.offset_to_bounds(self.position) * CURRENT_PER_M;
        self.position += (self.velocity + drift) * TICK_S;
        self.collide(&before, stats, world)
    }

    /// Pushes the hull out of whatever it is in, and cancels the velocity that led there. If that
    /// leaves it wedged, it undoes the rotation since `before`, then all movement but that along
    /// its keel, and then all movement.
    pub fn collide(
        &mut self,
        before: &Self,
        stats: &BoatStats,
        world: &World,
    ) -> Option<(Vec3, f32)> {
        let moved = self.position;
        let hardest = self.push_out(stats, world)?;
        if !self.is_wedged(stats, world) || before.is_wedged(stats, world) {
            return Some(hardest);
        }
        self.bearing_rad = before.bearing_rad;
        self.pitch_rad = before.pitch_rad;
        self.turn_rad_per_s = 0.0;
        let slide = (moved - before.position).project_onto_normalized(before.forward());
        for position in [moved, before.position + slide] {
            self.position = position;
            self.push_out(stats, world);
            if !self.is_wedged(stats, world) {
                return Some(hardest);
            }
        }
        self.position = before.position;
        Some(hardest)
    }

    fn push_out(&mut self, stats: &BoatStats, world: &World) -> Option<(Vec3, f32)> {
        let mut hardest: Option<(Vec3, f32)> = None;
        // A push out of a rock may lead into the seabed, so check again.
        for _ in 0..6 {
            let Some((at, escape)) = world.capsule_push_out(&self.hull(stats)) else {
                break;
            };
            self.position += escape;
            let normal = escape.normalize_or(Vec3::Y);
            let closing = (-self.velocity.dot(normal)).at_least(0.0);
            self.velocity = (self.velocity + normal * closing * 1.2).map(snap_to_zero);
            if hardest.is_none_or(|(_, speed)| closing > speed) {
                hardest = Some((at - normal * stats.radius_m, closing));
            }
        }
        hardest
    }

    fn is_wedged(&self, stats: &BoatStats, world: &World) -> bool {
        let contact = world.capsule_push_out(&self.hull(stats));
        contact.is_some_and(|(_, escape)| escape.length() > WEDGED_M)
    }

    /// The pitch that its climb or dive is bringing it to.
    pub fn coming_pitch_rad(&self, stats: &BoatStats) -> f32 {
        FULL_PITCH_RAD * (self.velocity.y / stats.climb_m_per_s).clamp(-1.0, 1.0)
    }

    /// The speed along the bearing, which is negative astern.
    pub fn speed_m_per_s(&self) -> f32 {
        self.velocity.dot(direction(self.bearing_rad, 0.0))
    }

    /// The way the bow points.
    pub fn forward(&self) -> Vec3 {
        direction(self.bearing_rad, self.pitch_rad)
    }

    /// From the model's axes to the world's, leaning into a turn.
    pub fn attitude(&self) -> Quat {
        rotation(Vec3::Y, -self.bearing_rad)
            * rotation(Vec3::X, self.pitch_rad)
            * rotation(Vec3::Z, -0.4 * self.turn_rad_per_s)
    }

    /// The hull, from stern to bow.
    pub fn hull(&self, stats: &BoatStats) -> Capsule {
        let half = self.forward() * (stats.length_m / 2.0 - stats.radius_m);
        Capsule {
            a: self.position - half,
            b: self.position + half,
            radius: stats.radius_m,
        }
    }

    /// Every field is named, so a new one does not compile until it is hashed here.
    pub fn hash_into(&self, hasher: &mut StateHasher) {
        let Self {
            position,
            velocity,
            bearing_rad,
            turn_rad_per_s,
            pitch_rad,
        } = *self;
        hasher.write_f32s(&position.to_array());
        hasher.write_f32s(&velocity.to_array());
        hasher.write_f32s(&[bearing_rad, turn_rad_per_s, pitch_rad]);
    }
}
