//! The meshes of all that moves in a battle, and where each is drawn.

use std::f32::consts::TAU;

use arrayvec::ArrayVec;
use glam::{Affine3A, Quat, Vec3};

use super::other_boats::{GHOST_BELOW, OtherBoats};
use super::presentation::BoatAnimation;
use super::vessel_builder::VesselBuilder;
use super::view::SeaView;
use super::viewpoint::ViewMode;
use crate::base::assets::{Diagnostic, Storage};
use crate::base::maths::{TICK_S, bearing_of, cycle_phase, ramp, rotation};
use crate::gpu::frame::limits::{BUDGET_DRAWS, BUDGET_TRIANGLES};
use crate::render::underwater::{SeaLight, VesselMesh, VesselPose};
use crate::render::{FrameBuilder, GpuResources, HaloclineView, StereoCamera, Wreck};
use crate::sim::combat::{
    Battle, MAX_SHIPS, MAX_SUBS, PLAYER, Ship, ShipKind, Sub, SubId, Supply, Team,
};
use crate::sim::loadout::BOATS;
use crate::sim::mission::PlaySession;

/// What the other team's boats are painted in, unless they are too large to be a player's.
const RED_PAINT: &str = "flames";
/// The fish get the triangles that the rest leaves, less these for sprites and the HUD.
pub const OVERLAY_TRIANGLES: usize = 2200;
/// Props stop short of the budget by this much, which the fish, the sprites and the HUD need.
const SPARE_DRAWS: usize = 20;
const SPARE_TRIANGLES: usize = 3500;
/// Hulls stop short by this much more, for the beacon, torpedoes and mines.
const PROP_DRAWS: usize = 8;
const PROP_TRIANGLES: usize = 500;
/// Measures of the models: the tow line's length, and the depth of the middle of a team's home.
const TOWLINE_M: f32 = 4.0;
const HOME_DEPTH_M: f32 = 35.0;
/// A loose prize is drawn this much larger, to be seen from afar.
const LOOSE_SCALE: f32 = 2.0;

/// Something other than a boat or a ship.
#[derive(Clone, Copy)]
enum Prop {
    Torpedo,
    Homing,
    Mine,
    LaidMine,
    Charge,
    Repair,
    Ammo,
    Beacon,
    Prize,
    Towline,
    BlueHome,
    RedHome,
}

const PROP_MODELS: [&str; 12] = [
    "torpedo",
    "homing",
    "mine",
    "laid-mine",
    "charge",
    "crate-repair",
    "crate-ammo",
    "beacon",
    "prize",
    "towline",
    "home-blue",
    "home-red",
];
const FIRST_SHIP: usize = PROP_MODELS.len();
const PLAYERS_BOAT: usize = FIRST_SHIP + ShipKind::ALL.len();

/// The props, the ships, the player's boat, and then each of the session's models in blue and in
/// red. The shelters of its castaways come last.
#[derive(Default)]
pub struct EntityMeshes(Vec<VesselMesh>);

impl EntityMeshes {
    /// The models that any sea scene may load, whatever boats are in it.
    pub fn common_models() -> impl Iterator<Item = &'static str> {
        PROP_MODELS
            .into_iter()
            .chain(ShipKind::ALL.map(ShipKind::model))
    }

    /// How many meshes a session needs.
    pub fn count(session: &PlaySession) -> usize {
        Self::first_shelter(session) + session.castaways().len()
    }

    fn first_shelter(session: &PlaySession) -> usize {
        PLAYERS_BOAT + 1 + 2 * session.models.len()
    }

    /// How far off hulls can be drawn within the budget, given each one's mesh and place.
    fn hull_reach_m(
        &self,
        hulls: &[(usize, Vec3)],
        builder: &FrameBuilder,
        camera: &StereoCamera,
        light: &SeaLight,
    ) -> f32 {
        let mut costs = ArrayVec::<_, { MAX_SUBS + MAX_SHIPS }>::new();
        for &(mesh, at) in hulls {
            let vessel = &self.0[mesh];
            let draws = vessel.draw_count(camera, light, at);
            if draws > 0 {
                let distance_m = at.distance(camera.position);
                let nearer = costs
                    .iter()
                    .filter(|it: &&(f32, _, _)| it.0 <= distance_m)
                    .count();
                costs.insert(nearer, (distance_m, vessel.triangle_count(), draws));
            }
        }
        let mut triangles = builder.triangle_count() + SPARE_TRIANGLES + PROP_TRIANGLES;
        let mut draws = builder.draw_count() + SPARE_DRAWS + PROP_DRAWS;
        let mut reach_m = 0.0;
        for &(distance_m, its_triangles, its_draws) in &costs {
            if triangles >= BUDGET_TRIANGLES || draws >= BUDGET_DRAWS {
                return reach_m;
            }
            triangles += its_triangles;
            draws += its_draws;
            reach_m = distance_m;
        }
        f32::INFINITY
    }

    pub fn is_complete(&self, session: &PlaySession) -> bool {
        self.0.len() == Self::count(session)
    }

    /// Builds the next mesh, if any is missing.
    pub fn build_next(
        &mut self,
        session: &PlaySession,
        builder: &mut VesselBuilder,
        own_paint: &str,
        storage: &dyn Storage,
        resources: &mut GpuResources,
    ) -> Result<(), Diagnostic> {
        if !self.is_complete(session) {
            let mesh = match model_and_paint(self.0.len(), session, own_paint) {
                Some((model, paint)) => builder.build(model, paint, storage, resources)?,
                // It is never drawn, so any mesh can hold its place.
                None => self.0[0].clone(),
            };
            self.0.push(mesh);
        }
        Ok(())
    }

    /// Draws the boats, the ships and the props, the most important first, while the budget lasts.
    /// Outside a cutscene, other captains' boats and any ghost go to `others` instead, if it is given.
    pub fn draw<'a>(
        &'a self,
        view: &SeaView,
        builder: &mut FrameBuilder,
        camera: &StereoCamera,
        light: &SeaLight,
        others: Option<&mut OtherBoats<'a>>,
    ) {
        let SeaView {
            session,
            viewpoint,
            presentation,
            ..
        } = *view;
        let battle = &session.battle;
        let tick = battle.tick;
        let is_above_water = viewpoint.is_above_water();
        let boat_mesh = |id: SubId| {
            let is_red = battle.subs[id].team == Team::Red;
            match session.model_index(id) {
                None => PLAYERS_BOAT,
                Some(model) => PLAYERS_BOAT + 1 + 2 * model + usize::from(is_red),
            }
        };
        let is_inside = |id: SubId| {
            id == viewpoint.watched && matches!(viewpoint.mode, ViewMode::Bow | ViewMode::Periscope)
        };
        let (mut afloat, mut sunk) = (
            ArrayVec::<_, MAX_SUBS>::new(),
            ArrayVec::<_, MAX_SUBS>::new(),
        );
        let mut hulls = ArrayVec::<_, { MAX_SUBS + MAX_SHIPS }>::new();
        for id in battle.subs.ids().filter(|&id| !is_inside(id)) {
            let sub = &battle.subs[id];
            if is_above_water && sub.boat.position.y <= -5.0 {
                continue;
            }
            let mesh = boat_mesh(id);
            if sub.is_afloat() {
                afloat.push((id, mesh));
                hulls.push((mesh, sub.boat.position));
            } else {
                sunk.push((id, mesh));
            }
        }
        let ships = (battle.ships.iter()).filter(|ship| !is_above_water || ship.position.y > -16.0);
        for ship in ships.clone() {
            hulls.push((FIRST_SHIP + ship.kind as usize, ship.position));
        }
        let reach_m = self.hull_reach_m(&hulls, builder, camera, light);
        let mut placer = Placer {
            meshes: &self.0,
            builder,
            camera,
            light,
            tick,
            reach_m,
            reserved_draws: 0,
            reserved_triangles: 0,
            halocline: (presentation.spectacle.halocline.as_ref()).filter(|_| !is_above_water),
        };
        let mut others = others.filter(|_| viewpoint.mode != ViewMode::Cutscene);
        for &(id, mesh) in &afloat {
            let sub = &battle.subs[id];
            let is_rimmed =
                id != viewpoint.watched || presentation.boats[id.0].visibility.hull < GHOST_BELOW;
            match &mut others {
                Some(others) if is_rimmed && !others.is_full() => {
                    if placer.has_room(mesh, sub.boat.position) {
                        others.add(id, &self.0[mesh], view, camera);
                        placer.reserved_draws = others.draws;
                        placer.reserved_triangles = others.triangles;
                    }
                }
                _ => placer.boat(mesh, sub, &presentation.boats[id.0]),
            }
        }
        for (id, sub) in battle
            .subs
            .with_ids()
            .filter(|(_, sub)| sub.decoy.is_some())
        {
            let (Some(double), mesh) = (sub.double(), boat_mesh(id)) else {
                continue;
            };
            match &mut others {
                Some(others)
                    if !others.is_full() && placer.has_room(mesh, double.boat.position) =>
                {
                    others.add_decoy((id, &double), &self.0[mesh], view, camera);
                    placer.reserved_draws = others.draws;
                    placer.reserved_triangles = others.triangles;
                }
                _ => placer.boat(mesh, &double, &BoatAnimation::AT_REST),
            }
        }
        for ship in ships {
            placer.ship(ship, is_above_water);
        }
        if is_above_water {
            return;
        }
        placer.reach_m = f32::INFINITY;
        place_props(session, viewpoint.watched, &mut placer);
        for (mesh, castaway) in (Self::first_shelter(session)..).zip(session.castaways()) {
            if castaway.has_shelter() && placer.takes(mesh, castaway.position, 1.0) {
                let turn = rotation(Vec3::Y, cycle_phase(tick, 1500) * TAU);
                placer.draw(
                    mesh,
                    VesselPose::still(placed(turn, castaway.position, 1.0)),
                    None,
                );
            }
        }
        for &(id, mesh) in &sunk {
            placer.boat(mesh, &battle.subs[id], &presentation.boats[id.0]);
        }
    }
}

/// What the mesh at an index is made from, unless the session can have no use for it.
fn model_and_paint<'a>(
    index: usize,
    session: &'a PlaySession,
    own_paint: &'a str,
) -> Option<(&'a str, &'a str)> {
    if index < FIRST_SHIP {
        return Some((PROP_MODELS[index], ""));
    }
    if index < PLAYERS_BOAT {
        let kind = ShipKind::ALL[index - FIRST_SHIP];
        return session.may_have_ship(kind).then(|| (kind.model(), ""));
    }
    if let Some(castaway) = index.checked_sub(EntityMeshes::first_shelter(session)) {
        return Some((session.castaways()[castaway].shelter().model(), ""));
    }
    let Some(place) = index.checked_sub(PLAYERS_BOAT + 1) else {
        return Some((&session.models[0], own_paint));
    };
    let (number, team) = (place / 2, Team::BOTH[place % 2]);
    let model = session.models[number].as_str();
    let is_painted = team == Team::Red && BOATS.contains(&model);
    // A replay is watched from either side, and a mission's boats are yet to be spawned.
    let may_come = session.playback().is_some() || session.scoreboard().is_none() && number > 0;
    let mut subs = session.battle.subs.with_ids();
    (may_come || subs.any(|(id, sub)| sub.team == team && session.model_index(id) == Some(number)))
        .then_some((model, if is_painted { RED_PAINT } else { "" }))
}

/// Draws meshes while the budget lasts. Most things are out of sight, so it works out a pose only
/// for those that are not.
struct Placer<'a, 'f> {
    meshes: &'a [VesselMesh],
    builder: &'a mut FrameBuilder<'f>,
    camera: &'a StereoCamera,
    light: &'a SeaLight,
    tick: u32,
    /// Nothing farther is drawn.
    reach_m: f32,
    /// What is kept for the boats that are drawn later.
    reserved_draws: usize,
    reserved_triangles: usize,
    halocline: Option<&'a HaloclineView>,
}

impl Placer<'_, '_> {
    /// Whether a mesh is in sight and in reach, and the frame has room for it.
    #[inline(never)]
    fn takes(&self, mesh: usize, at: Vec3, scale: f32) -> bool {
        self.meshes[mesh].is_in_sight(self.camera, self.light, at, scale) && self.has_room(mesh, at)
    }

    #[inline(never)]
    fn has_room(&self, mesh: usize, at: Vec3) -> bool {
        let spare = SPARE_TRIANGLES.max(OVERLAY_TRIANGLES + self.meshes[mesh].triangle_count());
        at.distance(self.camera.position) <= self.reach_m
            && self.builder.draw_count() + self.reserved_draws + SPARE_DRAWS < BUDGET_DRAWS
            && self.builder.triangle_count() + self.reserved_triangles + spare < BUDGET_TRIANGLES
    }

    /// Draws a mesh: dimmed if it is across the halocline, and in two if it is a wreck that has broken.
    #[inline(never)]
    fn draw(&mut self, mesh: usize, mut pose: VesselPose, wreck: Option<Wreck>) {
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

    #[inline(never)]
    fn boat(&mut self, mesh: usize, sub: &Sub, animation: &BoatAnimation) {
        if self.takes(mesh, sub.boat.position, 1.0) {
            let mut turn = sub.boat.attitude();
            if sub.sunk_at.is_some() {
                turn *= rotation(Vec3::Z, 0.35 * sinking_share(sub.sunk_at, self.tick, 4.0));
            }
            let pose = VesselPose {
                to_world: placed(turn, sub.boat.position, 1.0),
                joints_rad: animation.joints_rad,
                opacity: animation.visibility.hull,
            };
            self.draw(mesh, pose, Wreck::of_sub(sub, self.tick));
        }
    }

    #[inline(never)]
    fn ship(&mut self, ship: &Ship, is_above_water: bool) {
        let mesh = FIRST_SHIP + ship.kind as usize;
        if self.takes(mesh, ship.position, 1.0) {
            let mut pose = VesselPose::still(ship_to_world(ship, self.tick));
            if ship.is_afloat() && !is_above_water {
                pose.joints_rad[0] = cycle_phase(self.tick, 30) * TAU;
            }
            self.draw(mesh, pose, Wreck::of_ship(ship, self.tick));
        }
    }

    #[inline(never)]
    fn prop(&mut self, prop: Prop, at: Vec3, scale: f32, turn: &dyn Fn() -> Quat) {
        if self.takes(prop as usize, at, scale) {
            self.draw(
                prop as usize,
                VesselPose::still(placed(turn(), at, scale)),
                None,
            );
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

/// Places the props of a salvage race: the prize, its tow line and the teams' homes.
#[inline(never)]
fn salvage_props(battle: &Battle, at: Vec3, turning: &dyn Fn() -> Quat, placer: &mut Placer) {
    if let Some((_, tug)) = battle.tug() {
        let line = tug.hitch() - at;
        let turn = rotation(Vec3::Y, -bearing_of(line));
        let along = Quat::from_rotation_arc(
            Vec3::NEG_Z,
            (turn.inverse() * line).normalize_or(Vec3::NEG_Z),
        );
        placer.prop(Prop::Prize, at, 1.0, &|| turn);
        placer.prop(Prop::Towline, at, line.length() / TOWLINE_M, &|| {
            turn * along
        });
    } else {
        placer.prop(Prop::Prize, at, LOOSE_SCALE, turning);
    }
    let homes = battle.homes.into_iter().flatten();
    for (home, prop) in homes.zip([Prop::BlueHome, Prop::RedHome]) {
        placer.prop(prop, home.with_y(-HOME_DEPTH_M), 1.0, &|| Quat::IDENTITY);
    }
}

/// Where the objective's beacon is, if it has one.
pub fn beacon(session: &PlaySession) -> Option<Vec3> {
    session.objective().filter(|it| it.has_beacon)?.marker
}

/// Places all that is neither a boat nor a ship, the most important first.
fn place_props(session: &PlaySession, watched: SubId, placer: &mut Placer) {
    let battle = &session.battle;
    let tick = battle.tick;
    let spun =
        |axis: Vec3, period_ticks: u32| rotation(axis, cycle_phase(tick, period_ticks) * TAU);
    let turning = || spun(Vec3::Y, 300);
    if let Some(prize) = &battle.prize {
        salvage_props(battle, prize.position, &turning, placer);
    }
    if let Some(at) = beacon(session) {
        placer.prop(Prop::Beacon, at, 1.0, &turning);
    }
    for torpedo in battle.torpedoes.iter() {
        let prop = if torpedo.is_homing {
            Prop::Homing
        } else {
            Prop::Torpedo
        };
        let turn = || Quat::from_rotation_arc(Vec3::NEG_Z, torpedo.heading) * spun(Vec3::Z, 11);
        placer.prop(prop, torpedo.position, 1.0, &turn);
    }
    for charge in battle.hazards.charges.iter() {
        placer.prop(Prop::Charge, charge.position, 1.0, &|| {
            turning() * spun(Vec3::X, 70)
        });
    }
    for mine in battle.perception(watched).laid_mines() {
        placer.prop(Prop::LaidMine, mine.position, 1.0, &turning);
    }
    // The near mines first: they are the ones that matter.
    let eye = placer.camera.position;
    for is_near in [true, false] {
        for mine in battle.hazards.mines.iter() {
            if (mine.position.distance_squared(eye) < 45.0 * 45.0) == is_near {
                placer.prop(Prop::Mine, mine.position, 1.0, &|| Quat::IDENTITY);
            }
        }
    }
    for supply in battle.perception(PLAYER).crates() {
        let prop = if supply.supply == Supply::Repair {
            Prop::Repair
        } else {
            Prop::Ammo
        };
        placer.prop(prop, supply.position, 1.0, &turning);
    }
}
