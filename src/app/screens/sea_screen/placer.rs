//! Poses the meshes of boats, ships and props, and draws them while the frame's budget lasts.

use std::f32::consts::TAU;

use arrayvec::ArrayVec;
use glam::{Affine3A, Quat, Vec3};

use super::other_boats::magnification;
use super::presentation::BoatAnimation;
use crate::base::maths::{FastMinMax, TICK_S, cycle_phase, ramp, rotation};
use crate::gpu::frame::limits::{BUDGET_DRAWS, BUDGET_TRIANGLES};
use crate::render::underwater::{Rims, SeaLight, VesselMesh, VesselPose};
use crate::render::{FrameBuilder, HaloclineView, StereoCamera, Wreck};
use crate::sim::combat::{Ship, ShipKind, Sub, Team};

/// The fish get the triangles that the rest leaves, less these for sprites and the HUD.
pub const OVERLAY_TRIANGLES: usize = 2200;
/// Props stop short of the budget by this much, which the fish, the sprites and the HUD need.
pub const SPARE_DRAWS: usize = 20;
pub const SPARE_TRIANGLES: usize = 3500;

/// More than a minefield shows at once. Any others are drawn as props are.
const MAX_RIMMED: usize = 16;
/// One fades out between these shares of the range of sight, as the fog would take it.
const RIMMED_FADE: [f32; 2] = [0.65, 1.0];
/// An enemy's wreck looks as its boat did while it breaks up, and between these ages it shrinks to
/// its true size and takes the fog.
const FRESH_WRECK_S: [f32; 2] = [3.0, 5.0];

/// Mines, and the enemy's stations and fresh wrecks. They are drawn as the enemy's boats are: with a
/// rim, and after the blur, which so spares them.
#[derive(Default)]
pub struct RimmedMeshes<'a>(ArrayVec<(&'a VesselMesh, VesselPose, Option<Wreck>), MAX_RIMMED>);

impl RimmedMeshes<'_> {
    pub fn triangles(&self) -> usize {
        self.0.iter().map(|(mesh, ..)| mesh.triangle_count()).sum()
    }

    pub fn draw(&self, builder: &mut FrameBuilder, camera: &StereoCamera, rims: Rims) {
        for (mesh, pose, wreck) in &self.0 {
            let halves = wreck.and_then(|wreck| wreck.halves());
            mesh.draw_rimmed(builder, camera, (rims, Team::Red), pose, halves.as_ref());
        }
    }
}

/// Most things are out of sight, so it works out a pose only for those that are not.
pub struct Placer<'a, 'm, 'f> {
    pub meshes: &'m [VesselMesh],
    pub builder: &'a mut FrameBuilder<'f>,
    pub camera: &'a StereoCamera,
    pub light: &'a SeaLight,
    pub tick: u32,
    /// Nothing farther is drawn.
    pub reach_m: f32,
    /// What is kept for the boats that are drawn later.
    pub reserved_draws: usize,
    pub reserved_triangles: usize,
    pub halocline: Option<&'a HaloclineView>,
    /// A cutscene has none, and draws them with the rest.
    pub rimmed: Option<&'a mut RimmedMeshes<'m>>,
}

impl Placer<'_, '_, '_> {
    /// Whether a mesh is in sight and in reach, and the frame has room for it.
    #[inline(never)]
    pub fn takes(&self, mesh: usize, at: Vec3, scale: f32) -> bool {
        self.meshes[mesh].is_in_sight(self.camera, self.light, at, scale) && self.has_room(mesh, at)
    }

    #[inline(never)]
    pub fn has_room(&self, mesh: usize, at: Vec3) -> bool {
        let spare = SPARE_TRIANGLES.max(OVERLAY_TRIANGLES + self.meshes[mesh].triangle_count());
        at.distance(self.camera.position) <= self.reach_m
            && self.builder.draw_count() + self.reserved_draws + SPARE_DRAWS < BUDGET_DRAWS
            && self.builder.triangle_count() + self.reserved_triangles + spare < BUDGET_TRIANGLES
    }

    /// Draws a mesh: dimmed if it is across the halocline, and in two if it is a wreck that has broken.
    #[inline(never)]
    pub fn draw(&mut self, mesh: usize, mut pose: VesselPose, wreck: Option<Wreck>) {
        if let Some(halocline) = self.halocline {
            pose.opacity *= halocline.dimming(pose.to_world.translation.into());
        }
        let (mesh, camera, light) = (&self.meshes[mesh], self.camera, self.light);
        match wreck.and_then(|wreck| wreck.halves()) {
            Some(halves) => {
                mesh.draw_broken(self.builder, camera, light, self.tick, (&pose, &halves))
            }
            None => mesh.draw(self.builder, camera, light, self.tick, &pose),
        }
    }

    /// Keeps a mesh for after the blur, or draws it now if there is no room for that. It is spared a
    /// share of the fog's fading.
    #[inline(never)]
    fn draw_rimmed(
        &mut self,
        mesh: usize,
        mut pose: VesselPose,
        wreck: Option<Wreck>,
        spared: f32,
    ) {
        let Some(rimmed) = self.rimmed.as_mut().filter(|it| !it.0.is_full()) else {
            return self.draw(mesh, pose, wreck);
        };
        let (mesh, at) = (&self.meshes[mesh], Vec3::from(pose.to_world.translation));
        let share = at.distance(self.camera.position) / self.light.visibility_m();
        pose.opacity *= ramp(share, RIMMED_FADE[1], RIMMED_FADE[0]).at_least(spared)
            * self.halocline.map_or(1.0, |it| it.dimming(at));
        if pose.opacity > 0.0 {
            self.reserved_draws += mesh.most_draws(self.camera, at) + usize::from(wreck.is_some());
            self.reserved_triangles += mesh.triangle_count();
            rimmed.0.push((mesh, pose, wreck));
        }
    }

    #[inline(never)]
    pub fn boat(&mut self, mesh: usize, sub: &Sub, animation: &BoatAnimation) {
        if !self.takes(mesh, sub.boat.position, 1.0) {
            return;
        }
        let mut turn = sub.boat.attitude();
        let mut freshness = 0.0;
        if sub.sunk_at.is_some() {
            turn *= rotation(Vec3::Z, 0.35 * sinking_share(sub.sunk_at, self.tick, 4.0));
            if sub.team == Team::Red && self.rimmed.is_some() {
                let [plain_s, gone_s] = FRESH_WRECK_S;
                let age_s = sinking_share(sub.sunk_at, self.tick, gone_s) * gone_s;
                freshness = ramp(age_s, gone_s, plain_s);
            }
        }
        let scale = 1.0 + (magnification(sub, self.camera) - 1.0) * freshness;
        let pose = VesselPose {
            to_world: placed(turn, sub.boat.position, scale),
            joints_rad: animation.joints_rad,
            opacity: animation.visibility.hull,
        };
        let wreck = Wreck::of_sub(sub, self.tick);
        if freshness > 0.0 {
            self.draw_rimmed(mesh, pose, wreck, freshness);
        } else {
            self.draw(mesh, pose, wreck);
        }
    }

    #[inline(never)]
    pub fn ship(&mut self, mesh: usize, ship: &Ship, is_above_water: bool) {
        if self.takes(mesh, ship.position, 1.0) {
            let mut pose = VesselPose::still(ship_to_world(ship, self.tick));
            if ship.is_afloat() && !is_above_water {
                pose.joints_rad[0] = cycle_phase(self.tick, 30) * TAU;
            }
            if ship.is_afloat() && ship.kind == ShipKind::Relay && ship.team == Team::Red {
                self.draw_rimmed(mesh, pose, None, 0.0);
            } else {
                self.draw(mesh, pose, Wreck::of_ship(ship, self.tick));
            }
        }
    }

    #[inline(never)]
    pub fn mine(&mut self, mesh: usize, at: Vec3, turn: &dyn Fn() -> Quat) {
        if self.takes(mesh, at, 1.0) {
            let pose = VesselPose::still(placed(turn(), at, 1.0));
            self.draw_rimmed(mesh, pose, None, 0.0);
        }
    }

    #[inline(never)]
    pub fn prop(&mut self, mesh: usize, at: Vec3, scale: f32, turn: &dyn Fn() -> Quat) {
        if self.takes(mesh, at, scale) {
            let pose = VesselPose::still(placed(turn(), at, scale));
            self.draw(mesh, pose, None);
        }
    }
}

/// One copy of this arithmetic serves every mesh.
#[inline(never)]
pub fn placed(turn: Quat, at: Vec3, scale: f32) -> Affine3A {
    Affine3A::from_scale_rotation_translation(Vec3::splat(scale), turn, at)
}

/// How far a hull has keeled over, from 0 while afloat to 1 at `over_s` seconds after it is sunk.
fn sinking_share(sunk_at: Option<u32>, tick: u32, over_s: f32) -> f32 {
    sunk_at.map_or(0.0, |sunk| {
        ramp(tick.wrapping_sub(sunk) as f32 * TICK_S, 0.0, over_s)
    })
}

/// A ship's transform: rolling a little, or going down by the stern.
pub fn ship_to_world(ship: &Ship, tick: u32) -> Affine3A {
    let sunk = sinking_share(ship.sunk_at, tick, 7.0);
    let roll = if ship.kind == ShipKind::Relay {
        0.0
    } else {
        ship.position.y.clamp(-1.0, 1.0) * 0.07
    };
    let turn = rotation(Vec3::Y, -ship.bearing_rad)
        * rotation(Vec3::X, 0.08 * sunk)
        * rotation(Vec3::Z, roll + 0.25 * sunk);
    placed(turn, ship.position, 1.0)
}
