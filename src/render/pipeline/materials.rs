//! Every material that the game draws with.

use crate::gpu::frame::Operation::{Add, Interpolate, Modulate, MultiplyAdd, Subtract};
use crate::gpu::frame::Source::{Constant, Previous, Texture0, Texture1, Texture2, Vertex};
use crate::gpu::frame::{
    Blend, Combine, CombinerStage, Cull, DepthTest, Material, Operand, OperandChannel, Source,
};

const VERTEX_ALPHA: Combine = Combine::replace(Vertex.alpha());
/// Texture 0 is the fog: its colour is the water's, and its alpha how much the water hides.
const fn in_fog(colour: Operand) -> CombinerStage {
    CombinerStage::new(
        Combine::of_three(Interpolate, Texture0.colour(), colour, Texture0.alpha()),
        VERTEX_ALPHA,
    )
}

/// Texture 0, as it is, over whatever is there.
pub static COPY: Material = Material {
    stages: &[CombinerStage::new(
        Combine::replace(Texture0.colour()),
        VERTEX_ALPHA,
    )],
    alpha_above: None,
    depth_test: DepthTest::Off,
    depth_write: false,
    blend: Blend::Opaque,
    cull: Cull::Off,
};

/// Like [`COPY`], but only over what is farther.
pub static COPY_OVER_FARTHER: Material = Material {
    depth_test: DepthTest::Less,
    ..COPY
};

/// Texture 0, blended in by the depth buffer on unit 1, whose blue byte wraps and carries into green.
/// Alpha rises over the farther half of blue's range, and is full once green is above 0.
pub static BLEND_BY_DEPTH: Material = {
    const CARRY: Operand = Operand(Texture1, OperandChannel::Green);
    const WRAPPING: Operand = Operand(Texture1, OperandChannel::Blue);
    const SO_FAR: Operand = Previous.colour();
    Material {
        // A stage multiplies by 8 at most, so it takes all three to saturate a carry of 1. It waits
        // in the colour, while alpha is held at a quarter of its last value.
        stages: &[
            CombinerStage {
                colour: Combine::of_two(Add, CARRY, CARRY).quadrupled(),
                alpha: Combine::of_two(Subtract, WRAPPING, Constant.alpha()),
                constant: [0, 0, 0, 127],
            },
            CombinerStage {
                colour: Combine::of_two(Add, SO_FAR, SO_FAR).quadrupled(),
                alpha: Combine::of_two(Modulate, Previous.alpha(), Constant.alpha()),
                constant: [0, 0, 0, 128],
            },
            CombinerStage::new(
                Combine::replace(Texture0.colour()),
                Combine::of_two(
                    Add,
                    Previous.alpha(),
                    Operand(Previous, OperandChannel::Blue),
                )
                .quadrupled(),
            ),
        ],
        alpha_above: Some(0),
        blend: Blend::Alpha,
        ..COPY
    }
};

/// Like [`BLEND_BY_DEPTH`], times the vertices' alpha.
pub static FADING_BLEND_BY_DEPTH: Material = Material {
    stages: &[
        BLEND_BY_DEPTH.stages[0],
        BLEND_BY_DEPTH.stages[1],
        BLEND_BY_DEPTH.stages[2],
        CombinerStage::new(
            Combine::replace(Previous.colour()),
            Combine::of_two(Modulate, Previous.alpha(), Vertex.alpha()),
        ),
    ],
    ..BLEND_BY_DEPTH
};

/// A closed, lit mesh. Textures 1 and 2 add up to a pattern of light, in which a half is neutral.
pub static SOLID: Material = Material {
    stages: &[
        CombinerStage::new(
            Combine::of_two(Add, Texture1.colour(), Texture2.colour()),
            VERTEX_ALPHA,
        ),
        CombinerStage::new(
            Combine::of_two(Modulate, Previous.colour(), Vertex.colour()).doubled(),
            VERTEX_ALPHA,
        ),
        in_fog(Previous.colour()),
    ],
    // What has faded away must leave no depth either.
    alpha_above: Some(0),
    depth_test: DepthTest::Less,
    depth_write: true,
    blend: Blend::Alpha,
    cull: Cull::Back,
};

/// The seabed and all that stands on it. Texture 2's colour is stone and its alpha is sand, which takes
/// the caustics of texture 1. The vertices' alpha fades in up to a half, and then turns stone to sand.
pub static SCENERY: Material = Material {
    stages: &[
        CombinerStage {
            colour: Combine::of_two(Add, Texture1.colour(), Texture2.alpha()),
            alpha: Combine::of_two(Subtract, Vertex.alpha(), Constant.alpha()).doubled(),
            constant: [127; 4],
        },
        CombinerStage::new(
            Combine::of_three(
                Interpolate,
                Previous.colour(),
                Texture2.colour(),
                Previous.alpha(),
            ),
            VERTEX_ALPHA,
        ),
        SOLID.stages[1],
        CombinerStage {
            alpha: VERTEX_ALPHA.doubled(),
            ..in_fog(Previous.colour())
        },
    ],
    ..SOLID
};

/// The level of a pattern of growth at which there is nothing. It is whole by 32 levels more.
pub const GROWTH_CUT_LEVEL: u8 = 80;

/// Plants, seen from both sides. Texture 1 shades them, and cuts them out where it is dark.
pub static GROWTH: Material = Material {
    stages: &[
        CombinerStage {
            colour: Combine::of_two(Add, Texture1.colour(), Constant.colour()),
            alpha: Combine::of_two(
                Subtract,
                Operand(Texture1, OperandChannel::Blue),
                Constant.alpha(),
            )
            .quadrupled(),
            constant: [76, 76, 76, GROWTH_CUT_LEVEL],
        },
        CombinerStage::new(
            Combine::of_two(Modulate, Previous.colour(), Vertex.colour()),
            Combine::replace(Previous.alpha()).doubled(),
        ),
        CombinerStage {
            alpha: Combine::of_two(Modulate, Previous.alpha(), Vertex.alpha()),
            ..in_fog(Previous.colour())
        },
    ],
    ..THIN
};

/// Like [`SOLID`], but texture 2 is a boat's paint, and a constant stands in for the grain.
pub static LIVERIED: Material = Material {
    stages: &[
        CombinerStage {
            colour: Combine::of_two(Add, Texture1.colour(), Constant.colour()),
            alpha: VERTEX_ALPHA,
            constant: [120; 4],
        },
        CombinerStage::new(
            Combine::of_two(Modulate, Previous.colour(), Texture2.colour()),
            VERTEX_ALPHA,
        ),
        CombinerStage::new(
            Combine::of_two(Modulate, Previous.colour(), Vertex.colour()).doubled(),
            VERTEX_ALPHA,
        ),
        in_fog(Previous.colour()),
    ],
    ..SOLID
};

/// A ship, whose plating is texture 2, in which a half is neutral. Its alpha cuts out the rails, and
/// is doubled so that they still show in the mipmaps. No caustics fall on what floats.
pub static PLATED: Material = Material {
    stages: &[
        CombinerStage::new(
            Combine::of_two(Modulate, Texture2.colour(), Vertex.colour()).doubled(),
            Combine::replace(Texture2.alpha()).doubled(),
        ),
        CombinerStage {
            alpha: Combine::of_two(Modulate, Previous.alpha(), Vertex.alpha()),
            ..in_fog(Previous.colour())
        },
    ],
    ..SOLID
};

/// The vertices' colour under a rim light, which is texture 0 and lies over it as a fog would.
pub static RIMMED: Material = Material {
    stages: &[in_fog(Vertex.colour())],
    ..SOLID
};

/// Like [`RIMMED`], where texture 1 is a boat's paint.
pub static RIMMED_LIVERY: Material = Material {
    stages: &[
        CombinerStage::new(
            Combine::of_two(Modulate, Texture1.colour(), Vertex.colour()),
            VERTEX_ALPHA,
        ),
        in_fog(Previous.colour()),
    ],
    ..SOLID
};

/// The sea's surface: its own colour, plus glints from textures 1 and 2.
pub static SURFACE: Material = Material {
    stages: &[
        CombinerStage::new(
            Combine::of_two(Add, Texture1.colour(), Texture2.colour()),
            VERTEX_ALPHA,
        ),
        CombinerStage::new(
            Combine::of_three(
                MultiplyAdd,
                Previous.colour(),
                Vertex.colour(),
                Vertex.colour(),
            ),
            VERTEX_ALPHA,
        ),
        in_fog(Previous.colour()),
    ],
    cull: Cull::Off,
    ..SOLID
};

/// The halocline: the vertices' colour, mottled by texture 1. It is brighter and thicker along the
/// lines where textures 1 and 2 are level, which wind about as the two drift.
pub static HALOCLINE: Material = {
    const fn level(source: Source) -> Operand {
        Operand(source, OperandChannel::Blue)
    }
    Material {
        stages: &[
            // A difference stops at 0, so colour takes it one way round and alpha the other.
            CombinerStage::new(
                Combine::of_two(Subtract, Texture1.colour(), Texture2.colour()).quadrupled(),
                Combine::of_two(Subtract, level(Texture2), level(Texture1)).quadrupled(),
            ),
            CombinerStage::new(
                Combine::of_two(Add, Previous.colour(), Previous.alpha()).quadrupled(),
                VERTEX_ALPHA,
            ),
            CombinerStage {
                colour: Combine::of_three(
                    Interpolate,
                    Texture1.colour(),
                    Constant.colour(),
                    Previous.colour(),
                ),
                alpha: VERTEX_ALPHA,
                constant: [190; 4],
            },
            CombinerStage::new(
                Combine::of_two(Modulate, Previous.colour(), Vertex.colour()).doubled(),
                Combine::of_three(MultiplyAdd, level(Previous), Vertex.alpha(), Vertex.alpha()),
            ),
            CombinerStage {
                alpha: Combine::replace(Previous.alpha()),
                ..in_fog(Previous.colour())
            },
        ],
        blend: Blend::Alpha,
        ..COPY_OVER_FARTHER
    }
};

/// The sea from above. Texture 0's colour is ripples, in which a half is neutral. Where the
/// vertices' alpha is over its own, there is foam or glitter, in the colour of texture 1.
pub static OPEN_SEA: Material = Material {
    stages: &[
        CombinerStage::new(
            Combine::of_two(Modulate, Texture0.colour(), Vertex.colour()).doubled(),
            Combine::of_two(Subtract, Vertex.alpha(), Texture0.alpha()).doubled(),
        ),
        CombinerStage::new(
            Combine::replace(Previous.colour()),
            Combine::replace(Previous.alpha()).doubled(),
        ),
        CombinerStage::new(
            Combine::of_three(
                Interpolate,
                Texture1.colour(),
                Previous.colour(),
                Previous.alpha(),
            ),
            VERTEX_ALPHA,
        ),
    ],
    depth_write: true,
    ..COPY_OVER_FARTHER
};

/// Foam over the sea, in the vertices' colour, where their alpha is over that of texture 0.
pub static FOAM: Material = Material {
    stages: &[CombinerStage::new(
        Combine::replace(Vertex.colour()),
        Combine::of_two(Subtract, Vertex.alpha(), Texture0.alpha()).doubled(),
    )],
    blend: Blend::Alpha,
    ..COPY_OVER_FARTHER
};

/// Fish: the vertices' colours in fog, seen from both sides.
pub static THIN: Material = Material {
    stages: &[in_fog(Vertex.colour())],
    cull: Cull::Off,
    ..SOLID
};

/// Fish that catch the light: their own colours, with no fog.
pub static FLASHING: Material = Material {
    stages: PLAIN_STAGES,
    blend: Blend::Alpha,
    ..COPY_OVER_FARTHER
};

const PLAIN_STAGES: &[CombinerStage] = &[CombinerStage::new(
    Combine::replace(Vertex.colour()),
    VERTEX_ALPHA,
)];

const MASKED: &[CombinerStage] = &[CombinerStage::new(
    Combine::replace(Vertex.colour()),
    Combine::of_two(
        Modulate,
        Operand(Texture0, OperandChannel::Blue),
        Vertex.alpha(),
    ),
)];

/// Light in the water, shaped by the brightness of texture 0.
pub static GLOW: Material = Material {
    stages: MASKED,
    blend: Blend::Add,
    ..COPY_OVER_FARTHER
};

/// A cloud or a shadow in the water, shaped by the brightness of texture 0.
pub static CLOUD: Material = Material {
    blend: Blend::Alpha,
    ..GLOW
};

/// Texture 0 times the vertices' colour, blended over the screen.
pub static OVERLAY: Material = Material {
    stages: &[CombinerStage::new(
        Combine::of_two(Modulate, Texture0.colour(), Vertex.colour()),
        Combine::of_two(Modulate, Texture0.alpha(), Vertex.alpha()),
    )],
    blend: Blend::Alpha,
    ..COPY
};

/// Like [`OVERLAY`], but added as light.
pub static PHOSPHOR: Material = Material {
    blend: Blend::Add,
    ..OVERLAY
};

/// The vertices' colour, over whatever is there.
pub static PLAIN: Material = Material {
    stages: PLAIN_STAGES,
    ..COPY
};
