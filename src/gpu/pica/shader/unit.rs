//! A shader unit, which runs each instruction for a batch of vertices at once.

use super::instruction::{
    Arithmetic, Emission, FIRST_TEMPORARY, FIRST_UNIFORM, Instruction, Opcode, SourceOperand,
};
use crate::gpu::frame::limits::SHADER_UNIFORMS;

/// The vertices in a batch: enough to hide the cost of interpreting an instruction.
pub const LANES: usize = 32;

/// One component of a register, for every vertex of a batch.
pub type ShaderLanes = [f32; LANES];
/// A register, for every vertex of a batch.
pub type Register = [ShaderLanes; 4];
pub type Uniforms = [[f32; 4]; SHADER_UNIFORMS];

/// The registers of a shader unit.
#[repr(align(32))]
pub struct ShaderUnit {
    /// The inputs, then the temporaries.
    pub registers: [Register; FIRST_UNIFORM],
    pub outputs: [Register; FIRST_TEMPORARY],
    address: [ShaderLanes; 2],
    emission: Emission,
}

impl Default for ShaderUnit {
    fn default() -> Self {
        Self {
            registers: [[[0.0; LANES]; 4]; FIRST_UNIFORM],
            outputs: [[[0.0; LANES]; 4]; FIRST_TEMPORARY],
            address: [[0.0; LANES]; 2],
            emission: Emission::default(),
        }
    }
}

#[inline(always)]
fn map(mut a: ShaderLanes, operation: impl Fn(f32) -> f32) -> ShaderLanes {
    for a in &mut a {
        *a = operation(*a);
    }
    a
}

#[inline(always)]
fn zip(mut a: ShaderLanes, b: ShaderLanes, operation: impl Fn(f32, f32) -> f32) -> ShaderLanes {
    for (a, &b) in a.iter_mut().zip(&b) {
        *a = operation(*a, b);
    }
    a
}

#[inline(always)]
fn add(a: ShaderLanes, b: ShaderLanes) -> ShaderLanes {
    zip(a, b, |a, b| a + b)
}

/// The GPU's product, in which zero times infinity is zero. A NaN that goes in still comes out.
#[inline(always)]
fn multiply(a: ShaderLanes, b: ShaderLanes) -> ShaderLanes {
    zip(a, b, |a, b| {
        let product = a * b;
        if product.is_nan() & !(a.is_nan() | b.is_nan()) {
            0.0
        } else {
            product
        }
    })
}

/// A component of the uniform `offset` past `register`, by the GPU's rules for one out of range.
fn indexed(uniforms: &Uniforms, register: usize, offset: f32, component: usize) -> f32 {
    let offset = i8::try_from(offset as i32).unwrap_or(0);
    let register = register.wrapping_add_signed(offset.into()) & 0x7F;
    uniforms
        .get(register)
        .map_or(1.0, |uniform| uniform[component])
}

impl ShaderUnit {
    /// Runs `code` up to and including its next `emit`, and returns what that does, or to its end.
    #[inline(always)]
    pub fn run(
        &mut self,
        code: &mut std::slice::Iter<Instruction>,
        uniforms: &Uniforms,
    ) -> Option<Emission> {
        for instruction in code {
            match instruction {
                Instruction::Arithmetic(arithmetic) => self.compute(arithmetic, uniforms),
                Instruction::SetEmit(emission) => self.emission = *emission,
                Instruction::Emit => return Some(self.emission),
                Instruction::Break | Instruction::Nop | Instruction::End => {}
            }
        }
        None
    }

    #[inline(always)]
    fn read(&self, source: &SourceOperand, component: usize, uniforms: &Uniforms) -> ShaderLanes {
        let component = source.swizzle[component] & 3;
        let lanes = match (source.register.checked_sub(FIRST_UNIFORM), source.index) {
            (None, _) => self.registers[source.register][component],
            (Some(uniform), None) => [uniforms[uniform][component]; LANES],
            (Some(uniform), Some(index)) => map(self.address[index], |offset| {
                indexed(uniforms, uniform, offset, component)
            }),
        };
        let sign = u32::from(source.negated) << 31;
        map(lanes, |value| f32::from_bits(value.to_bits() ^ sign))
    }

    /// One component of an instruction's result.
    #[inline(always)]
    fn evaluate(
        &self,
        arithmetic: &Arithmetic,
        component: usize,
        uniforms: &Uniforms,
    ) -> ShaderLanes {
        macro_rules! read {
            ($operand:expr, $component:expr) => {
                self.read(&arithmetic.sources[$operand], $component, uniforms)
            };
            ($operand:expr) => {
                read!($operand, component)
            };
        }
        match arithmetic.opcode {
            Opcode::Mov | Opcode::Mova => read!(0),
            Opcode::Add => add(read!(0), read!(1)),
            Opcode::Mul => multiply(read!(0), read!(1)),
            Opcode::Mad => add(multiply(read!(0), read!(1)), read!(2)),
            // Written as comparisons, so that a NaN on either side gives the second operand.
            Opcode::Max => zip(read!(0), read!(1), |a, b| if a > b { a } else { b }),
            Opcode::Min => zip(read!(0), read!(1), |a, b| if a < b { a } else { b }),
            Opcode::Sge => zip(read!(0), read!(1), |a, b| f32::from(a >= b)),
            Opcode::Slt => zip(read!(0), read!(1), |a, b| f32::from(a < b)),
            Opcode::Flr => map(read!(0), f32::floor),
            Opcode::Rcp => map(read!(0, 0), f32::recip),
            Opcode::Rsq => map(read!(0, 0), |a| a.sqrt().recip()),
            Opcode::Ex2 => map(read!(0, 0), libm::exp2f),
            Opcode::Lg2 => map(read!(0, 0), libm::log2f),
            Opcode::Dp3 | Opcode::Dp4 | Opcode::Dph => {
                let mut sum = [0.0; LANES];
                for term in arithmetic.reads(0, component) {
                    sum = add(sum, multiply(read!(0, term), read!(1, term)));
                }
                if arithmetic.opcode == Opcode::Dph {
                    add(sum, read!(1, 3))
                } else {
                    sum
                }
            }
            Opcode::Dst => match component {
                0 => [1.0; LANES],
                1 => multiply(read!(0), read!(1)),
                _ => read!(component - 2),
            },
        }
    }

    #[inline(always)]
    fn compute(&mut self, arithmetic: &Arithmetic, uniforms: &Uniforms) {
        // The destination may also be a source, so nothing is written until all is read.
        let mut result = [[0.0; LANES]; 4];
        for (component, lanes) in result.iter_mut().enumerate() {
            if arithmetic.mask[component] {
                *lanes = self.evaluate(arithmetic, component, uniforms);
            }
        }
        let destination: &mut [ShaderLanes] = match arithmetic.destination {
            _ if arithmetic.opcode == Opcode::Mova => &mut self.address,
            register @ ..FIRST_TEMPORARY => &mut self.outputs[register],
            register => &mut self.registers[register],
        };
        for ((lanes, result), written) in destination.iter_mut().zip(&result).zip(arithmetic.mask) {
            if written {
                *lanes = *result;
            }
        }
    }
}
