//! Where the player looks from: behind a boat, its bow, its periscope, or a cutscene's camera.

use arrayvec::ArrayVec;
use glam::{Vec2, Vec3};

use super::death_camera::DeathCamera;
use super::free_look::{FreeLook, clear_pitch_rad};
use super::mouse_aim::MouseView;
use crate::app::ui::hud::SIGHT_M;
use crate::base::maths::{Capsule, FastMinMax, bearing_of, direction, ease};
use crate::render::{ChaseCamera, Obstacles, StereoCamera, Subject};
use crate::sim::combat::{Battle, PLAYER, Sub, SubId, Target};
use crate::sim::mission::PlaySession;
use crate::sim::sea::World;

/// The periscope's head stands this far above the water.
const PERISCOPE_M: f32 = 2.5;
/// The bow view's eye is this far behind the middle of the boat, so that what the bow is about to
/// strike is still beyond the near plane.
const BOW_SET_BACK_M: f32 = 3.5;
/// The player watches their own wreck for this long before the view goes to a friend.
const WRECK_WATCH_TICKS: u32 = 240;
/// Behind the title and the lessons the view tilts down, which lifts the boat clear of their captions.
const BACKDROP_TILT_RAD: f32 = 0.13;
/// The camera follows its target down for this long after that is sunk, so that the wreck does not
/// slide behind the player's boat.
const KILL_WATCH_TICKS: u32 = 210;
/// The mouse's marker slides to a new range with this lag, and does not jump under the hand.
const AIM_RANGE_LAG_S: f32 = 0.25;
/// The chase camera is never this far from a boat that has sailed there.
const LEFT_BEHIND_M: f32 = 45.0;
/// A camera goes round a boat that is this broad, as it does a ship. It sees through a smaller one.
const BROAD_M: f32 = 2.5;
/// How far a boat's tower and fins may stand out from its hull.
const FINS_M: f32 = 2.0;
/// The followed boat hides an enemy whose middle is seen this near to its hull.
const TOPSIDES_M: f32 = 0.8;
/// An enemy that is farther off than this is not worth seeing through the boat for.
const FIGHT_M: f32 = 100.0;
/// Only an enemy within the angle of this cosine from the boat can be behind it.
const BEHIND_CONE: f32 = 0.93;
/// Only hulls within this of the camera's subject can be in its way, and only so many count.
const HULL_REACH_M: f32 = 30.0;
const MAX_NEAR_HULLS: usize = 6;
/// A cutscene's eye keeps this far from anything solid.
const SHOT_CLEARANCE_M: f32 = 2.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ViewMode {
    Chase,
    Bow,
    Periscope,
    Cutscene,
}

/// The camera's mode, position and direction.
pub struct Viewpoint {
    /// Whether the player has chosen the bow view over the chase view.
    pub is_at_the_bow: bool,
    /// Whether the scene only lies behind the title or a lesson.
    is_backdrop: bool,
    pub mode: ViewMode,
    /// The boat that the camera follows.
    pub watched: SubId,
    /// How far its fins reach to each side, which its mesh tells.
    pub half_beam_m: f32,
    /// Where that boat should aim to hit the contact ahead of it.
    pub lead: Option<Vec3>,
    /// That contact.
    pub target: Option<Target>,
    /// A target that has been sunk, and the ticks for which it is still watched.
    kill: Option<(Target, u32)>,
    /// What the view is of: that boat, or a cutscene's subject.
    pub focus: Vec3,
    death_camera: DeathCamera,
    pub camera: ChaseCamera,
    pub position: Vec3,
    pub bearing_rad: f32,
    pub zoom: f32,
    pitch_rad: f32,
    free_look: FreeLook,
    /// Set while a mouse is in use.
    pub mouse: Option<MouseView>,
    /// How far out its aim is marked: as far as the sight, so that the two meet.
    pub aim_range_m: f32,
    /// Whether the followed boat was a wreck in the last tick.
    saw_a_wreck: bool,
}

impl Viewpoint {
    pub fn new(session: &PlaySession, world: &World, is_backdrop: bool) -> Self {
        let subject = Subject {
            sub: &session.battle.subs[PLAYER],
            half_beam_m: session.battle.subs[PLAYER].stats.radius_m,
            lead: None,
            look_rad: Vec2::ZERO,
            is_direct: false,
        };
        let camera = ChaseCamera::behind(&subject, Obstacles { world, hulls: &[] });
        let mut viewpoint = Self {
            is_at_the_bow: false,
            is_backdrop,
            mode: ViewMode::Chase,
            watched: PLAYER,
            half_beam_m: subject.half_beam_m,
            lead: None,
            target: None,
            kill: None,
            focus: subject.sub.boat.position,
            death_camera: DeathCamera::default(),
            position: camera.position,
            camera,
            bearing_rad: 0.0,
            pitch_rad: 0.0,
            free_look: FreeLook::default(),
            mouse: None,
            aim_range_m: SIGHT_M,
            zoom: 1.0,
            saw_a_wreck: false,
        };
        viewpoint.tick(session, world, 1.0);
        viewpoint
    }

    /// Follows the next boat of the player's team that is afloat, if there is one.
    pub fn watch_another(&mut self, session: &PlaySession, world: &World) {
        let subs = &session.battle.subs;
        let mut round = (1..subs.len()).map(|step| SubId((self.watched.0 + step) % subs.len()));
        if let Some(next) =
            round.find(|&index| subs[index].is_afloat() && subs[index].team == subs[PLAYER].team)
        {
            self.watched = next;
            self.cut(&session.battle, world);
        }
    }

    /// Puts the chase camera straight behind the watched boat, which is somewhere new.
    #[cold]
    pub fn cut(&mut self, battle: &Battle, world: &World) {
        self.lead = None;
        self.kill = None;
        let subject = self.subject(battle, world);
        let hulls = &large_hulls(battle, subject.sub.boat.position);
        self.camera = ChaseCamera::behind(&subject, Obstacles { world, hulls });
    }

    /// Moves the chase camera on by a tick.
    pub fn follow(&mut self, battle: &Battle, world: &World) {
        let subject = self.subject(battle, world);
        let hulls = &large_hulls(battle, subject.sub.boat.position);
        self.camera.follow(&subject, Obstacles { world, hulls });
    }

    fn subject<'a>(&self, battle: &'a Battle, world: &World) -> Subject<'a> {
        let sub = &battle.subs[self.watched];
        let wreck = |(target, _)| match target {
            Target::Sub(id) => battle.subs[id].boat.position,
            Target::Ship(id) => battle.ships[id].position,
        };
        Subject {
            sub,
            half_beam_m: self.half_beam_m,
            lead: self
                .lead
                .or_else(|| self.kill.map(wreck))
                .filter(|_| sub.is_afloat()),
            look_rad: self.look_rad(sub.boat.position, world),
            is_direct: self.mouse.is_some(),
        }
    }

    /// How far the player has turned a view from near `eye`: clockwise from the bow, and upward.
    fn look_rad(&self, eye: Vec3, world: &World) -> Vec2 {
        let clear = |rad: Vec2| rad.with_y(clear_pitch_rad(rad.y, eye, world));
        match &self.mouse {
            Some(mouse) => {
                mouse.aim_rad.unwrap_or_default() + clear(mouse.offset_rad + self.free_look.rad)
            }
            None => clear(self.free_look.rad),
        }
    }

    /// How far the player has turned the view clockwise from the bow.
    pub fn turn_rad(&self) -> f32 {
        let by_mouse = |it: &MouseView| it.aim_rad.unwrap_or_default().x + it.offset_rad.x;
        self.free_look.rad.x + self.mouse.as_ref().map_or(0.0, by_mouse)
    }

    /// Takes a tick of the C-stick, which looks about from behind the boat or from its bow.
    pub fn look(&mut self, stick: Vec2) {
        match self.mode {
            ViewMode::Chase | ViewMode::Bow => self.free_look.tick(stick),
            ViewMode::Periscope | ViewMode::Cutscene => self.free_look = FreeLook::default(),
        }
    }

    pub fn tick(&mut self, session: &PlaySession, world: &World, zoom: f32) {
        let tick = session.battle.tick;
        let subs = &session.battle.subs;
        // A respawned boat is somewhere else, so the camera jumps to it.
        let is_back = self.watched != PLAYER && subs[PLAYER].is_afloat();
        // So is a client's boat at the start, once the first snapshot has placed it.
        let is_moved = session.is_online()
            && self.mode == ViewMode::Chase
            && self.position.distance(subs[self.watched].boat.position) > LEFT_BEHIND_M;
        if is_back || is_moved || self.saw_a_wreck && subs[self.watched].is_afloat() {
            self.watched = if is_back { PLAYER } else { self.watched };
            self.cut(&session.battle, world);
        }
        // In a replay the player chooses the boat.
        if session.playback().is_none()
            && subs[self.watched]
                .sunk_at
                .is_some_and(|sunk| tick.wrapping_sub(sunk) > WRECK_WATCH_TICKS)
        {
            self.watch_another(session, world);
        }
        let sub = &session.battle.subs[self.watched];
        self.saw_a_wreck = !sub.is_afloat();
        let solution = session.battle.perception(self.watched).firing_solution();
        let is_sunk = |target: Target| session.battle.afloat(target).is_none();
        self.kill = match self.target.filter(|&target| is_sunk(target)) {
            Some(target) => Some((target, KILL_WATCH_TICKS)),
            None => (self.kill.filter(|&(target, _)| is_sunk(target)))
                .and_then(|(target, left)| Some((target, left.checked_sub(1)?))),
        };
        self.lead = solution.map(|(_, lead)| lead);
        let boat = &sub.boat;
        if self.mouse.is_some() {
            let range_m = (self.lead).map_or(SIGHT_M, |lead| lead.distance(boat.position));
            self.aim_range_m = ease(self.aim_range_m, range_m, AIM_RANGE_LAG_S);
        }
        let shot = (session.cutscene()).or_else(|| self.death_camera.shot(session, world));
        self.focus = shot.map_or(boat.position, |shot| shot.subject);
        self.target = solution
            .filter(|_| shot.is_none())
            .map(|(target, _)| target);
        self.follow(&session.battle, world);
        let camera = &self.camera;
        (self.mode, self.position, self.bearing_rad, self.pitch_rad) = match (shot, sub.periscope) {
            (Some(shot), _) => {
                let eye = clear_of_solids(shot.eye, &session.battle, world);
                let way = (shot.subject - eye).normalize_or(Vec3::NEG_Z);
                // The sky is built for a camera that is nearly level.
                let steepest = if eye.y > 0.0 { 0.34 } else { 0.9 };
                (
                    ViewMode::Cutscene,
                    eye,
                    bearing_of(way),
                    libm::asinf(way.y.clamp(-steepest, steepest)),
                )
            }
            (None, Some(bearing_rad)) if self.watched == PLAYER => {
                let water_m = world.surface.height(boat.position.x, boat.position.z, tick);
                (
                    ViewMode::Periscope,
                    boat.position.with_y(PERISCOPE_M + water_m * 0.8),
                    bearing_rad,
                    water_m * 0.006,
                )
            }
            _ if self.is_at_the_bow && sub.is_afloat() => {
                let eye = boat.position - boat.forward() * BOW_SET_BACK_M + Vec3::Y * 0.8;
                let look_rad = self.look_rad(eye, world);
                (
                    ViewMode::Bow,
                    eye.with_y(eye.y.at_most(-3.2)),
                    boat.bearing_rad + look_rad.x,
                    boat.pitch_rad * 0.7 * (1.0 - camera.directness) + look_rad.y,
                )
            }
            _ => (
                ViewMode::Chase,
                camera.position,
                camera.bearing_rad,
                camera.pitch_rad,
            ),
        };
        if self.is_backdrop {
            self.pitch_rad -= BACKDROP_TILT_RAD;
        }
        self.zoom = if self.mode == ViewMode::Periscope {
            ease(self.zoom, zoom, 0.1)
        } else {
            1.0
        };
        let [bearing_rad, pitch_rad] = camera.jolt_rad(tick);
        self.bearing_rad += bearing_rad / self.zoom;
        self.pitch_rad += pitch_rad / self.zoom;
    }

    /// How solid a boat may be drawn without blocking the view.
    pub fn most_opacity(&self, id: SubId, battle: &Battle) -> f32 {
        let sub = &battle.subs[id];
        let watched = battle.subs[self.watched].boat.position;
        let is_in_the_way = || {
            sub.boat.position.distance_squared(watched) < HULL_REACH_M * HULL_REACH_M
                && sub.stats.radius_m <= BROAD_M
                // The line stops short, or a boat that is only alongside would count.
                && is_between(&sub.capsule(), FINS_M, self.position, self.position.lerp(watched, 0.75))
        };
        // A torpedo passes through a friend, and so does the eye.
        let hides_the_target = || {
            let target = self.target.and_then(|target| battle.afloat(target));
            sub.team == battle.subs[self.watched].team
                && target.is_some_and(|(_, hull, _)| {
                    is_between(
                        &sub.capsule(),
                        FINS_M,
                        self.position,
                        hull.a.midpoint(hull.b),
                    )
                })
        };
        match self.mode {
            ViewMode::Chase if id == self.watched && self.hides_an_enemy(sub, battle) => {
                self.camera.boat_opacity.at_most(ChaseCamera::SEE_THROUGH)
            }
            ViewMode::Chase if id == self.watched => self.camera.boat_opacity,
            ViewMode::Chase if is_in_the_way() => ChaseCamera::SEE_THROUGH,
            ViewMode::Chase | ViewMode::Bow if hides_the_target() => ChaseCamera::SEE_THROUGH,
            _ => 1.0,
        }
    }

    /// Whether the followed boat is in front of an enemy that is in the range of a fight.
    #[inline(never)]
    fn hides_an_enemy(&self, sub: &Sub, battle: &Battle) -> bool {
        let to_boat = sub.boat.position - self.position;
        let way = to_boat.normalize_or_zero();
        battle.contacts(sub.team).iter().any(|contact| {
            let offset = contact.position - self.position;
            let ahead_m = offset.dot(way);
            // The cone is only a quick first test.
            contact.is_live
                && ahead_m < FIGHT_M
                && ahead_m > BEHIND_CONE * offset.length()
                && is_between(&sub.capsule(), TOPSIDES_M, self.position, contact.position)
        })
    }

    pub fn is_above_water(&self) -> bool {
        self.position.y > 0.0
    }

    /// The unit vector to the right of the picture.
    pub fn right(&self) -> Vec3 {
        direction(self.bearing_rad, 0.0).cross(Vec3::Y)
    }

    /// A point ahead of the camera, or while that is above water, ahead of the chase camera.
    pub fn ahead_under_water(&self, metres: f32) -> Vec3 {
        if self.is_above_water() {
            self.camera.position
                + direction(self.camera.bearing_rad, self.camera.pitch_rad) * metres
        } else {
            self.position + direction(self.bearing_rad, self.pitch_rad) * metres
        }
    }

    pub fn camera(&self, far_m: f32, slider: f32) -> StereoCamera {
        StereoCamera::new(
            self.position,
            direction(self.bearing_rad, self.pitch_rad),
            self.right(),
            far_m,
            slider,
        )
        .zoomed(match self.mode {
            ViewMode::Chase | ViewMode::Bow => ChaseCamera::ZOOM,
            ViewMode::Periscope | ViewMode::Cutscene => self.zoom,
        })
    }
}

/// Whether a line of sight comes within a margin of a hull.
#[inline(never)]
fn is_between(hull: &Capsule, margin_m: f32, eye: Vec3, point: Vec3) -> bool {
    let line = Capsule {
        a: eye,
        b: point,
        radius: 0.0,
    };
    let (here, there) = line.nearest_points(hull);
    here.distance(there) < hull.radius + margin_m
}

/// The hulls near a point that a camera must go round. A masked one would give itself away.
fn large_hulls(battle: &Battle, near: Vec3) -> ArrayVec<Capsule, MAX_NEAR_HULLS> {
    let is_near = |at: Vec3, length_m: f32| {
        let reach_m = HULL_REACH_M + length_m / 2.0;
        at != near && at.distance_squared(near) < reach_m * reach_m
    };
    let boats = battle.subs.iter().filter(|sub| {
        sub.stats.radius_m > BROAD_M
            && !sub.is_masked
            && is_near(sub.boat.position, sub.stats.length_m)
    });
    let ships = (battle.ships.iter()).filter(|ship| is_near(ship.position, ship.kind.length_m()));
    (boats.map(Sub::capsule))
        .chain(ships.map(|ship| ship.capsule()))
        .take(MAX_NEAR_HULLS)
        .collect()
}

/// Moves a cutscene's eye out of whatever has come into its way, but not through the surface.
#[cold]
fn clear_of_solids(eye: Vec3, battle: &Battle, world: &World) -> Vec3 {
    let hulls = &large_hulls(battle, eye);
    let clear = Obstacles { world, hulls }.push_out(eye, SHOT_CLEARANCE_M);
    clear.with_y(if eye.y > 0.0 {
        clear.y.at_least(eye.y.at_most(SHOT_CLEARANCE_M))
    } else {
        clear.y.at_most(eye.y.at_least(-SHOT_CLEARANCE_M))
    })
}
