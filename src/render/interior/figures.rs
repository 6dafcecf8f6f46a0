//! The figures aboard, and how they are posed: guards and the marks over their heads, the prize, the
//! markers of hiding places, and what the player sees from one or from under a blanket.

use std::ops::Range;

use glam::{Affine3A, Vec2, Vec3};

use super::atlas::TileColours;
use super::furniture::on_deck;
use super::guard_mesh::{self, Expression, SHOULDER, SPANNER_REACH_M};
use super::lighting::Lamp;
use super::palette_mesh::{FINE_STEPS_PER_M, PaletteMesh, at, glowing};
use super::prize;
use crate::base::assets::Colour;
use crate::base::maths::{bearing_of, floor, ramp, rotation};
use crate::render::mesh::{GpuMesh, model_matrix};
use crate::render::{DrawState, FrameBuilder, GpuResources, StereoCamera};

const POSES: usize = 16;
/// How far a guard walks in two steps.
const STRIDE_M: f32 = 1.3;
/// How far the accomplice's arm is from straight up: hanging, ready to strike, and at the pipe.
const ARM_RAD: [f32; 3] = [2.95, 0.75, 0.1];
/// How far back his raised arm leans, since the pipe is behind him.
const LEAN_RAD: f32 = 0.17;

/// What the renderer needs to know of a guard.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct GuardFigure {
    pub position: Vec2,
    pub bearing_rad: f32,
    /// Total distance walked, which picks the pose of his legs.
    pub walked_m: f32,
    /// Above 0 a question mark grows over him, and at 1 it is an exclamation mark.
    pub suspicion: f32,
    /// What he is doing, if he is the accomplice at work.
    pub gesture: Option<Gesture>,
}

/// The accomplice's pose, as he stands under the pipes with his back to the door.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Gesture {
    /// Above 0 one eye is shut, and towards 1 a twinkle grows beside it.
    pub wink: f32,
    /// From 0, with the spanner at his side, to 1, with it ready to strike.
    pub raise: f32,
    /// From 0 to 1, where the spanner is on the pipe.
    pub strike: f32,
}

/// An arrow that points down at a hiding place.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct HideMarker {
    pub tip: Vec3,
    pub scale: f32,
}

impl GuardFigure {
    fn to_world(self) -> Affine3A {
        Affine3A::from_rotation_translation(
            rotation(Vec3::Y, -self.bearing_rad),
            on_deck(self.position),
        )
    }

    /// The light that he carries, at `share` of its full power. It falls ahead of him, and
    /// follows a raised spanner up to the pipes, where it flares with each blow.
    pub(super) fn lamp(self, share: f32) -> Lamp {
        let Gesture { raise, strike, .. } = self.gesture.unwrap_or_default();
        let place = at(0.1, 1.1, -0.9).lerp(at(-0.2, 1.8, -0.8), raise);
        Lamp {
            position: self.to_world().transform_point3(place),
            power: (0.45 + 0.1 * strike) * share,
            reach_m: 3.4,
            coolness: 0.0,
        }
    }
}

/// The figures that follow the guard's poses in the shared mesh.
#[derive(Clone, Copy, Debug)]
pub enum FigureKind {
    LampBeam,
    Question,
    Exclamation,
    /// Modelled in the camera's space.
    Slats,
    /// The same, for a low hiding place.
    Chink,
    /// Modelled from the deck under the sleeper's head, with the feet towards -z.
    Sleeper,
    Prize,
    Rays,
    /// The accomplice, without his free arm.
    Smiling,
    Winking,
    SpannerArm,
    Spark,
    HideMarker,
}

/// Every pose and figure, in one mesh.
#[derive(Clone, Debug)]
pub struct FigureMeshes {
    mesh: GpuMesh,
    ranges: Vec<Range<usize>>,
}

impl FigureMeshes {
    pub fn new(prize: PaletteMesh, tiles: &mut TileColours, resources: &mut GpuResources) -> Self {
        let torso = guard_mesh::torso(Expression::Stern, tiles);
        let mut all: Vec<_> = (0..POSES)
            .map(|pose| guard_mesh::walking(&torso, pose as f32 / POSES as f32, tiles))
            .collect();
        let hook = [
            [-0.07, 0.24],
            [-0.05, 0.3],
            [0.02, 0.32],
            [0.075, 0.27],
            [0.06, 0.21],
            [0.0, 0.16],
            [0.0, 0.09],
        ];
        all.extend([
            guard_mesh::lamp_beam(tiles),
            punctuation_mark(&hook, Colour::hex(0xffd860), tiles),
            punctuation_mark(&[[0.0, 0.33], [0.0, 0.1]], Colour::hex(0xff4830), tiles),
            slats(tiles),
            chink(tiles),
            sleeper(tiles),
            prize,
            prize::rays(tiles),
            guard_mesh::body(&guard_mesh::torso(Expression::Smile, tiles), 0.0, tiles),
            guard_mesh::body(&guard_mesh::torso(Expression::Wink, tiles), 0.0, tiles),
            guard_mesh::spanner_arm(tiles),
            guard_mesh::spark(tiles),
            hide_marker(tiles),
        ]);
        let mut whole = PaletteMesh::default();
        let add = |mesh| {
            let first = whole.triangles.len();
            whole.append(mesh, Affine3A::IDENTITY);
            first..whole.triangles.len()
        };
        Self {
            ranges: all.iter().map(add).collect(),
            mesh: whole.upload(FINE_STEPS_PER_M, resources),
        }
    }

    fn draw_range(
        &self,
        builder: &mut FrameBuilder,
        camera: &StereoCamera,
        draw_state: DrawState,
        run: usize,
        to_world: Affine3A,
    ) {
        if let Some(geometry) = self.mesh.geometry(self.ranges[run].clone()) {
            let placed = Affine3A::from_translation(-camera.position) * to_world;
            builder.draw(
                draw_state,
                &model_matrix(placed, FINE_STEPS_PER_M),
                geometry,
            );
        }
    }

    pub fn draw(
        &self,
        builder: &mut FrameBuilder,
        camera: &StereoCamera,
        draw_state: DrawState,
        kind: FigureKind,
        to_world: Affine3A,
    ) {
        self.draw_range(builder, camera, draw_state, POSES + kind as usize, to_world);
    }

    /// Draws a guard, and the mark over him.
    pub fn draw_guard(
        &self,
        builder: &mut FrameBuilder,
        camera: &StereoCamera,
        draw_state: DrawState,
        guard: &GuardFigure,
    ) {
        if let Some(gesture) = guard.gesture {
            return self.draw_accomplice(builder, camera, draw_state, guard.to_world(), gesture);
        }
        let pose = floor(guard.walked_m / STRIDE_M * POSES as f32).rem_euclid(POSES as i32);
        self.draw_range(builder, camera, draw_state, pose as usize, guard.to_world());
        if guard.suspicion > 0.0 {
            let over = on_deck(guard.position).with_y(1.9);
            let facing = rotation(Vec3::Y, -bearing_of(over - camera.position));
            let size = Vec3::splat(0.6 + 0.6 * ramp(guard.suspicion, 0.0, 1.0));
            let kind = if guard.suspicion < 1.0 {
                FigureKind::Question
            } else {
                FigureKind::Exclamation
            };
            let to_world = Affine3A::from_scale_rotation_translation(size, facing, over);
            self.draw(builder, camera, draw_state, kind, to_world);
        }
    }

    fn draw_accomplice(
        &self,
        builder: &mut FrameBuilder,
        camera: &StereoCamera,
        draw_state: DrawState,
        to_world: Affine3A,
        Gesture {
            wink,
            raise,
            strike,
        }: Gesture,
    ) {
        let mut draw = |kind, pose: Affine3A| {
            self.draw(builder, camera, draw_state, kind, to_world * pose);
        };
        let spark = |place: Vec3, size_m: f32, turn_rad: f32| {
            let turn = rotation(Vec3::Z, turn_rad);
            Affine3A::from_scale_rotation_translation(Vec3::splat(size_m), turn, place)
        };
        if wink > 0.0 {
            draw(FigureKind::Winking, Affine3A::IDENTITY);
            draw(
                FigureKind::Spark,
                spark(at(-0.15, 1.63, -0.14), 0.055 * wink, wink),
            );
        } else {
            draw(FigureKind::Smiling, Affine3A::IDENTITY);
        }
        let [hanging, ready, struck] = ARM_RAD;
        let swing_rad = hanging + (ready - hanging) * raise + (struck - ready) * strike;
        let turn = rotation(Vec3::X, LEAN_RAD * raise) * rotation(Vec3::Z, swing_rad);
        let arm = Affine3A::from_rotation_translation(turn, SHOULDER);
        draw(FigureKind::SpannerArm, arm);
        if strike >= 1.0 {
            let jaws = arm.transform_point3(at(0.0, SPANNER_REACH_M, -0.12));
            draw(FigureKind::Spark, spark(jaws, 0.26, 0.7));
        }
    }

    /// Draws the beam of a guard's lamp, which shows where he is looking.
    pub fn draw_beam(
        &self,
        builder: &mut FrameBuilder,
        camera: &StereoCamera,
        draw_state: DrawState,
        guard: &GuardFigure,
    ) {
        self.draw(
            builder,
            camera,
            draw_state,
            FigureKind::LampBeam,
            guard.to_world(),
        );
    }
}

/// A question or exclamation mark: a stroke over a dot.
fn punctuation_mark(stroke: &[[f32; 2]], colour: Colour, tiles: &mut TileColours) -> PaletteMesh {
    let mut it = PaletteMesh::default();
    let tile = tiles.tile_for(colour);
    let rings: Vec<_> = stroke
        .iter()
        .map(|&[x, y]| (at(x, y, 0.0), 0.036))
        .collect();
    glowing(&mut it, 1.0, |it| {
        it.add_tube(&rings, 4, 1.0, tile);
        it.add_block(at(-0.028, 0.0, -0.028), at(0.028, 0.055, 0.028), tile);
    });
    it
}

/// The inside of a louvred door, just beyond the screen's plane.
fn slats(tiles: &mut TileColours) -> PaletteMesh {
    let mut it = PaletteMesh::default();
    let tile = tiles.tile_for(Colour::hex(0x585060));
    for slat in -2..=3 {
        let y = (slat as f32 - 0.5) * 0.095;
        it.add_block(at(-0.4, y - 0.014, -0.47), at(0.4, y + 0.014, -0.44), tile);
    }
    for side in [-1.0, 1.0] {
        it.add_block(
            at(side * 0.33, -0.3, -0.47),
            at(side * 0.6, 0.3, -0.42),
            tile,
        );
        it.add_block(
            at(-0.5, side * 0.225, -0.47),
            at(0.5, side * 0.3, -0.43),
            tile,
        );
    }
    it
}

/// The dark above and below the gap that the player peeps through, from under a table or a lid.
fn chink(tiles: &mut TileColours) -> PaletteMesh {
    let mut it = PaletteMesh::default();
    let tile = tiles.tile_for(Colour::hex(0x483828));
    it.add_block(at(-0.6, 0.17, -0.47), at(0.6, 0.3, -0.43), tile);
    it.add_block(at(-0.6, -0.3, -0.47), at(0.6, -0.16, -0.43), tile);
    for side in [-1.0, 1.0] {
        it.add_block(
            at(side * 0.37, -0.3, -0.47),
            at(side * 0.6, 0.3, -0.44),
            tile,
        );
    }
    it
}

/// An arrow with its tip at the origin, which looks the same from all sides.
fn hide_marker(tiles: &mut TileColours) -> PaletteMesh {
    let mut it = PaletteMesh::default();
    let tile = tiles.tile_for(Colour::hex(0x78e088));
    let rings = [
        (0.0, 0.0),
        (0.08, 0.065),
        (0.08, 0.024),
        (0.15, 0.024),
        (0.15, 0.0),
    ];
    glowing(&mut it, 1.0, |it| {
        it.add_tube(
            &rings.map(|(y, radius)| (Vec3::Y * y, radius)),
            4,
            1.0,
            tile,
        )
    });
    it
}

/// The player, under a striped blanket, with boots showing.
fn sleeper(tiles: &mut TileColours) -> PaletteMesh {
    let [blanket, stripe, boots] =
        [0xb04038, 0xe8d8b0, 0x8c5c38].map(|it| tiles.tile_for(Colour::hex(it)));
    let mut it = PaletteMesh::default();
    let rings = [
        (0.15, 0.2),
        (0.5, 0.19),
        (0.58, 0.185),
        (0.95, 0.17),
        (1.03, 0.16),
        (1.3, 0.13),
    ];
    for (index, pair) in rings.windows(2).enumerate() {
        let pair = [pair[0], pair[1]].map(|(ahead, radius)| (at(0.0, 0.02, -ahead), radius));
        it.add_tube(&pair, 10, 1.8, [blanket, stripe][index % 2]);
    }
    for side in [-1.0, 1.0] {
        let boot = [
            (0.1, 0.0, 0.06),
            (0.13, 0.2, 0.065),
            (0.16, 0.3, 0.05),
            (0.17, 0.33, 0.0),
        ];
        it.add_tube(
            &boot.map(|(x, y, radius)| (at(side * x, y, -1.32 - y * 0.2), radius)),
            6,
            1.0,
            boots,
        );
    }
    it
}
