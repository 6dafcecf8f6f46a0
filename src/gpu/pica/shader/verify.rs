//! Decodes a shader, and proves that it neither hangs the GPU nor outputs what nothing has set.
//!
//! A shader has no branches, so one walk through it covers every vertex.

use super::assemble::ShaderBinary;
use super::instruction::{
    Arithmetic, Emission, FIRST_TEMPORARY, FIRST_UNIFORM, Instruction, Opcode, SourceOperand,
};
use super::operand::syntax_error;
use crate::gpu::pica::{GpuFault, ShaderFault};

/// What is known at one point of a shader.
struct Verifier<'a> {
    binary: &'a ShaderBinary,
    /// Which components of the inputs and temporaries hold a value of this vertex's.
    set: [[bool; 4]; FIRST_UNIFORM],
    address_set: [bool; 4],
    written: [[bool; 4]; FIRST_TEMPORARY],
    emission: Option<Emission>,
    emitted: [bool; 3],
    after_mova: bool,
}

/// The instructions of `binary` before its `end`, given that it receives `inputs` registers.
pub fn verify(binary: &ShaderBinary, inputs: usize) -> Result<Vec<Instruction>, GpuFault> {
    let mut verifier = Verifier {
        binary,
        set: std::array::from_fn(|register| [register < inputs; 4]),
        address_set: [false; 4],
        written: Default::default(),
        emission: None,
        emitted: [false; 3],
        after_mova: false,
    };
    let mut code = Vec::new();
    for (at, &word) in binary.words.iter().enumerate() {
        let instruction = Instruction::decode(word, &binary.descriptors)
            .ok_or_else(|| syntax_error(&format!("{word:#010x}"), "a word that the model covers"))
            .and_then(|instruction| verifier.step(instruction).map(|()| instruction))
            .map_err(|cause| binary.fault(at, cause))?;
        if instruction == Instruction::End {
            return Ok(code);
        }
        code.push(instruction);
    }
    let cause = ShaderFault::Syntax("the shader runs on with no `end`".into());
    Err(binary.fault(binary.words.len().saturating_sub(1), cause))
}

impl Verifier<'_> {
    fn step(&mut self, instruction: Instruction) -> Result<(), ShaderFault> {
        let is_mova =
            matches!(instruction, Instruction::Arithmetic(it) if it.opcode == Opcode::Mova);
        if std::mem::replace(&mut self.after_mova, is_mova) && is_mova {
            return Err(ShaderFault::ConsecutiveMova);
        }
        match instruction {
            Instruction::Arithmetic(arithmetic) => self.compute(&arithmetic)?,
            Instruction::SetEmit(emission) => self.emission = Some(emission),
            Instruction::Emit => {
                let emission = self.emission.ok_or(ShaderFault::EmitUnprepared)?;
                self.emitted[emission.slot] = true;
                if emission.triangle && self.emitted.contains(&false) {
                    return Err(ShaderFault::EmitUnprepared);
                }
                self.finish_vertex()?;
            }
            // The assembler takes no loop.
            Instruction::Break => return Err(ShaderFault::BreakOutsideLoop),
            Instruction::End if !self.binary.is_geometry => self.finish_vertex()?,
            Instruction::End | Instruction::Nop => {}
        }
        Ok(())
    }

    fn is_set(&self, source: &SourceOperand, component: usize) -> bool {
        let Some(uniform) = source.register.checked_sub(FIRST_UNIFORM) else {
            return self.set[source.register][source.swizzle[component]];
        };
        let is_constant = self
            .binary
            .constants
            .iter()
            .any(|constant| constant.0 == uniform);
        (uniform < self.binary.uniforms || is_constant)
            && source.index.is_none_or(|index| self.address_set[index])
    }

    fn compute(&mut self, arithmetic: &Arithmetic) -> Result<(), ShaderFault> {
        let operands = arithmetic.operands();
        let mut inputs = operands
            .iter()
            .map(|it| it.register)
            .filter(|&it| it < FIRST_TEMPORARY);
        if inputs
            .next()
            .is_some_and(|first| inputs.any(|other| other != first))
        {
            return Err(ShaderFault::TwoInputs);
        }
        let set: [bool; 4] = std::array::from_fn(|component| {
            operands.iter().enumerate().all(|(operand, source)| {
                arithmetic
                    .reads(operand, component)
                    .all(|read| self.is_set(source, read))
            })
        });
        let register = arithmetic.destination;
        for component in (0..4).filter(|&component| arithmetic.mask[component]) {
            if arithmetic.opcode == Opcode::Mova {
                self.address_set[component] = set[component];
            } else if register >= FIRST_TEMPORARY {
                self.set[register][component] = set[component];
            } else if !self
                .binary
                .output_registers()
                .any(|output| output == register)
            {
                return Err(syntax_error(&format!("o{register}"), "declared by `.out`"));
            } else if std::mem::replace(&mut self.written[register][component], true) {
                return Err(ShaderFault::OutputWrittenTwice {
                    register,
                    component,
                });
            } else if !set[component] {
                return Err(ShaderFault::OutputUndefined {
                    register,
                    component,
                });
            }
        }
        Ok(())
    }

    fn finish_vertex(&mut self) -> Result<(), ShaderFault> {
        let written = std::mem::take(&mut self.written);
        for register in self.binary.output_registers() {
            if let Some(component) = written[register].iter().position(|written| !written) {
                return Err(ShaderFault::OutputUnwritten {
                    register,
                    component,
                });
            }
        }
        Ok(())
    }
}
