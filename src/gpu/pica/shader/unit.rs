//! A shader unit, which runs each instruction for a batch of vertices at once.

use fearless_simd::{f32x8, prelude::*};

use super::instruction::{
    Arithmetic, Emission, FIRST_TEMPORARY, FIRST_UNIFORM, Instruction, Opcode, SourceOperand,
};
use crate::gpu::frame::limits::SHADER_UNIFORMS;
use crate::gpu::pica::simd::{WIDTH, at_least, at_most};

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
    /// A result that waits for the rest of its instruction to read what it will replace.
    pending: Register,
    address: [ShaderLanes; 2],
    emission: Emission,
}

impl Default for ShaderUnit {
    fn default() -> Self {
        Self {
            registers: [[[0.0; LANES]; 4]; FIRST_UNIFORM],
            outputs: [[[0.0; LANES]; 4]; FIRST_TEMPORARY],
            pending: [[0.0; LANES]; 4],
            address: [[0.0; LANES]; 2],
            emission: Emission::default(),
        }
    }
}

/// [`ShaderLanes`] in vectors. Compiled for WebAssembly, a plain array is moved a float at a time.
type Vectors<S> = [f32x8<S>; LANES / WIDTH];

#[inline(always)]
fn load<S: Simd>(simd: S, lanes: &ShaderLanes) -> Vectors<S> {
    let mut vectors = [f32x8::splat(simd, 0.0); _];
    for (vector, lanes) in vectors.iter_mut().zip(lanes.as_chunks().0) {
        *vector = f32x8::load_array_ref(simd, lanes);
    }
    vectors
}

#[inline(always)]
fn store<S: Simd>(vectors: Vectors<S>, lanes: &mut ShaderLanes) {
    for (vector, lanes) in vectors.iter().zip(lanes.as_chunks_mut().0) {
        vector.store_array(lanes);
    }
}

#[inline(always)]
fn unpack<S: Simd>(vectors: Vectors<S>) -> ShaderLanes {
    let mut lanes = [0.0; LANES];
    store(vectors, &mut lanes);
    lanes
}

/// Evaluates `$result` for each vector of the operands. A closure would not get the wider
/// instructions unless the compiler chose to inline it.
macro_rules! each {
    ($first:ident = $vectors:expr $(, $other:ident = $others:expr)* => $result:expr) => {{
        let mut $first = $vectors;
        $(let $other = $others;)*
        for at in 0..LANES / WIDTH {
            $first[at] = {
                let $first = $first[at];
                $(let $other = $other[at];)*
                $result
            };
        }
        $first
    }};
}

/// An operation that has no vector instruction.
#[inline(always)]
fn by_lane<S: Simd>(vectors: Vectors<S>, operation: fn(f32) -> f32) -> Vectors<S> {
    load(vectors[0].simd, &unpack(vectors).map(operation))
}

/// A product. The `EXACT` one is the GPU's, in which zero times infinity is zero, though a NaN that
/// goes in still comes out. The other differs from it only where it gives NaN.
#[inline(always)]
fn multiply<S: Simd, const EXACT: bool>(a: f32x8<S>, b: f32x8<S>) -> f32x8<S> {
    let product = a * b;
    if EXACT {
        let is_kept = !product.is_nan() | a.is_nan() | b.is_nan();
        is_kept.select(product, f32x8::splat(a.simd, 0.0))
    } else {
        product
    }
}

/// A component of the uniform each offset past `register`, by the GPU's rules for one out of range.
#[inline(never)]
fn indexed(
    uniforms: &Uniforms,
    register: usize,
    offsets: &ShaderLanes,
    component: usize,
) -> ShaderLanes {
    offsets.map(|offset| {
        let offset = i8::try_from(offset as i32).unwrap_or(0);
        let register = register.wrapping_add_signed(offset.into()) & 0x7F;
        uniforms
            .get(register)
            .map_or(1.0, |uniform| uniform[component])
    })
}

impl ShaderUnit {
    /// Runs `code` up to and including its next `emit`, and returns what that does, or to its end.
    #[inline(never)]
    pub fn run<S: Simd>(
        &mut self,
        simd: S,
        code: &mut std::slice::Iter<Instruction>,
        uniforms: &Uniforms,
    ) -> Option<Emission> {
        simd.vectorize(
            #[inline(always)]
            || {
                for instruction in code {
                    match instruction {
                        Instruction::Arithmetic(it) => self.compute(simd, it, uniforms),
                        Instruction::SetEmit(emission) => self.emission = *emission,
                        Instruction::Emit => return Some(self.emission),
                        Instruction::Break | Instruction::Nop | Instruction::End => {}
                    }
                }
                None
            },
        )
    }

    #[inline(always)]
    fn read<S: Simd>(
        &self,
        simd: S,
        source: &SourceOperand,
        component: usize,
        uniforms: &Uniforms,
    ) -> Vectors<S> {
        let component = source.swizzle[component & 3] & 3;
        let vectors = match (source.register.checked_sub(FIRST_UNIFORM), source.index) {
            (None, _) => load(simd, &self.registers[source.register][component]),
            (Some(uniform), None) => [f32x8::splat(simd, uniforms[uniform][component]); _],
            (Some(uniform), Some(index)) => load(
                simd,
                &indexed(uniforms, uniform, &self.address[index], component),
            ),
        };
        if source.negated {
            each!(a = vectors => -a)
        } else {
            vectors
        }
    }

    /// One component of an instruction's result, with the products that [`multiply`] describes.
    #[inline(always)]
    fn evaluate<S: Simd, const EXACT: bool>(
        &self,
        simd: S,
        arithmetic: &Arithmetic,
        component: usize,
        uniforms: &Uniforms,
    ) -> Vectors<S> {
        macro_rules! read {
            ($operand:expr, $component:expr) => {
                self.read(simd, &arithmetic.sources[$operand], $component, uniforms)
            };
            ($operand:expr) => {
                read!($operand, component)
            };
        }
        macro_rules! product {
            ($component:expr) => {
                each!(a = read!(0, $component), b = read!(1, $component) => multiply::<S, EXACT>(a, b))
            };
        }
        let (zero, one) = (f32x8::splat(simd, 0.0), f32x8::splat(simd, 1.0));
        match arithmetic.opcode {
            Opcode::Mov | Opcode::Mova => read!(0),
            Opcode::Add => each!(a = read!(0), b = read!(1) => a + b),
            Opcode::Mul => product!(component),
            Opcode::Mad => each!(a = product!(component), b = read!(2) => a + b),
            // A NaN on either side gives the second operand.
            Opcode::Max => each!(a = read!(0), b = read!(1) => at_least(a, b)),
            Opcode::Min => each!(a = read!(0), b = read!(1) => at_most(a, b)),
            Opcode::Sge => each!(a = read!(0), b = read!(1) => a.simd_ge(b).select(one, zero)),
            Opcode::Slt => each!(a = read!(0), b = read!(1) => a.simd_lt(b).select(one, zero)),
            Opcode::Flr => each!(a = read!(0) => a.floor()),
            Opcode::Rcp => each!(a = read!(0, 0) => one / a),
            Opcode::Rsq => each!(a = read!(0, 0) => one / a.sqrt()),
            Opcode::Ex2 => by_lane(read!(0, 0), libm::exp2f),
            Opcode::Lg2 => by_lane(read!(0, 0), libm::log2f),
            Opcode::Dp3 | Opcode::Dp4 | Opcode::Dph => {
                let mut sum = [zero; _];
                for term in arithmetic.reads(0, component) {
                    sum = each!(a = sum, b = product!(term) => a + b);
                }
                if arithmetic.opcode == Opcode::Dph {
                    each!(a = sum, b = read!(1, 3) => a + b)
                } else {
                    sum
                }
            }
            Opcode::Dst => match component {
                0 => [one; _],
                1 => product!(component),
                _ => read!(component - 2),
            },
        }
    }

    /// [`Self::evaluate`], for the rare batch in which plain products gave a NaN.
    #[cold]
    #[inline(never)]
    fn evaluate_exactly<S: Simd>(
        &self,
        simd: S,
        arithmetic: &Arithmetic,
        component: usize,
        uniforms: &Uniforms,
    ) -> ShaderLanes {
        simd.vectorize(
            #[inline(always)]
            || unpack(self.evaluate::<S, true>(simd, arithmetic, component, uniforms)),
        )
    }

    #[inline(always)]
    fn compute<S: Simd>(&mut self, simd: S, arithmetic: &Arithmetic, uniforms: &Uniforms) {
        let &Arithmetic {
            opcode,
            destination,
            mask,
            ref sources,
        } = arithmetic;
        // If the destination may also be a source, nothing is written there until all is read.
        let waits = opcode == Opcode::Mova || sources.iter().any(|it| it.register == destination);
        for component in 0..4 {
            if !mask[component] {
                continue;
            }
            let mut result = self.evaluate::<S, false>(simd, arithmetic, component, uniforms);
            // A NaN in any lane reaches the sum.
            let [a, b, c, d] = result;
            if ((a + b) + (c + d)).is_nan().any_true() {
                result = load(
                    simd,
                    &self.evaluate_exactly(simd, arithmetic, component, uniforms),
                );
            }
            let register = match destination {
                _ if waits => &mut self.pending,
                ..FIRST_TEMPORARY => &mut self.outputs[destination],
                _ => &mut self.registers[destination],
            };
            store(result, &mut register[component]);
        }
        if waits {
            let register: &mut [ShaderLanes] = match destination {
                _ if opcode == Opcode::Mova => &mut self.address,
                ..FIRST_TEMPORARY => &mut self.outputs[destination],
                _ => &mut self.registers[destination],
            };
            for ((lanes, result), is_written) in register.iter_mut().zip(&self.pending).zip(mask) {
                if is_written {
                    store(load(simd, result), lanes);
                }
            }
        }
    }
}
