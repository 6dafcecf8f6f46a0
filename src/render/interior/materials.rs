//! The Salvager's materials. Each takes its colour from the palette atlas, or adds none.

use crate::gpu::frame::Operation::{Interpolate, Subtract};
use crate::gpu::frame::Source::{Constant, Texture0, Texture1, Vertex};
use crate::gpu::frame::{
    Blend, Combine, CombinerStage, Cull, DepthTest, Material, Operand, OperandChannel,
};

const ATLAS_COLOUR: Combine = Combine::replace(Texture0.colour());

/// The atlas's texel, unchanged.
pub static POSTERISED: Material = Material {
    stages: &[CombinerStage::new(
        ATLAS_COLOUR,
        Combine::replace(Texture0.alpha()),
    )],
    alpha_above: None,
    depth_test: DepthTest::Less,
    depth_write: true,
    blend: Blend::Opaque,
    cull: Cull::Back,
};

/// [`POSTERISED`] without culling, for thin things such as plants.
pub static TWO_SIDED: Material = Material {
    cull: Cull::Off,
    ..POSTERISED
};

/// In a cross-fade, for what both pictures have: the two atlases, mixed.
pub static FADE_SHARED: Material = Material {
    stages: &[CombinerStage::new(
        Combine::of_three(
            Interpolate,
            Texture1.colour(),
            Texture0.colour(),
            Vertex.alpha(),
        ),
        Combine::replace(Texture0.alpha()),
    )],
    ..POSTERISED
};

/// In a cross-fade, for what only the first picture has and what only the second has, each blended
/// in at its share.
pub static FADE_UNSHARED: [Material; 2] = [
    Material {
        stages: &[CombinerStage::new(
            ATLAS_COLOUR,
            Combine::replace(Operand(Vertex, OperandChannel::Blue)),
        )],
        blend: Blend::Alpha,
        ..POSTERISED
    },
    Material {
        stages: &[CombinerStage::new(
            Combine::replace(Texture1.colour()),
            Combine::replace(Vertex.alpha()),
        )],
        blend: Blend::Alpha,
        ..POSTERISED
    },
];

/// A beam of light: a pixel is drawn where the beam is denser than the dither on unit 1.
pub static BEAM: Material = Material {
    stages: &[CombinerStage::new(
        ATLAS_COLOUR,
        Combine::of_two(
            Subtract,
            Vertex.alpha(),
            Operand(Texture1, OperandChannel::Blue),
        ),
    )],
    alpha_above: Some(0),
    depth_write: false,
    ..POSTERISED
};

/// A porthole's glass. It adds nothing to the sea that is drawn already, and its depth keeps the
/// wall behind it from being drawn.
pub static GLASS: Material = Material {
    stages: &[CombinerStage::new(
        Combine::replace(Constant.colour()),
        Combine::replace(Constant.alpha()),
    )],
    blend: Blend::Add,
    ..TWO_SIDED
};

/// The part of a fish that catches the light.
pub static GLINT: Material = Material {
    stages: &[CombinerStage::new(
        ATLAS_COLOUR,
        Combine::replace(Operand(Vertex, OperandChannel::Blue)),
    )],
    alpha_above: Some(120),
    ..TWO_SIDED
};
