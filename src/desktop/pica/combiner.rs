//! The combiner's stages, run over a batch of fragments.

use bytemuck::{cast_slice, cast_slice_mut};

use super::fragment::BATCH;
use super::pixel::{ALPHA, bytewise, interpolate, modulate, multiply_add, spread};
use crate::gfx::frame::{
    Channel, Combine, Operand, Operation, Scale, Source, Stage, TEXTURE_UNITS,
};

/// The source that reads each texture unit.
pub const UNITS: [Source; TEXTURE_UNITS] = [Source::Texture0, Source::Texture1, Source::Texture2];

const SOURCES: usize = Source::Previous as usize + 1;

/// The operands that an operation reads.
#[inline(always)]
pub fn operands(combine: &Combine) -> &[Operand] {
    &combine.operands[..match combine.operation {
        Operation::Replace => 1,
        Operation::Modulate | Operation::Add | Operation::Subtract => 2,
        Operation::Interpolate | Operation::MultiplyAdd => 3,
    }]
}

/// Whether any of `stages` reads `source`.
pub fn reads(stages: &[Stage], source: Source) -> bool {
    let halves = stages
        .iter()
        .flat_map(|stage| [&stage.colour, &stage.alpha]);
    halves.flat_map(operands).any(|operand| operand.0 == source)
}

type Pixels = [u32; BATCH];

/// The combiner's inputs and working memory.
#[repr(align(32))]
pub struct Combiner {
    /// The pixels of each [`Source`].
    pub sources: [Pixels; SOURCES],
    spread: [Pixels; 3],
    halves: [Pixels; 2],
}

impl Default for Combiner {
    fn default() -> Self {
        Self {
            sources: [[0; BATCH]; SOURCES],
            spread: [[0; BATCH]; 3],
            halves: [[0; BATCH]; 2],
        }
    }
}

impl Combiner {
    /// Runs `stages` for the first `count` fragments. The result is the source `Previous`.
    #[inline(always)]
    pub fn run(&mut self, stages: &[Stage], count: usize) {
        for stage in stages {
            if reads(std::slice::from_ref(stage), Source::Constant) {
                self.sources[Source::Constant as usize][..count]
                    .fill(u32::from_be_bytes(stage.constant));
            }
            for (half, (combine, in_place)) in [
                (&stage.colour, Channel::Colour),
                (&stage.alpha, Channel::Alpha),
            ]
            .into_iter()
            .enumerate()
            {
                self.compute(combine, in_place, half, count);
            }
            let [colour, alpha] = &self.halves;
            let result = &mut self.sources[Source::Previous as usize][..count];
            for ((result, colour), alpha) in result.iter_mut().zip(colour).zip(alpha) {
                *result = colour & !ALPHA | alpha & ALPHA;
            }
        }
    }

    /// Works on whole pixels, of which this half keeps only the channel `in_place`.
    #[inline(always)]
    fn compute(&mut self, combine: &Combine, in_place: Channel, half: usize, count: usize) {
        let mut inputs: [&[u32]; 3] = [&self.sources[0]; 3];
        for ((input, moved), &Operand(source, channel)) in inputs
            .iter_mut()
            .zip(&mut self.spread)
            .zip(operands(combine))
        {
            *input = &self.sources[source as usize];
            if channel != in_place {
                let shift = if channel == Channel::Blue { 8 } else { 0 };
                for (moved, pixel) in moved[..count].iter_mut().zip(*input) {
                    *moved = spread(pixel >> shift & 255);
                }
                *input = moved;
            }
        }
        let out = &mut self.halves[half][..count];
        match combine.operation {
            Operation::Replace => out.copy_from_slice(&inputs[0][..count]),
            Operation::Add => saturating(out, inputs, u8::saturating_add),
            Operation::Subtract => saturating(out, inputs, u8::saturating_sub),
            Operation::Modulate => bytewise(out, inputs, |a, b, _| modulate(a, b)),
            Operation::Interpolate => bytewise(out, inputs, interpolate),
            Operation::MultiplyAdd => bytewise(out, inputs, multiply_add),
        }
        if combine.scale == Scale::Two {
            for byte in cast_slice_mut::<u32, u8>(out) {
                *byte = byte.saturating_add(*byte);
            }
        }
    }
}

#[inline(always)]
fn saturating(out: &mut [u32], [a, b, _]: [&[u32]; 3], operation: impl Fn(u8, u8) -> u8) {
    for ((out, &a), &b) in cast_slice_mut(out)
        .iter_mut()
        .zip(cast_slice(a))
        .zip(cast_slice(b))
    {
        *out = operation(a, b);
    }
}
