//! The meshes of all that moves in a battle, and where each is drawn.

use std::f32::consts::TAU;

use arrayvec::ArrayVec;
use glam::Vec3;

use super::other_boats::{GHOST_BELOW, OtherBoats};
use super::placer::{Placer, RimmedMeshes, SPARE_DRAWS, SPARE_TRIANGLES, placed};
use super::presentation::BoatAnimation;
use super::props::{PROP_MODELS, place_props};
use super::vessel_builder::VesselBuilder;
use super::view::SeaView;
use super::viewpoint::ViewMode;
use crate::base::assets::{Diagnostic, Storage};
use crate::base::maths::{cycle_phase, rotation};
use crate::gpu::frame::limits::{BUDGET_DRAWS, BUDGET_TRIANGLES};
use crate::render::underwater::{SeaLight, VesselMesh, VesselPose};
use crate::render::{FrameBuilder, GpuResources, StereoCamera};
use crate::sim::combat::{MAX_SHIPS, MAX_SUBS, ShipKind, SubId, Team};
use crate::sim::loadout::BOATS;
use crate::sim::mission::PlaySession;

/// What the other team's boats are painted in, unless they are too large to be a player's.
const RED_PAINT: &str = "flames";
/// Hulls stop short of the budget by this much more than props do, for the beacon, torpedoes and mines.
const PROP_DRAWS: usize = 8;
const PROP_TRIANGLES: usize = 500;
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

    /// How far a boat's fins reach to each side.
    pub fn half_beam_m(&self, session: &PlaySession, id: SubId) -> f32 {
        self.0[boat_mesh(session, id)].half_beam_m()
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

    /// Gives another model to a boat, and to any of its side that shares its mesh.
    #[cfg(any(test, feature = "bench"))]
    pub fn replace_boat(
        &mut self,
        session: &PlaySession,
        id: SubId,
        model: &str,
        resources: &mut GpuResources,
    ) {
        let is_red = session.battle.subs[id].team == Team::Red;
        let paint = if is_red { RED_PAINT } else { "" };
        self.0[boat_mesh(session, id)] = super::testing::mesh(model, paint, resources);
    }

    /// Builds the mesh of a kind of ship that the session did not expect.
    #[cfg(any(test, feature = "bench"))]
    pub fn add_ship(&mut self, kind: ShipKind, resources: &mut GpuResources) {
        self.0[FIRST_SHIP + kind as usize] = super::testing::mesh(kind.model(), "", resources);
    }

    /// Draws the boats, the ships and the props, the most important first, while the budget lasts.
    /// Outside a cutscene, other captains' boats, any ghost and all else that has a rim go to `later` instead.
    pub fn draw<'a>(
        &'a self,
        view: &SeaView,
        builder: &mut FrameBuilder,
        camera: &StereoCamera,
        light: &SeaLight,
        later: Option<(&mut OtherBoats<'a>, &mut RimmedMeshes<'a>)>,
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
            let mesh = boat_mesh(session, id);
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
        let (mut others, rimmed) = later
            .filter(|_| viewpoint.mode != ViewMode::Cutscene)
            .unzip();
        let mut placer = Placer {
            rimmed,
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
            let (Some(double), mesh) = (sub.double(), boat_mesh(session, id)) else {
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
            placer.ship(FIRST_SHIP + ship.kind as usize, ship, is_above_water);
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

fn boat_mesh(session: &PlaySession, id: SubId) -> usize {
    let is_red = session.battle.subs[id].team == Team::Red;
    match session.model_index(id) {
        None => PLAYERS_BOAT,
        Some(model) => PLAYERS_BOAT + 1 + 2 * model + usize::from(is_red),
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
