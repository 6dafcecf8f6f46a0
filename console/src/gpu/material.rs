//! Sets the GPU's fixed-function state from a material.

use citro3d_sys as c3d;
use ctru_sys as gpu;
use halocline::platform::frame::limits::COMBINER_STAGES;
use halocline::platform::frame::{
    Blend, Combine, CombinerStage, Cull, DepthTest, Material, Operand, OperandChannel, Operation,
    Scale, Source,
};

/// Only the stages that this material or the last one uses are touched, since each is sent anew.
pub fn set(material: &Material, stages_set: &mut usize) {
    let stages = std::mem::replace(stages_set, material.stages.len()).max(material.stages.len());
    let (from_source, from_target) = match material.blend {
        Blend::Opaque => (gpu::GPU_ONE, gpu::GPU_ZERO),
        Blend::Alpha => (gpu::GPU_SRC_ALPHA, gpu::GPU_ONE_MINUS_SRC_ALPHA),
        Blend::Add => (gpu::GPU_SRC_ALPHA, gpu::GPU_ONE),
    };
    let cull = match material.cull {
        Cull::Off => gpu::GPU_CULL_NONE,
        Cull::Back => gpu::GPU_CULL_BACK_CCW,
    };
    // Turning the test off does not stop depth from being written; only the mask does.
    let writes = if material.depth_write {
        gpu::GPU_WRITE_ALL
    } else {
        gpu::GPU_WRITE_COLOR
    };
    // SAFETY: citro3d is running. These store numbers in its state, and the stages exist.
    unsafe {
        c3d::C3D_AlphaBlend(
            gpu::GPU_BLEND_ADD,
            gpu::GPU_BLEND_ADD,
            from_source,
            from_target,
            from_source,
            from_target,
        );
        c3d::C3D_AlphaTest(
            material.alpha_above.is_some(),
            gpu::GPU_GREATER,
            material.alpha_above.unwrap_or(0).into(),
        );
        c3d::C3D_DepthTest(
            material.depth_test == DepthTest::Less,
            gpu::GPU_LESS,
            writes,
        );
        c3d::C3D_CullFace(cull);
        for number in 0..stages.min(COMBINER_STAGES) {
            let raw = &mut *c3d::C3D_GetTexEnv(number as i32);
            c3d::C3D_TexEnvInit(raw);
            if let Some(stage) = material.stages.get(number) {
                set_stage(raw, stage);
            }
        }
    }
}

fn set_stage(raw: &mut c3d::C3D_TexEnv, stage: &CombinerStage) {
    let colour = stage
        .colour
        .operands
        .map(|Operand(_, channel)| match channel {
            OperandChannel::Colour => gpu::GPU_TEVOP_RGB_SRC_COLOR,
            OperandChannel::Alpha => gpu::GPU_TEVOP_RGB_SRC_ALPHA,
            OperandChannel::Blue => gpu::GPU_TEVOP_RGB_SRC_B,
        });
    let alpha = stage
        .alpha
        .operands
        .map(|Operand(_, channel)| match channel {
            OperandChannel::Colour | OperandChannel::Alpha => gpu::GPU_TEVOP_A_SRC_ALPHA,
            OperandChannel::Blue => gpu::GPU_TEVOP_A_SRC_B,
        });
    // SAFETY: these only store numbers in the stage that they are lent.
    unsafe {
        c3d::C3D_TexEnvOpRgb(raw, colour[0], colour[1], colour[2]);
        c3d::C3D_TexEnvOpAlpha(raw, alpha[0], alpha[1], alpha[2]);
        c3d::C3D_TexEnvColor(raw, u32::from_le_bytes(stage.constant));
    }
    set_half(raw, c3d::C3D_RGB, &stage.colour);
    set_half(raw, c3d::C3D_Alpha, &stage.alpha);
}

fn set_half(raw: &mut c3d::C3D_TexEnv, half: c3d::C3D_TexEnvMode, combine: &Combine) {
    let [a, b, c] = combine.operands.map(|Operand(source, _)| match source {
        Source::Vertex => gpu::GPU_PRIMARY_COLOR,
        Source::Texture0 => gpu::GPU_TEXTURE0,
        Source::Texture1 => gpu::GPU_TEXTURE1,
        Source::Texture2 => gpu::GPU_TEXTURE2,
        Source::Constant => gpu::GPU_CONSTANT,
        Source::Previous => gpu::GPU_PREVIOUS,
    });
    let operation = match combine.operation {
        Operation::Replace => gpu::GPU_REPLACE,
        Operation::Modulate => gpu::GPU_MODULATE,
        Operation::Add => gpu::GPU_ADD,
        Operation::Subtract => gpu::GPU_SUBTRACT,
        Operation::Interpolate => gpu::GPU_INTERPOLATE,
        Operation::MultiplyAdd => gpu::GPU_MULTIPLY_ADD,
    };
    let scale = match combine.scale {
        Scale::One => gpu::GPU_TEVSCALE_1,
        Scale::Two => gpu::GPU_TEVSCALE_2,
    };
    // SAFETY: these only store numbers in the stage that they are lent.
    unsafe {
        c3d::C3D_TexEnvSrc(raw, half, a, b, c);
        c3d::C3D_TexEnvFunc(raw, half, operation);
        c3d::C3D_TexEnvScale(raw, half.into(), scale);
    }
}
