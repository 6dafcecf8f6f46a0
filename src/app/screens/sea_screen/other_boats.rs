//! Draws the other captains' boats under water, so that they read at the range of a fight, and the
//! lights of boats and torpedoes.

use arrayvec::ArrayVec;

use super::placer::placed;
use super::presentation::BoatAnimation;
use super::view::SeaView;
use super::visibility::{BoatOpacity, torpedo_opacity};
use crate::base::maths::{FastMinMax, ramp};
use crate::render::underwater::{LampBatch, Rims, VesselMesh, VesselPose};
use crate::render::{FrameBuilder, StereoCamera};
use crate::sim::combat::{ShipKind, Sub, SubId, Target, Team};

/// A far boat is drawn longer than it is by up to this. That is about what a torpedo's fuse adds to
/// its hull, so a shot that looks true is a hit.
const MAGNIFIED_BY_M: f32 = 3.6;
/// It grows between these distances from the eye, slowly enough that it still shrinks on the screen.
const MAGNIFIED_M: [f32; 2] = [30.0, 80.0];
/// A friend is drawn with the scenery, and fades out over this before that pass's far plane.
const FAR_FADE_M: [f32; 2] = [5.0, 16.0];
/// More than a battle has. In a larger mission, any more that are in view are drawn as ships are.
const MAX_OTHERS: usize = 10;
/// Under this opacity, a boat that is nearer than this is one to be seen through.
pub const GHOST_BELOW: f32 = 0.7;
const GHOST_M: f32 = 70.0;

/// When a boat is drawn, in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BoatLayer {
    /// With the scenery, where a triangle costs the GPU least.
    Friends,
    /// After the blur, so that it spares what the player aims at.
    Enemies,
    /// Last, since a hull writes depth however faint it is, and would hide an enemy behind it.
    Ghosts,
}

struct OtherBoat<'a> {
    id: SubId,
    layer: BoatLayer,
    mesh: &'a VesselMesh,
    pose: VesselPose,
    /// The opacity of its lamps.
    lit: f32,
    /// Whether it is not the boat, but the boat's decoy.
    is_decoy: bool,
}

/// The boats that are in view in one frame.
#[derive(Default)]
pub struct OtherBoats<'a> {
    boats: ArrayVec<OtherBoat<'a>, MAX_OTHERS>,
    /// What they will take of the frame's budget.
    pub draws: usize,
    pub triangles: usize,
}

impl<'a> OtherBoats<'a> {
    pub fn is_full(&self) -> bool {
        self.boats.is_full()
    }

    /// Adds a boat, if any of it shows.
    pub fn add(&mut self, id: SubId, mesh: &'a VesselMesh, view: &SeaView, camera: &StereoCamera) {
        let sub = &view.session.battle.subs[id];
        self.add_hull(
            (id, sub),
            &view.presentation.boats[id.0],
            mesh,
            camera,
            false,
        );
    }

    /// Adds the [double](Sub::double) that a boat's decoy makes.
    #[cold]
    pub fn add_decoy(
        &mut self,
        double: (SubId, &Sub),
        mesh: &'a VesselMesh,
        view: &SeaView,
        camera: &StereoCamera,
    ) {
        let mut animation = view.presentation.boats[double.0.0];
        let (watched, battle) = (view.viewpoint.watched, &view.session.battle);
        animation.visibility = BoatOpacity::of_decoy(double, watched, battle, view.world);
        self.add_hull(double, &animation, mesh, camera, true);
    }

    #[inline(never)]
    fn add_hull(
        &mut self,
        (id, sub): (SubId, &Sub),
        animation: &BoatAnimation,
        mesh: &'a VesselMesh,
        camera: &StereoCamera,
        is_decoy: bool,
    ) {
        let at = sub.boat.position;
        let scale = magnification(sub, camera);
        if animation.visibility.lamps == 0.0 || !mesh.is_in_view(camera, at, scale, f32::MAX) {
            return;
        }
        let mut opacity = animation.visibility.hull;
        let ahead_m = (at - camera.position).dot(camera.forward);
        let layer = match sub.team {
            Team::Red => BoatLayer::Enemies,
            Team::Blue if opacity < GHOST_BELOW && ahead_m < GHOST_M => BoatLayer::Ghosts,
            Team::Blue => BoatLayer::Friends,
        };
        if sub.team == Team::Blue {
            let left_m = camera.far_m - ahead_m;
            opacity = opacity.at_most(ramp(left_m, FAR_FADE_M[0], FAR_FADE_M[1]));
        }
        if opacity > 0.0 {
            self.draws += mesh.most_draws(camera, at);
            self.triangles += mesh.triangle_count();
        }
        let pose = VesselPose {
            to_world: placed(sub.boat.attitude(), at, scale),
            joints_rad: animation.joints_rad,
            opacity,
        };
        self.boats.push(OtherBoat {
            id,
            layer,
            mesh,
            pose,
            lit: animation.visibility.lamps,
            is_decoy,
        });
    }

    /// Draws one layer's hulls, and takes them off what is still to come.
    #[inline(never)]
    pub fn draw(
        &mut self,
        layer: BoatLayer,
        builder: &mut FrameBuilder,
        camera: &StereoCamera,
        rims: Rims,
        view: &SeaView,
    ) {
        for boat in &self.boats {
            if boat.layer == layer && boat.pose.opacity > 0.0 {
                let team = view.session.battle.subs[boat.id].team;
                (boat.mesh).draw_rimmed(builder, camera, (rims, team), &boat.pose, None);
                self.triangles -= boat.mesh.triangle_count();
            }
        }
    }

    /// Adds the lights, the most important first while the batch has room: the enemy's stations,
    /// torpedoes and boats, and then the player's side's.
    #[inline(never)]
    pub fn light(&self, lamps: &mut LampBatch, view: &SeaView) {
        let battle = &view.session.battle;
        let watched = battle.subs[view.viewpoint.watched].boat.position;
        let sight_m = battle.detection.sight_m;
        for contact in battle.contacts(Team::Blue).iter().filter(|it| it.is_live) {
            if matches!(contact.target, Target::Ship(id) if battle.ships[id].kind == ShipKind::Relay)
            {
                let range_m = contact.position.distance(watched);
                let alpha = ramp(range_m, sight_m * 1.2, sight_m);
                if alpha > 0.0 {
                    lamps.add_station(contact.position, alpha);
                }
            }
        }
        for team in [Team::Red, Team::Blue] {
            for torpedo in battle.torpedoes.iter().filter(|it| it.team == team) {
                let opacity = torpedo_opacity(torpedo, view.viewpoint.watched, battle);
                if opacity > 0.0 {
                    lamps.add_torpedo(torpedo, opacity);
                }
            }
            for boat in &self.boats {
                let sub = &battle.subs[boat.id];
                if sub.team != team {
                    continue;
                }
                let mut light = |sub: &Sub| {
                    let opacities = [boat.pose.opacity, boat.lit];
                    lamps.add_boat(sub, &boat.pose.to_world, boat.mesh.lamps(), opacities);
                };
                if boat.is_decoy {
                    sub.double().iter().for_each(light);
                } else if boat.id != view.viewpoint.watched {
                    light(sub);
                }
            }
        }
    }
}

pub fn magnification(sub: &Sub, camera: &StereoCamera) -> f32 {
    let distance_m = sub.boat.position.distance(camera.position);
    let far = ramp(distance_m, MAGNIFIED_M[0], MAGNIFIED_M[1]);
    1.0 + far * MAGNIFIED_BY_M / sub.stats.length_m
}
