//! A generated floor: its rooms, doors, walls and objects. Day, night and memory all share it.

use std::ops::Range;
use std::sync::Arc;

use glam::{Affine3A, Mat3, Vec2, Vec3};

use super::dimensions::{ALCOVE_M, BAY_M, DOOR_WIDTH_M, PASSAGE_HALF_M, ROOM_HALF_M, WALL_M};
use super::{
    Aabb2, AssetCache, DoorId, FloorPlan, Obb2, ObjectId, Prop, PropLayout, PropPlacement, RoomId,
    RoomKind,
};
use crate::base::assets::Diagnostic;
use crate::base::id_vec::IdVec;
use crate::base::maths::Rng;

/// How far the middle of a room is from the middle of the passage.
const ROOM_X_M: f32 = PASSAGE_HALF_M + WALL_M + ROOM_HALF_M.x;

/// A floor. Its rows of rooms run forward from z = 0, so all but the ladder's alcove has z below 0.
#[derive(Clone, Debug)]
pub struct Floor {
    pub plan: FloorPlan,
    /// Row by row from aft, port before starboard.
    pub rooms: IdVec<RoomId, Room>,
    /// The bays of the passage, from aft: one for each row.
    pub bays: Vec<Room>,
    /// The inside of the passage, with both alcoves.
    pub passage: Aabb2,
    /// Each room's door to the passage comes first, in the rooms' order.
    pub doors: IdVec<DoorId, Door>,
    /// These stop at doorways.
    pub walls: Vec<Aabb2>,
    /// Where the player starts, at the foot of the ladder, facing forward.
    pub ladder: Vec2,
    /// Where the player stands to open the hatch or the strongbox.
    pub hatch: Vec2,
    /// Everything on the floor but the doors' leaves and the prize. It ends with the door
    /// frames, the ladder, and the hatch or the strongbox.
    pub objects: IdVec<ObjectId, FloorObject>,
    day_layout: PropLayout,
}

/// A room, or a bay of the passage.
#[derive(Clone, Debug)]
pub struct Room {
    pub kind: Arc<RoomKind>,
    /// The inside, without the walls.
    pub bounds: Aabb2,
    /// From its kind's frame to the floor's.
    pub to_world: Affine3A,
    objects: Range<usize>,
}

/// A doorway.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Door {
    /// The middle of the doorway, halfway through the wall.
    pub at: Vec2,
    /// The unit vector through it, from the first of its `rooms` to the second.
    pub across: Vec2,
    /// The rooms that it joins. `None` is the passage, which is always first.
    pub rooms: [Option<RoomId>; 2],
}

/// Something that stands on a floor.
#[derive(Clone, Debug)]
pub struct FloorObject {
    /// Its name in its room's file.
    pub name: String,
    pub prop: Arc<Prop>,
    /// Whether the player can hide in it.
    pub hides: bool,
    /// `None` in the passage or a doorway.
    pub room: Option<RoomId>,
}

impl Door {
    /// The gap in the wall, which the leaf fills when it is shut.
    pub fn gap(&self) -> Obb2 {
        Obb2::new(self.at, self.across, Vec2::new(WALL_M, DOOR_WIDTH_M) / 2.0)
    }

    /// From the frame of its props, whose x runs along the wall, to the floor's.
    pub fn to_world(self) -> Affine3A {
        transform_at(self.at, self.across)
    }
}

/// The transform of something at `at` whose front, -z, faces along the unit vector `facing`.
fn transform_at(at: Vec2, facing: Vec2) -> Affine3A {
    let level = |way: Vec2| Vec3::new(way.x, 0.0, way.y);
    let axes = Mat3::from_cols(level(facing.perp()), Vec3::Y, level(-facing));
    Affine3A::from_mat3_translation(axes, level(at))
}

impl Floor {
    /// `assets` must already have loaded all that the plan needs.
    pub fn generate(assets: &AssetCache, plan: &FloorPlan) -> Result<Self, Diagnostic> {
        let mut rng = Rng::new(plan.layout_seed, "layout");
        let rows = plan.rooms.len().div_ceil(2);
        let length_m = rows as f32 * BAY_M;
        let mut floor = Self {
            plan: plan.clone(),
            rooms: IdVec::default(),
            bays: Vec::new(),
            passage: Aabb2 {
                min: Vec2::new(-PASSAGE_HALF_M, -length_m - ALCOVE_M),
                max: Vec2::new(PASSAGE_HALF_M, ALCOVE_M),
            },
            doors: IdVec::default(),
            walls: Vec::new(),
            ladder: Vec2::new(0.0, ALCOVE_M - 1.1),
            hatch: Vec2::new(0.0, -length_m - 0.45),
            objects: IdVec::default(),
            day_layout: PropLayout {
                objects: IdVec::default(),
            },
        };
        let row_z = |row: usize| -(row as f32 + 0.5) * BAY_M;

        let mut kinds: Vec<_> = plan.rooms.iter().collect();
        rng.shuffle(&mut kinds);
        for (index, kind) in kinds.iter().enumerate() {
            let alone = index % 2 == 0 && index + 1 == kinds.len();
            let side = [-1.0, 1.0][if alone { rng.below(2) } else { index % 2 }];
            let centre = Vec2::new(side * ROOM_X_M, row_z(index / 2));
            let bounds = Aabb2::around(centre, ROOM_HALF_M);
            let kind = assets.room(kind)?;
            kind.check_affordable(plan.max_cost.min(plan.budget))
                .map_err(|cause| Diagnostic::in_file(&plan.name, cause))?;
            let room = floor.add_furniture(kind, bounds, Vec2::Y * side, Some(RoomId(index)));
            floor.rooms.push(room);
            floor.doors.push(Door {
                at: centre.with_x(side * (PASSAGE_HALF_M + WALL_M / 2.0)),
                across: Vec2::X * side,
                rooms: [None, Some(RoomId(index))],
            });
        }
        let decor = &plan.decor;
        let passage = assets.room(decor.passage())?;
        let dressing = decor.dressing().map(|id| assets.room(id)).transpose()?;
        (passage.check_bay(false))
            .and(dressing.map_or(Ok(()), |it| it.check_bay(true)))
            .map_err(|cause| Diagnostic::in_file(&plan.name, cause))?;
        // Every other bay has its dressing turned half round, so that neighbours differ.
        let bays = [false, true].map(|is_turned| {
            Arc::new(passage.decorated(decor, dressing.map(|it| &**it), is_turned))
        });
        for row in 0..rows {
            let bounds =
                Aabb2::around(Vec2::Y * row_z(row), Vec2::new(PASSAGE_HALF_M, BAY_M / 2.0));
            let bay = floor.add_furniture(&bays[row % 2], bounds, Vec2::NEG_Y, None);
            floor.bays.push(bay);
        }
        for side in [-1.0, 1.0] {
            floor.join_rooms(side, &mut rng);
        }
        floor.build_walls();

        let frames = floor
            .doors
            .iter()
            .map(|door| (decor.doorframe(), door.to_world()));
        let ends = [
            (
                "ladder",
                transform_at(Vec2::Y * (ALCOVE_M - 0.15), Vec2::NEG_Y),
            ),
            (
                plan.goal(),
                transform_at(Vec2::Y * (floor.passage.min.y + 0.55), Vec2::Y),
            ),
        ];
        for (id, to_world) in frames.chain(ends) {
            floor.objects.push(FloorObject {
                name: id.into(),
                prop: assets.prop(id)?.clone(),
                hides: false,
                room: None,
            });
            floor.day_layout.objects.push(PropPlacement {
                to_world,
                enabled: true,
            });
        }
        Ok(floor)
    }

    fn add_furniture(
        &mut self,
        kind: &Arc<RoomKind>,
        bounds: Aabb2,
        facing: Vec2,
        room: Option<RoomId>,
    ) -> Room {
        let first = self.objects.len();
        self.objects
            .extend(kind.furniture.iter().map(|it| FloorObject {
                name: it.name.clone(),
                prop: it.prop.clone(),
                hides: it.hides,
                room,
            }));
        let room = Room {
            kind: kind.clone(),
            bounds,
            to_world: transform_at(bounds.centre(), facing),
            objects: first..self.objects.len(),
        };
        self.day_layout.objects.extend(room.placements(0));
        room
    }

    /// Cuts doors between the rooms of one side: at least one, which makes a loop with the passage.
    fn join_rooms(&mut self, side: f32, rng: &mut Rng) {
        let centre = |room: RoomId| self.rooms[room].bounds.centre();
        let rooms: Vec<_> = self
            .rooms
            .ids()
            .filter(|&it| centre(it).x * side > 0.0)
            .collect();
        let certain = rng.below(rooms.len().saturating_sub(1));
        for (index, pair) in rooms.windows(2).enumerate() {
            if index == certain || rng.below(2) == 0 {
                self.doors.push(Door {
                    at: centre(pair[0]).midpoint(centre(pair[1])),
                    across: Vec2::NEG_Y,
                    rooms: [Some(pair[0]), Some(pair[1])],
                });
            }
        }
    }

    fn build_walls(&mut self) {
        let sides = |inside: Aabb2| {
            let Aabb2 { min, max } = inside.grown(WALL_M);
            [
                Aabb2 {
                    min,
                    max: max.with_y(inside.min.y),
                },
                Aabb2 {
                    min: min.with_y(inside.max.y),
                    max,
                },
                Aabb2 {
                    min,
                    max: max.with_x(inside.min.x),
                },
                Aabb2 {
                    min: min.with_x(inside.max.x),
                    max,
                },
            ]
        };
        let insides = self.rooms.iter().map(|room| room.bounds);
        for wall in [self.passage]
            .into_iter()
            .chain(insides)
            .flat_map(sides)
            .collect::<Vec<_>>()
        {
            // A shared wall is built only once.
            if self
                .walls
                .iter()
                .all(|built| !built.contains(wall.centre()))
            {
                self.walls.push(wall);
            }
        }
        for door in &self.doors {
            let along = door.across.perp().abs();
            if let Some(wall) = self.walls.iter_mut().find(|wall| wall.contains(door.at)) {
                let jamb = |corner: Vec2, side: f32| {
                    corner * (1.0 - along) + (door.at + side * DOOR_WIDTH_M / 2.0) * along
                };
                let rest = Aabb2 {
                    min: jamb(wall.min, 1.0),
                    max: wall.max,
                };
                wall.max = jamb(wall.max, -1.0);
                self.walls.push(rest);
            }
        }
    }

    /// The room that a point is in. A room reaches halfway through its doorways.
    pub fn room_at(&self, point: Vec2) -> Option<RoomId> {
        let reach_m = WALL_M / 2.0 + 1e-3;
        self.rooms
            .find_id(|room| room.bounds.grown(reach_m).contains(point))
    }

    /// The door between a room and the passage.
    pub fn passage_door(&self, room: RoomId) -> Door {
        self.doors[DoorId(room.0)]
    }

    pub fn door_frame(&self, door: DoorId) -> ObjectId {
        ObjectId(self.ladder_object().0 - self.doors.len() + door.0)
    }

    pub fn ladder_object(&self) -> ObjectId {
        ObjectId(self.objects.len() - 2)
    }

    /// The hatch, or on a last floor the strongbox.
    pub fn goal_object(&self) -> ObjectId {
        ObjectId(self.objects.len() - 1)
    }

    /// Whether a point is in the ladder's alcove or the hatch's.
    pub fn in_alcove(&self, point: Vec2) -> bool {
        point.y > 0.0 || point.y < self.passage.min.y + ALCOVE_M
    }

    /// The objects as they are inspected, and remembered.
    pub fn day_layout(&self) -> &PropLayout {
        &self.day_layout
    }

    /// The objects with some of one room's differences: those whose bits are set in `taken`.
    pub fn layout_with(&self, room: RoomId, taken: u64) -> PropLayout {
        let mut layout = self.day_layout.clone();
        let room = &self.rooms[room];
        for (object, placed) in room.objects().zip(room.placements(taken)) {
            layout.objects[object] = placed;
        }
        layout
    }
}

impl Room {
    /// In the order of its kind's furniture.
    pub fn objects(&self) -> impl Iterator<Item = ObjectId> + use<> {
        self.objects.clone().map(ObjectId)
    }

    /// The object that stands for an index into its kind's furniture.
    pub fn object(&self, furniture: usize) -> ObjectId {
        ObjectId(self.objects.start + furniture)
    }

    fn placements(&self, taken: u64) -> impl Iterator<Item = PropPlacement> {
        let placed = self.kind.placements(taken).into_iter();
        placed.map(|placed| PropPlacement {
            to_world: self.to_world * placed.to_world,
            ..placed
        })
    }
}
