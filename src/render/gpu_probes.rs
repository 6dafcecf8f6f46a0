//! Known amounts of one kind of work for the GPU, which the bench times.
//!
//! All of it goes into the left eye's target, and whatever the frame draws next must cover that.

use bytemuck::{Pod, Zeroable};

use super::mesh::GpuMesh;
use super::{DrawState, FrameBuilder, GpuResources, Image, target_to_clip};
use crate::gpu::frame::Operation::{Add, Modulate};
use crate::gpu::frame::Source::{Previous, Texture0, Texture1, Texture2, Vertex};
use crate::gpu::frame::{
    Blend, Combine, CombinerStage, Cull, DepthTest, Eye, Frame, FrameStep, Geometry, Material,
    Program, RenderTarget, Sampled, TEXTURE_UNITS, TextureFilter, TextureFormat, Wrap,
};
use crate::gpu::timing::GpuWork;

const TARGET: RenderTarget = RenderTarget::Left;
const CLEAR: FrameStep = FrameStep::Clear {
    target: TARGET,
    colour: [0; 3],
};
const DOWNSCALE: FrameStep = FrameStep::Downscale(Eye::Left);
/// The side of a texture, which is that of the caustics.
const TEXELS: usize = 64;
/// The grid has this many quads each way, so that shading and filling it take about as long.
const GRID: [usize; 2] = [16, 25];
const POINTS: usize = 1024;
/// What one run of each shader executes. A test holds these to the GPU model's counts.
const POSTER_INSTRUCTIONS: usize = 91;
const SPRITE_INSTRUCTIONS: [usize; 2] = [19, 24];
/// The uniforms of `poster.v.pica` between its two matrices. Any finite light will do.
const POSTER_LIGHT: [[f32; 4]; 23] = [[0.25; 4]; _];
const UNMOVED: [[f32; 4]; 3] = [
    [1.0, 0.0, 0.0, 0.0],
    [0.0, 1.0, 0.0, 0.0],
    [0.0, 0.0, 1.0, 0.0],
];

const VERTEX_ALPHA: Combine = Combine::replace(Vertex.alpha());
const TINTED: CombinerStage = CombinerStage::new(
    Combine::of_two(Modulate, Texture0.colour(), Vertex.colour()),
    VERTEX_ALPHA,
);
/// The probes have materials of their own, so that their figures keep their meaning when the game's
/// look changes.
static OPAQUE: Material = Material {
    stages: &[TINTED],
    alpha_above: None,
    depth_test: DepthTest::Less,
    depth_write: true,
    blend: Blend::Opaque,
    cull: Cull::Off,
};
static BLENDED: Material = Material {
    blend: Blend::Alpha,
    ..OPAQUE
};
static THREE_TEXTURES: Material = Material {
    stages: &[
        TINTED,
        CombinerStage::new(
            Combine::of_two(Add, Previous.colour(), Texture1.colour()),
            VERTEX_ALPHA,
        ),
        CombinerStage::new(
            Combine::of_two(Modulate, Previous.colour(), Texture2.colour()),
            VERTEX_ALPHA,
        ),
    ],
    ..BLENDED
};

/// A kind of work.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GpuProbe {
    /// A grid with the longest vertex shader, shrunk to a point so that nothing is filled.
    Vertices,
    /// The same grid over the whole screen, which shows whether shading and filling overlap.
    VerticesAndFill,
    /// Sprites of no size.
    Points,
    /// Screens of fill, which all pass the depth test and write their depth.
    OpaqueFill,
    BlendedFill,
    ThreeTextureFill,
    Clears,
    Transfers,
}

impl GpuProbe {
    /// How many repeats it does beyond a baseline's one: 2 to 7 ms at the assumed rates. A clear or a
    /// transfer takes one of the queue's entries.
    const fn extra_repeats(self) -> usize {
        match self {
            Self::Vertices | Self::Points => 14,
            Self::VerticesAndFill => 5,
            Self::OpaqueFill | Self::BlendedFill | Self::ThreeTextureFill => 9,
            Self::Clears => 8,
            Self::Transfers => 12,
        }
    }

    /// The work that it does beyond its baseline's. The four vertices of a screen of fill are left
    /// out.
    pub fn extra_work(self) -> GpuWork {
        let repeats = self.extra_repeats();
        let [width, height] = TARGET.viewport();
        let mut work = GpuWork::default();
        let bytes_of = |step| {
            let frame = Frame {
                steps: vec![step; repeats],
                ..Frame::default()
            };
            frame.cost().transfer_bytes
        };
        match self {
            Self::Vertices | Self::VerticesAndFill => {
                work.vertices = repeats * 4 * GRID[0] * GRID[1];
                work.vertex_instructions = work.vertices * POSTER_INSTRUCTIONS;
                work.fragments = repeats * width * height * usize::from(self != Self::Vertices);
            }
            Self::Points => {
                work.vertices = repeats * POINTS;
                work.vertex_instructions = work.vertices * SPRITE_INSTRUCTIONS[0];
                work.vertex_instructions_beside_geometry = work.vertex_instructions;
                work.geometry_instructions = work.vertices * SPRITE_INSTRUCTIONS[1];
            }
            Self::OpaqueFill | Self::BlendedFill | Self::ThreeTextureFill => {
                work.fragments = repeats * width * height;
            }
            Self::Clears => work.transfer_bytes = bytes_of(CLEAR),
            Self::Transfers => work.transfer_bytes = bytes_of(DOWNSCALE),
        }
        work
    }
}

/// A vertex of `poster.v.pica`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct GridVertex {
    position: [i16; 4],
    normal: [i8; 4],
    tile: [u8; 4],
}

/// What the probes draw with.
pub struct GpuProbes {
    screen: Geometry,
    grid: Geometry,
    points: Geometry,
    textures: [Sampled; TEXTURE_UNITS],
}

impl GpuProbes {
    pub fn new(resources: &mut GpuResources) -> Self {
        const CORNERS: [[usize; 2]; 4] = [[0, 0], [1, 0], [1, 1], [0, 1]];
        let [width, height] = TARGET.viewport();
        let pixel = |x: usize, y: usize| [x as i16, y as i16, 0, 1];
        let screen = CORNERS.map(|[x, y]| pixel(x * width, y * height));
        // No two quads share a vertex, so the size of the GPU's vertex cache doesn't matter.
        let grid = (0..GRID[0] * GRID[1]).flat_map(|quad| {
            CORNERS.map(|[x, y]| {
                let [column, row] = [quad % GRID[0] + x, quad / GRID[0] + y];
                GridVertex {
                    position: pixel(column * width / GRID[0], row * height / GRID[1]),
                    normal: [0, 127, 0, 64],
                    tile: [column as u8, row as u8, 0, 0],
                }
            })
        });
        let points = [[0u32; 5]; POINTS];
        let image = Image::grey_from_fn(TEXELS, TEXELS, |x, y| (x ^ y) as f32 / TEXELS as f32);
        Self {
            screen: upload_quads(resources, &screen),
            grid: upload_quads(resources, &Vec::from_iter(grid)),
            points: Geometry {
                buffer: Some(resources.create_buffer(&points)),
                offset: 0,
                stride: size_of_val(&points[0]),
                vertex_count: POINTS,
                indices: None,
            },
            textures: std::array::from_fn(|_| {
                let format = TextureFormat::Luminance8;
                resources.create_texture(image.to_texture(
                    format,
                    TextureFilter::Linear,
                    Wrap::Repeat,
                ))
            }),
        }
    }

    /// Adds a probe's work to a frame, or only its baseline's.
    pub fn draw(&self, builder: &mut FrameBuilder, probe: GpuProbe, is_baseline: bool) {
        let repeats = 1 + if is_baseline {
            0
        } else {
            probe.extra_repeats()
        };
        builder.step(CLEAR);
        let one = [Some(self.textures[0]), None, None];
        let fill = |material, textures| DrawState(Program::Probe, material, textures);
        let (state, light, own, geometry): (_, &[_], &[_], _) = match probe {
            GpuProbe::Clears => return (0..repeats).for_each(|_| builder.step(CLEAR)),
            GpuProbe::Transfers => return (0..repeats).for_each(|_| builder.step(DOWNSCALE)),
            GpuProbe::Vertices | GpuProbe::VerticesAndFill => {
                let state = DrawState(Program::Poster, &OPAQUE, one);
                (state, &POSTER_LIGHT, &UNMOVED, self.grid)
            }
            GpuProbe::Points => {
                let state = DrawState(Program::Sprite, &OPAQUE, one);
                (state, &[], &[[0.0; 4]; 2], self.points)
            }
            GpuProbe::OpaqueFill => (fill(&OPAQUE, one), &[], &[], self.screen),
            GpuProbe::BlendedFill => (fill(&BLENDED, one), &[], &[], self.screen),
            GpuProbe::ThreeTextureFill => {
                let state = fill(&THREE_TEXTURES, self.textures.map(Some));
                (state, &[], &[], self.screen)
            }
        };
        let draws = builder.record(|builder| builder.draw(state, own, geometry));
        // From far to near.
        for distance_m in (1..=repeats).rev() {
            let mut to_clip = target_to_clip().map(|row| row.map(|term| term * distance_m as f32));
            if probe == GpuProbe::Vertices {
                to_clip[..2].fill([0.0; 4]);
            }
            builder.pass(TARGET, &[&to_clip, light], draws.clone());
        }
        if probe == GpuProbe::Points {
            builder.step(FrameStep::PassThrough);
        }
    }
}

/// Uploads vertices, of which every four go round a quad.
fn upload_quads<T: Pod>(resources: &mut GpuResources, vertices: &[T]) -> Geometry {
    let firsts = (0..vertices.len() as u16).step_by(4);
    let triangles = firsts.flat_map(|at| [[at, at + 1, at + 2], [at, at + 2, at + 3]]);
    let triangles = Vec::from_iter(triangles);
    let mesh = GpuMesh::new(resources, vertices, &triangles);
    mesh.geometry(0..triangles.len()).expect("there is a quad")
}
