//! Proves that the pass-through geometry shader changes nothing, so that drawing need not run it.

use fearless_simd::Level;

use super::{LANES, Shader, ShaderFile, ShaderUnit};
use crate::gpu::frame::PASS_THROUGH_INPUTS;
use crate::gpu::frame::limits::SHADER_UNIFORMS;
use crate::gpu::pica::GpuFault;
use crate::gpu::pica::simd::vectorised;

/// Fails unless a geometry shader makes one triangle of exactly what `vertex` outputs for its corners.
pub fn verify(file: ShaderFile, vertex: &Shader) -> Result<Shader, GpuFault> {
    let shader = Shader::new(file, PASS_THROUGH_INPUTS)?;
    let outputs = &vertex.binary.outputs;
    shader.require_equal("inputs", 3 * outputs.len(), PASS_THROUGH_INPUTS)?;
    let pairs = shader.binary.outputs.iter().zip(outputs);
    let same = pairs.filter(|(own, theirs)| own == theirs).count();
    shader.require_equal("outputs like the vertex shader's", same, outputs.len())?;

    let mut unit = Box::<ShaderUnit>::default();
    let inputs = unit.registers[..PASS_THROUGH_INPUTS].as_flattened_mut();
    for (number, lanes) in (1_u8..).zip(inputs) {
        *lanes = [number.into(); LANES];
    }
    let mut code = shader.code.iter();
    let mut corners = 0;
    let mut unchanged = 0;
    let (level, uniforms) = (Level::new(), [[0.0; 4]; SHADER_UNIFORMS]);
    while let Some(emission) = vectorised!(level, simd => unit.run(simd, &mut code, &uniforms)) {
        let given = &unit.registers[emission.slot * outputs.len()..][..outputs.len()];
        let is_in_order = emission.slot == corners && emission.triangle == (corners == 2);
        let is_same = unit.outputs[..outputs.len()] == *given && !emission.inverted;
        corners += 1;
        unchanged += usize::from(is_in_order && is_same);
    }
    shader.require_equal("corners", corners, 3)?;
    shader.require_equal("unchanged corners", unchanged, 3)?;
    Ok(shader)
}
