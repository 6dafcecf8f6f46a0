//! Surface ships, which follow routes and hunt with depth charges, and stations on the seabed.

use glam::{Vec2, Vec3, Vec3Swizzles};
use serde::Deserialize;

use super::contact::Contact;
use super::event::BattleEvent;
use super::id::{ShipId, Target, Team};
use crate::base::id_vec::IdVec;
use crate::base::maths::{
    Capsule, FastMinMax, StateHasher, TICK_S, bearing_of, direction, ease, snap_to_zero, wrap_rad,
};
use crate::sim::sea::World;
use crate::sim::time::ticks;

/// An escort leaves its route for a contact this near and this fresh.
const HUNT_M: f32 = 130.0;
const HUNT_TICKS: u32 = ticks(12.0);
/// It drops its charges when it is this near to being over the contact.
const DROP_M: f32 = 12.0;
const DROP_COOLDOWN_TICKS: u16 = ticks(7.0) as u16;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum ShipKind {
    /// Unarmed.
    Freighter,
    /// Unarmed, and long.
    Tanker,
    /// Hunts with depth charges.
    Destroyer,
    /// A small destroyer.
    Corvette,
    /// A salvage ship.
    Tender,
    /// A listening station, which stands on the seabed.
    Relay,
}

impl ShipKind {
    /// Every kind, in the order of their discriminants.
    pub const ALL: [Self; 6] = [
        Self::Freighter,
        Self::Tanker,
        Self::Destroyer,
        Self::Corvette,
        Self::Tender,
        Self::Relay,
    ];

    /// Its model, length, half its beam, and the damage that sinks it.
    const fn spec(self) -> (&'static str, f32, f32, f32) {
        match self {
            Self::Freighter => ("freighter", 44.0, 4.0, 26.0),
            Self::Tanker => ("tanker", 56.0, 5.0, 40.0),
            Self::Destroyer => ("destroyer", 36.0, 3.0, 40.0),
            Self::Corvette => ("corvette", 24.0, 2.4, 14.0),
            Self::Tender => ("tender", 30.0, 3.5, 240.0),
            Self::Relay => ("relay", 7.0, 3.0, 40.0),
        }
    }

    /// Its name in `romfs/models/`.
    pub const fn model(self) -> &'static str {
        self.spec().0
    }

    /// What one is called that has no name of its own.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Freighter => "Freighter",
            Self::Tanker => "Tanker",
            Self::Destroyer => "Destroyer",
            Self::Corvette => "Corvette",
            Self::Tender => "Tender",
            Self::Relay => "Relay",
        }
    }

    /// From bow to stern.
    pub const fn length_m(self) -> f32 {
        self.spec().1
    }

    /// The damage that sinks it.
    pub const fn hull(self) -> f32 {
        self.spec().3
    }

    /// Whether it carries depth charges.
    pub const fn hunts(self) -> bool {
        matches!(self, Self::Destroyer | Self::Corvette)
    }
}

/// A depth charge on its way down.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DepthCharge {
    pub position: Vec3,
    pub fuse_height_m: f32,
}

/// A ship or a station.
#[derive(Clone, Debug)]
pub struct Ship {
    pub kind: ShipKind,
    pub team: Team,
    /// The middle of its waterline, or of a station.
    pub position: Vec3,
    /// Clockwise from north.
    pub bearing_rad: f32,
    pub speed_m_per_s: f32,
    /// How fast it follows its route.
    pub cruise_m_per_s: f32,
    /// The waypoints that it passes, in turn.
    pub route: Vec<Vec2>,
    /// An index into `route`.
    pub next_waypoint: usize,
    /// Whether it starts again at the route's end. Otherwise it stops there.
    pub patrols: bool,
    /// The damage that it can still take.
    pub hull: f32,
    /// The tick at which it was sunk.
    pub sunk_at: Option<u32>,
    drop_cooldown_ticks: u16,
}

/// A battle's surface ships and seabed stations, sunk or not.
pub type Ships = IdVec<ShipId, Ship>;

impl Ship {
    /// An escort's speed while it hunts.
    pub const HUNT_M_PER_S: f32 = 9.0;
    /// It has passed a waypoint once it is this near.
    pub const WAYPOINT_M: f32 = 18.0;

    /// A ship that is under way from the first waypoint of its route.
    pub fn new(
        kind: ShipKind,
        team: Team,
        route: Vec<Vec2>,
        cruise_m_per_s: f32,
        world: &World,
    ) -> Self {
        let start = route.first().copied().unwrap_or_default();
        let offset = route.get(1).map_or(Vec2::NEG_Y, |next| next - start);
        let height = if kind == ShipKind::Relay {
            world.seabed.height(start.x, start.y) + 3.0
        } else {
            0.0
        };
        Self {
            kind,
            team,
            position: Vec3::new(start.x, height, start.y),
            bearing_rad: bearing_of(Vec3::new(offset.x, 0.0, offset.y)),
            speed_m_per_s: if route.len() > 1 { cruise_m_per_s } else { 0.0 },
            cruise_m_per_s,
            route,
            next_waypoint: 1,
            patrols: false,
            hull: kind.hull(),
            sunk_at: None,
            drop_cooldown_ticks: 0,
        }
    }

    pub fn is_afloat(&self) -> bool {
        self.sunk_at.is_none()
    }

    /// Whether it has come to the end of a route that it does not patrol.
    pub fn has_arrived(&self) -> bool {
        self.is_afloat() && !self.patrols && self.next_waypoint >= self.route.len()
    }

    /// In metres a second.
    pub fn velocity(&self) -> Vec3 {
        direction(self.bearing_rad, 0.0) * self.speed_m_per_s
    }

    /// The hull, from stern to bow.
    pub fn capsule(&self) -> Capsule {
        let (_, length_m, radius, _) = self.kind.spec();
        let half = direction(self.bearing_rad, 0.0) * (length_m / 2.0 - radius);
        Capsule {
            a: self.position - half,
            b: self.position + half,
            radius,
        }
    }

    /// Steers for a point at a speed or, with no goal, stops.
    fn steer(&mut self, goal: Option<(Vec2, f32)>, world: &World) {
        let ahead = direction(self.bearing_rad, 0.0);
        let (mut turn, mut speed) = goal.map_or((0.0, 0.0), |(spot, speed)| {
            let offset = spot - self.position.xz();
            (
                wrap_rad(bearing_of(Vec3::new(offset.x, 0.0, offset.y)) - self.bearing_rad)
                    .clamp(-0.5, 0.5)
                    * 2.0,
                speed,
            )
        });
        if let Some(away) = world.sphere_push_out(
            self.position + ahead * (self.kind.length_m() / 2.0 + 8.0),
            3.0,
        ) {
            turn = away.dot(ahead.cross(Vec3::Y)).signum();
            speed *= 0.15;
        }
        self.bearing_rad = snap_to_zero(wrap_rad(
            self.bearing_rad + turn * 14.0 / self.kind.length_m() * TICK_S,
        ));
        self.speed_m_per_s = ease(self.speed_m_per_s, speed, 3.0);
    }

    /// Advances one tick. `contacts` are its team's, and any depth charges go into `charges`.
    pub(super) fn step(
        &mut self,
        contacts: &[Contact],
        charges: &mut Vec<DepthCharge>,
        world: &World,
        tick: u32,
        events: &mut Vec<BattleEvent>,
    ) {
        if self.kind == ShipKind::Relay {
            return;
        }
        if self.is_afloat() {
            let quarry = self.quarry(contacts, tick);
            self.pass_waypoint();
            self.drop_cooldown_ticks = self.drop_cooldown_ticks.saturating_sub(1);
            if let Some(at) = quarry
                && self.range_m(at) < DROP_M
                && self.drop_cooldown_ticks == 0
            {
                self.drop_charges(at, charges);
                events.push(BattleEvent::Splash(self.position));
            }
            self.steer(self.goal(quarry), world);
            self.position.y = world.surface.height(self.position.x, self.position.z, tick) * 0.4;
        } else {
            self.sink(world);
        }
        self.position += self.velocity() * TICK_S;
    }

    /// The distance to a point, seen from above.
    fn range_m(&self, point: Vec3) -> f32 {
        point.xz().distance(self.position.xz())
    }

    /// Where an escort expects the nearest boat that it has a fresh contact for.
    fn quarry(&self, contacts: &[Contact], tick: u32) -> Option<Vec3> {
        (contacts.iter())
            .filter(|contact| self.kind.hunts() && matches!(contact.target, Target::Sub(_)))
            .filter(|contact| {
                tick.wrapping_sub(contact.tick) < HUNT_TICKS
                    && self.range_m(contact.position) < HUNT_M
            })
            .map(|contact| contact.position + contact.velocity.with_y(0.0) * 1.5)
            .min_by(|a, b| self.range_m(*a).total_cmp(&self.range_m(*b)))
    }

    fn pass_waypoint(&mut self) {
        let waypoint = self.route.get(self.next_waypoint);
        if waypoint.is_some_and(|spot| spot.distance(self.position.xz()) < Self::WAYPOINT_M) {
            self.next_waypoint += 1;
        }
        if self.patrols && self.next_waypoint >= self.route.len() {
            self.next_waypoint = 0;
        }
    }

    fn drop_charges(&mut self, quarry: Vec3, charges: &mut Vec<DepthCharge>) {
        self.drop_cooldown_ticks = DROP_COOLDOWN_TICKS;
        let ahead = direction(self.bearing_rad, 0.0);
        for offset in [
            ahead * 7.0,
            ahead.cross(Vec3::Y) * 7.0 - ahead * 3.0,
            ahead.cross(Vec3::Y) * -7.0 - ahead * 3.0,
        ] {
            charges.push(DepthCharge {
                position: (self.position + offset).with_y(-0.5),
                fuse_height_m: quarry.y.at_most(-6.0) + offset.x * 0.3,
            });
        }
    }

    /// The point to steer for and the speed, unless the route has ended.
    fn goal(&self, quarry: Option<Vec3>) -> Option<(Vec2, f32)> {
        // After a drop it runs on before it turns back, which gives a boat its chance.
        let runs_on = (self.drop_cooldown_ticks > DROP_COOLDOWN_TICKS / 2)
            .then(|| self.position + self.velocity() * 9.0);
        let hunt = runs_on.or(quarry).map(|at| (at.xz(), Self::HUNT_M_PER_S));
        let waypoint = self.route.get(self.next_waypoint);
        hunt.or(waypoint.map(|&spot| (spot, self.cruise_m_per_s)))
    }

    fn sink(&mut self, world: &World) {
        self.speed_m_per_s = ease(self.speed_m_per_s, 0.0, 2.0);
        let bottom = world.seabed.height(self.position.x, self.position.z) + 2.0;
        let sink_m_per_s = (0.7 - 0.12 * self.position.y).at_most(3.0);
        self.position.y = (self.position.y - sink_m_per_s * TICK_S).at_least(bottom);
    }

    pub(super) fn hash_into(&self, hasher: &mut StateHasher) {
        let Self {
            position,
            bearing_rad,
            speed_m_per_s,
            hull,
            drop_cooldown_ticks,
            // Set from outside the step, which never changes them.
            kind: _,
            team: _,
            cruise_m_per_s: _,
            route: _,
            patrols: _,
            // These show in the bearing and the hull.
            next_waypoint: _,
            sunk_at: _,
        } = *self;
        hasher.write_f32s(&position.to_array());
        hasher.write_f32s(&[bearing_rad, speed_m_per_s, hull]);
        hasher.write_u32(drop_cooldown_ticks.into());
    }
}
