//! The shader programs in `shaders/`, and the vertices that each takes.

/// A vertex shader, with a geometry shader behind it for some.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Program {
    /// `flat.v.pica`: unlit, textured triangles, on the screen or in the world.
    Flat,
    /// `solid.v.pica`: meshes that are lit as they move, and fade into the water with distance.
    Solid,
    /// `boat.v.pica`: other captains' boats, which have a rim of their team's colour and take no fog.
    Boat,
    /// `surface.v.pica`: the sea's surface.
    Surface,
    /// `fish.v.pica` and `fish_near.g.pica`: a whole fish from each vertex.
    NearFish,
    /// `fish.v.pica` and `fish_far.g.pica`: a fish's outline from each vertex.
    FarFish,
    /// `poster.v.pica`: posterised meshes, whose every pixel is a colour of a palette.
    Poster,
    /// `beam.v.pica`: dithered beams of light among posterised meshes.
    Beam,
    /// `flat.v.pica` again, with the smaller vertices of what lies in a screen's plane.
    Flat2d,
    /// `sprite.v.pica` and `sprite.g.pica`: a square that faces the eye from each vertex.
    Sprite,
    /// `probe.v.pica`: the plainest way to fill with three textures, for the bench to time.
    Probe,
    /// `scenery.v.pica`: what is fixed under water, with its light baked in.
    Scenery,
    /// `growth.v.pica`: the same for plants, which a texture cuts out.
    Growth,
    /// `backdrop.v.pica`: the open water.
    Backdrop,
    /// `speck.v.pica` and `sprite.g.pica`: a speck in the water from each vertex.
    Speck,
    /// `shaft.v.pica` and `shaft.g.pica`: a shaft of sunlight from each vertex.
    Shaft,
    /// `halocline.v.pica`: the sheet of haze between fresh water and salt.
    Halocline,
    /// `poster_few_lamps.v.pica`: [`Self::Poster`], more cheaply, under at most four lamps.
    PosterFewLamps,
}

/// What the GPU's geometry stage does in a draw.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GeometryStage {
    /// Nothing, and all four shader units work on vertices.
    Off,
    /// The program's own geometry shader makes triangles of each vertex.
    Points,
    /// `pass_through.g.pica` passes each triangle on.
    PassThrough,
}

/// The registers that `pass_through.g.pica` takes: four outputs for each corner of a triangle.
pub const PASS_THROUGH_INPUTS: usize = 12;

/// One input register's worth of a vertex. Missing components read as (0, 0, 0, 1).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Attribute(pub Scalar, pub usize);

/// The type of an attribute's components. Whole numbers are converted, not normalised.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scalar {
    I8,
    U8,
    I16,
    F32,
}

impl Scalar {
    /// The size of a component, which is also its alignment.
    pub const fn bytes(self) -> usize {
        match self {
            Self::I8 | Self::U8 => 1,
            Self::I16 => 2,
            Self::F32 => 4,
        }
    }
}

impl Program {
    /// Every program, in the order of their discriminants.
    pub const ALL: [Self; 18] = [
        Self::Flat,
        Self::Solid,
        Self::Boat,
        Self::Surface,
        Self::NearFish,
        Self::FarFish,
        Self::Poster,
        Self::Beam,
        Self::Flat2d,
        Self::Sprite,
        Self::Probe,
        Self::Scenery,
        Self::Growth,
        Self::Backdrop,
        Self::Speck,
        Self::Shaft,
        Self::Halocline,
        Self::PosterFewLamps,
    ];

    /// The parts of a vertex, in memory order, which go to `v0`, `v1` and so on.
    pub const fn attributes(self) -> &'static [Attribute] {
        use Scalar::{F32, I8, I16, U8};
        match self {
            Self::Flat | Self::Sprite => &[Attribute(F32, 3), Attribute(I16, 2), Attribute(U8, 4)],
            Self::Flat2d => &[Attribute(I16, 2), Attribute(I16, 2), Attribute(U8, 4)],
            Self::Solid | Self::Boat | Self::Poster | Self::PosterFewLamps | Self::Beam => {
                &[Attribute(I16, 4), Attribute(I8, 4), Attribute(U8, 4)]
            }
            Self::Scenery | Self::Growth => {
                &[Attribute(I16, 3), Attribute(I8, 4), Attribute(U8, 4)]
            }
            Self::Backdrop => &[Attribute(I16, 4), Attribute(U8, 4)],
            Self::Speck => &[Attribute(U8, 4)],
            Self::Halocline => &[Attribute(I16, 2)],
            Self::Shaft => &[Attribute(I16, 3), Attribute(U8, 2)],
            Self::Surface | Self::Probe => &[Attribute(I16, 4)],
            Self::NearFish | Self::FarFish => {
                &[Attribute(I16, 3), Attribute(U8, 2), Attribute(I16, 4)]
            }
        }
    }

    /// The part of a pass's uniforms that this program takes. Each of the sea's takes only as many
    /// as it needs, and unlit ones only the projection, so they can all share a pass.
    pub fn view_uniforms(self, uniforms: &[[f32; 4]]) -> &[[f32; 4]] {
        let count = match self {
            Self::Flat | Self::Flat2d | Self::Sprite | Self::Shaft => 4,
            Self::Backdrop | Self::Halocline => 5,
            Self::Surface | Self::Speck | Self::Boat => 6,
            Self::NearFish | Self::FarFish => 7,
            Self::Growth => 8,
            Self::Scenery => 11,
            _ => return uniforms,
        };
        uniforms.get(..count).unwrap_or(uniforms)
    }

    /// Whether its outputs are those that `pass_through.g.pica` takes.
    pub const fn has_pass_through(self) -> bool {
        matches!(
            self,
            Self::Flat
                | Self::Flat2d
                | Self::Poster
                | Self::PosterFewLamps
                | Self::Beam
                | Self::Boat
        )
    }

    /// Its use of the geometry stage, before or after [`Step::PassThrough`](super::Step::PassThrough).
    pub const fn geometry_stage(self, is_after: bool) -> GeometryStage {
        if self.geometry_inputs() > 0 {
            GeometryStage::Points
        } else if is_after && self.has_pass_through() {
            GeometryStage::PassThrough
        } else {
            GeometryStage::Off
        }
    }

    /// The triangles that the geometry shader makes of a vertex; 0 where there is none.
    pub const fn triangles_per_point(self) -> usize {
        match self {
            Self::NearFish => 10,
            Self::FarFish => 4,
            Self::Sprite | Self::Speck => 2,
            Self::Shaft => 6,
            _ => 0,
        }
    }

    /// The registers that the vertex shader hands to the geometry shader; 0 where there is none.
    pub const fn geometry_inputs(self) -> usize {
        match self {
            Self::NearFish | Self::FarFish => 7,
            Self::Sprite | Self::Speck | Self::Shaft => 5,
            _ => 0,
        }
    }
}
