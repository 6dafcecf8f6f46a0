//! The meshes of all that moves in a battle, and where each is drawn.

use std::f32::consts::TAU;

use arrayvec::ArrayVec;
use glam::{Affine3A, Quat, Vec3};

use super::vessel_builder::VesselBuilder;
use super::view::SeaView;
use super::viewpoint::ViewMode;
use crate::base::assets::{Diagnostic, Storage};
use crate::base::maths::{TICK_S, bearing_of, cycle_phase, ramp, rotation};
use crate::gpu::frame::limits::{BUDGET_DRAWS, BUDGET_TRIANGLES};
use crate::render::underwater::{SeaLight, VesselMesh, VesselPose};
use crate::render::{FrameBuilder, GpuResources, StereoCamera};
use crate::sim::combat::{
    Battle, MAX_SHIPS, MAX_SUBS, PLAYER, Ship, ShipKind, SubId, Supply, Team,
};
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
    Charge,
    Repair,
    Ammo,
    Beacon,
    Prize,
    Towline,
    BlueHome,
    RedHome,
}

const PROP_MODELS: [&str; 11] = [
    "torpedo",
    "homing",
    "mine",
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
/// red.
#[derive(Default)]
pub struct EntityMeshes(Vec<VesselMesh>);

impl EntityMeshes {
    /// The models that every sea scene loads, whatever boats are in it.
    pub fn common_models() -> impl Iterator<Item = &'static str> {
        PROP_MODELS
            .into_iter()
            .chain(ShipKind::ALL.map(ShipKind::model))
    }

    /// How many meshes a session needs.
    pub fn count(session: &PlaySession) -> usize {
        PLAYERS_BOAT + 1 + 2 * session.models.len()
    }

    /// How far off hulls can be drawn within the budget, given each one's mesh and place.
    fn hull_reach_m(
        &self,
        hulls: impl Iterator<Item = (usize, Vec3)>,
        builder: &FrameBuilder,
        camera: &StereoCamera,
        light: &SeaLight,
    ) -> f32 {
        let costs = hulls.filter_map(|(mesh, at)| {
            let vessel = &self.0[mesh];
            let distance_m = at.distance(camera.position);
            let draws = vessel.draw_count(camera, light, at);
            (draws > 0).then(|| (distance_m, vessel.triangle_count(), draws))
        });
        let mut costs: ArrayVec<_, { MAX_SUBS + MAX_SHIPS }> = costs.collect();
        costs.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
        let mut triangles = builder.triangle_count() + SPARE_TRIANGLES + PROP_TRIANGLES;
        let mut draws = builder.draw_count() + SPARE_DRAWS + PROP_DRAWS;
        let mut reach_m = 0.0;
        for (distance_m, its_triangles, its_draws) in costs {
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
        let (model, paint) = match self.0.len() {
            _ if self.is_complete(session) => return Ok(()),
            index if index < FIRST_SHIP => (PROP_MODELS[index], ""),
            index if index < PLAYERS_BOAT => (ShipKind::ALL[index - FIRST_SHIP].model(), ""),
            PLAYERS_BOAT => (session.models[0].as_str(), own_paint),
            index => {
                let model = session.models[(index - PLAYERS_BOAT - 1) / 2].as_str();
                let is_red = (index - PLAYERS_BOAT).is_multiple_of(2);
                (
                    model,
                    if is_red && crate::sim::loadout::BOATS.contains(&model) {
                        RED_PAINT
                    } else {
                        ""
                    },
                )
            }
        };
        self.0
            .push(builder.build(model, paint, storage, resources)?);
        Ok(())
    }

    /// Draws the boats, the ships and the props, the most important first, while the budget lasts.
    pub fn draw(
        &self,
        view: &SeaView,
        builder: &mut FrameBuilder,
        camera: &StereoCamera,
        light: &SeaLight,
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
        let boat = |id: SubId| {
            let sub = &battle.subs[id];
            let animation = presentation.boats[id.0];
            let keeled = sinking_share(sub.sunk_at, tick, 4.0);
            let to_world = Affine3A::from_rotation_translation(
                sub.boat.attitude() * rotation(Vec3::Z, 1.1 * keeled),
                sub.boat.position,
            );
            (
                boat_mesh(id),
                VesselPose {
                    to_world,
                    joints_rad: animation.joints_rad,
                    opacity: animation.opacity,
                },
            )
        };
        let is_inside = |id: SubId| {
            id == viewpoint.watched && matches!(viewpoint.mode, ViewMode::Bow | ViewMode::Periscope)
        };
        let shown = battle.subs.ids().filter(|&id| {
            !is_inside(id) && (!is_above_water || battle.subs[id].boat.position.y > -5.0)
        });
        let afloat = (shown.clone()).filter(|&id| battle.subs[id].is_afloat());
        let ships = (battle.ships.iter()).filter(|ship| !is_above_water || ship.position.y > -16.0);
        let hulls = (afloat.clone())
            .map(|id| (boat_mesh(id), battle.subs[id].boat.position))
            .chain((ships.clone()).map(|ship| (FIRST_SHIP + ship.kind as usize, ship.position)));
        let reach_m = self.hull_reach_m(hulls, builder, camera, light);
        let is_near = |at: Vec3| at.distance(camera.position) <= reach_m;
        let mut draw = |mesh: usize, pose: VesselPose| {
            let vessel = &self.0[mesh];
            let is_seen = camera.sees(
                Vec3::from(pose.to_world.translation) - camera.position,
                Vec3::splat(42.0),
                light.visibility_m(),
            );
            let spare = SPARE_TRIANGLES.max(OVERLAY_TRIANGLES + vessel.triangle_count());
            if is_seen
                && builder.draw_count() + SPARE_DRAWS < BUDGET_DRAWS
                && builder.triangle_count() + spare < BUDGET_TRIANGLES
            {
                vessel.draw(builder, camera, light, tick, &pose);
            }
        };
        for id in afloat.filter(|&id| is_near(battle.subs[id].boat.position)) {
            let (mesh, pose) = boat(id);
            draw(mesh, pose);
        }
        for ship in ships.filter(|ship| is_near(ship.position)) {
            let screw = if ship.is_afloat() && !is_above_water {
                cycle_phase(tick, 30) * TAU
            } else {
                0.0
            };
            draw(
                FIRST_SHIP + ship.kind as usize,
                VesselPose {
                    joints_rad: [screw, 0.0, 0.0],
                    ..VesselPose::still(ship_to_world(ship, tick))
                },
            );
        }
        if is_above_water {
            return;
        }
        place_props(session, camera.position, |prop, to_world| {
            draw(prop as usize, VesselPose::still(to_world))
        });
        for id in shown.filter(|&id| !battle.subs[id].is_afloat()) {
            let (mesh, pose) = boat(id);
            draw(mesh, pose);
        }
    }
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
        * rotation(Vec3::X, 0.3 * sunk)
        * rotation(Vec3::Z, roll + 0.5 * sunk);
    Affine3A::from_rotation_translation(turn, ship.position)
}

/// Places the props of a salvage race: the prize, its tow line and the teams' homes.
fn salvage_props(battle: &Battle, turning: Quat, mut draw: impl FnMut(Prop, Affine3A)) {
    let Some(at) = battle.prize.map(|prize| prize.position) else {
        return;
    };
    let placed =
        |scale, turn| Affine3A::from_scale_rotation_translation(Vec3::splat(scale), turn, at);
    if let Some((_, tug)) = battle.tug() {
        let line = tug.hitch() - at;
        let turn = rotation(Vec3::Y, -bearing_of(line));
        let along = Quat::from_rotation_arc(
            Vec3::NEG_Z,
            (turn.inverse() * line).normalize_or(Vec3::NEG_Z),
        );
        draw(Prop::Prize, placed(1.0, turn));
        draw(
            Prop::Towline,
            placed(line.length() / TOWLINE_M, turn * along),
        );
    } else {
        draw(Prop::Prize, placed(LOOSE_SCALE, turning));
    }
    for (home, prop) in battle
        .homes
        .into_iter()
        .flatten()
        .zip([Prop::BlueHome, Prop::RedHome])
    {
        draw(prop, Affine3A::from_translation(home.with_y(-HOME_DEPTH_M)));
    }
}

/// Places all that is neither a boat nor a ship, the most important first.
fn place_props(session: &PlaySession, eye: Vec3, mut draw: impl FnMut(Prop, Affine3A)) {
    let battle = &session.battle;
    let tick = battle.tick;
    let turning = rotation(Vec3::Y, cycle_phase(tick, 300) * TAU);
    let spin = cycle_phase(tick, 11) * TAU;
    salvage_props(battle, turning, &mut draw);
    let mut prop = |prop: Prop, turn: Quat, at: Vec3| {
        draw(prop, Affine3A::from_rotation_translation(turn, at))
    };
    if let Some(at) = session
        .objective()
        .filter(|objective| objective.has_beacon)
        .and_then(|objective| objective.marker)
    {
        prop(Prop::Beacon, turning, at);
    }
    for torpedo in battle.torpedoes.iter() {
        let turn = Quat::from_rotation_arc(Vec3::NEG_Z, torpedo.heading) * rotation(Vec3::Z, spin);
        prop(
            if torpedo.is_homing {
                Prop::Homing
            } else {
                Prop::Torpedo
            },
            turn,
            torpedo.position,
        );
    }
    battle.hazards.charges.iter().for_each(|charge| {
        prop(
            Prop::Charge,
            turning * rotation(Vec3::X, cycle_phase(tick, 70) * TAU),
            charge.position,
        )
    });
    // The near mines first: they are the ones that matter.
    for is_near in [true, false] {
        let mines = battle
            .hazards
            .mines
            .iter()
            .filter(|mine| (mine.position.distance_squared(eye) < 45.0 * 45.0) == is_near);
        mines.for_each(|mine| prop(Prop::Mine, Quat::IDENTITY, mine.position));
    }
    for supply in battle.perception(PLAYER).crates() {
        prop(
            if supply.supply == Supply::Repair {
                Prop::Repair
            } else {
                Prop::Ammo
            },
            turning,
            supply.position,
        );
    }
}
