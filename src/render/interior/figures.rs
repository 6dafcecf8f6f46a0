//! The figures aboard, and how they are posed: guards and the marks over their heads, the prize, the
//! markers of hiding places, and what the player sees from one or from under a blanket.

use std::ops::Range;

use glam::{Affine3A, Vec3};

use super::atlas::TileColours;
use super::furniture::on_deck;
use super::guard::{self, GuardFigure, GuardParts};
use super::palette_mesh::{FINE_STEPS_PER_M, PaletteMesh, at, glowing};
use super::prize;
use crate::base::assets::Colour;
use crate::base::maths::{bearing_of, ramp, rotation};
use crate::render::mesh::{GpuMesh, model_matrix};
use crate::render::{DrawState, FrameBuilder, GpuResources, StereoCamera};
use crate::sim::heist::FloorPlan;

/// An arrow that points down at a hiding place.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct HideMarker {
    pub tip: Vec3,
    pub scale: f32,
}

/// The figures that are each one piece.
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
    HideMarker,
}

/// Every figure, and every part of a guard, in one mesh.
#[derive(Clone, Debug)]
pub struct FigureMeshes {
    mesh: GpuMesh,
    ranges: Vec<Range<usize>>,
    guards: GuardParts,
}

impl FigureMeshes {
    pub fn new(
        plan: &FloorPlan,
        prize: PaletteMesh,
        tiles: &mut TileColours,
        resources: &mut GpuResources,
    ) -> Self {
        let hook = [
            [-0.07, 0.24],
            [-0.05, 0.3],
            [0.02, 0.32],
            [0.075, 0.27],
            [0.06, 0.21],
            [0.0, 0.16],
            [0.0, 0.09],
        ];
        let all = [
            guard::lamp_beam(tiles),
            punctuation_mark(&hook, Colour::hex(0xffd860), tiles),
            punctuation_mark(&[[0.0, 0.33], [0.0, 0.1]], Colour::hex(0xff4830), tiles),
            slats(tiles),
            chink(tiles),
            sleeper(tiles),
            prize,
            prize::rays(tiles),
            hide_marker(tiles),
        ];
        let mut whole = PaletteMesh::default();
        let mut add = |mesh: PaletteMesh| {
            let first = whole.triangles.len();
            whole.add(&mesh);
            first..whole.triangles.len()
        };
        Self {
            ranges: all.map(&mut add).into(),
            guards: GuardParts::new(plan, tiles, add),
            mesh: whole.upload(FINE_STEPS_PER_M, resources),
        }
    }

    fn draw_range(
        &self,
        builder: &mut FrameBuilder,
        camera: &StereoCamera,
        draw_state: DrawState,
        triangles: &Range<usize>,
        to_world: Affine3A,
    ) {
        if let Some(geometry) = self.mesh.geometry(triangles.clone()) {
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
        self.draw_range(
            builder,
            camera,
            draw_state,
            &self.ranges[kind as usize],
            to_world,
        );
    }

    /// Draws a guard, and the mark over him.
    pub fn draw_guard(
        &self,
        builder: &mut FrameBuilder,
        camera: &StereoCamera,
        draw_state: DrawState,
        guard: &GuardFigure,
    ) {
        self.guards.pose(guard, camera.position, |part, to_world| {
            self.draw_range(builder, camera, draw_state, part, to_world);
        });
        if guard.suspicion > 0.0 {
            let over = on_deck(guard.position).with_y(self.guards.top_m(guard));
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
