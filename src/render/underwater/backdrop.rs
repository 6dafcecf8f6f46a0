//! The open water behind everything: bands of a sphere in the fog's colours.
//!
//! Fill is scarce, so it is drawn only where it can show: between the seabed's horizon and the
//! surface's, and where either comes so near that it fades out. Elevations are given as their sines.

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3, Vec3Swizzles};

use super::SeaLight;
use crate::base::maths::{FastMinMax, floor, to_i16, unit_vector};
use crate::gpu::frame::Program;
use crate::render::mesh::{GpuMesh, MeshBuilder, grid_triangles};
use crate::render::{FrameBuilder, GpuResources, StereoCamera, materials};
use crate::sim::sea::{Roof, Seabed, World};

/// The seabed is sounded in this many sectors, which cover a level view, at so many steps in each.
const SECTORS: usize = 8;
const SECTOR_RAD: f32 = 0.19;
const SOUNDINGS_PER_SECTOR: usize = 3;
/// More columns on each side cover a view that is pitched steeply.
const OUTER_BEARINGS_RAD: [f32; 2] = [1.1, 1.5];
const COLUMNS: usize = SECTORS + 1 + 2 * OUTER_BEARINGS_RAD.len();
/// A band has this many rows of triangles, and the shader counts shares in them.
const ROWS: u8 = 4;
const BANDS: usize = 3;
/// The shares of the visibility at which the seabed is sounded. Ground at either hides what is under it.
const RINGS: [f32; 2] = [0.85, 0.42];
/// The seabed's horizon is lowered by this, for the hollows between soundings.
const MARGIN: f32 = 0.02;
/// Within this distance, a triangle of the seabed may have a corner that has faded.
const SEE_THROUGH_M: f32 = 15.0;
/// The same for the surface, whose corners fade only once they are beside the eye.
const SURFACE_SEE_THROUGH_M: f32 = 9.0;

/// A vertex of `backdrop.v.pica`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct BackdropVertex {
    column: i16,
    pole_share: i16,
    bearing: [i16; 2],
    edge_shares: [u8; 4],
}

impl BackdropVertex {
    const STEPS_PER_UNIT: f32 = 16_384.0;

    /// The bands run from the lower pole to edge 0, from edge 1 to edge 2, and from edge 3 to the
    /// upper pole.
    fn new(band: usize, row: u8, column: usize) -> Self {
        let (pole_share, edge_shares) = match band {
            0 => (i16::from(row) - i16::from(ROWS), [row, 0, 0, 0]),
            1 => (0, [0, ROWS - row, row, 0]),
            _ => (row.into(), [0, 0, 0, ROWS - row]),
        };
        let out = column.abs_diff(COLUMNS / 2);
        let bearing_rad = match out.checked_sub(SECTORS / 2 + 1) {
            Some(outer) => OUTER_BEARINGS_RAD[outer],
            None => out as f32 * SECTOR_RAD,
        };
        let side = if column < COLUMNS / 2 { -1.0 } else { 1.0 };
        let bearing = unit_vector(side * bearing_rad) * Self::STEPS_PER_UNIT;
        Self {
            column: column as i16,
            pole_share,
            bearing: bearing.to_array().map(to_i16),
            edge_shares,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Backdrop {
    mesh: GpuMesh,
    /// The turns from straight ahead to the first sounding, and from one to the next.
    first_turn: Vec2,
    turn: Vec2,
}

impl Backdrop {
    const TRIANGLES: usize = BANDS * ROWS as usize * (COLUMNS - 1) * 2;

    pub fn new(resources: &mut GpuResources) -> Self {
        let mut mesh = MeshBuilder::default();
        for band in 0..BANDS {
            let rows = usize::from(ROWS) + 1;
            let vertex = |at: usize| BackdropVertex::new(band, (at / COLUMNS) as u8, at % COLUMNS);
            mesh.extend(
                (0..rows * COLUMNS).map(vertex),
                grid_triangles(COLUMNS, rows),
            );
        }
        Self {
            mesh: GpuMesh::new(resources, &mesh.vertices, &mesh.triangles),
            first_turn: unit_vector(-SECTOR_RAD * (SECTORS / 2) as f32),
            turn: unit_vector(SECTOR_RAD / SOUNDINGS_PER_SECTOR as f32),
        }
    }

    /// `halocline_m` is how far above the eye that is drawn. It stands in for the surface or the seabed.
    #[inline(never)]
    pub fn draw(
        &self,
        builder: &mut FrameBuilder,
        camera: &StereoCamera,
        light: &SeaLight,
        world: &World,
        halocline_m: Option<f32>,
    ) {
        let eye = camera.position;
        let sight_m = light.visibility_m();
        let ahead = camera.forward.xz().normalize_or(Vec2::NEG_Y);
        let wave_m = world.surface.height_m;
        let (far_surface, near_surface, far_floor) = match halocline_m {
            Some(ceiling_m) if ceiling_m > 0.0 => (ceiling_m / sight_m, 1.0, -1.0),
            floor_m => (
                match &world.roof {
                    Some(roof) => self.roof_horizon(roof, eye, ahead, sight_m),
                    None => (wave_m - eye.y) / sight_m,
                },
                near_ceiling_m(world, eye, ahead).map_or(-1.0, |ceiling_m| {
                    (ceiling_m - wave_m - eye.y) / SURFACE_SEE_THROUGH_M
                }),
                floor_m.map_or(-1.0, |floor_m| floor_m / sight_m),
            ),
        };
        let far_surface = (far_surface + MARGIN).clamp(-1.0, 1.0);
        let near_surface = near_surface.clamp(far_surface, 1.0);
        let near_ground = near_ground(&world.seabed, eye, ahead);
        let horizons = self.horizons(&world.seabed, eye, ahead, sight_m);
        let lowest = (world.seabed.range_m().0 - eye.y) / sight_m;

        let mut uniforms = [[0.0; 4]; 2 + COLUMNS];
        uniforms[0] = [ahead.x, ahead.y, -ahead.y, ahead.x];
        uniforms[1][0] = camera.far_m * 0.95;
        for (column, edges) in uniforms[2..].iter_mut().enumerate() {
            // The columns at each end of the sectors are as low as the sector that they close.
            let right = column.wrapping_sub(OUTER_BEARINGS_RAD.len());
            let far_ground = if right <= SECTORS {
                horizons[right.saturating_sub(1)].at_most(horizons[right.min(SECTORS - 1)])
            } else {
                lowest
            };
            let far_ground = far_ground.at_least(far_floor);
            let far_ground = (far_ground - MARGIN).at_least(-1.0).at_most(far_surface);
            let near_ground = near_ground.at_most(far_ground);
            *edges = [near_ground, far_ground, far_surface, near_surface];
        }
        // The middle band stands in for ground and surface, but the other two lie behind them.
        let [near_ground, .., near_surface] = uniforms[2 + COLUMNS / 2];
        builder
            .spend_fill(1.0 + camera.share_under(near_ground) - camera.share_under(near_surface));
        if let Some(bands) = self.mesh.geometry(0..Self::TRIANGLES) {
            let draw_state = light.fog_state(Program::Backdrop, &materials::COPY);
            builder.draw(draw_state, &uniforms, bands);
        }
    }

    /// An elevation over which there is only roof, or a pocket's surface, to see.
    #[inline(never)]
    fn roof_horizon(&self, roof: &Roof, eye: Vec3, ahead: Vec2, sight_m: f32) -> f32 {
        let horizons = RINGS.map(|ring| {
            let out_m = ring * sight_m;
            let mut way = self.first_turn.rotate(ahead) * out_m;
            let mut highest_m = f32::MIN;
            for _ in 0..=SECTORS * SOUNDINGS_PER_SECTOR {
                highest_m = highest_m.at_least(roof.nearest_corner(eye.xz() + way));
                way = self.turn.rotate(way);
            }
            (highest_m.at_most(0.0) - eye.y) / out_m
        });
        horizons[0].at_most(horizons[1])
    }

    /// For each sector from the left, an elevation under which there is only seabed to see.
    fn horizons(&self, seabed: &Seabed, eye: Vec3, ahead: Vec2, sight_m: f32) -> [f32; SECTORS] {
        let mut horizons = [-1.0; SECTORS];
        for ring in RINGS {
            let out_m = ring * sight_m;
            let mut way = self.first_turn.rotate(ahead) * out_m;
            let mut last_m = sounding_m(seabed, eye, way);
            for horizon in &mut horizons {
                let mut lowest_m = last_m;
                for _ in 0..SOUNDINGS_PER_SECTOR {
                    way = self.turn.rotate(way);
                    last_m = sounding_m(seabed, eye, way);
                    lowest_m = lowest_m.at_most(last_m);
                }
                // Ground that is out of sight is not drawn.
                let distance_m = Vec2::new(out_m, lowest_m).length().at_most(sight_m * 0.97);
                *horizon = (lowest_m / distance_m).at_least(*horizon);
            }
        }
        horizons
    }
}

/// About the least height of the water's top, where that is near enough to fade. `None` if a roof comes
/// down to the eye, and so may be at any elevation.
fn near_ceiling_m(world: &World, eye: Vec3, ahead: Vec2) -> Option<f32> {
    let Some(roof) = &world.roof else {
        return Some(0.0);
    };
    let spots = near_offsets(ahead).map(|offset| eye.xz() + offset);
    let lowest_m = (spots.map(|spot| roof.nearest_corner(spot))).fold(0.0, f32::at_most) - 1.0;
    (lowest_m > eye.y).then_some(lowest_m)
}

/// Where the ground and the roof are sounded for being near enough to fade.
fn near_offsets(ahead: Vec2) -> impl Iterator<Item = Vec2> {
    let row =
        move |out_m: f32| [-0.7, 0.0, 0.7].map(|aside| (ahead + ahead.perp() * aside) * out_m);
    [3.0, 7.5, 12.0].into_iter().flat_map(row)
}

/// The elevation under which the seabed may be near enough to fade.
fn near_ground(seabed: &Seabed, eye: Vec3, ahead: Vec2) -> f32 {
    let mut highest_m = f32::MIN;
    near_offsets(ahead)
        .for_each(|way| highest_m = highest_m.at_least(sounding_m(seabed, eye, way)));
    // Ground between the soundings may be higher.
    highest_m += 1.0;
    if highest_m < 0.0 {
        (highest_m / SEE_THROUGH_M).at_least(-1.0)
    } else {
        1.0
    }
}

/// How far above the eye the seabed's nearest corner is, at an offset east and south of it.
#[inline(never)]
fn sounding_m(seabed: &Seabed, eye: Vec3, offset: Vec2) -> f32 {
    let corner = (eye.xz() + offset) * (1.0 / Seabed::CELL_M) + 0.5;
    seabed.corner(floor(corner.x), floor(corner.y)) - eye.y
}
