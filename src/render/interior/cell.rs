//! A cell is one room, or one bay of the passage, as a single mesh that day, night and memory
//! share.
//!
//! The mesh has every object where it stands by day. Adjacent pieces that are visible and unchanged
//! take one draw between them. An object that has moved is drawn from the same triangles with a
//! different transform.

use std::ops::Range;

use glam::{Affine3A, Vec2, Vec3, Vec3Swizzles};

use super::atlas::TileColours;
use super::furniture::{CellLayer, on_deck, shadow};
use super::lid::{LidPose, LiddedMeshes};
use super::palette_mesh::{FINE_STEPS_PER_M, PaletteMesh, PaletteVertex};
use super::portal::PortalBounds;
use super::room_geometry::{self, RoomGeometry, RoomSide};
use super::signs;
use crate::base::maths::{bearing_of, ramp};
use crate::gpu::frame::limits::BUDGET_TRIANGLES;
use crate::render::mesh::{GpuMesh, model_matrix};
use crate::render::{DrawState, FrameBuilder, GpuResources, StereoCamera};
use crate::sim::heist::dimensions::{ALCOVE_M, DOOR_WIDTH_M, WALL_M};
use crate::sim::heist::{
    Aabb2, Aabb3, DoorId, Floor, LightRole, ObjectId, Prop, PropLayout, Room, RoomId,
};

/// Hidden triangles between two runs are drawn too if there are no more than this: it saves a draw.
const BRIDGE_TRIANGLES: usize = 160;
/// A player's room can exceed the budget, since a flat part gets two faces and a beam is
/// subdivided. The triangles held back are for the guards.
const MAX_FRAME_TRIANGLES: usize = BUDGET_TRIANGLES - 800;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum PieceKind {
    Structure,
    /// One of the floor's objects.
    Object(ObjectId),
    /// The shadow under an object.
    Shadow(ObjectId),
    /// A door's frame. Both cells have it, and the one on the viewer's side draws it.
    DoorFrame(DoorId),
    /// The sliding part of a door, which is shared in the same way.
    DoorLeaf(DoorId),
    /// The lid of the hatch or the strongbox, and the wheel on that.
    Lid,
    Wheel,
}

#[derive(Clone, Debug)]
struct CellPiece {
    kind: PieceKind,
    triangles: Range<usize>,
    /// The bounding box, in the floor's space.
    extent: Aabb3,
}

/// The state that a cell is drawn in.
#[derive(Clone, Copy)]
pub struct CellContext<'a> {
    pub camera: &'a StereoCamera,
    pub floor: &'a Floor,
    pub layout: &'a PropLayout,
    /// How far open each door is, from 0 to 1.
    pub doors: &'a [f32],
    pub lid: LidPose,
    /// The object that the viewer is hiding in, which is not drawn.
    pub inside: Option<ObjectId>,
    pub filter: PieceFilter<'a>,
}

/// Which pieces to draw. A cross-fade compares them with the other picture's layout.
#[derive(Clone, Copy)]
pub enum PieceFilter<'a> {
    All,
    /// Those that stand the same in the other layout.
    Shared(&'a PropLayout),
    /// Those that differ from the other layout.
    Unshared(&'a PropLayout),
}

enum PieceState {
    AsInspected,
    Moved(Affine3A),
    Hidden,
}

#[derive(Clone, Debug)]
pub struct Cell {
    /// `None` for a bay of the passage.
    pub room: Option<RoomId>,
    /// The floor area inside its walls.
    pub bounds: Aabb2,
    /// The objects that light it: lamps first, then shafts from portholes.
    pub lights: Vec<ObjectId>,
    mesh: GpuMesh,
    layers: [Vec<CellPiece>; 3],
    /// A point of the lid's hinge, in its prop's space, if the cell has the lid.
    hinge: Vec3,
}

impl Cell {
    /// The distance to it from a point of the deck.
    pub fn gap_m(&self, spot: Vec2) -> f32 {
        spot.distance(spot.clamp(self.bounds.min, self.bounds.max))
    }

    /// Builds the cell with this index: the rooms come first, and then the bays. `props` has each
    /// prop's meshes, by the prop's index.
    pub fn new(
        floor: &Floor,
        index: usize,
        (props, door): (&[[PaletteMesh; 3]], &Prop),
        tiles: &mut TileColours,
        resources: &mut GpuResources,
    ) -> Self {
        let bay = index.checked_sub(floor.rooms.len());
        let home = bay.map_or_else(|| &floor.rooms[RoomId(index)], |bay| &floor.bays[bay]);
        let mut bounds = home.bounds;
        let mut objects = Vec::from_iter(home.objects());

        if bay == Some(0) {
            bounds.max.y += ALCOVE_M;
            objects.push(floor.ladder_object());
        }
        if bay == Some(floor.bays.len() - 1) {
            bounds.min.y -= ALCOVE_M;
            objects.push(floor.goal_object());
        }
        let placed = &floor.day_layout().objects;
        let origin = on_deck(bounds.centre());
        // Sorted round the room, so that what is visible is mostly one run of triangles. Objects
        // that are absent by day come last.
        objects.sort_by_key(|&object| {
            let way = Vec3::from(placed[object].to_world.translation) - origin;
            (!placed[object].enabled, (bearing_of(way) * 100.0) as i32)
        });
        let near = bounds.grown(WALL_M);
        let doors = || {
            floor
                .doors
                .ids()
                .filter(|&it| near.contains(floor.doors[it].at))
        };

        let mut whole = PaletteMesh::default();
        let mut layers: [Vec<CellPiece>; 3] = Default::default();
        let mut add = |layer: usize, kind, mesh: &PaletteMesh, to_world: Affine3A| {
            let first = whole.triangles.len();
            let first_vertex = whole.vertices.len();
            if !mesh.triangles.is_empty() {
                whole.append(mesh, Affine3A::from_translation(-origin) * to_world);
                let (centre, half) = whole.bounds_from(first_vertex);
                layers[layer].push(CellPiece {
                    kind,
                    triangles: first..whole.triangles.len(),
                    extent: Aabb3 {
                        min: origin + centre - half,
                        max: origin + centre + half,
                    },
                });
            }
        };
        let solid = CellLayer::Solid as usize;
        let dado = tiles.tile_for(home.kind.dado);
        let mut hinge = Vec3::ZERO;
        for layer in 0..3 {
            if layer == solid {
                for piece in structure_meshes(floor, home, bounds, bay.is_none(), tiles) {
                    add(solid, PieceKind::Structure, &piece, home.to_world);
                }
                if let Some(bay) = bay {
                    let signs = signs::in_bay(floor, bay, tiles);
                    add(solid, PieceKind::Structure, &signs, Affine3A::IDENTITY);
                }
                for it in doors() {
                    let frame = floor.door_frame(it);
                    let to_world = floor.doors[it].to_world();
                    let mut mesh = room_geometry::doorway(dado, Affine3A::IDENTITY);
                    mesh.append(
                        &props[floor.objects[frame].prop.index][solid],
                        Affine3A::IDENTITY,
                    );
                    add(solid, PieceKind::DoorFrame(it), &mesh, to_world);
                    add(
                        solid,
                        PieceKind::DoorLeaf(it),
                        &props[door.index][solid],
                        to_world,
                    );
                }
            }
            for &object in &objects {
                let prop = &floor.objects[object].prop;
                let to_world = placed[object].to_world;
                if layer == solid && object == floor.goal_object() {
                    let meshes = LiddedMeshes::new(prop, tiles);
                    add(solid, PieceKind::Object(object), &meshes.base, to_world);
                    add(solid, PieceKind::Lid, &meshes.lid, to_world);
                    add(solid, PieceKind::Wheel, &meshes.wheel, to_world);
                    hinge = meshes.hinge;
                } else {
                    let mesh = &props[prop.index][layer];
                    add(layer, PieceKind::Object(object), mesh, to_world);
                }
                if let Some(half) = prop
                    .solid
                    .filter(|_| layer == solid && stands_on_deck(&to_world))
                {
                    let patch = shadow(
                        half,
                        PaletteVertex::new(Vec3::ZERO, Vec3::Y, tiles.tile_for(home.kind.floor)),
                    );
                    add(solid, PieceKind::Shadow(object), &patch, to_world);
                }
            }
        }
        objects.retain(|&it| {
            matches!(
                floor.objects[it].prop.role,
                Some(LightRole::Lamp | LightRole::Shaft)
            )
        });
        objects.sort_by_key(|&it| floor.objects[it].prop.role != Some(LightRole::Lamp));
        Self {
            room: bay.is_none().then_some(RoomId(index)),
            bounds,
            lights: objects,
            mesh: whole.upload(FINE_STEPS_PER_M, resources),
            layers,
            hinge,
        }
    }

    fn piece_state(&self, kind: PieceKind, context: &CellContext) -> PieceState {
        let is_ours = |door: DoorId| {
            let door = &context.floor.doors[door];
            let side = |spot: Vec2| (spot - door.at).dot(door.across) > 0.0;
            side(context.camera.position.xz()) == side(self.bounds.centre())
        };
        let differs = |other: &PropLayout| match kind {
            PieceKind::Object(it) | PieceKind::Shadow(it) => {
                other.objects[it].differs_from(&context.layout.objects[it])
            }
            _ => false,
        };
        let is_picked = match context.filter {
            PieceFilter::All => true,
            PieceFilter::Shared(other) => !differs(other),
            PieceFilter::Unshared(other) => differs(other),
        };
        match kind {
            _ if !is_picked => PieceState::Hidden,
            PieceKind::DoorFrame(door) | PieceKind::DoorLeaf(door) if !is_ours(door) => {
                PieceState::Hidden
            }
            PieceKind::Structure | PieceKind::DoorFrame(_) => PieceState::AsInspected,
            PieceKind::DoorLeaf(door) => match context.doors.get(door.0).copied().unwrap_or(0.0) {
                ..=0.0 => PieceState::AsInspected,
                1.0.. => PieceState::Hidden,
                // It slides into the wall, and its handles must not show through that.
                open => {
                    let frame = context.floor.doors[door].to_world();
                    let slide = Affine3A::from_translation(Vec3::X * open * DOOR_WIDTH_M)
                        * Affine3A::from_scale(Vec3::ONE.with_z(1.0 - 0.5 * ramp(open, 0.0, 0.2)));
                    PieceState::Moved(frame * slide * frame.inverse())
                }
            },
            PieceKind::Lid | PieceKind::Wheel if context.lid == LidPose::default() => {
                PieceState::AsInspected
            }
            PieceKind::Lid | PieceKind::Wheel => {
                let frame = context.layout.objects[context.floor.goal_object()].to_world;
                let by = if kind == PieceKind::Lid {
                    context.lid.lid(self.hinge)
                } else {
                    context.lid.wheel(self.hinge)
                };
                PieceState::Moved(frame * by * frame.inverse())
            }
            PieceKind::Object(object) | PieceKind::Shadow(object) => {
                let (now, then) = (
                    &context.layout.objects[object],
                    &context.floor.day_layout().objects[object],
                );
                let is_shadow = kind == PieceKind::Shadow(object);
                if !now.enabled
                    || context.inside == Some(object)
                    || is_shadow && !stands_on_deck(&now.to_world)
                {
                    PieceState::Hidden
                } else if now.to_world == then.to_world {
                    PieceState::AsInspected
                } else {
                    PieceState::Moved(now.to_world * then.to_world.inverse())
                }
            }
        }
    }

    /// The part of `portal` that this cell's windows cover, if any is visible.
    pub fn window_bounds(
        &self,
        context: &CellContext,
        portal: PortalBounds,
    ) -> Option<PortalBounds> {
        let panes = self.layers[CellLayer::Glass as usize]
            .iter()
            .filter_map(|piece| {
                let extent = match self.piece_state(piece.kind, context) {
                    PieceState::AsInspected => piece.extent,
                    PieceState::Moved(by) => piece.extent.transformed(&by),
                    PieceState::Hidden => return None,
                };
                portal.narrowed_to(
                    context.camera,
                    extent.centre() - context.camera.position,
                    extent.half_size(),
                )
            });
        panes.reduce(|all, pane| all.union(Some(pane)))
    }

    /// Draws the part of a layer that is visible through `portal`, leaving out any object less than
    /// `least_px` across.
    pub fn draw(
        &self,
        builder: &mut FrameBuilder,
        context: &CellContext,
        (portal, least_px): (PortalBounds, f32),
        (layer, draw_state): (CellLayer, DrawState),
    ) {
        let camera = context.camera;
        let from_eye = Affine3A::from_translation(-camera.position);
        let to_floor = Affine3A::from_translation(on_deck(self.bounds.centre()));
        let mut draw = |triangles: Range<usize>, by: Affine3A| {
            let spare = MAX_FRAME_TRIANGLES.saturating_sub(builder.triangle_count());
            let end = triangles.end.min(triangles.start + spare);
            if let Some(geometry) = self.mesh.geometry(triangles.start..end) {
                builder.draw(
                    draw_state,
                    &model_matrix(from_eye * by * to_floor, FINE_STEPS_PER_M),
                    geometry,
                );
            }
        };
        let least = least_px / 2.0 / camera.focal_px();
        let shows = |extent: &Aabb3| {
            let centre = extent.centre() - camera.position;
            let half = extent.half_size();
            half.length_squared() >= centre.length_squared() * least * least
                && portal.sees(camera, centre, half)
        };
        let mut run = 0..0;
        for piece in &self.layers[layer as usize] {
            match self.piece_state(piece.kind, context) {
                PieceState::AsInspected if !shows(&piece.extent) => {}
                PieceState::AsInspected => {
                    if run.is_empty() || piece.triangles.start - run.end > BRIDGE_TRIANGLES {
                        draw(
                            std::mem::replace(&mut run, piece.triangles.clone()),
                            Affine3A::IDENTITY,
                        );
                    }
                    run.end = piece.triangles.end;
                }
                other => {
                    draw(std::mem::take(&mut run), Affine3A::IDENTITY);
                    if let PieceState::Moved(by) = other
                        && shows(&piece.extent.transformed(&by))
                    {
                        draw(piece.triangles.clone(), by);
                    }
                }
            }
        }
        draw(run, Affine3A::IDENTITY);
    }
}

pub(super) fn stands_on_deck(to_world: &Affine3A) -> bool {
    to_world.translation.y.abs() < 0.001 && to_world.y_axis.xz().length_squared() < 1e-6
}

/// The deck, walls and ceiling of a cell, in its room's space.
fn structure_meshes(
    floor: &Floor,
    home: &Room,
    bounds: Aabb2,
    has_hull: bool,
    tiles: &mut TileColours,
) -> Vec<PaletteMesh> {
    let to_room = home.to_world.inverse();
    let local = |spot: Vec2| to_room.transform_point3(on_deck(spot)).xz();
    let Aabb2 {
        min: low,
        max: high,
    } = Aabb2::from_corners(local(bounds.min), local(bounds.max));
    let middles = [
        Vec2::X * low.x,
        Vec2::X * high.x,
        Vec2::Y * low.y,
        Vec2::Y * high.y,
    ];
    let sides = middles.map(|middle| {
        let beyond = middle + middle.normalize() * WALL_M / 2.0;
        let beyond = home.to_world.transform_point3(on_deck(beyond)).xz();
        if floor
            .doors
            .iter()
            .any(|door| door.at.distance(beyond) < WALL_M)
        {
            RoomSide::Door
        } else if floor.passage.contains(beyond) {
            RoomSide::Open
        } else {
            RoomSide::Wall
        }
    });
    let is_taken = |z: f32| {
        home.objects().any(|object| {
            let to_here = to_room * floor.day_layout().objects[object].to_world;
            let Aabb3 { min, max } = floor.objects[object].prop.bounds.transformed(&to_here);
            min.x < low.x + 0.1 && (min.z - 0.06..max.z + 0.06).contains(&z)
        })
    };
    let kind = &home.kind;
    RoomGeometry {
        kind,
        low,
        high,
        has_hull,
        sides,
    }
    .pieces(tiles, is_taken)
}
